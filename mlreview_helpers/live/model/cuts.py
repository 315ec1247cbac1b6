"""Triangles on a panel's edge, where a point, a bar, a rule or a curve's peak lies beyond it."""

import numpy as np

from ..._numerics.checks import Floats
from ..style import Style
from .axes import Axis
from .frame import Mark

_INSET = 0.02


def cut_marks(mark: Mark, x: Axis, y: Axis) -> list[Mark]:
    if mark.kind not in ("points", "bars", "vline", "hline", "line") or _fits(mark, x, y):
        return []
    points = _points_to_check(mark, x, y)
    low, high = np.sort([x.limits, y.limits]).T
    slack = [0 if axis.log else 1e-9 * abs(axis.limits[1] - axis.limits[0]) for axis in (x, y)]
    below, above = points < low - slack, points > high + slack
    if not (below.any() or above.any()):
        return []
    inner = [
        [axis.shifted(axis.limits[0], _INSET), axis.shifted(axis.limits[1], -_INSET)]
        for axis in (x, y)
    ]
    shown = np.clip(points, *np.sort(inner).T)
    unmarked = ~np.isnan(points).any(axis=1)
    cuts = []
    for column, axis, arrows in ((1, y, "v^"), (0, x, "<>")):
        arrows = arrows if axis.limits[0] < axis.limits[1] else arrows[::-1]
        for beyond, arrow in zip((below[:, column], above[:, column]), arrows, strict=True):
            if (beyond & unmarked).any():
                style = Style(mark.style.color, marker=arrow, size=8, role="cut")
                cuts.append(Mark("points", shown[beyond & unmarked], style))
                unmarked &= ~beyond
    return cuts


def _fits(mark: Mark, x: Axis, y: Axis) -> bool:
    """A quick test. Most marks pass it, and need no further work."""
    (left, right), (bottom, top) = sorted(x.limits), sorted(y.limits)
    if mark.kind == "line":  # Only its peaks are marked.
        return not np.count_nonzero(mark.y > top)
    xy = mark.xy.reshape(-1, 2)
    if len(xy) <= 32:  # Python is quicker than NumPy for a few numbers.
        return not any(a < left or a > right or b < bottom or b > top for a, b in xy.tolist())
    xs, ys = xy.T
    return not np.count_nonzero((xs < left) | (xs > right) | (ys < bottom) | (ys > top))


def _points_to_check(mark: Mark, x: Axis, y: Axis) -> Floats:
    if mark.kind == "points":
        return mark.xy
    if mark.kind == "bars":
        return mark.xy[:, 1:3].mean(axis=1)
    if mark.kind in ("vline", "hline"):
        middle = [axis.shifted(axis.limits[0], 0.5) for axis in (x, y)]
        return np.where([mark.kind == "vline", mark.kind == "hline"], mark.xy, middle)
    over = (mark.y > max(y.limits)) & (mark.x >= min(x.limits)) & (mark.x <= max(x.limits))
    if len(over) < 3 or not over.any() or not (np.diff(mark.x) >= 0).all():
        return np.empty((0, 2))
    # One point for each stretch above the panel: its middle, or where it crosses the edge once.
    firsts, ends = np.flatnonzero(np.diff(over, prepend=False, append=False)).reshape(-1, 2).T
    middles = np.where(ends == len(over), firsts, (firsts + ends - 1) // 2)
    return mark.xy[np.where(firsts == 0, ends - 1, middles)]
