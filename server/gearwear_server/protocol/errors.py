"""The refusals that only a server makes. With those of the rules, they are the protocol's error codes.

- `RefusedError`
    - `UnauthorizedError`
    - `NotFoundError`
    - `TooLargeError`
    - `DetailedError`
        - `ConflictError`
        - `TooFastError`
        - `InternalError`
- `StartError`
    - `FolderInUseError`
    - `WriteError`
"""

from typing import Any

from gearwear_rules.errors import RefusedError


class UnauthorizedError(RefusedError):
    code = "unauthorized"


class NotFoundError(RefusedError):
    code = "not_found"


class TooLargeError(RefusedError):
    code = "too_large"


class DetailedError(RefusedError):
    """Its `details` go to the client beside the message."""

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details


class ConflictError(DetailedError):
    """The request was made for a world that has since moved on."""

    code = "conflict"


class TooFastError(DetailedError):
    code = "unavailable"


class InternalError(DetailedError):
    """The fault is the server's. With `retry`, the same request may yet succeed."""

    code = "internal"


class StartError(Exception):
    """The server or a command cannot do its work, for a reason that the GM can mend."""


class FolderInUseError(StartError):
    """Another process has the data folder."""


class WriteError(StartError):
    """A file or folder cannot be written, as when it is read-only or its disk is full."""
