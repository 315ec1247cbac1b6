"""Paper problems on logistic regression."""

from typing import Any

import numpy as np

from mlreview_helpers._problems.parts.formulas import root_of, slope_of
from mlreview_helpers._problems.parts.quantities import POSITIVE
from mlreview_helpers._problems.writing import frac, listed, sum_of, term
from mlreview_helpers.logistic import sigmoid, softplus
from mlreview_helpers.practice import (
    Choice,
    Count,
    Dice,
    Formula,
    Match,
    Named,
    Number,
    Problem,
    See,
    Seldom,
    Sketch,
    Vector,
    kind,
    num,
    require,
    table,
    vec,
)

_MIXED_LABELS = "confused the formulas for the labels 0 and 1 with those for ±1"


def _logit(w1: float, w2: float, b: float) -> str:
    return f"$z = {sum_of((w1, 'x_1'), (w2, 'x_2'), (b, ''))}$"


_STORIES = (  # Class 1, the feature, the sign of its weight, and short names of the classes.
    ("a student passes", "hours of revision", 1, ("fail", "pass")),
    ("an email is spam", "links in the email", 1, ("not spam", "spam")),
    ("a borrower fails to repay", "years in the same job", -1, ("repaid", "not repaid")),
    ("a seed grows", "years in storage", -1, ("does not grow", "grows")),
)


def _see_sigmoid(
    look: str, classes: tuple[str, str] = ("y = 0", "y = 1"), feature: str = "x", **start: Any
) -> See:
    return See("sigmoid_losses", look, classes=classes, feature=feature, **start)


@kind("Probability and odds", section="From odds to the sigmoid", minutes=1)
def logistic_probability(dice: Dice) -> Problem:
    event, feature, sign, classes = dice.pick(*_STORIES)
    w, b, x = sign * dice.pick(0.5, 1, 1.5), -sign * dice.whole(1, 4), dice.whole(2, 4)
    z = w * x + b
    require(0 < abs(z) <= 3)
    p, odds = float(sigmoid(z)), np.exp(z)
    look = f"Read the height of the sigmoid at x = {x}."
    return Problem(
        f"A logistic regression predicts whether {event} (class 1) from $x$, the number of "
        f"{feature}. Its weight is $w = {num(w)}$ and its intercept is $b = {b}$. Take $x = {x}$.",
        Number(
            "What probability does it give to class 1?",
            p,
            {
                "That is the probability of class 0. Class 1 has 1/(1 + exp(−z)).": 1 - p,
                "That is the odds. A probability is odds/(1 + odds).": odds,
                "That is the logit. Apply the sigmoid to it.": z,
                "You left out the intercept. The logit is wx + b.": sigmoid(w * x),
            },
            "The probability of class 1 is the sigmoid of the logit $z = wx + b$. Here "
            rf"$z = {num(w)} \cdot {x} + {term(b)} = {num(z)}$, so the probability is "
            rf"$\frac{{1}}{{1 + \exp({num(-z)})}} = {num(p)}$.",
            name="probability",
        ),
        Number(
            f"What are the odds that {event}, as one number?",
            odds,
            {
                "That is the probability p. The odds are p/(1 − p).": p,
                "That is (1 − p)/p, the odds of class 0. Use p/(1 − p).": 1 / odds,
                "That is the log-odds. The odds are e to that power.": z,
            },
            "The odds are the probability of class 1 divided by that of class 0. The logit is "
            rf"their logarithm, so the odds are $\exp({num(z)}) = {num(odds)}$.",
            name="odds",
            carry=lambda p: p / (1 - p),
        ),
        see=_see_sigmoid(look, classes, feature, weight=w, intercept=b, points=[(x, 0), (x, 1)]),
    )


@kind("The logistic loss and one update", section="No closed form, so walk downhill", minutes=5)
def logistic_update(dice: Dice) -> Problem:
    x, y = np.array(dice.sample([-2, -1, 1, 2, 3], 2)), np.array(dice.sample([0, 1]))
    b, w, eta = dice.whole(-1, 1), dice.pick(-1, -0.5, 0.5, 1), dice.pick(0.1, 0.2, 0.5)
    theta = np.array([b, w])
    z = w * x + b
    negative_label = dice.pick(0, -1)
    require(z.all() and z[0] != z[1])  # Otherwise a slip would give the right cost.
    A, p, s = np.array([[1, 1], x]), sigmoid(z), 2 * y - 1
    slopes = A @ (p - y)
    after = theta - eta * slopes
    # Where terms nearly cancel, three digits on the way would miss the answer by more than 1%.
    require((abs(slopes) > (0.02, 0.26)).all() and (abs(after) > (0.01, 0.51 * eta)).all())
    total, (p1, p2) = softplus(-s * z).sum(), np.where(y, p, 1 - p)
    miscoded = "ln(1 + exp(−yz)) needs the labels ±1, but you used the label 0."
    if negative_label:
        miscoded = "The cross-entropy and softplus forms need the labels 0 and 1, not a −1."
    cost = Number(
        "What is the cost $J$?",
        total,
        {
            "That is the mean. This cost is the sum.": total / 2,
            Named(miscoded, _MIXED_LABELS): (
                softplus(z) - s * z if negative_label else softplus(-y * z)
            ).sum(),
            "You took the probabilities of the wrong classes.": softplus(s * z).sum(),
        },
        "The loss of an example is minus the log of the probability of its true class. "
        rf"The logits $z = wx + b$ are ${listed(z)}$. The predictions $\hat y = \sigma(z)$ are "
        rf"${listed(p)}$. The true class has the probability $\hat y$ if its label is 1, and "
        rf"$1 - \hat y$ otherwise. The cost is the sum of the two losses, so it is "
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
            "The derivative of the log cancels the factor ŷ(1 − ŷ).": A @ ((p - y) * p * (1 - p)),
            Named(
                "The error ŷ − y needs the labels 0 and 1, but you used the label −1.",
                _MIXED_LABELS,
            ): (A @ (p - s) if negative_label else None),
            Named("You left out the example with y = 0. It has the error ŷ − 0.", _MIXED_LABELS): (
                None if negative_label else A @ (y * (p - y))
            ),
        },
        r"The derivative of one loss with respect to its logit is the error $\hat y - y$, where "
        + ("the label −1 must be written as 0. " if negative_label else "the label is 0 or 1. ")
        + "By the chain rule, multiply it by 1 for $b$ and by $x$ for $w$, and sum over the "
        f"examples. The errors are ${listed(p - y)}$. For $b$, "
        f"take their sum, ${num(slopes[0])}$. For $w$, first multiply each by its $x$: "
        f"${listed(x * (p - y))}$. Their sum is ${num(slopes[1])}$. That gives ${vec(slopes)}$.",
        entries=["∂J/∂b, b", "∂J/∂w, w"],
    )
    step = Vector(
        rf"Give $(b, w)$ after one step of gradient descent on this sum, with $\eta = {eta}$.",
        after,
        {
            "You added the gradient, which increases the cost. Subtract it.": theta + eta * slopes,
            "That is a step on the mean. On the sum, do not divide by N.": theta - eta * slopes / 2,
        },
        "The cost increases in the direction of the gradient, so a step subtracts the learning "
        "rate times the gradient. The cost is a sum, so we do not divide by the number of "
        rf"examples. The new $(b, w)$ is ${vec(theta)} - {eta} \cdot {vec(slopes)}$, which "
        f"is ${vec(after)}$.",
        name="θ",
        entries=["b, intercept", "w, slope"],
        carry=lambda _, slopes: theta - eta * np.array(slopes),
    )
    look = "Compare the total loss with your J."
    points = np.column_stack([x, y]).tolist()
    question = (
        rf"A model has $P(y = 1 \mid x) = \sigma(wx + b)$, with $b = {b}$ and $w = {w}$. Its cost "
        "$J$ is the negative log-likelihood, in natural logs, summed over these two examples."
        + table(["$x$", *x], ["$y$", *np.where(y, 1, negative_label)])
    )
    see = _see_sigmoid(look, weight=w, intercept=b, points=points)
    return Problem(question, cost, gradient, step, see=see)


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
            "The signs are wrong. Solving wu + b = 0 gives u = −b/w.": b / w,
            "Only a boundary with no intercept passes through the origin.": [0, 0],
            "You divided the weight by the intercept. Divide −b by the weight.": -w / b,
        },
        "On the decision boundary both classes are equally probable, so the logit is 0. Put each "
        f"of the two points into the logit. Then ${sum_of((w[0], 'u'), (b, ''))} = 0$ and "
        f"${sum_of((w[1], 'v'), (b, ''))} = 0$, which gives $(u, v) = {vec(-b / w)}$.",
        entries=["u, x1, x", "v, x2, y"],
    )
    mistakes = Count(
        "How many of the examples does it misclassify?",
        wrong,
        {
            "That is how many are correct. It predicts class 1 where z is above 0.": 5 - wrong,
            "That is the count with the intercept left out of z.": (
                None if without_b in (wrong, 5 - wrong) else without_b
            ),
        },
        f"The logits are ${listed(z)}$. The model predicts class 1 where the logit is positive, "
        f"so its predictions are ${listed(z > 0)}$. The number that differ from $y$ is {wrong}.",
    )
    w1, w2 = 0.5 * w * X.std(axis=0) / z.mean()
    look = "The left panel shows this boundary. The demo uses rescaled weights that give it too."
    question = (
        f"A logistic regression has the logit {_logit(w[0], w[1], b)} for class 1, and predicts "
        "the more probable class." + table(["$x_1$", *X[:, 0]], ["$x_2$", *X[:, 1]], ["$y$", *y])
    )
    see = See("logistic_training", look, x=X, y=y, w1=w1, w2=w2, step=0)
    return Problem(question, crossings, mistakes, see=see)


@kind("Match logits to boundaries", section="The boundary is straight", minutes=3)
def boundary_pictures(dice: Dice) -> Problem:
    u, v = dice.pick(-3, -2, 2, 3), dice.pick(-3, -2, -1, 1, 2, 3)
    ends = np.array([-4, 4])
    grid = np.mgrid[-3.5:4, -3.5:4].reshape(2, -1)
    items = {}
    for side, shift in dice.sample([(side, shift) for side in (-1, 1) for shift in (-1, 0, 1)], 4):
        w1, w2, b = side * v, side * u, -side * shift * u * v
        through = f"({shift * u}, 0) and (0, {shift * v})" if shift else f"(0, 0) and ({u}, {-v})"
        through = through.replace("-", "−")
        where = "above" if w2 > 0 else "below"
        x1, x2 = grid[:, w1 * grid[0] + w2 * grid[1] + b > 0]
        picture = Sketch(
            f"A straight line through {through}, with dots {where} it.",
            ("x₁", -4, 4),
            ("x₂", -4, 4),
            curves=[(ends, -(w1 * ends + b) / w2), ([0, 0], ends)],
            dots=[(x1, x2)],
        )
        reason = f"Its logit is 0 at {through}. The weight of x₂ is "
        reason += f"{'positive' if w2 > 0 else 'negative'}, so class 1 lies {where} the line."
        items[_logit(w1, w2, b)] = picture, reason
    return Problem(
        "Four logistic regressions each have a logit $z$ for class 1. In each picture the solid "
        "line is a decision boundary, and dots cover the side where class 1 is predicted. The "
        "dashed line is $x_1 = 0$.",
        Match(dice, "Match each logit to its picture.", items),
    )


@kind("What a weight means", section="From odds to the sigmoid", minutes=2)
def odds_after_a_change(dice: Dice) -> Problem:
    event, feature, sign, _ = dice.pick(*_STORIES)
    w, rise = sign * dice.pick(0.3, 0.4, 0.6, 0.7), dice.whole(2, 3)
    p = dice.pick(0.2, 0.25, 0.4, 0.6, 0.75, 0.8)
    factor, before = np.exp(w * rise), p / (1 - p)
    odds = before * factor
    return Problem(
        f"A logistic regression says that {event} with probability {p}. The number of {feature} "
        f"has the weight ${w}$. That number now increases by {rise}, and the other features do "
        "not change.",
        Number(
            "By what factor are the odds multiplied?",
            factor,
            {
                "That is added to the log-odds. The factor is e to that power.": w * rise,
                "That is for an increase of 1. Multiply w by the increase first.": np.exp(w),
            },
            "The log-odds are linear in the features, so they change by the weight times the "
            "increase. Adding a number to the log-odds multiplies the odds by $e$ to that power. "
            rf"Here the change is ${w} \cdot {rise} = {num(w * rise)}$, so the factor is "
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
            "The factor multiplies the odds, so convert the probability to odds first: "
            f"${frac(p, 1 - p)} = {num(before)}$. Multiplied by the factor, they are "
            rf"${num(odds)}$. A probability is the odds divided by one plus the odds, so it is "
            rf"$\frac{{{num(odds)}}}{{1 + {num(odds)}}} = {num(after)}$.",
            name="probability",
            carry=lambda factor: before * factor / (1 + before * factor),
        ),
    )


@kind("Derive a logistic MLE", section="The gradient", minutes=6)
def derive_logistic_mle(dice: Dice) -> Problem:
    (h, t), x = dice.sample(range(2, 8), 2), dice.whole(2, 4)
    n = h + t
    best = np.log(h / t) / x
    variables = {"w": (-1.0, 1.0)}
    # The loss of an example of class 0, that of class 1, and the prediction.
    loss0, loss1, p = f"ln(1 + exp({x}w))", f"ln(1 + exp(-{x}w))", f"sigmoid({x}w)"
    cost = Formula(
        "Write the negative log-likelihood $J$, summed over the examples, as a formula in $w$. "
        r"You may type sigmoid for $\sigma$.",
        f"{n} {loss0} - {h * x}w",
        {
            "The classes are swapped. Class 1 has the probability σ(z).": f"{n} {loss0} - {t * x}w",
            "You left out the examples of class 0. Each adds −ln(1 − ŷ).": f"{h} {loss1}",
        },
        "The labels are independent, so the negative log-likelihood is a sum over the examples. "
        r"An example with $y = 1$ adds $-\ln \sigma(z)$, and one with $y = 0$ adds "
        r"$-\ln(1 - \sigma(z))$. Both cases equal $\ln(1 + e^z) - yz$. Every example has the logit "
        rf"$z = {x}w$. There are {n} examples, and their labels add up to {h}. "
        rf"So $J = {n}\ln(1 + e^{{{x}w}}) - {h * x}w$.",
        variables=variables,
        up_to_constant=True,
        name="J",
    )
    derivative = Formula(
        "Differentiate $J$ with respect to $w$.",
        f"{x * n} {p} - {x * h}",
        {
            f"The chain rule also gives the factor {x}, the input.": f"{n} {p} - {h}",
            "The derivative of the log cancels the factor ŷ(1 − ŷ).": (
                f"({x * n} {p} - {x * h}) {p} sigmoid(-{x}w)"
            ),
        },
        r"The derivative of $\ln(1 + e^z) - yz$ with respect to $z$ is $\hat y - y$, where "
        rf"$\hat y = \sigma({x}w)$. By the chain rule, multiply it by {x}, the derivative of $z$ "
        rf"with respect to $w$. All {n} examples have the same $\hat y$, and their labels add up "
        rf"to {h}. So the sum is ${x}({n}\hat y - {h})$, or ${x * n}\sigma({x}w) - {x * h}$.",
        variables=variables,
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
        "$J$ is convex, so a point where its derivative is 0 is the global minimum. The derivative "
        rf"is 0 when $\hat y = {frac(h, n)}$, the fraction of examples in class 1. The odds are "
        f"then ${frac(h, t)}$. The logit ${x}w$ is the logarithm of the odds, so "
        rf"$w = {frac(1, x)} \ln({frac(h, t)}) = {num(best)}$.",
        name="w, MLE",
        carry=lambda _, derivative: root_of(derivative, "w", -3, 3),
    )
    look = f"At x = {x} the sigmoid equals the fraction of class 1, and the loss is smallest."
    points = [(x, 1)] * h + [(x, 0)] * t
    question = (
        rf"A model with no intercept has $P(y = 1 \mid x) = \sigma(wx)$. Every example has "
        f"$x = {x}$. There are {h} with $y = 1$ and {t} with $y = 0$."
    )
    see = _see_sigmoid(look, weight=best, intercept=0, points=points)
    return Problem(question, cost, derivative, estimate, see=see)


@kind("The weight after long training", section="When the data are too good", minutes=2)
def separable_data(dice: Dice) -> Problem:
    x, cut, high = sorted(dice.sample(range(-4, 6), 6)), dice.whole(2, 4), dice.whole(0, 1)
    y = [1 - high] * cut + [high] * (6 - cut)
    overlaps, lam = dice.pick((False, 0), (False, 0), (True, 0), (False, dice.pick(0.1, 2)))
    why = f"A boundary at x = {(x[cut - 1] + x[cut]) / 2:g} separates the classes".replace("-", "−")
    if overlaps:
        y[cut - 1], y[cut] = y[cut], y[cut - 1]
        why = (
            "No boundary separates the classes. A very large weight would give a misclassified "
            "example a very large loss, so the cost has a minimum."
        )
        missed = "expected the weight to grow without limit, although the classes overlap"
    elif lam:
        why += ", but the penalty grows without limit, so the cost has a minimum."
        missed = "expected the weight to grow without limit, although it has a penalty"
    else:
        why += ". Doubling w and b then lowers every loss, so the cost has no minimum."
        missed = "expected the weight to converge for separable classes with no penalty"
    side = "Class 1 lies mostly at "
    side += "larger x, so w is positive." if high else "smaller x, so w is negative."
    outcomes = {
        (True, 1): "It converges to a positive value.",
        (True, 0): "It converges to a negative value.",
        (False, 1): "It is positive, and grows without limit.",
        (False, 0): "It is negative, and decreases without limit.",
    }
    has_minimum = overlaps or lam > 0
    points = dice.sample(zip(x, y, strict=True))
    right = outcomes.pop((has_minimum, high))
    wrong = {}
    for (converges, sign), outcome in outcomes.items():
        faults = {why: missed} if converges != has_minimum else {}
        if sign != high:
            faults[side] = "gave the weight the wrong sign"
        wrong[outcome] = Named(" ".join(faults), *faults.values())
    penalty = (
        rf"plus $\frac{{\lambda}}{{2}} w^2$ with $\lambda = {lam}$" if lam else "with no penalty"
    )
    look = "Check whether the loss has a minimum, and whether the best fit increases or decreases."
    return Problem(
        rf"You fit $P(y = 1 \mid x) = \sigma(wx + b)$ by gradient descent with small steps. The "
        f"cost is the summed negative log-likelihood of these examples, {penalty}."
        + table(["$x$", *(x for x, _ in points)], ["$y$", *(y for _, y in points)]),
        Choice(dice, "What happens to $w$ if you never stop?", right, wrong, f"{why} {side}"),
        see=None if lam else _see_sigmoid(look, points=points, show_best=True),
    )
