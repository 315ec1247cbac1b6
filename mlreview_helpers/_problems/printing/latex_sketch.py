"""A picture to match, in TikZ. It shows what `Sketch.svg` shows."""

import textwrap
from collections.abc import Iterator
from itertools import cycle, repeat

import numpy as np
from numpy.typing import ArrayLike

from ..parts.sketch import Sketch
from ..writing import decimal
from .latex_text import text

_DOTTED = "densely dotted"
_DASHES = ("solid", "dashed", _DOTTED, "dash dot")


def tikz(sketch: Sketch) -> str:
    """Each axis runs from 0 to 1."""
    lines = [
        r"\begin{tikzpicture}[x=31mm, y=21mm, font=\scriptsize, inner sep=2pt, baseline=21mm]",
        r"\useasboundingbox (-0.25,-0.2) rectangle (1.05,1.2);",
        r"\draw (0,1) -- (0,0) -- (1,0);",
        *_labels(sketch),
        r"\clip (-0.03,-0.04) rectangle (1.03,1.04);",
        *_marks(sketch),
    ]
    wrapped = (
        textwrap.fill(line, 96, subsequent_indent="    ", break_on_hyphens=False) for line in lines
    )
    return "\n  ".join(wrapped) + "\n\\end{tikzpicture}%\n"


def _labels(sketch: Sketch) -> Iterator[str]:
    (x_label, *x_ends), (y_label, *y_ends) = sketch.x, sketch.y
    for anchor, point, words in (
        ("base", "0,-0.15", decimal(x_ends[0])),
        ("base east", "1.05,-0.15", decimal(x_ends[1])),
        ("base", "0.5,-0.15", x_label),
        ("east", "0,0.04", decimal(y_ends[0])),
        ("east", "0,0.96", decimal(y_ends[1])),
        ("base west", "0,1.08", y_label),
    ):
        yield rf"\node[anchor={anchor}] at ({point}) {{{text(words.replace('-', '−'))}}};"


def _marks(sketch: Sketch) -> Iterator[str]:
    [(_, zero)] = _scaled(sketch, 0, 0)
    if 0 < zero < 1:
        yield rf"\draw[very thin] (0,{zero}) -- (1,{zero});"
    for curve, dashes in (
        *zip(sketch.curves, cycle(_DASHES)),
        *zip(sketch.contours, repeat(_DOTTED)),
    ):
        points = " ".join(f"({x},{y})" for x, y in _scaled(sketch, *curve))
        yield rf"\draw[thick, {dashes}] plot coordinates {{{points}}};"
    for index, dots in enumerate(sketch.dots):
        for x, y in _scaled(sketch, *dots):
            yield rf"\{'draw' if index % 2 else 'filldraw'} ({x},{y}) circle (1.4pt);"
    for x, y in (xy for bars in sketch.bars for xy in _scaled(sketch, *bars)):
        yield rf"\draw[line width=2.2mm] ({x},{zero}) -- ({x},{y});"


def _scaled(sketch: Sketch, x: ArrayLike, y: ArrayLike) -> list[list[float]]:
    fractions = [
        (np.atleast_1d(values) - low) / (high - low)
        for values, (_, low, high) in ((x, sketch.x), (y, sketch.y))
    ]
    points = np.column_stack(fractions).clip(-9, 9)  # TeX's lengths are limited.
    return points[~np.isnan(points).any(axis=1)].round(3).tolist()
