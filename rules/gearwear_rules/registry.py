"""Finds rule sets, ours and other packages', through the `gearwear.rulesets` entry point."""

import logging
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from gearwear_rules.engine import Rules
from gearwear_rules.errors import InvalidError
from gearwear_rules.messages import Core
from gearwear_rules.validation import unknown, validate

AS_WRITTEN = "as_written"

logger = logging.getLogger(__name__)


@cache
def rule_sets() -> Mapping[str, type[Rules]]:
    """Every installed rule set, by id. One that fails to load is logged and left out."""
    found = {}
    for entry in entry_points(group="gearwear.rulesets"):
        try:
            ruleset = entry.load()
            found[ruleset.id] = ruleset
        except Exception:  # Another package's fault must not take every table down.
            logger.exception("The rule set %r could not be loaded.", entry.name)
    return found


def find(ruleset: str) -> type[Rules]:
    """The rule set with this id. Refuses an unknown one."""
    if ruleset not in rule_sets():
        raise InvalidError(unknown(Core.rule_set(), ruleset, rule_sets()))
    return rule_sets()[ruleset]


def presets(ruleset: type[Rules]) -> dict[str, Mapping[str, Any]]:
    """A rule set's presets by name, starting with the rules as written."""
    return {AS_WRITTEN: {}, **ruleset.presets}


def load(ruleset: str, options: Mapping[str, Any] | None = None, preset: str = AS_WRITTEN) -> Rules:
    """The rules under a preset, with `options` on top."""
    chosen = find(ruleset)
    known = presets(chosen)
    if preset not in known:
        raise InvalidError(unknown(Core.preset(), preset, known))
    return chosen({**known[preset], **(options or {})})


def validate_traits(traits: Mapping[str, Any]) -> dict[str, Any]:
    """Check traits against every rule set, since they outlive a change of rules."""
    models = [ruleset.traits_model for ruleset in rule_sets().values()]
    known = {name for model in models for name in model.model_fields}
    for name in traits:
        if name not in known:
            raise InvalidError(unknown(Core.trait(), name, sorted(known)))
    validated: dict[str, Any] = {}
    for model in models:
        validated |= validate(model, traits, "traits").model_dump(mode="json", exclude_unset=True)
    return validated
