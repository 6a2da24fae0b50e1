"""What every pytest run does, whichever tests it is given. `pyproject.toml` loads it."""

from pathlib import Path

from hatch_build import build

# Their time goes on playing whole tables, which measuring coverage would slow and add little to.
UNMEASURED = {Path(__file__).parent / name for name in ("browser", "roll20", "simulation")}


def pytest_configure():
    """Build the JavaScript, so that no test runs a stale build."""
    # The main process gets here before it starts any worker, and the workers then find nothing to do.
    build()


def pytest_collection_modifyitems(config, items):
    """Leave the slow tests out of the coverage report."""
    if not config.getoption("cov_source"):
        return
    for item in items:
        if item.path.parent in UNMEASURED:
            item.add_marker("no_cover")
