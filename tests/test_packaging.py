import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from hatch_build import SOURCES

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel").resolve()
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(folder / "unpacked")
    return folder / "unpacked"


def test_the_wheel_carries_the_three_typed_packages_and_nothing_else(unpacked):
    packages = {folder.name for folder in unpacked.iterdir() if folder.suffix != ".dist-info"}
    assert packages == {"gearwear_rules", "gearwear_adapters", "gearwear_server"}
    assert all(
        (unpacked / name / file).is_file() for name in packages for file in ("__init__.py", "py.typed")
    )


@pytest.mark.parametrize(
    ("asset", "folder", "files"),
    [
        (
            "foundry_module",
            "foundry-module",
            ["module.json", "gearwear.js", "NOTICES.txt"],
        ),
        ("workshop_page", "workshop", ["index.html", "workshop.js", "workshop.js.map", "workshop.css"]),
    ],
)
def test_an_installed_server_finds_the_built_files_inside_itself(unpacked, asset, folder, files):
    code = f"from gearwear_server import assets; print(assets.{asset}())"
    environment = os.environ | {"PYTHONPATH": str(unpacked), "PYTHONUTF8": "1"}
    found = Path(
        subprocess.check_output([sys.executable, "-c", code], env=environment, encoding="utf-8").strip()
    )
    assert found == unpacked / "gearwear_server/bundled/build" / folder
    assert [file for file in files if not (found / file).is_file()] == []


def test_the_source_archive_has_what_the_build_reads_and_nothing_built(tmp_path):
    [archive] = SdistBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with tarfile.open(archive) as opened:
        names = {name.partition("/")[2] for name in opened.getnames()}
    sources = {path for pattern in SOURCES for path in ROOT.glob(pattern) if path.is_file()}
    needed = {path.relative_to(ROOT).as_posix() for path in sources if ".generated." not in path.name}
    assert {*needed, "package.json", "hatch_build.py"} - names == set()
    assert [name for name in names if name.startswith(("build/", "node_modules/"))] == []


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_the_wheel_carries_the_roll20_bridge(unpacked):
    assert (unpacked / "gearwear_server/bundled/adapters/roll20-bridge/mod/relay.js").is_file()
