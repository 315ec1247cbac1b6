"""Paper problems on logistic regression."""

import itertools
from collections.abc import Callable

import numpy as np

from ..logistic import sigmoid, softplus
from ._kit import (
    POSITIVE,
    Choice,
    Count,
    Dice,
    Formula,
    Match,
    Number,
    Problem,
    See,
    Seldom,
    SelectAll,
    Sketch,
    Vector,
    kind,
    listed,
    num,
    require,
    root_of,
    slope_of,
    sum_of,
    table,
    term,
    vec,
)


def _logit(w1: float, w2: float, b: float) -> str:
    return f"$z = {sum_of((w1, 'x_1'), (w2, 'x_2'), (b, ''))}$"


_STORIES = (  # Class 1, the feature, and the sign of its weight.
    ("a student passes", "hours of revision", 1),
    ("an email is spam", "links in it", 1),
    ("a borrower defaults", "years in the same job", -1),
    ("a seed sprouts", "years in the packet", -1),
)


@kind("Probability and odds", section="From odds to the sigmoid", minutes=1)
def logistic_probability(dice: Dice) -> Problem:
    event, feature, sign = dice.pick(*_STORIES)
    w, b, x = sign * dice.pick(0.5, 1, 1.5), -sign * dice.whole(1, 4), dice.whole(2, 4)
    z = w * x + b
    require(0 < abs(z) <= 3)
    p, odds = float(sigmoid(z)), np.exp(z)
    probability = Number(
        "What probability does it give?",
        p,
        {
            "That is for the other class. The sigmoid has e to the power of minus z.": 1 - p,
            "That is the odds. A probability is odds/(1 + odds).": odds,
            "That is the logit. Pass it through the sigmoid.": z,
            "The intercept belongs in the logit too.": sigmoid(w * x),
        },
        rf"The logit is $z = {num(w)} \cdot {x} + {term(b)} = {num(z)}$. "
        rf"Its sigmoid is $\frac{{1}}{{1 + \exp({num(-z)})}} = {num(p)}$.",
        name="probability",
    )
    in_favour = Number(
        f"What are the odds that {event}, as one number?",
        odds,
        {
            "That is the probability p. The odds are p/(1 − p).": p,
            "That is the odds against. Put p on top, and 1 − p below.": 1 / odds,
            "That is the log of the odds. Undo the log.": z,
        },
        rf"The logit is the log of the odds, so they are $\exp({num(z)}) = {num(odds)}$.",
        name="odds",
        carry=lambda p: p / (1 - p),
    )
    look = f"Read the height of the sigmoid at x = {x}."
    return Problem(
        f"A logistic regression predicts whether {event} (class 1) from $x$, the number of "
        f"{feature}. Its weight is $w = {num(w)}$ and its intercept is $b = {b}$. Take $x = {x}$.",
        *(probability, in_favour),
        see=See("sigmoid_losses", look, weight=w, intercept=b, points=[(x, 0), (x, 1)]),
    )


@kind("The logistic loss and one update", section="No closed form, so walk downhill", minutes=5)
def logistic_update(dice: Dice) -> Problem:
    x, y = np.array(dice.sample([-2, -1, 1, 2, 3], 2)), np.array(dice.sample([0, 1]))
    b, w, eta = dice.whole(-1, 1), dice.pick(-1, -0.5, 0.5, 1), dice.pick(0.1, 0.2, 0.5)
    theta, z, other = np.array([b, w]), w * x + b, dice.pick(0, -1)
    require(z.all() and z[0] != z[1])  # Otherwise a slip would give the right cost.
    A, p, s = np.array([[1, 1], x]), sigmoid(z), 2 * y - 1
    slopes = A @ (p - y)
    after = theta - eta * slopes
    # Where terms nearly cancel, three digits on the way would miss the answer by more than 1%.
    require((abs(slopes) > (0.02, 0.26)).all() and (abs(after) > (0.01, 0.51 * eta)).all())
    total, (p1, p2) = softplus(-s * z).sum(), np.where(y, p, 1 - p)
    miscoded = "ln(1 + exp(−yz)) needs the labels ±1, and you gave it a 0."
    if other:
        miscoded = "The cross-entropy and softplus forms need the labels 0 and 1, not a −1."
    cost = Number(
        "What is the cost $J$?",
        total,
        {
            "That is the mean. This cost is the sum.": total / 2,
            miscoded: (softplus(z) - s * z if other else softplus(-y * z)).sum(),
            "You took the probabilities of the wrong classes.": softplus(s * z).sum(),
        },
        rf"The logits are ${listed(z)}$, so the predictions $\hat y$ are ${listed(p)}$. The true "
        rf"class has the probability $\hat y$ if it is 1, and otherwise $1 - \hat y$. So $J$ is "
        rf"$-\ln({num(p1)}) - \ln({num(p2)})$, or ${num(total)}$.",
        name="J, cost",
        unit="nats",
        within=POSITIVE,
    )
    gradient = Vector(
        r"Give the gradient $(\partial J/\partial b,\ \partial J/\partial w)$.",
        slopes,
        {
            "The error is prediction minus label, not the other way round.": -slopes,
            "The log has already cancelled the factor ŷ(1 − ŷ).": A @ ((p - y) * p * (1 - p)),
            "The error ŷ − y needs the labels 0 and 1, and you gave it a −1.": (
                A @ (p - s) if other else None
            ),
            "The example with y = 0 is left out, as in a formula meant for the labels ±1.": (
                None if other else A @ (y * (p - y))
            ),
        },
        rf"With the labels as 0 and 1, the errors $\hat y - y$ are ${listed(p - y)}$. For $b$, "
        f"take their sum, ${num(slopes[0])}$. For $w$, first multiply each by its $x$: "
        f"${listed(x * (p - y))}$. Their sum is ${num(slopes[1])}$. That gives ${vec(slopes)}$.",
        entries=["∂J/∂b, b", "∂J/∂w, w"],
    )
    step = Vector(
        rf"Give $(b, w)$ after one step of gradient descent on this sum, with $\eta = {eta}$.",
        after,
        {
            "The gradient points uphill. Subtract it.": theta + eta * slopes,
            "That is a step on the mean. On the sum, do not divide by N.": theta - eta * slopes / 2,
        },
        rf"Subtract {eta} times the gradient: ${vec(theta)} - {eta} \cdot {vec(slopes)}$, which "
        f"is ${vec(after)}$.",
        name="θ",
        entries=["b, intercept", "w, slope"],
        carry=lambda _, slopes: theta - eta * np.array(slopes),
    )
    look, points = "Compare the total loss with your J.", np.column_stack([x, y]).tolist()
    return Problem(
        rf"A model has $P(y = 1 \mid x) = \sigma(wx + b)$, with $b = {b}$ and $w = {w}$. Its cost "
        "$J$ is the negative log-likelihood, in natural logs, summed over these two examples."
        + table(["$x$", *x], ["$y$", *np.where(y, 1, other)]),
        *(cost, gradient, step),
        see=See("sigmoid_losses", look, weight=w, intercept=b, points=points),
    )


@kind(
    "Draw the boundary",
    section="The boundary is straight",
    minutes=4,
    seldom=Seldom(("2", "3"), part=1, keep_percent=50),
)
def logistic_boundary(dice: Dice) -> Problem:
    X, y = np.array([dice.sample(range(-3, 5), 5) for _ in "12"]).T, np.array(dice.wholes(0, 1, 5))
    w, b = np.array(dice.sample([-3, -2, -1, 1, 2, 4], 2)), dice.pick(-6, -4, -3, 3, 4, 6)
    # The demo's intercept is 0.5 at the examples' mean, so the mean is put on the side of class 1.
    sign = np.sign((X @ w + b).sum())
    w, b = sign * w, sign * b
    z = X @ w + b
    require(z.all() and z.min() < 0 and 0 < y.sum() < 5)
    wrong, without_b = np.sum((z > 0) != y), np.sum((X @ w > 0) != y)
    crossings = Vector(
        "The decision boundary crosses the axes at $(u, 0)$ and $(0, v)$. Give $(u, v)$.",
        -b / w,
        {
            "The intercept changes sign when it crosses the equals sign.": b / w,
            "Only a boundary with no intercept passes through the origin.": [0, 0],
            "The fractions are upside down. Divide by the weight.": -w / b,
        },
        f"On the boundary $z = 0$. So ${sum_of((w[0], 'u'), (b, ''))} = 0$ and "
        f"${sum_of((w[1], 'v'), (b, ''))} = 0$, which gives $(u, v) = {vec(-b / w)}$.",
        entries=["u, x1, x", "v, x2, y"],
    )
    mistakes = Count(
        "How many of the examples does it get wrong?",
        wrong,
        {
            "That is how many it gets right. Class 1 is the side where z is above 0.": 5 - wrong,
            "That is the count with the intercept left out of z.": (
                None if without_b in (wrong, 5 - wrong) else without_b
            ),
        },
        f"The logits are ${listed(z)}$. It says class 1 where they are positive, so its answers "
        f"are ${listed(z > 0)}$. Count where they differ from $y$: {wrong}.",
    )
    w1, w2 = 0.5 * w * X.std(axis=0) / z.mean()
    look = "The left panel has this boundary and its mistakes. The weights are rescaled."
    return Problem(
        f"A logistic regression has the logit {_logit(w[0], w[1], b)} for class 1, and predicts "
        "the likelier class." + table(["$x_1$", *X[:, 0]], ["$x_2$", *X[:, 1]], ["$y$", *y]),
        *(crossings, mistakes),
        see=See("logistic_training", look, x=X, y=y, w1=w1, w2=w2, step=0),
    )


@kind("Match logits to boundaries", section="The boundary is straight", minutes=3)
def boundary_pictures(dice: Dice) -> Problem:
    u, v = dice.pick(-3, -2, 2, 3), dice.pick(-3, -2, -1, 1, 2, 3)
    ends, grid = np.array([-4, 4]), np.mgrid[-3.5:4, -3.5:4].reshape(2, -1)
    items = {}
    for side, shift in dice.sample([(side, shift) for side in (-1, 1) for shift in (-1, 0, 1)], 4):
        w1, w2, b = side * v, side * u, -side * shift * u * v
        through = f"({shift * u}, 0) and (0, {shift * v})" if shift else f"(0, 0) and ({u}, {-v})"
        through, where = through.replace("-", "−"), "above" if w2 > 0 else "below"
        x1, x2 = grid[:, w1 * grid[0] + w2 * grid[1] + b > 0]
        picture = Sketch(
            f"A straight line through {through}, with dots {where} it.",
            *(("x₁", -4, 4), ("x₂", -4, 4)),
            curves=[(ends, -(w1 * ends + b) / w2), ([0, 0], ends)],
            dots=[(x1, x2)],
        )
        reason = f"Its logit is 0 at {through}. The weight of x₂ is "
        reason += f"{'positive' if w2 > 0 else 'negative'}, so class 1 lies {where} the line."
        items[_logit(w1, w2, b)] = picture, reason
    return Problem(
        "Four logistic regressions each have a logit $z$ for class 1. In each picture the solid "
        "line is a decision boundary, and dots cover the side that is called class 1. The dashed "
        "line is $x_1 = 0$.",
        Match(dice, "Match each logit to its picture.", items),
    )


@kind("What a weight means", section="From odds to the sigmoid", minutes=2)
def odds_after_a_change(dice: Dice) -> Problem:
    event, feature, sign = dice.pick(*_STORIES)
    w, rise = sign * dice.pick(0.3, 0.4, 0.6, 0.7), dice.whole(2, 3)
    p = dice.pick(0.2, 0.25, 0.4, 0.6, 0.75, 0.8)
    factor, before = np.exp(w * rise), p / (1 - p)
    odds = before * factor
    return Problem(
        f"A logistic regression says that {event} with probability {p}. The number of {feature} "
        f"has the weight ${w}$. That number now rises by {rise}, and the other features stay.",
        Number(
            "By what factor are the odds multiplied?",
            factor,
            {
                "That is added to the log-odds. The factor is e to that power.": w * rise,
                "That is for a rise of 1. Each further unit multiplies again.": np.exp(w),
            },
            rf"The log-odds change by ${w} \cdot {rise} = {num(w * rise)}$, so the factor is "
            rf"$\exp({num(w * rise)}) = {num(factor)}$.",
            name="factor, odds ratio",
            within=POSITIVE,
        ),
        Number(
            "What is the new probability?",
            after := sigmoid(np.log(odds)),
            {
                "That is the new odds. A probability is odds/(1 + odds).": odds,
                "The factor multiplies the odds, not the probability.": p * factor,
            },
            rf"The odds were $\frac{{{p}}}{{{num(1 - p)}}} = {num(before)}$. Times the factor, "
            rf"they are ${num(odds)}$. The probability is "
            rf"$\frac{{{num(odds)}}}{{1 + {num(odds)}}} = {num(after)}$.",
            name="probability",
            carry=lambda factor: before * factor / (1 + before * factor),
        ),
    )


@kind("Derive a logistic MLE", section="The gradient", minutes=6)
def derive_logistic_mle(dice: Dice) -> Problem:
    (h, t), x = dice.sample(range(2, 8), 2), dice.whole(2, 4)
    n, best, weight = h + t, np.log(h / t) / x, {"w": (-1.0, 1.0)}
    up, down, p = f"ln(1 + exp({x}w))", f"ln(1 + exp(-{x}w))", f"sigmoid({x}w)"
    cost = Formula(
        "Write the negative log-likelihood $J$, summed over the examples, as a formula in $w$. "
        r"You may type sigmoid for $\sigma$.",
        f"{n} {up} - {h * x}w",
        {
            "The classes are swapped. Class 1 has the probability σ(z).": f"{n} {up} - {t * x}w",
            "The examples of class 0 count too: each costs −ln(1 − ŷ).": f"{h} {down}",
        },
        rf"Each example costs $\ln(1 + e^z) - yz$, with the logit $z = {x}w$. There are {n}, and "
        rf"their labels add up to {h}. So $J = {n}\ln(1 + e^{{{x}w}}) - {h * x}w$.",
        variables=weight,
        up_to_constant=True,
        name="J",
    )
    derivative = Formula(
        "Differentiate $J$ with respect to $w$.",
        f"{x * n} {p} - {x * h}",
        {
            f"The chain rule also brings in the input, {x}.": f"{n} {p} - {h}",
            "The log has already cancelled the factor ŷ(1 − ŷ).": (
                f"({x * n} {p} - {x * h}) {p} sigmoid(-{x}w)"
            ),
        },
        rf"Each example gives input times error, ${x}(\hat y - y)$, with $\hat y = \sigma({x}w)$. "
        rf"The sum is ${x}({n}\hat y - {h})$, or ${x * n}\sigma({x}w) - {x * h}$.",
        variables=weight,
        is_derivative=True,
        carry=lambda cost: slope_of(cost, "w"),
    )
    estimate = Number(
        "Find the maximum likelihood estimate of $w$.",
        best,
        {
            "That is the best logit. Divide it by the input.": x * best,
            "That is the best prediction ŷ. Which w gives it?": h / n,
        },
        rf"$J$ is convex, and its slope is 0 at $\hat y = \frac{{{h}}}{{{n}}}$. The logit ${x}w$ "
        rf"is the log of the odds, so $w = \frac{{1}}{{{x}}} \ln(\frac{{{h}}}{{{t}}}) "
        rf"= {num(best)}$.",
        name="w, MLE",
        carry=lambda _, derivative: root_of(derivative, "w", -3, 3),
    )
    look = f"At x = {x} the sigmoid's height is the share of class 1, and the loss is the least."
    points = [(x, 1)] * h + [(x, 0)] * t
    return Problem(
        rf"A model with no intercept has $P(y = 1 \mid x) = \sigma(wx)$. Every example has "
        f"$x = {x}$. There are {h} with $y = 1$ and {t} with $y = 0$.",
        *(cost, derivative, estimate),
        see=See("sigmoid_losses", look, weight=best, intercept=0, points=points),
    )


@kind("Where the weight ends", section="When the data are too good", minutes=2)
def separable_data(dice: Dice) -> Problem:
    x, cut, high = sorted(dice.sample(range(-4, 6), 6)), dice.whole(2, 4), dice.whole(0, 1)
    y = [1 - high] * cut + [high] * (6 - cut)
    overlaps, lam = dice.pick((False, 0), (False, 0), (True, 0), (False, dice.pick(0.1, 2)))
    why = f"A boundary at x = {(x[cut - 1] + x[cut]) / 2:g} splits the classes".replace("-", "−")
    if overlaps:
        y[cut - 1], y[cut] = y[cut], y[cut - 1]
        why = "No boundary splits the classes, so a huge weight makes some mistake very costly."
    elif lam:
        why += ", but the penalty grows without limit, so the cost has a minimum."
    else:
        why += ". Doubling w and b then lowers every loss, so the cost has no minimum."
    side = "Class 1 lies towards "
    side += "larger x, so w is positive." if high else "smaller x, so w is negative."
    fates = {
        (True, 1): "It settles at a positive value.",
        (True, 0): "It settles at a negative value.",
        (False, 1): "It is positive, and grows without limit.",
        (False, 0): "It is negative, and falls without limit.",
    }
    settles, points = overlaps or lam > 0, dice.sample(zip(x, y, strict=True))
    right = fates.pop((settles, high))
    wrong = {
        fate: " ".join([why] * (stops != settles) + [side] * (sign != high))
        for (stops, sign), fate in fates.items()
    }
    penalty = (
        rf"plus $\frac{{\lambda}}{{2}} w^2$ with $\lambda = {lam}$" if lam else "with no penalty"
    )
    look = "Read the least possible loss: is there one? See which way the best fit slopes."
    return Problem(
        rf"You fit $P(y = 1 \mid x) = \sigma(wx + b)$ by gradient descent with small steps. The "
        f"cost is the summed negative log-likelihood of these examples, {penalty}."
        + table(["$x$", *(x for x, _ in points)], ["$y$", *(y for _, y in points)]),
        Choice(dice, "What becomes of $w$ if you never stop?", right, wrong, f"{why} {side}"),
        see=None if lam else See("sigmoid_losses", look, points=points, show_best=True),
    )


# How much of x₁², x₁x₂ and x₂² each feature holds. A linear feature holds none.
_QUADRATIC = {
    "$x_1^2$": (1, 0, 0),
    "$x_1 x_2$": (0, 1, 0),
    "$x_2^2$": (0, 0, 1),
    "$x_1^2 + x_2^2$": (1, 0, 1),
}
Addition = tuple[str, ...]


def _pairs_of_features(dice: Dice, c: int, _separates: object) -> list[Addition]:
    features = [*_QUADRATIC, dice.pick("$x_1 + x_2$", f"$x_1 - {c}x_2$")]
    return [tuple(dice.sample(pair)) for pair in itertools.combinations(features, 2)]


@kind("Features that separate", section="Features that bend it", minutes=3, revision=2)
def separating_features(
    dice: Dice, additions: Callable[..., list[Addition]] = _pairs_of_features
) -> Problem:
    c = dice.whole(2, 9)
    rule, logit, needed = dice.pick(
        (f"x_1^2 + x_2^2 > {c}", f"x₁² + x₂² − {c}", (1, 0, 1)),
        (f"x_1^2 + 2x_2^2 < {c}", f"{c} − x₁² − 2x₂²", (1, 0, 2)),
        ("x_1 x_2 < 0", "−x₁x₂", (0, 1, 0)),
        ("(x_1 - 1) x_2 > 0", "x₁x₂ − x₂", (0, 1, 0)),
        (f"x_2 > x_1^2 - {c}", f"x₂ − x₁² + {c}", (1, 0, 0)),
        ("(x_2 - 1)^2 < 4", "3 + 2x₂ − x₂²", (0, 0, 1)),
    )

    def separates(addition: Addition) -> bool:
        rows = [_QUADRATIC.get(feature, (0, 0, 0)) for feature in addition]
        return bool(np.linalg.matrix_rank([*rows, needed]) == np.linalg.matrix_rank(rows))

    can = f"The logit {logit} splits the classes, and it is now linear in the features."
    cannot = f"The boundary is {logit} = 0, and no weighted sum of these features makes that."
    linear = " A feature that is linear in x₁ and x₂ adds nothing to the old weights."
    true, false = {}, {}
    for addition in additions(dice, c, separates):
        if separates(addition):
            true[" and ".join(addition)] = can
        else:
            all_curved = set(addition) <= set(_QUADRATIC)
            false[" and ".join(addition)] = cannot if all_curved else cannot + linear
    return Problem(
        f"Examples cover the whole plane. Their class is 1 where ${rule}$, and 0 elsewhere. A "
        "logistic regression has an intercept and the features $x_1$ and $x_2$.",
        SelectAll(
            dice,
            "Which of these additions, each on its own, make the classes linearly separable?",
            true,
            false,
        ),
    )
