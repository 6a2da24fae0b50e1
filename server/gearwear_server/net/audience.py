"""Who is told of a world's changes, and which of them writes to the tabletop."""

from typing import Protocol

from gearwear_server.protocol.frames import Message


class Listener(Protocol):
    def push(self, message: Message) -> None:
        """Send without waiting."""

    def drop(self) -> None:
        """Hang up. A client that comes back gets the whole world again."""


class Audience:
    def __init__(self) -> None:
        self._listeners: dict[Listener, None] = {}
        self._candidates: dict[Listener, None] = {}
        """Those who asked for the lease, in order. The first holds it."""

    def __bool__(self) -> bool:
        return bool(self._listeners)

    @property
    def holder(self) -> Listener | None:
        return next(iter(self._candidates), None)

    def join(self, listener: Listener, *, lease: bool) -> None:
        self._listeners[listener] = None
        if lease:
            self._candidates[listener] = None

    def leave(self, listener: Listener) -> None:
        held = listener is self.holder
        self._listeners.pop(listener, None)
        self._candidates.pop(listener, None)
        if held and self.holder:
            self.holder.push({"type": "lease"})

    def tell(self, message: Message) -> None:
        for listener in self._listeners:
            listener.push(message)

    def dismiss(self) -> None:
        for listener in self._listeners:
            listener.drop()
