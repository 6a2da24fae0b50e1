import json

import pytest
import typer
from typer.testing import CliRunner

from gearwear_server.commands.inspect import inspect
from tests.adapters.documents import actor, item

app = typer.Typer()
app.command()(inspect)

ADA = actor("Ada", item("Revolver"), item("Bullets", "consumable", "ammo", quantity=12))
FOREIGN = item("Katana") | {"_stats": {"systemId": "pf2e"}}


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(document, name="export.json"):
        (tmp_path / name).write_text(json.dumps(document))
        return name

    return write


def run(*arguments, charset="utf-8"):
    return CliRunner(charset=charset).invoke(app, arguments, catch_exceptions=False)


def test_json_has_exactly_the_promised_fields(export):
    result = run(export(ADA), "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout)[0] == {
        "owner": "Ada",
        "name": "Revolver",
        "kind": "firearm",
        "quantity": 1,
        "tracked": True,
        "why": "Its name says it is a gun.",
    }


def test_the_table_has_a_row_for_each_thing(export):
    printed = " ".join(run(export(ADA)).stdout.split())
    assert "Ada Revolver firearm 1 yes" in printed
    assert "Bullets - 12 no" in printed
    assert "1 of 2 tracked" in printed


def test_an_actor_with_no_equipment_is_no_error(export):
    result = run(export(actor("Ada")))
    assert (result.exit_code, result.stdout) == (0, "No equipment found.\n")


def test_unreadable_files_are_named_and_the_others_still_print(export):
    result = run("missing.json", export([1], "list.json"), export(ADA), "--json")
    assert result.exit_code == 1
    assert len(json.loads(result.stdout)) == 2
    assert "missing.json: No such file" in result.stderr
    assert "list.json: It holds no Foundry actor or item" in result.stderr


@pytest.mark.parametrize(("documents", "status"), [([FOREIGN, ADA], 0), ([FOREIGN], 1)])
def test_skipping_fails_the_command_only_when_nothing_else_was_read(export, documents, status):
    result = run(export(documents))
    assert result.exit_code == status
    assert 'Skipped "Katana" in export.json: It is from the "pf2e" game system' in result.stderr


def test_a_name_is_neither_markup_nor_a_terminal_command(export):
    result = run(export([item("[/b]:x:\x1b[2J"), FOREIGN | {"name": "\x1b[2J"}]))
    assert "[/b]:x: [2J" in result.stdout
    assert "\x1b[2J" not in result.output


def test_a_windows_code_page_shows_what_it_can_and_json_loses_nothing(export):
    file = export(item("Épée 刀"))
    assert "Épée ?" in run(file, charset="cp1252").stdout
    assert json.loads(run(file, "--json", charset="cp1252").stdout)[0]["name"] == "Épée 刀"
