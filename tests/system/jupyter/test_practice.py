"""The practice notebook in a real JupyterLab."""

import datetime
import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.course import ROOT
from tests.problems.calls import SAMPLE
from tests.system.support import form_steps, practice_steps
from tools import browser


@pytest.fixture
def notebook(lab):
    """The name of a new copy of the practice notebook."""
    shutil.copy(ROOT / "notebooks" / "practice.ipynb", lab.folder / "my practice.ipynb")
    return "my practice.ipynb"


@pytest.mark.parametrize("width", [1280, 390])
def test_the_diagnostic_and_an_exam_that_outlives_its_kernel(lab, notebook, width):
    page = lab.page

    def with_a_new_kernel():
        page.set_viewport_size({"width": 1280, "height": 800})
        with page.expect_response(lambda response: "/checkpoints" in response.url):
            browser.choose_in_menu(page, "File", "docmanager:save")
        expect(page.locator(".jp-mod-dirty")).to_have_count(0)
        lab.reset()
        start()

    def start():
        lab.open(notebook)
        expect(page.get_by_text("Practice: a mock exam. Run this cell")).to_be_visible()
        browser.run_all_cells(page)
        if width < 600:
            page.keyboard.press("Control+b")  # The file browser would take most of the width.
        page.set_viewport_size({"width": width, "height": 800})

    start()
    practice_steps.take_the_diagnostic(page)
    practice_steps.take_a_mock_exam(page, with_a_new_kernel)


def test_each_form_by_keyboard_and_a_round_of_cards(lab, notebook):
    lab.open(notebook)
    browser.run_all_cells(lab.page)
    form_steps.work_each_form(lab.page, interrupt=lambda: None)
    form_steps.play_a_round(lab.page, interrupt=lambda: None)


def test_a_derivation_its_link_and_progress_from_the_website(lab, notebook):
    page = lab.page
    lab.open(notebook)
    browser.run_all_cells(page)
    practice_steps.work_a_derivation(page)
    sample = json.loads(SAMPLE.read_bytes())["entries"]
    progress = practice_steps.import_progress(page, SAMPLE.read_bytes()[:-20])
    expect(progress).to_contain_text("cut short")
    page.evaluate("dispatchEvent(new Event('focus'))")  # As when the file dialog closes.
    practice_steps.settle(progress)
    expect(progress).to_contain_text("cut short")
    # Larger than any one message that the server takes.
    practice_steps.import_progress(
        page, SAMPLE.read_bytes().replace(b"[", b"[" + b" " * 11_000_000, 1)
    )
    expect(progress).to_contain_text(f"Imported {len(sample)} new entries")
    *imported, own = practice_steps.export_progress(page)["entries"]
    assert (imported, own["marks"]) == (sample, [False, True, True])

    problems = practice_steps.view_of(page, "problems")
    practice_steps.press(problems, "Solution")
    problems.get_by_role("link", name="The maximum").click()
    expect(page.get_by_role("heading", name="The maximum")).to_be_in_viewport()


def test_a_plan_from_a_cell_opens_its_tasks_in_place_and_its_readings_in_the_lesson(lab):
    page = lab.page
    date = datetime.date.today() + datetime.timedelta(days=9)
    cell = f'from mlreview_helpers import practice\npractice.plan("MAP", date="{date}", minutes=45)'
    browser.write_notebook(lab.folder / "my plan.ipynb", cell)
    lab.open("my plan.ipynb")
    browser.run_all_cells(page)
    view = practice_steps.view_of(page, "plan")
    expect(view.get_by_label("03 ·")).to_be_checked()
    practice_steps.press(view, "Make my plan")
    view.get_by_role("button", name="A round of cards").click()
    expect(view).to_contain_text("Card 1 of 10")
    expect(view.locator(".mlp-today")).to_have_count(0)
    practice_steps.press(view, "Back to the plan")
    view.get_by_role("link", name="Read 03 ·").click()
    expect(page.get_by_role("heading", name="03 · Maximum likelihood and MAP")).to_be_in_viewport()
