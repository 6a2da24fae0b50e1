"""Malformed frames, documents and files, at every entry: a named error, and never a fault or a change."""

import json
import os
from base64 import b64encode
from contextlib import closing
from copy import deepcopy
from functools import reduce
from math import inf, nan
from operator import getitem
from random import Random

import msgpack
import pytest

from gearwear_server.protocol import REQUESTS
from gearwear_server.storage import audit, formats
from gearwear_server.storage.folder import note_address
from tests.samples import SAMPLES
from tests.server.examples import EXAMPLES, HERO, ROLL20_EVENTS, SHEET, furnish
from tests.server.test_rules_commands import run
from tests.serving import Link, threaded_server

TRIES = int(os.environ.get("GEARWEAR_FUZZ", "60"))
"""For each request or file. Raise it for a long run."""

NOT_JSON = [nan, inf, -inf, "\ud800", b"\xff", msgpack.ExtType(5, b"x"), msgpack.Timestamp(1), {1: 2}]
ODD = [
    *(None, True, 0, -1, 0.5, 1e-320, 1e308, -1e308, 2**31, 2**63, 2**64 - 1, -(2**63), 10**30, 10**400),
    *(
        "",
        " ",
        "\0",
        "-1",
        "1e999",
        "nan",
        "٣",
        "²",
        "9" * 5000,
        "x" * 2000,
        "{0}%s",
        "../..",
        "😀",
        "__class__",
    ),
    *([], {}, [None], [[]], [{}], {"": None}, {"value": {}}, [1] * 500),
    reduce(lambda inner, _: [inner], range(240), []),
]


def places(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def spoiled(sound, random, values):
    """A copy with one value replaced, and that value. Now and then it is left out, or its key is spoiled."""
    *path, key = random.choice(list(places(copy := deepcopy(sound))))
    parent, value, how = reduce(getitem, path, copy), random.choice(values), random.random()
    if how < 0.1:
        del parent[key]
        return copy, None
    if how < 0.2 and isinstance(parent, dict) and isinstance(value, str):
        parent[value] = parent.pop(key)
    else:
        parent[key] = value
    return copy, value


def framed(message, random):
    """In either encoding, or in the one that can carry it. Python's JSON writes NaN and lone surrogates."""
    for encode in random.sample([json.dumps, msgpack.packb], 2):
        try:
            return encode(message)
        except (TypeError, ValueError, OverflowError):
            continue
    raise AssertionError(message)


def scrambled(data, random):
    start = random.randrange(len(data))
    return (
        data[:start] + random.randbytes(random.randrange(3)) + data[start + random.choice([0, 1, 9, 10**9]) :]
    )


class Target:
    def __init__(self, link, port, folder):
        self.link, self.port, self.folder = link, port, folder

    def stored(self):
        with formats.reading(self.folder) as database:
            return [database.execute(f"SELECT * FROM {table}").fetchall() for table in ("cells", "tokens")]

    def throw(self, frame):
        before = self.stored()
        self.link.socket.send(frame)
        reply = self.link.reply()
        if not reply["ok"]:
            assert reply["error"]["code"] != "internal", frame[:2000]
            assert reply["error"]["message"]
            assert self.stored() == before, frame[:2000]
        return reply


@pytest.fixture
def target(tmp_path):
    with threaded_server(tmp_path) as (port, _), closing(Link(port)) as link:
        note_address(tmp_path, f"ws://127.0.0.1:{port}/")
        furnish(link)
        yield Target(link, port, tmp_path)
        link.list()
    with formats.reading(tmp_path) as database:
        assert list(audit.faults(database, lambda *_: None)) == []


@pytest.mark.parametrize("name", sorted(REQUESTS.keys() - {"revoke"}))
def test_each_example_is_sound(target, name):
    assert target.link.ask(name, **EXAMPLES[name])["ok"]


@pytest.mark.parametrize(
    ("name", "fields"),
    [*EXAMPLES.items(), *(("roll20", {"event": event}) for event in ROLL20_EVENTS)],
    ids=lambda each: each if isinstance(each, str) else each.get("event", {}).get("type", ""),
)
def test_a_spoiled_request(target, name, fields):
    random = Random(name)
    for number in range(TRIES):
        message, value = spoiled({"id": str(number), "type": name, **fields}, random, NOT_JSON * 2 + ODD)
        reply = target.throw(framed(message, random))
        if any(value is each for each in NOT_JSON[:-1]):
            assert reply["error"]["code"] == "invalid"


def test_a_scrambled_frame(target):
    random = Random(1)
    for number in range(10 * TRIES):
        name = random.choice(sorted(EXAMPLES))
        message = {"id": str(number), "type": name, **EXAMPLES[name]}
        target.throw(scrambled(msgpack.packb(message), random))
        target.throw(scrambled(json.dumps(message).encode(), random).decode(errors="replace"))


def exports():
    attributes = [{"name": name, "current": value} for name, value in SHEET]
    yield pytest.param(HERO, id="a made-up actor")
    yield pytest.param({"name": "Ada", "oldId": "-Ada", "attribs": attributes}, id="a made-up character")
    small = (path for path in sorted(SAMPLES.rglob("*.json")) if path.stat().st_size < 30_000)
    yield from (pytest.param(json.loads(path.read_bytes()), id=path.stem) for path in small)


@pytest.mark.parametrize("export", list(exports()))
def test_a_spoiled_file(target, export):
    random = Random(1)
    for number in range(TRIES // 3):
        document = export
        for _ in range(random.choice([1, 10])):
            document = spoiled(document or export, random, [nan, inf, "\ud800", *ODD])[0]
        data = json.dumps(document).encode()
        encoded = b64encode(data if number % 4 else scrambled(data, random)).decode()
        reply = target.throw(json.dumps({"id": "look", "type": "inspect", "base64": encoded}))
        if reply["ok"]:
            assert target.throw(json.dumps({"id": str(number), "type": "import", "found": reply["found"]}))[
                "ok"
            ]


def test_a_spoiled_export_of_a_world(target, tmp_path):
    random, file = Random(1), tmp_path / "world.json"
    assert run("export", file, "--data", target.folder).exit_code == 0
    sound = json.loads(file.read_bytes())
    for number in range(TRIES):
        part = random.choice(["cells", "entries"])
        file.write_text(json.dumps(sound | spoiled({part: sound[part]}, random, [nan, "\ud800", *ODD])[0]))
        flags = ["--state-only"] * (number % 2)
        result = run("restore", file, *flags, "--world", f"copy {number}", "--data", target.folder)
        assert isinstance(result.exception, SystemExit | None), result.exception
        assert "hit a fault" not in result.output
        with closing(Link(target.port, f"copy {number}")) as link:
            if result.exit_code:
                assert link.list()["items"] == []
            for name in ("list", "history", "catch_up", "undo", "use", "act", "advance", "retrace"):
                assert link.ask(name, **EXAMPLES[name]).get("error", {}).get("code") != "internal", name
