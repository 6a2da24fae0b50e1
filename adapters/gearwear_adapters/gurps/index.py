"""Finds the weapon that makes an attack. The two share only a name, and players change both."""

from gearwear_adapters.gurps.guess import could_be_weapon
from gearwear_adapters.gurps.possession import Possession
from gearwear_adapters.wording import slug, words


class PossessionIndex:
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
        """The possession that an attack of this name is made with, if any fits."""
        if alike := self._by_slug.get(slug(name)):
            return next((each for each in alike if each.name == name), alike[0])
        wanted = set(words(name))
        # One name must hold all the words of the other, and the fewer words are left over the better.
        nearest_first = sorted(self._spare, key=lambda spare: len(wanted ^ spare[1]))
        similar = (each for each, has in nearest_first if wanted & has and (wanted <= has or has <= wanted))
        return next(similar, None)
