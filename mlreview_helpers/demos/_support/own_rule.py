"""Run a student's update rule, and put whatever goes wrong with it into words."""

import inspect
import reprlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._numerics.checks import Floats
from ...optimizers import Run, minimize

Rule = Callable[[Floats, Floats, Any], Any]

_NOT_ATTEMPTED = "not attempted yet"
_ROOM = 90  # The characters that fit in the readout.


class _Fault(Exception):
    """Something that the rule did wrong, worded to follow "your rule"."""


def check_rule(rule: object) -> None:
    if not callable(rule) or isinstance(rule, type):
        raise ValueError(
            "rule must be a function of (w, gradient, state), passed without calling it, "
            f"as in optimizer_race(adam_step), not {reprlib.repr(rule)}."
        )


def run_own_rule(
    gradient: Callable[[Floats], Floats], start: Floats, rule: Rule, steps: int
) -> tuple[Run, str]:
    """The run as far as it got, and the fault that ended it, or "" if there was none."""
    path = [start]

    def watched(w: Floats, slope: Floats, state: Any) -> tuple[Floats, Any]:
        w, state = _step(rule, w, slope, state)
        path.append(w)
        return w, state

    try:
        return minimize(gradient, start, watched, steps), ""
    except _Fault as fault:
        when = f"at step {len(path)} " if len(path) > 1 else ""
        words = f"{when}{fault}"
        return Run(np.array(path), diverged=False), words[:_ROOM] + "…" * (len(words) > _ROOM)


def _step(rule: Rule, w: Floats, gradient: Floats, state: Any) -> tuple[Floats, Any]:
    arguments = {"w": w, "gradient": gradient, "state": state}
    before, shape = {name: _snapshot(value) for name, value in arguments.items()}, w.shape
    try:
        result = rule(w, gradient, state)
    except NotImplementedError:
        raise _Fault(_NOT_ATTEMPTED) from None
    except (Exception, SystemExit) as error:
        if not _takes_three(rule):
            raise _Fault("must take (w, gradient, state)") from None
        raise _Fault(f"raises {type(error).__name__}: {error}") from None
    if result is ...:
        raise _Fault(_NOT_ATTEMPTED)
    if result is None:  # An untouched stub, or a forgotten return.
        raise _Fault("returns nothing yet; end it with return w, state")
    for name, value in arguments.items():
        if _snapshot(value) != before[name]:
            raise _Fault(f"changes its argument {name}; write x = x + …, not x += …")
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise _Fault(f"returns {_kind(result)}, not the pair (w, state)")
    return _as_weights(result[0], shape), result[1]


def _as_weights(value: Any, shape: tuple[int, ...]) -> Floats:
    try:
        w = np.array(value)
    except (TypeError, ValueError):
        w = np.array(None)
    if w.dtype.kind not in "fiu":
        raise _Fault(f"returns {_kind(value)} as w, not real numbers")
    if w.shape != shape:
        raise _Fault(f"returns w with shape {w.shape}, not {shape}")
    if np.isnan(w).any():
        raise _Fault("returns NaN in w; look for 0/0 or the root of a negative number")
    return w.astype(float)


def _snapshot(value: Any) -> Any:
    """A copy of the numbers inside a value, to compare afterwards. Bytes, so NaN equals itself."""
    if isinstance(value, dict):
        return _snapshot(list(value.items()))
    if isinstance(value, tuple | list):
        return [_snapshot(part) for part in value]
    if isinstance(value, np.ndarray | np.number | float | int):
        return np.shape(value), np.asarray(value).tobytes()
    return None


def _takes_three(rule: Rule) -> bool:
    try:
        inspect.signature(rule).bind("w", "gradient", "state")
    except (TypeError, ValueError):
        return False
    return True


def _kind(value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"a {type(value).__name__} of length {len(value)}"
    if isinstance(value, np.ndarray):
        return "complex numbers" if np.iscomplexobj(value) else "one array"
    return f"the text {reprlib.repr(value)}" if isinstance(value, str) else reprlib.repr(value)
