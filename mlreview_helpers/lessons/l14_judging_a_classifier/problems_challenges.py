"""Challenges in which the student moves a score or a threshold in a live demo."""

import math
from collections import Counter
from typing import Any

from mlreview_helpers import metrics
from mlreview_helpers.practice import Challenge, Dice, Named, Problem, kind, num, require

Points = list[tuple[float, int]]


def _pairs_in_order(points: Points) -> float:
    """Of the 12 pairs of a positive and a negative. A tie counts one half."""
    scores, y = zip(*points, strict=True)
    return round(12 * metrics.auc(y, scores), 1)


def _rounded(points: Points) -> Counter[tuple[float, int]]:
    return Counter((round(score, 9), label) for score, label in points)


@kind("Move one score to reach an AUC", section="The area under the curve", minutes=3)
def move_one_score(dice: Dice) -> Problem:
    scores = [tenth / 10 for tenth in sorted(dice.sample(range(1, 10), 7))]
    y = dice.sample([1, 1, 1, 0, 0, 0, 0])
    start = list(zip(scores, y, strict=True))
    moved = dice.pick(*(point for point in start if point[1] == 1))
    tied = dice.pick(*(score for score, label in start if label == 0))
    solution = [(tied, 1) if point == moved else point for point in start]
    before, goal = _pairs_in_order(start), _pairs_in_order(solution)
    require(abs(goal - before) > 1)

    def check(demo: Any) -> str:
        points = demo.values["points"]
        if sorted(label for _, label in points) != sorted(y):
            return "Keep 3 positives and 4 negatives."
        if (_rounded(points) - _rounded(start)).total() > 1:
            return "More than one example has moved. Reset the demo, and move only one."
        if (found := _pairs_in_order(points)) == goal:
            return ""
        hint = " Think about how a pair can count as one half." if found % 1 == 0 else ""
        return f"The AUC is {found:g}/12.{hint}"

    return Problem(
        "A classifier has scored 3 positive and 4 negative examples.",
        Challenge(
            f"Change the score of exactly one example, so that the AUC becomes ${num(goal)}/12$.",
            "roc_by_hand",
            {"points": start, "classes": ("positive", "negative")},
            check=check,
            solution={"points": solution},
            slips=[{"points": [(tied + 0.05, 1) if point == moved else point for point in start]}],
            working="The AUC is the fraction of the 12 pairs of a positive and a negative in which "
            "the positive has the higher score. At the start, the number of such pairs is "
            f"{num(before)}. Moving a positive past a negative changes it by 1, and a tie counts "
            f"one half. So move the positive at {moved[0]} to the score of the negative at {tied}.",
            hide=["AUC"],
        ),
    )


@kind("The threshold with the least cost", section="Choosing the threshold", minutes=4)
def least_cost_threshold(dice: Dice) -> Problem:
    prevalence, miss = dice.pick(0.05, 0.1, 0.2, 0.5), dice.pick(1, 2, 4, 9, 19)
    odds = (1 - prevalence) / (prevalence * miss)
    best = 1 + math.log(odds) / 2
    require(abs(best - 1) > 0.5)

    def check(demo: Any) -> str:
        excess = demo.values["threshold"] - best
        if excess > 0.2:
            return Named(
                "A lower threshold would cost less. There are too many false negatives.",
                "set the threshold too high",
            )
        if excess < -0.2:
            return Named(
                "A higher threshold would cost less. There are too many false positives.",
                "set the threshold too low",
            )
        return ""

    return Problem(
        "The scores of the negatives are normally distributed with mean 0, and those of the "
        f"positives with mean 2. Both have variance 1, and {prevalence:.0%} of the examples are "
        "positive. A score above the threshold gives a positive prediction. A false positive costs "
        f"1, and a false negative costs {miss}.",
        Challenge(
            "Set the threshold to within 0.2 of the one with the least expected cost. The matrix "
            "shows the expected counts for 1,000 examples.",
            "threshold_and_prevalence",
            {"prevalence": prevalence},
            check=check,
            solution={"threshold": round(best, 1)},
            slips=[{"threshold": round(2 - best, 1)}],
            working="One way is to compute the total cost from the matrix at several thresholds, "
            "and keep the lowest. The other way is the Bayes decision rule. At the best threshold "
            "$t$, both predictions have the same expected cost: "
            rf"${miss} \cdot {prevalence} \cdot f_+(t) = {num(1 - prevalence)} \cdot f_-(t)$, "
            "where $f_+$ and $f_-$ are the densities of the two classes. Their ratio is "
            rf"$f_+(t)/f_-(t) = e^{{2t - 2}}$. So $t = 1 + \frac{{1}}{{2}} \ln({num(odds)})$, "
            f"which is about ${best:z.2f}$.",
        ),
    )
