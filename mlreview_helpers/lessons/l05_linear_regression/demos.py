"""Demos for lesson 05: a line's cost, its likelihood and its posterior."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._numerics.checks import Floats, Indices
from mlreview_helpers.datasets import noisy_line
from mlreview_helpers.linear import (
    Objective,
    fit_least_squares,
    fit_posterior,
    gaussian_log_density,
)
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    data_points,
    log_slider,
    new_sample,
    slider,
)
from mlreview_helpers.live.model.controls import MOST_POINTS
from mlreview_helpers.live.style import (
    DATA,
    ERROR,
    GREY,
    GUIDE,
    LIKELIHOOD,
    MODEL,
    POSTERIOR,
    PRIOR,
    TRUTH,
    Style,
)

from ..shared.own_data import Rows, edited, own_points, xy_labels
from ..shared.plotting import (
    power_of_ten,
    round_slider,
    rows_to_draw,
    span,
    thinning_label,
    zero_below,
)
from ..shared.regression import Bowl, root_mean_square, std_or_one

_RIDES = np.array([1.0, 2, 3, 4, 5]), np.array([4.0, 10, 11, 12, 18])
_Z_SCORES = np.linspace(-3.5, 3.5, 71)


def gaussians_along_line(
    x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """The likelihood of a line

    `x` and `y` are your own points, each of shape (N,). The line turns about their mean x, where
    it passes `lift` above their mean y.
    """
    own = own_points(x, y)
    labels = xy_labels(x, y) if own else None
    x, y = own or _RIDES
    w, sigma = _slope_and_noise(x, y)
    w_step, max_lift = sigma / x.std(), 3 * std_or_one(y)
    data, ends = _data_panel(x, y, labels, width=1.4)
    by_slope, by_noise = (
        Panel(xlabel=name, ylabel="log-likelihood", xlim=(0, 1), ylim=(0, 1))
        for name in ("slope w", "noise σ")
    )

    def draw(slope: float, noise: float, lift: float, points: Rows) -> dict[str, Any]:
        xs, ys = _edited(points, x, y)
        J = Objective(xs - xs.mean(), ys - ys.mean())
        N = len(xs)
        height = ys.mean() + lift

        def rms_residual(slope: ArrayLike) -> Floats:
            """The root mean square residual, which is all that the likelihood sees of a line."""
            return np.sqrt(2 * J.cost(np.stack(np.broadcast_arrays(lift, slope), axis=-1)) / N)

        def log_likelihood(residual: ArrayLike, noise: ArrayLike) -> Floats:
            return N * gaussian_log_density(residual, noise)

        def bell_width(residuals: Floats) -> Floats:
            return 0.35 * np.ptp(x) * sigma * np.exp(gaussian_log_density(residuals, noise))

        def to_controls(height: float, slope: float) -> dict[str, float]:
            return {"lift": height - ys.mean(), "slope": slope}

        rows = rows_to_draw(xs, limit=8)
        offsets = noise * _Z_SCORES
        bell_x, bell_y, fitted = xs[rows], ys[rows], height + slope * (xs[rows] - xs.mean())
        bells = bell_x[:, None] + bell_width(offsets), fitted[:, None] + offsets
        label = "p(y | x)" + (f" at {len(rows)} points" if len(rows) < len(xs) else "")
        data.polygon(*bells, LIKELIHOOD.but(opacity=0.3), label)
        _draw_line(data, ends, (xs.mean(), height), slope, to_controls)
        tips = bell_x + bell_width(bell_y - fitted)
        data.segments((bell_x, bell_y), (tips, bell_y), ERROR.but(width=3), "density at the y seen")
        _draw_points(data, xs, ys, _rows_shown(xs, ys))

        # These axes follow the points, but do not shrink when the points lie on a line.
        best, unit = _slope_and_noise(xs, ys)
        unit, residual = max(unit, sigma), rms_residual(slope)
        slopes = best + unit / xs.std() * np.linspace(-3, 3, 61)
        noises = unit * np.geomspace(0.05, 5, 121)
        current, peak = float(log_likelihood(residual, noise)), log_likelihood(unit, unit)
        for panel, name, value, argmax, grid, curve in (
            (by_slope, "slope", slope, best, slopes, log_likelihood(rms_residual(slopes), noise)),
            (by_noise, "noise", noise, residual, noises, log_likelihood(residual, noises)),
        ):
            panel.set(xlim=span(grid, 0.02), ylim=(peak - 4 * N, peak + N))
            panel.vline(argmax, GUIDE, "maximum")
            panel.line(grid, curve, LIKELIHOOD.but(dashes="-"))
            panel.points(value, current, MODEL.but(size=8))
            panel.handle(name, current)
        return {"log-likelihood": current, "best w for this σ": best, "best σ for this w": residual}

    accepts = (sigma / 1e6, sigma * 1e6)
    return Demo(
        [[data, by_slope], [data, by_noise]],
        draw,
        controls={
            "slope": round_slider("slope w", w, w - 6 * w_step, w + 6 * w_step),
            "noise": log_slider("noise σ", sigma, sigma / 4, 10 * sigma, 40, accepts=accepts),
            "lift": round_slider("lift above the means", 0, -max_lift, max_lift),
            "points": data_points("points", fewest=2),
        },
        scenes={
            "the maximum": Scene(
                "The most likely σ is the root mean square residual, here √2."
            ).for_any_data(),
            "too sure": Scene(
                "With a small σ, two rides have a tiny density. The best slope is still 3.",
                noise=sigma / 3,
            ).for_any_data(),
            "too vague": Scene(
                "With a large σ, every ride has a low density. The best slope is still 3.",
                noise=3 * sigma,
            ).for_any_data(),
            "wrong slope": Scene(
                "A worse line has larger residuals, so the best σ rises to 2.", slope=w - w_step
            ).for_any_data(),
        },
        question="Does the best slope change if you assume more noise?",
        formula=r"\log p(\mathcal{D} \mid w, b, \sigma) = -\frac{J}{\sigma^2} - N \log\sigma + c",
        answer=Answer(given=["log-likelihood", "best w for this σ"], scene="too vague"),
        description="A line with a Gaussian density around it at each x, beside the "
        "log-likelihood against the slope and against the noise. Drag the line or the points.",
        start=start,
        own_data=own is not None,
    )


def least_squares_bowl(
    x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """A line is a point in a bowl

    `x` and `y` are your own points, each of shape (N,). If x lies far from 0, as years do, the
    `intercept` control is the line's height at the mean x.
    """
    own = own_points(x, y)
    labels = xy_labels(x, y) if own else None
    x, y = own or _RIDES
    origin = x.mean() if abs(x.mean()) > 3 * x.std() else 0.0
    b, w = fit_least_squares(x - origin, y).parameters
    w_step = std_or_one(y) / x.std() / 3 if own else 1.0
    b_step = w_step * max(abs(x.mean() - origin), x.std())
    # Wide enough to hold the minimum after one point is dragged far away.
    intercepts = (b - 6 * b_step, b + 6 * b_step)
    slopes = (w - 6 * w_step, w + 6 * w_step)
    levels = len(x) * (w_step * x.std()) ** 2 * np.arange(1, 24, 2.5) ** 2 / 2
    height = "height at mean x" if origin else "intercept b"
    data, ends = _data_panel(x, y, labels)
    surface = Panel(xlabel=height, ylabel="slope w", xlim=span(intercepts, 0), ylim=span(slopes, 0))

    def draw(intercept: float, slope: float, points: Rows) -> dict[str, Any]:
        xs, ys = _edited(points, x, y)
        J, best = Objective(xs - origin, ys), fit_least_squares(xs - origin, ys)
        bowl, theta = Bowl(best.parameters, J.hessian()), np.array([intercept, slope])
        cost, min_cost, gradient = J.cost(theta), J.cost(bowl.minimum), J.gradient(theta)
        # Where terms cancel, as at the minimum or in a perfect fit, what is left is rounding.
        gradient[np.abs(gradient) <= 1e-12 * np.sqrt(np.diag(bowl.hessian) * (ys @ ys))] = 0
        cost, min_cost = (zero_below(value, 1e-24 * (ys @ ys)) for value in (cost, min_cost))

        def to_controls(height: float, slope: float) -> dict[str, float]:
            return {"intercept": height - slope * (xs.mean() - origin), "slope": slope}

        fitted = intercept + slope * (xs - origin)
        shown = _rows_shown(xs, ys)
        residuals = (xs[shown], ys[shown]), (xs[shown], fitted[shown])
        data.segments(*residuals, ERROR.but(width=2), "residuals")
        _draw_line(data, ends, (xs.mean(), fitted.mean()), slope, to_controls)
        _draw_points(data, xs, ys, shown)
        surface.lines(*bowl.contours(levels), Style(GREY, width=0.7), "equal cost J")
        surface.points(best.intercept, best.weights, TRUTH.but(size=13), "least squares")
        surface.lines(*bowl.contours(cost - min_cost), MODEL.but(width=1.2))
        surface.points(intercept, slope, MODEL.but(size=9))
        surface.handle("intercept", "slope")
        return {"cost J": cost, "least J": min_cost, "∂J/∂b": gradient[0], "∂J/∂w": gradient[1]}

    def from_best(caption: str, b_steps: float, w_steps: float) -> Scene:
        return Scene(caption, intercept=b + b_steps * b_step, slope=w + w_steps * w_step)

    return Demo(
        [data, surface],
        draw,
        controls={
            "intercept": round_slider(height, b + 2 * b_step, *intercepts),
            "slope": round_slider("slope w", w - 2 * w_step, *slopes),
            "points": data_points("points", fewest=2),
        },
        scenes={
            "too flat": Scene(
                "The residuals add up to 0, so ∂J/∂b = 0. But they rise with x, so w is too low."
            ),
            "least squares": from_best(
                "At the minimum of the cost both derivatives are 0, and J = 5.", 0, 0
            ).for_any_data(),
            "along the valley": from_best(
                "b is 3 too high and w is 1 too low. The errors partly cancel: J is only 10.", 1, -1
            ),
            "up the wall": from_best(
                "b is 3 too high and w is 1 too high. The errors add up: J is 100.", 1, 1
            ),
        },
        question="Which line has the least cost J?"
        if own or start
        else "The residuals of this line add up to 0. Is it the best line?",
        formula=r"J(b, w) = \frac{1}{2} \sum_n (y_n - w x_n - b)^2",
        answer=Answer(surface, given=["cost J"]),
        description="Points, a line and its residuals, beside the elliptical contours of the cost "
        "over intercept and slope, on which the line is one point. All three can be dragged.",
        start=start,
        own_data=own is not None,
    )


def posterior_lines(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """MLE, MAP and the lines that remain plausible

    `x` and `y` are your own points, each of shape (N,). The demo then fits `n` of them, picked at
    random. The line through them all stands in for the truth, and its residuals give σ.
    """
    own = own_points(x, y)
    all_x, all_y = own or (np.array([-1.0, 1.0]), np.array([-1.5, 1.5]))
    slope, noise = _slope_and_noise(all_x, all_y) if own else (0.5, 0.5)
    unit = power_of_ten(3 * all_x.var())  # λ competes with Σ(x − x̄)², so it has the units of x².
    w_max = 4 * std_or_one(all_y) / all_x.std() if own else 4.0
    accepts = (unit / 1e9, unit * 1e9)
    max_n = min(len(all_x), 100) if own else 100
    ends = np.array(span(all_x))
    data = Panel(xlim=span(all_x), ylim=span(all_y, 0.25), width=1.3, **xy_labels(x, y))
    densities = Panel(
        xlabel="slope w", ylabel="density ÷ its maximum", xlim=(-w_max, w_max), ylim=(0, 1.08)
    )

    def sampled(n: int, sample: int) -> tuple[Floats, Floats]:
        if not own:
            curve = noisy_line(max(n, max_n), noise, sample, slope=slope, intercept=0)
            return curve.x[:n], curve.y[:n]
        rows = np.random.default_rng(sample).permutation(len(all_x))
        # The first two must differ in x, or there is no slope to fit.
        other = int(np.argmax(all_x[rows] != all_x[rows[0]]))
        rows[[1, other]] = rows[[other, 1]]
        return all_x[rows[:n]], all_y[rows[:n]]

    def draw_bell(mean: float, sd: float, style: Style, label: str = "") -> None:
        densities.line(mean + sd * _Z_SCORES, np.exp(-(_Z_SCORES**2) / 2), style, label)
        densities.points(mean, 1, style)

    def draw(n: int, lam: float, sample: int, points: Rows) -> dict[str, Any]:
        x, y = _edited(points, *sampled(n, sample))
        flat, posterior = (fit_posterior(x - x.mean(), y, penalty, noise) for penalty in (0, lam))
        plausible = posterior.sample(20, rng=0).predict(ends - x.mean()).T
        truth = all_y.mean() + slope * (ends - all_x.mean())
        data.lines(ends, plausible, POSTERIOR.but(width=0.7, opacity=0.3), "posterior draws")
        data.line(ends, truth, TRUTH, "all your data" if own else "truth")
        densities.vline(slope, TRUTH)
        # Broken lines go on top, so that both show where two curves agree.
        for belief, style, name in (
            (posterior, POSTERIOR, "posterior, MAP"),
            (flat, LIKELIHOOD, "likelihood, MLE"),
        ):
            data.line(ends, belief.mean[0] + belief.mean[1] * (ends - x.mean()), style, name)
            draw_bell(belief.mean[1], np.sqrt(belief.covariance[1, 1]), style)
        draw_bell(0, noise / np.sqrt(lam), PRIOR, "prior")
        _draw_points(data, x, y, _rows_shown(x, y))
        return {
            "slope of all data" if own else "true slope": slope,
            "MLE slope": flat.mean[1],
            "MAP slope": posterior.mean[1],
            "posterior std. dev.": np.sqrt(posterior.covariance[1, 1]),
        }

    return Demo(
        [data, densities],
        draw,
        controls={
            "n": slider(
                "examples N", min(3, max_n), 2, max_n, accepts=(2, len(all_x) if own else 10_000)
            ),
            "lam": log_slider("penalty λ", unit / 4, unit / 100, 100 * unit, accepts=accepts),
            "sample": new_sample(31),
            "points": data_points("points", fewest=2, replaced_by=["n", "sample"]),
        },
        scenes={
            "three points": Scene(
                "On three noisy points the MLE is too steep. The MAP is nearer to the truth."
            ),
            "weak prior": Scene(
                "With λ near 0 the MAP is close to the MLE, and the plausible lines differ a lot.",
                lam=unit / 100,
            ).for_any_data(),
            "strong prior": Scene(
                "A large λ makes every line nearly flat. The posterior is narrow, but wrong.",
                lam=100 * unit,
            ).for_any_data(),
            "plenty of data": Scene(
                "With 100 points the prior has little effect: MLE and MAP agree within 1%.", n=max_n
            ),
        },
        question="How certain is the slope that was fitted to these points?",
        formula=r"w_{\mathrm{MAP}} = \frac{S_{xy}}{S_{xx} + \lambda}",
        answer=Answer(densities, POSTERIOR, TRUTH, given=["MLE slope"]),
        description="A few points with the MLE line, the MAP line and lines drawn from the "
        "posterior, beside the prior, likelihood and posterior of the slope. Drag the points.",
        start=start,
        own_data=own is not None,
    )


def _slope_and_noise(x: Floats, y: Floats) -> tuple[float, float]:
    """The MLE of both, except that points exactly on a line are allowed a little noise."""
    model = fit_least_squares(x, y)
    noise = root_mean_square(y - model.predict(x))
    return float(model.weights[0]), noise if noise > 1e-6 * std_or_one(y) else std_or_one(y) / 20


def _edited(points: Rows, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    x, y = edited(points, x, y)
    if np.ptp(x) == 0:
        raise ValueError("Keep two different values of x, or there is no slope to fit.")
    return x, y


def _data_panel(
    x: Floats, y: Floats, own_labels: dict[str, Any] | None, width: float = 1
) -> tuple[Panel, Floats]:
    """A panel that holds the points, and the x of each end of a line across it.

    `own_labels` name the axes of the user's points. The lesson's rides have None.
    """
    xlim, ylim = (span(x, 0.25), span(y, 0.3)) if own_labels else ((0, 6), (-1, 27))
    labels = own_labels or {"xlabel": "distance x (km)", "ylabel": "time y (minutes)"}
    panel = Panel(xlim=xlim, ylim=ylim, width=width, **labels)
    return panel, np.array(span(x, 0.18))


def _draw_line(
    panel: Panel,
    ends: Floats,
    pivot: tuple[float, float],
    slope: float,
    to_controls: Callable[[float, float], dict[str, float]],
) -> None:
    """A line to drag. `to_controls` takes its height at the pivot and its slope."""
    middle, height = pivot
    # The slope's handle is far from the pivot. The height's must not cover a point at the pivot.
    far = ends[1] if ends[1] - middle > np.ptp(ends) / 4 else ends[0]
    near = middle - (far - middle) / 5.5

    def line(x: Any) -> Any:
        return height + slope * (x - middle)

    def shift(x: float, y: float) -> dict[str, float]:
        return to_controls(height + y - line(x), slope)

    def rotate(x: float, y: float) -> dict[str, float]:
        return to_controls(height, (y - height) / (x - middle))

    panel.line(ends, line(ends), MODEL, "your line")
    panel.handle(near, line(near), MODEL, "height", move=shift, along="y", grip=(ends, line(ends)))
    panel.handle(far, line(far), MODEL, "slope", move=rotate, along="y")


def _rows_shown(x: Floats, y: Floats) -> Indices:
    if len(x) <= MOST_POINTS:  # No fit is needed to find the outliers.
        return np.arange(len(x))
    return rows_to_draw(x, y, y - fit_least_squares(x, y).predict(x))


def _draw_points(panel: Panel, x: Floats, y: Floats, shown: Indices) -> None:
    label = thinning_label(len(shown), len(x), "points")
    panel.points(x[shown], y[shown], DATA.but(size=7) if len(x) <= 20 else DATA, label)
    panel.editable("points", x, y)
