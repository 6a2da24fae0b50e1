DAY = 86_400
REPAIR = {"item": "r1", "action": "repair", "rolls": {"check": 20}}


def parts(link):
    return link.stock()["stock"]["firearm_parts"]


def test_a_repair_and_its_cost_go_together(gm):
    assert gm.act(**REPAIR)["stock"]["firearm_parts"] == 17
    gm.stock(set={"firearm_parts": 1})
    assert gm.refusal("act", **REPAIR)["message"] == "Not enough firearm parts: 2 needed, 1 in stock."
    assert (gm.state("r1")["condition"], parts(gm)) == (2, 1)


def test_a_second_click_on_the_same_offer_is_a_conflict_even_after_a_failure(gm):
    revision = gm.item("r1")["revision"]
    assert not gm.act(**REPAIR | {"rolls": {"check": 1, "waste": 1}}, revision=revision)["success"]
    assert gm.refusal("act", **REPAIR, revision=revision)["code"] == "conflict"


def test_a_quote_gives_target_odds_parts_and_hours(gm):
    repair = gm.quote(item="r1", by={"skill": 5})["quotes"][0]
    assert (repair["action"], repair["rolls"][0]["target"], repair["success"]) == ("repair", 13, 0.65)
    assert (repair["spent"]["parts"], repair["spent"]["hours"]) == (3, 1)


def test_what_the_tabletop_has_played_is_never_refused(gm):
    gm.set(item="r1", state={"condition": 12})
    reply = gm.use(item="r1", rounds=3, happened=True)
    assert (reply["rolls"], reply["items"][0]["meters"]["rounds"]) == ([], 3)
    assert gm.use(item="a rock", happened=True)["items"] == []


def test_only_armor_wears_when_its_wearer_is_struck_and_is_news_when_it_matters(gm):
    gm.track(item="vest", name="Vest", kind="armor")
    blow = {"worn": ["vest", "r1", "cloak"], "damage": 4, "damage_types": ["piercing"]}
    replies = [gm.struck(**blow) for _ in range(2)]
    assert [(item["item"], item["state"]["condition"]) for item in replies[1]["items"]] == [("vest", 3)]
    assert [reply["notable"] for reply in replies] == [True, False]


def test_tracking_a_known_item_keeps_its_state(gm):
    [item] = gm.track(item="r1", name="Old Bess", kind="bow", state={"condition": 1})["items"]
    assert (item["name"], item["kind"], item["state"]["condition"]) == ("Old Bess", "bow", 3)


def test_options_change_every_view_and_stay_until_replaced(gm):
    revision = gm.item("r1")["revision"]
    [item] = gm.configure(ruleset="therafter", options={"broken_at": 3})["items"]
    assert (item["status"], item["revision"] > revision) == ("broken", True)
    assert gm.configure(supplies="unlimited")["world"]["options"] == {"broken_at": 3}
    assert gm.configure(preset="gentle")["world"]["options"] == {}


def test_the_same_hours_never_count_twice(gm):
    assert [gm.advance(to=day * DAY)["days"] for day in (100, 102, 101, 102, 103)] == [0, 2, 0, 0, 1]


def test_a_long_jump_can_be_asked_about_and_skipped(gm):
    gm.advance(to=0)
    assert gm.refusal("advance", to=365 * DAY, most_seconds=7 * DAY)["seconds"] == 365 * DAY
    gm.advance(to=365 * DAY, skip=True)
    assert gm.advance(to=366 * DAY)["world"]["clock"] == DAY


def test_a_rest_clears_its_owners_jams(gm):
    for key, owner in ("a", "Ann"), ("b", "Bob"):
        gm.track(item=key, name="Gun", kind="firearm", owner=owner, state={"jammed": True})
    gm.rest(owner_key="Ann")
    assert (gm.state("a")["jammed"], gm.state("b")["jammed"]) == (False, True)


def test_history_keeps_each_roll_and_pages(gm):
    gm.use(item="r1", rolls={"use": 2, "failure": 2})
    gm.act(**REPAIR)
    repair, shot = gm.history(item="r1", limit=2)["history"]
    assert (repair["action"], repair["label"], repair["spent"]["parts"]) == ("repair", "Condition 3", 4)
    assert [(roll["name"], roll["result"]) for roll in shot["rolls"]] == [("use", 2), ("failure", 2)]
    assert [row["cause"] for row in gm.history(item="r1", before=shot["entry"])["history"]] == ["track"]


def test_undo_returns_condition_jam_and_parts_once(gm):
    jammed = gm.use(item="r1", rolls={"use": 2, "failure": 2})["items"][0]
    gm.act(id="fix", **REPAIR)
    gm.stock(add={"firearm_parts": 5})
    [item] = gm.undo(id="oops", target="fix")["items"]
    assert (item["state"], parts(gm)) == (jammed["state"], 25)
    assert item["revision"] > jammed["revision"]
    assert gm.refusal("undo", target="fix")["code"] == "conflict"
    assert gm.refusal("undo", target="oops")["code"] == "unavailable"
    assert [row["undone"] for row in gm.history(item="r1", limit=2)["history"]] == [False, True]


def test_undo_names_what_came_later_and_can_take_it_all(gm):
    gm.act(id="fix", **REPAIR)
    gm.use(id="shot", item="r1", rolls={"use": 20})
    assert [entry["entry"] for entry in gm.refusal("undo", target="fix")["dependents"]] == ["shot"]
    assert gm.undo(target="fix", cascade=True)["undone"] == ["shot", "fix"]
    assert (gm.state("r1")["condition"], gm.item("r1")["meters"]["uses"], parts(gm)) == (3, 0, 20)


def test_entries_can_be_undone_one_by_one_from_the_newest(gm):
    for name in "abc":
        gm.act(id=name, item="r1", action="abuse")
    assert [gm.undo(target=name)["items"][0]["state"]["condition"] for name in "cba"] == [5, 4, 3]


def test_a_repair_with_salvaged_parts_depends_on_the_salvage(gm):
    gm.stock(set={"firearm_parts": 0})
    gm.track(item="donor", name="Pistol", kind="firearm")
    gm.act(id="strip", item="donor", action="salvage")
    gm.act(id="fix", **REPAIR)
    assert gm.refusal("undo", target="strip")["dependents"][0]["names"] == ["Rifle"]
    gm.undo(target="strip", cascade=True)
    assert (gm.item("donor")["status"], gm.state("r1")["condition"], parts(gm)) == ("ok", 3, 0)


def test_undoing_the_tracking_of_an_item_removes_it(gm):
    gm.track(id="new", item="axe", name="Axe", kind="melee")
    gm.undo(target="new")
    assert gm.refusal("get", item="axe")["code"] == "not_found"


def test_the_legs_of_one_drag_are_retraced_together(gm):
    gm.track(item="car", name="Car", kind="vehicle")
    for trip, start, end in ("t1", "O", "A"), ("t2", "A", "B"), ("t2", "B", "A"), ("t2", "A", "C"):
        gm.travel(item="car", km=10, leg={"trip": trip, "start": start, "end": end})
    assert gm.retrace(item="car", start="A", end="elsewhere")["items"] == []
    assert gm.retrace(item="car", start="A", end="C")["items"][0]["meters"]["odometer_km"] == 10
    gm.act(item="car", action="abuse")
    assert gm.refusal("retrace", item="car", start="O", end="A")["code"] == "conflict"


def test_a_discarded_event_never_counts(gm):
    gm.discard(ids=["shot"])
    assert gm.refusal("use", id="shot", item="r1")["repeated"]
    assert gm.item("r1")["meters"]["uses"] == 0


def test_a_discard_cannot_be_undone(gm):
    gm.discard(id="drop", ids=["shot"])
    assert gm.refusal("undo", target="drop")["code"] == "unavailable"


def test_a_quote_on_deleted_gear_says_what_the_action_would(gm):
    gm.archive(items=["r1"])
    [quote] = gm.quote(item="r1", action="repair")["quotes"]
    assert (quote["available"], quote["why_not"]) == (False, gm.refusal("act", **REPAIR)["message"])
