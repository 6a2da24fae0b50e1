"""Who gets in, how far, and how much."""

import os
import ssl
import subprocess
import sys
from contextlib import closing

import pytest
import trustme
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed, InvalidMessage

from gearwear_server.cli.main import application
from gearwear_server.engine import recording
from gearwear_server.net import limits
from gearwear_server.protocol import REQUESTS
from tests.server.examples import EXAMPLES
from tests.server.test_rules_commands import run
from tests.serving import TOKEN, Link, ServerProcess


def is_hung_up_on(link):
    with pytest.raises(ConnectionClosed):
        link.receive()
    return True


@pytest.mark.parametrize("greeted", [False, True], ids=["no hello", "a hello with no world"])
def test_no_request_is_served_outside_a_world(gm, links, greeted):
    for name in REQUESTS.keys() - {"hello"}:
        link = links(hello=False)
        if greeted:
            link.hello(protocol=1, token=TOKEN)
        assert link.refusal(name, **EXAMPLES[name])["code"] == "unauthorized"


def test_a_worlds_token_reaches_that_world_alone(gm, links):
    links("other").configure(ruleset="care")
    token = gm.grant()["token"]
    link = links(hello=False)
    assert link.refusal("hello", protocol=1, token=token, world="other")["code"] == "unauthorized"
    assert link.hello(protocol=1, token=token)["worlds"] == ["w1"]
    assert link.refusal("hello", protocol=1, token=token, world="other")["code"] == "unauthorized"
    link.hello(protocol=1, token=token, world="w1")
    assert link.state("r1")["condition"] == 3
    for name in ("grant", "grants", "revoke", "restore", "fragment"):
        assert link.refusal(name, **EXAMPLES[name])["code"] == "unauthorized"


def test_revoking_a_token_ends_its_connections_and_no_others(gm, links):
    first, second = gm.grant(label="Ann's bot"), gm.grant()
    ended, kept = links(token=first["token"]), links(token=second["token"])
    assert links("other").refusal("revoke", token_id=first["token_id"])["code"] == "not_found"
    gm.revoke(token_id=first["token_id"])
    assert is_hung_up_on(ended)
    assert links(hello=False).refusal("hello", protocol=1, token=first["token"])["code"] == "unauthorized"
    assert kept.state("r1")["condition"] == 3
    assert [each["token_id"] for each in gm.grants()["tokens"]] == [second["token_id"]]


def test_tokens_are_made_listed_and_revoked_with_no_server_running(tmp_path):
    place = ("--world", "dust", "--data", tmp_path)
    token = run("token", "new", "--label", "Ann's bot", *place).stdout.strip()
    token_id, _, label = run("token", "list", *place).stdout.strip().split("  ")
    assert label == "Ann's bot"
    server = ServerProcess(tmp_path)
    try:
        with closing(Link(server.port, "dust", token=token)) as link:
            assert run("token", "revoke", token_id, *place).exit_code == 0
            assert is_hung_up_on(link)
    finally:
        server.kill()


def test_no_token_is_logged_or_stored_and_the_files_are_their_owners(tmp_path):
    server = ServerProcess(tmp_path / "data", token="", stderr=subprocess.STDOUT)
    admin = server.pairing.partition("#")[2]
    try:
        with closing(Link(server.port, token=admin)) as link:
            granted = link.grant()["token"]
            link.configure(ruleset="care")
            refusals = [link.refusal("hello", protocol=1, token=wrong) for wrong in ([admin], admin + "x")]
        assert run("backup", "--data", server.folder).exit_code == 0
        server.process.kill()
        said = server.process.stdout.read() + str(refusals)
    finally:
        server.kill()
    assert admin not in said
    assert granted not in said
    stores = list(server.folder.rglob("*.sqlite3*"))
    assert [path for path in stores if granted.encode() in path.read_bytes()] == []
    assert [path for path in stores if admin.encode() in path.read_bytes()] == []
    if os.name == "posix":
        guarded = (server.folder, server.folder / "token", *stores)
        assert [path for path in guarded if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("is_journal", [True, False], ids=["systemd's journal", "an inherited variable"])
def test_the_token_is_kept_out_of_the_systems_log(tmp_path, is_journal):
    reader, writer = os.pipe()
    stream = f"{os.fstat(writer).st_dev}:{os.fstat(writer).st_ino}" if is_journal else "1:1"
    command = [sys.executable, "-m", "gearwear_server", "serve", "--port", "0", "--data", tmp_path]
    environment = os.environ | {"JOURNAL_STREAM": stream, "GEARWEAR_TOKEN": TOKEN}
    with os.fdopen(reader) as log, subprocess.Popen(command, stdout=writer, env=environment) as server:
        os.close(writer)
        said = next(line for line in log if "http://" in line)
        server.kill()
        assert (TOKEN in said + log.read()) != is_journal


def test_a_command_without_the_running_servers_token_says_so_and_makes_none(tmp_path):
    server = ServerProcess(tmp_path, token="chosen")
    try:
        result = CliRunner().invoke(
            application(), ["report", "--data", str(tmp_path)], env={"GEARWEAR_TOKEN": ""}
        )
    finally:
        server.kill()
    assert ("GEARWEAR_TOKEN" in result.stderr, (tmp_path / "token").exists()) == (True, False)


def test_a_stranger_gets_few_tries(links):
    link = links(hello=False)
    for _ in range(limits.MOST_WRONG_HELLOS):
        assert link.refusal("hello", protocol=1, token="wrong")["code"] == "unauthorized"
    assert is_hung_up_on(link)


def test_a_stranger_gets_little_room(links):
    link = links(hello=False)
    link.post("hello", protocol=1, token="x" * limits.STRANGER_BYTES)
    assert is_hung_up_on(link)


def test_a_stranger_gets_little_time(gm, links, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.1)
    assert is_hung_up_on(links(hello=False))
    assert gm.state("r1")["condition"] == 3


def test_a_crowd_of_strangers_is_thinned_and_keeps_nobody_out(gm, links, monkeypatch):
    monkeypatch.setattr(limits, "STRANGER_GRACE_SECONDS", 0)
    monkeypatch.setattr(limits, "HELLO_SECONDS", 600)
    crowd = [links(hello=False) for _ in range(limits.FEW_STRANGERS + 3)]
    assert all(map(is_hung_up_on, crowd[:3]))
    assert links().state("r1") == gm.state("r1")


def test_a_worlds_token_has_a_rate_across_its_connections(gm, links, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 4)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    token = gm.grant()["token"]
    pair = [links(token=token), links(token=token)]
    replies = [link.ask("use", item="r1", happened=True) for link in pair * 3]
    assert [reply["ok"] for reply in replies] == [True] * 4 + [False] * 2
    assert replies[-1]["error"]["retry"]
    assert gm.item("r1")["meters"]["uses"] == 4


def test_a_full_world_takes_no_more_gear_and_plays_on(gm, monkeypatch):
    monkeypatch.setattr(recording, "MOST_CELLS", 5)
    assert gm.refusal("track", item="r2", name="Rifle", kind="firearm")["code"] == "too_large"
    assert gm.use(item="r1")["items"][0]["meters"]["uses"] == 1


def test_a_certificate_gives_wss_and_the_commands_still_work(tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(certificate := tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(key := tmp_path / "key.pem")
    server = ServerProcess(tmp_path / "data", flags=("--tls-cert", str(certificate), "--tls-key", str(key)))
    try:
        assert server.pairing.startswith("https://")
        with closing(Link(server.port, ssl=trusting)) as link:
            link.configure(ruleset="care")
            link.track(item="r1", name="Old Rifle", kind="firearm")
        assert "Old Rifle" in run("report", "--csv", "--data", server.folder).output
        with pytest.raises((InvalidMessage, ConnectionClosed, ConnectionError)):
            Link(server.port)
    finally:
        server.kill()


@pytest.mark.parametrize(
    ("flag", "name", "said"),
    [
        ("--tls-cert", "text", "not a PEM"),
        ("--tls-cert", "gone", "cannot be used"),
        ("--tls-key", "text", "needs"),
    ],
)
def test_a_certificate_that_cannot_be_used_is_named(tmp_path, flag, name, said):
    (tmp_path / "text").write_text("hello")
    result = run("serve", "--data", tmp_path, "--port", 0, flag, tmp_path / name)
    assert (result.exit_code, said in " ".join(result.output.split())) == (1, True)
