"""A data folder with one world, whose stock of parts tells one moment of its history from another."""

import json
import shutil
from contextlib import closing, contextmanager

from gearwear_server.storage import formats
from tests.server.test_rules_commands import run
from tests.serving import Link, threaded_server
from tests.stored.kept import FOLDERS


@contextmanager
def playing(data, world="dust"):
    data.mkdir(exist_ok=True)
    with threaded_server(data) as (port, _), closing(Link(port, world)) as link:
        link.port = port
        yield link


def play(data, parts, world="dust"):
    """Play until there are so many parts, and stop the server."""
    with playing(data, world) as link:
        set_parts(link, parts)
    return data


def play_and_die(data, parts):
    """The same, but leave the files as a killed server does: the last change is only in the `-wal`."""
    with playing(data) as link:
        set_parts(link, parts)
        shutil.copytree(data, left := data.with_name("left by the kill"))
    shutil.rmtree(data)
    left.rename(data)
    assert (data / f"{formats.FILE_NAME}-wal").stat().st_size
    return data


def set_parts(link, parts):
    if not link.list()["items"]:
        link.configure(ruleset="therafter")
        link.track(item="r1", name="Rifle", kind="firearm")
    link.stock(set={"firearm_parts": parts})


def parts_in(data, world="dust"):
    """What a server finds in the folder."""
    with playing(data, world) as link:
        return link.list()["world"]["stock"]["firearm_parts"]


def parts_exported(file):
    return json.loads(file.read_bytes())["cells"]["stock:firearm_parts"]["value"]


def succeed(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, (result.output, result.exception)
    return " ".join(result.output.split())


def refusal(*arguments):
    result = run(*arguments)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit), (result.output, result.exception)
    return " ".join(result.output.split())


def back_up(data):
    """Returns the new backup."""
    before = set(data.glob("backups/*"))
    succeed("backup", "--data", data)
    [made] = set(data.glob("backups/*")) - before
    return made


def from_format_1(data):
    """Make it the data folder of the release with format 1, whose world `test-world` has 7 parts."""
    data.mkdir(exist_ok=True)
    shutil.copy(FOLDERS[0] / "store.db", data / formats.FILE_NAME)
    return data
