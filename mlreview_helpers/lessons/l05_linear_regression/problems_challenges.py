"""Challenges in the demos of least squares and ridge regression."""

from typing import Any

import numpy as np

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers.linear import fit_least_squares
from mlreview_helpers.practice import Challenge, Dice, Problem, kind, num, table

from ..shared.own_data import as_points, edited

_DISTANCES = np.arange(1.0, 6)
# Orthogonal to the distances and to a column of ones, so adding it changes no least-squares line.
_ZIGZAG = np.array([1.0, -2, 0, 2, -1])


def _rides(dice: Dice) -> tuple[Floats, int, int]:
    """Times for the five distances, the slope of their best line, and its height at 3 km."""
    slope, height = dice.whole(1, 3), dice.whole(11, 15)
    return height + slope * (_DISTANCES - 3) + dice.pick(-0.5, 0.5) * _ZIGZAG, slope, height


def _start(y: Floats, slope: float, height: float) -> dict[str, Any]:
    return {**as_points(_DISTANCES, y), "slope": slope, "intercept": height - 3 * slope}


def _slope_and_height(x: Floats, y: Floats) -> tuple[float, float]:
    intercept, slope = fit_least_squares(x, y).parameters
    return slope, intercept + 3 * slope


@kind("Shift the best line without turning it", section="The closed form", minutes=2)
def shift_line_with_one_point(dice: Dice) -> Problem:
    y, slope, height = _rides(dice)
    sign, direction = dice.pick((1, "higher"), (-1, "lower"))

    def check(demo: Any) -> str:
        xs, ys = edited(demo.values["points"], _DISTANCES, y)
        if len(xs) != 5 or np.sum((xs != _DISTANCES) | (ys != y)) != 1:
            return "Move exactly one point, and add or remove none. Reset to start again."
        new_slope, new_height = _slope_and_height(xs, ys)
        if abs(new_slope - slope) > 0.25:
            return (
                f"The best slope is now {new_slope:.2f}. Which point can move up or down without "
                "changing the slope?"
            )
        if sign * (new_height - height) < 1.5:
            return f"At x = 3 the best line has moved from {height} to only {new_height:.2f}."
        return ""

    return Problem(
        f"The line is the least-squares fit to five points. Its slope is {slope}, and its height "
        f"at $x = 3$ is {height}. The star marks the best line's parameters as you move the "
        "points, and the drawn line stays where it is.",
        Challenge(
            f"Move one point so that the least-squares line is at least 1.5 {direction} at "
            "$x = 3$, while its slope changes by at most 0.25.",
            "least_squares_bowl",
            _start(y, slope, height),
            check=check,
            solution=as_points(_DISTANCES, y + 9 * sign * (_DISTANCES == 3)),
            slips=[as_points(_DISTANCES, y + 9 * sign * (_DISTANCES == 2))],
            working=r"The slope is $\sum_n (x_n - \bar x) y_n / \sum_n (x_n - \bar x)^2$, so the "
            r"target of a point at $x = \bar x = 3$ has no effect on it. The line passes through "
            r"the means, so changing one of five targets by 7.5 moves the line by 1.5. Move the "
            "middle point vertically by at least that much.",
        ),
    )


@kind("Other points, the same best line", section="The closed form", minutes=3)
def same_line_larger_residuals(dice: Dice) -> Problem:
    y, slope, height = _rides(dice)
    goal = dice.pick(20, 25, 30)

    def check(demo: Any) -> str:
        xs, ys = edited(demo.values["points"], _DISTANCES, y)
        new_slope, new_height = _slope_and_height(xs, ys)
        if abs(new_height - height) > 0.5:
            return (
                f"The best line's height at x = 3 is now {new_height:.2f}. The residuals from the "
                "drawn line must add up to about 0."
            )
        if abs(new_slope - slope) > 0.25:
            return (
                f"The best slope is now {new_slope:.2f}. The residuals from the drawn line must "
                "not rise or fall with x."
            )
        if (cost := demo.readout["least J"]) < goal:
            return f"The least cost is only {cost:.1f}. Make the residuals larger."
        return ""

    return Problem(
        f"The line is the least-squares fit to five points. Its slope is {slope}, and its height "
        f"at $x = 3$ is {height}. The cost $J$ is half the sum of the squared residuals.",
        Challenge(
            f"Move or add points so that the least cost is at least {goal}, but the best line "
            "stays the same: its slope within 0.25, and its height at $x = 3$ within 0.5.",
            "least_squares_bowl",
            _start(y, slope, height),
            check=check,
            solution=as_points(_DISTANCES, y + np.array([0, -4, 8, -4, 0])),
            slips=[
                as_points(_DISTANCES, y + np.array([0, 0, 9, 0, 0])),
                as_points(_DISTANCES, y + np.array([0, 7, 0, -7, 0])),
            ],
            working=r"A line is the least-squares line if and only if its residuals satisfy the "
            r"normal equations, $\sum_n r_n = 0$ and $\sum_n x_n r_n = 0$. So change the targets "
            "so that both sums stay 0. For example, raise the middle point by 8, and lower "
            "its two neighbours by 4 each.",
            hide=["∂J/∂b", "∂J/∂w"],
        ),
    )


@kind("A line with one zero derivative", section="The gradient", minutes=2)
def zero_intercept_derivative(dice: Dice) -> Problem:
    y, slope, height = _rides(dice)
    sign, relation, size = dice.pick((1, "at least 15", "large"), (-1, "at most −15", "small"))

    def check(demo: Any) -> str:
        by_intercept, by_slope = demo.readout["∂J/∂b"], demo.readout["∂J/∂w"]
        if abs(by_intercept) > 2:
            side = "above" if by_intercept > 0 else "below"
            return f"∂J/∂b is {by_intercept:.1f}, because the line is {side} the points on average."
        if sign * by_slope < 15:
            return (
                f"∂J/∂b is near 0, but ∂J/∂w is {by_slope:.1f}. Change the slope, and keep the "
                "line on the point of the means."
            )
        return ""

    def through_means(new_slope: float) -> dict[str, float]:
        return {"slope": new_slope, "intercept": height - 3 * new_slope}

    return Problem(
        r"The model is $\hat y = wx + b$, with the cost "
        r"$J = \frac{1}{2} \sum_n (y_n - \hat y_n)^2$. The five points have the means $\bar x = 3$ "
        rf"and $\bar y = {height}$, and their least-squares line has the slope {slope}.",
        Challenge(
            r"Find a line at which $\partial J / \partial b$ is between −2 and 2, while "
            rf"$\partial J / \partial w$ is {relation}.",
            "least_squares_bowl",
            _start(y, slope, height - 5 * sign),
            free=["intercept", "slope"],
            check=check,
            solution=through_means(slope + 2 * sign),
            slips=[through_means(slope - 2 * sign)],
            working=r"The derivative $\partial J / \partial b = \sum_n (\hat y_n - y_n)$ is 0 for "
            r"every line through the means $(\bar x, \bar y)$. Among those lines, "
            r"$\partial J / \partial w$ is positive if the slope is larger than the best slope, "
            f"and negative if it is smaller. So take one whose slope is too {size}.",
            hide=["∂J/∂b", "∂J/∂w"],
        ),
    )


@kind("Choose a ridge penalty", section="A Gaussian prior gives ridge regression", minutes=2)
def penalty_for_given_shrinkage(dice: Dice) -> Problem:
    deviations = np.array(dice.pick((-2, -1, 1, 2), (-3, -1, 1, 3), (-2, 0, 0, 2), (-3, 0, 1, 2)))
    x = deviations + dice.whole(4, 6)
    y = 12 + dice.pick(-2, 2) * deviations + np.array([1, -2, 2, -1])
    share, sxx = dice.pick(0.2, 0.25, 0.5, 0.75, 0.8), deviations @ deviations
    penalty = sxx * (1 / share - 1)

    def check(demo: Any) -> str:
        found = demo.readout["MAP slope"] / demo.readout["MLE slope"]
        if abs(found - share) <= 0.05:
            return ""
        amount = "too little" if found > share else "too much"
        return f"The ridge slope is {found:.2f} times the least-squares slope: it shrinks {amount}."

    return Problem(
        r"Ridge regression fits these points by minimising $\sum_n (y_n - w x_n - b)^2 + "
        r"\lambda w^2$. Its line is the MAP, and the least-squares line is the MLE."
        + table(["$x$", *x], ["$y$", *y]),
        Challenge(
            rf"Set $\lambda$ so that the ridge slope is {share} times the least-squares slope. "
            "Any factor within 0.05 of that is accepted.",
            "posterior_lines",
            {"x": x, "y": y, "n": 4, "lam": 0.1},
            check=check,
            solution={"lam": penalty},
            slips=[{"lam": (x @ x) * (1 / share - 1)}],
            working=r"With $S_{xx} = \sum_n (x_n - \bar x)^2$, the two slopes are "
            r"$S_{xy} / (S_{xx} + \lambda)$ and $S_{xy} / S_{xx}$. Their ratio is "
            rf"$S_{{xx}} / (S_{{xx}} + \lambda)$. Here $S_{{xx}} = {sxx}$, so the ratio is {share} "
            rf"for $\lambda = {sxx}/{share} - {sxx} = {num(penalty)}$.",
            hide=["MAP slope"],
        ),
    )
