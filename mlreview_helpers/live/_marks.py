"""A mark is one thing to draw. These functions turn marks into Matplotlib artists."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, cast

import numpy as np
from contourpy import contour_generator
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import offset_copy
from numpy.typing import NDArray
from PIL import Image

from .style import WHITE, Style

Array = NDArray[Any]


@dataclass
class Mark:
    """What to draw, from which numbers. Two marks are equal if they give the same pixels."""

    build: Callable[..., Artist]
    style: Style
    label: str
    data: tuple[Any, ...] = field(compare=False)
    fingerprint: tuple[Any, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.fingerprint = tuple(
            (item.shape, item.tobytes()) if isinstance(item, np.ndarray) else item
            for item in self.data
        )

    def artist(self, axes: Axes) -> Artist:
        return self.build(axes, self.style, *self.data)

    def update(self, artist: Any, old: "Mark") -> bool:
        """Move the old mark's artist, if that is all it takes. That is cheaper than a new one."""
        if (self.build, self.style) != (old.build, old.style):
            return False
        if self.build in (line, points):
            artist.set_data(*_within_reach(artist.axes, self.data[0]).T)
        elif self.build is rules and self.data[1] == old.data[1]:
            artist.set_segments(_rule_ends(*self.data))
        else:
            return False
        return True

    def legend_sample(self) -> Artist:
        if self.build is points:
            return Line2D([], [], **_marker_look(self.style))
        if self.build in (areas, shades):
            return Patch(**_area_look(self.style))
        # A faint line among hundreds would not show as a sample on its own.
        visible = self.style.but(opacity=max(self.style.opacity, 0.6))
        return Line2D([], [], **_line_look(visible))


def plain(words: str) -> str:
    """Keep Matplotlib from reading dollar signs as mathematics."""
    return words.replace("$", r"\$")


def line(axes: Axes, style: Style, xy: Array) -> Artist:
    return Line2D(*_within_reach(axes, xy).T, **_line_look(style))


def lines(axes: Axes, style: Style, xy: Array) -> Artist:
    return LineCollection(list(_within_reach(axes, xy)), **_line_look(style))


def rules(axes: Axes, style: Style, places: Array, upright: bool) -> Artist:
    transform = axes.get_xaxis_transform() if upright else axes.get_yaxis_transform()
    return LineCollection(_rule_ends(places, upright), transform=transform, **_line_look(style))


def points(axes: Axes, style: Style, xy: Array) -> Artist:
    return Line2D(*_within_reach(axes, xy).T, **_marker_look(style))


def areas(axes: Axes, style: Style, xy: Array) -> Artist:
    return PolyCollection(cast(Any, _within_reach(axes, xy)), **_area_look(style))


def arrow(axes: Axes, style: Style, xy: Array) -> Artist:
    tail, head = map(tuple, _within_reach(axes, xy))
    return FancyArrowPatch(
        tail, head, arrowstyle="-|>", mutation_scale=12, shrinkA=0, shrinkB=0, **_line_look(style)
    )


def text(
    axes: Axes, style: Style, xy: Array, words: str, side: tuple[int, int], gap: float
) -> Artist:
    right, up = side
    figure = cast(Any, axes.figure)
    return Text(
        xy[0],
        xy[1],
        text=plain(words),
        color=to_rgba(style.color, style.opacity),
        fontsize=style.size,
        horizontalalignment=("right", "center", "left")[right + 1],
        verticalalignment=("top", "center_baseline", "bottom")[up + 1],
        transform=offset_copy(axes.transData, figure, gap * right, gap * up, units="points"),
    )


def contours(axes: Axes, style: Style, x: Array, y: Array, z: Array, levels: Array) -> Artist:
    tracer = contour_generator(x, y, np.ma.masked_invalid(z), line_type="Separate")
    pieces: list[Any] = [piece for level in levels for piece in tracer.lines(level)]
    return LineCollection(pieces, **_line_look(style))


def shades(axes: Axes, style: Style, x: Array, y: Array, z: Array, levels: Array) -> Artist:
    tracer = contour_generator(x, y, np.ma.masked_invalid(z), fill_type="ChunkCombinedCode")
    paths, colors = [], []
    full, white = np.array(to_rgba(style.color)), np.ones(4)
    for band, (low, high) in enumerate(pairwise([*levels, np.inf]), start=1):
        [vertices], [codes] = cast(Any, tracer.filled(low, high))
        if vertices is not None:
            paths.append(Path(vertices, codes))
            colors.append(white + (full - white) * style.opacity * band / len(levels))
    # Smoothed edges would leave pale seams between neighbouring bands.
    return PathCollection(paths, facecolors=colors, linewidths=0, antialiaseds=False)


def image(
    axes: Axes,
    style: Style,
    values: Array,
    extent: Array,
    colors: str,
    limits: tuple[float, float],
    smooth: bool,
) -> Artist:
    if values.ndim == 2:
        low, high = limits
        values = colormaps[colors]((values - low) / (high - low), bytes=True)
    return _Pixels(axes, Image.fromarray(values.astype(np.uint8)).convert("RGBA"), extent, smooth)


class _Pixels(Artist):
    """An image scaled by Pillow, which takes a fraction of the time that `imshow` does."""

    def __init__(self, axes: Axes, pixels: Image.Image, extent: Array, smooth: bool) -> None:
        super().__init__()
        self._frame, self._pixels, self._corners = axes, pixels, extent.reshape(2, 2).T
        self._resample = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST

    def draw(self, renderer: RendererBase) -> None:
        (left, bottom), (right, top) = self._frame.transData.transform(self._corners).round()
        size = np.abs([right - left, top - bottom]) * renderer.get_image_magnification()
        if not self.get_visible() or size.min() < 1:
            return
        scaled = np.array(self._pixels.resize((round(size[0]), round(size[1])), self._resample))
        # Renderers take the bottom row first.
        scaled = scaled[:: -1 if top > bottom else 1, :: 1 if right > left else -1]
        context = renderer.new_gc()
        context.set_clip_rectangle(self._frame.bbox)
        renderer.draw_image(context, min(left, right), min(bottom, top), scaled)
        context.restore()


def _rule_ends(places: Array, upright: bool) -> list[Array]:
    ends = np.stack(np.broadcast_arrays(places[:, None], [0.0, 1.0]), axis=-1)
    return list(ends if upright else ends[..., ::-1])


def _within_reach(axes: Axes, xy: Array) -> Array:
    """Pull huge and infinite values in, far outside the axes but where Agg can still draw."""
    bounds = []
    for (low, high), scale in (
        (sorted(axes.get_xlim()), axes.get_xscale()),
        (sorted(axes.get_ylim()), axes.get_yscale()),
    ):
        margin = 1000 * (high - low)
        bounds.append(
            (low / 1e30, high * 1e30) if scale == "log" else (low - margin, high + margin)
        )
    lowest, highest = np.transpose(bounds)
    return np.clip(xy, lowest, highest)


def _line_look(style: Style) -> dict[str, Any]:
    color = to_rgba(style.color, style.opacity)
    return {"color": color, "linestyle": style.dashes, "linewidth": style.width}


def _marker_look(style: Style) -> dict[str, Any]:
    color = to_rgba(style.color, style.opacity)
    outlined = style.hollow or style.marker in "x+|_"
    return {
        "linestyle": "none",
        "marker": style.marker,
        "markersize": style.size,
        "markerfacecolor": "none" if style.hollow else color,
        "markeredgecolor": color if outlined else WHITE,
        "markeredgewidth": 1.3 if outlined else style.size / 12,
    }


def _area_look(style: Style) -> dict[str, Any]:
    color = to_rgba(style.color, style.opacity)
    if style.hollow:
        outline = {"linestyle": style.dashes, "linewidth": style.width}
        return {"facecolor": "none", "edgecolor": color, **outline}
    return {"facecolor": color, "linewidth": 0}
