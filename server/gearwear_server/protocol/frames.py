"""The two encodings: a text frame is JSON, and a binary frame is MessagePack."""

import threading
from hashlib import blake2b
from typing import Any

import msgpack
import orjson

from gearwear_rules.errors import InvalidError
from gearwear_server.protocol.errors import TooLargeError

MAX_MEGABYTES = 16
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

_MANY_ITEMS = 1000

Message = dict[str, Any]

_packers = threading.local()


def pack(value: object) -> bytes:
    """`msgpack.packb` sets up a new buffer for each value, which costs more than packing a small one."""
    try:
        packer: msgpack.Packer = _packers.own
    except AttributeError:
        packer = _packers.own = msgpack.Packer()
    return packer.pack(value)


def decode(frame: str | bytes, most_bytes: int = MAX_BYTES) -> Message:
    if len(frame) > most_bytes:
        raise TooLargeError(f"A request may be {MAX_MEGABYTES} MB at most.")
    try:
        message = orjson.loads(frame) if isinstance(frame, str) else msgpack.unpackb(frame)
    except (ValueError, TypeError) as error:
        expected = "text frame must be JSON" if isinstance(frame, str) else "binary frame must be MessagePack"
        raise InvalidError(f"A {expected}: {str(error) or 'it is malformed'}.") from None
    if not isinstance(message, dict):
        raise InvalidError("A request must be an object with an id and a type.")
    return message


def encode(message: Message, *, binary: bool) -> bytes:
    return pack(message) if binary else orjson.dumps(message)


def is_long(message: Message) -> bool:
    items = message.get("items")
    return type(items) is list and len(items) > _MANY_ITEMS


def encode_long(message: Message, *, binary: bool) -> bytes:
    """For a thread. Item by item, since a library call keeps the interpreter's lock until it returns."""
    rest = {key: value for key, value in message.items() if key != "items"}
    if not binary:
        return orjson.dumps(
            {**rest, "items": [orjson.Fragment(orjson.dumps(item)) for item in message["items"]]}
        )
    head = msgpack.Packer()
    pieces = [head.pack_map_header(len(message)), *(pack(part) for pair in rest.items() for part in pair)]
    pieces += pack("items"), head.pack_array_header(len(message["items"])), *map(pack, message["items"])
    return b"".join(pieces)


def fingerprint(message: Message) -> bytes:
    """The same for the same request, whatever its encoding and the order of its keys."""
    try:
        canonical = orjson.dumps(message, option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError as error:
        raise InvalidError(f"A request may hold only what JSON can: {error}.") from None
    if b"null" in canonical and orjson.loads(canonical) != message:  # orjson writes these two as null.
        raise InvalidError("A request may hold only what JSON can, which NaN and infinity are not.")
    return blake2b(canonical, digest_size=16).digest()
