"""Servers to test against, and a client that talks to them."""

import asyncio
import os
import re
import subprocess
import sys
from concurrent.futures import Future
from contextlib import closing, contextmanager
from random import Random
from threading import Thread
from uuid import uuid4

import msgpack
import orjson
from websockets.sync.client import connect

from gearwear_server.net.host import Host
from gearwear_server.net.server import listening
from gearwear_server.storage.store import Store

TOKEN = "test-token"


class Requests:
    """`link.use(item="r1")` sends that request, and returns its reply, which must be a success."""

    def __getattr__(self, name):
        def request(**fields):
            reply = self.ask(name, **fields)
            assert reply["ok"], reply
            return reply

        return request

    def refusal(self, name, /, **fields):
        reply = self.ask(name, **fields)
        assert not reply["ok"], reply
        return reply["error"]

    def item(self, key):
        return self.get(item=key)["items"][0]

    def state(self, key):
        return self.item(key)["state"]


class Link(Requests):
    """Sends its requests over a websocket."""

    def __init__(self, port, world="w1", *, binary=False, hello=True, token=TOKEN, **options):
        url = f"{'wss' if options.get('ssl') else 'ws'}://127.0.0.1:{port}/"
        self.socket = connect(url, proxy=None, max_size=None, **options).__enter__()
        self.binary = binary
        self.pushed = []
        if hello:
            self.hello(protocol=1, token=token, world=world)

    def ask(self, name, /, **fields):
        self.post(name, **fields)
        return self.reply()

    def post(self, name, /, **fields):
        message = {"id": uuid4().hex, "type": name, **fields}
        self.socket.send(msgpack.packb(message) if self.binary else orjson.dumps(message).decode())

    def reply(self):
        while "id" not in (message := self.receive()):
            self.pushed.append(message)
        return message

    def receive(self):
        frame = self.socket.recv(timeout=20)
        return msgpack.unpackb(frame) if isinstance(frame, bytes) else orjson.loads(frame)

    def close(self):
        self.socket.close()


def with_a_rifle(link):
    """Make it a Therafter world with 20 firearm parts, and the rifle `r1` at Condition 3."""
    link.configure(ruleset="therafter")
    link.stock(set={"firearm_parts": 20})
    link.track(item="r1", name="Rifle", kind="firearm", state={"condition": 3})
    return link


@contextmanager
def threaded_server(folder):
    """A server in this process. Yields its port and its store."""
    started = Future()

    async def run():
        with closing(Store(folder)) as store:
            async with listening(Host(store, TOKEN, Random(1)), "127.0.0.1", 0) as port:
                stop = asyncio.Event()
                started.set_result((port, store, asyncio.get_running_loop(), stop))
                await stop.wait()

    thread = Thread(target=asyncio.run, args=(run(),), daemon=True)
    thread.start()
    port, store, loop, stop = started.result(20)
    try:
        yield port, store
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()


class ServerProcess:
    """`gearwear serve`, as a GM runs it. It keeps its port across restarts."""

    def __init__(self, folder, *, token=TOKEN, seed=1, flags=(), stderr=None):
        self.folder, self.token, self.seed, self.flags, self.stderr = folder, token, seed, flags, stderr
        self.port = 0
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--data", str(self.folder), "--seed", str(self.seed)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "gearwear_server", "serve", *options, *self.flags],
            env={**os.environ, "GEARWEAR_TOKEN": self.token, "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=self.stderr,
            encoding="utf-8",
        )
        for line in self.process.stdout:
            if found := re.search(r"https?://\S+:(\d+)/#\S+", line):
                self.pairing, self.port = found[0], int(found[1])
                return
        raise AssertionError("The server ended without printing a pairing string.")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
