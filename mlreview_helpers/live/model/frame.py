"""A frame is all that a demo shows at one moment, as plain data."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._numerics.checks import Floats
from ..style import Style
from .axes import Axis
from .numbers import format_value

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
        arrays = [(one.shape, one.tobytes()) for one in (self.xy, self.pixels) if one is not None]
        return self.kind, self.style, self.label, self.options, arrays


@dataclass(frozen=True)
class Plot:
    """What one panel shows. `cell` is its first row and column, and those after its last."""

    x: Axis
    y: Axis
    title: str
    equal: bool
    bare: bool
    cell: tuple[int, int, int, int]
    marks: list[Mark]


@dataclass(frozen=True)
class Frame:
    """After an `error`, the panels and the readout are those of the last frame without one.

    A demo with a file is `cleared` instead, since they might be those of another file.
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
    restorable: str = ""  # the user's data that a scene or a reset has replaced
    replaced: dict[str, Any] = field(default_factory=dict, compare=False)  # those, but for a file
    cleared: bool = False
    has_own_data: bool = False
    file_words: str = ""
    file_problems: list[tuple[str, str]] = field(default_factory=list)  # (message, control)
    file_rows: list[list[str]] = field(default_factory=list)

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
        why_none = self.error.splitlines() if self.cleared else []
        return "\n  ".join(
            [f"Demo: {self.title or self.description}", *lines, *about_file, *why_none]
        )
