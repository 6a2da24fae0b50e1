import pytest

from gearwear_rules.engine import new_gear
from gearwear_rules.errors import UnavailableError
from gearwear_rules.phrases import in_words
from gearwear_rules.quote import quote
from gearwear_rules.registry import load
from tests.rules.helpers import act, fired, play

RULES = load("strands40k")


def item(cost=4, **state):
    return new_gear(RULES, "firearm", "Bolter", {"cost": cost}, state)


def targets(gear, action, rules=RULES, **job):
    return [roll.target for roll in quote(rules, gear, act(action, **job)).rolls]


def time(work):
    return work.report["time"], work.hours


def test_a_best_item_of_cost_six_is_obtained_against_8_kept_against_4_and_repaired_against_5():
    gear = item(6, quality="best", damaged=True)
    assert [targets(gear, action) for action in ("obtain", "upkeep", "repair")] == [[8], [4], [5]]


@pytest.mark.parametrize(
    ("cost", "quality", "expected"),
    [
        (4, "poor", [3, 2, 2, 1, 2]),
        (5, "poor", [4, 3, 3, 2, 3]),
        (5, "common", [5, 3, 3, 3, 3]),
        (4, "good", [5, 3, 3, 3, 3]),
        (5, "good", [6, 3, 4, 4, 3]),
        (5, "best", [7, 4, 5, 5, 4]),
    ],
)
def test_halves_round_up_and_poor_is_cheaper_only_to_buy(cost, quality, expected):
    gear = item(cost, quality=quality, damaged=True)
    actions = ("obtain", "upkeep", "repair", "craft")
    assert [target for action in actions for target in targets(gear, action)] == expected


@pytest.mark.parametrize(
    ("options", "cost", "target"), [({"round_up": False}, 5, 2), ({"upkeep_share": 0.28}, 25, 7)]
)
def test_a_table_can_take_its_own_share_of_cost(options, cost, target):
    assert targets(item(cost), "upkeep", load("strands40k", options)) == [target]


@pytest.mark.parametrize(
    ("kind", "traits", "cost"),
    [
        ("firearm", {"cost": 0, "price": 900}, 0),
        ("firearm", {"price": 10}, 0),
        ("firearm", {"price": 1000}, 3),
        ("firearm", {"price": 1001}, 4),
        ("vehicle", {"price": 1e9}, 10),
        ("armor", {"price": 1500, "currency": "gp"}, 6),
        ("firearm", {"price": 0}, 3),
        ("melee", {}, 2),
        ("vehicle", {}, 5),
        ("vehicle", {"size": "very_large"}, 8),
    ],
)
def test_cost_comes_from_the_trait_or_the_price_or_the_kind(kind, traits, cost):
    assert targets(new_gear(RULES, kind, traits=traits), "obtain") == [cost]


def test_a_table_of_options_keeps_the_rows_that_the_gm_leaves_out():
    rules = load("strands40k", {"kind_costs": {"bow": 7}})
    assert [targets(new_gear(rules, kind), "obtain", rules) for kind in ("bow", "melee")] == [[7], [2]]


@pytest.mark.parametrize(
    ("shifts", "step", "hours"),
    [
        (8, "a minute", 1 / 60),
        (7, "a minute", 1 / 60),
        (6, "minutes", 0.05),
        (5, "15 minutes", 0.25),
        (4, "half an hour", 0.5),
        (3, "an hour", 1),
        (2, "hours", 3),
        (1, "an afternoon", 6),
        (0, "a day", 24),
        (-1, "days", 72),
        (-2, "a week", 168),
        (-3, "weeks", 504),
        (-4, "a month", 720),
        (-5, "months", 1440),
        (-6, "a season", 2160),
        (-7, "a season", 2160),
    ],
)
def test_each_shift_moves_the_time_a_step_along_the_ladder(shifts, step, hours):
    work = play(RULES, item(10), act("obtain", {"wealth": 10 + shifts}), wealth=0)
    assert (time(work), work.success) == ((step, hours), shifts >= 0)
    assert (work.report["shifts"], work.report["spin"]) == (shifts, abs(shifts) >= 3)
    assert f"It takes {step}." in in_words(work.facts[0].text)


@pytest.mark.parametrize(("speed", "roll", "step"), [(0, 4, "a day"), (1, 4, "an afternoon"), (0, 1, "days")])
def test_a_buyer_need_not_spend_shifts_on_speed(speed, roll, step):
    assert play(RULES, item(), act("obtain", speed=speed), wealth=roll).report["time"] == step


def test_a_failed_purchase_still_gets_the_item_with_the_shortfall_as_stress():
    work = play(RULES, item(destroyed=True, due=True), act("obtain", quality="good"), wealth=1)
    assert (work.state, work.report["stress"]) == (item(quality="good").state, 2)


def test_a_buyer_who_is_taken_out_gets_the_item_too():
    work = play(RULES, item(damaged=True), act("obtain"), wealth=-2)
    assert (fired(work), work.gear) == (["obtain_strained", "taken_out"], item())


@pytest.mark.parametrize(("roll", "stress", "step"), [(0, None, "a day"), (-3, 3, "weeks")])
def test_upkeep_that_is_paid_for_begins_a_new_period(roll, stress, step):
    work = play(RULES, item(used=True, due=True, period_days=30), act("upkeep"), wealth=roll)
    assert (work.gear, work.report.get("stress"), work.report["time"]) == (item(), stress, step)


def test_upkeep_that_would_take_the_owner_out_costs_quality_instead_and_stays_due():
    work = play(RULES, item(quality="best", due=True), act("upkeep", {"name": "Vex"}), wealth=-3)
    assert (work.state.quality, work.state.due, work.party_state) == ("good", True, None)


def test_only_a_successful_upkeep_restores_the_quality_and_it_is_priced_as_before():
    gear = item(quality="best")
    for _ in range(4):
        gear = play(RULES, gear, act("upkeep"), wealth=-4).gear
    assert (gear.state.quality, targets(gear, "upkeep")) == ("poor", [3])
    assert play(RULES, gear, act("upkeep"), wealth=0).state.quality == "poor"
    assert play(RULES, gear, act("upkeep"), wealth=1).gear == item(quality="best")


@pytest.mark.parametrize(("roll", "step"), [(2, "half an hour"), (0, "hours"), (-2, "a day")])
def test_a_repair_is_finished_early_or_late(roll, step):
    work = play(RULES, item(damaged=True), act("repair"), check=roll)
    assert (work.gear, work.report["time"], work.success) == (item(), step, roll >= 0)


@pytest.mark.parametrize(
    ("quality", "roll", "stress"), [("poor", -2, 2), ("common", -2, 2), ("good", -1, 1), ("best", 0, None)]
)
def test_quality_softens_the_stress_of_a_repair_that_falls_two_short(quality, roll, stress):
    work = play(RULES, item(quality=quality, damaged=True), act("repair"), check=roll)
    assert (work.report["shifts"], work.report.get("stress")) == (-2, stress)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"quality": "best"}, {"quality": "good"}),
        ({"quality": "common"}, {"quality": "poor"}),
        ({"quality": "good", "neglect": 1}, {"quality": "common", "neglect": 1}),
        ({"quality": "poor", "neglect": 1}, {"quality": "poor"}),
        ({"quality": "poor"}, {"quality": "poor", "damaged": True, "destroyed": True}),
    ],
)
def test_a_repair_that_would_take_the_worker_out_costs_a_quality_for_good(before, after):
    work = play(RULES, item(damaged=True, **before), act("repair", {"name": "Vex"}), check=-4)
    assert (work.gear, work.party_state) == (item(**after), None)


def test_a_quote_gives_the_odds_of_success_and_of_harm():
    offer = quote(RULES, item(quality="best", damaged=True), act("repair"))
    assert (offer.success, offer.harm) == pytest.approx((15 / 81, 31 / 81))


@pytest.mark.parametrize(
    ("roll", "step", "stress", "status"),
    [
        (2, "a day", None, None),
        (0, "a week", None, None),
        (-2, "a month", 2, None),
        (-3, "a week", 3, "destroyed"),
    ],
)
def test_a_craft_yields_nothing_only_when_it_fails_with_spin(roll, step, stress, status):
    work = play(RULES, item(), act("craft"), wealth=0, check=roll)
    assert (work.report["time"], work.report.get("stress"), RULES.unusable(work.gear)) == (
        step,
        stress,
        status,
    )


def test_by_option_a_failed_craft_is_on_time():
    rules = load("strands40k", {"failed_craft_runs_late": False})
    assert time(play(rules, item(), act("craft"), wealth=0, check=-2)) == ("a week", 168)


def test_a_good_facility_adds_one_to_the_crafters_roll():
    assert play(RULES, item(), act("craft", facility=True), wealth=0, check=-1).success
    assert not play(RULES, item(), act("craft", facility=True), wealth=0, check=-2).success


def test_dear_materials_cost_stress_but_not_the_craft():
    work = play(RULES, item(unmade=True), act("craft", quality="best"), wealth=0, check=1)
    assert (work.success, work.report["stress"], work.gear) == (True, 2, item(quality="best"))


@pytest.mark.parametrize(
    ("action", "state", "message"),
    [
        ("repair", {}, "The Bolter is not damaged"),
        ("repair", {"destroyed": True}, "past repair"),
        ("upkeep", {"destroyed": True}, "past repair"),
        ("abuse", {"unmade": True}, "was never finished"),
        ("set_status", {}, "Name the character"),
    ],
)
def test_work_that_makes_no_sense_is_refused_before_any_roll(action, state, message):
    with pytest.raises(UnavailableError, match=message):
        play(RULES, item(**state), act(action))
