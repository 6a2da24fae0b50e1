"""An item's condition in CARE's terms."""

from gearwear_rules.ruleset import Look
from gearwear_rules.sets.care.gear import Item, capacity, effects, threshold, worn_vehicle
from gearwear_rules.sets.care.options import CareOptions
from gearwear_rules.sets.common import ARMOR_RATINGS
from gearwear_rules.words import number


def describe(gear: Item, options: CareOptions) -> Look:
    """An item's Wear, with what that leaves of its ratings."""
    wear, most = gear.state.wear, capacity(gear, options)
    look = Look(f"Wear {wear} of {most}", gauge=1 - wear / most, effects=effects(gear, options))
    match gear.kind:
        case "melee" | "bow":
            _lower(look, gear, "damage", by="damage")
        case "armor" | "shield":
            for trait in ARMOR_RATINGS:
                _lower(look, gear, trait, by="armor")
        case "vehicle":
            vehicle, step = worn_vehicle(gear, options), threshold(gear, options)
            look.ratings |= vehicle.ratings()
            look.notes += vehicle.notes()
            if (ahead := (wear // step + 1) * step) <= most:
                look.notes.append(f"Next Threshold at Wear {ahead}")
    if (rating := gear.traits.rating(options)) is not None:
        load = gear.traits.load(options)
        look.ratings |= {"kit_rating": rating, "load": load}
        look.notes.append(f"Rating {rating} {gear.traits.type}, Load {number(load)}")
    return look


def _lower(look: Look, gear: Item, trait: str, *, by: str) -> None:
    """Show what an effect leaves of a trait."""
    if sound := getattr(gear.traits, trait):
        look.ratings[trait] = left = max(0, sound + look.effects[by])
        if left < sound:
            look.notes.append(f"{trait.replace('_', ' ').capitalize()} {left} of {sound}")
