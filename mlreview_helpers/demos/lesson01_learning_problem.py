"""Demos for lesson 01: data as numbers, two kinds of model, and what a loss asks for."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from .. import datasets, losses
from .._numerics.checks import Floats
from ..linear import LinearModel, fit_least_squares
from ..live import Demo, Panel, Scene, choice, log_slider, new_sample, slider, switch
from ..live.style import DATA, ERROR, GUIDE, MODEL, SERIES, TRUTH
from ..validation import mean_squared_error, train_test_split
from ._support.neighbours import neighbour_means
from ._support.own_data import own_points, span
from ._support.pixels import MOST_NUMBERED, as_pixels, with_numbers

_CHANNELS = ("all three", "red", "green", "blue")
_LOSSES: dict[str, Callable[..., Floats]] = {
    "squared": losses.squared,
    "absolute": losses.absolute,
    "Huber": losses.huber,
    "pinball": losses.pinball,
}
_TRUTHS: dict[str, Callable[..., datasets.Curve]] = {
    "wave": datasets.noisy_sine,
    "line": datasets.noisy_line,
}
_RIVAL = SERIES[1].but(width=2.5)
_MOST_DRAWN = 400

# Invented cars: age in years, and price in thousands.
_AGES = np.array([1, 1.5, 2, 3, 3.5, 4.5, 5, 6, 6.5, 7.5, 8, 9, 10, 11, 12])
_PRICES = np.array([24, 20, 22.5, 18, 21, 15, 17.5, 16, 11.5, 14.5, 11, 12, 7, 8.5, 5.5])


def pixel_zoom(image: ArrayLike | Image.Image | None = None, **start: Any) -> Demo:
    """A photograph is a table of numbers

    `image` is a Pillow image, or an array (height, width, 3) or (height, width).
    """
    pixels = datasets.photograph().X if image is None else as_pixels(image)
    height, width, _ = pixels.shape
    stride = -(-max(height, width) // 1000)
    overview = pixels[::stride, ::stride]
    whole = Panel(
        # In the picture, so that the credit goes wherever the photograph does.
        title="photo: danielbuechele, CC BY 2.0" if image is None else "",
        xlabel="column",
        ylabel="row",
        xlim=(0, width),
        ylim=(height, 0),
        equal=True,
        width=1.25,
    )
    close_up = Panel(title="the window", xlim=(0, 1), ylim=(0, 1), equal=True, bare=True)

    def draw(window: float, across: float, down: float, channel: str) -> dict[str, Any]:
        side = min(round(window), height, width)
        top, left = (
            int(np.clip(round(share / 100 * size) - side // 2, 0, size - side))
            for share, size in ((down, height), (across, width))
        )
        colours = numbers = pixels[top : top + side, left : left + side]
        if channel != _CHANNELS[0]:
            numbers = colours[..., [_CHANNELS.index(channel) - 1]]
            colours = numbers.repeat(3, axis=2)
        whole.image(overview, (0, width, height, 0), smooth=True)
        # The frame keeps a least size, so that it can be found around a window of four pixels.
        reach = max(side / 2, width / 80) * np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])
        frame = reach + np.array([[left], [top]]) + side / 2
        whole.polygon(frame[0], frame[1], SERIES[1].but(hollow=True, dashes="-"))
        close_up.image(with_numbers(colours, numbers) if side <= MOST_NUMBERED else colours)
        return {
            "window": f"{side} × {side} pixels",
            "numbers in it": numbers.size,
            "numbers in all": pixels.size,
            "top row": top,
            "left column": left,
        }

    return Demo(
        [whole, close_up],
        draw,
        controls={
            "window": log_slider("window, pixels", 4, 4, 400),
            "across": slider("across, %", 30, 0, 100, step=0.5),
            "down": slider("down, %", 39, 0, 100, step=0.5),
            "channel": choice("colour channel", _CHANNELS),
        },
        scenes={
            "what you see": Scene(
                "You see a tower. The computer has 480,000 numbers, and none of them says so.",
                window=400,
            ),
            "closer": Scene("At 40 pixels across, the picture breaks into squares.", window=40),
            "what it sees": Scene("Each pixel is three numbers from 0 to 255: red, green, blue."),
            "one step over": Scene(
                "Three pixels to the right: the same building, but nearly every number differs.",
                across=30.5,
            ),
            "one channel": Scene(
                "The red channel alone is a plain table, with larger numbers shown lighter.",
                window=8,
                channel="red",
            ),
        },
        title="A photograph is a table of numbers",
        question="Which of these numbers tells you that this is a building?",
        formula=r"x \in \{0, \dots, 255\}^{\text{height} \times \text{width} \times 3}",
        description="A photograph with a small window marked, beside that window enlarged until "
        "each pixel shows its red, green and blue values.",
        start=start,
        own_data=image is not None,
    )


def line_against_neighbours(
    x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """A line against nearest neighbours

    With your own x (N,) and y (N,), a random quarter is set aside to measure the error.
    """
    own = own_points(x, y)
    if own is not None and len(own[0]) < 8:
        raise ValueError(f"x and y hold {len(own[0])} points; pass at least 8, to set some aside.")
    most = 1000 if own is None else len(train_test_split(len(own[0]), rng=0)[0])
    sizes = np.unique(np.geomspace(3, most, 16).round().astype(int))
    xlim = (-1.4, 1.4) if own is None else span(own[0])
    grid = np.linspace(*xlim, 400)
    fits = Panel(
        xlabel="x", ylabel="y", xlim=xlim, ylim=(-2.2, 2.8) if own is None else span(own[1], 0.2)
    )
    errors = Panel(
        xlabel="examples N",
        ylabel="mean squared error, new data",
        xlim=(3, 1.25 * most),
        ylim=(0, 0.8 if own is None else 2 * float(own[1].var()) or 1),
        xscale="log",
        xticks=[10**power for power in range(1, len(str(most)))] or [3, most],
        width=0.6,
    )

    @lru_cache(maxsize=2)
    def examples(truth: str, sample: int) -> tuple[Floats, Floats, Floats, Floats]:
        """x and y to learn from, then x and y to be tested on."""
        if own is None:
            points = _TRUTHS[truth](2 * most, rng=sample)
            return points.x[:most], points.y[:most], points.x[most:], points.y[most:]
        train, test = train_test_split(len(own[0]), rng=sample)
        train = np.random.default_rng(sample).permutation(train)
        return own[0][train], own[1][train], own[0][test], own[1][test]

    @lru_cache(maxsize=64)
    def line(n: int, truth: str, sample: int) -> tuple[LinearModel, float]:
        x, y, x_new, y_new = examples(truth, sample)
        model = fit_least_squares(x[:n], y[:n])
        return model, mean_squared_error(y_new, model.predict(x_new))

    @lru_cache(maxsize=64)
    def neighbours_error(n: int, k: int, truth: str, sample: int) -> float:
        x, y, x_new, y_new = examples(truth, sample)
        return mean_squared_error(y_new, neighbour_means(x[:n], y[:n], x_new, k))

    def draw(n: float, k: int, sample: int, truth: str = "") -> dict[str, Any]:
        n = round(n)
        x, y = (values[:n] for values in examples(truth, sample)[:2])
        model, line_error = line(n, truth, sample)
        error = neighbours_error(n, k, truth, sample)
        if own is None:
            source = _TRUTHS[truth]()
            fits.line(grid[::5], source.truth(grid[::5]), TRUTH, "truth")
            errors.hline(source.noise**2, GUIDE, "noise")
        dots = DATA.but(size=5 if n < 60 else 3, opacity=1 if n < 60 else 0.35)
        fits.points([], [], DATA, "examples")
        fits.points(x[:1000], y[:1000], dots)
        fits.line(xlim, model.predict(xlim), _RIVAL, "line")
        fits.line(grid, neighbour_means(x, y, grid, k), MODEL.but(width=2), "neighbours")
        errors.line(sizes, [line(size, truth, sample)[1] for size in sizes], _RIVAL)
        errors.line(sizes, [neighbours_error(size, k, truth, sample) for size in sizes], MODEL)
        errors.points(n, line_error, _RIVAL.but(size=8))
        errors.points(n, error, MODEL.but(size=8))
        return {
            "N, k": f"{n:,}, {min(k, n)}",
            "line's error": line_error,
            "neighbours' error": error,
            "line stores": 2,
            "neighbours store": 2 * n,
        }

    controls = {
        # Starting from √10 puts 10, 100 and 1000 among the slider's stops.
        "n": log_slider("examples N", min(100, most), 10**0.5, most),
        "k": slider("neighbours k", 5, 1, 50),
        "sample": new_sample(),
    }
    scenes = {
        "a curve": Scene("The line cannot bend. The neighbours follow the wave."),
        "much more data": Scene(
            "More data do not help the line. The neighbours' error falls almost to the noise.",
            n=most,
            k=30,
        ),
        "one neighbour": Scene(
            "With k = 1 the fit copies the noise, and its error stays near twice the noise.",
            n=most,
            k=1,
        ),
    }
    if own is None:
        controls["truth"] = choice("truth", list(_TRUTHS))
        scenes["a line, few points"] = Scene(
            "When the line's assumption is right, it wins with ten points.", n=10, truth="line"
        )
        scenes["beyond the data"] = Scene(
            "Past the last example the neighbours go flat: they too assume something.",
            n=most,
            k=30,
            truth="line",
        )
    return Demo(
        [fits, errors],
        draw,
        controls=controls,
        scenes=scenes,
        title="A line against nearest neighbours",
        question="Which model gains from more data, and which does better with little?",
        formula=r"\hat y = w x + b \quad\text{or}\quad "
        r"\hat y = \frac{1}{k} \sum_{n \text{ near } x} y_n",
        description="Examples with a fitted line and a nearest-neighbour curve, beside the error "
        "of each on new data against the number of examples.",
        start=start,
        own_data=own is not None,
    )


def one_price_for_all(**start: Any) -> Demo:
    """The best single guess under each loss"""
    shape = Panel(
        xlabel="residual r = y − ŷ", ylabel="loss of one car", xlim=(-8, 8), ylim=(0, 1), width=0.6
    )
    total = Panel(xlabel="guess ŷ, thousands", ylabel="mean loss", xlim=(0, 50), ylim=(0, 1))
    residuals, guesses = np.linspace(-8, 8, 81), np.linspace(0, 50, 101)
    tops = {"squared": (64, 600), "absolute": (8, 30), "Huber": (32, 120), "pinball": (8, 20)}

    def draw(loss: str, dearest: int, delta: float, quantile: float) -> dict[str, Any]:
        prices = np.array([6, 7, 9, 10, 12, 13, dearest])
        options = _options(loss, delta, quantile)
        penalty = partial(_LOSSES[loss], **options)
        best = losses.best_constant(prices, _LOSSES[loss], **options)
        least = penalty(prices - best).mean()
        one_top, mean_top = tops[loss]
        shape.set(ylim=(-0.06 * one_top, one_top))
        shape.line(residuals, penalty(residuals), MODEL)
        total.set(ylim=(-0.06 * mean_top, mean_top))
        total.vline(np.median(prices), SERIES[2].but(width=1.5), "median")
        total.vline(prices.mean(), SERIES[1].but(width=1.5), "mean")
        total.points(prices, 0, DATA.but(size=6), "prices")
        total.line(guesses, penalty(prices - guesses[:, None]).mean(axis=1), MODEL)
        total.points(best, least, MODEL.but(size=11), "best guess")
        return {
            "best guess": best,
            "its mean loss": least,
            "mean": prices.mean(),
            "median": np.median(prices),
            "prices above it": f"{np.sum(prices > best)} of 7",
        }

    return Demo(
        [shape, total],
        draw,
        controls={
            "loss": choice("loss", list(_LOSSES)),
            "dearest": slider("dearest car", 48, 13, 49),
            "delta": slider("Huber's δ", 2, 0.5, 8, step=0.5),
            "quantile": slider("pinball's τ", 0.8, 0.05, 0.95, step=0.05),
        },
        scenes={
            "squared": Scene("The mean, 15, wins. One car has dragged it above the other six."),
            "absolute": Scene(
                "The median, 10, wins, however dear the dearest car is.", loss="absolute"
            ),
            "Huber": Scene(
                "No car pulls harder than δ = 2, so the best guess stays near the median.",
                loss="Huber",
            ),
            "pinball": Scene(
                "Too low costs four times as much as too high, so aim high: 13.", loss="pinball"
            ),
            "no outlier": Scene(
                "With the dearest car at 13, the mean drops to the median: both are 10.", dearest=13
            ),
        },
        title="The best single guess under each loss",
        question="Seven cars, one price for all: does the best guess depend on the loss?",
        formula=r"J(\hat y) = \frac{1}{N} \sum_n \ell(y_n - \hat y)",
        description="The loss of one residual, beside the mean loss on seven prices against the "
        "guess. The lowest point is marked, with upright lines at the mean and the median.",
        start=start,
    )


def line_by_hand(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """Fit a line by hand

    x (N,) and y (N,) are your own points. The outlier is the one with the largest x, lifted.
    """
    own = own_points(x, y)
    xs, ys = own or (_AGES, _PRICES)
    centre, last = xs.mean(), int(np.argmax(xs))
    spread = float(np.ptp(ys) or abs(ys[0]) or 1)
    trend = float(fit_least_squares(xs, ys).weights[0])
    steepest = max(2 * spread / np.ptp(xs), 1.5 * abs(trend))
    delta = float(f"{spread / 10:.1g}")
    controls = {
        "slope": _round_slider("slope w", 0, -steepest, steepest),
        "height": _round_slider("height at centre", ys.mean(), *span(ys, 0.5)),
        "outlier": _round_slider("lift the outlier", 0, 0, 1.6 * spread),
        "loss": choice("loss", list(_LOSSES)),
        "quantile": slider("pinball's τ", 0.9, 0.05, 0.95, step=0.05),
        "reveal": switch("show the best line"),
    }
    lift, xlim, step = controls["outlier"].max, span(xs), controls["slope"].step
    revealed = {"slope": step * round(trend / step), "reveal": True}
    plot = Panel(
        xlabel="x" if own else "age x, years",
        ylabel="y" if own else "price y, thousands",
        xlim=xlim,
        ylim=span([ys.min(), ys.max(), ys[last] + lift]),
    )
    reach = 1.1 * lift
    shape = Panel(
        xlabel="residual r = y − ŷ", ylabel="loss", xlim=(-reach, reach), ylim=(0, 1), width=0.6
    )
    grid = np.linspace(-reach, reach, 101)
    drawn = np.setdiff1d(np.arange(0, len(xs), -(-len(xs) // _MOST_DRAWN)), last)

    def lifted(outlier: float) -> Floats:
        return ys + outlier * (np.arange(len(ys)) == last)

    @lru_cache(maxsize=8)
    def best(outlier: float, loss: str, **options: float) -> LinearModel:
        return losses.best_line(xs, lifted(outlier), _LOSSES[loss], **options)

    def draw(
        slope: float, height: float, outlier: float, loss: str, quantile: float, reveal: bool
    ) -> dict[str, Any]:
        y, options = lifted(outlier), _options(loss, delta, quantile)
        penalty = partial(_LOSSES[loss], **options)
        yours = LinearModel(np.array([slope]), height - slope * centre)
        winner = best(outlier, loss, **options)
        residuals = y - yours.predict(xs)
        paid = penalty(residuals)

        plot.points(xs[drawn], y[drawn], DATA.but(size=5))
        plot.segments((xs[drawn], y[drawn]), (xs[drawn], (y - residuals)[drawn]), ERROR)
        plot.segments((xs[last], y[last]), (xs[last], (y - residuals)[last]), ERROR, "residuals")
        plot.line(xlim, yours.predict(xlim), MODEL, "your line")
        plot.line(xlim, winner.predict(xlim) if reveal else np.nan, _RIVAL, "best line")
        marked = SERIES[3].but(size=8)
        plot.points(xs[last], y[last], marked, "outlier")
        top = float(penalty(reach)) if loss != "pinball" else reach
        shape.set(ylim=(-0.04 * top, top), ylabel=f"{loss} loss")
        shape.line(grid, penalty(grid), GUIDE.but(dashes="-", width=1.5))
        shape.points(residuals[drawn], paid[drawn], DATA.but(size=5))
        shape.points(residuals[last], paid[last], marked)
        misses = y - winner.predict(xs)
        is_perfect = np.abs(misses).max() < 1e-6 * spread  # but for the search's own error
        return {
            "your mean loss": paid.mean(),
            "least possible": 0.0 if is_perfect else penalty(misses).mean(),
            "best slope w": winner.weights[0] if reveal else "hidden",
            "best intercept b": winner.intercept if reveal else "hidden",
            "Huber's δ": f"{delta:g}",
        }

    return Demo(
        [plot, shape],
        draw,
        controls=controls,
        scenes={
            "your turn": Scene("A level line loses over ten times what it must. Tilt it."),
            "squared, outlier": Scene(
                "One vintage car out of 15 takes away more than half of the best line's slope.",
                outlier=lift,
                **revealed,
            ),
            "absolute, outlier": Scene(
                "Here it pulls no harder than any other car, and the line keeps most of its slope.",
                outlier=lift,
                loss="absolute",
                **revealed,
            ),
            "Huber, outlier": Scene(
                "Huber's loss caps each pull, and keeps over four fifths of the slope.",
                outlier=lift,
                loss="Huber",
                **revealed,
            ),
            "a price ceiling": Scene(
                "With τ = 0.9 the best line runs along the top: at most one car in ten is above.",
                loss="pinball",
                **revealed,
            ),
        },
        title="Fit a line by hand",
        question="How low can you get the loss, and which losses does one outlier fool?",
        formula=r"J(w, b) = \frac{1}{N} \sum_n \ell(y_n - w x_n - b)",
        description="Points with a line that you steer and its residuals, beside the loss that "
        "each residual costs. The best line can be shown.",
        start=start,
        own_data=own is not None,
    )


def _options(loss: str, delta: float, quantile: float) -> dict[str, float]:
    return {"Huber": {"delta": delta}, "pinball": {"quantile": quantile}}.get(loss, {})


def _round_slider(label: str, value: float, low: float, high: float) -> Any:
    """A slider of 50 to 500 round steps, for a quantity of any size."""
    decimals = -int(np.floor(np.log10((high - low) / 50)))
    value, low, high = (round(float(number), decimals) for number in (value, low, high))
    return slider(label, value, low, high, step=float(f"1e{-decimals}"))
