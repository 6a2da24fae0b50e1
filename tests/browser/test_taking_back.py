"""What the tabletop takes back, Gearwear takes back too."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import car, cards, hero, view, weapon, worn_armor


@pytest.mark.parametrize("how", ["midi", "chat"])
@pytest.mark.parametrize(("first", "second"), [(1, 15), (15, 1)])
def test_a_reroll_replaces_the_first_die(game, how, first, second):
    mara = game.table.add_actor(hero("Mara", weapon()), owner="Ann")
    gm = game.start(options={"falter_up_to": 0})
    ann = game.join("Ann")
    rifle = ann.item(mara, "Rifle")
    if how == "midi":
        ann.do("midiAttack", rifle, [first], {"reroll": second})
    else:
        ann.attack(rifle, first)
        game.quiet()
        gm.do("rerollInChat", second)
    game.quiet()
    now = view(ann, rifle)
    assert (now["state"]["jammed"], now["meters"]["rounds"]) == (second == 1, 1)
    expect(ann.chat.locator(".gw-card.gw-undone")).to_have_count(int(first == 1))


def test_damage_that_is_taken_back_wears_nothing_but_healing_mends_nothing(game):
    mara = game.table.add_actor(hero("Mara", weapon(), worn_armor()), owner="Ann")
    gm = game.start()
    rifle, vest = (gm.item(mara, name) for name in ("Rifle", "Kevlar Vest"))

    def condition():
        game.quiet()
        return view(gm, vest)["state"]["condition"]

    gm.roll_damage(rifle, 5)
    gm.do("useTray", mara, {"apply": True})
    assert condition() == 2
    gm.do("useTray", mara, {"apply": True, "multiplier": -1})
    assert condition() == 1

    gm.do("midiApplyDamage", gm.do("midiCalculateDamage", mara))
    assert condition() == 2
    for button, expected in ("Reverse", 1), ("Reverse", 1), ("Apply all", 2):
        gm.chat.get_by_role("button", name=button).click()
        assert condition() == expected
    gm.apply_damage(mara, 7, "healing")
    assert condition() == 2


def test_undoing_a_teleport_leaves_the_drive_between_the_same_places(game):
    truck = game.table.add_actor(car("Truck"), owner="Ann")
    token = game.table.add_token(truck, 0, 0, scene=game.table.add_scene("Road", distance=1, units="km"))
    gm = game.start()
    gm.move(token, (300, 0))
    gm.move(token, (0, 0), action="displace")
    gm.move(token, (300, 0), action="blink")
    for km in (3, 3, 0):
        gm.undo_move(token)
        game.quiet()
        assert game.meters(truck)["odometer_km"] == km


def test_a_jam_on_a_hidden_midi_card_is_told_to_the_gm_alone(game):
    mara = game.table.add_actor(hero("Mara", weapon()), owner="Ann")
    gm = game.start()
    ann = game.join("Ann")
    ann.do("midiAttack", ann.item(mara, "Rifle"), [1], {"whisper": [gm.user_id]})
    game.quiet()
    assert (cards(gm).count(), cards(ann).count()) == (1, 0)
