"""A file that is picked on the website goes to the worker, and nowhere else."""

from playwright.sync_api import expect

from tests.browser.test_every_demo import FAULTS
from tests.browser.test_own_file import check_a_large_file, check_a_spreadsheets_export
from tests.website.pages import run
from tests.website.test_own_notebooks import notebook

READ = """from pathlib import Path
Path("t.csv").write_text("a;b\\n1,5;2,5\\n0,5;3")
print(datasets.read_csv("t.csv", separator=";", decimal=",").y)
Path("t.csv").unlink()"""
WATCH_PROGRESS = """() => {
  const line = document.querySelector(".status .progress");
  window.progressSeen = [];
  new MutationObserver(() => progressSeen.push(line.textContent)).observe(line, {childList: true});
}"""


def test_a_picked_file_stays_in_the_browser(tmp_path, publish, visit):
    imports = "from mlreview_helpers import datasets, demos"
    cells = imports, "demos.judge_your_file()", "demos.choose_penalty()", READ
    site = publish(notebook(tmp_path / "own.ipynb", "Own", *cells))
    phone = {"viewport": {"width": 390, "height": 720}, "color_scheme": "dark"}
    page, requests = visit(f"{site}lessons/own.html", **phone), []
    page.context.on("request", lambda request: requests.append((request.method, request.url)))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    figure = page.locator("#judge_your_file")
    check_a_spreadsheets_export(figure.locator(".mlr-demo"))
    assert not figure.locator(".mlr-demo").evaluate(FAULTS)
    figure.get_by_role("button", name="Copy link").click()
    expect(figure.get_by_text("Copied. The link leaves out your file")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("set=%7B%7D")

    page.locator("#choose_penalty").scroll_into_view_if_needed()
    page.evaluate(WATCH_PROGRESS)
    check_a_large_file(page.locator("#choose_penalty .mlr-demo"), tmp_path)
    assert {"Reading the file.", "Fitted 40 of 85 models."} <= set(page.evaluate("progressSeen"))
    expect(page.locator(".status .progress")).to_be_hidden()
    expect(run(page.locator(".cell").last)).to_have_text("[2.5 3. ]")
    assert all(method == "GET" and "?" not in address for method, address in requests)
    assert "cellar" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
