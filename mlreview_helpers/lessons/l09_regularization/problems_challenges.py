"""Challenges in the demos of ridge and the lasso."""

import numpy as np

from mlreview_helpers.live.model.session import Session
from mlreview_helpers.practice import Challenge, Dice, Problem, kind, num

_TWO_WEIGHTS = ["w1", "w2", "correlation"]
_TWO_FEATURES = (
    r"There are two features. The matrix $X^\top X$ has 1 on its diagonal, and its other two "
    r"entries are the correlation $\rho$. The MLE minimises $\frac{1}{2} \lVert Xw - y \rVert^2$."
)


@kind("A weight that only the lasso removes", section="One weight", minutes=2)
def keep_ridge_large_at_a_lasso_zero(dice: Dice) -> Problem:
    least = dice.pick(0.55, 0.6, 0.65, 0.7)

    def check(demo: Session) -> str:
        ridge, lasso = abs(demo.readout["ridge weight"]), demo.readout["lasso weight"]
        if lasso != 0:
            return "The lasso's weight is not zero. Compare |z| with λ."
        if ridge < least - 1e-9:
            return f"The lasso's weight is zero, but the size of ridge's is only {ridge:.3f}."
        return ""

    return Problem(
        r"One weight has the loss $\frac{1}{2} (w - z)^2$. Ridge adds $\frac{\lambda}{2} w^2$, and "
        r"the lasso adds $\lambda |w|$, with the same $\lambda$.",
        Challenge(
            rf"Choose $z$ and $\lambda$ so that the lasso's weight is exactly 0, while ridge's "
            f"weight has an absolute value of at least {least}.",
            "shrink_or_threshold",
            {"z": 0.8, "lam": 0.3},
            check=check,
            solution={"z": 2.45, "lam": 2.45},
            slips=[{"z": 0.8, "lam": 0.8}, {"z": 2.5, "lam": 1}],
            working=r"The lasso's weight is 0 if $|z| \le \lambda$. Ridge's weight is "
            r"$z / (1 + \lambda)$, so it is largest for $z = \lambda$. Then ridge gives "
            rf"$\lambda / (1 + \lambda)$, which grows with $\lambda$. It reaches {least} at "
            rf"$\lambda = {num(least / (1 - least))}$. So you need a large $\lambda$, and a $z$ "
            "that is equal to it or just below it.",
        ),
    )


@kind("Make ridge change the sign of a weight", section="Two weights", minutes=3)
def flip_a_sign_with_ridge(dice: Dice) -> Problem:
    lam, index = dice.pick(0.5, 1, 2), dice.pick(0, 1)
    flipped, other = _TWO_WEIGHTS[index], _TWO_WEIGHTS[1 - index]
    name = "w" + "₁₂"[index]

    def check(demo: Session) -> str:
        if demo.values[flipped] > -0.3:
            return f"The MLE of {name} must be −0.3 or lower."
        if demo.readout["ridge w"][index] < 0.2:
            return f"Ridge's {name} is below 0.2. When does ridge make two weights similar?"
        return ""

    return Problem(
        rf"{_TWO_FEATURES} Ridge adds $\frac{{\lambda}}{{2}} \lVert w \rVert^2$, with "
        rf"$\lambda = {lam}$.",
        Challenge(
            f"Make the MLE of $w_{index + 1}$ at most $-0.3$, and ridge's $w_{index + 1}$ at least "
            "$0.2$.",
            "circle_and_diamond",
            {"lam": lam, "w1": 1, "w2": 1, "correlation": 0},
            free=_TWO_WEIGHTS,
            check=check,
            solution={flipped: -0.35, other: 3, "correlation": 0.9},
            slips=[{flipped: -0.35, other: 3, "correlation": 0}],
            working=r"With $\rho = 0$, ridge divides each weight by $1 + \lambda$, and no sign "
            r"changes. With $\rho$ near 1, the loss depends almost only on $w_1 + w_2$, and ridge "
            "divides this sum almost equally between the two weights. So make the correlation "
            "high, and make the other weight's MLE large enough for the sum to be positive.",
        ),
    )


@kind("Make the lasso remove two large weights", section="Two weights", minutes=3)
def remove_two_large_weights(dice: Dice) -> Problem:
    lam, least = dice.pick(0.4, 0.5, 0.6), dice.pick(1.5, 2)

    def check(demo: Session) -> str:
        if min(abs(demo.values["w1"]), abs(demo.values["w2"])) < least:
            return f"Both weights of the MLE must have an absolute value of at least {least}."
        if np.any(demo.readout["lasso w"]):
            return "The lasso still uses a feature. When do two large weights predict very little?"
        return ""

    return Problem(
        rf"{_TWO_FEATURES} The lasso adds $\lambda \lVert w \rVert_1$, with $\lambda = {lam}$.",
        Challenge(
            f"Give both weights of the MLE an absolute value of at least {least}, and make the "
            "lasso set both weights to exactly 0.",
            "circle_and_diamond",
            {"lam": lam, "w1": 1, "w2": 1, "correlation": 0},
            check=check,
            solution={"w1": 2, "w2": -2, "correlation": 0.9},
            slips=[{"w1": 2, "w2": 2, "correlation": 0.9}, {"w1": 2, "w2": -2, "correlation": 0}],
            working="Large weights of opposite sign on two nearly equal features almost cancel. "
            "They lower the loss very little, and have a large penalty. In symbols, the lasso "
            r"gives $w = 0$ if both slopes of the loss at 0 are at most $\lambda$ in size. For the "
            r"MLE $(a, -a)$, these slopes have the size $(1 - \rho) a$, which is small if $\rho$ "
            r"is near 1. Equal weights with $\rho$ near $-1$ work too.",
        ),
    )
