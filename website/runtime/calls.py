"""What the page asks of Python. `browser/python.js` lists the calls."""

import gc
import json
import os
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module, util
from pathlib import Path
from typing import Any

from mlreview_helpers import datasets
from mlreview_helpers.live.model import color_tables, progress
from mlreview_helpers.live.model.page import Page
from mlreview_helpers.live.model.session import Session

from . import isolation
from .cells import LONGEST_PRINT, Cell, Printed, Workspace
from .demo_state import restore_state
from .errors import Failure, failure

# The notebook as published and the student's edit of it have separate variables, so that no
# answer can spoil a demo.
_workspaces: dict[tuple[str, bool], Workspace] = defaultdict(Workspace)
# For each demo: its session, its page, and the keys of the large images that the page has.
_pages: dict[tuple[str, bool, str, int], tuple[Session, Page, set[str]]] = {}


def start(report_progress: Callable[[str], None]) -> None:
    """The worker calls this once, before any `answer`."""
    tables = Path(__file__).parent / "tables"  # The build exports them, in `parts.pack_course`.
    datasets.use_exported_tables(tables)
    color_tables.use_exported(tables)
    # This is `course.VARIABLE`. To import it would slow every lesson's start.
    os.environ["MLREVIEW_COURSE"] = str(Path(__file__).parent / "instructor" / "course.toml")
    progress.listen(report_progress)
    # A lesson's first cell imports these, but no demo uses them.
    for name in ("exercises", "practice"):
        _import_when_used("mlreview_helpers", name)
    _import_when_used("importlib", "metadata")
    gc.freeze()  # What is imported stays, so the garbage collector need not look at it again.


def _import_when_used(package: str, name: str) -> None:
    spec: Any = util.find_spec(f"{package}.{name}")
    spec.loader = util.LazyLoader(spec.loader)
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    setattr(import_module(package), name, module)


def answer(call_as_json: str) -> tuple[str, bytes, dict[str, bytes]]:
    """JSON, and for a frame its numbers and any large images that the page does not have."""
    call = json.loads(call_as_json)
    folder = Path("/notebooks", call["notebook"])
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    if "leave" in call:
        _leave(call["notebook"], folder)
        return "", b"", {}
    isolation.remember_settings()
    if "practice" in call:
        from .progress import answer_practice

        workspace = _workspaces[call["notebook"], call.get("edited", False)]
        return json.dumps(answer_practice(call, workspace)), b"", {}
    if "slide" in call:
        from .slides import answer_slide

        answer = answer_slide(_workspaces[call["notebook"], False], **call["slide"])
        return json.dumps(answer), b"", {}
    if "demo" in call:
        return _frame(**call)
    return json.dumps(_run(**call)), b"", {}


def _leave(notebook: str, folder: Path) -> None:
    """Forget the notebook, so that it starts next time as after a reload."""
    for kept in (_workspaces, _pages):
        for address in [address for address in kept if address[0] == notebook]:
            del kept[address]  # type: ignore[arg-type]
    os.chdir("/")
    shutil.rmtree(folder)
    isolation.undo_changes(folder)
    gc.collect()


def _run(notebook: str, cells: list[Cell], key: str) -> dict[str, Any]:
    from mlreview_helpers import exercises

    workspace = _workspaces[notebook, True]
    with exercises.collect_solved() as solved:
        keys = workspace.run(cells, key)
    outputs = {ran: [_output(value) for value in workspace.shown[ran]] for ran in keys}
    return {"outputs": outputs, "solved": solved}


def _frame(
    notebook: str,
    edited: bool,
    key: str,
    demo: int,
    requests: list[Any],
    cells: Any = None,
    state: Any = None,
) -> tuple[str, bytes, dict[str, bytes]]:
    """A new demo needs `cells` and `state`. Without them the answer is empty."""
    workspace = _workspaces[notebook, edited]
    has_run = key in workspace.shown
    if not has_run:
        if cells is None:
            return "", b"", {}
        workspace.run(cells, key)
    session = workspace.shown_by(key, Session, demo, "The cell gave no demo.")
    address = notebook, edited, key, demo
    known_session, page, sent_images = _pages.get(address, (None, None, set()))
    if cells is not None:
        page = Page(session)
        if state:
            restore_state(session, state, keep_what_code_set=edited and has_run)
    elif page is None or session is not known_session:
        return "", b"", {}
    text, data, images = page.encode(page.answer(requests))
    _pages[address] = session, page, set(images)
    page_has_images = cells is None and sent_images == set(images)
    return text, data, {} if page_has_images else images


def _output(value: Any) -> dict[str, str]:
    from mlreview_helpers.practice import PracticeView

    if isinstance(value, Session):
        return {"kind": "demo"}
    if isinstance(value, PracticeView):
        return {"kind": "practice", "text": json.dumps(value.settings)}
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
