"""Each lesson's page gives with the browser's Python what its notebook gives in a kernel."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from mlreview_helpers.lessons import all_lessons
from tests.course import shown
from tests.system.support.lesson_page import LAST_FRAME, run, write
from tools.browser import settle
from tools.site import wait_for_python

# The numbers come as text, because Playwright is slow to pass a long array.
NUMBERS = """demo => ({
    readout: demo.frame.readout,
    marks: demo.frame.panels.flatMap(panel => panel.marks)
        .map(mark => [mark.kind, mark.xy.join(' ')]),
})"""


def assert_same_frame(on_page, demo):
    theirs = on_page.evaluate(NUMBERS)
    ours = shown(demo)
    assert [kind for kind, _ in theirs["marks"]] == [mark.kind for mark in ours.marks()]
    for (_, numbers), mark in zip(theirs["marks"], ours.marks(), strict=True):
        xy = np.array(numbers.split(), float)
        np.testing.assert_allclose(xy, mark.xy.ravel(), rtol=1e-4, atol=1e-6, err_msg=mark.label)
    assert theirs["readout"] == json.loads(demo.view.frame["json"])["readout"]


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.stem)
def test_demos_cells_and_exercises_do_in_the_browser_what_they_do_in_the_kernel(
    course, visit, lesson
):
    page = visit(f"{course}lessons/{lesson.stem}.html")
    page.evaluate(LAST_FRAME)
    wait_for_python(page)
    for name, make in lesson.demos.items():
        demo = make()
        on_page = page.locator(f"#{name} .mlr-demo")
        for scene in demo.scenes:
            demo.show_scene(scene)
            on_page.get_by_role("button", name=scene, exact=True).click()
            settle(on_page)
            assert_same_frame(on_page, demo)

    # From the last to the first, so that each must find for itself what it needs.
    for cell in reversed(page.locator(".cell[data-runs]:not([hidden], :has(.demo))").all()):
        stored = cell.locator(".outputs").first.inner_text()
        assert run(cell).inner_text().split() == stored.split()
        if name := cell.get_attribute("data-exercise"):
            write(cell, f"{lesson.exercises[name].solution()}\nexercises.{name}.check({name})")
            expect(run(cell)).to_contain_text("Correct")

    page.set_viewport_size({"width": 390, "height": 800})
    if lesson.demos:
        settle(page.locator(".mlr-demo").first)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
