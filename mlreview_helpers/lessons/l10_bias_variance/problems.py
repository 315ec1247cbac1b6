"""Paper problems on bias, variance and noise."""

import numpy as np

from mlreview_helpers._problems.parts.formulas import root_of, slope_of
from mlreview_helpers._problems.writing import frac, listed, term
from mlreview_helpers.practice import (
    Choice,
    Dice,
    Formula,
    Match,
    Named,
    Number,
    Problem,
    See,
    SelectAll,
    Sketch,
    kind,
    num,
    require,
)
from mlreview_helpers.validation import bias_variance, exact_bias_variance

_DEMO_NOISE = 2  # The σ of `shrunken_mean`.

CAUSES = BIAS, VARIANCE, NOISE = (
    "Bias: it underfits.",
    "Variance: it overfits.",
    "Noise: no model can do much better.",
)
SYMPTOMS = {
    BIAS: "The two errors are close together, and both are far above the noise variance. The model "
    "cannot even fit its training set, so it underfits.",
    VARIANCE: "The training error is low and the gap is wide. The model has fitted the noise of "
    "its training set, so it overfits.",
    NOISE: "Both errors are close to the noise variance. That is the irreducible error, which no "
    "model can remove.",
}
ADVICE = {
    BIAS: "A high bias needs a more complex model: more features, or a smaller penalty. More "
    "examples, fewer features and a larger penalty lower the variance, which is already small.",
    VARIANCE: "A high variance needs more examples or a simpler model: fewer features, or a larger "
    "penalty. More features or a smaller penalty would make the gap even wider.",
    NOISE: "Changing the model or adding examples can lower only the bias and the variance. Both "
    "are already near 0, and the expected error on new data cannot be below the noise variance.",
}
# For each cause, its remedies, and why each would not help against another cause.
REMEDIES = {
    BIAS: {
        "Lower the penalty.": "That lets the fit follow the noise more closely.",
        "Add polynomial features.": "More parameters raise the variance, and widen the gap.",
    },
    VARIANCE: {
        "Collect more examples.": "More examples narrow the gap, but it is already small.",
        "Raise the penalty.": "That makes the model simpler, which adds bias.",
        "Drop some features.": "That lowers the variance, which is small, and adds bias.",
    },
    NOISE: {
        "None of these will help much.": "The validation error is far above the noise variance."
    },
}


def ridge_errors(training: int, test: int, noise: int) -> str:
    # Against a sum, more examples would weaken the penalty, and so lower the bias too.
    return (
        "A ridge regression minimises the mean squared error plus a penalty. Its mean squared "
        f"error is {training} on the training set, and {test} on a large validation set. The noise "
        f"in the targets has variance {noise}."
    )


@kind("Underfitting or overfitting", section="Learning curves", minutes=1, revision=2)
def diagnose_a_fit(dice: Dice) -> Problem:
    noise, cause = dice.pick(20, 25, 30, 40), dice.pick(*CAUSES)
    test = noise + 1 if cause == NOISE else noise * dice.whole(4, 7)
    training = (test if cause == BIAS else noise) - dice.whole(1, 8 if cause == VARIANCE else 2)
    others = [other for other in CAUSES if other != cause]
    not_the_cause = {
        BIAS: "With a high bias, the training error would be far above the noise variance.",
        VARIANCE: "With a high variance, the gap between the two errors would be wide.",
        NOISE: f"Noise explains only {noise} of the {test}.",
    }
    return Problem(
        ridge_errors(training, test, noise),
        Choice(
            dice,
            "What causes most of the validation error?",
            cause,
            {
                other: Named(
                    f"{not_the_cause[other]} {SYMPTOMS[cause]}",
                    f"chose “{other}”, where the cause was “{cause}”",
                )
                for other in others
            },
            "The expected error on new data is bias² + variance + noise. A wide gap between the "
            "two errors shows variance, and a training error far above the noise variance shows "
            f"bias. Here the gap is ${test} - {training} = {test - training}$, and the training "
            f"error is {training}, with a noise variance of {noise}. {SYMPTOMS[cause]}",
        ),
        Choice(
            dice,
            "Which of these is most likely to help?",
            dice.pick(*REMEDIES[cause]),
            dict(dice.pick(*REMEDIES[other].items()) for other in others),
            ADVICE[cause],
        ),
    )


@kind("Split an expected error", section="The error of a prediction", minutes=3)
def split_an_error(dice: Dice) -> Problem:
    mean, bias, sigma = dice.whole(6, 12), dice.pick(-4, -3, -2, 2, 3), dice.pick(2, 3)
    offsets = dice.pick((-2, 0, 2), (-3, 0, 3), (-1, -1, 2), (-3, -1, 1, 3), (-2, -2, 1, 3))
    sign = dice.pick(-1, 1)
    truth = mean - bias
    predictions = [mean + sign * offset for offset in dice.sample(offsets)]
    terms = bias_variance([predictions], [truth], sigma)
    variance, squares = terms.variance, [(value - mean) ** 2 for value in predictions]
    return Problem(
        "A model is fitted to one of a few training sets, all equally likely. At some $x$, the "
        f"possible fits predict ${listed(predictions)}$. The true function is {truth} "
        f"there, and a new target has independent noise of standard deviation {sigma}.",
        Number(
            "What is the bias: the mean prediction minus the truth?",
            bias,
            {"That is the bias squared. The bias itself has a sign.": terms.bias_squared},
            "The training sets are equally likely, so the mean prediction is the average of the "
            f"predictions, {mean}. Subtract the true value: ${mean} - {truth} = {bias}$.",
            name="bias",
        ),
        Number(
            "What is the variance of the prediction?",
            variance,
            {
                "You used distances from the true value. Use distances from the mean prediction.": (
                    terms.bias_squared + variance
                ),
                "These are all the outcomes, not a sample. Divide by their number, not one less.": (
                    np.var(predictions, ddof=1)
                ),
            },
            "The variance is the mean squared distance from the mean prediction. The true value "
            f"plays no part. The squared distances from {mean} are ${listed(squares)}$. Their mean "
            f"is ${num(variance)}$.",
            name="variance",
        ),
        Number(
            "What is the expected squared error on a new target?",
            terms.total,
            {
                "The bias must be squared.": bias + variance + sigma**2,
                "The noise is left out. A new target adds σ².": terms.total - sigma**2,
                "The noise adds its variance, and you added its standard deviation.": (
                    None if bias == sigma else terms.total - sigma**2 + sigma
                ),
            },
            "The expected error is bias² + variance + noise, and the noise term is the square of "
            f"the standard deviation: ${term(bias)}^2 + {num(variance)} + {sigma}^2 = "
            f"{num(terms.total)}$.",
            name="mean squared error",
            carry=lambda bias, variance: bias**2 + variance + sigma**2,
        ),
    )


def _readings(n: int, mu: float, sigma: int) -> str:
    return (
        rf"You take {n} independent readings of a number $\mu$, each with mean $\mu$ and standard "
        rf"deviation {sigma}. In truth $\mu = {mu}$."
    )


def _see_demo(look: str, c: float, mu: float, sigma: int, n: int) -> See | None:
    return See("shrunken_mean", look, factor=c, truth=mu, n=n) if sigma == _DEMO_NOISE else None


@kind("Bias and variance of an estimator", section="A little bias can be a bargain", minutes=3)
def shrunken_estimator(dice: Dice) -> Problem:
    mu, sigma = dice.pick(-2, -1, 2, 3), dice.pick(_DEMO_NOISE, _DEMO_NOISE, 3)
    n, extra = dice.pick((3, 1), (3, 2), (4, 1), (5, 5), (6, 2), (6, 4), (8, 2))
    c = n / (n + extra)
    terms = exact_bias_variance([[c / n] * n], [mu] * n, [mu], sigma)
    bias, variance = (c - 1) * mu, terms.variance
    rule = dice.pick(f"{num(c)} times their average", f"their sum divided by {n + extra}")
    return Problem(
        rf"{_readings(n, mu, sigma)} Your estimate $\hat\mu$ is {rule}.",
        Number(
            r"What is its bias, $\mathbb{E}[\hat\mu] - \mu$?",
            bias,
            {"That is the estimate's expectation. Subtract μ from it.": c * mu},
            rf"The estimate is $c \bar y$ with $c = {num(c)}$, and $\bar y$ has the mean $\mu$. So "
            rf"the bias is $({num(c)} - 1) \cdot {term(mu)} = {num(bias)}$.",
            name="bias",
        ),
        Number(
            "What is its variance?",
            variance,
            {
                "Square the constant factor: Var[ca] = c² Var[a].": variance / c,
                "The average has the variance σ²/N, and you used σ².": variance * n,
                "That is the variance of the average itself. Multiply it by c².": sigma**2 / n,
            },
            r"The average of $N$ independent readings has the variance $\sigma^2/N$. Multiplying "
            rf"it by $c$ multiplies its variance by $c^2$: ${num(c)}^2 "
            rf"\cdot {frac(sigma**2, n)} = {num(variance)}$.",
            name="variance",
        ),
        Number(
            r"What is its expected squared error, $\mathbb{E}[(\hat\mu - \mu)^2]$?",
            error := terms.bias_squared + variance,
            {
                "The bias must be squared.": None if np.isclose(abs(bias), 1) else bias + variance,
                "No new reading is predicted here, so there is no noise term.": terms.total,
            },
            "The mean squared error of an estimator is bias² plus variance. There is no noise "
            f"term, because no new reading is predicted: ${term(bias)}^2 + {num(variance)} = "
            f"{num(error)}$.",
            name="mean squared error",
            carry=lambda bias, variance: bias**2 + variance,
        ),
        see=_see_demo("Is bias² plus variance smaller here than at c = 1?", c, mu, sigma, n),
    )


@kind("Derive the best shrinkage", section="A little bias can be a bargain", minutes=4)
def derive_best_shrinkage(dice: Dice) -> Problem:
    mu, sigma = dice.pick(0.5, 1.5, 2, 3), dice.pick(_DEMO_NOISE, _DEMO_NOISE, 3, 4)
    n = dice.pick(2, 4, 5, 8, 10)
    require(n != sigma**2 and 4 * n * mu**2 > sigma**2)
    mu2, var = num(mu**2), num(sigma**2 / n)
    error = Formula(
        r"Write $\mathbb{E}[(c \bar y - \mu)^2]$ as a formula in $c$.",
        f"{mu2}(1 - c)^2 + {var}c^2",
        {
            "Square the constant factor: Var[ca] = c² Var[a].": f"{mu2}(1 - c)^2 + {var}c",
            "The bias must be squared.": f"{mu}(c - 1) + {var}c^2",
            "The average has the variance σ²/N, not σ².": f"{mu2}(1 - c)^2 + {sigma**2}c^2",
        },
        r"The average $\bar y$ has the mean $\mu$ and the variance $\sigma^2/N$. So $c \bar y$ has "
        f"the bias ${mu}(c - 1)$, and the variance ${frac(sigma**2, n)} c^2$. Bias² "
        f"plus variance is ${mu2}(1 - c)^2 + {var}c^2$.",
        variables={"c": (0.05, 0.95)},
    )
    best = Number(
        "Which $c$ minimises it?",
        c := mu**2 / (mu**2 + sigma**2 / n),
        {
            "That has no bias, but a smaller c removes more variance than it adds bias².": 1,
            "That is 1 − c. Check which term is in the numerator.": 1 - c,
        },
        f"Set the derivative with respect to $c$ to 0, and divide by 2. "
        f"This gives ${var}c = {mu2}(1 - c)$. The parabola opens upwards, so its "
        rf"minimum is at $c = \frac{{{mu2}}}{{{mu2} + {var}}} = {num(c)}$.",
        name="c",
        carry=lambda error: root_of(slope_of(error, "c"), "c", -10, 10),
    )
    question = (
        rf"{_readings(n, mu, sigma)} You estimate it by $c \bar y$, a multiple of their average."
    )
    see = _see_demo("Drag c either way, and bias² plus variance grows.", c, mu, sigma, n)
    return Problem(question, error, best, see=see)


@kind("Match learning curves", section="Learning curves", minutes=2)
def match_learning_curves(dice: Dice) -> Problem:
    true = dice.whole(2, 4)
    low = dice.whole(0, true - 1)
    high = dice.pick(12, 14, 16)
    n = np.linspace(20, 100, 17)
    underfits = (
        f"A degree below {true} cannot represent the true function, so the bias is high. Both "
        "errors stay far above the noise variance, even with many examples."
    )
    fits = (
        "This is the true degree, so there is no bias. It has few parameters, so the gap is "
        "narrow, and both errors are near the noise variance."
    )
    overfits = (
        "This degree has no bias, but many parameters. The gap is proportional to the number of "
        "parameters divided by N, so it is wide at first and narrows as N grows."
    )
    items = {}
    for degree, bias_squared, position, reason in (
        (low, 1.2, "close together, far above", underfits),
        (true, 0, "close together, on both sides of", fits),
        (high, 0, "far apart at first, on both sides of", overfits),
    ):
        gap = (degree + 1) / n
        curves = [(n, bias_squared + 1 + gap), (n, bias_squared + 1 - gap), (n, np.ones(len(n)))]
        axes = ("examples N", 20, 100), ("squared error", 0, 3)
        picture = Sketch(f"Two curves lie {position} the dotted line.", *axes, curves)
        items[f"Degree {degree}"] = picture, reason
    return Problem(
        f"The true function is a strongly curved polynomial of degree {true}. You fit polynomials "
        "by least squares. Each picture shows the expected test error (solid), the training error "
        "(dashed) and the noise variance (dotted).",
        Match(dice, "Which picture belongs to each model?", items),
    )


# What is varied, its axis, and whether a larger value makes the model more flexible.
HYPERPARAMETERS = {
    "the degree of a polynomial fit": (("degree", 0, 12), True),
    "the penalty of a flexible ridge regression": (("log λ", -3, 3), False),
    "how many of the nearest examples are averaged to predict a target": (
        ("neighbours", 1, 15),
        False,
    ),
    "how many features a least-squares fit uses, adding the most useful first": (
        ("features", 0, 12),
        True,
    ),
    "the variance of the Gaussian prior on the weights of a flexible MAP fit": (
        ("log prior variance", -3, 3),
        True,
    ),
}


@kind("Match the parts of the error", section="Measuring the three terms", minutes=2, revision=2)
def match_error_curves(dice: Dice) -> Problem:
    shown = [  # The two curves of each pair look alike.
        dice.pick("The bias²", "The training error"),
        dice.pick("The variance", "The test error minus the training error"),
        dice.pick("The test error", "The bias² plus the variance"),
        "The noise",
    ]
    return error_curves(dice, dice.pick(*HYPERPARAMETERS), shown)


def error_curves(dice: Dice, hyperparameter: str, shown: list[str]) -> Problem:
    (label, low, high), adds_flexibility = HYPERPARAMETERS[hyperparameter]
    x = np.linspace(low, high, 21)
    flexible = np.linspace(0, 1, 21)[:: 1 if adds_flexibility else -1]
    falling, rising = ("falls", "rises") if adds_flexibility else ("rises", "falls")
    simple_end, flexible_end = ("left", "right") if adds_flexibility else ("right", "left")
    simple_end = f"on the {simple_end}, where the model is simplest"
    flexible_end = f"on the {flexible_end}, where the model is most flexible"
    bias, variance, noise = 0.6 * (1 - flexible) ** 3, 0.05 + 0.5 * flexible**2, 0 * x + 0.25
    training, test = bias + noise * (1 - flexible), bias + variance + noise
    why_bias = (
        f"It is largest {simple_end}, because a simple model cannot represent the true function."
    )
    why_training = f"It is lowest {flexible_end}, because such a model can also fit the noise."
    why_variance = (
        f"It is largest {flexible_end}, because such a model changes most with the noise."
    )
    why_gap = f"This gap grows with the variance, so it is widest {flexible_end}."
    why_sum = (
        f"It is U-shaped. The bias makes it high {simple_end}, and the variance makes it high "
        "at the other end."
    )
    shapes = {  # Each curve, its shape in words, and the reason for that shape.
        "The bias²": (bias, falling, why_bias),
        "The training error": (training, falling, why_training),
        "The variance": (variance, rising, why_variance),
        "The test error minus the training error": (test - training, rising, why_gap),
        "The noise": (noise, "is level", "It depends only on the data, so it is constant."),
        "The test error": (test, "falls and then rises", why_sum),
        "The bias² plus the variance": (bias + variance, "falls and then rises", why_sum),
    }
    axes = (label, low, high), ("squared error", 0, 1)
    items = {
        name: (Sketch(f"The curve {shape}.", *axes, [(x, y)]), reason)
        for name, (y, shape, reason) in shapes.items()
        if name in shown
    }
    return Problem(
        f"You keep the number of examples fixed, and vary {hyperparameter}.",
        Match(dice, "Which sketch shows the usual shape of each?", items),
    )


@kind("The variance of least squares", section="What one weight costs", minutes=2)
def cost_of_parameters(dice: Dice) -> Problem:
    features, n, sigma = dice.pick(3, 4, 5, 7, 9), dice.pick(20, 25, 40), dice.pick(2, 3, 5)
    noise, variance = sigma**2, sigma**2 * (features + 1) / n
    training, test = noise - variance, noise + variance
    return Problem(
        f"You fit least squares with {features} linearly independent features and an intercept to "
        f"{n} examples. The truth is linear in these features, and the noise is independent, with "
        f"standard deviation {sigma}.",
        Number(
            "What is the variance of a prediction, on average over the training inputs?",
            variance,
            {
                "The intercept is a parameter too.": noise * features / n,
                "You used σ where σ² belongs.": variance / sigma,
            },
            rf"It is $\sigma^2 P/N$, and $P$ counts the intercept: ${noise} \cdot "
            f"{frac(features + 1, n)} = {num(variance)}$.",
            name="variance",
        ),
        Number(
            "What is the expected mean squared error on the training set?",
            training,
            {
                "That is the error on new targets. The training error is below σ².": test,
                "That is the true function's error. The model also fits some noise.": noise,
            },
            "The true function is linear, so there is no bias. The error on new targets is the "
            "noise variance plus the fit's variance. The fit moves towards its own noisy targets, "
            f"so the training error is the noise variance minus the fit's variance: "
            f"${noise} - {num(variance)} = {num(training)}$.",
            name="mean squared error",
            carry=lambda variance: noise - variance,
        ),
    )


@kind("What changes bias and variance", section="Measuring the three terms", minutes=2)
def what_moves_the_terms(dice: Dice) -> Problem:
    true = {
        "A ridge penalty lowers the variance.": "It pulls all the fits towards the same constant.",
        "More examples lower the variance.": "Variance is σ²P/N, averaged over the inputs.",
        "Even a useless feature raises the variance.": "Every parameter adds σ²/N.",
        "An extra feature never raises the training error.": "The new weight could stay at 0.",
        "A biased fit can have a lower test error than an unbiased one.": (
            "The variance that it removes can be larger than the bias² that it adds."
        ),
        "The expected training error can be below the noise variance.": (
            "The fit moves towards the noise in its own training targets."
        ),
    }
    false = {
        "A ridge penalty lowers the bias.": "A penalty pulls the mean fit away from the best one.",
        "Enough examples remove the bias of a line that is fitted to a curve.": (
            "More examples lower the variance, but a line still cannot equal a curve."
        ),
        "More examples lower the noise term.": "The noise is in the new target, not in the fit.",
        "An extra feature never raises the test error.": "Every feature adds some variance.",
        "An unbiased fit has a test error equal to the noise variance.": (
            "The variance of the fit adds to the noise."
        ),
        "The expected test error can be below the noise variance.": (
            "Bias² and variance are never negative, so the error is at least the noise variance."
        ),
    }
    return Problem(
        "You start from a least-squares fit to noisy data. Errors are expected squared errors.",
        SelectAll(dice, "Which statements are true?", true, false),
    )
