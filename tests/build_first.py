"""A pytest plug-in that builds the JavaScript before any test, so that none runs a stale build."""

from hatch_build import build


def pytest_configure():
    # The main process gets here before it starts any worker, and the workers then find nothing to do.
    build()
