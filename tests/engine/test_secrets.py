"""What a reply may show once its `gm` block is removed."""

import json

from tests.engine.test_identity import sync, weapon

KEY = "Actor.ann.Item.gun"


def public(reply):
    return json.dumps({name: value for name, value in reply.items() if name != "gm"})


def test_a_private_die_is_only_in_the_gm_block(gm):
    reply = gm.use(item="r1", private=True, natural={"use": {"dice": "1d20", "result": 17}})
    assert (reply["rolls"], reply["gm"]["rolls"][0]["result"]) == ([], 17)
    history = gm.history(item="r1")
    assert (history["history"][0]["cause"], history["history"][0]["rolls"]) == ("use", [])
    assert history["gm"]["history"][0]["rolls"][0]["result"] == 17


def test_an_unidentified_item_keeps_its_name_and_price_to_itself(gm):
    def hold(price, **system):
        gun = weapon("gun", "Dragon Pistol")
        gun["system"] |= {"price": {"value": price, "denomination": "gp"}, **system}
        sync(gm, "ann", gun)

    disguise = {"identified": False, "unidentified": {"name": "Odd Pistol"}}
    gm.configure(ruleset="gurps", supplies="unlimited")
    hold(7777)
    gm.set(item=KEY, state={"hp": -1, "breakdown": "major"})
    known = gm.quote(item=KEY)["quotes"]
    hold(7777, **disguise)
    quoted = gm.quote(item=KEY)["quotes"]
    seen = [
        gm.ask("use", item=KEY),
        gm.history(item=KEY),
        gm.get(item=KEY),
        gm.act(item=KEY, action="repair"),
    ]
    assert seen[0]["error"]["message"].startswith("The Odd Pistol is broken")
    assert [text for text in map(public, seen) if "Dragon" in text or '"price"' in text] == []
    gm.undo(target=seen[-1]["entry"])

    hold(5, **disguise)
    assert gm.quote(item=KEY)["quotes"] == quoted != known
    hold(7777)
    assert (gm.item(KEY)["name"], gm.quote(item=KEY)["quotes"]) == ("Dragon Pistol", known)


def test_whatever_was_typed_is_marked(gm):
    work = {"item": "r1", "action": "repair", "by": {"skill": 99}}
    typed = gm.act(**work, typed=["skill"], rolls={"check": 20})
    rolled = gm.act(**work, natural={"check": {"dice": "1d20", "result": 20}})
    for marked, plain in (typed, rolled), gm.history(item="r1")["history"][1::-1]:
        assert (marked["typed"], marked["rolls"][0]["typed"]) == ({"skill": 99}, True)
        assert "typed" not in plain | plain["rolls"][0]
