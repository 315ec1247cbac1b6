"""From a `Sheet` to a `Table`: choose the columns, then the rows, and then encode them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from .._numerics.checks import Floats
from .cell_problems import cell_problems
from .columns import Column, as_categories
from .indicators import indicators_of
from .limits import MOST_CLASSES, MOST_INDICATOR_CELLS, MOST_INDICATORS
from .messages import Problem, TableError, counted, listed, quoted
from .positive import evenest_split, find_positive, is_split, split_at
from .selection import counts_rows, is_identifier, repeats_target, why_unusable
from .sheet import Sheet
from .table import Choices, Table
from .target import Target, as_classes, check_labels, check_no_unit, find_target
from .totals import last_row_summary


def make_table(sheet: Sheet, choices: Choices) -> Table:
    """If that is not possible, it raises a `TableError` with every problem that it finds."""
    return _Builder(sheet, choices).table()


class _Builder:
    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self.sheet, self.choices = sheet, choices
        self.rows = np.arange(len(sheet.row_numbers))  # those still in use
        self.problems = list(sheet.problems)
        self.notes = list(sheet.notes)
        self.warnings: list[str] = []
        self.left_out: dict[str, list[str]] = defaultdict(list)  # column names, for each reason
        self.ignored = self._columns_named(choices.ignore, "ignore")
        self.kept = self._columns_named(choices.keep, "keep")

    def table(self) -> Table:
        self._drop_summary_row()
        target = self._target_column()
        features = self._within_indicator_limit(self._feature_columns(target))
        for column in features:
            self.problems += cell_problems(self.sheet, column)
        if self.problems or target is None:
            raise TableError(*self.problems)

        self._drop_incomplete_rows([target, *features])
        (y, classes), positive = self._read_target(target)
        X, names = self._encode(features)
        if self.left_out:
            self.notes.append(f"Columns left out: {self._reasons()}.")
        doubts = self.sheet.number_warnings
        self.warnings += [doubts[c.name] for c in (target, *features) if c.name in doubts]
        rows = self.sheet.row_numbers[self.rows]
        amounts = None if target.categories else target.values[self.rows]
        return Table(
            X, y, names, target.name, classes, positive, amounts, rows, self.notes, self.warnings
        )

    def _columns_named(self, names: Sequence[str], setting: str) -> set[str]:
        found = set()
        for name in names:
            try:
                found.add(self.sheet.column(name, setting).name)
            except TableError as error:
                self.problems += error.problems
        return found

    def _drop_summary_row(self) -> None:
        columns = [column for column in self.sheet.columns if column.name not in self.ignored]
        if summary := last_row_summary(columns):
            found = f"Row {self.sheet.row_numbers[-1]} is the {summary.kind} of the others"
            if summary.certain:
                self.rows = self.rows[:-1]
                self.notes.append(f"{found}, so it is left out.")
            else:
                self.warnings.append(f"{found}. If it is not an example, delete it.")

    def _target_column(self) -> Column | None:
        """None if there is no such column. Any other problem with it is only recorded."""
        column, labels = None, self.choices.labels
        try:
            column = find_target(self.sheet, self.choices.target, self.ignored)
            if labels and (column.unit or column.unreadable):
                column = as_categories(column)
            if not labels:
                check_no_unit(column)
            if problems := cell_problems(self.sheet, column, is_target=True):
                raise TableError(*problems)
            check_labels(column, self.sheet.row_numbers, labels)
        except TableError as error:
            self.problems += error.problems
        return column

    def _feature_columns(self, target: Column | None) -> list[Column]:
        rows = self.rows
        if target and (has_target := ~np.isnan(target.values[rows])).any():
            rows = rows[has_target]
        usable = []
        for column in self.sheet.columns:
            if target and column.name == target.name:
                continue
            if column.name in self.ignored:
                self._leave_out(column, "ignored")
            elif column.name not in self.kept and (reason := why_unusable(column, rows)):
                self._leave_out(column, reason)
            else:
                usable.append(column)

        leaks = {column: reason for column in usable if (reason := self._leak(column, target))}
        features = [column for column in usable if column not in leaks]
        if not features:  # With nothing else to predict from, the user must mean these.
            self.warnings += [f"{quoted(c.name)} is used, though it {leaks[c]}." for c in leaks]
            features, leaks = usable, {}
        for column, reason in leaks.items():
            self._leave_out(column, reason)
        if not features:
            self.problems.append(self._no_features())
        return features

    def _leak(self, column: Column, target: Column | None) -> str:
        """How the column would give the target away, or ""."""
        if column.name in self.kept:
            return ""
        if self.sheet.may_have_ids:
            is_index = self.sheet.format.header and column is self.sheet.columns[0]
            if (is_index and not column.has_name) or is_identifier(column):
                return "only identifies the rows"
            if counts_rows(column):
                self.warnings.append(
                    f"The values of {column} count the rows. If it is only an ID, ignore it: in a "
                    "sorted file it gives the target away."
                )
        return "repeats the target" if target and repeats_target(column, target) else ""

    def _within_indicator_limit(self, features: list[Column]) -> list[Column]:
        """The text columns with the most categories are left out first."""
        limit = min(MOST_INDICATORS, MOST_INDICATOR_CELLS // len(self.rows))
        widths = {c: len(c.categories) - (len(c.categories) == 2) for c in features}
        while sum(widths.values()) > limit:
            widest = max(widths, key=widths.__getitem__)
            reason = f"over the limit of {limit} indicator columns"
            if widest.name in self.kept:
                message = f"The {widths[widest]:,} values of {widest} are {reason}. Do not keep it."
                self.problems.append(Problem(message, "keep"))
            self._leave_out(widest, reason)
            del widths[widest]
        return list(widths)

    def _drop_incomplete_rows(self, columns: list[Column]) -> None:
        gaps = np.array([np.isnan(column.values[self.rows]) for column in columns])
        counts, incomplete = gaps.sum(axis=1), gaps.any(axis=0)
        if not incomplete.any():
            return
        worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        where = listed(
            [f"{counts[index]:,} in {quoted(columns[index].name)}" for index in worst], 6
        )
        if incomplete.all():
            message = f"Every row has a missing value: {where}. Ignore the emptiest columns."
            raise TableError(Problem(message, "ignore"))
        found = f"{incomplete.sum():,} of {len(self.rows):,}, for missing values ({where})"
        if incomplete.mean() > 0.5:
            self.warnings.append(f"Most rows are left out: {found}. Ignore a column to use more.")
        else:
            self.notes.append(f"Rows left out: {found}.")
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
        for code in np.flatnonzero(np.bincount(target.y) == 1)[:1]:
            row = self.sheet.row_numbers[self.rows[np.argmax(target.y == code)]]
            label = quoted(target.classes[code])
            self.warnings.append(
                f"Only row {row} has the label {label}. If it is misspelt, correct it."
            )
        return target, find_positive(target, positive)

    def _is_amount(self, values: Floats) -> bool:
        """Up to four different numbers are more likely the codes of classes."""
        count, labels = len(np.unique(values)), self.choices.labels
        return count > 1 if labels is False else labels is None and count > 4

    def _warn_if_like_classes(self, distinct: list[float]) -> None:
        if self.choices.labels is None and len(distinct) <= 10 and not np.mod(distinct, 1).any():
            self.warnings.append(
                f"The target has only the values {listed([f'{value:g}' for value in distinct])}, "
                "and is read as numbers. If they stand for classes, say that it holds labels."
            )

    def _without_small_classes(self, column: Column) -> Target:
        target, fewest = as_classes(column, self.rows), self.choices.fewest_in_class
        counts = np.bincount(target.y)
        is_small = counts < fewest
        if not is_small.any() or np.sum(~is_small) < 2:
            return target
        small = [
            f"{quoted(target.classes[code])} ({counted(counts[code], 'row')})"
            for code in np.flatnonzero(is_small)
        ]
        self.notes.append(
            f"Classes left out, since each needs {fewest} rows: {listed(small, MOST_CLASSES)}."
        )
        self.rows = self.rows[~is_small[target.y]]
        return as_classes(column, self.rows)

    def _encode(self, features: list[Column]) -> tuple[Floats, tuple[str, ...]]:
        blocks, names, encoded = [], list[str](), []
        for column in features:
            if not column.categories:
                blocks.append(column.values[self.rows, None])
                names.append(column.name)
                continue
            indicators = indicators_of(column, self.rows)
            self.warnings += indicators.merged[:1]
            if indicators.names:
                blocks.append(indicators.columns)
                names += indicators.names
                encoded.append(f"{quoted(column.name)} ({len(indicators.names)})")
            else:
                self._leave_out(column, "the same in every row")
        if not names:
            raise TableError(self._no_features())
        if encoded:
            self.notes.append(
                f"Text encoded as indicator columns of 0 and 1: {listed(encoded, 30)}."
            )
        if units := [f"{quoted(c.name)} in {c.unit}" for c in features if c.unit]:
            self.notes.append(f"Read without the unit: {listed(units)}.")
        return np.hstack(blocks, dtype=float), tuple(names)

    def _leave_out(self, column: Column, reason: str) -> None:
        self.left_out[reason].append(quoted(column.name))

    def _reasons(self) -> str:
        return "; ".join(f"{listed(names, 30)} ({why})" for why, names in self.left_out.items())

    def _no_features(self) -> Problem:
        reasons = f" These are left out: {self._reasons()}." if self.left_out else ""
        setting = "ignore" if self.ignored else "keep"
        return Problem(f"No column is left for the features.{reasons}", setting)
