"""The errors that refuse a request. Every message is written for a GM.

- `RefusedError`
    - `InvalidError`
        - `BadValueError`
            - `RequirementError`
    - `UnusableError`
    - `UnavailableError`
"""

from typing import ClassVar

from gearwear_rules.phrases import Text, in_words


class RefusedError(Exception):
    """A request that was turned down and changed nothing. `str` gives its reason in English."""

    code: ClassVar[str]
    """The error's name on the wire."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return in_words(self.reason)


class InvalidError(RefusedError):
    """A refusal of input that makes no sense: an unknown key, a value out of range, an impossible roll."""

    code = "invalid"


class BadValueError(InvalidError, ValueError):
    """A validator's objection. pydantic collects it, and `validate` puts the field's path before it."""


class RequirementError(BadValueError):
    """An objection that completes a sentence begun by the field's path, as "should be a number" does."""


class UnusableError(RefusedError):
    """A refusal to use an item that is jammed, broken or destroyed."""

    code = "unusable"


class UnavailableError(RefusedError):
    """A refusal of something that the rules or the stock forbid."""

    code = "unavailable"
