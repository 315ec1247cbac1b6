"""Run an instructor's notebook, and name the cell that fails."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from .._serving.stills import VIEW
from ..live import Demo
from ._slides import markdown_of


def read_notebook(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a Jupyter notebook.") from None


def cell_name(path: Path, cells: list[Any], place: int) -> str:
    first_line = cells[place].source.strip().partition("\n")[0][:60]
    return f"{path.name}, cell {place + 1} (“{first_line}”)"


def run_in_new_kernel(path: Path, first: str = "") -> Any:
    """The notebook with fresh outputs. `first` is code to run before its cells."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    notebook, begun = read_notebook(path), []
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first))
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=300,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
        on_cell_execute=lambda cell_index, **_: begun.append(cell_index),
    )
    try:
        client.execute(stderr=subprocess.DEVNULL)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raised = isinstance(error, CellExecutionError) and f"{error.ename}: {error.evalue}"
        cause = raised or "It stopped Python, or ran for over five minutes."
        raise ValueError(
            f"{cell_name(path, notebook.cells[1:], begun[-1] - 1)} failed. {cause}"
        ) from None
    del notebook.cells[0]
    return notebook


def run_here(path: Path) -> Iterator[str | tuple[str, Demo]]:
    """Run the notebook in this kernel, and give its Markdown, its figures and its demos."""
    from IPython.core.getipython import get_ipython
    from IPython.utils.capture import capture_output
    from ipywidgets import widget_serialization

    cells = read_notebook(path).cells
    os.chdir(path.parent)
    for place, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            yield markdown_of(cell, path.parent)
        if cell.cell_type != "code":
            continue
        with capture_output() as captured:
            result = get_ipython().run_cell(cell.source)  # type: ignore[union-attr]
        if error := result.error_before_exec or result.error_in_exec:
            raise ValueError(
                f"{cell_name(path, cells, place)} failed. {type(error).__name__}: {error}"
            )
        for data in (output.data for output in captured.outputs):
            reference = f"IPY_MODEL_{data.get(VIEW, {}).get('model_id')}"
            if isinstance(demo := widget_serialization["from_json"](reference, None), Demo):
                yield demo.title, demo
            elif "image/png" in data:
                yield figure_markdown(data["image/png"])


def figure_markdown(png: str) -> str:
    return f"![figure](data:image/png;base64,{png.strip()})"
