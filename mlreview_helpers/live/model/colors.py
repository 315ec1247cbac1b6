"""Colours and colour maps as numbers. `color_tables` knows those that the course does not use."""

import re
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._numerics.checks import Floats, as_floats, refuse_entries
from ..style import Style
from . import color_tables

# Cynthia Brewer's ColorBrewer schemes, which Matplotlib knows by the same names.
_SCHEMES = {
    "Greys": "ffffff f0f0f0 d9d9d9 bdbdbd 969696 737373 525252 252525 000000",
    "Blues": "f7fbff deebf7 c6dbef 9ecae1 6baed6 4292c6 2171b5 08519c 08306b",
    "RdBu_r": "053061 2166ac 4393c3 92c5de d1e5f0 f7f7f7 fddbc7 f4a582 d6604d b2182b 67001f",
}
_HEX_COLOR = re.compile("#[0-9A-Fa-f]{6}")


def with_hex_color(style: Style) -> Style:
    """The style with its colour as "#rrggbb", which is the only form that the page takes."""
    if isinstance(style.color, str) and _HEX_COLOR.fullmatch(style.color):
        return style
    *rgb, opacity = color_tables.to_rgba(style.color, style.opacity)
    code = bytes(round(channel * 255) for channel in rgb).hex()
    return style.but(color=f"#{code}", opacity=opacity)


def colored(levels: Floats, colormap: str) -> NDArray[np.uint8]:
    """RGBA pixels for numbers from 0 to 1. NaN is see-through."""
    indices = np.nan_to_num(np.clip(levels * 256, 0, 255), nan=256).astype(int)
    return _table(colormap)[indices]


def colormap_swatches(colormap: str) -> list[tuple[str, float]]:
    """A few of its colours from low to high, each with its opacity, for a colour key."""
    pixels = colored(np.linspace(0, 1, 7), colormap)
    return [(f"#{bytes(pixel[:3]).hex()}", int(pixel[3]) / 255) for pixel in pixels]


def as_bytes(image: ArrayLike) -> NDArray[np.uint8]:
    """A picture's values, given from 0 to 255, from 0 to 1 or in 16 bits, as 0 to 255."""
    if type(image) is np.ndarray and image.dtype == np.uint8 and image.size:
        return image.copy()
    values = as_floats("image", image)
    if getattr(image, "dtype", None) == np.uint16 and values.max() > 255:
        white = 65535
    else:
        white = 1 if values.max() < 2 else 255
    slack = 0.1 if white == 1 else 0.5  # Resizing or filtering a picture overshoots a little.
    outside = (values < -slack) | (values > white + slack)
    refuse_entries("image", values, outside, "use 0 to 255, or 0 to 1")
    return np.round(values.clip(0, white) * (255 / white)).astype(np.uint8, order="C")


@cache
def _table(colormap: str) -> NDArray[np.uint8]:
    if colormap in _SCHEMES:
        anchors = np.array([[*bytes.fromhex(color), 255] for color in _SCHEMES[colormap].split()])
        levels, anchor_levels = np.linspace(0, 1, 256), np.linspace(0, 1, len(anchors))
        table = np.transpose([np.interp(levels, anchor_levels, channel) for channel in anchors.T])
    else:
        table = color_tables.colormap(colormap)
    return np.vstack([table, np.zeros(4)]).astype(np.uint8)
