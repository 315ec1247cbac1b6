"""What spares a visitor a wait: built frames, few bytes, and one Python for all pages."""

import json
import re
import zlib

from playwright.sync_api import expect

from mlreview_helpers import demos
from mlreview_helpers.lessons import all_lessons
from tests.system.support.lesson_page import COIN, press, run, write
from tests.system.support.pictures import wait_for_picture
from tests.system.website.test_own_notebooks import notebook
from tools.browser import control, settle
from website import scenes
from website.build import WHEEL

# Python starts only once the test calls `startPython`.
HOLD_PYTHON = """
    const held = new Promise(start => { window.startPython = start; });
    window.Worker = class extends Worker {
        postMessage(message) { held.then(() => super.postMessage(message)); }
    };
    window.shown = [];
    addEventListener('mlreview:frame', ({ target, detail }) => {
        if (target.closest('#coin')) shown.push(detail.scene);
    });"""
CHANGE_ALL_THAT_IS_SHARED = """
import builtins, os, pathlib, warnings
mine = builtins.everywhere = 1
np.random.seed(0); np.set_printoptions(precision=2); np.seterr(all="raise"); np.e = 3
warnings.simplefilter("error"); os.environ["MINE"] = "1"; demos.coin = None
pathlib.Path("my_module.py").write_text("value = 1"); import my_module
print(exercises.coin_map.hint()[:6])
"""
FIND_WHAT_IS_LEFT = """
import builtins, os, sys, warnings
warnings.warn_explicit("shown, and not raised", ResourceWarning, "file", 1)
print([name for name, is_left in {
    "variable": hasattr(sys.modules["__main__"], "mine"),
    "builtin": hasattr(builtins, "everywhere"),
    "seed": np.random.random() == np.random.RandomState(0).random(),
    "printing": np.get_printoptions()["precision"] == 2,
    "errors": np.geterr()["divide"] == "raise",
    "attribute": np.e == 3 or demos.coin is None,
    "environment": "MINE" in os.environ,
    "module": "my_module" in sys.modules,
    "file": os.path.exists("../03_mle_vs_map/my_module.py"),
    "hint": not exercises.coin_map.hint().startswith("Hint 1"),
}.items() if is_left])
"""
OWN_DEMO = """
from mlreview_helpers.live import Demo, Panel, Scene, slider
def own(title, work):
    panel = Panel(xlim=(0, 1), ylim=(0, 1))
    scenes = {name: Scene(name, a=a) for a, name in enumerate(["one", "two"], start=1)}
    draw = lambda a: {"result": work(a)}
    controls = {"a": slider("a", 0, 0, 2)}
    return Demo(panel, draw, controls=controls, scenes=scenes, description="d", title=title)
"""


def frame_file(folder, name):
    [file] = folder.glob(f"assets-*/{name}")
    return json.loads(zlib.decompress(file.read_bytes()).partition(b"\n")[0])


def built_frames(folder, page):
    """For each demo on the page, its frames besides the first, by name."""
    html = (folder / page).read_text(encoding="utf-8")
    for demo, first in re.findall(r'class="demo" id="([^"]+)" data-frame="([^"]+)"', html):
        file = frame_file(folder, first)["scenes"]
        frames = frame_file(folder, file)["frames"] if file else {}
        yield demo, {name: json.loads(frame["json"]) for name, frame in frames.items()}


def open_without_python(visit, address):
    page = visit(address)
    page.add_init_script(HOLD_PYTHON)
    page.reload()
    return page


def test_every_scene_of_the_course_has_a_built_frame(built_course):
    for lesson in all_lessons():
        for demo, frames in built_frames(built_course, f"lessons/{lesson.stem}.html"):
            names = frames["reset"]["scenes"]
            assert [frames[f"scene {name}"]["scene"] for name in names] == names, demo


def test_the_whole_site_is_within_its_bytes(built_course):
    files = (path for path in built_course.rglob("*") if path.is_file())
    assert sum(file.stat().st_size for file in files if file.parent.name != WHEEL) <= 25_000_000


def test_no_style_makes_each_new_element_restyle_the_whole_page(built_course):
    """With `:has` on an ancestor of everything, Chromium does so: 20 ms for each one."""
    [styles] = built_course.glob("assets-*/site.css")
    assert not re.findall(
        r"(?::root|html|body|main|article|#page):has\(.*?\)", styles.read_text("utf-8")
    )


def test_each_first_picture_is_within_its_bytes(course, visit):
    page = visit(f"{course}licences.html", python=False, java_script_enabled=True)
    page.add_init_script(
        "window.painted = new Promise(done =>"
        " addEventListener('mlreview:frame', () => done(performance.now())))"
    )
    for address in ["index.html", *(f"lessons/{lesson.stem}.html" for lesson in all_lessons())]:
        page.goto(course + address)
        # This size is the same whether or not the file came from the browser's cache.
        sizes = page.evaluate(
            """painted.then(time => performance.getEntries()
                .filter(entry => entry.startTime <= time)
                .map(entry => entry.encodedBodySize ?? 0))"""
        )
        assert 20_000 < sum(sizes) <= 500_000, address


def test_scenes_answer_before_python_and_python_ends_in_the_same_state(course, visit):
    page = open_without_python(visit, course + COIN)
    figure, demo = page.locator("#coin"), page.locator("#coin .mlr-demo")
    expected = demos.coin()
    *_, before_last, last = expected.scenes
    control(demo, "prior α, for heads").press("ArrowRight")
    for scene in (last, "reset", before_last):
        press(demo, scene)
        expected.reset() if scene == "reset" else expected.show_scene(scene)
        wait_for_picture(demo, expected)
    press(figure, "Copy link")
    expect(figure).to_contain_text("Copied.")
    early_link = page.evaluate("navigator.clipboard.readText()")

    page.evaluate("shown.length = 0; startPython()")
    expect(figure).to_have_attribute("data-painted", "python")
    assert set(page.evaluate("shown")) == {before_last}
    page.evaluate("navigator.clipboard.writeText('')")
    press(figure, "Copy link")
    page.wait_for_function("navigator.clipboard.readText()")
    assert page.evaluate("navigator.clipboard.readText()") == early_link

    # A scene keeps typed text, so only Python knows that frame.
    page.reload()
    control(demo, "flips").fill("HHHT")
    press(demo, last)
    expect(demo).to_have_attribute("data-late", "")
    assert last not in page.evaluate("shown")
    page.evaluate("startPython()")
    expected = demos.coin()
    expected.set(flips="HHHT")
    expected.show_scene(last)
    wait_for_picture(demo, expected)


def test_the_lectures_scenes_answer_before_python(course, visit):
    page = visit(f"{course}lecture.html?demo=coin", python=False)
    expected = demos.coin()
    expected.show_scene(list(expected.scenes)[1])
    expect(page.locator(".mlr-scene-list button").first).to_be_visible()
    page.keyboard.press("2")
    page.keyboard.press("r")
    wait_for_picture(page.locator(".mlr-demo"), expected)


def test_a_scene_that_fails_hangs_or_depends_on_chance_is_left_to_python(
    tmp_path, www, publish, monkeypatch
):
    monkeypatch.setattr(scenes, "PATIENCE", 5)
    path = notebook(
        tmp_path / "own.ipynb",
        "Own",
        f"import itertools, random\n{OWN_DEMO}",
        'own("fails", lambda a: 1 / (a - 1))',
        'own("hangs", lambda a: sum(1 for _ in itertools.count()) if a == 2 else a)',
        'own("chance", lambda a: random.random())',
        'calls = []\nown("counts", lambda a: calls.append(a) or a)',
        'print("calls:", calls)',
    )
    publish(path)
    site = www / "deep" / "my site"
    assert {demo: list(frames) for demo, frames in built_frames(site, "lessons/own.html")} == {
        "fails": ["reset", "scene two"],
        "hangs": ["reset", "scene one"],
        "chance": [],
        "counts": ["reset", "scene one", "scene two"],
    }
    assert "calls: [0]" in (site / "lessons" / "own.html").read_text(encoding="utf-8")


def test_first_demos_need_only_the_first_packs_and_a_lesson_leaves_nothing_behind(
    course, visit, host
):
    host.refuses = "rest.zlib"
    first, *others = all_lessons()
    page = visit(f"{course}lessons/{first.stem}.html")
    for lesson in (first, *others):
        expect(page.locator("article")).to_have_attribute("data-notebook", lesson.stem)
        demo = page.locator(".mlr-demo").first
        press(demo, "reset")
        expect(page.locator(".demo").first).to_have_attribute("data-painted", "python")
        settle(demo)
        if lesson is not others[-1]:
            page.locator("a[rel=next]").click()

    page.locator("#menu").get_by_role("link", name="Maximum likelihood").click()
    cell = page.locator("#exercise-coin_map")
    write(cell, CHANGE_ALL_THAT_IS_SHARED)
    run(cell)
    expect(cell).to_contain_text("could not be fetched")
    host.refuses = None
    expect(run(cell)).to_have_text("Hint 1")
    page.locator("a[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("Beta and Dirichlet")
    cell = page.locator("[data-exercise]").first
    write(cell, FIND_WHAT_IS_LEFT)
    expect(run(cell)).to_have_text("[]")


def test_a_change_in_a_practice_view_does_not_restyle_the_whole_page(chromium, course, visit):
    """One rule like `:has(...) > *` makes Chromium restyle everything inside any `:has`."""
    page = visit(f"{course}lessons/practice.html", python=False)
    view = page.locator(".task[data-shown] .practice")
    add = """(view, html) => {
        view.insertAdjacentHTML('beforeend', html);
        return view.offsetHeight;
    }"""
    view.evaluate(add, f"<section>{'<span>A word.</span>' * 5000}</section>")
    chromium.start_tracing(page=page, categories=["devtools.timeline"])
    view.evaluate(add, "<div><p>A verdict.</p></div>")
    events = json.loads(chromium.stop_tracing())["traceEvents"]
    restyled = [event["args"].get("elementCount", 0) for event in events]
    assert 0 < max(restyled) < 5000
