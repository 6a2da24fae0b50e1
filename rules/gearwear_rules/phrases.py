"""Facts and refusals as data: a message's id and its arguments, put into words only when shown.

A package lists its messages in a `Catalog`, and calls one to get a `Phrase`::

    class Say(Catalog, prefix="usage_die"):
        shrinks = "The die shrinks to a d{sides}."
        days_left = ("{count} day is left.", "{count} days are left.")

    play.harm("shrinks", Say.shrinks(sides=6))

A plain string may stand wherever a phrase may. It is shown as it is, and cannot be translated.
"""

from collections.abc import Sequence
from enum import Enum
from string import Formatter
from typing import Annotated, Any

from pydantic import PlainSerializer
from typing_extensions import TypedDict  # pydantic refuses that of typing before Python 3.12.

from gearwear_rules.words import number


class Phrase(TypedDict):
    """A message that has not been put into words yet."""

    id: str
    """Names the message, as "therafter.jams" does."""
    args: dict[str, Any]
    """What fills its blanks: text, numbers, other phrases, or lists of these."""


Text = Phrase | str
Argument = Text | float | Sequence[Text | float]

_ENGLISH: dict[str, str | tuple[str, str]] = {}


class Catalog(Enum):
    """A group of messages. Each is a template, or a singular and a plural one that `count` chooses between.

    History keeps a fact's id and arguments, so a released fact may be reworded but not renamed or removed.
    """

    _id: str

    def __init_subclass__(cls, *, prefix: str) -> None:
        super().__init_subclass__()
        for name, message in cls.__members__.items():
            message._id = f"{prefix}.{name}"
            if name != message.name or message._id in _ENGLISH:
                raise ValueError(f"The message {message._id} repeats another's id or wording.")
            _ENGLISH[message._id] = message.value

    def __call__(self, **args: Argument) -> Phrase:
        return {"id": self._id, "args": args}


def in_words(text: Text) -> str:
    """A phrase in English. One from a plug-in that has since been removed is shown by its id."""
    if isinstance(text, str):
        return text
    template = _ENGLISH.get(text["id"])
    if template is None:
        return text["id"]
    if isinstance(template, tuple):
        singular, plural = template
        template = singular if text["args"]["count"] == 1 else plural
    return _Wording().vformat(template, (), text["args"])


Worded = Annotated[Text, PlainSerializer(in_words)]
"""A model's field that holds a phrase, and is dumped as its words."""


class _Wording(Formatter):
    """Fills a template's blanks. A list's format is its separator, which by default is a comma."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list | tuple):
            return (format_spec or ", ").join(self.format_field(each, "") for each in value)
        if isinstance(value, dict):
            value = in_words(Phrase(id=value["id"], args=value["args"]))
        elif isinstance(value, int | float) and not format_spec:
            value = number(value)
        return format(value, format_spec)
