"""The `gearwear` command."""

import sys
from collections.abc import Iterable
from importlib.metadata import version
from pkgutil import resolve_name
from typing import Annotated

import typer

COMMANDS = {
    "serve": "serve:serve",
    "install-foundry": "install_foundry:install_foundry",
    "install-roll20": "install_roll20:install_roll20",
    "inspect": "inspect:inspect",
    "odds": "odds:odds",
    "report": "report:report",
    "import": "import_files:import_files",
    "export": "transfer:export_world",
    "restore": "restore:restore",
    "backup": "transfer:backup",
    "rollback": "rollback:rollback",
    "check": "upkeep:check",
    "schema": "upkeep:schema",
    "rules": "rules:rules",
    "token": "upkeep:tokens",
}
"""Each command's module in this package, and its function."""


def main() -> None:
    """Run the command line."""
    # To import them all takes longer than most of them run.
    named = COMMANDS.keys() & sys.argv[1:2]
    application(named or COMMANDS)(prog_name="gearwear")


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """The command line, with these commands."""
    app = typer.Typer(
        help="Automatic equipment wear and repair for virtual tabletops.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,  # The other help gives every switch a Python type.
        pretty_exceptions_enable=False,
    )
    app.callback(invoke_without_command=True)(_version)
    for name in names:
        command = resolve_name(f"gearwear_server.cli.{COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _version(asked: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if asked:
        typer.echo(f"Gearwear {version('gearwear')}")
        raise typer.Exit
