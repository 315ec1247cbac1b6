"""Paper problems on the design matrix: its entries, and the space that its columns span."""

import numpy as np

from mlreview_helpers._problems.writing import term
from mlreview_helpers.practice import (
    Choice,
    Derivation,
    Dice,
    Number,
    Problem,
    Vector,
    kind,
    num,
    require,
    table,
    vec,
)

# The powers of x₁ and of x₂ in each basis function.
_CURVED = {"x_1^2": (2, 0), "x_1 x_2": (1, 1), "x_2^2": (0, 2)}
_POWERS = {"x_1": (1, 0), "x_2": (0, 1), **_CURVED}
# Any two of these give all the linear functions of x₁ and x₂.
_LINEAR = ("x_1", "x_2", "x_1 + x_2", "x_1 - x_2")


def _inner_product(u: np.ndarray, v: np.ndarray) -> str:
    return " + ".join(rf"{term(a)} \cdot {term(b)}" for a, b in zip(u, v, strict=True))


@kind("A row of the design matrix", section="Curves", minutes=2)
def design_matrix_of_a_curve(dice: Dice) -> Problem:
    bases = [dice.pick("x_1", "x_2"), *dice.sample(_CURVED, 2)]
    x = np.array(dice.sample([-4, -3, -2, 2, 3, 5], 2))
    row = np.array([1, *(np.prod(x ** np.array(_POWERS[basis])) for basis in bases)])
    theta = np.array(dice.sample([-3, -2, -1, 2, 3, 4], 4))
    terms = " + ".join(rf"\theta_{d} {basis}" for d, basis in enumerate(bases, 1))
    return Problem(
        rf"The model $\hat y = \theta_0 + {terms}$ is written as $\hat y = A\theta$, where the "
        f"design matrix $A$ has a row for each example. One example has $x_1 = {x[0]}$ and "
        f"$x_2 = {x[1]}$.",
        Vector(
            "Give the row of $A$ for this example, in the order of the parameters.",
            row,
            {
                "The intercept is multiplied by 1, so the first entry is 1.": [0, *row[1:]],
                "The intercept is the first parameter, so its 1 comes first.": [*row[1:], 1],
            },
            "Each entry is the number that multiplies one parameter, and the intercept is "
            f"multiplied by 1. So the row is $(1, {', '.join(bases)})$. Substituting the "
            f"features gives ${vec(row)}$.",
        ),
        Number(
            rf"What does the model predict for this example if $\theta = {vec(theta)}$?",
            row @ theta,
            {
                "You left out the intercept.": row[1:] @ theta[1:],
                "You added the row's entries. Multiply each by its parameter first.": row.sum(),
            },
            "The model is linear in its parameters, so a prediction is the inner product of the "
            f"row and the parameters: ${_inner_product(row, theta)} = {row @ theta}$.",
            name="y, prediction",
            carry=lambda row: np.dot(row, theta),
        ),
    )


@kind("Project the targets", section="Least squares as a projection", minutes=4)
def project_the_targets(dice: Dice) -> Problem:
    x, y = dice.whole(-2, 3, 3), dice.whole(-5, 7, 3)
    require(np.count_nonzero(x) == 3 and x @ y != 0 and 2 * (x @ y) % (x @ x) == 0)
    w = x @ y / (x @ x)
    fitted, residuals = w * x, y - w * x
    require(residuals.any())
    return Problem(
        r"You fit $\hat y = wx$ by least squares, with no intercept. Treat each row of the table "
        "as a vector with three entries." + table(["$x$", *x], ["$y$", *y]),
        Vector(
            "Give the orthogonal projection of $y$ onto the line that $x$ spans.",
            fitted,
            {
                "That projects x onto y. The result must be a multiple of x.": x @ y / (y @ y) * y,
                "Divide by xᵀx too, because x does not have length 1.": (x @ y) * x,
                "That is the part of y that is orthogonal to x.": residuals,
            },
            r"The projection is the multiple $wx$ for which $y - wx$ is orthogonal to $x$. That "
            r"condition is the normal equation $x^\top (y - wx) = 0$. So divide $x^\top y$ by "
            rf"$x^\top x$: $w = \frac{{{_inner_product(x, y)}}}{{{x @ x}}} = {num(w)}$. The "
            f"projection is the vector of predictions, $w$ times $x$, or ${vec(fitted)}$.",
        ),
        Vector(
            "Give the vector of residuals, targets minus predictions.",
            residuals,
            {
                "The sign is reversed. Subtract the predictions from the targets.": -residuals,
                "Subtract the projection of y, and not x itself.": y - x,
            },
            "The residuals are the part of $y$ that no multiple of $x$ can fit, so they are "
            f"orthogonal to $x$. They are ${vec(y)} - {vec(fitted)} = {vec(residuals)}$.",
            carry=lambda fitted: y - fitted,
        ),
    )


@kind("Compare two training errors", section="Least squares as a projection", minutes=2)
def compare_training_errors(dice: Dice) -> Problem:
    a_wins, b_wins, equal, unknown = options = (
        "Model P can have the lower error, but model Q cannot.",
        "Model Q can have the lower error, but model P cannot.",
        "The two errors are equal on all data sets.",
        "Each model has the lower error on some data sets.",
    )
    right, curved = dice.pick(*options), dice.sample(_CURVED)
    linear = dice.sample(_LINEAR)
    first, size = [*linear[:2], curved[0]], dice.whole(1, 2)
    spans = (
        f"Every weighted sum of $x_1$ and $x_2$ can be made from ${linear[0]}$ and ${linear[1]}$. "
        if set(linear[:2]) != {"x_1", "x_2"}
        else "A feature that is a weighted sum of $x_1$ and $x_2$ adds nothing to these two. "
    )
    if right == equal:
        second = [*linear[size : size + 2], curved[0]]
        why = "So each model can make every prediction of the other, and the errors are equal."
    elif right == unknown:
        second = [*linear[2 : 2 + size], curved[1]]
        why = (
            f"But only one model can fit $y = {curved[0]}$ exactly, and only the other can fit "
            f"$y = {curved[1]}$. So the data decide, whatever the number of features is."
        )
    else:
        second = dice.pick(linear[1:3], [linear[2], curved[0]], linear[1:])
        larger, smaller = "PQ" if right == a_wins else "QP"
        why = (
            f"So {larger} can make every prediction of {smaller}, and its error is never higher. "
            f"{smaller} cannot make every prediction of {larger}, so its error can be higher."
        )
    if right == b_wins or (right != a_wins and dice.pick(True, False)):
        first, second = second, first
    wrong = {
        a_wins: "For that, P must be able to make every prediction of Q, and some others too.",
        b_wins: "For that, Q must be able to make every prediction of P, and some others too.",
        equal: "For that, each model must be able to make every prediction of the other.",
        unknown: "For that, each model must be able to make predictions that the other cannot.",
    }
    del wrong[right]
    P, Q = (", ".join(f"${feature}$" for feature in model) for model in (first, second))
    return Problem(
        "Two linear models are fitted to the same data by least squares, each with an intercept "
        f"and no penalty. Model P has the features {P}. Model Q has the features {Q}.",
        Choice(
            dice,
            "What can you say about their mean squared errors on the training set?",
            right,
            wrong,
            "A model can predict any weighted sum of its features, plus a constant. Least squares "
            f"finds the best of these, so compare what the models can predict. {spans}{why}",
        ),
    )


@kind("The normal equations from means and variances", section="The closed form", minutes=4)
def derive_normal_equations_from_moments(dice: Dice) -> Problem:
    symbols = {
        "x": "N",
        "y": "N",
        "m": "= 1/N sum_n x_n",
        "t": "= 1/N sum_n y_n",
        "v": "= 1/N sum_n (x_n - m)^2",
        "c": "= 1/N sum_n (x_n - m) (y_n - t)",
    }
    row, position, corner = dice.pick(
        ("(1, x_n)", "second", "bottom right"), ("(x_n, 1)", "first", "top left")
    )
    return Problem(
        f"You fit a line to $N$ examples. Row $n$ of the design matrix $A$ is ${row}$. You no "
        "longer have the data, but only the mean $m$ and the variance $v$ of the inputs, the mean "
        "$t$ of the targets, and the covariance $c$ of inputs and targets. The variance and the "
        "covariance divide by $N$. Write each answer with these numbers and $N$.",
        Derivation(
            r"Find the top right entry of $A^\top A$.",
            "N m",
            {"The entry is a sum over the examples, and not a mean.": "m"},
            r"Each entry of $A^\top A$ is the inner product of two columns of $A$. Here they are "
            r"the ones and the inputs, which gives $\sum_n x_n = N m$.",
            symbols=symbols,
            in_terms_of="m t v c",
        ),
        Derivation(
            rf"Find the {corner} entry of $A^\top A$.",
            "N (v + m^2)",
            {
                "That holds only if the inputs have the mean 0.": "N v",
                "The variance is the mean square minus m², so add m² to it.": "N (v - m^2)",
                "The entry is a sum over the examples, and not a mean.": "v + m^2",
            },
            r"This entry is the inner product of the inputs with themselves, $\sum_n x_n^2$. "
            r"Expanding the square in the variance gives $v = \frac{1}{N} \sum_n x_n^2 - m^2$. "
            "So the entry is $N (v + m^2)$.",
            symbols=symbols,
            in_terms_of="m t v c",
        ),
        Derivation(
            rf"Find the {position} entry of $A^\top y$.",
            "N (c + m t)",
            {
                "That holds only if the inputs or the targets have the mean 0.": "N c",
                "That is the other entry, from the column of ones.": "N t",
            },
            r"This entry is $\sum_n x_n y_n$. Expanding the product in the covariance gives "
            r"$c = \frac{1}{N} \sum_n x_n y_n - m t$. So the entry is $N (c + m t)$.",
            symbols=symbols,
            in_terms_of="m t v c",
        ),
    )
