"""A demo in a frame of another site: in reveal.js, and in a page that knows nothing of it."""

import html
import re

import pytest
from playwright.sync_api import expect

from mlreview_helpers import demos
from tests.system.demos.test_every_demo import FAULTS
from tests.system.support.accessibility import violations
from tests.system.support.decks import LISTS_KEYS, other_site, reveal_deck, stored_code
from tests.system.support.lesson_page import COIN
from tests.system.support.pictures import wait_for_picture
from tests.system.support.visitor import NO_PYTHON
from tests.system.website.test_own_notebooks import notebook
from tools.browser import centre, control, readout, type_number
from tools.lessons import notebook_with
from tools.waiting import wait_until

ALPHA = "prior α, for heads"
BLOCK_STORAGE = """if (window !== top)
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
        Object.defineProperty(window, name, {get() { throw new Error(`${name} is blocked`); }});"""
MISFITS = f"""async figure => {{
    for (const _ of "12") await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const faults = ({FAULTS})(figure.querySelector(".mlr-demo"));
    if (figure.scrollHeight > innerHeight || figure.scrollWidth > innerWidth)
        faults.push("scrolls");
    return faults;
}}"""


@pytest.fixture
def elsewhere(tmp_path):
    with other_site(tmp_path / "elsewhere") as publish:
        yield publish


@pytest.fixture
def viewer(page):
    """A page on a dark system, which blocks its frames' storage."""
    errors = []
    page.on("pageerror", errors.append)
    page.emulate_media(color_scheme="dark")
    page.add_init_script(BLOCK_STORAGE)
    yield page
    assert not errors


def address_in(code):
    return re.search('src="(.*?)"', code)[1]


def with_link(code, link):
    return re.sub('#[^"]*', link, code, count=1)


def drag_slider(demo, name):
    x, y = centre(control(demo, name))
    demo.page.mouse.move(x - 20, y)
    demo.page.mouse.down()
    demo.page.mouse.move(x, y, steps=3)
    demo.page.mouse.up()


def wait_for_focus_in_host(page):
    page.wait_for_function("document.activeElement === document.body")


def test_the_stored_code_works_in_reveal_js_and_leaves_it_the_keys(viewer, course, elsewhere):
    page = viewer
    code = stored_code(course.replace("127.0.0.1", "hall.test"))
    page.goto(elsewhere(reveal_deck(["start", *[code] * 10])))
    frames = [page.frame_locator("iframe").nth(index) for index in range(10)]
    for frame in frames:
        expect(frame.locator("figure")).to_have_attribute("data-painted", "build")
    assert page.evaluate("document.activeElement === document.body")
    assert not page.workers

    def press(key, slide):
        page.keyboard.press(key)
        page.wait_for_function("slide => Reveal.getIndices().h === slide", arg=slide)

    def come_back():
        page.evaluate("Reveal.configure({transition: 'none'}); Reveal.slide(1)")

    press("PageDown", 1)
    demo = frames[0].locator(".mlr-demo")
    expect(demo).to_contain_text("to draw this demo with its settings")
    wait_for_picture(demo, demos.coin(alpha=7.25, flips="HHHHT"))
    expect(demo).not_to_contain_text("Python is starting")
    expect(frames[0].locator("html")).to_have_attribute("data-theme", "light")
    assert len(page.workers) == 1

    drag_slider(demo, ALPHA)
    expect(control(demo, ALPHA)).not_to_have_attribute("aria-valuenow", "7.25")
    for key, slide in (("PageUp", 0), ("ArrowLeft", 0), ("Space", 2), ("PageDown", 2)):
        drag_slider(demo, ALPHA)
        wait_for_focus_in_host(page)
        press(key, slide)
        come_back()

    # With the focus in the frame, a control keeps the keys that it uses.
    type_number(demo, ALPHA, "5")
    control(demo, "flips").fill("H")
    for key in ("Space", "T", "ArrowLeft", "H"):
        page.keyboard.press(key)
    expect(control(demo, "flips")).to_have_value("H HT")
    press("PageUp", 0)
    for focused, key, slide in (
        (control(demo, ALPHA), "ArrowRight", 1),
        (control(demo, ALPHA), "PageUp", 0),
        (control(demo, ALPHA), "Shift+Space", 0),
        (demo.get_by_role("button", name="reset"), "ArrowLeft", 0),
    ):
        come_back()
        focused.focus()
        press(key, slide)
    come_back()
    wait_for_picture(demo, demos.coin(alpha=5.5, flips="H HT"))

    # This frame had no size while it loaded.
    page.evaluate("Reveal.slide(10)")
    wait_for_picture(frames[-1].locator(".mlr-demo"), demos.coin(alpha=7.25, flips="HHHHT"))
    assert not frames[-1].locator("figure").evaluate(MISFITS)


def test_any_page_gets_its_keys_back_and_python_ends_out_of_sight(viewer, host, course, elsewhere):
    page = viewer
    page.clock.install()
    page.set_viewport_size({"width": 390, "height": 720})
    code = with_link(stored_code(course), "#demo=coin&v=1&set=%7B%7D")
    page.goto(elsewhere(f'{code}<p style="height:3000px">{LISTS_KEYS}'))
    frame = page.frame_locator("iframe")
    demo = frame.locator(".mlr-demo")
    wait_for_picture(demo, demos.coin())
    assert page.locator("iframe").bounding_box()["height"] == 700
    assert not frame.locator("figure").evaluate(MISFITS)
    assert not page.workers

    drag_slider(demo, ALPHA)
    wait_for_focus_in_host(page)
    page.keyboard.press("ArrowRight")
    box = control(demo, f"{ALPHA}, as a number")
    box.click()
    box.fill("13")
    page.keyboard.press("Enter")
    wait_for_focus_in_host(page)
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_title("host ArrowRight ArrowLeft")
    wait_for_picture(demo, demos.coin(alpha=13))

    page.mouse.move(389, 719)
    page.evaluate("scrollTo(0, 2000)")
    wait_until(lambda: page.clock.fast_forward("02:00") or not page.workers, "Python to end")
    type_number(demo, "prior β, for tails", "2")
    wait_for_picture(demo, demos.coin(alpha=13, beta=2))
    assert not [path for path, _ in host.sent if path.endswith(("offline.js", "rest.zlib"))]


def test_a_handle_and_a_list_give_the_focus_back_too(viewer, course, elsewhere):
    page = viewer
    page.add_init_script(NO_PYTHON)
    code = stored_code(course).replace(
        "03_mle_vs_map", notebook_with("demos", "learning_rate").stem
    )
    page.goto(elsewhere(with_link(code, "#demo=learning_rate") + LISTS_KEYS))
    frame = page.frame_locator("iframe")
    page.mouse.click(*centre(frame.locator(".mlr-handle").first))
    wait_for_focus_in_host(page)
    page.keyboard.press("ArrowRight")
    choice = control(frame, "cost")
    choice.focus()
    choice.select_option(index=1)
    wait_for_focus_in_host(page)
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_title("host ArrowRight ArrowLeft")


def test_the_copied_code_has_the_settings_and_says_where_it_works(course, visit):
    page = visit(f"{course}{COIN}#{address_in(stored_code(course)).partition('#')[2]}")
    figure = page.locator("#coin")
    expect(control(figure, "flips")).to_have_value("HHHHT")
    figure.get_by_role("button", name="Copy embed code").click()
    expect(figure.locator("figcaption")).to_contain_text("Copied. It works only on this computer")
    assert page.evaluate("navigator.clipboard.readText()") == stored_code(course)

    # A scene needs no Python, here or in the frame. Without https there is no clipboard.
    page = visit(course.replace("127.0.0.1", "hall.test") + COIN, python=False)
    figure = page.locator("#coin")
    figure.get_by_role("button", name="stubborn prior").click()
    figure.get_by_role("button", name="Copy embed code").click()
    expect(figure.locator("figcaption")).to_contain_text("this site does not use https")
    address = address_in(figure.get_by_label("embed code to copy").input_value())
    page.goto(address.replace("theme=light", "theme=dark"))
    expected = demos.coin()
    expected.show_scene("stubborn prior")
    wait_for_picture(page.locator(".mlr-demo"), expected)
    expect(page.locator(".mlr-caption")).to_contain_text(expected.frame.caption)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert not violations(page)


def test_every_demo_fits_a_slide_and_a_phones_column(built_course, course, page):
    page.add_init_script(NO_PYTHON)
    index = (built_course / "embed.html").read_text(encoding="utf-8")
    listed = re.findall('data-notebook="(.*?)" data-name="(.*?)"', index)
    assert {name for _, name in listed} >= demos.catalog().keys()
    misfits = {}
    for stem, name in listed:
        # With only a new end of the address, `goto` would not wait for the new page.
        page.goto(f"{course}embed.html?notebook={stem}&for={name}#demo={name}")
        for width, height in ((960, 540), (700, 400), (358, 700)):
            page.set_viewport_size({"width": width, "height": height})
            if faults := page.locator("figure[data-painted]").evaluate(MISFITS):
                misfits[name, width] = faults
    assert not misfits


def test_a_wrong_address_says_what_is_wrong(course, visit):
    address = address_in(stored_code(course))
    page = visit(address[:-9], python=False)
    expect(page.locator(".status")).to_contain_text("damaged or cut short")
    expect(readout(page, "MAP")).to_have_text("0.4000")
    for old, new, message in (
        ("v=1", "v=2", "from a newer version"),
        ("demo=coin", "demo=<img src=x>", "no demo “<img src=x>” in a notebook “03_mle_vs_map”"),
        ("03_mle_vs_map", "gone", "no demo “coin” in a notebook “gone”"),
        (address[address.index("#") :], "", "names no demo"),
    ):
        page.goto(address.replace(old, new))
        expect(page.locator("body")).to_contain_text(message)


def test_the_code_of_an_instructors_demo_outlasts_a_new_build(tmp_path, publish, visit):
    title = """<b>"Bob's" &amp; co</b>"""
    imports = "from mlreview_helpers.live import Demo, Panel, slider"
    own = (
        "Demo(Panel(xlim=(0, 1), ylim=(0, 1)), lambda a: {'result': a * FACTOR}, "
        f"controls={{'a': slider('a', 1, 0, 9)}}, description='d', title={title!r})"
    )
    path = tmp_path / "é & talk #1.ipynb"
    site = publish(notebook(path, "First", imports, own.replace("FACTOR", "2")))
    page = visit(f"{site}gallery.html", python=False)
    page.locator(".gallery a").click()
    page.locator("figure[data-painted]").get_by_role("button", name="Copy embed code").click()
    expect(page.locator("figcaption")).to_contain_text("Copied.")
    code = page.evaluate("navigator.clipboard.readText()")
    assert html.unescape(re.search('title="([^<>]*?)" width', code)[1]) == f"Demo: {title}"

    publish(notebook(path, "Second", "x = 1", imports, own.replace("FACTOR", "21")))
    page.goto(address_in(code))
    expect(readout(page, "result")).to_contain_text("21")
