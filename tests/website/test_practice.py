"""The practice page, where progress lives in the browser."""

import json

import pytest
from playwright.sync_api import expect

from mlreview_helpers import practice
from mlreview_helpers.practice._desk.calls import answer
from mlreview_helpers.practice._progress.folder import students_folder
from tests.browser import desk
from tests.course import ROOT
from tests.practice.test_desk import SAMPLE
from tests.practice.test_seeds import FINGERPRINTS
from tests.website.pages import REFUSE_STORAGE, run, write
from tools import browser


@pytest.fixture(scope="module")
def site(publish, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("notebooks") / "scratch.ipynb"
    browser.write_notebook(scratch, "from mlreview_helpers import practice", "1 + 1")
    ours = (ROOT / "notebooks" / f"{stem}.ipynb" for stem in ("practice", "formula_sheet"))
    return publish(*ours, scratch)


@pytest.fixture
def address(site):
    return f"{site}lessons/practice.html"


@pytest.mark.parametrize("device", [{}, desk.PHONE], ids=["wide", "phone"])
def test_the_diagnostic_and_an_exam_that_outlives_a_reload(address, visit, device):
    page = visit(address, **device)
    desk.sit_the_diagnostic(page)
    desk.sit_a_mock_exam(page, page.reload)
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_progress_goes_to_jupyter_and_comes_from_it(address, visit):
    page = visit(address)
    desk.work_a_derivation(page)
    exported = desk.export_progress(page)
    assert answer({"do": "take_in", "text": json.dumps(exported)}, students_folder())["count"] == 1
    progress = desk.import_progress(page, SAMPLE.read_bytes()[:-20])
    expect(progress).to_contain_text("Nothing was imported. This is not a file of exported")
    expect(desk.import_progress(page, SAMPLE.read_bytes())).to_contain_text("Imported")
    page.reload()
    both = [*json.loads(SAMPLE.read_bytes())["entries"], *exported["entries"]]
    assert desk.export_progress(page)["entries"] == both
    expect(desk.desk_of(page, "diagnostic").locator(".mlp-plan li")).to_have_count(2)


def test_a_phone_has_the_keys_that_its_number_pad_lacks_and_a_reload_keeps_the_problem(
    address, visit
):
    page = visit(address, **desk.PHONE)
    problems = desk.desk_of(page, "problems")
    problems.get_by_label("kind of problem").select_option("derive_coin_mle")
    box = problems.locator("[data-kind=derive_coin_mle]").get_by_label("answer (b)")
    box.tap()
    for key in "3/θ−2/(1−θ)":
        pad = problems.get_by_role("button", name=key, exact=True)
        page.keyboard.type(key) if key.isdigit() else pad.tap()
    expect(problems).to_contain_text("Read as 3/θ − 2/(1 − θ).")
    page.reload()
    expect(box).to_have_value("3/θ−2/(1−θ)")


def test_damaged_progress_and_a_browser_that_stores_nothing_are_explained(address, visit):
    page = visit(address)
    page.evaluate("localStorage['mlreview progress odd'] = '{\"version\": 2}'")
    page.add_init_script(REFUSE_STORAGE)
    page.reload()
    expect(desk.desk_of(page, "progress")).to_contain_text("odd is from a newer version")
    desk.press(problems := desk.desk_of(page, "problems"), "Solution")
    expect(problems).to_contain_text("refuses to store your progress")
    exported = desk.export_progress(page)
    assert (len(exported["entries"]), exported["unreadable"]) == (1, {"odd": '{"version": 2}'})


def test_a_seed_gives_the_same_problem_under_the_browsers_python_and_numpy(site, visit):
    cell = visit(f"{site}lessons/scratch.html").locator(".cell[data-runs]").first
    write(cell, f"{FINGERPRINTS}\nimport json\nprint(json.dumps(fingerprints(range(25))))")
    names = {}
    exec(FINGERPRINTS, names)
    assert json.loads(run(cell).inner_text()) == names["fingerprints"](range(25))


def test_a_students_own_cell_can_open_a_desk(site, visit):
    cell = visit(f"{site}lessons/scratch.html").locator(".cell[data-runs]").last
    write(cell, 'practice.problems("softmax")')
    expect(run(cell).locator("optgroup")).to_have_attribute("label", "07 · Softmax")


def test_every_kind_fits_a_phone_with_its_solution_and_its_demo(address, visit):
    page = visit(address, **desk.PHONE)
    problems = desk.desk_of(page, "problems")
    too_wide = "all => all.filter(one => one.scrollWidth > one.clientWidth + 1).length"
    misfits = []
    for name in practice.catalog():
        problems.get_by_label("kind of problem").select_option(name)
        card = problems.locator(f"[data-kind={name}]")
        if desk.problem_on(card).see:
            card.get_by_role("button", name="See it").dispatch_event("click")
            browser.settle(card.locator(".mlr-demo"))
            expect(card.locator(".mlr-error")).to_be_empty()
        card.get_by_role("button", name="Solution").dispatch_event("click")
        expect(card.locator("details")).to_contain_text("Answer")
        misfits += [name] * bool(card.locator(".mlp-words").evaluate_all(too_wide))
    assert misfits == []


def test_the_formula_sheet_prints_on_two_to_four_pages(site, visit):
    page = visit(f"{site}lessons/formula_sheet.html")
    page.evaluate("document.fonts.ready")
    assert 2 <= browser.printed_pages(page) <= 4
