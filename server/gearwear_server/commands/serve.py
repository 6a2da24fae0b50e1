"""`gearwear serve`: run the rules for every table."""

import asyncio
import logging
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import Annotated
from urllib.parse import quote

import typer

from gearwear_server import folder
from gearwear_server.commands.options import Data
from gearwear_server.commands.terminal import fail, out, plain
from gearwear_server.errors import StartError
from gearwear_server.server import DEFAULT_HOST, DEFAULT_PORT, listening
from gearwear_server.service import Service
from gearwear_server.store import Store

_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = DEFAULT_HOST,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = DEFAULT_PORT,
    data: Data = None,
    seed: Annotated[int | None, typer.Option(help="Roll the same dice on every run.")] = None,
) -> None:
    """Start the server. Leave it running while you play."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    try:
        data = folder.prepare(data)
        with closing(Store(data)) as store, suppress(KeyboardInterrupt):
            asyncio.run(_run(Service(store, Random(seed)), data, host, port))
    except StartError as error:
        fail(str(error))
    out.print("Gearwear has stopped. Everything is saved.")


async def _run(service: Service, data: Path, host: str, port: int) -> None:
    token = folder.admin_token(data)
    async with listening(service, token, host, port) as bound:
        folder.note_address(data, f"ws://{_authority(host, bound)}/")
        _greet(pairing_string(host, bound, token), data)
        await asyncio.Event().wait()


def pairing_string(host: str, port: int, token: str) -> str:
    """The token follows a `#`, so that a browser never sends it in a request line."""
    return f"http://{_authority(host, port)}/#{quote(token, safe='')}"


def _authority(host: str, port: int) -> str:
    host = DEFAULT_HOST if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    return f"{host}:{port}"


def _greet(pairing: str, data: Path) -> None:
    lines = [
        plain("Gearwear is running. Leave this window open while you play; Ctrl+C stops it.", "bold"),
        "",
        '  1. First time? Run "gearwear install-foundry", and enable Gearwear in your world.',
        "  2. When Foundry asks for the pairing string, paste this. Keep it from your players.",
        "",
        plain(f"     {pairing}", "bold cyan"),
        "",
        plain(f"Campaigns are kept in {data}", "dim"),
    ]
    for line in lines:
        out.print(line, soft_wrap=True)
