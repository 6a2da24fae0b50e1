"""GURPS equipment, which is the same on the sheets of Foundry and Roll20."""

from gearwear_adapters.found import Found
from gearwear_adapters.gurps import armor, guess
from gearwear_adapters.gurps.possession import Possession
from gearwear_rules.gear import Traits


def as_found(thing: Possession, owner: str | None, owner_key: str | None) -> Found:
    guessed = guess.guess(thing)
    is_armor = guessed.kind == "armor"
    return Found(
        key=thing.key,
        name=thing.name,
        owner=owner,
        owner_key=owner_key,
        kind=guessed.kind,
        tracked=guessed.kind is not None,
        why=guessed.why,
        quantity=thing.quantity,
        equipped=thing.equipped,
        traits=Traits(
            size=guessed.size,
            variety=guessed.variety,
            price=thing.price,
            weight=thing.weight,
            damage_reduction=armor.resistance(thing) if is_armor else None,
        ),
        aliases=armor.covered(thing) if is_armor else sorted({attack.name for attack in thing.attacks}),
    )
