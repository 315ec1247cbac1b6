"""The lecture view in a real Voilà, started by `mlreview lecture`."""

import urllib.error
import urllib.request

import numpy as np
import pytest
from playwright.sync_api import expect

from mlreview_helpers import demos
from mlreview_helpers.lessons import lesson_with
from mlreview_helpers.notebook_files import run_in_new_kernel
from tests.course import ROOT
from tests.system.demos.test_every_demo import FAULTS
from tests.system.support import phone, slides
from tests.system.support.pictures import wait_for_picture
from tools import browser
from tools.browser import control, hold_at_the_end, readout, settle

TALK = ROOT / "examples" / "my_talk.ipynb"
MISFITS = """() => {
    const view = document.querySelector('.mlr-lecture');
    const boxes = view.querySelectorAll(
        'button, .mlr-control, .mlr-side, .mlr-readout dl, .mlr-stage');
    const cramped = [document.documentElement, view, ...boxes].filter(box =>
        box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 2);
    const top = view.querySelector('.mlr-bar').getBoundingClientRect().bottom;
    const bottom = view.querySelector('.mlr-stage').getBoundingClientRect().top;
    const spilling = [...view.querySelectorAll('h1, .mlr-formula')].filter(part => {
        const box = part.getBoundingClientRect();
        return box.top < top - 2 || box.bottom > bottom + 2;
    });
    return [...cramped, ...spilling].map(box => box.className || box.tagName);
}"""
# The picture's width, and the misfits.
LAYOUT = f"""async () => {{
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    return [document.querySelector('.mlr-picture').getBoundingClientRect().width, ({MISFITS})()];
}}"""


@pytest.fixture
def server(lecture_server):
    return lecture_server


def test_it_wants_its_token(server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server.origin}/api/kernels/0000-0-0-0-0")
    with urllib.request.urlopen(server.origin) as answer:
        assert "/login" in answer.url


def check_the_lecture_page(page):
    """What holds under Voilà and on the website alike. The page is open on the coin."""
    demo = page.locator(".mlr-demo")
    settle(demo)
    answer = [demo.get_by_text("0.4000"), page.locator(".mlr-formula")]
    for key, is_shown in (("Shift", False), ("r", True), ("r", False), ("PageDown", True)):
        page.keyboard.press(key)
        for part in answer:
            expect(part).to_be_visible(visible=is_shown)
    assert "import" not in page.locator("body").inner_text()

    alpha = control(demo, "prior α, for heads")
    for _ in range(12):
        if not alpha.evaluate("handle => handle === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    moved = demos.coin(alpha=5.5)
    wait_for_picture(demo, moved)

    slides.press(page, "PageDown", "2", "r")
    wait_for_picture(demo, demos.mle_against_map(truth=0.9))
    settle(demo)
    page.wait_for_function("location.hash.includes('0.9')")
    # The address follows a change after a moment. A reload before that must lose nothing.
    page.evaluate("() => { history.replaceState = () => {}; }")
    page.keyboard.press("3")
    stubborn = demos.mle_against_map()
    stubborn.show_scene("bad and stubborn")
    wait_for_picture(demo, stubborn)
    settle(demo)
    page.reload()
    wait_for_picture(demo, stubborn)
    slides.press(page, "Shift+PageUp")
    wait_for_picture(demo, moved)
    page.keyboard.press("3")
    expect(readout(demo, "MAP")).to_have_text("0.4600")
    page.keyboard.press("0")
    expect(readout(demo, "MAP")).to_have_text("0.4000")

    # In a box a digit is typed. After Enter it is a scene again.
    control(demo, "prior α, for heads, as a number").focus()
    for key in ("3", "Enter"):
        page.keyboard.press(key)
    wait_for_picture(demo, demos.coin(alpha=3))
    page.keyboard.press("3")
    expect(readout(demo, "MAP")).to_have_text("0.4600")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("digits and letters are typed there")
    page.keyboard.press("Escape")

    control(demo, "flips").fill("HHHHT")
    expect(readout(demo, "MLE")).to_have_text("0.8000")
    scene = next(name for name, scene in moved.scenes.items() if "flips" in scene.values)
    demo.get_by_role("button", name=scene, exact=True).click()
    expect(demo.get_by_role("button", name="restore my text")).to_be_visible()
    page.wait_for_function("!location.hash.includes('HHHHT')")  # The address follows in a moment.
    for _ in range(2):
        page.reload()
        expect(demo.get_by_role("button", name="restore my text")).to_be_visible()
    demo.get_by_role("button", name="restore my text").click()
    expect(control(demo, "flips")).to_have_value("HHHHT")
    demo.get_by_role("button", name="reset").click()
    expect(readout(demo, "MAP")).to_have_text("0.4000")

    page.get_by_label("lesson").select_option(value=lesson_with("demos", "beta_shapes").title)
    expect(page.locator("h1")).to_have_text(demos.beta_shapes().question)
    check_that_a_slide_asks_again(page)

    page.set_viewport_size({"width": 1024, "height": 768})
    settle(demo)
    assert page.locator(".mlr-picture").bounding_box()["height"] > 0.6 * 768
    page.set_viewport_size({"width": 390, "height": 800})
    settle(demo)
    assert page.evaluate(FAULTS, demo.element_handle()) == []
    assert page.locator(".mlr-lecture").evaluate("view => view.scrollWidth") == 390
    for screen in (phone.SMALL_PHONE, phone.PHONE_ON_ITS_SIDE):
        page.set_viewport_size(screen)
        settle(demo)
        assert demo.evaluate(phone.OUT_OF_SIGHT, 0) == []


def check_that_a_slide_asks_again(page):
    """The reveal of this demo moves its controls, which must not give the answer next time."""
    demo = page.locator(".mlr-demo")
    settle(demo)
    page.keyboard.press("PageDown")
    settle(demo)
    page.wait_for_url("**/*shown=1&set=%7B%22*")
    slides.press(page, "PageDown", "Shift+PageUp")
    expect(page.get_by_role("button", name="hide")).to_be_visible()
    slides.press(page, "Shift+PageUp", "Shift+PageDown")
    expect(demo).to_have_attribute("data-hides-answer", "")
    settle(demo)
    page.wait_for_url("**/*beta_shapes&v=1&shown=0&set=%7B%7D")
    # A link from before slides hid anything opens the whole picture, as it did then.
    page.evaluate("location.hash = 'demo=beta_shapes&v=1&set={}'")
    wait_for_picture(demo, demos.beta_shapes())


def misfits_of_every_demo(page, typeset, most_scenes=9):
    misfits = {}
    screens = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
    page.set_viewport_size(screens[0])
    page.get_by_label("lesson").select_option(index=0)
    for name, function in demos.catalog().items():
        expected = function()
        expect(page.locator("h1")).to_have_text(expected.question)
        page.keyboard.press("r")
        expect(page.get_by_role("group", name=expected.description)).to_be_visible()
        expect(page.locator(f".mlr-formula {typeset}")).to_be_visible()
        assert page.locator("mjx-merror").count() == 0, name
        for number, (scene, setting) in enumerate([*expected.scenes.items()][:most_scenes], 1):
            page.keyboard.press(str(number))
            expect(page.locator(".mlr-caption")).to_have_text(setting.caption)
            for screen in screens:
                if screen != page.viewport_size:
                    page.set_viewport_size(screen)
                picture_width, found = page.evaluate(LAYOUT)
                assert picture_width > 0.7 * screen["width"]
                for misfit in found:
                    misfits.setdefault((name, misfit), f"{name}, {scene}, {screen}: {misfit}")
            screens.reverse()  # The next scene starts on this screen, which saves a layout.
        expected.close()
        page.keyboard.press("PageDown")
    expect(page.locator(".mlr-end")).to_have_text("This is the end.")
    expect(page.locator("h1")).to_have_text(expected.question)
    return "\n".join(misfits.values())


def check_the_example_talk(page):
    heading, demo = page.locator("h1"), page.locator(".mlr-demo")
    expect(heading).to_have_text("Fitting a line")
    page.keyboard.press("PageUp")
    expect(page.locator(".mlr-end")).to_have_text("This is the start.")
    expect(page.locator(".mlr-notes li")).to_have_count(3)
    page.keyboard.press("PageDown")
    expect(heading).to_have_text("Which line fits our rides best?")
    expect(page.locator(".mlr-end")).to_be_hidden()
    expect(page.locator(".mlr-notes")).to_contain_text("make one ride an outlier")
    distance, time = np.loadtxt(TALK.with_name("rides.csv"), delimiter=",", skiprows=1).T
    settle(demo)
    slides.press(page, "r", "0")
    wait_for_picture(demo, demos.least_squares_bowl(x=distance, y=time))
    slides.press(page, "Shift+PageDown", "1", "r")
    minutes = np.polyval(np.polyfit(distance, time, 1), 15)
    expect(readout(demo, "minutes")).to_have_text(f"{minutes:.2f}")


def test_it_opens_on_the_named_demo_and_works_from_the_keyboard(page, server):
    page.goto(server.url)
    check_the_lecture_page(page)
    page.keyboard.press("q")
    expect(page.get_by_role("dialog")).to_contain_text("python run.py site")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".mlr-lecture")).to_have_css("background-color", "rgb(17, 17, 17)")
    expect(page.locator(".mlr-demo")).to_have_css("color", "rgb(232, 232, 232)")


def test_a_kernel_that_has_ended_is_noticed_and_one_click_recovers(page, server):
    with page.expect_websocket() as socket:
        page.goto(server.url)
    demo = page.locator(".mlr-demo")
    control(demo, "prior α, for heads").press("ArrowRight")
    page.keyboard.press("r")
    wait_for_picture(demo, demos.coin(alpha=5.5))
    kernel = socket.value.url.split("/")[5]
    children = server.process.children()
    [its_process] = [child for child in children if kernel in " ".join(child.cmdline())]
    its_process.kill()
    control(demo, "prior β, for tails").press("ArrowRight")
    with page.expect_navigation():
        demo.get_by_role("button", name="Restart it").click()
    control(demo, "prior β, for tails").press("ArrowLeft")
    wait_for_picture(demo, demos.coin(alpha=5.5, beta=4.5))


def test_an_instructors_notebook_is_presented(page):
    with browser.serve("lecture", str(TALK)) as talk:
        page.goto(talk.url)
        check_the_example_talk(page)


def test_a_course_has_the_slides_of_its_own_notebooks_in_their_places(page, tmp_path):
    hold = tmp_path / "hold"
    waits = f"import os, time\nwhile os.path.exists({str(hold)!r}): time.sleep(0.05)"
    slides.write_untidy_talk(tmp_path / "untidy.ipynb", waits)
    (tmp_path / "course.toml").write_text('title = "A"\ntopics = [4, "untidy.ipynb", 3]', "utf-8")
    with browser.serve("lecture", str(tmp_path / "course.toml")) as course:
        page.goto(course.address("?demo=three_sided_die"))
        settle(page.locator(".mlr-demo"))
        hold.touch()
        for key in ("Shift+PageDown", "PageDown", "Shift+PageDown"):
            page.keyboard.press(key)
        expect(page.locator(".mlr-alert")).to_have_text("Waiting for Python …")
        page.wait_for_timeout(3000)  # By now a kernel that has ended would be reported.
        expect(page.locator(".mlr-alert")).to_have_text("Waiting for Python …")
        expect(page.locator("h1")).to_have_text("Opening …")
        hold.unlink()
        slides.check_the_untidy_talk(page, "mjx-container")
        slides.press(page, "Shift+PageDown")
        expect(page.locator("h1")).to_have_text(demos.likelihood().question)
        slides.check_a_kind_by_its_name(page)
        check_that_only_an_error_unfolds_how_a_file_is_read(page)


def check_that_only_an_error_unfolds_how_a_file_is_read(page):
    page.evaluate("location.hash = 'demo=judge_your_file'")
    box = page.locator(".mlr-file")
    rows = "".join(f"{n},{n * 7 % 11},{'ab'[n % 2]}\n" for n in range(60))
    for name, text, is_open in (("good.csv", f"x,z,y\n{rows}", False), ("bad.csv", "x,y\n", True)):
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        box.locator("[type=file]").set_input_files(file)
        expect(page.locator(".mlr-demo")).to_contain_text(name)
        expect(box.locator("details")).to_have_js_property("open", is_open)


def test_the_picture_follows_a_drag_before_it_ends_also_on_return(page, server):
    page.goto(server.url)
    demo = page.locator(".mlr-demo")
    hold_at_the_end(control(demo, "prior α, for heads"))
    page.keyboard.press("r")
    wait_for_picture(demo, demos.coin(alpha=100))
    page.mouse.up()
    page.keyboard.press("PageDown")
    expect(control(demo, "true θ")).to_be_visible()
    page.keyboard.press("PageUp")
    hold_at_the_end(control(demo, "prior β, for tails"))
    wait_for_picture(demo, demos.coin(alpha=100, beta=100))


def test_a_wrong_name_in_the_address_is_shown_as_text(page, server):
    page.goto(server.address("?demo=<b>"))
    expect(page.locator(".mlr-alert")).to_contain_text("There is no demo “<b>”")


def test_every_demo_and_scene_fits_both_screens_with_no_network(page, server):
    fetched = []
    page.on("requestfinished", lambda request: fetched.append(request.url))
    page.on(
        "requestfailed", lambda request: request.failure == "csp" or fetched.append(request.url)
    )
    page.goto(server.url)
    assert not misfits_of_every_demo(page, "mjx-container")
    assert [url for url in fetched if not url.startswith((server.origin, "blob:", "data:"))] == []


def test_notebooks_that_run_in_one_kernel_keep_their_own_variables(tmp_path):
    for name in "ab":
        cell = f"import sys\nx = {name!r}\nsys.readers.append(lambda: x)"
        browser.write_notebook(tmp_path / f"{name}.ipynb", cell)
    browser.write_notebook(
        tmp_path / "both.ipynb",
        "import sys, pathlib\nfrom mlreview_helpers.notebook_files import run_in_this_kernel",
        "sys.readers = [lambda: x]\nx = 1",
        "for name in 'ab': run_in_this_kernel(pathlib.Path(f'{name}.ipynb').resolve())",
        "[read() for read in sys.readers], x",
    )
    [output] = run_in_new_kernel(tmp_path / "both.ipynb").cells[-1].outputs
    assert output.data["text/plain"] == "([1, 'a', 'b'], 1)"
