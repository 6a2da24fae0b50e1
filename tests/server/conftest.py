from contextlib import ExitStack, closing

import pytest

from tests.serving import Link, threaded_server, with_a_rifle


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
    return with_a_rifle(links())
