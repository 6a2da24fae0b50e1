"""Requests that only the server's own token may make. None is an entry, so none can be undone."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict  # pydantic refuses that of typing before Python 3.12.

from gearwear_rules.model import Count, Model, Name
from gearwear_server.protocol.base import Id, Request


class AdminRequest(Request):
    pass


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


class ExportedCell(Model):
    revision: Count
    value: Any


@with_config(ConfigDict(extra="allow"))
class ExportedNote(TypedDict):
    """What an item's history says of an edit."""

    secret: bool


@with_config(ConfigDict(extra="allow"))
class ExportedReply(TypedDict, total=False):
    """The change reply. That of a discarded id is empty."""

    notable: bool
    items: list[dict[str, Any]]
    facts: list[dict[str, Any]]


class ExportedEdit(Model):
    before: Any
    after: Any
    note: ExportedNote


class ExportedEntry(Model):
    id: Id
    type: Name
    fingerprint: Annotated[str, Field(pattern="^([0-9a-f]{2}){0,64}$")]
    undone: bool
    reply: ExportedReply
    edits: dict[Id, ExportedEdit]


class Restore(AdminRequest):
    """One part of an exported world, which is to become this one."""

    type: Literal["restore"] = "restore"
    part: Count
    """Part 0 starts afresh."""
    ledger: Name
    seen: Id | None = None
    cells: dict[Id, ExportedCell] = Field(default_factory=dict)
    entries: list[ExportedEntry] = Field(default_factory=list)
    last: bool = False
    replace: bool = False
    """If this world holds anything, keep that under another name."""
