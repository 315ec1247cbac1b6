"""Write the HTML pages."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from mlreview_helpers import demos
from mlreview_helpers.lecture._slides import Slide, distinct, notebook_slides
from mlreview_helpers.lecture._talk import figure_markdown

from . import prose
from .assets import Assets, as_ipynb
from .parts import HERE
from .reading import Notebook

# Pages name the assets' folder by this, until its contents are known and give it its name.
ASSETS = "assets-UNNAMED"

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.filters["highlighted"] = prose.highlighted


class Pages:
    def __init__(
        self, root: Path, notebooks: list[Notebook], python: str, wheel: str, is_course: bool
    ) -> None:
        self._root, self._assets = root, Assets(root / ASSETS)
        self._stems = [notebook.path.stem for notebook in notebooks]
        self._slides = [slide for one in notebooks for slide in _slides_of(one, is_course)]
        for slide, name in zip(
            self._slides, distinct([one.name for one in self._slides]), strict=True
        ):
            slide.name = name
        self._html = prose.rendered(self._markdown(notebooks))
        self._lessons = [self._lesson(notebook) for notebook in notebooks]
        index = [
            [lesson["title"], f"{lesson['href']}#{quote(one['id'])}", one["title"], one["words"]]
            for lesson in self._lessons
            for one in lesson["sections"]
        ]
        self._site = {
            "name": "mlreview" if is_course or len(notebooks) > 1 else notebooks[0].title,
            "is_course": is_course,
            "python": python,
            "wheel": wheel,
            "search": self._assets.add_json(index),
        }

    def write(self, licences: list[tuple[str, str]]) -> None:
        neighbours = [None, *self._lessons, None]
        for before, lesson, after in zip(neighbours, self._lessons, neighbours[2:], strict=False):
            page = f"lessons/{lesson['stem']}.html"
            self._write(page, "lesson.html", lesson=lesson, before=before, after=after)
        self._write("index.html", "index.html")
        self._write("gallery.html", "gallery.html")
        self._write("licences.html", "licences.html", licences=licences)
        slides = self._assets.add_json([self._slide(slide) for slide in self._slides])
        self._write("lecture.html", "lecture.html", slides=slides)

    def _write(self, page: str, template: str, **values: Any) -> None:
        root = "../" * page.count("/")
        values |= {"site": self._site, "lessons": self._lessons, "root": root}
        html = _TEMPLATES.get_template(template).render(assets=root + ASSETS, **values)
        (self._root / page).write_text(html, encoding="utf-8", newline="\n")

    def _markdown(self, notebooks: list[Notebook]) -> Iterator[str]:
        for cell in (cell for notebook in notebooks for cell in notebook.cells):
            yield from [cell.source] * (cell.kind == "markdown")
            yield from (one["text"] for one in cell.outputs if one["kind"] == "markdown")
        for slide in self._slides:
            yield from (slide.notes, _formula(slide))

    def _lesson(self, notebook: Notebook) -> dict[str, Any]:
        stem = notebook.path.stem
        (self._root / "lessons").mkdir(exist_ok=True)
        (self._root / "lessons" / f"{stem}.ipynb").write_text(as_ipynb(notebook), encoding="utf-8")
        code = self._assets.add_code(notebook, stem)
        for output in (output for cell in notebook.cells for output in cell.outputs):
            if "png" in output:
                output |= self._assets.add_picture(output["png"])
            if output["kind"] == "demo":
                output |= {"frame": self._assets.add_frame(output), "code": code}
            if output["kind"] == "markdown":
                output |= {"kind": "html", "text": self._html[output["text"]]}
        blocks, sections = prose.with_anchors(
            [
                prose.relinked(self._html[cell.source], self._stems)
                if cell.kind == "markdown"
                else ""
                for cell in notebook.cells
            ]
        )
        opening = "".join(blocks).partition("<h2")[0]
        aims = re.search(r"(?<=you can</p>\n)<ul>.*?</ul>", opening, re.DOTALL)
        aims = aims or re.search(r"<p>.*?</p>", opening, re.DOTALL)
        return {
            "stem": stem,
            "href": f"lessons/{quote(stem)}.html",
            "title": notebook.title,
            "aims": re.sub(r"</?a\b[^>]*>", "", aims[0]) if aims else "",
            "cells": list(zip(notebook.cells, blocks, strict=True)),
            "shows_code": notebook.shows_code,
            "sections": sections,
            "demos": notebook.demos(),
            "code": code,
        }

    def _slide(self, slide: Slide) -> dict[str, Any]:
        notes = prose.relinked(self._html[slide.notes], self._stems, "lessons/")
        words = slide.for_page() | {"notes": notes, "formula": self._html[_formula(slide)]}
        if slide.demo is None:
            return words
        demo = {name: slide.demo[name] for name in ("code", "key", "place", "frame")}
        return words | {"heading": slide.heading or slide.demo["question"], "demo": demo}


def _slides_of(notebook: Notebook, is_course: bool) -> list[Slide]:
    """The course's lecture is its demos. An instructor's has the notebook's words too."""
    if is_course:
        once = (one for one in notebook.demos() if one["name"] in demos.catalog())
        return [Slide(one["name"], notebook.title, one["title"], demo=one) for one in once]
    parts: list[Any] = []
    for cell in notebook.cells:
        parts += [cell.source] * (cell.kind == "markdown")
        for one in (output for output in cell.outputs if "png" in output):
            parts.append(
                (one["title"], one) if one["kind"] == "demo" else figure_markdown(one["png"])
            )
    return notebook_slides(notebook.title, parts)


def _formula(slide: Slide) -> str:
    formula = slide.demo and slide.demo["formula"]
    return rf"$\displaystyle {formula.strip()}$" if formula else ""
