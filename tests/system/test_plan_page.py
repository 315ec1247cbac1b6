"""The exam's form and the plan, on a blank page whose calls go to the tests' own Python."""

import datetime

import pytest
from playwright.sync_api import expect

from mlreview_helpers import practice
from tests.course import ROOT
from tests.system.support.accessibility import violations
from tests.system.support.practice_steps import PHONE, answer_all, fits, press, view_of
from tools import site

LINK = (ROOT / "tests" / "samples" / "exam-link-v1.txt").read_text(encoding="utf-8").strip()
# A host with addresses, as the website is. `?` lists the views.
PAGE = """<!doctype html><html lang="en"><title>Practice</title>
<meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="static/practice.css">
<style>[data-theme=dark] { color-scheme: dark; background: #111 }</style>
<main><h1>Practice</h1><h2>Your plan</h2><div id="views"></div></main>
<script type="module">
import { fromExamLink, mountPractice } from "./static/practice.js";
const host = {
  async ask(call) {
    await window.pythonIsReady;
    const reply = await python(call);
    if (call.do === "plan") localStorage.plan = JSON.stringify(reply);
    return reply;
  },
  whyLate: () => [],
  link: (href, words) => Object.assign(document.createElement("a"), { href, textContent: words }),
  taskAddress: id => `#task=${encodeURIComponent(id)}`,
  examAddress: hash => `lessons/practice.html${hash}`,
  lastReply: () => JSON.parse(localStorage.plan ?? "null"),
};
(onhashchange = () => {
  const { hash, search } = location;
  const more = { offer: fromExamLink(hash), task: new URLSearchParams(hash.slice(1)).get("task") };
  views.replaceChildren();
  for (const view of search.slice(1).split(","))
    mountPractice(views, { view, kinds: [], own_kinds: [], ...more }, host);
})();
</script>"""


@pytest.fixture
def visit(chromium):
    """Open views on a phone that has the student's time zone and clock."""
    errors, contexts = [], []
    with site.host(ROOT / "mlreview_helpers") as server:

        def visit(student, views):
            contexts.append(chromium.new_context(**PHONE, timezone_id=student.zone.key))
            page = contexts[-1].new_page()
            page.on("pageerror", errors.append)
            page.clock.install(time=student.now)
            page.expose_function("python", lambda call: practice.answer_page(call, student.store))
            page.route(
                "**/blank*", lambda route: route.fulfill(body=PAGE, content_type="text/html")
            )
            page.goto(f"{server.origin}/blank?{views}")
            return page

        yield visit
        for context in contexts:
            context.close()
    assert errors == []


def check_the_look(page):
    for theme in ("dark", "light"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        assert violations(page) == []
    assert fits(page.locator(".mlp-view").first)


def test_a_first_day_from_the_form_to_a_set_of_problems(visit, new_student):
    page = visit(student := new_student(zone="Asia/Kolkata"), "plan")
    view = view_of(page, "plan")
    view.get_by_label("Type your topics").fill("MAP, <b>rigde</b>")
    press(view, "Make my plan")
    expect(view).to_contain_text("There is no topic '<b>rigde</b>'.")
    view.get_by_label("Type your topics").fill("MAP, ridge")
    page.keyboard.press("Enter")
    expect(view.get_by_label("09 ·")).to_be_checked()
    view.get_by_label("Date of the exam").press_sequentially("03")
    press(view, "Make my plan")
    expect(view).to_contain_text("That is not a whole date.")
    view.get_by_label("Date of the exam").fill("2027-03-06")
    press(view, "Copy a link for a class")
    expect(view.locator("code")).to_have_text("lessons/practice.html#exam=3,9&v=1&date=2027-03-06")
    check_the_look(page)
    press(view, "Make my plan")
    expect(view.locator("h3").first).to_have_text("5 days until your exam")

    view.get_by_role("link", name="Take the diagnostic").click()
    press(view, "Start the diagnostic")
    expect(view.locator(".mlp-card")).to_have_count(8)
    press(view, "Hand in")
    press(view, "Hand in anyway")
    check_the_look(page)
    view.get_by_role("link", name="Back to the plan").last.click()
    today = view.locator(".mlp-today")
    today.get_by_label("Done: Read 03 ·").check()
    expect(today).to_contain_text("30 of 60 minutes")
    expect(today.get_by_label("Done: Read 03 ·")).to_be_focused()
    view.get_by_text("Tomorrow").click()
    check_the_look(page)

    [count] = [item["count"] for item in student.today() if item["lesson"] and item["count"]]
    today.get_by_role("link", name=f"{count} problems on 03").click()
    for number in range(1, count + 1):
        expect(view).to_contain_text(f"Problem {number} of {count}.")
        onwards = view.get_by_role("button", name="Finish" if number == count else "Next problem")
        expect(onwards).to_have_count(0)
        if number == 1:
            answer_all(view.locator(".mlp-card"))
        press(view, "Check" if number == 1 else "Solution")
        if number == 2:
            page.reload()
            expect(view).to_contain_text(f"Problem 2 of {count}.")
            check_the_look(page)
        onwards.click()
    expect(view).to_contain_text(f"Done: {count} of {count}.")
    page.go_back()
    expect(today.locator("[data-what=problems]")).to_have_attribute("data-done", "")
    page.evaluate("location.hash = 'task=2020-01-01-%22cards'")
    expect(view).to_contain_text("That task is not in your plan now.")
    expect(today).to_be_visible()


def test_an_instructors_link_replaces_an_exam_only_if_the_student_agrees(visit, new_student):
    student = new_student().set_exam("14", minutes=25)
    offer = f"#{LINK.partition('#')[2]}"
    page = visit(student, f"plan{offer}")
    view = view_of(page, "plan")
    expect(view).to_contain_text("It covers lessons 3–5, 8–9, on Saturday 6 March.")
    press(view, "Keep my exam")
    expect(view.locator(".mlp-facts")).to_contain_text("lesson 14")
    page.reload()
    press(view, "Replace my exam")
    page.reload()
    expect(view.locator(".mlp-facts")).to_contain_text("25 minutes a dayOn lessons 3–5, 8–9.")
    view.get_by_role("button", name="minutes a day").click()
    expect(view.locator(".mlp-shortfall")).to_have_count(0)
    faults = {
        offer[:-1]: "damaged or cut short",
        offer.replace("v=1", "v=2"): "from a newer version",
        offer.replace("03-06", "02-30"): "damaged or cut short",
        offer.replace("ridge", "kernels"): "There is no topic 'kernels'",
        "#exam=3": "damaged or cut short",
    }
    for link, words in faults.items():
        page.evaluate("hash => location.hash = hash", link)
        expect(view).to_contain_text(words)
    assert student.plan()["exam"]["topics"] == "3-5, 8-9"


def test_open_views_follow_the_exam_that_the_diagnostic_asks_for(visit, new_student):
    page = visit(new_student(), "diagnostic,problems,exam,progress,today")
    diagnostic, problems, exam, progress, today = page.locator(".mlp-view").all()
    expect(problems).to_contain_text("All lessons.")
    press(diagnostic, "Start the diagnostic")
    expect(diagnostic).to_contain_text("Choose at least one topic.")
    diagnostic.get_by_label("07 ·").check()
    press(diagnostic, "Start the diagnostic")
    expect(diagnostic.locator(".mlp-card")).to_have_count(4)
    expect(problems).to_contain_text("Your exam: lesson 7.")
    expect(problems.locator("optgroup").first).to_have_attribute(
        "label", "07 · Softmax: derivations"
    )
    expect(exam.locator(":checked[type=checkbox]")).to_have_count(1)
    expect(progress).not_to_contain_text("08 ·")
    expect(today).to_contain_text("Your exam has no date yet")
    press(exam, "Start the exam")
    press(problems, "Change")
    problems.get_by_label("07 ·").uncheck()
    problems.get_by_label("08 ·").check()
    press(problems, "Save")
    expect(progress).to_contain_text("08 ·")
    expect(diagnostic.get_by_role("button", name="Start the diagnostic")).to_be_visible()
    expect(exam.get_by_role("button", name="Hand in")).to_be_visible()


def test_an_open_page_turns_to_the_next_day_after_one_of_25_hours(visit, new_student):
    start = datetime.datetime(2027, 11, 7, 0, 5)
    student = new_student(usual=0, zone="America/New_York", start=start).set_exam("3", 2)
    student.do(student.take_the_diagnostic().today()[1])
    student.now = student.at(0, 23, 58)
    page = visit(student, "today")
    view = view_of(page, "today")
    expect(view.locator("[data-done]")).to_have_count(2)
    check_the_look(page)
    page.clock.fast_forward("03:00")
    expect(view).to_contain_text("Your exam is tomorrow")
    expect(view.locator("[data-done]")).to_have_count(0)

    page.add_init_script("window.pythonIsReady = new Promise(() => {})")
    page.reload()
    expect(view).to_contain_text("Your exam is tomorrow")
    page.clock.set_system_time(student.at(2, 9))
    page.reload()
    expect(view).to_have_text("Opening your plan …")
