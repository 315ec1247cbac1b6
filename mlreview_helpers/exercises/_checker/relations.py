"""Mistakes that show in the numbers alone: a sign, a factor, a sum for a mean, a step."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .evidence import ENOUGH, Evidence
from .trial import Case, Trial, agree, attempt, real_numbers, same_length

# From the right value and the arguments to the wrong value, and how to say so.
Relation = tuple[Callable[[Any, Case], Any], str]


def related_result(evidence: Evidence) -> str:
    """How the answer's values follow from the right ones, in all items or in the wrong one."""
    wrong, items = _wrong_values(evidence), _wrong_items(evidence)
    if len(wrong) < ENOUGH:
        return ""
    got, wanted = wrong[-1]
    if items:
        if evidence.fit((Trial(one.value[::-1]) for one in evidence.wanted), ENOUGH):
            return "The items of your result are right, but in reverse order."
        got, wanted = got[items[0]], wanted[items[0]]
    subject = f"Item {items[0] + 1} of your result" if len(items) == 1 else "Your result"

    def predicted(change: Callable[[Any, Case], Any], value: Any, case: Case) -> Any:
        if not items:
            return change(np.asarray(value), case)
        return tuple(change(one, case) if n in items else one for n, one in enumerate(value))

    for change, words in _relations(evidence, got, wanted):
        pairs = zip(evidence.wanted, evidence.cases, strict=True)
        if evidence.fit((attempt(predicted, (change, w.value, case)) for w, case in pairs), ENOUGH):
            return f"{subject} {words}"
    return ""


def wrong_item(evidence: Evidence) -> str:
    items = _wrong_items(evidence)
    if len(items) != 1 or not all(got.finite for got in evidence.got):
        return ""
    return f"Only item {items[0] + 1} of your result is wrong."


def _wrong_values(evidence: Evidence) -> list[tuple[Any, Any]]:
    results = zip(evidence.got, evidence.wanted, evidence.right, strict=True)
    return [(got.value, wanted.value) for got, wanted, right in results if got.finite and not right]


def _wrong_items(evidence: Evidence) -> list[int]:
    """The positions that are ever wrong, if the results are tuples of the right length."""
    items = set()
    for got, wanted in _wrong_values(evidence):
        if not isinstance(wanted, tuple) or not same_length(got, wanted):
            return []
        items |= {n for n, one in enumerate(wanted) if not agree(got[n], one, evidence.tolerance)}
    return sorted(items)


def _relations(evidence: Evidence, got: Any, wanted: Any) -> Iterator[Relation]:
    first = evidence.parameters[0] if evidence.parameters else ""
    step = f"is only the step, the change in {first}. Return the new value of {first}."
    yield lambda v, _: -v, "has the wrong sign."
    yield lambda v, case: v - case[0], step
    yield lambda v, case: case[0] - v, step
    yield lambda v, _: v.T, "is transposed: its rows should be its columns."
    yield lambda v, _: v[::-1], "has the right entries, in reverse order."
    yield lambda v, _: 1 - v, "is 1 minus the expected one."
    yield lambda v, _: v**2, "is the square of the expected one."
    yield lambda v, _: np.sqrt(v), "is the square root of the expected one."
    yield lambda v, _: v * np.log(2), "is log 2 times the expected one, as nats are to bits."
    yield lambda v, _: v / np.log(2), "is the expected one divided by log 2, as bits are to nats."
    yield lambda v, _: np.trunc(v), "is cut to whole numbers. Look for //, int or an integer array."
    for decimals in range(7):
        yield _rounded(decimals)
    for position, name in enumerate(evidence.parameters[: len(evidence.cases[-1])]):
        example = evidence.cases[-1][position]
        for axis in range(example.ndim if isinstance(example, np.ndarray) else 0):
            yield from _counted(position, name, axis)

    got, wanted = real_numbers(got), real_numbers(wanted)
    if got is not None and wanted is not None and got.shape == wanted.shape and got.size:
        at = np.abs(wanted).argmax()
        shift = got.flat[at] - wanted.flat[at]
        if min(abs(got.flat[at]), abs(wanted.flat[at])) > evidence.tolerance:
            factor = got.flat[at] / wanted.flat[at]
            yield lambda v, _: v * factor, f"is always {factor:.7g} times the expected one."
        way = "large" if shift > 0 else "small"
        yield lambda v, _: v + shift, f"is always too {way} by {abs(shift):.7g}."


def _rounded(decimals: int) -> Relation:
    return lambda v, _: np.round(v, decimals), "is rounded. Return it with all of its digits."


def _counted(position: int, name: str, axis: int) -> Iterator[Relation]:
    count = f"{name}.shape[{axis}]" if axis else f"len({name})"
    yield (
        lambda v, case: v * case[position].shape[axis],
        f"is {count} times the expected one. Is there a sum where the mean is wanted?",
    )
    yield (
        lambda v, case: v / case[position].shape[axis],
        f"is the expected one divided by {count}. Is there a mean where the sum is wanted?",
    )
