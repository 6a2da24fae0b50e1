"""The series of jobs that one worker could do on one item, with or without a donor."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from gearwear_rules.downtime.jobs import Job, Piece
from gearwear_rules.downtime.prospects import Amounts, Prospect, Prospects, Spread
from gearwear_rules.party import Party

MOST_JOBS = 3
_TRIES = {1, 2, 3, 4, 6, 8, 12, 20}

# What is not used up is worth a little, so that of two ways to the same end the cheaper wins.
_WORTH_OF_A_STARTING_STOCK = 0.05
_WORTH_OF_AN_HOUR = 0.0002
_WORTH_OF_NO_HARM = 0.01


@dataclass(slots=True, eq=False)
class Course:
    jobs: tuple[tuple[Job, int], ...] = ()
    """Each with its number of tries."""
    items: frozenset[str] = frozenset()
    gain: float = 0
    hours: float = 0
    longest: float = 0
    cost: Amounts = field(default_factory=dict)
    """The mean net use of each stock line."""
    needs: Amounts = field(default_factory=dict)
    """What it wants in stock at the start."""

    @property
    def worker(self) -> int:
        return self.jobs[0][0].worker

    def beats(self, other: "Course") -> bool:
        is_cheaper = all(amount <= other.cost.get(line, 0) for line, amount in self.cost.items())
        return (
            self.gain >= other.gain and self.hours <= other.hours and self.items <= other.items and is_cheaper
        )


class Courses:
    def __init__(self, prospects: Prospects, party: Party, workplace: Mapping[str, Any]) -> None:
        self._prospects = prospects
        self._party = party
        self._workplace = workplace
        self._prices = {
            line.key: _WORTH_OF_A_STARTING_STOCK / (line.suggested or 10) for line in prospects.rules.stock
        }

    def of(self, piece: Piece, worker: int, *, frugal: bool = False) -> list[Course]:
        start = self._prospects.start(piece, self._party)
        return _undominated(self._after(Course(), piece, worker, start, frugal=frugal))

    def with_donor(self, piece: Piece, donor: Piece, worker: int) -> list[Course]:
        """Strip the donor, and then work on the item with whatever came of that."""
        prospects = self._prospects
        strip = Job(
            item=donor.key, worker=worker, action=str(prospects.rules.strip_action), with_={}, insist=True
        )
        whole = prospects.start(donor, self._party)
        stripped = next(prospects.of(donor, strip, whole))
        if stripped.why_not:
            return []
        first = self._longer(
            Course(), strip, stripped, prospects.worth(donor, stripped.spread) - prospects.worth(donor, whole)
        )
        [(state, _)] = prospects.start(piece, self._party)
        start: dict[tuple[str, str], float] = defaultdict(float)
        for (_, party), share in stripped.spread.items():
            start[state, party] += share
        return _undominated(self._after(first, piece, worker, start, frugal=False))

    def _after(
        self, course: Course, piece: Piece, worker: int, spread: Spread, *, frugal: bool
    ) -> Iterator[Course]:
        prospects = self._prospects
        before = prospects.worth(piece, spread)
        done = [(job.action, job.with_) for job, _ in course.jobs if job.item == piece.key]
        (likeliest, _), _ = max(spread.items(), key=lambda way: way[1])
        for action, parameters in prospects.remedies(piece, likeliest):
            accepted = prospects.rules.actions[action].parameters.model_fields
            parameters = {
                name: value for name, value in self._workplace.items() if name in accepted
            } | parameters
            if (action, parameters) in done:
                continue
            job = Job.model_construct(item=piece.key, worker=worker, action=action, with_=parameters)
            steps = []
            for prospect in prospects.of(piece, job, spread, frugal=frugal):
                longer = self._longer(course, job, prospect, prospects.worth(piece, prospect.spread) - before)
                if prospect.why_not or not self._fits_alone(longer):
                    break
                steps.append((longer, prospect.spread))
            yield from (
                longer for tries, (longer, _) in enumerate(steps, 1) if tries in _TRIES or tries == len(steps)
            )
            if steps and not frugal and len(done) + 1 < MOST_JOBS:
                best = max(steps, key=lambda step: step[0].gain)
                for longer, reached in {id(step): step for step in (steps[0], best)}.values():
                    yield from self._after(longer, piece, worker, reached, frugal=False)

    def _longer(self, course: Course, job: Job, prospect: Prospect, gain: float) -> Course:
        cost, needs = dict(course.cost), dict(course.needs)
        for line, amount in prospect.needs.items():
            needs[line] = max(needs.get(line, 0), cost.get(line, 0) + amount)
        gain -= prospect.hours * _WORTH_OF_AN_HOUR + prospect.harm * _WORTH_OF_NO_HARM
        for line, amount in prospect.spent.items():
            cost[line] = cost.get(line, 0) + amount
            gain -= amount * self._prices[line]
        for line, amount in prospect.gained.items():
            cost[line] = cost.get(line, 0) - amount
        jobs = (*course.jobs, (job, prospect.tries))
        hours = course.hours + prospect.hours, course.longest + prospect.longest
        return Course(jobs, course.items | {job.item}, course.gain + gain, *hours, cost, needs)

    def _fits_alone(self, course: Course) -> bool:
        party = self._party
        wanted = [*course.cost.items(), *course.needs.items()]
        is_stocked = party.unlimited or all(
            amount <= party.stock.get(line, 0) + 1e-9 for line, amount in wanted
        )
        return is_stocked and course.longest <= self._prospects.workers[course.worker].hours + 1e-9


def _undominated(courses: Iterator[Course]) -> list[Course]:
    kept: list[Course] = []
    for course in sorted(courses, key=lambda each: (-each.gain, each.hours)):
        if course.gain > 0 and not any(better.beats(course) for better in kept):
            kept.append(course)
    return kept
