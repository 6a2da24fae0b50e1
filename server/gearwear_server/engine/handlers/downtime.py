"""Planning downtime, and working through a plan as one entry."""

from collections.abc import Iterable
from dataclasses import replace

from gearwear_rules.downtime.jobs import DowntimeWorker, Job, Piece
from gearwear_rules.downtime.planner import SPARE, Planner
from gearwear_rules.errors import InvalidError, UnavailableError, UnusableError
from gearwear_rules.quote import outcomes
from gearwear_rules.view import publicly
from gearwear_server.engine import wear
from gearwear_server.engine.change import Change
from gearwear_server.engine.context import Context, Result
from gearwear_server.engine.dispatch import handles
from gearwear_server.engine.recording import changes
from gearwear_server.engine.world import World
from gearwear_server.protocol.errors import ConflictError
from gearwear_server.protocol.gear import Plan, Work
from gearwear_server.protocol.messages import Say
from gearwear_server.protocol.replies import JobResult, PlanReply


@handles
def plan(context: Context, request: Plan) -> Result[PlanReply]:
    context.take_time()
    world = context.world()
    _validate_jobs(world, request.jobs or (), request.workers)
    keys = list(filter(world.tracks, dict.fromkeys(_considered(world, request))))
    pieces = [Piece(key, publicly(world.to_mend(key)), _weight(world, key, request)) for key in keys]
    revisions = {key: world.revision(key) for key in keys}
    rules, party = world.rules, replace(world.party(), stock=world.stock())

    def work_out() -> PlanReply:
        planner = Planner(rules, pieces, request.workers, party)
        jobs = planner.propose(request.with_) if request.jobs is None else request.jobs
        return {
            "jobs": [forecast.model_dump() for forecast in planner.forecast(jobs)],
            "revisions": {job.item: revisions[job.item] for job in jobs},
        }

    return Result(work_out)


def _considered(world: World, request: Plan) -> list[str]:
    if request.jobs is not None:
        return [job.item for job in request.jobs]
    if request.items is not None:
        return request.items
    return [key for key in world.items() if world.profile(key).party]


def _weight(world: World, key: str, request: Plan) -> float:
    """How much the party cares for an item."""
    if key in request.spare:
        return SPARE
    if world.profile(key).kind == "vehicle":
        return 2
    return 1 if world.is_in_hand(key) else 0.5


@changes(slow=True)
def work(change: Change, request: Work) -> None:
    world = change.world
    _validate_jobs(world, request.jobs, request.workers)
    for key, revision in request.revisions.items():
        name = world.profile(key).name
        if world.revision(key) != revision:
            raise ConflictError(Say.changed_since_plan(name=name))
    hours_left = [worker.hours for worker in request.workers]
    results = [_do(change, job, request.workers[job.worker], hours_left) for job in request.jobs]
    change.report["jobs"] = results
    change.report["hours_left"] = [round(hours, 6) for hours in hours_left]
    change.report["stock"] = world.stock()
    change.notable = any(result["tries"] for result in results)


def _do(change: Change, job: Job, worker: DowntimeWorker, hours_left: list[float]) -> JobResult:
    """Try a job for as long as the item calls for it and the hours and the stock last."""
    world, rules, act = change.world, change.world.rules, job.act(worker)
    result = JobResult(
        item=job.item, action=job.action, worker=worker.name, tries=0, successes=0, stopped=None
    )
    change.show(job.item)
    while result["tries"] < job.tries:
        gear = publicly(world.to_mend(job.item))
        if not job.goes_on({action for action, _ in rules.remedies(gear)}, result["tries"]):
            break
        try:
            hours = sum(chance * play.hours for chance, play in outcomes(rules, gear, act, world.party()))
            if hours > hours_left[job.worker] + 1e-6:
                raise UnavailableError(Say.no_time_left(worker=worker.name))
            outcome = wear.play(change, job.item, act)
        except (UnavailableError, UnusableError) as refusal:
            result["stopped"] = str(refusal)
            break
        hours_left[job.worker] -= outcome.hours
        result["tries"] += 1
        result["successes"] += outcome.success is not False
        change.note(job.item).update({"action": job.action, "worker": worker.name})
    return result


def _validate_jobs(world: World, jobs: Iterable[Job], workers: list[DowntimeWorker]) -> None:
    for job in jobs:
        profile = world.profile(job.item)
        if profile.archived or not profile.tracked:
            raise UnavailableError(Say.not_in_play(name=profile.name))
        if job.worker >= len(workers):
            raise InvalidError(Say.no_such_worker(name=profile.name))
