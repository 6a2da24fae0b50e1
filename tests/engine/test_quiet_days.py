"""A day that only moves counters is stored apart from history, and still counts for undo."""

import pytest

DAY = 86_400


@pytest.fixture
def gm(links):
    link = links()
    link.configure(ruleset="twilight2013")
    for key in ("r1", "r2"):
        link.track(item=key, name="Rifle", kind="firearm")
    return link


def edit_rows(link):
    return link.host.database.execute("SELECT count(*) FROM edits").fetchone()[0]


def test_it_stores_no_row_for_an_item_and_makes_no_line_of_history(gm):
    rows, history = edit_rows(gm), gm.history(id="same", item="r1")
    day = gm.advance(seconds=DAY)
    assert [item["state"]["period_days"] for item in day["items"]] == [1, 1]
    assert (edit_rows(gm) - rows, gm.history(id="same", item="r1")) == (1, history)


def test_it_can_be_undone(gm):
    before = gm.state("r1")
    gm.undo(target=gm.advance(seconds=DAY)["entry"])
    assert gm.state("r1") == before


def test_it_builds_on_a_shot_and_a_shot_on_it(gm):
    before = gm.state("r1"), gm.state("r2")
    gm.use(id="first", item="r1")
    gm.advance(id="day", seconds=DAY)
    gm.use(id="other", item="r2")
    assert [each["entry"] for each in gm.refusal("undo", target="first")["dependents"]] == ["other", "day"]
    assert gm.undo(target="first", cascade=True)["undone"] == ["other", "day", "first"]
    assert (gm.state("r1"), gm.state("r2")) == before
