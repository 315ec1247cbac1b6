"""Re-execute the notebooks and store their outputs in the form that is committed.

    python tools/refresh_notebooks.py [NOTEBOOK ...]

A second run changes nothing. A notebook that fails is left as it was. The formula sheet and
the glossary are gathered anew from the lessons.
"""

import argparse
import base64
import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_markdown_cell
from PIL import Image

from mlreview_helpers._problems.printing.formula_sheet import TITLE
from mlreview_helpers.live.jupyter.container import WIDGET_VIEW
from mlreview_helpers.notebook_files import NOTEBOOKS, lesson_summaries
from tools.glossary import glossary_sections
from website.reading import JUPYTER_ONLY, kept_metadata

SHEET_OPENING = f"# {TITLE}\n\nThe summaries of all the lessons, to read here or to print."
SHEET_COMMAND = (
    "To have them laid out for paper, run `mlreview formulas` in a terminal, or print this page "
    "of the website."
)
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> bool:
    """Run and tidy one notebook, and say whether its file changed."""
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(before, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    ).execute()
    tidy(notebook)
    after = nbformat.writes(notebook) + "\n"
    if after != before:
        path.write_text(after, encoding="utf-8", newline="\n")
    return after != before


def gathered() -> dict[str, str]:
    """The notebooks that are made from the lessons, by file name."""
    sheet = [
        new_markdown_cell(SHEET_OPENING),
        new_markdown_cell(SHEET_COMMAND, metadata={"tags": [JUPYTER_ONLY]}),
        *map(new_markdown_cell, lesson_summaries()),
    ]
    return {
        "formula_sheet.ipynb": _notebook_of(sheet),
        "glossary.ipynb": _notebook_of(map(new_markdown_cell, glossary_sections())),
    }


def _notebook_of(cells: Iterable[Any]) -> str:
    tidy(notebook := nbformat.v4.new_notebook(cells=list(cells)))
    return nbformat.writes(notebook) + "\n"


def tidy(notebook: Any) -> None:
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
        cell.metadata = kept_metadata(cell)
        # JupyterLab saves the set-up cell as expanded once its author has opened it.
        if cell.cell_type == "code" and "setup_check.explained_imports()" in cell.source:
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            # Saved beside a picture, a widget's view reopens as "model not found".
            data.pop(WIDGET_VIEW, None)
            if "image/png" in data:
                data["image/png"] = smaller_png(data["image/png"])


def smaller_png(encoded: str) -> str:
    """A plot needs no more than 256 colours, and takes a third of the room with them."""
    image = Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB")
    file = io.BytesIO()
    image.quantize(256, method=Image.Quantize.MAXCOVERAGE).save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode("ascii")


def main() -> int:
    parser = argparse.ArgumentParser(description="Re-execute and tidy notebooks, in place.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all in notebooks/")
    failures = 0
    for path in parser.parse_args().notebooks or sorted(NOTEBOOKS.glob("*.ipynb")):
        try:
            print(f"{path.name}: {'updated' if refresh(path) else 'unchanged'}")
        except (CellExecutionError, OSError, ValueError) as error:
            print(f"{path.name}: failed, and left as it was\n{error}", file=sys.stderr)
            failures += 1
    for name, text in gathered().items():
        (NOTEBOOKS / name).write_text(text, encoding="utf-8", newline="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
