"""A panel is one pair of axes, and the vocabulary for drawing on it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from numpy.typing import ArrayLike

from . import _marks
from ._axes import AxesSettings
from ._marks import Array, Mark
from .style import DATA, GUIDE, LABEL, MODEL, Style

Ticks = Sequence[float] | Mapping[float, str] | None
Scale = Literal["linear", "log"]
Side = Literal["center", "above", "below", "left", "right"]

_SIDES = {"center": (0, 0), "above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Panel:
    """Axes with fixed limits. A demo's `draw` function says, each time, all that they show.

    Later marks lie on top of earlier ones. Those that are the same as in the last frame, up to
    the first that differs, are not drawn again, so put first whatever seldom changes.
    A `label` puts a mark in the legend. A mark with empty data keeps its place there.

    Ticks are a list of places, or a mapping from place to words. `equal` gives both axes the
    same scale, `bare` hides them, and `width` is the panel's share of its row.
    """

    def __init__(
        self,
        *,
        xlim: tuple[float, float],
        ylim: tuple[float, float],
        xlabel: str = "",
        ylabel: str = "",
        title: str = "",
        xscale: Scale = "linear",
        yscale: Scale = "linear",
        xticks: Ticks = None,
        yticks: Ticks = None,
        equal: bool = False,
        bare: bool = False,
        width: float = 1.0,
    ) -> None:
        self._width = width
        self._usual = AxesSettings(
            xlim, ylim, xlabel, ylabel, title, xscale, yscale, xticks, yticks, equal, bare
        )
        self._settings: AxesSettings = self._usual
        self._marks: list[Mark] = []

    def set(self, **settings: Any) -> None:
        """Change limits, labels, ticks or title for this frame.

        Each new combination redraws the whole figure, so tie it to a choice or to new data,
        never to a slider.
        """
        self._settings = self._settings.but(**settings)

    def line(self, x: ArrayLike, y: ArrayLike, style: Style = MODEL, label: str = "") -> None:
        """One curve through the points (x, y). NaN leaves a gap."""
        self._add(_marks.line, style, label, _pairs(x, y).reshape(-1, 2))

    def lines(self, x: ArrayLike, y: ArrayLike, style: Style = MODEL, label: str = "") -> None:
        """Many curves, one for each row of x and y, which broadcast to (curves, points)."""
        self._add(_marks.lines, style, label, _pairs(np.atleast_2d(x), y))

    def segments(
        self,
        start: tuple[ArrayLike, ArrayLike],
        end: tuple[ArrayLike, ArrayLike],
        style: Style = GUIDE,
        label: str = "",
    ) -> None:
        """Straight strokes from each (x, y) of `start` to the matching one of `end`."""
        ends = np.stack(np.broadcast_arrays(_pairs(*start), _pairs(*end)), axis=-2)
        self._add(_marks.lines, style, label, ends.reshape(-1, 2, 2))

    def vline(self, x: ArrayLike, style: Style = GUIDE, label: str = "") -> None:
        """An upright line across the panel at each x."""
        self._add(_marks.rules, style, label, _floats(x).ravel(), True)

    def hline(self, y: ArrayLike, style: Style = GUIDE, label: str = "") -> None:
        """A level line across the panel at each y."""
        self._add(_marks.rules, style, label, _floats(y).ravel(), False)

    def points(self, x: ArrayLike, y: ArrayLike, style: Style = DATA, label: str = "") -> None:
        """A marker at each (x, y)."""
        self._add(_marks.points, style, label, _pairs(x, y).reshape(-1, 2))

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style = MODEL, label: str = ""
    ) -> None:
        """The area between two curves."""
        lower, upper = np.broadcast_arrays(_pairs(x, low), _pairs(x, high))
        self._add(_marks.areas, style, label, np.concatenate([lower, upper[::-1]])[None])

    def polygon(self, x: ArrayLike, y: ArrayLike, style: Style = MODEL, label: str = "") -> None:
        """The area with corners (x, y), or one such area for each row."""
        self._add(_marks.areas, style, label, _pairs(np.atleast_2d(x), y))

    def bars(
        self,
        x: ArrayLike,
        height: ArrayLike,
        style: Style = MODEL,
        label: str = "",
        *,
        width: float = 0.8,
        bottom: ArrayLike = 0,
    ) -> None:
        """An upright bar centred on each x."""
        centre, tall, base = (_floats(values).reshape(-1, 1) for values in (x, height, bottom))
        corners_x = centre + width * np.array([-0.5, -0.5, 0.5, 0.5])
        self.polygon(corners_x, base + np.where([0, 1, 1, 0], tall, 0), style, label)

    def arrow(
        self, tail: ArrayLike, head: ArrayLike, style: Style = MODEL, label: str = ""
    ) -> None:
        """An arrow between two points."""
        self._add(_marks.arrow, style, label, np.stack([_floats(tail), _floats(head)]))

    def text(
        self,
        x: float,
        y: float,
        words: str,
        style: Style = LABEL,
        *,
        side: Side = "center",
        gap: float = 4,
    ) -> None:
        """Words at (x, y), or `gap` points to one side. They are shown as typed."""
        self._add(_marks.text, style, "", _floats([x, y]), words, _SIDES[side], gap)

    def contours(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        levels: ArrayLike,
        style: Style = GUIDE,
        label: str = "",
    ) -> None:
        """Lines where z (rows, columns) equals each level. x and y are vectors or grids."""
        self._add(_marks.contours, style, label, *map(_floats, (x, y, z, levels)))

    def shades(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        levels: ArrayLike,
        style: Style = MODEL,
        label: str = "",
    ) -> None:
        """Like `contours`, but filled: a deeper tint above each of the rising levels."""
        self._add(_marks.shades, style, label, *map(_floats, (x, y, z, levels)))

    def image(
        self,
        values: ArrayLike,
        extent: ArrayLike | None = None,
        *,
        colors: str = "Greys",
        limits: tuple[float, float] = (0, 1),
        smooth: bool = False,
    ) -> None:
        """RGB pixels (rows, columns, 3) from 0 to 255, or numbers shown in a Matplotlib colormap.

        `extent` is (left, right, bottom, top), the whole panel unless given. Row 0 is the top.
        """
        place = (*self._settings.xlim, *self._settings.ylim) if extent is None else extent
        pixels = np.array(values, dtype=float if np.ndim(values) == 2 else np.uint8)
        self._add(_marks.image, MODEL, "", pixels, _floats(place), colors, limits, smooth)

    def _begin_frame(self) -> None:
        self._settings, self._marks = self._usual, []

    def _add(self, build: Callable[..., Artist], style: Style, label: str, *data: Any) -> None:
        self._marks.append(Mark(build, style, label, data))


def _floats(values: ArrayLike) -> Array:
    return np.array(values, dtype=float)


def _pairs(x: ArrayLike, y: ArrayLike) -> Array:
    try:
        return np.stack(np.broadcast_arrays(_floats(x), _floats(y)), axis=-1)
    except ValueError as error:
        raise ValueError(
            f"x has shape {np.shape(x)} and y has shape {np.shape(y)}; give one y for each x."
        ) from error
