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


@dataclass(eq=False)
class Control:
    """Attributes have the names that ipywidgets gives them, so that a widget can mirror them."""

    kind: str
    description: str
    value: Any
    disabled = False

    def check(self, name: str, value: Any) -> Any:
        """The value as the control would hold it. One without meaning raises."""
        if self.kind == "switch" and not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {value!r}.")
        return bool(value) if self.kind == "switch" else value

    def read(self, sent: Any) -> Any:
        """The value that the page means by what it sent."""
        return sent

    def from_link(self, value: Any) -> Any:
        """The value that `shown` once gave as "value"."""
        return value

    def nearest(self, value: Any) -> Any:
        """The value at which a drag to `value` stops."""
        return value

    def keeps_its_subject(self, value: Any) -> bool:
        """Whether choices that depend on this control still make sense with the new value."""
        return value is self.value or (isinstance(value, str) and value == self.value)

    def shown(self) -> dict[str, Any]:
        """What the page needs to show the control. `value` is plain enough for a link."""
        return {"text": format_value(self.value), "value": self.value}


@dataclass(eq=False)
class Slider(Control):
    min: float
    max: float
    step: float
    whole: bool
    accepts: Range | None = None
    interval: int = 0

    def stop(self, place: int) -> float:
        """The value at this stop, counted from 0."""
        digits = 12 - math.ceil(math.log10(max(abs(self.min), abs(self.max)) or 1))
        value = min(self.min + place * self.step, self.max)
        return value if self.whole else round(value, digits) + 0.0  # Adding 0.0 mends a -0.0.

    def place(self, value: float) -> float:
        return (value - self.min) / self.step

    @property
    def last(self) -> int:
        return math.ceil(self.place(self.max) - 1e-9)

    def check(self, name: str, value: Any) -> Any:
        if isinstance(value, np.floating):
            value = as_printed(np.array(value, float), value)
        low, high = self.accepts or (self.stop(0), self.stop(self.last))
        # An end that was worked out, not typed, can miss in its last digits.
        low, high = low - 1e-11 * abs(low), high + 1e-11 * abs(high)
        number = as_number(name, value, at_least=low, at_most=high)
        return as_integer(name, number, at_least=-(2**53)) if self.whole else number

    def read(self, sent: Any) -> Any:
        if not isinstance(sent, str):
            return self.stop(min(max(sent, 0), self.last))
        return Slider.check(self, self.description, read_number(self.description, sent))

    def nearest(self, value: Any) -> Any:
        if math.isclose(value, self.value, rel_tol=1e-9):
            return self.value
        return self.stop(round(min(max(self.place(value), 0), self.last)))

    def shown(self) -> dict[str, Any]:
        ends = self.stop(0), self.stop(self.last)
        where = {"place": self.place(self.value), "last": self.last, "ends": ends}
        return {
            "text": format_exact(self.value),
            "value": self.value,
            "interval": self.interval,
        } | where


class LogSlider(Slider):
    """`min`, `max` and `step` are powers of ten. Its stops are round numbers, and 1 is one."""

    def stop(self, place: int) -> float:
        return self._stops()[place]

    def place(self, value: float) -> float:
        stops = self._stops()
        return float(np.interp(value, stops, range(len(stops)), left=-0.5, right=len(stops) - 0.5))

    @property
    def last(self) -> int:
        return len(self._stops()) - 1

    def check(self, name: str, value: Any) -> Any:
        number = as_number(name, value, above=0)
        # A program may well step a count by a factor.
        return super().check(name, round(number) if self.whole else number)

    def _stops(self) -> list[float]:
        return _round_stops(self.min, self.max, self.step, self.whole)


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
        names, place = [str(one) for one in self.options], list(self.options).index(self.value)
        return {"text": names[place], "value": names[place], "place": place, "options": names}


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
        place = as_floats(name, value)
        if place.shape != (2,):
            raise ValueError(f"{name} has shape {place.shape}; give two numbers, as in (1, 2).")
        return tuple(place.tolist())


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

    `accepts` is the wider range in which a number that is typed, or set from Python, has a meaning.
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
