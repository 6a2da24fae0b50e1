"""Group commit: the writes of requests that arrive together share one transaction, and so one disk flush."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from gearwear_server.engine.writes import Append, Write
from gearwear_server.storage.store import Store

_WORTH_A_THREAD = 32
"""Edits. Fewer are saved sooner than a thread is woken."""
_ENOUGH_TO_START = 100
"""Requests. If all waited for one commit, the event loop would have nothing to do meanwhile."""

_Batch = dict[asyncio.Future[Exception | None], Sequence[Write]]
"""The writes of each request, by the future that is told whether they failed."""


class GroupCommit:
    """Commits to a store. A large commit runs on a thread, while the next one is gathered."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1)
        self._gathered: _Batch = {}
        self._is_committing = False

    async def save(self, writes: Sequence[Write]) -> None:
        """Return once the writes are on disk. If it raises, none of them is."""
        loop = asyncio.get_running_loop()
        outcome = loop.create_future()
        self._gathered[outcome] = writes
        if len(self._gathered) == 1:
            loop.call_soon(self._start)
        elif len(self._gathered) == _ENOUGH_TO_START:
            self._start()
        if failure := await outcome:
            raise failure

    def _start(self) -> None:
        if self._is_committing or not self._gathered:
            return
        batch, self._gathered, self._is_committing = self._gathered, {}, True
        requests = list(batch.values())
        if sum(_edits_in(write) for writes in requests for write in writes) < _WORTH_A_THREAD:
            self._finish(batch, self._commit(requests))
        else:
            committing = asyncio.get_running_loop().run_in_executor(self._thread, self._commit, requests)
            committing.add_done_callback(lambda done: self._finish(batch, done.result()))

    def _commit(self, requests: list[Sequence[Write]]) -> list[Exception | None]:
        """Store the writes of some requests. Returns what went wrong for each."""
        try:
            self._store.commit([write for writes in requests for write in writes])
        except Exception as error:
            if len(requests) == 1:
                return [error]
            # One request's fault must not fail the others.
            return [failure for writes in requests for failure in self._commit([writes])]
        return [None] * len(requests)

    def _finish(self, batch: _Batch, failures: list[Exception | None]) -> None:
        for outcome, failure in zip(batch, failures, strict=True):
            if not outcome.cancelled():
                outcome.set_result(failure)
        self._is_committing = False
        self._start()


def _edits_in(write: Write) -> int:
    """Roughly how much work a write is. Whatever is not an append is rare, and may be long."""
    if isinstance(write, Append):
        return max(len(write.cells), sum(len(full.edits) or 1 for full in write.entries))
    return _WORTH_A_THREAD
