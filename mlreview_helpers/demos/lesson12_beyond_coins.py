"""Demos for lesson 12: maximum likelihood in four families, and priors on a mean and a rate."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import estimators
from .._numerics.checks import Floats, as_printed, as_vector, refuse_entries
from ..estimators import Gamma, Gaussian
from ..live import Demo, Panel, Scene, choice, data_points, log_slider, slider
from ..live.model.controls import MOST_POINTS
from ..live.style import DATA, GUIDE, LIKELIHOOD, MODEL, POSTERIOR, PREDICTIVE, PRIOR
from ._support.own_data import Rows, edited, round_slider, span


class _Family(NamedTuple):
    values: tuple[float, ...]
    parameters: dict[str, str]  # The control of each, and the words on its axis.
    log_likelihood: Callable[..., Floats]
    mle: Callable[[Floats], Any]
    density: Callable[..., Floats]


_FAMILIES = {
    "Gaussian": _Family(
        (2, 4, 4, 5, 7, 8),
        {"mean": "mean μ", "variance": "variance σ²"},
        estimators.gaussian_log_likelihood,
        estimators.gaussian_mle,
        lambda mean, variance, x: Gaussian(mean, variance).pdf(x),
    ),
    "Poisson": _Family(
        (3, 0, 2, 4, 1),
        {"rate": "rate λ"},
        estimators.poisson_log_likelihood,
        estimators.poisson_mle,
        estimators.poisson_pmf,
    ),
    "exponential": _Family(
        (0.5, 1.5, 2, 4),
        {"rate": "rate λ"},
        estimators.exponential_log_likelihood,
        estimators.exponential_mle,
        lambda rate, x: Gamma(1, rate).pdf(x),
    ),
    "uniform": _Family(
        (1, 2, 2, 7),
        {"theta": "upper end θ"},
        estimators.uniform_log_likelihood,
        estimators.uniform_mle,
        lambda theta, x: (x <= theta) / theta,
    ),
}
_MLE = DATA.but(dashes="--", marker="^", width=1.5, size=8)
_STANDARD_SCORES = np.linspace(-5, 5, 81)
_POSITIVE = (1e-30, 1e30)


def fit_a_family(values: ArrayLike | None = None, **start: Any) -> Demo:
    """Data, a family and its log-likelihood

    `values` (N,) are your own numbers. Only the families that could have produced them are offered.
    """
    own = _own_values(values)
    data = {name: np.array(one.values, dtype=float) for name, one in _FAMILIES.items()}
    if own is not None:
        data = {name: own for name in data if _can_produce(name, own, start.get("family"))}
    views = {name: _view(name, x) for name, x in data.items()}
    fit = Panel(xlabel="value x", xlim=(0, 1), ylim=(0, 1))
    hill = Panel(xlim=(0, 1), ylim=(0, 1), width=0.85)

    def draw(family: str, points: Rows, **guesses: float) -> dict[str, Any]:
        model, view = _FAMILIES[family], views[family]
        [x] = edited(points, data[family])
        guess = [guesses[name] for name in model.parameters]
        here, best = float(model.log_likelihood(*guess, x)), _best(family, x)
        peak = float(model.log_likelihood(*best, x)) if best else None

        _draw_fit(fit, family, view, x, guess, best)
        if family == "Gaussian":
            _draw_contours(hill, view, x, best)
        else:
            _draw_curve(hill, family, view, x, guess[0], best)
        return {
            "N": len(x),
            "mean of the data": x.mean(),
            "MLE": (best if len(best) > 1 else best[0]) if best else "none",
            "your ℓ": here,
            "highest ℓ": "no limit" if peak is None else peak,
        }

    scenes = {
        "Gaussian": Scene("The top of the hill is at μ = 5 and σ² = 4. Drag your guess up to it."),
        "Poisson": Scene(
            "Ten events in five intervals: the log-likelihood peaks at the mean count, 2.",
            family="Poisson",
        ),
        "exponential": Scene(
            "The mean wait is 2, so the best rate is 1/2.", family="exponential", rate=0.5
        ),
        "rate for scale": Scene(
            "A rate of 2 expects waits of 1/2. It explains these waits over 600 times worse.",
            family="exponential",
            rate=2,
        ),
        "uniform": Scene(
            "Twice the mean, 6, makes the 7 impossible. The best θ is 7, on the edge of a cliff.",
            family="uniform",
        ),
    }
    return Demo(
        [fit, hill],
        draw,
        controls={
            "family": choice("family", list(data)),
            **_guess_sliders(own, views, start.get("family")),
            "points": data_points("values", columns=1, replaced_by=["family"]),
        },
        scenes=scenes if own is None else {},
        title="Data, a family and its log-likelihood",
        question="Which of the values can move the MLE, and which way?",
        formula=r"\ell(\theta) = \sum_n \log p(x_n \mid \theta)",
        description="Values that can be dragged, under your guess of their distribution and the "
        "best one, beside the log-likelihood of the family's parameters.",
        start=start,
        own_data=own is not None,
    )


def prior_on_a_mean(values: ArrayLike | None = None, **start: Any) -> Demo:
    """Prior and data pull on a mean

    `values` (N,) are your own numbers. The prior then starts just below them; set your own.
    """
    own = _own_values(values)
    given = np.array(_FAMILIES["Gaussian"].values, dtype=float) if own is None else own
    noise = _variance_of(given)
    centre, spread = (0.0, 1.0) if own is None else (given.min() - noise**0.5, noise / 4)
    low, high = centre - 1.5 * noise**0.5, given.max() + 1.5 * noise**0.5
    centre = _rounded(centre, high - low)
    plot = Panel(xlabel="mean μ, or value x", ylabel="density", xlim=(low, high), ylim=(0, 1))

    def draw(
        prior_mean: float, prior_variance: float, noise_variance: float, points: Rows
    ) -> dict[str, Any]:
        [x] = edited(points, given)
        prior = Gaussian(prior_mean, prior_variance)
        likelihood = Gaussian(x.mean(), noise_variance / len(x))
        posterior = prior.update(x, noise_variance)
        predictive = posterior.predictive(noise_variance)

        top = max(1.6 / noise**0.5, 1.08 * float(posterior.pdf(posterior.mean)))
        # A typed prior mean may lie far from the data.
        left, right = (
            min(low, 1.1 * prior_mean - 0.1 * high),
            max(high, 1.1 * prior_mean - 0.1 * low),
        )
        plot.set(xlim=(left, right), ylim=(-0.05 * top, top))
        for belief, style, label in (
            (posterior, POSTERIOR.but(width=3), "posterior"),
            (prior, PRIOR, "prior"),
            (likelihood, LIKELIHOOD, "likelihood (scaled)"),
            (predictive, PREDICTIVE, "next value"),
        ):
            grid = _grid(left, right, belief.mean, belief.variance**0.5)
            plot.line(grid, belief.pdf(grid), style, label)
        _draw_values(plot, x, top, lambda value: _rounded(value, high - low))
        plot.handle(prior_mean, float(prior.pdf(prior_mean)), PRIOR, "prior's peak", move=_peak_at)
        return {
            "MLE": likelihood.mean,
            "MAP": posterior.mean,
            "weight of the data": posterior.variance / likelihood.variance,
            "posterior variance": posterior.variance,
            "predictive variance": predictive.variance,
        }

    return Demo(
        plot,
        draw,
        controls={
            "prior_mean": round_slider("prior mean m", centre, low, high),
            "prior_variance": _positive_slider("prior variance s²", spread, spread, spread, 100),
            "noise_variance": _positive_slider("noise variance σ²", noise, noise, noise, 25),
            "points": data_points("values", columns=1),
        },
        scenes={
            "a tug of war": Scene(
                "Precision 1 pulls to 0, and precision 1.5 pulls to 5. The MAP settles at 3."
            ),
            "vague prior": Scene(
                "The posterior lies almost on the likelihood, and the MAP is within 0.05 of 5.",
                prior_variance=100 * spread,
            ).for_any_data(),
            "firm prior": Scene(
                "Precision 10 against 1.5: the data get only 13% of the weight.",
                prior_variance=spread / 10,
            ).for_any_data(),
            "precise data": Scene(
                "With a quarter of the noise variance, the same six values get 6/7 of the weight.",
                noise_variance=noise / 4,
            ),
        },
        title="Prior and data pull on a mean",
        question="Where between the prior and the data does the posterior settle?",
        formula=r"\frac{1}{s_N^2} = \frac{1}{s^2} + \frac{N}{\sigma^2}, \quad "
        r"m_N = s_N^2 \left( \frac{m}{s^2} + \frac{N \bar x}{\sigma^2} \right)",
        description="A Gaussian prior and values that can both be dragged, with the likelihood, "
        "the posterior of the mean and the distribution of the next value.",
        start=start,
        own_data=own is not None,
    )


def prior_on_a_rate(**start: Any) -> Demo:
    """Real and imagined events set a rate"""
    plot = Panel(xlabel="rate λ", ylabel="density", xlim=(0, 6), ylim=(0, 1))

    def draw(alpha: float, beta: float, events: int, time: float) -> dict[str, Any]:
        prior = Gamma(alpha, beta)
        posterior = prior.update(events, time)
        likelihood = Gamma(events + 1, time)  # λ^events exp(−λ time), scaled to area 1
        high = 3 * max(posterior.mean(), likelihood.mean() / 2, prior.mean() / 2)
        # Axes that grow in jumps let the eye see the curves move.
        high = 6 * 2 ** np.ceil(np.log2(high / 6) - 1e-9)
        top = 1.1 * max(float(one.pdf(one.mode() or one.mean())) for one in (posterior, likelihood))
        top = max(top, 6 / high)
        plot.set(xlim=(-0.01 * high, high), ylim=(0, top))
        for belief, style, label in (
            (posterior, POSTERIOR.but(width=3), "posterior"),
            (prior, PRIOR, "prior"),
            (likelihood, LIKELIHOOD, "likelihood (scaled)"),
        ):
            grid = _grid(0, high, belief.mean(), belief.std())
            plot.line(grid, belief.pdf(grid), style, label)
        plot.vline(likelihood.mode(), LIKELIHOOD.but(width=1), "MLE")
        plot.vline(posterior.mode(), POSTERIOR.but(width=1), "MAP")
        plot.handle(
            prior.mean(),
            float(prior.pdf(prior.mean())),
            PRIOR,
            "prior's mean",
            move=lambda mean, _: {"alpha": beta * mean},
            along="x",
        )
        return {
            "posterior": str(posterior),
            "MLE": likelihood.mode(),
            "MAP": posterior.mode(),
            "posterior mean": posterior.mean(),
        }

    return Demo(
        plot,
        draw,
        controls={
            "alpha": slider("prior shape α", 2, 0.5, 40, 0.5, accepts=(0.01, 1e6)),
            "beta": slider("prior rate β", 1, 0.5, 20, 0.5, accepts=(0.001, 1e6)),
            "events": slider("events seen", 10, 0, 100, accepts=(0, 1e6)),
            "time": slider("time watched", 5, 0.5, 50, 0.5, accepts=(0.001, 1e6)),
        },
        scenes={
            "five counts": Scene("Gamma(12, 6) leans to the right: its peak is 11/6, its mean 2."),
            "no events": Scene(
                "The MLE says that nothing will ever happen. The MAP is 1/6.", events=0
            ),
            "firm prior": Scene(
                "Twenty imagined hours outvote five real ones: the posterior mean is 1.2, not 2.",
                alpha=20,
                beta=20,
            ),
            "ten times the data": Scene(
                "Fifty real hours outvote the same prior: the posterior mean is up to 12/7.",
                alpha=20,
                beta=20,
                events=100,
                time=50,
            ),
        },
        title="Real and imagined events set a rate",
        question="Nothing happened for five hours. Is the rate 0?",
        formula=r"\lambda_{\mathrm{MAP}} = \frac{\alpha - 1 + \text{events}}{\beta + \text{time}}",
        description="A Gamma prior that can be dragged, the likelihood and the posterior against "
        "the rate, with upright lines at the MLE and the MAP.",
        start=start,
    )


class _View(NamedTuple):
    """Axis limits, set by the data as they were given, so that they hold still during a drag."""

    values: tuple[float, float]
    parameters: list[tuple[float, float]]


def _view(family: str, x: Floats) -> _View:
    if family == "Gaussian":
        variance = _variance_of(x)
        limits = x.min() - 1.5 * variance**0.5, x.max() + 1.5 * variance**0.5
        return _View(limits, [limits, (0, 4 * variance)])
    largest, mean = x.max() or 1.0, x.mean() or 1.0
    if family == "Poisson":
        return _View((0, 2 * largest + 1), [(0, max(3 * mean, largest))])
    return _View((0, 2 * largest), [(0, 2 * largest if family == "uniform" else 5 / mean)])


def _guess_sliders(own: Floats | None, views: dict[str, _View], family: object) -> dict[str, Any]:
    """A slider for each parameter of the families on offer. On one's own data they start near."""
    means, (_, widest) = views["Gaussian"].parameters
    mean, variance, rate, theta = 3.0, 9.0, 1.0, 6.0
    if own is not None:
        mean, variance = _rounded(own.mean(), means[1] - means[0]), widest / 2
        typical, theta = own.mean() or 1.0, 1.5 * own.max() or 1.0
        rate = float(f"{1.5 * (typical if family == 'Poisson' else 1 / typical):.2g}")
    sliders = {
        "mean": round_slider("Gaussian μ", mean, *means),
        "variance": _positive_slider("Gaussian σ²", variance, widest / 100, widest),
    }
    if "uniform" in views:
        tops = [views[name].parameters[0][1] for name in views.keys() & {"Poisson", "exponential"}]
        [(_, longest)] = views["uniform"].parameters
        sliders["rate"] = _positive_slider("rate λ", rate, min(tops) / 50, max(tops))
        step = 10.0 ** np.floor(np.log10(longest / 50))
        sliders["theta"] = slider(
            "uniform θ", float(theta), step, float(longest), step, accepts=_POSITIVE
        )
    return sliders


def _positive_slider(label: str, value: float, low: float, high: float, room: float = 1) -> Any:
    return log_slider(label, value, low / room, high * room, 40, accepts=_POSITIVE)


def _draw_fit(
    panel: Panel, family: str, view: _View, x: Floats, guess: list[float], best: tuple[float, ...]
) -> None:
    density, (low, high), whole = _FAMILIES[family].density, view.values, family == "Poisson"
    curves, mine = [], MODEL.but(size=5)
    for parameters in (guess, best or guess):
        grid = np.linspace(low, high, 121)
        if family == "Gaussian":
            grid = _grid(low, high, parameters[0], parameters[1] ** 0.5)
        elif family == "uniform":  # Both sides of the step, so that it is upright.
            grid = np.sort([0, parameters[0], np.nextafter(parameters[0], np.inf), high])
        elif whole:
            grid = np.unique(_grid(low, high, parameters[0], parameters[0] ** 0.5).round())
        curves.append((grid, density(*parameters, grid)))
    top = max(1.7 * curves[1][1].max(), min(1.1 * curves[0][1].max(), 5 * curves[1][1].max()))
    top = top or 1 / (high - low)
    panel.set(xlim=span([low, high], margin=0.04), ylim=(-0.05 * top, top))
    panel.set(ylabel="probability" if whole else "density")
    if whole and high <= 12:
        panel.set(xticks=range(int(high) + 1))
    best_curve = curves[1] if best else (np.empty(0), np.empty(0))
    if whole:
        panel.points(*curves[0], mine, "your guess")
        panel.points(*best_curve, _MLE.but(hollow=True), "MLE")
    else:
        panel.line(*curves[0], mine, "your guess")
        panel.line(*best_curve, _MLE, "MLE")
    shown = _thinned(x)
    panel.segments((shown, 0), (shown, density(*guess, shown)), MODEL.but(width=1, opacity=0.5))

    def snap(value: float) -> float:
        value = round(value) if whole else _rounded(value, high - low)
        return value if family == "Gaussian" else max(value, 0)

    _draw_values(panel, x, top, snap)


def _draw_contours(panel: Panel, view: _View, x: Floats, best: tuple[float, ...]) -> None:
    means, (_, widest) = view.parameters
    variances = 0, max(widest, 1.1 * best[1] if best else 0)
    across, up = np.linspace(*means, 61), variances[1] * np.linspace(0.02, 1, 50) ** 2
    heights = estimators.gaussian_log_likelihood(across, up[:, None], x)
    levels = heights.max() - len(x) * np.array([1.2, 0.7, 0.4, 0.2, 0.08, 0.02])
    panel.set(xlim=means, ylim=variances, xlabel="mean μ", ylabel="variance σ²")
    look = LIKELIHOOD.but(opacity=0.5)
    panel.shades(across, up, heights, levels, look, "log-likelihood ℓ", key=("low", "high"))
    panel.points(best[:1], best[1:], _MLE)
    panel.handle("mean", "variance", MODEL, "your guess")


def _draw_curve(
    panel: Panel, family: str, view: _View, x: Floats, guess: float, best: tuple[float, ...]
) -> None:
    model, [(_, high)], depth = _FAMILIES[family], view.parameters, max(8, len(x))
    [(name, words)] = model.parameters.items()
    high = max(high, 1.1 * best[0] if best else 0)
    grid = np.sort([*np.geomspace(high / 1000, high, 160), *best])
    heights = model.log_likelihood(grid, x)
    peak = heights.max()
    panel.set(xlim=(-0.02 * high, high), ylim=(peak - depth, peak + 0.1 * depth))
    panel.set(xlabel=words, ylabel="log-likelihood ℓ")
    panel.line(grid, heights, LIKELIHOOD)
    panel.vline(best, GUIDE)
    panel.points(best, [peak] * len(best), _MLE)
    # A guess far down, or at −∞, waits at the foot of the panel.
    panel.handle(name, max(float(model.log_likelihood(guess, x)), peak - depth), MODEL)


def _draw_values(panel: Panel, x: Floats, top: float, snap: Callable[[float], float]) -> None:
    """Dots on the axis, with equal values stacked."""
    shown = _thinned(x)
    order = np.argsort(shown, kind="stable")
    beneath = np.empty(len(shown))
    beneath[order] = np.arange(len(shown)) - np.searchsorted(shown[order], shown[order])
    heights = top * beneath * min(0.05, 0.4 / (beneath.max() + 1))
    panel.points(shown, heights, DATA.but(size=6), "values")
    panel.editable("points", x, at=(shown, heights), to_data=lambda at, _: [snap(at)], along="x")
    if len(shown) < len(x):
        panel.set(title=f"{len(shown)} of {len(x):,} values drawn")


def _thinned(x: Floats) -> Floats:
    """All the values, or so many as can be drawn, evenly by rank from the least to the greatest."""
    if len(x) <= MOST_POINTS:
        return x
    return np.sort(x)[np.linspace(0, len(x) - 1, MOST_POINTS).round().astype(int)]


def _own_values(values: ArrayLike | None) -> Floats | None:
    if values is None:
        return None
    x = as_printed(as_vector("values", values), values)
    extreme = (np.abs(x) > 1e12) | ((np.abs(x) < 1e-12) & (x != 0))
    refuse_entries("values", x, extreme, "choose a unit that puts sizes between 1e-12 and 1e12")
    return x


def _can_produce(family: str, x: Floats, asked_for: object) -> bool:
    """If it cannot, and it is the family that was asked for, the error says why."""
    model = _FAMILIES[family]
    try:
        model.log_likelihood(*[1] * len(model.parameters), x)
    except ValueError as error:
        if family == asked_for:
            raise ValueError(f"The {family} family cannot produce these values: {error}") from None
        return False
    return True


def _best(family: str, x: Floats) -> tuple[float, ...]:
    """The MLE of each parameter, or nothing if the likelihood has no maximum."""
    try:
        return tuple(np.atleast_1d(_FAMILIES[family].mle(x)).tolist())
    except ValueError:
        return ()


def _variance_of(x: Floats) -> float:
    """To two digits, for setting scales. Values that are all equal get 1, or more if huge."""
    return float(f"{x.var():.2g}") if np.ptp(x) else max(1.0, float(x[0] / 1e6) ** 2)


def _rounded(value: float, width: float) -> float:
    """To a round step that divides the width into 50 to 500."""
    return round(float(value), -int(np.floor(np.log10(width / 50))))


def _grid(low: float, high: float, centre: float, spread: float) -> Floats:
    """Points from low to high, with enough near the centre however narrow the peak is."""
    near = centre + spread * _STANDARD_SCORES
    return np.sort([*np.linspace(low, high, 81), *near[(near > low) & (near < high)]])


def _peak_at(mean: float, height: float) -> dict[str, float]:
    """The prior whose peak is here. A density's height goes as 1 over its width."""
    width = Gaussian(0, 1).pdf(0) / max(height, 1e-15)
    return {"prior_mean": mean, "prior_variance": float(width**2)}
