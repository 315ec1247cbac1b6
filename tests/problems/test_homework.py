"""A student's side of a homework: their problems, their stored answers and the hand-in file."""

import datetime
import json
import re
from dataclasses import replace

import pytest

from mlreview_helpers import course, practice
from mlreview_helpers._problems.homework.assignment import Homework, normal_id
from mlreview_helpers._problems.homework.hand_in import LARGEST, read_hand_in
from mlreview_helpers._problems.progress.entries import FORMAT
from mlreview_helpers.course.notebooks import homework_notebook
from mlreview_helpers.practice import Challenge, Number, Problem, kind
from tests.course import ROOT
from tests.problems.calls import KINDS, Memory, ask

SAMPLE = (ROOT / "tests" / "samples" / "hand-in-v1.json").read_bytes()
LINE, CLAIM, DERIVATION = "fit_a_line", "map_under_a_uniform_prior", "derive_single_basis_weight"
WEEK = [LINE, CLAIM, LINE]


def problems_for(student_id, kinds=WEEK):
    return Homework("week1", "", [KINDS[name] for name in kinds]).problems_for(student_id)


def call(do="open_homework", student_id="a1001", kinds=WEEK, homework="week1", **more):
    return ask(do, homework=homework, kinds=kinds, student_id=student_id, **more)


def open_file(text, kinds=WEEK, replace=False, **more):
    return ask("open_hand_in", homework="week1", kinds=kinds, text=text, replace=replace, **more)


def write(work, index, part, text, page="p", store=None):
    assigned = work["problems"][index]
    box = {"exam": assigned["sitting"], "problem": assigned["repeat"], "part": part}
    assert "error" not in ask("save_answer", store, **box, page=page, text=text)


def texts(work, field="texts"):
    return [assigned[field] for assigned in work["problems"]]


def times(factor):
    @kind("A multiple")
    def multiple(dice):
        n = dice.whole(2, 99)
        return Problem(f"Take {n}.", Number(f"Multiply it by {factor}.", factor * n))

    return multiple


@pytest.mark.parametrize(
    ("student_id", "seeds"),
    [
        ("a1001", [440250572, 784284363, 202690010]),
        ("0042", [347224968, 195377475, 633962914]),
        ("Größe-7@example.org", [778420414, 678947446, 942981016]),
    ],
)
def test_an_id_gives_the_same_seeds_in_every_release(student_id, seeds):
    assert [problem.seed for problem in problems_for(student_id)] == seeds
    assert [card["seed"] for card in texts(call(student_id=student_id), "card")] == seeds


@pytest.mark.parametrize("typed", [" A 42\t", "00a42", "\uff21\uff14\uff12", "a\u200b42", "a٤٢"])
def test_an_id_is_the_same_however_it_is_typed(typed):
    assert normal_id(typed) == "a42"


def test_the_sample_hand_in_is_marked_as_it_always_was():
    hand_in = read_hand_in(SAMPLE)
    assert (hand_in.homework, hand_in.student_id) == ("week1", "A 1001")
    assert hand_in.saved == datetime.datetime(2027, 5, 3, 9, 30, tzinfo=datetime.UTC)
    problems = problems_for(hand_in.student_id, [given.kind for given in hand_in.problems])
    marks = []
    for problem, given in zip(problems, hand_in.problems, strict=True):
        assert problem.draws_digest == given.checksum
        marks.append("".join(str(int(verdict.passed)) for verdict in problem.mark(given.answers)))
    assert marks == ["11", "101", "11", "0", "1", "1", "1", "1", "01"]


def test_a_file_that_is_opened_and_downloaded_again_differs_only_in_its_time():
    sample = json.loads(SAMPLE)
    kinds = [problem["kind"] for problem in sample["problems"]]
    write(call(homework="week2"), 0, 0, "of another homework")
    write(call(student_id="a1002"), 0, 0, "of another student")
    assert open_file(SAMPLE.decode(), kinds)["student_id"] == "A 1001"
    file = call("hand_in_file", "A 1001", kinds)
    again = json.loads(file["text"]) | {"saved": sample["saved"]}
    for problem in (*again["problems"], *sample["problems"]):
        del problem["question_checksum"]  # A later release may reword a question.
    assert again == sample
    assert file["name"] == "hand-in-week1-A-1001.json"
    assert file["unmarked"] == [
        {"problem": 2, "label": "(b)", "why": "blank"},
        {"problem": 9, "label": "(a)", "why": "unreadable"},
    ]


def test_no_reply_shows_whether_an_answer_is_right():
    def reply_to(text):
        write(call(kinds=["three_estimates"]), 0, 0, text)
        reply = call("hand_in_file", kinds=["three_estimates"])
        del reply["text"], reply["problems"][0]["texts"]
        return reply

    part = problems_for("a1001", ["three_estimates"])[0].parts[0]
    assert (part.mark("0.3").attempted, part.mark("0.9").attempted) == (False, True)
    assert reply_to(part.answer) == reply_to("0.3") == reply_to("0.9")


def test_an_unfinished_derivation_is_listed_whether_it_is_right_or_wrong():
    def warning_for(text):
        write(call(kinds=[DERIVATION]), 0, 1, text)
        return call("hand_in_file", kinds=[DERIVATION])["unmarked"][1:]

    part = problems_for("a1001", [DERIVATION])[0].parts[1]
    assert warning_for(part.answer) == warning_for(f"2 {part.answer}") == []
    [warning] = warning_for(f"w = {part.answer} + w - w")
    assert "not solved yet" in warning["advice"]
    assert warning_for(f"w = 2 {part.answer} + w - w") == [warning]


def test_answers_stay_with_their_problems_when_kinds_are_added_removed_or_moved():
    for index, text in enumerate(["1", "true, A", "2"]):
        write(call(), index, 0, text)
    moved = call(student_id=" A1001", kinds=[CLAIM, DERIVATION, LINE, LINE])
    assert texts(moved) == [["true, A"], ["", ""], ["1", ""], ["2", ""]]
    assert texts(call(kinds=[LINE])) == [["1", ""]]
    write(call(kinds=[DERIVATION] * 2), 1, 0, "w")
    assert texts(call(kinds=[DERIVATION] * 2)) == [["", ""], ["w", ""]]


def test_an_answer_for_other_numbers_is_shown_apart_and_is_not_handed_in():
    before, after = (
        {"kinds": ["multiple"], "view": practice.homework("week1", times(factor))}
        for factor in (2, 3)
    )
    write(call(**before), 0, 0, "14")
    changed = call("hand_in_file", **after)
    assert (texts(changed), texts(changed, "earlier")) == ([[""]], [["14"]])
    assert read_hand_in(changed["text"].encode()).problems[0].answers == [""]
    opened = open_file(call("hand_in_file", **before)["text"], store=Memory(), **after)
    assert (texts(opened), texts(opened, "earlier")) == ([[""]], [["14"]])
    assert texts(call(**before)) == [["14"]]


def test_the_last_text_in_each_box_counts_whichever_page_it_is_from():
    work = call()
    for page, part, text in [("p", 0, "1"), ("p", 1, "2"), ("q", 0, "3"), ("q", 1, "4")]:
        write(work, 0, part, text, page)
    write(work, 0, 1, "")
    assert texts(call())[0] == ["3", ""]


def test_correcting_an_id_loses_nothing_and_another_student_starts_afresh():
    kinds = [LINE, DERIVATION]  # These two IDs give the same derivation.
    mistyped = call(student_id="a1013", kinds=kinds)
    for index, part, text in [(0, 0, "0.5"), (1, 0, "2 w"), (1, 1, "3 w")]:
        write(mistyped, index, part, text)
    write(call(kinds=kinds), 1, 1, "mine")
    corrected = call(kinds=kinds, mistyped_id="a1013")
    assert texts(corrected) == [["", ""], ["2 w", "mine"]]
    assert texts(corrected, "earlier") == [["0.5", ""], []]
    assert texts(call(student_id="a1013", kinds=kinds)) == [["0.5", ""], ["2 w", "3 w"]]
    other = call(student_id="a1002", kinds=kinds)
    assert (texts(other), texts(other, "earlier")) == ([["", ""], ["", ""]], [[], []])


@pytest.mark.parametrize("name", [CLAIM, "prove_line_passes_through_means"])
def test_a_corrected_id_keeps_an_answer_whose_options_only_have_another_order(name):
    [[old]] = (problem.parts for problem in problems_for("a1013", [name]))
    others = ((id_, problems_for(id_, [name])[0].parts[0]) for id_ in map(str, range(1, 50)))
    student_id, new = next(
        (id_, new)
        for id_, new in others
        if set(new.options) == set(old.options) and new.answer != old.answer
    )
    write(call(student_id="a1013", kinds=[name]), 0, 0, old.answer)
    [[copied]] = texts(call(student_id=student_id, kinds=[name], mistyped_id="a1013"))
    assert new.mark(copied).passed


def test_a_file_replaces_a_stored_answer_only_if_the_student_says_so():
    work, phone = call(), Memory()
    for index, part, text in [(0, 0, "1"), (0, 1, "2"), (1, 0, "true, A")]:
        write(work, index, part, text, store=phone)
    file = call("hand_in_file", store=phone)["text"]
    write(work, 0, 1, "20")
    write(work, 2, 0, "30")
    opened = open_file(file, [LINE, LINE])
    assert texts(opened) == [["1", "20"], ["30", ""]]
    assert (opened["kept"], opened["removed"]) == ([{"problem": 1, "label": "(b)"}], 1)
    assert texts(open_file(file, replace=True)) == [["1", "2"], ["true, A"], ["30", ""]]


def edited(**fields):
    return json.dumps(json.loads(SAMPLE) | fields)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("%PDF-1.7", "is not a hand-in"),
        ('{"format": "mlreview-progress", "version": 2}', "is not a hand-in"),
        (SAMPLE.decode()[:400], "is cut off or damaged"),
        (" " * (LARGEST + 1), "is too large"),
        (edited(version=2), "from a newer version"),
        *((edited(version=version), "damaged") for version in (0, "1", None, True)),
        (edited(problems={}), "damaged"),
        (edited(homework="week2"), "is for the homework week2, not week1"),
        (edited(student_id="7" * 101), "an ID of more than 100 characters"),
        (edited(student_id=" "), "has no student ID"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_opened_names_the_cause_and_stores_nothing(text, cause):
    store = Memory()
    assert cause in open_file(text, store=store)["error"]
    assert not store.texts


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "Type your"), (" \u200b-", "Type your"), ("7" * 101, "at most 100")]
)
def test_an_id_that_is_empty_or_too_long_is_refused(typed, cause):
    assert cause in call(student_id=typed)["error"]


@pytest.mark.parametrize("typed", ['../a\\b:"c"*?', "=1+1", "学" * 100, "a\ud83d\x00b", "-1"])
def test_any_id_and_answer_give_a_readable_file_with_a_safe_name(typed):
    write(call(student_id=typed), 0, 0, typed)
    file = call("hand_in_file", typed)
    assert re.fullmatch(r"hand-in-week1-[\w-]{1,25}\.json", file["name"])
    hand_in = read_hand_in(file["text"].encode())
    assert hand_in.student_id == hand_in.problems[0].answers[0] == typed.replace("\ud83d", "\ufffd")
    assert hand_in.problems[0].checksum == problems_for(hand_in.student_id)[0].draws_digest
    assert read_hand_in(edited(student_id=typed).encode()).student_id == hand_in.student_id


def test_a_file_that_could_not_be_marked_is_not_given():
    assert FORMAT["longest_answer"] == Challenge.longest
    work = call(kinds=[LINE] * 12)
    for index in range(12):
        write(work, index, 0, "学" * 40_000)
    assert "too large" in call("hand_in_file", kinds=[LINE] * 12)["error"]


def test_homework_changes_neither_progress_nor_the_plan_and_moves_with_the_record(new_student):
    student = new_student().set_exam("3, 5", 4, 60).take_the_diagnostic()

    def state():
        return student.plan(), student.ask("overview"), student.ask("open_exam", purpose="exam")

    before = state()
    write(call(), 0, 0, "1", store=student.store)
    call("hand_in_file", store=student.store)
    assert state() == before
    exported = student.ask("export")["text"]
    assert "a1001" not in exported
    ask("import_progress", text=exported)
    assert texts(call())[0] == ["1", ""]


@pytest.mark.parametrize("beside_the_course", [False, True])
def test_a_homeworks_notebook_gives_the_courses_problems(
    course_folder, monkeypatch, beside_the_course
):
    taught = course.read(course_folder / "course.toml")
    week = taught.homework["week1"]
    monkeypatch.chdir(course_folder if beside_the_course else course_folder.parent)
    cells = homework_notebook(taught, week).cells
    *setup, last = (cell.source for cell in cells if cell.cell_type == "code")
    exec("\n".join(setup), names := {})
    views = [eval(last, names), *([practice.homework("week1")] if beside_the_course else [])]
    for view in views:
        cards = texts(call(kinds=view.settings["kinds"], view=view), "card")
        checksums = [problem.draws_digest for problem in week.problems_for("a1001")]
        assert [card["checksum"] for card in cards] == checksums


def test_a_view_keeps_the_order_and_repeats_of_its_kinds():
    view = practice.homework("week1", LINE, own := times(2), KINDS[CLAIM], LINE, "multiple", own)
    assert view.settings == {
        "view": "homework",
        "homework": "week1",
        "kinds": [LINE, "multiple", CLAIM, LINE, "multiple", "multiple"],
        "own_kinds": ["multiple"],
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([KINDS[LINE]], "needs a name"),
        (["week1"], "no course.toml"),
        (["week1", "fit_a_lime"], "no kind of problem 'fit_a_lime'"),
        (["week1", 5], "kinds of problem or their names, not 5"),
        (["week1", times], "@practice.kind"),
        (["week1", "explain_two_sensors"], "a program cannot mark"),
        (["week1", times(2), times(3)], "Another of your kinds"),
        (["week1", replace(times(2), name=LINE)], "A lesson's kind"),
        (["week1", *[LINE] * 51], "1 to 50"),
    ],
)
def test_a_mistake_in_the_call_is_named(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        practice.homework(*arguments)


def test_no_script_of_a_practice_view_has_the_name_of_a_demos_script():
    """Jupyter's widget knows the files of both folders by their names alone."""
    live, problems = (
        {file.name for file in (ROOT / "mlreview_helpers" / package / "static").iterdir()}
        for package in ("live", "_problems")
    )
    assert not live & problems
