"""The copy for import differs from the export only in the homework's marks."""

import csv
import io

import pytest

from tests.grading.uploads import canvas, hand_in, moodle

# The marks of students 1 to 3 go between the braces.
CANVAS = """\ufeff\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 10 (42),Homework 1 (41),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"1, Student",501,001001,a1001@example.edu,A,4.00,{},80.00
"2, Student",502,001002,a1002@example.edu,A,EX,{},
"3, Student",503,001003,a1003@example.edu,B,,{},
"Student, Test",599,,5f3c9e,A and B,,,
"""
MOODLE = """\
First name,Last name,ID number,Email address,Assignment: Homework 1: estimation (Real),\
Assignment: Homework 1: estimation (Percentage),Course total (Real),Last downloaded from this course
Student,1,1001,a1001@example.edu,{},-,4.00,1803900000
Student,2,1002,a1002@example.edu,{},-,-,1803900000
Student,3,1003,a1003@example.edu,{},-,-,1803900000
"""
WORKSHEET = """\ufeff\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 701,Student 1,a1001@example.edu,Submitted,{},10.00,Yes,"Monday, 1 March 2027",-,
Participant 702,Student 2,a1002@example.edu,Submitted,{},10.00,Yes,"Monday, 1 March 2027",-,
Participant 703,Student 3,a1003@example.edu,No submission,{},10.00,Yes,-,-,
"""
EMPTY = CANVAS.format("", "", "")
FORMS = {
    "Canvas": (CANVAS, canvas, "", []),
    "Moodle": (MOODLE, moodle, "-", ["--points", "10"]),
    "worksheet": (WORKSHEET, moodle, "", []),
}
each_form = pytest.mark.parametrize(("form", "named", "none", "options"), FORMS.values(), ids=FORMS)


def two_hand_ins(named=str, prefix=""):
    return {named(n): hand_in(f"{prefix}100{n}", 4 - n) for n in (1, 2)}


def with_separator(text, separator, decimal="."):
    rows = csv.reader(io.StringIO(text))
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(
        [cell.replace(".", decimal) if cell[:1].isdigit() else cell for cell in row] for row in rows
    )
    return saved.getvalue()


@each_form
@pytest.mark.parametrize("prefix", ["", "A"], ids=["number", "login"])
def test_marks_are_scaled_and_entered(grade, form, named, none, options, prefix):
    result = grade(two_hand_ins(named, prefix), *options, gradebook=form.format(none, none, none))
    assert result.gradebook == form.format("10.00", "6.67", none)
    assert [subject for subject, _ in result.subjects] == ["No hand-in"]
    assert "2 marks entered" in result.printed and "out of 10." in result.printed


@each_form
@pytest.mark.parametrize("style", [(";", ","), (",", ","), (";", "."), ("\t", "."), (":", ".")])
def test_separator_and_decimal_mark_are_kept(grade, form, named, none, options, style):
    export = with_separator(form.format(none, none, none), *style)
    result = grade(two_hand_ins(prefix="a"), *options, gradebook=export)
    assert result.gradebook == with_separator(form.format("10.00", "6.67", none), *style)


def test_another_separator_within_every_row_does_not_mislead(grade):
    export = CANVAS.replace(",A,", ",A; lab 1,").replace(",B,", ",B; lab 2,").replace(" and", ";")
    result = grade(two_hand_ins(), gradebook=export.format("", "", ""))
    assert result.gradebook == export.format("10.00", "6.67", "")


def test_a_title_empty_rows_and_short_rows_from_a_spreadsheet_are_read(grade):
    export = "Marks of the term,,,\n\n" + EMPTY[1:].replace("B,,,\n", "B\n,,,,,,,\n")
    assert grade(two_hand_ins(), gradebook=export).gradebook == CANVAS[1:].format(
        "10.00", "6.67", ""
    )


@pytest.mark.parametrize(
    "heading", ["Week 1 (41)", "Homework 1: estimation (Real)", "Quiz: WEEK1 (Real)", "homework 1"]
)
def test_the_column_is_found_by_the_homeworks_title_or_name(grade, heading):
    export = f"ID,Week 10 (42),{heading}\n1001,,\n1002,,\n"
    assert "1001,,3.00\n" in grade(two_hand_ins(), "--points", "3", gradebook=export).gradebook


def test_a_mark_that_is_there_is_kept_unless_replace_is_given(grade):
    files = {canvas(n): hand_in(f"100{n}", 2) for n in (1, 2, 3)}
    export = CANVAS.format("6.67", "0.00", "EX")
    kept = grade(files, gradebook=export)
    assert kept.gradebook == export
    assert kept.subjects == [("Gradebook not changed", "1002"), ("Gradebook not changed", "1003")]
    replaced = grade(files, "--replace", gradebook=export)
    assert replaced.gradebook == CANVAS.format("6.67", "6.67", "EX")
    assert replaced.messages[canvas(2)] == "It had “0.00”, and now has 6.67."


def test_a_locked_grade_is_listed(grade):
    export = WORKSHEET.format("", "", "").replace("Yes", "No")
    result = grade(two_hand_ins(moodle), gradebook=export)
    assert result.gradebook == export
    assert "locked" in result.messages[moodle(1)]


def test_hand_ins_with_no_row_and_students_with_no_mark_are_listed(grade):
    files = {
        "a": hand_in("1001"),
        "b": hand_in("1009", 1),
        canvas(2): hand_in("1002").replace(b'checksum": "', b'checksum": "0'),
        canvas(3): b"%PDF",
    }
    result = grade(files, gradebook=EMPTY)
    assert result.gradebook == CANVAS.format("10.00", "", "")
    assert ("1009", "1") in result.totals
    assert result.subjects == [
        ("File not used", ""),
        ("Problem not marked", "1002"),
        ("Not in the gradebook", "1009"),
        ("No hand-in", "'001003"),
    ]
    assert result.messages[canvas(3)].startswith("Their upload does not count")


@each_form
def test_a_copied_file_counts_only_for_the_owner_of_its_id(grade, form, named, none, options):
    files = {named(n): hand_in("a1001") for n in (1, 2)} | {named(3): hand_in("a1002")}
    result = grade(files, *options, gradebook=form.format(none, none, none))
    assert result.gradebook == form.format("10.00", none, none)
    assert [subject for subject, _ in result.subjects] == ["Owner unclear"] * 2 + ["No hand-in"] * 2


@each_form
def test_a_mistyped_id_counts_for_its_uploader_and_is_listed(grade, form, named, none, options):
    files = two_hand_ins(named, "a") | {named(3): hand_in("a1030", 0)}
    result = grade(files, *options, gradebook=form.format(none, none, none))
    assert result.gradebook == form.format("10.00", "6.67", "0.00")
    assert result.subjects == [("Check the ID", "a1030")]


def test_two_students_whose_ids_count_as_equal_are_told_apart_only_by_their_uploads(grade):
    export = CANVAS.replace("001002", "1001")
    unnamed = grade({"a": hand_in("1001")}, gradebook=export.format("", "", ""))
    assert unnamed.gradebook == export.format("", "", "")
    assert "fits several rows of the gradebook: 1, Student, 2, Student" in unnamed.messages["a"]
    files = {canvas(1): hand_in("001001"), canvas(2): hand_in("1001", 0)}
    named = grade(files, gradebook=export.format("", "", ""))
    assert named.gradebook == export.format("10.00", "0.00", "")
    assert "count as equal" in named.messages[canvas(2)]


def test_unclear_columns_can_be_chosen(grade):
    export = "Old,New,Übung (Punkte),Übung (Punkte)\n1001,1002,,\n1002,1001,,\n"
    options = []
    for cause, more in [
        ("Choose one with --column", []),
        ("fits several columns .* C “Übung", ["--column", "übung"]),
        ("--points 100. The homework has 3 marks", ["--column", "D"]),
        ("equally well: A “Old”, B “New”", ["--points", "1,5"]),
        ("fits no column", ["--id-column", "newer"]),
    ]:
        options += more
        with pytest.raises(SystemExit, match=cause):
            grade(two_hand_ins(), *options, gradebook=export)
    result = grade(two_hand_ins(), *options, "--id-column", "new", gradebook=export)
    assert result.gradebook.splitlines()[1:] == ["1001,1002,,1.00", "1002,1001,,1.50"]


@pytest.mark.parametrize(
    ("export", "options", "cause"),
    [
        (EMPTY.replace("Homework 1 ", "Week 1 quiz "), [], r"G “Week 1 quiz \(41\)”\. If"),
        (EMPTY.replace("Homework 10", "homework 1"), [], "Several columns"),
        (EMPTY, ["--column", "Current Score"], "does not take points"),
        (MOODLE.format("-", "-", "-"), ["--column", "percentage"], "does not take points"),
        (MOODLE.format("-", "-", "-"), [], "does not say how many points"),
        (EMPTY.replace("10.00", "0.00"), [], "does not say how many points"),
        (EMPTY.replace(",00100", ",77"), [], "half of the typed IDs, such as “1001”"),
        (EMPTY.replace(",00100", ",1.234E+1"), [], "has rounded the IDs"),
        (EMPTY.replace('"2, Student"', "2, Student,x,y"), [], "row 5 has 11 cells"),
        (EMPTY[: EMPTY.index("3, Stu") + 3], [], "cannot be split into cells at line 6"),
        (EMPTY[1:].replace(",A,", ",Ä,").encode("cp1252"), [], "CSV UTF-8"),
        ("", [], "not a table of students"),
        (None, ["--replace"], "need --gradebook"),
    ],
    ids=lambda value: "" if not isinstance(value, str) or "\n" in value else value,
)
def test_a_gradebook_that_cannot_be_filled_in_is_refused(grade, export, options, cause):
    with pytest.raises(SystemExit, match=cause):
        grade(two_hand_ins(), *options, gradebook=export)
