"""Turns pydantic's findings into sentences that name the key and the fix."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gearwear_rules.errors import InvalidError

ModelT = TypeVar("ModelT", bound=BaseModel)

_MOST_PROBLEMS = 5
_MOST_LISTED = 12
_LONGEST_QUOTE = 80


def validate(model: type[ModelT], data: object, where: str = "") -> ModelT:
    """Build `model` from a user's `data`, which was found under the key `where`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = error.errors(include_url=False)[:_MOST_PROBLEMS]
        raise InvalidError(" ".join(_explain(model, problem, where) for problem in problems)) from None


def unknown(what: str, name: str, known: Collection[str]) -> str:
    """Say that `name` is no known `what`, and what was probably meant."""
    name = name[:_LONGEST_QUOTE]
    sentence = f"There is no {what} called {name!r}."
    if not known:
        return sentence
    if len(known) <= _MOST_LISTED and not get_close_matches(name.lower(), known):
        return f"{sentence} The choices are: {', '.join(known)}."
    [nearest] = get_close_matches(name.lower(), known, n=1, cutoff=0)
    return f"{sentence} Did you mean {nearest!r}?"


def _explain(model: type[BaseModel], problem: ErrorDetails, where: str) -> str:
    place = [str(step)[:_LONGEST_QUOTE] for step in problem["loc"] if step != "[key]"]
    if problem["type"] == "extra_forbidden":
        inside = ".".join(filter(None, [where, *place[:-1]]))
        return unknown(f"key in {inside}" if inside else "key", place[-1], _keys(model, place[:-1]))
    path = ".".join(filter(None, [where, *place]))
    if problem["type"] == "missing":
        return f"{path} is missing."
    reason = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if not path:
        return f"{reason}."
    value = problem["input"]
    given = f" (it is {value!r:.{_LONGEST_QUOTE}})" if isinstance(value, str | float | int) else ""
    return f"{path} {reason}{given}." if reason.startswith("should") else f"{path}: {reason}{given}."


def _keys(model: type[BaseModel], place: Sequence[str]) -> list[str]:
    """The keys allowed at `place` inside `model`."""
    for step in place:
        if field := model.model_fields.get(step):
            options = (field.annotation, *get_args(field.annotation))
            model = next((t for t in options if isinstance(t, type) and issubclass(t, BaseModel)), model)
    return [field.alias or name for name, field in model.model_fields.items()]
