"""What wear does to fifth-edition play."""

from tests.browser.party import armor, badge, hero, view, weapon

AC = "system.attributes.ac.value"


def test_the_to_hit_penalty_is_labelled_in_the_roll(game):
    mara = game.table.add_actor(hero("Mara", weapon()), owner="Ann")
    game.start()
    ann = game.join("Ann")
    rifle = ann.item(mara, "Rifle")
    sound = ann.attack(rifle, 15)
    game.set(rifle, condition=5)
    worn = ann.attack(rifle, 15)
    assert "Wear" not in sound["formula"]
    assert "- 2[Wear]" in worn["formula"]
    assert worn["total"] == sound["total"] - 2


def test_a_broken_weapon_refuses_from_the_sheet_and_from_an_old_card(game):
    mara = game.table.add_actor(hero("Mara", weapon()), owner="Ann")
    game.start()
    ann = game.join("Ann")
    rifle = ann.item(mara, "Rifle")
    game.set(rifle, condition=10)
    assert ann.attack(rifle, 15) is None
    assert ann.attack(rifle, 15, from_card=True) is None
    assert ann.notifications == ["The Rifle is broken. Repair it on its sheet."] * 2
    assert game.meters(rifle)["uses"] == 0


def test_armor_wears_with_hits_and_loses_protection_and_dexterity(game):
    mara = game.table.add_actor(hero("Mara", armor(value=14)), owner="Ann")
    token = game.table.add_token(mara, 100, 100)
    gm = game.start(canvas=True)
    vest = gm.item(mara, "Kevlar Vest")
    armor_class = [gm.read(mara, AC)]
    for _ in range(9):
        gm.apply_damage(mara, 3, "slashing")
        game.quiet()
        armor_class.append(gm.read(mara, AC))
    assert view(gm, vest)["status"] == badge(gm, token) == "broken"
    #               Condition 1   2   3   4   5   6   7   8   9  10
    assert armor_class == [16, 15, 15, 14, 12, 11, 11, 10, 10, 10]


def test_a_badge_is_for_the_worst_equipped_item_and_scales_with_the_grid(game):
    items = weapon(), weapon("Pistol"), weapon("Musket", equipped=False)
    mara = game.table.add_actor(hero("Mara", *items), owner="Ann")
    scenes = {size: game.table.add_scene(f"Grid {size}", size=size) for size in (50, 200)}
    tokens = {size: game.table.add_token(mara, 0, 0, scene=scene) for size, scene in scenes.items()}
    gm = game.start(canvas=True)
    game.set(gm.item(mara, "Musket"), condition=12)
    game.set(gm.item(mara, "Rifle"), condition=8)
    game.set(gm.item(mara, "Pistol"), condition=2, jammed=True)
    for size, token in tokens.items():
        gm.view(scenes[size])
        assert badge(gm, token) == "jammed"
        assert (
            round(gm.run("(uuid) => fromUuidSync(uuid).object.children.at(-1).width", token)) == 0.38 * size
        )
    gm.update(gm.item(mara, "Musket"), {"system.equipped": True})
    game.quiet()
    assert badge(gm, tokens[200]) == "broken"
