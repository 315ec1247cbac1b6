"""The first rows of the user's table, as a demo shows them."""

from contextlib import suppress
from itertools import islice

from ..._data.limits import MOST_COLUMNS
from ..._data.messages import letter, shortened
from ..._data.rows import decode, find_separator, split_rows
from ..._data.sheet import Format
from ..._data.table import Table
from ...live.model.numbers import format_exact

_FIRST_ROWS, _WIDEST = 3, 24


def first_examples(table: Table) -> list[list[str]]:
    """The numbers and labels as they were understood."""
    rows = [["row", f"{shortened(table.target, 15)} (target)", *table.features]]
    for number, x, y in islice(zip(table.row_numbers, table.X, table.y, strict=True), _FIRST_ROWS):
        label = table.classes[y] if table.classes else format_exact(y)
        rows.append([str(number), label, *map(format_exact, x)])
    return _narrowed(rows)


def first_cells(data: bytes, written: Format) -> list[list[str]]:
    """The cells as they were split, for a file that cannot be read."""
    rows = []
    with suppress(ValueError, TypeError):  # The demo lists that problem already.
        text = decode(data[:100_000], written.encoding)
        split = split_rows(text, written.separator or find_separator(text), written.skip or 0)
        for number, cells in islice(split, _FIRST_ROWS + 1):
            rows.append([str(number), *cells[:MOST_COLUMNS]])
    if not rows:
        return []
    return _narrowed([["row", *map(letter, range(max(map(len, rows)) - 1))], *rows])


def _narrowed(rows: list[list[str]]) -> list[list[str]]:
    return [[shortened(cell, _WIDEST) for cell in row] for row in rows]
