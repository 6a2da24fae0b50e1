"""The engine as a host sees it."""

from random import Random
from typing import Any

from gearwear_rules.registry import rule_sets
from gearwear_server.engine import handlers, roll20  # noqa: F401  (Importing them registers their handlers.)
from gearwear_server.engine.context import Context, LoadedWorld, Result, Session
from gearwear_server.engine.dispatch import dispatch
from gearwear_server.engine.journal import Store
from gearwear_server.engine.writes import Append, EraseWorld, RenameWorld
from gearwear_server.protocol.base import Request


class Engine:
    """Answers requests, and keeps the worlds that are in use in memory.

    For each request a host calls `answer`, makes the result's writes durable, calls `apply`, and replies.
    It starts no other request in that world meanwhile.
    """

    def __init__(self, random: Random) -> None:
        rule_sets()  # Loading them registers their messages, which any world's history may hold.
        self._random = random
        self._loaded: dict[str, LoadedWorld] = {}

    def answer(
        self,
        store: Store,
        session: Session,
        request: Request,
        fingerprint: bytes,
        now: float,
        *,
        at_once: bool = False,
    ) -> Result[Any]:
        """Work out a request's reply and writes, changing no world. A refusal raises `RefusedError`.

        With `at_once`, a request that may take long raises `NeedsTimeError` instead.
        """
        context = Context(session, store, self._loaded, self._random, now, fingerprint, at_once)
        return dispatch(context, request)

    def apply(self, session: Session, result: Result[Any]) -> None:
        """Bring memory in line with a result whose writes have been stored."""
        session.login = result.login or session.login
        if result.draft:
            result.draft.merge()
        for write in result.writes:
            if isinstance(write, Append) and (loaded := self._loaded.get(write.world)):
                loaded.id_hashes.update(hash(full.entry.id) for full in write.entries)
            elif isinstance(write, EraseWorld | RenameWorld):
                self.unload(write.world)

    def unload(self, world: str) -> None:
        """Drop a world from memory. It is read again when it is next needed."""
        self._loaded.pop(world, None)
