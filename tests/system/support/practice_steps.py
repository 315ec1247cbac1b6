"""What a student does in a practice view, on either host."""

import json
from string import ascii_lowercase

from playwright.sync_api import expect

from mlreview_helpers import practice
from mlreview_helpers._problems.diagnostic import diagnostic_kinds
from tools import browser

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


TABS = {"exam": "Mock exam"}


def view_of(page, name):
    """On the website's practice page, this opens the view's tab."""
    if "/practice.html" in page.url:
        tab = page.locator(".tabs").get_by_role("link", name=TABS.get(name, name))
        if not tab.get_attribute("aria-current"):
            tab.click()
    return page.locator(f".mlp-view[data-view={name}]")


def settle(view):
    view.locator("button").first.wait_for(state="attached")
    expect(view).not_to_have_attribute("data-waiting", "")


def press(view, words):
    view.get_by_role("button", name=words, exact=True).click()
    settle(view)


def problem_on(card):
    """The same problem, made by the tests' own Python."""
    kind, seed = card.evaluate("card => [card.dataset.kind, card.dataset.seed]")
    return practice.catalog()[kind](int(seed))


def give_answer(card, index, form, text):
    part = card.locator("fieldset").nth(index)
    if form == "match":
        for letter, choice in zip(text.split(", "), part.locator("select").all(), strict=True):
            choice.select_option(letter)
    elif form in ("choice", "select"):
        for letter in text.replace("none", "").replace(",", "").split():
            part.locator(f"[value={letter}]").check()
    elif form == "claim":
        for value in text.split(", "):
            part.locator(f"[value={value}]").check()
    elif form == "proof":
        for letter in text.split(", "):
            part.get_by_label(f"add step {letter}").click()
    else:
        part.locator("input, textarea").fill(text)


def answer_all(card):
    for index, part in enumerate(problem_on(card).parts):
        give_answer(card, index, part.form, part.answer)


def fits(view):
    """Nothing is wider than the view, nor has to be scrolled sideways."""
    return view.evaluate("view => view.scrollWidth <= view.clientWidth")


def take_the_diagnostic(page):
    """With a slip in the third problem, and the last one left blank."""
    view = view_of(page, "diagnostic")
    press(view, "Start with all topics")
    *cards, blank = view.locator(".mlp-card").all()
    problems = [problem_on(card) for card in (*cards, blank)]
    assert [problem.kind for problem in problems] == diagnostic_kinds(practice.CATALOG.select())
    for card in cards:
        answer_all(card)
    slip = problems[2].parts[0].slips[0]
    give_answer(cards[2], 0, problems[2].parts[0].form, slip)
    view.get_by_role("button", name="Hand in", exact=True).dblclick(delay=150)
    settle(view)
    letters = "".join(f"({letter})" for letter in ascii_lowercase[: len(problems[-1].parts)])
    expect(view).to_contain_text(f"Blank: problem {len(problems)}{letters}.")
    press(view, f"{len(problems)}{letters}")
    expect(blank.locator("h3")).to_be_focused()
    press(view, "Hand in anyway")
    parts = sum(len(problem.parts) for problem in problems)
    expect(view.locator("h3").first).to_have_text(
        f"{parts - 1 - len(problems[-1].parts)} of {parts} marks"
    )
    plan = [problem.kind.section for problem in (problems[2], problems[-1])]
    expect(view.locator(".mlp-plan li")).to_contain_text(plan)
    expect(cards[2]).to_contain_text(problems[2].parts[0].mark(slip).message.partition("\n")[0])
    assert fits(view)
    expect(view_of(page, "progress").locator("li", has_text="03 ·")).to_contain_text("1 missed")


def answer_with_a_fast_clock(page):
    """The second problem of the latest exam gets an answer that is dated an hour from now."""
    progress = export_progress(page)
    last = progress["entries"][-1]
    fast = {"id": f"{last['sitting']}-1-0-fast", "time": last["time"] + 3600}
    progress["entries"] = [last | fast | {"problem": 1, "part": 0, "text": ""}]
    expect(import_progress(page, json.dumps(progress).encode())).to_contain_text("Imported 1 new")


def take_a_mock_exam(page, interrupt):
    """`interrupt` reloads the page or restarts Python, halfway through."""
    view = view_of(page, "exam")
    press(view, "None")
    press(view, "Start the exam")
    expect(view).to_contain_text("Choose at least one topic.")
    view.get_by_label("03 ·").check()
    view.get_by_label("08 ·").check()
    view.get_by_label("Length").select_option("20")
    view.get_by_label("Show a clock").check()
    press(view, "Start the exam")
    first, *others = view.locator(".mlp-card").all()
    problems = [problem_on(card) for card in (first, *others)]
    assert {problem.kind.lesson[:2] for problem in problems} == {"03", "08"}
    answer_all(first)
    settle(view)
    answer_with_a_fast_clock(page)
    view_of(page, "exam")
    interrupt()
    expect(view.get_by_role("timer")).to_contain_text(":")
    assert [repr(problem_on(card)) for card in (first, *others)] == [*map(repr, problems)]
    for card in others:
        answer_all(card)
    settle(view)
    assert "".join(view.locator(".mlp-verdict, details").all_inner_texts()) == ""
    assert fits(view)
    press(view, "Hand in")
    checked = [problem for problem in problems if problem.kind.form != "explain"]
    parts = sum(len(problem.parts) for problem in checked)
    expect(view.locator("h3").first).to_contain_text(f"{parts} of {parts} marks, in")
    topics = {problem.kind.topic for problem in checked}
    expect(view.get_by_label("marks by topic").locator("tr")).to_have_count(len(topics))
    expect(view.locator(".mlp-model")).to_have_count(len(problems) - len(checked))
    solution = view.locator(".mlp-card details").first
    solution.get_by_text("Worked solution").click()
    expect(solution.locator("code").last).to_have_text(checked[0].parts[-1].answer)


def work_a_derivation(page):
    """By keyboard, with a slip that is carried forward, and then in the demo."""
    view = view_of(page, "problems")
    view.get_by_label("kind of problem").select_option("derive_coin_mle")
    card = view.locator("[data-kind=derive_coin_mle]")
    problem = problem_on(card)
    heads, tails = (problem.see.arguments[name] for name in ("heads", "tails"))
    card.get_by_label("answer (a)").fill("(<b>dd)")
    expect(card.locator(".mlp-echo").first).to_contain_text("I cannot read “<” there")
    card.get_by_label("answer (a)").fill("")
    typed = [f"{tails} ln(theta) + {heads}ln(1-θ)", f"{tails}/θ − {heads}/(1-theta)"]
    for text in typed:
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.type(f"{tails}/{heads + tails}\n")
    expect(card.locator(".mlp-verdict")).to_contain_text(
        ["θ belongs to", "given your", "given your"]
    )
    expect(card.locator(".mlp-echo").first).to_have_text(
        f"Read as {tails}·ln(θ) + {heads}·ln(1 − θ)."
    )
    press(view, "See it")
    browser.settle(demo := card.locator(".mlr-demo"))
    expect(browser.readout(demo, "MLE")).to_have_text(f"{heads / (heads + tails):.4f}")
    browser.type_number(demo, "tails t", str(heads))
    expect(browser.readout(demo, "MLE")).to_have_text("0.5000")
    press(view, "Another like this")
    assert problem_on(card).variant != problem.variant


def export_progress(page):
    with page.expect_download() as download:
        press(view_of(page, "progress"), "Export my record")
    return json.loads(download.value.path().read_bytes())


def import_progress(page, data):
    view = view_of(page, "progress")
    settle(view)
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": data}
    view.locator("[type=file]").set_input_files(file)
    return view
