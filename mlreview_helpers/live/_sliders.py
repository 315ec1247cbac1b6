"""Sliders that keep the value that Python gives them.

The browser rounds a slider to its nearest stop, often with noise in the last digits, and reports
the result as if the user had moved it. It does so when the slider appears and whenever Python
moves it. That report can arrive after a later move and undo it.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import Bool, Int, Unicode, observe


class _Discreet(widgets.Widget):
    """Reports drags as they happen, but not until it has appeared, nor while it is `muted`."""

    _appeared = _muted = False
    _view_count = Int(0).tag(sync=True)  # The browser keeps this count, unless it is None.
    continuous_update = Bool(True).tag(
        sync=True, to_json=lambda wanted, self: wanted and self._appeared and not self._muted
    )

    @observe("_view_count")
    def _on_appearing(self, _change: object) -> None:
        self._appeared = True
        self.send_state("continuous_update")

    @contextmanager
    def muted(self) -> Iterator[None]:
        self._muted = True
        self.send_state("continuous_update")
        try:
            yield
        finally:
            self._muted = False
            self.send_state("continuous_update")


class FloatSlider(_Discreet, widgets.FloatSlider):
    pass


class LogSlider(_Discreet, widgets.FloatLogSlider):
    # The browser knows the "~" that trims zeros; ipywidgets' own check of the format does not.
    readout_format = Unicode().tag(sync=True)


def move(control: widgets.Widget, value: Any) -> None:
    """Give any control a value that the browser will keep and show."""
    if not hasattr(control, "usual_step"):
        control.value = value
        return
    look: dict[str, Any] = {"value": value, "step": _step_through(control, value)}
    if isinstance(control, FloatSlider):
        look["readout_format"] = f".{_decimals(look['step'], control.min)}f"
    if any(getattr(control, name) != wanted for name, wanted in look.items()):
        with getattr(control, "muted", nullcontext)(), control.hold_sync():
            for name, wanted in look.items():
                setattr(control, name, wanted)


def rounded(control: widgets.Widget, value: Any) -> Any:
    """Twelve digits of a slider's value. The browser sends the stop at 3 as 2.9999999999999996."""
    if not isinstance(control, FloatSlider | LogSlider):
        return value
    linear = isinstance(control, FloatSlider)
    scale = (max(abs(control.min), abs(control.max)) or 1) if linear else value
    return round(value, 12 - math.ceil(math.log10(scale))) + 0.0  # Adding zero turns -0.0 into 0.0.


def _step_through(control: widgets.Widget, value: float) -> float:
    """A step near the usual one that makes `value` a stop."""
    usual, logarithmic = control.usual_step, isinstance(control, LogSlider)
    place = math.log10(value) if logarithmic else value
    distance = place - control.min
    if isinstance(control, widgets.IntSlider):
        return usual if place == control.max else math.gcd(usual, round(distance))
    # Finer round steps come first, so that the other stops stay round numbers too.
    finer = [] if logarithmic else [usual / parts for parts in (2, 5, 10)]
    for step in (usual, *finer, control.step):
        if math.isclose(place, control.max) or abs(math.remainder(distance, step)) < 1e-9 * step:
            return step
    return distance / max(1, round(distance / usual))


def _decimals(step: float, low: float) -> int:
    """Enough decimals to tell one stop from the next, and to show a low end such as 0.5."""
    of_step, of_low = (
        len(np.format_float_positional(float(f"{number:.3g}")).partition(".")[2])
        for number in (step, low)
    )
    return max(of_step, min(of_low, of_step + 1))
