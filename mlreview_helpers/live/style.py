"""One look for each role, the same in every lesson.

The colours are Okabe and Ito's colour-blind-safe palette. Roles that share a picture differ in
their dashes or marker too.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
RED = "#D55E00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
BLACK = "#1A1A1A"
GREY = "#808080"
WHITE = "#FFFFFF"


@dataclass(frozen=True)
class Style:
    """How a mark looks. `width` (of lines) and `size` (of markers and text) are in points."""

    color: str
    dashes: Literal["-", "--", "-.", ":"] = "-"
    marker: str = "o"
    width: float = 2.0
    size: float = 6.0
    opacity: float = 1.0
    hollow: bool = False

    def but(self, **changes: Any) -> "Style":
        """This style with some fields changed, as in `MODEL.but(opacity=0.2)`."""
        return replace(self, **changes)


PRIOR = Style(ORANGE, "--", "s")
LIKELIHOOD = Style(GREEN, "-.", "^")
POSTERIOR = Style(BLUE, "-", "o", width=2.5)
PREDICTIVE = Style(PURPLE, ":", "D")

TRUTH = Style(BLACK, "--", "*", width=1.5, size=10)
DATA = Style(BLACK, "-", "o", width=1.0, size=4)
MODEL = Style(BLUE, "-", "o", width=2.5)
ERROR = Style(RED, "-", "X", width=1.2)

TRAINING = Style(SKY, "--", "o")
VALIDATION = Style(RED, "-", "s")
TEST = Style(PURPLE, "-.", "D")

GUIDE = Style(GREY, ":", "o", width=1.0)
LABEL = Style(BLACK, size=10)

# For classes, rival methods and anything else that has no role of its own.
SERIES = (
    Style(BLUE, "-", "o"),
    Style(ORANGE, "--", "s"),
    Style(GREEN, "-.", "^"),
    Style(PURPLE, ":", "D"),
    Style(RED, "-", "v"),
)
