"""The lessons in a real JupyterLab, started by `mlreview lab`."""

import shutil
import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from mlreview_helpers import demos
from tests.course import LESSONS, ROOT
from tests.system.support.pictures import wait_for_picture
from tools import browser
from tools.browser import control, hold_at_the_end, readout, type_number
from tools.waiting import TIMEOUT

SKETCH = "from tests.live.sampler import sketch\nsketch()"


@pytest.fixture
def run_cells(lab, request):
    def run(*cells, wait=True):
        name = f"{request.node.name}.ipynb"
        browser.write_notebook(lab.folder / name, "from mlreview_helpers import demos", *cells)
        lab.open(name)
        if wait:
            browser.run_all_cells(lab.page)
        else:
            browser.start_all_cells(lab.page)
        return lab.page.locator(".mlr-demo")

    return run


@pytest.fixture
def page(lab):
    return lab.page


@pytest.fixture
def new_page(chromium):
    """For a test of how JupyterLab starts."""
    with chromium.new_page() as page:
        page.set_default_timeout(TIMEOUT * 1000)
        yield page


def drag_to_the_end(page, handle):
    hold_at_the_end(handle)
    page.mouse.up()


def test_it_opens_on_lesson_00_and_wants_its_token(new_page, lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab.server.origin}/api/contents")
    new_page.goto(lab.server.url)
    expect(new_page.get_by_role("heading", name="00 · Start here")).to_be_visible()
    new_page.locator("#jp-main-statusbar").get_by_text("Idle").wait_for()
    assert new_page.locator(".jp-toast-message").count() == 0


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_committed_lesson_shows_its_figures_and_formulas_without_running(page, lab, path):
    cells = nbformat.read(path, 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    pictures = sum("image/png" in output.get("data", {}) for output in outputs)
    assert pictures > 0
    lab.open_without_kernel(path.name)
    expect(page.locator(".jp-OutputArea img")).to_have_count(pictures)
    page.wait_for_function(
        """() => [...document.querySelectorAll('.jp-RenderedMarkdown')]
                 .every(cell => cell.textContent && !cell.textContent.includes('$'))"""
    )
    assert page.locator("mjx-container").count() > 0
    assert page.locator("mjx-merror").all_inner_texts() == []
    # With a kernel, a stored widget would say "model not found".
    assert page.locator("[data-mime-type*=widget]").count() == 0


def test_cells_run_when_the_kernel_is_slow_to_start(new_page, lab):
    new_page.add_init_script(
        """const promptFetch = window.fetch;
        window.fetch = async (request, options) => {
            if (request.url?.includes('api/sessions'))
                await new Promise(resume => setTimeout(resume, 3000));
            return promptFetch(request, options);
        }"""
    )
    cells = "from mlreview_helpers import demos", "demos.coin()"
    browser.write_notebook(lab.folder / "slow.ipynb", *cells)
    browser.open_notebook(new_page, lab.server, "slow.ipynb")
    browser.start_all_cells(new_page)
    expect(readout(new_page.locator(".mlr-demo"), "MAP")).to_have_text("0.4000")


def test_run_a_lesson_and_drag_alpha(page, lab):
    shutil.copy(ROOT / "notebooks" / "03_mle_vs_map.ipynb", lab.folder / "my lesson.ipynb")
    lab.open("my lesson.ipynb")
    browser.run_all_cells(page)

    first = page.locator(".mlr-demo").first
    control(first, "heads h").press("ArrowRight")
    wait_for_picture(first, demos.likelihood(heads=5))

    coin = page.locator(".mlr-demo:not(.mlp-challenge *)", has_text="prior α, for heads")
    expect(readout(coin, "MAP")).to_have_text("0.4000")
    coin.evaluate(
        """demo => {
            window.heights = new Set();
            new ResizeObserver(() => heights.add(demo.offsetHeight)).observe(demo);
        }"""
    )
    hold_at_the_end(control(coin, "prior α, for heads"))
    wait_for_picture(coin, demos.coin(alpha=100))
    page.mouse.up()
    expect(readout(coin, "MAP")).to_have_text(f"{103 / 115:.4f}")
    assert page.evaluate("heights.size") == 1
    assert coin.bounding_box()["height"] < 590

    cell = page.locator(".jp-CodeCell", has=coin)
    assert cell.locator(".jp-OutputArea-child").count() == 1


def test_a_slow_demo_skips_to_the_last_value_of_a_drag(page, run_cells):
    demo = run_cells(
        """import time
from mlreview_helpers.live import Demo, Panel, slider
drawn = []
def draw(x):
    time.sleep(0.5)
    drawn.append(x)
    return {"x": x, "frames": len(drawn)}
panel = Panel(xlim=(0, 1), ylim=(0, 1))
Demo(panel, draw, controls={"x": slider("x", 0, 0, 100)}, description="")"""
    )
    demo.evaluate(
        """demo => document.addEventListener('pointerup', () => {
            window.framesAtRelease = Number(demo.querySelectorAll('dd')[1].textContent);
        }, true)"""
    )
    drag_to_the_end(page, control(demo, "x"))
    expect(readout(demo, "x")).to_have_text("100")
    assert int(readout(demo, "frames").inner_text()) - page.evaluate("framesAtRelease") <= 2


def test_typed_flips_with_a_mistake_and_then_corrected(run_cells):
    coin = run_cells("demos.coin()")
    box = control(coin, "flips")
    height = coin.bounding_box()["height"]
    box.fill("HTXH")
    expect(coin.get_by_role("alert")).to_contain_text("'X' at character 3")
    assert coin.bounding_box()["height"] == height
    box.fill("heads\n\ntails\ntails\nheads")
    wait_for_picture(coin, demos.coin(flips="HTTH"))
    expect(coin.locator(".mlr-error")).to_be_empty()


def test_a_value_between_two_stops_survives_the_browser(run_cells):
    demo = run_cells("demos.mle_against_map(truth=1 / 3, strength=7)")
    control(demo, "prior's peak m").press("ArrowLeft")
    wait_for_picture(demo, demos.mle_against_map(truth=1 / 3, strength=7, guess=0.49))


def test_the_browser_does_not_undo_a_set(page, run_cells):
    demo = run_cells("demo = demos.coin()\ndemo", "demo.set(alpha=20)")
    control(demo, "prior β, for tails").press("ArrowRight")
    wait_for_picture(demo, demos.coin(alpha=20, beta=5.5))

    # Now that the sliders are on screen, two moves at once.
    page.locator(".jp-CodeCell .cm-content").last.fill("demo.set(alpha=33); demo.set(alpha=1)")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-InputPrompt").last).to_have_text("[4]:")
    control(demo, "prior β, for tails").press("ArrowRight")
    wait_for_picture(demo, demos.coin(alpha=1, beta=6))

    hold_at_the_end(control(demo, "prior α, for heads"))
    wait_for_picture(demo, demos.coin(alpha=100, beta=6))


def test_the_play_button_runs_to_the_end(run_cells):
    demo = run_cells("demos.flip_by_flip(flips='HHTHH', seen=0)")
    demo.get_by_role("button", name="play").click()
    expect(readout(demo, "posterior")).to_have_text("Beta(5, 2)")


def test_a_slider_moved_while_another_cell_is_drawing(page, lab, run_cells):
    coin = run_cells(
        "demos.coin()",
        """import time
from pathlib import Path
deadline = time.monotonic() + 300
other = demos.beta_shapes()
first = other.figure.file("png")
print("bu" + "sy")
while not Path("stop").exists():
    assert time.monotonic() < deadline
    other.set(alpha=9)
    other.reset()
    assert other.figure.file("png") == first
print("fini" + "shed")""",
        wait=False,
    )
    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs.last).to_contain_text("busy")
    drag_to_the_end(page, control(coin, "prior β, for tails"))
    (lab.folder / "stop").touch()
    wait_for_picture(coin, demos.coin(beta=100))
    expect(outputs.last).to_contain_text("finished")


def test_keys_and_drags_in_a_demo_are_not_taken_by_the_notebook(page, run_cells):
    demo = run_cells(f"import sys; sys.path.append({str(ROOT)!r})", SKETCH, "'below'")
    ring = demo.get_by_role("slider", name="drag x and y")
    browser.drag(demo, browser.centre(ring), 1000, 0)
    expect(readout(demo, "x")).to_have_text("8.0000")
    for key in ("ArrowDown", "ArrowDown", "d", "d", "x"):
        page.keyboard.press(key)
    expect(readout(demo, "y")).to_have_text("3")
    control(demo, "y").press("ArrowUp")
    expect(readout(demo, "y")).to_have_text("4")
    type_number(demo, "x", "-12.5")
    expect(readout(demo, "x")).to_have_text("−12.50")
    assert page.locator(".jp-CodeCell").count() == 4


def test_a_narrow_window_keeps_the_picture_in_sight_or_stacks_its_panels(page, run_cells):
    demo = run_cells("demos.likelihood()")
    page.set_viewport_size({"width": 700, "height": 600})
    browser.settle(demo)
    demo.locator(".mlr-readout").evaluate("part => part.scrollIntoView({block: 'center'})")
    expect(demo.locator(".mlr-picture")).to_be_in_viewport(ratio=0.99)
    demo.get_by_role("button", name="large picture").click()
    browser.settle(demo)
    wait_for_picture(demo, demos.likelihood())
    upper, lower = (panel.bounding_box() for panel in demo.locator(".mlr-panel").all())
    assert upper["x"] == lower["x"]
    assert min(upper["width"], 1.5 * upper["height"]) > 220


def test_a_saved_demo_is_live_after_a_reload_and_a_still_with_its_settings_elsewhere(
    page, lab, run_cells, request
):
    coin = run_cells("demos.coin()")
    path = lab.folder / f"{request.node.name}.ipynb"
    type_number(coin, "prior α, for heads", "7.25")
    control(coin, "flips").fill("HHHHT")
    expect(readout(coin, "heads, tails")).to_have_text("4, 1")
    page.wait_for_timeout(500)
    with page.expect_response(lambda response: "/checkpoints" in response.url):
        control(coin, "flips").press("Control+s")
    still, _ = nbformat.read(path, 4).cells[1].outputs
    expected = demos.coin(alpha=7.25, flips="HHHHT")
    assert still.data == {
        kind: expected._repr_mimebundle_()[0][kind] for kind in ("image/png", "text/plain")
    }

    lab.reload()
    lab.open(path.name)
    control(coin, "prior β, for tails").press("ArrowRight")
    wait_for_picture(coin, demos.coin(alpha=7.25, beta=5.5, flips="HHHHT"))
    assert page.locator(".jp-OutputArea-child").count() == 1

    shutil.copy(path, lab.folder / "copy.ipynb")
    lab.close_notebooks()
    lab.open("copy.ipynb")
    expect(page.locator(".jp-OutputArea img")).to_be_visible()
    expect(page.locator(".jp-OutputArea-child").last).to_contain_text("prior α, for heads: 7.25")
    expect(page.locator(".jp-OutputArea-child").last).to_contain_text("flips: HHHHT")


def test_saved_settings_outlast_a_failed_run_a_new_kernel_and_another_move(
    page, lab, run_cells, request
):
    coin = run_cells("demos.coin()")
    name = f"{request.node.name}.ipynb"
    unsaved = page.locator(".lm-TabBar-tab.jp-mod-dirty")

    def save():
        with page.expect_response(lambda response: "/checkpoints" in response.url):
            browser.choose_in_menu(page, "File", "docmanager:save")
        expect(unsaved).to_have_count(0)

    def reopen_with_a_new_kernel():
        save()
        lab.reset()
        lab.open(name)

    save()
    control(coin, "prior α, for heads, as a number").fill("7.25")
    expect(unsaved).to_have_count(1)
    control(coin, "flips").fill("HHHHT")
    browser.settle(coin)
    page.wait_for_timeout(500)

    reopen_with_a_new_kernel()
    page.locator(".jp-CodeCell .cm-content").last.press("Control+Enter")
    expect(page.locator(".jp-OutputArea-output")).to_contain_text("NameError")

    reopen_with_a_new_kernel()
    browser.run_all_cells(page)
    wait_for_picture(coin, demos.coin())
    type_number(coin, "prior β, for tails", "9")
    page.wait_for_timeout(500)

    browser.run_all_cells(page)
    coin.get_by_role("button", name="restore my saved settings").click()
    wait_for_picture(coin, demos.coin(beta=9))
    coin.get_by_role("button", name="restore my earlier settings").click()
    wait_for_picture(coin, demos.coin(alpha=7.25, flips="HHHHT"))


def test_settings_that_are_only_listed_below_a_still_can_be_restored(page, lab):
    browser.write_notebook(lab.folder / "old.ipynb", "from mlreview_helpers import demos")
    notebook = nbformat.read(lab.folder / "old.ipynb", 4)
    notebook.cells += nbformat.read(ROOT / "tests" / "samples" / "saved-demo-v1.json", 4).cells
    nbformat.write(notebook, lab.folder / "old.ipynb")
    lab.open("old.ipynb")
    browser.run_all_cells(page)
    page.get_by_role("button", name="restore my saved settings").click()
    wait_for_picture(page.locator(".mlr-demo"), demos.coin(flips="HHHHT"))
