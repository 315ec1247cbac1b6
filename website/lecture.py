"""The slides of the lecture page."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from mlreview_helpers import demos
from mlreview_helpers.lecture.slides import Slide, figure_markdown, notebook_slides, number_repeats

from . import prose
from .reading import Notebook


class Lecture:
    def __init__(self, notebooks: Sequence[Notebook]) -> None:
        self._slides = [slide for notebook in notebooks for slide in _slides_of(notebook)]
        names = number_repeats([slide.name for slide in self._slides])
        for slide, name in zip(self._slides, names, strict=True):
            slide.name = name

    def markdown(self) -> Iterator[str]:
        """The texts whose HTML `for_page` needs."""
        for slide in self._slides:
            yield from (slide.notes, _formula(slide))

    def for_page(self, html: Mapping[str, str], stems: Collection[str]) -> list[dict[str, Any]]:
        return [_for_page(slide, html, stems) for slide in self._slides]


def _for_page(slide: Slide, html: Mapping[str, str], stems: Collection[str]) -> dict[str, Any]:
    notes = prose.relinked(html[slide.notes], stems, "lessons/")
    fields = slide.for_page() | {"notes": notes, "formula": html[_formula(slide)]}
    if slide.demo is None:
        return fields
    demo = {name: slide.demo[name] for name in ("code", "key", "index", "frame")}
    return fields | {"heading": slide.heading or slide.demo["question"], "demo": demo}


def _slides_of(notebook: Notebook) -> list[Slide]:
    return _talk_slides(notebook) if notebook.is_talk else _demo_slides(notebook)


def _demo_slides(notebook: Notebook) -> list[Slide]:
    """The course's lecture has each demo once. A repeat has a name such as "coin-2"."""
    catalog = demos.catalog()
    firsts = [demo for demo in notebook.demos() if demo["name"] in catalog]
    return [Slide(demo["name"], notebook.title, demo["title"], demo=demo) for demo in firsts]


def _talk_slides(notebook: Notebook) -> list[Slide]:
    """An instructor's lecture has the notebook's text and figures too."""
    parts: list[str | tuple[str, Any]] = []
    for cell in notebook.cells:
        if cell.kind == "markdown" and not cell.is_hidden:
            parts.append(cell.source)
        for output in cell.outputs:
            if output["kind"] == "demo":
                parts.append((output["title"], output))
            elif output["kind"] == "picture":
                parts.append(figure_markdown(output["png"]))
    return notebook_slides(notebook.title, parts)


def _formula(slide: Slide) -> str:
    formula = slide.demo["formula"] if slide.demo else ""
    return rf"$\displaystyle {formula.strip()}$" if formula else ""
