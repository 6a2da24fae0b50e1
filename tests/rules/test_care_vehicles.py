import pytest

from gearwear_rules.engine import new_gear
from gearwear_rules.errors import InvalidError, UnavailableError, UnusableError
from gearwear_rules.events import Hit, Travel
from gearwear_rules.quote import quote
from gearwear_rules.registry import load
from gearwear_rules.sets.care.gear import sound_vehicle
from gearwear_rules.sets.care.vehicles import VEHICLES, Vehicle
from gearwear_rules.view import view
from tests.rules.helpers import act, fired, play, play_always, rolled

RULES = load("care")
TENS = ["10C", "10D", "10H", "10S"]


def vehicle(wear=0, **traits):
    return new_gear(RULES, "vehicle", "Rig", traits, {"wear": wear})


def speed_after(gear, hand, **job):
    return play(RULES, gear, act("drive", **job), use=hand).report["speed"]


@pytest.mark.parametrize(
    ("model", "row"),
    [
        ("dirt_bike", ("small", 4, 130, (6, 5), 5)),
        ("street_bike", ("small", 5, 150, (6, 8), 10)),
        ("high_performance_bike", ("small", 5, 200, (5, 8), 15)),
        ("hog", ("small", 9, 170, (6, 9), 12)),
        ("off_road_car", ("medium", 15, 120, (6, 5), 5)),
        ("low_end_car", ("medium", 30, 100, (6, 9), 3)),
        ("car", ("medium", 30, 150, (6, 8), 10)),
        ("high_performance_car", ("medium", 25, 210, (5, 7), 20)),
        ("small_truck", ("large", 60, 140, (6, 10), 5)),
        ("van", ("large", 100, 120, (7, 11), 5)),
        ("large_truck", ("large", 175, 100, (7, 12), 3)),
        ("bus", ("large", 200, 90, (8, 13), 3)),
        ("semi_trailer", ("large", 500, 90, (8, 13), 2)),
        ("propeller_plane", ("very_large", 150, 350, (7,), 30, 135)),
        ("jet", ("very_large", 300, 1600, (6,), 50, 200)),
        ("helicopter", ("very_large", 75, 250, (8,), 15)),
    ],
)
def test_the_model_picks_a_row_of_the_table(model, row):
    assert sound_vehicle(vehicle(model=model).traits) == Vehicle(*row)


@pytest.mark.parametrize(
    ("traits", "model"),
    [
        ({}, "car"),
        ({"size": "small"}, "street_bike"),
        ({"size": "large"}, "large_truck"),
        ({"size": "very_large", "variety": "watercraft"}, "semi_trailer"),
        ({"variety": "aircraft"}, "propeller_plane"),
        ({"variety": "aircraft", "top_speed": 13}, "helicopter"),
        ({"variety": "aircraft", "top_speed": 1200}, "jet"),
    ],
)
def test_a_missing_model_is_guessed(traits, model):
    guessed, row = sound_vehicle(vehicle(**traits).traits), VEHICLES[model]
    assert (guessed.cargo, guessed.handling) == (row.cargo, row.handling)


def test_traits_overrule_the_table():
    gear = vehicle(
        model="jet", size="small", cargo=1, top_speed=2, handling=3, acceleration=4, least_airspeed=0
    )
    assert sound_vehicle(gear.traits) == Vehicle("small", 1, 2, (3,), 4, 0)


@pytest.mark.parametrize("handling", [[5, 9], "5/9", ["5/9"]])
def test_handling_is_a_pair_however_it_is_written(handling):
    assert vehicle(handling=handling).traits.handling == (5, 9)


@pytest.mark.parametrize("handling", [[], [5, 6, 7], {"on": 6}, "good", 0, True])
def test_senseless_handling_is_refused(handling):
    with pytest.raises(InvalidError, match=r"traits\.handling"):
        vehicle(handling=handling)


@pytest.mark.parametrize(("size", "step"), [("small", 3), ("medium", 5), ("large", 8), ("very_large", 12)])
@pytest.mark.parametrize("passed", [1, 2, 5])
def test_each_full_threshold_costs_speed_and_handling_and_prompts_a_mishap(size, step, passed):
    short = play(RULES, vehicle(step * passed - 2, size=size), act("abuse"))
    full = play(RULES, short.gear, act("abuse"))
    assert (fired(short), fired(full)[:2]) == (["abuse"], ["abuse", "mishap"])
    assert view(RULES, short.gear)["effects"].get("handling", 0) == passed - 1
    assert view(RULES, full.gear)["effects"] == {"speed_percent": -20 * passed, "handling": passed}


def test_the_view_shows_the_worn_figures():
    seen = view(RULES, vehicle(11))
    assert seen["ratings"] == {"top_speed": 90, "acceleration": 6, "handling": 8, "off_road_handling": 10}
    assert seen["notes"][-2:] == ["Carries 300 kg", "Next Threshold at Wear 15"]


def test_three_successes_take_a_high_performance_bike_from_120_to_165():
    assert speed_after(vehicle(model="high_performance_bike"), ["5C", "7D", "10S", "4S"], speed=120) == 165


def test_four_successes_take_a_regular_car_from_120_only_to_150():
    assert speed_after(vehicle(model="car"), TENS, speed=120) == 150


@pytest.mark.parametrize(("wanted", "speed"), [(0, 60), (75, 75), (100, 100), (115, 115), (999, 140)])
def test_successes_bring_the_speed_towards_the_one_wanted(wanted, speed):
    assert speed_after(vehicle(), TENS, speed=100, wanted_speed=wanted) == speed


@pytest.mark.parametrize(("before", "after"), [(0, 32), (100, 120), (150, 120)])
def test_a_worn_vehicle_gains_speed_slowly_and_tops_out_sooner(before, after):
    assert speed_after(vehicle(5), TENS, speed=before) == after


@pytest.mark.parametrize(
    ("wear", "by", "job", "target"),
    [
        (0, {}, {}, 6),
        (0, {}, {"off_road": True}, 8),
        (10, {}, {"off_road": True}, 10),
        (0, {"skill": 7}, {}, 5),
        (0, {"skill": 0}, {}, 7),
        (10, {}, {"target": 3}, 3),
    ],
)
def test_a_driving_test_draws_against_handling(wear, by, job, target):
    assert quote(RULES, vehicle(wear), act("drive", by, **job)).rolls[0].target == target


def test_a_failed_driving_test_keeps_the_speed_and_is_still_a_use():
    test = play(RULES, vehicle(), act("drive", speed=50), use=["4H", "5S"])
    assert (test.success, test.report["speed"], test.state.wear, test.gear.meters.uses) == (False, 50, 1, 1)


def test_a_quoted_driving_test_of_five_cards_does_harm_in_23_72_percent():
    assert round(quote(RULES, vehicle(), act("drive", {"skill": 5})).harm, 4) == 0.2372


@pytest.mark.parametrize(("speed", "rules"), [(104, ["drive", "too_slow"]), (105, ["drive"])])
def test_a_plane_needs_its_least_airspeed(speed, rules):
    assert fired(play(RULES, vehicle(model="propeller_plane"), act("drive", speed=speed), use="7C")) == rules


def test_only_a_working_vehicle_can_be_driven():
    with pytest.raises(UnusableError, match="is broken"):
        play(RULES, vehicle(25), act("drive"))
    with pytest.raises(UnavailableError, match="not a vehicle"):
        play(RULES, new_gear(RULES, "tool"), act("drive"))


def test_driving_comes_first_until_there_is_wear_to_repair():
    assert [RULES.offers(vehicle(wear))[0] for wear in (0, 1)] == ["drive", "repair"]


def test_the_form_asks_only_what_matters():
    assert RULES.asks(vehicle(), "drive") == ["speed", "wanted_speed", "off_road"]
    assert RULES.asks(vehicle(model="jet"), "drive") == ["speed", "wanted_speed"]
    assert RULES.asks(new_gear(RULES, "bow"), "abuse") == []


@pytest.mark.parametrize(
    ("trip", "tests"),
    [
        (Travel(km=1000), 0),
        (Travel(km=49, off_road=True), 0),
        (Travel(km=120, off_road=True), 2),
        (Travel(km=0.1, combat_turn="round 1"), 1),
    ],
)
def test_combat_turns_and_off_road_distance_are_uses_and_the_road_is_not(trip, tests):
    driven = play_always(RULES, vehicle(), trip, use=["4H"])
    assert (rolled(driven), driven.state.wear) == (["use"] * tests, tests)
    assert driven.gear.meters.odometer_km == trip.km


@pytest.mark.parametrize(
    ("damage", "damage_type", "wear"),
    [(4, "ballistic", 4), (4, "heat", 4), (4, "close_combat", 2), (3, "close_combat", 2), (0, "heat", 0)],
)
def test_ballistic_and_heat_damage_is_full_and_close_combat_half(damage, damage_type, wear):
    assert play(RULES, vehicle(), act("abuse", damage=damage, damage_type=damage_type)).state.wear == wear


def test_a_heavy_blow_prompts_a_mishap_for_each_threshold():
    assert fired(play(RULES, vehicle(4), act("abuse", damage=6))) == ["abuse", "mishap", "mishap"]


def test_only_a_vehicle_takes_damage_as_wear():
    with pytest.raises(UnavailableError, match="Only a vehicle"):
        play(RULES, new_gear(RULES, "tool"), act("abuse", damage=3))


@pytest.mark.parametrize(("types", "taken"), [([], 4), (["ballistic"], 4), (["fire"], 4), (["Slashing"], 2)])
def test_a_hit_on_a_vehicle_waits_for_the_gm_unless_by_option(types, taken):
    hit = Hit(damage=4, damage_types=types)
    waiting = play(RULES, vehicle(), hit)
    assert (waiting.state.wear, waiting.report, fired(waiting)) == (
        0,
        {"damage_taken": taken},
        ["vehicle_hit"],
    )
    assert play(load("care", {"hits_wear_vehicles": True}), vehicle(), hit).state.wear == taken
