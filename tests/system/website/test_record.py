"""The record on the website. Only the last test starts Python."""

import json

from playwright.sync_api import expect

from tests.course import ROOT
from tests.problems.calls import ask
from tests.problems.test_record import ANSWERS, RECORD, load
from tests.system.support import practice_steps
from tests.system.support.accessibility import load_axe
from tests.system.support.bundle import bundle
from tests.system.support.lesson_page import COIN, downloaded, press, run, write
from tests.system.website.test_kept_work import SOLVED, as_file, with_storage

EXPORT = "Export my record"
OWN_EXERCISE = """def coin_nll(x): return x
exercises.Exercise(coin_nll, cases=[(1,)], hints=[]).check(coin_nll)"""


def import_file(page, contents):
    page.locator("footer [type=file]").set_input_files(as_file(contents))
    return page.locator("footer .mlp-transfer")


def test_from_the_website_to_jupyter_and_back_nothing_is_lost(course, visit):
    page, sample = visit(course + COIN, python=False), load(RECORD)
    press(page, EXPORT)
    expect(page.locator("footer")).to_contain_text("nothing to export")
    # A cell and the one beneath it can have the same text.
    sample["code"][0]["text"] = sample["code"][-1]["text"]
    expect(import_file(page, sample)).to_contain_text("1 solved coding exercise, 1 problem")
    expect(import_file(page, sample)).to_contain_text("nothing that is not here already")
    assert downloaded(page, EXPORT) == sample
    ask("import_progress", text=json.dumps(sample))
    write(page.locator("#exercise-coin_map"), "newer = 'é'")
    later = downloaded(page, EXPORT)
    assert ask("import_progress", text=json.dumps(later))["types"] == {"code": 1}

    elsewhere = visit(course + COIN, python=False)
    expect(import_file(elsewhere, json.loads(ask("export")["text"]))).to_contain_text("Imported")
    elsewhere.reload()
    assert downloaded(elsewhere, EXPORT) == later


def test_an_exercise_that_passed_in_an_earlier_build_is_solved(course, visit):
    page, _ = with_storage(visit, course, "site-storage-v1.json", python=False)
    for _ in range(2):
        page.reload()
        assert [entry["exercise"] for entry in downloaded(page, EXPORT)["entries"]] == ["coin_map"]


def test_pages_read_the_record_and_hear_of_changes_in_any_tab(course, www, visit):
    bundle(ROOT / "website" / "browser" / "record.js", www / "record.js")
    page = visit(f"{course}licences.html", python=False)
    other = visit(f"{course}licences.html", beside=page, python=False)
    page.evaluate("""async () => {
        Object.assign(window, await import("/record.js"), {heard: 0});
        await recordReady;
        window.unsubscribe = onRecordChange(() => { heard += 1; });
    }""")
    assert page.evaluate("[hasRecord(), myExam(), isRead('03_mle_vs_map')]") == [False, None, False]
    import_file(other, load(RECORD))
    page.wait_for_function("heard && myExam()?.minutes === 90")
    assert page.evaluate("[hasRecord(), isRead('03_mle_vs_map'), [...solvedExercises()]]") == [
        True,
        True,
        ["coin_map"],
    ]
    solved = {kind for row in overview_of(RECORD)["topics"] for kind in row["solved"]}
    assert set(page.evaluate("[...solvedKinds()]")) == solved
    # The sample's entries are dated after this clock.
    assert page.evaluate("""async () => {
        Date.now = () => 1000;
        heard = 0;
        await markRead("03_mle_vs_map", false);
        const isReadNow = isRead("03_mle_vs_map");
        unsubscribe();
        await markRead("03_mle_vs_map", true);
        return [isReadNow, isRead("03_mle_vs_map"), heard];
    }""") == [False, True, 1]


def overview_of(path):
    ask("import_progress", text=path.read_text("utf-8"))
    return ask("overview")


def test_the_progress_view_shows_a_pass_at_once_and_is_accessible_on_a_phone(course, visit):
    page = visit(course + COIN)
    page.set_viewport_size(practice_steps.PHONE["viewport"])
    own, cell = page.locator("#exercise-coin_nll"), page.locator("#exercise-coin_map")
    write(own, OWN_EXERCISE)
    expect(run(own)).to_contain_text("Correct")
    write(own, "from mlreview_helpers import practice\npractice.progress()")
    run(own)
    view = practice_steps.view_of(page, "progress")
    row = view.locator("li", has_text="03 ·")
    expect(row).to_contain_text("Exercises 0 of")
    write(cell, f"{SOLVED};")  # The verdict is not shown.
    run(cell)
    expect(row).to_contain_text("Exercises 1 of")
    box = row.get_by_role("checkbox")
    box.press("Space")
    expect(view).to_contain_text("Lessons read 1 of")
    expect(box).to_be_focused()

    listeners = window_listeners(page)
    run(own)
    expect(box).to_be_checked()
    assert window_listeners(page) == listeners
    practice_steps.import_progress(page, ANSWERS.read_bytes())
    expect(view).to_contain_text("In 1 cell the code differed from yours")
    practice_steps.import_progress(page, RECORD.read_bytes())
    expect(view).to_contain_text("1 missed")
    assert practice_steps.fits(view)
    load_axe(page)
    for theme in ("light", "dark"):
        page.evaluate("theme => { document.documentElement.dataset.theme = theme; }", theme)
        assert page.evaluate("axe.run('[data-view=progress]')")["violations"] == []


def window_listeners(page):
    devtools = page.context.new_cdp_session(page)
    window = devtools.send("Runtime.evaluate", {"expression": "window"})["result"]["objectId"]
    listeners = devtools.send("DOMDebugger.getEventListeners", {"objectId": window})["listeners"]
    return sorted(listener["type"] for listener in listeners)
