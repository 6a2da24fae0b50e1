"""A plan as clients see it."""

from collections import Counter
from hashlib import sha256

from orjson import dumps

from gearwear_server.engine.importing import edits
from gearwear_server.engine.importing.plan import Plan, Step
from gearwear_server.engine.importing.questions import Question
from gearwear_server.protocol.frames import Message


def preview(plan: Plan) -> Message:
    characters = [
        {
            "id": each.id,
            "name": each.name,
            "new": each.is_new,
            "file": each.file,
            "supersedes": each.supersedes,
        }
        for each in plan.sheets
    ]
    return {
        **_counts(plan),
        "characters": characters,
        "steps": [_step(step) for step in plan.steps],
        "questions": [_question(each) for each in plan.questions.asked],
        "digest": digest(plan),
    }


def result(plan: Plan) -> Message:
    entries = ((step.entry, step.key) for step in plan.steps if step.entry)
    return {
        **_counts(plan),
        "keys": {entry.id: key for entry, key in entries if entry.id != key},
        "questions": [_question(each) for each in plan.questions.asked if each.is_open],
    }


def digest(plan: Plan) -> str:
    """The same for two plans that add, move and remove the same items."""
    decisive = (
        (step.outcome, step.key) for step in plan.steps if step.outcome in ("added", "moved", "removed")
    )
    return sha256(dumps(sorted(decisive))).hexdigest()[:16]


def _counts(plan: Plan) -> Message:
    counts = Counter(step.outcome for step in plan.steps)
    updated = sum(step.outcome in ("changed", "moved", "unchanged") for step in plan.steps if step.entry)
    return {**{name: counts[name] for name in ("added", "changed", "moved", "removed")}, "updated": updated}


def _step(step: Step) -> Message:
    return {
        "outcome": step.outcome,
        "item": step.key,
        "entry": step.entry and step.entry.id,
        "character": step.sheet and step.sheet.id,
        "name": step.profile["name"],
        "owner": step.profile["owner"],
        "party": step.profile["party"],
        "kind": edits.wears_as(step.profile, step.correction),
        "why": step.profile["why"],
        "notes": step.notes,
    }


def _question(question: Question) -> Message:
    choices = [{"answer": answer, "text": text} for answer, text in question.choices.items()]
    return {**vars(question), "choices": choices}
