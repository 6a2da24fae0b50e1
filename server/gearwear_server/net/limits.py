"""Limits on clients that have not logged in, and on those that have only a world's token."""

import asyncio
from time import monotonic

from gearwear_server.net.subscribers import Client
from gearwear_server.protocol.errors import TooFastError
from gearwear_server.protocol.messages import Say

HELLO_SECONDS = 10
STRANGER_BYTES = 64 * 1024
FEW_STRANGERS = 32
MOST_STRANGERS = 1024
"""After a restart every table comes back at once, and each is a stranger for a moment."""
STRANGER_GRACE_SECONDS = 2
MOST_WRONG_HELLOS = 5
REQUESTS_A_SECOND = 200
REQUESTS_AT_ONCE = 10_000


class RateLimit:
    """The requests that one token may still make, over all its connections."""

    def __init__(self) -> None:
        self._allowance: float = REQUESTS_AT_ONCE
        self._counted = monotonic()

    def spend(self) -> None:
        """Count a request, or refuse it."""
        now = monotonic()
        self._allowance = min(REQUESTS_AT_ONCE, self._allowance + (now - self._counted) * REQUESTS_A_SECOND)
        self._counted = now
        if self._allowance < 1:
            raise TooFastError(Say.too_fast(rate=REQUESTS_A_SECOND), retry=True)
        self._allowance -= 1


class Strangers:
    """The clients that have yet to say hello."""

    def __init__(self) -> None:
        self._since: dict[Client, float] = {}

    def add(self, client: Client) -> None:
        """Take in a client that has just connected."""
        self._since[client] = monotonic()
        if len(self._since) > FEW_STRANGERS:
            self._thin()
            asyncio.get_running_loop().call_later(STRANGER_GRACE_SECONDS, self._thin)

    def discard(self, client: Client) -> None:
        """Forget a client that has said hello, or has gone."""
        self._since.pop(client, None)

    def _thin(self) -> None:
        """Hang up on the oldest, so that a crowd of idlers cannot keep a GM out."""
        while len(self._since) > FEW_STRANGERS:
            oldest, since = next(iter(self._since.items()))
            if len(self._since) <= MOST_STRANGERS and monotonic() - since < STRANGER_GRACE_SECONDS:
                return
            self.discard(oldest)
            oldest.drop()
