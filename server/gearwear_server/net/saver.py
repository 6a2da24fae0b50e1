"""Shares one commit among all that is written within a few turns of the event loop, and says how it went."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field

from gearwear_server.protocol.errors import InternalError
from gearwear_server.storage.busy import BusyDatabase

_GATHERING_TURNS = 3
_WORTH_A_THREAD = 32
"""Edits. Fewer are saved sooner than a thread is woken."""
_ENOUGH_TO_START = 100
"""Requests. If all waited for one commit, the loop would have nothing to do meanwhile."""

logger = logging.getLogger(__name__)


@dataclass
class _Batch:
    waiting: list[asyncio.Future[str | None]] = field(default_factory=list)
    announcements: list[Callable[[], None]] = field(default_factory=list)

    def release(self, failure: str | None = None) -> None:
        for waiter in self.waiting:
            if not waiter.cancelled():
                waiter.set_result(failure)
        if not failure:
            for announce in self.announcements:
                announce()


class Saver:
    def __init__(self, database: BusyDatabase, forget: Callable[[], None]) -> None:
        """`forget` throws away the memory of what could not be saved."""
        self._database = database
        self._forget = forget
        self._gathering: _Batch | None = None
        self._saving: _Batch | None = None

    async def saved(self, announce: Callable[[], None] | None = None) -> None:
        """Wait until all that has been written is on disk. Announcements are then made, in order."""
        if self._gathering is None and self._database.unsaved:
            self._gathering = _Batch()
            asyncio.get_running_loop().call_soon(self._gather, self._gathering, _GATHERING_TURNS)
        batch = self._gathering or self._saving
        if batch is None:
            return announce() if announce else None
        if announce:
            batch.announcements.append(announce)
        outcome: asyncio.Future[str | None] = asyncio.Future()
        batch.waiting.append(outcome)
        if len(batch.waiting) == _ENOUGH_TO_START:
            self._commit()
        if failure := await outcome:
            raise InternalError(failure, retry=True)
        return None

    def abandon(self, error: BaseException) -> InternalError:
        """Give up all that is not committed, and fail everyone who waits for it."""
        logger.error("The store could not be written: %s", error)
        is_damaged = type(error) is sqlite3.DatabaseError
        advice = 'Run "gearwear check".' if is_damaged else "Is its disk full?"
        failure = f"Gearwear could not save ({error}), so nothing was changed. {advice}"
        self._forget()
        if self._gathering:
            self._gathering.release(failure)
            self._gathering = None
        self._database.rollback()
        return InternalError(failure, retry=True)

    def _gather(self, batch: _Batch, turns: int) -> None:
        if batch is not self._gathering:
            return
        if turns and len(batch.waiting) > 1:  # Under load, more are on their way, and may as well share.
            asyncio.get_running_loop().call_soon(self._gather, batch, turns - 1)
        else:
            self._commit()

    def _commit(self) -> None:
        batch = self._gathering
        if batch is None or self._saving:
            return
        if self._database.gathered >= _WORTH_A_THREAD:
            self._gathering, self._saving = None, batch
            asyncio.wrap_future(self._database.commit_aside()).add_done_callback(self._end)
            return
        try:
            self._database.commit()
        except sqlite3.Error as error:
            self.abandon(error)
        else:
            self._gathering = None
            batch.release()

    def _end(self, commit: asyncio.Future[None]) -> None:
        batch, self._saving = self._saving, None
        assert batch is not None
        if error := commit.exception():
            batch.release(str(self.abandon(error)))  # What was gathered meanwhile was built on it.
        else:
            self._database.settle()
            batch.release()
            self._commit()
