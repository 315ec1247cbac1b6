"""Paper problems on constraint regions, and on what regularization changes."""

import numpy as np

from mlreview_helpers.practice import Choice, Dice, Match, Named, Problem, Sketch, kind, vec


@kind("Match constraints to regions", section="Two weights", minutes=3)
def match_constraint_regions(dice: Dice) -> Problem:
    mle = np.array([dice.whole(5, 7), dice.pick(-2, -1, 1, 2)])
    diamond = "An L1 constraint is a diamond. Its corners lie on the axes, where a weight is 0."
    circle = (
        "An L2 constraint is a disc, with no corners. Its radius is the square root of the bound."
    )
    star = "A power below 1 bends the sides inwards, so the region is not convex."
    square = "Each weight is bounded separately, so the region is a square."
    # Each region is a ball of the q-norm, and reaches the axes at its radius.
    regions = {
        r"$|w_1| + |w_2| \le 2$": (1, 2, "A small diamond.", diamond),
        r"$|w_1| + |w_2| \le 4$": (1, 4, "A large diamond.", diamond),
        r"$w_1^2 + w_2^2 \le 4$": (2, 2, "A small circle.", circle),
        r"$w_1^2 + w_2^2 \le 16$": (2, 4, "A large circle.", circle),
        r"$\sqrt{|w_1|} + \sqrt{|w_2|} \le 2$": (0.5, 4, "A star with four points.", star),
        r"$\max(|w_1|, |w_2|) \le 2$": (np.inf, 2, "An upright square.", square),
    }
    angle = np.linspace(0, 2 * np.pi, 241)
    ring, stretch = np.column_stack([np.cos(angle), np.sin(angle)]), np.array([1, 0.7])
    items = {}
    for constraint in dice.sample(regions, 4):
        q, radius, words, advice = regions[constraint]
        edge = radius * ring / np.linalg.norm(ring, q, axis=1, keepdims=True)
        distances = np.linalg.norm((edge - mle) / stretch, axis=1)
        contour = mle + distances.min() * stretch * ring
        sketch = Sketch(
            words,
            ("w₁", -4, 8),
            ("w₂", -4, 4),
            curves=[tuple(edge.T), tuple(contour.T)],
            dots=[tuple(edge[distances.argmin()]), tuple(mle)],
        )
        items[constraint] = sketch, f"{advice} The edge meets each axis at ±{radius}."
    return Problem(
        f"Least squares gives the weights ${vec(mle)}$, the hollow dot. You minimise the same loss "
        "under a constraint. In each picture the solid curve is the edge of the allowed region. "
        "The dashed contour of the loss touches it at the solution, the filled dot.",
        Match(dice, "Match each constraint to its picture.", items),
    )


_EFFECTS = {
    "It becomes smaller.": {
        r"the length $\lVert w \rVert$ of the weight vector": (
            "Least squares has the lowest squared error. So ridge can reach a lower total cost "
            "only with a smaller penalty, which means a shorter weight vector."
        ),
        "the total variance of the weights, over new draws of the noise": (
            "Ridge shrinks the estimate along each eigenvector of XᵀX by a factor below 1. That "
            "also shrinks the part of the estimate that comes from the noise."
        ),
    },
    "It becomes larger.": {
        "the sum of the squared training residuals": (
            "Least squares minimises exactly this sum. Ridge chooses other weights, so its sum is "
            "larger."
        ),
        "the minimum value of the objective": (
            "Ridge has a larger squared error than least squares, and adds a positive penalty."
        ),
    },
    "It stays the same.": {
        "the number of weights that the model has": (
            "The penalty changes the values of the weights. The model still has one weight for "
            "each feature."
        ),
        "the mean of the predictions on the training data": (
            "The intercept has no penalty, so the residuals still add up to zero. The mean "
            "prediction is the mean target in both fits."
        ),
    },
    "It depends on the data.": {
        "the squared error on a test set": (
            "Ridge lowers the variance and adds bias. Either effect can be the larger one."
        ),
        "the absolute value of the first weight": (
            "The whole weight vector becomes shorter. But with correlated features, one weight can "
            "grow while the others shrink."
        ),
    },
}


@kind("Ridge against least squares", section="The whole path", minutes=1)
def ridge_against_least_squares(dice: Dice) -> Problem:
    N, D, lam = dice.pick(50, 100, 200), dice.whole(3, 8), dice.pick(1, 5, 20)
    right = dice.pick(*_EFFECTS)
    quantity = dice.pick(*_EFFECTS[right])
    reason = _EFFECTS[right][quantity]
    wrong = {effect: f"“{effect[:-1]}” is false. {reason}" for effect in _EFFECTS}
    del wrong[right]
    return Problem(
        f"Least squares on {N} examples with {D} features has a unique solution, and no weight is "
        rf"0. You fit again with ridge regression, which adds a penalty of strength "
        rf"$\lambda = {lam}$ to the same objective. Both fits have an "
        "intercept, which is not penalised.",
        Choice(dice, f"What happens to {quantity}?", right, wrong, reason),
    )


# For each ingredient: what it is, and the ways to change it, each with an explanation.
_INGREDIENTS = {
    "The hypothesis class": (
        "The hypothesis class is the set of functions that the model can represent.",
        {
            "lower the degree to 2": "The model can no longer represent higher degrees.",
            "remove all odd powers of $x$": "The model can now represent only even functions.",
        },
    ),
    "The objective's formula": (
        "The objective's formula says how a candidate function is scored.",
        {
            "regularize with the L2 norm of the weights": (
                "You added a norm to the objective, as in ridge regression. The same "
                "polynomials are available, but other weights are now best."
            ),
            "regularize with the L1 norm of the weights": (
                "You added a norm to the objective, as in the lasso. The same polynomials are "
                "available, but other weights are now best."
            ),
        },
    ),
    "The optimization procedure": (
        "The optimization procedure is how you search for good weights.",
        {
            "stop after far fewer steps": (
                "Early stopping ends the search before the weights become large. It adds no "
                "penalty."
            ),
        },
    ),
    "The training set": (
        "The training set consists of the examples that are fitted.",
        {
            "add noisy copies of the examples": "Data augmentation adds examples.",
            "measure and include more examples": "The same method now fits more data.",
        },
    ),
}


@kind("What a regularizer changes", section="Early stopping and other regularizers", minutes=1)
def what_a_regularizer_changes(dice: Dice) -> Problem:
    degree = dice.whole(7, 12)
    right = dice.pick(*_INGREDIENTS)
    meaning, changes = _INGREDIENTS[right]
    change = dice.pick(*changes)
    wrong = {
        other: Named(
            f"{other_meaning} You did not change that. {changes[change]}",
            f"took a change of {right.lower()} for a change of {other.lower()}",
        )
        for other, (other_meaning, _) in _INGREDIENTS.items()
        if other != right
    }
    return Problem(
        f"You fit a polynomial of degree {degree} in $x$, by gradient descent on the mean squared "
        f"error. It overfits, so you {change}. The fitted weights change.",
        Choice(
            dice,
            "Which of these did you change directly?",
            right,
            wrong,
            f"{meaning} {changes[change]}",
        ),
    )
