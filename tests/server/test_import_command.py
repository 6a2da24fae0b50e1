"""`gearwear import`, with and without someone to answer it."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from gearwear_server.cli import import_files
from gearwear_server.cli.main import application
from gearwear_server.storage.folder import note_address
from tests.server.importing import Importer, gear, npc, pc
from tests.serving import TOKEN

SWORD, AXE, MACE = (gear(name, name) for name in ("Sword", "Axe", "Mace"))


@pytest.fixture
def gm(links, server, tmp_path):
    note_address(tmp_path, f"ws://127.0.0.1:{server[0]}/")
    link = links()
    link.configure(ruleset="therafter")
    gm = Importer(link)
    gm.take(npc("Guard", None, SWORD, AXE))
    return gm


@pytest.fixture
def save(tmp_path):
    def write(document, name="export.json", saved_at=0):
        (file := tmp_path / name).write_text(json.dumps(document), "utf-8")
        os.utime(file, (1e9 + saved_at,) * 2)
        return str(file)

    return write


@pytest.fixture
def run(tmp_path, monkeypatch):
    def invoke(*arguments, typed=None):
        monkeypatch.setattr(import_files, "_has_terminal", lambda: typed is not None)
        arguments = ["import", *arguments, "--data", str(tmp_path)]
        result = CliRunner().invoke(application(), arguments, input=typed, env={"GEARWEAR_TOKEN": TOKEN})
        return result.exit_code, " ".join(result.output.split())

    return invoke


def test_a_dry_run_names_everything_and_changes_nothing(gm, save, run):
    gm.take(pc("Mara", "m", gear("Pike", "p"), gear("Club", "c"), gear("Flail", "f")))
    held = gm.held()
    later = [pc("Mara", "m", gear("[b]Big\x1b[2J Club", "c")), pc("Ivo", "i", gear("Pike", "p"), MACE)]
    assert run(save(later), "--dry-run") == (
        0,
        "Mara Remove Flail: It is no longer in the file. Change [b]Big [2J Club: It was called Club. "
        "Ivo (new) Move Pike: It passes from Mara to Ivo. Add Mace That was a dry run. Nothing was imported.",
    )
    assert gm.held() == held


@pytest.mark.parametrize(
    ("typed", "status", "left"),
    [
        ("1\ny\n", 0, 1),
        ("2\ny\n", 0, 3),
        ("\ny\n", 0, 2),
        ("7\n1\nwhat\nn\n", 1, 2),
        ("1\nr\n2\n\ny\n", 0, 3),
        ("1\n", 1, 2),
    ],
    ids=["the same", "another", "left open", "mistyped and stopped", "a change of mind", "Ctrl+D"],
)
def test_in_a_terminal_it_asks(gm, save, run, typed, status, left):
    code, printed = run(save(npc("Guard", None, SWORD)), typed=typed)
    assert "1. The same as Guard (Axe; Sword) 2. Someone else" in printed
    assert (code, len(gm.held())) == (status, left)


def test_yes_asks_nothing_and_removes_nothing_in_doubt(gm, save, run):
    code, printed = run(save(npc("Guard", None, SWORD)), "--yes", typed="")
    assert (code, len(gm.held())) == (0, 2)
    assert "Keep Axe" in printed


def test_with_no_terminal_it_does_not_wait_for_an_answer(gm, save, tmp_path):
    command = [sys.executable, "-m", "gearwear_server", "import", "--data", tmp_path]
    with subprocess.Popen(
        [*command, save([npc("Guard", None, SWORD), pc("Ivo", "i", MACE)])],
        env=os.environ | {"GEARWEAR_TOKEN": TOKEN},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.wait(60) == 0
        assert "Not answered" in process.stdout.read()
    assert gm.held() == ["Guard: Axe 1", "Guard: Sword 1", "Ivo: Mace 1"]


def test_the_file_that_was_saved_later_holds(gm, save, run):
    files = save(pc("Ivo", "i", MACE), "Ivo (1).json", 60), save(pc("Ivo", "i", gear("Pike")), "Ivo.json")
    assert "from Ivo (1).json, the latest of 2 exports" in run(*files)[1]
    assert gm.held()[2:] == ["Ivo: Mace 1"]


def test_an_actor_with_nothing_left_is_imported(gm, save, run):
    run(save(pc("Ivo", "i", MACE)))
    assert run(save(pc("Ivo", "i")))[1].endswith("0 items added, 0 changed, 0 moved, 1 removed.")


def test_a_wrong_grade_is_refused_before_anything_is_asked(gm, save, run):
    code, printed = run(save(npc("Guard", None, SWORD)), "--scavenged", "old", typed="")
    assert (code, printed.startswith("--scavenged")) == (1, True)


def test_more_than_one_request_holds_goes_in_several(gm, save, run, monkeypatch):
    monkeypatch.setattr(import_files, "_ITEMS_A_REQUEST", 2)
    orc = npc("Orc", None, gear("Club"), gear("Pike"))
    file = save([orc, pc("Ivo", "i", MACE), gear("Flail"), orc])
    assert run(file)[1].endswith("6 items added, 0 changed, 0 moved, 0 removed.")
    assert run(file)[1].endswith("0 items added, 0 changed, 0 moved, 0 removed.")
