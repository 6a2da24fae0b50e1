"""The stand-in must be as unforgiving as Foundry, or the tests that run in it prove nothing."""

import json

import pytest
from playwright.sync_api import Error, expect

RANGER = {
    "name": "Ranger",
    "type": "character",
    "system": {"abilities": {"dex": {"value": 16}}, "tools": {"tinker": {"value": 1}}},
    "items": [
        {"name": "Rifle", "type": "weapon", "system": {"equipped": True, "type": {"value": "martialR"}}},
        {
            "name": "Vest",
            "type": "equipment",
            "system": {"equipped": True, "type": {"value": "medium"}, "armor": {"value": 14, "dex": 2}},
        },
    ],
}
RECORD = "(hook) => { window.seen ??= []; Hooks.on(hook, (...args) => void seen.push([hook, ...args])); }"


@pytest.fixture
def probe(tmp_path):
    """A module that does nothing but exist."""
    (tmp_path / "module.json").write_text(json.dumps({"id": "probe", "socket": True}))
    return tmp_path


@pytest.fixture
def table(tables, probe):
    return tables(module=probe)


def test_players_cannot_write_what_is_not_theirs(table):
    actor = table.add_actor(RANGER)
    table.add_user("Ann")
    ann = table.join("Ann", canvas=False)
    with pytest.raises(Error, match="lacks permission"):
        ann.update(ann.item(actor, "Rifle"), {"name": "Mine"})
    ann.run("() => game.settings.register('probe', 'rule', {scope: 'world'})")
    with pytest.raises(Error, match="lacks permission"):
        ann.run("() => game.settings.set('probe', 'rule', 1)")


@pytest.mark.parametrize("generation", [13, 14])
def test_flags_merge_and_survive_a_reload(tables, probe, generation):
    table = tables(module=probe, generation=generation)
    actor = table.add_actor(RANGER)
    gm = table.join(canvas=False)
    gm.update(actor, {"flags.probe.view": {"a": 1, "b.c": 2, "d": 3}})
    gm.update(actor, {"flags.probe.view": {"a": 4}})
    gm.run("(uuid) => fromUuidSync(uuid).unsetFlag('probe', 'view.d')", actor)
    gm.reload()
    assert gm.read(actor, "flags.probe.view") == {"a": 4, "b": {"c": 2}}

    gm.update(actor, {"flags.probe.-=view": None})
    assert len(table.take_problems()) == (generation == 14)


def test_an_unlinked_token_inherits_an_item_until_it_changes_it(table):
    actor = table.add_actor(RANGER)
    first, second = (table.add_token(actor, x, 0, linked=False) for x in (0, 100))
    gm = table.join(canvas=False)
    rifles = [gm.item(owner, "Rifle") for owner in (actor, first, second)]
    gm.update(rifles[1], {"system.quantity": 2})
    gm.update(rifles[0], {"system.quantity": 3})
    assert [gm.read(rifle, "system.quantity") for rifle in rifles] == [3, 2, 3]

    gm.give(rifles[2], first)
    assert [gm.read(token, "actor.items.size") for token in (first, second)] == [3, 1]


def test_the_socket_names_the_sender_and_skips_the_sending_tab(table):
    sender = table.join(canvas=False)
    tabs = [sender, table.join(canvas=False, beside=sender)]
    for tab in tabs:
        tab.run("() => { window.seen = []; game.socket.on('module.probe', (...args) => seen.push(args)); }")
    sender.run("() => game.socket.emit('module.probe', 'hello')")
    assert [tab.run("() => seen") for tab in tabs] == [[], [["hello", sender.user_id]]]


def test_errors_in_hooks_and_missing_translations_are_problems(table):
    gm = table.join(canvas=False)
    gm.run("() => Hooks.on('updateWorldTime', () => game.i18n.localize('GEARWEAR.Nothing').no.such)")
    gm.advance_time(60)
    missing, thrown = table.take_problems()
    assert "GEARWEAR.Nothing" in missing
    assert "updateWorldTime" in thrown


def test_a_whisper_reaches_everyone_and_a_kept_id_is_unique(table):
    table.add_user("Ann")
    gm, ann = table.join(canvas=False), table.join("Ann", canvas=False)
    whisper = "() => ChatMessage.create({_id: 'a'.repeat(16), whisper: [game.userId]}, {keepId: true})"
    gm.run(whisper)
    assert (gm.chat.count(), ann.chat.count(), ann.run("() => game.messages.size")) == (1, 0, 1)
    with pytest.raises(Error, match="already exists"):
        gm.run(whisper)


def test_a_drag_is_one_move_per_checkpoint_in_its_own_scene(table):
    overland = table.add_scene("Overland", distance=10, units="km")
    token = table.add_token(table.add_actor(RANGER, owner="Ann"), 0, 0, scene=overland)
    gm, ann = table.join(canvas=False), table.join("Ann", canvas=False)
    gm.run(RECORD, "moveToken")
    ann.move(token, (200, 0), (200, 300))
    ann.undo_move(token)
    legs = gm.run("() => seen.map(([, , leg]) => [leg.method, leg.passed.distance, leg.chain.length])")
    assert legs == [["dragging", 20, 0], ["dragging", 30, 1], ["undo", 0, 0]]


def test_attacks_take_penalties_and_vetoes(table):
    actor = table.add_actor(RANGER)
    gm = table.join(canvas=False)
    rifle = gm.item(actor, "Rifle")
    gm.run(RECORD, "dnd5e.rollAttackV2")
    gm.run("() => Hooks.on('dnd5e.preRollAttackV2', ({rolls}) => { rolls[0].parts = ['-2[Worn]']; })")
    rolled = gm.attack(rifle, 4, 15, advantage=True)
    assert rolled == {"formula": "1d20adv - 2[Worn] + 3 + 2", "total": 18, "die": 15}
    assert gm.attack(rifle, cancel=True) is None
    gm.run("() => Hooks.on('dnd5e.preUseActivity', () => false)")
    assert gm.attack(rifle) is None
    assert gm.attack(rifle, from_card=True)
    assert gm.run("() => seen.length") == 2


@pytest.mark.parametrize("generation", [13, 14])
def test_checks_damage_and_armor_class(tables, probe, generation):
    table = tables(module=probe, generation=generation)
    actor = table.add_actor(RANGER)
    gm = table.join(canvas=False)
    assert gm.tool_check(actor, "tinker", 10)["total"] == 15
    assert gm.roll_damage(gm.item(actor, "Rifle"), 4)["total"] == 7
    gm.preview_damage(actor, 4, "slashing")
    gm.apply_damage(actor, 4, "slashing")
    assert gm.read(actor, "system.attributes.hp.value") == 6
    dent = {"key": "system.attributes.ac.bonus", "mode": 2, "value": "-1"}
    table.create("ActiveEffect", {"name": "Dent", "changes": [dent]}, actor)
    assert gm.read(actor, "system.attributes.ac.value") == 15


@pytest.mark.parametrize("sheets", ["V1", "V2"])
def test_a_sheet_saves_on_change_and_drops_what_was_injected(tables, probe, sheets):
    table = tables(module=probe, sheets=sheets)
    actor = table.add_actor(RANGER)
    gm = table.join(canvas=False)
    rifle = gm.item(actor, "Rifle")
    sheet = gm.open_sheet(rifle)
    sheet.locator(".sheet-header").evaluate("(header) => header.append('Injected')")
    sheet.get_by_label("Quantity").fill("5")
    sheet.get_by_label("Quantity").blur()
    expect(sheet).not_to_contain_text("Injected")
    assert gm.read(rifle, "system.quantity") == 5


def test_a_redraw_destroys_what_a_module_added_to_a_token(table):
    token = table.add_token(table.add_actor(RANGER), 300, 300)
    gm = table.join()
    gm.run("() => { window.badge = canvas.tokens.placeables[0].addChild(new PIXI.Graphics()); }")
    gm.hover(token)
    gm.page.wait_for_function("canvas.tokens.placeables[0].hover")
    expect(gm.open_hud(token).locator(".col.left")).to_be_visible()
    gm.run("() => canvas.tokens.placeables[0].renderFlags.set({redraw: true})")
    gm.page.wait_for_function("badge.destroyed")
