"""Parts whose answer is a formula. Two formulas are the same if their values are."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ..._checker.feedback import KnownMistake
from ..._reader import Asked, Expression, Unreadable, read_formula_steps, spelt_out
from .computed import Computed, given_slips
from .mistakes import REVERSED_SIGN
from .part import Carry
from .quantities import quantity
from .sampling import Function, Samples


class Formula(Computed):
    """The answer and the slips are typed formulas. `variables` maps each name to a range.

    Formulas are compared within those ranges, so the answer must have values there.

    A formula that `is_derivative` may be typed with "= 0" after it. Later parts' `carry` gets the
    student's formula as a function, with its variables as keywords.
    """

    form = "formula"

    def __init__(
        self,
        prompt: str,
        answer: str,
        slips: Mapping[str, str | None] | None = None,
        working: str = "",
        *,
        variables: Mapping[str, tuple[float, float]],
        name: str = "",
        up_to_constant: bool = False,
        is_derivative: bool = False,
        carry: Carry | None = None,
    ) -> None:
        self.variables = list(variables)
        self._asked = Asked(quantity(name)[0])
        self._up_to_constant, self._is_derivative = up_to_constant, is_derivative
        self._samples = Samples(variables, up_to_constant)
        self.hint = f"a formula in {', '.join(variables)}"
        self.rules = ["Any equal form of a formula is right; ln and log are natural."]
        if spelt := [f"{spelt_out(v)} for {v}" for v in variables if spelt_out(v) != v]:
            self.rules.append(f"You may type {' and '.join(spelt)}.")
        if up_to_constant:
            self.rules.append("Added constants may be dropped.")
        wrong = given_slips(slips)
        formulas = {message: self.read(slip)[0] for message, slip in wrong.items()}
        self._messages = list(slips or ())
        self._expect(self.read(answer)[0], formulas)
        super().__init__(prompt, answer, list(wrong.values()), working, carry)

    def read(self, text: str) -> tuple[Expression, str]:
        steps = read_formula_steps(
            text, self.variables, self._asked, has_constant=self._up_to_constant
        )
        if self._is_derivative:
            steps = [step for step in steps if step.number != 0] or steps
        *working, formula = steps
        self._samples.of(formula)  # It is unreadable if it is too large to work out.
        for step in working:
            if not (self._matches(formula, step) or self._matches(step, formula)):
                raise Unreadable(
                    f"Your steps disagree: {step} is not {formula}. "
                    "Correct them, or give only the result."
                )
        return formula, str(formula)

    def _are_alike(self, first: Function, second: Function) -> bool:
        return self._samples.are_within(first, second, 2.7 * 0.005)

    def _equals(self, value: Expression, wanted: Function) -> bool:
        return self._samples.agree(value, wanted, is_rounded=False)

    def _matches(self, value: Expression, wanted: Function) -> bool:
        return self._samples.agree(value, wanted, is_rounded=True)

    def _is_possible(self, value: Expression) -> bool:
        return all(map(math.isfinite, self._samples.of(value)))

    def _is_trivial(self, value: Expression) -> bool:
        """Much simpler than the answer, as θ − 0.5 and 1/θ − 1/(1 − θ) are for 3/θ − 2/(1 − θ)."""
        nodes = list(value.walk())
        return (
            len(nodes) < len(list(self._right.walk())) / 2
            or {node.number for node in nodes} <= {None, 1}
            or not {node.name for node in nodes} >= set(self.variables)
            or (self._samples.is_linear(value) and not self._samples.is_linear(self._right))
        )

    def _shows_a_method(self, value: Expression, earlier: Sequence[Any]) -> bool:
        is_copy = any(str(value) == str(answer) for answer in earlier)
        return len(set(self._samples.of(value))) > 1 and not is_copy

    def _describe_error(self, value: Expression) -> tuple[str, KnownMistake | None]:
        for point in self._samples.points:
            if math.isnan(value(**point)):
                where = ", ".join(f"{name} = {number:.2f}" for name, number in point.items())
                return f"Your formula has no value at {where}, and the answer has one.", None
        if self._matches(Expression("negative", (value,)), self._right):
            return "That is the answer with its sign reversed.", REVERSED_SIGN
        return "", None


def slope_of(function: Function, variable: str) -> Function:
    """The derivative of a student's formula, by central differences."""

    def slope(**point: float) -> float:
        above, below = ({**point, variable: point[variable] + step} for step in (1e-6, -1e-6))
        return (function(**above) - function(**below)) / 2e-6

    return slope


def root_of(function: Function, variable: str, low: float, high: float) -> float:
    """Where a student's formula is 0, by bisection."""
    at_low, at_high = function(**{variable: low}), function(**{variable: high})
    if not at_low * at_high < 0:
        raise ValueError("It does not change sign.")
    # Many derivatives are straight lines, and those need no search.
    root_of_line = low + (high - low) * at_low / (at_low - at_high)
    if abs(function(**{variable: root_of_line})) < 1e-14 * min(abs(at_low), abs(at_high)):
        return root_of_line
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if function(**{variable: middle}) * at_low > 0 else (low, middle)
    return low
