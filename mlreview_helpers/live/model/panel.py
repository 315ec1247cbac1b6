"""A panel is one pair of axes, with methods that draw on it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..._numerics.checks import Floats
from ..style import DATA, GUIDE, LABEL, MODEL, Style
from .axes import Axis
from .colors import as_bytes, colored, colormap_swatches, with_hex_color
from .contours import outlines
from .controls import MOST_POINTS, Control
from .cuts import cut_marks
from .frame import Cell, Mark, Plot
from .numbers import format_short

Ticks = Sequence[float] | Mapping[float, str] | None
Scale = Literal["linear", "log"]
Side = Literal["center", "above", "below", "left", "right"]
Along = Literal["x", "y", "xy"]
Move = Callable[[float, float], Mapping[str, Any]]

_SIDES = {"center": (0, 0), "above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
# A bar's four corners: how far each is from its centre, and whether it is at the top.
_BAR_X, _BAR_TOP = np.array([-0.5, -0.5, 0.5, 0.5]), np.array([False, True, True, False])


class Panel:
    """Axes with fixed limits. A demo's `draw` function says, each time, all that they show.

    Later marks lie on top of earlier ones, and images beneath all. A `label` puts a mark in the
    legend. A mark with empty data keeps its entry there. A triangle on the edge shows where a
    point, bar, rule or peak lies beyond it.

    Ticks are a list of values, or a mapping from value to label. `equal` gives both axes the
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
        self._defaults: dict[str, Any] = {"title": title, "equal": equal, "bare": bare}
        self._defaults |= {"xlim": xlim, "xlabel": xlabel, "xscale": xscale, "xticks": xticks}
        self._defaults |= {"ylim": ylim, "ylabel": ylabel, "yscale": yscale, "yticks": yticks}
        self._default_axes = {name: Axis.of(name, self._defaults) for name in "xy"}
        self._begin({}, {})

    def set(self, **settings: Any) -> None:
        """Change limits, labels, ticks or title for this frame."""
        if unknown := settings.keys() - self._defaults.keys():
            known = list(self._defaults)
            raise TypeError(f"A panel has no setting {min(unknown)!r}. It has: {known}.")
        self._changes |= settings

    def line(self, x: ArrayLike, y: ArrayLike, style: Style = MODEL, label: str = "") -> None:
        """One curve through the points (x, y). NaN leaves a gap."""
        self._add("line", _pairs(x, y).reshape(-1, 2), style, label)

    def lines(self, x: ArrayLike, y: ArrayLike, style: Style = MODEL, label: str = "") -> None:
        """Many curves, one for each row of x and y, which broadcast to (curves, points)."""
        self._add("lines", _pairs(np.atleast_2d(x), y), style, label)

    def segments(
        self,
        start: tuple[ArrayLike, ArrayLike],
        end: tuple[ArrayLike, ArrayLike],
        style: Style = GUIDE,
        label: str = "",
    ) -> None:
        """Straight strokes from each (x, y) of `start` to the matching one of `end`."""
        ends = np.concatenate(np.broadcast_arrays(_pairs(*start), _pairs(*end)), axis=-1)
        self._add("segments", ends.reshape(-1, 2, 2), style, label)

    def vline(self, x: ArrayLike, style: Style = GUIDE, label: str = "") -> None:
        """A vertical line across the panel at each x."""
        self._add("vline", _pairs(x, np.nan).reshape(-1, 2), style, label)

    def hline(self, y: ArrayLike, style: Style = GUIDE, label: str = "") -> None:
        """A horizontal line across the panel at each y."""
        self._add("hline", _pairs(np.nan, y).reshape(-1, 2), style, label)

    def points(self, x: ArrayLike, y: ArrayLike, style: Style = DATA, label: str = "") -> None:
        """A marker at each (x, y)."""
        self._add("points", _pairs(x, y).reshape(-1, 2), style, label)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style = MODEL, label: str = ""
    ) -> None:
        """The area between two curves."""
        lower, upper = np.broadcast_arrays(_pairs(x, low), _pairs(x, high))
        self._add("polygon", np.concatenate([lower, upper[::-1]])[None], style, label)

    def polygon(self, x: ArrayLike, y: ArrayLike, style: Style = MODEL, label: str = "") -> None:
        """The area with corners (x, y), or one such area for each row."""
        self._add("polygon", _pairs(np.atleast_2d(x), y), style, label)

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
        """A vertical bar centred on each x."""
        centre, size, base = (_floats(values).reshape(-1, 1) for values in (x, height, bottom))
        corners = _pairs(centre + width * _BAR_X, base + np.where(_BAR_TOP, size, 0.0))
        self._add("bars", corners, style, label)

    def arrow(
        self, tail: ArrayLike, head: ArrayLike, style: Style = MODEL, label: str = ""
    ) -> None:
        """An arrow between two points."""
        self._add("arrow", np.stack([_floats(tail), _floats(head)]), style, label)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        style: Style = LABEL,
        *,
        side: Side = "center",
        gap: float = 4,
        max_height: float | None = None,
    ) -> None:
        """Words at (x, y), or `gap` points to one side. They are shown as typed.

        They shrink to `max_height`, in y's units, and are left out if that is too small to read.
        """
        options: dict[str, Any] = {"words": words, "side": _SIDES[side], "gap": float(gap)}
        if max_height is not None:
            options["max_height"] = float(max_height)
        self._add("text", _floats([[x, y]]), style, **options)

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
        pieces = outlines(*map(_floats, (x, y, z, levels)), filled=False)
        self._add("contours", np.concatenate([np.empty((0, 2)), *pieces]), style, label)

    def shades(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        levels: ArrayLike,
        style: Style = MODEL,
        label: str = "",
        *,
        key: tuple[str, str] | None = None,
    ) -> None:
        """Like `contours`, but filled: more of the colour above each of the rising levels.

        `key` has words for the lowest and the highest shade, and puts a colour key in the legend.
        Shades with the same `label` share one key.
        """
        layers = outlines(*map(_floats, (x, y, z, levels)), filled=True)
        color = with_hex_color(style).color
        swatches = [(color, style.opacity * (n + 1) / len(layers)) for n in range(len(layers))]
        options = _color_key(label, key, swatches)
        for beneath, outline in enumerate(layers):
            # See-through layers, so that the tint deepens in equal steps on any background.
            opacity = style.opacity / (len(layers) - beneath * style.opacity)
            self._add("shades", outline, style.but(opacity=opacity), label, **options)
            options = {}

    def image(
        self,
        values: ArrayLike,
        extent: ArrayLike | None = None,
        *,
        colors: str = "Greys",
        limits: tuple[float, float] = (0, 1),
        smooth: bool = False,
        label: str = "",
        key: tuple[str, str] | None = None,
    ) -> None:
        """Numbers (rows, columns) shown in a Matplotlib colormap, or RGB or RGBA pixels.

        Pixels are (rows, columns, 3 or 4), from 0 to 255 or from 0 to 1. Row 0 is the top.
        `extent` is (left, right, bottom, top), the whole panel unless given. A `label` puts the
        colormap's key in the legend, with the words in `key`, or else the `limits`, at its ends.
        """
        if extent is None:
            settings = self._defaults | self._changes
            extent = (*settings["xlim"], *settings["ylim"])
        shape = np.shape(values)
        if len(shape) < 2 or shape[2:] not in ((), (1,), (3,), (4,)):
            raise ValueError(
                f"The image has shape {shape}; pass numbers (rows, columns), or RGB or RGBA "
                "pixels (rows, columns, 3 or 4)."
            )
        mapped = shape[2:] in ((), (1,))
        options: dict[str, Any] = {"smooth": smooth, "mapped": mapped}
        if mapped:
            low, high = limits
            pixels = colored((_floats(values).reshape(shape[:2]) - low) / (high - low), colors)
            if label or key:
                ends = key or (format_short(low), format_short(high))
                options |= _color_key(label, ends, colormap_swatches(colors))
        elif label or key:
            raise ValueError("RGB pixels have no colour key, so leave out label and key.")
        else:
            pixels = as_bytes(values)
        corners = _floats(extent).reshape(2, 2).T
        self._marks.append(Mark("image", corners, Style(DATA.color), label, options, pixels))

    def handle(
        self,
        x: float | str,
        y: float | str,
        style: Style = MODEL,
        label: str = "",
        *,
        move: Move | None = None,
        along: Along = "xy",
        grip: tuple[ArrayLike, ArrayLike] = ((), ()),
    ) -> None:
        """A ring at (x, y) that can be dragged. Where x or y names a control, it sets that control.

        Otherwise `move(x, y)` gives the control values for a new (x, y), `along` one axis or both,
        and `label` says what it is. `grip` is a line (xs, ys) by which it can be pulled too.
        """
        names = {axis: name for axis, name in (("x", x), ("y", y)) if isinstance(name, str)}
        label = label or " and ".join(self._controls[name].description for name in names.values())
        if not label or not (move or names):
            raise ValueError("A handle needs a control's name as x or y, or else move and label.")

        def set_named(*xy: float) -> dict[str, float]:
            return {name: xy["xy".index(axis)] for axis, name in names.items()}

        centre = [self._values[given] if isinstance(given, str) else given for given in (x, y)]
        points = np.concatenate([_floats([centre]), _pairs(*grip)])
        self._add("handle", points, style, label, along=along if move else "".join(names))
        self._moves[label] = lambda _row, *xy: (move or set_named)(*xy)

    def editable(
        self,
        name: str,
        *columns: ArrayLike,
        at: tuple[ArrayLike, ArrayLike] | None = None,
        to_data: Callable[[float, float], Sequence[float]] = lambda x, y: (x, y),
        along: Along = "xy",
    ) -> None:
        """Let up to 500 points be dragged, added and removed. `name` is their `data_points`.

        They are shown `at` their first two columns, unless you give other positions. Then `to_data`
        turns a position back into a row's first columns.
        """
        rows = np.column_stack(columns)
        label = self._controls[name].description

        def move(row: int, *xy: float, rest: Sequence[float] = ()) -> dict[str, Any]:
            edited = rows.tolist()
            if not xy:
                del edited[row]
            elif row == len(edited):
                edited.append([*to_data(*xy), *rest])
            else:
                first = to_data(*xy)
                edited[row][: len(first)] = first
            return {name: edited}

        if len(rows) <= MOST_POINTS:
            self._add("editable", _pairs(*(at or columns[:2])), DATA, label, along=along)
            self._moves[label] = move

    def _begin(self, controls: Mapping[str, Control], values: Mapping[str, Any]) -> None:
        self._controls, self._values = controls, values
        self._changes: dict[str, Any] = {}
        self._marks: list[Mark] = []
        self._moves: dict[str, Callable[..., Mapping[str, Any]]] = {}

    def _axis(self, name: str) -> Axis:
        """The axis "x" or "y". Its ticks are written again only if this frame has changed it."""
        if any(setting.startswith(name) for setting in self._changes):
            return Axis.of(name, self._defaults | self._changes)
        return self._default_axes[name]

    def _finish(self, cell: Cell, is_answer: Callable[[Mark], bool], axes_are_answer: bool) -> Plot:
        x, y = self._axis("x"), self._axis("y")
        settings = self._defaults | self._changes
        title, equal, bare = settings["title"], settings["equal"], settings["bare"]
        marks = sorted(self._marks, key=lambda mark: mark.kind != "image")
        cuts = [] if bare else [(mark, cut) for mark in marks for cut in cut_marks(mark, x, y)]
        # A triangle on the edge is hidden with the mark that it stands for.
        sources = marks + [mark for mark, _ in cuts]
        answer_marks = [index for index, mark in enumerate(sources) if is_answer(mark)]
        marks += [cut for _, cut in cuts]
        return Plot(x, y, title, equal, bare, cell, marks, answer_marks, axes_are_answer)

    def _add(self, kind: str, xy: Floats, style: Style, label: str = "", **options: Any) -> None:
        self._marks.append(Mark(kind, xy, with_hex_color(style), label, options))


def _color_key(
    label: str, ends: tuple[str, str] | None, swatches: list[tuple[str, float]]
) -> dict[str, Any]:
    """A mark's options for its colour key, if it has one."""
    if ends is None:
        return {}
    if not label or isinstance(ends, str) or len(ends) != 2:
        raise ValueError('A colour key needs a label and two ends, as in key=("low", "high").')
    return {"ends": [str(end) for end in ends], "swatches": swatches}


def _floats(values: ArrayLike) -> Floats:
    return np.array(values, dtype=float)


def _pairs(x: ArrayLike, y: ArrayLike) -> Floats:
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    try:
        xy = np.empty((*np.broadcast(x, y).shape, 2))
    except ValueError as error:
        raise ValueError(
            f"x has shape {x.shape} and y has shape {y.shape}; give one y for each x."
        ) from error
    xy[..., 0], xy[..., 1] = x, y
    return xy
