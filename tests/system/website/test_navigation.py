"""Getting around the site: links, the menu, and returning to the same place."""

import re

import pytest
from playwright.sync_api import expect

from tests.system.support.lesson_page import COIN, press, run, text_of, write
from tests.system.support.practice_steps import PHONE
from tools.browser import readout, type_number
from tools.site import wait_for_python

OPTIMIZERS = "lessons/08_optimizers.html"
DEVICES = pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "phone"])
COUNT_WORKERS = """window.workers = 0;
    window.Worker = class extends Worker { constructor(...given) { super(...given); workers++; } };
    undefined"""


def top_of(element):
    return element.evaluate("element => element.getBoundingClientRect().top")


def wait_until_laid_out(page, title):
    """Demos and editors come after the text, and change its height."""
    expect(page.locator("h1")).to_contain_text(title)
    expect(page.locator(".demo:not([data-painted])")).to_have_count(0)
    expect(page.locator(".cell[data-runs]:not(:has(.cm-editor))")).to_have_count(0)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")


def follow_in_menu(page, name):
    button = page.get_by_role("button", name="Contents")
    if button.is_visible():
        button.click()
    page.locator("#menu").get_by_role("link", name=name).click()


@DEVICES
def test_reload_back_and_forward_return_to_the_same_place(course, visit, device):
    page = visit(course + OPTIMIZERS, python=False, **device)
    wait_until_laid_out(page, "Optimizers")
    fold = page.locator(".prose details").last
    fold.locator("summary").click()
    page.mouse.wheel(0, 130)
    page.wait_for_timeout(300)
    top = top_of(fold)

    def check_the_place():
        wait_until_laid_out(page, "Optimizers")
        expect(fold).to_have_attribute("open", "")
        assert top_of(fold) == pytest.approx(top, abs=2)

    page.reload()
    check_the_place()
    follow_in_menu(page, "Further reading")
    expect(page.get_by_role("heading", name="Further reading")).to_be_in_viewport()
    page.go_back()
    check_the_place()
    follow_in_menu(page, "Softmax")
    wait_until_laid_out(page, "Softmax")
    assert page.evaluate("scrollY") == 0
    expect(page.locator("h1")).to_be_focused()
    follow_in_menu(page, "Exercises")
    page.go_back()
    page.go_back()
    check_the_place()
    page.go_forward()
    page.go_forward()
    wait_until_laid_out(page, "Softmax")
    assert 48 <= top_of(page.get_by_role("heading", name="Exercises", exact=True)) < 120


def test_one_python_serves_all_pages_and_keeps_their_variables_apart(course, visit):
    page = visit(f"{course}licences.html")
    page.evaluate(COUNT_WORKERS)
    follow_in_menu(page, "Maximum likelihood")
    cell = page.locator("#exercise-coin_map")
    write(cell, "secret = 7\nprint(secret)")
    expect(run(cell)).to_have_text("7")
    page.locator("a[rel=next]").click()
    expect(page).to_have_title(re.compile("Beta and Dirichlet"))
    other = page.locator("[data-exercise]").first
    write(other, "print(secret)")
    expect(run(other)).to_contain_text("NameError")
    page.get_by_role("link", name="mlreview").click()
    demo = page.locator(".opening .mlr-demo")
    type_number(demo, "prior β, for tails", "1")
    expect(readout(demo, "MAP")).to_have_text("0.5000")
    page.get_by_role("link", name="03 · Maximum likelihood").last.click()
    expect(text_of(cell).first).to_have_text("secret = 7")
    type_number(page.locator("#coin"), "prior α, for heads", "13")
    expect(readout(page.locator("#coin"), "MAP")).to_have_text("0.5714")
    assert page.evaluate("workers") == 1

    write(cell, "while True: pass")
    press(cell, "Run")
    follow_in_menu(page, "Beta and Dirichlet")
    write(other, "print(6 * 7)")
    expect(run(other)).to_have_text("42")
    wait_for_python(page)


def test_a_page_that_is_missing_or_of_another_build_is_loaded_by_the_browser(course, visit):
    page = visit(course + COIN, python=False)
    other_build = '<title>New</title><div id="page" data-build="assets-0"><h1>New</h1></div>'
    page.route("**/07_*", lambda route: route.fulfill(body=other_build, content_type="text/html"))
    page.evaluate("window.isOldDocument = true")
    follow_in_menu(page, "Softmax")
    expect(page.locator("h1")).to_have_text("New")
    assert page.evaluate("window.isOldDocument") is None
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Maximum likelihood")


@DEVICES
def test_a_lesson_shares_a_left_edge_and_its_menu_and_search_stay_in_reach(course, visit, device):
    page = visit(course + COIN, python=False, **device)
    wait_until_laid_out(page, "Maximum likelihood")
    edge = ".mlr-host" if device else ".demo"  # On a phone the frame lies in the margin.
    lefts = page.locator(f".prose, .code:visible, {edge}").evaluate_all(
        "parts => parts.map(part => part.getBoundingClientRect().left)"
    )
    assert len(set(lefts)) == 1
    cell = page.locator(".cell", has=page.locator("#coin"))
    expect(cell.locator(".demo-title")).to_have_text("Prior, likelihood and posterior of a coin")
    expect(cell.locator(".code")).to_be_hidden()
    cell.get_by_text("Code", exact=True).click()
    expect(text_of(cell)).to_have_text(["demos.coin()"])
    expect(page.get_by_role("button", name="Search")).to_be_in_viewport()
    follow_in_menu(page, "Summary")
    expect(page.locator("#menu [aria-current=location]")).to_have_text("Summary")
    expect(page.locator("#menu")).to_be_visible(visible=not device)


def test_an_added_cell_can_be_deleted_and_that_can_be_undone(course, visit):
    page = visit(course + COIN, python=False)
    added = page.locator("[id^=added-]")
    press(page.locator("#exercise-coin_map"), "Add a cell")
    write(added, "scratch = 1")
    press(added, "Delete this cell")
    expect(added).to_have_count(0)
    press(page.locator(".status"), "Undo")
    page.reload()
    expect(text_of(added)).to_have_text(["scratch = 1"])
    press(added, "Delete this cell")
    page.reload()
    wait_until_laid_out(page, "Maximum likelihood")
    expect(added).to_have_count(0)
