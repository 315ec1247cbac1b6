"""A last row that has no word such as "Total", but holds the sums or the means of the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .columns import Column


class Summary(NamedTuple):
    """`kind` is "sum" or "mean". One column alone could agree by chance, so it is not `certain`."""

    kind: str
    certain: bool


def last_row_summary(columns: Sequence[Column]) -> Summary | None:
    kinds = [kind for column in columns if (kind := _kind_of_last(column)) is not None]
    sums, means, others = kinds.count("sum"), kinds.count("mean"), kinds.count("other")
    if sums and others <= min(1, sums - 1):  # The one other may be a column of row numbers.
        return Summary("sum", sums + means > 1)
    if means and not others:
        return Summary("mean", means > 1)
    return None


def _kind_of_last(column: Column) -> str | None:
    """None if the column cannot tell."""
    if column.categories or np.isnan(column.values[-1]):
        return None
    above, last = column.present[:-1], column.values[-1]
    if len(above) < 5 or not np.ptp(above):
        return "sum" if len(above) >= 5 and last == above.sum() != 0 else None
    cell = column.text.rpartition("\n")[2].strip().replace(",", ".")
    rounding = 0.501 * 10.0 ** -len(cell.partition(".")[2])
    tolerance = min(rounding, 0.05 * above.std())
    # A column of zeros with a single 1 above would otherwise look like a sum.
    if np.count_nonzero(above) > 1 and abs(last - above.sum()) <= max(tolerance, 1e-4 * abs(last)):
        return "sum"
    return "mean" if abs(last - above.mean()) <= tolerance else "other"
