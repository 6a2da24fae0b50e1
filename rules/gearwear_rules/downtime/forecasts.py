"""Forecasts of jobs. Each try is played once from each state, and the results are then multiplied out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from json import dumps, loads

from gearwear_rules.chance import Chance, every_outcome
from gearwear_rules.downtime.jobs import MOST_TRIES, DowntimeWorker, Job, Piece, worth
from gearwear_rules.engine import AnyGear, Outcome, Rules, find_action
from gearwear_rules.errors import UnavailableError, UnusableError
from gearwear_rules.messages import Core
from gearwear_rules.party import Party
from gearwear_rules.phrases import Text
from gearwear_rules.play import Play
from gearwear_rules.ruleset import Remedy
from gearwear_rules.validation import validate

Node = tuple[str, str]
"""The item's state and the party's, as JSON. Donor parts, say, live in the party's."""
Distribution = Mapping[Node, float]
"""The chance of each node."""
Amounts = dict[str, float]
_Turn = tuple[Node, bool, bool]
"""Where a job stands, whether it has succeeded yet, and whether it has done harm."""

_UNLIKELY = 1e-4


@dataclass(slots=True)
class Try:
    """The outcomes of one try from one state, and its mean costs."""

    ways: dict[_Turn, float] = field(default_factory=lambda: defaultdict(float))
    hours: float = 0
    spent: Amounts = field(default_factory=lambda: defaultdict(float))
    gained: Amounts = field(default_factory=lambda: defaultdict(float))
    needs: Amounts = field(default_factory=lambda: defaultdict(float))
    """What must be in stock before it can start."""
    why_not: Text | None = None


@dataclass(slots=True)
class JobForecast:
    """What a job of so many tries may come to. Amounts are means."""

    tries: int
    distribution: Distribution
    success: float
    harm: float
    hours: float
    longest: float
    """The hours if every try is made."""
    spent: Amounts
    gained: Amounts
    needs: Amounts
    why_not: Text | None


class Forecaster:
    """Forecasts jobs for one plan, remembering every try that it has played."""

    def __init__(self, rules: Rules, workers: Sequence[DowntimeWorker]) -> None:
        self.rules = rules
        self.workers = workers
        self.effort = 0.0
        """The work done so far, in outcomes played. Unlike time, it is the same on every machine."""
        self._by = [
            validate(rules.worker_model, {**worker.by, "name": worker.name}, "by") for worker in workers
        ]
        self._tries: dict[tuple[object, ...], Try] = {}
        self._looks: dict[tuple[object, str], tuple[float, list[Remedy], set[str]]] = {}
        self._cache_keys: dict[Piece, object] = {}

    def start(self, piece: Piece, party: Party) -> Distribution:
        """The distribution before any work: the present state, for certain."""
        return {(piece.gear.state.model_dump_json(), dumps(party.state)): 1.0}

    def worth(self, piece: Piece, distribution: Distribution) -> float:
        """The mean worth of an item over a distribution, times its weight."""
        return piece.weight * sum(
            self._look(piece, state)[0] * share for (state, _), share in distribution.items()
        )

    def remedies(self, piece: Piece, state: str) -> list[Remedy]:
        """The work that an item in this state calls for."""
        return self._look(piece, state)[1]

    def of(
        self, piece: Piece, job: Job, distribution: Distribution, *, quick: bool = False
    ) -> Iterator[JobForecast]:
        """Yield the job's forecast after one try, after two, and so on while it may go on.

        If `quick`, it stops at any later try that has not been played before.
        """
        what = (self._cache_key(piece), job.worker, job.action, dumps(job.with_))
        active: dict[_Turn, float] = {(node, False, False): share for node, share in distribution.items()}
        settled: dict[_Turn, float] = defaultdict(float)
        total, longest = Try(), 0.0
        for tried in range(MOST_TRIES):
            following: dict[_Turn, float] = defaultdict(float)
            slowest = 0.0
            for turn, share in active.items():
                node, succeeded, harmed = turn
                attempt = None
                if share > _UNLIKELY and job.goes_on(self._look(piece, node[0])[2], tried):
                    if quick and tried and (*what, node) not in self._tries:
                        return
                    attempt = self._try(what, piece, job, node)
                    total.why_not = total.why_not or attempt.why_not
                if not attempt or attempt.why_not:
                    settled[turn] += share
                    continue
                slowest = max(slowest, attempt.hours)
                _add(total, attempt, share)
                for (after, succeeds, harms), chance in attempt.ways.items():
                    following[after, succeeded or succeeds, harmed or harms] += share * chance
            if tried and not following:
                return
            active, longest = following, longest + slowest
            self.effort += 0.5 + (len(settled) + len(following)) / 8
            yield _forecast(tried + 1, [*settled.items(), *active.items()], total, longest, bool(following))

    def _try(self, what: tuple[object, ...], piece: Piece, job: Job, node: Node) -> Try:
        if (known := self._tries.get((*what, node))) is not None:
            return known
        action = find_action(self.rules, job.action)
        parameters = validate(action.parameters, job.with_, "with")
        party = Party(state=loads(node[1]))

        def run(chance: Chance) -> Outcome:
            play = Play(self._gear(piece, node[0]), chance, party)
            action.run(self.rules, play, self._by[job.worker], parameters)
            return play

        attempt = Try()
        try:
            for chance, play in every_outcome(run):
                self.effort += 1
                _record(attempt, play, chance, node[1])
        except (UnavailableError, UnusableError) as refusal:
            attempt = Try(why_not=refusal.reason)
        self._tries[(*what, node)] = attempt
        return attempt

    def _look(self, piece: Piece, state: str) -> tuple[float, list[Remedy], set[str]]:
        key = self._cache_key(piece), state
        if key not in self._looks:
            gear = self._gear(piece, state)
            remedies = self.rules.remedies(gear)
            self._looks[key] = worth(self.rules, gear), remedies, {action for action, _ in remedies}
            self.effort += 1
        return self._looks[key]

    def _gear(self, piece: Piece, state: str) -> AnyGear:
        gear = piece.gear
        fresh = self.rules.state_model.model_validate_json(state)
        return type(gear)(gear.name, gear.kind, gear.traits, fresh, gear.meters.copy(), gear.environment)

    def _cache_key(self, piece: Piece) -> object:
        """A key that identical items share, so that thirty like rifles are worked out once."""
        if piece not in self._cache_keys:
            gear = piece.gear
            self._cache_keys[piece] = (
                f"{gear.kind} {gear.environment} {gear.traits.model_dump_json()} {gear.name}"
            )
        return self._cache_keys[piece]


def _record(attempt: Try, play: Outcome, chance: float, party: str) -> None:
    if play.party_state:
        party = play.party_state.model_dump_json()
    after = play.state.model_dump_json(), party
    harms = any(fact.tone == "harm" and not fact.secret for fact in play.facts)
    attempt.ways[after, play.success is not False, harms] += chance
    attempt.hours += chance * play.hours
    for line, amount in play.spent.items():
        attempt.spent[line.key] += chance * amount
        if play.success is not False:
            attempt.needs[line.key] = max(attempt.needs[line.key], amount)
    for line, amount in play.gained.items():
        attempt.gained[line.key] += chance * amount


def _add(total: Try, attempt: Try, share: float) -> None:
    total.hours += share * attempt.hours
    for line, amount in attempt.spent.items():
        total.spent[line] += share * amount
    for line, amount in attempt.gained.items():
        total.gained[line] += share * amount
    for line, amount in attempt.needs.items():
        total.needs[line] = max(total.needs[line], amount)


def _forecast(
    tries: int, turns: list[tuple[_Turn, float]], total: Try, longest: float, began: bool
) -> JobForecast:
    distribution: dict[Node, float] = defaultdict(float)
    success = harm = 0.0
    for (node, succeeded, harmed), share in turns:
        distribution[node] += share
        success += share * succeeded
        harm += share * harmed
    amounts = dict(total.spent), dict(total.gained), dict(total.needs)
    why_not = None
    if not began:
        why_not = total.why_not or Core.not_needed()
    return JobForecast(tries, distribution, success, harm, total.hours, longest, *amounts, why_not)
