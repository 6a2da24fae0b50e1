"""Requests that only the server's own token may make. None is an entry, so none can be undone."""

from typing import Annotated, Literal

from pydantic import Field

from gearwear_rules.model import Count, Name
from gearwear_server.protocol.base import Id, Request
from gearwear_server.protocol.exports import AnyExportedEntry, ExportedCell


class AdminRequest(Request):
    """A request that a world's token may not make."""


class Grant(AdminRequest):
    """Make a token that reaches this world alone."""

    type: Literal["grant"] = "grant"
    label: Annotated[str, Field(max_length=500)] = ""


class Grants(AdminRequest):
    """List this world's tokens, by their ids."""

    type: Literal["grants"] = "grants"


class Revoke(AdminRequest):
    """End a token, and the connections that use it."""

    type: Literal["revoke"] = "revoke"
    token_id: Name


class Fragment(AdminRequest):
    """A piece of the JSON of a `restore` that is too large for one frame."""

    type: Literal["fragment"] = "fragment"
    text: str
    last: bool = False


class Restore(AdminRequest):
    """One part of an exported world, which is to become this one."""

    type: Literal["restore"] = "restore"
    part: Count
    """Part 0 starts afresh."""
    ledger: Name
    seen: Id | None = None
    cells: dict[Id, ExportedCell] = Field(default_factory=dict)
    entries: list[AnyExportedEntry] = Field(default_factory=list)
    last: bool = False
    replace: bool = False
    """If this world holds anything, keep that under another name."""
