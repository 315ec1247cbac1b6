"""The values that a control can take, for the tests and the benchmarks."""

from typing import Any

import numpy as np


def stops(control: Any) -> list[Any]:
    """Every value that a user can give the control, or samples of them for a text box."""
    if hasattr(control, "options"):
        return list(control.options)
    if isinstance(control.value, bool):
        return [False, True]
    if isinstance(control.value, str):
        text = control.value
        return [text[: len(text) // 3], text, f"{text} {text[: len(text) // 2]}"]
    count = round((control.max - control.min) / control.step)
    places = np.clip(control.min + control.step * np.arange(count + 1), control.min, control.max)
    places[-1] = control.max
    return (control.base**places if hasattr(control, "base") else places).tolist()
