"""The Foundry module's manifest, against the schema in the published types for Foundry 13."""

import json
import re
from pathlib import Path

from gearwear_server.assets import foundry_module

ROOT = Path(__file__).resolve().parents[1]
PACKAGE_TYPES = ROOT / "node_modules/fvtt-types/src/foundry/common/packages/base-package.d.mts"


def test_the_manifest_has_only_keys_that_foundry_13_knows():
    schema = re.search(r"^  interface Schema .*?^  }", PACKAGE_TYPES.read_text("utf-8"), re.M | re.S)[0]
    manifest = json.loads((ROOT / "foundry-module/module.json").read_text("utf-8"))
    # The types comment out `version`, which each kind of package defines for itself.
    assert manifest.keys() - set(re.findall(r"^    (?:// )?(\w+): ", schema, re.M)) == set()


def test_foundry_loads_one_script_and_every_file_that_the_manifest_names_is_built():
    manifest = json.loads((foundry_module() / "module.json").read_text("utf-8"))
    [script] = manifest["esmodules"]
    named = [script, f"{script}.map", *manifest["styles"], *(each["path"] for each in manifest["languages"])]
    assert [file for file in named if not (foundry_module() / file).is_file()] == []
    assert not re.search(r"^import ", (foundry_module() / script).read_text("utf-8"), re.M)


def test_the_module_carries_the_licence_of_the_library_in_it():
    licence = (ROOT / "node_modules/idb/LICENSE").read_text("utf-8")
    assert licence in (foundry_module() / "NOTICES.txt").read_text("utf-8")
