"""Paper problems on least squares."""

import numpy as np

from mlreview_helpers._problems.writing import listed, term
from mlreview_helpers.linear import Objective, fit_least_squares
from mlreview_helpers.practice import (
    Choice,
    Dice,
    Named,
    Number,
    Problem,
    See,
    SelectAll,
    Vector,
    kind,
    num,
    require,
    table,
    vec,
)


def _see_bowl(look: str, x: np.ndarray, y: np.ndarray, w: float, b: float) -> See:
    return See("least_squares_bowl", look, x=x, y=y, slope=w, intercept=b)


@kind("The derivative of the cost", section="The gradient", minutes=1)
def slope_derivative(dice: Dice) -> Problem:
    x = np.array(dice.pick((1, 3), (1, 4), (2, 4), (2, 5), (-1, 2), (-2, 3)))
    w, b = dice.whole(2, 3), dice.whole(1, 5)
    errors = np.array(dice.sample([-3, -2, -1, 1, 2, 3], 2))
    y = w * x + b - errors
    db, dw = Objective(x, y).gradient([b, w])
    look = f"Read ∂J/∂w. Then {'lower' if dw > 0 else 'raise'} the slope a little, and J falls."
    return Problem(
        r"You fit $\hat y = wx + b$ to two points, with the cost "
        r"$J = \frac{1}{2} \sum_n (y_n - \hat y_n)^2$." + table(["$x$", *x], ["$y$", *y]),
        Number(
            rf"What is $\partial J / \partial w$ at $w = {w}$ and $b = {b}$?",
            dw,
            {
                "The sign is reversed. The error in the gradient is ŷ − y, not y − ŷ.": -dw,
                "That is ∂J/∂b. For a weight, multiply each error by its input.": db,
                "That is twice the answer. The 2 from the square cancels the ½ in J.": 2 * dw,
                "That is half of it. J is a sum, not a mean, and its ½ cancels a 2.": dw / 2,
            },
            r"By the chain rule, $\partial J / \partial w = \sum_n x_n (\hat y_n - y_n)$: the 2 "
            "from the square cancels the half, and the derivative of the prediction is the input. "
            rf"The predictions are ${listed(y + errors)}$, so the errors $\hat y - y$ are "
            f"${listed(errors)}$. Multiply each by its input, and add: "
            rf"${x[0]} \cdot {term(errors[0])} + {x[1]} \cdot {term(errors[1])} = {num(dw)}$.",
            name="∂J/∂w",
        ),
        see=_see_bowl(look, x, y, w, b),
    )


@kind("Fit a line by hand", section="The closed form", minutes=4)
def fit_a_line(dice: Dice) -> Problem:
    u = np.array(dice.pick((-2, -1, 0, 1, 2), (-3, -1, 1, 3), (-2, -1, 1, 2), (-3, -1, 0, 1, 3)))
    sign, story = dice.pick(
        (1, "rides, $x$ is the distance and $y$ the time"),
        (1, "seedlings, $x$ is the age and $y$ the height"),
        (-1, "cars, $x$ is the age and $y$ the price"),
    )
    noise = np.array(dice.wholes(-2, 2, len(u)))
    v = sign * dice.whole(1, 3) * u + noise - noise[::-1]  # It adds up to 0: the means are whole.
    x_mean, y_mean, sxx, sxy = dice.whole(1 - u[0], 4), dice.whole(15, 20), u @ u, u @ v
    require(sign * sxy > 0 and 26 * sxy**2 < 25 * sxx * (v @ v))  # Not too near a perfect fit.
    x, y = x_mean + u, y_mean + v
    b, w = fit_least_squares(x, y).parameters
    look = "The line is at the minimum of the cost, where both derivatives are 0."
    return Problem(
        rf"For {len(x)} {story}. Fit $\hat y = wx + b$ by least squares."
        + table(["$x$", *x], ["$y$", *y]),
        Number(
            "What is the slope $w$?",
            w,
            {
                "Those sums are not centred, which fits a line through the origin. Subtract the "
                "means first.": x @ y / (x @ x),
                "That is the reciprocal. Σ(x − x̄)² belongs in the denominator.": 1 / w,
                "You divided by Σ(y − ȳ)². Divide by Σ(x − x̄)².": sxy / (v @ v),
            },
            r"The slope is the sum of the products $(x_n - \bar x)(y_n - \bar y)$, divided by the "
            rf"sum of the squares $(x_n - \bar x)^2$. The means are $\bar x = {x_mean}$ and "
            rf"$\bar y = {y_mean}$. Subtract them, and $x$ becomes ${listed(u)}$ and $y$ becomes "
            f"${listed(v)}$. The products add up to $S_{{xy}} = {sxy}$, and the squares of the "
            f"first list to $S_{{xx}} = {sxx}$. So $w = S_{{xy}}/S_{{xx}} = {num(w)}$.",
            name="slope",
        ),
        Number(
            "What is the intercept $b$?",
            b,
            {
                "You added w times the mean of x. Subtract it.": y_mean + w * x_mean,
                "That is the line's height at the mean of x. The intercept is at x = 0.": y_mean,
                "The means are swapped: w multiplies the mean of x.": x_mean - w * y_mean,
            },
            "With an intercept the residuals add up to zero. "
            r"So the line passes through the means, and $b = \bar y - w \bar x$. That is "
            rf"${y_mean} - {term(w)} \cdot {x_mean} = {num(b)}$.",
            name="intercept",
            carry=lambda w: y_mean - w * x_mean,
        ),
        see=_see_bowl(look, x, y, w, b),
    )


@kind("Solve the normal equations", section="The closed form", minutes=5)
def normal_equations(dice: Dice) -> Problem:
    x = np.array(
        dice.pick((0, 1, 3), (1, 2, 3), (-1, 1, 2), (0, 2, 4), (0, 1, 2, 3), (-1, 0, 1, 2))
    )
    y = np.array(dice.wholes(0, 8, len(x)))
    n, sx, sxx, sy, sxy = len(x), x.sum(), x @ x, y.sum(), x @ y
    det, numerators = n * sxx - sx**2, np.array([sxx * sy - sx * sxy, n * sxy - sx * sy])
    require(numerators.all())
    theta = fit_least_squares(x, y).parameters
    by_diagonal = sy / n, sxy / sxx

    def added(terms: np.ndarray) -> str:
        return f"{' + '.join(map(term, terms))} = {terms.sum()}"

    look = "The normal equations say that both derivatives are 0, and at your line they are."
    return Problem(
        r"Fit $\hat y = b + wx$ by least squares. Row $n$ of the design matrix $A$ is $(1, x_n)$, "
        r"and $\theta = (b, w)$." + table(["$x$", *x], ["$y$", *y]),
        Vector(
            r"Give the four entries of $A^\top A$ as one list, row by row.",
            (n, sx, sx, sxx),
            {
                "The column of ones comes first, so N is at the top left.": (sxx, sx, sx, n),
                "For the last entry, square each x before you add up.": (n, sx, sx, sx**2),
                "The first entry is the sum of N ones, which is N.": (1, sx, sx, sxx),
            },
            r"Each entry is the dot product of two columns of $A$. The first is $N$. The next "
            rf"two are $\sum_n x_n = {added(x)}$, and the last is $\sum_n x_n^2 = {added(x * x)}$. "
            f"That gives ${vec((n, sx, sx, sxx))}$.",
        ),
        Vector(
            r"Give $A^\top y$.",
            (sy, sxy),
            {
                "The column of ones comes first, so the first entry is Σy.": (sxy, sy),
                "Multiply each x by its own y, and then add up.": (sy, sx * sy),
            },
            rf"Its entries are $\sum_n y_n = {added(y)}$ and $\sum_n x_n y_n = {added(x * y)}$. "
            f"That gives ${vec((sy, sxy))}$.",
        ),
        Vector(
            r"Solve the normal equations for $\theta$.",
            theta,
            {
                "The order is (b, w), with the intercept first.": theta[::-1],
                "The inverse of a 2 × 2 matrix divides by its determinant.": numerators,
                "You divided by the diagonal alone. Each equation contains b and w.": by_diagonal,
            },
            rf"$A^\top A \theta = A^\top y$ says that ${n}b + {sx}w = {sy}$ and "
            f"${sx}b + {sxx}w = {sxy}$. Subtract {sx} times the first from {n} times the second: "
            f"${det}w = {numerators[1]}$, so $w = {num(theta[1])}$. The first then gives "
            rf"$b = ({sy} - {sx}w)/{n} = {num(theta[0])}$. So $\theta = {vec(theta)}$.",
            name="θ",
            entries=["intercept, θ0", "slope, θ1"],
            carry=lambda square, right: np.linalg.solve(np.reshape(square, (2, 2)), right),
        ),
        see=_see_bowl(look, x, y, theta[1], theta[0]),
    )


@kind("The gradient in matrices", section="The gradient", minutes=2, revision=2)
def matrix_gradient(dice: Dice) -> Problem:
    # With both layouts, the option that has a transpose in front is right only half of the time.
    return gradient_in_matrices(dice, examples_are_rows=dice.pick(True, False))


def gradient_in_matrices(dice: Dice, examples_are_rows: bool) -> Problem:
    """Revision 1 of `matrix_gradient` always has the examples in the rows."""
    A, w = dice.pick(("A", r"\theta"), ("X", "w"), (r"\Phi", "w"))
    scale, factor, wrong_factor = dice.pick(
        (r"\frac{1}{2}", "", "2"),
        ("", "2", ""),
        (r"\frac{1}{N}", r"\frac{2}{N}", r"\frac{1}{N}"),
        (r"\frac{1}{2N}", r"\frac{1}{N}", r"\frac{2}{N}"),
    )
    design, T = (A, rf"{A}^\top") if examples_are_rows else (rf"{A}^\top", A)
    line, other_line = ("row", "column") if examples_are_rows else ("column", "row")
    error = r"(\hat y - y)"
    right = {"factor": factor, "matrix": T, "error": error}
    slipped = {"factor": wrong_factor, "matrix": design, "error": r"(y - \hat y)"}
    reasons = {
        "factor": "The factor is wrong. Multiply the factor in J by the 2 from the square.",
        "matrix": "The shapes do not fit. There are N errors, and the matrix in front of them has "
        "D columns.",
        "error": "The sign is reversed. The error in the gradient is prediction minus target.",
    }
    names = {
        "factor": "chose a gradient with the wrong constant factor",
        "matrix": "chose a gradient whose shapes do not fit",
        "error": "chose a gradient with the sign reversed",
    }

    def formula(*slips: str) -> str:
        return " ".join(slipped[key] if key in slips else right[key] for key in right).strip()

    # Two slips in every combination, so that comparing the options does not reveal the answer.
    first, second = dice.sample(reasons, 2)
    scaling = f" Times the ${scale}$ in $J$, that is ${formula()}$." if scale else ""
    wrong = {
        f"${formula(*slips)}$": Named(
            " ".join(reasons[slip] for slip in slips), *(names[slip] for slip in slips)
        )
        for slips in ([first], [second], [first, second])
    }
    return Problem(
        rf"A linear model predicts $\hat y = {design} {w}$, where ${A}$ has a {line} for each of "
        f"$N$ examples and $D$ {other_line}s. Its cost is "
        rf"$J = {scale} \lVert y - {design} {w} \rVert^2$. The sign $\top$ marks a transpose.",
        Choice(
            dice,
            f"What is the gradient of $J$ with respect to ${w}$?",
            f"${formula()}$",
            wrong,
            "By the chain rule, the derivative of the squared norm for one parameter is twice "
            f"the dot product of that parameter's {other_line} of ${A}$ with the errors ${error}$. "
            f"Multiplying by ${T}$ takes all those dot products at once, which gives "
            f"$2 {T} {error}$.{scaling}",
        ),
    )


@kind("Change the units", section="Slope and correlation", minutes=2)
def change_of_units(dice: Dice) -> Problem:
    w: float = dice.pick(-4, -3, -2, 2, 3, 4, 6)
    b: float = dice.whole(5, 15)
    k = dice.pick(2, 4, 5, 10)
    change, new, slips, step, working = dice.pick(
        (
            f"Every $x$ is multiplied by {k}",
            (w / k, b),
            {
                "You multiplied the slope. A larger feature needs a smaller weight.": (w * k, b),
                "The intercept stays. Where x is 0, the new feature is 0 too.": (w / k, b / k),
            },
            rf"Each old $x$ is the new one divided by {k}, so replace $x$ by $x/{k}$",
            rf"{w}/{k},\ {b}",
        ),
        (
            f"Every $y$ is multiplied by {k}",
            (w * k, b * k),
            {
                "The intercept changes too, since it is in the units of y.": (w * k, b),
                "You divided. Larger targets need larger predictions.": (w / k, b / k),
            },
            f"Multiply every prediction by {k}",
            rf"{k} \cdot {term(w)},\ {k} \cdot {b}",
        ),
        (
            f"Every $x$ is increased by {k}",
            (w, b - w * k),
            {
                f"The shift is reversed. Each old x is the new one minus {k}.": (w, b + w * k),
                "That is the old line. It moves sideways, so its height at 0 changes.": (w, b),
            },
            rf"Each old $x$ is the new one minus {k}, so replace $x$ by $x - {k}$",
            rf"{w},\ {b} - {term(w)} \cdot {k}",
        ),
        (
            f"Every $y$ is increased by {k}",
            (w, b + k),
            {
                "That is for a shift in x. A shift in y raises the line.": (w, b - w * k),
                "Adding a constant does not change the slope.": (w + k, b + k),
            },
            f"Add {k} to every prediction",
            rf"{w},\ {b} + {k}",
        ),
    )
    return Problem(
        rf"The least-squares line through some points is $\hat y = {w}x + {b}$. {change}, and the "
        "line is fitted again.",
        Vector(
            "Give the new slope and the new intercept, in that order.",
            new,
            {**slips, "The order is reversed. The slope comes first.": new[::-1]},
            "The new best line is the old one, written in the new variables, because that "
            "changes every residual by the same factor or not at all. "
            f"{step}. The new slope and intercept are $({working}) = {vec(new)}$.",
            entries=["slope, a", "intercept"],
        ),
    )


@kind("Swap feature and target", section="Slope and correlation", minutes=2)
def swap_the_variables(dice: Dice) -> Problem:
    w, sxx = dice.pick(-2, -0.5, 0.5, 1.5, 2, 3), dice.pick(8, 12, 20, 40)
    sxy = w * sxx
    syy = w * sxy * dice.pick(1.25, 1.5, 2, 2.5, 4)  # More than the line explains.
    return Problem(
        f"The least-squares line for $y$ from $x$, with an intercept, has the slope ${w}$. The "
        f"sums of squared deviations from the means are $S_{{xx}} = {sxx}$ and "
        f"$S_{{yy}} = {num(syy)}$.",
        Number(
            "Now fit a least-squares line, with an intercept, that predicts $x$ from $y$. By how "
            "much does its prediction change when $y$ grows by 1?",
            sxy / syy,
            {
                "That is the reciprocal, which holds only for points exactly on a line. The new "
                "fit minimises the errors in x, so it is another line.": 1 / w,
                "That is the old slope. Divide Sxy by Syy, since y is now the feature.": w,
                "The sums are swapped. Multiply by Sxx, and divide by Syy.": w * syy / sxx,
            },
            rf"The old slope is $S_{{xy}}/S_{{xx}}$, so $S_{{xy}} = {w} \cdot {sxx} = {num(sxy)}$. "
            "That sum of products does not change when the variables are swapped. A slope "
            "always has the feature's sum of squares in the denominator, so now divide by "
            f"$S_{{yy}} = {num(syy)}$, to get ${num(sxy / syy)}$.",
            name="slope",
        ),
    )


@kind("Properties of the residuals", section="The closed form", minutes=2)
def residual_properties(dice: Dice) -> Problem:
    model = dice.pick("wx + b", "wx")
    true = {
        r"$\sum_n x_n r_n = 0$": "That is the normal equation for w.",
        r"$\sum_n \hat y_n r_n = 0$": "The predictions are a combination of the design matrix's "
        "columns, and the residuals are orthogonal to each column.",
        r"$\sum_n r_n^2 \le \sum_n y_n^2$": "The model could predict 0 everywhere, and the best "
        "fit is no worse than that.",
    }
    false = {
        r"$\sum_n y_n r_n = 0$": "That sum equals Σ r², which is 0 only for a perfect fit.",
        r"$\sum_n x_n^2 r_n = 0$": "x² is not a column of the design matrix.",
        "As many residuals are positive as negative.": "One large residual can balance many "
        "small ones. Least squares does not count them.",
    }
    with_intercept = {
        r"$\sum_n r_n = 0$": "That is the normal equation for an intercept",
        r"The line passes through $(\bar x, \bar y)$.": "That follows from the normal equation for "
        "an intercept",
        r"$\sum_n r_n^2 \le \sum_n (y_n - \bar y)^2$": "The right side is the error of predicting "
        "the mean everywhere. That prediction needs an intercept",
    }
    pool, has = (true, "and this model has one") if "b" in model else (false, "but there is none")
    pool |= {claim: f"{why}, {has}." for claim, why in with_intercept.items()}
    return Problem(
        rf"You fit $\hat y = {model}$ by least squares. The residuals are $r_n = y_n - \hat y_n$, "
        "and a bar marks a mean.",
        SelectAll(dice, "Which must hold, whatever the data?", true, false, shown=5),
    )


@kind("Is the fit unique?", section="When the fit is unique", minutes=3)
def unique_fit(dice: Dice) -> Problem:
    values, c = dice.sample(range(1, 7), dice.pick(3, 4)), dice.whole(2, 5)
    x = sorted((values * 2)[:6])
    true = {
        "$b + w_1 x + w_2 x^2$": "Three different values of x determine a parabola.",
        f"$w_1 x + w_2 (x + {c})$": "Neither of its two columns is a multiple of the other.",
        f"$b + w_1 x^2 + w_2 (x + {c})$": "It is a parabola, and three values of x determine it.",
    }
    enough = "More rows do not help."
    false = {
        f"$b + w_1 x + w_2 ({c}x)$": f"The last column is {c} times the one before. {enough}",
        f"$b + w_1 x + w_2 (x + {c})$": f"The last column is x plus {c} times the ones. {enough}",
        f"$w_1 x + w_2 x^2 + w_3 x(x + {c})$": f"The last column is x² plus {c} times x. {enough}",
    }
    (true if len(values) == 4 else false)["$b + w_1 x + w_2 x^2 + w_3 x^3$"] = (
        f"A cubic needs four different values of x, and there are {len(values)}."
    )
    return Problem(
        f"Six examples have the inputs $x = {listed(x)}$. Each model below predicts $y$, and is "
        "fitted by least squares with no penalty.",
        SelectAll(dice, "For which models are the best parameters unique?", true, false),
    )
