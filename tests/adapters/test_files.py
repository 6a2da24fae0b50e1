import json

import pytest

from gearwear_adapters import files
from gearwear_adapters.files import read_export
from gearwear_adapters.found import UnreadableError
from gearwear_adapters.keys import given_id
from tests.adapters.documents import actor, item

EPEE = item("Épée\u2028du roi") | {"_id": "a"}
CLUB = item("Club") | {"_id": "b"}


def read(value):
    return read_export(json.dumps(value).encode())


def pack(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\r\n" for row in rows)


def names(reading):
    return [found.name for found in reading.found]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [pack(EPEE, CLUB), pack([EPEE, CLUB])], ids=["pack", "list"])
def test_a_file_reads_the_same_however_windows_saved_it(text, encoding):
    assert names(read_export(text.encode(encoding))) == [EPEE["name"], "Club"]


def test_later_lines_of_a_pack_replace_and_delete_earlier_ones():
    text = pack(EPEE, CLUB, CLUB | {"name": "Mace"}, {"_id": "a", "$$deleted": True}, {"$$indexCreated": {}})
    reading = read_export(text.encode())
    assert (names(reading), reading.skipped) == (["Mace"], [])


def test_a_damaged_line_of_a_pack_does_not_stop_the_rest():
    reading = read_export((pack(CLUB) + '{"name": "Ma\n' + pack(EPEE)).encode())
    assert len(reading.found) == 2
    assert [skipped.name for skipped in reading.skipped] == ["Line 2"]


def test_what_cannot_be_mapped_does_not_stop_the_rest():
    typeless = CLUB | {"name": "Katana", "type": ""}
    reading = read([None, typeless, {"name": "Map", "walls": []}, CLUB])
    assert names(reading) == ["Club"]
    assert [skipped.name for skipped in reading.skipped] == ["Entry 1", "Katana", "Map"]


@pytest.mark.parametrize(
    ("identity", "key"),
    [
        ({"_id": "x"}, "Actor.x.Item.b"),
        ({"_stats": {"exportSource": {"uuid": "Actor.y"}}}, "Actor.y.Item.b"),
        ({"flags": {"exportSource": {"uuid": "Actor.y", "system": "dnd5e"}}}, "Actor.y.Item.b"),
        ({"_id": "x", "_stats": {"exportSource": {"uuid": "Actor.y"}}}, "Actor.x.Item.b"),
    ],
)
def test_a_key_is_the_uuid_that_the_file_tells(identity, key):
    assert read(actor("Ada", CLUB) | identity).found[0].key == key


def test_documents_without_ids_get_keys_that_are_stable_and_distinct():
    twins = [actor("Guard", item("Club"), item("Club"))] * 2
    assert read(twins) == read(twins)
    assert len({found.key for found in read(twins).found}) == 4


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        (b'{\n  "name": "Ada",\n  "type"', "not valid JSON at line 3"),
        (b'{"name": Ada}\n', "not valid JSON at line 1, column 10"),
        (b'{"name": "app", "type": "module"}', "no Foundry actor or item"),
        (b"[]", "no Foundry actor or item"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_what_is_not_an_export_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_export(data)


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    with pytest.raises(UnreadableError, match="limit of 100 MB"):
        read(CLUB)


def test_an_actor_that_has_nothing_is_still_named():
    export = read(actor("Ada") | {"_id": "x"})
    assert (export.found, [(each.key, each.name) for each in export.characters]) == ([], [("Actor.x", "Ada")])


@pytest.mark.parametrize("items", [None, ["b"]])
def test_an_actor_whose_items_are_left_out_is_not_said_to_have_nothing(items):
    assert read(actor("Ada") | {"_id": "x", "items": items}).characters == []


def test_of_one_actor_listed_twice_the_later_holds():
    assert names(read([actor("Ada", gear) | {"_id": "x"} for gear in (EPEE, CLUB)])) == ["Club"]


@pytest.mark.parametrize(
    ("type", "everyone", "party"),
    [("character", 0, True), ("vehicle", 0, True), ("npc", 0, False), ("npc", 3, True)],
)
def test_an_npc_is_not_of_the_party_unless_everyone_owns_it(type, everyone, party):
    export = read(actor("Ada", CLUB, type=type) | {"ownership": {"default": everyone, "theGM": 3}})
    assert {each.party for each in export.characters} == {party}


@pytest.mark.parametrize(
    ("key", "identifier"),
    [
        ("Actor.x.Item.phbwepLongsword0", "phbwepLongsword0"),
        ("Roll20.-Ada.-kpddkkohakctux0ktvd", "-kpddkkohakctux0ktvd"),
        ("Actor.x.Item.item1", "item1"),
        ("a bot's own", "a bot's own"),
        (read(actor("Ada", CLUB)).characters[0].key, None),
        (read(item("Club")).found[0].key, None),
        ("Roll20.-Ada.attack-longbow", None),
        ("Roll20.-Ada.armor-chain-shirt", None),
        ("Roll20.-Ada.item3", None),
        ("Roll20.-Ada.10234", None),
        ("Actor.x.Row.name-knife", None),
        ("Actor.x.Row.abc~2", None),
    ],
)
def test_a_made_up_id_is_told_from_a_given_one(key, identifier):
    assert given_id(key) == identifier
