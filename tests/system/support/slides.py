"""An instructor's untidy notebook, and what must hold for its slides on both hosts."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from mlreview_helpers import practice
from tests.system.support.accessibility import violations
from tools.browser import readout, type_number

SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
CLAIM, CHALLENGE = "zero_training_error_and_new_data", "separate_two_best_guesses"
WITH_TABLE = "one_standard_error"
ITEMS, ROWS, COLUMNS, LINES = 25, 30, 14, 40
_OWN_CHALLENGE = """
from mlreview_helpers.practice import Challenge, Problem, kind

@kind("Reach a half")
def half(dice):
    goal = Challenge("Make the MAP 0.5.", "coin", free=["alpha"], check=str, solution={"alpha": 9})
    return Problem(r"Is a<b and b>c? Pay \\$5 or \\$40.", goal)

half(seed=1)
"""
_IMPORTS = """
import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import Latex, Markdown, Math
from mlreview_helpers import demos, practice
"""
_DISPLAYED = r"""
display(Markdown("displayed **Markdown**"), Math(r"\hat w"), Latex(r"displayed \(x\)"))
pd.DataFrame([[f"cell_{row}_{column}_" for column in range(COLUMNS)] for row in range(ROWS)])
""".replace("COLUMNS", str(COLUMNS)).replace("ROWS", str(ROWS))
_CODE = "".join(f"# line_{n}_\n" for n in range(LINES))
_CELLS = [
    new_markdown_cell(r"# The choice of $\lambda$" + "\n" + r"$\newcommand{\R}{\mathbb{R}}$ today"),
    new_code_cell(_IMPORTS),
    new_markdown_cell("for the speaker", metadata={"slideshow": {"slide_type": "notes"}}),
    new_markdown_cell("## List\n" + "".join(rf"1. item_{n}_ in $\R$" "\n" for n in range(ITEMS))),
    new_markdown_cell(f"## Code\n```python\n{_CODE}```"),
    new_markdown_cell("## Displayed"),
    new_code_cell(_DISPLAYED),
    new_markdown_cell("## Figures\n- one\n- two\n- three\n- four"),
    new_code_cell("plt.plot([1, 3, 2]);"),
    new_code_cell("%config InlineBackend.figure_format = 'svg'\nplt.plot([1, 2]);"),
    new_code_cell("demos.coin()"),
    new_markdown_cell("## Vote\n<details><summary>Why</summary>\nfolded *words*\n</details>"),
    new_code_cell(f"practice.catalog()['{CLAIM}'](seed=3)"),
    new_code_cell(_OWN_CHALLENGE),
]
_PAGE = """async () => {
    await document.fonts.ready;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const notes = document.querySelector('.mlr-notes');
    const size = element => parseFloat(getComputedStyle(element).fontSize);
    const shown = selector => [...document.querySelectorAll(selector)]
        .filter(element => element.checkVisibility({visibilityProperty: true}));
    const outside = shown('.mlr-notes :is(p, li, td, code, img, [data-label])').filter(element => {
        const box = element.getBoundingClientRect();
        return box.bottom > innerHeight || box.right > innerWidth;
    });
    const heights = selector => shown(selector).map(element => element.clientHeight / innerHeight);
    return {
        text: notes.innerText,
        outside: outside.map(element => element.outerHTML.slice(0, 60)),
        words: size(notes),
        heading: size(document.querySelector('h1')),
        figures: heights('.mlr-notes img'),
        demos: heights('.mlr-picture'),
    };
}"""


def write_untidy_talk(path, *more_code):
    nbformat.write(new_notebook(cells=[*_CELLS, *map(new_code_cell, more_code)]), path)
    return path


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        expect(page.locator(".mlr-notes[data-loading]")).to_have_count(0)


def check_the_untidy_talk(page, typeset):
    """The page is open on its first slide. `typeset` is the element of a formula on this host."""
    heading, slides = page.locator("h1"), page.locator("select[aria-label=demo]")
    expect(heading.locator(typeset)).to_be_visible()
    expect(slides.locator("option").first).to_have_text("The choice of λ")
    for screen in SCREENS:
        page.set_viewport_size(screen)
        slides.select_option(index=0)
        press(page, "Shift")
        seen = []
        while heading.inner_text() != "Vote":
            seen.append(page.evaluate(_PAGE))
            assert page.locator("mjx-merror, .formula-error").count() == 0
            press(page, "Shift+PageDown")
        _check_pages(seen)
    _check_the_claim(page)
    _check_the_challenge(page)


def _check_pages(seen):
    text = "".join(page["text"] for page in seen)
    wanted = [f"item_{n}_" for n in range(ITEMS)] + [f"line_{n}_" for n in range(LINES)]
    wanted += [f"cell_{row}_{column}_" for row in range(ROWS) for column in range(COLUMNS)]
    lost = [word for word in [*wanted, "displayed Markdown"] if text.count(word) != 1]
    assert not lost, (lost[:9], text[:900])
    assert not any(word in text for word in ("$", "\\", "speaker", "IPython")), text
    outside = [piece for page in seen for piece in page["outside"]]
    assert not outside, outside
    assert all(page["heading"] > page["words"] for page in seen)
    assert min(page["words"] for page in seen if page["text"].strip()) > 21
    figures, [demo] = ([h for page in seen for h in page[name]] for name in ("figures", "demos"))
    assert len(figures) == 2
    assert min(figures) > 0.4
    assert demo > 0.6


def _check_the_claim(page):
    notes, right = page.locator(".mlr-notes"), page.locator(".mlr-notes [data-right]")
    [part] = practice.catalog()[CLAIM](seed=3).parts
    answer, fold = notes.get_by_text(f"Answer: {part.answer}"), notes.get_by_text("folded words")
    expect(notes.locator("[data-role=option]:visible")).to_have_count(len(part.options))
    expect(answer).to_be_hidden()
    expect(right).to_have_count(0)
    page.get_by_role("button", name="reveal").click()
    expect(answer).to_be_visible()
    expect(right).to_have_text(part.reason)
    assert violations(page, ".mlr-notes") == []
    press(page, "PageUp")
    expect(answer).to_be_hidden()
    while page.get_by_role("button", name="reveal").count():
        expect(fold).to_be_hidden()
        press(page, "PageDown")
    expect(fold).to_be_visible()
    press(page, "r")
    expect(answer).to_be_hidden()
    press(page, "Shift+PageDown")


def _check_the_challenge(page):
    demo = page.locator(".mlr-demo")
    expect(page.get_by_text("Is a<b and b>c? Pay $5 or $40.")).to_be_visible()
    expect(readout(demo, "MAP")).to_have_text("0.4000")
    expect(demo.locator("[type=range]")).to_have_count(1)
    type_number(demo, "prior α, for heads", "3")
    press(page, "r")
    expect(readout(demo, "MAP")).to_have_text("0.5000")
    page.wait_for_url("**/*%3A9%7D")
    page.reload()
    expect(readout(demo, "MAP")).to_have_text("0.5000")
    press(page, "PageUp")
    expect(readout(demo, "MAP")).to_have_text("0.3333")


def check_that_a_solution_keeps_its_question(page):
    page.evaluate(f"location.hash = 'demo={WITH_TABLE}'")
    expect(page.locator("h1")).to_have_text(practice.catalog()[WITH_TABLE].title)
    press(page, "Shift")
    notes, label = page.locator(".mlr-notes"), ""
    while page.get_by_role("button", name="reveal").count():
        press(page, "PageDown")
        for step in notes.locator("[data-role=working][data-label]:visible").all():
            label = step.get_attribute("data-label")
        expect(notes.locator("[data-role=asked] table")).to_be_visible()
        if label:
            expect(notes.locator(f"[data-role=asked][data-label='{label}']")).to_be_visible()
        assert page.evaluate(_PAGE)["outside"] == []
    assert label == "(b)"
    expect(page.locator(".mlr-page-number")).not_to_be_empty()


def check_a_kind_by_its_name(page):
    check_that_a_solution_keeps_its_question(page)
    page.evaluate(f"location.hash = 'demo={CHALLENGE}'")
    expect(page.locator("h1")).to_have_text(practice.catalog()[CHALLENGE].title)
    mean = readout(page.locator(".mlr-demo"), "mean")
    expect(mean).to_be_visible()
    before = mean.text_content()
    press(page, "PageDown")
    expect(mean).not_to_have_text(before)
