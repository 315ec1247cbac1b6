"""The lecture view in a real Voilà, started by `mlreview lecture`."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from mlreview_helpers import demos
from tests.browser.painted import wait_for_picture
from tools import browser
from tools.browser import control, hold_at_the_end, readout

NEXT_PAINT = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
MISFITS = """() => {
    const view = document.querySelector('.mlr-lecture');
    const boxes = view.querySelectorAll(
        '.widget-label, button, .mlr-control, .mlr-side, .mlr-readout dl, .widget-html-content');
    const cramped = [document.documentElement, view, ...boxes].filter(box =>
        box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 2);
    const top = view.querySelector('.mlr-bar').getBoundingClientRect().bottom;
    const bottom = view.querySelector('.mlr-stage').getBoundingClientRect().top;
    const spilling = [...view.querySelectorAll('h1, mjx-container')].filter(part => {
        const box = part.getBoundingClientRect();
        return box.top < top - 2 || box.bottom > bottom + 2;
    });
    return [...cramped, ...spilling].map(box => box.className || box.tagName);
}"""


@pytest.fixture(scope="module")
def server(chromium):
    with browser.serve("lecture", "coin") as running:
        yield running


def test_it_wants_its_token(server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server.origin}/api/kernels/0000-0-0-0-0")
    with urllib.request.urlopen(server.origin) as answer:
        assert "/login" in answer.url


def test_it_opens_on_the_named_demo_and_works_from_the_keyboard(page, server):
    page.goto(server.url)
    demo = page.locator(".mlr-demo")
    expect(readout(demo, "MAP")).to_have_text("0.4000")
    assert "import" not in page.locator("body").inner_text()

    alpha = control(demo, "prior heads α")
    for _ in range(10):
        if not alpha.evaluate("handle => handle === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    moved = demos.coin(alpha=5.5)
    wait_for_picture(demo, moved)

    page.keyboard.press("PageDown")
    wait_for_picture(demo, demos.mle_against_map())
    page.keyboard.press("PageUp")
    wait_for_picture(demo, moved)
    page.keyboard.press("3")
    expect(readout(demo, "MAP")).to_have_text("0.4600")
    page.keyboard.press("0")
    expect(readout(demo, "MAP")).to_have_text("0.4000")
    control(demo, "flips").press("1")
    expect(readout(demo, "heads, tails")).to_have_text("5, 8")

    page.get_by_label("lesson").select_option(value="04 · Beta and Dirichlet")
    wait_for_picture(demo, demos.beta_shapes())


def test_the_picture_follows_a_drag_before_it_ends_also_on_return(page, server):
    page.goto(server.url)
    demo = page.locator(".mlr-demo")
    hold_at_the_end(control(demo, "prior heads α"))
    wait_for_picture(demo, demos.coin(alpha=100))
    page.mouse.up()
    page.keyboard.press("PageDown")
    wait_for_picture(demo, demos.mle_against_map())
    page.keyboard.press("PageUp")
    hold_at_the_end(control(demo, "prior tails β"))
    wait_for_picture(demo, demos.coin(alpha=100, beta=100))


def test_a_wrong_name_in_the_address_is_shown_as_text(page, server):
    page.goto(server.address("?demo=<b>"))
    expect(page.locator("h1")).to_contain_text("There is no demo '<b>'")


def test_every_demo_and_scene_fits_both_screens_with_no_network(page, server):
    fetched, misfits = [], {}
    page.on("requestfinished", lambda request: fetched.append(request.url))
    page.on("requestfailed", lambda one: one.failure == "csp" or fetched.append(one.url))
    page.goto(server.address(f"?demo={next(iter(demos.catalog()))}"))
    for name, function in demos.catalog().items():
        expected = function()
        expect(page.locator("h1")).to_have_text(expected.question)
        expect(page.get_by_role("group", name=expected.description)).to_be_visible()
        expect(page.locator(".mlr-formula mjx-container")).to_be_visible()
        assert page.locator("mjx-merror").count() == 0, name
        for number, (scene, setting) in enumerate(expected.scenes.items(), start=1):
            page.keyboard.press(str(number))
            expect(page.locator(".mlr-caption")).to_have_text(setting.caption)
            for width, height in ((1920, 1080), (1280, 720)):
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate(NEXT_PAINT)
                shown = page.locator(".mlr-picture").bounding_box()["width"]
                assert shown > 0.7 * width, (name, scene)
                for misfit in page.evaluate(MISFITS):
                    misfits.setdefault((name, misfit), f"{name}, {scene}, {width}: {misfit}")
        expected.close()
        page.keyboard.press("PageDown")
    assert not misfits, "\n".join(misfits.values())
    assert [url for url in fetched if not url.startswith((server.origin, "blob:", "data:"))] == []
