"""Once everyone is back, every shot has counted once, on the right item, and nothing has become newer."""

import pytest

from tests.simulation import network, schedule


@pytest.fixture(scope="module")
def browsers():
    with network.browsers() as command:
        yield command


@pytest.mark.parametrize("seed", range(50))
def test_a_random_evening_loses_and_doubles_nothing(browsers, seed):
    assert schedule.run(browsers, seed).faults == []
