import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path
from time import sleep

import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from gearwear_adapters.foundry import dnd5e
from gearwear_server.cli.main import application
from gearwear_server.engine.writes import CreateWorld
from gearwear_server.net import connection
from gearwear_server.storage.folder import prepare
from gearwear_server.storage.formats import FILE_NAME, FORMAT, reading
from gearwear_server.storage.store import Store
from gearwear_server.storage.store_file import has_log
from tests.kills import survive
from tests.server.campaign import parts_in, set_parts
from tests.server.examples import EXAMPLES
from tests.server.test_rules_commands import run
from tests.serving import Link, ServerProcess, threaded_server


def test_a_kill_in_mid_burst_loses_nothing_acknowledged_and_doubles_nothing(tmp_path):
    server = ServerProcess(tmp_path)
    try:
        link = Link(server.port)
        link.configure(ruleset="therafter")
        link.track(item="r1", name="Rifle", kind="firearm")
        shots = [{"id": f"shot-{number}", "item": "r1", "happened": True} for number in range(200)]
        for shot in shots:
            link.post("use", **shot)
        answered = [link.reply() for _ in range(20)]
        server.kill()
        with suppress(ConnectionClosed):
            while True:
                answered.append(link.reply())
        server.start()
        with closing(Link(server.port)) as link:
            assert link.item("r1")["meters"]["uses"] >= len(answered)
            assert [link.use(**shot) for shot in shots][: len(answered)] == answered
            assert link.item("r1")["meters"]["uses"] == len(shots)
    finally:
        server.kill()


def test_kills_at_random_moments_lose_and_double_nothing(tmp_path):
    _, resent, wrong = survive(tmp_path, kills=4)
    assert (resent > 0, wrong) == (True, 0)
    assert run("check", "--data", tmp_path).exit_code == 0


def test_once_play_pauses_the_stores_one_file_holds_everything(tmp_path):
    server = ServerProcess(data := tmp_path / "data")
    try:
        with closing(Link(server.port, "dust")) as link:
            set_parts(link, 7)
            for _ in range(600):
                if not has_log(data / FILE_NAME):
                    break
                sleep(0.05)
    finally:
        server.kill()
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(data / FILE_NAME, copy)
    assert parts_in(copy) == 7


def test_emptying_the_log_gives_way_to_a_reader(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.commit([CreateWorld("first", "a")])
        with reading(tmp_path) as reader:
            store.commit([CreateWorld("second", "b")])
            store.empty_log()
            assert reader.execute("SELECT name FROM worlds").fetchall() == [("first",)]
        assert has_log(tmp_path / FILE_NAME)
        store.empty_log()
        assert not has_log(tmp_path / FILE_NAME)


def test_a_full_disk_refuses_and_the_server_recovers(tmp_path):
    """SQLite itself runs out of room here, wherever in a write that falls."""
    with threaded_server(tmp_path) as (port, store), closing(Link(port)) as link:
        link.configure(ruleset="therafter")
        link.track(item="r1", name="Rifle", kind="firearm")
        store.connection.execute("PRAGMA max_page_count = 1")
        shots = [{"id": str(number), "item": "r1", "happened": True} for number in range(40)]
        replies = [link.ask("use", **shot) for shot in shots]
        assert "disk is full" in replies[-1]["error"]["message"]
        assert link.item("r1")["meters"]["uses"] == sum(reply["ok"] for reply in replies)
        assert run("check", "--data", tmp_path).exit_code == 0

        store.connection.execute("PRAGMA max_page_count = 1000000")
        for shot in shots:
            link.use(**shot)
        assert link.item("r1")["meters"]["uses"] == len(shots)


def test_a_fault_in_an_adapter_fails_one_request(gm, monkeypatch):
    monkeypatch.setattr(dnd5e, "read", lambda _: 1 / 0)
    assert gm.refusal("sync", **EXAMPLES["sync"])["code"] == "internal"
    assert [item["item"] for item in gm.list()["items"]] == ["r1"]


def test_a_subscriber_that_stops_reading_is_dropped_and_delays_nobody(gm, links, monkeypatch):
    monkeypatch.setattr(connection, "MOST_UNREAD", 5)
    deaf, heir = links(max_queue=1, close_timeout=0), links()
    deaf.subscribe(lease=True)
    found = [
        {"key": str(n), "name": "x" * 500, "kind": "bow", "tracked": True, "why": ""} for n in range(500)
    ]
    gm.ask("import", found=found)
    for environment in ("harsh", "field") * 30:  # Each push has every item, and fills the system's buffers.
        gm.configure(environment=environment)
    assert heir.subscribe(lease=True)["lease"]


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl+C to a whole console, the tests included")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_cleanly_in_mid_play(tmp_path, how):
    server = ServerProcess(tmp_path, stderr=subprocess.STDOUT)
    try:
        with closing(Link(server.port)) as link:
            link.configure(ruleset="therafter")
            link.subscribe()
            for _ in range(100):
                link.post("stock", add={"firearm_parts": 1})
            link.reply()
            server.process.send_signal(how)
            said = server.process.stdout.read()
        assert (server.process.wait(20), "Traceback" in said) == (0, False), said
        assert said.endswith("Everything is saved.\n")
        assert not (tmp_path / f"{FILE_NAME}-wal").exists()
        assert run("check", "--data", tmp_path).exit_code == 0
    finally:
        server.kill()


def test_a_failed_commit_changes_nothing_and_the_server_recovers(gm, server, links, monkeypatch):
    def disk_full(writes):
        raise sqlite3.OperationalError("database or disk is full")

    watcher = links()
    watcher.subscribe()
    with monkeypatch.context() as patch:
        patch.setattr(server[1], "commit", disk_full)
        assert "disk is full" in gm.refusal("act", id="knock", item="r1", action="abuse")["message"]
    assert (watcher.state("r1")["condition"], watcher.pushed) == (3, [])
    assert gm.act(id="knock", item="r1", action="abuse")["items"][0]["state"]["condition"] == 4


def test_the_first_start_makes_a_token_and_later_ones_keep_it(tmp_path):
    server = ServerProcess(tmp_path, token="")
    first = server.pairing
    server.kill()
    server.start()
    server.kill()
    assert server.pairing == first
    assert first.endswith("#" + (tmp_path / "token").read_text())


def refusal_to_serve(folder, port=0):
    result = CliRunner().invoke(application(), ["serve", "--data", str(folder), "--port", str(port)])
    assert result.exit_code == 1
    return result.output


def test_a_second_server_on_the_same_folder_or_port_says_so(server, tmp_path):
    assert "already using" in refusal_to_serve(tmp_path)
    assert f"cannot listen on 127.0.0.1, port {server[0]}" in refusal_to_serve(tmp_path / "other", server[0])
    assert not (tmp_path / "other").exists()


@pytest.mark.parametrize("trouble", ["newer", "other program's", "not a database", "cannot be read"])
def test_a_store_that_cannot_be_used_is_left_alone(tmp_path, trouble):
    file = tmp_path / FILE_NAME
    if trouble == "not a database":
        file.write_bytes(b"some text " * 100)
    elif trouble == "cannot be read":
        Store(tmp_path).close()
        file.write_bytes(file.read_bytes()[:4096].ljust(file.stat().st_size, b"\xff"))
    else:
        with closing(sqlite3.connect(file)) as database:
            newer = f"PRAGMA user_version = {FORMAT + 1}"
            database.execute(newer if trouble == "newer" else "CREATE TABLE recipes (name)")
    before = file.read_bytes()
    assert trouble in " ".join(refusal_to_serve(tmp_path).split())
    assert file.read_bytes() == before


def test_a_malformed_host_is_named(tmp_path):
    result = CliRunner().invoke(application(), ["serve", "--data", str(tmp_path), "--host", "127..1"])
    assert (result.exit_code, "no host name" in result.output) == (1, True)


def test_a_tilde_in_the_data_folder_is_the_home_folder(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert prepare(Path("~/campaigns")) == tmp_path / "campaigns"
