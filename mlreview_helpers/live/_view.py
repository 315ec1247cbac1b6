"""The widgets that a demo is made of. `demo.css` arranges them."""

import base64
from collections.abc import Callable, Iterable, Mapping
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from ._readout import readout_html


class View:
    def __init__(self, controls: Iterable[widgets.Widget], scene_names: Iterable[str]) -> None:
        self.image = styled(widgets.Image(format="url"), "mlr-picture")
        self.frame = b""
        self.scene_buttons = {name: widgets.Button(description=name) for name in scene_names}
        self.reset_button = styled(widgets.Button(description="reset"), "mlr-quiet")
        self.restore_button = styled(widgets.Button(description="restore my text"), "mlr-quiet")
        self.restore_button.layout.display = "none"
        self._readout = styled(widgets.HTML(), "mlr-readout")
        self._caption = styled(widgets.HTML(), "mlr-caption")
        self._active: str | None = None
        buttons = [*self.scene_buttons.values(), self.reset_button, self.restore_button]
        rows = styled(widgets.Box([_row(control) for control in controls]), "mlr-controls")
        self.children = [
            stylesheet(__package__, "demo.css"),
            self.image,
            styled(widgets.Box([rows, self._readout]), "mlr-side"),
            styled(widgets.Box(buttons), "mlr-scenes"),
            self._caption,
        ]

    def show(self, frame: bytes, readout: Mapping[str, Any], description: str) -> None:
        self.frame = frame
        # Chromium loads a data URL sooner than the blob that it would make of plain bytes.
        self.image.value = b"data:image/jpeg;base64," + base64.b64encode(frame)
        self._readout.value = readout_html(readout, description)

    def show_caption(self, scene_name: str | None, caption: str) -> None:
        self._caption.value = f'<p role="status">{escape(caption)}</p>'
        self._highlight(scene_name)

    def show_error(self, error: Exception) -> None:
        kind = "" if type(error) is ValueError else f"{type(error).__name__}: "
        self._caption.value = f'<p class="mlr-error" role="alert">{escape(kind + str(error))}</p>'
        self._highlight(None)

    def _highlight(self, scene_name: str | None) -> None:
        if scene_name != self._active:
            self._active = scene_name
            for name, button in self.scene_buttons.items():
                button.button_style = "primary" if name == scene_name else ""


def styled(widget: widgets.Widget, css_class: str) -> widgets.Widget:
    widget.add_class(css_class)
    return widget


def stylesheet(package: str, name: str) -> widgets.Widget:
    css = files(package).joinpath(name).read_text(encoding="utf-8")
    return widgets.HTML(f"<style>{css}</style>", layout={"display": "none"})


def on_click(button: widgets.Button, action: Callable[[], object]) -> None:
    button.on_click(lambda _button: action())


def close_all(widget: widgets.Widget) -> None:
    """Close a widget and those it owns. Its layout and style are widgets too."""
    owned = [getattr(widget, name, None) for name in ("link", "companion", "layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, owned)]:
        close_all(part)
    widgets.Widget.close(widget)


def _row(control: widgets.Widget) -> widgets.Widget:
    companion = [control.companion] if hasattr(control, "companion") else []
    return styled(widgets.Box([control, *companion]), "mlr-control")
