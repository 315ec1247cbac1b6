"""Kinds of problem that a notebook defines."""

import itertools
import json
import math

import pytest

from mlreview_helpers import demos, practice
from mlreview_helpers.practice import Choice, Count, Formula, Number, Problem, See, SelectAll, kind
from tests.problems.calls import KINDS, SAMPLE, ask, reference, start, state_of, write

COUNTER = itertools.count()


def make_kind(name="Größe", factor=2, **more):
    def write(dice):
        n = dice.whole(2, 99)
        return Problem(f"Take {n}.", Number(f"Multiply it by {factor}.", factor * n), **more)

    write.__name__ = name
    return kind("Multiply")(write)


def first_card(view):
    call = {"kinds": view.settings["kinds"], "shown": [], "kind": "", "after": -1}
    return ask("next_problem", view=view, **call)["card"]


def test_an_own_kind_is_listed_marked_and_counted_under_its_own_heading():
    own = make_kind()
    view = practice.problems(3, [own])
    menu = ask("menu", view=view, kinds=view.settings["kinds"])["topics"]
    assert [topic[:3] for topic, _ in menu] == ["You", "03 "]
    card = first_card(view)
    assert (card["kind"], card["reading"]["link"], card["look"]) == ("Größe", "", None)
    work = {"attempt": "a", "marks": [None], "texts": ["-1"]}
    assert ask("check", view=view, problem=reference("Größe", 0, 1), **work)["marks"] == [False]
    overview = ask("overview")
    assert overview["topics"][0]["topic"] == "Your own problems"
    assert (state_of("Größe"), overview["retry"]) == ("missed", [])


@pytest.mark.parametrize("topics", ["3, My_Kind", "My_Kind; LESSON 3", "3 TO 3,My_Kind "])
def test_a_name_with_capitals_is_found_among_other_topics(topics):
    own = make_kind("My_Kind")
    catalog = practice.problems(own).catalog
    assert catalog.select([topics]) == [own, *catalog.select([3])]
    assert catalog.select(["Fit_A_Line, RIDGE"]) == catalog.select(["fit_a_line", "ridge"])


def test_each_cell_has_only_the_definition_that_it_was_given():
    first, second = (practice.problems(make_kind(factor=factor)) for factor in (2, 3))
    assert "by 2" in first_card(first)["parts"][0]["prompt"]
    assert "by 3" in first_card(second)["parts"][0]["prompt"]
    for view in (practice.problems(), practice.diagnostic(), practice.mock_exam()):
        assert ask("my_exam", view=view)["kinds"] == list(KINDS)
    assert practice.problems(KINDS["fit_a_line"]).settings["own_kinds"] == []


@pytest.mark.parametrize("demo", ["coin", lambda **start: demos.coin(**start)])
def test_see_it_opens_a_demo_by_name_or_by_function(demo):
    own = make_kind(see=See(demo, alpha=7))
    assert own(0).see_it().controls["alpha"].value == 7
    call = {"demo": repr(demo), "requests": [{"do": "show"}]}
    assert ask("see", view=practice.problems(own), problem=reference("Größe", 0, 1), **call)["data"]


def test_an_exam_waits_with_its_answers_until_its_kind_is_defined_again():
    course_exam = start()
    own = make_kind()
    paper = start([own, 3], view=practice.mock_exam(own, 3))
    write(paper, own(paper["problems"][0]["card"]["seed"]).parts[0].answer)

    elsewhere = ask("open_exam", purpose="exam")
    assert elsewhere["paper"]["id"] == course_exam["id"]
    assert [exam["missing"] for exam in elsewhere["all"]] == [[], ["Größe"]]
    assert "the cell that has Größe" in ask("hand_in", exam=paper["id"])["error"]

    view = practice.mock_exam(make_kind(), 3)
    reopened = ask("open_exam", view=view, purpose="exam")["paper"]
    assert (reopened["id"], reopened["changed"]) == (paper["id"], 0)
    result = ask("hand_in", view=view, exam=paper["id"])["paper"]["result"]
    assert result["topics"][0][:2] == ["Your own problems", 1]
    assert all(reading["link"] for reading in result["plan"])


def test_the_sample_with_an_own_kind_opens_whole():
    sample = SAMPLE.with_name("progress-v1-own-kinds.json").read_text(encoding="utf-8")
    assert ask("import_progress", text=sample)["count"] == len(json.loads(sample)["entries"])
    paper = ask("open_exam", view=practice.mock_exam(make_kind()), purpose="exam")["paper"]
    assert (paper["changed"], paper["problems"][0]["texts"]) == (0, ["12"])


def test_options_need_no_reasons_and_may_be_numbers():
    @kind("Primes")
    def primes(dice):
        return Problem(
            "Think of primes.",
            Choice(dice, "Which is one?", 7, [8, 9]),
            SelectAll(dice, "Which are?", ["2", "3"], ["4"]),
        )

    practice.problems(primes)
    for part in primes(0).parts:
        assert len(part.options) == 3
        assert part.mark(part.answer)
        assert not any(map(part.mark, part.slips))


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda dice: 1 / 0, "division by zero"),
        (lambda dice: None, "must return a Problem, not None"),
        (lambda: None, "0 positional arguments"),
        (lambda dice: Problem("", Count("", next(COUNTER))), "Use only `dice` for chance"),
        (lambda dice: Problem("No part."), "one or more parts"),
        (lambda dice: Problem("", Number("", math.nan)), "The answer is NaN"),
        (lambda dice: Problem("", Number("", 0.001)), "nearer to 0 than 0.01"),
        (lambda dice: Problem("", Number("", 1, {"Same.": 1})), "slip is too close to the answer"),
        (lambda dice: Problem("", Number("", 1, {"Bad.": math.nan})), "A slip is NaN"),
        (lambda dice: Problem("", Number("", 1, {2: "Reversed."})), "from a message to a wrong"),
        (lambda dice: Problem("", Count("", 1.5)), "own answer, 1.5, is not accepted"),
        (lambda dice: Problem("", Formula("", "ln(-x)", variables={"x": (1, 2)})), "not accepted"),
        (lambda dice: Problem("", Number("", 1), Number("", 2, carry=lambda: 2)), "0 positional"),
        (lambda dice: Problem("", Number("", 1), see=See("con")), "There is no demo 'con'"),
        (lambda dice: Problem("", Number("", 1), see=See("coin", head=1)), "no control .head"),
        (lambda dice: Problem("", Number("", 1), see=See(lambda: 1)), "must return a Demo"),
    ],
)
def test_a_faulty_kind_raises_in_the_cell_and_names_the_seed(write, cause):
    with pytest.raises(Exception, match=rf"(?s){cause}.*<lambda>\(seed=0\)"):
        practice.problems(kind("Faulty")(write))


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: kind(make_kind), "needs a title"),
        (lambda: kind("Quick", minutes=0), "minutes must be a whole number"),
        (lambda: practice.problems(make_kind), "make_kind is not a kind of problem"),
        (lambda: practice.problems(make_kind()(0)), "not one of its problems"),
        (lambda: practice.problems("my_kind"), "without quotes"),
        (lambda: practice.mock_exam(make_kind("fit_a_line")), "lesson's kind is also called fit_a"),
        (lambda: practice.problems(make_kind(), make_kind()), "Another of your kinds"),
    ],
)
def test_a_wrong_use_is_explained(mistake, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        mistake()
