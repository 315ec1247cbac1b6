"""What a student does at a practice desk, on either host."""

import json

from playwright.sync_api import expect

from mlreview_helpers import practice
from mlreview_helpers.practice._desk.sittings import diagnostic_kinds
from tools import browser

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def desk_of(page, view):
    return page.locator(f".mlp-desk[data-view={view}]")


def settle(desk):
    desk.locator("button").first.wait_for(state="attached")
    expect(desk).not_to_have_attribute("data-waiting", "")


def press(desk, words):
    desk.get_by_role("button", name=words, exact=True).click()
    settle(desk)


def problem_on(card):
    """The same problem, made by the tests' own Python."""
    kind, seed = card.get_attribute("data-kind"), card.get_attribute("data-seed")
    return practice.catalog()[kind](int(seed))


def give(card, place, text):
    part, form = card.locator("fieldset").nth(place), problem_on(card).parts[place].form
    if form == "match":
        for letter, choice in zip(text.split(", "), part.locator("select").all(), strict=True):
            choice.select_option(letter)
    elif form in ("choice", "select"):
        for letter in text.replace("none", "").replace(",", "").split():
            part.locator(f"[value={letter}]").check()
    else:
        part.locator("input").fill(text)


def answer_all(card):
    for place, part in enumerate(problem_on(card).parts):
        give(card, place, part.answer)


def fits(desk):
    """Nothing is wider than the desk, nor has to be scrolled sideways."""
    return desk.evaluate("desk => desk.scrollWidth <= desk.clientWidth")


def sit_the_diagnostic(page):
    """With a slip in the third problem, and the last one left blank."""
    desk = desk_of(page, "diagnostic")
    press(desk, "Start the diagnostic")
    *cards, blank = desk.locator(".mlp-card").all()
    problems = [problem_on(card) for card in (*cards, blank)]
    assert [one.kind for one in problems] == diagnostic_kinds()
    for card in cards:
        answer_all(card)
    give(cards[2], 0, slip := problems[2].parts[0].slips[0])
    desk.get_by_role("button", name="Hand in", exact=True).dblclick(delay=150)
    settle(desk)
    expect(desk).to_contain_text(f"Blank: problem {len(problems)}(a)(b).")
    press(desk, "Hand in anyway")
    parts = sum(len(one.parts) for one in problems)
    expect(desk.locator("h4").first).to_have_text(
        f"{parts - 1 - len(problems[-1].parts)} of {parts} marks"
    )
    plan = [one.kind.section for one in (problems[2], problems[-1])]
    expect(desk.locator(".mlp-plan li")).to_contain_text(plan)
    expect(cards[2]).to_contain_text(problems[2].parts[0].mark(slip).message.partition("\n")[0])
    expect(desk_of(page, "progress").locator("tr").nth(2)).to_contain_text("1 missed")
    assert fits(desk)
    return problems[2].kind


def answer_with_a_fast_clock(page):
    """The second problem of the latest exam gets an answer that is dated an hour from now."""
    progress = export_progress(page)
    last = progress["entries"][-1]
    fast = {"id": f"{last['sitting']}-1-0-fast", "time": last["time"] + 3600}
    progress["entries"] = [last | fast | {"problem": 1, "part": 0, "text": ""}]
    expect(import_progress(page, json.dumps(progress).encode())).to_contain_text("Imported 1 new")


def sit_a_mock_exam(page, interrupt):
    """`interrupt` reloads the page or restarts Python, halfway through."""
    desk = desk_of(page, "exam")
    press(desk, "None")
    press(desk, "Start the exam")
    expect(desk).to_contain_text("Choose at least one topic.")
    desk.get_by_label("03 ·").check()
    desk.get_by_label("08 ·").check()
    desk.get_by_label("Length").select_option("10")
    desk.get_by_label("Show a clock").check()
    press(desk, "Start the exam")
    first, *others = desk.locator(".mlp-card").all()
    problems = [problem_on(card) for card in (first, *others)]
    assert {one.kind.lesson[:2] for one in problems} == {"03", "08"}
    answer_all(first)
    settle(desk)
    answer_with_a_fast_clock(page)
    interrupt()
    expect(desk.get_by_role("timer")).to_contain_text(":")
    assert [repr(problem_on(card)) for card in (first, *others)] == [*map(repr, problems)]
    for card in others:
        answer_all(card)
    settle(desk)
    assert "".join(desk.locator(".mlp-verdict, details").all_inner_texts()) == ""
    assert fits(desk)
    press(desk, "Hand in")
    parts = sum(len(one.parts) for one in problems)
    expect(desk.locator("h4").first).to_contain_text(f"{parts} of {parts} marks, in")
    expect(desk.get_by_label("marks by topic").locator("tr")).to_have_count(2)
    first.get_by_text("Worked solution").click()
    expect(first.locator("details code").last).to_have_text(problems[0].parts[-1].answer)


def work_a_derivation(page):
    """By keyboard, with a slip that is carried forward, and then in the demo."""
    desk = desk_of(page, "problems")
    desk.get_by_label("kind of problem").select_option("derive_coin_mle")
    card = desk.locator("[data-kind=derive_coin_mle]")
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
    press(desk, "See it")
    browser.settle(demo := card.locator(".mlr-demo"))
    expect(browser.readout(demo, "MLE")).to_have_text(f"{heads / (heads + tails):.4f}")
    browser.type_number(demo, "tails t", str(heads))
    expect(browser.readout(demo, "MLE")).to_have_text("0.5000")
    press(desk, "Another like this")
    assert problem_on(card).variant != problem.variant


def export_progress(page):
    with page.expect_download() as download:
        press(desk_of(page, "progress"), "Export progress")
    return json.loads(download.value.path().read_bytes())


def import_progress(page, data):
    desk = desk_of(page, "progress")
    settle(desk)
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": data}
    desk.locator("[type=file]").set_input_files(file)
    return desk
