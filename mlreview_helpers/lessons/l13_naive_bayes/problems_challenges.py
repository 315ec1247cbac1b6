"""Challenges in the demos of lesson 13."""

import math
from typing import Any

from mlreview_helpers.practice import Challenge, Dice, Problem, kind


@kind("A class that is never predicted", section="Two Gaussian classes", minutes=3)
def make_a_class_never_predicted(dice: Dice) -> Problem:
    mean1, sd0 = dice.pick(-1, -0.5, 0.5, 1), dice.pick(2, 2.5)
    least = dice.pick(0.2, 0.25, 0.3)

    def check(demo: Any) -> str:
        sd1 = demo.values["sd1"]
        if demo.values["prior"] < least - 1e-9:
            return f"The prior of class 1 must be at least {least}."
        if sd1 > sd0:
            return "Class 1 is still predicted in both tails. Compare the two variances."
        if sd1 == sd0:
            return "With equal variances the log-odds are linear, so they are positive on one side."
        if not isinstance(demo.readout["boundary"], str):
            return "There is still an interval in which class 1's curve is above class 0's."
        return ""

    return Problem(
        f"One feature is Gaussian in each of two classes. Class 0 has mean 0 and standard "
        f"deviation {sd0}. Class 1 has mean ${mean1}$. Both mistakes cost the same.",
        Challenge(
            f"Keep the prior of class 1 at {least} or more. Set this prior and the standard "
            "deviation of class 1 so that the Bayes classifier predicts class 0 for every $x$.",
            "two_gaussians",
            {"sd0": sd0, "mean1": mean1},
            check=check,
            solution={"sd1": 0.7 * sd0, "prior": least},
            slips=[{"sd1": sd1, "prior": least} for sd1 in (0.3, sd0, 3)],
            working="Prior times density must be lower for class 1 at every $x$. The class with "
            "the larger variance is predicted in both tails, so class 1 needs the smaller "
            "variance. But a very small variance gives a high peak, which rises above the curve "
            "of class 0. So use a small prior, and a standard deviation that is only moderately "
            f"below {sd0}. The Bayes error then equals the prior of class 1.",
        ),
    )


@kind("A prior against a cost", section="When mistakes differ in cost", minutes=3)
def make_cost_and_prior_move_the_boundary(dice: Dice) -> Problem:
    target, most = dice.pick(0.5, 0.75, 1, 1.25), dice.pick(0.15, 0.2, 0.25)

    def check(demo: Any) -> str:
        if demo.values["prior"] > most + 1e-9:
            return f"The prior of class 1 must be at most {most}."
        error = float(demo.readout["boundary"]) - target
        if abs(error) > 0.05:
            side = "right" if error > 0 else "left"
            return (
                f"The boundary is too far to the {side}. It depends on the cost of a miss times "
                "the prior odds of class 1."
            )
        return ""

    odds, product = most / (1 - most), math.exp(2 * (1 - target))
    cost = product / odds
    return Problem(
        "One feature is Gaussian in each of two classes, with standard deviation 1. Class 0 has "
        "mean 0, and class 1 has mean 2. A false alarm (predicting 1 when the class is 0) costs "
        "1. A miss is the opposite mistake.",
        Challenge(
            f"Make class 1 rare, with a prior of at most {most}. Then set the cost of a miss so "
            f"that the boundary with the lowest expected cost is at $x = {target}$ (to within "
            "0.05).",
            "two_gaussians",
            {"prior": 0.7},
            check=check,
            solution={"prior": most, "miss_cost": round(cost, 2)},
            slips=[{"prior": most, "miss_cost": 1}, {"prior": most, "miss_cost": 1 / cost}],
            working=r"Let $L$ be the cost of a miss. On the boundary, $L \pi_1 p(x \mid 1) = "
            r"\pi_0 p(x \mid 0)$. Here the log of the ratio of the densities is $2(x - 1)$, so "
            rf"the boundary is at ${target}$ if $L \pi_1/\pi_0 = e^{{2(1 - {target})}} = "
            rf"{product:.3g}$. With $\pi_1 = {most}$ this gives $L = {cost:.3g}$. Only this "
            "product matters: a higher cost of a miss has the same effect as a higher prior.",
            hide=["boundary"],
        ),
    )


@kind("An accurate but misleading test", section="You have tested positive", minutes=3)
def make_an_accurate_test_mislead(dice: Dice) -> Problem:
    percent, least = dice.pick(1, 2, 3), dice.pick(88, 90, 92)
    prevalence = percent / 100

    def check(demo: Any) -> str:
        sensitivity, false_alarms = demo.values["sensitivity"], demo.values["false_alarms"]
        accuracy = 100 * (prevalence * sensitivity + (1 - prevalence) * (1 - false_alarms))
        if accuracy < least - 1e-9:
            return f"The accuracy is only {accuracy:.2f}%. Which group contains most of the people?"
        if sensitivity >= false_alarms:
            return (
                "A positive result does not lower the probability of illness. Compare "
                "P(positive | ill) with P(positive | well)."
            )
        return ""

    return Problem(
        f"Of all people, {percent}% are ill. The accuracy of a test is the fraction of all people "
        "for whom its result is right. Its sensitivity is the fraction of ill people who test "
        "positive, and its false alarm rate is the fraction of well people who test positive.",
        Challenge(
            f"Design a test whose accuracy is at least {least}%, but for which a positive result "
            "makes illness *less* probable than it was before the test.",
            "thousand_people",
            {"prevalence": prevalence},
            check=check,
            solution={"sensitivity": 0.02, "false_alarms": 0.04},
            slips=[
                {"sensitivity": 0.2, "false_alarms": 0.04},
                {"sensitivity": 0.2, "false_alarms": 0.5},
            ],
            working="The posterior odds are the prior odds times the likelihood ratio, which is "
            "the sensitivity divided by the false alarm rate. So a positive result lowers the "
            "probability if the sensitivity is below the false alarm rate. Almost everybody is "
            "well, so the accuracy depends mostly on the false alarm rate. Make that rate small, "
            "and the sensitivity even smaller.",
        ),
    )
