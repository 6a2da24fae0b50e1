"""What the Mod script is told to do. It is plain text, which the script escapes, and has no hidden fault."""

from typing import Literal

from pydantic import Field

from gearwear_rules.model import Model


class Button(Model):
    label: str
    command: str
    """What follows `!wear`. It holds ids, and never a name."""


class Line(Model):
    text: str
    is_heading: bool = False
    buttons: list[Button] = Field(default_factory=list)


class Card(Model):
    to: Literal["all", "sender", "gm"]
    sender_too: bool = False
    """A card for the GM is also whispered to the player who sent the event."""
    title: str
    lines: list[Line]


class Mark(Model):
    marker: str
    tooltip: str


class Orders(Model):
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
