"""Under load, a commit runs on a thread while the next requests are served."""

import sqlite3
from threading import Event

import pytest

from gearwear_server.net import saver
from gearwear_server.protocol import frames
from tests.server.test_rules_commands import run

SHOT = {"item": "r1", "happened": True}


class HeldCommit:
    """Keeps the next commit waiting on its thread until `finish`."""

    def __init__(self, database, monkeypatch):
        self.started, self._free, self._error = Event(), Event(), None
        self.database = database
        save = database._save

        def held(rows):
            if not self.started.is_set():
                self.started.set()
                self._free.wait(20)
                if self._error:
                    raise self._error
            save(rows)

        monkeypatch.setattr(saver, "_WORTH_A_THREAD", 1)
        monkeypatch.setattr(database, "_save", held)

    def finish(self, error=None):
        self._error = error
        self._free.set()

    def wait_for_an_entry(self):
        for _ in range(2000):
            if self.database.gathered:
                return
            self._free.wait(0.01)
        raise AssertionError("Nothing was served during the commit.")


@pytest.fixture
def other(links):
    return links()


@pytest.fixture
def held(gm, other, server, monkeypatch):
    """The GM's shot, `first`, is being committed."""
    commit = HeldCommit(server[1].database, monkeypatch)
    gm.post("use", id="first", **SHOT)
    assert commit.started.wait(20)
    yield commit
    commit.finish()


def test_a_shot_builds_on_one_that_is_being_saved(gm, other, held, tmp_path):
    other.post("use", **SHOT)
    held.wait_for_an_entry()
    with pytest.raises(TimeoutError):
        gm.socket.recv(timeout=0)
    held.finish()
    assert [link.reply()["items"][0]["meters"]["uses"] for link in (gm, other)] == [1, 2]
    assert run("check", "--data", tmp_path).exit_code == 0


def test_a_failed_commit_takes_with_it_what_was_built_on_it(gm, other, held, tmp_path):
    other.post("use", id="second", **SHOT)
    held.wait_for_an_entry()
    held.finish(sqlite3.OperationalError("database or disk is full"))
    assert [link.reply()["error"]["retry"] for link in (gm, other)] == [True, True]
    assert gm.item("r1")["meters"]["uses"] == 0
    assert [gm.use(id=again, **SHOT)["items"][0]["meters"]["uses"] for again in ("first", "second")] == [1, 2]
    assert run("check", "--data", tmp_path).exit_code == 0


def test_a_shot_resent_while_it_is_being_saved_counts_once(gm, other, held):
    other.post("use", id="first", **SHOT)
    with pytest.raises(TimeoutError):
        other.socket.recv(timeout=0.1)
    held.finish()
    assert gm.reply() == other.reply()
    assert gm.item("r1")["meters"]["uses"] == 1


def test_an_old_shot_resent_during_another_s_commit_counts_once(gm, other, server, monkeypatch):
    old = gm.use(id="old", **SHOT)
    held = HeldCommit(server[1].database, monkeypatch)
    gm.post("use", **SHOT)
    assert held.started.wait(20)
    other.post("use", id="old", **SHOT)
    with pytest.raises(TimeoutError):
        other.socket.recv(timeout=0.1)
    held.finish()
    assert other.reply() == old
    assert gm.reply()["items"][0]["meters"]["uses"] == 2
    assert gm.item("r1")["meters"]["uses"] == 2


@pytest.mark.parametrize("binary", [True, False])
def test_a_long_reply_says_what_a_short_one_would(gm, links, monkeypatch, binary):
    gm.track(item="r2", name="Fusil à pompe", kind="firearm")
    link = links(binary=binary)
    short = link.list(id="all")
    monkeypatch.setattr(frames, "_MANY_ITEMS", 1)
    assert frames.is_long(short)
    assert link.list(id="all") == short
