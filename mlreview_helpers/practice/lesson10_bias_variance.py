"""Paper problems on bias, variance and noise."""

import numpy as np

from ..validation import bias_variance, exact_bias_variance
from ._kit import (
    Choice,
    Dice,
    Formula,
    Match,
    Number,
    Problem,
    See,
    SelectAll,
    Sketch,
    kind,
    listed,
    num,
    require,
    root_of,
    slope_of,
    term,
)

_DEMO_NOISE = 2  # The σ of `shrunken_mean`.


CAUSES = BIAS, VARIANCE, NOISE = (
    "Bias: it underfits.",
    "Variance: it overfits.",
    "Noise: no model can do much better.",
)
SIGNS = {
    BIAS: "The two errors are close, and both far above the noise: the model is too stiff.",
    VARIANCE: "The training error is low and the gap is wide: the fit follows the noise.",
    NOISE: "Both errors are close to the noise variance, which no model can remove.",
}
REMEDIES = {
    BIAS: "Only more flexibility lowers the bias.",
    VARIANCE: "More data or less flexibility lowers the variance.",
    NOISE: "The validation error is already close to the noise variance, which is its floor.",
}
# Each with what it does, which is why it fails against another cause.
CURES = {
    BIAS: {
        "Lower the penalty.": "That frees the fit to follow the noise more closely.",
        "Add polynomial features.": "More parameters mean more variance, and a wider gap.",
    },
    VARIANCE: {
        "Collect more examples.": "Data close the gap, which is small already.",
        "Raise the penalty.": "That makes the model stiffer, which adds bias.",
        "Drop some features.": "That lowers the variance, which is small, and adds bias.",
    },
    NOISE: {"None of these will help much.": "The validation error is far above the noise."},
}


def ridge_errors(training: int, test: int, noise: int) -> str:
    # Against a sum, more examples would weaken the penalty, and so cure some bias too.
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
        BIAS: "Bias would keep the training error far above the noise too.",
        VARIANCE: "Variance would open a wide gap between the two errors.",
        NOISE: f"Noise explains only {noise} of the {test}.",
    }
    return Problem(
        ridge_errors(training, test, noise),
        Choice(
            dice,
            "What causes most of the validation error?",
            cause,
            {other: f"{not_the_cause[other]} {SIGNS[cause]}" for other in others},
            SIGNS[cause],
        ),
        Choice(
            dice,
            "Which of these is most likely to help?",
            dice.pick(*CURES[cause]),
            dict(dice.pick(*CURES[other].items()) for other in others),
            REMEDIES[cause],
        ),
    )


@kind("Split an expected error", section="The error of a prediction", minutes=3)
def split_an_error(dice: Dice) -> Problem:
    mean, bias, sigma = dice.whole(6, 12), dice.pick(-4, -3, -2, 2, 3), dice.pick(2, 3)
    offsets = dice.pick((-2, 0, 2), (-3, 0, 3), (-1, -1, 2), (-3, -1, 1, 3), (-2, -2, 1, 3))
    sign, truth = dice.pick(-1, 1), mean - bias
    predictions = [mean + sign * offset for offset in dice.sample(offsets)]
    terms = bias_variance([predictions], [truth], sigma)
    variance, squares = terms.variance, [(one - mean) ** 2 for one in predictions]
    return Problem(
        "A model is fitted to one of a few training sets, all equally likely. At some $x$, the "
        f"possible fits predict ${listed(predictions)}$. The true function is {truth} "
        f"there, and a new target has independent noise of standard deviation {sigma}.",
        Number(
            "What is the bias: the mean prediction minus the truth?",
            bias,
            {"That is the bias squared. The bias itself has a sign.": terms.bias_squared},
            f"The mean prediction is {mean}, so the bias is ${mean} - {truth} = {bias}$.",
            name="bias",
        ),
        Number(
            "What is the variance of the prediction?",
            variance,
            {
                "You measured from the truth. Variance is the spread around the mean prediction.": (
                    terms.bias_squared + variance
                ),
                "These are all the outcomes, not a sample. Divide by their number, not one less.": (
                    np.var(predictions, ddof=1)
                ),
            },
            f"The squared distances from {mean} are ${listed(squares)}$. Their mean is "
            f"${num(variance)}$.",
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
            f"Add bias², variance and noise: ${term(bias)}^2 + {num(variance)} + {sigma}^2 = "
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


def _shrunken(look: str, c: float, mu: float, sigma: int, n: int) -> See | None:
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
                "A factor comes out of a variance squared.": variance / c,
                "The average has the variance σ²/N, and you used σ².": variance * n,
                "That is for the plain average. Shrinking narrows it.": sigma**2 / n,
            },
            rf"The average has the variance $\sigma^2/N$, and the factor is squared: ${num(c)}^2 "
            rf"\cdot \frac{{{sigma**2}}}{{{n}}} = {num(variance)}$.",
            name="variance",
        ),
        Number(
            r"What is its expected squared error, $\mathbb{E}[(\hat\mu - \mu)^2]$?",
            error := terms.bias_squared + variance,
            {
                "The bias must be squared.": None if np.isclose(abs(bias), 1) else bias + variance,
                "No new reading is predicted here, so there is no noise term.": terms.total,
            },
            f"It is bias² plus variance: ${term(bias)}^2 + {num(variance)} = {num(error)}$.",
            name="mean squared error",
            carry=lambda bias, variance: bias**2 + variance,
        ),
        see=_shrunken("Is bias² plus variance smaller here than at c = 1?", c, mu, sigma, n),
    )


@kind("Derive the best shrinkage", section="A little bias can be a bargain", minutes=4)
def derive_best_shrinkage(dice: Dice) -> Problem:
    mu, sigma = dice.pick(0.5, 1.5, 2, 3), dice.pick(_DEMO_NOISE, _DEMO_NOISE, 3, 4)
    n = dice.pick(2, 4, 5, 8, 10)
    require(n != sigma**2 and 4 * n * mu**2 > sigma**2)
    far, spread = num(mu**2), num(sigma**2 / n)
    error = Formula(
        r"Write $\mathbb{E}[(c \bar y - \mu)^2]$ as a formula in $c$.",
        f"{far}(1 - c)^2 + {spread}c^2",
        {
            "A factor comes out of a variance squared.": f"{far}(1 - c)^2 + {spread}c",
            "The bias must be squared.": f"{mu}(c - 1) + {spread}c^2",
            "The average has the variance σ²/N, not σ².": f"{far}(1 - c)^2 + {sigma**2}c^2",
        },
        rf"The bias is ${mu}(c - 1)$, and the variance is $\frac{{{sigma**2}}}{{{n}}} c^2$. Bias² "
        f"plus variance is ${far}(1 - c)^2 + {spread}c^2$.",
        variables={"c": (0.05, 0.95)},
    )
    best = Number(
        "Which $c$ makes it least?",
        c := mu**2 / (mu**2 + sigma**2 / n),
        {
            "That removes the bias, but a little shrinking saves more variance than it costs.": 1,
            "That is 1 − c, the share that is taken away.": 1 - c,
        },
        f"The derivative is 0 where ${spread}c = {far}(1 - c)$. The parabola opens upwards, so its "
        rf"minimum is at $c = \frac{{{far}}}{{{far} + {spread}}} = {num(c)}$.",
        name="c",
        carry=lambda error: root_of(slope_of(error, "c"), "c", -10, 10),
    )
    return Problem(
        rf"{_readings(n, mu, sigma)} You estimate it by $c \bar y$, a multiple of their average.",
        *(error, best),
        see=_shrunken("Drag c either way, and bias² plus variance grows.", c, mu, sigma, n),
    )


@kind("Match learning curves", section="Learning curves", minutes=2)
def match_learning_curves(dice: Dice) -> Problem:
    true = dice.whole(2, 4)
    stiff, wild, n = dice.whole(0, true - 1), dice.pick(12, 14, 16), np.linspace(20, 100, 17)
    items = {}
    for degree, bias_squared, words, reason in (
        (stiff, 1.2, "close together, far above", "Too stiff: bias keeps both errors high."),
        (true, 0, "close together, either side of", "No bias and few parameters: both are low."),
        (wild, 0, "far apart at first, either side of", "Many parameters open a wide gap."),
    ):
        gap = (degree + 1) / n
        curves = [(n, bias_squared + 1 + gap), (n, bias_squared + 1 - gap), (n, np.ones(len(n)))]
        axes = ("examples N", 20, 100), ("squared error", 0, 3)
        picture = Sketch(f"Two curves lie {words} the dotted line.", *axes, curves)
        items[f"Degree {degree}"] = picture, reason
    return Problem(
        f"The truth is a strongly curved polynomial of degree {true}, and you fit polynomials by "
        "least squares. Each picture shows the expected test error (solid), the training error "
        "(dashed) and the noise variance (dotted).",
        Match(dice, "Which picture belongs to each model?", items),
    )


# What is varied, its axis, and whether a larger value makes the model more flexible.
DIALS = {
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
    return error_curves(dice, dice.pick(*DIALS), shown)


def error_curves(dice: Dice, dial: str, shown: list[str]) -> Problem:
    (label, low, high), adds_flexibility = DIALS[dial]
    x = np.linspace(low, high, 21)
    flexible = np.linspace(0, 1, 21)[:: 1 if adds_flexibility else -1]
    falling, rising = ("falls", "rises") if adds_flexibility else ("rises", "falls")
    stiff, free = ("left", "right") if adds_flexibility else ("right", "left")
    stiff = f"on the {stiff}, where the model is stiffest"
    free = f"on the {free}, where the model is most flexible"
    bias, variance, noise = 0.6 * (1 - flexible) ** 3, 0.05 + 0.5 * flexible**2, 0 * x + 0.25
    training, test = bias + noise * (1 - flexible), bias + variance + noise
    valley = "falls and then rises", "Bias raises it at one end, and variance at the other."
    shapes = {
        "The bias²": (bias, falling, f"It is largest {stiff}."),
        "The training error": (training, falling, f"It is lowest {free}."),
        "The variance": (variance, rising, f"It is largest {free}."),
        "The test error minus the training error": (
            test - training,
            rising,
            f"The gap is widest {free}.",
        ),
        "The noise": (noise, "is level", "It belongs to the data, whatever the model."),
        "The test error": (test, *valley),
        "The bias² plus the variance": (bias + variance, *valley),
    }
    axes = (label, low, high), ("squared error", 0, 1)
    items = {
        name: (Sketch(f"The curve {words}.", *axes, [(x, y)]), reason)
        for name, (y, words, reason) in shapes.items()
        if name in shown
    }
    return Problem(
        f"You keep the number of examples fixed, and vary {dial}.",
        Match(dice, "Which sketch shows the usual shape of each?", items),
    )


@kind("What the parameters cost", section="What one weight costs", minutes=2)
def cost_of_parameters(dice: Dice) -> Problem:
    features, n, sigma = dice.pick(3, 4, 5, 7, 9), dice.pick(20, 25, 40), dice.pick(2, 3, 5)
    noise, variance = sigma**2, sigma**2 * (features + 1) / n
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
            rf"\frac{{{features + 1}}}{{{n}}} = {num(variance)}$.",
            name="variance",
        ),
        Number(
            "What is the expected mean squared error on the training set?",
            noise - variance,
            {
                "That is for new targets. The fit leans towards its own noise.": noise + variance,
                "That is the truth's error. The fit absorbs some of the noise.": noise,
            },
            "There is no bias. New targets would cost the noise plus the variance, and the "
            f"training set costs the noise minus it: ${noise} - {num(variance)} = "
            f"{num(noise - variance)}$.",
            name="mean squared error",
            carry=lambda variance: noise - variance,
        ),
    )


@kind("What moves bias and variance", section="Measuring the three terms", minutes=2)
def what_moves_the_terms(dice: Dice) -> Problem:
    true = {
        "A ridge penalty lowers the variance.": "A penalty pulls all refits towards one flat fit.",
        "More examples lower the variance.": "Variance is σ²P/N, averaged over the inputs.",
        "Even a useless feature raises the variance.": "Every parameter costs σ²/N.",
        "An extra feature never raises the training error.": "The new weight could stay at 0.",
        "A biased fit can have a lower test error than an unbiased one.": (
            "A biased fit may save more in variance than it pays in bias²."
        ),
        "The expected training error can be below the noise variance.": (
            "The fit has seen the noise of its training targets, and leans towards it."
        ),
    }
    false = {
        "A ridge penalty lowers the bias.": "A penalty pulls the mean fit away from the best one.",
        "Enough examples remove the bias of a line that is fitted to a curve.": (
            "No amount of data bends a line. Data cure variance."
        ),
        "More examples lower the noise term.": "Noise belongs to the new target, not to the fit.",
        "An extra feature never raises the test error.": "Every feature adds some variance.",
        "An unbiased fit has a test error equal to the noise variance.": (
            "The variance of the fit adds to the noise."
        ),
        "The expected test error can be below the noise variance.": (
            "Bias² and variance are never negative, so the noise is a floor."
        ),
    }
    return Problem(
        "You start from a least-squares fit to noisy data. Errors are expected squared errors.",
        SelectAll(dice, "Which statements are true?", true, false),
    )
