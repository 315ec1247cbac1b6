"""The record in a real JupyterLab, and in a kernel that a program runs."""

from playwright.sync_api import expect

from mlreview_helpers.notebook_files import run_in_new_kernel
from tests.problems.test_record import RECORD, load
from tests.system.support import practice_steps
from tools import browser

SOLVE = """from mlreview_helpers import exercises
exercises.coin_nll.check(exercises.coin_nll.reference)"""


def test_a_pass_is_recorded_and_code_from_the_website_can_be_copied(lab):
    page, sample = lab.page, load(RECORD)
    cells = SOLVE, "from mlreview_helpers import practice\npractice.progress()"
    browser.write_notebook(lab.folder / "my record.ipynb", *cells)
    lab.open("my record.ipynb")
    browser.run_all_cells(page)
    view = practice_steps.view_of(page, "progress")
    row = view.locator("li", has_text="03 ·")
    expect(row).to_contain_text("Exercises 1 of")
    practice_steps.import_progress(page, RECORD.read_bytes())
    expect(row).to_contain_text("Exercises 2 of")
    expect(view).to_contain_text("Lessons read 1 of 2")  # The record's exam has two lessons.
    row.get_by_role("checkbox").uncheck()
    expect(view).to_contain_text("Lessons read 0 of 2")

    view.get_by_text("Your code from the website").click()
    texts = [cell["text"] for cell in sample["code"]]
    expect(view.locator("pre")).to_have_text(texts)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    view.get_by_role("button", name="Copy").last.click()
    expect(view).to_contain_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == texts[-1]
    assert practice_steps.export_progress(page)["code"] == sample["code"]

    row.get_by_role("link").click()
    expect(page.get_by_role("heading", name="Maximum likelihood and MAP")).to_be_in_viewport()


def test_a_notebook_that_a_program_runs_records_nothing(tmp_path, progress_folder):
    browser.write_notebook(tmp_path / "solved.ipynb", SOLVE)
    [cell] = run_in_new_kernel(tmp_path / "solved.ipynb").cells
    assert cell.outputs[0].data["text/plain"].startswith("Correct")
    assert not progress_folder.exists()
