"""Challenges in the demos of logistic regression."""

from collections import Counter
from typing import Any

import numpy as np

from mlreview_helpers._numerics.special import logit
from mlreview_helpers.logistic import fit_logistic, sigmoid
from mlreview_helpers.practice import Challenge, Dice, Problem, kind, num, table

_MODEL = r"The model is $P(y = 1 \mid x) = \sigma(wx + b)$."
_LABELS = {"classes": ("y = 0", "y = 1"), "feature": "x"}


def _one_outlier(dice: Dice) -> tuple[list[tuple[int, int]], float, int, int]:
    """Ten examples, a boundary that misclassifies only one, the sign of its w, and that row."""
    sign, depth = dice.pick(-1, 1), dice.whole(3, 4)
    boundary = 0.5 + sign * dice.whole(0, 1)
    row = round(boundary - sign * (depth - 0.5)) + 4
    xs = range(-4, 6)
    points = [(x, int(sign * (x - boundary) > 0 or index == row)) for index, x in enumerate(xs)]
    return points, boundary, sign, row


def _as_table(points: list[tuple[int, int]]) -> str:
    return table(["$x$", *(x for x, _ in points)], ["$y$", *(y for _, y in points)])


@kind("Few mistakes and a large loss", section="The loss", minutes=3)
def logistic_few_mistakes_large_loss(dice: Dice) -> Problem:
    points, boundary, sign, row = _one_outlier(dice)
    goal, distance = dice.whole(7, 10), abs(points[row][0] - boundary)

    def check(demo: Any) -> str:
        if demo.readout["mistakes"] != "1 of 10":
            return f"The model misclassifies {demo.readout['mistakes']} examples, and not 1."
        if demo.readout["total loss J"] <= goal:
            return f"There is only one mistake, but the total loss is not above {goal}."
        return ""

    return Problem(
        f"{_MODEL} With $w = b = 0$ it ignores $x$, and its total logistic loss on these ten "
        r"examples is $10 \ln 2$, which is about 6.9." + _as_table(points),
        Challenge(
            f"Find a model that misclassifies only one example, but has a total loss above {goal}.",
            "sigmoid_losses",
            {"points": points, "weight": 0, "intercept": 0, **_LABELS},
            check=check,
            solution={"weight": 4.4 * sign, "intercept": -4.4 * sign * boundary},
            slips=[{"weight": sign, "intercept": -sign * boundary}],
            working="The number of mistakes depends only on the boundary and the sign of $w$. "
            f"A boundary at $x = {num(boundary)}$ misclassifies only the example at "
            f"$x = {points[row][0]}$. Multiplying $w$ and $b$ by the same positive number keeps "
            "that boundary. The loss of the misclassified example is about "
            rf"${num(distance)} \lvert w \rvert$, so a large weight makes the total loss large.",
        ),
    )


@kind("Set the odds", section="From odds to the sigmoid", minutes=3)
def logistic_set_the_odds(dice: Dice) -> Problem:
    factor, is_rising = dice.whole(2, 4), dice.pick(True, False)
    x, p = dice.pick(-2, -1, 2, 3), dice.pick(0.2, 0.25, 0.75, 0.8)
    w = np.log(factor) if is_rising else -np.log(factor)
    z = float(logit(p))

    def check(demo: Any) -> str:
        weight, intercept = demo.values["weight"], demo.values["intercept"]
        if abs(np.exp(weight - w) - 1) > 0.05:
            return f"Adding 1 to x now multiplies the odds by {np.exp(weight):.3g}."
        if abs((reached := sigmoid(weight * x + intercept)) - p) > 0.02:
            return f"The weight is right, but the probability at the given x is {reached:.2f}."
        return ""

    return Problem(
        f"{_MODEL} The examples in the picture do not matter for this task.",
        Challenge(
            f"Set $w$ and $b$ so that adding 1 to $x$ {'multiplies' if is_rising else 'divides'} "
            f"the odds of class 1 by {factor} (to within 5%), and the probability of class 1 at "
            f"$x = {x}$ is {p} (to within 0.02).",
            "sigmoid_losses",
            {"weight": 0, "intercept": 0, **_LABELS},
            check=check,
            solution={"weight": round(w, 2), "intercept": round(z - w * x, 2)},
            slips=[{"weight": factor, "intercept": 0}, {"weight": round(w, 2), "intercept": z}],
            working="Adding 1 to $x$ multiplies the odds by $e^w$, so "
            rf"$w = {'' if is_rising else '-'}\ln {factor} = {num(w)}$. The probability {p} has "
            rf"the log-odds $\ln({p} / {num(1 - p)}) = {num(z)}$. This must equal $wx + b$ at "
            f"$x = {x}$, so $b = {num(z - w * x)}$.",
            hide=["total loss J", "least possible", "largest loss", "mistakes"],
        ),
    )


@kind("Data without a best fit", section="When the data are too good", minutes=2)
def logistic_remove_the_mle(dice: Dice) -> Problem:
    points, boundary, sign, row = _one_outlier(dice)

    def with_outlier_at(x: float) -> dict[str, Any]:
        return {"points": [*points[:row], (x, 1), *points[row + 1 :]]}

    def check(demo: Any) -> str:
        edited = list(map(tuple, demo.values["points"] or ()))
        if sorted(y for _, y in edited) != sorted(y for _, y in points):
            return "Keep all ten examples, and keep their labels."
        if (Counter(edited) - Counter(points)).total() > 1:
            return "You have moved more than one example."
        if demo.readout["least possible"] != "no minimum":
            return "The classes still overlap, so the loss still has a minimum."
        return ""

    return Problem(
        f"{_MODEL} It is fitted to these ten examples by maximum likelihood, with no penalty."
        + _as_table(points),
        Challenge(
            "Move one example to the left or to the right, so that no finite maximum likelihood "
            "estimate exists. Do not change its label.",
            "sigmoid_losses",
            {"points": points, "weight": 0, "intercept": 0, "show_best": True, **_LABELS},
            check=check,
            solution=with_outlier_at(boundary + sign),
            slips=[with_outlier_at(boundary - sign)],
            working="There is no finite estimate when a threshold on $x$ separates the classes, "
            "because a steeper sigmoid then always has a lower loss. Only the example at "
            f"$x = {points[row][0]}$ prevents this. Move it to the side where the other "
            "examples of class 1 are.",
            hide=["total loss J", "least possible", "largest loss", "mistakes", "boundary at x"],
        ),
    )


@kind("Data for a given fit", section="No closed form, so walk downhill", minutes=4)
def logistic_design_the_data(dice: Dice) -> Problem:
    centre, reach, count = dice.whole(-1, 2), dice.pick(-2, 2), dice.whole(3, 4)
    low, high = centre - reach, centre + reach
    w = np.log(count - 1) / reach

    def groups(ones_at_low: int) -> dict[str, Any]:
        at_low = [1] * ones_at_low + [0] * (count - ones_at_low)
        return {"points": [(low, y) for y in at_low] + [(high, 1 - y) for y in at_low]}

    def check(demo: Any) -> str:
        x, y = np.transpose(demo.values["points"])
        model = fit_logistic(x, y, warn=False)
        if model.diverged:
            return "The classes are separable, so there is no finite estimate. Make them overlap."
        fitted = sigmoid(model.logits(np.array([low, high])))
        if np.abs(fitted - [1 / count, 1 - 1 / count]).max() > 0.03:
            return f"The fitted probabilities are now {fitted[0]:.2f} and {fitted[1]:.2f}."
        return ""

    start = [(x, int(x * reach > 0)) for x in np.linspace(-3.5, 3.5, 2 * count).round(1).tolist()]
    return Problem(
        f"{_MODEL} The curve called “best fit” is its maximum likelihood estimate, with no "
        "penalty. The other curve is your target. You can move an example, and you can change its "
        "label by dragging it up or down.",
        Challenge(
            f"Edit the examples so that the best fit gives class 1 the probability $1/{count}$ at "
            f"$x = {low}$ and ${count - 1}/{count}$ at $x = {high}$, each to within 0.03.",
            "sigmoid_losses",
            {"points": start, "weight": w, "intercept": -w * centre, "show_best": True, **_LABELS},
            check=check,
            solution=groups(1),
            slips=[groups(count - 1)],
            working=r"At the best fit the gradient is zero: the errors $\hat y - y$ sum to 0, and "
            "so do the errors times $x$. Both conditions hold if the examples lie at only two "
            "values of $x$, and the prediction at each value is the fraction of class 1 there. "
            f"So put {count} examples at $x = {low}$, with 1 of them in class 1. Put {count} at "
            f"$x = {high}$, with {count - 1} of them in class 1.",
            hide=["total loss J", "least possible", "largest loss", "mistakes", "boundary at x"],
        ),
    )
