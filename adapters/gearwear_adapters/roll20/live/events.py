"""The events that the Mod script sends. It chooses what may leave the game, and interprets nothing."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gearwear_rules.model import Model, Name

ObjectId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Text = Annotated[str, Field(max_length=1000)]
Pixels = Annotated[float, Field(ge=-1e7, le=1e7)]


class Token(Model):
    """A token on a page."""

    id: ObjectId
    name: Text = ""
    """Blank unless players see it."""
    linked: bool = False
    """One of its bars is tied to the sheet, as is the custom for anyone unique."""
    hidden: bool = False
    """It is on the GM layer."""
    has_turn: bool = False


class Actor(Model):
    """A character, or a token that represents none."""

    id: ObjectId
    name: Text = ""
    shared: bool = False
    """Its gear rows may pass: a player controls it, or the GM has said so."""
    controlled: bool = False
    tokens: Annotated[list[Token], Field(max_length=1000)] = Field(default_factory=list)
    """Those on the players' pages: the visible before the hidden, and of each the oldest first."""
    chosen: ObjectId | None = None
    """The token that was selected, moved or picked."""


Actors = Annotated[list[Actor], Field(max_length=1000)]


class SheetEvent(Model):
    """A character's gear rows, as they now are."""

    type: Literal["sheet"]
    actor: Actor
    sheet: Text = ""
    """Roll20's name for its kind of sheet."""
    attributes: Annotated[list[tuple[Text, Any]], Field(max_length=50_000)]


class AttackEvent(Model):
    """The parts of a chat message that may be an attack."""

    type: Literal["attack"]
    actor: Actor
    template: Text
    fields: dict[Text, Text]
    rolls: dict[Text, Any] = Field(default_factory=dict)
    """The `results` of the inline rolls in those fields, by number."""
    whispered: bool = False


class Page(Model):
    """A page's scale and grid, under Roll20's names."""

    scale_number: Annotated[float, Field(ge=0, le=1e9)]
    scale_units: Text
    snapping_increment: Annotated[float, Field(ge=0, le=1e9)] = 1
    diagonaltype: Text = "foure"
    grid_type: Text = "square"


class MoveEvent(Model):
    """A token was moved."""

    type: Literal["move"]
    actor: Actor
    page: Page
    path: Annotated[list[tuple[Pixels, Pixels]], Field(max_length=1000)]
    """The waypoints and the end, measured from the start."""
    start: Name | None = None
    end: Name | None = None
    """With `start`, names the places between which it moved."""
    dragged: bool = False
    """It was not moved by a key or an undo."""
    combat_turn: Name | None = None


class CommandEvent(Model):
    """`!wear`, from someone who controls these actors."""

    type: Literal["command"]
    words: Annotated[list[Text], Field(max_length=50)]
    is_gm: bool
    actors: Actors
    recent: Annotated[list[Name], Field(max_length=100)] = Field(default_factory=list)
    """The latest events that wore or mended anything, oldest first."""


class LookEvent(Model):
    """Asks how the tokens in play should be marked."""

    type: Literal["look"]
    actors: Actors


class GoneEvent(Model):
    """A character or token was deleted."""

    type: Literal["gone"]
    id: ObjectId


class PastedEvent(Model):
    """A token was made from one that has gear of its own. If both ids are one, its deletion was undone."""

    type: Literal["pasted"]
    id: ObjectId
    source: ObjectId


Event = Annotated[
    SheetEvent | AttackEvent | MoveEvent | CommandEvent | LookEvent | GoneEvent | PastedEvent,
    Field(discriminator="type"),
]


def actors_in(event: Event) -> list[Actor]:
    """The actors that an event concerns."""
    if isinstance(event, CommandEvent | LookEvent):
        return event.actors
    return [] if isinstance(event, GoneEvent | PastedEvent) else [event.actor]
