"""Numbers as people read them, and the table of them beside the picture."""

import math
import numbers
from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def clean_readout(readout: Mapping[str, Any] | None) -> dict[str, Any]:
    """Plain Python values. NaN is a fault in the demo, which should say in words what it means."""
    if not isinstance(readout, Mapping | None):
        raise TypeError(f"draw must return a dict of readouts or nothing, not {readout!r}.")
    clean = {}
    for name, value in (readout or {}).items():
        if not isinstance(value, str):
            if np.isnan(value).any():
                raise ValueError(f"The readout {name!r} is not a number (NaN).")
            value = np.asarray(value).tolist()
        clean[name] = tuple(value) if isinstance(value, list) else value
    return clean


def format_value(value: Any) -> str:
    """A fixed number of decimals, so that digits keep their places during a drag."""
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


def format_short(value: float) -> str:
    """As few characters as will do, for a tick."""
    if value == 0 or 1e-3 <= abs(value) < 1e6:
        grouping = "," if abs(value) >= 1e4 else ""  # 1990 may be a year
        return f"{value:z{grouping}.10g}".replace("-", "−")
    mantissa, power = _scientific(value).split("×")
    mantissa = f"{float(mantissa):g}".replace("-", "−")
    return power if mantissa == "1" else f"{mantissa}×{power}"


def readout_html(readout: Mapping[str, Any], description: str) -> str:
    rows = "".join(
        f"<div><dt>{escape(name)}</dt><dd>{escape(format_value(value))}</dd></div>"
        for name, value in readout.items()
    )
    return f'<p class="mlr-spoken">{escape(description)}</p><dl>{rows}</dl>'


def _scientific(value: float) -> str:
    mantissa, exponent = f"{value:.2e}".split("e")
    return f"{mantissa}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
