"""How a notebook, a course or a problem becomes slides."""

import re

import pytest

from mlreview_helpers import course, practice
from mlreview_helpers.lecture import Lecture, check_demo_name
from mlreview_helpers.lecture.markdown import Html, latex_as_markdown
from mlreview_helpers.lecture.mathjax import html_of
from mlreview_helpers.lecture.outputs import slide_part
from mlreview_helpers.lecture.slides import ShownDemo, ShownProblem, notebook_slides
from mlreview_helpers.notebook_files import plain_title
from mlreview_helpers.practice import Number, Problem
from tests.course import ROOT


def outline(*parts):
    return [
        (slide.name, [(block.get("markdown"), block.get("step")) for block in slide.blocks])
        for slide in notebook_slides("talk", parts)
    ]


def test_only_a_true_heading_starts_a_slide():
    text = "One\n===\n~~~\n# code\n~~~\n<!--\n# old\n-->\n<details>\n\n# folded\n</details>\n## Two"
    assert [name for name, _ in outline(text, "<h2>Three</h2>")] == ["one", "two", "three"]


def test_folds_in_text_stay_in_their_places_with_their_summaries_shown():
    text = "# Q\na\n<details><summary>s</summary>b</details>\nc\n<details open>d</details>"
    assert outline(text) == [("q", [("a", None), ("s", None), ("b", 1), ("c", None), ("d", 2)])]


def test_a_fold_follows_the_solution_and_a_demo_gets_the_next_slide():
    problem = Problem("Is a<b?", Number("How many?", 2, working="Count $a. B$. Then stop."))
    fold = "# Q\n<details><summary>s</summary>f</details>"
    shown = ShownProblem(problem.as_slide(), problem)
    [(_, blocks), (name, _)] = outline(fold, shown, ShownDemo("Mine", object()))
    assert name == "mine"
    assert blocks == [
        ("Is a&lt;b?", None),
        ("How many?", None),
        ("Count $a. B$.", 1),
        ("Then stop.", 2),
        ("Answer: `2`", 3),
        ("s", 4),
        ("f", 4),
    ]


def test_a_formula_carries_the_macros_that_it_needs():
    macros = r"$\newcommand{\R}{\mathbb{R}} \newcommand\of[1]{\R^{#1}} \def\unused{x}$"
    [(_, [(text, _)])] = outline(macros, r"# A" + "\n" + r"$\of{d}$ costs $5, not $6. `$\R$`")
    assert text == r"$\def\of#1{\R^{#1}}\def\R{\mathbb{R}}\of{d}$ costs $5, not $6. `$\R$`"


@pytest.mark.parametrize(
    ("latex", "markdown"),
    [
        (r"$\displaystyle x^2$", "$$x^2$$"),
        (r"\[x\] and \( y \)", "$$x$$ and $y$"),
        (r"\begin{align}a\\[2pt]b\end{align}", r"$$\begin{align}a\\[2pt]b\end{align}$$"),
    ],
)
def test_a_latex_output_becomes_markdown(latex, markdown):
    assert latex_as_markdown(latex) == markdown


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        (r"\$5 or \$40, so $p$", "¤5 or ¤40, so $p$"),
        (r"\\$5 or \\$40", "¤5 or ¤40"),
        ("$5 or $40, so $p$", "¤5 or ¤40, so $p$"),
        (r"$c = \$5$ and $ k $th, `$a`", r"$c = \$5$ and $ k $th, <code>$a</code>"),
    ],
)
def test_a_price_is_no_formula(markdown, html):
    assert html_of(markdown).strip() == f"<p>{html}</p>".replace("¤", "<span>$</span>")


def test_prices_do_not_join_the_steps_of_a_solution():
    problem = Problem("Buy it.", Number("How much?", 9, working=r"Pay \$5. Add a<b, or \$4."))
    steps = [block["markdown"] for block in problem.as_slide()["blocks"] if "step" in block]
    assert steps[:2] == [r"Pay \$5.", r"Add a&lt;b, or \$4."]


def test_html_that_needs_a_script_gives_way_to_its_picture():
    assert isinstance(slide_part({"text/html": "<b>a</b>"}, {}), Html)
    assert slide_part({"text/html": "<script></script>", "text/plain": "a"}, {}) == ""
    assert "image/png" in slide_part({"text/html": "<script></script>", "image/png": "AA=="}, {})


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        (r"Is $\lambda>0$ **needed**?", "Is λ > 0 needed?"),
        ("From $5 to $6", "From $5 to $6"),
        ("<a id='x'></a>[Q&amp;A](a.html) for a < b", "Q&A for a < b"),
    ],
)
def test_a_title_in_a_list_is_plain_text(heading, title):
    assert plain_title(heading) == title


def test_every_kind_has_its_whole_solution_in_steps_that_start_hidden(sweep):
    def words(text):
        return sorted(re.findall(r"\w+", text.replace("&lt;", "").replace(r"\displaystyle", "")))

    for kind in list(practice.catalog().values())[:: sweep(1, quick=10)]:
        problem = kind.example
        steps = [block for block in problem.as_slide()["blocks"] if "step" in block]
        shown = " ".join(f"{block['label']} {block['markdown']}" for block in steps)
        assert words(shown) == words(re.sub(", typed as `.*`", "", problem.solution)), kind.name
        assert all(block["markdown"].count("$") % 2 == 0 for block in steps), kind.name


def test_a_course_gives_its_order_and_its_own_kinds(monkeypatch):
    monkeypatch.setenv(course.VARIABLE, str(ROOT / "examples" / "course" / "course.toml"))
    check_demo_name("bikes_an_hour")
    lecture = Lecture("bikes_an_hour")
    names = [slide["name"] for slide in lecture._screen.slides]
    assert names[0] == "likelihood"
    own = ["three_sided_die", "bike_counts/", "bikes_an_hour", "gaussians_along_line"]
    assert names[names.index(own[0]) :][:4] == own
    lecture.go_to("learning_rate")  # Its lesson is left out.
    assert "learning_rate" in lecture.demo.controls
