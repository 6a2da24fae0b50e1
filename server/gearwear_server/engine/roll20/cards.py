"""The lines of chat cards. A script cannot add to Roll20's sheets, so these stand in for the panel."""

from collections.abc import Iterable, Mapping

from gearwear_rules.events import Act
from gearwear_rules.phrases import in_words
from gearwear_rules.quote import Quote, quote
from gearwear_rules.view import publicly
from gearwear_rules.words import number
from gearwear_server.engine.change import Change
from gearwear_server.engine.roll20 import workers
from gearwear_server.engine.roll20.holders import Holder, handle
from gearwear_server.engine.roll20.orders import Button, Card, Line
from gearwear_server.protocol.shapes import NotedRoll

_FIRST_OFFERS = 2


def undo(change: Change) -> Button:
    """A button that takes this change back."""
    return Button(label="Undo", command=f"undo {change.id}")


def announcement(title: str, lines: list[Line], *, private: bool) -> Card:
    """A card for the whole table or, if it is private, for the GM and whoever caused it."""
    return Card(to="gm" if private else "all", sender_too=private, title=title, lines=lines)


def news(change: Change, holder: Holder, keys: Iterable[str]) -> list[Line]:
    """What the table may know of what has just happened to these, and for what gave way, the remedy."""
    lines = []
    for key in keys:
        if facts := change.note(key).get("facts"):
            lines += [heading(change, holder, key), *(Line(text=in_words(fact["text"])) for fact in facts)]
            if change.world.rules.unusable(publicly(change.world.to_mend(key))):
                offers = _offers(change, key, is_gm=False)[:_FIRST_OFFERS]
                lines += [offer(change, holder, key, action) for action in offers]
    return lines


def heading(change: Change, holder: Holder, key: str, label: str | None = "Open") -> Line:
    """An item's name and condition, with a button that shows the rest."""
    seen = change.world.view(key)
    status = "" if seen["status"] == "ok" else f", {seen['status']}"
    buttons = [Button(label=label, command=f"show {handle(key)} --on {holder.id}")] if label else []
    return Line(
        text=f"{change.world.profile(key).name}: {seen['label']}{status}", is_heading=True, buttons=buttons
    )


def item(change: Change, holder: Holder, key: str, *, is_gm: bool, in_full: bool) -> list[Line]:
    """An item's lines. In brief, only gear that needs work has buttons, and only for the most pressing."""
    seen = change.world.view(key)
    lines = [heading(change, holder, key, None if in_full else "More")]
    meter = seen["meter"]["text"] if in_full or seen["meter"]["due"] else ""
    if notes := " · ".join(filter(None, [*seen["notes"], meter])):
        lines.append(Line(text=notes))
    offers = _offers(change, key, is_gm=is_gm)
    if not in_full:
        needs_work = seen["status"] != "ok" or seen["gauge"] < 1 or seen["meter"]["due"]
        offers = offers[:_FIRST_OFFERS] if needs_work else []
    return lines + [offer(change, holder, key, action) for action in offers]


def _offers(change: Change, key: str, *, is_gm: bool) -> list[str]:
    offered = change.world.rules.offers(publicly(change.world.to_mend(key)))
    return [name for name in offered if is_gm or not change.world.rules.actions[name].gm_only]


def offer(change: Change, holder: Holder, key: str, action: str, verb: str = "do") -> Line:
    """An action's figures and its button, or why it cannot be done."""
    by = workers.ratings(change.world, holder.key, change.world.profile(key).kind)
    quoted = quote(
        change.world.rules,
        change.world.to_mend(key),
        Act(action=action, by=by, with_={}),
        change.world.party(),
    )
    label = change.world.rules.actions[action].label
    if quoted.why_not:
        return Line(text=f"{label}: {in_words(quoted.why_not)}")
    command = f"{verb} {handle(key)} {action} {change.world.revision(key)} --on {holder.id}"
    return Line(text=_figures(quoted), buttons=[Button(label=label, command=command)])


def receipt(change: Change, key: str) -> list[Line]:
    """The dice and the cost of the work just done."""
    note = change.note(key)
    rolls = [_rolled(roll) for roll in note.get("rolls", ())]
    gained = [f"gained {amount}" for amount in _amounts(note.get("gained", {}))]
    said = " · ".join([*rolls, *_amounts(note.get("spent", {})), *gained])
    return [Line(text=said)] if said else []


def _amounts(spent: Mapping[str, float]) -> list[str]:
    return [f"{number(amount)} {_unit(name, amount)}" for name, amount in spent.items() if amount]


def _unit(name: str, amount: float) -> str:
    return name.removesuffix("s") if amount == 1 and name != "supplies" else name


def _rolled(roll: NotedRoll) -> str:
    said = f"Rolled {' '.join(map(str, roll['faces']))} on {roll['dice']}"
    return said if roll["target"] is None else f"{said}, Target {roll['target']}"


def _figures(quoted: Quote) -> str:
    figures = [
        f"Target {roll.target}" for roll in quoted.rolls if roll.name == "check" and roll.target is not None
    ]
    if quoted.success is not None:
        figures.append(f"{quoted.success:.0%} success")
    if 0 < quoted.harm < 1:
        figures.append(f"{quoted.harm:.0%} harm")
    gains = (f"gives {amount}" for amount in _amounts(quoted.gained))
    return " · ".join([*figures, *_amounts(quoted.spent), *gains])
