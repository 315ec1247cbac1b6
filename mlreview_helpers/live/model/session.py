"""A session is all of a demo's behaviour, with no widget and no painter."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from .answer import Answer
from .controls import Control, Points, Slider
from .files import FileControls
from .frame import Cell, Frame
from .host import WIDGETS_ARE_OFF
from .modes import Modes, ShownWhen
from .numbers import clean_readout
from .panel import Panel
from .scene import Scene

Draw = Callable[..., Mapping[str, Any] | None]
Layout = Panel | Sequence[Panel] | Sequence[Sequence[Panel]]


class Session:
    """Turns control values into a `Frame`. It takes the same arguments as `Demo`."""

    def __init__(
        self,
        panels: Layout,
        draw: Draw,
        *,
        controls: Mapping[str, Control],
        description: str,
        scenes: Mapping[str, Scene] | None = None,
        shown_when: ShownWhen | None = None,
        title: str = "",
        question: str = "",
        formula: str = "",
        answer: Answer | None = None,
        start: Mapping[str, Any] | None = None,
        own_data: bool = False,
    ) -> None:
        self.controls = dict(controls)
        self.file_controls = FileControls(self.controls)
        self._modes = Modes(self.controls, shown_when or {})
        self.scenes = dict(scenes or {})
        self._title, self.question, self.formula = title, question, formula
        self.description = description
        self._draw = draw
        self._own_data = own_data
        self._cells, self._widths = _grid(panels)
        if not isinstance(answer, Answer | None):
            raise TypeError(f'answer must be an Answer, as in Answer("a label"), not {answer!r}.')
        self.answer = answer or Answer()
        self.answer.check_parts(self._cells, self.scenes)
        # Other data or settings may rename marks, and the answer's scene would undo the settings.
        self._is_as_written = not (own_data or start)
        self._text_boxes = {name for name, control in controls.items() if control.kind == "text"}
        self._entered: dict[str, Any] = {}  # the user's latest text, edited points and file
        self._scene_values = {
            name: self._all_values(scene.values) for name, scene in self.scenes.items()
        }
        self._start = self._all_values(start or {})
        for name, control in self.controls.items():
            if isinstance(control, Slider):
                settings = (self._start, *self._scene_values.values())
                control.presets = [setting[name] for setting in settings]
        if WIDGETS_ARE_OFF.get():  # Marking sets other values at once, and never sees the start.
            for name, value in self._start.items():
                self.controls[name].value = value
        else:
            self.reset()
            if self._is_as_written and not self.frame.error:
                self.answer.check_names(self.frame)

    @cached_property
    def frame(self) -> Frame:
        """Each draw replaces it, so this runs only in a session that has not drawn yet."""
        self.set()
        return self.frame

    @property
    def session(self) -> "Session":
        """Itself, so that `demo.session` works both with and without widgets."""
        return self

    @property
    def title(self) -> str:
        return self._title

    @title.setter
    def title(self, title: str) -> None:
        self._title = title
        if "frame" in vars(self):
            self.frame = replace(self.frame, title=title)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def readout(self) -> dict[str, Any]:
        return dict(self.frame.readout)

    def __repr__(self) -> str:
        return self.frame.summary()

    def set(self, /, **values: Any) -> None:
        """Move controls and draw once. A bad name or value raises and changes nothing.

        In a demo with a file, an error in drawing is shown beside the controls that can fix it.
        """
        values = self._all_values(self._with_dependents_reset(values))
        for panel in self._cells:
            panel._begin(self.controls, values)
        try:
            frame = self._finish_frame(clean_readout(self._draw(**values)))
        except Exception as error:
            if not self.file_controls.names:
                raise
            frame = self._blank_frame().with_error(error)
        for name, value in values.items():
            self.controls[name].value = value
        self._show(frame)

    def update(self, values: Mapping[str, Any], *, undo_on_error: bool = False) -> None:
        """Like `set`, for a move by the user. No cell could show an error, so the frame does.

        The controls keep values that `draw` fails on, so that the user can correct a typing error.
        """
        before, last_frame = self.values, self.frame
        values = self._with_dependents_reset(values)
        about_file = any(name in self.file_controls.names for name in values)
        try:
            for name, value in values.items():
                control = self.controls[name]
                control.value = control.check(control.description or name, value)
            self.set()
        except Exception as error:
            if undo_on_error:
                for name in values:
                    self.controls[name].value = before[name]
            self._show((self._blank_frame() if about_file else last_frame).with_error(error))
        now = self.values
        entered = self.file_controls.values_if_picked() if about_file else {}
        for name in values:
            if self.controls[name].kind in ("text", "points") and now[name] is not None:
                entered[name] = now[name]
        self._remember(entered)

    def show_error(self, error: Exception) -> None:
        self._show(self.frame.with_error(error))

    def show_scene(self, name: str) -> None:
        """Take the scene's settings. The user's text and file stay, unless the scene sets them."""
        if name not in self.scenes:
            raise ValueError(f"There is no scene {name!r}. This demo has: {list(self.scenes)}.")
        kept = {control: self.controls[control].value for control in self.file_controls.names}
        for box in self._text_boxes:
            text = self.controls[box].value
            from_a_scene = any(text == scene.values.get(box) for scene in self.scenes.values())
            kept[box] = self._start[box] if from_a_scene else text
        self.set(**self._scene_values[name] | kept | self.scenes[name].values)

    def reset(self) -> None:
        """Go back to the values that the demo started with."""
        self.set(**self._start)

    def restore(self) -> None:
        """Bring back the user's text, points or file, after a scene or a reset replaced them."""
        self.update(dict(self._entered))

    def offer_to_restore(self, values: Mapping[str, Any]) -> None:
        """Let `restore` bring back these values, which date from before Python was restarted."""
        self._remember({name: self.controls[name].check(name, values[name]) for name in values})

    def load(self, linked: Mapping[str, Any]) -> None:
        """Take the values that a link carries. If any is invalid, take none and say so."""
        try:
            values = dict(linked) | self.from_link(linked)
            self._all_values(values)
        except (TypeError, ValueError, OverflowError) as error:
            caption = f"This link is damaged, so its settings were not used. {error}"
            self.frame = replace(self.frame, scene=None, caption=caption)
        else:
            self.reset()
            self.update(values)

    def from_link(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Control values from their stored form. Names that are no control's are left out."""
        known = [name for name in stored if name in self.controls]
        return {name: self.controls[name].from_link(stored[name]) for name in known}

    def _with_dependents_reset(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """New points end the edit of the old ones, and a new file ends the choice of columns."""
        ended_edits = {
            name: None
            for name, control in self.controls.items()
            if isinstance(control, Points) and values.keys() & set(control.replaced_by)
        }
        return ended_edits | self.file_controls.choices_reset_by(values) | dict(values)

    def _all_values(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Every control's value, with these changes checked and applied."""
        for name in changes:
            if name not in self.controls:
                known = ", ".join(self.controls)
                raise ValueError(f"There is no control {name!r}. This demo has: {known}.")
        checked = {name: self.controls[name].check(name, changes[name]) for name in changes}
        return self.values | checked

    def _remember(self, entered: Mapping[str, Any]) -> None:
        if entered:
            self._entered |= entered
            self._show(self.frame)

    def _finish_frame(self, readout: dict[str, Any]) -> Frame:
        """Collect what was drawn on the panels."""
        plots = [
            panel._finish(
                cell, partial(self.answer.hides, panel, readout), panel in self.answer.axes
            )
            for panel, cell in self._cells.items()
        ]
        self.moves = [panel._moves for panel in self._cells]
        return Frame(plots, self._widths, readout, self.title, self.description)

    def _blank_frame(self) -> Frame:
        for panel in self._cells:
            panel._begin({}, {})
            panel.set(title="", bare=True)
        return replace(self._finish_frame({}), cleared=True)

    def _show(self, frame: Frame) -> None:
        """Make this the present frame, with the present controls, scenes and caption."""
        values = self.values
        own_data = self._own_data or self.file_controls.has_file
        controls = {
            name: {"kind": control.kind, "label": control.description or name}
            | {"disabled": control.disabled, **control.shown()}
            for name, control in self.controls.items()
        }
        for name, hidden in self._modes.hidden(values).items():
            controls[name] |= hidden
        scenes = [name for name in self.scenes if self.scenes[name].fits_any_data or not own_data]
        scene, caption = (None, "") if frame.error else self._scene_and_caption(scenes, own_data)
        replaced = {name: data for name, data in self._entered.items() if values[name] != data}
        frame = replace(
            frame,
            controls=controls,
            moved=sorted(_differing(values, self._start)),
            scenes=scenes,
            scene=scene,
            caption=caption,
            restorable=next((self.controls[name].kind for name in replaced), ""),
            replaced=replaced,
            has_own_data=own_data,
            given=[name for name in frame.readout if name in self.answer.given],
            formula_is_answer=self.answer.formula,
            answer_scene=self.answer.scene if self._is_as_written else None,
        )
        self.frame = self.file_controls.add_to(frame, values)

    def _scene_and_caption(self, scenes: list[str], own_data: bool) -> tuple[str | None, str]:
        """A caption shows only while the controls and the data are those that it describes."""
        values = self.values
        data_controls = self._text_boxes.union(self.file_controls.names)
        changed = {name: _differing(values, self._scene_values[name]) for name in scenes}
        for name in sorted(changed, key=lambda name: len(changed[name])):
            if not changed[name] and not own_data:
                return name, self.scenes[name].caption
            if changed[name] <= data_controls - self.scenes[name].values.keys():
                return name, f"The settings of “{name}”, on your own data."
        return None, ""


def _differing(values: Mapping[str, Any], others: Mapping[str, Any]) -> set[str]:
    """Names whose values differ by more than rounding."""
    return {
        name
        for name, value in values.items()
        if value is not others[name]
        and value != others[name]
        and not (isinstance(value, float) and math.isclose(value, others[name], abs_tol=1e-12))
    }


def _grid(layout: Any) -> tuple[dict[Panel, Cell], list[float]]:
    """The cell of each panel, and the width of each column."""
    grid = np.array(layout, dtype=object, ndmin=2)
    cells = {}
    for panel in dict.fromkeys(grid.flat):
        rows, columns = (indices.tolist() for indices in np.nonzero(grid == panel))
        cells[panel] = min(rows), min(columns), max(rows) + 1, max(columns) + 1
    return cells, [float(panel._width / np.sum(grid[0] == panel)) for panel in grid[0]]
