"""What a visitor has done is still there after Stop, Run, Reset, a reload and a new build."""

import json
import shutil

from playwright.sync_api import expect

from mlreview_helpers import demos, exercises
from tests.course import ROOT
from tests.lessons.shared.test_own_files import wine_csv
from tests.system.support import practice_steps
from tests.system.support.lesson_page import COIN, downloaded, press, run, text_of, write
from tests.system.support.pictures import wait_for_picture
from tools.browser import control, readout, settle, type_number
from tools.site import wait_for_python

PRACTICE = "lessons/practice.html"
SAMPLES = ROOT / "tests" / "samples"
SOLVED = f"{exercises.coin_map.solution()}\nexercises.coin_map.check(coin_map)"


def with_storage(visit, course, sample, **options):
    """A tab that holds what a site at /course/ once stored, as if this one had."""
    text = (SAMPLES / sample).read_text(encoding="utf-8")
    stored = json.loads(text.replace("/course/", "/deep/the%20course/"))
    page = visit(f"{course}licences.html", **options)
    page.evaluate(
        "stored => Object.keys(stored).forEach(name => Object.assign(window[name], stored[name]))",
        stored,
    )
    return page, stored


def as_file(contents):
    return {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(contents).encode()}


def test_what_version_0_1_0_stored_opens_whole_and_two_sites_keep_apart(course, www, visit):
    page, stored = with_storage(visit, course, "browser-storage-v1.json")
    answers, progress = (
        [json.loads(text) for name, text in stored["localStorage"].items() if kind in name]
        for kind in ("mlreview answer", "mlreview progress")
    )
    page.goto(f"{course}lecture.html?demo=coin")
    page.get_by_role("button", name="reveal").click()
    wait_for_picture(page.locator(".mlr-demo"), demos.coin(alpha=7))
    page.goto(course + PRACTICE)
    assert practice_steps.export_progress(page)["entries"] == progress
    expect(practice_steps.view_of(page, "exam").locator("fieldset input").first).to_have_value(
        "1/7"
    )
    practice_steps.press(practice_steps.view_of(page, "problems"), "Solution")
    assert len(practice_steps.export_progress(page)["entries"]) == len(progress) + 1
    page.goto(course + COIN)
    solved, begun = page.locator("#exercise-coin_map"), page.locator("#exercise-coin_nll")
    expect(solved).to_contain_text("Run this cell to check your answer.")
    assert downloaded(page, "Export my record")["code"] == answers
    press(solved, "Reset")
    write(begun, "# only here")

    (www / "other").symlink_to(www / "deep" / "the course")
    other = course.replace("deep/the%20course", "other")
    page.goto(other + COIN)
    expect(text_of(begun)).to_have_text(["# half done"])
    assert downloaded(page, "Export my record")["code"] == answers
    press(begun, "Reset")
    page.goto(other + PRACTICE)
    assert practice_steps.export_progress(page)["entries"] == progress
    page.goto(course + COIN)
    expect(text_of(begun)).to_have_text(["# only here"])
    expect(solved).to_contain_text("not attempted yet")


def test_a_verdict_and_code_that_was_reset_or_cleared_outlast_a_reload(course, visit):
    page = visit(course + COIN)
    cell, added = page.locator("#exercise-coin_map"), page.locator("[id^=added-]")
    write(cell, SOLVED)
    expect(run(cell)).to_contain_text("Correct")
    page.reload()
    expect(cell).to_contain_text("Correct")
    press(cell, "Add a cell")
    write(added, "scratch = 1")
    press(added, "Clear")
    press(cell, "Reset")
    expect(cell).to_contain_text("not attempted yet")
    page.reload()
    for restored, text in ((cell, "Correct"), (added, "scratch = 1")):
        press(restored, "Restore my code")
        expect(restored).to_contain_text(text)
    press(added, "Clear")
    press(added, "Delete this cell")
    page.reload()
    expect(cell).to_contain_text("Correct")
    expect(added).to_have_count(0)


def test_a_stored_verdict_and_stored_reset_code_of_version_1_open(course, visit):
    page, _ = with_storage(visit, course, "site-storage-v1.json", python=False)
    page.goto(course + COIN)
    expect(page.locator("#exercise-coin_map")).to_contain_text("Correct")
    press(page.locator("#exercise-coin_nll"), "Restore my code")
    expect(text_of(page.locator("#exercise-coin_nll"))).to_have_text(["# half done"])


def test_an_import_that_is_larger_than_local_storage_outlasts_a_reload(course, visit):
    page = visit(course + PRACTICE)
    answers = [
        {"version": 1, "notebook": "old", "key": f"added-{index}", "text": "#" * 1_000_000}
        for index in range(6)
    ]
    file = as_file({"format": "mlreview-answers", "version": 1, "answers": answers})
    expect(practice_steps.import_progress(page, file["buffer"])).to_contain_text("6 cells of your")
    attempt = {"version": 1, "type": "attempt", "kind": "base_rate", "seed": 1, "marks": [True]}
    entries = [attempt | {"id": f"{index:080}", "time": index} for index in range(26_000)]
    file = as_file({"format": "mlreview-progress", "version": 1, "entries": entries})
    expect(practice_steps.import_progress(page, file["buffer"])).to_contain_text("Imported 26")
    page.reload()
    exported = practice_steps.export_progress(page)
    assert (exported["code"], exported["entries"]) == (answers, entries)


def test_a_picked_file_and_its_settings_outlast_stop_and_run(course, visit, tmp_path):
    path = tmp_path / "cellar.csv"
    path.write_text(wine_csv(("red", "rosé", "white")), encoding="utf-8")
    page = visit(f"{course}lessons/14_judging_a_classifier.html")
    cell = page.locator(".cell", has=page.locator("#judge_your_file"))
    demo = cell.locator(".mlr-demo")
    demo.locator("[type=file]").set_input_files(path)
    expect(readout(demo, "held-out rows")).to_have_text("45")
    control(demo, "positive class").select_option("rosé")
    cell.get_by_text("Code", exact=True).click()
    press(cell, "Add a cell")
    added = page.locator("[id^=added-]")

    def stop_a_loop():
        write(added, "while True: pass")
        press(added, "Run")
        press(page.locator(".status"), "Stop")
        expect(added).to_contain_text("Stopped")

    def check_after_a_move(threshold):
        type_number(demo, "threshold", str(threshold))
        expected = demos.judge_your_file(file=path, positive="rosé", threshold=threshold)
        wait_for_picture(demo, expected)

    check_after_a_move(0.2)
    stop_a_loop()
    check_after_a_move(0.3)
    run(cell)
    check_after_a_move(0.4)
    press(demo, "reset")
    settle(demo)
    stop_a_loop()
    press(demo, "restore my file")
    check_after_a_move(0.6)


def test_a_demo_keeps_its_settings_when_a_later_cell_runs_its_cell_again(course, visit):
    page = visit(course + COIN)
    cell, later = page.locator("#exercise-coin_nll"), page.locator("#exercise-coin_map")
    write(later, "shown.set(beta=2)")
    source = "base = 3"
    press(cell, "Add a cell")
    added = page.locator("[id^=added-]")
    write(cell, source)
    write(added, "shown = demos.coin(alpha=base)\nshown")
    demo = run(added).locator(".mlr-demo")
    control(demo, "flips").fill("HHHT")
    wait_for_picture(demo, demos.coin(alpha=3, flips="HHHT"))
    write(cell, f"{source}  # edited, so that both cells run again")
    run(later)
    wait_for_picture(demo, demos.coin(alpha=3, beta=2, flips="HHHT"))
    run(added)
    wait_for_picture(demo, demos.coin(alpha=3))
    press(demo, "restore my text")
    expect(control(demo, "flips")).to_have_value("HHHT")


def test_a_tab_that_is_left_open_over_a_new_build_says_to_reload(course, www, visit):
    folder = shutil.copytree(www / "deep" / "the course", www / "rebuilt")
    page = visit(course.replace("deep/the%20course", "rebuilt") + COIN)
    wait_for_python(page)
    cell = page.locator("#exercise-coin_map")
    write(cell, "while True: pass")
    shutil.rmtree(next(folder.glob("assets-*")))
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    press(cell, "Run")
    press(page.locator(".status"), "Stop")
    expect(page.locator(".status")).to_contain_text("The site has been updated")
    expect(page.locator(".status").get_by_role("button", name="Reload")).to_be_visible()
