"""Challenges in the demos of bias and variance."""

from typing import Any

import numpy as np

from mlreview_helpers.practice import Challenge, Dice, Problem, kind, num, require

from .demos import error_terms

_SMALLEST_PENALTY = 1e-3
_SINE = r"The targets are $\sin(\pi x)$ plus noise"


@kind("Where shrinking stops helping", section="A little bias can be a bargain", minutes=3)
def make_shrinking_break_even(dice: Dice) -> Problem:
    c, n = dice.pick(0.2, 0.5, 0.6, 0.75), dice.pick(4, 8, 10, 16)
    mu = np.sqrt((1 + c) / (1 - c) * 4 / n)
    require(0.7 < mu < 1.9)

    def check(demo: Any) -> str:
        ratio = demo.readout["their sum"] / demo.readout["the sum at c = 1"]
        if ratio < 0.95:
            return "Shrinking still helps: it removes more variance than it adds bias²."
        return "Shrinking now adds more bias² than it removes variance." if ratio > 1.05 else ""

    return Problem(
        rf"You take $N = {n}$ independent readings of $\mu$, with standard deviation $\sigma = 2$. "
        rf"You estimate $\mu$ by $c \bar y$, where $\bar y$ is their average and $c = {c}$.",
        Challenge(
            r"Set the true $\mu$ so that this estimator has the same mean squared error as "
            r"$\bar y$ itself, to within 5%.",
            "shrunken_mean",
            {"factor": c, "n": n, "truth": 0.2},
            check=check,
            solution={"truth": round(mu * 50) / 50},
            slips=[{"truth": 0}, {"truth": 2 / np.sqrt(n)}],
            working=r"The error of $\bar y$ is $\sigma^2/N$, and that of $c \bar y$ is "
            r"$(1 - c)^2 \mu^2 + c^2 \sigma^2/N$. They are equal when "
            r"$\mu^2 = \frac{1 + c}{1 - c} \cdot \frac{\sigma^2}{N}$, which gives "
            rf"$\mu = {num(mu)}$. Shrinking helps when $\mu$ is nearer to 0 than this.",
            hide=["bias²", "their sum"],
        ),
    )


@kind("A high degree against the cubic", section="Measuring the three terms")
def make_the_complex_model_win(dice: Dice) -> Problem:
    degree, least_noise = dice.pick((5, 0.35), (6, 0.3), (7, 0.25), (8, 0.25), (9, 0.2))

    def check(demo: Any) -> str:
        n, noise = demo.values["n"], demo.values["noise"]
        if noise < least_noise - 1e-9:
            return f"The noise σ must be at least {least_noise}."
        cubic = error_terms(3, _SMALLEST_PENALTY, n, noise)
        if demo.readout["their sum"] < cubic.total:
            return ""
        return (
            f"Degree {degree} has {demo.readout['variance'] - cubic.variance:.4f} more variance "
            f"than the cubic, but only {cubic.bias_squared - demo.readout['bias²']:.4f} less bias²."
        )

    return Problem(
        f"{_SINE}. You fit a polynomial of degree {degree}, with almost no penalty. At the start, "
        "a cubic would predict better.",
        Challenge(
            f"Change the data so that degree {degree} has a lower expected test error than the "
            rf"cubic has on the same data. Keep the noise $\sigma$ at {least_noise} or more.",
            "bias_variance_refits",
            {"degree": degree},
            check=check,
            solution={"n": 100, "noise": least_noise},
            slips=[{"n": 100}, {"noise": least_noise}, {"noise": 0}],
            working="The cubic has a small bias², which more examples do not remove. The higher "
            r"degree has almost no bias, but each extra parameter adds about $\sigma^2/N$ to its "
            "variance. So it wins when the noise is small and there are many examples. The best "
            "complexity depends on the data, and not only on the true function.",
        ),
    )


@kind("A biased model that predicts better", section="Measuring the three terms")
def make_bias_exceed_variance(dice: Dice) -> Problem:
    degree, noise = dice.pick(11, 12), dice.pick(0.6, 0.65, 0.7)
    at_start = error_terms(degree, _SMALLEST_PENALTY, 20, noise).total

    def check(demo: Any) -> str:
        if demo.readout["bias²"] <= demo.readout["variance"]:
            return "The variance is still larger than the bias²."
        if demo.readout["their sum"] >= at_start:
            return "The penalty has added more bias² than it has removed variance."
        return ""

    return Problem(
        rf"{_SINE} with $\sigma = {noise}$. You fit a polynomial of degree {degree} to 20 examples "
        "by ridge regression. At the start it has almost no bias, and its expected test error is "
        f"{at_start:.3f}.",
        Challenge(
            "Make the bias² larger than the variance, with a lower expected test error than at "
            "the start.",
            "bias_variance_refits",
            {"degree": degree, "noise": noise, "across": "penalty λ"},
            check=check,
            solution={"lam": 10**0.75},
            slips=[{"lam": 1}, {"lam": 1000}],
            working=r"A larger $\lambda$ lowers the variance and raises the bias². Raise it until "
            "the bias² is the larger term, and stop before their sum passes its starting value. "
            "This model has a large bias, and still predicts better than the starting model.",
            hide=["bias²", "variance", "simulated error"],
        ),
    )


@kind("How many examples close the gap", section="Learning curves", minutes=3)
def make_the_gap_a_given_size(dice: Dice) -> Problem:
    degree, noise, gap = dice.pick(4, 5, 7, 9), dice.pick(0.5, 0.6), dice.pick(0.04, 0.05, 0.08)
    n = 2 * noise**2 * (degree + 1) / gap
    require(50 <= n <= 90)

    def check(demo: Any) -> str:
        ratio = demo.readout["gap"] / gap
        if ratio > 1.1:
            return "The gap is too wide. It is about twice the variance, which falls as N grows."
        return "The gap is narrower than was asked. Use fewer examples." if ratio < 0.9 else ""

    return Problem(
        rf"{_SINE} with $\sigma = {noise}$. You fit a polynomial of degree {degree}, with an "
        "intercept and almost no penalty.",
        Challenge(
            "Set the number of examples so that the expected test error is "
            f"{gap} above the expected training error, to within 10% of that gap.",
            "learning_curves",
            {"degree": degree, "noise": noise},
            check=check,
            solution={"n": round(n)},
            slips=[{"n": round(n / 2)}, {"n": 200}],
            working=r"The gap is about $2 \sigma^2 P / N$, and the model has "
            rf"$P = {degree + 1}$ parameters. Solving for $N$ gives "
            rf"$2 \cdot {noise}^2 \cdot {degree + 1} / {gap} = {num(n)}$.",
            hide=["gap", "test error", "training error"],
        ),
    )
