"""A CSV file as a `Sheet`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from .._numerics.checks import as_integer
from .._numerics.wording import counted
from .columns import as_lines, read_column
from .decimals import find_decimal, find_unclear_mark
from .layout import find_heading, footer_size, usual_width
from .limits import MOST_COLUMNS, MOST_ROWS
from .messages import SAVE_AGAIN, Problem, TableError, listed, quoted
from .rows import Row, decode, find_separator, split_rows
from .sheet import Format, Sheet, unique_names

_FIRST_ROWS = 100  # The column names are looked for in this many rows.
_BLOCK = 1000  # To save memory, only this many rows at a time are kept as separate cells.
_SEPARATOR_NAMES = {";": "semicolons", "\t": "tabs", " ": "spaces"}


def read_sheet(data: bytes, given: Format) -> Sheet:
    _check_format(given)
    text = decode(data, given.encoding)
    separator = given.separator or find_separator(text)
    rows = split_rows(text, separator, given.skip or 0)
    first = list(islice(rows, _FIRST_ROWS))
    _check_size(first, separator, given.skip)
    size, header = find_heading(first, given.header, find_title=given.skip is None)
    if size == len(first):
        raise TableError(Problem(f"There are no rows below the names in row {first[-1].number}."))

    body = _Body(header, first[size:], separator)
    body.add_all(chain(first[size:], rows))
    texts = body.texts()
    decimal, is_certain = (given.decimal, True) if given.decimal else find_decimal(texts, separator)
    columns = [
        read_column(index, name, text, decimal)
        for index, (name, text) in enumerate(zip(unique_names(body.names), texts, strict=True))
        if body.names[index].strip() or text.strip()
    ]

    skip = (header or first[size]).number - 1
    used = replace(given, separator=separator, decimal=decimal, skip=skip, header=bool(header))
    not_data = [row for row in first[:size] if row is not header] + body.not_data
    sheet = Sheet(columns, np.array(body.numbers), used, _notes(used, not_data), body.problems())
    if not given.decimal:
        for column in columns:
            unclear = find_unclear_mark(column, separator, decimal, is_certain=is_certain)
            sheet.unclear_numbers[column.name] = unclear
    return sheet


class _Body:
    """Gathers the rows of data into columns, and counts the ragged ones: too short or too long."""

    def __init__(self, header: Row | None, first: list[Row], separator: str) -> None:
        self._header = header
        self._separator = separator
        self.names = list(header.cells) if header else [""] * usual_width(first)
        if header and _has_row_names(header, first):
            self.names.insert(0, "")
        named = [index + 1 for index, name in enumerate(self.names) if name.strip()]
        self._fewest_cells = max(named, default=len(self.names))
        # Joined files repeat the names. But names such as 0, 1, 2 could also be a row of data.
        has_words = header and any(map(str.isalpha, "".join(header.cells)))
        self._repeated_names = header.cells if header and has_words else None
        self._blocks: list[list[str]] = []
        self._ragged: list[tuple[int, int]] = []  # each one's number, and its count of cells
        self.numbers: list[int] = []
        self.not_data: list[Row] = []

    def add_all(self, rows: Iterator[Row]) -> None:
        """Read a block ahead, so that the footer can be cut from the last rows."""
        block = list(islice(rows, _BLOCK))
        while len(following := list(islice(rows, _BLOCK))) == _BLOCK:
            self._add(block)
            block = following
        block += following
        end = len(block) - footer_size(block, len(self.names))
        self._add(block[:end])
        self.not_data += block[end:]
        if not self.numbers:
            raise TableError(*self.problems() or [Problem("The file has no rows of data.")])

    def texts(self) -> list[str]:
        return ["\n".join(blocks) for blocks in zip(*self._blocks, strict=True)]

    def problems(self) -> list[Problem]:
        problems = []
        if self._header and "\ufffd" in "".join(self.names):
            message = (
                f"The names in row {self._header.number} have letters of another encoding. "
                f"{SAVE_AGAIN}, or set the encoding."
            )
            problems.append(Problem(message, "encoding"))
        if self._ragged:
            problems.append(self._ragged_problem())
        return problems

    def _add(self, rows: list[Row]) -> None:
        if len(self.numbers) + len(self._ragged) + len(rows) > MOST_ROWS:
            message = f"The file has over {MOST_ROWS:,} rows. Keep a random part of them."
            raise TableError(Problem(message))
        if fitting := list(self._fitting(rows)):
            numbers, cells = zip(*fitting, strict=True)
            self.numbers += numbers
            self._blocks.append([as_lines(column) for column in zip(*cells, strict=True)])

    def _fitting(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Rows with a cell for each name. Empty cells at the end do not count."""
        width = len(self.names)
        for row in rows:
            if row.cells == self._repeated_names:
                self.not_data.append(row)
            elif len(row.cells) == width:
                yield row
            elif len(row.cells) >= self._fewest_cells and not "".join(row.cells[width:]).strip():
                yield Row(row.number, (row.cells + [""] * width)[:width])
            else:
                self._ragged.append((row.number, len(row.cells)))

    def _ragged_problem(self) -> Problem:
        (number, width), *others = self._ragged
        usual = f"row {self._header.number} has" if self._header else "most rows have"
        message = f"Row {number} has {counted(width, 'cell')}, but {usual} {self._fewest_cells}."
        if others:
            message += f" The number of cells is also wrong in {counted(len(others), 'other row')}."
        if width < self._fewest_cells:
            message += " Complete the row, or delete it."
        else:
            message += " Look for a separator inside a cell, such as a decimal comma."
        if len(others) < len(self.numbers):
            return Problem(message)
        return Problem(f"{message} Or the separator is not {self._separator!r}.", "separator")


def _has_row_names(header: Row, rows: list[Row]) -> bool:
    """R's `write.table` starts each row with its number or name, and has no heading for those."""
    if any(len(row.cells) != len(header.cells) + 1 for row in rows):
        return False
    names = [row.cells[0] for row in rows]
    if len(set(names)) < max(len(names), 3) or not any(row.cells[-1].strip() for row in rows):
        return False
    # Decimal commas also make rows longer, and then the first cells are numbers in no order.
    if all(re.fullmatch(r"-?\d{1,18}", name) for name in names):
        return names == sorted(names, key=int)
    return True


def _check_format(given: Format) -> None:
    problems = []
    separator = given.separator
    is_character = isinstance(separator, str) and len(separator) == 1 and separator not in '"\r\n'
    if not (separator is None or is_character):
        message = f'separator must be one character, such as ",", ";" or "\\t", not {separator!r}.'
        problems.append(Problem(message, "separator"))
    if given.decimal not in (None, ".", ","):
        problems.append(Problem(f'decimal must be "." or ",", not {given.decimal!r}.', "decimal"))
    if not isinstance(given.header, bool | None):
        problems.append(Problem(f"header must be True or False, not {given.header!r}.", "header"))
    if problems:
        raise TableError(*problems)
    if given.skip is not None:
        as_integer("skip", given.skip, at_least=0)


def _check_size(first: list[Row], separator: str, skip: int | None) -> None:
    if not first and skip:
        raise TableError(Problem(f"The file has no rows after the {skip} to skip.", "skip"))
    if not first:
        raise TableError(Problem("The file has no rows."))
    if (widest := max(len(row.filled) for row in first)) > MOST_COLUMNS:
        raise TableError(Problem(f"The file has {widest:,} columns. Keep at most {MOST_COLUMNS}."))
    if usual_width(first) < 2:
        message = (
            f"A table needs two or more columns, but row {first[0].number} is read as "
            f"{listed([quoted(cell) for cell in first[0].filled], 3)}. If that is several cells, "
            f"the separator is not {separator!r}."
        )
        raise TableError(Problem(message, "separator"))


def _notes(used: Format, not_data: list[Row]) -> list[str]:
    notes, marks = [], []
    if used.separator != ",":
        name = _SEPARATOR_NAMES.get(str(used.separator), f"“{used.separator}”")
        marks.append(f"{name} between the cells")
    if used.decimal == ",":
        marks.append("decimal commas")
    if marks:
        notes.append(f"Read with {' and '.join(marks)}.")
    if not used.header:
        notes.append("There is no row of names, so the columns are named by letter.")
    if not_data:
        rows = [f"row {row.number} ({quoted(row.filled[0])})" for row in not_data]
        notes.append(f"Left out as a heading, a note or a total: {listed(rows, 4)}.")
    return notes
