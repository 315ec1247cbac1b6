"""A lesson says how long it takes, and its core path can be followed alone."""

import re

import nbformat
import pytest

from mlreview_helpers.lessons import all_lessons
from tests.course import notebook_path
from tests.lesson_folders import case
from tools.lesson_times import minutes, passages
from website.runtime.names import names_in

# Lesson 00 is a tour of the course. It has another form, and tests of its own.
each_lesson = pytest.mark.parametrize(
    "path",
    [
        case(lesson, notebook_path(lesson), id=lesson.stem)
        for lesson in all_lessons()
        if lesson.number > 0
    ],
)


@each_lesson
def test_the_stated_times_are_the_estimates_and_the_core_is_short(path):
    opening = nbformat.read(path, 4).cells[0].source
    stated = re.search(
        r"\*\*The core path takes about (\d+) minutes\.\*\* "
        r"The optional parts add (\d+), and the exercises (\d+)\.",
        opening,
    )
    assert list(map(int, stated.groups())) == pytest.approx(list(minutes(path).values()), abs=3)
    assert int(stated[1]) <= 25


@pytest.mark.parametrize("lesson", [case(each, each, id=each.stem) for each in all_lessons()])
def test_its_package_has_the_minutes_and_the_needed_lessons_that_it_states(lesson):
    opening = nbformat.read(notebook_path(lesson), 4).cells[0].source
    assert f"The core path takes about {lesson.minutes} minutes." in opening
    needs = re.search(r"You need .*?\.(?!ipynb)|$", opening)[0]
    assert lesson.needs == tuple(re.findall(r"\((\w+)\.ipynb\)", needs))


@each_lesson
def test_no_other_cell_needs_an_optional_one(path):
    only_optional, elsewhere = set(), set()
    for part, code in [(part, text) for part, kind, text in passages(path) if kind == "code"]:
        names = names_in(code)
        if part == "optional":
            only_optional |= names.sets - elsewhere
        else:
            assert not (names.reads - names.sets) & only_optional, code
            elsewhere |= names.sets
            only_optional -= names.sets


@each_lesson
def test_it_ends_with_two_to_four_things_to_read(path):
    [section] = [text for _, _, text in passages(path) if text.startswith("## Further reading")]
    assert 2 <= len(re.findall(r"^- ", section, re.MULTILINE)) <= 4


def test_an_optional_section_ends_at_the_next_heading_of_its_level(tmp_path):
    text = "# T\n\n## A\n\n*Optional.*\n\n### B\n\n## C\n\n<details><summary>Optional: x</details>"
    path = tmp_path / "lesson.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)]), path)
    parts = [part for part, _, _ in passages(path)]
    assert parts == ["core", "optional", "optional", "core", "optional"]
