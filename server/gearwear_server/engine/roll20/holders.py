"""Whose gear a token carries: its character's, or a set of its own.

A token that is one of several from the same sheet gets its own, copied from the sheet when first needed.
"""

from dataclasses import dataclass
from hashlib import sha256

from gearwear_adapters.roll20.character import place
from gearwear_adapters.roll20.live.events import Actor, Token
from gearwear_server.engine.draft import Draft
from gearwear_server.engine.records import CORRECTION, PROFILE, WEAR
from gearwear_server.engine.world import World


@dataclass(frozen=True, slots=True)
class Holder:
    """A character or token that has gear."""

    actor: Actor
    id: str
    """Of the token, if it has its own gear, or else of the character."""
    name: str
    is_hidden: bool = False
    """Players do not see it on the page, nor know of it otherwise."""

    @property
    def key(self) -> str:
        """The place of its gear."""
        return place(self.id)

    @property
    def is_token(self) -> bool:
        """Whether it is a token with gear of its own."""
        return any(token.id == self.id for token in self.actor.tokens)

    @property
    def copies_sheet(self) -> bool:
        """Whether its gear starts as a copy of its character's."""
        # An unshared sheet is not read, so what is known of it is one NPC's, and no pattern for others.
        return self.actor.shared and self.id != self.actor.id

    @property
    def original(self) -> "Holder":
        """The holder whose gear it copies, or else itself."""
        return _itself(self.actor) if self.copies_sheet else self

    def gear(self, world: World) -> list[str]:
        """The keys of its tracked items."""
        return [key for key in world.items(self.key) if world.tracks(key)]


def handle(key: str) -> str:
    """A short id that stands for an item in a button."""
    return sha256(key.encode()).hexdigest()[:10]


def holders(world: World, actor: Actor) -> dict[str, Holder]:
    """An actor's holders, by token. Those that stand for the character itself have the same holder."""
    return {token.id: _holder(world, actor, token, number) for number, token in enumerate(actor.tokens, 1)}


def candidates(world: World, actor: Actor, *, in_secret: bool = False) -> list[Holder]:
    """Who may be meant: the chosen token, else the one whose turn it is, else any, else the character.

    What is done in the open is not put down to a hidden token while there is a visible one.
    """
    held = holders(world, actor)
    meant = actor.chosen or next((token.id for token in actor.tokens if token.has_turn), None)
    if meant in held:
        return [held[meant]]
    likely = [holder for holder in held.values() if in_secret or not holder.is_hidden] or held.values()
    distinct: dict[str, Holder] = {}
    for holder in likely:
        distinct.setdefault(holder.id, holder)
    return [*distinct.values()] or [_itself(actor, is_hidden=not actor.shared)]


def _holder(world: World, actor: Actor, token: Token, number: int) -> Holder:
    is_first = (actor.controlled or token.linked) and number == 1 and not world.items(place(token.id))
    if token.id == actor.id or (actor.shared and token.linked) or is_first:
        return _itself(actor, is_hidden=token.hidden)
    name = token.name.strip() or actor.name.strip() or "NPC"
    is_namesake = any(other.name == token.name for other in actor.tokens if other is not token)
    return Holder(actor, token.id, f"{name[:400]} {number}" if is_namesake else name[:500], token.hidden)


def _itself(actor: Actor, *, is_hidden: bool = False) -> Holder:
    return Holder(actor, actor.id, actor.name.strip()[:500] or "Unnamed", is_hidden)


def furnish(world: Draft, holder: Holder) -> None:
    """Give a token whatever its sheet has gained."""
    if not holder.copies_sheet:
        return
    sheet = place(holder.actor.id)
    for source in world.items(sheet):
        key = holder.key + source.removeprefix(sheet)
        if not world.knows(key):
            world.copy(CORRECTION, source, key)
            world.copy(WEAR, source, key)
        profile = world.uncorrected(source).but(owner=holder.name, owner_key=holder.key, imported=False)
        world.update(PROFILE, key, profile.but(name=holder.name) if source == sheet else profile)
