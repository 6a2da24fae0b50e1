from random import Random

import icepool
import pytest

from gearwear_rules.engine import validate_rolls
from gearwear_rules.errors import InvalidError
from gearwear_rules.registry import load
from gearwear_rules.sets.care.cards import DECK, CheckDraw, DrivingDraw, UseDraw

RED_FOURS = ("4H", "4D")
SIZES = range(1, 9)


def dealt(count, score):
    """Icepool's odds of each total, with cards as (rank, suit)."""
    deck = icepool.Deck([score(rank, suit) for rank in range(1, 11) for suit in "CDHS"])
    totals = deck.deal(count).sum()
    return pytest.approx({total: float(totals.probability(total)) for total in totals.outcomes()})


def red_four(rank, suit):
    return int(rank == 4 and suit in "HD")


def test_five_cards_cause_wear_in_23_72_percent_of_tests():
    assert round(100 * (1 - dict(UseDraw(5, RED_FOURS).odds())[0]), 2) == 23.72


@pytest.mark.parametrize("count", SIZES)
def test_the_odds_of_red_fours_match_icepool(count):
    assert dict(UseDraw(count, RED_FOURS).odds()) == dealt(count, red_four)


@pytest.mark.parametrize("count", SIZES)
@pytest.mark.parametrize("target", [1, 6, 10, 11])
def test_the_odds_of_successes_match_icepool(count, target):
    assert dict(CheckDraw(count, target).odds()) == dealt(count, lambda rank, _: int(rank >= target))


@pytest.mark.parametrize("count", [1, 5, 8])
@pytest.mark.parametrize("target", [4, 5, 11])
def test_the_odds_of_successes_with_red_fours_match_icepool(count, target):
    expected = dealt(count, lambda rank, suit: 10 * (rank >= target) + red_four(rank, suit))
    assert dict(DrivingDraw(count, RED_FOURS, target).odds()) == expected


def test_a_red_four_can_be_a_success_too():
    draw = DrivingDraw(3, RED_FOURS, 4)
    assert draw.split(draw.read(["4H", "3D", "10S"])) == (2, 1)


def test_the_server_draws_from_the_whole_deck_and_no_card_twice():
    random = Random(1)
    hands = [UseDraw(8, RED_FOURS).throw(random) for _ in range(200)]
    assert {len(set(hand)) for hand in hands} == {8}
    assert {card for hand in hands for card in hand} == set(DECK)


def test_an_ace_is_a_one_and_case_does_not_matter():
    assert UseDraw(4, RED_FOURS).take("use", ["ad", "4h", "10s", "1C"]) == (1, ["1D", "4H", "10S", "1C"])


def test_a_single_card_needs_no_list():
    assert CheckDraw(1, 6).take("check", "6C") == (1, ["6C"])


@pytest.mark.parametrize("name", ["use", "check"])
@pytest.mark.parametrize(
    ("hand", "message"),
    [
        (["4H", "4h"], "only one 4H"),
        (["AD", "1D"], "only one 1D"),
        (["11H"], "'11H' is no card"),
        (["KH"], "is no card"),
        (["4X"], "is no card"),
        (["A0S"], "is no card"),
        (4, "4 is no card"),
        ([], "1 to 8 cards, not 0"),
        (list(DECK[:9]), "1 to 8 cards, not 9"),
    ],
)
def test_an_impossible_hand_is_refused(name, hand, message):
    with pytest.raises(InvalidError, match=message):
        validate_rolls(load("care"), {name: hand})
