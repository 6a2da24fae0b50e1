"""Under load, a commit runs on a thread while other worlds' requests are served."""

import sqlite3
from threading import Event

import pytest

from gearwear_server.net import group_commit
from tests.server.test_rules_commands import run
from tests.serving import with_a_rifle

SHOT = {"item": "r1", "happened": True}


class HeldCommit:
    """Keeps the next commit waiting on its thread until `finish`. It records the worlds of every commit."""

    def __init__(self, store, monkeypatch):
        self.started, self._free, self._error = Event(), Event(), None
        self.batches, self.failing_world = [], None
        commit = store.commit

        def held(writes):
            self.batches.append({write.world for write in writes})
            if not self.started.is_set():
                self.started.set()
                self._free.wait(20)
                if self._error:
                    raise self._error
            if self.failing_world in self.batches[-1]:
                raise OverflowError
            commit(writes)

        monkeypatch.setattr(group_commit, "_WORTH_A_THREAD", 1)
        monkeypatch.setattr(store, "commit", held)

    def finish(self, error=None):
        self._error = error
        self._free.set()


@pytest.fixture
def co_gm(links):
    return links()


@pytest.fixture
def other_tables(links):
    return [with_a_rifle(links(world)) for world in ("w2", "w3", "w4")]


@pytest.fixture
def held(gm, co_gm, other_tables, server, monkeypatch):
    """The GM's shot, `first`, is being committed."""
    commit = HeldCommit(server[1], monkeypatch)
    gm.post("use", id="first", **SHOT)
    assert commit.started.wait(20)
    yield commit
    commit.finish()


def uses(reply):
    return reply["items"][0]["meters"]["uses"]


def is_waiting(link):
    with pytest.raises(TimeoutError):
        link.socket.recv(timeout=0.1)
    return True


def test_nothing_in_the_world_is_answered_until_the_shot_is_saved(gm, co_gm, held, tmp_path):
    co_gm.post("use", **SHOT)
    assert is_waiting(gm)
    assert is_waiting(co_gm)
    held.finish()
    assert [uses(link.reply()) for link in (gm, co_gm)] == [1, 2]
    assert run("check", "--data", tmp_path).exit_code == 0


def test_nothing_builds_on_a_shot_whose_commit_fails(gm, co_gm, held, tmp_path):
    co_gm.post("use", **SHOT)
    held.finish(sqlite3.OperationalError("database or disk is full"))
    assert (gm.reply()["error"]["retry"], uses(co_gm.reply())) == (True, 1)
    assert uses(gm.use(id="first", **SHOT)) == 2
    assert run("check", "--data", tmp_path).exit_code == 0


def test_a_shot_resent_while_it_is_being_saved_counts_once(gm, co_gm, held):
    co_gm.post("use", id="first", **SHOT)
    assert is_waiting(co_gm)
    held.finish()
    assert gm.reply() == co_gm.reply()
    assert gm.item("r1")["meters"]["uses"] == 1


def shoot_at_two(other_tables):
    *shooting, reading = other_tables
    for link in shooting:
        link.post("use", **SHOT)
        assert is_waiting(link)
    assert reading.item("r1")["meters"]["uses"] == 0
    return shooting


def test_other_worlds_are_read_meanwhile_and_share_the_next_commit(held, other_tables):
    shooting = shoot_at_two(other_tables)
    held.finish()
    assert [uses(link.reply()) for link in shooting] == [1, 1]
    assert held.batches == [{"w1"}, {"w2", "w3"}]


def test_one_worlds_fault_fails_no_other_in_its_commit(held, other_tables):
    faulty, sound = shoot_at_two(other_tables)
    held.failing_world = "w2"
    held.finish()
    assert (faulty.reply()["error"]["code"], uses(sound.reply())) == ("internal", 1)
    assert faulty.item("r1")["meters"]["uses"] == 0


def test_two_repairs_cannot_share_the_last_parts(gm, links):
    gm.track(item="r2", name="Rifle", kind="firearm", state={"condition": 3})
    gm.stock(set={"firearm_parts": 3})
    other, repair = links(), {"action": "repair", "rolls": {"check": 20}}
    gm.post("act", item="r1", **repair)
    other.post("act", item="r2", **repair)
    assert sorted([gm.reply()["ok"], other.reply()["ok"]]) == [False, True]
    assert gm.stock()["stock"]["firearm_parts"] == 0
