"""Paper problems on losses, costs and nearest neighbours."""

import math

import numpy as np

from ..losses import absolute, best_constant, huber, pinball, squared
from ._kit import (
    POSITIVE,
    PROBABILITY,
    Count,
    Dice,
    Formula,
    Match,
    Number,
    Problem,
    See,
    Sketch,
    Vector,
    kind,
    listed,
    num,
    require,
    root_of,
    table,
    vec,
)


@kind("The best single guess", section="What a loss asks for", minutes=1)
def best_single_guess(dice: Dice) -> Problem:
    usual = dice.sample(range(2, 15), 4)
    y = dice.sample([*usual, 5 * dice.whole(5, 9) - sum(usual) % 5])
    mean, median = best_constant(y, squared), best_constant(y, absolute)
    story, unit = dice.pick(
        ("Five used cars sold for these prices, in thousands", "thousand"),
        ("Five buses were late by these numbers of minutes", "minutes"),
        ("Five repairs took these numbers of hours", "hours"),
    )
    return Problem(
        rf"{story}: ${listed(y)}$. A model predicts the same number $\hat y$ for all of them.",
        Number(
            r"Which $\hat y$ gives the least mean of $\lvert y - \hat y \rvert$?",
            median,
            {
                "That is the mean. Under this loss a far point pulls no harder than a near one, "
                "so you want as many points above as below.": mean,
                "That is the middle of the list as it is written. Sort it first.": y[2],
            },
            f"The absolute loss is least at the median. In order the labels are "
            f"${listed(sorted(y))}$, and the middle one is {num(median)}.",
            name="ŷ, y, median, c",
            unit=unit,
        ),
        Number(
            r"Which $\hat y$ gives the least mean of $(y - \hat y)^2$?",
            mean,
            {"That is the median. Under this loss a point's pull grows with distance.": median},
            rf"The squared loss is least at the mean, $\frac{{{sum(y)}}}{{5}} = {num(mean)}$.",
            name="ŷ, y, mean, c",
            unit=unit,
        ),
        see=See(
            "one_price_for_all",
            "The cost is least at the median. Choose the squared loss, and it moves to the mean.",
            points=[[label] for label in y],
            loss="absolute",
        ),
    )


@kind("The cost of a line", section="What a loss asks for", minutes=4)
def cost_of_predictions(dice: Dice) -> Problem:
    x, w = np.array(sorted(dice.sample(range(7), 4))), dice.pick(-3, -2, 2, 3)
    b, delta = dice.whole(6, 9) if w > 0 else dice.whole(24, 28), dice.pick(2, 3)
    # One residual lies on each piece of the Huber loss.
    r = np.array(dice.sample([dice.pick(-1, 1), dice.pick(-5, -4, 4, 5), *dice.wholes(-3, 3, 2)]))
    y = w * x + b + r
    name, loss, latex = dice.pick(
        ("squared", squared, "r^2"), ("absolute", absolute, r"\lvert r \rvert")
    )
    plain, mixed = loss(r), huber(r, delta=delta)
    is_near, summed = abs(r) <= delta, "That is the sum of the losses. The cost is their mean."
    return Problem(
        rf"The model $\hat y = {w}x + {b}$ is scored on four examples. Its cost is the mean of "
        "their losses." + table(["$x$", *x], ["$y$", *y]),
        Vector(
            r"Give the residuals $r = y - \hat y$, in the order of the table.",
            r,
            {"That is ŷ − y. A residual is positive where the prediction is too low.": -r},
            f"The predictions are ${listed(y - r)}$. Subtract each from its label: ${vec(r)}$.",
            name="r, residuals",
        ),
        Number(
            f"What is the cost under the {name} loss, ${latex}$?",
            plain.mean(),
            {
                summed: plain.sum(),
                "You averaged the residuals first, which lets misses in opposite directions "
                "cancel. Take each one's loss, and then the mean.": loss(r.mean()),
            },
            f"The losses are ${listed(plain)}$, "
            rf"with the mean $\frac{{{num(plain.sum())}}}{{4}} = {num(plain.mean())}$.",
            name="cost, J, loss",
            within=POSITIVE,
            carry=lambda r: loss(r).mean(),
        ),
        Number(
            r"The Huber loss is $r^2/2$ if $\lvert r \rvert \le \delta$, and "
            r"$\delta(\lvert r \rvert - \delta/2)$ "
            rf"otherwise. What is the cost with $\delta = {delta}$?",
            mixed.mean(),
            {
                summed: mixed.sum(),
                "The half is lost: up to δ the loss is r²/2, not r².": (
                    mixed + is_near * mixed
                ).mean(),
                "You used r²/2 throughout. Beyond δ the loss is straight.": squared(r).mean() / 2,
            },
            f"A miss of more than {delta} is on the straight piece. "
            f"The losses are ${listed(mixed)}$, "
            rf"with the mean $\frac{{{num(mixed.sum())}}}{{4}} = {num(mixed.mean())}$.",
            name="cost, J, loss",
            within=POSITIVE,
            carry=lambda r, _: huber(r, delta=delta).mean(),
        ),
        see=See(
            "line_by_hand",
            "The upright segments are the residuals, and “your mean loss” is the cost in (b).",
            **{"x": x, "y": y, "slope": w, "height": w * x.mean() + b, "loss": name},
        ),
    )


@kind("Minimise an unfamiliar loss", section="Squared loss gives the mean", minutes=4)
def unfamiliar_loss(dice: Dice) -> Problem:
    y = np.array(sorted(dice.sample([1, 2, 4, 5, 8, 10], 3)))
    logs, ones, squares = np.log(y).sum(), (1 / y).sum(), (1 / y**2).sum()
    # Each loss is the square of something. That and its derivative are given typed and in LaTeX.
    inner, slope, condition, best, slip = dice.pick(
        (
            ("ln(c) - ln(y)", r"\ln c - \ln y"),
            ("/c", r"\frac{1}{c}"),
            r"$\sum_n (\ln c - \ln y_n) = 0$. "
            rf"That is $3 \ln c = \sum_n \ln y_n$, so $c = \exp({num(logs)}/3)",
            math.exp(logs / 3),
            {"That is ln c. Undo the log.": logs / 3},
        ),
        (
            ("c/y - 1", r"\frac{c}{y} - 1"),
            ("/y", r"\frac{1}{y}"),
            r"$\sum_n (c/y_n - 1)/y_n = 0$. "
            rf"That is $c \sum_n 1/y_n^2 = \sum_n 1/y_n$, so $c = {num(ones)} / {num(squares)}",
            ones / squares,
            {"That solves Σ (c/y − 1) = 0. Each term keeps its inner derivative, 1/y.": 3 / ones},
        ),
        (
            ("1 - y/c", r"1 - \frac{y}{c}"),
            (" y/c^2", r"\frac{y}{c^2}"),
            r"$\sum_n (1 - y_n/c) y_n = 0$. "
            rf"That is $c \sum_n y_n = \sum_n y_n^2$, so $c = \frac{{{y @ y}}}{{{y.sum()}}}",
            y @ y / y.sum(),
            {"That is 1/c: the ratio is upside down.": y.sum() / (y @ y)},
        ),
    )
    return Problem(
        f"A model predicts one number $c > 0$ for the labels ${listed(y)}$. For a label $y$ its "
        rf"loss is $\ell = \left({inner[1]}\right)^2$.",
        Formula(
            r"Differentiate $\ell$ with respect to $c$. Give a formula in $c$ and $y$.",
            f"2({inner[0]}){slope[0]}",
            {
                "The inner derivative is dropped. By the chain rule, multiply by the derivative "
                "of what is in the brackets.": f"2({inner[0]})",
                "The derivative of a square brings down a 2.": f"({inner[0]}){slope[0]}",
            },
            f"What is in the brackets has the derivative ${slope[1]}$. By the chain rule, "
            rf"$\ell$ has the derivative $2\left({inner[1]}\right) \cdot {slope[1]}$.",
            variables={"c": (1, 9), "y": (1, 9)},
            is_derivative=True,
        ),
        Number(
            "Which $c$ gives the least mean loss on the three labels?",
            best,
            {"That is the mean, which minimises (y − c)² and not this loss.": y.mean(), **slip},
            "Add up the derivative over the labels. The sum rises through 0 once, at the minimum. "
            f"Set it to 0, and drop the factors that all terms share: {condition} = {num(best)}$.",
            name="c",
            within=POSITIVE,
            carry=lambda slope: root_of(lambda c: sum(slope(c=c, y=one) for one in y), "c", 1, 10),
        ),
    )


@kind("Too few or too many", section="Pinball loss gives a quantile", minutes=3)
def unequal_costs_quantile(dice: Dice) -> Problem:
    y = dice.sample(range(10, 46), n := dice.pick(7, 9))
    short, spare = dice.sample(dice.pick((3, 1), (4, 1), (5, 1), (6, 2), (8, 2)))
    who, thing = dice.pick(("baker", "cake"), ("florist", "bouquet"), ("canteen", "meal"))
    tau = short / (short + spare)
    best, place = best_constant(y, pinball, quantile=tau), math.ceil(tau * n)
    return Problem(
        f"A {who} makes the same number of {thing}s every day. Each {thing} too few costs "
        f"{short}, and each one left over costs {spare}. On {n} days the demand was "
        f"{', '.join(map(str, y))}.",
        Number(
            r"The pinball loss charges $\tau$ for each unit that a guess is too low, and "
            r"$1 - \tau$ for each unit too high. Which $\tau$ gives the same ratio of costs?",
            tau,
            {
                "The costs are swapped. τ is the charge for making too few.": 1 - tau,
                "That is the ratio τ/(1 − τ). Divide by the sum of the costs.": short / spare,
            },
            rf"Scale the two costs to add up to 1: $\tau = \frac{{{short}}}{{{short} + {spare}}} "
            f"= {num(tau)}$.",
            name="τ",
            within=PROBABILITY,
        ),
        Count(
            f"How many {thing}s a day would have given the least mean cost on those days?",
            best,
            {
                "That is the quantile from the wrong end. Lean towards the cheaper mistake.": (
                    best_constant(y, pinball, quantile=1 - tau)
                ),
                "That is the median, which is best when the two costs are equal.": np.median(y),
                "You rounded τN down. The cost is still falling there.": sorted(y)[place - 2],
            },
            rf"The best guess is the $\tau$ quantile. Here $\tau N = {num(tau * n)}$, which rounds "
            f"up to {place}. In rising order the demands are {', '.join(map(str, sorted(y)))}, "
            f"and number {place} is {num(best)}.",
            name="ŷ, y",
            carry=lambda tau: best_constant(y, pinball, quantile=tau),
        ),
        see=See(
            "one_price_for_all",
            "The prices are your demands. The cost is least at your answer, not at the median.",
            **{"points": [[label] for label in y], "loss": "pinball", "quantile": tau},
        ),
    )


@kind("Nearest neighbours and units", section="Two kinds of model", minutes=4)
def neighbours_and_units(dice: Dice) -> Problem:
    first, second, label = dice.pick(
        ("age, years", "mileage, thousand km", "price"),
        ("km to the centre", "area, m²", "rent"),
        ("hours of sun", "humidity, %", "sales"),
    )
    query, k = np.array([dice.whole(5, 7), 10 * dice.whole(5, 6)]), dice.pick(1, 2)
    steps = np.column_stack([dice.sample(range(-4, 5), 4), dice.sample([-3, -2, -1, 1, 2, 3], 4)])
    offsets, y = steps * [1, 10], np.array(dice.sample(range(6, 25), 4))
    raw, scaled = (offsets**2).sum(axis=1), (steps**2).sum(axis=1)
    require(all(np.sort(one)[k - 1] < np.sort(one)[k] for one in (raw, scaled)))
    before, after = (y[one <= np.sort(one)[k - 1]] for one in (raw, scaled))
    require(before.sum() != after.sum())

    def predict(prompt: str, gaps: np.ndarray, near: np.ndarray, slips: dict[str, float]) -> Number:
        squares, (across, up) = (gaps**2).sum(axis=1), abs(gaps[0])
        found = f"The nearest two have the labels {near[0]} and {near[-1]}, whose mean is"
        return Number(
            prompt,
            near.mean(),
            {
                **slips,
                "That is the sum of their labels. Average them.": near.sum() if k > 1 else None,
            },
            f"The first row's squared distance is ${across}^2 + {up}^2 = {squares[0]}$. "
            f"Row by row, they are ${listed(squares)}$. "
            f"{found if k > 1 else 'The nearest has the label'} {num(near.mean())}.",
            name="ŷ, y, prediction",
        )

    rule = f"mean label of its $k = {k}$ nearest examples"
    rule = rule if k > 1 else "label of its nearest example ($k = 1$)"
    unused = "Do not rescale yet. As the features stand, the second one dominates the distance."
    ignored = "That is the answer on the old scale. A change of unit changes who is near."
    return Problem(
        f"Predict the {label} at the point ({query[0]}, {query[1]}) as the {rule}, by Euclidean "
        "distance." + table([first, second, label], *np.column_stack([query + offsets, y])),
        predict("Use the two features as they are.", offsets, before, {unused: after.mean()}),
        predict(
            "Divide the second feature by 10, in both the table and the point, and predict again.",
            *(steps, after, {ignored: before.mean()}),
        ),
    )


@kind("Match losses to their graphs", section="What a loss asks for", minutes=2)
def loss_graphs(dice: Dice) -> Problem:
    r, high, delta = np.linspace(-4, 4, 41), dice.pick(0.7, 0.75, 0.8, 0.9), dice.pick(1, 1.5)

    def graph(words: str, loss: np.ndarray) -> Sketch:
        return Sketch(words, ("residual r", -4, 4), ("loss", 0, 5), curves=[(r, loss)])

    even = {
        "The squared loss": (
            graph("a narrow bowl that grows ever steeper", squared(r)),
            "r² is a parabola, whose slope grows without limit.",
        ),
        "The absolute loss": (
            graph("a V with equally steep arms", absolute(r)),
            "It has a corner at 0, and charges both directions alike.",
        ),
        rf"The Huber loss with $\delta = {delta}$": (
            graph("a rounded bottom between two straight arms", huber(r, delta=delta)),
            "It is a parabola up to δ, and straight beyond.",
        ),
    }
    tilted = {
        rf"The pinball loss with $\tau = {num(tau)}$": (
            graph(f"a V that is steeper on the {side}", pinball(r, quantile=tau)),
            f"With τ {size} 1/2, a guess that is too {dear} costs more, and there r is {sign}.",
        )
        for tau, side, size, dear, sign in (
            (high, "right", "above", "low", "positive"),
            (1 - high, "left", "below", "high", "negative"),
        )
    }
    return Problem(
        r"Each picture shows a loss against the residual $r = y - \hat y$. A pinball loss "
        r"is named by the quantile $\tau$ that minimises it.",
        Match(dice, "Which picture is which?", dict(dice.sample(even.items(), 2)) | tilted),
    )


@kind("The size of a linear model", section="What the computer sees", minutes=1)
def image_model_size(dice: Dice) -> Problem:
    height, width = dice.sample([8, 10, 16, 20, 32, 50], 2)
    outputs, features = dice.whole(2, 5), 3 * height * width
    return Problem(
        f"A model predicts {outputs} numbers from a colour image of {height} × {width} pixels, "
        r"with 3 channels. Each prediction is a separate $w^\top x + b$.",
        Count(
            "How many parameters does it have in all?",
            total := outputs * (features + 1),
            {
                "The intercepts are left out. They are parameters too.": outputs * features,
                "That has one intercept in all. Each output has its own.": outputs * features + 1,
                "That is for one output. Each has its own weights.": features + 1,
                "The channels are left out. Each pixel is three features.": (
                    outputs * (height * width + 1)
                ),
            },
            rf"There are $3 \cdot {height} \cdot {width} = {features}$ features. Each output has a "
            rf"weight for each, and an intercept: ${outputs} \cdot ({features} + 1) = {total}$.",
        ),
    )
