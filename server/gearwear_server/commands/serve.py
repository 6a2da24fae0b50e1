"""`gearwear serve`: run the rules for every table."""

import asyncio
import logging
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import quote

import typer

from gearwear_server import folder
from gearwear_server.commands.options import Data
from gearwear_server.commands.terminal import fail, out, plain
from gearwear_server.demo import populate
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
    demo: Annotated[
        bool, typer.Option("--demo", help="Look around a made-up campaign. Nothing is kept.")
    ] = False,
) -> None:
    """Start the server. Leave it running while you play."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    try:
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            data = (
                Path(stack.enter_context(TemporaryDirectory(prefix="gearwear-demo-")))
                if demo
                else folder.prepare(data)
            )
            store = stack.enter_context(closing(Store(data)))
            asyncio.run(_run(Service(store, Random(seed)), data, host, port, demo))
    except StartError as error:
        fail(str(error))
    out.print("The demo is over." if demo else "Gearwear has stopped. Everything is saved.")


async def _run(service: Service, data: Path, host: str, port: int, demo: bool) -> None:
    token = folder.admin_token(data)
    if demo:
        await populate(service)
    async with listening(service, token, host, port) as bound:
        folder.note_address(data, f"ws://{_authority(host, bound)}/")
        link = pairing_string(host, bound, token)
        _greet(link, None if demo else data)
        if demo and out.is_terminal:
            await asyncio.to_thread(webbrowser.open, link)
        await asyncio.Event().wait()


def pairing_string(host: str, port: int, token: str) -> str:
    """The token follows a `#`, so that a browser never sends it in a request line."""
    return f"http://{_authority(host, port)}/#{quote(token, safe='')}"


def _authority(host: str, port: int) -> str:
    host = DEFAULT_HOST if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    return f"{host}:{port}"


def _greet(link: str, data: Path | None) -> None:
    shown = ["", plain(f"     {link}", "bold cyan"), ""]
    if data is None:
        lines = [
            plain("The Gearwear demo is running. Open this in a browser:", "bold"),
            *shown,
            "Ctrl+C stops it. Nothing is kept.",
        ]
    else:
        lines = [
            plain("Gearwear is running. Leave this window open while you play; Ctrl+C stops it.", "bold"),
            "",
            "  Open this in a browser for the Workshop, or paste it into Foundry as the pairing string.",
            "  Keep it from your players.",
            *shown,
            '  First time with Foundry? Run "gearwear install-foundry", and enable Gearwear in your world.',
            "",
            plain(f"Campaigns are kept in {data}", "dim"),
        ]
    for line in lines:
        out.print(line, soft_wrap=True)
