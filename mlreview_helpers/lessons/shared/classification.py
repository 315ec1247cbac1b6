"""What the classification demos share: labelled points, and the plane in which they lie."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._data.named import fields_as_columns
from mlreview_helpers._numerics.checks import (
    Floats,
    Indices,
    as_features,
    check_same_rows,
    number_classes,
)
from mlreview_helpers._numerics.coordinates import Coordinates
from mlreview_helpers.linear import fit_standardizer
from mlreview_helpers.live import Panel
from mlreview_helpers.live.model.controls import MOST_POINTS
from mlreview_helpers.live.style import BLACK, SERIES, Style
from mlreview_helpers.logistic import LogisticModel, fit_logistic
from mlreview_helpers.softmax import SoftmaxModel

from .own_data import Rows, axis_labels, check_both_or_neither, names_or
from .plotting import rows_to_draw, span

BOUNDARY = Style(BLACK, width=1.8)

# The shade changes where a class's probability passes each of these.
SHADE_LEVELS = np.array([0.5, 0.7, 0.9])
SHADE_KEY = ("0.5", "1")
TINTS = [style.but(opacity=0.3) for style in SERIES]


@dataclass(frozen=True, eq=False)
class Examples:
    """Points x (N, D) in their own units, and each one's class y (N,) as an index into `names`.

    Models see `features`, which is (x − origin) / unit, so that one range of each slider suits
    data of any scale. An edit keeps the origin and the unit, so a weight keeps its meaning.
    """

    x: Floats
    y: Indices
    names: tuple[str, ...]
    axes: tuple[str, ...]
    origin: Floats | float = 0.0
    unit: Floats | float = 1.0

    @property
    def features(self) -> Floats:
        return self.scaled(self.x)

    @cached_property
    def mle(self) -> LogisticModel:
        return fit_logistic(self.features, self.y, warn=False)

    @cached_property
    def shown(self) -> Indices:
        """The rows to draw: of each class at most 500, with the farthest out in every direction."""
        kept = []
        for class_index in range(len(self.names)):
            rows = np.flatnonzero(self.y == class_index)
            if len(rows) > MOST_POINTS:
                x = self.features[rows]
                axes = np.linalg.eigh(np.atleast_2d(np.cov(x.T))).eigenvectors
                rows = rows[rows_to_draw(x[:, 0], *x.T, *(x @ axes).T)]
            kept.append(rows)
        return np.sort(np.concatenate(kept))

    def edited(self, points: Rows) -> "Examples":
        """The points as the user left them. Each row ends in its class."""
        if points is None:
            return self
        rows = np.array(points)
        if set(rows[:, -1]) != set(range(len(self.names))):
            raise ValueError(f"Keep a point of each class, and no others: {', '.join(self.names)}.")
        return replace(self, x=rows[:, :-1], y=rows[:, -1].astype(int))

    def scaled(self, x: Floats) -> Floats:
        return (x - self.origin) / self.unit

    def grid(self, size: int) -> tuple[Floats, Floats, Floats]:
        """Values along each axis (size,), and the features at every grid point (size², 2)."""
        x1, x2 = (np.linspace(*span(column), size) for column in self.x.T)
        return x1, x2, self.scaled(np.stack(np.meshgrid(x1, x2), axis=-1).reshape(-1, 2))

    def error_count(self, model: LogisticModel | SoftmaxModel) -> str:
        return f"{np.sum(model.predict(self.features) != self.y):,} of {len(self.y):,}"

    def plane(self) -> Panel:
        """A panel that holds all the points."""
        xlim, ylim = map(span, self.x.T)
        return Panel(xlim=xlim, ylim=ylim, xlabel=self.axes[0], ylabel=self.axes[1])

    def scatter(self, panel: Panel, x: ArrayLike, y: ArrayLike, size: float = 5.5) -> None:
        """Mark each example at its (x, y), in the style of its class."""
        for class_index, name in enumerate(self.names):
            rows = self.shown[self.y[self.shown] == class_index]
            total = np.sum(self.y == class_index)
            label = name if len(rows) == total else f"{name}, {len(rows)} of {total:,}"
            xs, ys = np.array([x, y])[:, rows]
            panel.points(xs, ys, SERIES[class_index].but(size=size), label)


def standardized(x: Floats, y: Indices, names: tuple[str, ...], axes: tuple[str, ...]) -> Examples:
    """Points whose features have mean 0 and, unless constant, standard deviation 1."""
    scaler = fit_standardizer(x)
    return Examples(x, y, names, axes, scaler.mean, scaler.scale)


def own_classes(
    x: ArrayLike | None, y: ArrayLike | None, *, features: int, max_classes: int = 2
) -> Examples | None:
    """The user's labelled points, standardized, or None if none were passed."""
    check_both_or_neither(x, y)
    if x is None or y is None:
        return None
    x = fields_as_columns(x)
    points = as_features(x, name="x")
    classes, class_indices = number_classes(y)
    if points.shape != (len(class_indices), features):
        wanted = "one number" if features == 1 else f"one row of {features} features"
        raise ValueError(
            f"x has shape {np.shape(x)} and y has {len(class_indices)} labels; "
            f"give {wanted} for each label."
        )
    check_same_rows(x=x, y=y)
    if len(classes) > max_classes:
        raise ValueError(f"y has {len(classes)} classes; keep the rows of at most {max_classes}.")
    if not Coordinates(x).X.any():
        raise ValueError("Every x is the same; a boundary needs at least two different points.")
    axes = tuple(axis_labels(x, *(["x"] if features == 1 else ["x₁", "x₂"])))
    [target] = names_or(y, "y")
    words = dict(enumerate(getattr(y, "class_names", ())))  # `read_csv` numbers its classes.
    names = tuple(f"{target} = {words.get(label, label)}" for label in classes)
    return standardized(points, class_indices, names, axes)
