"""Backups and `gearwear check`."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path
from random import Random
from time import time

import pytest

from gearwear_server.cli import client
from gearwear_server.cli.main import COMMANDS
from gearwear_server.engine import exports
from gearwear_server.net import housekeeping
from gearwear_server.net.host import Host
from gearwear_server.storage import backups, export
from gearwear_server.storage.errors import StartError
from gearwear_server.storage.formats import FILE_NAME
from gearwear_server.storage.store import Store
from tests.server.examples import furnish
from tests.server.test_rules_commands import run
from tests.serving import TOKEN, Link, threaded_server

DAY = 86_400


@pytest.fixture
def data(tmp_path):
    """A data folder with some history, whose server has stopped."""
    with threaded_server(tmp_path) as (port, _), closing(Link(port)) as link:
        furnish(link)
    return tmp_path


def aged(path, days):
    os.utime(path, (time() - days * DAY,) * 2)


def test_a_backup_is_made_only_when_the_last_is_old_and_out_of_date(data):
    first = backups.rotate(data)
    aged(first, 0.1)
    assert backups.rotate(data) is None
    aged(first, 1)
    aged(data / FILE_NAME, 2)
    assert backups.rotate(data) is None
    aged(data / FILE_NAME, 0.5)
    assert backups.rotate(data)


def test_a_running_server_backs_up_and_keeps_its_folder(data, monkeypatch):
    monkeypatch.setattr(housekeeping, "FIRST_ROUND_SECONDS", 0)

    async def until_backed_up(store):
        running = asyncio.create_task(housekeeping.run(Host(store, TOKEN, Random(1)), data))
        for _ in range(600):
            if running.done() or backups.in_folder(data):
                break
            await asyncio.sleep(0.05)
        assert running.cancel()

    with closing(Store(data)) as store:
        asyncio.run(until_backed_up(store))
        [made] = backups.in_folder(data)
        command = [sys.executable, "-m", "gearwear_server", "rollback", made, "--data", data]
        assert b"Stop it first" in subprocess.run(command, capture_output=True, timeout=60).stderr


def test_the_oldest_automatic_backups_go_and_no_others(data):
    (folder := data / "backups").mkdir()
    old = [folder / f"auto-2001010{number:02}-000000.sqlite3" for number in range(backups.KEPT)]
    manual = folder / "manual-20000101-000000.sqlite3"
    for path in (*old, manual):
        path.touch()
        aged(path, 1)
    made = backups.rotate(data)
    assert set(folder.iterdir()) == {*old[1:], manual, made}
    (restored := data / "restored").mkdir()
    shutil.copy(made, restored / FILE_NAME)
    assert "Truck" in run("report", "--csv", "--data", restored).output


def test_a_damaged_store_pushes_no_backup_out(data):
    sound = backups.rotate(data)
    aged(sound, 1)
    store = data / FILE_NAME
    store.write_bytes(store.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(StartError, match="source is damaged"):
        backups.rotate(data)
    assert list(sound.parent.iterdir()) == [sound]
    assert run("check", "--data", data).exit_code == 1


@pytest.mark.parametrize(
    ("tampering", "said"),
    [
        ("UPDATE cells SET value = x'07' WHERE name LIKE 'stock:%'", "does not lead to 'stock:"),
        ("DELETE FROM cells WHERE name = 'wear:r1'", "is missing"),
        ("DELETE FROM entries WHERE id = 'shot'", "is missing"),
        ("DELETE FROM edits WHERE seq = 3 AND position = 1", "from a state"),
        ("UPDATE cells SET value = x'c1' WHERE name = 'settings'", "cannot be opened"),
    ],
)
def test_check_finds_a_state_that_the_journal_does_not_explain(data, tampering, said):
    assert "All is sound" in run("check", "--data", data).output
    with closing(sqlite3.connect(data / FILE_NAME)) as database, database:
        assert database.execute(tampering).rowcount
    result = run("check", "--data", data)
    assert (result.exit_code, said in " ".join(result.output.split())) == (1, True), result.output


@pytest.mark.parametrize(
    "limits",
    [
        [(client, "MAX_BYTES", 1000)],
        [(exports, "_EDITS_IN_A_LINE", 1)],
        [(exports, "_EDITS_IN_A_LINE", 1), (export, "_BYTES_IN_A_PART", -1)],
    ],
    ids=["in fragments", "in several lines", "in several parts"],
)
def test_a_large_entry_is_restored(data, monkeypatch, limits):
    for limit in limits:
        monkeypatch.setattr(*limit)
    assert run("export", first := data / "first.json", "--data", data).exit_code == 0
    assert run("restore", first, "--data", data / "other").exit_code == 0
    assert run("export", second := data / "second.json", "--data", data / "other").exit_code == 0
    assert json.loads(first.read_bytes()) == json.loads(second.read_bytes())


def test_an_edited_export_is_restored_only_without_its_history(data):
    file = data / "world.json"
    assert run("export", file, "--data", data).exit_code == 0
    edited = json.loads(file.read_bytes())
    edited["cells"]["wear:r1"]["value"]["states"]["therafter"]["condition"] = 9
    file.write_text(json.dumps(edited))
    other = data / "other"
    assert "'wear:r1'" in run("restore", file, "--data", other).output
    assert run("restore", file, "--state-only", "--data", other).exit_code == 0
    assert "Condition 9" in run("report", "--csv", "--data", other).output
    assert run("check", "--data", other).exit_code == 0
    with threaded_server(other) as (port, _), closing(Link(port)) as link:
        history = link.history(item="r1")
    assert history["history"] == history["gm"]["history"] == []


def test_the_version_is_the_project_s():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert run("--version").output == f"Gearwear {project['version']}\n"


def test_a_command_without_any_world_says_how_to_start_one(tmp_path):
    result = run("report", "--data", tmp_path)
    assert result.exit_code == 1
    assert "no world yet" in result.output


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_loads_without_the_others(name):
    printed = subprocess.check_output([sys.executable, "-m", "gearwear_server", name, "--help"], timeout=60)
    assert f"gearwear {name} ".encode() in printed
