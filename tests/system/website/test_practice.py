"""The practice page, where progress lives in the browser."""

import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from mlreview_helpers import practice
from mlreview_helpers._problems.problem import section_link
from mlreview_helpers._problems.progress.folder import students_folder
from mlreview_helpers._problems.typeset import typeset
from mlreview_helpers.practice import answer_page
from tests.problems.calls import SAMPLE
from tests.problems.test_seeds import FINGERPRINTS
from tests.system.support import form_steps, practice_steps
from tests.system.support.lesson_page import REFUSE_STORAGE, run, write
from tools import browser

AS_TEXT = ("claim", "proof", "explain")
TOO_WIDE = "box => box.scrollWidth > box.clientWidth + 1"


@pytest.fixture
def address(course):
    return f"{course}lessons/practice.html"


@pytest.mark.parametrize("device", [{}, practice_steps.PHONE], ids=["wide", "phone"])
def test_the_diagnostic_and_an_exam_that_outlives_a_reload(address, visit, device):
    page = visit(address, **device)
    practice_steps.take_the_diagnostic(page)
    practice_steps.take_a_mock_exam(page, page.reload)
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("device", [{}, practice_steps.PHONE], ids=["wide", "phone"])
def test_each_form_by_keyboard_and_a_round_of_cards(address, visit, device):
    page = visit(address, **device)
    form_steps.work_each_form(page, page.reload)
    form_steps.play_a_round(page, page.reload)


def test_progress_goes_to_jupyter_and_comes_from_it(address, visit):
    page = visit(address)
    practice_steps.work_a_derivation(page)
    exported = practice_steps.export_progress(page)
    call = {"do": "import_progress", "text": json.dumps(exported)}
    assert answer_page(call, students_folder())["count"] == 1
    progress = practice_steps.import_progress(page, SAMPLE.read_bytes()[:-20])
    expect(progress).to_contain_text("Nothing was imported. This is not an exported record")
    expect(practice_steps.import_progress(page, SAMPLE.read_bytes())).to_contain_text("Imported")
    page.reload()
    both = [*json.loads(SAMPLE.read_bytes())["entries"], *exported["entries"]]
    assert practice_steps.export_progress(page)["entries"] == both
    expect(practice_steps.view_of(page, "diagnostic").locator(".mlp-plan li")).to_have_count(2)


def test_a_phone_has_the_keys_that_its_number_pad_lacks_and_a_reload_keeps_the_problem(
    address, visit
):
    page = visit(address, **practice_steps.PHONE)
    problems = practice_steps.view_of(page, "problems")
    problems.get_by_label("kind of problem").select_option("derive_coin_mle")
    box = problems.locator("[data-kind=derive_coin_mle]").get_by_label("answer (b)")
    box.tap()
    for key in "3/θ−2/(1−θ)":
        if key.isdigit():
            page.keyboard.type(key)
        else:
            problems.get_by_role("button", name=key, exact=True).tap()
    expect(problems).to_contain_text("Read as 3/θ − 2/(1 − θ).")
    page.reload()
    expect(box).to_have_value("3/θ−2/(1−θ)")


def test_damaged_progress_and_a_browser_that_stores_nothing_are_explained(address, visit):
    page = visit(address)
    page.evaluate("localStorage['mlreview progress odd'] = '{\"version\": 2}'")
    page.add_init_script(REFUSE_STORAGE)
    page.reload()
    expect(practice_steps.view_of(page, "progress")).to_contain_text("odd is from a newer version")
    practice_steps.press(problems := practice_steps.view_of(page, "problems"), "Solution")
    expect(problems).to_contain_text("refuses to store your progress")
    exported = practice_steps.export_progress(page)
    assert (len(exported["entries"]), exported["unreadable"]) == (1, {"odd": '{"version": 2}'})


def test_a_seed_gives_the_same_problem_under_the_browsers_python_and_numpy(scratch_cell):
    write(scratch_cell, f"{FINGERPRINTS}\nimport json\nprint(json.dumps(fingerprints(range(25))))")
    names = {}
    exec(FINGERPRINTS, names)
    assert json.loads(run(scratch_cell).inner_text()) == names["fingerprints"](range(25))


def test_a_students_own_cell_can_open_a_practice_view(scratch_cell):
    write(scratch_cell, 'from mlreview_helpers import practice\npractice.problems("softmax")')
    view = run(scratch_cell)
    view.get_by_label("form of problem").select_option("proof")
    expect(view.locator("optgroup")).to_have_attribute("label", "07 · Softmax")
    expect(view.locator(".mlp-proof")).to_be_visible()


def test_every_kind_fits_a_phone_with_its_solution_and_its_demo(address, visit):
    page = visit(address, **practice_steps.PHONE)
    problems = practice_steps.view_of(page, "problems")
    misfits = []
    for name, kind in practice.catalog().items():
        if kind.form in AS_TEXT and kind is not form_steps.first_kind(kind.form):
            continue
        problems.get_by_label("kind of problem").select_option(name)
        card = problems.locator(f"[data-kind={name}]")
        if has_see := practice_steps.problem_on(card).see:
            card.get_by_role("button", name="See it").dispatch_event("click")
        if has_see or kind.form == "challenge":
            browser.settle(card.locator(".mlr-demo").last)
            expect(card.locator(".mlr-error").last).to_be_empty()
        card.get_by_role("button", name="Solution").dispatch_event("click")
        expect(card.locator("details, .mlp-model")).to_contain_text(
            re.compile("[Aa]nswer|One solution")
        )
        if card.locator(".mlp-words").evaluate_all(f"boxes => boxes.some({TOO_WIDE})"):
            misfits.append(name)
    assert misfits == []


def test_the_words_of_every_claim_proof_explanation_and_card_fit_a_phone(address, visit):
    """There are hundreds, so each is put into the narrowest box that one of them can have."""
    page = visit(address, **practice_steps.PHONE)
    card = form_steps.choose(practice_steps.view_of(page, "problems"), "claim")
    card.get_by_label("true", exact=True).check()
    problems = [kind(0) for kind in practice.catalog().values() if kind.form in AS_TEXT]
    texts = {p.kind.name: f"{p}\n\n{p.solution}".replace("\n- ", "\n\n") for p in problems}
    for lesson in practice.CATALOG.lessons:
        texts |= {c.name: f"{c.front}\n\n{c.back}" for c in lesson.formula_cards}
    misfits = card.locator(".mlp-options .mlp-words").first.evaluate(
        f"""(box, pages) => Object.keys(pages).filter(name => {{
            box.innerHTML = pages[name];
            return ({TOO_WIDE})(box);
        }})""",
        {name: typeset(text) for name, text in texts.items()},
    )
    assert misfits == []


def test_every_section_that_a_problem_or_a_card_links_to_is_on_its_page(built_course):
    links = {kind.link for kind in practice.catalog().values()}
    for lesson in practice.CATALOG.lessons:
        links |= {section_link(lesson.stem, card.section) for card in lesson.formula_cards}
    pages = {
        path.stem: unescape(path.read_text("utf-8")) for path in built_course.glob("lessons/*.html")
    }
    targets = (link.split(".ipynb#") for link in links)
    assert [(stem, anchor) for stem, anchor in targets if f'id="{anchor}"' not in pages[stem]] == []


def test_the_formula_sheet_prints_on_two_to_four_pages(course, visit):
    page = visit(f"{course}lessons/formula_sheet.html", python=False)
    page.evaluate("document.fonts.ready")
    assert 2 <= browser.printed_pages(page) <= 4
