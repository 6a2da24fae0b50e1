"""Why a data folder cannot be used. Every message tells a GM what to do.

- `StartError`
    - `FolderInUseError`
    - `WriteError`
"""


class StartError(Exception):
    """The server or a command cannot do its work, for a reason that the GM can mend."""


class FolderInUseError(StartError):
    """Another process has the data folder."""


class WriteError(StartError):
    """A file or folder cannot be written, as when it is read-only or its disk is full."""
