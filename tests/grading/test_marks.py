"""Marks come from the typed answers alone, and no student is left out silently."""

import json
import locale
from pathlib import Path

import pytest

from mlreview_helpers import cli, course
from mlreview_helpers._grading import marking
from mlreview_helpers._problems.problem import Problem
from tests.course import ROOT
from tests.grading.uploads import COURSE, KINDS, canvas, hand_in, homework_of, moodle, zipped


def edited(contents, change):
    fields = json.loads(contents)
    change(fields)
    return json.dumps(fields).encode()


def test_the_example_course_is_marked_and_reported(tmp_path, capsys):
    path = ROOT / "examples/course/course.toml"
    homework = course.read(path).homework_named("week2")  # with a derivation and a challenge
    out_of = sum(kind.marks for kind in homework.kinds)
    files = {moodle(n): hand_in(f"a100{n}", n * out_of, homework=homework) for n in (0, 1)}
    (tmp_path / "all.zip").write_bytes(zipped(files))
    cli.main(["grade", str(path), "week2", str(tmp_path / "all.zip"), "--out", str(tmp_path)])
    assert f"2 students. The mean is {out_of / 2:.1f} of {out_of}." in capsys.readouterr().out
    for name in ("class-report.html", "review-lecture.ipynb"):
        text = (tmp_path / "week2" / name).read_text(encoding="utf-8")
        assert homework.title in text
        assert "a1001" not in text and "Student 1" not in text


def test_the_tables_give_each_problem_and_each_answer(grade):
    result = grade({canvas(1): hand_in("a1001", 2, typed="no idea")})
    [row] = result.table("marks.csv")
    assert list(row.values()) == ["a1001", "student1", "2", "1", "1", "0", "", canvas(1)]
    problem = homework_of(KINDS).problems_for("a1001")[2]
    last = result.table("answers.csv")[2]
    assert (last["Problem"], last["Mark"], last["Typed"]) == ("3", "0", "no idea")
    assert last["Right answer"] == problem.parts[0].answer
    assert last["Feedback"] == problem.mark(["no idea"])[0].message
    assert problem.question in last["Question"]


def test_marks_and_seeds_in_a_file_are_ignored(grade):
    def boast(fields):
        for part in (fields, *fields["problems"]):
            part.update(marks=3, passed=True, seed=0)

    assert grade({"a": edited(hand_in("a1001", 0), boast)}).totals == [("a1001", "0")]


def test_an_answer_is_never_run(grade):
    code = "__import__('pathlib').Path('ran').touch()"
    Path("course.toml").write_text(COURSE.replace(str(KINDS), '["fit_a_line"]'), encoding="utf-8")
    result = grade({"a": hand_in("a1001", 0, homework=homework_of(["fit_a_line"]), typed=code)})
    assert {row["Mark"] for row in result.table("answers.csv")} == {"0"}
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda fields: fields["problems"][1].update(checksum="0", question_checksum="0"),
            "shown other numbers",
        ),
        (lambda fields: fields["problems"][1]["answers"].append(""), "shown other numbers"),
        (lambda fields: fields["problems"].pop(1), "Not in the file"),
    ],
)
def test_a_problem_with_other_numbers_is_listed_and_not_marked_wrong(grade, change, cause):
    result = grade({"a": edited(hand_in("a1001"), change)})
    assert list(result.table("marks.csv")[0].values())[2:7] == [
        "",
        "1",
        "",
        "1",
        "Problem not marked",
    ]
    assert cause in result.messages["a"]
    assert result.messages["a"].startswith("Problem 2: ")
    assert result.messages["a"].endswith("gets 2 of 2 in the problems that can be marked.")
    assert [len(student) for student in result.reported] == [2]


@pytest.mark.parametrize(
    ("old", "new", "total"),
    [
        pytest.param("total / 4,", "total / 2,", "0", id="key corrected"),
        pytest.param("In four hours", "In 4 hours", "1", id="reworded"),
        pytest.param("wholes(2, 14, 4)", "wholes(20, 40, 4)", "", id="other numbers"),
    ],
)
def test_a_key_or_a_wording_may_be_corrected_after_the_hand_ins(
    grade, course_folder, old, new, total
):
    source = (course_folder / "bike_problems.py").read_text(encoding="utf-8")
    Path("mine.py").write_text(source, encoding="utf-8")
    own = 'title = "A"\n[[own_kinds]]\nfile = "mine.py"\ntopic = 12\n'
    Path("course.toml").write_text(f'{own}[homework.week1]\nkinds = ["bikes_an_hour"]', "utf-8")
    file = hand_in("a1001", homework=course.read(Path("course.toml")).homework["week1"])
    Path("mine.py").write_text(source.replace(old, new), encoding="utf-8")
    assert grade({"a": file}).table("marks.csv")[0]["Total (of 1)"] == total


def test_a_later_hand_in_with_fewer_marks_is_flagged_beside_the_total(grade):
    result = grade({"a": hand_in("a1001", 3, hour=9), "b": hand_in("a1001", 0, hour=10)})
    [row] = result.table("marks.csv")
    assert (row["Total (of 3)"], row["Attention"]) == ("0", "Several hand-ins")


def test_a_copy_with_another_id_typed_into_it_gets_no_total(grade):
    result = grade({"a": hand_in("a1001").replace(b"a1001", b"a1002")})
    assert result.totals == [("a1002", "")]
    assert "shown other numbers" in result.messages["a"]


def test_a_kind_may_be_moved_or_removed_after_the_hand_ins(grade):
    earlier = homework_of([*reversed(KINDS), "fit_a_line"])
    result = grade({"a": hand_in("a1001", homework=earlier)})
    assert result.totals == [("a1001", "3")]
    assert result.subjects == [("Extra problem", "a1001")]


def test_an_answer_that_breaks_or_stalls_its_marking_does_not_stop_the_run(grade, monkeypatch):
    usual = Problem.mark

    def fragile(problem, texts):
        while "for ever" in texts:
            pass
        return 1 / 0 if "break" in texts else usual(problem, texts)

    files = {"a": hand_in("a1", 2, typed="break"), "b": hand_in("a2", 2, typed="for ever")}
    monkeypatch.setattr(Problem, "mark", fragile)
    monkeypatch.setattr(marking, "MOST_SECONDS", 1)
    result = grade({**files, "c": hand_in("a3")})
    assert result.totals == [("a1", ""), ("a2", ""), ("a3", "3")]
    assert "Marking “break” failed: ZeroDivisionError" in result.messages["a"]
    assert "took over" in result.messages["b"]


def test_a_marked_challenge_does_not_keep_its_demo(grade):
    kinds = ["shift_line_with_one_point"]
    Path("course.toml").write_text(COURSE.replace(str(KINDS), str(kinds)), encoding="utf-8")
    [[marked]] = grade({"a": hand_in("a1001", homework=homework_of(kinds))}).reported
    assert all(marked.verdicts)
    assert "_session" not in vars(marked.problem.parts[0])


def test_the_last_saved_of_a_students_hand_ins_counts(grade):
    files = {
        "a": hand_in("0 0A1001 ", 2, hour=14),
        "b": hand_in("a1001", 3, hour=13),
        "c": hand_in("A1001", 2, hour=9),
    }
    result = grade(files)
    assert result.totals == [("'0 0A1001 ", "2")]
    assert result.messages["b"].endswith("counts: a. It gets 2 of 3. This one gets 3 of 3.")
    assert result.messages["c"].endswith("It has the same answers.")
    assert len(result.reported) == 1


@pytest.mark.parametrize("named", [canvas, moodle])
def test_one_id_from_two_uploaders_is_left_to_the_instructor(grade, named):
    result = grade({named(n): hand_in("a1001") for n in (1, 2)} | {named(3): hand_in("a1003")})
    assert result.totals == [("a1001", ""), ("a1001", ""), ("a1003", "3")]
    assert result.subjects == [("Owner unclear", "a1001")] * 2
    assert len(result.reported) == 1


def test_two_ids_from_one_uploader_are_listed(grade):
    result = grade({moodle(1, name): hand_in(name) for name in ("a1001", "a1010")})
    assert result.subjects == [("Check the ID", "a1001"), ("Check the ID", "a1010")]


def test_a_second_run_takes_late_hand_ins_and_overwrites_nothing(grade):
    first = grade({canvas(1): hand_in("a1001")})
    Path("again.zip").write_bytes(
        zipped({canvas(1): hand_in("a1001"), canvas(2): hand_in("a1002")})
    )
    Path("by email.json").write_bytes(hand_in("a1003", 1))
    second = grade("download.zip", "again.zip", "by email.json")
    assert (first.folder, second.folder) == (Path("marks/week1"), Path("marks/week1-run2"))
    assert first.totals == [("a1001", "3")]
    assert second.totals == [("a1001", "3"), ("a1002", "3"), ("a1003", "1")]
    assert second.subjects == []
    assert "*" in (second.folder / ".gitignore").read_text(encoding="utf-8").split()


def test_a_folder_that_cannot_be_made_is_named(grade):
    with pytest.raises(SystemExit, match=r"Cannot write to course\.toml"):
        grade({"a": hand_in("a1001")}, "--out", "course.toml")


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "＝1", "3/8", "007", "1e5", "mar12", "1" * 18],
)
def test_what_a_spreadsheet_would_change_stays_text(grade, text):
    result = grade({"a": hand_in(text, 0, typed=text), f"{text}": b"%PDF"})
    assert result.totals[0][0] == result.table("answers.csv")[0]["Typed"] == f"'{text}"
    assert list(result.messages) == [f"'{text}"]


def test_any_letters_open_in_a_spreadsheet(grade):
    result = grade({"a": hand_in("学生1", 0, typed='θ\0,"\n' + "x" * 40_000)})
    assert (result.folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert result.totals == [("学生1", "0")]
    typed = result.table("answers.csv")[0]["Typed"]
    assert typed.startswith('θ\ufffd,"\nx') and len(typed) < 32_767


def test_cells_are_split_by_semicolons_where_the_decimal_mark_is_a_comma(grade, monkeypatch):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    text = (grade({"a": hand_in("a1001")}).folder / "marks.csv").read_text(encoding="utf-8")
    assert '\n"a1001";"";3;1;1;1;' in text
