"""The example course, from its file to a class report."""

import csv
import datetime

import pytest
from playwright.sync_api import expect

from mlreview_helpers import cli, course
from mlreview_helpers.notebook_files import course_files, run_in_new_kernel
from tests.system.support import homework_steps as steps
from tests.system.support.accessibility import violations
from tests.system.support.practice_steps import PHONE, give_answer, press, settle, view_of
from tests.system.website.test_course import check_links
from website import contents
from website.build import build

TITLES = [
    "03 · Maximum likelihood and MAP",
    "04 · Beta and Dirichlet",
    "Counting bikes",
    "05 · Linear regression",
]
# One lesson that is left out stands for all, since each takes seconds to build.
BUILT = ("01", "03", "04", "05", "practice", "formula_sheet")


def test_the_example_is_published_studied_handed_in_and_graded(
    course_folder, www, publish, visit, monkeypatch, tmp_path
):
    files = [path for path in course_files() if path.name.startswith(BUILT)]
    monkeypatch.setattr(contents, "course_files", lambda: files)
    (course_folder / "marks.csv").write_text("private marks", encoding="utf-8")
    site = publish(file := course_folder / "course.toml")
    check_links(www / "deep" / "my site")
    assert not list((www / "deep" / "my site").rglob("marks.csv"))

    page = visit(site, **PHONE)
    page.clock.set_system_time(datetime.datetime(2027, 6, 3, 9))
    expect(page.locator("h1")).to_have_text("Statistical Learning")
    expect(page.locator(".groups [data-lesson] b")).to_have_text(TITLES)
    assert violations(page) == []
    page.get_by_role("link", name="Start: plan my week").click()
    press(plan := view_of(page, "plan"), "Make my plan")
    expect(plan).to_contain_text("7 days until your exam")
    expect(plan.locator("summary").filter(has_text="Counting bikes")).not_to_have_count(0)
    plan.get_by_role("link", name="Read 03").click()
    expect(page.locator("h1")).to_have_text(TITLES[0])
    follow(page, TITLES[3])
    page.locator("article").get_by_role("link", name="lesson 01").first.click()
    expect(page.locator("article")).to_contain_text("not part of Statistical Learning")

    follow(page, "Formula sheet")
    expect(page.locator("article h2")).to_have_text(TITLES)
    follow(page, "Homework 1: estimation")
    settle(view := steps.view_on(page))
    expect(page.locator(".cell:visible")).to_have_count(0)
    steps.type_id(view, "a1001")
    problems = course.read(file).homework["week1"].problems_for("a1001")
    for card, problem in zip(view.locator(".mlp-card").all(), problems, strict=True):
        for index, part in enumerate(problem.parts):
            is_own = problem.kind.name == "bikes_an_hour"
            give_answer(card, index, part.form, part.slips[0] if is_own else part.answer)
    (downloads := tmp_path / "downloads").mkdir()
    (downloads / "renamed.json").write_bytes(steps.download(view))

    cli.main(["grade", str(file), "week1", str(downloads), "--out", str(tmp_path)])
    _, row = csv.reader((tmp_path / "week1" / "marks.csv").read_text("utf-8-sig").splitlines())
    assert row[:3] == ["a1001", "", str(sum(len(problem.parts) for problem in problems) - 1)]
    report = (tmp_path / "week1" / "class-report.html").read_text(encoding="utf-8")
    assert "gave the total, not the rate" in report
    review = run_in_new_kernel(tmp_path / "week1" / "review-lecture.ipynb")
    assert "A Gamma prior on a rate" in str(review.cells[-1].outputs)

    page.goto(f"{site}embed.html?notebook=01_learning_problem#demo=line_by_hand&v=1&set=%7B%7D")
    expect(page.locator(".mlr-panel").first).to_be_visible()
    page.goto(f"{site}lecture.html")
    expect(page.get_by_label("lesson").locator("option")).to_have_text(TITLES)


def follow(page, title):
    page.get_by_role("button", name="Contents").click()
    page.locator("#menu").get_by_role("link", name=title).click()


def test_kinds_that_the_browser_cannot_run_are_refused_before_the_build(course_folder, tmp_path):
    with (course_folder / "bike_problems.py").open("a", encoding="utf-8") as file:
        file.write("import scipy\n")
    with pytest.raises(ValueError, match=r"bike_problems\.py imports a module that the website"):
        build([course_folder / "course.toml"], tmp_path / "site")
    with pytest.raises(ValueError, match="Put your notebooks among its topics"):
        build([course_folder / "course.toml", course_folder / "bike_counts.ipynb"], tmp_path / "s")
    assert not (tmp_path / "site").exists()
