"""Pieces of SQL that reading and writing share."""

from collections.abc import Iterator, Sequence
from itertools import chain

Row = Sequence[object]

WORLD = "(SELECT id FROM worlds WHERE name = ?)"

_MOST_VALUES = 990
"""An older SQLite binds at most 999."""


def in_bulk(sql: str, row: str, rows: Sequence[Row]) -> Iterator[tuple[str, list[object]]]:
    """As few statements as can hold the rows, with their values. `row` is repeated in the `{}` of `sql`.

    This is not `executemany`, which gives up the interpreter's lock for each row and must then wait for it.
    """
    at_once = _MOST_VALUES // row.count("?")
    for start in range(0, len(rows), at_once):
        some = rows[start : start + at_once]
        yield sql.format(", ".join([row] * len(some))), list(chain.from_iterable(some))
