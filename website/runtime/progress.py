"""Answer a practice view. The page stores the progress, which a worker cannot reach."""

from typing import Any

from mlreview_helpers.practice import PracticeView, answer_page

from .cells import Workspace


class _PageStore:
    """The entries that the page sent, and those that it must store."""

    location = "this browser"
    write_error = ""

    def __init__(self, stored: dict[str, str]) -> None:
        self._stored = stored
        self.written: dict[str, str] = {}

    def read(self, _prefix: str = "") -> dict[str, str]:
        return self._stored | self.written

    def write(self, name: str, text: str, _is_copy: bool = False) -> None:
        self.written[name] = text


def answer_practice(message: dict[str, Any], workspace: Workspace) -> dict[str, Any]:
    """`browser/practice.js` sends the message."""
    store = _PageStore(message["stored"])
    view = _view_of(workspace, **message["origin"]) if "origin" in message else None
    return {"reply": answer_page(message["practice"], store, view), "written": store.written}


def _view_of(
    workspace: Workspace, name: str, key: str, cells: list[Any], settings: dict[str, Any]
) -> PracticeView:
    """The view that a cell shows. In a new Python, this runs the cell and those that it needs."""
    if name not in workspace.views:
        if key not in workspace.shown:
            workspace.run(cells, key)
        for value in workspace.shown[key]:
            if isinstance(value, PracticeView) and value.settings == settings:
                return workspace.views.setdefault(name, value)
        cause = workspace.first_failure() or "Run it again."
        raise RuntimeError(f"The cell gave no problems. {' '.join(cause.splitlines()[-2:])}")
    return workspace.views[name]
