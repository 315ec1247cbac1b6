"""Contour lines. They are cached, since most surfaces stay the same from frame to frame."""

from functools import lru_cache
from typing import Any

import numpy as np

from ..._numerics.checks import Floats


def outlines(x: Floats, y: Floats, z: Floats, levels: Floats, *, filled: bool) -> list[Floats]:
    """For each level, its lines or the outline of all that is above it, with NaN between pieces."""
    hashable = [(array.tobytes(), array.shape) for array in (x, y, z, levels)]
    return _outlines(*hashable, filled=filled)


@lru_cache(maxsize=8)
def _outlines(*arrays: tuple[bytes, tuple[int, ...]], filled: bool) -> list[Floats]:
    from contourpy import contour_generator  # Most demos start sooner without it.

    x, y, z, levels = (np.frombuffer(data).reshape(shape) for data, shape in arrays)
    tracer: Any = contour_generator(
        x, y, z, line_type="ChunkCombinedOffset", fill_type="ChunkCombinedOffset"
    )
    traced = (tracer.filled(level, np.inf) if filled else tracer.lines(level) for level in levels)
    return [
        np.empty((0, 2)) if xy is None else np.insert(xy, ends[1:].astype(int), np.nan, axis=0)
        for [xy], [ends] in traced
    ]
