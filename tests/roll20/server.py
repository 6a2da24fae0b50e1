"""`gearwear serve` in a process of its own, which starts quickly enough to be new for each test."""

import multiprocessing
import os
import re
import shutil
import sys
from time import monotonic, sleep

from tests.serving import TOKEN

# Most of a server's start is its imports. Where processes can fork, those are done once.
if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(["gearwear_server.cli.serve", "tests.serving"])
else:
    PROCESSES = multiprocessing.get_context("spawn")


def _serve(options, output):
    os.environ["GEARWEAR_TOKEN"] = TOKEN
    sys.argv = ["gearwear", "serve", *options]
    sys.stdout = output.open("w", encoding="utf-8", buffering=1)
    from gearwear_server.cli.main import main

    main()


class Server:
    """It keeps its port across restarts, since that is written into the extension."""

    def __init__(self, folder):
        self.data, self._saved, self._output = folder / "data", folder / "saved", folder / "output.txt"
        self.port = 0
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--data", str(self.data), "--seed", "1"]
        self._output.write_bytes(b"")
        self._process = PROCESSES.Process(target=_serve, args=(options, self._output), daemon=True)
        self._process.start()
        deadline = monotonic() + 60
        while not (found := re.search(rb"http://\S+:(\d+)/#", self._output.read_bytes())):
            assert self._process.is_alive(), "The server ended without printing a pairing string."
            assert monotonic() < deadline, "The server never printed a pairing string."
            sleep(0.02)
        self.port = int(found[1])

    def kill(self):
        self._process.kill()
        self._process.join()

    def save(self):
        """Stop, and keep the data folder as it is now."""
        self.kill()
        shutil.copytree(self.data, self._saved)

    def reset(self):
        """Start again from the saved data folder, with the dice at their first roll."""
        self.kill()
        shutil.rmtree(self.data)
        shutil.copytree(self._saved, self.data)
        self.start()
