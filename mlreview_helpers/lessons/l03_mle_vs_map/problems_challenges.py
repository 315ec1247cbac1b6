"""Challenges in the demos of the likelihood, the MAP and the posterior predictive."""

import math
from typing import Any

from mlreview_helpers.practice import Challenge, Dice, Problem, kind, num


@kind("The MLE between the MAP and the predictive", section="Predicting the next flip", minutes=3)
def separate_map_and_predictive(dice: Dice) -> Problem:
    many, few = dice.pick((6, 2), (7, 2), (8, 2), (9, 3), (10, 2), (10, 3))
    mostly_heads = dice.pick(True, False)
    heads, tails = (many, few) if mostly_heads else (few, many)
    above, below = ("MAP", "predictive") if mostly_heads else ("predictive", "MAP")
    alpha, beta = (2, 1) if mostly_heads else (1, 2)
    mle = heads / (heads + tails)

    def check(demo: Any) -> str:
        added = {"MAP": "α − 1 heads and β − 1 tails", "predictive": "α heads and β tails"}
        for name, side, sign in ((above, "above", 1), (below, "below", -1)):
            if sign * (demo.readout[name] - mle) < 1e-9:
                return (
                    f"The {name} is not {side} the MLE. "
                    f"It is the fraction of heads after you add {added[name]} to the flips."
                )
        return ""

    return Problem(
        f"A coin gives {heads} heads and {tails} tails. The prior for its probability of heads is "
        r"$\mathrm{Beta}(\alpha, \beta)$. The predictive is the posterior predictive probability "
        "of heads.",
        Challenge(
            f"Choose a prior for which the {above} is above the MLE, and the {below} is below it.",
            "coin",
            {"flips": f"{heads} heads, {tails} tails", "alpha": 5, "beta": 5},
            check=check,
            solution={"alpha": alpha, "beta": beta},
            slips=[{"alpha": 1, "beta": 1}, {"alpha": 20 * alpha - 19, "beta": 20 * beta - 19}],
            working=r"For a prior with one peak and $\alpha, \beta \ge 1$, "
            "the MAP is a weighted average of the MLE and the prior's mode. The predictive "
            "is a weighted average of the MLE and the prior's mean. So choose a prior whose mode "
            f"and mean are on opposite sides of the MLE, ${num(mle)}$. A weak asymmetric prior has "
            rf"its mode and mean far apart: $\mathrm{{Beta}}({alpha}, {beta})$ has the mode "
            f"{alpha - 1} and the mean ${alpha}/3$.",
        ),
    )


@kind("Enough flips to reject a fair coin", section="The maximum", minutes=3)
def fewest_flips_for_a_likelihood_ratio(dice: Dice) -> Problem:
    heads, tails = dice.sample(dice.pick((2, 1), (3, 1), (4, 1), (5, 2)))
    ratio, size = dice.pick(10, 20, 50, 100), heads + tails
    ratio_of_block = (2 * heads / size) ** heads * (2 * tails / size) ** tails
    blocks = math.ceil(math.log(ratio) / math.log(ratio_of_block))

    def counts(copies: int) -> dict[str, int]:
        return {"heads": copies * heads, "tails": copies * tails}

    def check(demo: Any) -> str:
        h, t = demo.values["heads"], demo.values["tails"]
        if h + t == 0 or h * tails != t * heads:
            return f"The MLE, which is the fraction of heads, is not exactly {heads}/{size}."
        if h + t < blocks * size:
            return (
                f"The MLE is right, but the maximum is less than {ratio} times the likelihood of "
                "a fair coin."
            )
        return "Both conditions hold, but fewer flips are enough." if h + t > blocks * size else ""

    return Problem(
        r"The demo compares the likelihood of a fair coin, $\theta = 0.5$, with the maximum of "
        "the likelihood.",
        Challenge(
            f"Choose as few flips as possible so that the MLE is exactly ${heads}/{size}$, and the "
            f"maximum is at least {ratio} times the likelihood of a fair coin.",
            "likelihood",
            {"heads": 5, "tails": 5, "theta": 0.5},
            check=check,
            solution=counts(blocks),
            slips=[counts(blocks - 1), counts(blocks + 1)],
            working="The MLE is the fraction of heads, so the counts of heads and tails must be "
            f"$k$ times $({heads}, {tails})$. For $k = 1$, the maximum is {ratio_of_block:.4f} "
            "times the likelihood of a fair coin. Multiplying the counts by $k$ raises this ratio "
            f"to the power $k$. The smallest $k$ for which it reaches {ratio} is {blocks}.",
        ),
    )


@kind("One prior with few and with many flips", section="Measuring the gain and the harm")
def prior_that_helps_only_early(dice: Dice) -> Problem:
    truth = dice.pick(0.25, 0.3, 0.4, 0.6, 0.7, 0.75)
    guess = round(truth + math.copysign(0.12, 0.5 - truth), 2)

    def check(demo: Any) -> str:
        early, late = (
            demo.readout[f"MAP error, N = {size}"] / demo.readout[f"MLE error, N = {size}"]
            for size in (10, 1000)
        )
        if early > 0.95:
            return f"At N = 10 the MAP's error is {early:.1%} of the MLE's. It must be at most 95%."
        if late < 1.05:
            return (
                f"At N = 1000 the MAP's error is {late:.1%} of the MLE's. It must be at least "
                "105%, so the prior must still cause a bias there."
            )
        return ""

    return Problem(
        f"A coin's true probability of heads is {truth}. The Beta prior has its peak at $m$, and "
        "acts like $s$ imagined flips. The error is the root mean squared error over all data "
        "sets.",
        Challenge(
            "Choose a prior for which the MAP's error is at least 5% smaller than the MLE's after "
            "10 flips, but at least 5% larger after 1000 flips.",
            "mle_against_map",
            {"truth": truth, "guess": 0.5, "strength": 2},
            check=check,
            solution={"guess": guess, "strength": 100},
            slips=[{"guess": truth, "strength": 100}, {"guess": 0.05, "strength": 100}],
            working="The mean squared error is the squared bias plus the variance. After 10 flips "
            "the MLE has a large variance, and a strong prior removes most of it. This decrease "
            "is larger than the square of a small bias. After 1000 flips the MLE's variance is "
            "small, but a strong prior still causes a bias. So choose a strong prior whose peak "
            "is near the true value, but not at it.",
        ),
    )
