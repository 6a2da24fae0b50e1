"""Each rule set's page names all that a GM can meet."""

import json
from pathlib import Path

import pytest

from gearwear_rules import registry

PAGES = Path(__file__).resolve().parents[2] / "docs" / "rules"


def options_table(ruleset):
    defaults = ruleset().options.model_dump(mode="json")
    lines = ["| Option | Default | Meaning |", "|---|---|---|"]
    for name, field in ruleset.options_model.model_fields.items():
        default = json.dumps(defaults[name]).removesuffix(".0")
        lines.append(f"| `{name}` | `{default}` | {' '.join(field.description.split())} |")
    return "\n".join(lines)


@pytest.fixture(params=registry.rule_sets())
def ruleset(request):
    return registry.find(request.param)


@pytest.fixture
def page(ruleset):
    return (PAGES / f"{ruleset.id}.md").read_text(encoding="utf-8")


def test_the_page_lists_every_option_as_the_code_describes_it(ruleset, page):
    table = options_table(ruleset)
    assert table in page, f"The page should hold:\n{table}"


def test_the_page_names_every_action_roll_value_and_preset(ruleset, page):
    parameters = [name for action in ruleset.actions.values() for name in action.parameters.model_fields]
    names = [
        *ruleset.actions,
        *parameters,
        *ruleset.rolls,
        *ruleset.state_model.model_fields,
        *ruleset.presets,
    ]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_every_set_has_abuse_and_three_presets(ruleset):
    assert "abuse" in ruleset.actions
    assert list(registry.presets(ruleset)) == ["as_written", "gentle", "gritty"]
