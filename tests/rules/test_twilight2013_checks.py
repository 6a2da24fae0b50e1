from collections import Counter
from itertools import product

import icepool
import pytest

from gearwear_rules.chance import Natural, TableChance
from gearwear_rules.engine import new_gear, resolve
from gearwear_rules.errors import InvalidError
from gearwear_rules.quote import quote
from gearwear_rules.registry import load
from gearwear_rules.sets.twilight2013.checks import Check
from tests.rules.helpers import NoDice, act, play

RULES = load("twilight2013")
RIFLE = new_gear(RULES, "firearm", "Rifle")


@pytest.mark.parametrize(
    ("skill", "dice"),
    {
        0: "2d20kh",
        1: "1d20",
        3: "1d20",
        4: "2d20kl",
        7: "2d20kl",
        8: "3d20kl",
        15: "3d20kl",
        16: "4d20kl",
        31: "4d20kl",
        32: "5d20kl",
        63: "5d20kl",
        64: "6d20kl",
        500: "6d20kl",
    }.items(),
)
def test_skill_points_decide_the_dice(skill, dice):
    assert quote(RULES, RIFLE, act("maintain", {"skill": skill})).rolls[0].dice == dice


@pytest.mark.parametrize(
    ("faces", "margin"),
    [([10, 11, 20], 0), ([7, 11, 20], 3), ([7, 10, 20], 5), ([7, 7, 9], 7), ([11, 12, 13], -1)],
)
def test_the_margin_gains_two_for_each_further_die_that_succeeds(faces, margin):
    assert Check(3, target=10).read(faces) == margin


@pytest.mark.parametrize(("faces", "margin"), [([1, 11], -1), ([15, 1], -5), ([10, 3], 2)])
def test_the_unskilled_keep_the_higher_die_and_the_other_cannot_save_them(faces, margin):
    assert Check(2, target=10, skilled=False).read(faces) == margin


@pytest.mark.parametrize("target", [-3, 0, 1, 9, 19, 20, 26])
@pytest.mark.parametrize("count", range(1, 7))
def test_a_skilled_checks_odds_agree_with_icepool(count, target):
    class Margin(icepool.MultisetEvaluator):
        def initial_state(self, order, outcomes, *sizes):
            if order != icepool.Order.Ascending:
                raise icepool.UnsupportedOrder

        def next_state(self, margin, order, face, dice):
            if dice and margin is None:
                margin, dice = target - face, dice - 1
            return margin + 2 * dice if dice and face <= target else margin

    margins = Margin().evaluate(icepool.d20.pool(count))
    expected = {margin: float(margins.probability(margin)) for margin in margins.outcomes()}
    assert dict(Check(count, target).odds()) == pytest.approx(expected)


@pytest.mark.parametrize("target", [-3, 1, 9, 20, 26])
def test_an_unskilled_checks_odds_agree_with_icepool(target):
    margins = icepool.d20.highest(2).map(lambda kept: target - kept + 2 * (kept <= target))
    expected = {margin: float(margins.probability(margin)) for margin in margins.outcomes()}
    assert dict(Check(2, target, skilled=False).odds()) == pytest.approx(expected)


@pytest.mark.parametrize("check", [Check(3, 8, bonus=3), Check(3, 12, skilled=False)])
def test_the_odds_are_those_of_reading_every_throw(check):
    ways = Counter(map(check.read, product(check.faces, repeat=3)))
    assert dict(check.odds()) == pytest.approx({margin: n / 20**3 for margin, n in ways.items()})


def test_one_die_may_be_given_as_a_lone_face_or_a_list():
    work = act("maintain", {"skill": 1})
    assert play(RULES, RIFLE, work, check=13).success
    assert not play(RULES, RIFLE, work, check=[14]).success


def test_the_wrong_number_of_dice_is_refused():
    with pytest.raises(InvalidError, match="is 2d20kl: give 2 results, not 1"):
        play(RULES, RIFLE, act("maintain"), check=3)


def test_a_tabletops_d20_is_not_this_games_roll():
    chance = TableChance(NoDice(), natural={"check": Natural(dice="1d20", result=1)})
    with pytest.raises(AssertionError, match="did not supply"):
        resolve(RULES, RIFLE, act("maintain", {"skill": 1}), chance)
