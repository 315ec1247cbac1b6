"""Which columns are the features."""

from collections.abc import Collection

import numpy as np

from .._numerics.checks import Indices
from . import traits
from .account import Account
from .columns import Column
from .limits import MOST_INDICATOR_CELLS, MOST_INDICATORS
from .messages import Problem, quoted
from .sheet import Sheet


def choose_features(
    sheet: Sheet,
    target: Column | None,
    rows: Indices,
    account: Account,
    *,
    ignored: Collection[str],
    kept: Collection[str],
) -> list[Column]:
    """Each column but the target is either returned or left out in the `account`."""
    if target and (has_target := ~np.isnan(target.values[rows])).any():
        rows = rows[has_target]
    usable = []
    for column in sheet.columns:
        if target and column.name == target.name:
            continue
        if column.name in ignored:
            account.leave_out(column, "ignored")
        elif column.name not in kept and (reason := _why_unusable(sheet, column, rows)):
            account.leave_out(column, reason)
        else:
            usable.append(column)

    leaks = {}
    for column in (column for column in usable if column.name not in kept):
        if sheet.may_have_ids and traits.is_row_number(column):
            leaks[column] = "numbers the rows"
        elif target and traits.repeats_target(column, target):
            leaks[column] = "repeats the target"
        elif sheet.may_have_ids and traits.may_be_identifier(column):
            account.warnings.append(
                f"The values of {column} look like row numbers or IDs. If they are, ignore the "
                "column: in a sorted file it gives the target away."
            )
    features = [column for column in usable if column not in leaks]
    for column, reason in leaks.items():
        if features:
            account.leave_out(column, reason)
        else:  # With nothing else to predict from, the user must mean this column.
            account.warnings.append(f"{quoted(column.name)} is used, though it {reason}.")
    if not usable:
        account.problems.append(account.no_features())
    return _within_indicator_limit(features or usable, len(rows), kept, account)


def _why_unusable(sheet: Sheet, column: Column, rows: Indices) -> str:
    # pandas and R write their index first, with no name.
    is_index = sheet.format.header and column is sheet.columns[0] and not column.has_name
    if sheet.may_have_ids and (is_index or traits.is_identifier(column)):
        return "an index or ID"
    return traits.why_unusable(column, rows)


def _within_indicator_limit(
    features: list[Column], row_count: int, kept: Collection[str], account: Account
) -> list[Column]:
    """The text columns with the most categories are left out first."""
    limit = min(MOST_INDICATORS, MOST_INDICATOR_CELLS // row_count)
    reason = f"over the limit of {limit} indicator columns"
    counts = {column: len(column.categories) for column in features}
    widths = {column: 1 if count == 2 else count for column, count in counts.items()}
    while sum(widths.values()) > limit:
        widest = max(widths, key=widths.__getitem__)
        if widest.name in kept:
            message = f"The {widths[widest]:,} values of {widest} are {reason}. Do not keep it."
            account.problems.append(Problem(message, "keep"))
        account.leave_out(widest, reason)
        del widths[widest]
    return list(widths)
