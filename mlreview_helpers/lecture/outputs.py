"""What a slide shows of a cell's outputs. Both hosts use this, in the kernel and after it."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from IPython.core.formatters import BaseFormatter
from IPython.core.getipython import get_ipython
from IPython.core.pylabtools import print_figure

from ..practice import Problem
from .markdown import Html, latex_as_markdown

PROBLEM = "application/vnd.mlreview.problem"
JUPYTER_ONLY = "jupyter-only"  # The tag of a cell that pages and slides leave out.
_SHARP_FIGURE = "application/vnd.mlreview.figure"
_DOTS_AN_INCH = 200  # A projector shows a figure at about twice its size in a notebook.
# Such HTML needs a script. scikit-learn shows a model whenever a cell ends with `fit`.
_NOT_FOR_SLIDES = re.compile(r"<script\b|\bsk-container")


def add_to_outputs(mime_type: str, of_class: type | str, describe: Callable[[Any], object]) -> None:
    """Each displayed instance of the class also gets its description, as JSON text."""
    # The default is `__repr__`, which would give this MIME type to every output.
    formatter = BaseFormatter(print_method="no_such_method")
    formatter.for_type(of_class, lambda value: json.dumps(describe(value)))
    get_ipython().display_formatter.formatters[mime_type] = formatter  # type: ignore[union-attr]


def describe_for_slides(describe_problem: Callable[[Problem], object] = Problem.as_slide) -> None:
    """Call this in a kernel before it runs a notebook."""
    add_to_outputs(PROBLEM, Problem, describe_problem)
    add_to_outputs(
        _SHARP_FIGURE,
        "matplotlib.figure.Figure",
        lambda figure: print_figure(figure, "png", base64=True, dpi=_DOTS_AN_INCH),
    )


def is_on_slides(cell: Any) -> bool:
    """Not if Jupyter's own slide show would skip it, or keep it for the speaker."""
    slide_type = cell.metadata.get("slideshow", {}).get("slide_type")
    return slide_type not in ("skip", "notes") and JUPYTER_ONLY not in cell.metadata.get("tags", [])


def slide_part(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> str | dict[str, Any]:
    """A problem's description, `Html`, or Markdown, which is empty for printed text."""
    if PROBLEM in data:
        return json.loads(data[PROBLEM])
    if "text/html" in data and not _NOT_FOR_SLIDES.search(data["text/html"]):
        return Html(data["text/html"])
    if "text/markdown" in data:
        return data["text/markdown"]
    if "text/latex" in data:
        return latex_as_markdown(data["text/latex"])
    return Html(picture_html(data, metadata))


def picture_html(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> str:
    """Empty if the output has no picture."""
    pictures = dict(data)
    if sharp := json.loads(data.get(_SHARP_FIGURE, "null")):
        pictures["image/png"] = sharp
    if "image/svg+xml" in data:
        pictures["image/svg+xml"] = data["image/svg+xml"].encode()
    for mime_type in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
        if picture := pictures.get(mime_type):
            text = base64.b64encode(picture).decode() if isinstance(picture, bytes) else picture
            alt = escape((metadata or {}).get(mime_type, {}).get("alt", "figure"))
            return f'<img src="data:{mime_type};base64,{"".join(text.split())}" alt="{alt}">'
    return ""
