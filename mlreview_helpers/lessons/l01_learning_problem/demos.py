"""Demos for lesson 01: data as numbers, two kinds of model, and what a loss asks for."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers import datasets, losses
from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers.linear import LinearModel, fit_least_squares
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    choice,
    data_points,
    log_slider,
    new_sample,
    slider,
    switch,
)
from mlreview_helpers.live.style import DATA, ERROR, GUIDE, LABEL, MODEL, SERIES, TRUTH, WHITE
from mlreview_helpers.validation import mean_squared_error, train_test_split

from ..shared.own_data import Rows, edited, own_points, xy_labels
from ..shared.plotting import round_slider, round_to_step, rows_to_draw, span, thinning_label
from .neighbours import neighbour_means
from .pixels import as_pixels

_CHANNELS = {"all three": [0, 1, 2], "red": [0], "green": [1], "blue": [2]}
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
_CONTRAST = SERIES[1].but(width=2.5)

# Invented cars: age in years, and price in thousands.
_AGES = np.array([1, 1.5, 2, 3, 3.5, 4.5, 5, 6, 6.5, 7.5, 8, 9, 10, 11, 12])
_PRICES = np.array([24, 20, 22.5, 18, 21, 15, 17.5, 16, 11.5, 14.5, 11, 12, 7, 8.5, 5.5])


def pixel_zoom(image: ArrayLike | None = None, **start: Any) -> Demo:
    """A photograph is a table of numbers

    `image` is a Pillow image, or an array (height, width, 3) or (height, width).
    """
    pixels = datasets.photograph().X if image is None else as_pixels(image)
    height, width, _ = pixels.shape
    stride = math.ceil(max(height, width) / 1000)
    max_window = np.clip(min(height, width), 400, 1000)
    overviews = {name: _channel_image(pixels[::stride, ::stride], name) for name in _CHANNELS}
    thinned = f"1 of every {stride} rows and columns" if stride > 1 else ""
    overview = Panel(
        # In the picture, so that the credit goes wherever the photograph does.
        title="photo: danielbuechele, CC BY 2.0" if image is None else thinned,
        xlabel="column",
        ylabel="row",
        xlim=(0, width),
        ylim=(height, 0),
        equal=True,
        width=1.25,
    )
    close_up = Panel(title="the window", xlim=(0, 1), ylim=(0, 1), equal=True, bare=True)

    def centre_on(column: float, row: float) -> dict[str, float]:
        return {"across": 100 * column / width, "down": 100 * row / height}

    def draw(window: int, across: float, down: float, channel: str) -> dict[str, Any]:
        side = min(window, height, width)
        top, left = (
            int(np.clip(round(share / 100 * size) - side // 2, 0, size - side))
            for share, size in ((down, height), (across, width))
        )
        right, bottom = left + side, top + side
        inside = pixels[top:bottom, left:right]
        numbers = inside[..., _CHANNELS[channel]]
        box = [left, right, right, left, left], [top, top, bottom, bottom, top]
        overview.image(overviews["all three"], smooth=True)
        overview.line(*box, _CONTRAST.but(dashes="-"))
        overview.handle(
            left + side / 2, top + side / 2, _CONTRAST, "window", move=centre_on, grip=box
        )
        close_up.set(xlim=(left, right), ylim=(bottom, top))
        if stride == 1:  # The browser has this image already, and need only enlarge it.
            close_up.image(overviews[channel], (0, width, height, 0))
        else:
            close_up.image(_channel_image(inside, channel))
        if side <= (6 if channel == "all three" else 8):  # More would not fit on a phone.
            is_light = _channel_image(inside, channel) @ [0.3, 0.59, 0.11] > 128
            for (row, column), light in np.ndenumerate(is_light):
                text = "\n".join(map(str, numbers[row, column]))
                style = LABEL.but(color=LABEL.color if light else WHITE, size=min(12, 52 / side))
                close_up.text(left + column + 0.5, top + row + 0.5, text, style, max_height=1)
        return {
            "window": f"{side} × {side} pixels",
            "numbers in it": numbers.size,
            "numbers in all": pixels.size,
            "top row": top,
            "left column": left,
        }

    return Demo(
        [overview, close_up],
        draw,
        controls={
            "window": log_slider("window, pixels", 4, 4, 400, accepts=(1, max_window), whole=True),
            "across": slider("across, %", 30, 0, 100, step=0.5),
            "down": slider("down, %", 39, 0, 100, step=0.5),
            "channel": choice("colour channel", list(_CHANNELS)),
        },
        scenes={
            "what you see": Scene(
                "You see a tower. The computer has 480,000 numbers, and none of them says so.",
                window=400,
            ).for_any_data(),
            "closer": Scene(
                "In a window that is 40 pixels wide, you can see each pixel as a square.", window=40
            ).for_any_data(),
            "what it sees": Scene(
                "Each pixel is three numbers from 0 to 255: red, green, blue."
            ).for_any_data(),
            "one step over": Scene(
                "Three pixels to the right: the same building, but nearly every number differs.",
                across=30.5,
            ),
            "one channel": Scene(
                "The red channel alone is a plain table, with larger numbers shown lighter.",
                window=8,
                channel="red",
            ).for_any_data(),
        },
        question="Which of these numbers tells you that this is a building?",
        formula=r"x \in \{0, \dots, 255\}^{\text{height} \times \text{width} \times 3}",
        answer=Answer(given=["window", "numbers in it"], scene="what you see"),
        description="A photograph with a small window to drag, beside that window enlarged "
        "until each pixel shows its red, green and blue values.",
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
    max_n = 1000 if own is None else len(train_test_split(len(own[0]), rng=0)[0])
    sizes = np.unique(np.geomspace(3, max_n, 9).round().astype(int))
    xlim = (-1.4, 1.4) if own is None else span(own[0])
    grid = np.linspace(*xlim, 400)
    fits = Panel(
        xlim=xlim, ylim=(-2.2, 2.8) if own is None else span(own[1], 0.2), **xy_labels(x, y)
    )
    errors = Panel(
        xlabel="examples N",
        ylabel="mean squared error, new data",
        xlim=(3, 1.25 * max_n),
        ylim=(0, 0.8 if own is None else 2 * float(own[1].var()) or 1),
        xscale="log",
        xticks=[10**power for power in range(1, len(str(max_n)))] or [3, max_n],
        width=0.6,
    )

    @lru_cache(maxsize=2)
    def examples(truth: str, sample: int, points: Rows = None, n: int = 0) -> tuple[Floats, ...]:
        """x and y to learn from, the first n replaced by `points`, then x and y to be tested on."""
        if points:
            x, y, *unseen = examples(truth, sample)
            return *np.hstack([np.transpose(points), [x[n:], y[n:]]]), *unseen
        if own is None:
            drawn = _TRUTHS[truth](2 * max_n, rng=sample)
            return drawn.x[:max_n], drawn.y[:max_n], drawn.x[max_n:], drawn.y[max_n:]
        train, test = train_test_split(len(own[0]), rng=sample)
        train = np.random.default_rng(sample).permutation(train)
        return own[0][train], own[1][train], own[0][test], own[1][test]

    @lru_cache(maxsize=16)
    def best_line(n: int, *data: Any) -> LinearModel:
        x, y, *_ = examples(*data)
        return fit_least_squares(x[:n], y[:n])

    @lru_cache(maxsize=64)
    def test_errors(n: int, k: int, *data: Any) -> tuple[float, float]:
        """The errors on new data of the line and of the neighbours, after n examples."""
        x, y, x_new, y_new = examples(*data)
        line = best_line(n, *data).predict(x_new)
        neighbours = neighbour_means(x[:n], y[:n], x_new, k)
        return mean_squared_error(y_new, line), mean_squared_error(y_new, neighbours)

    def draw(n: int, k: int, sample: int, points: Rows, truth: str = "") -> dict[str, Any]:
        data = (truth, sample, points, n) if points else (truth, sample)
        n = len(points) if points else n
        x, y = (values[:n] for values in examples(*data)[:2])
        line_error, knn_error = test_errors(n, k, *data)
        if own is None:
            source = _TRUTHS[truth]()
            fits.line(grid[::5], source.truth(grid[::5]), TRUTH, "truth")
            errors.hline(source.noise**2, GUIDE, "noise")
        dot_style = DATA.but(size=5 if n < 60 else 3, opacity=1 if n < 60 else 0.5)
        line = best_line(n, *data)
        drawn = rows_to_draw(x, y, y - line.predict(x), limit=1000)
        label = thinning_label(len(drawn), n, "examples", "examples")
        fits.points(x[drawn], y[drawn], dot_style, label)
        fits.editable("points", x, y)
        fits.line(xlim, line.predict(xlim), _CONTRAST, "line")
        fits.line(grid, neighbour_means(x, y, grid, k), MODEL.but(width=2), "neighbours")
        curve_sizes = np.unique(np.minimum([*sizes, n], len(examples(*data)[0]))).tolist()
        curves = np.transpose([test_errors(size, k, *data) for size in curve_sizes])
        for curve, style in zip(curves, (_CONTRAST, MODEL), strict=True):
            errors.line(curve_sizes, curve, style)
            errors.points(n, curve[curve_sizes.index(n)], style.but(size=8))
        errors.handle(n, knn_error, MODEL, "examples N", move=lambda n, _: {"n": n}, along="x")
        return {
            "N, k": f"{n:,}, {min(k, n)}",
            "line's error": line_error,
            "neighbours' error": knn_error,
            "line stores": 2,
            "neighbours store": 2 * n,
        }

    controls = {
        "n": log_slider("examples N", min(100, max_n), 3, max_n, whole=True),
        "k": slider("neighbours k", 5, 1, 50, accepts=(1, max(max_n, 50))),
        "points": data_points("examples", fewest=3, replaced_by=["n", "sample", "truth"]),
        "sample": new_sample(),
    }
    scenes = {
        "a curve": Scene("The line cannot bend. The neighbours follow the wave."),
        "much more data": Scene(
            "More data do not help the line. The neighbours' error is near the noise variance.",
            n=max_n,
            k=30,
        ),
        "one neighbour": Scene(
            "With k = 1 the fit copies the noise. Its error is near twice the noise variance.",
            n=max_n,
            k=1,
        ).for_any_data(),
    }
    if own is None:
        controls["truth"] = choice("truth", list(_TRUTHS))
        scenes["a line, few points"] = Scene(
            "When the line's assumption is right, it has the lower error with ten points.",
            n=10,
            truth="line",
        )
        scenes["beyond the data"] = Scene(
            "Beyond the last example the neighbours' prediction is constant, unlike the truth.",
            n=max_n,
            k=30,
            truth="line",
        )
    return Demo(
        [fits, errors],
        draw,
        controls=controls,
        scenes=scenes,
        question="Which of the two models gains from ten times the data?",
        formula=r"\hat y = w x + b \quad\text{or}\quad "
        r"\hat y = \frac{1}{k} \sum_{n \text{ near } x} y_n",
        answer=Answer(errors, given=["N, k"]),
        description="Examples to drag, with a fitted line and a nearest-neighbour curve, beside "
        "the error of each on new data against the number of examples.",
        start=start,
        own_data=own is not None,
    )


def one_price_for_all(*, unit: str = "thousands", **start: Any) -> Demo:
    """The best single guess under each loss

    `unit` is the unit of the labels, which is written on the axis. With another unit than the
    cars' own, the labels are not called prices.
    """
    are_prices = unit == "thousands"
    noun = "price" if are_prices else "label"
    loss_plot = Panel(
        xlabel="residual r = y − ŷ",
        ylabel="loss of one label",
        xlim=(-8, 8),
        ylim=(0, 1),
        width=0.6,
    )
    cost_plot = Panel(xlabel=f"guess ŷ, {unit}", ylabel="mean loss", xlim=(0, 50), ylim=(0, 1))
    residuals = np.linspace(-8, 8, 81)

    def draw(
        loss: str, dearest: float, delta: float, quantile: float, points: Rows
    ) -> dict[str, Any]:
        [prices] = edited(points, np.array([6, 7, 9, 10, 12, 13, dearest]))
        guesses = np.linspace(0, max(50, 1.02 * dearest), 201)
        options = _loss_options(loss, delta, quantile)
        loss_of = partial(_LOSSES[loss], **options)
        best = losses.best_constant(prices, _LOSSES[loss], **options)
        min_cost = loss_of(prices - best).mean()
        # A guess in the middle misses no price by over half the axis, so the best guess is in view.
        loss_top, cost_top = (loss_of([-miss, miss]).max() for miss in (8, 0.52 * guesses[-1]))
        loss_plot.set(ylim=(-0.06 * loss_top, loss_top))
        loss_plot.line(residuals, loss_of(residuals), MODEL)
        cost_plot.set(xlim=(0, guesses[-1]), ylim=(-0.06 * cost_top, cost_top))
        cost_plot.vline(np.median(prices), SERIES[2].but(width=1.5), "median")
        cost_plot.vline(prices.mean(), SERIES[1].but(width=1.5), "mean")
        cost_plot.points(prices, 0, DATA.but(size=6), f"{noun}s")
        cost_plot.editable("points", prices, at=(prices, 0), to_data=lambda x, _: [x], along="x")
        cost_plot.line(guesses, loss_of(prices - guesses[:, None]).mean(axis=1), MODEL)
        cost_plot.points(best, min_cost, MODEL.but(size=11), "best guess")
        return {
            "best guess": best,
            "its mean loss": min_cost,
            "mean": prices.mean(),
            "median": np.median(prices),
            f"{noun}s above it": f"{np.sum(prices > best)} of {len(prices)}",
        }

    return Demo(
        [loss_plot, cost_plot],
        draw,
        controls={
            "loss": choice("loss", list(_LOSSES)),
            "dearest": slider(f"highest {noun}", 48, 13, 49, step=0.5, accepts=(13, 10_000)),
            "delta": slider("Huber's δ", 2, 0.5, 8, step=0.5, accepts=(0.001, 10_000)),
            "quantile": _quantile_slider(0.8),
            "points": data_points(f"{noun}s", columns=1, replaced_by=["dearest"]),
        },
        shown_when={"delta": {"loss": "Huber"}, "quantile": {"loss": "pinball"}},
        scenes={
            "squared": Scene(
                "The best guess is the mean, 15. One outlier has moved it above the other six cars."
            ),
            "absolute": Scene(
                "The best guess is the median, 10, however high the highest price is.",
                loss="absolute",
            ),
            "Huber": Scene(
                "The slope of each loss is limited to δ = 2, so the best guess is near the median.",
                loss="Huber",
            ),
            "pinball": Scene(
                "A low guess costs four times as much as a high guess, so the best guess is 13.",
                loss="pinball",
            ),
            "no outlier": Scene(
                "With the highest price at 13, the mean equals the median: both are 10.", dearest=13
            ),
        },
        question="Under the squared loss the best guess is the mean. What is it under the absolute "
        "loss?",
        formula=r"J(\hat y) = \frac{1}{N} \sum_n \ell(y_n - \hat y)",
        answer=Answer("median", given=["mean"], scene="absolute"),
        description="The loss of one residual, beside the mean loss against the guess, on labels "
        "that can be dragged. The lowest point, the mean and the median are marked.",
        start=start,
        own_data=not are_prices,
    )


def line_by_hand(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """Fit a line by hand

    x (N,) and y (N,) are your own points. The outlier is the one with the largest x, lifted.
    """
    own = own_points(x, y)
    xs, ys = own or (_AGES, _PRICES)
    centre = xs.mean()
    xlim = span(xs)
    heights = span(ys, 0.5)
    y_range = float(np.ptp(ys) or abs(ys[0]) or 1)
    fitted_slope = float(fit_least_squares(xs, ys).weights[0])
    max_slope = max(2 * y_range / np.ptp(xs), 1.5 * abs(fitted_slope))
    delta = float(f"{y_range / 10:.1g}")
    lift = round_to_step(1.6 * y_range, 1.6 * y_range)
    revealed = {"slope": round_to_step(fitted_slope, 2 * max_slope), "reveal": True}
    is_last = np.arange(len(xs)) == np.argmax(xs)
    # How far from the centre the line's two handles are. They must not cover a point.
    near, far = np.array([-0.11, 0.55]) * max(xs - centre, key=abs)
    plot = Panel(
        **xy_labels(x, y) if own else {"xlabel": "age x, years", "ylabel": "price y, thousands"},
        xlim=xlim,
        ylim=span([ys.min(), ys.max(), ys[is_last][0] + lift]),
    )
    r_max = 1.1 * lift
    loss_plot = Panel(
        xlabel="residual r = y − ŷ", ylabel="loss", xlim=(-r_max, r_max), ylim=(0, 1), width=0.6
    )
    grid = np.linspace(-r_max, r_max, 101)

    @lru_cache(maxsize=8)
    def best(outlier: float, points: Rows, loss: str, **options: float) -> LinearModel:
        x, y = edited(points, xs, ys + outlier * is_last)
        return losses.best_line(x, y, _LOSSES[loss], **options)

    def draw(
        slope: float,
        height: float,
        outlier: float,
        loss: str,
        quantile: float,
        reveal: bool,
        points: Rows,
    ) -> dict[str, Any]:
        x, y = edited(points, xs, ys + outlier * is_last)
        options = _loss_options(loss, delta, quantile)
        loss_of = partial(_LOSSES[loss], **options)
        yours = LinearModel(np.array([slope]), height - slope * centre)
        best_fit = best(outlier, points, loss, **options)
        residuals, best_residuals = y - yours.predict(x), y - best_fit.predict(x)
        point_losses = loss_of(residuals)
        last = np.argmax(x)
        drawn = rows_to_draw(x, y, best_residuals)

        def set_height(_: float, to: float) -> dict[str, float]:
            return {"height": to - slope * near}

        def set_slope(_: float, to: float) -> dict[str, float]:
            return {"slope": (to - height) / far}

        ends = (xlim, yours.predict(xlim))
        outlier_style = SERIES[3].but(size=8)
        label = thinning_label(len(drawn), len(x), "points")
        plot.segments((x[drawn], y[drawn]), (x[drawn], (y - residuals)[drawn]), ERROR, "residuals")
        plot.points(x[drawn], y[drawn], DATA.but(size=5), label)
        plot.line(*ends, MODEL, "your line")
        plot.line(xlim, best_fit.predict(xlim) if reveal else np.nan, _CONTRAST, "best line")
        plot.points(x[last], y[last], outlier_style, "largest x" if own else "oldest car")
        plot.editable("points", x, y)
        near_y, far_y = height + slope * near, height + slope * far
        plot.handle(centre + near, near_y, MODEL, "height", move=set_height, along="y", grip=ends)
        plot.handle(centre + far, far_y, MODEL, "slope", move=set_slope, along="y")
        top = float(loss_of(r_max)) if loss != "pinball" else r_max
        loss_plot.set(ylim=(-0.04 * top, top), ylabel=f"{loss} loss")
        loss_plot.line(grid, loss_of(grid), GUIDE.but(dashes="-", width=1.5))
        loss_plot.points(residuals[drawn], point_losses[drawn], DATA.but(size=5))
        loss_plot.points(residuals[last], point_losses[last], outlier_style)
        is_perfect = np.abs(best_residuals).max() < 1e-6 * y_range  # within the solver's error
        return {
            "your mean loss": point_losses.mean(),
            "least possible": 0.0 if is_perfect else loss_of(best_residuals).mean(),
            "best slope w": best_fit.weights[0] if reveal else "hidden",
            "best intercept b": best_fit.intercept if reveal else "hidden",
            "Huber's δ": f"{delta:g}",
        }

    return Demo(
        [plot, loss_plot],
        draw,
        controls={
            "slope": round_slider("slope w", 0, -max_slope, max_slope),
            "height": round_slider(
                "height at centre", round_to_step(ys.mean(), np.ptp(heights)), *heights
            ),
            "outlier": round_slider("lift the outlier", 0, 0, lift),
            "loss": choice("loss", list(_LOSSES)),
            "quantile": _quantile_slider(0.9),
            "reveal": switch("show the best line"),
            "points": data_points("points", fewest=2, replaced_by=["outlier"]),
        },
        shown_when={"quantile": {"loss": "pinball"}},
        scenes={
            "your turn": Scene(
                "A horizontal line has over ten times the least possible loss. Change its slope."
            ).for_any_data(),
            "squared, outlier": Scene(
                "One vintage car out of 15 removes more than half of the best line's slope.",
                outlier=lift,
                **revealed,
            ).for_any_data(),
            "absolute, outlier": Scene(
                "The outlier has no more influence than other cars. Most of the slope remains.",
                outlier=lift,
                loss="absolute",
                **revealed,
            ).for_any_data(),
            "Huber, outlier": Scene(
                "The outlier has a limited effect. Over four fifths of the slope remains.",
                outlier=lift,
                loss="Huber",
                **revealed,
            ).for_any_data(),
            "a price ceiling": Scene(
                "With τ = 0.9 the best line is near the top: at most one car in ten is above.",
                loss="pinball",
                **revealed,
            ),
        },
        question="Move the line. How low can you get the mean loss?",
        formula=r"J(w, b) = \frac{1}{N} \sum_n \ell(y_n - w x_n - b)",
        answer=Answer("best line", given=["your mean loss"]),
        description="Points and a line, all of which can be dragged, beside the loss that each "
        "residual costs. The best line can be shown.",
        start=start,
        own_data=own is not None,
    )


def _loss_options(loss: str, delta: float, quantile: float) -> dict[str, float]:
    return {"Huber": {"delta": delta}, "pinball": {"quantile": quantile}}.get(loss, {})


def _quantile_slider(value: float) -> Any:
    return slider("pinball's τ", value, 0.05, 0.95, step=0.05, accepts=(0.001, 0.999))


def _channel_image(pixels: Any, channel: str) -> Any:
    """All three channels as they are, or one of them as grey."""
    return np.take(pixels, np.resize(_CHANNELS[channel], 3), axis=2)
