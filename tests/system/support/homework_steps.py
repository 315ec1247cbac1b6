"""What a student does with a homework, on either host."""

import json

from playwright.sync_api import expect

from mlreview_helpers import practice
from mlreview_helpers._problems.homework.assignment import Homework
from mlreview_helpers._problems.homework.hand_in import read_hand_in
from tests.system.support.practice_steps import answer_all, fits, press, problem_on, settle
from tools import browser

KINDS = [
    "fit_a_line",
    "derive_single_basis_weight",
    "map_under_a_uniform_prior",
    "prove_line_passes_through_means",
    "match_cost_curves",
    "zero_intercept_derivative",
]
CELLS = ["from mlreview_helpers import practice", f"practice.homework('week1', *{KINDS})"]
DOWNLOAD = "Download the hand-in file"
CHANGED = "Changed since your download"


def view_on(page):
    return page.locator(".mlp-view[data-view=homework]")


def box(view, problem, label):
    return view.locator(".mlp-card").nth(problem - 1).get_by_label(f"answer ({label})")


def type_id(view, student_id):
    view.get_by_label("Your student ID").fill(student_id)
    view.page.keyboard.press("Enter")
    expect(view.get_by_role("heading", name=f"Your ID: {student_id}")).to_be_focused()


def download(view, words=DOWNLOAD):
    with view.page.expect_download() as started:
        view.get_by_role("button", name=words).click()
    assert started.value.suggested_filename == "hand-in-week1-a1001.json"
    expect(view).to_contain_text("Now upload it.")
    return started.value.path().read_bytes()


def marks_of(file):
    """By the tests' own Python, as the instructor's would give them."""
    hand_in = read_hand_in(file)
    homework = Homework("week1", "", [practice.CATALOG[name] for name in KINDS])
    marks = []
    for problem, given in zip(homework.problems_for("a1001"), hand_in.problems, strict=True):
        assert problem.draws_digest == given.checksum
        marks += [verdict.passed for verdict in problem.mark(given.answers)]
    return marks


def open_file(view, contents):
    file = {"name": "renamed.json", "mimeType": "application/json", "buffer": contents}
    view.locator("[type=file]").first.set_input_files(file)


def do_the_homework(page, interrupt, look=lambda: None):
    """`interrupt` ends Python and the view. `look` is called on each state. It gives the file."""
    view = view_on(page)
    press(view, "Open my problems")
    expect(view).to_contain_text("Type your student ID.")
    look()
    type_id(view, "a1013")
    line, derivation, *others, challenge = view.locator(".mlp-card").all()
    box(view, 1, "a").fill("1/4")
    expect(line).to_contain_text("Read as 1/4")
    answer_all(derivation)
    press(view, "Correct this ID")
    view.get_by_label("Your student ID").fill("a1")
    press(view, "Cancel")
    expect(box(view, 1, "a")).to_have_value("1/4")
    press(view, "Correct this ID")
    type_id(view, "a1001")
    expect(box(view, 1, "a")).to_have_value("")
    expect(line).to_contain_text("Earlier answer: 1/4")

    box(view, 1, "a").fill("1/(")
    press(view, DOWNLOAD)
    expect(view).to_contain_text("cannot be read: problem 1(a).Blank: problems 1(b), 3, 4, 5, 6.")
    look()
    assert marks_of(download(view, "Download anyway")).count(True) == 2
    for card in (line, *others):
        answer_all(card)
    expect(line).to_contain_text(CHANGED)
    expect(derivation).not_to_contain_text(CHANGED)
    settle(view)
    interrupt()
    expect(view).to_contain_text("have changed since your last download")

    solution = json.loads(problem_on(challenge).parts[0].answer)
    browser.settle(demo := challenge.locator(".mlr-demo"))
    browser.type_number(demo, "slope w", str(solution["slope"]))
    browser.type_number(demo, "intercept b", str(solution["intercept"]))
    file = download(view)  # At once, while the last change is still on its way.
    assert all(marks_of(file))
    expect(view).not_to_contain_text(CHANGED)
    assert "".join(view.locator(".mlp-verdict, details").all_inner_texts()) == ""
    assert fits(view)
    look()
    return file
