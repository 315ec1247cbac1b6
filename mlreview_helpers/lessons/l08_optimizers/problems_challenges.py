"""Challenges in which the student tunes an optimizer in a live demo."""

import math
from typing import Any

from mlreview_helpers.practice import Challenge, Dice, Problem, kind, num

_RACE_READOUTS = ("descent's limit 2/L", "descent", "momentum", "RMSprop")


@kind("Oscillate, and still converge", section="How small is a small step?")
def oscillate_and_converge(dice: Dice) -> Problem:
    L, percent = dice.pick(0.5, 1.0, 2.5, 3.0, 4.0), dice.pick(30, 50, 70)
    shrink = percent / 100

    def check(demo: Any) -> str:
        factor = round(demo.readout["factor 1 − ηL"], 9)
        if factor >= 0:
            return "The steps do not cross the minimum. The factor 1 − ηL must be negative."
        if factor <= -1:
            return "The weight oscillates, but it does not converge."
        if abs(factor + shrink) > 0.1 + 1e-9:
            return f"It oscillates, but each step ends at {-factor:.0%} of the previous distance."
        return ""

    return Problem(
        f"Gradient descent minimises $J(w) = L w^2 / 2$, with $L = {num(L)}$.",
        Challenge(
            r"Set the learning rate $\eta$ so that each step crosses the minimum, and ends at "
            f"between {percent - 10}% and {percent + 10}% of the previous distance from it.",
            "learning_rate",
            {"curvature": L, "learning_rate": 0.02},
            check=check,
            solution={"learning_rate": (1 + shrink) / L},
            slips=[{"learning_rate": (1 - shrink) / L}, {"learning_rate": 2 / L}],
            working=r"Each step multiplies $w$ by $1 - \eta L$. To cross the minimum, this factor "
            rf"must be negative. So aim for $1 - \eta L = -{shrink}$, which gives "
            rf"$\eta = {num(1 + shrink)} / {num(L)}$.",
            hide=["limit 2/L", "factor 1 − ηL"],
        ),
    )


@kind("The least momentum that converges", section="What momentum buys", minutes=3)
def least_stable_momentum(dice: Dice) -> Problem:
    eta = dice.pick(3, 4, 5, 6, 8, 10, 14)
    boundary = (eta - 2) / (eta + 2)

    def check(demo: Any) -> str:
        if demo.readout["behaviour"] != "converges":
            return "The weight does not converge. A larger β allows a larger learning rate."
        if demo.values["beta"] > boundary + 0.04 + 1e-9:
            return "The weight converges, but it would also converge with a clearly smaller β."
        return ""

    return Problem(
        r"Momentum sets $v \leftarrow \beta v + (1 - \beta) J'(w)$ and $w \leftarrow w - \eta v$, "
        rf"on $J(w) = w^2 / 2$. With $\eta = {eta}$, plain gradient descent diverges.",
        Challenge(
            r"The weight converges only if $\beta$ is above some limit. Set $\beta$ above this "
            "limit, but by at most 0.04.",
            "momentum_stability",
            {"learning_rate": eta, "beta": 0},
            check=check,
            solution={"beta": round(boundary + 0.02, 2)},
            slips=[{"beta": 0.9}, {"beta": round(boundary - 0.02, 2)}],
            working=r"Momentum is stable if $\eta (1 - \beta) L < 2 (1 + \beta)$, and here the "
            r"curvature $L$ is 1. Solving for $\beta$ gives "
            rf"$\beta > (\eta - 2)/(\eta + 2) = {num(boundary)}$.",
            hide=["behaviour", "limit on η", "factor per step"],
        ),
    )


def _valley(L: int) -> str:
    return (
        f"A quadratic cost has the curvature 1 along $w_1$, and {L} along $w_2$. Its lowest value "
        "is 0. The start is at a distance of 4 from the minimum along $w_1$, and of 1 along $w_2$."
    )


def _finishing_step(result: str) -> float:
    """From a readout of the race. Infinite if the cost does not stay under the line."""
    return int(result.split()[-1]) if result.startswith("stays under") else math.inf


@kind("One learning rate for two curvatures", section="Many weights, many curvatures", minutes=3)
def finish_the_valley_in_time(dice: Dice) -> Problem:
    L = dice.pick(20, 30, 40, 50, 60)
    deadline = 5 * math.ceil(L * 2.3 / 5)  # This needs an η above about 1.45/L.

    def check(demo: Any) -> str:
        if _finishing_step(demo.readout["descent"]) <= deadline:
            return ""
        if demo.values["descent_rate"] * L >= 2:
            return "Descent does not converge along w₂, where the curvature is large."
        if demo.values["descent_rate"] * L > 1.7:
            return "Descent converges, but its oscillation along w₂ shrinks too slowly."
        return "Descent converges, but it moves too slowly along w₁."

    return Problem(
        _valley(L),
        Challenge(
            "Set the learning rate of plain gradient descent so that its cost falls below 0.01 "
            f"within {deadline} steps, and stays there.",
            "optimizer_race",
            {"curvature": L, "descent_rate": 0.002},
            check=check,
            solution={"descent_rate": 1.7 / L},
            slips=[{"descent_rate": 1 / L}, {"descent_rate": 1}],
            working=r"Each step multiplies the error along $w_1$ by $1 - \eta$, so a larger $\eta$ "
            rf"is faster there. It multiplies the error along $w_2$ by $1 - {L} \eta$, so $\eta$ "
            f"must be below $2/{L}$. Choose a rate a little below this limit.",
            hide=[name for name in _RACE_READOUTS if name != "descent"],
        ),
    )


@kind("Make RMSprop stay near the minimum", section="RMSprop", minutes=3)
def keep_rmsprop_under_the_line(dice: Dice) -> Problem:
    L = dice.pick(30, 35, 40, 45, 50)

    def check(demo: Any) -> str:
        if _finishing_step(demo.readout["RMSprop"]) < math.inf:
            return ""
        if demo.values["rmsprop_rate"] < 0.03:
            return "The steps are too short to reach the minimum within 200 steps."
        return "The steps are too long: the oscillation around the minimum keeps the cost too high."

    return Problem(
        _valley(L),
        Challenge(
            "Set the learning rate of RMSprop so that its cost falls below 0.01, and stays there "
            "until step 200.",
            "optimizer_race",
            {"curvature": L, "rmsprop_rate": 0.3},
            check=check,
            solution={"rmsprop_rate": 0.03},
            slips=[{"rmsprop_rate": 0.01}, {"rmsprop_rate": 0.1}],
            working=r"A step of RMSprop moves each weight by about $\eta$. To cover the distance 4 "
            r"in 200 steps, $\eta$ must be above about $4/200 = 0.02$. At the end each weight "
            r"oscillates by about $\eta/2$ to each side of the minimum, which gives a cost of "
            rf"about ${L} \eta^2 / 8$. This is below 0.01 only if $\eta$ is below about "
            f"{math.sqrt(0.08 / L):.2f}.",
            hide=[name for name in _RACE_READOUTS if name != "RMSprop"],
        ),
    )
