"""Test a JSON value against a shape from `format.json`. `shapes.js` does the same.

A list stands for any number of its one item. A field whose name ends in "?" may be missing.
A text names a type, with the lowest and highest value if it has limits, and "|" means "or".
"""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

Test = Callable[[Any], bool]


def compiled(shape: Any) -> Test:
    if isinstance(shape, dict):
        fields = [(key.removesuffix("?"), key.endswith("?"), compiled(shape[key])) for key in shape]
        return lambda value: (
            type(value) is dict
            and all(
                fits(value[key]) if key in value else is_optional
                for key, is_optional, fits in fields
            )
        )
    if isinstance(shape, list):
        item_fits = compiled(shape[0])
        return lambda value: type(value) is list and all(map(item_fits, value))
    if "|" in shape:
        first, other = map(compiled, shape.split("|", maxsplit=1))
        return lambda value: first(value) or other(value)
    name, *limits = shape.split()
    if not limits:
        return _TYPES[name]
    low, high = map(int, limits)
    return lambda value: _TYPES[name](value) and low <= value <= high


def _is_date(value: Any) -> bool:
    try:
        day = date.fromisoformat(value)
    except (TypeError, ValueError):
        return False
    return day.isoformat() == value


_TYPES: dict[str, Test] = {
    "null": lambda value: value is None,
    "boolean": lambda value: type(value) is bool,
    "integer": lambda value: type(value) is int,
    "number": lambda value: type(value) in (int, float),
    "string": lambda value: type(value) is str,
    "empty": lambda value: value == "",
    "date": _is_date,
    # It names a file.
    "name": lambda value: type(value) is str and bool(re.fullmatch("[a-z0-9-]{1,80}", value)),
}
