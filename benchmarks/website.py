"""How long the website makes a visitor wait, and its bytes and memory. Linux only.

python -m benchmarks.website SITE_FOLDER [--short]
"""

import argparse
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page
from playwright.sync_api import TimeoutError as NotInTime

from benchmarks._shared import print_table
from mlreview_helpers.notebook_files import lesson_files
from tools import browser, site
from website import parts

SLOW_NETWORK = 10e6  # bits a second
READING = 5  # seconds at most, before the next lesson's link is followed

BARE = """<!doctype html><script>
const code = `
    const folder = "${new URL(".", location.href)}";
    const wheel = fetch(folder + "numpy.whl").then(got => got.arrayBuffer());
    const { loadPyodide } = await import(folder + "pyodide.js");
    const asm = await import(folder + "pyodide.asm.js");
    const python = await loadPyodide({ indexURL: folder, createPyodideModule: asm.default });
    python.unpackArchive(await wheel, "wheel");
    python.runPython("import numpy");
    postMessage(0);`;
const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
window.done = new Promise((done, fail) => {
    setTimeout(fail, 90000, new Error('Bare Pyodide did not start.'));
    new Worker(script, { type: "module" }).onmessage = () => done(performance.now());
});
</script>"""
# Presses a scene of the page's first demo as soon as it has one. `answered` is when the page shows
# Python's frame for it, and `shown` is when it first shows that scene, which may be from the build.
PRESS_A_SCENE = """
window.pressScene = () => new Promise((done, fail) => {
    const timer = setTimeout(fail, 90000, new Error(`No demo answered at ${location}.`));
    const old = document.querySelector('.mlr-demo');
    const times = {};
    let scene;
    addEventListener('mlreview:frame', function onFrame({ target, detail }) {
        if (target === old || target !== document.querySelector('.mlr-demo')) return;
        const now = performance.now();
        if (!scene) {
            const button = target.querySelector('.mlr-scene-list [aria-pressed=false]');
            scene = button.textContent;
            times.pressed = now;
            return setTimeout(() => button.click());
        }
        if (detail.scene !== scene) return;
        times.shown ??= now;
        if (target.closest('.demo').dataset.painted !== 'python') return;
        removeEventListener('mlreview:frame', onFrame);
        clearTimeout(timer);
        done({ ...times, answered: now });
    });
});
window.done = pressScene();"""
FOLLOW_THE_LINK = """async () => {
    const [start, pressed] = [performance.now(), pressScene()];
    document.querySelector('a[rel=next]').click();
    return (await pressed).answered - start;
}"""
# A timer or a handle that outlived this would keep the page in memory after it is left.
USE_EVERY_SCENE = """async () => {
    const until = async isDone => {
        do await new Promise(requestAnimationFrame); while (!isDone());
    };
    for (const figure of document.querySelectorAll('.demo')) {
        figure.scrollIntoView();
        await until(() => figure.dataset.painted);
        for (const button of figure.querySelectorAll('.mlr-scene-list button')) {
            button.click();
            await until(() => !figure.querySelector('[data-waiting]'));
        }
    }
}"""
BYTES_UNTIL = """time => performance.getEntries()
    .filter(entry => entry.encodedBodySize && entry.startTime <= time)
    .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


@dataclass
class Visit:
    """Times are in milliseconds."""

    lesson: str
    bare: float
    first: float
    scene: float
    first_bytes: int
    next_lesson: float | None = None
    all_bytes: int = 0
    megabytes: tuple[float, float] = (0, 0)


def write_bare_pyodide(folder: Path) -> None:
    """As it is published, but with its standard library compiled, which makes it start sooner."""
    parts.fetch()
    folder.mkdir()
    (folder / "index.html").write_text(BARE, encoding="utf-8")
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
        shutil.copy(parts.PYODIDE / name, folder / name.replace(".mjs", ".js"))
    shutil.make_archive(str(folder / "python_stdlib"), "zip", parts.CACHE / "standard")
    shutil.copy(next(parts.CACHE.glob("wheels/numpy*")), folder / "numpy.whl")


def open_in_new_profile(chromium: Browser, address: str) -> Page:
    page = chromium.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(PRESS_A_SCENE)
    page.goto(address)
    return page


def wait_for_offline_copy(page: Page, seconds: float) -> None:
    page.locator("#offline", has_text="Saved").wait_for(state="attached", timeout=1000 * seconds)


def tab_megabytes(page: Page) -> tuple[float, float]:
    """As it is, and after the browser has collected the page's garbage."""
    before = renderer_megabytes()
    page.context.new_cdp_session(page).send("HeapProfiler.collectGarbage")
    page.wait_for_timeout(1000)
    return before, renderer_megabytes()


def renderer_megabytes() -> float:
    """Of the largest renderer, which holds the page and its Python."""
    children = psutil.Process().children(recursive=True)
    tabs = [child for child in children if "renderer" in " ".join(child.cmdline())]
    return max(tab.memory_full_info().pss for tab in tabs) / 1e6


def visit(chromium: Browser, host: site.Host, lesson: str, is_last: bool) -> Visit:
    """Bare Pyodide, and then the lesson. Bytes in all and memory are left out on a slow network."""
    page = open_in_new_profile(chromium, f"{host.origin}/bare/")
    bare = page.evaluate("done")
    page.context.close()

    host.sent = []
    page = open_in_new_profile(chromium, f"{host.origin}/lessons/{lesson}.html")
    times = page.evaluate("done")
    pressed = times["pressed"]
    early = page.evaluate(BYTES_UNTIL, pressed)
    result = Visit(lesson, bare, times["answered"], times["shown"] - pressed, early)
    if host.bits_per_second:
        with suppress(NotInTime):
            wait_for_offline_copy(page, READING)
    else:
        wait_for_offline_copy(page, 60)
        page.evaluate(USE_EVERY_SCENE)
        result.all_bytes = sum(size for _, size in host.sent)
        result.megabytes = tab_megabytes(page)
    if not is_last:
        result.next_lesson = page.evaluate(FOLLOW_THE_LINK)
    page.context.close()
    return result


def megabytes_after_all(
    chromium: Browser, host: site.Host, lessons: list[str]
) -> tuple[float, float]:
    page = open_in_new_profile(chromium, f"{host.origin}/lessons/{lessons[0]}.html")
    page.evaluate("done")
    wait_for_offline_copy(page, 60)
    page.evaluate(USE_EVERY_SCENE)
    for _ in lessons[1:]:
        page.evaluate(FOLLOW_THE_LINK)
        page.evaluate(USE_EVERY_SCENE)
    megabytes = tab_megabytes(page)
    page.context.close()
    return megabytes


def print_waits(networks: dict[str, list[Visit]]) -> None:
    def row(name: str, field: str) -> list[str]:
        cells = [name]
        for visits in networks.values():
            typical = median(filter(None, (getattr(visit, field) for visit in visits)))
            bare = median(visit.bare for visit in visits)
            cells += [f"{typical / 1000:.2f}", f"{typical / bare:.2f}"]
        return cells

    columns = [column for name in networks for column in (f"{name}, s", "÷ bare")]
    print_table(
        ["median", *columns],
        [
            row("bare Pyodide with NumPy", "bare"),
            row("a first visit", "first"),
            row("the next lesson, by its link", "next_lesson"),
            row("a scene button, before Python is ready", "scene"),
        ],
    )


def print_lessons(visits: list[Visit]) -> None:
    print_table(
        ["lesson", "to first picture, kB", "in all, MB", "answers, s", "next, s", "tab, MB"],
        (
            [
                visit.lesson,
                f"{visit.first_bytes / 1e3:.0f}",
                f"{visit.all_bytes / 1e6:.1f}",
                f"{visit.first / 1000:.2f}",
                f"{visit.next_lesson / 1000:.2f}" if visit.next_lesson else "",
                f"{visit.megabytes[0]:.0f}",
            ]
            for visit in visits
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--short", action="store_true", help="three lessons, and no tour of all")
    options = parser.parse_args()
    lessons = [lesson.stem for lesson in lesson_files()]
    some = lessons[3::5]
    with tempfile.TemporaryDirectory() as scratch, browser.chromium() as chromium:
        root = shutil.copytree(options.site, Path(scratch, "site"))
        write_bare_pyodide(root / "bare")
        site.compress_ahead(root)
        with site.host(root) as host:

            def visit_each(names: list[str]) -> list[Visit]:
                return [visit(chromium, host, name, name == lessons[-1]) for name in names]

            local = visit_each(some if options.short else lessons)
            print_lessons(local)
            if not options.short:
                after_all = megabytes_after_all(chromium, host, lessons)
                for index, when in enumerate(["After all lessons", "With garbage collected"]):
                    ratio = after_all[index] / max(visit.megabytes[index] for visit in local)
                    print(f"{when}: {after_all[index]:.0f} MB, {ratio:.2f} × the heaviest.")
            host.compresses, host.bits_per_second = True, SLOW_NETWORK
            slow = visit_each(some[:1] if options.short else some)
    print_waits({"same machine": local, "10 Mbit/s": slow})


if __name__ == "__main__":
    main()
