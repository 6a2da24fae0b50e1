"""Group commit: the writes of requests that arrive together share one transaction, and so one disk flush."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from gearwear_server.engine.writes import Append, Write
from gearwear_server.storage.store import Store

_GATHERING_TURNS = 3
_WORTH_A_THREAD = 32
"""Edits. Fewer are saved sooner than a thread is woken."""


class _Waiting(NamedTuple):
    writes: Sequence[Write]
    failure: asyncio.Future[Exception | None]


class GroupCommit:
    """Commits to a store. A large commit runs on a thread, while the next one is gathered."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def save(self, writes: Sequence[Write]) -> None:
        """Return once the writes are on disk. If it raises, none of them is."""
        waiting = _Waiting(writes, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        self._task = self._task or asyncio.create_task(self._run())
        if failure := await waiting.failure:
            raise failure

    async def _run(self) -> None:
        while self._waiting:
            if len(self._waiting) > 1:  # Under load, more are on their way, and may as well share.
                for _ in range(_GATHERING_TURNS):
                    await asyncio.sleep(0)
            batch, self._waiting = self._waiting, []
            await self._commit(batch)
        self._task = None

    async def _commit(self, batch: list[_Waiting]) -> None:
        writes = [write for each in batch for write in each.writes]
        failure = None
        try:
            if sum(map(_edits_in, writes)) < _WORTH_A_THREAD:
                self._store.commit(writes)
            else:
                await asyncio.get_running_loop().run_in_executor(self._thread, self._store.commit, writes)
        except Exception as error:
            failure = error
        if failure and len(batch) > 1:
            for each in batch:  # One request's fault must not fail the others.
                await self._commit([each])
            return
        for each in batch:
            if not each.failure.cancelled():
                each.failure.set_result(failure)


def _edits_in(write: Write) -> int:
    """Roughly how much work a write is. Whatever is not an append is rare, and may be long."""
    if isinstance(write, Append):
        return max(len(write.cells), sum(len(full.edits) or 1 for full in write.entries))
    return _WORTH_A_THREAD
