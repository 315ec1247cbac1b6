"""The confusion matrix and the ROC curve, drawn on a panel."""

import numpy as np

from mlreview_helpers._numerics.checks import Indices
from mlreview_helpers.live import Panel, style
from mlreview_helpers.live.style import Style
from mlreview_helpers.metrics import ConfusionMatrix, RocCurve

NEGATIVES, POSITIVES = Style(style.PURPLE), style.SERIES[1]
THRESHOLD = Style(style.BLACK, width=1.5, size=8)
UNIT = (-0.05, 1.05)
YES_NO = ("yes", "no")

_CORRECT = Style(style.GREEN)
_COUNT = style.LABEL.but(size=12)
_CELL = 0.48 * np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])  # x and y of its corners
_SEGMENTS = 400


def confusion_panel(width: float = 1, classes: tuple[str, ...] = YES_NO) -> Panel:
    positive, negative = classes
    return Panel(
        xlabel="predicted",
        ylabel="actual",
        xlim=(0, 2),
        ylim=(0, 2),
        xticks={0.5: positive, 1.5: negative},
        yticks={1.5: positive, 0.5: negative},
        width=width,
    )


def draw_confusion(panel: Panel, matrix: ConfusionMatrix) -> None:
    """Each cell's tint deepens with its share of its row, so that a rare class shows too."""
    recall, false_alarms = matrix.recall, matrix.false_positive_rate
    for x, y, name, count, rate, mark_style in (
        (0.5, 1.5, "TP", matrix.tp, recall, _CORRECT),
        (1.5, 1.5, "FN", matrix.fn, recall, style.ERROR),
        (0.5, 0.5, "FP", matrix.fp, false_alarms, style.ERROR),
        (1.5, 0.5, "TN", matrix.tn, false_alarms, _CORRECT),
    ):
        share = 0 if rate is None else rate if x < 1 else 1 - rate
        panel.polygon(x + _CELL[0], y + _CELL[1], mark_style.but(opacity=0.06 + 0.4 * share))
        panel.text(x, y, name, side="above", gap=1)
        text = f"{count:,.1f}" if isinstance(count, float) else f"{count:,}"
        panel.text(x, y, text, _COUNT, side="below", gap=1)


def roc_panel() -> Panel:
    return Panel(xlabel="false positive rate", ylabel="recall", xlim=UNIT, ylim=UNIT)


def draw_roc(panel: Panel, curve: RocCurve | None, matrix: ConfusionMatrix) -> None:
    """The curve, its area, and the point of `matrix`. `curve` is None if a class is missing."""
    panel.line([0, 1], [0, 1], style.GUIDE, "guessing")
    if curve is None:
        panel.line([], [], style.MODEL, "ROC curve")
        panel.text(0.5, 0.9, "needs both classes")
        return
    kept = _visible_points(curve)
    x, y = curve.false_positive_rate[kept], curve.recall[kept]
    panel.band(x, 0, y, style.MODEL.but(opacity=0.12))
    panel.line(x, y, style.MODEL, "ROC curve")
    if matrix.false_positive_rate is not None and matrix.recall is not None:
        panel.points(matrix.false_positive_rate, matrix.recall, THRESHOLD)


def _visible_points(curve: RocCurve) -> Indices:
    """The first and last point in each short segment of the curve, which keeps its corners."""
    segment = np.floor((curve.false_positive_rate + curve.recall) * _SEGMENTS / 2)
    changes = np.diff(segment, prepend=-np.inf, append=np.inf) > 0
    return np.flatnonzero(changes[:-1] | changes[1:])
