"""A demo for lesson 14: the confusion matrix and the ROC curve for a file of your own."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._data.messages import Problem, TableError, quoted, shortened
from .._data.table import Choices, Table
from ..datasets import breast_cancer
from ..linear import fit_standardizer
from ..live import Demo, Panel, Scene, file_choice, slider
from ..live.model import progress
from ..live.style import GUIDE
from ..logistic import fit_logistic
from ..metrics import auc, confusion_at, roc_curve
from ..validation import stratified_kfold
from ._support import judging
from ._support.own_file import Reading, Source

_EDGES = np.linspace(0, 1, 21)
_FEWEST = 4  # rows of a class, so that a quarter of it can be held out


class _Scored:
    """The held-out rows, and the probabilities that a logistic regression gives them."""

    def __init__(self, table: Table) -> None:
        self.positive = str(table.positive)
        self.label = shortened(self.positive, 20)
        if table.amounts is not None:  # A number alone would not say what it is.
            self.label = f"{shortened(table.target, 15)}: {self.label}"
        y = table.y == table.classes.index(self.positive)
        if min(y.sum(), (~y).sum()) < _FEWEST:
            message = (
                f"The positive class and the rest each need {_FEWEST} rows, but "
                f"{quoted(self.positive)} has {y.sum():,} of {len(y):,}. Choose another class."
            )
            raise TableError(Problem(message, "positive"))
        progress.report("Fitting the model.")
        strata = table.y if np.bincount(table.y).min() >= _FEWEST else y
        train, test = stratified_kfold(strata, 4, rng=0)[0]
        scaler = fit_standardizer(table.X[train])
        model = fit_logistic(scaler.transform(table.X[train]), y[train], lam=1)
        new, self.y = scaler.transform(table.X[test]), y[test]
        self.p = model.predict_proba(new)[:, 1]
        # Ranked by the log-odds, since probabilities near 1 round to ties.
        logits = model.logits(new)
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
    source = Source(breast_cancer, "diagnosis", X, y, Choices(needs_classes=True))
    scores = Panel(
        xlabel="P(positive)", ylabel="share of the class", xlim=judging.UNIT, ylim=(-1, 1)
    )
    matrix_panel, roc = judging.confusion_panel(width=0.9), judging.roc_panel()

    @lru_cache(maxsize=2)
    def scored(reading: Reading) -> _Scored:
        return _Scored(source.table(reading))

    def draw(threshold: float, **values: Any) -> dict[str, Any]:
        held_out = scored(source.reading(values))
        matrix = confusion_at(held_out.y, held_out.p, threshold)

        (above, below), middles = held_out.shares, (_EDGES[1:] + _EDGES[:-1]) / 2
        tallest = np.ceil(10 * np.max(held_out.shares)) / 10
        ticks = {place: f"{abs(place):g}" for place in (-tallest, 0, tallest)}
        scores.set(ylim=(-1.05 * tallest, 1.25 * tallest), yticks=ticks)
        scores.bars(middles, above, judging.POSITIVES, held_out.label, width=0.045)
        scores.bars(middles, -below, judging.NEGATIVES, "the rest", width=0.045)
        scores.hline(0, GUIDE)
        scores.vline(threshold, judging.THRESHOLD)
        grip = threshold, [-tallest, tallest]
        scores.handle("threshold", 1.12 * tallest, judging.THRESHOLD, grip=grip)
        matrix_panel.set(title=f"{quoted(shortened(held_out.positive, 12))}?")
        judging.draw_confusion(matrix_panel, matrix)
        judging.draw_roc(roc, held_out.curve, matrix)
        return {
            "held-out rows": len(held_out.y),
            "accuracy": matrix.accuracy,
            "precision": judging.or_undefined(matrix.precision),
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
                "At 0.5 it misses one of 53 malignant masses, and gives one false alarm."
            ).for_any_data(),
            "low threshold": Scene(
                "Catching the last malignant mass costs over a dozen false alarms.",
                threshold=0.04,
            ).for_any_data(),
            "high threshold": Scene(
                "At 0.9 every alarm is true, but more malignant masses are missed.", threshold=0.9
            ).for_any_data(),
        },
        title="From a file to a confusion matrix and an ROC curve",
        question="How well can the features pick out one class, on rows that were held out?",
        formula=r"\text{flag if } P(\text{positive} \mid x) \ge \text{threshold}",
        description="A logistic regression's probabilities for the held-out rows, beside their "
        "confusion matrix and ROC curve. Drag the threshold, or pick a CSV file of your own.",
        start=start,
        own_data=source.is_own,
    )
