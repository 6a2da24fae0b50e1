"""Pairs each request with its handler, by the annotation of the handler's last argument."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from gearwear_server.engine.change import Change
from gearwear_server.engine.world import World
from gearwear_server.protocol import Request
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.journal import Journal

RequestT = TypeVar("RequestT", bound=Request)
Deferred = Callable[[], Message]
"""The long part of a read. It touches no world, so it runs on a thread while play goes on."""
Reader = Callable[[World, Journal, RequestT], Message | Deferred]
ReaderT = TypeVar("ReaderT", bound=Reader[Any])
Changer = Callable[[Change, RequestT], None]


@dataclass(frozen=True)
class ChangeHandler:
    run: Changer[Any]
    is_slow: Callable[[Any], bool]
    """It may work on every item, so it runs on a thread, and reads the journal from a snapshot."""
    remember_idle: bool
    """Its id is remembered even when it changes nothing, since sending it later might."""


READERS: dict[type[Request], Reader[Any]] = {}
CHANGERS: dict[type[Request], ChangeHandler] = {}


def reads(handler: ReaderT) -> ReaderT:
    READERS[get_type_hints(handler)["request"]] = handler
    return handler


def changes(
    *, slow: bool | Callable[[Any], bool] = False, remember_idle: bool = True
) -> Callable[[Changer[RequestT]], Changer[RequestT]]:
    is_slow = slow if callable(slow) else lambda _: slow

    def register(handler: Changer[RequestT]) -> Changer[RequestT]:
        CHANGERS[get_type_hints(handler)["request"]] = ChangeHandler(handler, is_slow, remember_idle)
        return handler

    return register
