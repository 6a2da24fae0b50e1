"""Which possession each attack is made with."""

from gearwear_adapters.foundry.document import Document
from gearwear_adapters.foundry.gurps.sheet import item_key, row_key, rows
from gearwear_adapters.gurps.attack import Attack
from gearwear_adapters.gurps.index import PossessionIndex
from gearwear_adapters.gurps.possession import Possession
from gearwear_adapters.wording import slug


def link(actor: Document, owned: list[Possession]) -> list[Possession]:
    """Give each possession its attacks. Returns what the other attacks imply, one for each name."""
    by_key = {each.key: each for each in owned}
    table = [
        (row, Attack.of_row(row, ranged=name == "ranged"))
        for name in ("melee", "ranged")
        for row in rows(actor.system[name])
    ]
    powers = {slug(row["name"].text()) for name in ("ads", "spells") for row in rows(actor.system[name])}
    index = PossessionIndex(owned, {slug(attack.name) for _, attack in table})
    implied: dict[str, Possession] = {}
    for row, attack in table:
        name = slug(attack.name)
        source = by_key.get(item_key(actor, row["fromItem"] or row["itemid"]))
        if not source and not row["fromItem"]:
            source = index.named(attack.name)
        if not source:
            innate = bool(row["fromItem"]) or name in powers
            unlisted = Possession(row_key(actor, f"attack-{name}"), attack.name, listed=False, innate=innate)
            source = implied.setdefault(name, unlisted)
        source.attacks.append(attack)
    return list(implied.values())
