"""What wear does to Twilight: 2000 play. A soldier rolls a d10 and a d8, then ammo dice, then a location."""

import pytest
from playwright.sync_api import expect

from tests.adapters.test_t2k4e_documents import armor, loaded, soldier, vehicle, weapon
from tests.browser.party import keep, view

TORSO = "system.armorRating.torso"


@pytest.fixture
def game(games):
    return games(system="t2k4e", generation=14)


def fire(client, item, *ammo, **options):
    """The base dice show 3 and the ammo dice as given. None if nothing was rolled."""
    faces = [3, 3, *ammo, 2]
    return client.run("standin.player.fire", item, faces, {"ammoDice": len(ammo), **options})


def push(client, roll, *ammo):
    return client.run("standin.player.push", roll["id"], [4, 4, *ammo])


def wound(client, actor, amount, *faces, **attack):
    client.queue_dice(*faces)
    client.run("standin.player.wound", actor, amount, {"damage": amount, **attack})


def counted(game, key):
    game.quiet()
    return game.meters(key)["uses"], game.meters(key)["rounds"]


def test_a_pushed_attack_is_one_use_and_its_rounds_follow_the_magazine(game):
    kasia = game.table.add_actor(soldier("Kasia", *loaded("AK-74", 20)), owner="Ann")
    gm = game.start("twilight2013")
    game.join_gm(beside=gm)
    ann = game.join("Ann")
    rifle, magazine = ann.item(kasia, "AK-74"), ann.item(kasia, "Magazine")

    assert fire(ann, rifle, cancel=True) is None
    push(ann, fire(ann, rifle, 2, 3), 5, 4)
    assert counted(game, rifle) == (1, 5)
    push(ann, fire(ann, rifle, 5), 1)  # The new die gives four rounds back, and costs reliability.
    assert counted(game, rifle) == (2, 14)
    assert ann.read(rifle, "system.reliability.value") == 4
    fire(ann, rifle)
    assert counted(game, rifle) == (3, 15)

    push(ann, fire(ann, rifle, 2, 2), 6, 6)  # Twelve on the dice, and nine in the magazine.
    assert ann.read(magazine, "system.ammo.value") == 0
    assert fire(ann, rifle) is None
    ann.update(magazine, {"system.ammo.value": 4})
    fire(ann, rifle, 6)
    assert counted(game, rifle) == (5, 24)
    assert view(ann, rifle)["status"] == "ok"


def test_a_push_counts_whoever_makes_it_and_whatever_reloads(game):
    kasia = game.table.add_actor(soldier("Kasia", *loaded("AK-74", 30)), owner="Ann")
    gm = game.start("twilight2013")
    ann = game.join("Ann")
    rifle, magazine = ann.item(kasia, "AK-74"), ann.item(kasia, "Magazine")

    burst = fire(ann, rifle, 2)
    game.quiet()
    push(gm, push(gm, burst, 3), 5)
    game.quiet()
    gm.reload()
    burst = fire(ann, rifle, 4)
    assert counted(game, rifle) == (2, 5 + 4)

    ann.reload()
    push(ann, burst, 6)
    game.quiet()
    ann.reload()
    for client in (gm, ann):
        fire(client, rifle)
        game.quiet()
    assert counted(game, rifle) == (4, 30 - ann.read(magazine, "system.ammo.value")) == (4, 5 + 6 + 1 + 1)


def test_wear_costs_die_steps_and_then_refuses_while_reliability_stays_the_systems(game):
    kasia = game.table.add_actor(soldier("Kasia", weapon("AKM"), weapon("Kick")), owner="Ann")
    game.start()
    ann = game.join("Ann")
    rifle = ann.item(kasia, "AKM")
    rolls = []
    for condition in (3, 4, 8):
        game.set(rifle, condition=condition, jammed=False)
        roll = fire(ann, rifle)
        rolls.append((roll["title"], sorted(roll["dice"])))
        game.quiet()
    assert rolls == [
        ("Attack: AKM", [8, 10]),
        ("Attack: AKM (Wear -1)", [8, 8]),
        ("Attack: AKM (Wear -2)", [6, 8]),
    ]

    game.set(rifle, condition=10, jammed=False)
    assert fire(ann, rifle) is None
    assert ann.notifications == ["The AKM is broken. Repair it first."]
    assert fire(ann, ann.item(kasia, "Kick"))["title"] == "Attack: Kick"
    assert ann.read(rifle, "system.reliability.value") == 5
    sheet = ann.open_sheet(rifle)
    expect(sheet.locator(".tab-features").get_by_role("button", name="Repair")).to_be_visible()
    keep(ann, "t2k4e-broken-rifle")

    game.set(rifle, condition=1)
    ann.update(rifle, {"system.reliability.value": 0})
    assert fire(ann, rifle) is None
    assert counted(game, rifle) == (3, 3)


def test_each_token_wears_its_own_guns_and_a_vehicle_its_mounted_one(game):
    table = game.table
    kasia = table.add_actor(soldier("Kasia"), owner="Ann")
    marauder = table.add_actor(soldier("Marauder", *loaded("AKM", 30), type="npc"))
    scout = table.add_actor(vehicle("BRDM", *loaded("KPV", 30, skill="heavyWeapons")), owner="Ann")
    road = table.add_scene("Poland", distance=10, units="km")
    first, second = (table.add_token(marauder, x, 0, linked=False) for x in (0, 100))
    token = table.add_token(scout, 0, 0, linked=False, scene=road)
    gm = game.start("twilight2013")
    ann = game.join("Ann")

    fire(gm, gm.item(first, "AKM"), 4, 3)  # The system does not count an NPC's ammunition.
    fire(gm, gm.item(second, "AKM"))
    assert [counted(game, gm.item(each, "AKM")) for each in (first, second)] == [(1, 7), (1, 1)]

    gun = ann.item(token, "KPV")
    push(ann, fire(ann, gun, 2, gunner=kasia), 5)
    fire(ann, gun, gunner=kasia)
    assert counted(game, gun) == (2, 6)
    assert counted(game, ann.item(scout, "KPV")) == (0, 0)

    ann.move(token, (300, 0))
    game.quiet()
    driven = gun.partition(".Item.")[0]
    assert game.meters(driven)["odometer_km"] == 30
    expect(ann.open_sheet(token).get_by_role("button", name="Hit", exact=True)).to_be_visible()
    keep(ann, "t2k4e-vehicle")


def test_armor_wears_where_it_is_hit_and_only_the_worse_of_wear_and_ablation_counts(game):
    worn = armor("Plate Vest", 3, equipped=True), armor("Helmet", 1, "head", equipped=True)
    items = *worn, armor("Spare Vest", 1)
    kasia = game.table.add_actor(soldier("Kasia", *items), owner="Ann")
    gm = game.start()
    vest, *_ = pieces = [gm.item(kasia, each["name"]) for each in items]

    def conditions():
        game.quiet()
        return [view(gm, piece)["state"]["condition"] for piece in pieces]

    wound(gm, kasia, 2, location="torso", barriers=["2"])
    wound(gm, kasia, 5, location="torso", barriers=["4"], damage=2)
    wound(gm, kasia, 2, location="legs")
    wound(gm, kasia, 1, location="torso", skill="closeCombat", weight=0)
    wound(gm, kasia, 2, location="torso", skill="closeCombat", weight=1, itemType="Blunt")
    assert conditions() == [1, 1, 1]
    wound(gm, kasia, 4, 3, 1)  # The location die shows the torso, and the vest ablates.
    assert conditions() == [2, 1, 1]
    assert (gm.read(vest, "system.rating.value"), gm.read(kasia, TORSO)) == (2, 2)

    wound(gm, kasia, 2, location="torso", skill="closeCombat", weight=1)
    assert conditions() == [3, 1, 1]

    game.set(vest, condition=4)
    gm.reload()
    assert (gm.read(vest, "system.rating.value"), gm.read(kasia, TORSO)) == (2, 1)
    game.set(vest, condition=1)
    assert gm.read(kasia, TORSO) == 2
    game.configure("twilight2013")  # These rules lower no rating until the armor is beyond use.
    game.set(vest, wear=10)
    assert gm.read(kasia, TORSO) == 0


@pytest.mark.parametrize(
    ("old", "new", "missing"),
    [
        ("applyDamageToCharacter", "hurt", "Actor.applyDamageToCharacter"),
        ("get ammoSpent", "get roundsFired", "YearZeroRoll.ammoSpent"),
    ],
)
def test_a_system_that_has_changed_still_rolls_and_the_buttons_take_over(game, old, new, missing):
    def rename(route):
        route.fulfill(response=(response := route.fetch()), body=response.text().replace(old, new))

    kasia = game.table.add_actor(soldier("Kasia", weapon("AKM")), owner="Ann")
    game.start("twilight2013")
    ann = game.join("Ann")
    ann.page.route("**/main.js", rename)  # The stand-in, with its game systems.
    ann.reload()
    rifle = ann.item(kasia, "AKM")

    assert [fire(ann, rifle)["title"] for _ in range(2)] == ["Attack: AKM"] * 2
    [notice] = ann.notifications
    assert missing in notice
    ann.open_sheet(rifle).get_by_role("button", name="Use", exact=True).click()
    assert counted(game, rifle) == (1, 1)
