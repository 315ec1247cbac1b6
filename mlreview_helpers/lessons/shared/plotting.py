"""Axis limits, sliders, thinned data and readouts, for demos on data of any scale and size."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._numerics.checks import Floats, Indices
from mlreview_helpers.live import log_slider, slider
from mlreview_helpers.live.model.controls import MOST_POINTS

ANY_NUMBER = (-1e6, 1e6)  # what may be typed for a weight or a logit


def span(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """Axis limits that hold all the values, with room to spare even if they are all equal."""
    values = np.asarray(values, dtype=float)
    low, high = float(values.min()), float(values.max())
    padding = margin * (high - low or abs(high) or 1.0)
    return low - padding, high + padding


def axis_top(highest: float, lowest_top: float) -> float:
    """The end of an axis that holds this value: `lowest_top`, times 1.5 as often as needed.

    The axis stands still between these steps, so a curve that does not change does not move.
    """
    steps = math.log(max(1.05 * highest / lowest_top, 1), 1.5)
    return float(lowest_top * 1.5 ** math.ceil(steps))


def power_of_ten(value: float) -> float:
    """The largest power of ten that is not above the value."""
    return float(f"1e{np.floor(np.log10(value)):.0f}")


def positive_slider(label: str, value: float, low: float, high: float, per_decade: int = 20) -> Any:
    """A log slider for a learning rate, a penalty or a temperature, which may be typed too."""
    return log_slider(label, value, low, high, per_decade, accepts=(1e-6, 1e6))


def round_slider(label: str, value: float, low: float, high: float) -> Any:
    """A slider of 50 to 500 round steps, in the data's own units."""
    step = power_of_ten((high - low) / 50 + 1e-12 * abs(high))
    accepts = span([low, high], margin=1e6)
    low, high = np.floor(low / step + 1e-6) * step, np.ceil(high / step - 1e-6) * step
    return slider(label, float(value), float(low), float(high), step, accepts=accepts)


def round_to_step(value: float, width: float) -> float:
    """The value at the nearest stop of a `round_slider` whose range has this width."""
    return round(float(value), -int(np.floor(np.log10(width / 50)))) + 0.0


def rows_to_draw(x: Floats, *extremes: Floats, limit: int = MOST_POINTS) -> Indices:
    """At most `limit` rows that span x from end to end. Fits still use every row.

    The rows at both ends of each of `extremes`, such as y and the residuals, are always among them.
    """
    if len(x) <= limit:
        return np.arange(len(x))
    ends = np.r_[: limit // 20, -(limit // 20) : 0]
    outliers = [np.argsort(values, kind="stable")[ends] for values in extremes]
    kept = np.unique(np.array(outliers, np.intp))
    rest = np.setdiff1d(np.argsort(x, kind="stable"), kept, assume_unique=True)
    evenly_spaced = np.linspace(0, len(rest) - 1, limit - len(kept)).astype(int)
    return np.sort(np.append(rest[evenly_spaced], kept))


def thinning_label(shown: int, total: int, what: str, if_all: str = "") -> str:
    """A label such as "500 of 2,000 points", or `if_all` if every point is drawn."""
    return f"{shown:,} of {total:,} {what}" if shown < total else if_all


def stack_levels(values: Floats) -> Indices:
    """For each value, how many earlier ones equal it. Its dot is drawn on top of theirs."""
    order = np.argsort(values, kind="stable")
    levels = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return levels[np.argsort(order)]


def replace_nan(estimate: Any, text: str) -> Any:
    """For a readout: the estimate, or this text if it is NaN."""
    return text if np.isnan(estimate).any() else estimate


def zero_below(value: Any, tolerance: Any) -> Any:
    """For a readout: 0 in place of a value that is only rounding error."""
    return value if value > tolerance else 0.0
