"""Every real Foundry sample, against what its sheet shows."""

import json
from unittest.mock import patch

import pytest

from gearwear_adapters.files import read_export
from gearwear_adapters.foundry import SYSTEMS
from tests.samples import sample

# What is tracked in each file. Everything else in it must not be.
TRACKED = {
    "1.6-actor-hero-quillathe": {
        "Leather Armor": "armor",
        "Longbow": "bow",
        "Shortsword": "melee",
        "Shortsword (offhand)": "melee",
    },
    "2.4-actor-hero-akra": {
        "Scale Mail": "armor",
        "Shield": "shield",
        "Mace": "melee",
        "Light Crossbow": "bow",
    },
    "3.3-item-light-crossbow": {"Light Crossbow": "bow"},
    "5.3-actor-hero-randal": {
        "Spear": "melee",
        "Shortbow": "bow",
        "Chain Mail": "armor",
        "Greatsword": "melee",
        "Flail": "melee",
        "Javelin": "melee",
    },
    "5.3-actor-npc-bandit-captain": {
        "Scimitar": "melee",
        "Pistol": "firearm",
        "Studded Leather Armor": "armor",
    },
    "5.3-actor-npc-ice-devil-2014": {},
    "5.3-actor-npc-wight": {
        "Studded Leather Armor": "armor",
        "Necrotic Sword": "melee",
        "Necrotic Bow": "bow",
    },
    "5.3-actor-vehicle-airship": {"Airship": "vehicle"},
    "5.3-actor-vehicle-apparatus-of-the-crab": {"Apparatus of the Crab": "vehicle"},
    "5.3-item-bullets-firearm": {},
    "5.3-item-half-plate-armor": {"Half Plate Armor": "armor"},
    "5.3-item-longbow": {"Longbow": "bow"},
    "5.3-item-longsword": {"Longsword": "melee"},
    "5.3-item-longsword-plus-1": {"Longsword +1": "melee"},
    "5.3-item-musket": {"Musket": "firearm"},
    "5.3-item-pistol": {"Pistol": "firearm"},
    "5.3-item-plate-armor": {"Plate Armor": "armor"},
    "5.3-item-shield": {"Shield": "shield"},
    "5.3-item-sling": {"Sling": "bow"},
    "5.3-item-smiths-tools": {"Smith's Tools": "tool"},
    "5.3-item-unarmed-strike-2014": {},
    "5.3-item-vorpal-sword-template": {},
    "um5-actor-big-james": {
        "Armor, Carbide Armor": "armor",
        "High-calibre Autoloader": "firearm",
        "Shotgun": "firearm",
        "Semi-Automatic Rifle": "firearm",
    },
    "um5-actor-vehicle-sedan": {"Auto: Generic Sedan (TL1)": "vehicle"},
    "um5-actor-vehicle-tank": {"Auto: Tank": "vehicle"},
    "um5-item-assault-rifle": {"Assault Rifle": "firearm"},
    "um5-item-engineering-kit": {"Kit, Engineering": "tool"},
    "um5-item-nightvision": {"Nightvision": "electronics"},
    "um5-item-revolver": {"Revolver": "firearm"},
    "um5-item-solid-laser-pistol": {"Solid Laser Pistol": "firearm"},
    "um5-item-two-way-radio": {"Two-Way Radio": "electronics"},
}


def read(stem):
    return read_export(sample(f"foundry/dnd5e/{stem}.json").read_bytes())


@pytest.mark.parametrize("stem", TRACKED)
def test_a_sample_tracks_its_gear_and_nothing_else(stem):
    reading = read(stem)
    assert reading.found
    assert not reading.skipped
    assert {found.name: found.kind for found in reading.found if found.tracked} == TRACKED[stem]


@pytest.mark.parametrize(
    ("stem", "traits"),
    [
        ("5.3-item-pistol", {"variety": "manual", "price": 250, "currency": "gp", "weight": 3}),
        ("5.3-item-sling", {"price": 0.1, "weight": None}),
        ("5.3-item-plate-armor", {"protection": 8, "damage_reduction": None}),
        ("5.3-item-shield", {"protection": 2}),
        ("5.3-item-longsword-plus-1", {"protection": None}),
        ("5.3-actor-vehicle-airship", {"size": "very_large", "variety": "aircraft", "top_speed": None}),
        ("5.3-actor-vehicle-apparatus-of-the-crab", {"size": "medium", "top_speed": 5.4864}),
        ("um5-actor-vehicle-sedan", {"size": "medium", "variety": None}),
        ("um5-actor-vehicle-tank", {"size": "very_large"}),
        ("um5-item-assault-rifle", {"variety": "automatic", "price": 300, "weight": 7}),
        ("um5-item-revolver", {"variety": "manual"}),
        ("um5-item-nightvision", {"variety": "night_optic"}),
        ("um5-item-two-way-radio", {"variety": "radio"}),
    ],
)
def test_a_sample_has_the_traits_that_its_sheet_shows(stem, traits):
    (found,) = read(stem).found
    assert found.traits.model_dump(include=set(traits)) == traits


def test_a_stack_is_one_row_under_its_owner():
    javelins = next(found for found in read("5.3-actor-hero-randal").found if found.name == "Javelin")
    assert (javelins.quantity, javelins.equipped, javelins.owner_key) == (8, True, "Actor.RandalLv01000000")


@pytest.mark.parametrize("system", ["dnd5e", "gurps", "t2k4e"])
@pytest.mark.parametrize("stated", [True, False], ids=["as it is", "by shape alone"])
def test_every_sample_goes_to_its_own_adapter(system, stated):
    paths = list(sample(f"foundry/{system}").glob("*.json"))
    adapter = SYSTEMS[system]
    for path in paths:
        document = json.loads(path.read_bytes()) | ({} if stated else {"_stats": {}, "flags": {}})
        with patch.object(adapter, "read", wraps=adapter.read) as spy:
            reading = read_export(json.dumps(document).encode())
        assert (spy.call_count, reading.skipped) == (1, []), path.name
    assert paths
