import hashlib
import hmac
import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.roll20.game import PISTOL, RANGER, Game
from tests.roll20.messages import atk, dice, row_id, rows

expect.set_options(timeout=20_000)

BANDIT = "-Bandit0000000000000"


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture
def game(playwright, tmp_path):
    made = Game(playwright, tmp_path)
    yield made
    assert made.close() == []


def chat(page):
    return page.locator("#textchat")


def uses(game, key=PISTOL):
    return (game.item(key) or {"meters": {"uses": 0}})["meters"]["uses"]


def jam(game):
    """A natural 1 may wear the pistol or jam it, as the server's own die falls."""
    for _ in range(40):
        before = game.ask("set", item=PISTOL, state={"condition": 2})["items"][0]["meters"]["uses"]
        game.fire(1)
        game.until(lambda: uses(game) > before)  # noqa: B023
        if game.item(PISTOL)["status"] == "jammed":
            return
    raise AssertionError("It never jammed.")


def test_a_pistol_jams_is_marked_and_one_click_repairs_it(game):
    game.change(
        "token-1", {"statusmarkers": "red@2,undefined@f", "tooltip": "Owes Bob", "show_tooltip": True}
    )
    gm, ann = game.launch()
    gm.locator("textarea").fill("The door creaks and")
    jam(game)
    game.until(lambda: game.markers() == "red@2,undefined@f,spanner")
    assert re.fullmatch(r"Owes Bob ⚙ Pistol: jammed \(Condition \d\)", game.get("token-1")["tooltip"])
    game.fire(15)
    expect(ann.get_by_role("link", name="Clear jam")).to_be_visible()
    expect(chat(ann)).to_contain_text("That attack with the Pistol has -1 to hit.")
    expect(chat(ann)).to_contain_text("The Pistol is jammed, and cannot be used.")

    game.ask("set", item=PISTOL, state={"condition": 2})
    ann.locator("textarea").fill("!wear")
    ann.get_by_role("button", name="Send").click()
    repair = ann.locator(".private").get_by_role("link", name="Repair")
    expect(repair.locator("..")).to_contain_text(re.compile(r"Target \d+ · \d+% success"))
    repair.dblclick()
    game.until(lambda: game.markers() == "red@2,undefined@f")
    expect(chat(ann)).to_contain_text("has changed since that was offered")
    game.shoot(ann, "roll20-chat")

    assert game.get("token-1")["tooltip"] == "Owes Bob"
    assert game.item(PISTOL)["status"] == "ok"
    assert game.ask("stock")["stock"]["firearm_parts"] < 20
    assert [row["cause"] for row in game.ask("history", item=PISTOL)["history"]].count("act") == 1
    expect(gm.locator("textarea")).to_have_value("The door creaks and")
    expect(gm.locator(".message", has_text="GEARWEAR-RELAY").locator("visible=true")).to_have_count(0)


def test_with_the_server_off_for_the_middle_everything_counts_once(game):
    gm, ann = game.launch()
    jam(game)
    game.ask("set", item=PISTOL, state={"condition": 2})
    game.command("ann", "!wear")
    repair = ann.locator(".private").get_by_role("link", name="Repair")
    expect(repair).to_be_visible()
    fired = uses(game)

    game.server.kill()
    game.until(lambda: len(game.frames("!wear-relay")) and game.is_idle())
    repair.click()
    for _ in range(30):
        game.fire(15)
    expect(chat(gm)).to_contain_text("is not answering")
    game.start()  # The sandbox restarts too.
    assert game.markers() == "spanner"
    game.server.start()

    game.until(lambda: game.markers() == "" and game.is_idle())
    assert (uses(game), game.item(PISTOL)["status"]) == (fired + 30, "ok")


def test_a_lost_answer_and_a_closed_tab_count_nothing_twice(game):
    gm, _ = game.launch()
    second = game.open("gm")
    game.open("gm", game="another")
    game.sandbox.wait_for_timeout(1500)
    game.sandbox.evaluate("""() => { game.lose = ({ type }) => type === "api" && !(game.lose = null) }""")
    game.fire(15)
    game.until(lambda: uses(game) == 1 and game.is_idle())
    gm.close()
    game.fire(15)
    game.until(lambda: uses(game) == 2 and game.is_idle())
    second.close()
    game.fire(15)
    game.open("gm")
    game.until(game.is_idle)
    assert uses(game) == 3


def test_a_player_can_neither_forge_nor_replay(game):
    _, ann = game.launch()
    bob = game.open("bob")
    game.ask("set", item=PISTOL, state={"condition": 3})
    game.command("ann", "!wear")
    button = ann.get_by_role("link", name="Repair").get_attribute("href")
    game.command("ann", "!wear use pistol 3")
    game.until(lambda: uses(game) == 1 and game.is_idle())
    cards = chat(ann).locator(".message", has_text="Gearwear:")
    before, said = game.item(PISTOL), cards.count()

    key = re.search(r'KEY = "(\w+)"', game.script)[1]
    for frame in game.frames("GEARWEAR-RELAY"):
        signed, _, signature = frame.rpartition(" ")
        assert (
            signature
            == hmac.new(key.encode(), f"GEARWEAR-RELAY {signed}".encode(), hashlib.sha256).hexdigest()
        )
        session, number, rest = frame.split(" ", 2)
        game.say("bob", f"/w gm GEARWEAR-RELAY {frame}")
        game.say("bob", f"/w gm GEARWEAR-RELAY {session} {int(number) + 99} {rest}")
    answers = game.frames("!wear-relay")
    for frame in answers:
        game.say("bob", f"!wear-relay {frame}")
    game.deliver(atk(RANGER, row_id(5), "Pistol", 1, player="bob"))
    game.say("bob", button)
    expect(chat(bob)).to_contain_text("You do not control that.")
    game.say("bob", "!wear undo")
    expect(chat(bob)).to_contain_text("Only the GM can do that.")

    assert game.item(PISTOL) == before
    assert cards.count() == said
    assert len(game.frames("!wear-relay")) == 2 * len(answers) + 1  # The replays, and the one answer to Bob.
    token = re.search(r'"token": "(.+?)"', (game.extension / "scripts/pairing.js").read_text())[1]
    assert key not in game.overheard()
    assert token not in game.overheard()


def test_nothing_that_the_gm_has_hidden_passes(game):
    actions = rows(
        "npcaction", {"name": "Scimitar", "attack_flag": "on"}, {"name": "Hidden Pistol", "attack_flag": 1}
    )
    game.character(BANDIT, "The Duke in Disguise", [["npc", 1], ["npc_actype", "elven mail"], *actions])
    game.add("graphic", "token-2", represents=BANDIT, name="The Duke in Disguise")
    game.add("graphic", "ambusher", represents=BANDIT, layer="gmlayer")
    game.add("graphic", "elsewhere", represents=BANDIT, _pageid="lair")
    gm, _ = game.launch()
    whispered = atk(BANDIT, row_id(1), "Hidden Pistol", 1, player="gm", template="npcatk")
    game.deliver({**whispered, "type": "whisper", "target": "gm"})
    game.deliver(atk(BANDIT, row_id(0), "Scimitar", 15, player="gm", template="npcatk"))
    game.say("ann", "/w gm I pick a pocket")
    game.fire(15, rname="Hex", spelllevel="1")
    game.deliver({**atk(RANGER, row_id(5), "Pistol", 17), "type": "whisper", "target": "gm"})
    game.command("gm", "!wear", "ambusher")
    expect(chat(gm)).to_contain_text("leaves alone what players cannot see")
    game.until(lambda: uses(game, "Roll20.token-2.attack-scimitar") == 1 and uses(game) == 1)

    heard = game.overheard()
    hidden = (
        "Duke",
        "Hidden",
        "elven",
        "ambusher",
        "elsewhere",
        "pocket",
        "Hex",
        "heir",
        "Stolen",
        "secret",
        '"v":17',
    )
    assert "Scimitar" in heard
    assert [word for word in hidden if word in heard] == []

    game.command("gm", "!wear share", "token-2")
    game.until(lambda: game.item(f"Roll20.{BANDIT}.armor-elven-mail"))
    assert "Duke" not in game.overheard()


def test_the_gm_is_asked_which_token_attacked_unless_one_has_the_turn(game):
    game.character(BANDIT, "Bandit", [["npc", 1]])
    for token in ("token-2", "token-3"):
        game.add("graphic", token, represents=BANDIT, name="Bandit", showplayers_name=True)
    gm, _ = game.launch()
    swing = atk(BANDIT, row_id(0), "Scimitar", 15, player="gm", template="npcatk")
    game.deliver(swing)
    gm.get_by_role("link", name="Bandit 2").dblclick()
    expect(chat(gm)).to_contain_text("counted already")
    game.change("campaign", {"initiativepage": True, "turnorder": '[{"id":"token-2","pr":"9"}]'})
    for _ in range(2):
        game.deliver(swing)
    game.until(game.is_idle)
    assert [uses(game, f"Roll20.{token}.attack-scimitar") for token in ("token-2", "token-3")] == [2, 1]


def test_a_vehicle_wears_by_its_path_and_the_workshop_moves_its_marker(game):
    game.change("page", {"scale_number": 2, "scale_units": "km"})
    game.character("-Truck", "Truck", [["npc", "1"], ["is_vehicle", "1"]], controlledby="all")
    game.add("graphic", "truck", represents="-Truck", left=1234, top=35)
    game.launch()
    game.until(lambda: "-Truck" in game.memory()["vehicles"])
    game.change("truck", {"left": 1234 + 210, "top": 35 + 140, "lastmove": "1234,35,1444,35"})
    game.change("truck", {"statusmarkers": "red"})
    game.change("truck", {"top": 35 + 210})  # By an arrow key, with the old `lastmove` still there.
    game.change("token-1", {"left": 700})
    game.change("truck", {"layer": "gmlayer"})
    game.change("truck", {"left": 0})
    game.change("truck", {"layer": "objects"})
    game.until(game.is_idle)
    assert game.item("Roll20.-Truck")["meters"]["odometer_km"] == 12
    assert "1234" not in game.overheard()

    game.ask("set", item="Roll20.-Truck", state={"condition": 10})
    game.until(lambda: game.markers("truck") == "red,broken-shield")


def test_no_name_becomes_a_roll_or_a_command_and_a_long_sheet_arrives_whole(game):
    name = "[[1d20]] @{x|y} %{z} ?{q} <b>[a](!b) *Sword*\n/me é😀\ud83d Dagger"
    many = rows("inventory", *({"itemname": f"Radio {number}"} for number in range(300)), first=100)
    game.character("-Odd", "&{template:x}", many, controlledby="bob")
    fields = {"_characterid": "-Odd", "name": f"repeating_inventory_{row_id(0)}_itemname", "current": name}
    game.sandbox.evaluate("(json) => game.add('attribute', 'odd', JSON.parse(json))", json.dumps(fields))
    game.change("bob", {"_displayname": 'Bob" [[1d6]]'})
    gm, _ = game.launch()
    game.until(lambda: game.item(f"Roll20.-Odd.{row_id(399).lower()}"))
    game.command("bob", "!wear show dagger")
    expect(chat(gm)).to_contain_text("[[1d20]] @{x|y} %{z} ?{q} <b>[a](!b) *Sword* /me é😀")
    game.command("bob", "!wear [[1d20]]")
    expect(chat(gm)).to_contain_text("There is no command called '[[1d20]]'")

    game.change("odd", {"current": "Longsword"})
    game.until(lambda: game.item(f"Roll20.-Odd.{row_id(0).lower()}")["name"] == "Longsword")
    game.remove("-Odd")
    game.until(lambda: game.item(f"Roll20.-Odd.{row_id(0).lower()}")["archived"])


def test_the_2024_sheet_gives_only_its_gear_and_its_attacks_count(game):
    records = {
        "sword": {
            "type": "Item",
            "name": "Longsword",
            "weaponData": {"category": "Melee"},
            "description": "Cursed",
        },
        "swing": {
            "type": "Attack",
            "name": "Cleave",
            "parentID": "sword",
            "shortID": "Ab3",
            "attack": {"type": "Melee"},
        },
        "spell": {"type": "Spell", "name": "Charm"},
        "beam": {"type": "Attack", "name": "Charm", "parentID": "spell"},
    }
    store = {"integrants": {"integrants": records}, "notes": "Cursed"}
    game.character("-Cleric", "Cleric", [["store", store], ["sheetVersion", 2]], controlledby="ann")
    game.launch()
    for args in (["Ab3", "attack", "dmg"], ["Ab3", "attack"]):
        game.deliver(
            {
                "playerid": "ann",
                "type": "advancedroll",
                "characterId": "-Cleric",
                "content": '<rolltemplate><div class="header__title">Cleave</div></rolltemplate>',
                "action": {"action": "repeating_attack", "args": args},
                "rolls": {"Base": dice(14, dropped=[3])},
            }
        )
    game.until(lambda: uses(game, "Roll20.-Cleric.sword") and game.is_idle())
    [row] = game.ask("history", item="Roll20.-Cleric.sword")["history"]
    assert row["rolls"][0]["result"] == 14
    assert not re.search("Cursed|Charm", game.overheard())


def test_events_wait_up_to_a_bound_and_check_says_what_is_wrong(game):
    gm, _ = game.launch()
    game.command("gm", "!wear check")
    expect(chat(gm)).to_contain_text("Ranger: 2 items")
    game.server.kill()
    game.sandbox.evaluate(
        "(shot) => { for (let count = 0; count < 510; count++) game.deliver(shot) }",
        atk(RANGER, row_id(5), "Pistol", 15),
    )
    expect(chat(gm)).to_contain_text("Too many events are waiting")
    game.command("gm", "!wear check")
    expect(chat(gm)).to_contain_text("Events waiting: 500. Dropped for lack of room: 10.")
    expect(chat(gm)).to_contain_text("Is gearwear serve running")
    game.server.start()
    game.until(game.is_idle, seconds=90)
    assert uses(game) == 500
