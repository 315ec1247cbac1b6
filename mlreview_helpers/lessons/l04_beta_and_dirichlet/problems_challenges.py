"""Challenges in the demos of the Beta and Dirichlet distributions."""

from fractions import Fraction
from typing import Any

from mlreview_helpers.bayes import Beta
from mlreview_helpers.practice import Challenge, Dice, Problem, kind


@kind("Data that increase the uncertainty", section="Updating is counting")
def widen_a_beta_posterior(dice: Dice) -> Problem:
    count, is_heads = dice.whole(1, 3), dice.pick(True, False)
    side, other_side = ("heads", "tails") if is_heads else ("tails", "heads")
    heads, tails = (count, 0) if is_heads else (0, count)
    alpha, beta = (1, 20) if is_heads else (20, 1)

    def variance_ratio(prior: Beta) -> float:
        return (prior.update(heads, tails).std() / prior.std()) ** 2

    def check(demo: Any) -> str:
        ratio = variance_ratio(Beta(demo.values["alpha"], demo.values["beta"]))
        if ratio >= 1.5:
            return ""
        return (
            f"The posterior's variance is only {ratio:.3f} times the prior's. "
            "Under which prior would the observed flips be very improbable?"
        )

    flips = f"one flip, which is {side}" if count == 1 else f"{count} flips, which are all {side}"
    return Problem(
        rf"A coin's probability of heads has the prior $\mathrm{{Beta}}(\alpha, \beta)$. You see "
        f"{flips}.",
        Challenge(
            "Choose a prior so that the posterior's variance is at least 1.5 times the prior's.",
            "flip_by_flip",
            {"flips": "H" * heads + "T" * tails, "seen": count, "alpha": 2, "beta": 2},
            check=check,
            solution={"alpha": alpha, "beta": beta},
            slips=[{"alpha": beta, "beta": alpha}, {"alpha": 20, "beta": 20}],
            working=r"The variance is $\mu(1-\mu)/(\alpha+\beta+1)$, where $\mu$ is the mean. "
            "Flips always increase the denominator, so the numerator must grow faster. This "
            f"happens if the prior is almost sure of {other_side}: its mean is near one end, and "
            rf"the flips move it towards $1/2$. For $\mathrm{{Beta}}({alpha}, {beta})$ the "
            f"variance grows by the factor {variance_ratio(Beta(alpha, beta)):.2f}.",
        ),
    )


@kind("A Beta with a given mode and mean", section="Mean, spread and mode", minutes=3)
def match_beta_mode_and_mean(dice: Dice) -> Problem:
    alpha, beta = dice.sample(dice.pick((2, 4), (2, 5), (2, 6), (2, 8), (3, 7), (3, 9)))
    total = alpha + beta
    goals = {"mean": Fraction(alpha, total), "mode": Fraction(alpha - 1, total - 2)}

    def check(demo: Any) -> str:
        mean, mode = demo.readout["mean"], demo.readout["mode"]
        if abs(mean - goals["mean"]) > 0.005:
            size = "large" if mean > goals["mean"] else "small"
            return f"The mean is too {size}. It depends on the ratio of α to β."
        if isinstance(mode, str) or abs(mode - goals["mode"]) > 0.005:
            return "The mean is right, but the mode is not. Keep the ratio, and change the sum."
        return ""

    return Problem(
        r"The demo shows the density of $\mathrm{Beta}(\alpha, \beta)$.",
        Challenge(
            rf"Choose $\alpha$ and $\beta$ so that the mean is ${goals['mean']}$ and the mode is "
            f"${goals['mode']}$, each to within 0.005.",
            "beta_shapes",
            {"alpha": 3, "beta": 3},
            check=check,
            solution={"alpha": alpha, "beta": beta},
            slips=[{"alpha": beta, "beta": alpha}, {"alpha": 2 * alpha, "beta": 2 * beta}],
            working=r"Write $s = \alpha + \beta$. The mean is $\alpha/s$, so "
            rf"$\alpha = ({goals['mean']}) \ s$. The mode is $(\alpha-1)/(s-2)$, so "
            rf"$({goals['mean']}) \ s - 1 = ({goals['mode']})(s - 2)$. This gives $s = {total}$, "
            rf"so $\alpha = {alpha}$ and $\beta = {beta}$. "
            "With a larger sum and the same ratio, the mode would be closer to the mean.",
            hide=["mode", "mean"],
        ),
    )


@kind("A probability for a face that was not rolled", section="Smoothing", minutes=3)
def set_the_map_of_an_unseen_face(dice: Dice) -> Problem:
    ones, threes = dice.wholes(4, 9, 2)
    alpha, rolls = dice.whole(2, 4), ones + threes
    goal = Fraction(alpha - 1, rolls + 3 * (alpha - 1))

    def check(demo: Any) -> str:
        if abs(demo.readout["predictive"][1] - goal) < 1e-6:
            return "The predictive has this value, but the MAP does not. The MAP adds only α − 1."
        excess = demo.readout["MAP"][1] - goal
        if abs(excess) <= 0.002:
            return ""
        return f"The MAP's value for face 2 is too {'large' if excess > 0 else 'small'}."

    return Problem(
        f"You roll a three-sided die {rolls} times. Face 1 occurs {ones} times, face 2 never, and "
        rf"face 3 occurs {threes} times. The prior is $\mathrm{{Dir}}(\alpha, \alpha, \alpha)$.",
        Challenge(
            rf"Choose $\alpha$ so that the MAP gives face 2 the probability ${goal}$, to within "
            "0.002.",
            "three_sided_die",
            {"alpha": 26, "ones": ones, "twos": 0, "threes": threes},
            check=check,
            solution={"alpha": alpha},
            slips=[{"alpha": alpha - 1}],
            working=r"The MAP adds $k = \alpha - 1$ to each of the three counts. So it gives face "
            f"2 the probability $k/({rolls} + 3k)$. This equals ${goal}$ for $k = {alpha - 1}$, so "
            rf"$\alpha = {alpha}$.",
            hide=["MAP", "predictive"],
        ),
    )
