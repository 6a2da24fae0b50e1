"""Planning downtime, and working through a plan as one entry."""

from collections.abc import Iterable

from gearwear_rules.downtime.jobs import DowntimeWorker, Job, Piece
from gearwear_rules.downtime.planner import SPARE, Planner
from gearwear_rules.errors import InvalidError, UnavailableError, UnusableError
from gearwear_rules.quote import outcomes
from gearwear_rules.view import publicly
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.registry import Deferred, changes, reads
from gearwear_server.engine.world import World
from gearwear_server.protocol import Plan, Work
from gearwear_server.protocol.errors import ConflictError
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import Journal


@reads
def plan(world: World, journal: Journal, request: Plan) -> Deferred:
    _vet(world, request.jobs or (), request.workers)
    wanted = [job.item for job in request.jobs] if request.jobs is not None else request.items
    cells = dict(world.cells)

    def work() -> Message:
        snapshot = World(cells)
        ours = (key for key in snapshot.items() if snapshot.profile(key).party)
        keys = filter(snapshot.tracks, dict.fromkeys(ours if wanted is None else wanted))
        pieces = [_piece(snapshot, key, key in request.spare) for key in keys]
        planner = Planner(snapshot.rules, pieces, request.workers, snapshot.party())
        jobs = planner.propose(request.with_) if request.jobs is None else request.jobs
        return {
            "jobs": [forecast.model_dump() for forecast in planner.forecast(jobs)],
            "revisions": {job.item: snapshot.revision(job.item) for job in jobs},
        }

    return work


@changes(slow=True)
def work(change: Change, request: Work) -> None:
    _vet(change, request.jobs, request.workers)
    for key, revision in request.revisions.items():
        if change.revision(key) != revision:
            raise ConflictError(
                f"The {change.profile(key).name} has changed since that was planned. Look again."
            )
    left = [hand.hours for hand in request.workers]
    results = [_do(change, job, request.workers[job.worker], left) for job in request.jobs]
    change.report |= {
        "jobs": results,
        "hours_left": [round(hours, 6) for hours in left],
        "stock": change.stock(),
    }
    change.notable = any(result["tries"] for result in results)


def _do(change: Change, job: Job, hand: DowntimeWorker, left: list[float]) -> Message:
    """Try it for as long as the item calls for it and the hours and the stock last."""
    rules, act = change.rules, job.act(hand)
    result: Message = {
        "item": job.item,
        "action": job.action,
        "worker": hand.name,
        "tries": 0,
        "successes": 0,
        "stopped": None,
    }
    change.show(job.item)
    while result["tries"] < job.tries:
        gear = publicly(change.to_mend(job.item))
        if not job.goes_on({action for action, _ in rules.remedies(gear)}, result["tries"]):
            break
        try:
            hours = sum(chance * play.hours for chance, play in outcomes(rules, gear, act, change.party()))
            if hours > left[job.worker] + 1e-6:
                raise UnavailableError(f"{hand.name} has no time left for it.")
            outcome = change.play(job.item, act)
        except (UnavailableError, UnusableError) as refusal:
            result["stopped"] = str(refusal)
            break
        left[job.worker] -= outcome.hours
        result["tries"] += 1
        result["successes"] += outcome.success is not False
        change.note(job.item).update(action=job.action, worker=hand.name)
    return result


def _vet(world: World, jobs: Iterable[Job], workers: list[DowntimeWorker]) -> None:
    for job in jobs:
        profile = world.profile(job.item)
        if profile.archived or not profile.tracked:
            raise UnavailableError(f"The {profile.name} is no longer in play.")
        if job.worker >= len(workers):
            raise InvalidError(f"The job on the {profile.name} is for a worker who is not in the list.")


def _piece(world: World, key: str, is_spare: bool) -> Piece:
    profile = world.profile(key)
    weight = SPARE if is_spare else 2 if profile.kind == "vehicle" else 1 if world.is_in_hand(key) else 0.5
    return Piece(key, publicly(world.to_mend(key)), weight)
