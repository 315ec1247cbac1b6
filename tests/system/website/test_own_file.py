"""A file that is picked on the website goes to the worker, and nowhere else."""

import re

import pytest
from playwright.sync_api import expect

from tests.system.demos.test_every_demo import FAULTS
from tests.system.jupyter.test_own_file import check_a_large_file, check_a_spreadsheets_export
from tests.system.support.lesson_page import run, write
from tools.lessons import notebook_with

READ = """from pathlib import Path
from mlreview_helpers import datasets
Path("t.csv").write_text("a;b\\n1,5;2,5\\n0,5;3")
print(datasets.read_csv("t.csv", separator=";", decimal=",").y)
Path("t.csv").unlink()"""
WATCH_PROGRESS = """() => {
  const line = document.querySelector(".status .progress");
  window.progressSeen = [];
  new MutationObserver(() => progressSeen.push(line.textContent)).observe(line, {childList: true});
}"""


@pytest.fixture
def lesson_of(course, visit):
    """Open a demo's lesson on a phone. Afterwards, check that no request could carry a file."""
    requests = []

    def open_lesson(demo):
        page = visit(f"{course}lessons/{notebook_with('demos', demo).stem}.html")
        page.set_viewport_size({"width": 390, "height": 720})
        page.emulate_media(color_scheme="dark")
        page.on("request", lambda request: requests.append((request.method, request.url)))
        return page

    yield open_lesson
    assert all(method == "GET" and "?" not in address for method, address in requests)


def test_a_picked_file_stays_in_the_browser(lesson_of):
    page = lesson_of("judge_your_file")
    figure = page.locator("#judge_your_file")
    check_a_spreadsheets_export(figure.locator(".mlr-demo"))
    assert not figure.locator(".mlr-demo").evaluate(FAULTS)
    figure.get_by_role("button", name="Copy link").click()
    expect(figure.get_by_text("Copied. The link leaves out your file")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("set=%7B%7D")
    figure.get_by_role("button", name="Copy embed code").click()
    expect(figure.locator("figcaption")).to_contain_text(re.compile("your file.*this computer"))
    assert "cellar" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_large_file_shows_the_progress_of_its_fits(lesson_of, tmp_path):
    page = lesson_of("choose_penalty")
    page.locator("#choose_penalty").scroll_into_view_if_needed()
    page.evaluate(WATCH_PROGRESS)
    check_a_large_file(page.locator("#choose_penalty .mlr-demo"), tmp_path)
    assert {"Reading the file.", "Fitted 40 of 85 models."} <= set(page.evaluate("progressSeen"))
    expect(page.locator(".status .progress")).to_be_hidden()


def test_a_cell_can_write_a_file_and_read_it(scratch_cell):
    write(scratch_cell, READ)
    expect(run(scratch_cell)).to_have_text("[2.5 3. ]")
