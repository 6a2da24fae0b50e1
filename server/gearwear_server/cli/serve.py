"""`gearwear serve`: run the rules for every table."""

import asyncio
import gc
import logging
import os
import signal
import ssl
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import quote

import typer

from gearwear_server.cli.demo import populate
from gearwear_server.cli.options import Data
from gearwear_server.cli.terminal import converting, fail, out, plain
from gearwear_server.net import housekeeping
from gearwear_server.net.host import Host
from gearwear_server.net.server import DEFAULT_HOST, DEFAULT_PORT, listening, validate_address
from gearwear_server.storage import folder
from gearwear_server.storage.errors import StartError
from gearwear_server.storage.store import Store

_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = DEFAULT_HOST,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port to listen on.")
    ] = DEFAULT_PORT,
    data: Data = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Roll the same dice on every run.")] = None,
    tls_cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A PEM certificate, for https and wss.")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="Its private key.")] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="Look around a made-up campaign. Nothing is kept.")
    ] = False,
) -> None:
    """Start the server. Leave it running while you play."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    # Each failed handshake would fill the GM's window with a traceback.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    _tune_interpreter()
    tls = _tls(tls_cert, tls_key)
    try:
        with ExitStack() as stack, suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(validate_address(host, port))
            if demo:
                data = Path(stack.enter_context(TemporaryDirectory(prefix="gearwear-demo-")))
            data = folder.prepare(data)
            with converting() as progress:
                store = stack.enter_context(closing(Store(data, progress)))
            if demo:
                populate(store, Random(seed))
            asyncio.run(_run(store, Random(seed), data, host, port, tls, demo))
    except StartError as error:
        fail(str(error))
    out.print("The demo is over." if demo else "Gearwear has stopped. Everything is saved.")


def _tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        return fail("--tls-key needs --tls-cert.") if key else None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        is_malformed = isinstance(error, ssl.SSLError)
        cause = "they are not a PEM certificate and its key" if is_malformed else error.strerror
        fail(f"{certificate} and {key or 'the key in it'} cannot be used: {cause}.")
    return context


def _tune_interpreter() -> None:
    # Requests make no cycles to speak of, and a full collection pauses every table.
    gc.freeze()
    gc.set_threshold(20_000, 2, 200)
    # A shot takes the interpreter's lock a dozen times, and must not wait 5 ms for each behind long work.
    sys.setswitchinterval(0.0005)


async def _run(
    store: Store, random: Random, data: Path, host: str, port: int, tls: ssl.SSLContext | None, demo: bool
) -> None:
    token = folder.admin_token(data)
    server = Host(store, token, random)
    async with _stopping_on_signals(), listening(server, host, port, tls) as bound:
        folder.note_address(data, f"{'wss' if tls else 'ws'}://{_authority(host, bound)}/")
        link = pairing_string(host, bound, token, secure=bool(tls))
        if _output_is_logged() and not demo:
            address = link.partition("#")[0]
            told = f"Gearwear is running at {address}, with campaigns in {data}. Its token is not logged."
            out.print(plain(told), soft_wrap=True)
        else:
            _greet(link, None if demo else data)
        if demo and out.is_terminal:
            await asyncio.to_thread(webbrowser.open, link)
        await housekeeping.run(server, data)


@asynccontextmanager
async def _stopping_on_signals() -> AsyncIterator[None]:
    """Make Ctrl+C cancel the present task. A KeyboardInterrupt could fall in the middle of an entry."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    earlier = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def pairing_string(host: str, port: int, token: str, *, secure: bool = False) -> str:
    """The Workshop's link. The token follows a `#`, so that a browser never sends it in a request line."""
    scheme = "https" if secure else "http"
    return f"{scheme}://{_authority(host, port)}/#{quote(token, safe='')}"


def _authority(host: str, port: int) -> str:
    if host in _EVERY_ADDRESS:
        host = DEFAULT_HOST
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _output_is_logged() -> bool:
    """Whether standard output is systemd's journal, which other users may read. See systemd.exec(5)."""
    if not (journal := os.environ.get("JOURNAL_STREAM")):
        return False
    output = os.fstat(1)  # A desktop's terminals inherit the variable, and not the stream.
    return journal == f"{output.st_dev}:{output.st_ino}"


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
