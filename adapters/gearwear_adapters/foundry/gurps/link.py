"""Which possession each attack is made with. An imported attack shares only a name with its weapon."""

from gearwear_adapters.foundry.document import Document
from gearwear_adapters.foundry.gurps.attack import Attack
from gearwear_adapters.foundry.gurps.guess import could_be_weapon
from gearwear_adapters.foundry.gurps.sheet import Possession, item_key, row_key, rows
from gearwear_adapters.foundry.gurps.wording import slug, words


def link(actor: Document, owned: list[Possession]) -> list[Possession]:
    """Give each possession its attacks. Returns what the other attacks imply, one for each name."""
    by_key = {each.key: each for each in owned}
    table = [
        (row, Attack.of_row(row, ranged=name == "ranged"))
        for name in ("melee", "ranged")
        for row in rows(actor.system[name])
    ]
    powers = {slug(row["name"].text()) for name in ("ads", "spells") for row in rows(actor.system[name])}
    armory = _Armory(owned, {slug(attack.name) for _, attack in table})
    implied: dict[str, Possession] = {}
    for row, attack in table:
        name = slug(attack.name)
        source = by_key.get(item_key(actor, row["fromItem"] or row["itemid"]))
        if not source and not row["fromItem"]:
            source = armory.named(attack.name)
        if not source:
            innate = bool(row["fromItem"]) or name in powers
            unlisted = Possession(row_key(actor, f"attack-{name}"), attack.name, listed=False, innate=innate)
            source = implied.setdefault(name, unlisted)
        source.attacks.append(attack)
    return list(implied.values())


class _Armory:
    """Possessions by name. Of several that fit as well, the one in hand is taken."""

    def __init__(self, owned: list[Possession], attack_names: set[str]) -> None:
        in_hand_first = sorted(owned, key=lambda each: not (each.equipped and each.quantity))
        self._by_slug: dict[str, list[Possession]] = {}
        for each in in_hand_first:
            for name in {slug(each.name), slug(each.imported_as)} - {""}:
                self._by_slug.setdefault(name, []).append(each)
        # A "Large Knife" that has an attack of its own is not what the attack "Knife" is made with.
        self._spare = [
            (each, set(words(each.name)))
            for each in in_hand_first
            if attack_names.isdisjoint({slug(each.name), slug(each.imported_as)}) and could_be_weapon(each)
        ]

    def named(self, name: str) -> Possession | None:
        if alike := self._by_slug.get(slug(name)):
            return next((each for each in alike if each.name == name), alike[0])
        wanted = set(words(name))
        drifted = [
            (len(wanted ^ has), each)
            for each, has in self._spare
            if wanted & has in (wanted, has) and wanted & has
        ]
        return min(drifted, key=lambda pair: pair[0])[1] if drifted else None
