"""Write the HTML pages."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from mlreview_helpers.lecture.markdown import Reader

from . import outline, prose, search
from .assets import Assets, as_ipynb
from .code import highlighted
from .contents import Contents
from .lecture import Lecture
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
_TEMPLATES.filters["without_neighbours"] = outline.without_neighbours
_TEMPLATES.filters["highlighted"] = highlighted


class Pages:
    def __init__(
        self, root: Path, notebooks: list[Notebook], python: str, wheel: str, contents: Contents
    ) -> None:
        self._root = root
        self._assets = Assets(root / ASSETS)
        self._stems = [notebook.path.stem for notebook in notebooks]
        self._lecture = Lecture([n for n in notebooks if n.path.stem not in contents.left_out])
        self._html = prose.rendered(self._markdown(notebooks))
        pages = map(self._lesson, notebooks)
        self._pages = [outline.place_in_course(page, contents) for page in pages]
        self._lessons = [page for page in self._pages if not page["is_left_out"]]
        self._contents = contents
        course, is_course = contents.course, contents.is_course
        name = "mlreview" if is_course or len(notebooks) > 1 else notebooks[0].title
        script = (root / ASSETS / "page.js").read_text(encoding="utf-8")
        self._preloaded = {
            "scripts": re.findall(r'(?:from|import)"\./([\w-]+\.js)"', script),
            "math_font": next((root / ASSETS).glob("math-font-*.woff2")).name,
        }
        self._site = {
            "name": course.title if course else name,
            "is_ours": is_course and not course,
            "exam_date": course and course.exam_date,
            "is_course": is_course,
            "python": python,
            "wheel": wheel,
            "search": self._assets.add(search.index(self._lessons, is_course), ".bin"),
        }

    def write(self, licences: list[tuple[str, str]]) -> None:
        is_course = self._contents.is_course
        for lesson in self._pages:
            if is_course and lesson["stem"] == outline.PRACTICE:
                template, values = "practice.html", outline.practice_tasks(lesson)
            else:
                template, values = "lesson.html", outline.neighbours(lesson, self._lessons)
            page = f"lessons/{lesson['stem']}.html"
            self._write(page, template, lesson=lesson, here=lesson["href"], **values)
        kinds = {lesson.stem: list(lesson.problems) for lesson in self._contents.lessons}
        opening = outline.opening_demo(self._lessons, is_course)
        self._write("index.html", "index.html", kinds=self._assets.add_json(kinds), **opening)
        self._write("gallery.html", "gallery.html")
        self._write("embed.html", "embed.html", pages=self._pages)
        self._write("licences.html", "licences.html", licences=licences)
        slides = self._assets.add_json(self._lecture.for_page(self._html, self._stems))
        self._write("lecture.html", "lecture.html", slides=slides)

    def _write(self, page: str, template: str, here: str = "", **values: Any) -> None:
        root = "../" * page.count("/")
        values |= {"site": self._site, "lessons": self._lessons, "root": root, "here": here}
        values |= {"groups": outline.grouped(self._lessons), "build": ASSETS}
        values |= self._preloaded | {"summary_of": partial(outline.summary_of, self._contents)}
        html = _TEMPLATES.get_template(template).render(assets=root + ASSETS, **values)
        (self._root / page).write_text(html, encoding="utf-8", newline="\n")

    def _markdown(self, notebooks: list[Notebook]) -> Iterator[str]:
        yield from (text for notebook in notebooks for text in _texts(notebook))
        for cell in (cell for notebook in notebooks for cell in notebook.cells):
            yield from (output["text"] for output in cell.outputs if output["kind"] == "markdown")
        yield from self._lecture.markdown()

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
            if isinstance(output["slide"], dict):  # a problem, whose challenge needs the code
                output["code"] = code
            if output["kind"] == "markdown":
                output |= {"kind": "html", "text": self._html[output["text"]]}
        blocks, sections = prose.with_anchors(
            [
                "" if cell.is_hidden else prose.relinked(self._html[text], self._stems)
                for cell, text in zip(notebook.cells, _texts(notebook), strict=True)
            ]
        )
        return {
            "stem": stem,
            "href": f"lessons/{quote(stem)}.html",
            "title": notebook.title,
            "exercises": [cell.exercise for cell in notebook.cells if cell.exercise],
            "cells": list(zip(notebook.cells, blocks, strict=True)),
            "sections": sections,
            "demos": notebook.demos(),
            "code": code,
        }


def _texts(notebook: Notebook) -> list[str]:
    """Each cell's Markdown. An instructor's may use macros that an earlier cell defines."""
    texts = [cell.source if cell.kind == "markdown" else "" for cell in notebook.cells]
    return [*map(Reader().with_macros, texts)] if notebook.is_talk else texts
