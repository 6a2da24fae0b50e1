"""Validation of users' data. It turns pydantic's findings into sentences that name the key and the fix."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gearwear_rules.errors import BadValueError, InvalidError, RequirementError
from gearwear_rules.messages import Core
from gearwear_rules.phrases import Phrase, Text

ModelT = TypeVar("ModelT", bound=BaseModel)

_MOST_PROBLEMS = 5
_MOST_LISTED = 12
_LONGEST_QUOTE = 80


def validate(model: type[ModelT], data: object, where: str = "") -> ModelT:
    """Build `model` from a user's `data`, which was found under the key `where`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = [_explain(model, each, where) for each in error.errors(include_url=False)[:_MOST_PROBLEMS]]
        raise InvalidError(Core.problems(problems=problems)) from None


def unknown(what: Text, name: str, known: Collection[str]) -> Phrase:
    """Say that `name` is no known `what`, and what was probably meant."""
    name = name[:_LONGEST_QUOTE]
    if not known:
        return Core.unknown(what=what, name=name)
    if len(known) <= _MOST_LISTED and not get_close_matches(name.lower(), known):
        return Core.unknown_with_choices(what=what, name=name, choices=list(known))
    [nearest] = get_close_matches(name.lower(), known, n=1, cutoff=0)
    return Core.unknown_with_guess(what=what, name=name, guess=nearest)


def require_order(model: BaseModel, lower: str, higher: str) -> None:
    """Object, from within a validator, if the field named `lower` exceeds the one named `higher`."""
    if getattr(model, lower) > getattr(model, higher):
        raise BadValueError(Core.out_of_order(lower=lower, higher=higher))


def _explain(model: type[BaseModel], problem: ErrorDetails, where: str) -> Phrase:
    place = [str(step)[:_LONGEST_QUOTE] for step in problem["loc"] if step != "[key]"]
    if problem["type"] == "extra_forbidden":
        inside = ".".join(filter(None, [where, *place[:-1]]))
        what = Core.key_in(path=inside) if inside else Core.key()
        return unknown(what, place[-1], _keys(model, place[:-1]))
    path = ".".join(filter(None, [where, *place]))
    if problem["type"] == "missing":
        return Core.missing(path=path)
    reason, is_requirement = _reason(problem)
    if not path:
        return Core.problem(reason=reason)
    if isinstance(problem["input"], str | float | int):
        reason = Core.reason_with_value(reason=reason, given=repr(problem["input"])[:_LONGEST_QUOTE])
    if is_requirement:
        return Core.requirement(path=path, reason=reason)
    return Core.problem_at(path=path, reason=reason)


def _reason(problem: ErrorDetails) -> tuple[Text, bool]:
    """What is wrong with a value, and whether that reads on from the field's path without a colon."""
    error = problem.get("ctx", {}).get("error")
    if isinstance(error, BadValueError):
        return error.reason, isinstance(error, RequirementError)
    # pydantic and plug-ins give only English text, so its opening is all there is to punctuate by.
    text = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return text, text.startswith("should")


def _keys(model: type[BaseModel], place: Sequence[str]) -> list[str]:
    """The keys allowed at `place` inside `model`."""
    for step in place:
        if field := model.model_fields.get(step):
            options = (field.annotation, *get_args(field.annotation))
            model = next((t for t in options if isinstance(t, type) and issubclass(t, BaseModel)), model)
    return [field.alias or name for name, field in model.model_fields.items()]
