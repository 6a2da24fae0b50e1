from math import comb

import pytest

from gearwear_rules.engine import new_gear
from gearwear_rules.errors import InvalidError, UnavailableError
from gearwear_rules.quote import quote
from gearwear_rules.registry import load
from gearwear_rules.view import view
from tests.rules.helpers import act, fired, play

RULES = load("care")


def rifle(wear=4):
    return new_gear(RULES, "firearm", "Rifle", state={"wear": wear})


def kit(**traits):
    return new_gear(RULES, "tool", "Kit", traits)


def draw(by=None, rules=RULES, gear=None, **job):
    """The number of cards and the Target of a repair."""
    [check] = quote(rules, gear or rifle(), act("repair", by, **job)).rolls
    return check.count, check.target


@pytest.mark.parametrize(
    ("level", "cards", "target"),
    list(zip(range(1, 11), [1, 2, 3, 4, 5, 6, 6, 7, 7, 8], [6, 6, 6, 6, 6, 6, 5, 6, 5, 6], strict=True)),
)
def test_the_level_decides_the_cards_and_the_target(level, cards, target):
    assert draw({"skill": level}, kit_rating=0) == (cards, target)


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ({"skill": 0}, (3, 7)),
        ({"attribute": 5}, (5, 7)),
        ({"attribute": 7}, (6, 6)),
        ({"skill": 2, "attribute": 8}, (2, 6)),
    ],
)
def test_the_unskilled_draw_on_an_attribute_at_one_more_target(by, expected):
    assert draw(by, kit_rating=0) == expected


@pytest.mark.parametrize(
    ("by", "cards"), [({}, 2), ({"skill": 1}, 1), ({"skill": 5}, 3), ({"attribute": 8}, 4)]
)
def test_without_a_kit_the_level_is_halved_and_rounded_up(by, cards):
    assert draw(by)[0] == cards


@pytest.mark.parametrize(("skill", "cards"), [(5, 2), (1, 1)])
def test_halves_can_round_down_but_leave_a_card(skill, cards):
    assert draw({"skill": skill}, load("care", {"round_up": False}))[0] == cards


def test_by_option_only_armor_needs_a_kit():
    rules, vest = load("care", preset="gentle"), new_gear(RULES, "armor", state={"wear": 1})
    assert (draw(rules=rules), draw(rules=rules, gear=vest)) == ((4, 6), (2, 6))


def test_each_success_removes_a_point_in_an_hour_and_red_fours_do_no_harm():
    work = play(RULES, rifle(), act("repair", kit_rating=1), check=["6C", "10S", "5H", "4H", "AD"])
    assert (work.state.wear, work.hours, work.success, work.spent) == (2, 2, True, {})


def test_spare_successes_take_no_time():
    work = play(RULES, rifle(1), act("repair"), check=["9S", "9C"])
    assert (work.state.wear, work.hours) == (0, 1)


@pytest.mark.parametrize(("preset", "hours"), [("as_written", 0), ("gritty", 2)])
def test_a_repair_without_a_success_changes_nothing(preset, hours):
    work = play(load("care", preset=preset), rifle(), act("repair"), check=["5S", "4D"])
    assert (work.gear, work.success, work.hours) == (rifle(), False, hours)


def test_one_success_makes_a_broken_item_usable():
    assert RULES.unusable(play(RULES, rifle(5), act("repair"), check=["6S", "1S"]).gear) is None


def test_sound_gear_cannot_be_repaired():
    with pytest.raises(UnavailableError, match="as good as new"):
        play(RULES, rifle(0), act("repair"))


def test_a_supplied_check_must_have_the_cards_that_the_level_draws():
    with pytest.raises(InvalidError, match="here is 2 cards"):
        play(RULES, rifle(), act("repair"), check=["6C", "7C", "8C", "9C"])


@pytest.mark.parametrize(
    ("target", "options", "success"),
    [(10, {}, True), (11, {}, False), (11, {"tens_always_succeed": True}, True)],
)
def test_past_target_ten_no_card_succeeds_unless_the_gm_says_so(target, options, success):
    work = play(load("care", options), rifle(), act("repair", target=target), check=["10S", "9S"])
    assert work.success is success


def test_a_quote_has_the_exact_odds_and_a_short_form():
    offer = quote(RULES, rifle(), act("repair"))
    assert (offer.success, offer.harm) == (pytest.approx(1 - comb(20, 2) / comb(40, 2)), 0)
    assert (offer.rolls[0].dice, offer.asks) == ("2 cards", ["kit_rating", "kit_tech", "kit_complexity"])


def test_a_rating_five_high_tech_kit_has_load_400_and_lifts_skill_four_to_ten():
    assert "Rating 6 kit, Load 400" in view(RULES, kit(kit_rating=5, kit_tech="high"))["notes"]
    assert draw({"skill": 4}, kit_rating=5, kit_tech="high") == (8, 6)
    assert draw({"skill": 4}, kit_rating=5) == (7, 5)


def test_a_kit_lifts_no_skill_past_ten():
    assert draw({"skill": 9}, kit_rating=10, kit_complexity="high") == (8, 6)


@pytest.mark.parametrize(("rating", "cards"), [(1, 1), (4, 2), (5, 3)])
def test_a_kit_gives_the_unskilled_half_its_rating_as_a_skill(rating, cards):
    assert draw({"skill": 0}, kit_rating=rating) == (cards, 6)


@pytest.mark.parametrize(
    ("kit_type", "tech", "complexity", "rating", "weight"),
    [
        ("kit", "low", "low", 2, 80),
        ("shop", "low", "low", 2, 800),
        ("shop", "high", "medium", 4, 2400),
        (None, "low", "medium", 3, 1200),
        ("facility", "low", "low", 2, 8000),
        ("facility", "high", "high", 5, 40_000),
        (None, "low", "high", 4, 20_000),
    ],
)
def test_type_tech_and_complexity_decide_rating_and_load(kit_type, tech, complexity, rating, weight):
    gear = kit(kit_rating=2, kit_type=kit_type, kit_tech=tech, kit_complexity=complexity)
    assert view(RULES, gear)["ratings"] == {"kit_rating": rating, "load": weight}


@pytest.mark.parametrize(("kit_type", "complexity"), [("kit", "medium"), ("kit", "high"), ("shop", "high")])
def test_complexity_needs_room(kit_type, complexity):
    described = {"kit_rating": 2, "kit_type": kit_type, "kit_complexity": complexity}
    with pytest.raises(InvalidError, match=f"not a {kit_type}"):
        kit(**described)
    with pytest.raises(InvalidError, match=f"not a {kit_type}"):
        play(RULES, rifle(), act("repair", **described))


@pytest.mark.parametrize(
    ("team", "rule"),
    [({}, "overloaded"), ({"members": 2}, "carried"), ({"members": 2, "other_load": 1}, "overloaded")],
)
def test_a_team_carries_a_thousand_load_a_member(team, rule):
    shop = kit(kit_rating=5, kit_type="shop")
    assert "carry" in RULES.offers(shop)
    assert fired(play(RULES, shop, act("carry", **team))) == [rule]


def test_only_a_kit_has_a_load():
    with pytest.raises(UnavailableError, match="no Load"):
        play(RULES, rifle(), act("carry"))
