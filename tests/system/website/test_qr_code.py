"""The lecture's QR code, read from the screen by a decoder that shares nothing with the encoder."""

import io

from PIL import Image, ImageFilter
from playwright.sync_api import expect

from mlreview_helpers import demos
from tests.system.support.phone import PHONE
from tests.system.support.pictures import wait_for_picture
from tools.browser import control, readout, type_number
from website import parts

DECODE = """([hex, width, height]) => {
    const pixels = Uint8ClampedArray.from(hex.match(/../g), byte => parseInt(byte, 16));
    return jsQR(pixels, width, height, {inversionAttempts: "dontInvert"})?.data;
}"""


def scan(screen, blank_page):
    """The whole screen as from a seat: at half the size, tilted, and not quite sharp."""
    photo = Image.open(io.BytesIO(screen.screenshot())).convert("RGBA")
    photo = photo.rotate(4, Image.Resampling.BILINEAR).filter(ImageFilter.GaussianBlur(1)).reduce(2)
    parts.fetch()  # It installs jsQR.
    blank_page.add_script_tag(path=parts.MODULES / "jsqr" / "dist" / "jsQR.js")
    return blank_page.evaluate(DECODE, [photo.tobytes().hex(), *photo.size])


def test_a_phone_follows_the_code_to_the_same_picture(course, visit, page):
    # The tests' Chromium takes this name for 127.0.0.1, so nothing leaves the machine.
    hall = visit(f"{course.replace('127.0.0.1', 'hall.test')}lecture.html#demo=coin")
    hall.emulate_media(color_scheme="dark")
    hall.reload()
    shown = hall.locator(".mlr-demo")
    control(shown, "flips").fill("HHHHT")
    type_number(shown, "prior α, for heads", "7.25")
    control(shown, "prior α, for heads").press("r")  # Reveal the answer.
    expected = demos.coin(alpha=7.25, flips="HHHHT")
    wait_for_picture(shown, expected)
    hall.get_by_role("button", name="QR code").click()
    expect(hall.get_by_role("img", name="QR code")).to_be_visible()

    address = scan(hall, page)
    assert address == hall.url
    phone = visit(address, viewport=PHONE, is_mobile=True, has_touch=True)
    wait_for_picture(phone.locator(".mlr-demo"), expected)
    expect(phone.locator(".mlr-picture")).to_be_in_viewport()
    expect(readout(phone, "MAP")).to_have_text(readout(shown, "MAP").text_content())
