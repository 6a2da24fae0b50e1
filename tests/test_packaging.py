import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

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


def test_an_installed_server_finds_the_foundry_module_inside_itself(unpacked):
    code = "from gearwear_server.assets import foundry_module; print(foundry_module())"
    environment = os.environ | {"PYTHONPATH": str(unpacked), "PYTHONUTF8": "1"}
    found = Path(
        subprocess.check_output([sys.executable, "-c", code], env=environment, encoding="utf-8").strip()
    )
    assert found == unpacked / "gearwear_server/bundled/foundry-module"
    assert (found / "module.json").is_file()


def test_the_wheel_carries_the_roll20_bridge(unpacked):
    assert (unpacked / "gearwear_server/bundled/adapters/roll20-bridge/mod/relay.js").is_file()
