"""The `gearwear` command."""

from importlib.metadata import version
from typing import Annotated

import typer

from gearwear_server.commands.inspect import inspect
from gearwear_server.commands.install_foundry import install_foundry
from gearwear_server.commands.install_roll20 import install_roll20
from gearwear_server.commands.odds import odds
from gearwear_server.commands.report import report
from gearwear_server.commands.rules import rules
from gearwear_server.commands.serve import serve
from gearwear_server.commands.transfer import backup, export_world, import_files, restore
from gearwear_server.commands.upkeep import check, schema, tokens

app = typer.Typer(
    help="Automatic equipment wear and repair for virtual tabletops.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback(invoke_without_command=True)
def main(show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if show_version:
        typer.echo(f"Gearwear {version('gearwear')}")
        raise typer.Exit


for command in (
    serve,
    install_foundry,
    install_roll20,
    inspect,
    odds,
    report,
    backup,
    restore,
    check,
    schema,
):
    app.command()(command)
app.command("import")(import_files)
app.command("export")(export_world)
app.add_typer(rules, name="rules")
app.add_typer(tokens, name="token")
