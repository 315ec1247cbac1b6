"""The fast drawing path: keep the pixels that did not change, and draw only the rest."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, cast

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox
from PIL import Image

from ._axes import AxesSettings
from ._marks import Array, Mark, plain
from ._panel import Panel

Layout = Panel | Sequence[Panel] | Sequence[Sequence[Panel]]
Sketch = list[tuple[AxesSettings, list[Mark]]]

# A small figure at a high resolution: the type comes out large, and sharp on any screen.
WIDTH, HEIGHT, DPI = 1440, 720, 200
BACKGROUNDS_KEPT = 3

# The kernel may run a slider's callback on another thread, and Matplotlib is not thread-safe.
LOCK = threading.RLock()

_DEFAULTS: dict[str, Any] = {
    name: matplotlib.rcParamsDefault[name]
    for name in matplotlib.rcParamsDefault
    if "." in name and not name.startswith(("webagg", "keymap", "animation", "svg", "pdf", "ps"))
}


@contextmanager
def _default_look() -> Iterator[None]:
    """Set aside whatever rcParams the user changed. Usually there are none, and this is free."""
    params = cast(dict[str, Any], matplotlib.rcParams)
    with LOCK:
        theirs = {name: params[name] for name in _DEFAULTS if params[name] != _DEFAULTS[name]}
        params.update({name: _DEFAULTS[name] for name in theirs})
        try:
            yield
        finally:
            params.update(theirs)


@dataclass
class _Background:
    key: object
    positions: list[Bbox]
    pixels: Array


class Picture:
    """One figure, built once, and the pixels that it last showed."""

    def __init__(self, layout: Layout) -> None:
        rows = _as_rows(layout)
        with _default_look():
            self.figure = Figure(figsize=(WIDTH / DPI, HEIGHT / DPI), dpi=DPI)
            FigureCanvasAgg(self.figure)
            shares = [panel._width / rows[0].count(panel) for panel in rows[0]]
            axes = self.figure.subplot_mosaic(cast(Any, rows), width_ratios=shares)
        self._panels = cast(list[Panel], list(axes))
        self._layers = [_Layer(one) for one in axes.values()]
        # Not the canvas's own renderer, which any savefig would overwrite.
        self._renderer = RendererAgg(WIDTH, HEIGHT, DPI)
        self._pixels = np.asarray(self._renderer.buffer_rgba())
        self._backgrounds: list[_Background] = []
        self._key: object = None
        self._shown: Sketch = []

    def begin_frame(self) -> None:
        for panel in self._panels:
            panel._begin_frame()

    def finish_frame(self) -> bytes:
        """Paint what was put on the panels since `begin_frame`, and encode it."""
        sketch = [(panel._settings, panel._marks) for panel in self._panels]
        with _default_look():
            try:
                self._paint(sketch)
            except BaseException:
                self._key = None
                if self._shown:
                    self._paint(self._shown)
                raise
        self._shown = sketch
        # JPEG encodes many times as fast as PNG. At this size, halving the colour resolution
        # hardly shows, and saves almost half the time.
        return _encode(self._image(), "JPEG", quality=88, subsampling="4:2:0")

    def png(self) -> bytes:
        return _encode(self._image().convert("RGB"), "PNG", compress_level=3)

    def export(self, file_type: str) -> bytes:
        file = io.BytesIO()
        with _default_look():
            self.figure.savefig(file, format=file_type)
        return file.getvalue()

    def _image(self) -> Image.Image:
        return Image.frombuffer("RGBX", (WIDTH, HEIGHT), self._pixels, "raw", "RGBX", 0, 1)

    def _paint(self, sketch: Sketch) -> None:
        legend: dict[str, Mark] = {}
        for _, marks in sketch:
            for mark in marks:
                if mark.label:
                    legend.setdefault(mark.label, mark)
        settings = [one for one, _ in sketch]
        key = (settings, [(mark.label, mark.build, mark.style) for mark in legend.values()])
        if key != self._key:
            self._paint_background(key, settings, legend)
            self._key = key
        for layer, (_, marks) in zip(self._layers, sketch, strict=True):
            layer.paint(marks, self._renderer)

    def _paint_background(
        self, key: object, settings: list[AxesSettings], legend: dict[str, Mark]
    ) -> None:
        for layer, one in zip(self._layers, settings, strict=True):
            layer.remove_from(0)
            one.apply(layer.axes)
        legend_bottom = self._place_legend(legend)
        background = next((kept for kept in self._backgrounds if kept.key == key), None)
        if background is None:
            background = self._new_background(key, legend_bottom)
            self._backgrounds = [background, *self._backgrounds][:BACKGROUNDS_KEPT]
        self._pixels[:] = background.pixels
        for layer, position in zip(self._layers, background.positions, strict=True):
            layer.move_to(position)
            layer.start_on(background.pixels, self._pixels)

    def _new_background(self, key: object, legend_bottom: float) -> _Background:
        # The layout is iterative, so it must always start from the same place.
        for layer in self._layers:
            layer.move_to(cast(Any, layer.axes.get_subplotspec()).get_position(self.figure))
        engine = ConstrainedLayoutEngine(w_pad=0.06, h_pad=0.05, rect=(0, 0, 1, legend_bottom))
        engine.execute(self.figure)
        self._renderer.clear()
        self.figure.draw(self._renderer)
        positions = [layer.axes.get_position(original=True) for layer in self._layers]
        return _Background(key, positions, self._pixels.copy())

    def _place_legend(self, legend: dict[str, Mark]) -> float:
        """Put the legend above the panels in as few rows as fit, and return where it ends."""
        samples = [mark.legend_sample() for mark in legend.values()]
        bottom = 1.0
        self.figure.legends.clear()
        for rows in range(1, len(legend) + 1):
            self.figure.legends.clear()
            box = self.figure.legend(
                samples,
                [plain(label) for label in legend],
                loc="upper center",
                ncols=-(-len(legend) // rows),
                frameon=False,
                borderaxespad=0.1,
                columnspacing=1.3,
                handletextpad=0.5,
                labelspacing=0.25,
            ).get_window_extent(self._renderer)
            bottom = box.y0 / HEIGHT
            if box.width <= WIDTH:
                break
        return bottom


class _Layer:
    """The marks on one pair of axes, and a copy of the pixels beneath those that move."""

    def __init__(self, axes: Axes) -> None:
        self.axes = axes
        self._marks: list[Mark] = []
        self._artists: list[Artist] = []

    def move_to(self, position: Bbox) -> None:
        self.axes.set_position(position)
        self.axes.set_in_layout(True)
        self.axes.apply_aspect()

    def start_on(self, background: Array, pixels: Array) -> None:
        left, bottom, right, top = (round(edge) for edge in self.axes.bbox.padded(2).extents)
        region = np.s_[max(HEIGHT - top, 0) : HEIGHT - bottom, max(left, 0) : right]
        self._blank, self._region = background[region], pixels[region]
        self._saved, self._marks_saved = self._blank, 0

    def remove_from(self, index: int) -> None:
        for artist in self._artists[index:]:
            artist.remove()
        del self._artists[index:], self._marks[index:]

    def paint(self, marks: list[Mark], renderer: RendererAgg) -> None:
        same = [old == new for old, new in zip(self._marks, marks, strict=False)]
        unchanged = [*same, False].index(False)
        if unchanged == len(marks) == len(self._marks):
            return
        self.remove_from(len(marks))
        for index, mark in enumerate(marks):
            if index >= len(same) or not same[index]:
                self._place(index, mark)

        if self._marks_saved > unchanged:
            self._saved, self._marks_saved = self._blank, 0
        self._region[:] = self._saved
        if self._marks_saved < unchanged:
            for artist in self._artists[self._marks_saved : unchanged]:
                artist.draw(renderer)
            self._saved, self._marks_saved = self._region.copy(), unchanged
        for artist in self._artists[unchanged:]:
            artist.draw(renderer)

    def _place(self, index: int, mark: Mark) -> None:
        if index < len(self._marks) and mark.update(self._artists[index], self._marks[index]):
            self._marks[index] = mark
            return
        artist = mark.artist(self.axes)
        artist.set_zorder(3 + index)
        artist.set_in_layout(False)
        # The later ones come off and go on again, so that the axes list them in the marks' order.
        for old in self._artists[index:]:
            old.remove()
        self._artists[index : index + 1], self._marks[index : index + 1] = [artist], [mark]
        for new in self._artists[index:]:
            self.axes.add_artist(new)


def _as_rows(layout: Any) -> list[list[Panel]]:
    if isinstance(layout, Panel):
        return [[layout]]
    if all(isinstance(item, Panel) for item in layout):
        return [list(layout)]
    return [list(row) for row in layout]


def _encode(image: Image.Image, file_type: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, file_type, **options)
    return file.getvalue()
