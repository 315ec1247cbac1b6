"""A table's named columns and their faults, before any is chosen as the target or left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from .._numerics.checks import Indices
from .._numerics.wording import counted
from .cells import is_number, split_unit, tidy, to_number
from .columns import Column, name_by_letter
from .limits import LARGEST_NUMBER
from .messages import SAVE_AGAIN, Problem, TableError, listed, quoted


@dataclass(frozen=True)
class Format:
    """How a file is written. None is a setting that is to be found from the file."""

    separator: str | None = None
    decimal: str | None = None
    skip: int | None = None
    header: bool | None = None
    encoding: str = "utf-8"


@dataclass(frozen=True, eq=False)
class Sheet:
    """The columns, the file's number for each row, and the settings that were used to read it."""

    columns: list[Column]
    row_numbers: Indices
    format: Format
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # For a column's name, a problem or a warning about its numbers, to report if it is used.
    unclear_numbers: dict[str, Problem | str | None] = field(default_factory=dict)
    may_have_ids: bool = True  # False for a plain array, whose columns are all features.

    def column(self, name: str, setting: str) -> Column:
        """The column with this name, or else the only one that differs from it in case."""
        wanted = tidy(str(name))
        spellings = {wanted.casefold(), f"column {wanted.casefold()}"}
        exact = [column for column in self.columns if tidy(column.name) == wanted]
        alike = [column for column in self.columns if tidy(column.name).casefold() in spellings]
        if len(matches := exact or alike) == 1:
            return matches[0]
        known = listed([quoted(column.name) for column in self.columns], 30)
        raise TableError(Problem(f"There is no column {name!r}. The columns are {known}.", setting))

    def first_row(self, column: Column, category: str) -> int:
        """The number of the first row in which the column has this category."""
        return int(self.row_numbers[(column.values == column.categories.index(category)).argmax()])


def unique_names(header: Sequence[str]) -> list[str]:
    """A column without a name is named by its letter, and a repeated name gains the letter."""
    names = [" ".join(cell.split()) or name_by_letter(index) for index, cell in enumerate(header)]
    counts = Counter(map(tidy, names))
    return [
        name if counts[tidy(name)] == 1 else f"{name} ({name_by_letter(index)})"
        for index, name in enumerate(names)
    ]


def check_cells(sheet: Sheet, column: Column, *, is_target: bool = False) -> None:
    """Refuse a column that is to be used, if some cell cannot be read or is ambiguous."""
    if isinstance(unclear := sheet.unclear_numbers.get(column.name), Problem):
        raise TableError(unclear)
    garbled = [code for code, category in enumerate(column.categories) if "\ufffd" in category]
    rows = np.flatnonzero(column.values == garbled[0])[:1] if garbled else column.unreadable
    if not len(rows):
        return
    cell = tidy(column.cells[rows[0]])
    found = f"Row {sheet.row_numbers[rows[0]]}, {column} holds {quoted(cell)}"
    if "\ufffd" in cell:
        advice = f"The file has another encoding. {SAVE_AGAIN}, or set the encoding."
        raise TableError(Problem(f"{found}. {advice}", "encoding"))

    number, _ = split_unit(cell)
    decimal = str(sheet.format.decimal)
    others = f" The same goes for {counted(len(rows) - 1, 'other cell')}." if len(rows) > 1 else ""
    if is_number(number) and to_number(number, decimal) is None:
        found += f", but the decimal mark is “{decimal}”.{others}"
        advice = "Set the decimal mark, or write all the numbers with the same one."
        raise TableError(Problem(f"{found} {advice}", "decimal"))
    if is_number(cell) and not column.unit:
        found += f", and the limit is {LARGEST_NUMBER:g}.{others}"
        raise TableError(Problem(f"{found} Choose a larger unit."))
    kind = f"a number in {quoted(column.unit)}" if column.unit else "a number"
    found += f", which is not {kind} like the rest.{others} Correct it, empty the cell, or"
    if is_target:
        raise TableError(Problem(f"{found} say that the target holds labels.", "labels"))
    raise TableError(Problem(f"{found} ignore the column.", "ignore"))
