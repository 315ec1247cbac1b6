"""Numbers as people read and type them."""

import math
import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def clean_readout(readout: Mapping[str, Any] | None) -> dict[str, Any]:
    """Plain Python values. NaN is an error: a demo should say in words why there is no number."""
    if not isinstance(readout, Mapping | None):
        raise TypeError(f"draw must return a dict of readouts or nothing, not {readout!r}.")
    clean = {}
    for name, value in (readout or {}).items():
        value = _plain(name, value)
        clean[name] = tuple(value) if isinstance(value, list) else value
    return clean


def _plain(name: str, value: Any) -> Any:
    if value is None:  # as a ratio of 0/0 is in `metrics`
        return "undefined"
    if isinstance(value, str | int):
        return value
    if isinstance(value, float) and not math.isnan(value):
        return float(value)
    if isinstance(value, tuple | list) and any(part is None for part in value):
        return [_plain(name, part) for part in value]
    if np.isnan(value).any():
        raise ValueError(f"The readout {name!r} is not a number (NaN).")
    return np.asarray(value).tolist()


def format_value(value: Any) -> str:
    """A fixed number of decimals, so that digits stay in their columns during a drag."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return f"({', '.join(map(format_value, value))})"
    if isinstance(value, numbers.Integral):
        text = f"{value:,}"
    elif math.isinf(value):
        text = "∞" if value > 0 else "-∞"
    elif value == 0 or 1e-3 <= abs(value) < 1e6:
        text = f"{value:z.4f}" if abs(value) < 10 else f"{value:,.2f}"
    else:
        text = _scientific(value)
    return text.replace("-", "−")


def format_short(value: float, digits: int = 3) -> str:
    """As few characters as will do, for a tick. `digits` is for the very large and small."""
    if value == 0 or 1e-3 <= abs(value) < (1e6 if digits <= 3 else 1e15):
        grouping = "," if abs(value) >= 1e4 else ""  # 1990 may be a year
        return f"{value:z{grouping}.{max(digits, 10)}g}".replace("-", "−")
    mantissa, power = _scientific(value, digits).split("×")
    mantissa = f"{float(mantissa):.{digits}g}".replace("-", "−")
    return power if mantissa == "1" else f"{mantissa}×{power}"


def format_exact(value: float) -> str:
    """All significant digits, in a form that can be typed back."""
    return f"{value:z.15g}".replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def read_number(name: str, text: str) -> float:
    """The number in a control's box. `name` is the control's description."""
    if name.endswith("%"):  # The control counts in percent, so "50%" is 50.
        text = text.rstrip().removesuffix("%")
    from ... import _reader  # It is large, and a demo can start without it.

    asked = _reader.Asked(_reader.Quantity(symbols=(name, *name.split()[-1:])), question=name)
    try:
        return float(_reader.read_number(text, asked))
    except _reader.Unreadable as cause:
        raise ValueError(f"{name}: {cause}") from None


def _scientific(value: float, digits: int = 3) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{mantissa}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
