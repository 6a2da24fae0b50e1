"""Who may connect: the admin token reaches every world, and a world's token that one alone."""

import asyncio
from dataclasses import dataclass, field
from hashlib import sha256
from hmac import compare_digest
from secrets import token_hex, token_urlsafe
from time import monotonic, time
from typing import Protocol
from weakref import WeakSet

from gearwear_server.protocol.errors import NotFoundError, TooFastError, UnauthorizedError
from gearwear_server.protocol.frames import Message
from gearwear_server.storage import tokens
from gearwear_server.storage.database import Database

HELLO_SECONDS = 10
STRANGER_BYTES = 64 * 1024
FEW_STRANGERS = 32
MOST_STRANGERS = 1024
"""After a restart every table comes back at once, and each is a stranger for a moment."""
STRANGER_GRACE_SECONDS = 2
MOST_WRONG_HELLOS = 5
REQUESTS_A_SECOND = 200
REQUESTS_AT_ONCE = 10_000


class Guest(Protocol):
    def drop(self) -> None: ...


@dataclass(eq=False)
class Key:
    """What a token opens."""

    world: str | None = None
    """None is every world."""
    holders: WeakSet[Guest] = field(default_factory=WeakSet)
    _allowance: float = REQUESTS_AT_ONCE
    _counted: float = field(default_factory=monotonic)

    def spend(self) -> None:
        """The admin token is the computer's owner, and has no rate."""
        if self.world is None:
            return
        now = monotonic()
        self._allowance = min(REQUESTS_AT_ONCE, self._allowance + (now - self._counted) * REQUESTS_A_SECOND)
        self._counted = now
        if self._allowance < 1:
            raise TooFastError(f"A world's token may make {REQUESTS_A_SECOND} requests a second.", retry=True)
        self._allowance -= 1


class Gate:
    def __init__(self, database: Database, admin_token: str) -> None:
        self._database = database
        self._admin = _digest(admin_token)
        self._keys: dict[str, Key] = {}
        self._strangers: dict[Guest, float] = {}

    def open(self, token: str) -> Key:
        """Only digests are stored or compared, so neither a stolen store nor a stopwatch gives a token."""
        digest = _digest(token)
        if compare_digest(digest, self._admin):
            return Key()
        row = self._database.run(
            f"SELECT id, world, digest FROM {tokens.VALID} WHERE digest = ?", [digest]
        ).fetchone()
        if row is None or not compare_digest(digest, row[2]):
            raise UnauthorizedError("That is not this server's token. Copy the pairing string again.")
        return self._keys.setdefault(row[0], Key(row[1]))

    def grant(self, world: str, label: str) -> Message:
        token, token_id = token_urlsafe(24), token_hex(4)
        row = [_digest(token), token_id, world, label, time()]
        for table in tokens.TABLES:
            self._database.run(f"INSERT INTO {table} ({tokens.COLUMNS}) VALUES (?, ?, ?, ?, ?)", row)
        return {"token": token, "token_id": token_id}

    def grants(self, world: str) -> Message:
        rows = self._database.run(
            f"SELECT id, label, created FROM {tokens.VALID} WHERE world = ? ORDER BY created", [world]
        )
        return {"tokens": [dict(zip(("token_id", "label", "created"), row, strict=True)) for row in rows]}

    def revoke(self, world: str, token_id: str) -> Message:
        deleted = [
            self._database.run(f"DELETE FROM {table} WHERE world = ? AND id = ?", [world, token_id]).rowcount
            for table in tokens.TABLES
        ]
        if not any(deleted):
            raise NotFoundError(f"This world has no token {token_id!r}.")
        for holder in self._keys.pop(token_id, Key()).holders:
            holder.drop()
        return {}

    def arrive(self, guest: Guest) -> None:
        self._strangers[guest] = monotonic()
        if len(self._strangers) > FEW_STRANGERS:
            self._thin()
            asyncio.get_running_loop().call_later(STRANGER_GRACE_SECONDS, self._thin)

    def forget(self, guest: Guest) -> None:
        """It has said hello, or has gone."""
        self._strangers.pop(guest, None)

    def _thin(self) -> None:
        """The oldest go, so that a crowd of idlers cannot keep a GM out."""
        while len(self._strangers) > FEW_STRANGERS:
            oldest, since = next(iter(self._strangers.items()))
            if len(self._strangers) <= MOST_STRANGERS and monotonic() - since < STRANGER_GRACE_SECONDS:
                return
            self.forget(oldest)
            oldest.drop()


def _digest(token: str) -> bytes:
    return sha256(token.encode(errors="surrogateescape")).digest()
