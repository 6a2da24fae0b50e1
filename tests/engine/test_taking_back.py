"""What the tabletop or the GM takes back, and only that."""

JAM = {"item": "r1", "happened": True, "rolls": {"use": 1, "failure": 5}}
REROLL = {"item": "r1", "happened": True, "rolls": {"use": 15}, "instead_of": "first"}


def rifle(link):
    item = link.item("r1")
    return item["state"]["jammed"], item["meters"]["rounds"]


def test_a_reroll_replaces_its_use(gm):
    gm.use(id="first", **JAM)
    assert gm.retract(target="first", items=["r1"])["undone"] == ["first"]
    gm.use(**REROLL)
    assert rifle(gm) == (False, 1)


def test_a_use_that_is_retracted_before_it_arrives_never_counts(gm):
    gm.retract(target="first", items=["r1"])
    gm.use(**REROLL)
    assert gm.refusal("use", id="first", **JAM)["code"] == "conflict"
    assert rifle(gm) == (False, 1)


def test_a_reroll_counts_nothing_if_its_use_has_to_stand(gm):
    gm.use(id="first", **JAM)
    gm.set(item="r1", state={"condition": 5})
    assert "more has happened since" in gm.refusal("retract", target="first", items=["r1"])["message"]
    gm.use(**REROLL)
    assert rifle(gm) == (True, 1)


def test_only_a_use_or_hit_of_the_named_items_can_be_retracted(gm):
    gm.track(item="r2", name="Pistol", kind="firearm")
    gm.use(id="first", **JAM)
    gm.set(id="by hand", item="r2", state={"condition": 5})
    for target in ("first", "by hand"):
        assert gm.refusal("retract", target=target, items=["r2"])["code"] == "invalid"


def test_undoing_a_teleport_leaves_the_drive_between_the_same_places(gm):
    gm.track(item="truck", name="Truck", kind="vehicle")
    for trip, (km, start, end) in enumerate([(30, "A", "B"), (0, "B", "A"), (0, "A", "B")]):
        gm.travel(item="truck", km=km, happened=True, leg={"trip": str(trip), "start": start, "end": end})
    assert [row["cause"] for row in gm.history(item="truck")["history"]] == ["travel", "track"]
    for start, end, left in ("A", "B", 30), ("B", "A", 30), ("A", "B", 0):
        gm.retrace(item="truck", start=start, end=end)
        assert gm.item("truck")["meters"]["odometer_km"] == left


def test_a_stock_that_was_typed_over_is_undone_only_with_what_replaced_it(gm):
    for amount in (10, 2, 5):
        gm.stock(id=f"to {amount}", set={"firearm_parts": amount})
    refusal = gm.refusal("undo", target="to 2")
    assert [each["entry"] for each in refusal["dependents"]] == ["to 5"]
    assert gm.stock()["stock"]["firearm_parts"] == 5
    assert gm.undo(target="to 2", cascade=True)["world"]["stock"]["firearm_parts"] == 10


def test_a_later_addition_does_not_stand_in_the_way(gm):
    gm.stock(id="typo", set={"firearm_parts": 200})
    gm.stock(add={"firearm_parts": 3})
    assert gm.undo(target="typo")["world"]["stock"]["firearm_parts"] == 23
