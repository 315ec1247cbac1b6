"""The built course, under a sub-path on a plain server."""

import io
import json
import re
from importlib.metadata import version
from urllib.parse import quote, unquote, urljoin, urlparse
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect

from mlreview_helpers import demos, exercises
from tests.course import ROOT
from tests.system.jupyter.test_lecture import check_the_lecture_page, misfits_of_every_demo
from tests.system.support.lesson_page import COIN, REFUSE_STORAGE, run, text_of, write
from tests.system.support.pictures import wait_for_picture
from tools import browser
from tools.browser import control, readout, type_number
from tools.lessons import notebook_with


def test_every_demo_and_exercise_is_on_a_page_and_every_link_leads_somewhere(built_course):
    pages = {path: path.read_text(encoding="utf-8") for path in built_course.rglob("*.html")}
    everything = "".join(pages.values())
    assert set(demos.catalog()) <= set(re.findall(r'class="demo" id="([^"]+)"', everything))
    assert set(exercises.catalog()) == set(re.findall(r'data-exercise="(\w+)"', everything))
    assert "formula-error" not in everything
    assert str(ROOT) not in everything
    check_links(built_course)


def check_links(site):
    pages = {path: path.read_text(encoding="utf-8") for path in site.rglob("*.html")}
    for path, html in pages.items():
        for link in re.findall(r'(?:href|src)="(?!data:|https:)([^"]*)"', html):
            target = urlparse(urljoin(path.as_uri(), link))
            file = ROOT / unquote(target.path)
            assert file.exists(), (path.name, link)
            assert not target.fragment or f'id="{unquote(target.fragment)}"' in pages[file], link


@pytest.mark.parametrize("address", [COIN, "index.html", "gallery.html", "licences.html"])
def test_a_page_is_readable_on_a_phone_without_javascript(course, visit, address):
    phone = {"viewport": {"width": 390, "height": 800}, "color_scheme": "dark"}
    page = visit(course + address, java_script_enabled=False, **phone)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 17, 17)"
    if address == COIN:
        expect(page.locator("math").first).to_be_visible()
        expect(page.locator("#coin img")).to_be_visible()
        assert "MAP: 0.4000" in page.locator("#coin pre").inner_text()
        assert "runs in Jupyter" in page.locator(".cell:not([data-runs])").inner_text()


def test_a_lessons_problem_leads_to_the_section_that_teaches_it(course, visit):
    page = visit(course + COIN)
    page.get_by_role("heading", name="On paper").scroll_into_view_if_needed()
    page.locator(".mlp-view").get_by_role("button", name="Solution").click()
    page.locator(".mlp-view").get_by_role("link", name="Predicting the next flip").click()
    expect(page.get_by_role("heading", name="Predicting the next flip")).to_be_in_viewport()


def test_a_copied_link_gives_the_same_picture(course, visit):
    lesson = f"{course}lessons/05_linear_regression.html"
    page = visit(lesson)
    bowl = page.locator("#least_squares_bowl .mlr-demo")
    type_number(bowl, "slope w", "1/3")
    browser.drag(bowl, browser.centre(control(bowl, "drag points")), 30, -120)
    page.locator("#least_squares_bowl").get_by_role("button", name="Copy link").click()
    expect(page.locator("#least_squares_bowl figcaption")).to_contain_text("Copied")
    other = visit(page.evaluate("navigator.clipboard.readText()")).locator("#least_squares_bowl")
    expect(other.locator("dl")).to_have_text(bowl.locator("dl").text_content())
    expect(other).to_be_in_viewport()
    assert (
        other.locator(".mlr-marks").first.inner_html()
        == bowl.locator(".mlr-marks").first.inner_html()
    )


def test_a_failed_start_is_explained_and_moves_and_a_link_wait_for_the_next(course, visit, host):
    host.refuses = ".wasm"
    page = visit(course + COIN)
    figure = page.locator("#coin")
    expect(page.locator(".status")).to_contain_text("Python could not start. pyodide.asm.wasm")
    control(figure, "prior α, for heads").press("ArrowRight")
    control(figure, "flips").fill("HHHT")
    figure.get_by_role("button", name="Copy link").click()
    expect(figure.locator("figcaption")).to_contain_text("Not copied yet")
    host.refuses = None
    page.locator(".status").get_by_role("button", name="Try again").click()
    expect(page.locator(".status")).to_contain_text("Python is starting")
    expect(figure.locator("figcaption")).to_contain_text("Copied.")
    wait_for_picture(figure.locator(".mlr-demo"), demos.coin(alpha=5.5, flips="HHHT"))
    assert "HHHT" in page.evaluate("navigator.clipboard.readText()")


def test_a_version_1_link_opens_and_a_damaged_one_says_so(course, visit):
    link = (ROOT / "tests" / "samples" / "link-v1.txt").read_text(encoding="utf-8").strip()
    page = visit(course + link)
    coin = page.locator("#coin .mlr-demo")
    wait_for_picture(coin, demos.coin(alpha=7.25, flips="HHHHT"))

    def follow(values):
        page.goto(f"{course}{COIN}#demo=coin&v=1&set={quote(json.dumps(values))}")

    follow({"flips": "<img src=x onerror=alert(1)>"})
    expect(control(coin, "flips")).to_have_value("<img src=x onerror=alert(1)>")
    expect(coin.locator(".mlr-error")).not_to_be_empty()
    assert coin.locator("img").count() == 0
    for values, cause in (
        ({"alpha": "__import__('os')"}, "one finite number"),
        ({"x": 1}, "no control"),
    ):
        follow(values)
        expect(coin.locator(".mlr-caption")).to_contain_text(cause)
    page = visit(course + link[:-9])
    expect(page.locator(".status")).to_contain_text("damaged or cut short")
    expect(readout(page.locator("#coin"), "MAP")).to_have_text("0.4000")


def test_an_endless_loop_is_stopped_and_loses_nothing(course, visit):
    page = visit(course + COIN)
    coin, cell = page.locator("#coin .mlr-demo"), page.locator("#exercise-coin_nll")
    type_number(coin, "prior α, for heads", "20")
    write(cell, "while True: print(heads)")
    page.keyboard.press("Shift+Enter")
    control(coin, "prior β, for tails").press("ArrowRight")
    page.locator(".status").get_by_role("button", name="Stop").click()
    expect(cell).to_contain_text("Stopped")
    wait_for_picture(coin, demos.coin(alpha=20, beta=5.5))

    page.reload()
    expect(text_of(cell)).to_have_text(["while True: print(heads)"])
    type_number(coin, "prior α, for heads", "7")
    later = page.locator("#exercise-coin_map")
    write(later, "print(heads)\n1 / 0")
    expect(run(later)).to_contain_text(re.compile(r"^4.*line 2.*ZeroDivisionError", re.DOTALL))


def test_hints_solutions_and_an_edited_demo(course, visit):
    page = visit(course + COIN)
    cell = page.locator("#exercise-coin_map")
    for number in (1, 2):
        cell.get_by_role("button", name="Hint").click()
        expect(cell).to_contain_text(f"Hint {number} of")
    cell.get_by_role("button", name="Solution").click()
    expect(cell.locator("pre.lines >> nth=-1")).to_have_text(exercises.coin_map.solution())

    cell = page.locator(".cell", has=page.locator("#coin"))
    write(cell, "demos.coin(flips=flips[:5], alpha=2)")
    coin = run(cell).locator(".mlr-demo")
    wait_for_picture(coin, demos.coin(flips="00110", alpha=2))
    control(coin, "prior β, for tails").press("ArrowRight")
    wait_for_picture(coin, demos.coin(flips="00110", alpha=2, beta=5.5))


def test_answers_reach_a_second_tab_a_file_and_a_notebook(course, visit):
    page = visit(course + COIN, python=False)
    other = visit(course + COIN, beside=page, python=False)
    write(page.locator("#exercise-coin_nll"), "first = 'é'")
    write(other.locator("#exercise-coin_map"), "second = 2")
    expect(text_of(other.locator("#exercise-coin_nll"))).to_have_text(["first = 'é'"])
    page.locator("#exercise-coin_map").get_by_role("button", name="Add a cell").click()
    page.keyboard.type("third = 3")

    with page.expect_download() as notebook:
        page.get_by_role("link", name="Download as a notebook").click()
    notebook = nbformat.read(notebook.value.path(), 4)
    nbformat.validate(notebook)
    sources = [cell.source for cell in notebook.cells]
    assert sources[sources.index("second = 2") + 1] == "third = 3"
    original = nbformat.read(notebook_with("demos", "coin"), 4)
    assert len(sources) == len(original.cells) + 2  # the added cell, and one that installs

    with page.expect_download() as exported:
        page.get_by_role("button", name="Export my record").click()
    elsewhere = visit(course + COIN, python=False)
    write(elsewhere.locator("#exercise-coin_nll"), "mine = 0")
    for _ in range(2):
        elsewhere.locator("[type=file]").set_input_files(exported.value.path())
    edits = elsewhere.locator(".cm-line", has_text=re.compile(r"^(mine|first|second|third) = "))
    expect(edits).to_have_text(["mine = 0", "first = 'é'", "second = 2", "third = 3"])


def test_a_version_1_file_of_answers_is_taken_and_a_bad_one_is_not(course, visit):
    page = visit(course + COIN)
    sample = ROOT / "tests" / "samples" / "answers-v1.json"
    text = sample.read_text(encoding="utf-8")
    bad = {text[:-20]: "cut short", text.replace('"version": 1', '"version": 2'): "newer version"}
    for contents, cause in bad.items():
        file = {"name": "a.json", "mimeType": "application/json", "buffer": contents.encode()}
        page.locator("[type=file]").set_input_files(file)
        expect(page.locator("footer")).to_contain_text(cause)
    page.locator("[type=file]").set_input_files(sample)
    expect(text_of(page.locator("#exercise-coin_map")).nth(1)).to_contain_text("heads + alpha")
    expect(run(page.locator("#exercise-coin_map"))).to_contain_text("Correct")


def test_a_browser_that_refuses_to_store_says_so_and_can_still_export(course, visit):
    page = visit(course + COIN, python=False)
    page.evaluate(REFUSE_STORAGE)
    write(page.locator("#exercise-coin_nll"), "precious = 1")
    expect(page.locator(".status")).to_contain_text("refuses to store")
    with page.expect_download() as exported:
        page.get_by_role("button", name="Export my record").click()
    assert "precious" in exported.value.path().read_text(encoding="utf-8")
    page.locator("[type=file]").set_input_files(ROOT / "tests" / "samples" / "answers-v1.json")
    expect(page.locator("footer")).to_contain_text("They could not be stored")


def test_a_downloaded_notebook_installs_the_wheel_that_the_site_hosts(course, visit, host):
    host.sent = []
    page = visit(course + COIN, service_workers="allow")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a notebook").click()
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    wheel = f"{course}wheel/mlreview-{version('mlreview')}-py3-none-any.whl"
    assert first.source.endswith(f'%pip install --quiet {{options}} "{wheel}"')
    expect(page.locator("#offline")).to_contain_text("Saved for use offline")
    assert not [address for address, _ in host.sent if address.endswith(".whl")]
    with ZipFile(io.BytesIO(page.request.get(wheel).body())) as archive:
        assert "mlreview_helpers/live/static/demo.js" in archive.namelist()


def test_the_lecture_page(course, visit):
    page = visit(f"{course}lecture.html?demo=coin")
    check_the_lecture_page(page)
    assert not misfits_of_every_demo(page, "math >> nth=0", most_scenes=1)


def test_the_lecture_shows_a_code_only_for_an_address_that_the_hall_can_reach(course, visit):
    address = f"{course}lecture.html#demo=coin"
    page = visit(address, python=False)
    page.get_by_role("button", name="QR code").click()
    expect(page.get_by_role("dialog")).to_contain_text("Only this computer")

    # The tests' Chromium takes this name for 127.0.0.1, so nothing leaves the machine.
    page = visit(address.replace("127.0.0.1", "hall.test"), python=False)
    page.get_by_role("button", name="QR code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()


def test_version_1_links_to_slides_open_with_as_much_revealed(course, visit):
    asked, half_solved = (ROOT / "tests/samples/slide-links-v1.txt").read_text("utf-8").split()
    page = visit(course + asked)
    expect(
        control(demo := page.locator(".mlr-demo"), "prior α, for heads, as a number")
    ).to_have_value("7.25")
    expect(demo).to_have_attribute("data-hides-answer", "")
    page.goto(course + half_solved)
    expect(page.get_by_text("So the posterior is")).to_be_visible()
    expect(page.get_by_text("which here is").first).to_be_hidden()
