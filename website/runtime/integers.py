"""Give NumPy's integer arithmetic the results that it has on a desktop.

The browser's Python is 32-bit, so NumPy's usual integer is too, and it wraps round without a
warning above 2,147,483,647. Arrays cannot simply be made 64-bit, because NumPy here refuses those
as counts, as in `np.bincount` and `np.repeat`. So each operation is done in 64 bits, and its result
stays 64-bit only if it does not fit in 32. `rewrite.py` makes a cell's code call these functions.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

Function = Callable[..., Any]

_NUMPY = (np.ndarray, np.generic)
_PLAIN = frozenset([int, float])  # Tested first, which keeps plain loops quick.
_INT32 = np.iinfo(np.int32)
_TOO_LARGE = (
    "This result is too large for the array, which holds 32-bit integers in the browser. "
    "Make the array with dtype=np.int64 or dtype=float."
)
# Functions and methods whose result can be larger than their inputs, besides the ufuncs.
_ARITHMETIC = """
    sum nansum cumsum nancumsum cumulative_sum prod nanprod cumprod nancumprod cumulative_prod
    dot vdot inner outer tensordot einsum kron cross trace matmul multi_dot matrix_power
    diff ediff1d ptp convolve correlate trapezoid vander polyval polyadd polysub polymul polyder
    add subtract multiply square power pow left_shift lcm vecdot matvec vecmat
    reduce accumulate
"""
_CONVERSIONS = ("astype", "array", "asarray", "full", "fromiter", "linspace")
FUNCTION_NAMES = frozenset([*_ARITHMETIC.split(), *_CONVERSIONS])


def wide_operator(operate: Function) -> Function:
    def wide(left: Any, right: Any) -> Any:
        is_plain = type(left) in _PLAIN and type(right) in _PLAIN
        if is_plain or not (_is_int32(left) or _is_int32(right)):
            return operate(left, right)
        return _narrowed(operate(_widened(left), _widened(right)), [left, right])

    return wide


def wide_in_place(operate: Function, operate_in_place: Function) -> Function:
    wide = wide_operator(operate)

    def in_place(target: Any, value: Any) -> Any:
        if type(target) in _PLAIN and type(value) in _PLAIN:
            return operate_in_place(target, value)
        if isinstance(target, np.ndarray) and _is_int32(target):
            _check_fits(wide(target, value))
        elif isinstance(target, int | np.integer):
            return wide(target, value)
        return operate_in_place(target, value)

    return in_place


def wide_function(function: Any) -> Any:
    """NumPy's function or method, made to work in 64 bits. Any other comes back as it is."""
    if function is sum or function is math.prod:
        return partial(_total, function)
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None) or ""
    if not (
        function is pow
        or isinstance(function, np.ufunc)
        or isinstance(owner, (*_NUMPY, np.ufunc))
        or (callable(function) and module.startswith("numpy"))
    ):
        return function
    return partial(_convert if function.__name__ in _CONVERSIONS else _calculate, function)


def checked_target(container: Any) -> Any:
    """What to assign items to. NumPy would wrap a 64-bit array that is put in a 32-bit one."""
    is_narrow = isinstance(container, np.ndarray) and _is_int32(container)
    return _CheckedArray(container) if is_narrow else container


class _CheckedArray:
    def __init__(self, array: np.ndarray) -> None:
        self._array = array

    def __setitem__(self, key: Any, value: Any) -> None:
        _check_fits(value)
        self._array[key] = value


def _calculate(function: Any, /, *arguments: Any, **options: Any) -> Any:
    owner, out = getattr(function, "__self__", None), options.get("out")
    inputs = [owner, *arguments]
    asks_for_dtype = options.get("dtype") is not None and not _is_plain_int(options["dtype"])
    if _is_plain_int(options.get("dtype")):
        options["dtype"] = np.int64
    if function is pow:
        return _narrowed(pow(*map(_widened, arguments), **options), inputs)
    if _is_int32(out):
        _check_fits(_calculate(function, *arguments, **(options | {"out": None})))
    # An output may be given by position, and must not be swapped for a wider copy.
    has_output = out is not None or len(arguments) > getattr(function, "nin", len(arguments))
    if has_output or asks_for_dtype:
        return function(*arguments, **options)
    if isinstance(owner, _NUMPY):
        function = getattr(_widened(owner), function.__name__)
    elif isinstance(function, np.ufunc) and all(type(value) is int for value in arguments):
        arguments = tuple(np.int64(value) for value in arguments)
    return _narrowed(function(*map(_widened_argument, arguments), **options), inputs)


def _convert(function: Function, /, *arguments: Any, **options: Any) -> Any:
    """`int` as a dtype stands for 64 bits on a desktop."""
    if not any(map(_is_plain_int, (*arguments, *options.values()))):
        return function(*arguments, **options)
    if arguments and _is_int32(arguments[0]):
        return function(*arguments, **options)  # np.asarray must not make a copy.
    wide = [np.int64 if _is_plain_int(value) else value for value in arguments]
    wide_options = {
        name: np.int64 if _is_plain_int(value) else value for name, value in options.items()
    }
    return _narrowed(function(*wide, **wide_options), [])


def _total(function: Function, items: Iterable[Any], /, *start: Any, **options: Any) -> Any:
    """Python's `sum` or `math.prod`."""
    if isinstance(items, range):
        return function(items, *start, **options)
    return _narrowed(function(map(_widened, items), *start, **options), [items])


def _is_plain_int(dtype: Any) -> bool:
    return dtype is int or (isinstance(dtype, str) and dtype == "int")


def _is_int32(value: Any) -> bool:
    return isinstance(value, _NUMPY) and value.dtype == np.int32


def _widened_argument(value: Any) -> Any:
    """Lists and tuples stay what they are, since one may be an `axis`."""
    if not isinstance(value, list | tuple | range):
        return _widened(value)
    items = [
        np.int64(item) if type(item) is int and abs(item) < 2**63 else _widened_argument(item)
        for item in value
    ]
    return tuple(items) if isinstance(value, tuple) else items


def _widened(value: Any) -> Any:
    return value.astype(np.int64) if _is_int32(value) else value


def _narrowed(result: Any, inputs: list[Any]) -> Any:
    """32-bit again if it fits, unless the user gave a 64-bit input."""
    if not isinstance(result, _NUMPY) or result.dtype != np.int64 or not _fits(result):
        return result
    if any(isinstance(value, _NUMPY) and value.dtype == np.int64 for value in inputs):
        return result
    return result.astype(np.int32)


def _fits(values: Any) -> bool:
    return not np.any((values < _INT32.min) | (values > _INT32.max))


def _check_fits(value: Any) -> None:
    if isinstance(value, _NUMPY) and value.dtype.kind in "iuf" and not _fits(value):
        raise OverflowError(_TOO_LARGE)
