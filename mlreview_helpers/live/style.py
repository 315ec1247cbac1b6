"""One look for each role, the same in every lesson.

The colours are Okabe and Ito's colour-blind-safe palette. Roles that share a picture differ in
their dashes or marker too.
"""

from dataclasses import dataclass, field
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
    role: str = field(default="", compare=False)

    def but(self, **changes: Any) -> "Style":
        """This style with some fields changed, as in `MODEL.but(opacity=0.2)`."""
        return type(self)(**vars(self) | changes)  # quicker than `dataclasses.replace`


PRIOR = Style(ORANGE, "--", "s", role="prior")
LIKELIHOOD = Style(GREEN, "-.", "^", role="likelihood")
POSTERIOR = Style(BLUE, "-", "o", width=2.5, role="posterior")
PREDICTIVE = Style(PURPLE, ":", "D", role="predictive")

TRUTH = Style(BLACK, "--", "*", width=1.5, size=10, role="truth")
DATA = Style(BLACK, "-", "o", width=1.0, size=4, role="data")
MODEL = Style(BLUE, "-", "o", width=2.5, role="model")
ERROR = Style(RED, "-", "X", width=1.2, role="error")

TRAINING = Style(SKY, "--", "o", role="training")
VALIDATION = Style(RED, "-", "s", role="validation")
TEST = Style(PURPLE, "-.", "D", role="test")

GUIDE = Style(GREY, ":", "o", width=1.0, role="guide")
LABEL = Style(BLACK, size=10, role="label")

# For classes, rival methods and anything else that has no role of its own.
SERIES = (
    Style(BLUE, "-", "o"),
    Style(ORANGE, "--", "s"),
    Style(GREEN, "-.", "^"),
    Style(PURPLE, ":", "D"),
    Style(RED, "-", "v"),
)
