import json
import os
import re
import subprocess
import sys
from pathlib import Path

import msgpack
import pytest
from jsonschema import Draft202012Validator
from typer.main import get_command

from gearwear_server.cli.main import application
from gearwear_server.engine.schema import json_schema
from gearwear_server.protocol.base import REQUESTS, Rolling
from tests.server.examples import EXAMPLES, furnish
from tests.server.test_rules_commands import run
from tests.serving import TOKEN

DOCS = Path(__file__).resolve().parents[2] / "docs"
PROTOCOL = (DOCS / "protocol.md").read_text("utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PROTOCOL, re.DOTALL)[1]


def test_the_bot_prints_what_the_page_says_on_every_run(server):
    bot = example("python").replace(":7317/", f":{server[0]}/")
    environment = os.environ | {"GEARWEAR_TOKEN": TOKEN, "no_proxy": "127.0.0.1"}
    promised = re.search(r"It prints `(.+?)`", PROTOCOL)[1]
    for _ in range(2):
        printed = subprocess.check_output([sys.executable, "-c", bot], env=environment, text=True, timeout=60)
        assert printed.strip() == promised


@pytest.mark.parametrize("binary", [False, True])
def test_the_example_conversation_succeeds(links, binary):
    link = links(hello=False)
    for line in example("json").replace("TOKEN", TOKEN).splitlines():
        request = json.loads(line)
        link.socket.send(msgpack.packb(request) if binary else line)
        reply = link.reply()
        assert (reply["id"], reply["ok"]) == (request["id"], True), reply
    assert reply["items"][0]["status"] == "jammed"


@pytest.mark.parametrize("name", REQUESTS)
def test_every_request_has_a_row_with_its_fields(name):
    requests = PROTOCOL.partition("\n### Reads")[2].partition("\n## ")[0]
    row = re.search(rf"^\| `{name}`( †)? \|(.*?)\|", requests, re.MULTILINE)
    assert row, f"docs/protocol.md has no row for {name}"
    model = REQUESTS[name]
    assert bool(row[1]) == issubclass(model, Rolling)
    common = Rolling.model_fields if row[1] else ("id", "type")
    for key, field in model.model_fields.items():
        if key not in common:
            assert (f"**`{key}`**" if field.is_required() else f"`{field.alias or key}`") in row[2]


def test_every_field_of_a_reply_is_named(gm):
    reply = gm.act(item="r1", action="repair", rolls={"check": 20})
    [quote, *_] = gm.quote(item="r1")["quotes"]
    fields = {*reply, *reply["gm"], *reply["world"], *reply["items"][0], *quote}
    assert {field for field in fields if f"`{field}`" not in PROTOCOL} == set()


@pytest.mark.parametrize(
    "name", [name for name in get_command(application()).commands if name not in ("rules", "token")]
)
def test_every_option_of_a_command_is_in_its_section(name):
    page = "\n".join(path.read_text("utf-8") for path in DOCS.glob("*.md"))
    section = page.partition(f"## gearwear {name}\n")[2].partition("\n## ")[0]
    options = [flag for each in get_command(application()).commands[name].params for flag in each.opts]
    section += "--data --world --force"  # They are described once, for all commands.
    assert [flag for flag in options if flag.startswith("--") and flag not in section] == []


def test_the_published_schema_is_the_present_one():
    published = json.loads((DOCS / "protocol.schema.json").read_bytes())
    assert published == json_schema(), "Run: gearwear schema > docs/protocol.schema.json"


def test_the_schema_takes_what_the_server_takes():
    schema = json_schema()
    Draft202012Validator.check_schema(schema)
    requests = Draft202012Validator(schema)
    for name, fields in EXAMPLES.items():
        requests.validate({"id": "a", "type": name, **fields})
        assert not requests.is_valid({"id": "a", "type": name, **fields, "colour": 1})
    assert not requests.is_valid({"id": "a", "type": "use", "item": "r1", "rounds": -1})


def test_the_schema_describes_every_reply(links):
    schema = json_schema()
    for name in REQUESTS.keys() - {"revoke"}:
        furnish(link := links(name))
        reply = getattr(link, name)(**EXAMPLES[name])
        del reply["id"], reply["ok"]
        replies = Draft202012Validator(schema["x-replies"][name] | {"$defs": schema["$defs"]})
        replies.validate(reply)
        assert not replies.is_valid(reply | {"colour": 1, "items": 1.5})


def test_no_help_shows_a_python_type():
    commands = get_command(application()).commands
    nested = [(name, each) for name, group in commands.items() for each in getattr(group, "commands", ())]
    for words in [(), *((name,) for name in commands), *nested]:
        shown = run(*words, "--help").output
        assert "--help" in shown
        assert re.findall(r"<bool>|--\S+ <.*?>", shown) == [], words


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", *DOCS.rglob("*.md")], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
