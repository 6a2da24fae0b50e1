"""Every command writes a file whole or not at all, privately if it has secrets, and touches no other."""

import os
import stat

import pytest

from gearwear_server.storage import folder, writing
from gearwear_server.storage.errors import WriteError
from tests.disks import files_in, posix_only, run_unprivileged, small_disk, states_if_killed
from tests.server.campaign import parts_exported, parts_in, play, refusal, succeed

SECRET = {
    "export": ["export"],
    "backup": ["backup"],
    "report --secrets": ["report", "--secrets", "--output"],
}
PUBLIC = {"report": ["report", "--output"], "rules save": ["rules", "save"], "rules new": ["rules", "new"]}
WRITERS = SECRET | PUBLIC


@pytest.fixture
def data(tmp_path):
    return play(tmp_path / "data", 5)


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture(autouse=True)
def usual_umask():
    earlier = os.umask(0o022)
    yield
    os.umask(earlier)


def writing_to(name, file, data, *flags):
    return (
        *WRITERS[name],
        file,
        *(["--ruleset", "gurps"] if name == "rules new" else ["--data", data]),
        *flags,
    )


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix_only
@pytest.mark.parametrize("name", WRITERS)
def test_only_a_file_with_secrets_is_private_and_force_widens_nothing(name, data, out):
    file = out / "file"
    succeed(*writing_to(name, file, data))
    assert mode(file) == (0o600 if name in SECRET else 0o644)
    for before, after in (0o600, 0o600), (0o664, 0o600 if name in SECRET else 0o664):
        file.chmod(before)
        succeed(*writing_to(name, file, data, "--force"))
        assert mode(file) == after


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_is_replaced_only_by_force_and_its_neighbours_never(name, data, out):
    mine = dict.fromkeys(["x.json", "x.json.part", "x.json.tmp", ".gearwear-notes.part"], b"mine")
    for neighbour, content in mine.items():
        (out / neighbour).write_bytes(content)
    assert "--force" in refusal(*writing_to(name, out / "x.json", data))
    assert files_in(out) == mine
    succeed(*writing_to(name, out / "x.json", data, "--force"))
    assert files_in(out).keys() == mine.keys()
    assert [file for file, content in files_in(out).items() if content != b"mine"] == ["x.json"]


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_leaves_the_old_file_whole(name, data, tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        (file := disk.path / "file").write_bytes(b"mine")
        disk.fill()
        assert f"Cannot write {file}: the disk is full." in refusal(*writing_to(name, file, data, "--force"))
        assert (file.read_bytes(), len(list(disk.path.iterdir()))) == (b"mine", 2)


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("own", ["gearwear.sqlite3", "gearwear.sqlite3-wal", "tokens.sqlite3", "token"])
def test_not_even_force_replaces_a_data_folders_own_file(name, own, data):
    assert "own files" in refusal(*writing_to(name, data / own, data, "--force"))
    assert parts_in(data) == 5


@pytest.mark.parametrize(("place", "said"), [("", "it is a folder"), ("absent/x", "folder does not exist")])
def test_a_place_that_cannot_take_a_file_is_named(data, out, place, said):
    assert said in refusal("export", out / place, "--data", data, "--force")


@posix_only
def test_a_link_is_written_through_and_a_pipe_is_left_alone(data, out):
    (out / "link").symlink_to(out / "real")
    succeed("export", out / "link", "--data", data)
    assert ((out / "link").is_symlink(), parts_exported(out / "real")) == (True, 5)
    os.mkfifo(out / "pipe")
    assert "not a file" in refusal("export", out / "pipe", "--data", data, "--force")
    assert (out / "pipe").is_fifo()


@posix_only
def test_a_read_only_file_is_not_replaced(data, out):
    (file := out / "x").write_bytes(b"mine")
    file.chmod(0o400)
    assert "read-only" in run_unprivileged("export", file, "--data", data, "--force").stderr
    assert file.read_bytes() == b"mine"


def test_a_killed_export_leaves_the_old_file_or_the_new_and_the_next_clears_up(data, out, tmp_path):
    (out / "x").write_bytes(b"old")
    states = states_if_killed(out, tmp_path / "kills", "export", out / "x", "--data", data, "--force")
    assert {(state / "x").read_bytes() for state in states} == {b"old", (out / "x").read_bytes()}
    drafts = [draft for state in states for draft in state.glob("*/work/new")]
    assert drafts
    assert os.name == "nt" or {mode(draft) for draft in drafts} == {0o600}
    for state in {draft.parents[2] for draft in drafts}:
        succeed("export", state / "y", "--data", data)
        assert sorted(path.name for path in state.iterdir()) == ["x", "y"]


def test_a_draft_that_is_still_being_written_is_not_cleared_away(data, out):
    with writing.draft_file(out / "slow", private=True) as draft:
        draft.write_bytes(b"whole")
        succeed("export", out / "quick", "--data", data)
    assert (out / "slow").read_bytes() == b"whole"


def test_a_scratch_folder_that_was_killed_before_any_work_goes_once_it_is_old(out):
    (left := out / ".gearwear-0123456789ab.part").mkdir()
    writing.clear_leftovers(out)
    assert left.exists()
    os.utime(left, (0, 0))
    writing.clear_leftovers(out)
    assert not left.exists()


def test_a_token_that_does_not_fit_on_the_disk_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.delenv("GEARWEAR_TOKEN", raising=False)
    with small_disk(tmp_path / "disk") as disk:
        disk.fill()
        with pytest.raises(WriteError, match="the disk is full"):
            folder.admin_token(disk.path)
        assert [path.name for path in disk.path.iterdir()] == ["filler"]


def test_a_roll20_install_that_does_not_fit_leaves_the_earlier_one_working(data, tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        install = ("install-roll20", disk.path / "game", "--data", data)
        tokens = ("token", "list", "--world", "roll20", "--data", data)
        succeed(*install)
        before = files_in(disk.path / "game"), succeed(*tokens)
        script_size = len(before[0]["gearwear-mod.js"])
        disk.fill(leaving=script_size + 8192)  # The script fits, and the extension does not.
        assert "the disk is full" in refusal(*install)
        assert (files_in(disk.path / "game"), succeed(*tokens)) == before


def test_a_roll20_install_is_private_and_replaces_only_its_own_extension(data, out):
    succeed("install-roll20", out, "--data", data)
    (out / "extension/scripts/stale.js").touch()
    (out / "notes.txt").touch()
    succeed("install-roll20", out, "--data", data)
    assert ("extension/scripts/stale.js" in files_in(out), "notes.txt" in files_in(out)) == (False, True)
    secrets = ("gearwear-mod.js", "extension", "extension/scripts/pairing.js")
    assert os.name == "nt" or [name for name in secrets if mode(out / name) & 0o077] == []
    (out / "extension/scripts/pairing.js").unlink()
    assert "some other extension" in refusal("install-roll20", out, "--data", data)
