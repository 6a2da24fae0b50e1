import errno
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
import typer
from typer.testing import CliRunner

from gearwear_server.assets import foundry_module
from gearwear_server.cli import install_foundry as command
from gearwear_server.cli.install_foundry import install_foundry, usual_places

app = typer.Typer()
app.command()(install_foundry)

MODULE = {"module.json": '{"id": "gearwear", "version": "2"}', "scripts/main.js": "new"}
OLDER = {"module.json": '{"id": "gearwear", "version": "1"}', "scripts/stale.js": "old"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_text() for file in folder.rglob("*") if file.is_file()
    }


def link(path, destination):
    try:
        path.symlink_to(destination, target_is_directory=True)
    except OSError:
        pytest.skip("needs the right to make symlinks")


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def refusal(*arguments):
    result = run(*arguments)
    assert result.exit_code == 1
    return result.output


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    """Keeps every test away from a real Foundry."""
    folder = write(tmp_path / "source", MODULE | {".DS_Store": ""})
    monkeypatch.setattr(command, "foundry_module", lambda: folder)
    monkeypatch.setattr(command, "usual_places", lambda: [tmp_path / "absent", tmp_path / "FoundryVTT"])
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def foundry(tmp_path):
    (tmp_path / "FoundryVTT/Data").mkdir(parents=True)
    return tmp_path / "FoundryVTT"


@pytest.fixture
def target(foundry):
    (foundry / "Data/modules").mkdir()
    return foundry / "Data/modules/gearwear"


def test_a_checkout_uses_its_own_module():
    assert foundry_module() == Path(__file__).resolve().parents[2] / "build/foundry-module"


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("win32", "Local/FoundryVTT"),
        ("darwin", "Library/Application Support/FoundryVTT"),
        ("linux", ".local/share/FoundryVTT"),
    ],
)
def test_each_system_has_its_usual_place(platform, place, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Local"))
    assert usual_places(platform)[0] == tmp_path / place


def test_the_module_goes_to_the_usual_place_without_hidden_files(target):
    result = run()
    assert (result.exit_code, read(target)) == (0, MODULE)
    assert f"Installed the Gearwear module in {target}" in result.output
    assert "Manage Modules" in result.output


def test_a_moved_data_folder_is_followed(foundry, tmp_path):
    (tmp_path / "moved/Data").mkdir(parents=True)
    write(foundry, {"Config/options.json": json.dumps({"dataPath": str(tmp_path / "moved")})})
    run()
    assert (read(tmp_path / "moved/Data/modules/gearwear"), read(foundry / "Data")) == (MODULE, {})


def test_a_data_path_that_is_gone_is_reported_unless_the_folder_is_given(foundry, target, tmp_path):
    write(foundry, {"Config/options.json": json.dumps({"dataPath": str(tmp_path / "unplugged")})})
    assert "unplugged, which has no Data folder" in refusal()
    run("--foundry", foundry)
    assert read(target) == MODULE


@pytest.mark.parametrize("options", ["{", "[]", '{"dataPath": null}', '{"dataPath": 3}'])
def test_options_without_a_usable_data_path_are_ignored(foundry, target, options):
    write(foundry, {"Config/options.json": options})
    run()
    assert read(target) == MODULE


@pytest.mark.parametrize("given", ["other", "other/Data", "other/Data/modules"])
def test_any_level_of_the_data_folder_can_be_given(given, tmp_path):
    (tmp_path / "other/Data").mkdir(parents=True)
    run("--foundry", given)
    assert read(tmp_path / "other/Data/modules/gearwear") == MODULE


def test_without_foundry_the_error_says_where_it_looked_and_what_to_do(tmp_path):
    message = refusal()
    assert all(hint in message for hint in (str(tmp_path / "absent"), "--foundry", "--zip"))


@pytest.mark.parametrize("given", ["nowhere", "source", "source/module.json"])
def test_a_folder_that_is_not_foundrys_is_refused(given):
    assert "is not a Foundry data folder" in refusal("--foundry", given)


def test_an_update_leaves_no_stale_file(target):
    write(target, OLDER)
    assert "Updated" in run().output
    assert (read(target), list(target.parent.iterdir())) == (MODULE, [target])


def test_an_empty_folder_is_filled(target):
    target.mkdir()
    run()
    assert read(target) == MODULE


def test_a_failed_copy_leaves_the_older_module(target, monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write(target, OLDER)
    monkeypatch.setattr("shutil.copyfile", full_disk)
    assert "the disk is full. Nothing was replaced." in refusal()
    assert (read(target), list(target.parent.iterdir())) == (OLDER, [target])


def test_a_failed_swap_puts_the_older_module_back(target, monkeypatch):
    def rename(path, destination):
        if path.name == "new":
            raise OSError(errno.EBUSY, "In use")
        return path.replace(destination)

    write(target, OLDER)
    monkeypatch.setattr(Path, "rename", rename)
    assert "In use" in refusal()
    assert read(target) == OLDER


@pytest.mark.parametrize(
    "files", [{"notes.txt": "mine"}, {"module.json": '{"id": "other"}'}, OLDER | {".git/HEAD": ""}]
)
def test_a_folder_that_is_not_a_plain_copy_of_the_module_is_left_alone(target, files):
    write(target, files)
    assert "left alone" in refusal()
    assert read(target) == files


def test_a_link_in_the_modules_place_is_left_alone(target, tmp_path):
    link(target, write(tmp_path / "elsewhere", OLDER))
    assert "is a link" in refusal()
    assert read(tmp_path / "elsewhere") == OLDER


def test_a_link_to_the_source_is_up_to_date(target, source):
    link(target, source)
    assert "up to date" in run().output
    assert target.is_symlink()


def test_an_update_deletes_nothing_through_a_link_inside_the_older_copy(target, tmp_path):
    link(write(target, OLDER) / "art", write(tmp_path / "art", {"map.txt": "mine"}))
    run()
    assert (read(target), read(tmp_path / "art")) == (MODULE, {"map.txt": "mine"})


@pytest.mark.parametrize(("given", "written"), [(".", "gearwear.zip"), ("upload.zip", "upload.zip")])
def test_the_zip_has_the_manifest_at_its_root(given, written):
    assert written in run("--zip", given).output
    with ZipFile(written) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == MODULE


def test_the_zip_replaces_an_earlier_one_and_no_other():
    assert [run("--zip", ".").exit_code for _ in range(2)] == [0, 0]
    with ZipFile("maps.zip", "w") as archive:
        archive.writestr("map.txt", "mine")
    Path("notes.zip").write_text("mine")
    for other in map(Path, ("maps.zip", "notes.zip")):
        before = other.read_bytes()
        assert "left alone" in refusal("--zip", other)
        assert other.read_bytes() == before


@pytest.mark.parametrize("given", ["source/module.json", "nowhere/upload.zip"])
def test_the_zip_needs_a_zip_name_in_an_existing_folder(given):
    assert "--zip takes" in refusal("--zip", given)


def test_foundry_and_zip_exclude_each_other(foundry):
    assert "not both" in refusal("--foundry", foundry, "--zip", ".")


def test_data_means_only_gearwears_own_folder_so_it_is_no_option_here(foundry, target):
    result = run("--data", foundry)
    assert (result.exit_code, target.exists()) == (2, False)
