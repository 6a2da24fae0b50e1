"""What several commands take, and the files that they read."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from gearwear_rules import house_rules
from gearwear_rules.errors import RefusedError
from gearwear_rules.house_rules import HouseRulesFile
from gearwear_server.cli.terminal import fail

Data = Annotated[Path | None, typer.Option("--data", metavar="DIR", help="Where campaigns are kept.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
WorldName = Annotated[
    str | None,
    typer.Option("--world", metavar="NAME", help="In Foundry, the world's id. Default: the only one."),
]


def pairs(flag: str, given: list[str] | None) -> dict[str, Any]:
    """KEY=VALUE arguments. A value is JSON where it can be, and otherwise text."""
    found = {}
    for pair in given or ():
        key, equals, value = pair.partition("=")
        if not equals:
            fail(f"{flag} takes KEY=VALUE, not {pair!r}.")
        try:
            found[key.strip()] = json.loads(value)
        except ValueError:
            found[key.strip()] = value.strip()
    return found


def read_text(file: Path, most_bytes: int) -> str:
    """A text file's contents. If it cannot be read, the command ends."""
    try:
        if file.stat().st_size > most_bytes:
            fail(f"{file} is larger than the limit of {most_bytes:,} bytes.")
        data = file.read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except UnicodeError:
        fail(f"{file} is not UTF-8 or UTF-16 text. Save it as UTF-8.")


def read_house_rules(file: Path) -> HouseRulesFile:
    """A house-rules file. If it is not valid, the command ends."""
    try:
        return house_rules.parse(read_text(file, 4 * house_rules.MOST_CHARACTERS))
    except RefusedError as error:
        fail(f"{file}: {error}")
