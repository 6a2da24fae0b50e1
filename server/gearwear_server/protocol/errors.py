"""The refusals that the rules do not make. With those of the rules, they are the protocol's error codes.

- `RefusedError`
    - `UnauthorizedError`
    - `NotFoundError`
    - `TooLargeError`
    - `DetailedError`
        - `ConflictError`
        - `TooFastError`
        - `InternalError`
"""

from typing import Unpack

from gearwear_rules.errors import RefusedError
from gearwear_rules.phrases import Text
from gearwear_server.protocol.replies import Error, ErrorDetails


class UnauthorizedError(RefusedError):
    """The connection has no right to make the request."""

    code = "unauthorized"


class NotFoundError(RefusedError):
    """The request names an item, entry or token that does not exist."""

    code = "not_found"


class TooLargeError(RefusedError):
    """The request, or the world that it would make, is past a limit."""

    code = "too_large"


class DetailedError(RefusedError):
    """A refusal with `details`, which go to the client beside the message."""

    def __init__(self, reason: Text, **details: Unpack[ErrorDetails]) -> None:
        super().__init__(reason)
        self.details = details


class ConflictError(DetailedError):
    """The request was made for a world that has since moved on."""

    code = "conflict"


class TooFastError(DetailedError):
    """A world's token has made too many requests."""

    code = "unavailable"


class InternalError(DetailedError):
    """The fault is the server's. With `retry`, the same request may yet succeed."""

    code = "internal"


def as_error(refusal: RefusedError) -> Error:
    """A refusal as it goes on the wire, put into words."""
    error: Error = {"code": refusal.code, "message": str(refusal)}
    if not isinstance(refusal.reason, str):
        error["phrase"] = refusal.reason
    if isinstance(refusal, DetailedError):
        return {**error, **refusal.details}
    return error
