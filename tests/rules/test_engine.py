from contextlib import suppress
from copy import deepcopy
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from gearwear_rules.chance import TableChance
from gearwear_rules.engine import new_gear, resolve
from gearwear_rules.errors import RefusedError
from gearwear_rules.events import Amend, Days, Hit, Rest, Scavenge, SceneEnd, Travel, Use
from gearwear_rules.gear import KINDS
from gearwear_rules.registry import load, presets
from tests.rules.helpers import act, checked_view, play, rolled, stocked

RULES = load("therafter")

EVENTS = st.one_of(
    st.builds(Use, happened=st.booleans()),
    st.builds(
        Travel, km=st.floats(0, 500), happened=st.booleans(), combat_turn=st.sampled_from([None, "a", "b"])
    ),
    st.builds(act, st.sampled_from(list(RULES.actions))),
    st.builds(act, st.sampled_from(["repair", "rebuild"]), facility=st.just(True)),
    st.integers(-1, 21).map(lambda condition: Amend(state={"condition": condition})),
    st.sampled_from(
        [
            Hit(damage=1, damage_types=["slashing"]),
            Rest(),
            SceneEnd(),
            Days(days=3),
            Scavenge(grade="wasteland"),
        ]
    ),
)


def test_a_burst_is_one_use_however_many_rounds_it_fires():
    burst = play(RULES, new_gear(RULES, "firearm"), Use(rounds=30), use=2, failure=10)
    assert (rolled(burst), burst.gear.meters.uses, burst.gear.meters.rounds) == (["use"], 1, 30)


def test_a_shot_that_happened_with_a_jammed_gun_counts_its_rounds_and_rolls_nothing():
    shot = play(RULES, new_gear(RULES, "firearm", state={"jammed": True}), Use(rounds=3, happened=True))
    assert (shot.rolls, shot.gear.meters.rounds) == ([], 3)


@settings(deadline=None, derandomize=True)
@given(
    st.sampled_from(list(presets(type(RULES)))),
    st.sampled_from(KINDS),
    st.sampled_from([None, "very_large"]),
    st.lists(EVENTS, max_size=30),
    st.integers(),
)
def test_any_events_keep_gear_and_stock_in_bounds_and_leave_the_input_alone(preset, kind, size, events, seed):
    rules = load("therafter", preset=preset)
    gear, chance = new_gear(rules, kind, traits={"size": size}), TableChance(Random(seed))
    party = stocked(**{line.key: 10 for line in rules.stock})
    for event in events:
        original, before = gear, deepcopy(gear)
        with suppress(RefusedError):
            outcome = resolve(rules, gear, event, chance, party)
            assert 0 <= outcome.cost()["parts"] <= 10
            gear = outcome.gear
        assert original == before
        state = checked_view(rules, gear)["state"]
        assert 0 <= state["condition"] <= 20
        assert state["condition"] == max(state["assemblies"].values(), default=state["condition"])
