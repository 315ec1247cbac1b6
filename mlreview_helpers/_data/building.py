"""From a `Sheet` to a `Table`: choose the columns, then the rows, and then encode them."""

import re
from collections.abc import Sequence

import numpy as np

from .._numerics.checks import Floats
from .._numerics.wording import counted
from .columns import Column, as_categories
from .features import choose_features, encode
from .layout import last_row_summary
from .limits import MOST_CLASSES
from .messages import Problem, TableError, listed, quoted
from .positive import evenest_split, find_positive, is_split, split_at
from .sheet import Sheet, check_cells
from .table import Account, Choices, Table
from .target import Target, as_classes, check_target, find_target


def make_table(sheet: Sheet, choices: Choices) -> Table:
    """The features and the target, or else a `TableError` with every problem that was found."""
    return _Builder(sheet, choices).table()


class _Builder:
    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self.sheet = sheet
        self.choices = choices
        self.rows = np.arange(len(sheet.row_numbers))  # the rows that are still in use
        self.account = Account(sheet.notes, sheet.problems)
        self.ignored = self._columns_named(choices.ignore, "ignore")

    def table(self) -> Table:
        sheet, account = self.sheet, self.account
        kept = self._columns_named(self.choices.keep, "keep")
        self._drop_summary_row()
        target = None
        with account.collecting_problems():
            target = find_target(sheet, self.choices.target, self.ignored)
            if self.choices.labels and (target.unit or target.unreadable):
                target = as_categories(target)
            check_target(sheet, target, self.choices)
        features = choose_features(sheet, target, self.rows, account, self.ignored, kept)
        for column in features:
            with account.collecting_problems():
                check_cells(sheet, column)
        if account.problems or target is None:
            raise TableError(*account.problems)

        self._drop_incomplete_rows([target, *features])
        (y, classes), positive = self._read_target(target)
        X, names = encode(features, self.rows, account)
        self._note_how_numbers_were_read([target, *features])
        return Table(
            X,
            y,
            tuple(names),
            target.name,
            classes,
            positive,
            amounts=None if target.categories else target.values[self.rows],
            row_numbers=sheet.row_numbers[self.rows],
            notes=[*account.notes, *account.columns_left_out()],
            warnings=account.warnings,
        )

    def _columns_named(self, names: Sequence[str], setting: str) -> set[str]:
        found = set()
        for name in names:
            with self.account.collecting_problems():
                found.add(self.sheet.column(name, setting).name)
        return found

    def _drop_summary_row(self) -> None:
        columns = [column for column in self.sheet.columns if column.name not in self.ignored]
        kind, is_certain = last_row_summary(columns)
        found = f"Row {self.sheet.row_numbers[-1]} is the {kind} of the others"
        if is_certain:
            self.rows = self.rows[:-1]
            self.account.notes.append(f"{found}, so it is left out.")
        elif kind:
            self.account.warnings.append(f"{found}. If it is not an example, delete it.")

    def _drop_incomplete_rows(self, columns: list[Column]) -> None:
        gaps = np.array([np.isnan(column.values[self.rows]) for column in columns])
        counts, incomplete = gaps.sum(axis=1), gaps.any(axis=0)
        if not incomplete.any():
            return
        worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        each = [f"{counts[index]:,} in {quoted(columns[index].name)}" for index in worst]
        where = listed(each, 6)
        if incomplete.all():
            message = f"Every row has a missing value: {where}. Ignore the emptiest columns."
            raise TableError(Problem(message, "ignore"))
        found = f"{incomplete.sum():,} of {len(self.rows):,}, for missing values ({where})"
        if incomplete.mean() > 0.5:
            message = f"Most rows are left out: {found}. Ignore a column to use more."
            self.account.warnings.append(message)
        else:
            self.account.notes.append(f"Rows left out: {found}.")
        self.rows = self.rows[~incomplete]

    def _read_target(self, column: Column) -> tuple[Target, str | None]:
        """The target, and the positive class if it has classes."""
        labels, positive = self.choices.labels, self.choices.positive
        if not column.categories:
            values = column.values[self.rows]
            if positive is None and self.choices.needs_classes and self._is_amount(values):
                positive = evenest_split(values)
            if positive is not None and is_split(positive):
                return split_at(values, positive), positive
            distinct = np.unique(values).tolist()
            wants_classes = labels or positive is not None or self.choices.needs_classes
            if not wants_classes and (labels is False or distinct != [0, 1]):
                self._warn_if_like_classes(distinct)
                return Target(values), None
        target = self._without_small_classes(column)
        if (single := np.flatnonzero(np.bincount(target.y) == 1)).size:
            row = self.sheet.row_numbers[self.rows[np.argmax(target.y == single[0])]]
            found = f"Only row {row} has the label {quoted(target.classes[single[0]])}."
            self.account.warnings.append(f"{found} If it is misspelt, correct it.")
        return target, find_positive(target, positive)

    def _is_amount(self, values: Floats) -> bool:
        """Whether the numbers are amounts. Up to four different ones are more likely classes."""
        if self.choices.labels is None:
            return len(np.unique(values)) > 4
        return not self.choices.labels and len(np.unique(values)) > 1

    def _warn_if_like_classes(self, distinct: list[float]) -> None:
        if self.choices.labels is None and len(distinct) <= 10 and not np.mod(distinct, 1).any():
            self.account.warnings.append(
                f"The target has only the values {listed([f'{value:g}' for value in distinct])}, "
                "and is read as numbers. If they stand for classes, say that it holds labels."
            )

    def _without_small_classes(self, column: Column) -> Target:
        target = as_classes(column, self.rows)
        fewest = self.choices.fewest_in_class
        counts = np.bincount(target.y)
        is_small = counts < fewest
        if not is_small.any() or np.sum(~is_small) < 2:
            return target
        small = [
            f"{quoted(target.classes[code])} ({counted(counts[code], 'row')})"
            for code in np.flatnonzero(is_small)
        ]
        self.account.notes.append(
            f"Classes left out, since each needs {fewest} rows: {listed(small, MOST_CLASSES)}."
        )
        self.rows = self.rows[~is_small[target.y]]
        return as_classes(column, self.rows)

    def _note_how_numbers_were_read(self, columns: list[Column]) -> None:
        numeric = [column for column in columns if not column.categories]
        units = [f"{quoted(column.name)} in {column.unit}" for column in numeric if column.unit]
        if units:
            self.account.notes.append(f"Read without the unit: {listed(units)}.")
        mark = "." if self.sheet.format.decimal == "," else ","
        grouped = [
            quoted(column.name)
            for column in numeric
            if mark in column.text and re.search(rf"\d[{mark}]\d", column.text)
        ]
        if grouped:
            self.account.notes.append(f"“{mark}” is read as a thousands mark in {listed(grouped)}.")
        unclear = [self.sheet.unclear_numbers.get(column.name) for column in numeric]
        self.account.warnings += [warning for warning in unclear if isinstance(warning, str)][:3]
