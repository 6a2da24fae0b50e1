"""Going back to a backup: by the command, one world at a time, and by hand."""

import asyncio
import os
import re
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from typer.testing import CliRunner

from gearwear_server.cli import rollback as command
from gearwear_server.cli.main import application
from gearwear_server.engine.journal import STAGED
from gearwear_server.net import housekeeping
from gearwear_server.net.host import Host
from gearwear_server.net.server import listening
from gearwear_server.storage import formats, tokens
from gearwear_server.storage.folder import note_address
from gearwear_server.storage.formats import FILE_NAME
from gearwear_server.storage.store import Store
from tests.disks import files_in, posix_only, small_disk, states_if_killed
from tests.server.campaign import (
    back_up,
    from_format_1,
    parts_exported,
    parts_in,
    play,
    play_and_die,
    playing,
    refusal,
    set_parts,
    succeed,
)
from tests.serving import TOKEN, Link


@pytest.fixture
def data(tmp_path):
    return play(tmp_path / "data é#%3F", 1)


@pytest.fixture
def backup(data):
    """Made at 1 part. Play then went on to 2, and the server was killed."""
    made = back_up(data)
    play_and_die(data, 2)
    return made


def by_command(backup, data):
    succeed("rollback", backup, "--data", data)


def by_hand(backup, data):
    shutil.copyfile(backup, data / FILE_NAME)


def by_hand_with_care(backup, data):
    for file in data.glob(f"{FILE_NAME}*"):
        file.unlink()
    by_hand(backup, data)


each_way = pytest.mark.parametrize("go_back", [by_command, by_hand, by_hand_with_care])


def admitted(data, candidates):
    with playing(data) as gm, closing(Link(gm.port, hello=False)) as link:
        return [token for token in candidates if link.ask("hello", protocol=1, token=token)["ok"]]


@each_way
def test_a_backup_holds_though_a_killed_server_left_its_log(data, backup, go_back, tmp_path):
    go_back(backup, data)
    succeed("export", tmp_path / "x.json", "--data", data)
    assert (parts_exported(tmp_path / "x.json"), parts_in(data)) == (1, 1)
    assert "All is sound" in succeed("check", "--data", data)


@each_way
def test_going_back_revives_no_token_and_loses_none(data, go_back):
    with playing(data) as gm:
        revoked = gm.grant()
        backup = back_up(data)
        gm.revoke(token_id=revoked["token_id"])
        newer = gm.grant()["token"]
    go_back(backup, data)
    assert admitted(data, [revoked["token"], newer]) == [newer]


def test_a_token_revoked_before_the_folder_had_a_list_stays_revoked(data):
    with playing(data) as gm:
        revoked, kept = gm.grant(), gm.grant()["token"]
        backup = back_up(data)
        gm.revoke(token_id=revoked["token_id"])
    (data / tokens.FILE_NAME).unlink()
    assert "Left out 1 token" in succeed("rollback", backup, "--data", data)
    assert admitted(data, [revoked["token"], kept]) == [kept]


def test_a_rollback_on_a_new_computer_trusts_no_token(data, tmp_path):
    with playing(data) as gm:
        token = gm.grant()["token"]
    assert "Left out 1 token" in succeed("rollback", back_up(data), "--data", new := tmp_path / "new")
    assert (parts_in(new), admitted(new, [token])) == (1, [])


def test_a_damaged_list_of_tokens_is_named_and_can_be_deleted(data):
    with playing(data) as gm:
        token = gm.grant()["token"]
    (data / tokens.FILE_NAME).write_bytes(b"some text " * 100)
    assert f"{tokens.FILE_NAME} cannot be read" in refusal("report", "--data", data)
    (data / tokens.FILE_NAME).unlink()
    assert admitted(data, [token]) == [token]


def test_the_log_of_a_store_that_was_moved_away_is_kept(data, backup, tmp_path):
    (away := tmp_path / "away").mkdir()
    (data / FILE_NAME).rename(away / FILE_NAME)
    Store(data).close()
    [log] = data.glob("backups/stray-*")
    log.rename(away / f"{FILE_NAME}-wal")
    assert parts_in(away) == 2


@posix_only
def test_a_backup_copied_in_by_hand_becomes_private(data, backup):
    by_hand_with_care(backup, data)
    (data / FILE_NAME).chmod(0o644)
    with playing(data):
        assert [file for file in data.glob("*.sqlite3*") if file.stat().st_mode & 0o077] == []


def test_a_rollback_can_be_taken_back_as_it_says(data, backup):
    said = succeed("rollback", backup.stem, "--data", data)
    assert parts_in(data) == 1
    succeed("rollback", said.partition('"gearwear rollback ')[2].partition('"')[0], "--data", data)
    assert parts_in(data) == 2
    assert len(list(data.glob("backups/replaced-*"))) == 2


def test_a_damaged_store_is_replaced_and_kept_byte_for_byte(data):
    backup = back_up(data)
    (data / FILE_NAME).write_bytes(damaged := (data / FILE_NAME).read_bytes()[:4096] + b"\xff" * 40_960)
    assert "gearwear rollback" in refusal("report", "--data", data)
    assert "could not be read" in succeed("rollback", backup, "--data", data)
    [kept] = data.glob("backups/replaced-*")
    assert (parts_in(data), kept.read_bytes()) == (1, damaged)


def test_a_killed_rollback_has_happened_or_not_and_loses_nothing(data, backup, tmp_path):
    outcomes = []
    for state in states_if_killed(data, tmp_path / "kills", "rollback", backup, "--data", data):
        had_work = [path.parent.relative_to(state) for path in state.rglob("work")]
        outcomes.append(parts_in(state))
        assert [scratch for scratch in had_work if (state / scratch).exists()] == []
        succeed("check", "--data", state)
        if outcomes[-1] == 1:
            by_command(*state.glob("backups/replaced-*"), state)
            assert parts_in(state) == 2
    assert (outcomes == sorted(outcomes, reverse=True), set(outcomes)) == (True, {1, 2})


@pytest.mark.parametrize("room", [0, 150_000])
def test_a_rollback_that_does_not_fit_changes_nothing(tmp_path, room):
    with small_disk(tmp_path / "disk") as disk:
        backup = back_up(data := play(disk.path / "data", 1))
        with playing(data) as link:
            for number in range(100):  # So that the store, which must be kept, is larger than the room.
                link.track(item=str(number), name="x" * 400, kind="bow")
            set_parts(link, 2)
        disk.fill(leaving=room)
        assert "the disk is full" in refusal("rollback", backup, "--data", data)
        disk.make_room()
        assert (parts_in(data), list(data.glob("backups/*"))) == (2, [backup])


def test_a_rollback_is_refused_while_a_server_runs(data, backup):
    with playing(data) as link:
        assert "Stop it first" in refusal("rollback", backup, "--data", data)
        assert backup.stem in succeed("rollback", "--data", data)
        assert link.list()["world"]["stock"]["firearm_parts"] == 2


def newer(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 999")


def foreign(file):
    file.unlink()
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.unlink(), "There is no backup"),
        (lambda file: file.write_text('{"gearwear_export": 1}'), "gearwear restore"),
        (lambda file: file.write_bytes(b""), "is not a backup"),
        (lambda file: os.truncate(file, 8192), "cannot be read"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (newer, "newer Gearwear"),
        (foreign, "other program"),
    ],
)
def test_what_is_no_sound_backup_is_refused(data, backup, spoil, said):
    spoil(backup)
    assert said in refusal("rollback", backup, "--data", data)
    assert (parts_in(data), list(data.glob("backups/replaced-*"))) == (2, [])


def test_the_backups_are_listed_newest_first_with_what_they_hold(data):
    assert "no backups" in refusal("rollback", "--data", data)
    back_up(data).rename(data / "backups/auto-20010203-040506.sqlite3")
    latest = back_up(play(data, 2))
    (data / "backups/manual-20000101-000000.sqlite3").write_text("junk " * 100)
    before = files_in(data)
    said = succeed("rollback", "--data", data)
    rows = [latest.stem, "dust (4 changes)", "2001-02-03 04:05 dust (3 changes)", "2000-01-01 00:00 nothing"]
    assert sorted(rows, key=said.index) == rows
    assert files_in(data) == before


@pytest.mark.parametrize(("typed", "parts"), [("9\nx\n1\n", 1), ("\n", 2)])
def test_at_a_terminal_a_backup_is_chosen_by_number(data, backup, monkeypatch, typed, parts):
    monkeypatch.setattr(command, "_is_at_terminal", lambda: True)
    assert CliRunner().invoke(application(), ["rollback", "--data", str(data)], input=typed).exit_code == 0
    assert parts_in(data) == parts


def test_a_backup_of_an_older_format_is_listed_gone_back_to_and_restored(data, tmp_path):
    backup = data / "backups" / "manual-20010203-040506.sqlite3"
    backup.parent.mkdir()
    (from_format_1(tmp_path / "old") / FILE_NAME).rename(backup)
    before = backup.read_bytes()
    assert re.search(r"test-world \(\d\d changes\)", succeed("rollback", "--data", data))
    by_command(backup, data)
    succeed("restore", backup, "--data", tmp_path / "new")
    assert [parts_in(each, "test-world") for each in (data, tmp_path / "new")] == [7, 7]
    assert backup.read_bytes() == before


def test_one_world_goes_back_while_the_others_play_on(data):
    backup = back_up(play(data, 10, "rust"))
    with playing(play(data, 2), "rust") as link:
        note_address(data, f"ws://127.0.0.1:{link.port}/")
        set_parts(link, 20)
        assert "dust, rust" in refusal("restore", backup, "--data", data, "--replace")
        succeed("restore", backup, "--data", data, "--world", "dust", "--replace")
    assert (parts_in(data), parts_in(data, "rust")) == (1, 20)


def test_what_a_killed_backup_leaves_goes_at_the_next_start(data, tmp_path):
    states = states_if_killed(data, tmp_path / "kills", "backup", "--data", data)
    cut_short = [state for state in states if list(state.glob("backups/*/work/new"))]
    assert cut_short
    for state in cut_short:
        (state / "backups/auto-20010101-000000.sqlite3.part").touch()
        (state / "backups/mine.part").touch()
        Store(state).close()
        assert [path.name for path in state.glob("backups/*")] == ["mine.part"]


def begin_restore(link, part=0):
    link.restore(part=part, ledger="abc", cells={f"stock:{part}": {"revision": 1, "value": 1}})


def staged_cells(data):
    with formats.reading(data) as database:
        query = "SELECT count(*) FROM cells JOIN worlds ON worlds.id = world WHERE worlds.name LIKE ?"
        return database.execute(query, [f"{STAGED}%"]).fetchone()[0]


def test_what_a_killed_restore_leaves_goes_at_the_next_start(data):
    with playing(data, "half") as link:
        begin_restore(link)
    assert staged_cells(data) == 1
    assert (parts_in(data), staged_cells(data)) == (1, 0)


def test_a_running_server_drops_a_restore_only_once_it_has_stalled(tmp_path):
    async def restore_slowly(store):
        host = Host(store, TOKEN, Random(1))
        restores, left = housekeeping.StalledRestores(host), []
        async with listening(host, "127.0.0.1", 0) as port:
            link = await asyncio.to_thread(Link, port, "half")
            for part in (0, 1, None):
                if part is not None:
                    await asyncio.to_thread(begin_restore, link, part)
                await restores.drop()
                left.append(staged_cells(tmp_path))
            return left, await asyncio.to_thread(link.refusal, "restore", part=2, ledger="abc", last=True)

    with closing(Store(tmp_path)) as store:
        left, refused = asyncio.run(restore_slowly(store))
    assert left == [1, 2, 0]
    assert "Start again" in refused["message"]
