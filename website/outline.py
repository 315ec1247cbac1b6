"""How the pages are ordered and grouped, for the first page, the menu and the practice page."""

import re
from collections import defaultdict
from typing import Any

from mlreview_helpers.lessons import all_lessons

from .prose import words_of
from .reading import Cell

PRACTICE = "practice"  # The stem of the course's practice notebook.
_OTHER_PAGES = "Practice and reference"
_OPENING_DEMO = "coin"

Page = dict[str, Any]


def place_in_course(page: Page, is_course: bool) -> Page:
    """The page with its group, whether it is a lesson, a few words on it, and its minutes."""
    for lesson in all_lessons() if is_course else ():
        if lesson.stem == page["stem"]:
            about = {"about": lesson.about, "minutes": lesson.minutes}
            return page | about | {"group": lesson.group, "is_lesson": True}
    opening = "".join(html for _, html in page["cells"]).partition("<h2")[0]
    paragraph = re.search(r"<p>.*?</p>", opening, re.DOTALL)
    about = {
        "about": words_of(paragraph[0]).partition(". ")[0].rstrip(".") if paragraph else "",
        "minutes": 0,
    }
    group = _OTHER_PAGES if is_course else "Lessons"
    return page | about | {"group": group, "is_lesson": not is_course}


def grouped(pages: list[Page]) -> list[tuple[str, list[Page]]]:
    groups = defaultdict(list)
    for page in sorted(pages, key=lambda page: (not page["is_lesson"], page["stem"] != PRACTICE)):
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
    for page in pages:
        for demo in page["demos"]:
            if demo["name"] == _OPENING_DEMO or not is_course:
                return {"demo": demo, "demo_lesson": page}
    return {"demo": None}


def summary_of(page: Page, cell: Cell) -> str | None:
    """The lesson that this cell of the course's formula sheet sums up."""
    if page["is_lesson"] or page["stem"] != "formula_sheet":
        return None
    stems = {f"## {lesson.title}": lesson.stem for lesson in all_lessons()}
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
