"""The controls of a demo. Each is an ipywidgets control that can also check a value."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

from .._numerics.checks import as_integer, as_number
from ._sliders import FloatSlider, LogSlider


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> widgets.Widget:
    """A linear slider. It gives whole numbers if `value`, `low`, `high` and `step` all are ints."""
    as_number(label, value, at_least=low, at_most=high)
    if all(isinstance(number, int) for number in (value, low, high, step)):
        control = widgets.IntSlider(value, low, high, step, description=label)
    else:
        control = FloatSlider(value, min=low, max=high, step=step, description=label)
    control.usual_step = step
    return control


def log_slider(
    label: str, value: float, low: float, high: float, steps_per_decade: int = 20
) -> widgets.Widget:
    """A slider on which each step multiplies the value by the same factor."""
    as_number("low", low, above=0)
    as_number(label, value, at_least=low, at_most=high)
    exponents = {"min": math.log10(low), "max": math.log10(high), "step": 1 / steps_per_decade}
    digits = ".3~r" if low >= 1e-4 and high <= 1e6 else ".2~g"
    control = LogSlider(value, description=label, readout_format=digits, **exponents)
    control.usual_step = control.step
    return control


def player(label: str, value: int, low: int, high: int, *, interval: int = 120) -> widgets.Widget:
    """A whole-number slider with a play button, which takes a step every `interval` ms."""
    control = widgets.IntSlider(value, low, high, description=label)
    control.companion = widgets.Play(
        value=value, min=low, max=high, interval=interval, show_repeat=False
    )
    # Linked in the browser, so that steps are merged, not queued, when the kernel is busy.
    control.link = widgets.jslink((control, "value"), (control.companion, "value"))
    return control


def new_sample(value: int = 0) -> widgets.Widget:
    """A "new sample" button. Its value is the seed from which the demo draws its data."""
    control = _Seed(value, 0, 9999, description="sample number")
    control.companion = widgets.Button(description="new sample")
    control.companion.on_click(control.advance)
    return control


def choice(label: str, options: Sequence[Any], value: Any = None) -> widgets.Widget:
    """One of a few options; the first, unless `value` names another."""
    chosen = options[0] if value is None else value
    return widgets.Dropdown(options=list(options), value=chosen, description=label)


def switch(label: str, value: bool = False) -> widgets.Widget:
    """On or off."""
    return widgets.Checkbox(value, description=label, indent=False)


def text_box(
    label: str, value: str, *, hint: str = "", as_text: Callable[[Any], str] | None = None
) -> widgets.Widget:
    """A box for the user's own data. `as_text` turns data passed from Python into its text."""
    control = widgets.Textarea(value, description=label, placeholder=hint, rows=1)
    control.as_text = as_text
    return control


class _Seed(widgets.BoundedIntText):
    def advance(self, _button: widgets.Button) -> None:
        self.value: int = (self.value + 1) % (self.max + 1)


def checked_values(
    controls: Mapping[str, widgets.Widget], values: Mapping[str, Any]
) -> dict[str, Any]:
    """The values as their controls would hold them. Raises where a control would clamp or fail."""
    for name in values:
        if name not in controls:
            raise ValueError(f"There is no control {name!r}. This demo has: {', '.join(controls)}.")
    return {name: _checked(name, controls[name], value) for name, value in values.items()}


def _checked(name: str, control: widgets.Widget, value: Any) -> Any:
    if isinstance(control, widgets.FloatLogSlider):
        low, high = control.base**control.min, control.base**control.max
        # The ends are powers, so they miss round numbers such as 0.3 in the last digit.
        number = as_number(name, value, at_least=low * (1 - 1e-9), at_most=high * (1 + 1e-9))
        return min(max(number, low), high)
    if hasattr(control, "max"):
        check = as_integer if isinstance(control.value, int) else as_number
        return check(name, value, at_least=control.min, at_most=control.max)
    if hasattr(control, "options"):
        options = list(control.options)
        if np.ndim(value) > 0 or value not in options:
            raise ValueError(f"{name} must be one of {options}, not {value!r}.")
        return options[options.index(value)]
    if isinstance(control.value, bool):
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {value!r}.")
        return bool(value)
    if isinstance(control.value, str) and not isinstance(value, str):
        as_text = getattr(control, "as_text", None)
        if as_text is None:
            raise ValueError(f"{name} must be text in quotes, not a {type(value).__name__}.")
        return as_text(value)
    return value
