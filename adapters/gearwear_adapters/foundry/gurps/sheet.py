"""What an actor owns, over the layouts that the system has had since 0.12."""

import re
from collections import Counter
from collections.abc import Iterator

from gearwear_adapters.foundry.document import Document
from gearwear_adapters.foundry.gurps import gcs
from gearwear_adapters.gurps.attack import Attack
from gearwear_adapters.gurps.possession import Possession
from gearwear_adapters.raw import Raw
from gearwear_adapters.wording import slug

EQUIPMENT = {"equipment", "equipmentV2", "gcsEquipment"}

_ROW_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


def rows(table: Raw) -> Iterator[Raw]:
    """The named rows of a table, in the sheet's order, with those inside containers.

    A container's rows move from `contains` to `collapsed` when it is folded.
    """
    waiting = table.members()[::-1]
    while waiting:
        row = waiting.pop()
        if row["name"].text():
            yield row
        waiting += [*row["contains"].members(), *row["collapsed"].members()][::-1]


def row_key(actor: Document, identifier: str) -> str:
    """The key of gear that is only a row on an actor's sheet."""
    return f"{actor.uuid}.Row.{identifier}"


def item_key(actor: Document, identifier: Raw) -> str:
    """The key of gear that is one of an actor's Items."""
    return f"{actor.uuid}.Item.{identifier.text()}"


def possessions(actor: Document) -> list[Possession]:
    """Everything that an actor owns, from its rows and its Items.

    A row that has an Item goes by the Item's key, since only Items are carried from actor to actor.
    """
    items = {item.uuid: item for item in actor.items() if item.type in EQUIPMENT}
    unlisted = dict(items)
    found = []
    seen: Counter[str] = Counter()
    for table in ("carried", "other"):
        for row in rows(actor.system["equipment"][table]):
            item = unlisted.pop(item_key(actor, row["itemid"]), None)
            key = item.uuid if item else row_key(actor, _row_id(row))
            seen[key] += 1
            if seen[key] > 1:
                key += f"~{seen[key]}"
            found.append(_possession(key, row["name"].name(), row, item, carried=table == "carried"))
    by_id = {item.raw["_id"].text(): item for item in items.values()}
    return found + [item_alone(item, _outermost(item, by_id)) for item in unlisted.values()]


def item_alone(item: Document, container: Document | None = None) -> Possession:
    """The possession that an Item with no row stands for."""
    carried = _is_carried(container or item)
    if item.type == "gcsEquipment":
        return _possession(item.uuid, gcs.name(item), gcs.as_row(item), item, carried=carried)
    return _possession(item.uuid, item.name, item.system["eqt"] or item.system, item, carried=carried)


def _row_id(row: Raw) -> str:
    """A row's id: the character builder's, which outlasts a re-import as a position does not, or its name."""
    uuid = row["uuid"].text()
    return uuid if _ROW_ID.fullmatch(uuid) else f"name-{slug(row['name'].text())}"


def _is_carried(item: Document) -> bool:
    return all(item.system[name].value is not False for name in ("carried", "_carried"))


def _outermost(item: Document, by_id: dict[str, Document]) -> Document:
    """The outermost container of an item, which from version 1.0 decides whether it is carried."""
    passed = {""}
    while (container := item.system["containedBy"].text()) in by_id and container not in passed:
        passed.add(container)
        item = by_id[container]
    return item


def _possession(key: str, name: str, fields: Raw, item: Document | None, *, carried: bool) -> Possession:
    categories = fields["categories"]
    thing = Possession(
        key=key,
        name=name,
        imported_as=fields["originalName"].text(),
        equipped=carried and fields["equipped"].value is not False,
        quantity=fields["count"].quantity(),
        # The importers write 0 or "NaN" for what they do not know.
        price=fields["cost"].amount() or None,
        weight=fields["weight"].amount() or None,
        categories=categories.text() or ", ".join(each.text() for each in categories.members()),
        notes=fields["notes"].text(),
    )
    if item:
        thing.bonuses = item.system["bonuses"].text() or gcs.bonuses(item)
        thing.attacks = _own_attacks(item)
    return thing


def _own_attacks(item: Document) -> list[Attack]:
    actions = [each for each in item.system["actions"].members() if each["type"].text().endswith("Attack")]
    return [
        *(Attack.of_row(row, ranged=False) for row in rows(item.system["melee"])),
        *(Attack.of_row(row, ranged=True) for row in rows(item.system["ranged"])),
        *(Attack.of_action(action, item.name) for action in actions),
    ]
