"""The engine's contract with its hosts."""

import subprocess
import sys

import pytest

from gearwear_rules import registry
from gearwear_rules.sets.therafter import Therafter
from gearwear_server.engine import audit
from gearwear_server.engine.context import NeedsTimeError
from gearwear_server.engine.dispatch import HANDLERS
from gearwear_server.engine.records import WEAR
from gearwear_server.engine.writes import MarkSeen
from gearwear_server.protocol import REQUESTS, parse
from tests.server.examples import EXAMPLES, furnish


def answer(link, name, /, *, at_once=False, **fields):
    request = parse({"id": "trial", "type": name, **fields})
    return link.host.engine.answer(link.host.reader, link.session, request, b"trial", 0, at_once=at_once)


def test_importing_it_loads_no_database_socket_or_thread_pool():
    code = "import sys, gearwear_server.engine.core; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()
    assert "gearwear_server.engine.handlers.undo" in loaded
    assert {"sqlite3", "websockets", "asyncio", "concurrent.futures", "orjson"} & set(loaded) == set()


def test_a_new_engine_can_word_the_facts_of_any_rule_set():
    code = (
        "import sys; from gearwear_server.engine.core import Engine; Engine(None); "
        "print('gearwear_rules.sets.care.messages' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).strip() == "True"


def test_every_request_has_a_handler():
    assert set(HANDLERS) == set(REQUESTS.values())


@pytest.mark.parametrize("name", sorted(REQUESTS.keys() - {"revoke"}))
def test_an_answer_changes_nothing_until_its_host_has_stored_it(links, name):
    furnish(link := links())
    before = link.host.database.total_changes, link.list(id="all")
    answer(link, name, **EXAMPLES[name])
    assert (link.host.database.total_changes, link.list(id="all")) == before


def test_seen_returns_its_write(gm):
    gm.use(id="shot", item="r1")
    assert answer(gm, "seen", entry="shot").writes == [MarkSeen("w1", "shot")]


def test_a_shot_is_answered_at_once_and_long_work_is_not(gm):
    assert answer(gm, "use", item="r1", at_once=True).reply["items"][0]["meters"]["uses"] == 1
    with pytest.raises(NeedsTimeError):
        answer(gm, "advance", seconds=1, at_once=True)
    gm.host.engine.unload("w1")
    with pytest.raises(NeedsTimeError):
        answer(gm, "use", item="r1", at_once=True)


def test_a_refusal_has_its_words_and_its_data(gm):
    assert gm.refusal("get", item="r2") == {
        "code": "not_found",
        "message": "This world has no item 'r2'.",
        "phrase": {"id": "server.no_such_item", "args": {"key": "r2"}},
    }


def test_a_fact_is_stored_as_data_and_worded_when_it_is_shown(gm):
    [fact] = gm.track(item="r1", name="Rifle", kind="firearm", owner="Mara")["facts"]
    assert fact["text"] == "It passes from nobody to Mara."
    edit = next(gm.host.reader.journal("w1").history(WEAR.name("r1")))
    assert [each["text"] for each in edit.note["facts"]] == [fact["phrase"]]
    assert gm.history(item="r1")["history"][0]["facts"] == [fact]


class Plain(Therafter):
    id = "plain"

    def use(self, play, by, usage):
        play.require(not usage.hours, "It has no {hours}.")
        play.harm("rust", "It {rusts}.")


def test_a_plug_ins_plain_strings_stay_as_they_are(monkeypatch, gm):
    monkeypatch.setattr(registry, "rule_sets", lambda: {"therafter": Therafter, "plain": Plain})
    gm.configure(ruleset="plain")
    assert gm.use(item="r1")["facts"] == [
        {"item": "r1", "rule": "rust", "text": "It {rusts}.", "tone": "harm"}
    ]
    assert gm.refusal("use", item="r1", hours=1) == {"code": "unavailable", "message": "It has no {hours}."}


def test_catching_up_skips_what_an_uninstalled_rule_set_did(monkeypatch, gm):
    checkpoint = {"ledger": gm.catch_up()["ledger"], "entry": gm.use(item="r1", rolls={"use": 20})["entry"]}
    for ruleset in ("care", "therafter"):
        gm.configure(ruleset=ruleset)
        gm.use(id=ruleset, item="r1", announce=True)
    with monkeypatch.context() as patch:
        patch.setattr(registry, "rule_sets", lambda: {"therafter": Therafter})
        assert [each["entry"] for each in gm.catch_up(checkpoint=checkpoint)["news"]] == ["therafter"]


@pytest.mark.parametrize(
    ("name", "fields"), [("advance", {"seconds": 400 * 86_400}), ("work", EXAMPLES["work"])]
)
def test_the_dice_of_any_private_change_stay_out_of_the_public_history(gm, name, fields):
    gm.configure(ruleset="twilight2013" if name == "advance" else "therafter")
    gm.use(item="r1", rounds=300, happened=True)
    entry = gm.ask(name, **fields, private=True)["entry"]
    history = gm.history(item="r1")
    public, hidden = (
        [row for row in rows if row["entry"] == entry]
        for rows in (history["history"], history["gm"]["history"])
    )
    assert [roll for row in public for roll in row["rolls"]] == []
    assert [roll for row in hidden for roll in row["rolls"]] != []


def test_a_world_is_sound_after_an_items_creation_is_undone(gm):
    gm.undo(target=gm.track(item="r2", name="Bow", kind="bow")["entry"])
    journal = gm.host.reader.journal("w1")
    assert list(audit.faults(journal.cells, map(journal.full, journal.entries()))) == []
