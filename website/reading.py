"""Run a notebook, and sort its cells and outputs into what the pages need."""

import json
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlreview_helpers.lecture.markdown import latex_as_markdown, markdown_with_pictures
from mlreview_helpers.lecture.outputs import JUPYTER_ONLY, is_on_slides, picture_html, slide_part
from mlreview_helpers.lecture.slides import demo_name, number_repeats
from mlreview_helpers.notebook_files import cell_name, run_in_new_kernel, title_of

from .code import printed
from .kernel_setup import FRAME, PRACTICE
from .parts import HERE, digest
from .portable import named_files, portable_parts

# It gets globals of its own, so that it leaves no names among the notebook's.
_SETUP = (HERE / "kernel_setup.py").read_text(encoding="utf-8")
_SETUP_CELL = f"exec({_SETUP!r}, {{'__name__': '__main__'}})"


@dataclass
class Cell:
    """`key` names a code cell wherever it moves, so that a student's answer can follow it."""

    kind: str
    source: str
    key: str = ""
    exercise: str = ""  # the name of the exercise that it checks
    runs_in_browser: bool = False
    portable: str = ""  # the part of its code that can run there
    outputs: list[dict[str, Any]] = field(default_factory=list)
    is_hidden: bool = False  # on the page; it stays in the notebook that a visitor downloads
    metadata: dict[str, Any] = field(default_factory=dict)  # for that notebook
    is_on_slides: bool = True

    @property
    def is_practice(self) -> bool:
        """Whether its code only opens a practice view, which a page can show without the code."""
        opens = re.fullmatch(r"practice\.\w+\(.*\)", self.source.strip())
        only_practice = [output["kind"] for output in self.outputs] == ["practice"]
        # A view with the notebook's own kinds of problem stays a cell, since Python must run it.
        return bool(opens) and only_practice and not self.outputs[0]["own_kinds"]

    def demos(self) -> list[dict[str, Any]]:
        return [output for output in self.outputs if output["kind"] == "demo"]


@dataclass
class Notebook:
    path: Path
    title: str
    cells: list[Cell]
    files: list[str]  # the data files that are published with it
    is_talk: bool = False  # The lecture shows its text too, since it is an instructor's own.

    def demos(self) -> list[dict[str, Any]]:
        return [demo for cell in self.cells for demo in cell.demos()]


def read(path: Path) -> Notebook:
    originals = run_in_new_kernel(path, _SETUP_CELL).cells
    code = [cell.source for cell in originals if cell.cell_type == "code"]
    files, outside = named_files(code, path.parent)
    for name in outside:
        print(
            f"{path.name} names {name}, which is outside its folder and is not published.",
            file=sys.stderr,
        )
    cells = []
    parts = portable_parts(code)
    for number, original in enumerate(originals, start=1):
        if original.cell_type == "markdown":
            cell = Cell("markdown", markdown_with_pictures(original, path.parent))
        elif original.cell_type == "code":
            cell = _code_cell(original, *next(parts))
        else:
            continue
        cell.metadata = kept_metadata(original)
        cell.is_hidden = _is_hidden(cell)
        cell.is_on_slides = is_on_slides(original)
        if cell.is_hidden:
            cell.outputs = []  # Or the gallery and the lecture would show them.
        elif cell.kind == "code" and not cell.runs_in_browser:
            _warn_of_losses(cell_name(path, original, number), original.outputs)
        if cell.kind == "markdown" or cell.source.strip():
            cells.append(cell)
    notebook = Notebook(path, title_of(path), cells, files)
    for cell, key in zip(cells, number_repeats([cell.key for cell in cells]), strict=True):
        cell.key = key
        for index, demo in enumerate(cell.demos()):
            demo |= {"key": key, "index": index}
    names = number_repeats([demo_name(demo["title"]) for demo in notebook.demos()])
    for demo, name in zip(notebook.demos(), names, strict=True):
        demo["name"] = name
    texts = [
        output for cell in cells for output in cell.outputs if output["kind"] in ("text", "demo")
    ]
    html = printed(output["text"] for output in texts)
    for output in texts:
        output["printed"] = html[output["text"]]
    return notebook


def kept_metadata(cell: Any) -> dict[str, Any]:
    """A cell's tags and whether it is collapsed, without what running it has added."""
    kept = {"tags": cell.metadata["tags"]} if cell.metadata.get("tags") else {}
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        kept["jupyter"] = {"source_hidden": True}
    return kept


def _is_hidden(cell: Cell) -> bool:
    is_collapsed_code = cell.kind == "code" and "jupyter" in cell.metadata
    return JUPYTER_ONLY in cell.metadata.get("tags", []) or (is_collapsed_code and not cell.outputs)


def _warn_of_losses(name: str, outputs: list[Any]) -> None:
    """Say what the page lacks because this cell cannot run in the browser."""
    for data in (output.get("data", {}) for output in outputs):
        if FRAME in data:
            advice = "If its data come from pandas, read them with datasets.read_csv instead."
            loss = "needs more than NumPy, so its demo is a still picture."
            print(name, loss, advice, file=sys.stderr)
        elif PRACTICE in data and json.loads(data[PRACTICE])["own_kinds"]:
            print(f"{name} needs more than NumPy, so it shows no problems.", file=sys.stderr)


def _code_cell(cell: Any, runs_in_browser: bool, portable: str) -> Cell:
    checked = re.search(r"\bexercises\.(\w+)\.check\(", cell.source)
    exercise = checked[1] if checked else ""
    key = f"exercise-{exercise}" if exercise else f"code-{digest(cell.source.encode())}"
    outputs = [
        _output(output, runs_in_browser)
        | {"slide": slide_part(output.get("data", {}), output.get("metadata", {}))}
        for output in cell.outputs
    ]
    return Cell("code", cell.source, key, exercise, runs_in_browser, portable, outputs)


def _output(output: Any, runs_in_browser: bool) -> dict[str, Any]:
    data = output.get("data", {})
    if PRACTICE in data:
        own_kinds = json.loads(data[PRACTICE])["own_kinds"]
        if own_kinds and not runs_in_browser:
            text = data["text/plain"].replace(" Run this cell to open it.", "")
            return {"kind": "text", "text": text}
        return {"kind": "practice", "text": data[PRACTICE], "own_kinds": own_kinds}
    if "image/png" in data:
        alt = output.metadata.get("image/png", {}).get("alt", "figure")
        picture = {"kind": "picture", "png": data["image/png"], "alt": alt}
        if runs_in_browser and FRAME in data:
            return picture | json.loads(data[FRAME]) | {"kind": "demo", "text": data["text/plain"]}
        return picture
    for kind in ("html", "markdown"):
        if f"text/{kind}" in data:
            return {"kind": kind, "text": data[f"text/{kind}"]}
    if "text/latex" in data:
        return {"kind": "markdown", "text": latex_as_markdown(data["text/latex"])}
    if image := picture_html(data, output.get("metadata", {})):
        return {"kind": "html", "text": f'<div class="prose">{image}</div>'}
    if output.output_type == "error":  # in a cell that is tagged to raise
        return {"kind": "text", "text": f"{output.ename}: {output.evalue}"}
    return {"kind": "text", "text": output.get("text") or data.get("text/plain", "")}
