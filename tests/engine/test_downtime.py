ANN = [{"name": "Ann", "hours": 2, "by": {"skill": 30}}]


def job(item="r1", action="repair", **more):
    return {"item": item, "worker": 0, "action": action, **more}


def test_work_stops_when_the_item_is_mended_or_hours_or_parts_run_out(gm):
    for key in ("r2", "r3"):
        gm.track(item=key, name="Rifle", kind="firearm", state={"condition": 9})
    gm.stock(set={"firearm_parts": 14})
    hands = [ANN[0] | {"hours": 4}, {"name": "Bob", "hours": 0.5}]
    jobs = [
        job(tries=9),
        job("r2", tries=9),
        job("r3", worker=1, action="salvage"),
        job("r3", "rebuild", worker=1),
    ]
    done = gm.work(workers=hands, jobs=jobs)
    assert [(each["tries"], each["stopped"]) for each in done["jobs"]] == [
        (2, None),
        (1, "Not enough firearm parts: 8 needed, 0 in stock."),
        (0, None),
        (0, "Not enough firearm parts: 10 needed, 0 in stock."),
    ]
    assert (done["spent"]["parts"], done["hours_left"]) == (14, [1, 0.5])
    assert gm.history(item="r1")["history"][0]["spent"]["parts"] == 5
    gm.undo(target=done["entry"])
    assert (
        gm.work(workers=ANN, jobs=[job("r2", "rebuild")])["jobs"][0]["stopped"]
        == "Ann has no time left for it."
    )
    assert [gm.state(key)["condition"] for key in ("r1", "r2")] == [3, 9]


def test_a_plan_runs_once(gm):
    plan = gm.plan(workers=ANN)
    jobs = [
        {key: each[key] for key in ("item", "worker", "action", "with", "tries")} for each in plan["jobs"]
    ]
    gm.work(workers=ANN, jobs=jobs, revisions=plan["revisions"])
    assert gm.state("r1")["condition"] == 1
    assert gm.refusal("work", workers=ANN, jobs=jobs, revisions=plan["revisions"])["code"] == "conflict"


def test_a_plan_gives_no_hidden_fault_away(gm):
    gm.configure(ruleset="twilight2013", supplies="unlimited")
    gm.set(item="r1", state={"wear": 4})
    before = gm.plan(id="same", workers=ANN)
    gm.set(item="r1", state={"doomed": True})
    assert before["jobs"]
    assert gm.plan(id="same", workers=ANN) == before


def test_a_bad_job_undoes_the_good_ones_before_it(gm):
    for bad, code in [
        (job("nothing"), "not_found"),
        (job(worker=3), "invalid"),
        (job(action="polish", insist=True), "invalid"),
        (job(insist=True, **{"with": {"speed": 1}}), "invalid"),
    ]:
        for request in ("plan", "work"):
            assert gm.refusal(request, workers=ANN, jobs=[job(), bad])["code"] == code
    assert gm.state("r1")["condition"] == 3
