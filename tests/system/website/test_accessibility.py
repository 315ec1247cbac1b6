"""axe-core's rules for contrast, names, roles and focus, on every sort of page."""

import pytest
from playwright.sync_api import expect

from tests.system.support.accessibility import violations
from tests.system.support.lesson_page import COIN
from tests.system.support.practice_steps import PHONE

LOOKS = pytest.mark.parametrize(
    "look", [{}, PHONE | {"color_scheme": "dark"}], ids=["wide and light", "phone and dark"]
)
PAGES = ["index.html", COIN, "lessons/14_judging_a_classifier.html", "lessons/formula_sheet.html"]
PAGES += ["gallery.html", "licences.html", "lecture.html?demo=coin"]
FOCUSED = """() => {
    const box = document.activeElement.getBoundingClientRect();
    const there = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return [document.activeElement.textContent, document.activeElement.contains(there)];
}"""


@LOOKS
def test_pages_pass_axe(course, visit, look):
    page = visit(course, python=False, **look)
    found = []
    for address in PAGES:
        page.goto(course + address)
        expect(page.locator(".demo:not([data-painted])")).to_have_count(0)
        expect(page.locator(".cell[data-runs]:not(:has(.cm-editor))")).to_have_count(0)
        found += [f"{address}: {violation}" for violation in violations(page)]
    assert not found, "\n".join(found)


def test_the_keyboard_goes_through_the_bar_and_the_menu_in_the_order_that_they_show(course, visit):
    page = visit(course + COIN, python=False, viewport={"width": 390, "height": 800})

    def press(key):
        page.keyboard.press(key)
        words, is_in_sight = page.evaluate(FOCUSED)
        assert is_in_sight, words
        return words

    assert [press("Tab"), press("Tab")] == ["Skip to the text", "Contents"]
    press("Enter")
    assert violations(page, "#menu") == []
    assert press("Tab") == "A coin from your pocket"
    assert press("Escape") == "Contents"
    assert [press("Tab") for _ in range(3)] == ["mlreview", "Practice", "Search"]
    page.locator("#coin .mlr-reset").focus()
    page.keyboard.type("/ridge")
    expect(page.get_by_role("dialog").locator("input")).to_have_value("ridge")
