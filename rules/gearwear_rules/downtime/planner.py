"""The downtime planner, which proposes a plan and forecasts any plan that it is given."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from gearwear_rules.downtime.forecasts import Distribution, Forecaster
from gearwear_rules.downtime.jobs import DowntimeWorker, Forecast, Job, Piece
from gearwear_rules.downtime.knapsack import Resource, choose
from gearwear_rules.downtime.sequences import JobSequence, SequenceFinder
from gearwear_rules.engine import Rules
from gearwear_rules.party import Party

EFFORT = 14_000
"""The effort at which the search stops going deeper, which takes about half a second."""
SPARE = 0.05
"""The weight of an item that the party would give up."""


class Planner:
    """Plans one downtime for these items, workers and stock."""

    def __init__(
        self, rules: Rules, pieces: Sequence[Piece], workers: Sequence[DowntimeWorker], party: Party
    ) -> None:
        self._rules = rules
        self._pieces = {piece.key: piece for piece in pieces}
        self._workers = workers
        self._party = party
        self._forecaster = Forecaster(rules, workers)

    def propose(self, workplace: Mapping[str, Any]) -> list[Job]:
        """Propose the jobs to do, in order.

        `workplace` holds parameters, such as a facility, for every action that takes them.
        """
        budget: dict[Resource, float] = dict(enumerate(worker.hours for worker in self._workers))
        if not self._party.unlimited:
            budget |= {line.key: self._party.stock.get(line.key, 0) for line in self._rules.stock}
        sequences = self._sequences(SequenceFinder(self._forecaster, self._party, workplace))
        chosen = choose(sequences, budget)
        chosen.sort(
            key=lambda sequence: len(sequence.items) == 1
        )  # Others may be counting on a donor's parts.
        # Costs are means, so half the time something is left over.
        taken = {item for sequence in chosen for item in sequence.items}
        others = [
            sequence for sequence in sequences if len(sequence.items) == 1 and not sequence.items & taken
        ]
        extra = choose(
            others, {each: min(amount, 2 * amount**0.5 + amount / 10) for each, amount in budget.items()}
        )
        return [
            job.model_copy(update={"tries": tries, "if_time": sequence in extra})
            for sequence in (*chosen, *extra)
            for job, tries in sequence.jobs
        ]

    def forecast(self, jobs: Sequence[Job]) -> list[Forecast]:
        """What each job of a plan may come to, if they are done in this order."""
        forecaster = self._forecaster
        distributions: dict[str, Distribution] = {}
        forecasts = []
        stripped: Distribution | None = None
        for job in jobs:
            piece = self._pieces[job.item]
            distribution = distributions.get(job.item) or forecaster.start(piece, self._party)
            if stripped:  # The job after a strip has whatever came of it.
                distribution = _with_party(distribution, stripped)
            *_, forecast = islice(forecaster.of(piece, job, distribution), job.tries)
            distributions[job.item] = forecast.distribution
            stripped = forecast.distribution if job.action == self._rules.strip_action else None
            figures = {name: round(getattr(forecast, name), 9) for name in ("success", "harm", "hours")}
            amounts = {"spent": forecast.spent, "gained": forecast.gained}
            forecasts.append(Forecast(**job.model_dump(), **figures, **amounts, why_not=forecast.why_not))
        return forecasts

    def _sequences(self, finder: SequenceFinder) -> list[JobSequence]:
        """Find the sequences to choose from.

        Every item gets a quick search for one worker. Then, neediest first and while the effort lasts, it
        gets a full search for each.
        """
        forecaster = self._forecaster
        workers = [index for index, worker in enumerate(self._workers) if worker.hours]
        worth = {
            piece: forecaster.worth(piece, forecaster.start(piece, self._party))
            for piece in self._pieces.values()
        }
        needy = [piece for piece in worth if piece.weight > SPARE and self._rules.remedies(piece.gear)]
        needy.sort(key=lambda piece: worth[piece] - piece.weight)
        if not workers:
            return []

        found: dict[tuple[Piece, int], list[JobSequence]] = {}
        assigned = dict.fromkeys(workers, 0)
        for piece in needy:
            worker = min(workers, key=lambda each: (assigned[each] + 1) / self._workers[each].hours)
            assigned[worker] += 1
            found[piece, worker] = finder.of(piece, worker, quick=True)
        donors = dict(self._pair_donors(needy))
        for piece, worker in ((piece, worker) for piece in needy for worker in workers):
            if forecaster.effort > EFFORT:
                break
            found[piece, worker] = finder.of(piece, worker)
            if piece in donors:
                found[piece, worker] += finder.with_donor(piece, donors[piece], worker)
        return [sequence for some in found.values() for sequence in some]

    def _pair_donors(self, needy: Sequence[Piece]) -> Iterator[tuple[Piece, Piece]]:
        """Pair items with donors, of the same name if possible. Only spare or broken gear is a donor."""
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


def _with_party(distribution: Distribution, other: Distribution) -> Distribution:
    joined: dict[tuple[str, str], float] = defaultdict(float)
    for (state, _), share in distribution.items():
        for (_, party), chance in other.items():
            joined[state, party] += share * chance
    return joined
