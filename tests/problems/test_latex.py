"""Worksheets as LaTeX. tests/system/test_latex.py compiles them."""

import re

import pytest

from mlreview_helpers import cli
from mlreview_helpers._problems.printing.latex_markdown import markdown
from mlreview_helpers._problems.printing.latex_sketch import tikz
from mlreview_helpers._problems.printing.latex_text import beyond_pdflatex, formula, text
from mlreview_helpers.notebook_files import lesson_summaries
from mlreview_helpers.practice import Sketch
from tests.problems.calls import KINDS

# The commands that the lessons use. Before you add one, run tests/system/test_latex.py.
COMMANDS = """
    Delta Gamma Phi Sigma alpha approx arg ast bar begin beta big binom cdot cup delta det dfrac
    div dots ell emph end epsilon eta exp frac gamma ge hat hline in infty int item kappa lVert
    lambda lceil le left leftarrow linewidth ln log lvert mathbb mathcal mathrm max mid min mu
    nabla ne nu odot parallel partial phi pi pm prod propto qquad rVert rceil rho right rvert
    sigma sim sin sqrt subsection sum tanh tau text textasciicircum textbf texttt theta times to
    top varepsilon
"""


def written(folder, *options):
    cli.main(["worksheet", "--format=tex", "--seed=7", "--out", str(folder), *options])
    return [(folder / f"worksheet-7{end}.tex").read_text("utf-8") for end in ("", "-key")]


def texts_of(problem):
    yield from (problem.kind.title, problem.kind.section, problem.question)
    for part in problem.parts:
        yield from (part.prompt, problem.legend_of(part), part.solution, part.hint)
        yield from (*part.options, *part.items)
        yield from (axis[0] for sketch in part.pictures for axis in (sketch.x, sketch.y))


def test_every_kind_and_summary_has_only_characters_and_commands_that_pdflatex_knows():
    sources = {name: [*texts_of(kind(0))] for name, kind in KINDS.items()}
    for name, texts in (sources | {"summaries": [*lesson_summaries()]}).items():
        latex = markdown("\n\n".join(texts))
        assert not beyond_pdflatex(latex), name
        assert set(re.findall(r"\\([a-zA-Z]+)", latex)) <= set(COMMANDS.split()), name


@pytest.mark.parametrize(
    ("plain", "latex"),
    [
        ("50% & $5 #1 a_b {c}", r"50\% \& \$5 \#1 a\_b \{c\}"),
        (r"\par^~", r"\textbackslash{}par\textasciicircum{}\textasciitilde{}"),
        ("a--b <<c", "a-{}-b <{}<c"),
        ("σ² ≤ x₁₂", r"$\sigma ^{2}$ $\le$ x$_{1 2}$"),
        ("x\u0304, Łu\u0308", r"$\bar{x}$, Łü"),
        ("το μάθημα ≤", r"το μάθημα $\le$"),
    ],
)
def test_text_stays_text(plain, latex):
    assert text(plain) == latex


def test_a_browser_s_formula_becomes_one_for_tex():
    assert formula(r"θx \lt \text{ü, α} 5%") == r"\theta x < \text{ü, $\alpha$} 5\%"
    assert formula("a % a comment\n+ b") == "a + b"


@pytest.mark.parametrize(
    ("source", "latex"),
    [
        ("**a** *b* `c_d` [e](f)", r"\textbf{a} \emph{b} \texttt{c\_d} e"),
        ("- [0, 1]", "\\begin{itemize}\n  \\item {}[0, 1]\n\\end{itemize}"),
        ("3. a", "\\begin{enumerate}\\setcounter{enumi}{2}\n  \\item a\n\\end{enumerate}"),
        ("$$\nx\n$$", r"\[ x \]"),
        ("$$\n\\begin{align}x\\end{align}\n$$", r"\begin{align}x\end{align}"),
        (
            "| a | b |\n|-|-|\n| 1 | 2 |",
            "\\begin{tabular}{|c|c|} \\hline\n  a & b \\\\ \\hline\n  1 & 2 \\\\ \\hline\n"
            "\\end{tabular}",
        ),
    ],
)
def test_markdown_becomes_latex(source, latex):
    assert markdown(source) == latex


def test_a_sketch_is_scaled_to_its_axes():
    drawing = tikz(Sketch("", ("x", -2, 2), ("y", 0, 10), curves=[([-2, 0, 2], [0, 1, 1e9])]))
    assert "{(0.0,0.0) (0.5,0.1) (1.0,9.0)}" in drawing


def test_the_sheet_has_its_pictures_and_only_the_key_has_answers(tmp_path):
    forms = {kind.form: name for name, kind in KINDS.items()}
    sheet, key = written(tmp_path, "--topics", forms["plot"], forms["challenge"], "--length=3")
    named = set(re.findall(r"\{(worksheet-7-pictures/.*?)\}", sheet))
    assert named == {file.relative_to(tmp_path).as_posix() for file in tmp_path.glob("*/*")}
    assert {name[-4:] for name in named} == {".tex", ".png"}
    assert "Answer:" in key
    assert "Answer:" not in sheet


def test_letters_that_pdflatex_lacks_are_named_with_the_way_to_compile_them(tmp_path, capsys):
    assert "fontspec" not in written(tmp_path / "a", "--title", "Übung Ł θ")[0]
    assert "Compile with pdflatex" in capsys.readouterr().out
    assert "fontspec" in written(tmp_path / "b", "--title", "机器")[0]
    assert re.search("cannot set 机 器.*Compile with lualatex", capsys.readouterr().out, re.S)
