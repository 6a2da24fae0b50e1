"""Attacks and moves. Roll20 cannot refuse either, so what the rules make of one is said afterwards."""

from gearwear_adapters.found import Found
from gearwear_adapters.roll20 import guess
from gearwear_adapters.roll20.character import character
from gearwear_adapters.roll20.inventory import Attack, stem
from gearwear_adapters.roll20.live import chat, moves
from gearwear_adapters.roll20.live.events import AttackEvent, MoveEvent
from gearwear_rules.gear import UNUSABLE, Kind
from gearwear_rules.view import EFFECTS
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers.identity import enroll
from gearwear_server.engine.records import WEAR
from gearwear_server.engine.roll20 import cards
from gearwear_server.engine.roll20.holders import Holder, candidates, furnish
from gearwear_server.engine.roll20.marks import is_vehicle
from gearwear_server.engine.roll20.orders import Button, Card, Line, Orders
from gearwear_server.engine.roll20.perform import perform
from gearwear_server.engine.roll20.secrecy import is_known, is_private, set_known
from gearwear_server.protocol import Retrace, Travel, Use
from gearwear_server.protocol.gear import Leg

_FELT_IN_AN_ATTACK = ("to_hit", "target", "damage")
_MOST_CHOICES = 30


def attack(change: Change, event: AttackEvent, orders: Orders) -> None:
    shot = chat.shot(event)
    if not shot:
        return
    holder, *others = holders = candidates(change, event.actor, in_secret=event.whispered)
    if others:
        if _would_wear(change, holder, shot):
            orders.hold = True
            orders.cards.append(_ask_who(change, shot, holders))
        return
    furnish(change, holder)
    key = _weapon(change, holder, shot)
    if key is None or not change.tracks(key) or _is_butt(shot, change.profile(key).kind):
        return
    # A name from a file, such as "Longsword (cursed)", may say more than the roll did.
    if not event.whispered and change.profile(key).name == _as_rolled(holder, shot).name:
        set_known(change, holder, key, known=True)
    private = event.whispered or not is_known(change, holder, key)
    warning = _warning(change, key)
    natural = {"use": shot.natural} if shot.natural else {}
    perform(change, Use, item=key, rounds=shot.rounds, happened=True, natural=natural, private=private)
    news = cards.news(change, holder, [key])
    if news and shot.is_ambiguous:
        news.append(
            Line(text="The sheet rolled two dice, and the first was used.", buttons=[cards.undo(change)])
        )
    if lines := [*warning, *news]:
        orders.cards.append(cards.announcement(holder.name, lines, private=private))


def move(change: Change, event: MoveEvent, orders: Orders) -> None:
    holder = candidates(change, event.actor)[0]
    furnish(change, holder)
    key = holder.key
    if not is_vehicle(change, key):
        return
    private = is_private(change, holder, [key])
    if _is_undo(change, key, event):
        perform(change, Retrace, item=key, start=event.end, end=event.start)
        lines = [Line(text="That move is taken back, with what came of it.")] if change.notable else []
    elif km := moves.kilometres(event):
        warning = _warning(change, key, ())
        leg = Leg(trip=change.id, start=event.start, end=event.end) if event.start and event.end else None
        drive = {"km": km, "leg": leg, "combat_turn": event.combat_turn}
        perform(change, Travel, item=key, happened=True, private=private, **drive)
        lines = [*warning, *cards.news(change, holder, [key])]
    else:
        return
    if lines:
        orders.cards.append(cards.announcement(holder.name, lines, private=private))


def _is_undo(change: Change, key: str, event: MoveEvent) -> bool:
    """Roll20 reports Ctrl+Z as a move: one that nobody dragged, back to where the last one began."""
    legs = (
        edit.note["leg"] for edit in change.journal.edits(WEAR + key) if edit.stands and "leg" in edit.note
    )
    last = None if event.dragged else next(legs, None)
    return last is not None and (last["start"], last["end"]) == (event.end, event.start)


def _is_butt(shot: chat.Shot, kind: Kind | None) -> bool:
    """A blow with a gun or a bow fires nothing, so it can neither jam it nor be stopped by a jam."""
    return shot.is_melee and kind in ("firearm", "bow")


def _would_wear(change: Change, holder: Holder, shot: chat.Shot) -> bool:
    """A wolf pack's bites are no reason to trouble the GM."""
    key = _find(change, holder.original, shot)
    weapon = change.profile(key) if key else _as_rolled(holder, shot)
    return weapon.tracked and not _is_butt(shot, weapon.kind)


def _ask_who(change: Change, shot: chat.Shot, holders: list[Holder]) -> Card:
    buttons = [
        Button(
            label=f"{each.name} (GM layer)" if each.is_hidden else each.name,
            command=f"pick {change.id} --on {each.id}",
        )
        for each in holders
    ]
    lines = [
        Line(text=f"Who attacked with the {shot.weapon}?", buttons=buttons[:_MOST_CHOICES]),
        Line(text="With the Turn Order open, it is whoever has the turn."),
    ]
    return Card(to="gm", title="Several tokens share that sheet", lines=lines)


def _find(change: Change, holder: Holder, shot: chat.Shot) -> str | None:
    """By the attack's row, else by its name, else by the item's. Of several, the one in hand."""
    profiles = [(key, change.profile(key)) for key in change.items(holder.key)]
    profiles.sort(key=lambda pair: not (pair[1].equipped and pair[1].quantity))
    for alias in filter(None, (shot.row.lower(), shot.weapon.lower())):
        if key := next((key for key, profile in profiles if alias in profile.aliases), None):
            return key
    return next((key for key, profile in profiles if stem(profile.name) == stem(shot.weapon)), None)


def _weapon(change: Change, holder: Holder, shot: chat.Shot) -> str | None:
    if key := _find(change, holder, shot):
        return key
    found = _as_rolled(holder, shot)
    if found.kind is None or _is_butt(shot, found.kind):
        return None
    enroll(change, found, party=holder.actor.controlled)
    set_known(change, holder, found.key, known=False)
    return found.key


def _as_rolled(holder: Holder, shot: chat.Shot) -> Found:
    """All that is known of a hidden sheet's weapon, or a macro's, is what the table saw."""
    rolled = Attack(shot.row, shot.weapon or "Unnamed")
    return guess.gear(character(holder.id, holder.name, []), [], [rolled])[0]


def _warning(change: Change, key: str, felt: tuple[str, ...] = _FELT_IN_AN_ATTACK) -> list[Line]:
    """What should have held for the roll that was just made."""
    name, seen = change.profile(key).name, change.view(key, change.gear(key))
    if seen["status"] in UNUSABLE:
        return [Line(text=f"The {name} is {seen['status']}, and cannot be used.", is_heading=True)]
    penalties = [
        EFFECTS[effect].format(seen["effects"][effect]) for effect in felt if effect in seen["effects"]
    ]
    return [Line(text=f"That attack with the {name} has {', '.join(penalties)}.")] if penalties else []
