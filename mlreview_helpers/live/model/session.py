"""A session is all of a demo's behaviour, with no widget and no painter."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .controls import Control, Points
from .files import FileChoice, FilePicker
from .frame import Frame
from .numbers import clean_readout
from .panel import Panel
from .scene import Scene

Draw = Callable[..., Mapping[str, Any] | None]
Layout = Panel | Sequence[Panel] | Sequence[Sequence[Panel]]


class Session:
    """Control values in, a `Frame` out. It takes the arguments of `Demo`."""

    frame: Frame

    def __init__(
        self,
        panels: Layout,
        draw: Draw,
        *,
        controls: Mapping[str, Control],
        description: str,
        scenes: Mapping[str, Scene] | None = None,
        title: str = "",
        question: str = "",
        formula: str = "",
        start: Mapping[str, Any] | None = None,
        own_data: bool = False,
    ) -> None:
        self.controls, self.scenes = dict(controls), dict(scenes or {})
        self.title, self.question, self.formula = title, question, formula
        self.description = description
        self._draw, self._own_data = draw, own_data
        self._cells, self._widths = _grid(panels)
        self._boxes = {name for name, control in controls.items() if control.kind == "text"}
        pickers = {name: one for name, one in controls.items() if isinstance(one, FilePicker)}
        if len(pickers) > 1:
            raise ValueError(f"A demo can have one file picker, not {len(pickers)}.")
        self._picker = next(iter(pickers.values()), None)
        choices = [name for name, one in controls.items() if isinstance(one, FileChoice)]
        self._of_file = [*pickers, *self._picker.settings, *choices] if self._picker else []
        self._users_data: dict[str, Any] = {}
        self._settings = {name: self._filled(one.values) for name, one in self.scenes.items()}
        self._start = self._filled(start or {})
        self.reset()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def readout(self) -> dict[str, Any]:
        return dict(self.frame.readout)

    @property
    def _has_own_data(self) -> bool:
        return self._own_data or bool(self._picker and self._picker.value)

    def __repr__(self) -> str:
        return self.frame.summary()

    def set(self, /, **values: Any) -> None:
        """Move controls and draw once. A bad name or value raises and changes nothing.

        What is wrong with a file is shown instead, beside the controls that can mend it.
        """
        values, failure = self._filled(self._with_edits_ended(values)), None
        for panel in self._cells:
            panel._begin(self.controls, values)
        try:
            readout = clean_readout(self._draw(**values))
        except Exception as error:
            if self._picker is None:
                raise
            readout, failure = {}, error
        plots = [panel._finish(cell) for panel, cell in self._cells.items()]
        self.moves = [panel._moves for panel in self._cells]
        for name, value in values.items():
            self.controls[name].value = value
        self._show(Frame(plots, self._widths, readout, self.title, self.description))
        if failure:
            self.fail(failure, clear=True)

    def update(self, values: Mapping[str, Any], *, keep: bool = True) -> Frame:
        """The user moved controls. An error would reach no cell, so it is shown in the frame.

        With `keep`, controls hold values that `draw` fails on, such as text with a slip in it.
        """
        before, values = self.values, self._with_edits_ended(values)
        try:
            for name, value in values.items():
                control = self.controls[name]
                control.value = control.check(control.description or name, value)
            self.set()
        except Exception as error:
            if not keep:
                for name in values:
                    self.controls[name].value = before[name]
            self.fail(error, clear=any(name in self._of_file for name in values))
        if self._picker and self._picker.value and values.keys() & set(self._of_file):
            self._users_data |= {name: self.controls[name].value for name in self._of_file}
            self._show(self.frame)
        for name in values:
            if self.controls[name].kind in ("text", "points") and self.values[name] is not None:
                self._users_data[name] = self.controls[name].value
                self._show(self.frame)
        return self.frame

    def fail(self, error: Exception, *, clear: bool = False) -> Frame:
        if clear:
            for panel in self._cells:
                panel._begin({}, {})
                panel.set(title="", bare=True)
            plots = [panel._finish(cell) for panel, cell in self._cells.items()]
            self.frame = replace(self.frame, panels=plots, readout={}, cleared=True)
        problems = getattr(error, "problems", [])
        kind = "" if type(error) is ValueError or problems else f"{type(error).__name__}: "
        message = kind + str(error)
        listed = [(text, control) for text, control in problems] or [(message, "")]
        file_problems = listed if self.frame.cleared else []
        return self._show(replace(self.frame, error=message, file_problems=file_problems))

    def show_scene(self, name: str) -> None:
        """Take the scene's settings. The user's own text stays, unless the scene is about text."""
        if name not in self.scenes:
            raise ValueError(f"There is no scene {name!r}. This demo has: {list(self.scenes)}.")
        values = dict(self._settings[name])
        values |= {one: self.values[one] for one in self._of_file} | self.scenes[name].values
        for box in self._boxes - self.scenes[name].values.keys():
            text = self.controls[box].value
            from_a_scene = any(text == scene.values.get(box) for scene in self.scenes.values())
            values[box] = self._start[box] if from_a_scene else text
        self.set(**values)

    def reset(self) -> None:
        """Go back to the values that the demo started with."""
        self.set(**self._start)

    def restore(self) -> Frame:
        """Bring back the text or the points that a scene or a reset replaced."""
        return self.update(dict(self._users_data))

    def offer_to_restore(self, values: Mapping[str, Any]) -> None:
        """Take the user's data that had been replaced before Python was started again."""
        for name, value in values.items():
            self._users_data[name] = self.controls[name].check(name, value)
            self._show(self.frame)

    def load(self, linked: Mapping[str, Any]) -> None:
        """Take the values that a link carries. If one has no meaning, take none and say so."""
        try:
            values = {
                name: self.controls[name].from_link(value) if name in self.controls else value
                for name, value in linked.items()
            }
            self._filled(values)
        except (TypeError, ValueError, OverflowError) as error:
            caption = f"This link is damaged, so its settings were not used. {error}"
            self.frame = replace(self.frame, scene=None, caption=caption)
        else:
            self.reset()
            self.update(values)

    def _with_edits_ended(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Moving a control that makes new points drops the user's edit of the old ones.

        In the same way, another file drops the choices among the last one's columns.
        """
        renewed = {
            name
            for name in values.keys() & self.controls.keys()
            if not self.controls[name].keeps_its_subject(values[name])
        }
        has_file = bool(self._picker and self._picker.value)
        ended: dict[str, Any] = {}
        for name, control in self.controls.items():
            if isinstance(control, Points) and values.keys() & set(control.replaced_by):
                ended[name] = None
            if isinstance(control, FileChoice) and renewed & set(control.replaced_by):
                ended[name] = control.value if control.before_file and not has_file else None
        return ended | dict(values)

    def _filled(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name in values:
            if name not in self.controls:
                known = ", ".join(self.controls)
                raise ValueError(f"There is no control {name!r}. This demo has: {known}.")
        return self.values | {
            name: self.controls[name].check(name, values[name]) for name in values
        }

    def _show(self, frame: Frame) -> Frame:
        """Put around a picture the controls as they now stand, and the caption that is true."""
        frame = self._with_preview(frame)
        controls = {
            name: {"kind": one.kind, "label": one.description or name, "disabled": one.disabled}
            | one.shown()
            for name, one in self.controls.items()
        }
        if self._picker:
            for name in self._of_file:
                # A link cannot carry the file, so it carries nothing that describes it either.
                private = self._picker.value is not None or controls[name]["kind"] == "file"
                controls[name] |= {"private": private, "setting": name in self._picker.settings}
        scenes = [
            name for name, one in self.scenes.items() if one.fits_any_data or not self._has_own_data
        ]
        scene, caption = (None, "") if frame.error else self._caption(scenes)
        replaced = [name for name, data in self._users_data.items() if self.values[name] != data]
        restorable = self.controls[replaced[0]].kind if replaced else ""
        restorable = "file" if replaced and replaced[0] in self._of_file else restorable
        self.frame = replace(
            frame,
            controls=controls,
            moved=sorted(_differing(self.values, self._start)),
            scenes=scenes,
            scene=scene,
            caption=caption,
            restorable=restorable,
            replaced={
                name: self._users_data[name] for name in replaced if name not in self._of_file
            },
        )
        return self.frame

    def _with_preview(self, frame: Frame) -> Frame:
        if self._picker is None:
            return frame
        preview = self._picker.preview(**self.values)
        for name, control in self.controls.items():
            if isinstance(control, FileChoice):
                control.offered, control.usual = preview.options.get(name, ((), ""))
        return replace(
            frame, has_own_data=self._has_own_data, file_words=preview.words, file_rows=preview.rows
        )

    def _caption(self, scenes: list[str]) -> tuple[str | None, str]:
        """A caption shows only while the controls and the data are those that it describes."""
        values, data = self.values, self._boxes | set(self._of_file)
        changed = {name: _differing(values, self._settings[name]) for name in scenes}
        for name in sorted(changed, key=lambda name: len(changed[name])):
            if not changed[name] and not self._has_own_data:
                return name, self.scenes[name].caption
            if changed[name] <= data - self.scenes[name].values.keys():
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


def _grid(layout: Any) -> tuple[dict[Panel, tuple[int, int, int, int]], list[float]]:
    """The cell of each panel, and the width of each column."""
    grid, cells = np.array(layout, dtype=object, ndmin=2), {}
    for panel in dict.fromkeys(grid.flat):
        rows, columns = (places.tolist() for places in np.nonzero(grid == panel))
        cells[panel] = min(rows), min(columns), max(rows) + 1, max(columns) + 1
    return cells, [float(panel._width / np.sum(grid[0] == panel)) for panel in grid[0]]
