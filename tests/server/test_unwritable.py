"""A data folder that is read-only or on a full disk: the cause is named, and the campaign can be got out."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from gearwear_server.storage import store_file
from gearwear_server.storage.errors import StartError
from gearwear_server.storage.formats import FILE_NAME
from tests.disks import Disk, files_in, posix_only, run_unprivileged, small_disk
from tests.server.campaign import (
    back_up,
    from_format_1,
    parts_exported,
    parts_in,
    play,
    play_and_die,
    refusal,
    succeed,
)


def stopped(data):
    return play(data, 2)


def killed(data):
    return play_and_die(play(data, 1), 2)


def killed_and_copied_without_its_index(data):
    (killed(data) / f"{FILE_NAME}-shm").unlink()
    return data


def with_a_backup_copied_in(data):
    backup = back_up(play(data, 2))
    shutil.copyfile(backup, play_and_die(data, 3) / FILE_NAME)
    return data


TROUBLES = {"the disk is full": Disk.fill, "the disk is read-only": Disk.make_read_only}
each_trouble = pytest.mark.parametrize("trouble", TROUBLES)
each_folder = pytest.mark.parametrize(
    "left", [stopped, killed, killed_and_copied_without_its_index, with_a_backup_copied_in]
)


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk") as mounted:
        yield mounted


@each_trouble
@each_folder
def test_the_whole_campaign_can_be_read_and_got_out(disk, trouble, left, tmp_path):
    data = left(disk.path / "data")
    TROUBLES[trouble](disk)
    assert "All is sound: 1 world" in succeed("check", "--data", data)
    succeed("export", file := tmp_path / "x.json", "--data", data)
    assert parts_exported(file) == 2
    succeed("backup", tmp_path / "copy", "--data", data)
    succeed("rollback", tmp_path / "copy", "--data", tmp_path / "new")
    assert parts_in(tmp_path / "new") == 2
    assert "Rifle" in succeed("report", "--data", data)
    succeed("rules", "save", tmp_path / "rules.toml", "--data", data)
    assert "no tokens" in succeed("token", "list", "--data", data)


@each_trouble
@pytest.mark.parametrize("was_killed", [False, True], ids=["stopped", "killed"])
def test_so_can_one_of_an_older_format(disk, trouble, was_killed, tmp_path):
    old = from_format_1(tmp_path / "old")
    with closing(sqlite3.connect(old / FILE_NAME)) as database:
        database.executescript("PRAGMA journal_mode = WAL; UPDATE tokens SET label = 'only in the log'")
        if not was_killed:
            database.close()
        data = shutil.copytree(old, disk.path / "data")
    TROUBLES[trouble](disk)
    assert "All is sound: 1 world" in succeed("check", "--data", data)
    succeed("export", file := tmp_path / "x.json", "--data", data)
    assert parts_exported(file) == 7
    succeed("backup", tmp_path / "copy", "--data", data)
    succeed("rollback", tmp_path / "copy", "--data", tmp_path / "new")
    assert parts_in(tmp_path / "new", "test-world") == 7
    assert "Sedan" in succeed("report", "--data", data)
    succeed("rules", "save", tmp_path / "rules.toml", "--data", data)
    assert "only in the log" in succeed("token", "list", "--data", data)


@each_trouble
@pytest.mark.parametrize("command", [("serve", "--port", 0), ("token", "new"), ("install-roll20",)], ids=str)
def test_a_command_that_must_write_names_the_cause(disk, trouble, command):
    data = killed(disk.path / "data")
    TROUBLES[trouble](disk)
    assert refusal(*command, "--data", data) == f"Cannot write in {data}: {trouble}."


@each_trouble
def test_a_backup_with_no_name_goes_to_the_current_folder(disk, trouble, tmp_path, monkeypatch):
    data = killed(disk.path / "data")
    TROUBLES[trouble](disk)
    monkeypatch.chdir(tmp_path)
    said = succeed("backup", "--data", data)
    [made] = tmp_path.glob("manual-*")
    assert (trouble in said, str(made) in said) == (True, True)


@posix_only
@each_folder
def test_the_same_holds_without_permission_to_write(left, tmp_path):
    data = left(tmp_path / "data")
    for path in (*data.rglob("*"), data):
        path.chmod(0o500 if path.is_dir() else 0o400)
    before = files_in(data)
    assert "All is sound" in run_unprivileged("check", "--data", data).stdout
    run_unprivileged("export", tmp_path / "x.json", "--data", data)
    run_unprivileged("backup", "--data", data, cwd=tmp_path)
    succeed("rollback", *tmp_path.glob("manual-*"), "--data", tmp_path / "new")
    assert (parts_exported(tmp_path / "x.json"), parts_in(tmp_path / "new")) == (2, 2)
    assert "read-only" in run_unprivileged("serve", "--port", "0", "--data", data).stderr
    assert files_in(data) == before


@posix_only
def test_a_read_only_store_in_a_writable_folder_is_named_and_can_be_read(tmp_path):
    data = stopped(tmp_path / "data")
    (data / FILE_NAME).chmod(0o400)
    before = files_in(data)
    said = run_unprivileged("serve", "--port", "0", "--data", data).stderr
    assert said == f"Cannot write {data / FILE_NAME}: it is read-only.\n"
    assert "All is sound" in run_unprivileged("check", "--data", data).stdout
    assert files_in(data) == before


@posix_only
@pytest.mark.parametrize("command", ["check", "backup", "report", "rollback"])
def test_a_folder_that_may_not_be_entered_is_named(tmp_path, command):
    (home := tmp_path / "home").mkdir()
    data = stopped(home / "data")
    home.chmod(0)
    said = run_unprivileged(command, "--data", data).stderr
    home.chmod(0o700)
    assert ("permission" in said.lower(), "Traceback" in said) == (True, False), said


def test_a_read_that_holds_no_lock_notices_a_writer(tmp_path):
    store = with_a_backup_copied_in(tmp_path / "data") / FILE_NAME
    with pytest.raises(StartError, match="changed while it was being read"), store_file.snapshot(store):
        os.utime(store, (0, 0))
