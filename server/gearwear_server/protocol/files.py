"""Requests about exported characters."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gearwear_adapters.found import Export, Found, Owner
from gearwear_rules.events import Grade
from gearwear_rules.gear import Kind
from gearwear_rules.model import Model, Name
from gearwear_server.protocol.base import Message, Request

MOST_LISTED = 100_000


class Inspect(Request):
    """Find the gear in an exported file, changing nothing."""

    type: Literal["inspect"] = "inspect"
    base64: str
    """The file's bytes."""


class Listed(Found):
    """A thing that `inspect` found."""

    party: bool = True
    """False if its owner is an NPC."""

    def as_found(self) -> Found:
        """The same without `party`."""
        return Found.model_construct(**{name: getattr(self, name) for name in Found.model_fields})


class File(Model):
    """What `inspect` found in one file."""

    found: Annotated[list[Listed], Field(max_length=MOST_LISTED)]
    characters: Annotated[list[Owner], Field(max_length=MOST_LISTED)] = Field(default_factory=list)


def as_file(export: Export) -> Message:
    """An export in the form of a `File`."""
    npcs = {owner.key for owner in export.characters if not owner.party}
    # One by one, since a library call keeps the interpreter's lock until it returns.
    return {
        "found": [
            {**each.model_dump(mode="json"), "party": each.owner_key not in npcs} for each in export.found
        ],
        "characters": [owner.model_dump() for owner in export.characters],
    }


class Importing(Request):
    """What an import and its preview have in common."""

    files: Annotated[list[File], Field(max_length=10_000)] = Field(default_factory=list)
    """The oldest first. Of two exports of one character, the later holds."""
    found: Annotated[list[Listed], Field(max_length=MOST_LISTED)] | None = None
    """Short for one file with no `characters`."""
    corrections: dict[str, Kind | None] = Field(default_factory=dict)
    """The kind that the GM chose for an entry, or null for it not to be tracked."""
    answers: dict[str, str] = Field(default_factory=dict)
    """The GM's answers, by the ids of the questions."""
    whole: bool = False
    """It holds all that its owners have, so whatever else was imported for them is gone."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if bool(self.files) == (self.found is not None):
            raise ValueError("give either files or found")
        if sum(len(file.found) for file in self.files) > MOST_LISTED:
            raise ValueError(f"the files may hold {MOST_LISTED:,} items at most")
        return self


class PreviewImport(Importing):
    """Say what an import would add, change, move and remove, and what is in doubt. It changes nothing."""

    type: Literal["preview_import"] = "preview_import"


class Import(Importing):
    """Add or update what `inspect` found, keeping wear and the GM's edits."""

    type: Literal["import"] = "import"
    scavenged: Grade | None = None
    digest: Name | None = None
    """That of the preview. If the import would now add, move or remove anything else, it is refused."""
