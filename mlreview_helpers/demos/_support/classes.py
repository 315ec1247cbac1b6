"""What the classification demos share: labelled points, and the plane in which they lie."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.centring import Centred
from ..._numerics.checks import Floats, Indices, as_features, check_same_rows, number_classes
from ...linear import fit_standardizer
from ...live import Panel
from ...live.model.controls import MOST_POINTS
from ...live.style import BLACK, SERIES, Style
from ...logistic import LogisticModel, fit_logistic
from ...softmax import SoftmaxModel
from .own_data import Rows, axis_labels, is_given, span
from .regression import rows_to_draw

BOUNDARY = Style(BLACK, width=1.8)

# The shade changes where a class's probability passes each of these.
SHADED = np.array([0.5, 0.7, 0.9])
SHADED_KEY = ("0.5", "1")
TINTS = [style.but(opacity=0.3) for style in SERIES]


@dataclass(frozen=True, eq=False)
class Labelled:
    """Points x (N, D) in their own units, and each one's class y (N,) as a place in `names`.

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
        for place in range(len(self.names)):
            rows = np.flatnonzero(self.y == place)
            if len(rows) > MOST_POINTS:
                x = self.features[rows]
                axes = np.linalg.eigh(np.atleast_2d(np.cov(x.T))).eigenvectors
                rows = rows[rows_to_draw(x[:, 0], MOST_POINTS, *x.T, *(x @ axes).T)]
            kept.append(rows)
        return np.sort(np.concatenate(kept))

    def edited(self, points: Rows) -> "Labelled":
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
        """Places along each axis (size,), and the features at every crossing (size², 2)."""
        across, up = (np.linspace(*span(column), size) for column in self.x.T)
        return across, up, self.scaled(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2))

    def mistakes(self, model: LogisticModel | SoftmaxModel) -> str:
        return f"{np.sum(model.predict(self.features) != self.y):,} of {len(self.y):,}"

    def plane(self) -> Panel:
        """A panel that holds all the points."""
        xlim, ylim = map(span, self.x.T)
        return Panel(xlim=xlim, ylim=ylim, xlabel=self.axes[0], ylabel=self.axes[1])

    def scatter(self, panel: Panel, x: ArrayLike, y: ArrayLike, size: float = 5.5) -> None:
        """Mark each example at its (x, y), in the look of its class."""
        for place, name in enumerate(self.names):
            rows, total = self.shown[self.y[self.shown] == place], np.sum(self.y == place)
            label = name if len(rows) == total else f"{name}, {len(rows)} of {total:,}"
            across, up = np.array([x, y])[:, rows]
            panel.points(across, up, SERIES[place].but(size=size), label)


def standardized(x: Floats, y: Indices, names: tuple[str, ...], axes: tuple[str, ...]) -> Labelled:
    """Points whose features have mean 0 and, unless constant, standard deviation 1."""
    scaler = fit_standardizer(x)
    return Labelled(x, y, names, axes, scaler.mean, scaler.scale)


def own_classes(
    x: ArrayLike | None, y: ArrayLike | None, *, features: int, most_classes: int = 2
) -> Labelled | None:
    """The user's labelled points, standardized, or None if none were passed."""
    if not is_given(x, y) or x is None or y is None:
        return None
    points = as_features(x, name="x")
    classes, places = number_classes(y)
    if points.shape != (len(places), features):
        wanted = "one number" if features == 1 else f"one row of {features} features"
        raise ValueError(
            f"x has shape {np.shape(x)} and y has {len(places)} labels; "
            f"give {wanted} for each label."
        )
    check_same_rows(x=x, y=y)
    if len(classes) > most_classes:
        raise ValueError(f"y has {len(classes)} classes; keep the rows of at most {most_classes}.")
    if not Centred(x).X.any():
        raise ValueError("Every x is the same; a boundary needs at least two different points.")
    unnamed = [getattr(x, "name", None) or "x"] if features == 1 else ["x₁", "x₂"]
    axes = tuple(axis_labels(x, *map(str, getattr(x, "columns", unnamed))))
    return standardized(points, places, tuple(f"y = {label}" for label in classes), axes)
