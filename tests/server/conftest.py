from contextlib import ExitStack, closing

import pytest

from tests.serving import Link, threaded_server


@pytest.fixture
def server(tmp_path):
    with threaded_server(tmp_path) as port_and_store:
        yield port_and_store


@pytest.fixture
def links(server):
    with ExitStack() as opened:
        yield lambda *args, **options: opened.enter_context(closing(Link(server[0], *args, **options)))


@pytest.fixture
def gm(links):
    """A Therafter world with 20 firearm parts, and the rifle `r1` at Condition 3."""
    link = links()
    link.configure(ruleset="therafter")
    link.stock(set={"firearm_parts": 20})
    link.track(item="r1", name="Rifle", kind="firearm", state={"condition": 3})
    return link
