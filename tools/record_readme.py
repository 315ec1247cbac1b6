"""Record the README's animation: a line and an outlier dragged in the real lecture view.

python -m tools.record_readme
"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from tools import browser
from tools.waiting import TIMEOUT

TARGET = Path(__file__).resolve().parent.parent / "docs" / "images" / "dragging.gif"
# The ring's name, and how far it is dragged, in pixels to the right and down.
DRAGS = [("drag intercept b and slope w", -55, -59), ("drag points", 10, -215)]
FRAMES_PER_DRAG = 22


def main() -> None:
    frames = []
    with browser.serve("lecture", "least_squares_bowl") as server, browser.chromium() as chromium:
        page = chromium.new_page(viewport={"width": 1120, "height": 630})
        page.goto(f"{server.url}#demo=least_squares_bowl&v=1&shown=1&set={{}}")
        page.locator(".mlr-formula mjx-container").wait_for(timeout=TIMEOUT * 1000)
        demo = page.locator(".mlr-demo")
        browser.settle(demo)
        for name, right, down in DRAGS:
            x, y = browser.centre(browser.control(demo, name))
            page.mouse.move(x, y)
            page.mouse.down()
            for share in np.minimum(np.linspace(0, 1.3, FRAMES_PER_DRAG), 1):
                page.mouse.move(x + share * right, y + share * down)
                browser.settle(demo)
                frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            page.mouse.up()
    # One palette for all frames, so that the file stores only what moved.
    palette = frames[0].quantize(128, method=Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=[900] + [90] * len(rest), loop=0)
    print(f"{TARGET.name}: {len(frames)} frames, {TARGET.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
