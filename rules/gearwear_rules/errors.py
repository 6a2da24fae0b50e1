"""Why something was refused. Every message is written for a GM.

- `RefusedError`
    - `InvalidError`
    - `UnusableError`
    - `UnavailableError`
"""

from typing import ClassVar


class RefusedError(Exception):
    """Nothing was changed, for the reason in the message."""

    code: ClassVar[str]
    """The error's name on the wire."""


class InvalidError(RefusedError):
    """The input makes no sense: an unknown key, a value out of range, an impossible roll."""

    code = "invalid"


class UnusableError(RefusedError):
    """The item is jammed, broken or destroyed."""

    code = "unusable"


class UnavailableError(RefusedError):
    """The rules or the stock forbid it."""

    code = "unavailable"
