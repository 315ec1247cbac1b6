"""Challenges in the demos of softmax."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers.practice import Challenge, Dice, Problem, kind, num, vec
from mlreview_helpers.softmax import softmax

_LOGITS = ["z1", "z2", "z3", "z4"]


def _settings(z: ArrayLike, first: int = 0) -> dict[str, float]:
    return dict(zip(_LOGITS[first:], np.ravel(z)[first:].tolist(), strict=True))


def _probabilities(demo: Any) -> np.ndarray:
    return np.array([demo.readout[f"P(class {c})"] for c in range(1, 5)])


@kind("Other logits, the same probabilities", section="From the sigmoid to C classes", minutes=3)
def softmax_match_probabilities(dice: Dice) -> Problem:
    z = np.array(dice.sample([0, 1, 1, 2])) + dice.whole(1, 5)
    first, T = dice.whole(-5, -1), dice.pick(0.5, 2)
    gaps = z - z[0]
    matching = first + T * gaps

    def check(demo: Any) -> str:
        p, target = _probabilities(demo), softmax(z)
        if np.abs(p - target).max() <= 0.02:
            return ""
        c = np.abs(p - target).argmax()
        return f"The probability of class {c + 1} is too {'high' if p[c] > target[c] else 'low'}."

    return Problem(
        f"Model A has the logits ${vec(z)}$ and the temperature 1. The demo shows model B, which "
        rf"computes $\mathrm{{softmax}}(z/T)$ with $T = {T}$. Its first logit is fixed at "
        f"$z_1 = {first}$.",
        Challenge(
            "Set the other three logits so that model B gives the same probabilities as model A, "
            "each to within 0.02.",
            "softmax_temperature",
            {**_settings([first] * 4), "temperature": T},
            check=check,
            solution=_settings(matching, first=1),
            slips=[_settings(first + gaps, first=1)],
            working="Softmax depends only on the differences between its inputs. In model A, the "
            f"logits minus the first logit are ${vec(gaps)}$. Model B divides its logits by {T}, "
            f"so its differences must be {T} times these: ${vec(T * gaps)}$. Adding its first "
            f"logit gives ${vec(matching)}$.",
        ),
    )


@kind("The loss and the predicted class", section="The loss", minutes=3)
def softmax_loss_against_prediction(dice: Dice) -> Problem:
    t, is_correct = dice.whole(0, 3), dice.pick(True, False)
    true, rival = np.eye(4)[t], np.eye(4)[(t + 1) % 4]
    if is_correct:
        limit, solution = dice.pick(1.1, 1.2), 0.1 * true
        goal = f"the prediction is correct, but the loss is above {limit}"
        working = (
            f"The loss is above {limit} when the probability of class {t + 1} is below "
            f"$e^{{-{limit}}} = {num(np.exp(-limit))}$. With four classes, the largest "
            "probability can be only slightly above 1/4. So make the other three logits equal, "
            f"and make the logit of class {t + 1} slightly larger."
        )
    else:
        limit, solution = dice.pick(0.8, 0.9), 5 * true + 5.1 * rival
        goal = f"the prediction is wrong, but the loss is below {limit}"
        working = (
            f"The loss is below {limit} when the probability of class {t + 1} is above "
            f"$e^{{-{limit}}} = {num(np.exp(-limit))}$. Another class must have a larger "
            "probability, so almost nothing remains for the other two. Make two logits much "
            f"smaller than that of class {t + 1}, and one slightly larger."
        )

    def check(demo: Any) -> str:
        z = np.array([demo.values[name] for name in _LOGITS])
        gap, loss = z[t] - np.delete(z, t).max(), -np.log(_probabilities(demo)[t] + 1e-300)
        if gap == 0:
            return f"Class {t + 1} and another class share the largest logit. Avoid this tie."
        if (gap > 0) != is_correct:
            return f"The prediction is {'correct' if gap > 0 else 'wrong'}."
        if (loss > limit) != is_correct:
            return f"The prediction is as required, but the loss is {loss:.2f}."
        return ""

    return Problem(
        f"The true class of an example is class {t + 1}. A softmax classifier predicts the class "
        "with the largest logit. Its loss is the cross-entropy, in natural logs.",
        Challenge(
            f"Set the logits so that {goal}.",
            "softmax_temperature",
            _settings(3 * (rival if is_correct else true)),
            check=check,
            solution=_settings(solution),
            slips=[_settings(np.zeros(4)), _settings(3 * (true if is_correct else rival))],
            working=working,
        ),
    )


@kind("Where softmax overflows", section="What the computer makes of it", minutes=2)
def softmax_partial_overflow(dice: Dice) -> Problem:
    precision, largest = dice.pick(
        ("float32", r"3.4 \cdot 10^{38}"), ("float64", r"1.8 \cdot 10^{308}")
    )
    count = dice.whole(1, 2)
    limit = np.log(float(np.finfo(precision).max))
    offset = int(limit) - 2 + count

    def check(demo: Any) -> str:
        overflowed = demo.readout["naive"].count("∞/∞")
        return "" if overflowed == count else f"Values that overflow now: {overflowed} of 3."

    return Problem(
        "The naive form of softmax computes $e^z$ directly for the logits $a$, $a + 1$ and "
        f"$a + 2$. It uses {precision}, whose largest number is about ${largest}$.",
        Challenge(
            f"Choose the offset $a$ so that exactly {count} of the 3 values of $e^z$ "
            f"{'overflows' if count == 1 else 'overflow'} to infinity.",
            "softmax_overflow",
            {"precision": precision, "offset": 0},
            check=check,
            solution={"offset": offset},
            slips=[{"offset": 1000}],
            working=rf"The value $e^z$ overflows when $z$ is above $\ln({largest})$, which is "
            f"about {limit:.1f}. The logits {offset}, {offset + 1} and {offset + 2} have "
            f"exactly {count} above that limit. The stable form subtracts the largest logit "
            "first, so it works for every offset.",
        ),
    )
