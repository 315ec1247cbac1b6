"""Derivations of posteriors, in symbols."""

from mlreview_helpers._problems.writing import tex
from mlreview_helpers.practice import Derivation, Dice, Problem, kind


@kind("The posterior of a mean, in symbols", section="A prior on a mean", minutes=6)
def derive_posterior_of_a_mean(dice: Dice) -> Problem:
    m = dice.pick("m", "0")
    symbols = {"x": "N", "x̄": "= 1/N sum_n x_n", "μ": "real", "σ": "positive", "s": "positive"}
    if m == "m":
        symbols["m"] = "real"
    distance = "(μ - m)" if m == "m" else "μ"
    prior_term = "m/s^2 + " if m == "m" else ""
    fit, precision = "-1/(2σ^2) sum_n (x_n - μ)^2", "1/s^2 + N/σ^2"
    return Problem(
        r"The values $x_1, \dots, x_N$ are drawn independently from a Gaussian with an unknown "
        r"mean $\mu$ and the known variance $\sigma^2$. The prior for $\mu$ is Gaussian, with "
        f"mean ${m}$ and variance $s^2$.",
        Derivation(
            r"Write the logarithm of the posterior density of $\mu$. Simplify it until no product "
            "sign and no exponential is left.",
            f"{fit} - {distance}^2/(2s^2)",
            {
                "That is only the log-likelihood. Add the log prior.": fit,
                "The prior is used once, not once for each value.": (
                    f"{fit} - N {distance}^2/(2s^2)"
                ),
            },
            "By Bayes' rule, the log posterior is the log-likelihood plus the log prior, plus a "
            r"constant. Only the exponents contain $\mu$, so it is $-\frac{1}{2\sigma^2} \sum_n "
            rf"(x_n - \mu)^2 - \frac{{{tex(distance)}^2}}{{2s^2}}$, plus a constant.",
            symbols=symbols,
            up_to_constant="μ",
            without="prod",
        ),
        Derivation(
            r"Find the MAP estimate of $\mu$.",
            f"({prior_term}N x̄/σ^2)/({precision})",
            {
                "That is the MLE. The prior is missing.": "x̄",
                "You counted the sample mean as one value. Its precision is N/σ².": (
                    f"({prior_term}x̄/σ^2)/(1/s^2 + 1/σ^2)"
                ),
            },
            rf"The derivative is $\frac{{N (\bar x - \mu)}}{{\sigma^2}} - "
            rf"\frac{{{tex(distance)}}}{{s^2}}$. Set it to 0, and collect the terms in $\mu$: "
            rf"$\mu (1/s^2 + N/\sigma^2) = {prior_term}N \bar x/\sigma^2$. Then divide by the "
            "bracket.",
            symbols=symbols,
            solve_for="μ",
        ),
        Derivation(
            "The posterior is Gaussian. Find its variance.",
            f"1/({precision})",
            {
                "That is the precision. Take its reciprocal.": precision,
                "Add the precisions, not the variances.": "s^2 + σ^2/N",
            },
            r"In the log density of a Gaussian with variance $v$, the coefficient of $\mu^2$ is "
            r"$-1/(2v)$. In the log posterior it is $-\frac12 (1/s^2 + N/\sigma^2)$. So "
            r"$1/v = 1/s^2 + N/\sigma^2$.",
            symbols=symbols,
        ),
    )


# The model, what the values are, the number of events and the time.
_RATE_MODELS = (
    (r"Poisson, with $p(x_n) = \lambda^{x_n} e^{-\lambda} / x_n!$", "count", "sum_n x_n", "N"),
    (r"exponential, with $p(x_n) = \lambda e^{-\lambda x_n}$", "positive", "N", "sum_n x_n"),
    (
        r"Poisson. They are counted over the known times $t_n$, so $p(x_n) = (\lambda t_n)^{x_n} "
        r"e^{-\lambda t_n} / x_n!$",
        "count",
        "sum_n x_n",
        "sum_n t_n",
    ),
)


@kind("The posterior of a rate, in symbols", section="A prior on a rate", minutes=5)
def derive_posterior_of_a_rate(dice: Dice) -> Problem:
    model, values, k, time = dice.pick(*_RATE_MODELS)
    symbols = {"x": f"N, {values}", "λ": "positive", "α": "from 1 to 4", "β": "positive"}
    if "t_n" in time:
        symbols["t"] = "N, positive"
    return Problem(
        rf"The values $x_1, \dots, x_N$ are independent and {model}. The prior for $\lambda$ is "
        r"$\mathrm{Gamma}(\alpha, \beta)$, which is proportional to "
        r"$\lambda^{\alpha-1} e^{-\beta\lambda}$, with $\alpha > 1$. The posterior is "
        r"$\mathrm{Gamma}(a, b)$.",
        Derivation(
            "Find $a$.",
            f"α + {k}",
            {
                "That is the exponent of λ, which is a − 1.": f"α - 1 + {k}",
                "That term is in the exponent of e, so it belongs to b.": f"α + {time}",
            },
            rf"Multiply the $N$ factors, and drop those without $\lambda$. The likelihood is "
            rf"proportional to $\lambda^{{{tex(k)}}} e^{{-\lambda {tex(time)}}}$. When we "
            r"multiply it by the prior, the exponents of $\lambda$ add: "
            rf"$a - 1 = \alpha - 1 + {tex(k)}$.",
            symbols=symbols,
            name="a",
        ),
        Derivation(
            "Find $b$.",
            f"β + {time}",
            {"That term is in the exponent of λ, so it belongs to a.": f"β + {k}"},
            rf"The exponents of $e$ also add: $-b\lambda = -\beta\lambda - \lambda {tex(time)}$. "
            "The posterior has the same form as the prior, so the prior is conjugate.",
            symbols=symbols,
            name="b",
        ),
        Derivation(
            r"Find the MAP estimate of $\lambda$, without using the names $a$ and $b$.",
            f"(α - 1 + {k})/(β + {time})",
            {
                "That is the posterior mean, a/b.": f"(α + {k})/(β + {time})",
                "That is the MLE. The prior is missing.": f"({k})/({time})",
            },
            r"The log posterior is $(a - 1) \log\lambda - b\lambda$ plus a constant. Its "
            r"derivative, $(a - 1)/\lambda - b$, is zero at $\lambda = (a - 1)/b$. Now substitute "
            "$a$ and $b$.",
            symbols=symbols,
            solve_for="λ",
        ),
    )
