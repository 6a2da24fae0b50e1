"""What an earlier release stored opens whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from gearwear_rules import house_rules
from gearwear_server.storage import export, formats
from tests.server.test_rules_commands import run
from tests.serving import Link, threaded_server
from tests.stored.kept import BOT_TOKEN, FOLDERS, LAST_SHOT, each_format, read, seen_through

WORLD = "test-world"


def from_the_store(kept, data):
    shutil.copy(kept / "store.db", data / formats.FILE_NAME)


def from_the_export(kept, data):
    assert run("restore", kept / "export.json", "--data", data).exit_code == 0


@each_format
@pytest.mark.parametrize("bring_back", [from_the_store, from_the_export])
def test_the_campaign_is_whole(kept, bring_back, tmp_path):
    expected = read(kept / "expected.json")
    rifle = expected["rifle"]
    bring_back(kept, tmp_path)
    with threaded_server(tmp_path) as (port, _), closing(Link(port, WORLD)) as link:
        assert seen_through(link, rifle) == expected["seen"]
    assert "All is sound" in run("check", "--data", tmp_path).output


@each_format
@pytest.mark.parametrize("bring_back", [from_the_store, from_the_export])
def test_an_old_shot_is_not_counted_again_and_can_be_undone(kept, bring_back, tmp_path):
    rifle = read(kept / "expected.json")["rifle"]
    bring_back(kept, tmp_path)
    with threaded_server(tmp_path) as (port, _), closing(Link(port, WORLD)) as link:
        fired = link.item(rifle)["meters"]["rounds"]
        link.use(**LAST_SHOT, item=rifle)
        assert link.item(rifle)["meters"]["rounds"] == fired
        link.undo(target=LAST_SHOT["id"])
        assert link.item(rifle)["meters"]["rounds"] == fired - 1


@each_format
def test_a_worlds_token_still_opens_it(kept, tmp_path):
    from_the_store(kept, tmp_path)
    with threaded_server(tmp_path) as (port, _), closing(Link(port, WORLD, token=BOT_TOKEN)) as link:
        assert link.list()["world"]["ruleset"] == "therafter"


@each_format
def test_the_house_rules_load(kept, gm):
    rules = gm.parse_rules(toml=(kept / "rules.toml").read_text(encoding="utf-8"))
    assert (rules["ruleset"], rules["preset"], rules["options"]) == ("therafter", "gentle", {"repair_dc": 12})


def test_the_present_formats_have_been_kept(tmp_path):
    from_the_store(latest := FOLDERS[-1], tmp_path)
    with closing(sqlite3.connect(tmp_path / formats.FILE_NAME)) as database:
        assert formats.format_of(database, tmp_path) == len(formats.STEPS)
    assert read(latest / "export.json")[export.MARK] == export.FORMAT
    assert f"format = {house_rules.FORMAT}\n" in (latest / "rules.toml").read_text(encoding="utf-8")
