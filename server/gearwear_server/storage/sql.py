"""Pieces of SQL that reading and writing share."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

Row = Sequence[object]

WORLD = "(SELECT id FROM worlds WHERE name = ?)"

_ROWS_AT_ONCE = 64
"""An older SQLite binds at most 999 values, and each count of rows is a statement to compile and cache."""


def in_bulk(sql: str, rows: Sequence[Row]) -> Iterator[tuple[str, list[object]]]:
    """As few statements as can hold the rows, with their values. The rows go in the `VALUES {}` of `sql`.

    This is not `executemany`, which gives up the interpreter's lock for each row and must then wait for it.
    """
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        yield _for_rows(sql, len(some), len(some[0])), list(chain.from_iterable(some))


@cache
def _for_rows(sql: str, rows: int, columns: int) -> str:
    row = f"({', '.join('?' * columns)})"
    return sql.format(", ".join([row] * rows))
