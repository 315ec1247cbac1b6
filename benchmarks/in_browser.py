"""Key press to new picture in JupyterLab: the coin against its rivals, then every control.

python -m benchmarks.in_browser [DEMO ...]
"""

import itertools
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks._shared import print_table, show_where_it_matters, walk, with_a_row
from mlreview_helpers import demos
from mlreview_helpers.live import Demo
from mlreview_helpers.live.model.frame import DRAGGED
from tools import browser

Lap = list[float]
ROUNDS, PRESSES = 12, 7
METHODS = ("floor", "coin", "with_interact", "with_ipympl")

# A lap has two times. The first is when the new picture is in the page: an image has loaded,
# ipympl has drawn one on its canvas, or a demo has its new shapes. The second is after the
# browser's next layout and paint, and so includes a wait for the screen's next frame.
STOPWATCH = """
document.addEventListener('keydown', event => {
    const elapsed = () => performance.now() - event.timeStamp;
    window.lap = new Promise(resolve => {
        window.arrived = () => {
            const ready = elapsed();
            requestAnimationFrame(() => setTimeout(() => resolve([ready, elapsed()])));
        };
        setTimeout(() => resolve(null), window.patience ?? 5000);
    });
}, true);
document.addEventListener('mlreview:frame', () => window.arrived?.());
document.addEventListener('load', e => e.target.tagName === 'IMG' && window.arrived?.(), true);
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    drawImage.apply(this, parts);
    if (parts[0] instanceof HTMLImageElement) window.arrived?.();
};
"""


def press(target: Locator, keys: list[str], hold: float = 0.1) -> list[Lap]:
    """Milliseconds for each key that brought a new picture."""
    page, laps = target.page, []
    target.focus()
    page.wait_for_timeout(200)
    for number, key in enumerate(keys):
        # A checkbox changes only when its key comes up again.
        page.keyboard.press(key) if key == "Space" else page.keyboard.down(key)
        # Keep Playwright off the processor while the clock runs. The pause is uneven, so that
        # presses do not fall in step with the screen's frames.
        time.sleep(hold + 0.004 * (number % 5))
        laps.append(page.evaluate("window.lap"))
        page.keyboard.up(key)
        time.sleep(0.02)
    return [lap for lap in laps if lap is not None]


def keys_for(control: Any) -> list[str]:
    if hasattr(control, "options"):
        return (["End", "Home"] * PRESSES)[:PRESSES]
    if isinstance(control.value, bool):
        return ["Space"] * PRESSES
    if isinstance(control.value, str):
        return [control.value[0]] * PRESSES
    path = [control.value, *walk(control, PRESSES)]
    return ["ArrowUp" if b > a else "ArrowDown" for a, b in itertools.pairwise(path)]


def open_rival(chromium: Browser, server: browser.Server, folder: Path, name: str) -> Page:
    root = str(Path(__file__).resolve().parent.parent)
    imports = f"import sys; sys.path.insert(0, {root!r}); from benchmarks import _rivals"
    browser.write_notebook(folder / f"{name}.ipynb", imports, f"_rivals.{name}()")
    page = chromium.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(STOPWATCH)
    browser.open_notebook(page, server, f"{name}.ipynb")
    browser.run_all_cells(page)
    page.wait_for_timeout(4000)  # JupyterLab is still busy for a while after a run.
    return page


def race_the_coin(chromium: Browser, server: browser.Server, folder: Path) -> None:
    pages = {method: open_rival(chromium, server, folder, method) for method in METHODS}
    laps: dict[str, list[Lap]] = {method: [] for method in METHODS}
    # In turns, so that a slow minute on the machine hits them all. Each first press is a warm-up.
    for _, (method, page) in itertools.product(range(ROUNDS), pages.items()):
        slider = page.locator(".noUi-handle, .mlr-slider [type=range]").first
        laps[method] += press(slider, ["ArrowUp"] * PRESSES, 0.35)[1:]
    for page in pages.values():
        page.context.close()
    times = {method: np.median(laps[method], axis=0) for method in METHODS}
    rows = [
        [
            name,
            *(
                f"{number:.1f}"
                for pair in zip(ms, ms / times["coin"], strict=True)
                for number in pair
            ),
        ]
        for name, ms in times.items()
    ]
    print_table(["method", "in the page, ms", "÷ coin's", "painted, ms", "÷ coin's"], rows)


def time_control(page: Page, name: str, twin: Demo, key: str) -> float | None:
    """`twin` is a copy of the demo here, to work out the keys from."""
    page.locator(".bench-command input").fill(f"{name} {key}")
    page.get_by_text(f"ready {name} {key}", exact=True).wait_for()
    demo = page.locator(".mlr-demo")
    browser.settle(demo)
    if key in twin.controls:
        show_where_it_matters(twin, key)
        control = twin.controls[key]
        label = control.description + ", as a number" * (control.control.kind == "seed")
        laps = press(browser.control(demo, label), keys_for(control))
    else:
        to_and_fro = (["ArrowRight", "ArrowLeft"] * PRESSES)[:PRESSES]
        laps = press(browser.control(demo, key).first, to_and_fro)
    return median(lap[0] for lap in laps) if laps else None


def time_every_control(page: Page, names: list[str]) -> None:
    rows, by_demo = [], []
    ratios: dict[str, float] = {}
    page.evaluate("window.patience = 600")
    floor_handle = page.locator(".bench-floor .noUi-handle")
    for name in names:
        twin = demos.catalog()[name]()
        measured, floor_laps = {}, []
        dragged = [mark for mark in twin._open().frame.marks() if mark.kind in DRAGGED]
        for key in dict.fromkeys([*with_a_row(twin), *(f"drag {one.label}" for one in dragged)]):
            measured[key] = time_control(page, name, twin, key)
            floor_laps += press(floor_handle, ["ArrowUp"] * PRESSES)
        twin.close()
        floor = median(lap[0] for lap in floor_laps)
        times = {key: ms for key, ms in measured.items() if ms is not None}
        ratios |= {f"{name}.{key}": ms / floor for key, ms in times.items()}
        by_demo.append(median(times.values()) / floor)
        each = ", ".join(f"{key} {ms:.0f}" if ms else f"{key} –" for key, ms in measured.items())
        print(name, each, f"(floor {floor:.0f})", file=sys.stderr)
        rows.append([f"`{name}`", f"{floor:.0f}", f"{by_demo[-1]:.2f}×", each])
    print_table(["demo", "floor, ms", "median ÷ floor", "each control, ms (–: did not move)"], rows)
    print(f"median demo: {median(by_demo):.2f}× the floor")
    print(f"slowest demo: {max(by_demo):.2f}×")
    worst = sorted(ratios, key=ratios.__getitem__, reverse=True)[:8]
    print("slowest controls:", ", ".join(f"{key} {ratios[key]:.2f}×" for key in worst))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        browser.serve("lab", scratch) as server,
        browser.chromium() as chromium,
    ):
        race_the_coin(chromium, server, Path(scratch))
        page = open_rival(chromium, server, Path(scratch), "stage")
        time_every_control(page, sys.argv[1:] or list(demos.catalog()))


if __name__ == "__main__":
    main()
