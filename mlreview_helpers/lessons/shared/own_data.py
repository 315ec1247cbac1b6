"""What demos share when they take the user's own x and y."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._data.messages import shortened
from mlreview_helpers._data.named import column_names
from mlreview_helpers._numerics.checks import Floats, as_vector, check_same_rows, columns_of
from mlreview_helpers._numerics.coordinates import Coordinates

Rows = tuple[tuple[float, ...], ...] | None  # the value of a `data_points` control
_LONGEST_NAME = 40  # characters that fit on an axis


def check_both_or_neither(x: ArrayLike | None, y: ArrayLike | None, x_name: str = "x") -> None:
    if (x is None) != (y is None):
        missing = x_name if x is None else "y"
        raise ValueError(f"{missing} is missing; pass both {x_name} and y, or neither.")


def own_points(x: ArrayLike | None, y: ArrayLike | None) -> tuple[Floats, Floats] | None:
    """The user's points for a regression on one feature, or None if none were passed."""
    check_both_or_neither(x, y)
    if x is None or y is None:
        return None
    features = Coordinates(x, "x")
    xs, ys = as_vector("x", features.given), as_vector("y", y)
    if xs.shape != ys.shape:
        raise ValueError(
            f"x has shape {xs.shape} and y has shape {ys.shape}; give one y for each x."
        )
    check_same_rows(x=x, y=y)
    if not features.X.any():
        raise ValueError(f"Every x is {xs[0]:g}; a fit needs at least two different values of x.")
    return xs, ys


def names_or(values: ArrayLike | None, *defaults: str) -> list[str]:
    """The names of the data's columns, or the defaults if they have none."""
    names = [shortened(name.strip(), _LONGEST_NAME) for name in column_names(values)]
    return names if len(names) == len(defaults) and all(names) else list(defaults)


def axis_labels(x: ArrayLike | None, *defaults: str) -> list[str]:
    """A label for each column of x, which gives the unit if dates or durations became numbers."""
    names = names_or(x, *defaults)
    units = {"dates": ", days since 1970", "durations": ", days", "numbers": ""}
    kinds = ["numbers"] * len(names) if x is None else columns_of(x).kinds
    return [name + units[kind] for name, kind in zip(names, kinds, strict=True)]


def xy_labels(x: ArrayLike | None, y: ArrayLike | None) -> dict[str, Any]:
    """The `xlabel` and `ylabel` of a panel that shows these points."""
    return {"xlabel": axis_labels(x, "x")[0], "ylabel": names_or(y, "y")[0]}


def weight_labels(X: ArrayLike | None, *symbols: str) -> list[str]:
    """For axes that show the weights of X's columns: "w₁", or "w₁ of age" if they have names."""
    names = names_or(X, *[""] * len(symbols))
    return [
        f"{symbol} of {name}" if name else symbol
        for symbol, name in zip(symbols, names, strict=True)
    ]


def edited(points: Rows, *columns: Floats) -> tuple[Floats, ...]:
    """The columns of the points as the user left them, or the demo's own if none was touched."""
    return columns if points is None else tuple(np.transpose(points))


def as_points(*columns: ArrayLike) -> dict[str, list[list[float]]]:
    """The setting of a demo's `points` control that has these columns."""
    return {"points": np.column_stack(columns).tolist()}
