"""The Foundry module's manifest, against the schema in the published types for Foundry 13."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE_TYPES = ROOT / "node_modules/fvtt-types/src/foundry/common/packages/base-package.d.mts"


def test_the_manifest_has_only_keys_that_foundry_13_knows():
    schema = re.search(r"^  interface Schema .*?^  }", PACKAGE_TYPES.read_text("utf-8"), re.M | re.S)[0]
    manifest = json.loads((ROOT / "foundry-module/module.json").read_text("utf-8"))
    # The types comment out `version`, which each kind of package defines for itself.
    assert manifest.keys() - set(re.findall(r"^    (?:// )?(\w+): ", schema, re.M)) == set()
