"""The path of an optimizer, as the demos draw and report it."""

import numpy as np

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers.live import Panel
from mlreview_helpers.live.style import GREY, Style
from mlreview_helpers.optimizers import Run

Point = tuple[float, float]

CONTOUR = Style(GREY, width=0.7, opacity=0.55)


def draw_path(plane: Panel, path: Floats, line_style: Style) -> None:
    """Without dashes, which would hide a zigzag."""
    x, y = until_off_screen(path).T
    plane.line(x, y, line_style.but(dashes="-", width=1.2))


def until_off_screen(path: Floats) -> Floats:
    """The path up to its first point beyond ±10. Later steps would draw lines across the panel."""
    outside = np.flatnonzero(np.abs(path).reshape(len(path), -1).max(axis=1) > 10)
    return path[: outside[0] + 1] if len(outside) else path


def last_weight(run: Run, steps: int, minimum: float = 0) -> float | str:
    return "beyond 10¹²" if len(run.path) <= steps else round_off_noise(minimum + run.path.flat[-1])


def round_off_noise(value: float | Floats) -> float:
    """Zero for what is only rounding error."""
    return round(float(value), 12) + 0.0
