"""What an earlier release stored opens whole."""

import shutil
import sqlite3
from contextlib import closing

import orjson
import pytest

from gearwear_rules import house_rules
from gearwear_server.engine.past import first_reply
from gearwear_server.engine.world import World
from gearwear_server.storage import export, formats
from gearwear_server.storage.errors import StartError
from gearwear_server.storage.store import Store
from tests.server.campaign import from_format_1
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
        assert formats.format_of(database, tmp_path) == formats.FORMAT
    assert read(latest / "export.json")[export.MARK] == export.FORMAT
    assert f"format = {house_rules.FORMAT}\n" in (latest / "rules.toml").read_text(encoding="utf-8")


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return formats.format_of(database, path)


def test_a_migration_is_backed_up_first_and_shows_its_progress(tmp_path):
    told = []
    Store(from_format_1(tmp_path), lambda done, total: told.append((done, total))).close()
    [backup] = (tmp_path / "backups").iterdir()
    assert (format_of(backup), format_of(tmp_path / formats.FILE_NAME)) == (1, formats.FORMAT)
    entries = len(read(FOLDERS[0] / "export.json")["entries"])
    assert told[-entries:] == [(done + 1, entries) for done in range(entries)]
    assert (tmp_path / formats.FILE_NAME).stat().st_size < backup.stat().st_size / 2


def test_a_command_says_that_it_is_converting_only_when_it_is(tmp_path):
    from_format_1(tmp_path)
    said = [run("report", "--data", tmp_path).stderr for _ in range(2)]
    assert ["converting" in each for each in said] == [True, False]


def test_a_migration_that_fails_changes_nothing(tmp_path):
    def contents():
        with closing(sqlite3.connect(file)) as database:
            return list(database.iterdump())

    file = from_format_1(tmp_path) / formats.FILE_NAME
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE entries SET reply = 'cut sho' WHERE id = 'last shot'")
    before = contents()
    with pytest.raises(StartError, match="damaged"):
        Store(tmp_path)
    assert (contents(), format_of(file)) == (before, 1)


def test_every_reply_of_format_1_can_be_built_again(tmp_path):
    """Later releases add fields, and order items otherwise."""

    def within(old, new):
        if isinstance(old, dict):
            return all(within(value, new[key]) for key, value in old.items())
        if isinstance(old, list) and old and isinstance(old[0], dict):
            old, new = (sorted(each, key=lambda part: part.get("item", "")) for each in (old, new))
            return all(within(*pair) for pair in zip(old, new, strict=True))
        return old == new

    with closing(Store(from_format_1(tmp_path))) as store:
        journal = store.reader.journal(WORLD)
        world = World(journal.cells())
        for old in read(FOLDERS[0] / "export.json")["entries"]:
            new = orjson.loads(orjson.dumps(first_reply(world, journal, journal.find(old["id"]))))
            assert within(old["reply"], new), (old["reply"], new)
