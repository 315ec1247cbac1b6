"""The Demo widget: controls in, one picture and a readout out."""

import base64
import os
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from threadpoolctl import ThreadpoolController

from ._controls import checked_values
from ._picture import HEIGHT, LOCK, WIDTH, Layout, Picture
from ._readout import clean_readout, format_value
from ._reruns import replace_earlier_runs
from ._scene import Scene, differing
from ._sliders import move, rounded
from ._view import View, close_all, on_click

Draw = Callable[..., Mapping[str, Any] | None]


class Demo(widgets.Box):
    """A picture that follows its controls.

    `draw` is called with each control's value as a keyword. It puts marks on the `panels` and
    returns the readout: names with numbers or words. `panels` is one `Panel`, a row of them, or
    a list of rows, in which a repeated panel spans its places.

    `description` tells a screen reader what the picture shows. The lecture view shows `title`,
    `question` and `formula` (LaTeX, without dollar signs). `start` overrides the controls' own
    values. `own_data` says that the user's data replace those that the captions describe.
    """

    def __init__(
        self,
        panels: Layout,
        draw: Draw,
        *,
        controls: Mapping[str, widgets.Widget],
        description: str,
        scenes: Mapping[str, Scene] | None = None,
        title: str = "",
        question: str = "",
        formula: str = "",
        start: Mapping[str, Any] | None = None,
        own_data: bool = False,
    ) -> None:
        self._drawing: tuple[Picture, Draw] | None = None
        self.controls, self.scenes = dict(controls), dict(scenes or {})
        self.title, self.question, self.formula = title, question, formula
        self.description = description
        self._own_data = own_data
        self._view = View(self.controls.values(), self.scenes)
        super().__init__(self._view.children)
        self.add_class("mlr-demo")

        self._boxes = {name for name in controls if isinstance(controls[name], widgets.Textarea)}
        self._typed: dict[str, str] = {}
        self._moving_controls = False
        self._thread_pools = ThreadpoolController()
        replace_earlier_runs(self)  # First, so that the new figure can reuse the old one's memory.
        try:
            self._settings = {name: self._filled(one.values) for name, one in self.scenes.items()}
            self._start = self._filled(start or {})
            self._drawing = Picture(panels), draw
            self.set(**self._start)
        except BaseException:
            self.close()
            raise
        self._connect()

    @property
    def readout(self) -> dict[str, Any]:
        """The numbers and words beside the picture, by name."""
        return dict(self._readout)

    @property
    def frame(self) -> bytes:
        """The picture now on screen, as a JPEG file."""
        return self._view.frame if self._drawing else b""

    @property
    def figure(self) -> Figure:
        """The Matplotlib figure behind the picture."""
        return self._open()[0].figure

    def set(self, /, **values: Any) -> None:
        """Move controls and draw once. A bad name or value raises and changes nothing."""
        with LOCK:
            values = self._filled(values)
            self._draw(values)
            self._moving_controls = True
            try:
                for name, value in values.items():
                    move(self.controls[name], value)
            finally:
                self._moving_controls = False
            self._offer_typed_text()

    def show_scene(self, name: str) -> None:
        """Take the scene's settings. The user's own text stays, unless the scene is about text."""
        if name not in self.scenes:
            raise ValueError(f"There is no scene {name!r}. This demo has: {list(self.scenes)}.")
        values = dict(self._settings[name])
        for box in self._boxes - self.scenes[name].values.keys():
            text = self.controls[box].value
            from_a_scene = any(text == scene.values.get(box) for scene in self.scenes.values())
            values[box] = self._start[box] if from_a_scene else text
        self.set(**values)

    def reset(self) -> None:
        """Go back to the values that the demo started with."""
        self.set(**self._start)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the present picture to a .png, .svg or .pdf file."""
        file = Path(path).expanduser()
        if file.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise ValueError(f"path must end in .png, .svg or .pdf, not {file.name!r}.")
        if file.exists() and not overwrite:
            raise FileExistsError(f"{file} exists. Choose another name, or pass overwrite=True.")
        file.write_bytes(self._open()[0].export(file.suffix[1:].lower()))

    def close(self) -> None:
        """Release the widgets and the figure."""
        if getattr(self, "comm", None) is None:
            return
        self._drawing = None
        close_all(self)
        # IPython's `Out` keeps a closed demo for good, so leave little in it.
        self.children = ()
        del self._view

    def __repr__(self) -> str:
        if self._drawing is None:
            return "<closed Demo>"
        lines = (f"\n  {name}: {format_value(value)}" for name, value in self._readout.items())
        return f"Demo: {self.title or self.description}{''.join(lines)}"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """The live widget, with a still picture for wherever widgets do not run."""
        if self._drawing is None:
            return {"text/plain": repr(self)}
        with LOCK:
            # IPython keeps every output. Interned, the same picture from a re-run is kept once.
            still = sys.intern(base64.b64encode(self._drawing[0].png()).decode("ascii"))
        data = super()._repr_mimebundle_() | {"text/plain": repr(self), "image/png": still}
        size = {"width": WIDTH // 2, "height": HEIGHT // 2}
        return data, {"image/png": {"alt": self.description, **size}}

    def _connect(self) -> None:
        for control in self.controls.values():
            control.observe(self._on_move, "value")
        for name, button in self._view.scene_buttons.items():
            on_click(button, partial(self._guarded, partial(self.show_scene, name)))
        on_click(self._view.reset_button, partial(self._guarded, self.reset))
        on_click(self._view.restore_button, self._restore_typed_text)

    def _on_move(self, change: Mapping[str, Any]) -> None:
        with LOCK:
            if self._moving_controls or self._drawing is None:
                return
            for box in self._boxes:
                if change["owner"] is self.controls[box]:
                    self._typed[box] = change["new"]
            self._guarded(lambda: self._draw(self._values()))
            self._offer_typed_text()

    def _guarded(self, update: Callable[[], None]) -> None:
        """An error raised for the browser would reach no cell, so show it in the demo."""
        try:
            update()
        except Exception as error:
            self._view.show_error(error)

    def _draw(self, values: dict[str, Any]) -> None:
        picture, draw = self._open()
        values = {name: rounded(self.controls[name], value) for name, value in values.items()}
        picture.begin_frame()
        # BLAS's spare threads gain little here, and then spin while the browser needs a core.
        with self._thread_pools.limit(limits=1, user_api="blas"):
            readout = clean_readout(draw(**values))
        frame = picture.finish_frame()
        self._readout = readout
        self._view.show(frame, readout, self._spoken(values))
        self._view.show_caption(*self._caption(values))

    def _caption(self, values: dict[str, Any]) -> tuple[str | None, str]:
        """A caption shows only while the controls and the data are those that it describes."""
        changed = {name: differing(values, setting) for name, setting in self._settings.items()}
        for name in sorted(changed, key=lambda name: len(changed[name])):
            if not changed[name] and not self._own_data:
                return name, self.scenes[name].caption
            if changed[name] <= self._boxes - self.scenes[name].values.keys():
                return name, f"The settings of “{name}”, on your own data."
        return None, ""

    def _spoken(self, values: dict[str, Any]) -> str:
        settings = (
            f"{self.controls[name].description or name}: {format_value(value)}"
            for name, value in values.items()
            if name not in self._boxes
        )
        return f"{self.description} Drawn with {'; '.join(settings)}."

    def _offer_typed_text(self) -> None:
        """Offer the user's typing back when a scene or a reset has replaced it."""
        replaced = any(self.controls[box].value != text for box, text in self._typed.items())
        self._view.restore_button.layout.display = None if replaced else "none"

    def _restore_typed_text(self) -> None:
        # Not through `set`, which would refuse text that still has a slip in it.
        for box, text in list(self._typed.items()):
            self.controls[box].value = text

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _filled(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return self._values() | checked_values(self.controls, values)

    def _open(self) -> tuple[Picture, Draw]:
        if self._drawing is None:
            raise RuntimeError("This demo is closed. Run the cell that made it to get a new one.")
        return self._drawing
