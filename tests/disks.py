"""Real disks that are full or read-only, real permissions, and what a killed process leaves behind."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


class Disk:
    """A small file system in memory."""

    def __init__(self, path):
        self.path = path

    def fill(self, leaving=0):
        with suppress(OSError), (self.path / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(4096)):
                pass
        os.truncate(filler.name, Path(filler.name).stat().st_size - leaving)

    def make_room(self):
        (self.path / "filler").unlink()

    def make_read_only(self):
        subprocess.run(["mount", "-o", "remount,ro", self.path], check=True)


@contextmanager
def small_disk(path):
    path.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", path]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    try:
        yield Disk(path)
    finally:
        subprocess.run(["umount", "--lazy", path], check=True)


def run_unprivileged(*arguments, cwd=None):
    """Run `gearwear` in a process that permissions bind, even if this one is root's."""
    prefix = []
    if os.geteuid() == 0:
        prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
        if not shutil.which("setpriv") or subprocess.run([*prefix, "true"], capture_output=True).returncode:
            pytest.skip("needs setpriv, to give up root's right to ignore permissions")
    command = [*prefix, sys.executable, "-m", "gearwear_server", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=60)


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def states_if_killed(folder, copies, *arguments):
    """Run `gearwear`, and copy `folder` before each step that touches a file, as a kill would leave it."""
    subprocess.run([sys.executable, __file__, folder, copies, *arguments], check=True, capture_output=True)
    return sorted(copies.iterdir())


def _run_and_copy(folder, copies):
    from gearwear_server.cli.main import main

    steps = {"open", "os.chmod", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "sqlite3.connect"}
    seen, is_copying = [], False

    def copy_if_changed(event, _):
        nonlocal is_copying
        if event in steps and not is_copying:
            is_copying = True
            if (state := files_in(folder)) not in seen:
                seen.append(state)
                shutil.copytree(folder, copies / f"{len(seen):03}")
            is_copying = False

    sys.addaudithook(copy_if_changed)
    try:
        main()
    finally:
        copy_if_changed("open", ())


if __name__ == "__main__":
    _run_and_copy(Path(sys.argv.pop(1)), Path(sys.argv.pop(1)))
