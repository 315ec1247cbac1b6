"""Practice and the plan follow a `course.toml` that lies beside the notebook."""

import pytest

from mlreview_helpers import course, practice
from tests.problems.calls import ask
from tests.problems.test_plan import items_of

TAUGHT = ["03_mle_vs_map", "04_beta_and_dirichlet", "bike_counts", "05_linear_regression"]


@pytest.fixture(autouse=True)
def in_the_course(course_folder, monkeypatch):
    monkeypatch.chdir(course_folder)


def test_the_form_offers_the_courses_exam_and_views_keep_to_its_kinds():
    reply = ask("my_exam")
    assert reply["instructors"] == {"lessons": TAUGHT, "date": "2027-06-10"}
    catalog = course.current().catalog
    assert list(dict.fromkeys(catalog[name].lesson for name in reply["kinds"])) == TAUGHT
    assert [row["topic"][:4] for row in ask("overview")["topics"]][2] == "Coun"


def test_an_own_notebook_is_a_topic_by_its_words_and_in_a_link():
    read = ask("read_topics", text="bikes, 3-9")
    assert read["lessons"] == TAUGHT
    read = ask("read_topics", text="5, counting bikes, 3")
    assert read["words"] == "lessons 3, 5 and “Counting bikes”"
    assert ask("read_topics", text=read["topics"].replace(" ", ""))["lessons"] == read["lessons"]


def test_a_lesson_that_is_left_out_keeps_its_problems_but_cannot_be_on_the_exam():
    assert practice.problems(7).settings["kinds"][0] in practice.CATALOG.lessons[7].problems
    assert ask("read_topics", text="softmax")["error"] == "07 · Softmax is not part of this course."


@pytest.mark.parametrize("topics", ["3-5, bikes", "bikes"])
def test_a_student_follows_the_plan(new_student, topics):
    student = new_student(usual=0.2).set_exam(topics, 4, 90)
    plan = student.take_the_diagnostic().plan()
    assert {item["lesson"] for item in items_of(plan)} <= {*TAUGHT, ""}
    assert "Read Counting bikes" in [item["title"] for item in items_of(plan)]
    shown = []
    for _ in range(4):
        for item in [item for item in student.today() if not item["done"]]:
            shown += student.do(item)
        assert all(item["done"] for item in student.today())
        student.sleep()
    assert "bikes_an_hour" in shown
    assert {student.kinds[name].lesson for name in shown if name in student.kinds} <= {*TAUGHT}


def test_with_equal_results_the_plan_keeps_the_instructors_order(new_student, course_folder):
    (course_folder / "course.toml").write_text('title = "A"\ntopics = [14, 8, 2]', "utf-8")
    plan = new_student(usual=0).set_exam("2, 8, 14", 9, 60).take_the_diagnostic().plan()
    assert [item["lesson"][:2] for item in items_of(plan, "read")] == ["14", "08", "02"]


def test_an_own_kind_with_capitals_is_found_by_its_name(course_folder):
    file = course_folder / "bike_problems.py"
    file.write_text(file.read_text("utf-8").replace("bikes_an_hour", "rate_MLE"), "utf-8")
    assert practice.problems("rate_MLE").settings["kinds"] == ["rate_MLE"]


def test_a_notebook_gets_an_own_kind_from_the_catalog():
    assert "bikes" in practice.catalog()["bikes_an_hour"](seed=3).question
