"""Mouse, finger and keyboard on a demo, on a blank page."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from mlreview_helpers import demos, live
from mlreview_helpers.live import Demo, Panel, style
from tests.live.sampler import HOSTILE, sampler, sketch
from tests.system.support import phone
from tests.system.support.pictures import disagreement, wait_for_picture
from tools.browser import centre, control, drag, readout, settle, type_number
from tools.stage import Stage


def pixel(on_page, x, y):
    """Where (x, y) lies on the sketch's axes, which run from 0 to 10."""
    box = on_page.locator(".mlr-area").evaluate("area => area.getBoundingClientRect().toJSON()")
    return box["x"] + x / 10 * box["width"], box["y"] + (1 - y / 10) * box["height"]


def pull(on_page, start, end):
    start, end = pixel(on_page, *start), pixel(on_page, *end)
    drag(on_page, start, end[0] - start[0], end[1] - start[1])


def test_a_ring_a_line_and_a_point_follow_the_mouse(page):
    demo = sketch()
    on_page = Stage(page, demo).demo
    pull(on_page, (2, 5), (6, 3))
    pull(on_page, (4, 8), (1, 9))
    pull(on_page, (3, 1), (5, 6))
    assert [demo.readout[name] for name in ("x", "y", "level")] == [6, 3, 9]
    assert demo.controls["points"].value[2] == pytest.approx((5, 6, 0), abs=0.05)
    expect(control(on_page, "x, as a number")).to_have_value("6")
    assert disagreement(on_page, demo) < 0.15
    assert disagreement(on_page, sketch()) > 10


def test_points_come_and_go_by_double_click_and_by_the_tools(page):
    demo = sketch()
    on_page = Stage(page, demo).demo
    page.mouse.dblclick(*pixel(on_page, 7, 2))
    expect(readout(on_page, "count")).to_have_text("4")
    page.mouse.dblclick(*pixel(on_page, 1, 1))
    expect(readout(on_page, "count")).to_have_text("3")
    on_page.get_by_role("button", name="add b").click()
    page.mouse.click(*pixel(on_page, 5, 5))
    on_page.get_by_role("button", name="remove points").click()
    page.mouse.click(*pixel(on_page, 2, 1))
    settle(on_page)
    expected = [(3, 1, 0), (7, 2, 0), (5, 5, 1)]
    np.testing.assert_allclose(demo.controls["points"].value, expected, atol=0.05)


def test_all_can_be_done_from_the_keyboard(page):
    demo = sketch()
    on_page = Stage(page, demo).demo
    for key in ["Tab", "ArrowDown", "ArrowRight"]:
        page.keyboard.press(key)
    expect(on_page.locator(".mlr-tip")).to_have_text("curve x: 6 y: 3.8")
    for key in ["Tab", "n", "Shift+ArrowUp", "Enter", "p", "Delete", "Tab", "ArrowRight"]:
        page.keyboard.press(key)
        settle(on_page)
    assert demo.readout["x"] == 2.5
    first, second, added = demo.controls["points"].value
    assert (first, second, added[1]) == ((1, 1, 0), (2, 2, 1), 2)
    ring = on_page.get_by_role("slider", name="drag x and y")
    expect(ring).to_be_focused()
    expect(ring).to_have_attribute("aria-valuetext", "2.5, 5")


def test_pointing_at_a_curve_gives_its_value(page):
    on_page = Stage(page, sketch()).demo
    page.mouse.move(*pixel(on_page, 8.1, 5.3))
    expect(on_page.locator(".mlr-tip")).to_have_text("curve x: 8 y: 5.2")
    page.mouse.move(*pixel(on_page, 8, 2))
    expect(on_page.locator(".mlr-tip")).to_be_empty()


def test_a_finger_drags_a_ring_and_elsewhere_scrolls_the_page(chromium):
    page = chromium.new_page(viewport={"width": 390, "height": 400}, has_touch=True, is_mobile=True)
    demo = sketch()
    on_page, device = Stage(page, demo).demo, page.context.new_cdp_session(page)

    def swipe(start, end):
        path = np.linspace(pixel(on_page, *start), pixel(on_page, *end), 8)
        for kind, (x, y) in zip(["touchStart"] + 7 * ["touchMove"], path, strict=True):
            device.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(on_page)

    swipe((2.3, 5), (4.3, 10))
    assert (demo.readout["x"], demo.readout["y"], page.evaluate("scrollY")) == (4, 10, 0)
    before = demo.readout
    swipe((8, 2), (8, 9))
    page.wait_for_function("scrollY > 50")
    assert demo.readout == before
    page.context.close()


def test_a_typed_number_is_kept_and_the_arrows_go_on_from_it(page):
    demo = sketch()
    on_page = Stage(page, demo).demo
    type_number(on_page, "x", "2,2")
    expect(control(on_page, "x")).to_have_attribute("aria-valuenow", "2.2")
    control(on_page, "x").press("ArrowRight")
    expect(readout(on_page, "x")).to_have_text("2.5000")
    type_number(on_page, "x", "40")
    control(on_page, "x").press("ArrowRight")
    settle(on_page)
    assert demo.readout["x"] == 40
    type_number(on_page, "x", "lots")
    expect(on_page.get_by_role("alert")).to_contain_text("x: I do not know “lots”")
    expect(control(on_page, "x, as a number")).to_have_value("40")
    control(on_page, "x").press("ArrowLeft")
    expect(readout(on_page, "x")).to_have_text("8.0000")
    expect(on_page.locator(".mlr-error")).to_be_empty()


@pytest.mark.parametrize("stopper", ["reset", "start", "Python"])
def test_play_stops_at_a_scene_a_reset_or_a_set(page, stopper):
    panel, controls = Panel(xlim=(0, 1), ylim=(0, 1)), {"t": live.player("t", 0, 0, 9999)}
    scenes = {"start": live.Scene("")}
    demo = Demo(panel, lambda t: {"t": t}, controls=controls, scenes=scenes, description="")
    page.clock.install()
    stage = Stage(page, demo)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    stage.demo.get_by_role("button", name="play").click()
    page.clock.run_for(370)
    expect(readout(stage.demo, "t")).to_have_text("3")
    if stopper == "Python":
        demo.reset()
        stage.refresh(wait=False)
    else:
        stage.demo.get_by_role("button", name=stopper).click()
    page.clock.resume()
    page.clock.run_for(1000)
    settle(stage.demo)
    assert demo.readout["t"] == 0
    expect(stage.demo.get_by_role("button", name="play")).to_be_visible()


def test_the_other_controls_work_and_users_text_stays_text(page):
    demo = sampler()
    on_page = Stage(page, demo).demo
    on_page.get_by_role("button", name="low").click()
    for part in (".mlr-caption", ".mlr-legend", ".mlr-axes", ".mlr-marks", ".mlr-readout"):
        expect(on_page.locator(part).first).to_contain_text(HOSTILE)
    assert on_page.locator("b").count() == 0
    control(on_page, "shape").select_option("bars")
    control(on_page, "tall").check()
    on_page.get_by_role("button", name="new sample").click()
    settle(on_page)
    assert disagreement(on_page, sampler(height=0.25, shape="bars", tall=True, sample=1)) < 0.15


def test_the_box_grows_to_show_sixty_flips(page):
    box = control(Stage(page, demos.coin()).demo, "flips")
    box.fill("heads tails " * 30)
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight + 1 && box.clientHeight > 50")


def test_both_painters_put_an_image_the_same_way_up(page):
    panel = Panel(xlim=(10, 0), ylim=(0, 10))
    pixels = [[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]]
    demo = Demo(panel, lambda: panel.image(pixels, (0, 8, 2, 12)), controls={}, description="")
    on_page = Stage(page, demo).demo
    ours, theirs = (
        Image.open(io.BytesIO(png)).convert("RGB")
        for png in (page.screenshot(), demo.figure.file("png"))
    )
    expected = {
        (2, 9): pixels[0][0],
        (6, 9): pixels[0][1],
        (2, 4): pixels[1][0],
        (9, 4): (255,) * 3,
    }
    for (x, y), color in expected.items():
        across, up = demo.figure.axes[0].transData.transform((x, y))
        assert ours.getpixel(pixel(on_page, 10 - x, y)) == color
        assert theirs.getpixel((across, theirs.height - up)) == pytest.approx(color, abs=8)


def luminance(css_color):
    rgb = np.array(css_color.strip("rgb()").split(","), dtype=float) / 255
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def test_every_colour_stands_out_on_a_dark_page(page):
    panel = Panel(xlim=(0, 1), ylim=(0, 1))
    colors = [
        style.BLACK,
        style.GREY,
        style.SKY,
        *(series.color for series in style.SERIES),
        "navy",
        "k",
    ]

    def draw():
        for color in colors:
            panel.hline(0.5, style.MODEL.but(color=color))

    on_page = Stage(page, Demo(panel, draw, controls={}, description=""), dark=True).demo
    strokes = on_page.locator(".mlr-marks path, .mlr-spine").evaluate_all(
        "paths => paths.map(path => getComputedStyle(path).color)"
    )
    assert len(strokes) == len(colors) + 1
    assert min(map(luminance, strokes)) + 0.05 > 4.5 * (luminance("rgb(17, 17, 17)") + 0.05)


@pytest.mark.parametrize("screen", [{"width": 900, "height": 720}, phone.PHONE])
def test_a_change_of_mode_hides_controls_and_moves_nothing_that_is_in_use(page, screen):
    page.set_viewport_size(screen)
    demo = demos.fit_a_family(variance=2)
    stage = Stage(page, demo)
    page.add_style_tag(content=phone.SITE_STYLE)
    family, variance = control(stage.demo, "family"), control(stage.demo, "Gaussian σ²")
    place = centre(family), stage.demo.locator(".mlr-controls").bounding_box()
    family.select_option("Poisson")
    expect(variance).to_be_hidden()
    expect(control(stage.demo, "rate λ")).to_be_visible()
    assert (centre(family), stage.demo.locator(".mlr-controls").bounding_box()) == place
    family.select_option("Gaussian")
    expect(variance).to_have_attribute("aria-valuetext", "2")
    variance.focus()
    demo.set(family="uniform")
    stage.refresh()
    expect(family).to_be_focused()


def test_a_scene_button_stays_under_the_finger_when_a_box_above_it_grows(page):
    page.set_viewport_size(phone.PHONE)
    panel, controls = Panel(xlim=(0, 1), ylim=(0, 1)), {"text": live.text_box("text", "")}
    scenes = {"long": live.Scene("", text="word " * 50)}
    demo = Demo(panel, lambda text: None, controls=controls, scenes=scenes, description="")
    on_page = Stage(page, demo).demo
    page.add_style_tag(content=phone.SITE_STYLE + "html { overflow-anchor: none }")
    button = on_page.get_by_role("button", name="long")
    place, scrolled = centre(button), page.evaluate("scrollY")
    page.mouse.click(*place)
    settle(on_page)
    assert centre(button) == pytest.approx(place, abs=1)
    assert page.evaluate("scrollY") > scrolled + 30


def test_the_picture_and_a_text_box_share_what_a_phones_keyboard_leaves(page):
    page.set_viewport_size(phone.PHONE)
    on_page = Stage(page, demos.coin()).demo
    page.add_style_tag(content=phone.SITE_STYLE)
    control(on_page, "flips").click()
    page.set_viewport_size(phone.PHONE | {"height": 360})
    page.keyboard.type("11")
    settle(on_page)
    picture, box = on_page.locator(".mlr-picture").bounding_box(), control(on_page, "flips")
    assert picture["y"] >= phone.BAR - 1
    assert picture["y"] + picture["height"] <= box.bounding_box()["y"] < 360 - 24


def test_an_axis_stays_during_a_drag_and_fits_the_curves_after_it(page):
    demo = demos.coin()
    on_page = Stage(page, demo).demo
    ring, ticks = on_page.get_by_role("slider", name="drag prior"), on_page.locator(".mlr-axes")
    (x, y), before = centre(ring), ticks.text_content()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 120, steps=6)
    settle(on_page)
    assert demo.frame.panels[0].y.limits[1] > 6
    assert ticks.text_content() == before
    assert centre(ring) == pytest.approx((x, y - 120), abs=4)
    page.mouse.up()
    wait_for_picture(on_page, demo)


# A host that answers nothing by itself. It counts what the demo keeps running.
MOUNTED = """async () => {
    const live = new Set(), {observe, disconnect} = ResizeObserver.prototype;
    Object.assign(ResizeObserver.prototype, {
        observe(part) { live.add(this); observe.call(this, part); },
        disconnect() { live.delete(this); disconnect.call(this); },
    });
    for (const target of [window, visualViewport]) {
        const add = target.addEventListener, remove = target.removeEventListener;
        target.addEventListener = (...all) => { live.add(all[1]); add.apply(target, all); };
        target.removeEventListener = (...all) => {
            live.delete(all[1]);
            remove.apply(target, all);
        };
    }
    const [, address] = [...mlreviewModules].find(([text]) => text.includes('function mount('));
    const {mount} = await import(address);
    const sent = [];
    removeStaged();
    document.querySelector('main').replaceChildren();
    return {live, sent, demo: mount(document.querySelector('main'), message => sent.push(message))};
}"""
SHOW = "({demo}) => void demo.show(stagedModel.get('frame'), {})"


def test_only_a_wait_dims_the_picture_and_a_removed_demo_leaves_nothing_running(page):
    page.clock.install()
    on_page = Stage(page, demos.flip_by_flip()).demo
    host = page.evaluate_handle(MOUNTED)
    host.evaluate(SHOW)
    host.evaluate("({demo}) => demo.fail('', 'No network.')")
    expect(on_page.locator(".mlr-notice")).to_have_text("No network.")
    expect(on_page.locator(".mlr-panels")).to_have_css("opacity", "1")
    host.evaluate(SHOW)
    expect(on_page.locator(".mlr-notice")).to_be_empty()

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    on_page.get_by_role("button", name="play").click()
    page.clock.run_for(500)
    assert host.evaluate("({live, sent}) => [live.size > 0, sent.length]") == [True, 1]
    host.evaluate("({demo}) => demo.remove()")
    host.evaluate(SHOW)
    page.clock.run_for(20_000)
    assert host.evaluate("({live, sent}) => [live.size, sent.length]") == [0, 1]
    expect(on_page.locator(".mlr-notice")).to_be_empty()


def test_a_pixels_three_numbers_shrink_to_fit_a_phone(page):
    page.set_viewport_size(phone.PHONE)
    demo = demos.pixel_zoom()
    demo.show_scene("what it sees")
    on_page = Stage(page, demo).demo
    page.add_style_tag(content=phone.SITE_STYLE)
    settle(on_page)
    expect(on_page.locator(".mlr-marks text")).to_have_count(4 * 4 * 3)
