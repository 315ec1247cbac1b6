"""The slides of the lecture page."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from mlreview_helpers import demos
from mlreview_helpers.lecture.slides import (
    Part,
    ShownDemo,
    ShownProblem,
    Slide,
    notebook_slides,
    number_repeats,
)

from . import prose
from .reading import Notebook


class Lecture:
    def __init__(self, notebooks: Sequence[Notebook]) -> None:
        is_course = not all(notebook.is_talk for notebook in notebooks)
        self._slides: list[Slide] = []
        for notebook in notebooks:
            if notebook.is_talk:
                prefix = f"{notebook.path.stem}/" if is_course else ""
                self._slides += notebook_slides(notebook.title, _parts(notebook), prefix)
            else:
                self._slides += _demo_slides(notebook)
        names = number_repeats([slide.name for slide in self._slides])
        for slide, name in zip(self._slides, names, strict=True):
            slide.name = name

    def markdown(self) -> Iterator[str]:
        """The texts whose HTML `for_page` needs."""
        for slide in self._slides:
            yield from (*slide.markdown(), _formula(slide))

    def for_page(self, html: Mapping[str, str], stems: Collection[str]) -> list[dict[str, Any]]:
        return [_for_page(slide, html, stems) for slide in self._slides]


def _for_page(slide: Slide, html: Mapping[str, str], stems: Collection[str]) -> dict[str, Any]:
    fields = slide.for_page(lambda markdown: prose.relinked(html[markdown], stems, "lessons/"))
    if slide.problem and slide.challenge:
        key, index, output = slide.problem.origin
        origin = {"key": key, "index": index, "part": slide.challenge["part"]}
        return fields | {"challenge": {"code": output["code"], "origin": origin}}
    if slide.demo is None:
        return fields
    demo = {name: slide.demo[name] for name in ("code", "key", "index", "frame", "question")}
    return fields | {"demo": demo | {"formula": html[_formula(slide)]}}


def _demo_slides(notebook: Notebook) -> list[Slide]:
    """The course's lecture has each demo once. A repeat has a name such as "coin-2"."""
    catalog = demos.catalog()
    firsts = [demo for demo in notebook.demos() if demo["name"] in catalog]
    return [Slide(demo["name"], notebook.title, demo["title"], demo=demo) for demo in firsts]


def _parts(notebook: Notebook) -> Iterator[Part]:
    for cell in notebook.cells:
        if not cell.is_on_slides:
            continue
        if cell.kind == "markdown":
            yield cell.source
        problem_count = 0
        for output in cell.outputs:
            if output["kind"] == "demo":
                yield ShownDemo(output["title"], output)
            elif isinstance(output["slide"], dict):
                yield ShownProblem(output["slide"], (cell.key, problem_count, output))
                problem_count += 1
            else:
                yield output["slide"]


def _formula(slide: Slide) -> str:
    formula = slide.demo["formula"] if slide.demo else ""
    return rf"$\displaystyle {formula.strip()}$" if formula else ""
