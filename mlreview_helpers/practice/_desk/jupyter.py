"""A desk as a Jupyter widget."""

import threading
from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets
import traitlets

from ...live.jupyter.container import Container
from ...live.jupyter.notes import Note
from ...live.jupyter.reruns import replace_earlier_runs
from ...live.jupyter.view import View, close_all
from .._catalog import catalog
from .._progress.folder import students_folder
from .calls import answer

_LOCK = threading.Lock()


class _Screen(View):
    settings = traitlets.Dict().tag(sync=True)


class DeskWidget(Container):
    def __init__(self, settings: Mapping[str, Any]) -> None:
        screen = _Screen("practice", entry="in_jupyter.js", settings=settings)
        screen.on_msg(_on_call)
        # The links are for JupyterLab, and ipywidgets 7's page can fail on their Output widget.
        super().__init__(screen, [] if widgets.__version__.startswith("7.") else [_links()])
        self._note = Note(self.model_id)
        self._note.keep("no picture")
        replace_earlier_runs(self)

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            self._note.discard()
            close_all(self)


def _links() -> widgets.Output:
    """Only a link that Jupyter has rendered can open a section. The desk's links follow these."""
    links = dict.fromkeys(kind.link for kind in catalog().values())
    data = {"text/markdown": " ".join(f"[`{link}`](<{link}>)" for link in links)}
    output = {"output_type": "display_data", "data": data, "metadata": {}}
    return widgets.Output(outputs=(output,), layout={"display": "none"})


def _on_call(screen: View, message: Mapping[str, Any], _buffers: object) -> None:
    with _LOCK:
        screen.send({"id": message["id"], "reply": answer(message["call"], students_folder())})
