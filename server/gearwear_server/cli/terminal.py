"""What the commands print with. Names come from users' files, so they must stay mere text."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import NoReturn

import typer
from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as Bar
from rich.text import Text

from gearwear_server.storage.progress import Progress

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)

# Control characters, and the marks that would reverse the rest of the line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def plain(text: str, style: str = "") -> Text:
    """One line of someone else's text, with "?" for what the terminal's encoding lacks."""
    line = _CONTROLS.sub(" ", text)
    return Text(line.encode(out.encoding, "replace").decode(out.encoding), style)


def print_json(value: object) -> None:
    """Print JSON as ASCII, which every console and pipe carries without loss."""
    sys.stdout.write(json.dumps(value, indent=2) + "\n")


def fail(message: str) -> NoReturn:
    """End the command with status 1, saying why."""
    err.print(plain(message, "red"))
    raise typer.Exit(1)


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    """Show a bar at a terminal, for as long as the block lasts."""
    columns = TextColumn(doing), BarColumn(), TaskProgressColumn()
    with Bar(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def converting() -> Iterator[Progress]:
    """The progress of converting an older store. Nothing is shown unless there is one to convert."""
    with ExitStack() as stack:

        @cache
        def bar() -> Progress:
            err.print("Backing up the store, and converting it for this Gearwear. That happens only once.")
            return stack.enter_context(progress_bar("Converting"))

        yield lambda done, total: bar()(done, total)
