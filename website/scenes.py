"""The frames of each demo's scenes, which a page shows until its Python is ready.

The browser's own Python makes them, under Node.js. So they are what a visitor's Python will give,
and making them cannot change what a notebook's cells show.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from . import parts
from .assets import portable_cells
from .reading import Notebook

PATIENCE = 10  # seconds for one frame; a slower demo waits for the visitor's Python
_PROCESSES = 2


def add_frames(notebooks: Sequence[Notebook], packs: Sequence[Path]) -> None:
    """Give each demo its "scenes": frames by the names "reset" and "scene NAME"."""

    def add_to(share: Sequence[Notebook]) -> None:
        request = {
            "packs": [str(folder) for folder in packs],
            "notebooks": [_described(notebook) for notebook in share],
            "seconds": PATIENCE,
        }
        demos = [demo for notebook in share for demo in notebook.demos()]
        for demo, frames in zip(demos, parts.node("scenes", request), strict=True):
            demo["scenes"] = frames

    with_demos = [notebook for notebook in notebooks if notebook.demos()]
    shares = filter(None, (with_demos[start::_PROCESSES] for start in range(_PROCESSES)))
    with ThreadPoolExecutor(_PROCESSES) as pool:
        list(pool.map(add_to, shares))


def _described(notebook: Notebook) -> dict[str, Any]:
    return {
        "notebook": notebook.path.stem,
        "cells": portable_cells(notebook),
        "files": {name: str(notebook.path.parent / name) for name in notebook.files},
        "demos": [{"key": demo["key"], "demo": demo["index"]} for demo in notebook.demos()],
    }
