"""Writing the file that a GM has named on the command line."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gearwear_server.cli.terminal import fail, out, plain
from gearwear_server.cli.worlds import reporting_errors
from gearwear_server.storage import folder, formats, store_file, tokens, writing

_DATABASES = (formats.FILE_NAME, tokens.FILE_NAME)
_OWN_NAMES = {
    *(folder.LOCK, folder.TOKEN, folder.ADDRESS, *_DATABASES),
    *(file.name for name in _DATABASES for file in store_file.companions(Path(name))),
}


@contextmanager
def output_file(file: Path, *, force: bool, private: bool, data: Path | None = None) -> Iterator[Path]:
    """Yield a draft, which becomes `file` if the block succeeds. `data` is the folder that is being read."""
    with reporting_errors(), writing.draft_file(file, private=private) as draft:
        _require_free(file, force, data)
        yield draft
        _require_free(file, force, data)  # Again, since the work may have been long.
    out.print(plain(f"Wrote {file}."), soft_wrap=True)


def _require_free(file: Path, force: bool, data: Path | None) -> None:
    real = Path(os.path.realpath(file))
    in_data_folder = (real.parent / folder.LOCK).exists() or real.parent == folder.locate(data).resolve()
    if in_data_folder and real.name.lower() in _OWN_NAMES:
        fail(f"{file} is one of the data folder's own files. Choose another name.")
    if file.exists() and not force:
        fail(f"{file} exists. Choose another name, or add --force to replace it.")
