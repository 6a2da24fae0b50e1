"""One `advance` of a year over 1,000 used items, from request to durable reply."""

from contextlib import closing
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from gearwear_rules import registry
from gearwear_rules.gear import KINDS
from tests.serving import Link, ServerProcess


def measure():
    with TemporaryDirectory() as folder:
        server = ServerProcess(Path(folder))
        try:
            for ruleset in registry.rule_sets():
                with closing(Link(server.port, ruleset, binary=True)) as link:
                    link.configure(ruleset=ruleset)
                    for number, kind in zip(range(1000), cycle(KINDS)):
                        link.track(item=str(number), name="Thing", kind=kind)
                        link.use(item=str(number), rounds=number % 300, happened=True)
                    start = perf_counter()
                    link.advance(seconds=365 * 86_400)
                    yield ruleset, perf_counter() - start, "s", 1
        finally:
            server.kill()
