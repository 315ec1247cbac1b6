"""The student's own exam, and what follows it."""

import datetime
from collections import Counter

import pytest

from mlreview_helpers import cli, practice
from mlreview_helpers._problems.diagnostic import diagnostic_kinds, diagnostic_minutes
from mlreview_helpers._problems.progress.folder import students_folder
from mlreview_helpers._problems.progress.history import History
from mlreview_helpers.practice import CATALOG
from tests.problems.calls import KINDS, TOPICS, ask

COIN, RIDGE = "03_mle_vs_map", "09_regularization"


def set_exam(**changes):
    form = {"lessons": [RIDGE, COIN], "date": "2027-03-06", "minutes": 45, "today": "2027-03-01"}
    return ask("set_exam", **form | changes)


def start_diagnostic(kinds=()):
    return ask("start_exam", purpose="diagnostic", kinds=kinds, minutes=0, clock=False)["paper"]


def lessons_in(paper):
    return Counter(KINDS[problem["card"]["kind"]].lesson for problem in paper["problems"])


def test_the_latest_exam_gives_its_kinds_to_views_with_no_topics():
    assert (ask("my_exam")["exam"], ask("my_exam")["kinds"]) == (None, list(KINDS))
    set_exam(lessons=list(TOPICS))
    assert ask("my_exam")["exam"]["words"] == "all lessons"
    set_exam()
    reply = ask("my_exam")
    assert (reply["exam"]["words"], reply["exam"]["minutes"]) == ("lessons 3, 9", 45)
    for view in (practice.diagnostic, practice.progress, practice.cards, practice.mock_exam):
        assert view().settings["kinds"] == []
        assert view(3, "ridge").settings["kinds"] == reply["kinds"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"lessons": ["99_kernels"]}, "at least one topic"),
        ({"date": "2027-02-30"}, "is not a date"),
        ({"date": "2027-02-28"}, "has passed"),
        ({"date": "2072-03-06"}, "Check its year"),
        ({"minutes": ""}, "whole number from 10 to 600"),
        ({"minutes": 30.5}, "whole number from 10 to 600"),
    ],
)
def test_a_faulty_exam_is_refused_and_the_stored_one_stays(change, cause):
    set_exam()
    before = ask("my_exam")
    assert cause in set_exam(**change)["error"]
    assert ask("my_exam") == before


def test_an_imported_exam_with_odd_values_is_used_as_far_as_it_can_be():
    odd = {"lessons": [COIN, "gone"], "date": "", "minutes": 5}
    History(students_folder()).add("my_exam", "a", **odd)
    exam = ask("my_exam")["exam"]
    assert (exam["lessons"], exam["date"], exam["minutes"]) == ([COIN], "", 10)


def test_the_diagnostic_asks_only_about_the_exam_and_an_older_one_is_not_reopened():
    older = start_diagnostic()
    assert lessons_in(older) == dict.fromkeys(TOPICS, 1)
    set_exam()
    kinds = ask("my_exam")["kinds"]
    reopened = ask("open_exam", purpose="diagnostic", kinds=kinds)
    assert ("paper" in reopened, len(reopened["all"])) == (False, 1)
    assert lessons_in(paper := start_diagnostic()) == {COIN: 4, RIDGE: 4}
    assert ask("open_exam", purpose="diagnostic", kinds=kinds)["paper"]["id"] == paper["id"]
    assert lessons_in(start_diagnostic(["fit_a_line"])) == {"05_linear_regression": 1}


@pytest.mark.parametrize("count", range(1, 15))
def test_a_diagnostic_is_short_checked_and_as_long_as_the_plan_says(count):
    for first in range(1, 16 - count):
        kinds = diagnostic_kinds(CATALOG.select([range(first, first + count)]))
        assert len(set(kinds)) == len(kinds) >= (2 * count if count <= 7 else count)
        assert not {kind.form for kind in kinds} & {"explain", "challenge"}
        minutes = sum(kind.minutes for kind in kinds)
        assert minutes <= 17
        assert minutes == pytest.approx(diagnostic_minutes(count), abs=count)


def test_the_diagnostics_form_gives_the_minutes_of_its_paper():
    def minutes(kinds):
        promised = ask("diagnostic_length", kinds=kinds)["minutes"]
        assert promised == start_diagnostic(kinds)["minutes"]
        return promised

    whole_course = minutes([])
    set_exam()
    assert minutes(["fit_a_line"]) < minutes([]) == minutes(ask("my_exam")["kinds"]) < whole_course


def test_the_arguments_of_a_plan_are_an_offer_and_store_nothing(progress_folder):
    view = practice.plan("ridge", "3-5", date=datetime.date(2027, 3, 6), minutes=45)
    assert view.settings["offer"] == {"topics": "3-5, 9", "date": "2027-03-06", "minutes": 45}
    assert practice.plan().settings == {"view": "plan", "kinds": [], "own_kinds": []}
    assert not progress_folder.exists()
    with pytest.raises(ValueError, match="'06/03/2027' is not a date"):
        practice.plan(date="06/03/2027")
    with pytest.raises(ValueError, match="minutes a day must be"):
        practice.plan(minutes=2)


def test_the_formula_sheet_has_the_given_topics_or_else_those_of_the_exam(tmp_path, capsys):
    def sheet(name, *options):
        cli.main(["formulas", "--out", str(tmp_path / name), *options])
        text = (tmp_path / name / "formula-sheet.html").read_text(encoding="utf-8")
        return [int(stem[:2]) for stem, title in TOPICS.items() if f">{title}<" in text]

    set_exam()
    assert sheet("mine") == [3, 9]
    assert f"lessons 3, 9, as your exam does. For all lessons, add --topics 1-{len(TOPICS)}" in (
        capsys.readouterr().out
    )
    assert sheet("given", "--topics", "gradient descent", "ROC", "1-2") == [1, 2, 8, 14]
    with pytest.raises(SystemExit, match="The nearest topic is 'ridge'"):
        sheet("refused", "--topics", "rigde")
