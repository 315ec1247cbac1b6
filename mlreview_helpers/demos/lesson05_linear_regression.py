"""Demos for lesson 05: a line's cost, its likelihood and its posterior."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._numerics.checks import Floats
from ..datasets import noisy_line
from ..linear import Objective, fit_least_squares, fit_posterior, gaussian_log_density
from ..live import Demo, Panel, Scene, log_slider, new_sample, slider
from ..live.style import DATA, ERROR, GREY, GUIDE, LIKELIHOOD, MODEL, POSTERIOR, PRIOR, TRUTH, Style
from ._support.own_data import own_points, span
from ._support.regression import Bowl, power_of_ten, root_mean_square, rows_to_draw, spread_of

_RIDES = np.array([1.0, 2, 3, 4, 5]), np.array([4.0, 10, 11, 12, 18])
_STANDARD_SCORES = np.linspace(-3.5, 3.5, 71)


def least_squares_bowl(
    x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """A line is a point in a bowl

    `x` and `y` are your own points, each of shape (N,). If x lies far from 0, as years do, the
    `intercept` control is the line's height at the mean x.
    """
    own = own_points(x, y)
    x, y = own or _RIDES
    origin = x.mean() if abs(x.mean()) > 3 * x.std() else 0.0
    objective = Objective(x - origin, y)
    best = fit_least_squares(x - origin, y).parameters
    least, hessian = objective.cost(best), objective.hessian()
    # At the minimum the gradient's terms cancel, and what is left is rounding.
    rounding = 1e-12 * np.sqrt(np.diag(hessian)) * np.linalg.norm(y)
    tilt = spread_of(y) / x.std() / 3 if own else 1.0
    lift = tilt * max(abs(x.mean() - origin), x.std())
    height = "height at mean x" if origin else "intercept b"
    controls = {
        "intercept": _slider_around(height, best[0], 3 * lift, start=best[0] + 2 * lift),
        "slope": _slider_around("slope w", best[1], 3 * tilt, start=best[1] - 2 * tilt),
    }
    data = _data_panel(x, y, own is not None)
    bowl = Panel(
        xlabel=height,
        ylabel="slope w",
        xlim=span([best[0] - 3 * lift, best[0] + 3 * lift], 0.05),
        ylim=span([best[1] - 3 * tilt, best[1] + 3 * tilt], 0.05),
    )
    rises = len(x) * (tilt * x.std()) ** 2 * np.arange(1, 12, 1.5) ** 2 / 2
    contours = Bowl(best, hessian).contours(rises)
    shown, ends = rows_to_draw(x, 120), np.array(span(x, 0.2))

    def draw(intercept: float, slope: float) -> dict[str, Any]:
        here = np.array([intercept, slope])
        cost, gradient = objective.cost(here), objective.gradient(here)
        gradient[np.abs(gradient) <= rounding] = 0
        fitted = intercept + slope * (x[shown] - origin)
        data.segments((x[shown], y[shown]), (x[shown], fitted), ERROR.but(width=2), "residuals")
        data.line(ends, intercept + slope * (ends - origin), MODEL, "your line")
        data.points(x[shown], y[shown], _dots(len(x)))
        bowl.lines(*contours, Style(GREY, width=0.7), "equal cost J")
        bowl.points(best[0], best[1], TRUTH.but(size=13), "least squares")
        bowl.lines(*Bowl(best, hessian).contours(cost - least), MODEL.but(width=1.2))
        bowl.points(intercept, slope, MODEL.but(size=9))
        return {"cost J": cost, "least J": least, "∂J/∂b": gradient[0], "∂J/∂w": gradient[1]}

    def from_best(caption: str, lifts: float, tilts: float) -> Scene:
        return Scene(caption, intercept=best[0] + lifts * lift, slope=best[1] + tilts * tilt)

    return Demo(
        [data, bowl],
        draw,
        controls=controls,
        scenes={
            "too flat": Scene(
                "The residuals add up to 0, so ∂J/∂b = 0. But they rise with x: w must grow."
            ),
            "least squares": from_best(
                "At the bottom of the bowl both derivatives are 0, and J = 5.", 0, 0
            ),
            "along the valley": from_best(
                "b is 3 too high and w is 1 too low. The errors partly cancel: J is only 10.", 1, -1
            ),
            "up the wall": from_best(
                "b is 3 too high and w is 1 too high. The errors add up: J is 100.", 1, 1
            ),
        },
        title="A line is a point in a bowl",
        question="If the intercept is too high, which way should the slope move to make up for it?",
        formula=r"J(b, w) = \frac{1}{2} \sum_n (y_n - w x_n - b)^2",
        description="Points, a line and its residuals, beside the elliptical contours of the cost "
        "over intercept and slope, on which the line is one point.",
        start=start,
        own_data=own is not None,
    )


def gaussians_along_line(
    x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """The likelihood of a line

    `x` and `y` are your own points, each of shape (N,). The line turns about their means.
    """
    own = own_points(x, y)
    x, y = own or _RIDES
    objective = Objective(x - x.mean(), y - y.mean())
    best, scatter = _slope_and_noise(x, y)
    tilt = scatter / x.std()
    slopes, noises = best + tilt * np.linspace(-3, 3, 61), scatter * np.geomspace(0.25, 5, 61)

    def misfit(slope: ArrayLike) -> Floats:
        """The root mean square residual, which is all that the likelihood sees of a line."""
        parameters = np.stack([np.zeros_like(slope), slope], axis=-1)
        return np.sqrt(2 * objective.cost(parameters) / len(x))

    def log_likelihood(residual: ArrayLike, noise: ArrayLike) -> Floats:
        return len(x) * gaussian_log_density(residual, noise)

    misfits, peak = misfit(slopes), float(log_likelihood(scatter, scatter))
    heights = (peak - 4 * len(x), peak + len(x))
    data = _data_panel(x, y, own is not None, width=1.4)
    by_slope = Panel(xlabel="slope w", ylabel="log-likelihood", xlim=span(slopes, 0), ylim=heights)
    by_noise = Panel(xlabel="noise σ", ylabel="log-likelihood", xlim=(0, 5 * scatter), ylim=heights)
    shown, with_bells, ends = rows_to_draw(x), rows_to_draw(x, 6), np.array(span(x, 0.2))

    def draw(slope: float, noise: float) -> dict[str, Any]:
        def line(at: Floats) -> Floats:
            return y.mean() + slope * (at - x.mean())

        def reach(residuals: Floats) -> Floats:
            return 0.35 * np.ptp(x) * scatter * np.exp(gaussian_log_density(residuals, noise))

        feet, seen, offsets = x[with_bells], y[with_bells], noise * _STANDARD_SCORES
        bells = feet[:, None] + reach(offsets), line(feet)[:, None] + offsets
        tips = feet + reach(seen - line(feet))
        data.polygon(*bells, LIKELIHOOD.but(opacity=0.3), "p(y | x)")
        data.line(ends, line(ends), MODEL, "your line")
        data.segments((feet, seen), (tips, seen), ERROR.but(width=3), "density at the y seen")
        data.points(x[shown], y[shown], _dots(len(x)))
        residual = misfit(slope)
        here = log_likelihood(residual, noise)
        by_slope.vline(best, GUIDE, "maximum")
        by_slope.line(slopes, log_likelihood(misfits, noise), LIKELIHOOD.but(dashes="-"))
        by_slope.points(slope, here, MODEL.but(size=8))
        by_noise.vline(residual, GUIDE)
        by_noise.line(noises, log_likelihood(residual, noises), LIKELIHOOD.but(dashes="-"))
        by_noise.points(noise, here, MODEL.but(size=8))
        return {"log-likelihood": here, "best w for this σ": best, "best σ for this w": residual}

    return Demo(
        [[data, by_slope], [data, by_noise]],
        draw,
        controls={
            "slope": _slider_around("slope w", best, 3 * tilt, start=best),
            "noise": log_slider("noise σ", scatter, scatter / 4, 5 * scatter, steps_per_decade=40),
        },
        scenes={
            "the maximum": Scene("The likeliest σ is the root mean square residual, here √2."),
            "too sure": Scene(
                "Narrow bells miss two rides almost entirely. The best slope is still 3.",
                noise=scatter / 3,
            ),
            "too vague": Scene(
                "Wide bells give every ride a low density. The best slope is still 3.",
                noise=3 * scatter,
            ),
            "wrong slope": Scene(
                "A worse line must blame more on noise: the best σ rises to 2.", slope=best - tilt
            ),
        },
        title="The likelihood of a line",
        question="Does the best slope change if you assume more noise?",
        formula=r"\log p(\mathcal{D} \mid w, b, \sigma) = -\frac{J}{\sigma^2} - N \log\sigma + c",
        description="A line with a Gaussian bell standing on it at each x, beside the "
        "log-likelihood against the slope and against the noise.",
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
    reach = 4 * spread_of(all_y) / all_x.std() if own else 4.0
    most = min(len(all_x), 100) if own else 100
    ends = np.array(span(all_x))
    data = Panel(xlabel="x", ylabel="y", xlim=span(all_x), ylim=span(all_y, 0.25), width=1.3)
    beliefs = Panel(
        xlabel="slope w", ylabel="density ÷ its maximum", xlim=(-reach, reach), ylim=(0, 1.08)
    )

    @lru_cache(maxsize=4)
    def points(sample: int) -> tuple[Floats, Floats]:
        if not own:
            curve = noisy_line(most, noise, sample, slope=slope, intercept=0)
            return curve.x, curve.y
        rows = np.random.default_rng(sample).permutation(len(all_x))
        # The first two must differ in x, or there is no slope to fit.
        other = int(np.argmax(all_x[rows] != all_x[rows[0]]))
        rows[[1, other]] = rows[[other, 1]]
        return all_x[rows[:most]], all_y[rows[:most]]

    def bell(mean: float, deviation: float) -> tuple[Floats, Floats]:
        density = np.exp(gaussian_log_density(_STANDARD_SCORES, 1))
        return mean + deviation * _STANDARD_SCORES, density / density.max()

    def draw(n: int, lam: float, sample: int) -> dict[str, Any]:
        x, y = (values[:n] for values in points(sample))
        flat, posterior = (fit_posterior(x - x.mean(), y, one, noise) for one in (0, lam))
        plausible = posterior.sample(20, rng=0).predict(ends - x.mean()).T
        truth = all_y.mean() + slope * (ends - all_x.mean())
        data.lines(ends, plausible, POSTERIOR.but(width=0.7, opacity=0.3), "posterior draws")
        data.line(ends, truth, TRUTH, "all your data" if own else "truth")
        beliefs.vline(slope, TRUTH)
        # Broken lines go on top, so that both show where two curves agree.
        for belief, style, name in (
            (posterior, POSTERIOR, "posterior, MAP"),
            (flat, LIKELIHOOD, "likelihood, MLE"),
        ):
            data.line(ends, belief.mean[0] + belief.mean[1] * (ends - x.mean()), style, name)
            beliefs.line(*bell(belief.mean[1], np.sqrt(belief.covariance[1, 1])), style)
        beliefs.line(*bell(0, noise / np.sqrt(lam)), PRIOR, "prior")
        data.points(x, y, _dots(n))
        return {
            "slope of all data" if own else "true slope": slope,
            "MLE slope": flat.mean[1],
            "MAP slope": posterior.mean[1],
            "posterior std. dev.": np.sqrt(posterior.covariance[1, 1]),
        }

    return Demo(
        [data, beliefs],
        draw,
        controls={
            "n": slider("examples N", min(3, most), 2, most),
            "lam": log_slider("penalty λ", unit / 4, unit / 100, 100 * unit),
            "sample": new_sample(31),
        },
        scenes={
            "three points": Scene(
                "Three noisy points mislead the MLE. The prior pulls the MAP nearer to the truth."
            ),
            "weak prior": Scene(
                "With λ near 0 the MAP is close to the MLE, and the plausible lines fan out.",
                lam=unit / 100,
            ),
            "strong prior": Scene(
                "A large λ forces every line flat: sure of itself, and wrong.", lam=100 * unit
            ),
            "plenty of data": Scene(
                "With 100 points the likelihood outweighs the prior: MLE and MAP agree within 1%.",
                n=most,
            ),
        },
        title="MLE, MAP and the lines that remain plausible",
        question="How far should three points be trusted to give a slope?",
        formula=r"w_{\mathrm{MAP}} = \frac{S_{xy}}{S_{xx} + \lambda}",
        description="A few points with the MLE line, the MAP line and lines drawn from the "
        "posterior, beside the prior, likelihood and posterior of the slope.",
        start=start,
        own_data=own is not None,
    )


def _slope_and_noise(x: Floats, y: Floats) -> tuple[float, float]:
    """The MLE of both, except that points exactly on a line are allowed a little noise."""
    model = fit_least_squares(x, y)
    noise = root_mean_square(y - model.predict(x))
    return float(model.weights[0]), noise if noise > 1e-6 * spread_of(y) else spread_of(y) / 20


def _slider_around(label: str, middle: float, reach: float, *, start: float) -> Any:
    """A slider in the data's own units, with round steps."""
    step = power_of_ten(reach / 25)
    low, high = np.floor((middle - reach) / step + 1e-6), np.ceil((middle + reach) / step - 1e-6)
    return slider(label, float(start), float(low * step), float(high * step), step)


def _data_panel(x: Floats, y: Floats, own: bool, width: float = 1) -> Panel:
    return Panel(
        xlabel="x" if own else "distance x (km)",
        ylabel="y" if own else "time y (minutes)",
        xlim=span(x, 0.2) if own else (0, 6),
        ylim=span(y, 0.3) if own else (-1, 27),
        width=width,
    )


def _dots(count: int) -> Style:
    return DATA.but(size=7) if count <= 20 else DATA
