from contextlib import closing

import pytest

from tests.serving import Link, threaded_server

DAY = 86_400
STRIP = {"item": "donor", "action": "cannibalize", "rolls": {"check": [1, 15]}}
TRANSPLANT = {"item": "r1", "action": "recondition", "with": {"donor": True}}


@pytest.fixture
def gm(tmp_path):
    """A world with the automatic rifles `r1` at Wear 6 and `donor` at Wear 8."""
    with threaded_server(tmp_path) as (port, _), closing(Link(port)) as link:
        link.configure(ruleset="twilight2013")
        for key, name, wear in (("r1", "Rifle", 6), ("donor", "Old rifle", 8)):
            link.track(
                item=key, name=name, kind="firearm", traits={"maintenance_hours": 1}, state={"wear": wear}
            )
        yield link


@pytest.mark.parametrize(("supplies", "left"), [("tracked", 1), ("unlimited", 0)])
def test_two_of_a_donors_three_parts_take_a_rifle_from_six_to_four_in_five_and_a_half_hours(
    gm, supplies, left
):
    gm.configure(ruleset="twilight2013", supplies=supplies)
    stripped = gm.act(**STRIP)
    assert (stripped["gained"]["parts"], stripped["items"][0]["status"]) == (3, "destroyed")
    first, second = gm.act(**TRANSPLANT), gm.act(**TRANSPLANT)
    assert (first["rolls"], second["rolls"]) == ([], [])
    assert first["spent"]["hours"] + second["spent"]["hours"] == 5.5
    assert (gm.state("r1")["wear"], second["stock"]["parts"]) == (4, left)


def test_a_donors_parts_become_ordinary_when_the_scene_ends(gm):
    gm.act(**STRIP)
    gm.end_scene()
    assert gm.refusal("act", **TRANSPLANT)["code"] == "unavailable"
    assert gm.act(item="r1", action="recondition", rolls={"check": [1, 1]})["stock"]["parts"] == 2


def test_undo_gives_back_a_donors_part(gm):
    before = gm.act(**STRIP)["world"]
    restored = gm.undo(target=gm.act(**TRANSPLANT)["id"])["world"]
    assert (restored["party"], restored["stock"]) == (before["party"], before["stock"])


def test_a_severe_day_and_no_service_end_in_a_breakdown_that_only_the_gm_saw_coming(gm):
    gm.use(item="r1", rounds=250)
    gm.advance(seconds=DAY)
    assert gm.item("r1")["meter"]["due"]
    reply = gm.use(item="r1", rolls={"break": 7})
    assert reply.pop("gm")["secrets"] == {"r1": {"doomed": True}}
    assert (reply["items"][0]["state"]["wear"], reply["rolls"]) == (7, [])
    assert "doom" not in str(reply)
    assert gm.use(item="r1")["items"][0]["status"] == "broken"
    assert gm.refusal("use", item="r1")["code"] == "unusable"


def test_the_gm_sets_wear_and_disabled(gm):
    [item] = gm.set(item="r1", state={"wear": 7, "disabled": True})["items"]
    assert (item["status"], item["effects"], item["actions"][0]["action"]) == (
        "broken",
        {"to_hit": -3},
        "repair",
    )
