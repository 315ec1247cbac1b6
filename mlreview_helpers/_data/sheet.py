"""A table's named columns, before any is chosen as the target or left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from .._numerics.checks import Indices
from .cells import tidy
from .columns import Column, name_by_letter
from .messages import Problem, TableError, listed, quoted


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
    """`format` has the settings that were used."""

    columns: list[Column]
    row_numbers: Indices
    format: Format
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # For each column's name, what is unclear about its numbers. It matters if the column is used.
    number_problems: dict[str, Problem] = field(default_factory=dict)
    number_warnings: dict[str, str] = field(default_factory=dict)
    may_have_ids: bool = True  # A plain array holds only what was meant to be a feature.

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


def unique_names(header: Sequence[str]) -> list[str]:
    """A column without a name is named by its letter, and a repeated name gains the letter."""
    names = [" ".join(cell.split()) or name_by_letter(index) for index, cell in enumerate(header)]
    counts = Counter(map(tidy, names))
    return [
        name if counts[tidy(name)] == 1 else f"{name} ({name_by_letter(index)})"
        for index, name in enumerate(names)
    ]
