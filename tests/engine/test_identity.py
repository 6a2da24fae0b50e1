import pytest

ANNS, BOBS = "Actor.ann.Item.rifle", "Actor.bob.Item.rifle"


def weapon(item_id, name):
    system = {"type": {"value": "martialR"}, "equipped": False, "activities": {"a": {"type": "attack"}}}
    return {"_id": item_id, "name": name, "type": "weapon", "system": system}


def sync(link, actor, *items, **options):
    document = {"name": actor.title(), "type": "character", "system": {}, "items": list(items)}
    return link.sync(system="dnd5e", uuid=f"Actor.{actor}", document=document, **options)


@pytest.fixture
def gm(gm):
    sync(gm, "ann", weapon("rifle", "Hunting Rifle"))
    gm.set(item=ANNS, state={"condition": 7})
    return gm


def test_a_sync_updates_what_the_tabletop_says_and_nothing_else(gm):
    gm.set(item=ANNS, kind="bow", traits={"price": 5})
    [item] = sync(gm, "ann", weapon("rifle", "Old Rifle"))["items"]
    assert (item["name"], item["owner"], item["kind"]) == ("Old Rifle", "Ann", "bow")
    assert (item["traits"]["price"], item["state"]["condition"]) == (5, 7)
    assert sync(gm, "ann", weapon("rifle", "Old Rifle"))["items"] == []


def test_a_correction_can_be_taken_back(gm):
    gm.set(item=ANNS, tracked=False, traits={"price": 5})
    assert "status" not in gm.item(ANNS)
    [item] = gm.set(item=ANNS, tracked=None, traits={"price": None})["items"]
    assert (item["state"]["condition"], item["traits"].get("price")) == (7, None)


def test_deleted_gear_is_archived_not_erased(gm):
    sync(gm, "ann")
    assert [item["item"] for item in gm.list()["items"]] == ["r1"]
    assert gm.refusal("use", item=ANNS)["code"] == "not_found"
    assert sync(gm, "ann", weapon("rifle", "Hunting Rifle"))["items"][0]["state"]["condition"] == 7


def test_an_old_snapshot_only_adds(gm):
    [added] = sync(gm, "ann", weapon("pistol", "Pistol"), only_new=True)["items"]
    assert (added["name"], gm.item(ANNS)["archived"]) == ("Pistol", False)


def test_archiving_an_actor_spares_one_whose_id_begins_alike(gm):
    sync(gm, "anne", weapon("rifle", "Rifle"))
    assert [item["item"] for item in gm.archive(items=["Actor.ann"])["items"]] == [ANNS]


@pytest.mark.parametrize("synced_first", [False, True])
def test_a_copy_takes_state_and_history_and_then_goes_its_own_way(gm, synced_first):
    if synced_first:
        sync(gm, "bob", weapon("rifle", "Hunting Rifle"))
    gm.copy(item=BOBS, source=ANNS, owner="Bob", owner_key="Actor.bob")
    gm.act(item=ANNS, action="abuse")
    assert (gm.state(BOBS)["condition"], gm.item(BOBS)["owner"]) == (7, "Bob")
    assert [row["cause"] for row in gm.history(item=BOBS)["history"]] == ["copy", "set"]


def test_a_copy_supersedes_an_archived_record_but_never_a_living_one(gm):
    gm.copy(item=ANNS, source="r1")
    assert gm.state(ANNS)["condition"] == 7
    gm.archive(items=[ANNS])
    gm.copy(item=ANNS, source="r1")
    assert (gm.state(ANNS)["condition"], gm.item(ANNS)["archived"]) == (3, False)


def test_a_repair_cannot_be_undone_after_the_rifle_has_changed_hands(gm):
    gm.act(id="fix", item=ANNS, action="repair", rolls={"check": 20})
    gm.copy(item=BOBS, source=ANNS)
    gm.archive(items=[ANNS])
    assert "changed hands" in gm.refusal("undo", target="fix")["message"]


def test_a_merged_stack_keeps_the_worse_condition(gm):
    gm.merge(item=ANNS, source="r1")
    gm.merge(item="r1", source=ANNS)
    assert (gm.state(ANNS)["condition"], gm.state("r1")["condition"]) == (7, 7)


def test_only_new_gear_is_scavenged(gm):
    sync(gm, "ann", weapon("rifle", "Hunting Rifle"), weapon("pistol", "Pistol"), scavenged="wasteland")
    assert gm.state(ANNS)["condition"] == 7
    assert gm.state("Actor.ann.Item.pistol")["condition"] > 1


def test_a_backup_on_either_side_shows_as_a_disagreement(gm):
    ledger = gm.catch_up()["ledger"]
    for name in "old", "new":
        gm.act(id=name, item="r1", action="abuse")

    def caught_up(entry, ledger=ledger):
        reply = gm.catch_up(checkpoint={"ledger": ledger, "entry": entry})
        return reply["disagreement"], [news["entry"] for news in reply["news"]]

    assert caught_up("old") == (None, ["new"])
    gm.seen(entry="new")
    assert caught_up("new") == (None, [])
    assert caught_up("old") == ("tabletop_older", [])
    assert caught_up("newer") == ("server_older", [])
    assert caught_up("new", "elsewhere") == ("other_server", [])


def test_mirrors_can_be_adopted_by_an_empty_server_and_that_undone(gm, links):
    fields = ("item", "name", "kind", "ruleset", "traits", "state", "meters")
    gm.use(item=ANNS, rounds=9, rolls={"use": 20})
    mirror = {field: gm.item(ANNS)[field] for field in fields}
    empty = links("w2")
    empty.configure(ruleset="therafter")
    [item] = empty.adopt(id="adopt", mirrors=[mirror])["items"]
    assert {field: item[field] for field in fields} == mirror
    empty.undo(target="adopt")
    assert empty.list()["items"] == []


def test_gear_marked_in_an_unknown_game_system_stays_so_whatever_the_paths_say(gm):
    def sync_with(**paths):
        document = {"name": "Old Faithful", "type": "item", "system": {"sort": "bow"}, "paths": paths}
        gm.sync(system="worldbuilding", uuid="Item.old", document=document)
        item = gm.item("Item.old")
        return item["kind"], item["tracked"]

    assert sync_with() == (None, False)
    assert sync_with(kind="sort") == ("bow", True)
    gm.set(item="Item.old", kind="firearm", tracked=True)
    assert sync_with(kind="wrong") == ("firearm", True)


def test_a_weapon_that_has_been_used_is_in_hand_until_it_is_unequipped(gm):
    def hold(equipped):
        rifle = weapon("rifle", "Hunting Rifle")
        rifle["system"]["equipped"] = equipped
        sync(gm, "ann", rifle)
        return gm.item(ANNS)["equipped"]

    assert hold(False) is False
    assert gm.use(item=ANNS, rolls={"use": 20})["items"][0]["equipped"] is True
    assert [hold(each) for each in (False, True, False)] == [True, True, False]


def test_a_use_finds_its_item_by_alias_and_a_hit_its_armor_by_location(gm):
    rows = {"00000": {"name": "AKM", "uuid": "akm"}, "00001": {"name": "Helmet", "uuid": "hat"}}
    system = {"equipment": {"carried": rows}, "ranged": {"00000": {"name": "AKM", "shots": "30(3)"}}}
    gm.sync(system="gurps", uuid="Actor.x", document={"name": "X", "type": "enemy", "system": system})
    assert gm.use(item="Actor.x", alias="Punch", happened=True)["items"] == []
    assert [each["item"] for each in gm.use(item="Actor.x", alias="AKM", happened=True)["items"]] == [
        "Actor.x.Row.akm"
    ]
    blow = {"worn": ["Actor.x.Row.hat"], "damage": 5, "damage_types": ["piercing"]}
    assert [len(gm.struck(**blow, location=place)["items"]) for place in ("torso", "skull")] == [0, 1]
