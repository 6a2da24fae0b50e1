"""The sequences of jobs that one worker could do on one item, with or without a donor."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from gearwear_rules.downtime.forecasts import Amounts, Distribution, Forecaster, JobForecast
from gearwear_rules.downtime.jobs import Job, Piece
from gearwear_rules.party import Party

MOST_JOBS = 3
_TRIES = {1, 2, 3, 4, 6, 8, 12, 20}

# What is not used up is worth a little, so that of two ways to the same end the cheaper wins.
_WORTH_OF_A_STARTING_STOCK = 0.05
_WORTH_OF_AN_HOUR = 0.0002
_WORTH_OF_NO_HARM = 0.01


@dataclass(slots=True, eq=False)
class JobSequence:
    """Jobs that one worker does in turn on one item and any donor, with what they gain and cost in all."""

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
        """The place, in the list of workers, of whoever does the jobs."""
        return self.jobs[0][0].worker

    def beats(self, other: "JobSequence") -> bool:
        """Whether it gains as much as `other`, for no more hours, items or stock."""
        is_cheaper = all(amount <= other.cost.get(line, 0) for line, amount in self.cost.items())
        return (
            self.gain >= other.gain and self.hours <= other.hours and self.items <= other.items and is_cheaper
        )


class SequenceFinder:
    """Finds the job sequences that are worth considering."""

    def __init__(self, forecaster: Forecaster, party: Party, workplace: Mapping[str, Any]) -> None:
        self._forecaster = forecaster
        self._party = party
        self._workplace = workplace
        self._prices = {
            line.key: _WORTH_OF_A_STARTING_STOCK / (line.suggested or 10) for line in forecaster.rules.stock
        }

    def of(self, piece: Piece, worker: int, *, quick: bool = False) -> list[JobSequence]:
        """The best sequences for one worker on one item. If `quick`, each has only one job."""
        start = self._forecaster.start(piece, self._party)
        return _undominated(self._after(JobSequence(), piece, worker, start, quick=quick))

    def with_donor(self, piece: Piece, donor: Piece, worker: int) -> list[JobSequence]:
        """The best sequences that strip the donor, and then work on the item with whatever came of that."""
        forecaster = self._forecaster
        strip = Job(
            item=donor.key, worker=worker, action=str(forecaster.rules.strip_action), with_={}, insist=True
        )
        whole = forecaster.start(donor, self._party)
        stripped = next(forecaster.of(donor, strip, whole))
        if stripped.why_not:
            return []
        first = self._longer(
            JobSequence(),
            strip,
            stripped,
            forecaster.worth(donor, stripped.distribution) - forecaster.worth(donor, whole),
        )
        [(state, _)] = forecaster.start(piece, self._party)
        start: dict[tuple[str, str], float] = defaultdict(float)
        for (_, party), share in stripped.distribution.items():
            start[state, party] += share
        return _undominated(self._after(first, piece, worker, start, quick=False))

    def _after(
        self, sequence: JobSequence, piece: Piece, worker: int, distribution: Distribution, *, quick: bool
    ) -> Iterator[JobSequence]:
        forecaster = self._forecaster
        before = forecaster.worth(piece, distribution)
        done = [(job.action, job.with_) for job, _ in sequence.jobs if job.item == piece.key]
        (likeliest, _), _ = max(distribution.items(), key=lambda way: way[1])
        for action, parameters in forecaster.remedies(piece, likeliest):
            accepted = forecaster.rules.actions[action].parameters.model_fields
            parameters = {
                name: value for name, value in self._workplace.items() if name in accepted
            } | parameters
            if (action, parameters) in done:
                continue
            job = Job.model_construct(item=piece.key, worker=worker, action=action, with_=parameters)
            steps = []
            for forecast in forecaster.of(piece, job, distribution, quick=quick):
                longer = self._longer(
                    sequence, job, forecast, forecaster.worth(piece, forecast.distribution) - before
                )
                if forecast.why_not or not self._fits_alone(longer):
                    break
                steps.append((longer, forecast.distribution))
            yield from (
                longer for tries, (longer, _) in enumerate(steps, 1) if tries in _TRIES or tries == len(steps)
            )
            if steps and not quick and len(done) + 1 < MOST_JOBS:
                best = max(steps, key=lambda step: step[0].gain)
                for longer, reached in {id(step): step for step in (steps[0], best)}.values():
                    yield from self._after(longer, piece, worker, reached, quick=False)

    def _longer(self, sequence: JobSequence, job: Job, forecast: JobForecast, gain: float) -> JobSequence:
        cost, needs = dict(sequence.cost), dict(sequence.needs)
        for line, amount in forecast.needs.items():
            needs[line] = max(needs.get(line, 0), cost.get(line, 0) + amount)
        gain -= forecast.hours * _WORTH_OF_AN_HOUR + forecast.harm * _WORTH_OF_NO_HARM
        for line, amount in forecast.spent.items():
            cost[line] = cost.get(line, 0) + amount
            gain -= amount * self._prices[line]
        for line, amount in forecast.gained.items():
            cost[line] = cost.get(line, 0) - amount
        jobs = (*sequence.jobs, (job, forecast.tries))
        hours = sequence.hours + forecast.hours, sequence.longest + forecast.longest
        return JobSequence(jobs, sequence.items | {job.item}, sequence.gain + gain, *hours, cost, needs)

    def _fits_alone(self, sequence: JobSequence) -> bool:
        party = self._party
        wanted = [*sequence.cost.items(), *sequence.needs.items()]
        is_stocked = party.unlimited or all(
            amount <= party.stock.get(line, 0) + 1e-9 for line, amount in wanted
        )
        return is_stocked and sequence.longest <= self._forecaster.workers[sequence.worker].hours + 1e-9


def _undominated(sequences: Iterator[JobSequence]) -> list[JobSequence]:
    kept: list[JobSequence] = []
    for sequence in sorted(sequences, key=lambda each: (-each.gain, each.hours)):
        if sequence.gain > 0 and not any(better.beats(sequence) for better in kept):
            kept.append(sequence)
    return kept
