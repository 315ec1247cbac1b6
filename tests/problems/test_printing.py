"""Worksheets, their keys, and the formula sheet."""

import re

import pytest

from mlreview_helpers import cli
from mlreview_helpers._problems.typeset import typeset
from mlreview_helpers.notebook_files import lesson_summaries
from tests.course import LESSONS, ROOT
from tests.problems.calls import KINDS
from tools.refresh_notebooks import gathered


def written(folder, *options):
    cli.main(["worksheet", "--seed", "7", "--out", str(folder), *options])
    return [(folder / f"worksheet-7{end}.html").read_text("utf-8") for end in ("", "-key")]


def test_versions_share_their_kinds_and_differ_in_their_numbers(tmp_path, capsys):
    sheet, key = written(tmp_path, "--topics", "3", "7-8", "--length", "6", "--versions", "4")
    assert "a student can read the answers" in capsys.readouterr().out
    sheets, keys = (text.split("<article")[1:] for text in (sheet, key))
    assert [one.count("<section>") for one in (*sheets, *keys)] == [6] * 8
    assert len({one.partition("<section>")[2] for one in sheets}) == 4
    [titles] = {tuple(re.findall("<b>(.*?)</b>.*? in (\\d\\d) ·", one)) for one in keys}
    assert [lesson for _, lesson in titles] == ["03", "03", "07", "07", "08", "08"]
    assert all("a student can read the answers" in one for one in sheets)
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
        (["--topics", "15"], "There is no topic '15'"),
        (["--length", "3"], "worksheet-7.html exists"),
        (["--out", str(ROOT / "README.md")], "it is a file"),
    ],
)
def test_a_bad_request_is_explained_and_replaces_nothing(tmp_path, options, cause):
    before = written(tmp_path)
    with pytest.raises(SystemExit, match=cause):
        written(tmp_path, *options)
    assert written(tmp_path) == before


def test_the_formula_sheet_and_the_glossary_are_as_the_lessons_now_give_them():
    assert len(list(lesson_summaries())) == len(LESSONS) - 1
    for name, text in gathered().items():
        assert (ROOT / "notebooks" / name).read_text("utf-8") == text, "Refresh the notebooks."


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
