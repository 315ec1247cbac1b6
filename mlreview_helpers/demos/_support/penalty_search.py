"""Lesson 11's whole procedure on a table: split, cross-validate each λ, refit, and test once."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..._data.messages import Problem, TableError, quoted
from ..._data.table import Table
from ..._numerics.checks import Floats, Indices
from ..._numerics.paths import ridge_path, softmax_path
from ...live.model import progress
from ...validation import (
    CrossValidation,
    kfold,
    one_standard_error_choice,
    stratified_kfold,
    train_test_split,
)

FOLDS, FEWEST_ROWS, FEWEST_IN_A_CLASS = 5, 10, 7
MOST_WORK = 5 * 10**9  # rows × parameters², the cost of one Newton step
MOST_PARAMETERS = 700


class PenaltySearch:
    """Ridge regression for numbers, and softmax regression for labels. `lams` fall."""

    def __init__(self, table: Table, lams: Sequence[float]) -> None:
        self._table, self.lams, y = table, lams, table.y
        _check_size(table)
        if table.classes:
            self.train, self.test = stratified_kfold(y, 4, rng=0)[0]
            folds = stratified_kfold(y[self.train], FOLDS, rng=0)
            constant = np.bincount(y[self.train]).argmax()
        else:
            self.train, self.test = train_test_split(len(y), rng=0)
            folds, constant = kfold(len(self.train), FOLDS, rng=0), y[self.train].mean()
        self._folds = [(self.train[fitted], self.train[held_out]) for fitted, held_out in folds]
        self.means, self.standard_errors = self.cross_validate(lams)
        self.choice = one_standard_error_choice(self.means, self.standard_errors, lams=lams)
        [self.test_losses] = self._held_out_losses(self.train, self.test, [lams[self.choice]])
        self.baseline_losses = self._losses(self.test, constant)

    def cross_validate(self, lams: Sequence[float]) -> tuple[Floats, Floats]:
        """The mean and the standard error for each λ."""
        errors = np.zeros((FOLDS, len(lams)))
        for fold, rows in enumerate(self._folds):
            for index, losses in enumerate(self._held_out_losses(*rows, lams)):
                errors[fold, index] = losses.mean()
                progress.report(f"Fitted {fold * len(lams) + index + 1} of {errors.size} models.")
        results = [CrossValidation(row, [], self._folds) for row in np.transpose(errors)]
        means, spreads = np.transpose([(one.mean, one.standard_error) for one in results])
        return means, spreads

    def _held_out_losses(
        self, fitted: Indices, held_out: Indices, lams: Sequence[float]
    ) -> Iterator[Floats]:
        X, y, classes = self._table.X, self._table.y, self._table.classes
        known, new = _standardized(X[fitted], X[held_out])
        for theta in (softmax_path if classes else ridge_path)(known, y[fitted], lams):
            scores = theta[0] + new @ theta[1:]
            yield self._losses(held_out, scores.argmax(axis=1) if classes else scores)

    def _losses(self, rows: Indices, prediction: Any) -> Floats:
        y = self._table.y[rows]
        return (y != prediction).astype(float) if self._table.classes else (y - prediction) ** 2


def _standardized(known: Floats, new: Floats) -> tuple[Floats, Floats]:
    """`fit_standardizer` without its checks, which take longer than the fits. It works in place."""
    mean = known.mean(axis=0)
    known -= mean
    known -= (rounding := known.mean(axis=0))
    scale = np.sqrt(np.einsum("nd,nd->d", known, known) / len(known))
    scale[scale <= 1e-15 * np.abs(mean)] = np.inf  # A constant feature becomes 0.
    known /= scale
    return known, (new - mean - rounding) / scale


def _check_size(table: Table) -> None:
    rows, features = table.X.shape
    parameters = len(table.classes) * (1 + features)
    if rows < FEWEST_ROWS:
        raise ValueError(f"A test set and {FOLDS} folds need {FEWEST_ROWS} rows, not {rows}.")
    if not table.classes and not np.ptp(table.y):
        message = f"The target {quoted(table.target)} never changes. Choose another."
        raise TableError(Problem(message, "target"))
    if table.classes and (counts := np.bincount(table.y)).min() < FEWEST_IN_A_CLASS:
        message = (
            f"Each class needs {FEWEST_IN_A_CLASS} rows, but "
            f"{quoted(table.classes[counts.argmin()])} has {counts.min()}. Add rows, or choose "
            "another target."
        )
        raise TableError(Problem(message, "target"))
    if parameters > MOST_PARAMETERS or rows * parameters**2 > MOST_WORK:
        fewer_rows = f"Keep at most {MOST_WORK // parameters**2:,} rows, or ignore"
        message = (
            f"{rows:,} rows, {features} features and {len(table.classes)} classes would take too "
            f"long. {fewer_rows if parameters <= MOST_PARAMETERS else 'Ignore'} some columns."
        )
        raise TableError(Problem(message, "ignore"))
