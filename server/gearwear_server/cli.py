"""The `gearwear` command."""

import typer

from gearwear_server.commands.inspect import inspect
from gearwear_server.commands.install_foundry import install_foundry
from gearwear_server.commands.odds import odds
from gearwear_server.commands.rules import rules
from gearwear_server.commands.serve import serve

app = typer.Typer(
    help="Automatic equipment wear and repair for virtual tabletops.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, install_foundry, inspect, odds):
    app.command()(command)
app.add_typer(rules, name="rules")
