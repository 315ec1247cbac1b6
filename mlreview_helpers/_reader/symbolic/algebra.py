"""Numbers, vectors and matrices whose sizes have names, so that a mismatch can be explained.

Every array has the same axes: the trial, the outcome of the random variables, one axis for each
index in use, the rows and the columns. An axis on which a value does not depend has length 1.
"""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np

SLOTS = 5  # for indices
AXES = SLOTS + 4
ANY, IDENTITY = "?", "I?"  # the sizes of 𝟙 and I until something beside them decides


class Undefined(Exception):
    """A formula that can be read, but has no value. The message says why."""

    def __init__(self, message: str, mistake: str = "") -> None:
        super().__init__(message)
        self.mistake = mistake  # its name in a class report, if it is a usual one


class UnknownSize(Undefined):
    """A sum or a matrix whose size is not known here. In working, it may well be right."""


class Value:
    __slots__ = ("columns", "data", "is_identity", "is_number", "is_square", "rows", "shape")

    def __init__(self, data: np.ndarray, rows: str = "1", columns: str = "1") -> None:
        self.data, self.rows, self.columns = data, rows, columns
        self.shape = (rows, columns)
        self.is_number = rows == columns == "1"
        self.is_square = rows == columns and rows not in ("1", ANY)
        self.is_identity = rows == IDENTITY

    @property
    def is_vector(self) -> bool:
        return (self.rows == "1") != (self.columns == "1")

    @property
    def shape_in_words(self) -> str:
        if self.is_number:
            return "a number"
        if self.is_identity:
            return "a square matrix"
        if ANY in self.shape:
            return "a vector" if self.is_vector else "a matrix"
        return f"{self.rows}×{self.columns}"

    def with_data(self, data: np.ndarray) -> "Value":
        return Value(data, self.rows, self.columns)


@lru_cache(maxsize=64)
def number(value: float) -> Value:
    return Value(np.full((1,) * AXES, value, dtype=float))


def transposed(value: Value) -> Value:
    return Value(value.data.swapaxes(-1, -2), value.columns, value.rows)


def sized_like(value: Value, other: Value) -> Value:
    """I or 𝟙 with the sizes of the other value, if they can be the same."""
    if value.is_identity and other.is_square and not other.is_identity:
        return other.with_data(value.data * np.eye(other.data.shape[-1]))
    fits = ANY in value.shape and all(
        own == size or (own == ANY and size not in ("1", IDENTITY))
        for own, size in zip(value.shape, other.shape, strict=True)
    )
    if fits:
        return other.with_data(value.data * np.ones(other.data.shape[-2:]))
    return value


def entrywise(function: Callable[..., np.ndarray], first: Value, second: Value) -> Value:
    """A number goes with every entry of the other value."""
    if first.shape != second.shape and not (first.is_number or second.is_number):
        first = sized_like(first, second)
        second = sized_like(second, first)
        if first.shape != second.shape:
            raise Undefined("Their shapes must be the same.")
    return (second if first.is_number else first).with_data(function(first.data, second.data))


def added(first: Value, second: Value) -> Value:
    matrix, other = (first, second) if first.is_square else (second, first)
    if matrix.is_square and other.is_number and other.data.any():
        raise Undefined("To add a number to the diagonal of a matrix, multiply it by I.")
    return entrywise(np.add, first, second)


def multiplied(first: Value, second: Value) -> Value:
    if first.is_number or second.is_number:
        return (second if first.is_number else first).with_data(first.data * second.data)
    if first.is_identity or (second.is_identity and first.columns != "1"):
        return (second if first.is_identity else first).with_data(first.data * second.data)
    left, right = first.data, second.data
    if first.columns == second.rows == ANY:
        raise UnknownSize("Give the size of the vector of ones, as in 1_N.")
    if first.columns == ANY and second.rows != "1":
        left = left * np.ones(right.shape[-2])
    elif second.rows == ANY and first.columns != "1":
        right = right * np.ones((left.shape[-1], 1))
    elif first.columns != second.rows:
        raise Undefined(
            "A product needs as many columns on the left as rows on the right.",
            "multiplied matrices whose shapes do not fit",
        )
    return Value(left @ right, first.rows, second.columns)


def divided(first: Value, second: Value) -> Value:
    if second.is_square:
        raise Undefined(
            "You cannot divide by a matrix. Multiply by its inverse, as in A^-1 b.",
            "divided by a matrix",
        )
    return entrywise(np.divide, first, second)


def raised(base: Value, exponent: Value) -> Value:
    if base.is_identity and exponent.is_number:
        return base.with_data(base.data**exponent.data)
    if not base.is_square:
        if not (base.is_number or base.is_vector) and (exponent.data < 0).all():
            raise Undefined("Only a square matrix has an inverse.")
        return entrywise(np.power, base, exponent)
    if not exponent.is_number:
        raise Undefined("The power of a matrix must be a number.")
    matrix, power = _finite(base.data), exponent.data
    if (power < 0).all():
        matrix, power = _inverse(matrix), -power
    if power.size == 1 and power.item() in range(17):
        return base.with_data(np.linalg.matrix_power(matrix, int(power.item())))
    if not np.allclose(matrix, matrix.swapaxes(-1, -2)):
        raise Undefined("Only a symmetric matrix can have this power.")
    values, vectors = np.linalg.eigh(matrix)
    return base.with_data(vectors * values[..., None, :] ** power @ vectors.swapaxes(-1, -2))


def _finite(matrix: np.ndarray) -> np.ndarray:
    if not np.isfinite(matrix).all():
        raise Undefined("Some of its entries have no value.")
    return matrix


def _inverse(matrix: np.ndarray) -> np.ndarray:
    try:
        inverse = np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        inverse = np.full_like(matrix, np.inf)
    condition = np.abs(matrix).max(axis=(-1, -2)) * np.abs(inverse).max(axis=(-1, -2))
    if not (condition < 1e11).all():
        raise Undefined("In general this matrix has no inverse, because its rank is too low.")
    return inverse


def norm(value: Value, kind: str) -> Value:
    _require_size(value)
    if kind in ("1", "2", "∞") and not (value.is_number or value.is_vector):
        raise Undefined("For the square root of the sum of its squared entries, write ||A||_F.")
    if kind == "∞":
        return Value(np.abs(value.data).max(axis=(-1, -2), keepdims=True))
    if kind == "1":
        return Value(np.abs(value.data).sum(axis=(-1, -2), keepdims=True))
    return Value(np.sqrt((value.data**2).sum(axis=(-1, -2), keepdims=True)))


def _require_size(value: Value) -> None:
    if value.is_identity or ANY in value.shape:
        raise UnknownSize("Give its size, as in I_D or 1_N.")


def _sigmoid(z: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -z))


def _gamma_of_one(z: float) -> float:
    return math.gamma(z) if 1e-300 < z < 170 else math.nan


def _gamma(z: np.ndarray) -> np.ndarray:
    if z.size > 20_000:
        raise Undefined("It is too large to work out.")
    return np.array(list(map(_gamma_of_one, z.ravel().tolist()))).reshape(z.shape)


def _choose(total: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    return _gamma(total + 1) / _gamma(chosen + 1) / _gamma(total - chosen + 1)


_OF_EACH_ENTRY: Mapping[str, Callable[[np.ndarray], np.ndarray]] = {
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "sign": np.sign,
    "tanh": np.tanh,
    "sigmoid": _sigmoid,
    "sigmoid'": lambda z: _sigmoid(z) * _sigmoid(-z),
    "softplus": lambda z: np.logaddexp(0, z),
    "logit": lambda p: np.log(p / (1 - p)),
    "relu": lambda z: np.maximum(z, 0),
    "Γ": _gamma,
    "factorial": lambda z: _gamma(z + 1),
}
_OF_ALL_ENTRIES: Mapping[str, Callable[..., np.ndarray]] = {
    "sum": np.sum,
    "prod": np.prod,
    "mean": np.mean,
    "max": np.max,
    "min": np.min,
}
_OF_TWO: Mapping[str, Callable[..., np.ndarray]] = {
    "max": np.maximum,
    "min": np.minimum,
    "choose": _choose,
    "B": lambda a, b: _gamma(a) * _gamma(b) / _gamma(a + b),
}


def applied(name: str, value: Value, *others: Value) -> Value:
    if name == "dot":
        [other] = others
        is_inner = value.shape == other.shape and value.columns == "1"
        return multiplied(transposed(value) if is_inner else value, other)
    if others:
        for other in others:
            value = entrywise(_OF_TWO[name], value, other)
        return value
    if name == "sqrt" and value.is_square:
        return raised(value, number(0.5))
    if name in _OF_EACH_ENTRY and not value.is_identity:
        return value.with_data(_OF_EACH_ENTRY[name](value.data))
    if name == "diag" and value.rows == ANY:
        return Value(value.data, IDENTITY, IDENTITY)
    _require_size(value)
    if name in _OF_ALL_ENTRIES:
        if value.is_number:
            raise Undefined(f"{name} needs a vector, or an index to run over.")
        return Value(_OF_ALL_ENTRIES[name](value.data, axis=(-1, -2), keepdims=True))
    return _of_matrix(name, value)


def _of_matrix(name: str, value: Value) -> Value:
    data = value.data
    if name == "softmax":
        if value.is_number:
            raise Undefined("softmax needs a vector. For its entry k, write softmax(z)_k.")
        axis = -2 if value.columns == "1" else -1
        powers = np.exp(data - data.max(axis=axis, keepdims=True))
        return value.with_data(powers / powers.sum(axis=axis, keepdims=True))
    if name == "pinv":
        return Value(np.linalg.pinv(_finite(data), 1e-11), value.columns, value.rows)
    if name == "diag" and value.is_vector:
        size = value.rows if value.columns == "1" else value.columns
        return Value(data * np.eye(max(data.shape[-2:])), size, size)
    if not (value.is_square or value.is_number):
        raise Undefined(f"{name} needs a square matrix.")
    diagonal = np.diagonal(data, axis1=-2, axis2=-1)[..., None]
    if name == "diag":
        return Value(diagonal, value.rows)
    if name == "tr":
        return Value(diagonal.sum(axis=-2, keepdims=True))
    return Value(np.linalg.det(_finite(data))[..., None, None])
