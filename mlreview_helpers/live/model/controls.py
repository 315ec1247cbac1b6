"""The controls of a demo: what each one accepts, and what it shows."""

import math
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..._numerics.checks import as_floats, as_integer, as_number, as_printed
from .numbers import format_exact, format_value, read_number

Range = tuple[float, float]
MOST_POINTS = 500
_MOST_DIGITS = 10  # A number with more was not written by hand.


@dataclass(eq=False)
class Control:
    """Attributes have the names that ipywidgets gives them, so that a widget can mirror them."""

    kind: str
    description: str
    value: Any
    disabled = False

    def check(self, name: str, value: Any) -> Any:
        """The value as the control would store it. An invalid value raises an error."""
        if self.kind == "switch" and not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {value!r}.")
        return bool(value) if self.kind == "switch" else value

    def read(self, sent: Any) -> Any:
        """The value for what the page sent: an index, typed text, or a switch's state."""
        return sent

    def from_link(self, value: Any) -> Any:
        """The value for its stored form, which is the "value" entry of `shown`."""
        return value

    def nearest(self, value: Any) -> Any:
        """The value at which a drag to `value` stops."""
        return value

    def is_unchanged_by(self, value: Any) -> bool:
        """Whether choices that depend on this control stay valid with the new value."""
        return value is self.value or (isinstance(value, str) and value == self.value)

    def shown(self) -> dict[str, Any]:
        """What the page needs to show the control. Links store the "value" entry."""
        return {"text": format_value(self.value), "value": self.value}


@dataclass(eq=False)
class Slider(Control):
    min: float
    max: float
    step: float
    whole: bool
    accepts: Range | None = None
    interval: int = 0
    presets: Sequence[float] = ()  # its values at the demo's start and in the scenes

    def stop(self, index: int) -> float:
        """The value at this stop, counted from 0."""
        digits = 12 - math.ceil(math.log10(max(abs(self.min), abs(self.max)) or 1))
        value = min(self.min + index * self.step, self.max)
        return value if self.whole else round(value, digits) + 0.0  # This turns -0.0 into 0.0.

    def index_of(self, value: float) -> float:
        """The inverse of `stop`. It has a fraction for a value between two stops."""
        return (value - self.min) / self.step

    @property
    def last(self) -> int:
        return math.ceil(self.index_of(self.max) - 1e-9)

    def check(self, name: str, value: Any) -> Any:
        if isinstance(value, np.floating):
            value = as_printed(np.array(value, float), value)
        low, high = self.accepts or (self.stop(0), self.stop(self.last))
        # A computed value may miss an end of the range by a rounding error.
        low, high = low - 1e-11 * abs(low), high + 1e-11 * abs(high)
        number = as_number(name, value, at_least=low, at_most=high)
        return as_integer(name, number, at_least=-(2**53)) if self.whole else number

    def read(self, sent: Any) -> Any:
        if not isinstance(sent, str):
            return self.stop(min(max(sent, 0), self.last))
        return self.check(self.description, read_number(self.description, sent))

    def nearest(self, value: Any) -> Any:
        if math.isclose(value, self.value, rel_tol=1e-9):
            return self.value
        return self.nearest_stop(value)

    def nearest_stop(self, value: float) -> float:
        return self.stop(round(min(max(self.index_of(value), 0), self.last)))

    def text_of(self, value: float) -> str:
        """What the user typed is shown whole, but a value that code worked out, as √2, is short."""
        if self.whole or float(f"{value:.{_MOST_DIGITS}g}") == value:
            return format_exact(value)
        is_computed = value in self.presets or value == self.nearest_stop(value)
        return format_exact(round(value, max(self._decimals(value), 0)) if is_computed else value)

    def value_of(self, number: float) -> float:
        """The inverse of `text_of`, for a number that was read from its text."""
        candidates = (*self.presets, self.nearest_stop(number))
        text = format_exact(number)
        return next((value for value in candidates if self.text_of(value) == text), number)

    def _decimals(self, value: float) -> int:
        """Enough for four digits, and to tell the value from the next stop."""
        return max(3 - _exponent(max(abs(value), self.step)), 1 - _exponent(self.step))

    def shown(self) -> dict[str, Any]:
        return {
            "text": self.text_of(self.value),
            "value": self.value,
            "interval": self.interval,
            "index": self.index_of(self.value),
            "last": self.last,
            "ends": (self.stop(0), self.stop(self.last)),
        }


class LogSlider(Slider):
    """`min`, `max` and `step` are powers of ten. Its stops are round numbers, such as 1."""

    def stop(self, index: int) -> float:
        return self._stops()[index]

    def index_of(self, value: float) -> float:
        stops = self._stops()
        indices = np.arange(len(stops))
        return float(np.interp(value, stops, indices, left=-0.5, right=len(stops) - 0.5))

    @property
    def last(self) -> int:
        return len(self._stops()) - 1

    def check(self, name: str, value: Any) -> Any:
        number = super().check(name, value)
        as_number(name, number, above=0)  # `accepts` may start at 0, which has no logarithm.
        return number

    def _decimals(self, value: float) -> int:
        return 3 - _exponent(value)

    def _stops(self) -> list[float]:
        return _round_stops(self.min, self.max, self.step, self.whole)


def _exponent(value: float) -> int:
    return math.floor(math.log10(value))


@lru_cache(maxsize=64)
def _round_stops(low: float, high: float, step: float, whole: bool) -> list[float]:
    first, last = (float(f"{10**end:.12g}") for end in (low, high))
    powers = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
    rounded = (float(f"{10**power:.{2 if step > 0.02 else 3}g}") for power in powers)
    stops = [first, *(stop for stop in rounded if first < stop < last), last]
    return sorted(set(map(round, stops) if whole else stops))


@dataclass(eq=False)
class Choice(Control):
    options: Sequence[Any]

    def check(self, name: str, value: Any) -> Any:
        options = list(self.options)
        if np.ndim(value) > 0 or value not in options:
            raise ValueError(f"{name} must be one of {options}, not {value!r}.")
        return options[options.index(value)]

    def read(self, sent: Any) -> Any:
        return self.options[sent]

    def from_link(self, value: Any) -> Any:
        return next((option for option in self.options if str(option) == value), value)

    def shown(self) -> dict[str, Any]:
        names = [str(option) for option in self.options]
        index = list(self.options).index(self.value)
        return {"text": names[index], "value": names[index], "index": index, "options": names}


@dataclass(eq=False)
class TextBox(Control):
    placeholder: str = ""
    as_text: Callable[[Any], str] | None = None

    def check(self, name: str, value: Any) -> Any:
        if isinstance(value, str):
            return value
        if self.as_text is None:
            raise ValueError(f"{name} must be text in quotes, not a {type(value).__name__}.")
        return self.as_text(value)

    def shown(self) -> dict[str, Any]:
        return {"value": self.value, "hint": self.placeholder}


class Place(Control):
    def check(self, name: str, value: Any) -> Any:
        xy = as_floats(name, value)
        if xy.shape != (2,):
            raise ValueError(f"{name} has shape {xy.shape}; give two numbers, as in (1, 2).")
        return tuple(xy.tolist())


@dataclass(eq=False)
class Points(Control):
    columns: int
    fewest: int
    classes: Sequence[str]
    replaced_by: Sequence[str]

    def check(self, name: str, value: Any) -> Any:
        if value is None:
            return None
        if isinstance(value, Sized) and not self.fewest <= len(value) <= MOST_POINTS:
            raise ValueError(f"Keep {self.fewest} to {MOST_POINTS} {name}, not {len(value)}.")
        rows = as_printed(as_floats(name, value), value)
        if rows.shape[1:] != (self.columns,):
            raise ValueError(f"{name} has shape {rows.shape}; give rows of {self.columns} numbers.")
        if self.classes and not set(rows[:, -1]) <= set(range(len(self.classes))):
            raise ValueError(f"Each row of {name} ends in its class, 0 to {len(self.classes) - 1}.")
        return tuple(map(tuple, rows.tolist()))

    def shown(self) -> dict[str, Any]:
        overruled = list(self.replaced_by) if self.value else []
        return {"value": self.value, "options": self.classes, "overrules": overruled}


def slider(
    label: str,
    value: float,
    low: float,
    high: float,
    step: float = 1,
    *,
    accepts: Range | None = None,
) -> Control:
    """A linear slider. It gives whole numbers if `value`, `low`, `high` and `step` all are ints.

    `accepts` is the wider range allowed for a number that is typed, or set from Python.
    """
    whole = all(isinstance(number, int) for number in (value, low, high, step))
    return _checked(Slider("slider", label, value, low, high, step, whole, accepts))


def log_slider(
    label: str,
    value: float,
    low: float,
    high: float,
    steps_per_decade: int = 20,
    *,
    accepts: Range | None = None,
    whole: bool = False,
) -> Control:
    """A slider on which each step multiplies the value by about the same factor."""
    powers = math.log10(as_number("low", low, above=0)), math.log10(high), 1 / steps_per_decade
    return _checked(LogSlider("slider", label, value, *powers, whole, accepts))


def player(
    label: str,
    value: int,
    low: int,
    high: int,
    *,
    interval: int = 120,
    accepts: Range | None = None,
) -> Control:
    """A whole-number slider with a play button, which takes a step every `interval` ms."""
    return _checked(Slider("slider", label, value, low, high, 1, True, accepts, interval))


def new_sample(value: int = 0) -> Control:
    """A "new sample" button. Its value is the seed from which the demo draws its data."""
    return _checked(Slider("seed", "sample number", value, 0, 9999, 1, True, (0, 2**32)))


def choice(label: str, options: Sequence[Any], value: Any = None) -> Control:
    """One of a few options; the first, unless `value` names another."""
    return Choice("choice", label, options[0] if value is None else value, list(options))


def switch(label: str, value: bool = False) -> Control:
    """On or off."""
    return Control("switch", label, value)


def text_box(
    label: str, value: str, *, hint: str = "", as_text: Callable[[Any], str] | None = None
) -> Control:
    """A box for the user's own data. `as_text` turns data passed from Python into its text."""
    return TextBox("text", label, value, hint, as_text)


def place(label: str, x: float, y: float) -> Control:
    """A pair (x, y) that has no slider. Only a panel's `handle` shows and moves it."""
    return _checked(Place("place", label, (x, y)))


def data_points(
    label: str,
    columns: int = 2,
    *,
    fewest: int = 1,
    classes: Sequence[str] = (),
    replaced_by: Sequence[str] = (),
) -> Control:
    """The user's edit of the points that a panel makes `editable`: None, or a tuple of rows.

    With `classes`, the names of the kinds of point, a row's last column counts them from 0.
    `replaced_by` names the controls that make new points, and so end the edit.
    """
    return Points("points", label, None, columns, fewest, classes, replaced_by)


def _checked(control: Control) -> Control:
    control.value = control.check(control.description, control.value)
    return control
