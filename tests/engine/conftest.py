from contextlib import closing
from functools import partial

import pytest

from tests.engine.local import LocalHost, LocalLink
from tests.serving import with_a_rifle


@pytest.fixture
def host():
    made = LocalHost()
    with closing(made.database):
        yield made
        made.verify()


@pytest.fixture
def links(host):
    return partial(LocalLink, host)


@pytest.fixture
def gm(links):
    return with_a_rifle(links())
