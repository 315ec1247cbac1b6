"""A student's first day on a phone, from an instructor's link to coming back later."""

import datetime

from playwright.sync_api import expect

from mlreview_helpers.notebook_files import lesson_summaries
from tests.system.support.accessibility import violations
from tests.system.support.practice_steps import PHONE, press, settle, view_of
from tests.system.support.visitor import NO_PYTHON
from tests.system.website.test_kept_work import with_storage


def test_the_pages_follow_the_exam_and_the_first_page_shows_what_is_next(course, visit):
    date = datetime.date.today() + datetime.timedelta(days=5)
    page = visit(f"{course}lessons/practice.html#exam=MAP,ridge&v=1&date={date}", **PHONE)
    plan = page.locator(".mlp-view")  # There is never more than one.
    expect(plan).to_contain_text("It covers lessons 3, 9")
    press(plan, "Make my plan")
    expect(page).to_have_url(f"{course}lessons/practice.html")
    plan.get_by_role("link", name="Take the diagnostic").click()
    for button in ("Start the diagnostic", "Hand in", "Hand in anyway"):
        press(plan, button)
    page.go_back()
    expect(plan.locator("[data-what=diagnostic]")).to_have_attribute("data-done", "")
    for tab in ("plan", "problems", "cards", "exam", "progress"):
        settle(view_of(page, tab))
        assert violations(page) == [], tab

    view_of(page, "plan").locator(".mlp-today").get_by_role("link", name="Read 03").click()
    page.get_by_label("I have read this lesson").check()
    expect(page.locator("#menu [data-read]")).to_have_text(["03 · Maximum likelihood and MAP"])
    page.get_by_role("link", name="mlreview").click()
    expect(page.locator("#today [data-done]")).to_have_count(2)
    page.locator(".groups").get_by_role("link", name="Formula sheet").click()
    summaries = page.locator("article h2:visible")
    expect(summaries).to_contain_text(["03 ·", "09 ·"])
    expect(summaries).to_have_count(2)
    page.get_by_label("Only my exam's lessons").uncheck()
    expect(summaries).to_have_count(len(list(lesson_summaries())))

    page.add_init_script(NO_PYTHON)
    page.goto(course)
    expect(page.locator("#today [data-done]")).to_have_count(2)
    expect(page.get_by_role("link", name="Start: plan my week")).to_be_hidden()
    expect(page.locator(".groups .state.done")).to_have_text(["read"])
    expect(page.locator(".groups [data-off-exam]")).to_have_count(12)
    assert violations(page) == []
    page.get_by_role("link", name="Continue").click()
    expect(page.locator("h1")).to_have_text("09 · Regularization")


def test_a_new_student_sees_a_demo_and_one_button_without_scrolling(course, visit):
    page = visit(course, python=False, **PHONE)
    expect(page.locator(".mlr-panel")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Continue")).to_have_count(0)
    page.get_by_role("link", name="Start: plan my week").click()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Plan")
    page.get_by_role("link", name="Cards").click()
    page.locator("header").get_by_role("link", name="Practice").click()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Plan")
    page.go_back()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Cards")


def test_a_stored_place_of_version_1_is_offered(course, visit):
    page, _ = with_storage(visit, course, "last-read-v1.json", python=False)
    page.goto(course)
    page.get_by_role("link", name="Continue").click()
    expect(page.get_by_role("heading", name="Predicting the next flip")).to_be_in_viewport()
