"""Formulas as MathML: where lines break, their font, and their text in headings."""

import re
from html import unescape
from pathlib import Path

import pytest

from tests.system.support.accessibility import violations
from website import pages, parts, prose
from website.reading import Cell, Notebook

LONG = "a_1 b_1 c_1 + a_2 b_2 c_2 + a_3 b_3 c_3 + a_4 b_4 c_4"
# Markdown, and the pieces between which a line may break.
PIECES = {
    "$a = b + c$": ["a = b + c"],
    "$f(a + b, c = d) = g[a + b] - h(c - d)$": ["f(a + b, c = d) =", "g[a + b] −", "h(c − d)"],
    r"$$p(a \mid b) = 1, \qquad q = 2 \quad\Longrightarrow\quad r = -3$$": [
        "p(a | b) = 1,",
        "q = 2",
        "⟹ r = −3",
    ],
    r"$$\frac{a + b + c + d}{2} = x + y + z + w = -1$$": [
        "(a + b + c + d)/2",
        "= x + y + z + w",
        "= −1",
    ],
}
BRACKETS = [
    ("(", ")^2"),
    ("[", ")"),
    (r"\{", r"\}"),
    ("|", "|"),
    (r"\lvert ", r"\rvert"),
    (r"\lVert ", r"\rVert_2^2"),
    (r"\big(", r"\big)^2"),
    (r"\Big|", r"\Big|"),
    (r"\left(", r"\right)"),
    (r"\langle ", r"\rangle"),
    (r"\lceil ", r"\rceil"),
    (r"\log(", ")"),
    (r"p(x \mid ", ")"),
    ("p(x | ", ")"),
]
# A heading, its words, and the id that it had with KaTeX.
HEADINGS = [
    (r"The $\ell_2$ penalty", "The ℓ₂ penalty", "The-ℓ2-penalty"),
    (r"Why $\frac{TP}{TP + FP}$?", "Why TP/(TP + FP)?", "Why-TP+FPTP?"),
    (r"$\hat y_n = w^\top x$, again", "y\u0302_n = wᵀx, again", "y^n=w⊤x,-again"),
    (r"($k$-fold) if $a < b$", "(k-fold) if a < b", "(k-fold)-if-a-b"),
    (r"$\mathbb{E}[\sqrt{x}]$", "𝔼[√x]", "E[x]"),
]
TOUCHING = "A ($k$-fold), **bold $x$**. And $<$ <b>$y$</b>"
FUNCTIONS = [r"$p(x) \log_2 q$", r"$p(x) \log q$", r"$N_k \log q$"]
AT_A_WORD = {
    "A Gamma$(a, b)$ prior and the $k$th": ["(a, b)", "k"],
    "<details><summary>Which $k$?</summary>\n\nOne.\n\n</details>": ["k"],
    "It costs US$5 or US$6, and `a$x$b`": [],
}
BROKEN = r"$\frac{1}{<b>$ and $$\nothing$$"
TOO_WIDE = """() => [...document.querySelectorAll(".prose, .prose *")]
    .filter(part => getComputedStyle(part).overflowX == "auto")
    .filter(part => part.scrollWidth > part.clientWidth + 1 && !part.matches(".wide, table"))
    .map(part => part.textContent)"""


def in_brackets(opening, closing, dollars):
    return f"{dollars}{opening}{LONG}{closing} = y{dollars}"


def pieces(html):
    return [prose.words_of(math) for math in prose.MATH.findall(html)]


@pytest.fixture(scope="module")
def html_of():
    parts.fetch()
    bracketed = [in_brackets(*pair, dollars) for pair in BRACKETS for dollars in ("$", "$$")]
    headings = [f"## {heading}" for heading, _, _ in HEADINGS]
    return prose.rendered([*PIECES, *bracketed, *headings, TOUCHING, *FUNCTIONS, *AT_A_WORD])


@pytest.mark.parametrize("formula", FUNCTIONS)
def test_a_function_has_one_space_on_each_side(html_of, formula):
    assert [side.count("<mspace") for side in html_of[formula].split("log")] == [1, 1]


def test_a_formula_may_touch_a_word_and_a_price_is_no_formula(html_of):
    assert {text: pieces(html_of[text]) for text in AT_A_WORD} == AT_A_WORD


def test_a_macro_holds_for_the_later_cells_of_a_page():
    cells = [Cell("markdown", text) for text in (r"$\newcommand{\R}{\rho}$", r"So $\R = 1$.")]
    _, text = pages._texts(Notebook(Path("mine.ipynb"), "", cells, [], is_talk=True))
    assert pieces(prose.rendered([text])[text]) == ["ρ = 1"]


def test_a_long_formula_may_break_at_relations_and_operators(html_of):
    assert {text: pieces(html_of[text]) for text in PIECES} == PIECES


@pytest.mark.parametrize("dollars", ["$", "$$"])
@pytest.mark.parametrize(("opening", "closing"), BRACKETS)
def test_brackets_stay_whole_and_can_be_scrolled(html_of, opening, closing, dollars):
    html = html_of[in_brackets(opening, closing, dollars)]
    bracketed, rest = pieces(html)
    assert bracketed.count("+") == 3
    assert rest in ("y", "= y")
    assert "<span class=wide tabindex=0>" in html


def test_what_touches_a_formula_stays_on_its_line(html_of):
    tied = re.findall(r"<span class=tied>(.*?)</span>", html_of[TOUCHING])
    assert [prose.words_of(html) for html in tied] == ["(k-fold),", "x."]
    assert prose.words_of(html_of[TOUCHING]) == "A (k-fold), bold x. And < y"


@pytest.mark.parametrize(("heading", "words", "anchor"), HEADINGS)
def test_a_heading_with_a_formula_has_readable_words_and_its_old_id(
    html_of, heading, words, anchor
):
    _, [section] = prose.with_anchors([html_of[f"## {heading}"]])
    assert (section["title"], section["id"]) == (words, anchor)


@pytest.mark.usefixtures("html_of")
def test_a_faulty_formula_is_reported_and_shown_as_text(capsys):
    html = prose.rendered([BROKEN])[BROKEN]
    assert prose.words_of(html) == r"\frac{1}{<b> and \nothing"
    assert capsys.readouterr().err.count("A formula cannot be typeset") == 2


def test_the_pages_are_small_and_no_piece_of_a_formula_has_half_a_pair_of_brackets(built_course):
    pages = {path.name: path.read_text(encoding="utf-8") for path in built_course.rglob("*.html")}
    assert sum(len(html.encode()) for html in pages.values()) < 3_000_000
    for name, html in pages.items():
        assert not name[0].isdigit() or len(html.encode()) < 170_000, name
        for math in prose.MATH.findall(html):
            text = unescape(re.sub("<[^>]*>", "", math))
            assert len(re.findall(r"[(\[]", text)) == len(re.findall(r"[)\]]", text)), (name, text)
    for shipped in ("temml", "stix-two-math", "minisearch"):
        assert shipped in pages["licences.html"]


def test_on_a_phone_the_text_fits_and_needs_only_the_small_font(course, host, visit, built_course):
    page = visit(course, viewport={"width": 390, "height": 800}, java_script_enabled=False)
    for path in sorted(built_course.glob("lessons/*.html")):
        page.goto(f"{course}lessons/{path.name}")
        page.eval_on_selector_all(".prose details", "all => all.forEach(one => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path.name
        assert page.evaluate(TOO_WIDE) == [], path.name
    fonts = {address: size for address, size in host.sent if address.endswith(".woff2")}
    assert 0 < sum(fonts.values()) < 60_000, fonts


def test_the_keyboard_scrolls_a_table_that_is_too_wide(course, visit):
    address = f"{course}lessons/01_learning_problem.html"
    page = visit(address, python=False, viewport={"width": 320, "height": 800})
    table = page.locator(".prose table", has_text="the label is")
    table.press("ArrowRight")
    page.wait_for_function("table => table.scrollLeft > 0", arg=table.element_handle())
    assert violations(page, ".prose") == []
