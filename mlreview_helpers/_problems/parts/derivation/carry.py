"""Follow-through: an answer that is right for the student's own slip in an earlier part.

Two steps are recognised, by testing them on the true answers: differentiating the earlier formula,
and solving for where it, or its gradient, is 0. Only a usual mistake is carried, so nobody gains
by giving an earlier answer that makes the next part easy.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from ...._reader.symbolic.evaluation import Evaluator
from ...._reader.symbolic.tree import Node
from .marking import Marker
from .slopes import derivative_in, entries, is_gradient, slope
from .target import Target

Step = Callable[[Node, Target], bool]


def target_after(earlier: Marker, later: Marker) -> Target | None:
    """The target that has the student's result as its answer, if that follows from their slip."""
    if not (earlier.result and later.result):
        return None
    slip, result, target = earlier.result.tree, later.result.tree, later.target
    step = _step_between(earlier.target, target)
    if not (
        step and _is_shared(slip, earlier.target, target) and _is_shared(result, target, target)
    ):
        return None
    own = replace(target, answer=result, used_evaluators=later.values.general)
    try:
        return own if earlier.has_usual_mistake() and step(slip, own) else None
    except ValueError:  # The result has no value, or another shape.
        return None


@lru_cache(maxsize=256)
def _step_between(earlier: Target, target: Target) -> Step | None:
    if not _is_shared(earlier.tree, earlier, target):
        return None
    steps = (_is_root, _is_stationary) if target.unknown else (_is_gradient,)
    return next((step for step in steps if step(earlier.tree, target)), None)


def _is_shared(tree: Node, earlier: Target, target: Target) -> bool:
    """Whether both parts declare each symbol of the formula, with the same shape."""
    first, second = earlier.table.symbols, target.table.symbols
    keys = {node.text for node in tree.walk() if node.op == "symbol"}
    return all(
        key in first and key in second and first[key].sizes == second[key].sizes for key in keys
    )


def _is_gradient(earlier: Node, target: Target) -> bool:
    derivative = derivative_in(target.name_tree, target.usual_variable)
    return derivative is not None and all(
        is_gradient(target.tree, earlier, derivative[1], evaluator)
        for evaluator in target.evaluators()
    )


def _is_root(earlier: Node, target: Target) -> bool:
    return _vanishes(partial(entries, earlier), target)


def _is_stationary(earlier: Node, target: Target) -> bool:
    return _vanishes(partial(slope, earlier, target.usual_variable), target)


def _vanishes(values_in: Callable[[Evaluator], np.ndarray | None], target: Target) -> bool:
    """Whether the values are 0 at the solution, and not everywhere."""
    at_solution = (values_in(Evaluator(world, target.table)) for world in target.solved_worlds)
    if not all(values is not None and np.abs(values).max() < 1e-5 for values in at_solution):
        return False
    elsewhere = values_in(target.evaluators()[0])
    return elsewhere is not None and bool(np.abs(elsewhere).max() > 1e-2)
