"""The widget that carries frames to the painter in `static/`, and its requests back."""

from functools import cache
from importlib.resources import files

import anywidget
import ipywidgets as widgets
import traitlets


@cache
def _static() -> dict[str, str]:
    folder = files("mlreview_helpers.live") / "static"
    return {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}


class View(anywidget.AnyWidget):
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    modules = traitlets.Dict().tag(sync=True)
    # State and not a message, so that a page that is reloaded gets the present frame.
    frame = traitlets.Dict().tag(sync=True)
    images = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        modules = dict(_static())
        super().__init__(
            _esm=modules.pop("widget.js"), _css=modules.pop("demo.css"), modules=modules
        )


def close_all(widget: widgets.Widget) -> None:
    """Close a widget and those it owns. Its layout and style are widgets too."""
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, owned)]:
        close_all(part)
    widgets.Widget.close(widget)
