"""Challenges in the demos of the losses."""

from typing import Any

import numpy as np

from mlreview_helpers.losses import absolute, best_line, squared
from mlreview_helpers.practice import Challenge, Dice, Problem, kind

from ..shared.own_data import as_points, edited


@kind("Separate the best guesses of two losses", section="What a loss asks for", minutes=2)
def separate_two_best_guesses(dice: Dice) -> Problem:
    prices = np.array(sorted(dice.sample(range(21, 30), 7)), dtype=float)
    gap = dice.whole(5, 7)
    sign, side, tail = dice.pick((1, "higher", "above"), (-1, "lower", "below"))

    def check(demo: Any) -> str:
        if len(edited(demo.values["points"], prices)[0]) != len(prices):
            return "Keep exactly seven prices. Reset to start again."
        mean, median = demo.readout["mean"], demo.readout["median"]
        if sign * (mean - median) >= gap:
            return ""
        return (
            f"The best guess is {mean:.1f} under the squared loss, and {median:.1f} under the "
            "absolute loss. Which prices can you move without changing the median?"
        )

    def three_moved(direction: int) -> dict[str, Any]:
        is_moved = direction * (prices - prices[3]) > 0
        return as_points(prices + 20 * direction * is_moved)

    return Problem(
        "The dots are the prices of seven cars. A model makes the same guess for all of them.",
        Challenge(
            f"Move the prices so that the best guess under the squared loss is at least {gap} "
            f"{side} than the best guess under the absolute loss.",
            "one_price_for_all",
            as_points(prices),
            check=check,
            solution=three_moved(sign),
            slips=[three_moved(-sign), as_points(25 + sign * np.array([-10, -10, 20]))],
            working="The squared loss gives the mean, and the absolute loss gives the median. "
            f"Move the three prices that are {tail} the median further away from it. The median "
            "stays, and the mean moves by one seventh of their total change.",
        ),
    )


@kind("Move the absolute loss's best guess", section="Absolute loss gives the median", minutes=2)
def fewest_outliers_to_move_guess(dice: Dice) -> Problem:
    count, goal = dice.pick(5, 7, 9), dice.pick(35, 40)
    prices = np.array(sorted(dice.sample(range(3, 24, 2), count)), dtype=float)
    fewest = (count + 1) // 2

    def check(demo: Any) -> str:
        [moved] = edited(demo.values["points"], prices)
        if len(moved) != count:
            return f"Keep exactly {count} prices. Reset to start again."
        if (best := demo.readout["best guess"]) < goal:
            return f"The best guess is {best:.1f}, and it must be at least {goal}."
        changed = np.sum(~np.isin(prices, moved))
        if changed > fewest:
            return f"You moved {changed} prices, but fewer are enough. Reset to start again."
        return ""

    def raised(number: int) -> dict[str, Any]:
        return as_points(np.append(prices[:-number], 42 + np.arange(number)))

    return Problem(
        f"The dots are the prices of {count} cars. A model makes the same guess for all of them, "
        "and it is scored by the absolute loss.",
        Challenge(
            f"Move as few prices as possible so that the best guess is at least {goal}.",
            "one_price_for_all",
            {**as_points(prices), "loss": "absolute"},
            check=check,
            solution=raised(fewest),
            slips=[raised(fewest - 1), raised(fewest + 1)],
            working=f"The best guess is the median, which is number {fewest} of the {count} sorted "
            f"prices. So {fewest} of the prices must be {goal} or more. Fewer outliers cannot move "
            "the median that far, however large they are. That is why the absolute loss is called "
            "robust.",
        ),
    )


@kind("Two losses, opposite slopes", section="From a constant to a line", minutes=3)
def two_losses_opposite_slopes(dice: Dice) -> Problem:
    x = np.arange(1.0, 6)
    fall = dice.whole(2, 4)
    y = dice.whole(24, 28) - fall * x + np.array([0, *dice.wholes(-1, 1, 3), 0]) / 2

    def check(demo: Any) -> str:
        xs, ys = edited(demo.values["points"], x, y)
        if len(xs) != len(x) or np.sum((xs != x) | (ys != y)) != 1:
            return "Move exactly one point, and add or remove none. Reset to start again."
        by_squared, by_absolute = (
            best_line(xs, ys, loss).weights[0] for loss in (squared, absolute)
        )
        if by_squared >= 0.1 and by_absolute <= -0.1:
            return ""
        return (
            f"The best slope is {by_squared:.2f} under the squared loss, and {by_absolute:.2f} "
            "under the absolute loss. A point turns the line most when its x is far from the mean."
        )

    return Problem(
        f"The best line through these five points has a slope near −{fall}, under both the "
        "squared and the absolute loss. You can choose a loss to see its best line.",
        Challenge(
            "Move one point so that the best slope is at least 0.1 under the squared loss, but at "
            "most −0.1 under the absolute loss.",
            "line_by_hand",
            {"x": x, "y": y, "reveal": True},
            free=["points", "loss"],
            check=check,
            solution=as_points(x, y + 1.5 * np.ptp(y) * (x == 5)),
            slips=[as_points(x, y + np.ptp(y) * (x == 3))],
            working="Move a point to the top right corner. Its residual is large and its $x$ is "
            "far from the mean, so it turns the least-squares line. Under the absolute loss, its "
            "influence does not grow with its residual, so the other four points decide the slope.",
            hide=["your mean loss", "Huber's δ"],
        ),
    )
