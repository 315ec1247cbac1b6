"""The part `Challenge`, on one example."""

import json

import pytest

from mlreview_helpers.live.model.frame import DRAGGED
from mlreview_helpers.live.model.session import Session
from mlreview_helpers.practice import Challenge, Problem, catalog, kind


@kind("Reach the minimum in one step", section="Gradient descent")
def example_challenge(dice):
    curvature = dice.pick(0.5, 1.0, 2.0, 2.5, 4.0)

    def check(demo):
        factor = demo.readout["factor 1 − ηL"]
        if factor > 0.05:
            return "The first step stops before the minimum."
        return "The first step goes past the minimum." if factor < -0.05 else ""

    return Problem(
        f"The cost is $J(w) = L w^2 / 2$, with $L = {curvature}$.",
        Challenge(
            "Set the learning rate so that one step covers the distance to within 5%.",
            "learning_rate",
            {"curvature": curvature, "learning_rate": 0.02},
            free=["learning_rate"],
            check=check,
            solution={"learning_rate": 1 / curvature},
            slips=[{"learning_rate": 2 / curvature}],
            working=r"Each step multiplies $w$ by $1 - \eta L$, which is 0 for $\eta = 1/L$.",
            hide=["limit 2/L", "factor 1 − ηL"],
        ),
    )


@pytest.fixture
def part():
    return example_challenge(0).parts[0]


def test_the_free_controls_are_those_of_the_solution_unless_they_are_named():
    def free(**named):
        solution = {"alpha": 2, "beta": 3}
        return Challenge("Do it.", "coin", check=lambda _: "", solution=solution, **named).free

    assert free() == ["alpha", "beta"]
    assert free(free=["beta", "alpha", "flips"]) == ["beta", "alpha", "flips"]


def test_every_solution_passes_and_a_miss_says_what_is_missing(part):
    rate = json.loads(part.answer)["learning_rate"]
    messages = [
        part.mark(json.dumps({"learning_rate": rate * factor})).message.partition("\n")[0]
        for factor in (0.9, 0.96, 1.04, 1.1)
    ]
    assert messages == [
        "Not yet. The first step stops before the minimum.",
        "Right.",
        "Right.",
        "Not yet. The first step goes past the minimum.",
    ]
    assert not part.mark("{}").passed, "an earlier answer must not stay in the demo"
    assert example_challenge.form == "challenge"
    assert part.solution.endswith(f"One solution: learning rate η = {rate:g}.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Change the demo first"),
        ("0.5", "sets only learning_rate"),
        ('{"curvature": 50}', "sets only learning_rate"),
        ('{"learning_rate": -1}', "learning_rate must be"),
        ('{"learning_rate": NaN}', "learning_rate"),
        ('{"learning_rate": [1]}', "learning_rate"),
        ("[" * 20_000, "sets only learning_rate"),
        ("1" * 40_000, "at most 30000 characters"),
    ],
    ids=range(8),
)
def test_what_the_controls_cannot_give_is_no_attempt(part, text, cause):
    verdict = part.mark(text)
    assert not verdict.attempted
    assert cause in verdict.message


def test_the_page_has_only_the_free_controls_and_gives_nothing_away(part):
    frame = part.new_page().answer([])
    assert list(frame.controls) == ["learning_rate"]
    assert (frame.scenes, frame.caption) == ([], "")
    assert "behaviour" in frame.readout
    assert "limit 2/L" not in frame.readout
    dragged = [mark.label for plot in frame.panels for mark in plot.marks if mark.kind in DRAGGED]
    assert dragged == ["ηL"]


def test_marking_draws_the_demo_once(part, monkeypatch):
    drawn, draw = [], Session.set
    monkeypatch.setattr(Session, "set", lambda *own, **values: drawn.append(draw(*own, **values)))
    assert part.mark(part.answer).passed
    assert len(drawn) == 1


def test_points_with_one_coordinate_are_listed_without_brackets():
    [part] = catalog()["separate_two_best_guesses"](0).parts
    assert part.read('{"points": [[5], [11], [42]]}')[1] == "prices = 5, 11, 42"
