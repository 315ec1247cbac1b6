"""Explanations and formula cards are marked by the student, apart from the checked marks."""

import json

import pytest

from mlreview_helpers.practice import Explain, Number, Problem
from tests.problems.calls import KINDS, SAMPLE, ask, reference, start, state_of, write


@pytest.fixture
def explain():
    return next(name for name, kind in KINDS.items() if kind.form == "explain")


def ticks_for(name, ticked):
    return [index < ticked for index in range(len(KINDS[name](0).parts[0].points))]


def tick(name, attempt, ticked, page="p"):
    call = {"attempt": attempt, "page": page, "text": "<b>mine</b>"}
    return ask("self_mark", problem=reference(name), ticks=ticks_for(name, ticked), **call)


def checked_counts():
    return [len(row["solved"]) + len(row["missed"]) for row in ask("overview")["topics"]]


def test_the_model_answer_comes_after_writing_and_ticks_are_never_checked_marks(explain):
    call = {"problem": reference(explain), "attempt": "a", "marks": [None]}
    assert ask("check", **call, texts=[" "])["model"] is None
    reply = ask("check", **call, texts=["Because."])
    assert (reply["marks"], reply["model"]["ticks"]) == ([None], None)
    tick(explain, "a", 1)
    tick(explain, "a", 2, page="other")
    assert ask("check", **call, texts=["Because."])["model"]["ticks"] == ticks_for(explain, 2)
    points = len(ticks_for(explain, 0))
    assert ask("overview")["explained"] == {"count": 1, "ticked": 2, "points": points}
    assert not any(checked_counts())
    assert "<b>mine</b>" in ask("export")["text"]


def test_an_exams_explanation_is_ticked_afterwards_and_leaves_its_marks_alone(explain):
    paper = start([explain, "fading_prior"], 5)
    kinds = [item["card"]["kind"] for item in paper["problems"]]
    index = kinds.index(explain)
    write(paper, "words " * 300, problem=index)
    assert "model" not in ask("open_exam", purpose="exam")["paper"]["problems"][index]
    warned = [item["problem"] for item in ask("warnings", exam=paper["id"])["unmarked"]]
    assert index + 1 not in warned
    before = ask("hand_in", exam=paper["id"])["paper"]
    assert before["problems"][index]["texts"] == ["words " * 300]
    checked = len(kinds) - kinds.count(explain)
    assert sum(parts for _, _, parts in before["result"]["topics"]) == checked
    tick(explain, before["problems"][index]["model"]["attempt"], 2)
    after = ask("open_exam", purpose="exam")["paper"]
    assert after["problems"][index]["model"]["ticks"] == ticks_for(explain, 2)
    assert after["result"] == before["result"]


def test_an_explanation_cannot_share_a_problem_with_checked_parts():
    with pytest.raises(TypeError, match="only part"):
        Problem("Q", Number("N", 2), Explain("Why?", "So.", ["One.", "Two."]))


def new_round(*lessons):
    kinds = [name for name, kind in KINDS.items() if int(kind.lesson[:2]) in lessons]
    return ask("new_round", kinds=kinds)["cards"]


def play(cards, *, missing=()):
    for card in cards:
        name = card.get("claim") or card["formula"]
        attempt = f"{abs(hash(name))}-{len(ask('export')['text'])}"
        if "formula" in card:
            assert ask("open_card", **card)["formula"]["back"]
            ask("mark_formula", attempt=attempt, formula=name, knew=card not in missing)
        else:
            [part] = KINDS[name](card["seed"]).parts
            texts = [part.slips[0] if card in missing else part.answer]
            problem = reference(name, card["seed"])
            ask("check", problem=problem, attempt=attempt, marks=[None], texts=texts)


def names(cards):
    return {card.get("claim") or card["formula"] for card in cards}


def test_a_round_keeps_to_its_topics_and_the_next_has_the_missed_cards_and_new_ones():
    first = new_round(5, 8)
    claims, formulas = ([card for card in first if sort in card] for sort in ("claim", "formula"))
    assert (len(claims), len(formulas)) == (6, 4)
    assert {KINDS[card["claim"]].lesson[:2] for card in claims} <= {"05", "08"}
    assert {card["formula"][:2] for card in formulas} <= {"05", "08"}
    missed = [claims[0], formulas[0]]
    play(first, missing=missed)
    assert names(new_round(5, 8)) & names(first) == names(missed)
    assert state_of(claims[0]["claim"]) == "missed"
    assert sum(checked_counts()) == 6
    assert ask("overview")["formulas"] == {"count": 4, "known": 3}


def test_the_sample_with_self_marked_entries_opens_whole():
    text = SAMPLE.with_name("progress-v2-self-marked.json").read_text("utf-8")
    entries = json.loads(text)["entries"]
    reply = ask("import_progress", text=text)
    assert (reply["count"], reply["warning"]) == (len(entries), "")
    assert json.loads(ask("export")["text"])["entries"] == entries
    overview = ask("overview")
    assert overview["formulas"] == {"count": 2, "known": 1}
    assert (overview["explained"]["count"], overview["explained"]["ticked"]) == (1, 1)
    paper = ask("open_exam", purpose="exam")["paper"]
    assert paper["changed"] == 0
    checked = [item for item in paper["problems"] if "model" not in item]
    assert {item["card"]["form"] for item in checked} >= {"derivation", "claim", "proof"}
    assert {verdict["message"] for item in checked for verdict in item["verdicts"]} == {"Right."}
