"""Report, import, export, restore and backup, beside a running server."""

import csv
import json
import re
import shutil
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

from tests.browser.party import hero, weapon
from tests.server.test_rules_commands import run
from tests.serving import Link, ServerProcess, threaded_server

NAMES = ["=SUM(A1)", "[bold]<b>\x1b[2J", "Fusil d'assaut é 銃"]


@pytest.fixture
def live(tmp_path):
    """A server process with some history, one hidden fault among it."""
    server = ServerProcess(tmp_path / "data")
    with closing(Link(server.port, "dust")) as link:
        link.configure(ruleset="twilight2013")
        link.stock(set={"parts": 3})
        for number, name in enumerate(NAMES):
            link.track(
                item=f"g{number}", name=name, kind="firearm", owner="@Mara", state={"wear": 5 + number}
            )
        link.act(id="abuse", item="g0", action="abuse", rolls={"break": 1})
        link.undo(target=link.use(item="g1", rounds=9)["entry"])
        link.seen(entry="abuse")
        yield link, server.folder
    server.kill()


def everything(link):
    histories = [link.history(id="same", item=f"g{number}") for number in range(3)]
    checkpoint = {"ledger": link.catch_up()["ledger"], "entry": "abuse"}
    listed = link.list(id="same")
    listed["items"].sort(key=lambda item: item["item"])
    return listed, histories, checkpoint, link.catch_up(id="same", checkpoint=checkpoint)


def test_a_report_keeps_names_text_and_secrets_to_itself(live, tmp_path):
    _, data = live
    table = run("report", "--data", data).stdout
    assert "\x1b" not in table
    assert "[bold]" in table
    assert "In stock: parts 3, supplies 0." in table
    assert "Hidden" not in table
    assert run("report", "--data", data, "--output", tmp_path / "gear.csv", "--secrets").exit_code == 0
    assert (tmp_path / "gear.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "gear.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["Item"] for row in rows] == [NAMES[2], "'=SUM(A1)", NAMES[1]]
    assert [(row["Owner"], row["Hidden fault"]) for row in rows] == [
        ("'@Mara", ""),
        ("'@Mara", "yes"),
        ("'@Mara", ""),
    ]
    assert NAMES[2] in run("report", "--data", data, "--csv").stdout_bytes.decode()


def test_an_export_restores_whole_on_another_computer(live, tmp_path):
    link, data = live
    file = tmp_path / "dust.json"
    assert run("export", file, "--data", data).exit_code == 0
    assert json.loads(file.read_bytes())["cells"]["stock:parts"]["value"] == 3
    # As Notepad might leave it.
    file.write_text(file.read_text("utf-8"), "utf-16", newline="\r\n")
    assert 'Restored "dust", with 3 items.' in run("restore", file, "--data", tmp_path / "new").stdout
    with threaded_server(tmp_path / "new") as (port, _), closing(Link(port, "dust")) as restored:
        assert everything(restored) == everything(link)
        again = restored.act(id="abuse", item="g0", action="abuse", rolls={"break": 1})
        assert again["items"][0]["state"]["wear"] == restored.state("g0")["wear"] == 6
        restored.undo(target="abuse")
        assert restored.list()["gm"]["secrets"] == {}


def test_restoring_over_a_world_must_be_asked_for_and_keeps_it(live, tmp_path):
    link, data = live
    file = tmp_path / "dust.json"
    run("export", file, "--data", data)
    link.set(item="g2", state={"wear": 1})
    assert "exists already. Name another with --world, or add --replace." in (
        run("restore", file, "--data", data).stderr
    )
    told_to_a_bot = link.refusal("restore", part=0, ledger="abc")
    assert (told_to_a_bot["code"], told_to_a_bot["message"]) == (
        "conflict",
        "The world 'dust' exists already.",
    )
    link.subscribe()
    aside = run("restore", file, "--data", data, "--replace").stdout.split('kept as "')[1].split('"')[0]
    with pytest.raises(ConnectionClosed):
        link.list()
    assert "Wear 7" in run("report", "--data", data, "--world", "dust", "--csv").stdout
    assert "Wear 1" in run("report", "--data", data, "--world", aside, "--csv").stdout


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: re.sub(r'(?<="gearwear_export": )\d+', "99", text), "newer Gearwear"),
        (lambda text: text.replace('"wear": 7', '"wear": "high"'), "does not lead to 'wear:g2'"),
        (lambda text: re.sub('"wear": ?7', '"wear": "high"', text), "damaged, so nothing was changed"),
        (lambda text: text.replace('"revision": 1', '"revision": NaN', 1), "NaN"),
        (lambda text: text.replace('"undone":true', '"undone":true,"odd":1'), "odd"),
        (lambda text: json.dumps(hero("Mara")), "gearwear import"),
        (lambda text: text.replace("é", "\udce9"), "UTF8"),
    ],
)
def test_a_damaged_export_is_refused_and_changes_nothing(live, tmp_path, damage, said):
    link, data = live
    file = tmp_path / "dust.json"
    run("export", file, "--data", data)
    before = everything(link)
    file.write_text(damage(file.read_text("utf-8")), "utf-8", "surrogateescape")
    result = run("restore", file, "--data", data, "--replace")
    assert (result.exit_code, said in result.stderr) == (1, True), result.output
    assert everything(link) == before
    assert link.hello(protocol=1, token="test-token")["worlds"] == ["dust"]


def test_a_backup_is_a_store(live, tmp_path):
    link, data = live
    assert run("backup", "--data", data).exit_code == 0
    [backup] = (data / "backups").glob("manual-*")
    assert "exists" in run("backup", backup, "--data", data).stderr
    (tmp_path / "new").mkdir()
    shutil.copy(backup, tmp_path / "new" / "gearwear.sqlite3")
    with threaded_server(tmp_path / "new") as (port, _), closing(Link(port, "dust")) as restored:
        assert everything(restored) == everything(link)
    assert "holds no campaigns" in run("backup", "--data", tmp_path / "nowhere").stderr


def test_importing_again_updates(live, tmp_path):
    link, data = live
    file = tmp_path / "mara.json"
    file.write_text(
        json.dumps(hero("Mara", weapon() | {"_id": "a"}, weapon("Pistol") | {"_id": "b"})), "utf-8"
    )
    assert "Nothing was imported" in run("import", file, tmp_path / "absent.json", "--data", data).stderr
    assert "2 items added" in run("import", file, "--data", data, "--scavenged", "wasteland").stdout
    found = {item["name"]: item["state"] for item in link.list()["items"]}
    file.write_text(json.dumps(hero("Mara", weapon() | {"_id": "a"})), "utf-8")
    assert "0 items added, 0 changed, 0 moved, 1 removed" in run("import", file, "--data", data).stdout
    assert found.pop("Pistol")["wear"] > 0
    assert {item["name"]: item["state"] for item in link.list()["items"]} == found


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/", 200),
        ("/?world=x", 200),
        ("/workshop.js", 200),
        ("/scripts/../../pyproject.toml", 404),
        ("/scripts/%2e%2e/%2e%2e/package.json", 404),
        ("/../package.json", 404),
        ("/scripts", 404),
    ],
)
def test_the_page_has_a_strict_policy_and_no_way_out_of_its_folder(server, path, status):
    with closing(HTTPConnection("127.0.0.1", server[0])) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        policy = response.getheader("Content-Security-Policy", "")
    assert response.status == status
    assert ("default-src 'none'" in policy and "unsafe" not in policy) == (status == 200)
