"""What the page asks of Python. `browser/python.js` lists the calls."""

import json
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

from mlreview_helpers.live.model.page import Page
from mlreview_helpers.live.model.session import Session
from mlreview_helpers.practice._desk.desk import Desk

from .cells import LONGEST_PRINT, Cell, Printed, Workspace
from .demo_state import restore_state
from .errors import Failure, failure

# The notebook as published and the student's edit of it have separate variables, so that no
# answer can spoil a demo.
_workspaces: dict[tuple[str, bool], Workspace] = defaultdict(Workspace)
_pages: dict[tuple[str, bool, str, int], tuple[Session, Page, Any]] = {}


def answer(call_as_json: str) -> tuple[str, bytes, dict[str, bytes]]:
    """JSON, and for a frame its numbers and any large images that the page does not have."""
    call = json.loads(call_as_json)
    if "desk" in call:
        from .progress import answer_desk  # Its libraries would slow every page's start.

        return json.dumps(answer_desk(call["desk"], call["stored"])), b"", {}
    folder = Path("/notebooks", call["notebook"])
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    if "demo" in call:
        return _frame(**call)
    return json.dumps(_run(**call)), b"", {}


def _run(notebook: str, cells: list[Cell], key: str) -> dict[str, Any]:
    workspace = _workspaces[notebook, True]
    ran = workspace.run(cells, [one for one, _ in cells].index(key))
    outputs = {one: [_output(value) for value in workspace.shown[one]] for one in ran}
    return {"outputs": outputs}


def _frame(
    notebook: str,
    mine: bool,
    key: str,
    demo: int,
    requests: list[Any],
    cells: Any = None,
    state: Any = None,
) -> tuple[str, bytes, dict[str, bytes]]:
    """For a new demo the answer is empty, and the page asks again with `cells` and `state`."""
    workspace, address = _workspaces[notebook, mine], (notebook, mine, key, demo)
    has_run = key in workspace.shown
    if not has_run and cells is None:
        return "", b"", {}
    if not has_run:
        workspace.run(cells, [one for one, _ in cells].index(key))
    sessions = [value for value in workspace.shown[key] if isinstance(value, Session)]
    if demo >= len(sessions):
        causes = [
            one for shown in workspace.shown.values() for one in shown if type(one) is Failure
        ]
        raise RuntimeError(causes[0].strip() if causes else "The cell gave no demo.")
    session, page, had = _pages.get(address, (None, None, ()))
    if page is None or session is not sessions[demo]:
        if cells is None:
            return "", b"", {}
        session, page, had = sessions[demo], Page(sessions[demo]), ()
        if state:
            restore_state(session, state, keep_what_code_set=mine and has_run)
    text, data, images = page.encode(page.answer(requests))
    _pages[address] = session, page, set(images)
    return text, data, {} if had == set(images) and cells is None else images


def _output(value: Any) -> dict[str, str]:
    if isinstance(value, Session):
        return {"kind": "demo"}
    if isinstance(value, Desk):
        return {"kind": "desk", "text": json.dumps(value.settings)}
    if isinstance(value, Failure):
        return {"kind": "error", "text": value}
    if isinstance(value, Printed):
        return {"kind": "text", "text": value.getvalue()}
    try:
        for kind in ("html", "markdown"):
            if not isinstance(value, type) and hasattr(value, f"_repr_{kind}_"):
                return {"kind": kind, "text": getattr(value, f"_repr_{kind}_")()}
        return {"kind": "text", "text": repr(value)[:LONGEST_PRINT]}
    except Exception as error:
        return _output(failure(error))
