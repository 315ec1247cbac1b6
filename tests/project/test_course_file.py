"""`course.toml`: what it gives, and how its mistakes are named."""

import datetime
import os

import pytest
from jupyterlab.labapp import LabApp

from mlreview_helpers import cli, course
from mlreview_helpers._jupyter.servers import LectureServer
from mlreview_helpers._problems.homework.hand_in import read_hand_in
from mlreview_helpers.course.notebooks import formula_sheet_notebook, homework_notebook
from mlreview_helpers.lessons import all_lessons
from mlreview_helpers.notebook_files import title_of
from tests.problems.calls import ask
from tools.browser import write_notebook

OWN = '[[own_kinds]]\nfile = "bike_problems.py"\ntopic = 3\n'


def read(folder, text):
    (folder / "course.toml").write_text(f'title = "A"\n{text}', encoding="utf-8")
    return course.read(folder / "course.toml")


def stems(read_course):
    return [lesson.stem[:4] for lesson in read_course.lessons]


def test_the_example(course_folder):
    example = course.read(course_folder / "course.toml")
    assert (example.title, example.exam_date) == (
        "Statistical Learning",
        datetime.date(2027, 6, 10),
    )
    assert stems(example) == ["03_m", "04_b", "bike", "05_l"]
    assert example.own_kinds["bikes_an_hour"].link == "bike_counts.ipynb#The-estimate"
    assert list(example.homework) == ["week1", "week2"]
    headings = [cell.source.partition("\n")[0] for cell in formula_sheet_notebook(example).cells]
    assert headings[2:] == [f"## {lesson.title}" for lesson in example.lessons]


@pytest.mark.parametrize(
    ("topics", "expected"),
    [
        ('[9, "MLE", "MAP", "start here"]', ["09_r", "03_m", "00_s"]),
        ('"Softmax, 3-4"', ["07_s", "03_m", "04_b"]),
        ('["05", "./bike_counts.ipynb"]', ["05_l", "bike"]),
    ],
)
def test_topics_keep_their_order(course_folder, topics, expected):
    assert stems(read(course_folder, f"topics = {topics}")) == expected


def test_a_notebook_has_the_same_title_in_the_plan_and_on_its_page(course_folder):
    file = course_folder / "bike_counts.ipynb"
    text = file.read_text("utf-8").replace("# Counting bikes", r"# The rate $\\lambda$")
    file.write_text(text, "utf-8")
    [lesson] = read(course_folder, 'topics = ["bike_counts.ipynb"]').lessons
    assert lesson.title == title_of(file) == "The rate λ"


def test_a_title_is_enough_however_the_file_is_saved(tmp_path):
    file = tmp_path / "ML 101.TOML"
    file.write_text('title = "Für Sie"\r\nexam_date = "2027-06-10"', encoding="utf-8-sig")
    whole = course.read(file)
    assert (whole.title, whole.exam_date.day) == ("Für Sie", 10)
    assert len(whole.lessons) == len(all_lessons())
    file.write_text('title = "Für Sie"', encoding="cp1252")
    with pytest.raises(ValueError, match="not UTF-8"):
        course.read(file)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("topcs = [3]", "no key 'topcs' here. The nearest is 'topics'"),
        ("Exam = 2027-06-10", "nearest is 'exam_date'"),
        ('notebooks = ["a.ipynb"]', "Put a notebook among the topics"),
        ('exam_date = "10/06/2027"', "exam_date: '10/06/2027' is not a date"),
        ("exam_date = 10.6.2027", r"not valid TOML.*line 2.*year-month-day"),
        ("[homework.hw 1]", "line 2.*no spaces"),
        (r'topics = ["data\my.ipynb"]', "Write a path with /"),
        ("topics = [MLE]", "straight quotes"),
        ("[homework.a]\ndue = 2027-06-10", "Set the deadline in your LMS"),
        (
            'topics = ["entrpy"]',
            "topics: There is no topic 'entrpy'. The nearest topic is .Entropy",
        ),
        ("topics = [3, 40]", "no topic '40'"),
        ("topics = [3.5]", "3.5 is not a topic"),
        ("topics = []", "empty"),
        ('topics = ["bike_count.ipynb"]', "nearest is 'bike_counts.ipynb'"),
        ('topics = ["bike_counts"]', 'as "bike_counts.ipynb"'),
        ('topics = ["../x.ipynb"]', "outside the course's folder"),
        (f"topics = [5]\n{OWN}", "exactly one of your topics: 05"),
        (OWN.replace("[[own_kinds]]", "[own_kinds]"), "two pairs of brackets"),
        (OWN.replace("problems", "problem"), "nearest is 'bike_problems.py'"),
        (OWN + OWN.replace("3", "4"), "another kind has that name"),
        (OWN + "topics = [3]", "Move it above the first line in square brackets"),
        ('[homework]\nkinds = ["fit_a_line"]', r"such as \[homework.week1\]"),
        ('[homework."week 1"]\nkinds = ["fit_a_line"]', "no spaces"),
        ('[homework.a]\nkind = ["fit_a_line"]', "homework.a: .*nearest is 'kinds'"),
        ('[homework.a]\nkinds = "fit_a_line"', "kinds must be a list"),
        ("[homework.a]\nkinds = []", "needs 1 to 50"),
        ('[homework.a]\nkinds = ["fit_line"]', "nearest is 'fit_a_line'"),
        ('topics = [3]\n[homework.a]\nkinds = ["fit_a_line"]', "belongs to 05 · Linear regression"),
    ],
)
def test_a_mistake_is_named(course_folder, text, message):
    with pytest.raises(ValueError, match=rf"^course\.toml.*{message}"):
        read(course_folder, text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Dice, ", "Dyce, ", "bike_problems.py, line 1, failed. ImportError"),
        ("@kind(", "# @kind(", "no function with @kind"),
        ("sum(counts)", "sum(count)", r"NameError.*bikes_an_hour\(seed=0\)"),
        ("bikes_an_hour", "fit_a_line", "another kind has that name"),
    ],
)
def test_a_fault_in_own_kinds_is_named(course_folder, old, new, message):
    file = course_folder / "bike_problems.py"
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        read(course_folder, OWN)


def test_a_file_of_kinds_may_open_a_view_as_a_notebook_does(course_folder, monkeypatch):
    with (course_folder / "bike_problems.py").open("a", encoding="utf-8") as file:
        file.write("from mlreview_helpers import practice\npractice.problems(bikes_an_hour)\n")
    monkeypatch.chdir(course_folder)
    assert list(course.current().own_kinds) == ["bikes_an_hour"]


def test_lab_opens_the_courses_folder_with_its_homework(course_folder, monkeypatch):
    monkeypatch.setattr(LabApp, "launch_instance", (started := []).append)
    (course_folder / "homework-week2.ipynb").write_text("my work", encoding="utf-8")
    cli.main(["lab", str(course_folder / "course.toml")])
    assert f"--ServerApp.root_dir={course_folder}" in started[0]
    assert os.environ[course.VARIABLE] == str(course_folder / "course.toml")
    assert "practice.homework" in (course_folder / "homework-week1.ipynb").read_text("utf-8")
    assert (course_folder / "homework-week2.ipynb").read_text("utf-8") == "my work"
    assert (course_folder / "01_learning_problem.ipynb").exists()


def test_a_failing_notebook_stops_the_lecture_before_it_starts(course_folder, monkeypatch):
    monkeypatch.setattr(LectureServer, "launch_instance", lambda _: pytest.fail("started"))
    write_notebook(course_folder / "bike_counts.ipynb", "1 / 0")
    with pytest.raises(SystemExit, match=r"bike_counts\.ipynb, cell 1.*ZeroDivisionError"):
        cli.main(["lecture", str(course_folder / "course.toml")])


def test_a_homeworks_notebook_gives_the_same_problems_without_the_courses_files(course_folder):
    example = course.read(course_folder / "course.toml")
    homework = example.homework["week1"]
    cells = homework_notebook(example, homework).cells
    *setup, call = (cell.source for cell in cells if cell.cell_type == "code")
    exec("\n".join(setup), names := {})
    view = eval(call, names)
    asked = {"homework": "week1", "kinds": view.settings["kinds"], "student_id": "a1001"}
    hand_in = read_hand_in(ask("hand_in_file", view=view, **asked)["text"].encode())
    pairs = zip(hand_in.problems, homework.problems_for("a1001"), strict=True)
    assert all(answered.is_for(problem) for answered, problem in pairs)
