"""Record the README's animation: α and β dragged in the real lecture view.

python -m tools.record_readme
"""

import io
from pathlib import Path

from PIL import Image

from mlreview_helpers import demos
from tools import browser

TARGET = Path(__file__).resolve().parent.parent / "docs" / "images" / "coin.gif"
# The control, its label, the key, and how many frames of four presses each.
DRAGS = [
    ("alpha", "prior heads α", "ArrowRight", 14),
    ("beta", "prior tails β", "ArrowRight", 22),
    ("alpha", "prior heads α", "ArrowLeft", 14),
    ("beta", "prior tails β", "ArrowLeft", 22),
]


def main() -> None:
    twin, frames = demos.coin(), []
    with browser.serve("lecture", "coin") as server, browser.chromium() as chromium:
        page = chromium.new_page(viewport={"width": 960, "height": 540})
        page.goto(server.url)
        page.locator(".mlr-formula mjx-container").wait_for(timeout=browser.PATIENCE * 1000)
        demo = page.locator(".mlr-demo")
        for name, label, key, count in DRAGS:
            for _ in range(count):
                browser.wait_for_frame(demo, twin.frame)
                page.wait_for_timeout(100)
                frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
                for _ in range(4):
                    browser.control(demo, label).press(key)
                twin.set(**{name: twin.controls[name].value + (2 if key == "ArrowRight" else -2)})
    # One palette for all frames, so that the file stores only what moved.
    palette = frames[0].quantize(128, method=Image.Quantize.FASTOCTREE)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=[900] + [90] * len(rest), loop=0)
    print(f"{TARGET.name}: {len(frames)} frames, {TARGET.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
