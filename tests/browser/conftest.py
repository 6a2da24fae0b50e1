from collections.abc import Callable, Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from tests.browser import chromium
from tests.browser.party import Game
from tests.browser.server import ForkedServer
from tests.browser.table import Table
from tests.browser.workshop import Workshop

expect.set_options(timeout=15_000)


# Playwright keeps an event loop running in this thread, in which other tests could start none.
@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        yield browser


@pytest.fixture
def tables(browser: Browser) -> Iterator[Callable[..., Table]]:
    """Makes tables from `Table`'s options, and fails the test if any of their pages had a problem."""
    made: list[Table] = []

    def make(**options: Any) -> Table:
        made.append(Table(browser, **options))
        return made[-1]

    yield make
    if problems := [problem for table in made for problem in table.close()]:
        pytest.fail("Problems in the browser:\n" + "\n".join(problems), pytrace=False)


@pytest.fixture
def games(tables, tmp_path):
    """Makes tables that each have a real server process."""
    made = []

    def make(**options):
        made.append(Game(tables(**options), ForkedServer(tmp_path / f"server-{len(made)}")))
        return made[-1]

    yield make
    for game in made:
        game.kill()


@pytest.fixture
def game(games):
    return games()


@pytest.fixture
def workshops(browser, tmp_path):
    """Makes servers with their Workshop page open, and fails the test if a page had a problem."""
    made = []

    def make(*flags, **options):
        made.append(Workshop(browser, ForkedServer(tmp_path / f"server-{len(made)}", flags=flags), **options))
        return made[-1]

    yield make
    assert [problem for workshop in made for problem in workshop.close()] == []
