"""A table's options as TOML text, for a GM to keep, edit and share."""

import re
import tomllib
from textwrap import wrap

import tomli_w

from gearwear_rules import registry
from gearwear_rules.engine import Rules
from gearwear_rules.errors import InvalidError
from gearwear_rules.events import Mapped
from gearwear_rules.messages import Core
from gearwear_rules.model import Model, Name, Positive
from gearwear_rules.phrases import Phrase
from gearwear_rules.validation import validate

FORMAT = 1
MOST_CHARACTERS = 200_000

_CURLY_QUOTES = re.compile("[\u201c\u201d\u201e\u2018\u2019]")


class HouseRulesFile(Model):
    """A house-rules file: a rule set, a preset, and the options that differ from it."""

    format: Positive = FORMAT
    ruleset: Name
    preset: Name = registry.AS_WRITTEN
    options: Mapped
    """What differs from the preset."""

    def rules(self) -> Rules:
        """The rule set under these house rules."""
        return registry.load(self.ruleset, self.options, self.preset)


def parse(text: str) -> HouseRulesFile:
    """Read and check the text of a house-rules file."""
    if len(text) > MOST_CHARACTERS:
        raise InvalidError(Core.file_too_long(most=MOST_CHARACTERS))
    try:
        data = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InvalidError(Core.not_toml(reason=str(error), hint=_hint(text, str(error)))) from None
    if isinstance(found := data.get("format"), int) and found > FORMAT:
        raise InvalidError(Core.file_too_new(format=found))
    if isinstance(ruleset := data.get("ruleset"), str):
        for stray in data.keys() & registry.find(ruleset).options_model.model_fields.keys():
            raise InvalidError(Core.stray_option(option=stray))
    house = validate(HouseRulesFile, data)
    house.options = house.rules().options.model_dump(mode="json", include=set(house.options))
    return house


def render(house: HouseRulesFile) -> str:
    """Write a house-rules file with every option and its meaning.

    Those that follow the preset are commented out.
    """
    options = house.rules().options
    values = options.model_dump(mode="json")
    lines = [
        "# Gearwear house rules. To change an option, remove the # before it and edit its value.",
        tomli_w.dumps(house.model_dump(exclude={"options"})),
        "[options]",
    ]
    for name, field in type(options).model_fields.items():
        lines += ["", *(f"# {line}" for line in wrap(" ".join((field.description or "").split()), 100))]
        if values[name] is not None:
            comment = "" if name in house.options else "# "
            lines.append(f"{comment}{name} = {_inline(values[name])}")
    return "\n".join(lines) + "\n"


def _inline(value: object) -> str:
    """A value as TOML on one line, so that one # switches it off. tomli_w would use several."""
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = (f"{_inline(key)} = {_inline(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tomli_w.dumps({"key": value}).removeprefix("key = ").rstrip()


def _hint(text: str, error: str) -> Phrase:
    """Advice on the mistake that a GM probably made on the line where TOML stopped."""
    line = text.rstrip().rpartition("\n")[2]
    # Before Python 3.14, tomllib gives the line only in its message, and none for the end of the file.
    if place := re.search(r"line (\d+)", error):
        line = text.split("\n")[int(place[1]) - 1]
    if _CURLY_QUOTES.search(line):
        return Core.hint_quotes()
    if re.search(r"=\s*-?\d+,\d", line):
        return Core.hint_number()
    if re.search(r"=\s*(?!true|false)[^\W\d]", line):
        return Core.hint_text()
    return Core.hint_line(line=line.rstrip())  # Escaped, which shows up a no-break space.
