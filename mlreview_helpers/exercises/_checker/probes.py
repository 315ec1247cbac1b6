"""Mistakes that show when the answer is run again with one thing changed or watched."""

import inspect
import itertools
import numbers
from collections.abc import Callable, Iterator
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from .evidence import ENOUGH, Evidence
from .isolation import Notebook
from .trial import Case, Function, attempt, run, show


class Untouchable:
    """An argument that raises an error if anything is done with it."""

    def _refuse(self, *_: Any, **__: Any) -> Any:
        raise TypeError("This argument was used.")

    __eq__ = __ne__ = __bool__ = __array__ = _refuse


def is_empty(answer: Function) -> bool:
    """Whether it names nothing, stores nothing, and returns None without using an argument."""
    if not inspect.isfunction(answer):
        return False
    code = answer.__code__
    if code.co_names or code.co_freevars:
        return False
    trial = attempt(answer, (Untouchable(),) * code.co_argcount)
    stores = code.co_nlocals > len(inspect.signature(answer).parameters)
    return trial.error is None and trial.value is None and not stores


def global_for_argument(evidence: Evidence) -> str:
    """Globals are to blame if the answer is right once they follow the arguments."""
    names = _data_read(evidence)
    if not 0 < len(names) <= 4:
        return ""
    notebook = Notebook(evidence.answer)
    fixed = {name: notebook[name] for name in names}
    choices = itertools.product([None, *_stand_ins(evidence.cases[-1])], repeat=len(names))
    for choice in itertools.islice(choices, 1, 600):
        chosen = {name: one for name, one in zip(names, choice, strict=True) if one}

        def repaired(*case: Any, chosen: dict[str, Any] = chosen) -> Any:
            notebook.update(fixed, **{name: one(case) for name, one in chosen.items()})
            return notebook.answer(*case)

        largest = run(repaired, evidence.cases[-1])  # Few wrong choices get past this one.
        if evidence.alike(largest, evidence.wanted[-1]) and evidence.mended_by(repaired):
            return _blame(list(chosen))
    return ""


def ignored_argument(evidence: Evidence) -> str:
    """An argument that is never used, or a notebook's array that is used in place of one."""
    ignored = [name for n, name in enumerate(evidence.parameters) if _ignores(evidence, n)]
    read = _data_read(evidence)
    arrays = [name for name in read if not isinstance(evidence.globals_read[name], numbers.Real)]
    if not ignored:
        return _blame(arrays) if arrays else ""
    words = f"Your function never uses {_listed(ignored)}, on which the result depends."
    return f"{words} It reads {_listed(read)} from the notebook." if read else words


def if_on_an_array(evidence: Evidence) -> str:
    if not any("truth value of an array" in str(got.error) for got in evidence.got):
        return ""
    return (
        "An if, and, or, max or min makes one choice, and cannot for an array of several entries. "
        "np.where(condition, a, b), np.maximum and np.minimum choose for each entry."
    )


def small_constant(evidence: Evidence) -> str:
    """Without the constant, the answer must be right or break down wherever it was wrong."""
    removed = set()

    def without(value: Any) -> Any:
        if isinstance(value, float) and 0 < min(abs(value), abs(1 - value)) <= 1e-3:
            removed.add(min(abs(value), abs(1 - value)))
            return float(round(value))
        return _numpy_with(finfo=finfo) if value is np else value

    def finfo(kind: Any) -> Any:
        small = {name: float(getattr(np.finfo(kind), name)) for name in ("eps", "tiny")}
        return SimpleNamespace(**{name: without(value) for name, value in small.items()})

    bare = Notebook(evidence.answer, without).answer
    run(bare, evidence.cases[-1])  # A global constant is found only when it is read.
    if not removed or all(
        ok or not got.finite for got, ok in zip(evidence.got, evidence.right, strict=True)
    ):
        return ""
    mended = 0
    for case, wanted in zip(evidence.cases, evidence.wanted, strict=True):
        trial = run(bare, case)
        if evidence.alike(trial, wanted):
            mended += 1
        elif not trial.broke_down():
            return ""
    if 2 * mended < len(evidence.cases):
        return ""
    return (
        f"The small constant {max(removed):.2g} distorts the result: inside a log or a divisor, it "
        "swamps any value near or below its own size. Rewrite the formula so that it needs none."
    )


def breakdown(evidence: Evidence) -> str:
    """An answer that is right wherever it is finite. Browsers report no overflow, so watch it."""
    failures = [n for n, right in enumerate(evidence.right) if not right]
    if not any(evidence.right) or not all(evidence.got[n].broke_down() for n in failures):
        return ""
    seen: list[str] = []
    watched = {name: _watched(name, seen) for name in ("exp", "log", "log2")}
    swaps: dict[int, Any] = {id(getattr(np, name)): one for name, one in watched.items()}
    swaps[id(np)] = _numpy_with(**watched)
    answer = Notebook(evidence.answer, lambda value: swaps.get(id(value), value)).answer
    trial = run(answer, evidence.cases[failures[0]])
    if isinstance(trial.error, OverflowError):
        seen.append("a number overflows. Rewrite the formula so that none grows so large.")
    cause = seen[0] if seen else "its arithmetic fails. Look for 0/0, log 0 or an overflow."
    return f"Your function is right wherever its result is finite, but here {cause}"


def constant_result(evidence: Evidence) -> str:
    first = evidence.got[0]
    if len(evidence.got) < ENOUGH or not first.finite or first.value is None:
        return ""
    same = all(got.finite and evidence.alike(got, first) for got in evidence.got)
    return f"Your function returns {show(first.value)} whatever the input." if same else ""


def _numpy_with(**replaced: Function) -> ModuleType:
    numpy = ModuleType("numpy")
    vars(numpy).update(vars(np), **replaced)
    return numpy


def _watched(name: str, seen: list[str]) -> Function:
    def watched(x: Any, *rest: Any, **options: Any) -> Any:
        result = getattr(np, name)(x, *rest, **options)
        if name == "exp" and np.any(np.isinf(result)):
            seen.append("exp overflows. Rewrite the formula so that exp gets nothing large.")
        elif name == "exp" and np.any(np.all(np.atleast_1d(result) == 0, axis=-1)):
            seen.append("exp underflows to 0. Rewrite the formula so that this cannot matter.")
        elif name != "exp" and "where" not in options and np.any(np.equal(x, 0)):
            seen.append("it takes the log of 0, or of a number so small that it became 0.")
        return result

    return watched


def _ignores(evidence: Evidence, position: int) -> bool:
    answer = Notebook(evidence.answer).answer
    return 2 * sum(got.error is None for got in evidence.got) > len(evidence.got) and (
        position < len(evidence.cases[0])
        and all(
            evidence.alike(run(answer, _withheld(case, position)), got)
            for case, got in zip(evidence.cases, evidence.got, strict=True)
        )
        and run(evidence.reference, _withheld(evidence.cases[-1], position)).error is not None
    )


def _withheld(case: Case, position: int) -> Case:
    return (*case[:position], Untouchable(), *case[position + 1 :])


def _data_read(evidence: Evidence) -> list[str]:
    kinds = numbers.Real, np.ndarray, list
    return [name for name, value in evidence.globals_read.items() if isinstance(value, kinds)]


def _stand_ins(example: Case) -> Iterator[Callable[[Case], Any]]:
    """What a global may stand for: an argument, its length or width, its heads or its tails."""
    of_any: list[Function] = [lambda x: x]
    of_a_vector: list[Function] = [*of_any, len, np.sum, lambda x: len(x) - np.sum(x)]
    of_a_table: list[Function] = [*of_any, len, lambda x: x.shape[1]]
    for position, value in enumerate(example):
        for measure in {1: of_a_vector, 2: of_a_table}.get(getattr(value, "ndim", 0), of_any):
            yield lambda case, n=position, measure=measure: measure(case[n])  # type: ignore[misc]


def _blame(names: list[str]) -> str:
    return (
        f"Your function reads {_listed(names)} from the notebook, and a global variable does not "
        "follow the input. Work from the arguments alone."
    )


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
