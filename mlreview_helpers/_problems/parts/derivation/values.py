"""The values of a student's formulas, compared with the answer and with each other."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...._reader.symbolic.algebra import Undefined, Value
from ...._reader.symbolic.evaluation import Evaluator
from ...._reader.symbolic.symbols import Table
from ...._reader.symbolic.tree import Node, apply, free_indices
from .target import EXACT, Freedom, Target, agree, aligned


class Values:
    """`table` has the student's own names too."""

    def __init__(self, target: Target, table: Table) -> None:
        self.target, self.table = target, table
        self.general = target.evaluators(table)
        self._is_right: dict[Node, bool] = {}

    @cached_property
    def solved(self) -> list[Evaluator]:
        return [Evaluator(world, self.table) for world in self.target.solved_worlds]

    def as_answer(self, tree: Node) -> list[Value]:
        """Its value in each world, with the answer's indices. This may raise `Undefined`."""
        indices = self.target.indices_for(tree, self.general[0])
        return [evaluator.value(tree, indices) for evaluator in self.general]

    def equals(self, tree: Node, wanted: Sequence[Value]) -> bool:
        try:
            indices = self.target.indices_for(tree, self.general[0])
            return all(
                agree(evaluator.value(tree, indices), value, self.target.freedom)
                for evaluator, value in zip(self.general, wanted, strict=True)
            )
        except Undefined:
            return False

    def is_right(self, tree: Node) -> bool:
        if tree not in self._is_right:
            self._is_right[tree] = self.equals(tree, self.target.values) or self._is_swapped(tree)
        return self._is_right[tree]

    def _is_swapped(self, tree: Node) -> bool:
        """With other letters for the answer's two indices, either order may be meant."""
        target = self.target
        sizes = [index.size for index in target.indices.values()]
        if len(sizes) != 2 or sizes[0] != sizes[1] or set(free_indices(tree)) <= set(target.free):
            return False
        return self.equals(tree, [v.with_data(v.data.swapaxes(2, 3)) for v in target.values])

    def has_same_entries(self, tree: Node) -> bool:
        """Whether it is p_k - y_k where p - y is wanted, or the other way round."""
        target, evaluator = self.target, self.general[0]
        if len(free_indices(tree)) == len(target.free):
            return False
        try:
            (own, sizes), (wanted, wanted_sizes) = (
                evaluator.stacked(formula, "".join(free_indices(formula)))
                for formula in (tree, target.tree)
            )
        except Undefined:
            return False
        return sizes == wanted_sizes and bool(np.allclose(own, wanted))

    def aligned_with_answer(self, tree: Node) -> tuple[np.ndarray, np.ndarray] | None:
        """Its values and the answer's in the first world, if they have the same shape."""
        evaluator = self.general[0]
        try:
            value = evaluator.value(tree, self.target.indices_for(tree, evaluator))
        except Undefined:
            return None
        return aligned(value, self.target.values[0])

    def has_answers_shape(self, tree: Node) -> bool:
        return self.aligned_with_answer(tree) is not None

    def are_equal(
        self,
        left: Node,
        right: Node,
        freedom: Freedom = EXACT,
        *,
        at_solution: bool = False,
        is_strict: bool = False,
    ) -> bool:
        evaluators = self.solved if at_solution else self.general
        try:
            indices = evaluators[0].free(apply("add", left, right))
            return all(
                agree(e.value(left, indices), e.value(right, indices), freedom, is_strict)
                for e in evaluators
            )
        except Undefined:
            return False
