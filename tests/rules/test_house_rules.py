import re

import pytest

from gearwear_rules import registry
from gearwear_rules.errors import InvalidError
from gearwear_rules.house_rules import HouseRulesFile, parse, render

EVERY_PRESET = [
    (name, preset) for name, rules in registry.rule_sets().items() for preset in registry.presets(rules)
]
CLEAN = 'ruleset = "therafter"\npreset = "gentle"\n[options]\nrepair_dc = 12\n'


@pytest.mark.parametrize(("ruleset", "preset"), EVERY_PRESET)
def test_a_written_file_reads_back_the_same_with_any_line_switched_on(ruleset, preset):
    house = HouseRulesFile(ruleset=ruleset, preset=preset, options={"km_per_use": 12.5})
    text = render(house)
    assert parse(text) == house
    switched_on = parse(re.sub(r"(?m)^# (\w+ = )", r"\1", text))
    assert switched_on.options == house.rules().options.model_dump(mode="json", exclude_none=True)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(" = ", "=").replace('"', "'").rstrip(),
        CLEAN.replace("12", '"12"  # harder'),
        CLEAN.replace("12", "12.0"),
    ],
)
def test_a_file_as_people_type_it_is_the_same_file(text):
    assert parse(text) == parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("repair_dc", "repiar_dc"), "'repiar_dc'. Did you mean 'repair_dc'?"),
        (CLEAN.replace("[options]", "[option]"), "Did you mean 'options'?"),
        (CLEAN.replace("[options]\n", ""), "repair_dc is an option, so it belongs below the line [options]"),
        (CLEAN.replace("therafter", "thereafter"), "Did you mean 'therafter'?"),
        (CLEAN.replace("gentle", "gentel"), "Did you mean 'gentle'?"),
        (CLEAN.replace("12", "1200"), "options.repair_dc should be less than or equal to 100 (it is 1200)"),
        (CLEAN.replace("12", "nan"), "options.repair_dc should be a finite number"),
        (CLEAN.replace("12", "1,5"), "line 4, column 14). Write a number with a decimal point"),
        (CLEAN.replace('"gentle"', "\u201cgentle\u201d"), "straight quotes"),
        (CLEAN + "shields_wear = True", "true or false in small letters"),
        (CLEAN + "repair_dc = 13\n", "Cannot overwrite a value (at line 5"),
        ("format = 2\n" + CLEAN, "from a newer Gearwear"),
        (CLEAN.replace("= 12", "=\u00a012"), r"The line is 'repair_dc =\xa012'"),
        ("", "ruleset is missing"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 300_000, "too long"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named(text, said):
    with pytest.raises(InvalidError, match=re.escape(said)):
        parse(text)
