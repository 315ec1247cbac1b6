"""Pictures as arrays: check one, and write its numbers on its pixels."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFont

from ..._numerics.checks import as_floats, refuse_entries

Pixels = NDArray[np.uint8]

MOST_NUMBERED = 8
_SIDE = 576  # about the size of the panel on screen


def as_pixels(image: ArrayLike | Image.Image) -> Pixels:
    """Red, green and blue (H, W, 3) from a Pillow image, or an array from 0 to 255 or 0.0 to 1."""
    if isinstance(image, Image.Image):
        image = np.asarray(image.convert("RGB"))
    values: Any = image
    if not (isinstance(image, np.ndarray) and image.dtype == np.uint8 and image.size):
        values = as_floats("image", image)
        refuse_entries("image", values, (values < 0) | (values > 255), "use 0 to 255, or 0 to 1")
        values = np.round(values * 255 if values.max() <= 1 else values).astype(np.uint8)
    if values.ndim < 2 or values.shape[2:] not in ((), (1,), (3,), (4,)):
        raise ValueError(f"image has shape {values.shape}; pass (height, width, 3), or grey rows.")
    return np.broadcast_to(np.atleast_3d(values)[..., :3], (*values.shape[:2], 3)).copy()


def with_numbers(colours: Pixels, numbers: Pixels) -> Pixels:
    """A square of colours (n, n, 3), enlarged, with each pixel's numbers (n, n, 1 or 3) on it.

    Stamping ready-made numerals is many times faster than drawing each as Matplotlib text.
    """
    cell, lines = _SIDE // len(colours), numbers.shape[2]
    picture = Image.fromarray(colours).resize((cell * len(colours),) * 2, Image.Resampling.NEAREST)
    height = cell * 27 // 100 if lines == 3 else cell // 2
    is_light = colours @ [0.3, 0.59, 0.11] > 128
    for (row, column, line), number in np.ndenumerate(numbers):
        corner = column * cell, row * cell + (cell - lines * height) // 2 + line * height
        ink = (0, 0, 0) if is_light[row, column] else (255, 255, 255)
        picture.paste(ink, corner, _numeral(int(number), cell, height))
    return np.asarray(picture)


@lru_cache(maxsize=1024)
def _numeral(number: int, width: int, height: int) -> Image.Image:
    stencil = Image.new("L", (width, height))
    centre = width / 2, height / 2
    ImageDraw.Draw(stencil).text(centre, str(number), 255, _font(height), anchor="mm")
    return stencil


@lru_cache(maxsize=16)
def _font(height: int) -> Any:
    return ImageFont.load_default(0.9 * height)
