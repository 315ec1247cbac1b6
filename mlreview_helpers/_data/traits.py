"""Signs that a column cannot serve as a feature."""

import re

import numpy as np

from .._numerics.checks import Floats, Indices
from .cells import is_number, sample_of
from .columns import Column
from .limits import MOST_CATEGORIES

_ID_NAME = re.compile(
    r"(?i:unnamed: \d+(\.\d+)?|level_0|row[._ ]?names|(.*[\W_])?(id|uuid)|id[\W_].*)"
    r"|.*[a-z\d](Id|ID)"
)
# These name an ID only if no value occurs twice.
_ROW_NAME = re.compile(
    r"index|idx|#|obs|case|\.\.\.1|(.*[\W_])?(row|no|nr|number)\.?"
    r"|(p|row|record|user|customer|client|patient|student|subject|employee|passenger)id",
    re.IGNORECASE,
)
_AXIS_NAME = re.compile(
    r"(?-i:x)|t|(.*[\W_])?(year|month|week|day|hour|time|age)s?([\W_].*)?", re.IGNORECASE
)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4}-\d\d$|\d{1,2}:\d\d")


def why_unusable(column: Column, rows: Indices) -> str:
    """A few words, or "" for a column that can be used. `rows` are those that have a target."""
    is_empty = np.isnan(column.values)
    is_empty[list(column.unreadable)] = False
    if (missing := is_empty[rows].mean()) > 0.5:
        return f"{np.floor(100 * missing):.0f}% empty"
    if not column.categories:
        return ""
    counts = np.bincount(column.present.astype(int))
    is_mostly_unique = 2 * np.sum(counts == 1) > counts.sum()
    sample = sample_of(column.cells)
    if 2 * sum(bool(_DATE.match(cell)) for cell in sample) > len(sample):
        return "dates or times"
    if len(counts) <= 2 or (len(counts) <= MOST_CATEGORIES and not is_mostly_unique):
        return ""
    if 2 * sum(map(is_number, sample)) > len(sample):
        return "numbers mixed with text"
    return f"text with {len(counts):,} different values"


def is_identifier(column: Column) -> bool:
    """Whether its name says that it only tells the rows apart, and its values agree."""
    values = column.present
    if not len(values) or (values % 1).any():
        return False
    if _ID_NAME.fullmatch(column.name):
        return not column.categories or _is_unique(values)
    return bool(_ROW_NAME.fullmatch(column.name)) and _is_unique(values)


def is_row_number(column: Column) -> bool:
    """A short run of whole numbers, such as the heights 58 to 72, may well be measurements."""
    values = column.present
    return _counts_rows(column) and len(values) >= (10 if values.min() in (0, 1) else 50)


def may_be_identifier(column: Column) -> bool:
    """It counts the rows, or is an unnamed first column of long numbers that mostly differ."""
    if column.index > 0 or column.has_name or column.categories:
        return _counts_rows(column)
    values = column.present
    are_long = len(values) > 5 and values.min() >= 1000 and not (values % 1).any()
    return _counts_rows(column) or (are_long and len(np.unique(values)) > 0.9 * len(values))


def repeats_target(column: Column, target: Column) -> bool:
    """Whether it is a copy of the target, or has the target's classes under other names."""
    both = ~np.isnan(column.values + target.values)
    x, y = column.values[both], target.values[both]
    if len(y) < 20 or not np.ptp(y):  # In fewer rows, two columns can agree by chance.
        return False
    if not (column.categories or target.categories) and np.array_equal(x, y):
        return True
    most = MOST_CATEGORIES if column.categories or target.categories else 2
    if len(np.unique(y)) > most:
        return False
    classes, first, codes = np.unique(y, return_index=True, return_inverse=True)
    return len(np.unique(x[first])) == len(classes) and np.array_equal(x[first][codes], x)


def _counts_rows(column: Column) -> bool:
    """Whether it holds consecutive whole numbers that are not years or times."""
    # A first column may number rows that were shuffled. Elsewhere, such numbers are ranks.
    values = np.sort(column.present) if column.index == 0 else column.present
    if column.categories or len(values) < 6 or (np.diff(values) != 1).any():
        return False
    return not (_AXIS_NAME.fullmatch(column.name) or 1800 <= values[0] <= values[-1] <= 2100)


def _is_unique(values: Floats) -> bool:
    return len(np.unique(values)) == len(values) > 2
