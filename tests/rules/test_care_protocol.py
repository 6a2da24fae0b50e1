from contextlib import closing

import pytest

from tests.serving import Link, threaded_server


@pytest.fixture
def gm(tmp_path):
    with threaded_server(tmp_path) as (port, _), closing(Link(port)) as link:
        link.configure(ruleset="care")
        link.track(item="r1", name="Rifle", kind="firearm", state={"wear": 1})
        yield link


def test_a_rifle_wears_and_is_repaired_with_real_cards(gm):
    shot = gm.use(item="r1", rolls={"use": ["4h", "4D", "AS"]})
    assert (shot["items"][0]["effects"], shot["rolls"][0]["faces"]) == ({"target": 3}, ["4H", "4D", "1S"])
    job = {"by": {"skill": 2}, "with": {"kit_rating": 1}, "rolls": {"check": ["6C", "10S", "2D"]}}
    work = gm.act(item="r1", action="repair", **job)
    assert (work["items"][0]["state"], work["spent"]["hours"]) == ({"wear": 1}, 2)


def test_the_server_draws_when_the_table_does_not(gm):
    [roll] = gm.use(item="r1", by={"skill": 5})["rolls"]
    assert (roll["dice"], len(set(roll["faces"]))) == ("5 cards", 5)


def test_a_card_drawn_twice_is_refused_and_changes_nothing(gm):
    assert gm.refusal("use", item="r1", rolls={"use": ["4H", "4H"]})["code"] == "invalid"
    assert gm.state("r1") == {"wear": 1}


def test_a_vehicle_is_driven_and_breaks_down_off_the_road(gm):
    traits = {"size": "small", "top_speed": 200, "acceleration": 15, "handling": [5, 8]}
    gm.track(item="b", name="Bike", kind="vehicle", traits=traits)
    job = {"with": {"speed": 120}, "rolls": {"use": ["5C", "6C", "7C", "1C"]}}
    assert gm.act(item="b", action="drive", **job)["speed"] == 165
    gm.set(item="b", state={"wear": 14})
    trip = gm.travel(item="b", km=80, off_road=True, rolls={"use": ["4D"]})
    assert (trip["stopped_at_km"], trip["items"][0]["status"]) == (50, "broken")


def test_a_kit_shows_its_load_and_who_can_carry_it(gm):
    gm.track(item="k", name="Tools", kind="tool", traits={"kit_rating": 5, "kit_tech": "high"})
    carried = gm.act(item="k", action="carry")
    assert (carried["success"], carried["load"], carried["load_limit"]) == (True, 400, 1000)
