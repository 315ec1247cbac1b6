"""The value of a tree in one world."""

import math
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from ..expression import Unreadable
from . import algebra
from .algebra import ANY, AXES, IDENTITY, SLOTS, Undefined, UnknownSize, Value
from .printing import plain
from .scopes import range_of
from .symbols import Symbol, Table
from .tree import CONST, NOTHING, ONE, Node, free_indices
from .world import World

_MOST_TERMS = 700  # of nested sums
_MOST_STEPS = 8
_MOST_ENTRIES = 4_000_000  # that one answer may compute
_COST_OF_A_STEP = 1000  # in entries
TOO_COSTLY = "This is too much to work out. Use fewer lines, or fewer sums inside each other."
_COMPARISONS: Mapping[str, Callable[..., np.ndarray]] = {
    "=": lambda a, b: np.abs(a - b) < 1e-9,
    "≠": lambda a, b: np.abs(a - b) >= 1e-9,
    "<": np.less,
    ">": np.greater,
    "≤": np.less_equal,
    "≥": np.greater_equal,
}


class Index(NamedTuple):
    slot: int
    size: str
    start: int = 1


Indices = Mapping[str, Index]


@cache
def _along(axis: int, length: int) -> np.ndarray:
    return np.arange(length).reshape([length if n == axis % AXES else 1 for n in range(AXES)])


@cache
def _new_axes(slot: int | None, own_axes: int) -> tuple[slice | None, ...]:
    """What gives a symbol's array the axes of a value, with no copy. One slot may be in use."""
    kept = [True, True, *(n == slot for n in range(SLOTS)), own_axes > 0, own_axes > 1]
    return tuple(slice(None) if is_kept else None for is_kept in kept)


class Evaluator:
    """Each kind of node is evaluated by the method of its name. `table` may add to the world's."""

    def __init__(self, world: World, table: Table) -> None:
        self.world, self.table = world, table
        self.remarks: list[str] = []  # on readings that the student may not have meant
        self._local_arrays: dict[str, np.ndarray] = {}
        self._values: dict[object, Value] = {}
        self._cost = 0

    def value(self, node: Node, indices: Indices) -> Value:
        """Each is worked out once."""
        key = (node, *indices.items())
        if (value := self._values.get(key)) is None:
            with np.errstate(all="ignore"):
                value = self._values[key] = self._of(node, indices)
        return value

    def free(self, node: Node, letters: tuple[str, ...] | None = None) -> dict[str, Index]:
        """A slot for each index that is not summed."""
        letters = free_indices(node) if letters is None else letters
        if len(letters) > SLOTS - 2:
            raise Unreadable("Too many indices are not summed.")
        return {letter: Index(n, self.size_of(letter, node)) for n, letter in enumerate(letters)}

    def size_of(self, index: str, node: Node) -> str:
        size = range_of(index, node, self.table) or self.table.usual_size(index)
        for pair in node.walk() if not size else ():
            if pair.op in ("delta", "compare") and Node("index", index) in pair.args:
                others = (arg.text for arg in pair.args if arg.op == "index")
                size = size or max(range_of(other, node, self.table) for other in others)
        if not size and not self.table.sizes:
            raise UnknownSize(f"It is not known how many values the index {index} has.")
        return size or self.table.sizes[0]

    def stacked(self, node: Node, letters: str) -> tuple[np.ndarray, tuple[str, ...]]:
        """A definition's array and its sizes. Each of the letters becomes an axis."""
        indices = self.free(node, tuple(letters))
        if loose := [letter for letter in free_indices(node) if letter not in indices]:
            raise Undefined(f"The index {loose[0]} is on the right side only, and is not summed.")
        value = self.value(node, indices)
        if value.is_identity or ANY in value.shape:
            raise Undefined("Give the size of I or of the vector of ones, as in I_D or 1_N.")
        own = () if value.is_number else (value.rows,) if value.columns == "1" else value.shape
        leading = [self.world.length(index.size) for index in indices.values()]
        shape = value.data.shape
        full_shape = (*shape[:2], *leading, *shape[2 + len(leading) :])
        full = value.data if shape == full_shape else np.broadcast_to(value.data, full_shape)
        sizes = (*(index.size for index in indices.values()), *own)
        return full.reshape(*shape[:2], *map(self.world.length, sizes)), sizes

    def array(self, symbol: Symbol) -> np.ndarray:
        arrays = self._local_arrays if symbol.is_local else self.world.arrays
        if symbol.key not in arrays:
            if symbol.definition:
                array = self.stacked(symbol.definition, symbol.indices)[0]
            elif symbol.is_drawn:
                array = self.world.draw(symbol, self._data)
            else:
                array = self.array(self.table.symbols[symbol.source])
                array = array.swapaxes(-1, -2) if symbol.columns_of else array
            arrays[symbol.key] = array
        return arrays[symbol.key]

    def shapes_in_words(self, indices: Indices, *nodes: Node) -> str:
        """A sentence for each, as in: X is N×D, so X X^T is N×N."""
        sentences, told = [], set()
        for node in nodes:
            facts = [fact for fact in self._shapes_of_symbols(node) if fact not in told][:3]
            result = f"{plain(node, self.table)} is {self.value(node, indices).shape_in_words}"
            because = ", ".join(facts[:-1]) + " and " * (len(facts) > 1) + "".join(facts[-1:])
            if result not in told:
                sentences.append(f"{because}, so {result}." if facts else f"{result}.")
            told.update([*facts, result])
        return " ".join(sentences)

    def _shapes_of_symbols(self, node: Node) -> list[str]:
        facts = []
        for part in node.walk() if node.op != "symbol" else ():
            if sizes := self.table.open_sizes(part):
                facts.append(f"{plain(part, self.table)} is {'×'.join((*sizes, '1')[:2])}")
        return list(dict.fromkeys(facts))

    def _data(self, node: Node) -> np.ndarray:
        return self.value(node, {}).data

    def _of(self, node: Node, indices: Indices) -> Value:
        value: Value = getattr(self, f"_{node.op}")(node, indices)
        self._cost += value.data.size + _COST_OF_A_STEP
        if self._cost > _MOST_ENTRIES:
            raise Unreadable(TOO_COSTLY)
        return value

    def _combined(self, function: Callable[..., Value], indices: Indices, *nodes: Node) -> Value:
        values = [self._of(node, indices) for node in nodes]
        try:
            return function(*values)
        except Undefined as error:
            shapes = self.shapes_in_words(indices, *nodes)
            raise type(error)(f"{shapes} {error}", error.mistake) from None

    def _number(self, node: Node, indices: Indices) -> Value:
        return algebra.number(float(node.text))

    def _constant(self, node: Node, indices: Indices) -> Value:
        return algebra.number(math.e if node.text == "e" else math.pi)

    def _const(self, node: Node, indices: Indices) -> Value:
        """As a factor it is 1. A term that is only a constant is left out of its sum."""
        return algebra.number(1)

    def _index(self, node: Node, indices: Indices) -> Value:
        index = indices[node.text]
        return Value(_along(2 + index.slot, self.world.length(index.size)) + float(index.start))

    def _identity(self, node: Node, indices: Indices) -> Value:
        one, size = algebra.number(1).data, node.text
        if not size:
            return Value(one, IDENTITY, IDENTITY)
        return Value(one * np.eye(self.world.length(size)), size, size)

    def _ones(self, node: Node, indices: Indices) -> Value:
        length = self.world.length(node.text or "1")
        return Value(algebra.number(1).data * np.ones((length, 1)), node.text or ANY)

    def _symbol(self, node: Node, indices: Indices) -> Value:
        symbol = self.table.symbols[node.text]
        array, sizes = self.array(symbol), symbol.sizes
        rest = sizes[len(node.args) :]
        if len(rest) > 2:
            raise Undefined(f"{symbol.base} needs an index, as in {symbol.key}.")
        if not node.args:
            return Value(array[_new_axes(None, len(rest))], *rest)
        if len(node.args) == 1 and node.args[0].op == "index":
            index = indices[node.args[0].text]
            if index.size == sizes[0]:
                return Value(array[_new_axes(index.slot, len(rest))], *rest)
        where = [_along(0, array.shape[0]), _along(1, array.shape[1])]
        where += [self._positions(node, *pair, indices) for pair in zip(node.args, sizes)]  # noqa: B905
        where += [_along(n - 2, length) for n, length in enumerate(array.shape[len(where) :])]
        return Value(array[tuple(where)], *rest)

    def _positions(self, whole: Node, subscript: Node, size: str, indices: Indices) -> np.ndarray:
        length = self.world.length(size)
        if subscript.op == "index":
            index = indices[subscript.text]
            if index.size != size:
                raise Undefined(
                    f"The index {subscript.text} runs from 1 to {index.size}, but in "
                    f"{plain(whole, self.table)} it stands where an index runs from 1 to {size}."
                )
            return _along(2 + index.slot, length)
        value = self._of(subscript, indices)
        if not (value.is_number and np.isin(value.data, range(1, length + 1)).all()):
            raise Undefined(f"{plain(whole, self.table)} is not an entry. Use an index such as n.")
        return value.data.astype(np.intp) - 1

    def _entry(self, node: Node, indices: Indices) -> Value:
        whole, *subscripts = node.args
        value = self._of(whole, indices)
        value = algebra.transposed(value) if value.rows == "1" else value
        for subscript in subscripts:
            if value.is_identity or value.rows in ("1", ANY):
                raise Undefined(f"{self.shapes_in_words(indices, whole)} It has no such entry.")
            positions = self._positions(node, subscript, value.rows, indices)
            row = np.take_along_axis(value.data, positions, axis=-2)
            value = Value(row.swapaxes(-1, -2), value.columns)
        return value

    def _add(self, node: Node, indices: Indices) -> Value:
        terms = [term for term in node.args if not _is_left_out(term)] or [ONE]
        total = self._of(terms[0], indices)
        for count, term in enumerate(terms[1:], start=1):
            value = self._of(term, indices)
            try:
                total = algebra.added(total, value)
            except Undefined as error:
                before = node.with_args(*terms[:count]) if count > 1 else terms[0]
                term = term.args[0] if term.op == "negative" else term
                shapes = self.shapes_in_words(indices, before, term)
                raise Undefined(
                    f"{shapes} They cannot be added or subtracted. {error}",
                    "added terms whose shapes do not fit",
                ) from None
        return total

    def _negative(self, node: Node, indices: Indices) -> Value:
        value = self._of(node.args[0], indices)
        return value.with_data(-value.data)

    def _transpose(self, node: Node, indices: Indices) -> Value:
        return algebra.transposed(self._of(node.args[0], indices))

    def _times(self, node: Node, indices: Indices) -> Value:
        left, right = node.args

        def product(first: Value, second: Value) -> Value:
            if node.text == "⊙":
                return algebra.entrywise(np.multiply, first, second)
            if right == ONE and first.columns != "1" and not first.is_identity:
                second = Value(second.data, ANY)  # X^T 1
            if first.shape != second.shape or first.is_number or first.is_square:
                return algebra.multiplied(first, second)
            # In η/sqrt(v) · g the dot is no inner product.
            if node.text in "·@" and first.columns == "1" and left.op != "divide":
                return algebra.multiplied(algebra.transposed(first), second)
            if not first.is_vector and node.text != "*":
                return algebra.multiplied(first, second)
            if first.columns == "1" and left.op != "divide":
                self.remarks.append(
                    f"{plain(node, self.table)} multiplies two column vectors entry by entry. "
                    "An inner product needs a transpose, as in a^T b."
                )
            return algebra.entrywise(np.multiply, first, second)

        return self._combined(product, indices, left, right)

    def _divide(self, node: Node, indices: Indices) -> Value:
        return self._combined(algebra.divided, indices, *node.args)

    def _power(self, node: Node, indices: Indices) -> Value:
        base, exponent = node.args
        power = self._of(exponent, indices)
        if exponent.op == "symbol" and exponent.text == "T":  # declared, as a temperature may be
            value = self._of(base, indices)
            return algebra.raised(value, power) if value.is_number else algebra.transposed(value)
        return self._combined(lambda value: algebra.raised(value, power), indices, base)

    def _abs(self, node: Node, indices: Indices) -> Value:
        def absolute(value: Value) -> Value:
            if value.is_square:
                return algebra.applied("det", value)
            return value.with_data(np.abs(value.data))

        return self._combined(absolute, indices, *node.args)

    def _norm(self, node: Node, indices: Indices) -> Value:
        return self._combined(lambda value: algebra.norm(value, node.text), indices, *node.args)

    def _function(self, node: Node, indices: Indices) -> Value:
        name = node.text
        if name in ("E", "Var", "Cov"):
            if not self.world.random:
                raise Undefined(f"Nothing here is random, so {name} cannot be used.")
            moment = self._expectation if name == "E" else self._covariance
            return self._combined(moment, indices, *node.args)
        value = self._combined(partial(algebra.applied, name), indices, *node.args)
        if name == "sign" and self.world.is_solved:  # At 0 it stands for any subgradient.
            return value.with_data(np.where(value.data == 0, np.nan, value.data))
        return value

    def _expectation(self, value: Value) -> Value:
        if value.data.shape[1] == 1:
            return value
        weights = self.world.weights(self._data)
        return value.with_data((weights * value.data).sum(axis=1, keepdims=True))

    def _covariance(self, *values: Value) -> Value:
        centred = [value.with_data(value.data - self._expectation(value).data) for value in values]
        return self._expectation(algebra.multiplied(centred[0], algebra.transposed(centred[-1])))

    def _compare(self, node: Node, indices: Indices) -> Value:
        def indicator(*sides: Value) -> Value:
            result = algebra.number(1)
            for sign, left, right in zip(node.text, sides, sides[1:], strict=False):
                holds = algebra.entrywise(_COMPARISONS[sign], left, right)
                result = algebra.entrywise(np.multiply, result, holds)
            return result

        return self._combined(indicator, indices, *node.args)

    def _delta(self, node: Node, indices: Indices) -> Value:
        return self._compare(Node("compare", "=", node.args), indices)

    def _cases(self, node: Node, indices: Indices) -> Value:
        """It has no value where none of its conditions holds."""
        result = algebra.number(math.nan)
        for formula, condition in reversed(list(zip(node.args[::2], node.args[1::2], strict=True))):
            holds = self._of(ONE if condition == NOTHING else condition, indices)
            value = self._of(formula, indices)
            value = algebra.entrywise(lambda v, h: np.where(h > 0, v, np.nan), value, holds)
            result = algebra.entrywise(_first_with_a_value, value, result)
        return result

    def _sum(self, node: Node, indices: Indices) -> Value:
        body, limit, condition = node.args
        size = limit.text or self.size_of(node.text, Node("add", "", (body, condition)))
        count = None if size.isdigit() or size in self.table.sizes else self._count(size)
        size = size if count is None else str(_MOST_STEPS + 1)
        outer = {letter: index for letter, index in indices.items() if letter != node.text}
        unused = set(range(SLOTS)) - {index.slot for index in outer.values()}
        length = self.world.length(size)
        terms = length * math.prod(self.world.length(index.size) for index in outer.values())
        if not unused or terms > _MOST_TERMS:
            raise Unreadable(TOO_COSTLY)
        slot = min(unused)
        inner = outer | {node.text: Index(slot, size, int(limit.args[0].text))}
        value = self._of(body, inner)
        data = value.data
        if data.shape[2 + slot] != length:  # The terms do not depend on the index.
            data = data.repeat(length, axis=2 + slot)
        if node.op == "stack":
            if not value.is_number:
                raise Undefined("The entries of a diagonal must be numbers.")
            return Value(data.swapaxes(2 + slot, -2), size)
        if condition != NOTHING:
            holds = self._of(condition, inner)
            if not holds.is_number:
                raise Undefined("The condition of a sum must compare numbers, as in y_n = 1.")
            data = np.where(holds.data > 0, data, float(node.op == "prod"))
        if count is not None:
            last = count - int(limit.args[1].text)
            is_inside = self._index(Node("index", node.text), inner).data <= last
            data = np.where(is_inside, data, float(node.op == "prod"))
        operation = np.add if node.op == "sum" else np.multiply
        return value.with_data(operation.reduce(data, axis=2 + slot, keepdims=True))

    _prod = _stack = _sum

    def _count(self, key: str) -> np.ndarray:
        """The upper limit of a sum, if it is a symbol whose value differs between the trials."""
        count = self._of(Node("symbol", key), {})
        if not (count.is_number and np.isin(count.data, range(_MOST_STEPS + 1)).all()):
            raise UnknownSize(f"A sum up to {key} cannot be worked out here.")
        return count.data


def _is_left_out(term: Node) -> bool:
    return _is_left_out(term.args[0]) if term.op == "negative" else term == CONST


def _first_with_a_value(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(first), second, first)
