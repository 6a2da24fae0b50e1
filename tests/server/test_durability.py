import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from gearwear_server.cli import app
from gearwear_server.folder import prepare
from gearwear_server.formats import FILE_NAME, STEPS
from tests.serving import Link, ServerProcess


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


def test_a_failed_commit_changes_nothing_and_the_server_recovers(gm, server, links, monkeypatch):
    def disk_full():
        raise sqlite3.OperationalError("database or disk is full")

    watcher = links()
    watcher.subscribe()
    with monkeypatch.context() as patch:
        patch.setattr(server[1].database, "commit", disk_full)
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
    result = CliRunner().invoke(app, ["serve", "--data", str(folder), "--port", str(port)])
    assert result.exit_code == 1
    return result.output


def test_a_second_server_on_the_same_folder_or_port_says_so(server, tmp_path):
    assert "already using" in refusal_to_serve(tmp_path)
    assert "cannot listen" in refusal_to_serve(tmp_path / "other", server[0])


@pytest.mark.parametrize("trouble", ["newer", "cannot be read"])
def test_a_store_that_cannot_be_used_is_left_alone(tmp_path, trouble):
    file = tmp_path / FILE_NAME
    if trouble == "newer":
        with closing(sqlite3.connect(file)) as database:
            database.execute(f"PRAGMA user_version = {len(STEPS) + 1}")
    else:
        file.write_bytes(b"not a database " * 100)
    before = file.read_bytes()
    assert trouble in refusal_to_serve(tmp_path)
    assert file.read_bytes() == before


def test_a_malformed_host_is_named(tmp_path):
    result = CliRunner().invoke(app, ["serve", "--data", str(tmp_path), "--host", "127..1"])
    assert (result.exit_code, "no host name" in result.output) == (1, True)


def test_a_tilde_in_the_data_folder_is_the_home_folder(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert prepare(Path("~/campaigns")) == tmp_path / "campaigns"
