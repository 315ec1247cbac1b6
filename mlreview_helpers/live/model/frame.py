"""A frame is all that a demo shows at one moment, as plain data."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._numerics.checks import Floats
from ..style import Style
from .axes import Axis
from .numbers import format_value

Cell = tuple[int, int, int, int]  # top, left, bottom and right, as lines of the grid
DRAGGED = ("handle", "editable")


@dataclass(frozen=True, eq=False)
class Mark:
    """One thing to draw. `kind` names the `Panel` method that painters should imitate.

    `xy` has shape (points, 2), or (pieces, points, 2). A NaN ends a piece too.
    """

    kind: str
    xy: Floats
    style: Style
    label: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    pixels: NDArray[np.uint8] | None = None

    @property
    def x(self) -> Floats:
        return self.xy[..., 0]

    @property
    def y(self) -> Floats:
        return self.xy[..., 1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mark) and self._contents() == other._contents()

    def _contents(self) -> tuple[Any, ...]:
        pixels = None if self.pixels is None else (self.pixels.shape, self.pixels.tobytes())
        xy = self.xy.shape, self.xy.tobytes()
        return self.kind, self.style, self.label, self.options, xy, pixels


@dataclass(frozen=True)
class Plot:
    """What one panel shows."""

    x: Axis
    y: Axis
    title: str
    equal: bool
    bare: bool
    cell: Cell
    marks: list[Mark]
    answer_marks: list[int] = field(compare=False)  # the indices of those that a slide hides
    axes_are_answer: bool = field(compare=False)


@dataclass(frozen=True)
class Frame:
    """After an `error`, the panels and the readout are those of the last frame without one.

    A demo with a file is `cleared` instead, since its last picture may show another file.
    """

    panels: list[Plot]
    widths: list[float]  # of the columns
    readout: dict[str, Any]
    title: str
    description: str
    controls: dict[str, dict[str, Any]] = field(default_factory=dict)
    moved: list[str] = field(default_factory=list, compare=False)  # since the demo's start
    scenes: list[str] = field(default_factory=list)
    scene: str | None = None
    caption: str = ""
    error: str = ""
    restorable: str = ""  # what a scene or a reset replaced: "text", "points" or "file"
    replaced: dict[str, Any] = field(default_factory=dict, compare=False)  # that text or points
    cleared: bool = False
    has_own_data: bool = False
    given: list[str] = field(default_factory=list)  # the readouts that a slide never hides
    formula_is_answer: bool = False
    answer_scene: str | None = field(default=None, compare=False)
    file_words: str = ""
    file_problems: list[tuple[str, str]] = field(default_factory=list)  # (message, control)
    file_rows: list[list[str]] = field(default_factory=list)

    def with_error(self, error: Exception) -> "Frame":
        """An error about a file may list its `problems`, as pairs (message, control)."""
        problems = [(text, control) for text, control in getattr(error, "problems", [])]
        message = str(error)
        if not problems and type(error) is not ValueError:
            message = f"{type(error).__name__}: {message}"
        file_problems = (problems or [(message, "")]) if self.cleared else []
        return replace(self, error=message, file_problems=file_problems)

    def marks(self, label: str | None = None, *, role: str = "", kind: str = "") -> list[Mark]:
        """The marks with this label, this role (as "posterior") and this kind, in order."""
        return [
            mark
            for panel in self.panels
            for mark in panel.marks
            if label in (None, mark.label)
            and role in ("", mark.style.role)
            and kind in ("", mark.kind)
        ]

    def legend(self) -> list[Mark]:
        """The first mark of each label."""
        firsts: dict[str, Mark] = {}
        for mark in self.marks():
            if mark.label and mark.kind not in DRAGGED:
                firsts.setdefault(mark.label, mark)
        return list(firsts.values())

    def summary(self) -> str:
        lines = (f"{name}: {format_value(value)}" for name, value in self.readout.items())
        about_file = self.file_words.splitlines() if self.has_own_data else []
        errors = self.error.splitlines() if self.cleared else []
        heading = f"Demo: {self.title or self.description}"
        return "\n  ".join([heading, *lines, *about_file, *errors])
