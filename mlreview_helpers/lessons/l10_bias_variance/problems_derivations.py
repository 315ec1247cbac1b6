"""Derivations of the bias–variance decomposition, and of the terms for simple estimators."""

from functools import partial

from mlreview_helpers.practice import Derivation, Dice, Problem, kind

_READINGS = (
    r"The readings $y_1, \dots, y_N$ are independent, each with mean $\mu$ and variance "
    r"$\sigma^2$."
)


@kind("Derive the expected error of a prediction", section="The error of a prediction", minutes=5)
def derive_error_decomposition(dice: Dice) -> Problem:
    has_offset = dice.pick(False, False, True)
    symbols = {"f": "real", "m": "real", "v": "positive", "σ": "positive"}
    symbols |= {"a": "real"} if has_offset else {}
    symbols |= {
        "ε": f"random, mean {'a' if has_offset else 0}, variance σ^2",
        "ŷ": "random, mean m, variance v",
        "y": "= f + ε",
    }
    mean, centre = ("$a$", "f + a") if has_offset else ("0", "f")
    constants = " ".join(name for name in "fmvσa" if name in symbols)
    part = partial(Derivation, symbols=symbols, in_terms_of=constants, without="E, Var")
    return Problem(
        r"A new target is $y = f + \varepsilon$, where $f$ is a fixed number, and the noise has "
        rf"mean {mean} and variance $\sigma^2$. The prediction $\hat y$ is independent of the "
        "noise. Over training sets it has mean $m$ and variance $v$. Write each answer with these "
        "constants, and without an expectation.",
        part(
            r"Find $\mathbb{E}[(f - \hat y)^2]$.",
            "(f - m)^2 + v",
            {
                "The mean of a square is the squared mean plus the variance.": "(f - m)^2",
                "The bias must be squared.": "f - m + v",
                "This is a distance from the fixed number f, so it has no noise term.": (
                    "(f - m)^2 + v + σ^2"
                ),
            },
            r"Add and subtract $m$, and expand: $(f - \hat y)^2 = (f - m)^2 + 2(f - m)(m - \hat y) "
            r"+ (m - \hat y)^2$. The middle term has expectation 0, because "
            r"$\mathbb{E}[\hat y] = m$. The last has expectation $v$. So the result is "
            "$(f - m)^2 + v$.",
        ),
        part(
            r"Find $\mathbb{E}[(y - m)^2]$, the error of always predicting $m$.",
            f"({centre} - m)^2 + σ^2",
            {
                "This noise does not have mean 0.": "(f - m)^2 + σ^2" if has_offset else None,
                "The noise in the new target adds its variance.": f"({centre} - m)^2",
                "The noise adds σ², and not σ.": f"({centre} - m)^2 + σ",
            },
            rf"The difference $y - m$ has the mean ${centre} - m$ and the variance $\sigma^2$. The "
            "mean of a square is the squared mean plus the variance, so the result is "
            rf"$({centre} - m)^2 + \sigma^2$.",
        ),
        part(
            r"Find the expected squared error $\mathbb{E}[(y - \hat y)^2]$.",
            f"({centre} - m)^2 + v + σ^2",
            {
                "This noise does not have mean 0.": "(f - m)^2 + σ^2 + v" if has_offset else None,
                "The noise in the new target adds its variance.": f"({centre} - m)^2 + v",
                "The variance of the prediction is missing.": f"({centre} - m)^2 + σ^2",
                "Variances add, also for a difference.": f"({centre} - m)^2 - v + σ^2",
            },
            r"Add and subtract $m$, and expand: $\mathbb{E}[(y - m)^2] + 2 \, \mathbb{E}[(y - m)"
            r"(m - \hat y)] + \mathbb{E}[(m - \hat y)^2]$. By independence, the cross term is "
            r"$2 \, \mathbb{E}[y - m] \, \mathbb{E}[m - \hat y] = 0$. The last term is $v$. So the "
            rf"error is $({centre} - m)^2 + v + \sigma^2$: bias², variance and irreducible error.",
        ),
    )


@kind("Derive the bias and variance of an estimator", section="Two ways to be wrong", minutes=5)
def derive_estimator_terms(dice: Dice) -> Problem:
    shown, estimator, mean, bias, constants = dice.pick(
        (
            r"\frac{\sum_n y_n}{N + \lambda}",
            "(sum_n y_n)/(N + λ)",
            ("Nμ/(N + λ)", r"\frac{N \mu}{N + \lambda}"),
            ("-λμ/(N + λ)", r"\frac{-\lambda \mu}{N + \lambda}"),
            {"λ": "positive"},
        ),
        (
            r"\frac{\lambda a + \sum_n y_n}{N + \lambda}",
            "(λa + sum_n y_n)/(N + λ)",
            ("(λa + Nμ)/(N + λ)", r"\frac{\lambda a + N \mu}{N + \lambda}"),
            ("λ(a - μ)/(N + λ)", r"\frac{\lambda (a - \mu)}{N + \lambda}"),
            {"λ": "positive", "a": "real"},
        ),
    )
    constants = {"μ": "real", "σ": "positive"} | constants
    symbols = constants | {"y": "N, random, mean μ, variance σ^2", "μ̂": f"= {estimator}"}
    part = partial(Derivation, symbols=symbols, in_terms_of=" ".join(constants), without="E, Var")
    variance = "Nσ^2/(N + λ)^2"
    guess = " and $a$ is a fixed guess" if "a" in constants else ""
    return Problem(
        rf"{_READINGS} You estimate $\mu$ by $\hat\mu = {shown}$, where $\lambda > 0$ is a "
        f"constant{guess}. Write each answer with the constants, and without an expectation.",
        part(
            r"Find the bias $\mathbb{E}[\hat\mu] - \mu$.",
            bias[0],
            {
                "That is the expectation of the estimator. Subtract μ.": mean[0],
                "Subtract μ from the expectation, and not the other way round.": f"-({bias[0]})",
            },
            rf"By linearity, the sum has the expectation $N \mu$, so $\mathbb{{E}}[\hat\mu] = "
            rf"{mean[1]}$. Subtract $\mu$, with the same denominator, to get ${bias[1]}$.",
        ),
        part(
            r"Find the variance $\mathrm{Var}[\hat\mu]$.",
            variance,
            {
                "Square the constant factor: Var[ca] = c² Var[a].": "Nσ^2/(N + λ)",
                "The sum of N independent readings has the variance Nσ².": "σ^2/(N + λ)^2",
                "The variances of independent readings add up to Nσ², not N²σ².": (
                    "N^2 σ^2/(N + λ)^2"
                ),
            },
            r"The variances of independent terms add, so the sum has the variance $N \sigma^2$. "
            "Adding a constant does not change a variance, and a constant factor is squared. This "
            r"gives $\frac{N \sigma^2}{(N + \lambda)^2}$.",
        ),
        part(
            r"Find the mean squared error $\mathbb{E}[(\hat\mu - \mu)^2]$.",
            f"({bias[0]})^2 + {variance}",
            {
                "The bias must be squared.": f"{bias[0]} + {variance}",
                "No new reading is predicted, so there is no noise term.": (
                    f"({bias[0]})^2 + {variance} + σ^2"
                ),
            },
            rf"The mean squared error is bias² plus variance: $\left( {bias[1]} \right)^2 + "
            r"\frac{N \sigma^2}{(N + \lambda)^2}$. Both terms go to 0 as $N$ grows, so the "
            "estimator is consistent, although it is biased.",
        ),
    )


@kind("Derive the best shrinkage in symbols", section="A little bias can be a bargain", minutes=5)
def derive_shrinkage_factor(dice: Dice) -> Problem:
    has_guess = dice.pick(True, False)
    gap, shown_gap = ("(μ - a)", r"(\mu - a)") if has_guess else ("μ", r"\mu")
    symbols = {"μ": "real", "σ": "positive", "N": "size", "c": "probability"}
    symbols |= {"a": "real"} if has_guess else {}
    random = {
        "y": "N, random, mean μ, variance σ^2",
        "ȳ": "= 1/N sum_n y_n",
        "μ̂": "= cȳ + (1 - c)a" if has_guess else "= cȳ",
    }
    error = f"(1 - c)^2 {gap}^2 + c^2 σ^2/N"
    estimator = r"c \bar y + (1 - c) a$, where $a$ is a fixed guess" if has_guess else r"c \bar y$"
    return Problem(
        rf"{_READINGS} Their average is $\bar y$. You estimate $\mu$ by $\hat\mu = {estimator}.",
        Derivation(
            r"Find the mean squared error $J(c) = \mathbb{E}[(\hat\mu - \mu)^2]$, without "
            "an expectation.",
            error,
            {
                "Square the constant factor: Var[cy] = c² Var[y].": (
                    f"(1 - c)^2 {gap}^2 + c σ^2/N"
                ),
                "The average has the variance σ²/N, not σ².": f"(1 - c)^2 {gap}^2 + c^2 σ^2",
                "That is only the variance. Add the squared bias.": "c^2 σ^2/N",
            },
            r"The average has mean $\mu$ and variance $\sigma^2/N$. So $\hat\mu$ has the bias "
            rf"$(c - 1) {shown_gap}$ and the variance $c^2 \sigma^2/N$. Bias² plus variance is "
            rf"$(1 - c)^2 {shown_gap}^2 + c^2 \sigma^2/N$.",
            symbols=symbols | random,
            name="J",
            in_terms_of="μ σ c a" if has_guess else "μ σ c",
            without="E, Var",
        ),
        Derivation(
            "Which $c$ minimises it?",
            f"{gap}^2/({gap}^2 + σ^2/N)",
            {
                "That removes the bias, but it does not give the lowest error.": "1",
                "That is 1 − c. Without noise, c should be 1.": f"(σ^2/N)/({gap}^2 + σ^2/N)",
                "The average has the variance σ²/N, not σ².": f"{gap}^2/({gap}^2 + σ^2)",
            },
            rf"Set the derivative to 0: $-2(1 - c) {shown_gap}^2 + 2c \sigma^2/N = 0$. Collect the "
            rf"terms in $c$ to get $c = \frac{{{shown_gap}^2}}{{{shown_gap}^2 + \sigma^2/N}}$. "
            "The parabola opens upwards, so this is its minimum. It is below 1 whenever there is "
            "noise, and it approaches 1 as $N$ grows.",
            symbols=symbols | {"J": f"hidden = {error}"},
            solve_for="c",
        ),
    )


@kind("Derive the variance of an ensemble", section="Averaging several models", minutes=4)
def derive_ensemble_variance(dice: Dice) -> Problem:
    name, description, covariance, shown = dice.pick(
        ("ρ", r"correlation $\rho$", "ρv", r"\rho v"), ("c", "covariance $c$", "c", "c")
    )
    symbols = {"M": "size", "v": "positive", name: "probability" if name == "ρ" else "positive"}
    variance = f"v/M + (M - 1){covariance}/M"
    return Problem(
        "At one input, $M$ models each make a prediction with the variance $v$. Every pair of "
        f"different predictions has the {description}.",
        Derivation(
            "Find the variance of the sum of the predictions.",
            f"Mv + M(M - 1){covariance}",
            {
                "The covariance of a pair is ρv, and not ρ.": (
                    "Mv + M(M - 1)ρ" if name == "ρ" else None
                ),
                "That holds for uncorrelated predictions. Add the covariances.": "Mv",
                "Each pair appears twice, once in each order.": f"Mv + M(M - 1){covariance}/2",
                "A prediction is not paired with itself.": f"Mv + M^2 {covariance}",
            },
            "The variance of a sum adds all the entries of the covariance matrix. Its diagonal "
            f"holds $M$ variances $v$, and its other $M(M - 1)$ entries are covariances ${shown}$. "
            f"This gives $Mv + M(M - 1) {shown}$.",
            symbols=symbols,
        ),
        Derivation(
            "Find the variance of their average.",
            variance,
            {
                "Dividing a sum by M divides its variance by M².": f"v + (M - 1){covariance}",
                "That holds only for uncorrelated predictions.": "v/M",
            },
            "The average is the sum times $1/M$, and a constant factor is squared. Dividing by "
            rf"$M^2$ gives $\frac{{v}}{{M}} + \frac{{M - 1}}{{M}} {shown}$.",
            symbols=symbols,
        ),
        Derivation(
            "Let the number of models go to infinity. By how much is the variance of the average "
            "then below that of one model?",
            f"v - {covariance}",
            {
                "That is the variance that remains. Subtract it from v.": covariance,
                "The variance does not go to 0, because the predictions are correlated.": "v",
            },
            "As $M$ grows, $v/M$ goes to 0 and $(M - 1)/M$ goes to 1. So the variance falls from "
            f"$v$ to the covariance, and the reduction is $v - {shown}$. Less correlated models "
            "give a larger reduction.",
            symbols=symbols,
        ),
    )
