"""Worksheets, their keys, and the formula sheet."""

import itertools
import json
import re
import shutil
import subprocess
import sys
from html import escape

import nbformat
import pytest

from mlreview_helpers import cli
from mlreview_helpers._problems.problem import checksum
from mlreview_helpers._problems.typeset import typeset
from mlreview_helpers.course import read
from mlreview_helpers.notebook_files import lesson_summaries
from tests.course import LESSONS, ROOT
from tests.problems.calls import KINDS
from tests.problems.test_my_exam import set_exam
from tools.refresh_notebooks import gathered

COURSE = """
title = "Our <course>"
topics = [5, "bikes.ipynb", 3, "extra.ipynb", "plain.ipynb"]
own_kinds = [{ file = "bike_problems.py", topic = "bikes.ipynb" }]
"""
NOTEBOOKS = {
    "bikes": ["# Counting bikes", "## Summary", "The rate is $k / t$."],
    "extra": [
        "# Extra",
        "### 4. SUMMARY ",
        "```\n# code\n```\n#### More\nKept.",
        "## Next\nDropped",
    ],
    "plain": ["# Plain", "## Summary statistics"],
}


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "course"
    folder.mkdir()
    shutil.copy(ROOT / "examples" / "course" / "bike_problems.py", folder)
    for stem, texts in NOTEBOOKS.items():
        cells = [nbformat.v4.new_markdown_cell(text) for text in texts]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{stem}.ipynb")
    (folder / "course.toml").write_text(COURSE, encoding="utf-8")
    return folder / "course.toml"


def written(folder, *options):
    cli.main(["worksheet", "--seed", "7", "--out", str(folder), *options])
    return [(folder / f"worksheet-7{end}.html").read_text("utf-8") for end in ("", "-key")]


def test_versions_share_their_kinds_and_differ_in_their_numbers(tmp_path, capsys):
    sheet, key = written(tmp_path, "--topics", "3", "7-8", "--length", "6", "--versions", "4")
    assert "--seed 7 gives these again" in capsys.readouterr().out
    sheets, keys = (text.split("<article")[1:] for text in (sheet, key))
    assert [one.count("<section>") for one in (*sheets, *keys)] == [6] * 8
    assert len({one.partition("<section>")[2] for one in sheets}) == 4
    [titles] = {tuple(re.findall("<b>(.*?)</b>.*? in (\\d\\d) ·", one)) for one in keys}
    assert [lesson for _, lesson in titles] == ["03", "03", "07", "07", "08", "08"]
    assert "assessment" not in sheet
    assert "Answer:" in key
    assert "Answer:" not in sheet
    marks = re.findall(r'"marks">(\d+) mark', sheets[0])
    assert len(marks) == 6
    assert f"Marks: {sum(map(int, marks))}." in sheets[0]


def test_a_seed_gives_the_same_sheets_again_however_many_are_asked_for(tmp_path):
    one, three = written(tmp_path / "a"), written(tmp_path / "b", "--versions", "3")
    assert written(tmp_path / "a") == one
    assert three[0].startswith(one[0].partition("</article>")[0])


@pytest.mark.parametrize(
    ("form", "on_sheet", "in_key"),
    [
        ("derivation", "your result", '<span class="answer">'),
        ("claim", "Circle true or false, and one reason", "The claim is"),
        ("proof", "the letters of the steps", "is not valid"),
        ("challenge", "data:image/png", "One solution"),
        ("explain", 'class="ruled"', "makes these points"),
    ],
)
def test_each_form_can_be_answered_on_paper(tmp_path, form, on_sheet, in_key):
    name = next(name for name, kind in KINDS.items() if kind.form == form)
    sheet, key = written(tmp_path, "--topics", name, "--length", "1")
    assert on_sheet in sheet
    assert in_key in key
    assert in_key not in sheet.replace("steps that are not valid", "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--length", "0"], "--length must be from 1 to 50"),
        (["--versions", "1000000"], "--versions must be from 1 to 200"),
        (["--topics", "99"], "There is no topic '99'"),
        (["--kinds", "fit_a_lime"], "The nearest is 'fit_a_line'"),
        (["--kinds", "fit_a_line", "--length", "2"], "leave out --topics and --length"),
        (["--kinds", *["fit_a_line"] * 51], "up to 50 problems"),
        (["3"], "'3' is not a course's file"),
        (["absent.toml"], "Cannot read .*absent.toml"),
        (["--length", "3"], "worksheet-7.html exists"),
        (["--out", str(ROOT / "README.md")], "it is a file"),
    ],
)
def test_a_bad_request_is_explained_and_replaces_nothing(tmp_path, options, cause):
    before = written(tmp_path)
    with pytest.raises(SystemExit, match=cause):
        written(tmp_path, *options)
    assert written(tmp_path) == before


def test_a_seed_gives_the_problems_that_it_gave_in_the_release(tmp_path):
    _, key = written(tmp_path, "--length", "20", "--versions", "3", "--topics", "1-14")
    answers = re.findall("Answer: .*?<code>(.*?)</code>", key)
    assert (len(answers), checksum(answers)) == (45, "a3c94c41")


def test_a_title_and_instructions_stay_text_on_every_version(tmp_path):
    title, instructions = 'Quiz "1" </style><b>&amp;', "It costs $5 or $6.\n*No* <notes>"
    sheet, key = written(tmp_path, "--versions=2", "--title", title, "--instructions", instructions)
    assert sheet.count(f"<h1>{escape(title)}</h1>") == 2
    assert sheet.count("<p>It costs $5 or $6.</p><p>*No* &lt;notes&gt;</p>") == 2
    assert key.count(f"<h1>Key: {escape(title)}</h1>") == 2
    assert "It costs" not in key


def test_a_worksheet_has_the_course_s_title_order_and_own_kinds(tmp_path, course):
    sheet, key = written(tmp_path, str(course), "--length", "6")
    assert "<h1>Our &lt;course&gt;</h1>" in sheet
    assert "In four hours you count" in sheet
    topics = re.findall("See “.*?” in (...)", key)
    assert [topic for topic, _ in itertools.groupby(topics)] == ["05 ", "Cou", "03 "]

    _, key = written(tmp_path / "narrow", "--topics", "MAP", str(course))
    assert set(re.findall("See “.*?” in (..)", key)) == {"03"}
    with pytest.raises(SystemExit, match="Regularization is not part of this course"):
        written(tmp_path / "refused", str(course), "--topics", "9")


def test_named_kinds_are_asked_in_their_order(tmp_path, course):
    names = ["three_estimates", "bikes_an_hour", "fit_a_line", "three_estimates"]
    _, key = written(tmp_path, "--kinds", json.dumps(names), str(course))
    titles = [read(course).catalog[name].title for name in names]
    assert re.findall(r"<p><b>(.*?)\.</b> ", key) == titles
    with pytest.raises(SystemExit, match="Optimizers is not part of this course"):
        written(tmp_path, str(course), "--kinds", "descent_steps")


def test_the_course_in_the_working_folder_is_used_and_named(tmp_path, course, monkeypatch, capsys):
    monkeypatch.chdir(course.parent)
    assert "Our &lt;course&gt;" in written(tmp_path)[0]
    assert f"Using the course in {course}." in capsys.readouterr().out


def test_a_course_s_formula_sheet_has_its_order_and_own_summaries(tmp_path, course, capsys):
    def headings(name, *options):
        cli.main(["formulas", str(course), "--out", str(tmp_path / name), *options])
        page = (tmp_path / name / "formula-sheet.html").read_text("utf-8")
        return page, [heading[:5] for heading in re.findall("<h[12]>(.*?)<", page)]

    set_exam()  # It has lessons 3 and 9.
    page, found = headings("all")
    assert found == ["Our &", "05 · ", "Count", "03 · ", "Extra"]
    assert "Kept." in page
    assert "Dropped" not in page
    assert 'plain.ipynb is left out, since it has no heading "Summary"' in capsys.readouterr().out
    assert headings("some", "--topics", "extra", "5")[1] == ["Our &", "05 · ", "Extra"]
    with pytest.raises(SystemExit, match="nothing to put on the sheet"):
        headings("none", "--topics", "plain.ipynb")


def test_the_list_has_each_kind_once_and_says_which_cannot_be_homework(course, capsys):
    def rows(*options):
        cli.main(["worksheet", "--list", *options])
        return re.findall(r"^  (\w+) +(\w+) +(\d+) +(\d+)  (.*)", capsys.readouterr().out, re.M)

    every = rows()
    assert sorted(row[0] for row in every) == sorted(KINDS)
    for name, form, marks, minutes, title in every:
        kind = KINDS[name]
        assert (form, int(marks), int(minutes)) == (kind.form, kind.marks, kind.minutes)
        assert title == kind.title + (" (not for homework)" if kind.is_self_marked else "")
    assert [row[0] for row in rows(str(course), "--topics", "bikes")] == ["bikes_an_hour"]


def test_the_list_ends_quietly_when_its_reader_has_gone():
    command = [sys.executable, "-m", "mlreview_helpers", "worksheet", "--list", "--topics", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_preview_has_each_named_kind_once_with_its_solution(tmp_path):
    names = ["three_estimates", "fit_a_line"]
    cli.main(["worksheet", "--preview", "--seed=7", "--out", str(tmp_path), "--topics", *names])
    sections = (tmp_path / "preview-7.html").read_text("utf-8").split("<section>")[1:]
    for name, section in zip(names, sections, strict=True):
        assert re.search(f'{name}.*class="part.*Solution.*Answer:', section, re.S)


def test_the_formula_sheet_and_the_glossary_are_as_the_lessons_now_give_them():
    assert len(list(lesson_summaries())) == len(LESSONS) - 1
    for name, text in gathered().items():
        assert (ROOT / "notebooks" / name).read_text("utf-8") == text, "Refresh the notebooks."


def test_an_instructor_s_formula_is_typeset_or_named():
    assert typeset(r"$\begin{aligned} a &= b \\ c &= d \end{aligned}$").count("<mtr>") == 2
    assert typeset(r"So $ 1/2 = \frac12$ and $ x $.") == typeset(r"So $1/2 = \frac12$ and $x $.")
    assert "<math" not in typeset("It costs $ 5 or $ 6, and `$ a_1 $`.")
    assert "&lt;b&gt;R&amp;D" in typeset(r"$\text{<b>R&D}$")
    with pytest.raises(ValueError, match=r"The formula \$x\^1\^2\$ is not valid"):
        typeset("$x^1^2$")


def test_a_long_formula_can_break_outside_its_brackets_and_keeps_its_full_stop():
    html = typeset(r"$\arg\max f = -\ln(a + b) + c$. <b>")
    pieces = [re.sub("<[^>]*>", "", one) for one in html.split("<math>")[1:]]
    assert pieces == ["argmaxf=", "−ln(a+b)+", "c. &lt;b&gt;\n"]
    assert "</math>.</span>" in html


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        ("(a - b)^2 + c", ["(a−b)2+", "c"]),
        ("(a + b + c + d + e)(u + v + w + x + y)", ["(a+b+c+d+e)", "(u+v+w+x+y)"]),
        (r"\sum_n \left(y_n \log p_n + (1 - y_n) \log q\right)", ["∑n(ynlogpn+", "(1−yn)logq)"]),
    ],
)
def test_a_formula_breaks_after_a_power_and_only_a_wide_one_inside_its_brackets(latex, pieces):
    found = re.findall("<math>(.*?)</math>", typeset(f"${latex}$"))
    assert [re.sub("<[^>]*>", "", piece) for piece in found] == pieces
