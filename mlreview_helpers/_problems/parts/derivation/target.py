"""What a derivation asks for, and whether a formula's value is that."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...._reader import Unreadable
from ...._reader.symbolic.algebra import Undefined, Value, sized_like
from ...._reader.symbolic.evaluation import Evaluator, Index, Indices
from ...._reader.symbolic.notation import Declarations, formula_of, table_of, worlds_of
from ...._reader.symbolic.parser import parse
from ...._reader.symbolic.spelling import normalized
from ...._reader.symbolic.symbols import Symbol, Table, named
from ...._reader.symbolic.tree import NOTHING, TWO, Node, canonical, free_indices
from ...._reader.symbolic.world import VARIATIONS, World


class Freedom(NamedTuple):
    """How two formulas may differ and still count as the same."""

    constant: bool = False
    factor: bool = False


EXACT = Freedom()


@dataclass(frozen=True, eq=False)
class Target:
    """Equal parts share one, so that its values are worked out once."""

    declarations: Declarations
    answer: str | Node  # A tree is a student's result, in follow-through.
    name: str
    solve_for: str
    up_to_constant: str
    up_to_factor: str
    used_evaluators: Sequence[Evaluator] = ()  # They have already worked out that student's result.

    @cached_property
    def table(self) -> Table:
        return table_of(self.declarations)

    @cached_property
    def freedom(self) -> Freedom:
        return Freedom(bool(self.up_to_constant), bool(self.up_to_factor))

    @cached_property
    def tree(self) -> Node:
        return self.answer if isinstance(self.answer, Node) else self.formula(self.answer, ())

    @cached_property
    def free(self) -> tuple[str, ...]:
        return free_indices(self.tree)

    @cached_property
    def canonical(self) -> Node:
        return canonical(self.tree)

    def formula(self, text: str, free: tuple[str, ...]) -> Node:
        try:
            return formula_of(text, self.table, free)
        except Unreadable as error:
            raise ValueError(f"The formula {text} cannot be read. {error}") from None

    @cached_property
    def name_tree(self) -> Node:
        try:
            return parse(normalized(self.name), self.table, self.free) if self.name else NOTHING
        except Unreadable as error:
            raise ValueError(f"The name {self.name} cannot be read. {error}") from None

    @cached_property
    def unknown_tree(self) -> Node:
        """As in w, θ_k or σ^2."""
        return self.formula(self.solve_for, ()) if self.solve_for else NOTHING

    @cached_property
    def unknown(self) -> Symbol | None:
        if not self.solve_for:
            return None
        tree = self.unknown_tree
        node = tree.args[0] if tree.op == "power" and tree.args[1] == TWO else tree
        if node.op != "symbol":
            raise ValueError("solve_for must be a symbol or its square, such as w, θ_k or σ^2.")
        return self.table.symbols[node.text]

    def key_of(self, name: str) -> str:
        key = named(name).key
        if key not in self.table.symbols:
            raise ValueError(f"{name} is not among the symbols.")
        return key

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """What a constant does not depend on."""
        names = f"{self.up_to_constant} {self.up_to_factor}".replace(",", " ").split()
        keys = [*map(self.key_of, names), *([self.unknown.key] if self.unknown else [])]
        symbols = [self.table.symbols[key] for key in keys]
        if any(symbol.definition or symbol.is_size for symbol in symbols):
            raise ValueError("A parameter or an unknown must not be a size, or have a definition.")
        return tuple(sorted({symbol.source for symbol in symbols}))

    @cached_property
    def usual_variable(self) -> str:
        """What ∇ differentiates by, if it has no subscript. It is empty if that is not known."""
        if unknown := self.unknown:
            return unknown.source
        in_name = [node.text for node in self.name_tree.walk() if node.op == "symbol"]
        drawn = [key for key, symbol in self.table.symbols.items() if symbol.is_drawn]
        return next((key for key in (*in_name, "w", "W", "θ") if key in drawn), "")

    @cached_property
    def worlds(self) -> tuple[World, ...]:
        return worlds_of(self.declarations, self.parameters)

    def evaluators(self, table: Table | None = None) -> Sequence[Evaluator]:
        """One for each world. `table` may have the student's own names too."""
        return self.used_evaluators or [Evaluator(w, table or self.table) for w in self.worlds]

    @cached_property
    def indices(self) -> dict[str, Index]:
        return self.evaluators()[0].free(self.tree, self.free)

    @cached_property
    def values(self) -> list[Value]:
        try:
            return [evaluator.value(self.tree, self.indices) for evaluator in self.evaluators()]
        except Undefined as error:
            raise ValueError(f"The answer {self.answer} has no value. {error}") from None

    @cached_property
    def solved_worlds(self) -> tuple[World, ...]:
        """Those in which the unknown is the answer."""
        return tuple(map(self._solved_world, self.evaluators()))

    def _solved_world(self, evaluator: Evaluator) -> World:
        unknown = self.unknown
        assert unknown
        letters = "".join(free_indices(self.unknown_tree))
        try:
            array, sizes = evaluator.stacked(self.tree, letters)
        except Undefined as error:
            raise ValueError(f"The answer {self.answer} has no value. {error}") from None
        if sizes != unknown.sizes:
            raise ValueError(f"The answer {self.answer} has not the shape of {self.solve_for}.")
        with np.errstate(invalid="ignore"):
            array = np.sqrt(array) if self.unknown_tree.op == "power" else array
        array = array.swapaxes(-1, -2) if unknown.columns_of else array
        return evaluator.world.with_value(unknown.source, array, is_solution=True)

    def indices_for(self, tree: Node, evaluator: Evaluator) -> Indices:
        """The answer's slots for a formula's free indices, which may have other letters."""
        own = evaluator.free(tree)
        found = {i: self.indices[i] for i in own if i in self.indices}
        for letter in [letter for letter in own if letter not in found]:
            spare = [index for index in self.indices.values() if index not in found.values()]
            fitting = [index for index in spare if index.size == own[letter].size]
            if not fitting:
                raise Undefined(
                    f"The index {letter} is not summed, but the result does not depend on "
                    f"{letter}. Is sum_{letter} missing, or does a bracket end it too early?"
                )
            found[letter] = fitting[0]
        return found


class Slip:
    """A usual mistake. It is read, and worked out, only when it is needed and only once."""

    def __init__(self, target: Target, text: str) -> None:
        self._target, self._text = target, text

    @cached_property
    def tree(self) -> Node:
        return self._target.formula(self._text, self._target.free)

    @cached_property
    def canonical(self) -> Node:
        return canonical(self.tree)

    @cached_property
    def values(self) -> list[Value] | None:
        """None if a shape or an index in it does not fit."""
        evaluators = self._target.evaluators()
        try:
            indices = self._target.indices_for(self.tree, evaluators[0])
            return [evaluator.value(self.tree, indices) for evaluator in evaluators]
        except Undefined:
            return None


def aligned(first: Value, second: Value) -> tuple[np.ndarray, np.ndarray] | None:
    """Both values with a row for each trial, or None if their shapes differ. 0 has any shape."""
    if first.shape != second.shape:
        first = sized_like(first, second)
        second = sized_like(second, first)
        has_zero = any(value.is_number and not value.data.any() for value in (first, second))
        if first.shape != second.shape and not has_zero:
            return None
    left, right = first.data, second.data
    if left.shape != right.shape:
        left, right = np.broadcast_arrays(left, right)
    return left.reshape(len(left), -1), right.reshape(len(right), -1)


def agree(first: Value, second: Value, freedom: Freedom = EXACT, is_strict: bool = True) -> bool:
    """Unless it is strict, trials in which one of them has no value do not count."""
    pair = aligned(first, second)
    if pair is None:
        return False
    left, right = pair
    is_finite = np.isfinite(left) & np.isfinite(right)
    if not is_finite.all():
        if is_strict:
            return False
        if any(freedom):
            return True
        left, right = np.where(is_finite, left, 0), np.where(is_finite, right, 0)
    if _are_close(left, right):
        return True
    if not any(freedom) or len(left) % VARIATIONS:
        return False
    left, right = (side.reshape(-1, VARIATIONS, side.shape[1]) for side in (left, right))
    if freedom.constant:
        left, right = left - left[:, :1], right - right[:, :1]
    left, right = left.reshape(len(left), -1), right.reshape(len(right), -1)
    if freedom.factor:
        left, right = _unit_rows(left), _unit_rows(right)
    return _are_close(left, right)


def _unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-300)


def _are_close(left: np.ndarray, right: np.ndarray) -> bool:
    """A likelihood may be tiny in one trial. Only what is tiny in all of them is taken for 0."""
    scale = np.maximum(np.abs(left), np.abs(right)).max(axis=1, keepdims=True)
    largest = scale.max()
    with np.errstate(all="ignore"):
        tolerance = 1e-7 * scale + 1e-11 * min(largest, 1e3)
        return bool(largest < 1e-9 or (np.abs(left - right) <= tolerance).all())


def ratio(value: Value, wanted: Value, freedom: Freedom) -> Fraction | None:
    """The simple fraction by which a value is too large, if there is one."""
    pair = aligned(value, wanted)
    if pair is None or not np.isfinite(pair[0]).all():
        return None
    left, right = pair
    if freedom.constant and len(left) > 1:
        left, right = left[1:VARIATIONS] - left[0], right[1:VARIATIONS] - right[0]
    position = np.abs(right).argmax()
    if not 0 < abs(left.flat[position]) < 1e6 * abs(right.flat[position]):
        return None
    factor = Fraction(float(left.flat[position] / right.flat[position])).limit_denominator(1000)
    scaled = wanted.with_data(wanted.data * float(factor))
    return factor if factor and agree(value, scaled, Freedom(freedom.constant)) else None
