"""Derivatives by finite differences, to find a wrong one in working and to follow a slip."""

import math
from functools import cache

import numpy as np

from ...._reader import Unreadable
from ...._reader.symbolic.algebra import Undefined, Value
from ...._reader.symbolic.evaluation import Evaluator
from ...._reader.symbolic.tree import NOTHING, Node, free_indices, has_value
from ...._reader.symbolic.world import VARIATIONS, World

_STEP = 1e-5


def derivative_in(tree: Node, usual: str) -> tuple[Node, str] | None:
    """What is differentiated, and by which symbol, in ∇f, f', ∂f/∂w or ∂/∂w f."""
    if tree.op == "operator" and tree.text in "∇'" and tree.args[1] == NOTHING:
        below, _, function = tree.args
        variable = Node("symbol", usual) if below == NOTHING else below
    elif tree.op == "divide" and all(_is_partial(arg) for arg in tree.args):
        function, variable = (arg.args[2] for arg in tree.args)
    elif tree.op == "times" and (found := derivative_in(tree.args[0], usual)):
        return (tree.args[1], found[1]) if found[0] == NOTHING else None
    else:
        return None
    is_whole_symbol = variable.op == "symbol" and variable.text and not variable.args
    return (function, variable.text) if is_whole_symbol else None


def _is_partial(node: Node) -> bool:
    return node.op == "operator" and node.text == "∂" and node.args[1] == NOTHING


def _value(tree: Node, evaluator: Evaluator) -> Value | None:
    if tree == NOTHING or not has_value(tree) or free_indices(tree):
        return None
    try:
        return evaluator.value(tree, {})
    except (Undefined, Unreadable):
        return None


def _rows(value: Value, world: World) -> np.ndarray:
    rows = value.data.reshape(len(value.data), -1)
    return rows if len(rows) > 1 else rows.repeat(world.trials, axis=0)


def entries(tree: Node, evaluator: Evaluator) -> np.ndarray | None:
    """A row for each trial, or None if the formula has no such value."""
    value = _value(tree, evaluator)
    return None if value is None else _rows(value, evaluator.world)


def _direction(key: str, world: World) -> np.ndarray | None:
    """A seeded direction in which to move a symbol, as a row for each trial, if it can be moved."""
    symbol = world.table.symbols.get(key)
    if not symbol or not symbol.is_drawn or symbol.is_size or symbol.is_random:
        return None
    return _pseudorandom(world.trials, math.prod(map(world.length, symbol.sizes)))


@cache
def _pseudorandom(rows: int, columns: int) -> np.ndarray:
    return np.cos(np.arange(rows * columns) ** 2.0).reshape(rows, columns)


def slope(function: Node, key: str, evaluator: Evaluator) -> np.ndarray | None:
    """A directional derivative. Each trial has its own direction, so together they test all."""
    world, table = evaluator.world, evaluator.table
    if (along := _direction(key, world)) is None:
        return None
    point = evaluator.array(table.symbols[key])
    move = _STEP * along.reshape(-1, *point.shape[1:])
    points = [point + move, point - move]
    if not world.random:  # The axis of the outcomes is then free to hold both points.
        points = [np.concatenate(points, axis=1)]
    values = []
    for moved in points:
        value = _value(function, Evaluator(world.with_value(key, moved), table))
        if value is None or not value.is_number or value.data.shape[1] > moved.shape[1]:
            return None
        if not np.isfinite(value.data).all():
            return None
        values.append(_rows(value, world))
    above, below = values[0][:, :1], values[-1][:, -1:]
    return (above - below) / (2 * _STEP)


def _true_and_claimed_slopes(
    gradient: Node, function: Node, key: str, evaluator: Evaluator
) -> tuple[np.ndarray, np.ndarray] | None:
    along, claimed = _direction(key, evaluator.world), entries(gradient, evaluator)
    if along is None or claimed is None or claimed.shape != along.shape:
        return None
    true = slope(function, key, evaluator)
    if true is None or not np.isfinite(claimed).all():
        return None
    return true, (claimed * along).sum(axis=1, keepdims=True)


def is_gradient(gradient: Node, function: Node, key: str, evaluator: Evaluator) -> bool:
    """False if that cannot be told."""
    slopes = _true_and_claimed_slopes(gradient, function, key, evaluator)
    return slopes is not None and _are_close(*slopes)


def is_wrong_gradient(
    gradient: Node, function: Node, key: str, evaluator: Evaluator, up_to_factor: bool
) -> bool:
    """False if that cannot be told."""
    slopes = _true_and_claimed_slopes(gradient, function, key, evaluator)
    if slopes is None or not slopes[0].any():
        return False
    if not up_to_factor:
        return not _are_close(*slopes)
    # The factor may depend on the other symbols, which are the same within a group of trials.
    first, second = (values.reshape(-1, VARIATIONS) for values in slopes)
    lengths = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return not _are_close(np.abs((first * second).sum(axis=1)), lengths)


def _are_close(first: np.ndarray, second: np.ndarray) -> bool:
    return bool(np.allclose(first, second, rtol=1e-5, atol=1e-6))
