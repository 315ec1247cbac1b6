"""A demo for lesson 14: the confusion matrix and the ROC curve for a file of your own."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._data.messages import Problem, TableError, quoted, shortened
from mlreview_helpers._data.table import Choices, Table
from mlreview_helpers.datasets import breast_cancer
from mlreview_helpers.linear import fit_standardizer
from mlreview_helpers.live import Answer, Demo, Panel, Scene, file_choice, slider
from mlreview_helpers.live.model import progress
from mlreview_helpers.live.style import GUIDE
from mlreview_helpers.logistic import fit_logistic
from mlreview_helpers.metrics import auc, confusion_at, roc_curve
from mlreview_helpers.validation import stratified_kfold

from ..shared.own_file import ReadSettings, TableSource
from . import plots

_EDGES = np.linspace(0, 1, 21)
_MIN_CLASS_SIZE = 4  # rows of a class, so that a quarter of it can be held out


class _HeldOutScores:
    """The held-out rows, and the probabilities that a logistic regression gives them."""

    def __init__(self, table: Table) -> None:
        self.positive = str(table.positive)
        self.label = shortened(self.positive, 20)
        if table.amounts is not None:  # A number alone would not say what it is.
            self.label = f"{shortened(table.target, 15)}: {self.label}"
        y = table.y == table.classes.index(self.positive)
        if min(y.sum(), (~y).sum()) < _MIN_CLASS_SIZE:
            message = (
                f"The positive class and the rest each need {_MIN_CLASS_SIZE} rows, but "
                f"{quoted(self.positive)} has {y.sum():,} of {len(y):,}. Choose another class."
            )
            raise TableError(Problem(message, "positive"))
        progress.report("Fitting the model.")
        strata = table.y if np.bincount(table.y).min() >= _MIN_CLASS_SIZE else y
        train, test = stratified_kfold(strata, 4, rng=0)[0]
        scaler = fit_standardizer(table.X[train])
        model = fit_logistic(scaler.transform(table.X[train]), y[train], lam=1)
        X_test, self.y = scaler.transform(table.X[test]), y[test]
        self.p = model.predict_proba(X_test)[:, 1]
        # Ranked by the log-odds, since probabilities near 1 round to ties.
        logits = model.logits(X_test)
        self.curve, self.auc = roc_curve(self.y, logits), auc(self.y, logits)
        self.shares = [
            np.histogram(self.p[rows], _EDGES)[0] / rows.sum() for rows in (self.y, ~self.y)
        ]


def judge_your_file(X: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """From a file to a confusion matrix and an ROC curve

    Pass features `X` (N, D) and labels `y` (N,), or name a CSV `file`. `target`, `ignore`, `keep`,
    `separator`, `decimal`, `skip`, `header` and `encoding` say how to read it, as in
    `datasets.read_csv`. `positive` names the class that is looked for, or splits a target that
    holds numbers, as in "7 or more".
    """
    source = TableSource(breast_cancer, "diagnosis", X, y, Choices(needs_classes=True))
    scores = Panel(xlabel="P(positive)", ylabel="share of the class", xlim=plots.UNIT, ylim=(-1, 1))
    matrix_panel, roc = plots.confusion_panel(width=0.9), plots.roc_panel()

    @lru_cache(maxsize=2)
    def scored(settings: ReadSettings) -> _HeldOutScores:
        return _HeldOutScores(source.table(settings))

    def draw(threshold: float, **values: Any) -> dict[str, Any]:
        held_out = scored(source.settings(values))
        matrix = confusion_at(held_out.y, held_out.p, threshold)

        (above, below), middles = held_out.shares, (_EDGES[1:] + _EDGES[:-1]) / 2
        tallest = np.ceil(10 * np.max(held_out.shares)) / 10
        ticks = {tick: f"{abs(tick):g}" for tick in (-tallest, 0, tallest)}
        scores.set(ylim=(-1.05 * tallest, 1.25 * tallest), yticks=ticks)
        scores.bars(middles, above, plots.POSITIVES, held_out.label, width=0.045)
        scores.bars(middles, -below, plots.NEGATIVES, "the rest", width=0.045)
        scores.hline(0, GUIDE)
        scores.vline(threshold, plots.THRESHOLD)
        grip = threshold, [-tallest, tallest]
        scores.handle("threshold", 1.12 * tallest, plots.THRESHOLD, grip=grip)
        matrix_panel.set(title=f"{quoted(shortened(held_out.positive, 12))}?")
        plots.draw_confusion(matrix_panel, matrix)
        plots.draw_roc(roc, held_out.curve, matrix)
        return {
            "held-out rows": len(held_out.y),
            "accuracy": matrix.accuracy,
            "precision": matrix.precision,
            "recall": matrix.recall,
            "false positive rate": matrix.false_positive_rate,
            "AUC": held_out.auc,
        }

    return Demo(
        [scores, matrix_panel, roc],
        draw,
        controls={
            "threshold": slider("threshold", 0.5, 0, 1, 0.01),
            "positive": file_choice("positive class", replaced_by=["file", "target", "holds"]),
            **source.controls(),
        },
        scenes={
            "even odds": Scene(
                "At 0.5 it misses one of 53 malignant masses, and gives one false positive."
            ).for_any_data(),
            "low threshold": Scene(
                "A threshold that flags the last malignant mass adds more than 12 false positives.",
                threshold=0.04,
            ).for_any_data(),
            "high threshold": Scene(
                "At 0.9 every flagged mass is malignant, but more malignant masses are missed.",
                threshold=0.9,
            ).for_any_data(),
        },
        question="What confusion matrix and ROC curve do you expect from these held-out "
        "probabilities?",
        formula=r"\text{flag if } P(\text{positive} \mid x) \ge \text{threshold}",
        answer=Answer(matrix_panel, roc, given=["guessing", "held-out rows"]),
        description="A logistic regression's probabilities for the held-out rows, beside their "
        "confusion matrix and ROC curve. Drag the threshold, or pick a CSV file of your own.",
        start=start,
        own_data=source.is_own,
    )
