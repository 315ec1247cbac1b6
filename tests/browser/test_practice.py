"""The practice notebook in a real JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import desk
from tests.practice.test_desk import SAMPLE
from tools import browser


@pytest.fixture
def server(chromium, tmp_path):
    """Each has a progress folder of its own."""
    with browser.serve("lab", str(tmp_path)) as running:
        yield running


def command(page, menu, name):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(f".lm-Menu [data-command='{name}']").click()


@pytest.mark.parametrize("width", [1280, 390])
def test_the_diagnostic_and_an_exam_that_outlives_its_kernel(page, server, width):
    def resized(to):
        page.set_viewport_size({"width": to, "height": 800})

    def with_a_new_kernel():
        resized(1280)
        command(page, "File", "docmanager:save")
        expect(page.locator(".jp-mod-dirty")).to_have_count(0)
        for session in page.request.get(server.address("api/sessions")).json():
            assert page.request.delete(server.address(f"api/sessions/{session['id']}")).ok
        start()

    def start():
        browser.open_notebook(page, server, "practice.ipynb")
        expect(page.get_by_text("Practice: a mock exam. Run this cell")).to_be_visible()
        browser.run_all_cells(page)
        if width < 600:
            page.keyboard.press("Control+b")  # The file browser would take most of the width.
        resized(width)

    start()
    desk.sit_the_diagnostic(page)
    desk.sit_a_mock_exam(page, with_a_new_kernel)


def test_a_derivation_its_link_and_progress_from_the_website(page, server):
    browser.open_notebook(page, server, "practice.ipynb")
    browser.run_all_cells(page)
    desk.work_a_derivation(page)
    sample = json.loads(SAMPLE.read_bytes())["entries"]
    progress = desk.import_progress(page, SAMPLE.read_bytes()[:-20])
    expect(progress).to_contain_text("cut short")
    page.evaluate("dispatchEvent(new Event('focus'))")  # As when the file dialog closes.
    desk.settle(progress)
    expect(progress).to_contain_text("cut short")
    # Larger than any one message that the server takes.
    desk.import_progress(page, SAMPLE.read_bytes().replace(b"[", b"[" + b" " * 11_000_000, 1))
    expect(progress).to_contain_text(f"Imported {len(sample)} new entries")
    *imported, own = desk.export_progress(page)["entries"]
    assert (imported, own["marks"]) == (sample, [False, True, True])

    problems = desk.desk_of(page, "problems")
    desk.press(problems, "Solution")
    problems.get_by_role("link", name="The maximum").click()
    expect(page.get_by_role("heading", name="The maximum")).to_be_in_viewport()
