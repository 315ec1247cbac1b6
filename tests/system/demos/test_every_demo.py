"""Every demo as the browser paints it, on a blank page."""

import io

import numpy as np
import pytest
from PIL import Image

from mlreview_helpers import demos
from mlreview_helpers.live import Demo, Panel
from tests.course import shown
from tests.system.support import phone
from tests.system.support.pictures import disagreement
from tools.stage import Stage

FAULTS = """demo => {
    const faults = [], whole = demo.getBoundingClientRect();
    const visible = selector =>
        [...demo.querySelectorAll(selector)]
        .filter(part => part.checkVisibility({visibilityProperty: true}));
    for (const part of visible('text, span, dt, dd, button, input, select, textarea, p')) {
        const box = part.getBoundingClientRect(), name = part.textContent || part.ariaLabel;
        if (parseFloat(getComputedStyle(part).fontSize) < 11) faults.push(`small: ${name}`);
        const edge = part.closest('.mlr-panel')?.getBoundingClientRect() ?? whole;
        if (box.width && (box.left < edge.left - 2 || box.right > edge.right + 2
            || box.top < edge.top - 3 || box.bottom > edge.bottom + 3)) faults.push(`cut: ${name}`);
    }
    const texts = visible('text');
    const boxes = texts.map(text => text.getBoundingClientRect());
    boxes.forEach((box, index) => boxes.slice(0, index).forEach((other, before) => {
        const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        if (across > 3 && down > 4)
            faults.push(`overlap: ${texts[index].textContent} / ${texts[before].textContent}`);
    }));
    for (const box of visible('.mlr-number'))
        if (box.scrollWidth > box.clientWidth) faults.push(`cut: ${box.value}`);
    for (const list of visible('.mlr-readout dl'))
        if (list.scrollHeight > list.clientHeight + 2) faults.push('the readout scrolls');
    if (document.documentElement.scrollWidth > innerWidth) faults.push('the page scrolls sideways');
    return faults;
}"""
# The faults, the demo's height, and the longer side of its smallest plot area.
LAYOUT = f"""async demo => {{
    await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
    const areas = [...demo.querySelectorAll('.mlr-area')].map(area => area.getBoundingClientRect());
    const sides = areas.map(area => Math.max(area.width, area.height));
    return [({FAULTS})(demo), demo.getBoundingClientRect().height, Math.min(...sides)];
}}"""
# The same with the large picture, where a demo has one.
LARGE_LAYOUT = f"""async demo => {{
    const button = demo.querySelector('.mlr-enlarge:not([hidden])');
    button?.click();
    const layout = await ({LAYOUT})(demo);
    button?.click();
    return layout;
}}"""
TABLET, LAPTOP = ({"width": width, "height": 720} for width in (600, 900))


@pytest.mark.parametrize("name", demos.catalog())
def test_the_painters_agree_and_all_is_readable_on_a_laptop_and_a_phone(page, name):
    demo = demos.catalog()[name]()
    faults = []
    page.on("pageerror", faults.append)
    screens = [LAPTOP, TABLET, phone.PHONE]
    page.set_viewport_size(screens[0])
    stage = Stage(page, demo)
    element = stage.demo.element_handle()
    for scene in demo.scenes:
        demo.show_scene(scene)
        stage.refresh(wait=False)
        for screen in screens:
            if screen != page.viewport_size:
                page.set_viewport_size(screen)
            found, height, smallest_area = element.evaluate(LAYOUT)
            if screen == phone.PHONE:
                assert smallest_area > 95, scene
                found_when_large, _, smallest_area = element.evaluate(LARGE_LAYOUT)
                found += found_when_large
                assert smallest_area > 170, scene
            faults += [f"{scene}, {screen['width']} px: {fault}" for fault in found]
            if screen == LAPTOP:
                assert disagreement(element, demo) < 0.15, scene
                assert height < 590, scene
        screens.reverse()  # The next scene starts on this screen, which saves a layout.

    for folded in stage.demo.locator("summary").all():
        folded.click()
    # The demos share their styles, so each is checked in one of two themes, on one of two screens.
    dark, small = divmod(list(demos.catalog()).index(name) % 4, 2)
    page.set_viewport_size(phone.PHONE if small else LAPTOP)
    element.evaluate(LAYOUT)
    faults += phone.axe_violations(page, dark=bool(dark))
    page.add_style_tag(content=phone.SITE_STYLE)
    for screen in (phone.PHONE, phone.SMALL_PHONE, phone.PHONE_ON_ITS_SIDE):
        page.set_viewport_size(screen)
        found, _, smallest_area = element.evaluate(LAYOUT)
        found += element.evaluate(phone.OUT_OF_SIGHT, phone.BAR)
        faults += [f"{screen['width']} px: {fault}" for fault in found]
        assert smallest_area > 80, screen
    assert not faults, "\n".join(map(str, faults))

    roles = {"slider": "slider", "seed": "textbox", "choice": "combobox", "text": "textbox"}
    for control in shown(demo).controls.values():
        kind, label = control["kind"], control["label"]
        if "hidden_by" in control:
            assert not stage.demo.get_by_label(label).first.is_visible()
        elif kind == "switch":
            switch = stage.demo.get_by_role("checkbox", name=label, exact=True)
            assert switch.is_checked() == control["value"]
        elif kind in roles:
            name = f"{label}, as a number" if kind == "seed" else label
            part = stage.demo.get_by_role(roles[kind], name=name, exact=True)
            announced = part.get_attribute("aria-valuetext") or part.input_value()
            assert announced == control.get("text", control["value"])


@pytest.mark.parametrize("width", [390, 1024])
def test_a_long_number_is_shown_whole(page, width):
    page.set_viewport_size({"width": width, "height": 768})
    demo = demos.learning_rate()
    stage = Stage(page, demo)
    for rate, start in ((1_000_000, -10), (0.831763771102671, -0.000123456789012345)):
        demo.set(learning_rate=rate, w0=start)
        stage.refresh()
        assert not stage.demo.evaluate(FAULTS)


@pytest.mark.parametrize("dark", [False, True])
def test_a_colour_key_has_the_colours_of_the_picture(page, dark):
    left, right = (Panel(xlim=(0, 3), ylim=(0, 1), bare=True) for _ in range(2))

    def draw():
        left.shades([0, 3], [0, 1], [[0, 3]] * 2, [0, 1, 2], label="a", key=("low", "high"))
        right.image([[0, 0.5, 1]], colors="Blues", label="b")

    def colors(element):
        pixels = np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), int)
        return pixels[len(pixels) // 2, (np.array([0.07, 0.5, 0.93]) * pixels.shape[1]).astype(int)]

    stage = Stage(page, Demo([left, right], draw, controls={}, description=""), dark=dark)
    for label, area in zip(["b: 0", "a: low"], (1, 0), strict=True):
        key = stage.demo.locator(".mlr-legend span", has_text=label).locator(".mlr-key")
        picture = stage.demo.locator(".mlr-area").nth(area)
        np.testing.assert_allclose(colors(key), colors(picture), atol=3)
