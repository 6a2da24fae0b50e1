import json

import pytest

from gearwear_adapters import roll20
from gearwear_adapters.files import read_export
from gearwear_adapters.roll20.character import character
from gearwear_adapters.roll20.live.allowlist import allowlist
from gearwear_adapters.roll20.live.chat import shot
from gearwear_adapters.roll20.live.events import AttackEvent, MoveEvent
from gearwear_adapters.roll20.live.moves import kilometres
from gearwear_rules.errors import InvalidError
from tests.roll20.messages import dice
from tests.samples import sample

FEET = 0.0003048
BOTH = {"rname": "Axe", "r1": "$[[4]]", "r2": "$[[1]]"}


def rolled(template, fields, **rolls):
    numbered = {name[1:]: roll["results"] for name, roll in rolls.items()}
    return shot(
        AttackEvent(type="attack", actor={"id": "a"}, template=template, fields=fields, rolls=numbered)
    )


def moved(path, **page):
    page = {"scale_number": 5, "scale_units": "ft", **page}
    return kilometres(MoveEvent(type="move", actor={"id": "a"}, page=page, path=path))


@pytest.mark.parametrize(
    ("mode", "natural"), [("normal", 7), ("advantage", 12), ("disadvantage", 7), ("always", 7)]
)
def test_the_natural_die_is_the_one_that_counts(mode, natural):
    made = rolled("atk", {**BOTH, mode: "1"}, _4=dice(7), _1=dice() if mode == "normal" else dice(12))
    assert (made.natural.result, made.is_ambiguous) == (natural, mode == "always")


def test_a_rerolled_or_grouped_die():
    assert rolled("atk", BOTH, _4=dice(9, dropped=[1])).natural.result == 9
    grouped = {"results": {"rolls": [{"type": "G", "rolls": [dice(3)["results"]["rolls"]]}]}}
    assert rolled("atk", BOTH, _4=grouped).natural.result == 3


@pytest.mark.parametrize("roll", [dice(25), dice(3, sides=6), dice(4, 5), {"results": "junk"}])
def test_with_no_plain_d20_the_server_rolls(roll):
    assert rolled("atk", BOTH, _4=roll).natural is None


def test_the_link_gives_the_name_and_the_row():
    link = "[Bow (Elf&#39;s) [+1]](~-Char|repeating_attack_-MGL9Jio07VBg_nyiwO5_attack_dmg)"
    made = rolled("atk", {**BOTH, "rname": link})
    assert (made.weapon, made.row) == ("Bow (Elf's) [+1]", "-MGL9Jio07VBg_nyiwO5")


@pytest.mark.parametrize(
    ("template", "fields"),
    [
        ("dmg", BOTH),
        ("atkdmg", BOTH),
        ("npcaction", {"rname": "Multiattack"}),
        ("atk", {**BOTH, "spelllevel": "cantrip"}),
        ("5e-shaped", {"title": "Fire Bolt", "attack1": "$[[0]]", "spell": "1"}),
        ("skillRoll", {"type": "Ranged Damage", "skillName": "AKM", "rollResult": "$[[0]]"}),
        ("advancedroll", {"title": "Axe", "action": "repeating_attack attack dmg"}),
    ],
)
def test_damage_and_spells_are_no_attack(template, fields):
    assert rolled(template, fields) is None


def test_gurps_and_shaped_attacks():
    fields = {"type": "Ranged Attack", "skillName": "AKM", "rollResult": "$[[0]]"}
    assert rolled("skillRoll", fields, _0=dice(6, 6, 5, sides=6)).natural.result == 17
    assert rolled("5e-shaped", {"title": "Axe", "attack1": "$[[0]]"}, _0=dice(2)).natural.result == 2


@pytest.mark.parametrize(("said", "rounds"), [("$[[1]]", 8), ("3", 3), ("", 1), ("lots", 1), ("-2", 1)])
def test_a_gurps_attack_has_the_shots_that_the_sheet_asked_for(said, rounds):
    fields = {"type": "Ranged Attack", "skillName": "AKM", "rollResult": "$[[0]]", "shotsFired": said}
    made = rolled("skillRoll", fields, _1={"results": {"total": 8}})
    assert (made.rounds, made.is_melee) == (rounds, False)


@pytest.mark.parametrize(
    ("page", "feet"),
    [
        ({}, 20),
        ({"diagonaltype": "threefive"}, 27.5),
        ({"diagonaltype": "manhattan"}, 35),
        ({"diagonaltype": "pythagorean"}, 25),
        ({"grid_type": "hex"}, 25),
        ({"snapping_increment": 0}, 25),
        ({"snapping_increment": 0.5, "scale_units": "Feet"}, 40),
    ],
)
def test_a_move_is_measured_as_the_page_measures(page, feet):
    assert moved([(-280, 210)], **page) == pytest.approx(feet * FEET)


def test_waypoints_count():
    assert moved([(70, 0), (70, 70), (0, 0)], scale_units="mi") == pytest.approx(15 * 1.609344)


@pytest.mark.parametrize("unit", ["", "in", "hex"])
def test_a_page_with_no_real_scale_says_so(unit):
    with pytest.raises(InvalidError, match="Page Settings"):
        moved([(70, 0)], scale_units=unit)


@pytest.mark.parametrize(
    "stem", ["betterr20-5e-pc-unlinked", "betterr20-5e-shaped-pc", "vttes-v3-5e-pc-french"]
)
def test_what_passes_the_allowlist_gives_the_same_gear_as_the_whole_sheet(stem):
    data = sample(f"roll20/{stem}.json").read_bytes()
    sheet = json.loads(data).get("char") or json.loads(data)["character"]
    allowed = allowlist(roll20.UNMAPPED)

    def passes(name):
        if not name.startswith("repeating_"):
            return name in allowed["attributes"]
        _, section, rest = name.split("_", 2)
        return rest[21:] in allowed["rows"].get(section, ())

    kept = [(each["name"], each["current"]) for each in sheet["attribs"] if passes(each["name"].lower())]
    live = roll20.read_character(character(sheet.get("id") or sheet["oldId"], sheet["name"], kept))
    assert live.found == read_export(data).found
    assert len(kept) < len(sheet["attribs"]) / 4
