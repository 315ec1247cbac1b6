"""What is said of a formula that is not the answer."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ...._reader.symbolic.algebra import Undefined, transposed
from ...._reader.symbolic.scopes import with_terms_summed
from ...._reader.symbolic.tree import TWO, Node, apply, canonical, free_indices
from ..mistakes import REVERSED_SIGN
from .target import Slip, agree, aligned, ratio
from .values import Values

_DECIMALS = re.compile(r"\.\d\d")


class Reason(NamedTuple):
    """Why a formula is wrong."""

    message: str
    mistake: str = ""  # its name in a class report, if it is one that any derivation allows

    def after(self, sentence: str) -> "Reason":
        return Reason(f"{sentence} {self.message}", self.mistake)


NOT_EQUAL = Reason("That is not equal to the answer.")
SUM_ENDS_EARLY = Reason(
    "A sum ends at the next + or −. To sum several terms, put brackets around them.",
    "left out the brackets around the terms of a sum",
)


class Feedback:
    def __init__(self, values: Values, slips: Mapping[str, Slip]) -> None:
        self._values, self._target, self._slips = values, values.target, slips
        self._messages: dict[Node, str] = {}

    def copied_slip(self, tree: Node) -> str:
        """The message of a slip that is written just so. It need not have a value."""
        typed = canonical(tree)
        return next((why for why, slip in self._slips.items() if slip.canonical == typed), "")

    def slip(self, tree: Node) -> str:
        if tree not in self._messages:
            found = (why for why, slip in self._slips.items() if self._has_value_of(tree, slip))
            self._messages[tree] = self.copied_slip(tree) or next(found, "")
        return self._messages[tree]

    def _has_value_of(self, tree: Node, slip: Slip) -> bool:
        if slip.values is None:  # It may forget a sum.
            return self._values.are_equal(tree, slip.tree)
        return self._values.equals(tree, slip.values)

    def other_meaning(self, tree: Node) -> str:
        """Advice for a formula with a letter that was probably meant as something else."""
        symbols = self._target.table.symbols
        if "ε" in symbols and Node("constant", "e") in tree.walk():
            return "e is read as 2.718… here. For ε, type eps."
        loose = [index for index in free_indices(tree) if index not in self._target.free]
        if not loose or self._values.has_answers_shape(tree) or self.slip(tree):
            return ""
        for index in loose:
            if index in symbols and symbols[index].sizes:
                return f"{index} is a vector here, so it cannot be a subscript. Use a sum."
        if any(node.op == "times" and Node("symbol", "Σ") in node.args for node in tree.walk()):
            return f"Σ is read as the matrix here. For a sum, write sum_{loose[0]}."
        return ""

    def nearly_right(self, tree: Node) -> str:
        """Advice for a formula that is not wrong, and still is not what is asked for."""
        values, free = self._values, self._target.free
        if values.has_same_entries(tree) and not self.slip(tree):
            if free:
                return f"That is the whole vector or matrix. Write its entry {', '.join(free)}."
            return "That is one entry of the answer. Write the whole vector or matrix."
        has_decimals = any(_DECIMALS.search(node.text) for node in tree.walk())
        pair = values.aligned_with_answer(tree) if has_decimals else None
        if pair and np.abs(pair[0] - pair[1]).max() < 5e-3 * np.abs(pair[1]).max():
            return "That has a rounded number. Write it exactly, as in 1/3 or log 2."
        return ""

    def why_wrong(self, tree: Node) -> Reason:
        if slip := self.slip(tree):
            return Reason(slip)
        evaluator, target = self._values.general[0], self._target
        try:
            values = self._values.as_answer(tree)
        except Undefined as error:
            return Reason(str(error), error.mistake)
        value, wanted = values[0], target.values[0]
        remark = "".join(f" {remark}" for remark in evaluator.remarks[:1])
        if aligned(value, wanted) is None:
            if all(map(agree, map(transposed, values), target.values)):
                what = "a row vector" if value.rows == "1" else value.shape_in_words
                return Reason(
                    f"That is {what}, and the answer is {wanted.shape_in_words}. Transpose it.",
                    "gave the transpose of the answer",
                )
            if wanted.is_number and any(node.args[1:] == (TWO,) for node in tree.walk()):
                remark = remark or " For the sum of the squared entries of v, write ||v||^2."
            shapes = evaluator.shapes_in_words(target.indices_for(tree, evaluator), tree)
            return Reason(
                f"{shapes} The answer must be {wanted.shape_in_words}.{remark}",
                "gave a formula of the wrong shape",
            )
        if not np.isfinite(value.data).all():
            return Reason("Your formula has no value for some allowed values of the symbols.")
        if any(map(self._values.is_right, with_longer_sums(tree))):
            return SUM_ENDS_EARLY.after(NOT_EQUAL.message)
        return self.wrong_factor(tree) or Reason(NOT_EQUAL.message + remark)

    def wrong_factor(self, tree: Node) -> Reason | None:
        target = self._target
        try:
            pairs = list(zip(self._values.as_answer(tree), target.values, strict=True))
        except Undefined:
            return None
        if all(agree(v.with_data(-v.data), wanted, target.freedom) for v, wanted in pairs):
            return Reason("That is the answer with its sign reversed.", REVERSED_SIGN.action)
        first, second = (ratio(value, wanted, target.freedom) for value, wanted in pairs)
        if first is None or second is None:
            return None
        if first == second:
            return Reason(
                f"That is the answer multiplied by {first}. Check the constant factors.",
                "multiplied the answer by a constant",
            )
        extra = "Compared with the answer, your formula has an extra factor"
        for size in target.table.sizes:
            small, large = (world.sizes[size] for world in target.worlds)
            if first / small == second / large:
                return Reason(f"{extra} {size}.", "multiplied the answer by a size, such as N")
            if first * small == second * large:
                return Reason(f"{extra} 1/{size}.", "divided the answer by a size, such as N")
        return None

    def different_shapes(self, left: Node, right: Node) -> Reason | None:
        evaluator = self._values.general[0]
        try:
            indices = evaluator.free(apply("add", left, right))
            first, second = (evaluator.value(tree, indices) for tree in (left, right))
        except Undefined as error:
            return Reason(str(error), error.mistake)
        if aligned(first, second) is None:
            return Reason(evaluator.shapes_in_words(indices, left, right))
        loose = set(free_indices(left)) ^ set(free_indices(right))
        return Reason(f"The index {min(loose)} is summed on one side only.") if loose else None


def with_longer_sums(tree: Node) -> Iterator[Node]:
    """The formula as it would be if its first sum took in all the terms after it."""
    for position, term in enumerate(tree.args[:-1] if tree.op == "add" else ()):
        if (longer := with_terms_summed(term, tree.args[position + 1 :])) != term:
            yield apply("add", *tree.args[:position], longer)
            return
