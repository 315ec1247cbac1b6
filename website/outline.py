"""How the pages are ordered and grouped, for the first page, the menu and the practice page."""

import re
from collections import defaultdict
from typing import Any

from .contents import FORMULA_SHEET, Contents
from .prose import words_of
from .reading import Cell

PRACTICE = "practice"  # The stem of the course's practice notebook.
_OTHER_PAGES = "Practice and reference"
_OPENING_DEMO = "coin"

Page = dict[str, Any]


def place_in_course(page: Page, contents: Contents) -> Page:
    """The page with its group, whether it is a lesson, a few words on it, and its minutes."""
    stem = page["stem"]
    opening = "".join(html for _, html in page["cells"]).partition("<h2")[0]
    paragraph = re.search(r"<p>.*?</p>", opening, re.DOTALL)
    # A full stop among the first letters is more likely that of "Prof." than a sentence's end.
    about = re.sub(r"(?<=.{20})\. .*|\.$", "", words_of(paragraph[0])) if paragraph else ""
    page = page | {"about": about, "minutes": 0}
    page |= {"is_left_out": stem in contents.left_out, "is_homework": stem in contents.homework}
    for lesson in contents.lessons:
        if lesson.stem == stem:
            facts = {"about": lesson.about or about, "minutes": lesson.minutes}
            return page | facts | {"group": lesson.group, "is_lesson": True}
    if not contents.is_course:
        return page | {"group": "Lessons", "is_lesson": True}
    group = "Homework" if page["is_homework"] else _OTHER_PAGES
    return page | {"group": group, "is_lesson": False}


def grouped(pages: list[Page]) -> list[tuple[str, list[Page]]]:
    groups = defaultdict(list)

    def rank(page: Page) -> tuple[bool, ...]:
        return not page["is_lesson"], not page["is_homework"], page["stem"] != PRACTICE

    for page in sorted(pages, key=rank):
        groups[page["group"]].append(page)
    return list(groups.items())


def neighbours(page: Page, pages: list[Page]) -> Page:
    """The lessons follow one another, and the last one leads to practice."""
    if not page["is_lesson"]:
        return {"before": None, "after": None}
    practice = (other for other in pages if other["stem"] == PRACTICE and not other["is_lesson"])
    chain = [None, *(other for other in pages if other["is_lesson"]), next(practice, None)]
    index = chain.index(page)
    return {"before": chain[index - 1], "after": chain[index + 1]}


def opening_demo(pages: list[Page], is_course: bool) -> Page:
    """The demo on the first page, and the lesson that it is from."""
    found = [{"demo": demo, "demo_lesson": page} for page in pages for demo in page["demos"]]
    preferred = [each for each in found if is_course and each["demo"]["name"] == _OPENING_DEMO]
    return [*preferred, *found, {"demo": None}][0]


def summary_of(contents: Contents, page: Page, cell: Cell) -> str | None:
    """The lesson that this cell of the course's formula sheet sums up."""
    if page["is_lesson"] or page["stem"] != FORMULA_SHEET:
        return None
    stems = {f"## {lesson.title}": lesson.stem for lesson in contents.lessons}
    return stems.get(cell.source.partition("\n")[0])


def without_neighbours(html: str) -> str:
    """A lesson's notebook ends with links to its neighbours. Its page has buttons for them."""
    return re.sub(r"<p>(Back|Next): <a .*</p>\s*\Z", "", html)


def practice_tasks(page: Page) -> Page:
    """The practice notebook's opening, and each of its sections with a short name for its tab."""
    opening: list[tuple[Cell, str]] = []
    tasks = []
    headings = (section for section in page["sections"] if section["level"] == 2)
    cells = opening
    for cell, words in page["cells"]:
        if words.startswith("<h2"):
            heading, cells = next(headings), []
            name = re.sub("^(A|The|Your) ", "", heading["title"]).capitalize()
            tasks.append({"id": heading["id"], "name": name, "cells": cells})
        cells.append((cell, words))
    return {"opening": opening, "tasks": tasks}
