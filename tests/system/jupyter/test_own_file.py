"""Picking a CSV file in a real JupyterLab, and in the lecture view."""

import numpy as np
from playwright.sync_api import expect

from mlreview_helpers import demos
from tests.lessons.shared.test_own_files import wine_csv
from tests.system.jupyter.test_lecture import MISFITS
from tools import browser
from tools.browser import control, readout

MARKUP = "<img src=x>"


def pick(demo, name, text):
    with demo.page.expect_file_chooser() as dialog:
        demo.get_by_role("button", name="pick a CSV file").click()
    dialog.value.set_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def check_a_spreadsheets_export(demo):
    """What holds for `judge_your_file` in every host."""
    text = wine_csv(("red", MARKUP, "white")).replace(",", ";").replace(".", ",")
    pick(demo, "cellar.csv", text.replace(";1,71;", ";l,71;", 1).replace(";2,43;", ";2,4,3;", 1))
    problems = demo.get_by_role("alert")
    expect(problems).to_contain_text("Row 2, column B (“malic_acid”) holds “l,71”")
    expect(problems).to_contain_text("Row 2, column C (“ash”) holds “2,4,3”")
    expect(demo.locator("dd, .mlr-marks [data-kind]")).to_have_count(0)
    expect(demo.get_by_role("cell").first).to_have_text("alcohol")
    assert problems.bounding_box()["y"] < demo.get_by_role("table").bounding_box()["y"]
    control(demo, "ignore").focus()
    problems.get_by_role("combobox", name="ignore").select_option("malic_acid")
    expect(problems).not_to_contain_text("malic_acid”")
    problems.get_by_role("combobox", name="ignore").select_option("ash")
    expect(demo).to_contain_text("Columns left out: “malic_acid”, “ash” (ignored).")
    expect(control(demo, "ignore")).to_be_focused()
    expect(readout(demo, "held-out rows")).to_have_text("45")
    expect(demo.get_by_role("cell", name="14.23")).to_be_visible()
    control(demo, "positive class").select_option(MARKUP)
    expect(demo.locator(".mlr-legend")).to_contain_text(MARKUP)
    assert demo.locator("img").count() == 0


def check_a_large_file(demo, folder):
    """It is larger than one message to Jupyter's server may be. `demo` is `choose_penalty`."""
    path = folder / "large.csv"
    rows = np.random.default_rng(0).normal(size=(100_000, 6))
    rows[:, -1] += rows[:, 0]
    np.savetxt(path, rows, "%.16f", ",", header="a,b,c,d,e,y", comments="")
    assert path.stat().st_size > 10 * 2**20
    demo.locator("[type=file]").set_input_files(path)
    expected = demos.choose_penalty(file=path).readout["its test error"]
    expect(readout(demo, "training, test rows")).to_have_text("75,000, 25,000")
    expect(readout(demo, "its test error")).to_have_text(f"{expected:.4f}")
    path.write_bytes(bytes(25_000_001))
    demo.locator("[type=file]").set_input_files(path)
    expect(demo.get_by_role("alert")).to_contain_text("the limit is 25 MB")
    expect(demo.locator("dd")).to_have_count(0)


def test_in_jupyterlab(lab, tmp_path):
    page = lab.page
    path = lab.folder / "own.ipynb"
    cells = "demos.judge_your_file()", "demos.choose_penalty()"
    browser.write_notebook(path, "from mlreview_helpers import demos", *cells)
    lab.open(path.name)
    browser.run_all_cells(page)
    check_a_spreadsheets_export(page.locator(".mlr-demo").first)
    check_a_large_file(page.locator(".mlr-demo").nth(1), tmp_path)
    with page.expect_response(lambda response: "/checkpoints" in response.url):
        page.keyboard.press("Control+s")
    saved = path.read_text(encoding="utf-8")
    assert "cellar.csv" in saved
    assert "14,23" not in saved and "14.23" not in saved


def test_in_the_lecture_view(page, lecture_server):
    page.goto(lecture_server.address("?demo=judge_your_file"))
    page.get_by_role("button", name="reveal").click()
    check_a_spreadsheets_export(demo := page.locator(".mlr-demo"))
    browser.type_number(demo, "threshold", "0.25")
    page.wait_for_url("**/*0.25*")
    assert page.url.endswith("set=%7B%22threshold%22%3A0.25%7D")
    assert not page.evaluate(MISFITS)
