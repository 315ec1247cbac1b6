"""Challenges in the demos of lesson 12."""

from typing import Any

import numpy as np

from mlreview_helpers._problems.writing import listed
from mlreview_helpers.practice import Challenge, Dice, Problem, kind, num


@kind("An impossible estimate", section="When no derivative is zero", minutes=3)
def make_moment_estimate_impossible(dice: Dice) -> Problem:
    values = sorted(dice.sample(range(3, 9), 5))
    target = dice.whole(9, 12)

    def check(demo: Any) -> str:
        x = np.ravel(demo.values["points"] or values)
        if len(x) != len(values):
            return f"There are {len(x)} values. Keep exactly {len(values)}."
        if abs(x.max() - target) > 0.2 + 1e-9:
            return f"The MLE is {x.max():g}, not {target}. Which value determines it?"
        impossible = int(np.sum(x > 2 * x.mean() + 1e-9))
        if impossible < 2:
            return (
                f"The method of moments gives θ = {2 * x.mean():.3g}, which makes {impossible} of "
                "the values impossible. Lower this estimate without changing the MLE."
            )
        return ""

    def rows(*x: float) -> dict[str, Any]:
        return {"points": [[value] for value in x]}

    return Problem(
        rf"The five values ${listed(values)}$ are modelled as uniform on $[0, \theta]$. The method "
        r"of moments estimates $\theta$ by twice the sample mean.",
        Challenge(
            f"Move the values so that the MLE is {target} (to within 0.2), and two of the five "
            "values are impossible under the estimate from the method of moments.",
            "fit_a_family",
            {"values": values, "family": "uniform"},
            check=check,
            solution=rows(0.5, 0.5, 0.5, target, target),
            slips=[rows(0.5, 0.5, 0.5, 0.5, target), rows(*[target / 2] * 5)],
            working=f"The MLE is the largest value, so one value must be {target} and none can be "
            r"larger. A value is impossible if it is above the estimate of $\theta$. So put a "
            f"second value near {target}, and the other three near 0. Twice the sample mean is "
            f"then about ${num(0.8 * target)}$, which is below both large values. The MLE never "
            "makes an observed value impossible.",
            hide=["MLE", "your ℓ"],
        ),
    )


@kind("Find the prior from the posterior", section="A prior on a mean", minutes=4)
def make_a_given_gaussian_posterior(dice: Dice) -> Problem:
    m, s2, noise = dice.pick(-2, -1, 1, 2, 8, 9), dice.pick(0.25, 0.5, 2), dice.pick(3, 6, 12)
    from_data = 6 / noise
    precision = 1 / s2 + from_data
    mean = (m / s2 + 5 * from_data) / precision

    def check(demo: Any) -> str:
        ratio = 1 / demo.readout["posterior variance"] / precision
        if abs(ratio - 1) > 0.05:
            width = "narrow" if ratio > 1 else "wide"
            return f"The posterior is too {width}. Its precision is the prior's plus the data's."
        error = demo.readout["MAP"] - mean
        if abs(error) > 0.2:
            return f"The precision is right, but the MAP is too {'high' if error > 0 else 'low'}."
        return ""

    return Problem(
        f"Six Gaussian values have the sample mean 5, and the known noise variance {noise}. "
        "The unknown true mean has a Gaussian prior with mean $m$ and variance $s^2$.",
        Challenge(
            f"Set the prior so that the posterior has the precision ${num(precision)}$ (to within "
            f"5%), and the MAP is ${num(round(mean, 2))}$ (to within 0.2).",
            "prior_on_a_mean",
            {"noise_variance": noise},
            check=check,
            solution={"prior_mean": m, "prior_variance": s2},
            slips=[{"prior_mean": mean, "prior_variance": 1 / precision}],
            working=f"Precisions add. The data have the precision $6/{noise} = {num(from_data)}$, "
            f"so the prior needs ${num(precision)} - {num(from_data)} = {num(1 / s2)}$, and "
            f"$s^2 = {s2}$. The MAP is the average of $m$ and 5, weighted by these precisions. "
            rf"Solving $\frac{{{num(1 / s2)} \cdot m + {num(from_data)} \cdot 5}}"
            f"{{{num(precision)}}} = {num(round(mean, 2))}$ gives about $m = {m}$. The prior mean "
            "must be further from the sample mean than the MAP is.",
            hide=["MAP", "weight of the data", "posterior variance", "predictive variance"],
        ),
    )


@kind("Two estimates on opposite sides of the MLE", section="A prior on a rate", minutes=3)
def make_map_and_mean_surround_the_mle(dice: Dice) -> Problem:
    mle, time, least = dice.whole(1, 4), dice.whole(2, 4), dice.whole(3, 6)

    def check(demo: Any) -> str:
        if demo.values["beta"] < least:
            return f"β must be at least {least}."
        if demo.readout["MAP"] > mle - 1e-9:
            return "The MAP is not below the MLE. Compare the prior's mode with the MLE."
        if demo.readout["posterior mean"] < mle + 1e-9:
            return "The posterior mean is not above the MLE. Compare the prior's mean with the MLE."
        return ""

    alpha = mle * least
    return Problem(
        rf"You see {mle * time} events in {time} hours. The prior for their rate $\lambda$ is "
        r"proportional to $\lambda^{\alpha-1} e^{-\beta\lambda}$.",
        Challenge(
            rf"Choose a prior with $\beta \ge {least}$ for which the MAP is below the MLE, but the "
            "posterior mean is above the MLE.",
            "prior_on_a_rate",
            {"events": mle * time, "time": time},
            check=check,
            solution={"alpha": alpha + 0.5, "beta": least},
            slips=[{"alpha": alpha, "beta": least}, {"alpha": alpha + 1, "beta": least}],
            working=r"For $k$ events in a time $T$, the posterior mean is $\frac{\alpha + k}"
            r"{\beta + T}$. This lies between the prior mean $\alpha/\beta$ and the MLE $k/T$. In "
            r"the same way, the MAP lies between the prior's mode $(\alpha - 1)/\beta$ and the "
            f"MLE. So the MLE, {mle}, must be above the prior's mode and below its mean: "
            rf"$\alpha - 1 < {mle} \cdot \beta < \alpha$.",
            hide=["MAP", "posterior mean"],
        ),
    )
