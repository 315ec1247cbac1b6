"""Demos for lesson 14: the confusion matrix, the ROC curve and calibration."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers import metrics
from mlreview_helpers._numerics.checks import Floats, as_integer
from mlreview_helpers._numerics.special import logit, normal_mass
from mlreview_helpers.linear import gaussian_log_density
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    data_points,
    log_slider,
    new_sample,
    slider,
)
from mlreview_helpers.live.style import DATA, GREY, GUIDE, MODEL, SERIES, TRUTH, Style
from mlreview_helpers.logistic import sigmoid
from mlreview_helpers.metrics import ConfusionMatrix

from ..shared.labels import checked_labels
from ..shared.own_data import Rows
from ..shared.plotting import axis_top, power_of_ten, span, stack_levels
from . import plots
from .plots import NEGATIVES, POSITIVES, THRESHOLD, UNIT, YES_NO

SIX_PATIENTS = ((0.9, 1), (0.8, 1), (0.7, 0), (0.4, 1), (0.4, 0), (0.1, 0))


def four_counts(*, classes: tuple[str, ...] = YES_NO, **start: Any) -> Demo:
    """The confusion matrix and its ratios

    `classes` names the positive class, and then the negative class.
    """
    classes = checked_labels("classes", classes, YES_NO)
    never_positive = f"always “{classes[1]}”"
    names = ("accuracy", "precision", "recall", "F1")
    table = plots.confusion_panel(0.65, classes)
    bars = Panel(ylabel="ratio", xlim=(-0.6, 3.6), ylim=UNIT, xticks=dict(enumerate(names)))

    def draw(tp: int, fn: int, fp: int, tn: int) -> dict[str, Any]:
        matrix = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
        baseline = ConfusionMatrix(tp=0, fn=tp + fn, fp=0, tn=fp + tn).accuracy
        ratios = matrix.accuracy, matrix.precision, matrix.recall, matrix.f1

        def set_precision(_: float, precision: float) -> dict[str, float]:
            new_fp = min(round(tp / max(precision, 1e-9)) - tp, fp + tn)
            return {"fp": max(new_fp, 0), "tn": fp + tn - max(new_fp, 0)}

        def set_recall(_: float, recall: float) -> dict[str, float]:
            new_tp = round(min(recall, 1) * (tp + fn))
            return {"tp": new_tp, "fn": tp + fn - new_tp}

        plots.draw_confusion(table, matrix)
        for index, ratio in enumerate(ratios):
            if ratio is None:
                bars.text(index, 0, "0/0", side="above")
            else:
                bars.bars(index, ratio, MODEL.but(opacity=0.5), width=0.6)
        level = np.nan if baseline is None else baseline
        bars.line([-0.45, 0.45], [level, level], TRUTH, f"accuracy of {never_positive}")
        if matrix.precision:
            bars.handle(1, matrix.precision, label="precision", move=set_precision, along="y")
        if matrix.recall is not None:
            bars.handle(2, matrix.recall, label="recall", move=set_recall, along="y")
        return dict(zip(names, ratios, strict=True)) | {never_positive: baseline}

    def count(label: str, value: int, high: int, row: tuple[str, str]) -> Any:
        """A drag stops at a slider's end, so the slider must have room for its whole class."""
        given = sum(as_integer(name, start.get(name, 0), at_most=1e6) for name in row)
        return slider(label, value, 0, max(high, given), accepts=(0, 2e6))

    return Demo(
        [table, bars],
        draw,
        controls={
            "tp": count("true positives TP", 8, 100, ("tp", "fn")),
            "fn": count("false negatives FN", 2, 100, ("tp", "fn")),
            "fp": count("false positives FP", 40, 1000, ("fp", "tn")),
            "tn": count("true negatives TN", 950, 1000, ("fp", "tn")),
        },
        scenes={
            "the screening test": Scene(
                "It finds 8 of the 10 ill people, but is less accurate than always predicting “no”."
            ),
            "always no": Scene(
                "The accuracy is 99%, but no ill person is found. Nobody is flagged, "
                "so precision is undefined.",
                tp=0,
                fn=10,
                fp=0,
                tn=990,
            ),
            "always yes": Scene(
                "Recall is perfect. Precision falls to the prevalence, 0.01, and F1 to about 0.02.",
                tp=10,
                fn=0,
                fp=990,
                tn=0,
            ),
            "no true negatives": Scene(
                "Without the 950 true negatives, accuracy is much lower. "
                "The other three measures do not change.",
                tn=0,
            ),
        },
        question=f"Is this classifier more accurate than one that always predicts “{classes[1]}”?",
        formula=r"\text{precision} = \frac{TP}{TP + FP}, \quad \text{recall} = \frac{TP}{TP + FN}",
        answer=Answer(TRUTH, given=list(names)),
        description="A confusion matrix, beside bars for its accuracy, precision, recall and F1. "
        "Precision and recall can be dragged.",
        start=start,
        own_data=classes != YES_NO,
    )


def roc_by_hand(*, classes: tuple[str, ...] = YES_NO, **start: Any) -> Demo:
    """An ROC curve, one example at a time

    `points` are rows of (score, class), where the class is 1 for positive and 0 for negative.
    `classes` names the positive class, and then the negative class.
    """
    classes = checked_labels("classes", classes, YES_NO)
    rows: dict[float, str] = {0: classes[1], 1: classes[0]}
    strip = Panel(xlabel="score", ylabel="actual", xlim=UNIT, ylim=(-0.5, 1.7), yticks=rows)
    table, roc = plots.confusion_panel(classes=classes), plots.roc_panel()

    def draw(threshold: float, points: Rows) -> dict[str, Any]:
        scores, y = np.transpose(points or SIX_PATIENTS)
        matrix = metrics.confusion_at(y, scores, threshold)
        curve = metrics.roc_curve(y, scores) if np.ptp(y) else None
        low, high = min(scores.min(), 0), max(scores.max(), 1)
        step = power_of_ten(high - low) / 20
        heights = y + _stack_offsets(scores, y)

        def snapped(score: float, _: float) -> tuple[float]:
            """Round the score, so that a drag can make a tie."""
            return (float(np.clip(round(round(score / step) * step, 10), low, high)),)

        left, right = span([low, high], 0.08)
        strip.set(xlim=(left, right))
        strip.band([np.clip(threshold, left, right), right], -0.5, 1.7, _FLAGGED, "flagged")
        strip.vline(threshold, THRESHOLD)
        for label, style, name in ((1, POSITIVES, "positives"), (0, NEGATIVES, "negatives")):
            strip.points(scores[y == label], heights[y == label], style.but(size=9), name)
        strip.handle("threshold", 0.5, THRESHOLD, grip=(threshold, [-0.5, 1.7]))
        strip.editable("points", scores, y, at=(scores, heights), to_data=snapped, along="x")
        plots.draw_confusion(table, matrix)
        plots.draw_roc(roc, curve, matrix)
        if curve:
            roc.points(curve.false_positive_rate, curve.recall, MODEL.but(size=4))
        return _rates(matrix) | {"AUC": metrics.auc(y, scores) if curve else None}

    return Demo(
        [[strip, roc], [table, roc]],
        draw,
        controls={
            "threshold": slider("threshold t", 0.75, 0, 1, 0.01, accepts=(-1e6, 1e6)),
            "points": data_points("examples", classes=("negative", "positive")),
        },
        scenes={
            "two flagged": Scene(
                "Both flagged examples are positive, so the curve has gone straight up, to 2/3."
            ),
            "a false alarm": Scene(
                "A negative is flagged: the point steps right, and precision falls to 2/3.",
                threshold=0.55,
            ),
            "the tie": Scene(
                "A positive and a negative have the same score and are flagged together, "
                "so the step is diagonal.",
                threshold=0.4,
            ),
            "precision recovers": Scene(
                "With the tie broken, a lower threshold raises precision from 2/3 to 3/4.",
                threshold=0.45,
                points=((0.9, 1), (0.8, 1), (0.7, 0), (0.5, 1), (0.4, 0), (0.1, 0)),
            ),
            "backwards": Scene(
                "Each score s becomes 1 − s. Every order is reversed, and the AUC is 1/6.",
                points=tuple((round(1 - score, 1), label) for score, label in SIX_PATIENTS),
            ),
        },
        question="The threshold is lowered past the next example. Which way does the point move?",
        formula=r"\mathrm{AUC} = P(s_+ > s_-) + \tfrac{1}{2} P(s_+ = s_-)",
        answer=Answer(MODEL, given=["recall", "false positive rate"], scene="a false alarm"),
        description="Scored examples and a threshold, all of which can be dragged, beside their "
        "confusion matrix and their ROC curve.",
        start=start,
    )


_FLAGGED = Style(GREY, opacity=0.15)


def _stack_offsets(scores: Floats, y: Floats) -> Floats:
    """A vertical offset for each example, so that none hides another of its class."""
    levels = np.empty(len(y))
    for label in (0, 1):
        levels[y == label] = stack_levels(scores[y == label])
    return levels * 0.5 / max(levels.max(), 3)


def _rates(matrix: ConfusionMatrix) -> dict[str, float | None]:
    return {
        "recall": matrix.recall,
        "false positive rate": matrix.false_positive_rate,
        "precision": matrix.precision,
        "accuracy": matrix.accuracy,
    }


def threshold_and_prevalence(**start: Any) -> Demo:
    """A threshold through two classes of scores"""
    densities = Panel(xlabel="score", ylabel="density", xlim=(-3.5, 7.5), ylim=(0, 0.5))
    table, roc = plots.confusion_panel(), plots.roc_panel()
    pr_plot = Panel(xlabel="recall", ylabel="precision", xlim=UNIT, ylim=UNIT)
    grid, peak = np.linspace(-3.5, 7.5, 111), float(_normal_pdf(0))

    def draw(threshold: float, separation: float, prevalence: float) -> dict[str, Any]:
        matrix = _expected_counts(threshold, separation, prevalence)
        curve, precision = _curves(separation, prevalence)
        flagged = np.linspace(threshold, 7.5, 81)
        for mean, style, name in (
            (0, NEGATIVES, "negatives"),
            (separation, POSITIVES, "positives"),
        ):
            densities.band(flagged, 0, _normal_pdf(flagged - mean), style.but(opacity=0.25))
            densities.line(grid, _normal_pdf(grid - mean), style, name)
        densities.vline(threshold, THRESHOLD)
        densities.handle("threshold", 0.46, THRESHOLD, grip=(threshold, [0, 0.5]))
        densities.handle("separation", peak, POSITIVES)
        plots.draw_confusion(table, matrix)
        plots.draw_roc(roc, curve, matrix)
        pr_plot.hline(prevalence, GUIDE, "guessing")
        pr_plot.line(curve.recall, precision, SERIES[2], "precision–recall")
        pr_plot.points(matrix.recall or [], matrix.precision or [], THRESHOLD)
        # A positive's score minus a negative's is Gaussian, with variance 2.
        return _rates(matrix) | {"AUC": normal_mass(-separation / math.sqrt(2), math.inf)}

    return Demo(
        [[densities, table], [roc, pr_plot]],
        draw,
        controls={
            "threshold": slider("threshold t", 1, -3, 7, 0.05),
            "separation": slider("positives' mean", 2, 0, 4, 0.05),
            "prevalence": slider("prevalence π", 0.5, 0.01, 0.99, 0.01, accepts=(1e-6, 1 - 1e-6)),
        },
        scenes={
            "equal classes": Scene(
                "The classes are equally frequent, and t is midway between their means. "
                "Recall and precision are 0.84."
            ),
            "a rare class": Scene(
                "The ROC curve and its point have not moved, "
                "but 19 in 20 flagged examples are now false positives.",
                prevalence=0.01,
            ),
            "rare and strict": Scene(
                "For a precision of 0.5, you must miss about four positives in five.",
                prevalence=0.01,
                threshold=2.9,
            ),
            "no signal": Scene(
                "The ROC curve is the diagonal, and precision is the prevalence at any threshold.",
                separation=0,
                prevalence=0.2,
            ),
        },
        question="Which curve changes when the positives become rare?",
        formula=r"\text{precision} = \frac{\pi \, \mathrm{TPR}}"
        r"{\pi \, \mathrm{TPR} + (1-\pi) \, \mathrm{FPR}}",
        answer=Answer(
            given=["recall", "false positive rate", "precision"], formula=True, scene="a rare class"
        ),
        description="Two normal distributions of scores and a threshold to drag, with the "
        "confusion matrix expected of 1,000 examples, the ROC curve and the precision–recall "
        "curve.",
        start=start,
    )


def _normal_pdf(distance: ArrayLike) -> Floats:
    return np.exp(gaussian_log_density(distance, 1))


def _expected_counts(threshold: float, separation: float, prevalence: float) -> ConfusionMatrix:
    """The counts expected of 1,000 examples. `normal_mass(a, b)` is Φ(b) − Φ(a)."""
    positives, negatives = 1000 * prevalence, 1000 * (1 - prevalence)
    return ConfusionMatrix(
        tp=positives * normal_mass(threshold - separation, math.inf),
        fn=positives * normal_mass(-math.inf, threshold - separation),
        fp=negatives * normal_mass(threshold, math.inf),
        tn=negatives * normal_mass(-math.inf, threshold),
    )


@lru_cache(maxsize=16)
def _curves(separation: float, prevalence: float) -> tuple[metrics.RocCurve, Floats]:
    """The ROC curve, and the precision at each of its points."""
    thresholds = np.r_[7.5, np.linspace(separation + 3, -2, 50), -4]
    matrices = [_expected_counts(threshold, separation, prevalence) for threshold in thresholds]
    rate, recall, precision = np.array(
        [(matrix.false_positive_rate, matrix.recall, matrix.precision) for matrix in matrices]
    ).T
    return metrics.RocCurve(rate, recall, thresholds), precision


def reliability_diagram(**start: Any) -> Demo:
    """Predicted probabilities against observed frequencies"""
    stated = "predicted probability p"
    diagram = Panel(xlabel=stated, ylabel="share that is positive", xlim=UNIT, ylim=UNIT)
    sizes = Panel(xlabel=stated, ylabel="examples in the bin", xlim=UNIT, ylim=(0, 1), width=0.7)

    def draw(boldness: float, shift: float, n: int, bins: int, sample: int) -> dict[str, Any]:
        def predict(z: ArrayLike) -> Floats:
            return sigmoid(boldness * np.asarray(z) + shift)

        def log_odds(p: float) -> float:
            return float(logit(np.clip(p, 1e-6, 1 - 1e-6)))

        z, y = _outcomes(n, sample)
        p = predict(z)
        grid = np.sinh(np.linspace(-4, 4, 121))
        binned = metrics.reliability(y, p, bins)
        diagram.line([0, 1], [0, 1], TRUTH, "calibrated")
        diagram.line(predict(grid), sigmoid(grid), MODEL, "with infinite data")
        diagram.points(binned.predicted, binned.observed, DATA.but(size=6), "bins of this sample")
        for z0, name, move in (
            (0, "shift", lambda x, _: {"shift": log_odds(x)}),
            (1, "scale", lambda x, _: {"boldness": log_odds(x) - shift}),
        ):
            diagram.handle(float(predict(z0)), float(sigmoid(z0)), label=name, move=move, along="x")
        sizes.set(ylim=(0, axis_top(binned.counts.max(), 0.18 * n)))
        centres = (np.ceil(binned.predicted * bins) - 0.5) / bins
        sizes.bars(centres, binned.counts, MODEL.but(opacity=0.5), width=0.9 / bins)
        return {
            "AUC": metrics.auc(y, p) if 0 < y.sum() < n else None,
            "accuracy at 0.5": metrics.confusion_at(y, p, 0.5).accuracy,
            "log loss": metrics.log_loss(y, p),
            "Brier score": metrics.brier_score(y, p),
        }

    return Demo(
        [diagram, sizes],
        draw,
        controls={
            "boldness": log_slider("scale a", 3, 0.2, 4),
            "shift": slider("shift b", 0, -3, 3, 0.1),
            "n": log_slider("examples N", 2000, 20, 5000, whole=True),
            "bins": slider("bins", 10, 2, 20),
            "sample": new_sample(),
        },
        scenes={
            "too sure": Scene(
                "Of the examples to which this model gives 0.9, about two in three are positive."
            ),
            "calibrated": Scene(
                "The bins follow the diagonal. Both losses are lower, "
                "while the AUC and the accuracy are unchanged.",
                boldness=1,
            ),
            "too timid": Scene(
                "The probabilities are all near one half, and the curve is steep. "
                "The AUC is unchanged.",
                boldness=0.3,
            ),
            "too high": Scene(
                "Every probability is too high: the curve lies under the diagonal. "
                "The AUC is unchanged.",
                boldness=1,
                shift=1.5,
            ),
            "few examples": Scene(
                "This model is calibrated, but bins of about five examples cannot show it.",
                boldness=1,
                n=50,
            ),
        },
        question="If you change the scale a to calibrate these probabilities, does the AUC rise?",
        formula=r"p = \sigma(a z + b), \quad P(y = 1) = \sigma(z)",
        answer=Answer(given=["AUC", "log loss"], scene="calibrated"),
        description="A reliability diagram, whose curve can be dragged off the diagonal, beside "
        "the number of examples in each bin.",
        start=start,
    )


@lru_cache(maxsize=8)
def _outcomes(n: int, sample: int) -> tuple[Floats, np.ndarray]:
    """True log-odds, and labels drawn from them. A larger n keeps the examples already there."""
    z_rng, label_rng = np.random.default_rng(sample).spawn(2)
    z = 1.5 * z_rng.standard_normal(n)
    return z, label_rng.random(n) < sigmoid(z)
