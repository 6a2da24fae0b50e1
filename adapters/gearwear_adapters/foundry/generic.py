"""Any game system that has no module of its own.

Nothing is known of its data, so a name only suggests a kind. What wears is the GM's decision: item by
item, or through the data paths that the Foundry module sends along with each document.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from gearwear_adapters import names
from gearwear_adapters.found import Found, Guess, UnreadableError
from gearwear_adapters.foundry.document import Document
from gearwear_adapters.messages import Say
from gearwear_adapters.prose import KMH_PER
from gearwear_adapters.raw import Raw, amount
from gearwear_rules.gear import KINDS, WEAPONS, Kind, Traits

T = TypeVar("T")

# Custom System Builder keeps the layouts of its sheets among the actors and items.
_TEMPLATES = {"_template", "_equippableItemTemplate", "subTemplate", "userInputTemplate"}
_ABSTRACT = {
    *("action", "activeEffectContainer", "ancestry", "background", "class", "condition", "deity", "edge"),
    *("effect", "feat", "heritage", "hindrance", "lore", "race", "skill", "spell", "spellcastingEntry"),
}

_KIND_WORDS: dict[str, Kind] = {
    **{f"{kind}{plural}": kind for kind in KINDS for plural in ("", "s")},
    "melee weapon": "melee",
    "electronic": "electronics",
    "device": "electronics",
    "machine": "machinery",
}
_SOME_WEAPON = {"weapon", "weapons", "ranged", "ranged weapon"}
_IN_USE = {
    **dict.fromkeys(("true", "yes", "on", "equipped", "worn", "held", "wielded", "readied"), True),
    **dict.fromkeys(
        ("", "false", "no", "off", "unequipped", "carried", "stowed", "stored", "dropped"), False
    ),
}

_FIGURE = re.compile(r"\$? ?([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d*\.?\d+) ?([a-z/$]*)\.?")
_GP_PER = {"pp": 10, "gp": 1, "sp": 0.1, "cp": 0.01}
_POUNDS_PER = {"lb": 1, "lbs": 1, "kg": 2.20462}
_LONGEST_QUOTE = 80


def read(document: Document) -> list[Found]:
    """The things that an actor has, with the actor itself, or the thing that an item is."""
    if not document.raw["name"].text():
        raise UnreadableError(Say.no_name())
    if document.type in _TEMPLATES:
        return []
    paths = document.raw["paths"]
    if document.uuid.split(".")[-2:-1] == ["Actor"]:
        carried = [_item(item, paths, document.name) for item in document.items() if _is_object(item)]
        return [_actor(document, paths), *carried]
    return [_item(document, paths)] if _is_object(document) else []


def _is_object(item: Document) -> bool:
    is_strike = item.type == "melee" and "damageRolls" in item.system  # An NPC's attack in pf2e.
    return bool(item.type) and item.type not in _TEMPLATES | _ABSTRACT and not is_strike


@dataclass(slots=True)
class _Fields:
    """What a document has at the GM's paths."""

    document: Document
    paths: Raw
    faults: list[str] = field(default_factory=list)
    """A sentence for each path that was asked for and gave nothing."""

    def get(self, name: str, parse: Callable[[Raw], T | None]) -> T | None:
        """The value at the GM's path of this name, or None.

        A path that gives nothing is noted in `faults`.
        """
        path = self.paths[name].text()
        if not path:
            return None
        found = self._at(path)
        if found.value is None:
            self.faults.append(f"The {name} path, {_quoted(path)}, leads nowhere.")
            return None
        if (value := parse(found)) is None:
            self.faults.append(f"The {name} path, {_quoted(path)}, holds nothing that Gearwear can use.")
        return value

    def _at(self, path: str) -> Raw:
        """What lies at a path, which may be copied from a sheet's field, a roll formula or an old macro."""
        if path == "type":
            return self.document.raw["type"]
        found = self.document.system[re.sub(r"^(@|system\.|data\.)", "", path)]
        return found if found["value"].value is None else found["value"]


def _actor(actor: Document, paths: Raw) -> Found:
    fields = _Fields(actor, paths)
    guess = _mapped(fields)
    if not guess.tracked:
        fields.faults.clear()  # The paths are written for gear, and most actors are people.
        if actor.type.casefold() == "vehicle" or names.vehicle(actor.name):
            guess = Guess("vehicle", "Its name or type suggests a vehicle. The choice is yours.", exempt=True)
        else:
            guess = Guess(None, "An actor wears only if you mark it, as a vehicle for instance.")
    traits = _traits(fields, guess.kind or "vehicle")
    if guess.kind:
        guess = replace(guess, why=" ".join([guess.why, *fields.faults]))
    return Found.actor(actor.uuid, actor.name, traits, guess)


def _item(item: Document, paths: Raw, owner: str | None = None) -> Found:
    fields = _Fields(item, paths)
    guess = _mapped(fields)
    if not guess.tracked:
        suggested = _suggested(item)
        guess = replace(suggested, why=f"{suggested.why} {guess.why}".strip())
    quantity = item.system["quantity"]
    if paths["quantity"]:
        quantity = Raw(fields.get("quantity", _count))
    equipped = fields.get("equipped", _switch)
    traits = _traits(fields, guess.kind)
    return Found(
        key=item.uuid,
        name=item.name,
        owner=owner,
        owner_key=item.parent_uuid,
        kind=guess.kind,
        tracked=guess.tracked,
        why=" ".join([guess.why, *fields.faults]),
        quantity=quantity.quantity(),
        equipped=equipped is not False,
        traits=traits,
    )


def _mapped(fields: _Fields) -> Guess:
    """The guess from the kind path. No other guess starts tracking."""
    said = fields.get("kind", lambda value: value.text() or None)
    if said is None:
        return Guess(None, "")
    word, why = said.casefold(), f"Its kind path says {_quoted(said)}"
    if word in _SOME_WEAPON:
        named = names.thing(fields.document.name)
        if named and named.kind in WEAPONS:
            return Guess(named.kind, f"{why}, and its name says it is {named.what}.")
        if named and named.kind is None:  # Bites and grenades are filed as weapons too.
            return Guess(None, "")
        kind: Kind = "bow" if word.startswith("ranged") else "melee"
        return Guess(kind, f"{why}, with no sign that it is a gun.")
    if meant := _KIND_WORDS.get(word) or _kind_named(word):
        return Guess(meant, f"{why}.")
    return Guess(None, f"{why}, which is no kind of gear.")


def _suggested(item: Document) -> Guess:
    named = names.thing(item.name)
    if named and named.kind is None:
        return Guess.by_name(named)
    if named:
        return Guess(named.kind, f"Its name suggests {named.what}. The choice is yours.", exempt=True)
    if names.vehicle(item.name):
        return Guess("vehicle", "Its name suggests a vehicle. The choice is yours.", exempt=True)
    return Guess(None, "Its name does not say what it is. The choice is yours.")


def _kind_named(name: str) -> Kind | None:
    if named := names.thing(name):
        return named.kind
    return "vehicle" if names.vehicle(name) else None


def _traits(fields: _Fields, kind: Kind | None) -> Traits:
    unit = _POUNDS_PER.get(fields.paths["weightUnit"].text(), 1)
    name = fields.document.name
    price, currency = fields.get("price", _price) or (None, "$")
    # A blank field often holds zero, so a zero counts as unknown.
    traits: dict[str, Any] = {"price": price or None, "currency": currency}
    traits["weight"] = fields.get("weight", lambda value: _figure(value, {"": unit, **_POUNDS_PER})) or None
    if kind in ("armor", "shield"):
        traits["protection"] = fields.get("protection", _count)
    if kind != "vehicle":
        return Traits(**traits, variety=names.variety(names.thing(name), kind))
    speed = fields.get("speed", lambda value: _figure(value, {"": 1, **KMH_PER})) or None
    return names.vehicle_traits(names.vehicle(name), Traits(**traits, top_speed=speed))


def _figure(value: Raw, units: Mapping[str, float]) -> float | None:
    """A number, or text such as "1,200 lb". The unit of a bare number is ""."""
    number, unit = value.value, ""
    if match := _FIGURE.fullmatch(value.text().casefold()):
        number, unit = match[1].replace(",", ""), match[2]
    return amount(number, units[unit]) if unit in units else None


def _count(value: Raw) -> int | None:
    return Raw(_figure(value, {"": 1})).count()


def _price(value: Raw) -> tuple[float, str] | None:
    """The amount and its currency."""
    if any(coin in value for coin in _GP_PER):
        gold = amount(sum(value[coin].amount(worth) or 0 for coin, worth in _GP_PER.items()))
    else:
        gold = _figure(value, _GP_PER)
    if gold is not None:
        return gold, "gp"
    dollars = _figure(value, {"": 1, "$": 1})
    return None if dollars is None else (dollars, "$")


def _switch(value: Raw) -> bool | None:
    if isinstance(value.value, bool):
        return value.value
    if (number := value.amount()) is not None:
        return number > 0
    return _IN_USE.get(value.text().casefold()) if isinstance(value.value, str) else None


def _quoted(text: str) -> str:
    return f'"{text[:_LONGEST_QUOTE]}"'
