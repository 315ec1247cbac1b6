"""The derivation of the Fisher information and of the Cramér–Rao bound, in symbols."""

from typing import NamedTuple

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind


class _Family(NamedTuple):
    """`first` and `second` are the derivatives of log p(x | θ), as typed."""

    description: str
    parameter: str
    value: str
    moments: str
    log_density: str
    first: str
    second: str
    expectation: str
    reciprocal: tuple[str, str]  # of the Fisher information; typed to follow a /, and in LaTeX


_FAMILIES = (
    _Family(
        r"Poisson with mean $\theta$, so $p(x) = \theta^x e^{-\theta} / x!$",
        "positive",
        "count",
        "mean θ, variance θ",
        r"x \log\theta - \theta",
        "x/θ - 1",
        "-x/θ^2",
        r"\mathbb{E}[x] = \theta",
        ("θ", r"\theta"),
    ),
    _Family(
        r"Bernoulli with mean $\theta$, so $p(x) = \theta^x (1 - \theta)^{1-x}$",
        "probability",
        "binary",
        "binary, mean θ",
        r"x \log\theta + (1 - x) \log(1 - \theta)",
        "x/θ - (1 - x)/(1 - θ)",
        "-x/θ^2 - (1 - x)/(1 - θ)^2",
        r"\mathbb{E}[x] = \theta",
        ("(θ (1 - θ))", r"\theta (1 - \theta)"),
    ),
    _Family(
        r"exponential with mean $\theta$, so $p(x) = \frac{1}{\theta} e^{-x/\theta}$",
        "positive",
        "positive",
        "mean θ, variance θ^2",
        r"-\log\theta - x/\theta",
        "-1/θ + x/θ^2",
        "1/θ^2 - 2x/θ^3",
        r"\mathbb{E}[x] = \theta",
        ("θ^2", r"\theta^2"),
    ),
    _Family(
        r"Gaussian with mean 0 and variance $\theta$, so "
        r"$p(x) = \frac{1}{\sqrt{2\pi\theta}} e^{-x^2/(2\theta)}$",
        "positive",
        "real",
        "mean 0, variance θ",
        r"-\frac12 \log\theta - x^2/(2\theta)",
        "-1/(2θ) + x^2/(2θ^2)",
        "1/(2θ^2) - x^2/θ^3",
        r"\mathbb{E}[x^2] = \theta",
        ("(2θ^2)", r"2\theta^2"),
    ),
)


@kind("The Fisher information of a family", section="Comparing estimators", minutes=6)
def derive_fisher_information(dice: Dice) -> Problem:
    family = dice.pick(*_FAMILIES)
    first, second = family.first, family.second
    reciprocal, reciprocal_latex = family.reciprocal
    symbols = {"θ": family.parameter}
    information = {"I(θ)": f"hidden = 1/{reciprocal}"}
    return Problem(
        rf"A value $x$ is {family.description}. Let $\ell(\theta) = \log p(x)$.",
        Derivation(
            r"Find the second derivative of $\ell$ with respect to $\theta$.",
            second,
            {
                "That is the first derivative. Differentiate it again.": first,
                "The sign is reversed. The derivative of 1/θ is −1/θ².": f"-({second})",
            },
            rf"Without its constant, $\ell = {family.log_density}$. The first derivative is "
            f"${tex(first)}$. Differentiating again gives ${tex(second)}$.",
            symbols=symbols | {"x": family.value},
        ),
        Derivation(
            r"The Fisher information $I(\theta)$ of one value is minus the expected value of this "
            r"second derivative. Find it, as a formula in $\theta$.",
            f"1/{reciprocal}",
            {"That is the expected second derivative. Change its sign.": f"-1/{reciprocal}"},
            rf"Only $x$ is random, and expectation is linear. Substitute ${family.expectation}$ "
            rf"into ${tex(second)}$, simplify, and change the sign. This gives "
            rf"$\frac{{1}}{{{reciprocal_latex}}}$.",
            symbols=symbols | information | {"x": f"random, {family.moments}"},
            in_terms_of="θ",
        ),
        Derivation(
            r"Find the Cramér–Rao lower bound on the variance of an unbiased estimator of $\theta$ "
            "from $N$ independent values. Give only the bound, without an inequality sign.",
            f"{reciprocal}/N",
            {
                "That is the information of N values. Take its reciprocal.": f"N/{reciprocal}",
                "That is the bound for one value. N values give N times the information.": (
                    reciprocal
                ),
            },
            "The log-likelihoods of independent values add, so $N$ values have $N$ times the "
            rf"information of one. The bound is the reciprocal of this, ${reciprocal_latex}/N$.",
            symbols=symbols | information | {"N": "size"},
        ),
    )
