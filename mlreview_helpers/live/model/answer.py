"""What gives away the answer to a demo's question. A slide hides it at first."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ..style import Style
from .colors import with_hex_color
from .frame import Frame, Mark
from .panel import Panel


class Answer:
    """What a slide hides until the reveal, besides the readout, the caption and the scenes' names.

    Each of `marks` is a label, a `Panel` (all its marks) or a `Style` (all marks of its role, or,
    if it has no role, the marks of its colour that have none). `given` lists the readouts, labels
    and styles that stay in view; a name of both a readout and a mark means the readout. The panels
    in `axes` are hidden whole, with title and axes. `formula` hides the formula. The reveal goes to
    `scene`, if no control has been moved.
    """

    def __init__(
        self,
        *marks: str | Style | Panel,
        given: Sequence[str | Style] = (),
        axes: Sequence[Panel] = (),
        formula: bool = False,
        scene: str | None = None,
    ) -> None:
        if not _is_list_of(given, str | Style):
            raise TypeError('given must be a list of names and styles, as in given=["cost"].')
        if not _is_list_of(axes, Panel):
            raise TypeError("axes must be a list of panels, as in axes=[plot].")
        for part in marks:
            if not isinstance(part, str | Style | Panel):
                raise TypeError(f"Answer takes labels, styles and panels, not {part!r}.")
        self.marks, self.given, self.axes = marks, tuple(given), tuple(axes)
        self.formula, self.scene = formula, scene
        self._hidden, self._kept = _keys(marks), _keys(given)

    def hides(self, panel: Panel, readout: Collection[str], mark: Mark) -> bool:
        look = _look(mark.style)
        if self._hidden.isdisjoint((mark.label, look, panel)):
            return panel in self.axes
        is_given = look in self._kept or (mark.label in self._kept and mark.label not in readout)
        return panel in self.axes or not is_given

    def check_parts(self, panels: Collection[Panel], scenes: Collection[str]) -> None:
        named = [*self.axes, *(part for part in self.marks if isinstance(part, Panel))]
        if any(panel not in panels for panel in named):
            raise ValueError("Answer names a panel that is not one of this demo's.")
        if self.scene is not None and self.scene not in scenes:
            raise ValueError(f"Answer names no scene {self.scene!r}. This demo has: {[*scenes]}.")

    def check_names(self, frame: Frame) -> None:
        """A misspelt name would leave the answer in view, so each must be in this frame."""
        labels = [*dict.fromkeys(mark.label for mark in frame.marks() if mark.label)]
        looks = {_look(mark.style) for mark in frame.marks()}
        for parts, names in ((self.marks, labels), (self.given, [*labels, *frame.readout])):
            for part in parts:
                if isinstance(part, str) and part not in names:
                    raise ValueError(
                        f"Answer names {part!r}, which the first picture lacks. It has: {names}. "
                        "The readout is hidden without being named. A mark that comes later can "
                        "be drawn with empty data."
                    )
                if isinstance(part, Style) and not _keys([part]) <= looks:
                    raise ValueError(
                        f"Answer names the style {part.role or part.color}, which no mark of the "
                        "first picture has. A mark that comes later can be drawn with empty data."
                    )


def _is_list_of(parts: object, kind: Any) -> bool:
    return isinstance(parts, list | tuple) and all(isinstance(part, kind) for part in parts)


def _keys(parts: Iterable[object]) -> set[object]:
    return {_look(with_hex_color(part)) if isinstance(part, Style) else part for part in parts}


def _look(style: Style) -> tuple[str]:
    """A tuple, so that a role is never taken for a label."""
    return (style.role or style.color,)
