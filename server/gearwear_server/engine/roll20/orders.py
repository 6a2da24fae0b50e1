"""What the Mod script is told to do. It is plain text, which the script escapes, and has no hidden fault."""

from typing import Literal

from pydantic import Field

from gearwear_rules.model import Model


class Button(Model):
    """A button in a chat card."""

    label: str
    command: str
    """What follows `!wear`. It holds ids, and never a name."""


class Line(Model):
    """A line of a chat card."""

    text: str
    is_heading: bool = False
    buttons: list[Button] = Field(default_factory=list)


class Card(Model):
    """A chat card."""

    to: Literal["all", "sender", "gm"]
    sender_too: bool = False
    """A card for the GM is also whispered to the player who sent the event."""
    title: str
    lines: list[Line]


class Mark(Model):
    """A token's status marker and tooltip."""

    marker: str
    tooltip: str


class Orders(Model):
    """All that follows from one event."""

    cards: list[Card] = Field(default_factory=list)
    marks: dict[str, Mark | None] = Field(default_factory=dict)
    """By token."""
    vehicles: dict[str, bool] = Field(default_factory=dict)
    """By token or character: whether its moves are wanted."""
    bearers: list[str] = Field(default_factory=list)
    """The tokens that have gear of their own, which a pasted copy must get too."""
    hold: bool = False
    """Keep the event until the GM has picked its token."""
    undoable: bool = False
    look: bool = False
    """Other tokens may have changed too."""
