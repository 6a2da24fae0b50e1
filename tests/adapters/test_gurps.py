"""GURPS Game Aid's rows, Items and attacks. The builders here serve the browser tests too."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gearwear_adapters.files import read_export
from gearwear_adapters.foundry import read_document
from tests.samples import sample


def table(*rows):
    return {f"{position:05}": each for position, each in enumerate(rows)}


def row(name, uuid="", **fields):
    return {"name": name, "uuid": uuid, "count": "1", "equipped": True, "contains": {}} | fields


def shot(name, rof="3", **fields):
    return {
        "name": name,
        "import": "12",
        "damage": "2d pi",
        "rof": rof,
        "rcl": "2",
        "shots": "15+1(3)",
    } | fields


def blow(name, **fields):
    return {"name": name, "import": "12", "damage": "1d cr"} | fields


def equipment(identifier, name, **system):
    return {"_id": identifier, "name": name, "type": "equipment", "system": {"eqt": row(name)} | system}


def character(*carried, name="Mara", other=(), items=(), **tables):
    system = {
        "attributes": {each: {"value": 11} for each in ("ST", "DX", "IQ", "HT")},
        "HP": {"value": 100},
        "FP": {"value": 100},
        "equipment": {"carried": table(*carried), "other": table(*other)},
    }
    tables = {key: table(*rows) for key, rows in ({"melee": (), "ranged": ()} | tables).items()}
    return {"name": name, "type": "character", "system": system | tables, "items": list(items)}


def gcs_equipment(identifier, name, **system):
    """With the defaults of version 1.0's schema."""
    blank = {"carried": True, "equipped": True, "quantity": 1, "tags": [], "baseValue": "", "baseWeight": ""}
    return {"_id": identifier, "name": name, "type": "gcsEquipment", "system": blank | system}


def gcs_actor(type, *items, name="Mara"):
    return {"name": name, "type": type, "system": {"version": 5, "tid": "t"}, "items": list(items)}


def read(document, uuid="Actor.a"):
    reading = read_document("gurps", uuid, document)
    assert not reading.skipped
    return {found.key.removeprefix("Actor.a."): found for found in reading.found}


def kinds(document):
    return {found.name: found.kind for found in read(document).values() if found.tracked}


@pytest.mark.parametrize(
    ("stem", "tracked"),
    [
        ("1.0-alpha-actor-alice", {}),
        (
            "classic-actor-alice",
            {
                "Throwing Axe": "melee",
                "Leather Jacket": "armor",
                "Leather Pants": "armor",
                "Crossbow": "bow",
                "Squirt Carbine": "firearm",
            },
        ),
        (
            "0.12-fvtt-Actor-gurren-alexander",
            {
                "Izhmash AKS-74U, 5.45x39mm (23 bullets)": "firearm",
                "H&K PSG1, 7.62x51mm": "firearm",
                "Glock 19, 9x19mm (3 bullet)": "firearm",
                "H&K MP5K, 9x19mm  (28 bullet)": "firearm",
                "Crowbar, 3'": "melee",
                "Stun Baton": "melee",
                "Boots": "armor",
                "Leather Jacket, Reinforced": "armor",
                "Alpha Elite Series 1 Concealable Vest": "armor",
                "Mini-Flashlight": "electronics",
                "Cell Phone": "electronics",
                "Radio, Hand": "electronics",
            },
        ),
    ],
)
def test_a_sample_tracks_its_gear_once_and_nothing_else(stem, tracked):
    reading = read_export(sample(f"foundry/gurps/{stem}.json").read_bytes())
    assert not reading.skipped
    assert sorted((found.name, found.kind) for found in reading.found if found.tracked) == sorted(
        tracked.items()
    )


def test_rows_are_found_at_any_depth_and_keyed_by_id():
    pouch = row("Pouch", "p", collapsed=table(row("Radio", "r", cost="NaN", weight="1.5", count=2)))
    found = read(character(row("Pack", "k", contains=table(pouch)), other=[row("Rifle", "g", cost="900")]))
    assert list(found) == ["Row.k", "Row.p", "Row.r", "Row.g"]
    radio, rifle = found["Row.r"], found["Row.g"]
    assert (radio.quantity, radio.traits.price, radio.traits.weight, radio.equipped) == (2, None, 1.5, True)
    assert (rifle.traits.price, rifle.equipped) == (900, False)


def test_rows_without_a_usable_id_get_distinct_keys_without_dots():
    rows = row("Colt .45 (7 rounds)"), row("Colt .45", "a.b"), row("Fusil é 銃"), row("A", "x"), row("B", "x")
    assert list(read(character(*rows))) == [
        *("Row.name-colt-45", "Row.name-colt-45~2", "Row.name-fusil-é-銃", "Row.x", "Row.x~2")
    ]


def test_a_row_and_its_item_are_one_thing_which_reads_alike_on_its_own():
    gun = equipment("i", "Type 9", ranged=table(shot("Type 9", "12")))
    found = read(
        character(row("Type 9 (4 left)", "u", itemid="i"), row("Axe", "x", itemid="gone"), items=[gun])
    )
    assert list(found) == ["Item.i", "Row.x"]
    for each in (found["Item.i"], read(gun, "Actor.a.Item.i")["Item.i"]):
        assert (each.kind, each.traits.variety, each.owner_key) == ("firearm", "automatic", "Actor.a")


@pytest.mark.parametrize(
    ("gear", "attack"),
    [
        ("AKM, 7.62x39mm (23 bullets)", "AKM, 7.62x39mm"),
        ("Dad's old Winchester", "Winchester"),
        ("Mauser", "Mauser C96 [/r 1d]"),
        ("pistol,  AUTO", "Auto Pistol"),
    ],
)
def test_an_attack_finds_its_gear_although_the_names_have_drifted(gear, attack):
    (found,) = read(character(row(gear, "g"), ranged=[shot(attack)])).values()
    assert (found.key, found.kind, found.aliases) == ("Actor.a.Row.g", "firearm", [attack])


def test_a_renamed_row_keeps_the_attacks_that_it_was_imported_with():
    (found,) = read(character(row("Vera", "g", originalName="Callahan"), ranged=[shot("Callahan")])).values()
    assert (found.name, found.kind, found.aliases) == ("Vera", "firearm", ["Callahan"])


def test_an_attack_takes_the_one_in_hand_and_never_ammunition_or_another_weapon():
    rows = [row("Pistol", "spare", equipped=False), row("Pistol", "held")]
    rows += [row("Crossbow Bolts", "bolts"), row("Large Knife", "large")]
    attacks = {
        "ranged": [shot("Pistol"), shot("Crossbow", "1")],
        "melee": [blow("Knife"), blow("Large Knife")],
    }
    assert {key: found.aliases for key, found in read(character(*rows, **attacks)).items()} == {
        "Row.spare": [],
        "Row.held": ["Pistol"],
        "Row.bolts": [],
        "Row.large": ["Large Knife"],
        "Row.attack-knife": ["Knife"],
        "Row.attack-crossbow": ["Crossbow"],
    }


def test_a_bestiary_entry_has_weapons_only_where_its_attacks_show_one():
    natural = "Natural Attacks", "Unarmed", "Punch", "Sharp Claws", "Brawling", "Rifle Butt", "Force Blade"
    melee = [*map(blow, natural), blow("Spear"), blow("Spear", mode="2H"), blow("Kusari", st="8")]
    ranged = [shot("Zastava M70", "10"), shot("Frag Grenade"), shot("Fire Bolt"), shot("Acid Jet", shots="")]
    ranged += [shot("Spear", "1", shots="T(1)"), shot("Eye Blaster", fromItem="trait")]
    npc = character(melee=melee, ranged=ranged, ads=[row("Force Blade")], spells=[row("Fire Bolt")])
    assert kinds(npc) == {"Spear": "melee", "Kusari": "melee", "Zastava M70": "firearm"}


def test_categories_and_garments_tell_what_names_alone_do_not():
    filed = {"XM-7": "Firearms", "Frontier 3": ["Tools"], "Glock 17, spare": "Clips and Magazines"}
    rows = [row(name, categories=categories) for name, categories in filed.items()]
    rows += [
        row(name)
        for name in ("Dinner Jacket", "Leather Belt", "Pot Helm", "Small Shield", "Uzi 32-round clip")
    ]
    assert kinds(character(*rows, melee=[blow("Small Shield")])) == {
        "XM-7": "firearm",
        "Frontier 3": "tool",
        "Pot Helm": "armor",
        "Small Shield": "shield",
    }


def test_armor_says_what_it_stops_and_where():
    (vest,) = read(
        equipment("i", "Second Chance", bonuses="DR +8 *Torso\nDR+2 arms\nDX -1"), "Item.i"
    ).values()
    assert (vest.kind, vest.traits.damage_reduction, vest.aliases) == ("armor", 8, ["@arm", "@torso"])


def test_version_one_keeps_gear_in_items_and_attacks_in_their_actions():
    def item(identifier, name, **system):
        system = {"count": 1, "equipped": True, "_carried": True} | system
        return {"_id": identifier, "name": name, "type": "equipment", "system": system}

    burst = {"type": "rangedAttack", "damage": ["5d pi"], "rateOfFire": {"mode1": {"shotsPerAttack": 10}}}
    actor = character(
        items=[
            item("gun", "Galil", cost=800, actions={"a": burst}),
            item("box", "Crate", _carried=False, containedBy="dart"),
            item("dart", "Plumbata", actions={"a": {"type": "rangedAttack", "shots": {"thrown": True}}}),
            item("chest", "Chest", _carried=False),
            item("radio", "Radio", containedBy="chest"),
        ]
    )
    found = read(actor)
    assert kinds(actor) == {"Galil": "firearm", "Plumbata": "melee", "Radio": "electronics"}
    assert (found["Item.gun"].traits.variety, found["Item.gun"].traits.price) == ("automatic", 800)
    assert (found["Item.gun"].equipped, found["Item.radio"].equipped) == (True, False)


@pytest.mark.parametrize("type", ["gcsCharacter", "gcsLoot"])
def test_version_one_has_types_that_follow_gcs(type):
    burst = {"type": "rangedAttack", "damage": ["5d pi"], "rateOfFire": {"mode1": {"shotsPerAttack": 10}}}
    covers = {"type": "drBonus", "amount": 12, "locations": ["torso", "vitals"]}
    actor = gcs_actor(
        type,
        gcs_equipment("gun", "Galil", baseValue="1,200", baseWeight="4.5 kg", actions={"a": burst}),
        gcs_equipment("vest", "Second Chance", features={"f": covers}, baseValue="self.level * 9"),
        gcs_equipment("pack", "Pack", carried=False),
        gcs_equipment(
            "spare", "Fine @Blade@", replacements={"Blade": "Knife"}, quantity=3, containedBy="pack"
        ),
        gcs_equipment("rounds", "Galil Drum", tags=["Ammunition"]),
    )
    assert kinds(actor) == {"Galil": "firearm", "Second Chance": "armor", "Fine Knife": "melee"}
    gun, vest, knife = (read(actor)[f"Item.{each}"] for each in ("gun", "vest", "spare"))
    assert (gun.traits.variety, gun.traits.price, gun.traits.weight) == ("automatic", 1200, 9)
    assert (vest.traits.damage_reduction, vest.traits.price, vest.aliases) == (
        12,
        None,
        ["@torso", "@vitals"],
    )
    assert (gun.equipped, knife.equipped, knife.quantity) == (True, False, 3)
    exported = json.dumps([actor, gcs_equipment("alone", "Revolver")]).encode()
    assert sum(found.tracked for found in read_export(exported).found) == 4


def test_a_character_named_like_a_vehicle_is_offered_but_not_tracked():
    (truck,) = read(character(name="Pickup Truck")).values()
    assert (truck.key, truck.kind, truck.tracked, truck.traits.size) == ("Actor.a", "vehicle", False, "large")


def test_a_file_that_names_no_system_is_known_by_its_shape():
    documents = [character(row("Rifle")), equipment("i", "Revolver")]
    assert [found.kind for found in read_export(json.dumps(documents).encode()).found] == ["firearm"] * 2


_FIELDS = (
    "name uuid itemid fromItem count cost categories contains collapsed rof shots st eqt actions bonuses type"
)
_ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=8) | st.sampled_from(["Rifle", "i", "()"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_FIELDS.split()), inner, max_size=6)
    ),
    max_leaves=15,
)


@given(_ANYTHING, _ANYTHING, _ANYTHING)
def test_odd_values_never_crash_it_or_share_a_key(carried, attack, system):
    item = {"_id": "i", "name": "Thing", "type": "equipment", "system": system}
    actor = character(carried, row("Rifle", contains=carried), ranged=[attack], items=[item])
    keys = [found.key for found in read_document("gurps", "Actor.a", actor).found]
    assert len(set(keys)) == len(keys) >= 2
