"""Driving, which turns distance into uses: one for each combat turn on the move, or else for each stretch."""

from typing import Any

from gearwear_rules.events import Travel
from gearwear_rules.messages import Core
from gearwear_rules.play import Play
from gearwear_rules.ruleset import RuleSet, Usage, Worker

# Distances are kept to the millimetre, so that five hundred steps of 0.1 km make exactly 50.
_DECIMALS = 6


def drive(rules: RuleSet[Any, Any, Any, Any], play: Play[Any, Any], by: Worker, trip: Travel) -> None:
    """Play a trip, testing the vehicle for each use.

    Unless it has happened, it ends where the vehicle fails.
    """
    meters = play.gear.meters
    left = trip.km

    def cover(km: float) -> None:
        nonlocal left
        left = round(left - km, _DECIMALS)
        meters.odometer_km = round(meters.odometer_km + km, _DECIMALS)
        if km:
            rules.count(play, Usage(km=km, off_road=trip.off_road))

    def test() -> None:
        meters.uses += 1
        rules.use(play, by, Usage(off_road=trip.off_road))

    def running() -> bool:
        return not rules.unusable(play.gear)

    could_start = running()
    if trip.combat_turn:
        if left and could_start and trip.combat_turn != meters.combat_turn:
            meters.combat_turn = trip.combat_turn
            test()
        cover(left)
    elif rules.tests_driving(trip.off_road):
        while left and running():
            stretch = max(0, round(rules.options.km_per_use - meters.km_since_use, _DECIMALS))
            if left < stretch:
                meters.km_since_use = round(meters.km_since_use + left, _DECIMALS)
                cover(left)
            else:
                meters.km_since_use = 0
                cover(stretch)
                if running():
                    test()
    else:
        cover(left)

    if could_start and not running():
        play.report["stopped_at_km"] = stop = round(trip.km - left, _DECIMALS)
        if left:
            play.note("stopped", Core.stopped(stop_km=stop, trip_km=trip.km))
    if trip.happened:
        cover(left)
    play.report["travelled_km"] = round(trip.km - left, _DECIMALS)
