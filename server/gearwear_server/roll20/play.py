"""Attacks and moves. Roll20 cannot refuse either, so what the rules make of one is said afterwards."""

from gearwear_adapters.found import Found
from gearwear_adapters.roll20 import guess
from gearwear_adapters.roll20.character import character
from gearwear_adapters.roll20.inventory import Attack, stem
from gearwear_adapters.roll20.live import chat, moves
from gearwear_adapters.roll20.live.events import AttackEvent, MoveEvent
from gearwear_rules.gear import UNUSABLE
from gearwear_rules.validation import validate
from gearwear_rules.view import EFFECTS, view
from gearwear_server.change import Change
from gearwear_server.handlers import CHANGERS
from gearwear_server.handlers.identity import enroll
from gearwear_server.protocol import Request, Rolling, Travel, Use
from gearwear_server.roll20 import cards
from gearwear_server.roll20.holders import Holder, candidates, furnish
from gearwear_server.roll20.marks import is_vehicle
from gearwear_server.roll20.orders import Button, Card, Line, Orders

_FELT_IN_AN_ATTACK = ("to_hit", "target", "damage")
_MOST_CHOICES = 30


def perform(change: Change, kind: type[Request], /, **fields: object) -> None:
    """Do as if that request had come in place of the event."""
    request = validate(kind, {"id": change.id, **fields})
    change.cause = request.type
    if isinstance(request, Rolling):
        change.roll_as(request)
    CHANGERS[kind].run(change, request)


def attack(change: Change, event: AttackEvent, orders: Orders) -> None:
    shot = chat.shot(event)
    if not shot or not (holders := candidates(change, event.actor)):
        return
    if len(holders) > 1:
        if _would_wear(change, holders[0], shot):
            orders.hold = True
            orders.cards.append(_ask_who(change, shot, holders))
        return
    [holder] = holders
    furnish(change, holder)
    key = _weapon(change, holder, shot)
    if key is None or not change.tracks(key):
        return
    warning = _warning(change, key)
    natural = {"use": shot.natural} if shot.natural else {}
    perform(change, Use, item=key, happened=True, natural=natural, private=event.whispered)
    news = cards.news(change, holder, [key])
    if news and shot.is_ambiguous:
        news.append(
            Line(text="The sheet rolled two dice, and the first was used.", buttons=[cards.undo(change)])
        )
    if lines := [*warning, *news]:
        for reader in ("sender", "gm") if event.whispered else ("all",):
            orders.cards.append(Card(to=reader, title=holder.name, lines=lines))


def move(change: Change, event: MoveEvent, orders: Orders) -> None:
    for holder in candidates(change, event.actor)[:1]:
        furnish(change, holder)
        if is_vehicle(change, holder.key) and (km := moves.kilometres(event)):
            warning = _warning(change, holder.key, ())
            perform(change, Travel, item=holder.key, km=km, happened=True, combat_turn=event.combat_turn)
            if lines := [*warning, *cards.news(change, holder, [holder.key])]:
                orders.cards.append(Card(to="all", title=holder.name, lines=lines))


def _would_wear(change: Change, holder: Holder, shot: chat.Shot) -> bool:
    """A wolf pack's bites are no reason to trouble the GM."""
    key = _find(change, holder.original, shot)
    return change.tracks(key) if key else _as_rolled(holder, shot).tracked


def _ask_who(change: Change, shot: chat.Shot, holders: list[Holder]) -> Card:
    buttons = [Button(label=each.name, command=f"pick {change.id} --on {each.id}") for each in holders]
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
    if found.kind is None:
        return None
    enroll(change, found, party=holder.actor.controlled)
    return found.key


def _as_rolled(holder: Holder, shot: chat.Shot) -> Found:
    """All that is known of a hidden sheet's weapon, or a macro's, is what the table saw."""
    rolled = Attack(shot.row, shot.weapon or "Unnamed")
    return guess.gear(character(holder.id, holder.name, []), [], [rolled])[0]


def _warning(change: Change, key: str, felt: tuple[str, ...] = _FELT_IN_AN_ATTACK) -> list[Line]:
    """What should have held for the roll that was just made."""
    name, seen = change.profile(key).name, view(change.rules, change.gear(key))
    if seen["status"] in UNUSABLE:
        return [Line(text=f"The {name} is {seen['status']}, and cannot be used.", is_heading=True)]
    penalties = [
        EFFECTS[effect].format(seen["effects"][effect]) for effect in felt if effect in seen["effects"]
    ]
    return [Line(text=f"That attack with the {name} has {', '.join(penalties)}.")] if penalties else []
