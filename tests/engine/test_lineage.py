"""Events that arrive late, and wear that passes from one item to another."""

import pytest

from tests.engine.test_identity import sync, weapon

JAM = {"happened": True, "rolls": {"use": 1, "failure": 5}}
MISS = {"happened": True, "rolls": {"use": 20}}


def rounds(link, *keys):
    return [link.item(key)["meters"]["rounds"] for key in keys]


def test_a_late_shot_reaches_the_copies_made_after_it_and_no_others(gm):
    gm.copy(item="early", source="r1", at=10)
    gm.copy(item="late", source="r1", at=30)
    gm.copy(item="later", source="late", at=40)
    gm.archive(items=["r1", "late"])
    gm.use(id="shot", item="r1", at=20, happened=True, rolls={"use": 1})
    assert rounds(gm, "r1", "early", "late", "later") == [1, 0, 1, 1]
    # The server's dice fall once for all of them.
    assert gm.state("later") == gm.state("late") == gm.state("r1") != gm.state("early")
    assert [row["cause"] for row in gm.history(item="later")["history"]] == ["use", "copy", "copy", "track"]
    gm.undo(target="shot")
    assert rounds(gm, "r1", "later") == [0, 0]


def test_a_late_hit_and_a_late_drive_follow_too(gm):
    for key, kind in ("vest", "armor"), ("truck", "vehicle"):
        gm.track(item=key, name=key, kind=kind)
        gm.copy(item=f"{key}2", source=key, at=30)
    gm.archive(items=["vest", "truck"])
    gm.hit(item="vest", damage=5, damage_types=["piercing"], at=10)
    gm.struck(worn=["vest"], damage=5, damage_types=["piercing"], at=11)
    gm.travel(item="truck", km=7, at=12)
    assert (gm.state("vest2")["condition"], gm.item("truck2")["meters"]["odometer_km"]) == (3, 7)


def test_a_copy_may_be_reported_before_its_source(gm):
    gm.copy(item="taken", source="found", at=30)
    gm.track(item="found", name="Pistol", kind="firearm", state={"condition": 4})
    gm.use(item="found", at=20, **MISS)
    assert (gm.state("taken")["condition"], rounds(gm, "taken")) == (4, [1])


def test_a_late_shot_spares_another_item_that_has_taken_its_key(gm):
    gm.track(item="other", name="Rifle", kind="firearm")
    gm.copy(item="given", source="r1", at=20)
    gm.archive(items=["r1"])
    gm.copy(item="r1", source="other", at=30)
    gm.use(item="r1", at=10, **MISS)
    assert rounds(gm, "r1", "given") == [0, 1]


def test_a_late_rest_clears_no_later_jam(gm):
    gm.use(item="r1", at=20, **JAM)
    gm.rest(at=10)
    assert gm.state("r1")["jammed"]
    gm.rest(at=30)
    assert not gm.state("r1")["jammed"]


@pytest.mark.parametrize(
    ("ruleset", "one", "other", "merged"),
    [
        ("therafter", {"condition": 4}, {"jammed": True}, {"condition": 4, "jammed": True}),
        ("gurps", {"ht": 5}, {"jammed": True, "hp": 3}, {"ht": 5, "hp": 3, "jammed": True}),
        (
            "gurps",
            {"hidden_breakdown": "major"},
            {"hidden_breakdown": "minor"},
            {"hidden_breakdown": "major"},
        ),
        ("twilight2013", {"wear": 8}, {"wear": 1, "doomed": True}, {"wear": 8, "doomed": True}),
        (
            "twilight2013",
            {"level": "heavy", "week_rounds": [5]},
            {"level": "light", "week_rounds": [2, 9], "disabled": True},
            {"level": "heavy", "week_rounds": [5, 9], "disabled": True},
        ),
        ("strands40k", {"quality": "best", "damaged": True}, {}, {"quality": "common", "damaged": True}),
        ("strands40k", {"quality": "poor"}, {"neglect": 1}, {"quality": "poor", "neglect": 0}),
        ("care", {"wear": 2}, {"wear": 1}, {"wear": 2}),
    ],
)
@pytest.mark.parametrize(("item", "source"), ["ab", "ba"])
def test_a_merged_stack_keeps_the_worse_of_every_value(gm, ruleset, one, other, merged, item, source):
    gm.configure(ruleset=ruleset)
    for key, state, meters in ("a", one, {"uses": 9}), ("b", other, {"rounds": 4}):
        gm.track(item=key, name="Gun", kind="firearm", state=state)
        gm.set(item=key, meters=meters)
    gm.configure(
        ruleset="care" if ruleset == "therafter" else "therafter"
    )  # Not only under the present rules.
    gm.merge(item=item, source=source)
    gm.configure(ruleset=ruleset)
    reply = gm.get(item=item)
    [stack] = reply["items"]
    state = stack["state"] | reply["gm"]["secrets"].get(item, {})
    assert {name: state[name] for name in merged} == merged
    assert (stack["meters"]["uses"], stack["meters"]["rounds"]) == (9, 4)


def test_a_timed_copy_onto_an_item_in_play_never_improves_it(gm):
    gm.track(item="new", name="Rifle", kind="firearm", state={"jammed": True})
    gm.copy(item="r1", source="new", at=10)
    assert (gm.state("r1")["condition"], gm.state("r1")["jammed"]) == (3, True)


def test_a_hidden_history_is_for_the_gm(gm):
    gm.track(item="npc", name="Heirloom", kind="firearm", owner="The traitor")
    gm.use(item="npc", rolls={"use": 17})
    gm.copy(item="loot", source="npc", name="Rifle", owner="Ann", hide_history=True)
    gm.use(item="loot", rolls={"use": 18})
    reply = gm.history(item="loot")
    assert [(row["cause"], row["name"], row["owner"]) for row in reply["history"]] == [
        ("use", "Rifle", "Ann"),
        ("copy", "Rifle", "Ann"),
    ]
    assert [[roll["result"] for roll in row["rolls"]] for row in reply["gm"]["history"]] == [[17], []]


class TestRecreatedItems:
    OLD, NEW = "Actor.ann.Item.old", "Actor.ann.Item.new"

    @pytest.fixture
    def gm(self, gm):
        sync(gm, "ann", weapon("old", "Rifle"))
        gm.set(item=self.OLD, state={"condition": 7})
        return gm

    def lookalikes(self, gm, *items):
        return [(each["item"], each["source"]) for each in sync(gm, "ann", *items)["lookalikes"]]

    @pytest.mark.parametrize(
        "between", [None, [], ["old", "new"]], ids=["at once", "deleted first", "made first"]
    )
    def test_they_are_offered_until_the_gm_answers(self, gm, between):
        if between is not None:
            assert self.lookalikes(gm, *(weapon(each, "Rifle") for each in between)) == []
        for _ in range(2):
            assert self.lookalikes(gm, weapon("new", "Rifle")) == [(self.NEW, self.OLD)]
        gm.match(same={self.NEW: self.OLD})
        assert gm.state(self.NEW)["condition"] == 7
        assert [row["cause"] for row in gm.history(item=self.NEW)["history"]] == ["match", "set"]
        assert self.lookalikes(gm, weapon("new", "Rifle")) == []

    def test_the_gm_may_say_that_they_are_new(self, gm):
        self.lookalikes(gm, weapon("new", "Rifle"))
        gm.match(gone=[self.OLD])
        assert self.lookalikes(gm, weapon("new", "Rifle")) == []
        assert gm.state(self.NEW)["condition"] == 1

    def test_shots_before_the_answer_still_count(self, gm):
        gm.use(item=self.OLD, **MISS)
        self.lookalikes(gm, weapon("new", "Rifle"))
        gm.use(item=self.NEW, **MISS)
        gm.match(same={self.NEW: self.OLD})
        assert (gm.state(self.NEW)["condition"], rounds(gm, self.NEW)) == (7, [2])

    def test_another_name_or_a_hand_over_raises_no_question(self, gm):
        assert self.lookalikes(gm, weapon("new", "Pistol")) == []
        gm.copy(item="Actor.bob.Item.old", source=self.OLD, at=10)
        assert self.lookalikes(gm, weapon("newer", "Rifle")) == []
