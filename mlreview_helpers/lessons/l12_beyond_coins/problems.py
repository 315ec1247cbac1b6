"""Paper problems on maximum likelihood and MAP in other families."""

import math
from collections.abc import Callable

import numpy as np

from mlreview_helpers._problems.parts.formulas import root_of, slope_of
from mlreview_helpers._problems.parts.part import Part
from mlreview_helpers._problems.parts.quantities import POSITIVE, PROBABILITY
from mlreview_helpers._problems.writing import decimal, frac, listed, sum_of, tex, typed
from mlreview_helpers.estimators import Gamma, Gaussian, exponential_mle, gaussian_mle, poisson_mle
from mlreview_helpers.practice import (
    Choice,
    Dice,
    Formula,
    Number,
    Problem,
    See,
    Vector,
    kind,
    num,
    require,
    vec,
)

from ..shared.derivations import THETA_RANGE, bernoulli_derivative

_POISSON = r"Poisson, with $p(x) = \frac{\lambda^x e^{-\lambda}}{x!}$"
_EXPONENTIAL = r"exponential, with $p(x) = \lambda e^{-\lambda x}$"
_BY_SCALE = r"exponential, with $p(x) = \frac{1}{\tau} e^{-x/\tau}$"
_GEOMETRIC = r"geometric, with $p(x) = (1-\theta)^{x-1} \theta$"
_COUNTS = ("The numbers of calls in single hours", "The numbers of misprints on single pages")
_WAITS = ("The minutes between one customer and the next", "The lifetimes of some pumps, in years,")
_UNITS = dict(zip(_COUNTS + _WAITS, ("hour", "page", "minute", "year"), strict=True))
_TRIES = "The tries that some people needed to pass a test, the successful one included,"


def _observed(what: str, x: list[int], model: str) -> str:
    return f"{what} were ${listed(x)}$. Model them as independent and {model}."


def _see_peak(family: str, x: list[int], rate: float) -> See:
    return See("fit_a_family", "ℓ is highest at the MLE.", values=x, family=family, rate=rate)


@kind("The MLE of a rate", section="Counts and waits", minutes=1)
def rate_or_reciprocal(dice: Dice) -> Problem:
    x = dice.wholes(1, 8, n := dice.whole(4, 5))
    model, total = dice.pick(_POISSON, _EXPONENTIAL, _BY_SCALE), sum(x)
    is_poisson, by_scale = model == _POISSON, model == _BY_SCALE
    events, time = (total, n) if is_poisson else (n, total)
    rate = poisson_mle(x) if is_poisson else exponential_mle(x)
    what = dice.pick(*_COUNTS if is_poisson else _WAITS)
    unit = _UNITS[what]
    meaning = f"counts the events in one {unit}" if is_poisson else "is the time until one event"
    working = (
        rf"For $k$ events in $T$ {unit}s, the log-likelihood of the rate $\lambda$ is "
        r"$k \ln\lambda - T\lambda$ plus a constant. Its derivative is zero at $\lambda = k/T$. "
        f"Each value {meaning}, so there are {events} events in {time} {unit}s. The MLE of the "
        f"rate is ${frac(events, time)} = {num(rate)}$."
    )
    if by_scale:
        working += r" The scale $\tau$ is the reciprocal of the rate. By the invariance of the "
        working += f"MLE, its estimate is ${time}/{events} = {num(1 / rate)}$."
    mle, its_mean = (1 / rate, "τ") if by_scale else (rate, "λ" if is_poisson else "1/λ")
    slips = {
        f"That is the reciprocal. The sample mean estimates the model's mean, {its_mean}.": 1 / mle,
        "You used the sum of the values in place of their mean.": (
            total if is_poisson or by_scale else 1 / total
        ),
    }
    symbol = r"\tau" if by_scale else r"\lambda"
    return Problem(
        _observed(what, x, model),
        Number(
            f"What is the MLE of ${symbol}$?",
            mle,
            slips,
            working,
            name="τ, MLE" if by_scale else "λ, MLE, rate",
            not_name="" if is_poisson or by_scale else "mean, τ",
            unit=f"{unit}s" if by_scale else f"per {unit}",
            within=POSITIVE,
        ),
        see=None if by_scale else _see_peak("Poisson" if is_poisson else "exponential", x, rate),
    )


def _derivation_parts(
    v: str, a: float, b: float, log: str, slips: dict[str, str], unit: str = ""
) -> list[Part]:
    """For a log-likelihood a ln v − b v. `log` is the working that leads up to it."""
    require(1 not in (a, b))
    s = tex(v)
    variables = {v: (0.2 * a / b, 3 * a / b)}
    log_likelihood = Formula(
        rf"Write the log-likelihood $\ell$ of these data as a formula in ${s}$.",
        f"{typed(a)} ln({v}) - {typed(b)}{v}",
        slips,
        rf"{log} So, up to a constant, $\ell = {num(a)}\ln{s} - {num(b)}{s}$.",
        variables=variables,
        up_to_constant=True,
    )
    derivative = Formula(
        f"Differentiate it with respect to ${s}$.",
        f"{typed(a)}/{v} - {typed(b)}",
        {f"You dropped the term in {v}. The derivative of −c{v} is −c.": f"{typed(a)}/{v}"},
        rf"Differentiate each term. The derivative of $\ln{s}$ is $1/{s}$, and the derivative of "
        rf"${s}$ is 1. This gives $\frac{{{num(a)}}}{{{s}}} - {num(b)}$.",
        variables=variables,
        is_derivative=True,
        carry=lambda log_likelihood: slope_of(log_likelihood, v),
    )
    estimate = Number(
        "Find the maximum likelihood estimate.",
        a / b,
        {f"That is the reciprocal. Set the derivative to 0, and multiply through by {v}.": b / a},
        f"Set the derivative to zero, and multiply by ${s}$. The derivative is positive below "
        "the solution and negative above it, so the solution is the maximum: "
        rf"$\hat{s} = {frac(a, b)} = {num(a / b)}$.",
        name=f"{v}, MLE",
        unit=unit,
        within=POSITIVE,
        carry=lambda _, derivative: root_of(derivative, v, 0.001, 1000),
    )
    return [log_likelihood, derivative, estimate]


# Each density is a factor without θ, times θ to a power, times exp(−θ t) for some t of x.
_UNFAMILIAR: tuple[tuple[str, float, str, Callable[[int], float]], ...] = (
    (r"\theta^2 x e^{-\theta x}$ for $x > 0", 2, "x", float),
    (r"\frac{1}{2} \theta^3 x^2 e^{-\theta x}$ for $x > 0", 3, "x", float),
    (r"2 \theta x e^{-\theta x^2}$ for $x > 0", 1, "x^2", np.square),
    (r"2 \sqrt{\theta/\pi} \ e^{-\theta x^2}$ for $x > 0", 0.5, "x^2", np.square),
    (r"\theta / x^{\theta+1}$ for $x > 1", 1, r"\ln x", math.log),
    (r"\theta / (1+x)^{\theta+1}$ for $x > 0", 1, r"\ln(1+x)", math.log1p),
)


@kind("Derive the MLE of a new density", section="How often does the tram come?", minutes=5)
def unfamiliar_density(dice: Dice) -> Problem:
    density, power, t, function = dice.pick(*_UNFAMILIAR)
    x = dice.wholes(2 if t == r"\ln x" else 1, 5, n := dice.whole(3, 4))
    a, b = power * n, float(sum(map(function, x)))
    log_factor = sum_of((power, r"\ln\theta"))
    return Problem(
        f"The independent values ${listed(x)}$ come from the density $p(x) = {density}$, with an "
        r"unknown $\theta > 0$.",
        *_derivation_parts(
            "θ",
            a,
            b,
            rf"One value has the log density ${log_factor} - \theta {t}$, plus terms without "
            rf"$\theta$. Add that up over the {n} values, for which $\sum {t} = {num(b)}$.",
            {
                "You dropped the normalising factor. It depends on θ, so you must keep it.": (
                    f"-{typed(b)}θ"
                ),
                "You counted the normalising factor only once. Each value has one.": (
                    f"{power} ln(θ) - {typed(b)}θ"
                ),
                "The term that is linear in θ has lost its minus sign.": (
                    f"{typed(a)} ln(θ) + {typed(b)}θ"
                ),
            },
        ),
    )


@kind("A Gaussian's mean and variance", section="Measurements: the Gaussian", minutes=3)
def gaussian_estimates(dice: Dice) -> Problem:
    centre, offsets = dice.whole(8, 20), dice.wholes(-3, 3, dice.whole(3, 5))
    x = [centre + offset for offset in dice.sample([*offsets, -sum(offsets)])]
    require(any(offsets) and abs(sum(offsets)) < 6)
    (mean, variance), n = gaussian_mle(x), len(x)
    squares = [(value - centre) ** 2 for value in x]
    things, unit = dice.pick(("journey times", "minutes"), ("seedlings' heights", "centimetres"))
    what = f"Some {things}, in {unit},"
    estimates = Vector(
        r"Give the MLEs of $\mu$ and of $\sigma^2$, in that order.",
        [mean, variance],
        {
            "Dividing by N − 1 is unbiased, but the MLE divides by N.": [mean, np.var(x, ddof=1)],
            "Your second number is σ. The variance is its square.": (
                None if variance == 1 else [mean, variance**0.5]
            ),
            "Your second number is the sum of squares. Divide by N.": [mean, n * variance],
        },
        r"The MLE of $\mu$ is the sample mean, and the MLE of $\sigma^2$ is the mean squared "
        f"deviation from it. The mean is ${frac(sum(x), n)} = {centre}$. The squared deviations "
        f"from it are ${listed(squares)}$, and their mean is ${frac(sum(squares), n)}$. So the "
        f"MLEs are ${vec([mean, variance])}$.",
        entries=["μ, mean, x", "σ², variance"],
        units=[unit, f"{unit}^2"],
    )
    unbiased = Number(
        r"What is the usual unbiased estimate of $\sigma^2$?",
        corrected := variance * n / (n - 1),
        {
            "That is the MLE, which is too small on average. Divide by N − 1.": variance,
            "Multiply the MLE by N/(N − 1), not by its reciprocal.": variance * (n - 1) / n,
        },
        "The MLE is too small on average, because it measures distances from the sample mean and "
        "not from the true mean. Bessel's correction removes this bias. Divide by $N - 1$ in place "
        f"of $N$: ${frac(sum(squares), n - 1)} = {num(corrected)}$.",
        name="σ², variance",
        unit=f"{unit}^2",
        carry=lambda estimates: estimates[1] * n / (n - 1),
    )
    question = _observed(what, x, r"Gaussian, with an unknown mean $\mu$ and variance $\sigma^2$")
    see = See("fit_a_family", "ℓ is highest at the MLE.", values=x, family="Gaussian")
    return Problem(question, estimates, unbiased, see=see)


@kind("Derive the MLE of a rate", section="Counts and waits", minutes=4)
def derive_rate_mle(dice: Dice) -> Problem:
    is_poisson = dice.pick(True, False)
    x = dice.wholes(0 if is_poisson else 1, 7, n := dice.whole(3, 5))
    require((total := sum(x)) > 1)
    what = dice.pick(*_COUNTS if is_poisson else _WAITS)
    if is_poisson:
        question, events, time = _observed(what, x, _POISSON), total, n
        log, factor = r"x \ln\lambda - \lambda - \ln x!", "exp(−λ)"
        dropped, once = f"{total} ln(λ)", f"{total} ln(λ) - λ"
    else:
        question, events, time = _observed(what, x, _EXPONENTIAL), n, total
        log, factor = r"\ln\lambda - \lambda x", "λ in front"
        dropped, once = f"-{total}λ", f"ln(λ) - {total}λ"
    working = f"The log-likelihood is a sum with the term ${log}$ for each value. There are {n} "
    working += f"values, and they add up to {total}."
    slips = {
        f"You dropped the factor {factor}. It depends on λ, so you must keep it.": dropped,
        f"You counted the factor {factor} only once. Each value has one.": once,
        "Events and time are swapped. The number of events multiplies ln λ.": (
            f"{time} ln(λ) - {events}λ"
        ),
    }
    return Problem(
        question,
        *_derivation_parts("λ", events, time, working, slips, f"per {_UNITS[what]}"),
        see=_see_peak("Poisson" if is_poisson else "exponential", x, events / time),
    )


@kind("Derive a geometric MLE", section="How often does the tram come?", minutes=4)
def derive_geometric_mle(dice: Dice) -> Problem:
    x = dice.wholes(1, 6, n := dice.whole(3, 5))
    require((failures := sum(x) - n) > 1)
    odds = n / failures
    log_likelihood = Formula(
        r"Write the log-likelihood $\ell$ of these data as a formula in $\theta$.",
        f"{n} ln(θ) + {failures} ln(1 - θ)",
        {
            "The last try succeeds, so the power is x − 1.": f"{n} ln(θ) + {sum(x)} ln(1 - θ)",
            "Each value gives its own factor θ.": f"ln(θ) + {failures} ln(1 - θ)",
        },
        rf"One value contributes $\ln\theta + (x-1)\ln(1-\theta)$. The {n} values of $x - 1$ add "
        rf"up to {failures}, so $\ell = {n}\ln\theta + {failures}\ln(1-\theta)$.",
        variables=THETA_RANGE,
        up_to_constant=True,
    )
    derivative = bernoulli_derivative(n, failures, "By the chain rule, 1 − θ gives a factor −1.")
    estimate = Number(
        "Find the maximum likelihood estimate.",
        mle := n / sum(x),
        {
            "That is the mean number of tries. A probability cannot exceed 1.": 1 / mle,
            "You divided by the number of failures. Divide by the number of all tries.": odds,
        },
        rf"The derivative is zero where ${n}(1-\theta) = {failures}\theta$. It changes from "
        "positive to negative there, so this is the maximum. The solution is the number of "
        f"successes divided by the number of tries, ${frac(n, sum(x))} = {num(mle)}$.",
        name="θ, MLE",
        within=PROBABILITY,
        carry=lambda _, derivative: root_of(derivative, "θ", 0.001, 0.999),
    )
    look = "Each passed try counts as heads, and each failed try as tails."
    see = See("likelihood", look, heads=n, tails=failures, theta=mle)
    return Problem(_observed(_TRIES, x, _GEOMETRIC), log_likelihood, derivative, estimate, see=see)


def _edge(x: list[int], smallest: bool) -> str:
    sizes = ", ".join(f"|{value}|" if value < 0 else str(value) for value in x)
    return rf"\min({sizes})" if smallest else rf"\max({sizes})"


# A density, where it is positive, and the part of the likelihood of N values that holds θ.
_BOUNDED = {
    "uniform": (r"\frac{1}{\theta}", r"0 \le x \le \theta", r"\theta^{-N}"),
    "ramp": (r"\frac{2x}{\theta^2}", r"0 \le x \le \theta", r"\theta^{-2N}"),
    "centred": (r"\frac{1}{2\theta}", r"-\theta \le x \le \theta", r"\theta^{-N}"),
    "delayed": (r"e^{\theta - x}", r"\theta \le x", r"e^{N\theta}"),
    "Pareto": (r"\frac{\theta}{x^2}", r"\theta \le x", r"\theta^{N}"),
}


def _compare_likelihoods(dice: Dice, mle: int, rises: bool, factor: str) -> Choice:
    thetas = [whole + 0.5 for whole in range(15)]
    allowed = [theta for theta in thetas if (theta < mle) == rises]
    ruled_out = [theta for theta in thetas if theta not in allowed]
    lower, higher = sorted(dice.sample(allowed, 2), reverse=not rises)
    pairs = {
        "It is positive at both, and larger at the first.": [higher, lower],
        "It is positive at both, and larger at the second.": [lower, higher],
        "It is positive at one, and 0 at the other.": dice.sample([lower, dice.pick(*ruled_out)]),
        "It is 0 at both.": dice.sample(ruled_out, 2),
    }
    right = dice.pick(*pairs)
    first, second = pairs[right]
    zero = f"The likelihood is 0 if θ is {'above' if rises else 'below'} {mle}, since one of the "
    zero += "values is then impossible."
    trend = f"{'rises' if rises else 'falls'} as θ grows"
    advice = [
        f"Where the likelihood is positive, it {trend}.",
        f"Hold x fixed: the density of each possible value {trend}.",
        "Check each θ against the support. Either both allow every value, or neither does.",
        "At least one of the two makes every value possible.",
    ]
    if first in ruled_out or second in ruled_out:
        advice[0] = "The likelihood is 0 for a θ that makes any one of the values impossible."
        advice[1] = "Check the range of x before you compare the heights of the densities."
    return Choice(
        dice,
        rf"Compare the likelihood at $\theta = {first}$ with that at $\theta = {second}$.",
        right,
        {option: why for option, why in zip(pairs, advice, strict=True) if option != right},
        f"{zero} Elsewhere it is a constant times ${factor}$, with $N = 4$, which {trend}.",
    )


@kind(
    "A parameter that bounds the range", section="When no derivative is zero", minutes=3, revision=2
)
def mle_at_an_edge(dice: Dice, choice: Callable[..., Choice] = _compare_likelihoods) -> Problem:
    """Revision 1 passes another function as `choice`."""
    name, x = dice.pick("uniform", *_BOUNDED), dice.sample(range(2, 13), 4)
    density, support, factor = _BOUNDED[name]
    rises = support.startswith(r"\theta")
    mle, other_end = (min(x), max(x)) if rises else (max(x), min(x))
    if name == "centred":
        x = [-value if value in (mle, other_end) else value for value in x]
        other_end = max(x)
    direction = choice(dice, mle, rises, factor)
    estimate = Number(
        r"What is the MLE of $\theta$?",
        mle,
        {
            "With that θ another value has density 0, so the likelihood is 0.": other_end,
            "You ignored the support. Every observed value must have a positive density.": (
                math.inf if rises else 0
            ),
            "That is the method of moments, which matches the means. It is not the MLE.": (
                sum(x) / 2 if name == "uniform" else None
            ),
        },
        "The derivative is never 0, so the maximum is at an edge. The likelihood is highest for "
        rf"the {'largest' if rises else 'smallest'} $\theta$ at which every value satisfies "
        rf"${support}$. The value that sets this limit is ${mle if mle in x else -mle}$, so "
        rf"$\hat\theta = {_edge(x, rises)} = {mle}$.",
        name="θ, MLE",
    )
    look = "ℓ is highest at the largest value, and is −∞ to its left."
    see = See("fit_a_family", look, values=x, family="uniform", theta=mle)
    question = (
        f"The independent values ${listed(x)}$ come from the density $p(x) = {density}$ for "
        rf"${support}$, which is 0 elsewhere. The parameter $\theta$ is positive."
    )
    return Problem(question, direction, estimate, see=see if name == "uniform" else None)


@kind("A Gaussian prior on a mean", section="A prior on a mean", minutes=4)
def map_of_a_mean(dice: Dice) -> Problem:
    m, s2, noise = dice.whole(0, 6), dice.pick(0.5, 1, 2, 4), dice.pick(2, 4, 8, 10)
    x = dice.wholes(m + 2, m + 9, n := dice.whole(2, 5))
    prior, mean = Gaussian(m, s2), sum(x) / n
    posterior, as_one = prior.update(x, noise), prior.update([mean], noise)
    variance_part = Number(
        r"What is the variance of the posterior of $\mu$?",
        variance := posterior.variance,
        {
            "That is the precision. Take its reciprocal.": None if variance == 1 else 1 / variance,
            "You added the variances. Add their reciprocals, the precisions.": s2 + noise / n,
            "The data's precision is N/σ²: every reading counts.": as_one.variance,
        },
        "A precision is the reciprocal of a variance. The posterior's precision is the prior's "
        "precision plus the precision of each reading: "
        f"${frac(1, s2)} + {frac(n, noise)} = {num(1 / variance)}$. "
        f"The variance is the reciprocal, ${num(variance)}$.",
        name="variance",
        not_name="precision",
    )
    map_part = Number(
        r"What is the MAP estimate of $\mu$?",
        posterior.mean,
        {
            "Weighting by variances favours the less certain source. Weight by precisions.": (
                None if s2 * n == noise else m + mean - posterior.mean
            ),
            "You counted x̄ as one reading. Its precision is N/σ².": as_one.mean,
            "That is the MLE: the prior is left out.": mean,
        },
        rf"Weight the prior's mean and $\bar x = {num(mean)}$ by their precisions: "
        rf"${num(1 / s2)} \cdot {m} + {num(n / noise)} \cdot {num(mean)} = "
        rf"{num(posterior.mean / variance)}$. Divide by their total, ${num(1 / variance)}$, to "
        f"get the posterior mean. A Gaussian is highest there, at ${decimal(posterior.mean)}$.",
        name="μ, MAP, predictive, mean, mode",
        carry=lambda variance: variance * (m / s2 + sum(x) / noise),
    )
    start = {"prior_mean": m, "prior_variance": s2, "noise_variance": noise}
    question = (
        rf"A sensor reads ${listed(x)}$. The readings are independent and Gaussian, with an "
        rf"unknown mean $\mu$ and the known variance {noise}. Your prior for $\mu$ is Gaussian, "
        f"with mean {m} and variance {s2}."
    )
    see = See("prior_on_a_mean", "The MAP lies between prior and data.", values=x, **start)
    return Problem(question, variance_part, map_part, see=see)


@kind("A Gamma prior on a rate", section="A prior on a rate", minutes=3)
def map_of_a_rate(dice: Dice) -> Problem:
    alpha, beta, is_poisson = dice.whole(2, 5), dice.pick(0.5, 2, 4, 5), dice.pick(True, False)
    x, by_scale = dice.wholes(1, 6, dice.whole(3, 5)), dice.pick(True, False)
    events, time = (sum(x), len(x)) if is_poisson else (len(x), sum(x))
    posterior = Gamma(alpha, beta).update(events, time)
    a, b = posterior.alpha, posterior.beta
    power = rf"\lambda^{alpha - 1}" if alpha > 2 else r"\lambda"
    given = f"scale {num(1 / beta)}" if by_scale else f"rate {beta}"
    parameters = Vector(
        r"The posterior is proportional to $\lambda^{a-1} e^{-b\lambda}$. Give $a$ and then $b$.",
        [a, b],
        {
            "You added the prior's scale to the time. Add 1/scale.": [a, 1 / beta + time],
            "Events and time are swapped. Events add to the shape.": [alpha + time, beta + events],
            "Your first number is the power of λ, which is a − 1.": [a - 1, b],
        },
        rf"The prior is proportional to ${power} e^{{-{beta}\lambda}}$, and the likelihood to "
        rf"$\lambda^{{{events}}} e^{{-{time}\lambda}}$. The exponents add, so $a = {alpha} + "
        f"{events} = {num(a)}$ and $b = {beta} + {time} = {num(b)}$: ${vec([a, b])}$.",
        entries=["a, α, shape", "b, β, rate"],
        within=POSITIVE,
    )
    peak = Number(
        r"What is the MAP estimate of $\lambda$?",
        posterior.mode(),
        {
            "That is the posterior mean, a/b. The MAP is (a − 1)/b.": posterior.mean(),
            "You used b as a scale parameter. Divide by b.": (a - 1) * b,
        },
        r"The log posterior is $(a-1)\ln\lambda - b\lambda$ plus a constant. Its derivative is "
        rf"zero at $\frac{{a-1}}{{b}} = {frac(a - 1, b)} = {decimal(posterior.mode())}$.",
        name="λ, MAP",
        within=POSITIVE,
        carry=lambda ab: (ab[0] - 1) / ab[1],
    )
    stories, model = (_COUNTS, _POISSON) if is_poisson else (_WAITS, _EXPONENTIAL)
    what = dice.pick(*stories)  # An earlier draw would change each seed's numbers.
    peak.unit = f"per {_UNITS[what]}"
    density = r"$\lambda^{\alpha-1} e^{-\beta\lambda}$, where $\beta$ is the rate"
    if by_scale:
        density = r"$\lambda^{\alpha-1} e^{-\lambda/s}$, where $s$ is the scale"
    start = {"alpha": alpha, "beta": beta, "events": events, "time": time}
    question = (
        rf"{_observed(what, x, model)} Your prior for $\lambda$ is a Gamma with shape "
        rf"{alpha} and {given}. With shape $\alpha$, its density is proportional to {density}."
    )
    see = See("prior_on_a_rate", "The MAP is the posterior's highest point.", **start)
    return Problem(question, parameters, peak, see=see)
