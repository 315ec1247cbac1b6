"""What a student does with derivations, claims, proofs, explanations, challenges and cards."""

import json

from playwright.sync_api import expect

from mlreview_helpers import practice
from tests.system.support.practice_steps import fits, press, problem_on, settle, view_of
from tools import browser


def first_kind(form):
    return next(kind for kind in practice.CATALOG.select([5]) if kind.form == form)


def choose(view, form, name=""):
    name = name or first_kind(form).name
    view.get_by_label("kind of problem").select_option(name)
    card = view.locator(f"[data-kind={name}]")
    card.wait_for()
    return card


def work_each_form(page, interrupt):
    """`interrupt` reloads the page, while an answer is half given."""
    view = view_of(page, "problems")
    for work in (_derivation, _claim, _proof, _explanation, _challenge):
        work(view, page.keyboard, interrupt)
        assert fits(view)
    progress = view_of(page, "progress")
    expect(progress.locator("li", has_text="05 ·")).to_contain_text("Problems 2 of")
    expect(progress).to_contain_text("Self-marked, and not counted above: 1 of")


def _derivation(view, keyboard, interrupt):
    card = choose(view, "derivation", "derive_least_squares_in_matrices")
    answer = problem_on(card).parts[0].answer
    card.get_by_label("answer (a)").focus()
    keyboard.type(f"{answer}\n= {answer} + w\n= {answer}")
    expect(card.locator(".mlp-echo").first.locator("li:has(math)")).to_have_count(3)
    keyboard.press("Control+Enter")
    expect(card.locator(".mlp-verdict").first).to_contain_text("Line 2 does not follow")
    expect(card.locator(".mlp-verdict").first).to_be_in_viewport()
    interrupt()
    expect(card.locator(".mlp-verdict").first).to_contain_text("Line 2 does not follow")
    expect(card.locator("li:nth-child(2).mlp-wrong-line")).to_have_count(1)
    card.get_by_label("answer (b)").focus()
    for key in ("X", "X", "ᵀ", "w"):
        card.locator(".mlp-open").get_by_role("button", name=key, exact=True).click()
    press(view, "Check")
    expect(card.locator(".mlp-verdict").nth(1)).to_contain_text("is N×N")


def _claim(view, keyboard, _interrupt):
    card = choose(view, "claim")
    truth, letter = problem_on(card).parts[0].slips[0].split(", ")
    expect(card.locator("[value=A]")).to_be_hidden()
    card.get_by_label(truth, exact=True).press("Space")
    keyboard.press("Enter")
    expect(card.locator(".mlp-verdict")).to_contain_text("Also choose one reason")
    card.locator(f"[value={letter}]").press("Space")
    keyboard.press("Enter")
    expect(card.locator(".mlp-verdict")).to_contain_text("but not for this reason")


def _proof(view, keyboard, interrupt):
    card = choose(view, "proof")
    *letters, second_last, last = problem_on(card).parts[0].answer.split(", ")
    for letter in (*letters, last, second_last):
        card.get_by_label(f"add step {letter}").press("Enter")
    interrupt()
    card.get_by_label(f"move step {last} down").press("Enter")
    expect(card.get_by_label(f"move step {last} up")).to_be_focused()
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(card.get_by_label(f"add step {last}")).to_be_focused()
    keyboard.press("Enter")
    press(view, "Check")
    expect(card.locator(".mlp-verdict")).to_have_text("Right.")


def _explanation(view, keyboard, _interrupt):
    card = choose(view, "explain")
    press(view, "Compare")
    expect(card.locator(".mlp-model")).to_have_count(0)
    card.get_by_role("textbox").fill("The noise is <b>Gaussian</b>.")
    keyboard.press("Control+Enter")
    expect(card.locator(".mlp-model")).to_be_focused()
    keyboard.press("Tab")
    keyboard.press("Space")
    expect(card).to_contain_text("Self-marked: 1 of")
    settle(view)


def _challenge(view, _keyboard, interrupt):
    card = choose(view, "challenge", "zero_intercept_derivative")
    solution = json.loads(problem_on(card).parts[0].answer)
    browser.settle(demo := card.locator(".mlr-demo"))
    browser.type_number(demo, "slope w", str(solution["slope"]))
    browser.settle(demo)
    press(view, "Check")
    expect(card.locator(".mlp-verdict")).to_contain_text("Not yet.")
    interrupt()
    browser.settle(demo)
    browser.type_number(demo, "intercept b", str(solution["intercept"]))
    browser.settle(demo)
    press(view, "Check")
    expect(card.locator(".mlp-verdict")).to_have_text("Right.")


def play_a_round(page, interrupt):
    """Every claim is answered, and no formula is known."""
    view = view_of(page, "cards")
    press(view, "Start a round")
    for number in range(1, 11):
        if number == 4:
            interrupt()
        expect(view.locator("h3")).to_have_text(f"Card {number} of 10")
        if view.locator("[data-formula]").count():
            press(view, "Show the formula")
            press(view, "I did not know it")
        else:
            for value in problem_on(view.locator(".mlp-card")).parts[0].answer.split(", "):
                view.locator(f"[value={value}]").check()
            page.keyboard.press("Enter")
            expect(view.get_by_role("button", name="Next")).to_be_focused()
            assert fits(view)
            page.keyboard.press("Enter")
    expect(view).to_contain_text("Claims: 6 of 6 right.Formulas, self-marked: 0 of 4 known.")
    expect(view.get_by_role("link").first).to_be_visible()
