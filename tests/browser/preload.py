"""Imports, once, what every `ForkedServer` would import for itself."""

from importlib.metadata import entry_points

import gearwear_server.cli.main
import gearwear_server.cli.serve  # noqa: F401
import tests.browser.server  # noqa: F401

for rule_set in entry_points(group="gearwear.rulesets"):
    rule_set.load()
