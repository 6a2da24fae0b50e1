"""Proposes a plan, and forecasts any."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from gearwear_rules.downtime.courses import Course, Courses
from gearwear_rules.downtime.jobs import DowntimeWorker, Forecast, Job, Piece
from gearwear_rules.downtime.knapsack import Resource, choose
from gearwear_rules.downtime.prospects import Prospects, Spread
from gearwear_rules.engine import Rules
from gearwear_rules.party import Party

EFFORT = 14_000
"""Where the search stops going deeper, which is after about half a second."""
SPARE = 0.05
"""The weight of an item that the party would give up."""


class Planner:
    def __init__(
        self, rules: Rules, pieces: Sequence[Piece], workers: Sequence[DowntimeWorker], party: Party
    ) -> None:
        self._rules = rules
        self._pieces = {piece.key: piece for piece in pieces}
        self._workers = workers
        self._party = party
        self._prospects = Prospects(rules, workers)

    def propose(self, workplace: Mapping[str, Any]) -> list[Job]:
        """`workplace` holds parameters, such as a facility, for every action that takes them."""
        budget: dict[Resource, float] = dict(enumerate(worker.hours for worker in self._workers))
        if not self._party.unlimited:
            budget |= {line.key: self._party.stock.get(line.key, 0) for line in self._rules.stock}
        courses = self._courses(Courses(self._prospects, self._party, workplace))
        chosen = choose(courses, budget)
        chosen.sort(key=lambda course: len(course.items) == 1)  # Others may be counting on a donor's parts.
        # Costs are means, so half the time something is left over.
        taken = {item for course in chosen for item in course.items}
        others = [course for course in courses if len(course.items) == 1 and not course.items & taken]
        extra = choose(
            others, {each: min(amount, 2 * amount**0.5 + amount / 10) for each, amount in budget.items()}
        )
        return [
            job.model_copy(update={"tries": tries, "if_time": course in extra})
            for course in (*chosen, *extra)
            for job, tries in course.jobs
        ]

    def forecast(self, jobs: Sequence[Job]) -> list[Forecast]:
        prospects = self._prospects
        spreads: dict[str, Spread] = {}
        forecasts = []
        stripped: Spread | None = None
        for job in jobs:
            piece = self._pieces[job.item]
            spread = spreads.get(job.item) or prospects.start(piece, self._party)
            if stripped:  # The job after a strip has whatever came of it.
                spread = _with_party(spread, stripped)
            *_, prospect = islice(prospects.of(piece, job, spread), job.tries)
            spreads[job.item] = prospect.spread
            stripped = prospect.spread if job.action == self._rules.strip_action else None
            figures = {name: round(getattr(prospect, name), 9) for name in ("success", "harm", "hours")}
            amounts = {"spent": prospect.spent, "gained": prospect.gained}
            forecasts.append(Forecast(**job.model_dump(), **figures, **amounts, why_not=prospect.why_not))
        return forecasts

    def _courses(self, courses: Courses) -> list[Course]:
        """Every item gets a glance from one worker. Then, neediest first, a long look from each."""
        prospects = self._prospects
        workers = [index for index, worker in enumerate(self._workers) if worker.hours]
        worth = {
            piece: prospects.worth(piece, prospects.start(piece, self._party))
            for piece in self._pieces.values()
        }
        needy = [piece for piece in worth if piece.weight > SPARE and self._rules.remedies(piece.gear)]
        needy.sort(key=lambda piece: worth[piece] - piece.weight)
        if not workers:
            return []

        found: dict[tuple[Piece, int], list[Course]] = {}
        dealt = dict.fromkeys(workers, 0)
        for piece in needy:
            worker = min(workers, key=lambda each: (dealt[each] + 1) / self._workers[each].hours)
            dealt[worker] += 1
            found[piece, worker] = courses.of(piece, worker, frugal=True)
        donors = dict(self._pair_donors(needy))
        for piece, worker in ((piece, worker) for piece in needy for worker in workers):
            if prospects.effort > EFFORT:
                break
            found[piece, worker] = courses.of(piece, worker)
            if piece in donors:
                found[piece, worker] += courses.with_donor(piece, donors[piece], worker)
        return [course for some in found.values() for course in some]

    def _pair_donors(self, needy: Sequence[Piece]) -> Iterator[tuple[Piece, Piece]]:
        """Only what is spare or no longer works is ever stripped, and for a namesake if there is one."""
        rules = self._rules
        donors = [
            piece
            for piece in self._pieces.values()
            if (piece.weight <= SPARE or rules.unusable(piece.gear) in ("broken", "destroyed"))
            and rules.strip_action in rules.offers(piece.gear)
        ]
        donors.sort(key=lambda donor: donor in needy)
        waiting = list(needy)
        for likeness in (lambda gear: (gear.kind, gear.name), lambda gear: gear.kind):
            for piece in list(waiting):
                alike = (
                    donor
                    for donor in donors
                    if donor is not piece and likeness(donor.gear) == likeness(piece.gear)
                )
                if donor := next(alike, None):
                    donors.remove(donor)
                    waiting.remove(piece)
                    yield piece, donor


def _with_party(spread: Spread, other: Spread) -> Spread:
    joined: dict[tuple[str, str], float] = defaultdict(float)
    for (state, _), share in spread.items():
        for (_, party), chance in other.items():
            joined[state, party] += share * chance
    return joined
