"""The still part of a panel: limits, labels and ticks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from ._marks import plain
from ._readout import format_short


@dataclass
class AxesSettings:
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xlabel: str
    ylabel: str
    title: str
    xscale: str
    yscale: str
    xticks: Any
    yticks: Any
    equal: bool
    bare: bool

    def __post_init__(self) -> None:
        # Plain tuples and dicts, so that settings compare with == even when given as arrays.
        self.xlim, self.ylim = _limits("xlim", self.xlim), _limits("ylim", self.ylim)
        self.xticks, self.yticks = _ticks(self.xticks), _ticks(self.yticks)

    def but(self, **changes: Any) -> "AxesSettings":
        return replace(self, **changes)

    def apply(self, axes: Axes) -> None:
        """Set everything, so that nothing is left over from earlier settings."""
        axes.set(xscale="linear", yscale="linear", xlim=self.xlim, ylim=self.ylim)
        axes.set(xscale=self.xscale, yscale=self.yscale)
        axes.set(xlabel=plain(self.xlabel), ylabel=plain(self.ylabel))
        axes.set_title(plain(self.title), fontsize=10.5, y=1)
        axes.set_aspect("equal" if self.equal else "auto")
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=9)
        axes.axis("off" if self.bare else "on")
        _place_ticks(axes.xaxis, self.xscale, self.xticks)
        _place_ticks(axes.yaxis, self.yscale, self.yticks)


def _limits(name: str, limits: Any) -> tuple[float, float]:
    low, high = map(float, limits)
    if low == high or not np.isfinite([low, high]).all():
        raise ValueError(f"{name} is ({low:g}, {high:g}); give two different finite numbers.")
    return low, high


def _ticks(ticks: Any) -> dict[float, str] | None:
    if ticks is None:
        return None
    if isinstance(ticks, Mapping):
        return {float(place): str(words) for place, words in ticks.items()}
    return {float(place): format_short(place) for place in ticks}


def _place_ticks(axis: Axis, scale: str, ticks: dict[float, str] | None) -> None:
    axis.set_minor_locator(ticker.NullLocator())
    if ticks is not None:
        axis.set_major_locator(ticker.FixedLocator(list(ticks)))
        axis.set_major_formatter(ticker.FixedFormatter([plain(words) for words in ticks.values()]))
        return
    automatic = ticker.MaxNLocator("auto", steps=[1, 2, 5, 10])
    axis.set_major_locator(ticker.LogLocator() if scale == "log" else automatic)
    axis.set_major_formatter(ticker.FuncFormatter(lambda place, _: format_short(place)))
