"""Demos for lesson 12: maximum likelihood in four families, and priors on a mean and a rate."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._numerics.checks import Floats, as_printed, as_vector, refuse_entries
from mlreview_helpers.estimators import Gamma, Gaussian
from mlreview_helpers.live import Answer, Demo, Panel, Scene, choice, data_points, slider
from mlreview_helpers.live.style import LIKELIHOOD, MODEL, POSTERIOR, PREDICTIVE, PRIOR

from ..shared.own_data import Rows, edited, names_or
from ..shared.plotting import round_slider, round_to_step
from .families import (
    FAMILIES,
    axis_limits,
    can_produce,
    draw_contours,
    draw_curve,
    draw_fit,
    draw_values,
    fit_mle,
    grid_around,
    guess_sliders,
    rough_variance,
    scale_slider,
)


def fit_a_family(values: ArrayLike | None = None, **start: Any) -> Demo:
    """Data, a family and its log-likelihood

    `values` (N,) are your own numbers. Only the families that could have produced them are offered.
    """
    own = _own_values(values)
    data = {name: np.array(model.values, dtype=float) for name, model in FAMILIES.items()}
    if own is not None:
        data = {name: own for name in data if can_produce(name, own, start.get("family"))}
    all_limits = {name: axis_limits(name, x) for name, x in data.items()}
    fit = Panel(xlabel=names_or(values, "value x")[0], xlim=(0, 1), ylim=(0, 1))
    likelihood_plot = Panel(xlim=(0, 1), ylim=(0, 1), width=0.85)

    def draw(family: str, points: Rows, **guesses: float) -> dict[str, Any]:
        model, limits = FAMILIES[family], all_limits[family]
        [x] = edited(points, data[family])
        guess = [guesses[name] for name in model.parameters]
        at_guess, best = float(model.log_likelihood(*guess, x)), fit_mle(family, x)
        peak = float(model.log_likelihood(*best, x)) if best else None

        draw_fit(fit, family, limits, x, guess, best)
        if family == "Gaussian":
            draw_contours(likelihood_plot, limits, x, best)
        else:
            draw_curve(likelihood_plot, family, limits, x, guess[0], best)
        return {
            "N": len(x),
            "mean of the data": x.mean(),
            "MLE": (best if len(best) > 1 else best[0]) if best else "none",
            "your ℓ": at_guess,
            "highest ℓ": "no limit" if peak is None else peak,
        }

    scenes = {
        "Gaussian": Scene("ℓ is highest at μ = 5 and σ² = 4. Drag your guess to that point."),
        "Poisson": Scene(
            "There are ten events in five intervals. ℓ is highest at the mean count, 2.",
            family="Poisson",
        ),
        "exponential": Scene(
            "The mean wait is 2, so the best rate is 1/2.", family="exponential", rate=0.5
        ),
        "rate for scale": Scene(
            "A rate of 2 means a mean wait of 1/2. Its likelihood is over 600 times smaller than "
            "the maximum.",
            family="exponential",
            rate=2,
        ),
        "uniform": Scene(
            "Twice the mean is 6, but that θ makes the value 7 impossible. The MLE is 7, the "
            "smallest θ that allows every value.",
            family="uniform",
        ),
    }
    sliders = guess_sliders(own, all_limits, start.get("family"))
    families_of = {name: [f for f in data if name in FAMILIES[f].parameters] for name in sliders}
    return Demo(
        [fit, likelihood_plot],
        draw,
        controls={
            "family": choice("family", list(data)),
            **sliders,
            "points": data_points("values", columns=1, replaced_by=["family"]),
        },
        shown_when={name: {"family": families} for name, families in families_of.items()},
        scenes=scenes if own is None else {},
        question="Which parameters give these values the highest likelihood?",
        formula=r"\ell(\theta) = \sum_n \log p(x_n \mid \theta)",
        answer=Answer("MLE", likelihood_plot, given=[MODEL, "N", "your ℓ"]),
        description="One plot shows values that can be dragged, with your guess of their "
        "distribution and the best fit. The other shows the log-likelihood of the parameters.",
        start=start,
        own_data=own is not None,
    )


def prior_on_a_mean(values: ArrayLike | None = None, **start: Any) -> Demo:
    """A Gaussian prior on a mean

    `values` (N,) are your own numbers. The prior then starts just below them, unless you set it.
    """
    own = _own_values(values)
    given = np.array(FAMILIES["Gaussian"].values, dtype=float) if own is None else own
    noise = rough_variance(given)
    centre, spread = (0.0, 1.0) if own is None else (given.min() - noise**0.5, noise / 4)
    low, high = centre - 1.5 * noise**0.5, given.max() + 1.5 * noise**0.5
    centre = round_to_step(centre, high - low)
    [name] = names_or(values, "value x")
    plot = Panel(xlabel=f"mean μ, or {name}", ylabel="density", xlim=(low, high), ylim=(0, 1))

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
        left = min(low, 1.1 * prior_mean - 0.1 * high)
        right = max(high, 1.1 * prior_mean - 0.1 * low)
        plot.set(xlim=(left, right), ylim=(-0.05 * top, top))
        for belief, style, label in (
            (posterior, POSTERIOR.but(width=3), "posterior"),
            (prior, PRIOR, "prior"),
            (likelihood, LIKELIHOOD, "likelihood (scaled)"),
            (predictive, PREDICTIVE, "next value"),
        ):
            grid = grid_around(left, right, belief.mean, belief.variance**0.5)
            plot.line(grid, belief.pdf(grid), style, label)
        draw_values(plot, x, top, lambda value: round_to_step(value, high - low))
        plot.handle(prior_mean, float(prior.pdf(prior_mean)), PRIOR, "prior's peak", move=_set_peak)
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
            "prior_variance": scale_slider("prior variance s²", spread, spread, spread, 100),
            "noise_variance": scale_slider("noise variance σ²", noise, noise, noise, 25),
            "points": data_points("values", columns=1),
        },
        scenes={
            "a tug of war": Scene(
                "The prior has precision 1 and mean 0. The data have precision 1.5 and mean 5. "
                "The MAP is their weighted average, 3."
            ),
            "vague prior": Scene(
                "The posterior almost equals the likelihood, and the MAP is within 0.05 of 5.",
                prior_variance=100 * spread,
            ).for_any_data(),
            "firm prior": Scene(
                "The prior has precision 10 and the data have 1.5, so the data get only 13% of "
                "the weight.",
                prior_variance=spread / 10,
            ).for_any_data(),
            "precise data": Scene(
                "With a quarter of the noise variance, the same six values get 6/7 of the weight.",
                noise_variance=noise / 4,
            ),
        },
        question="Is the posterior mean closer to the prior mean or to the sample mean?",
        formula=r"\frac{1}{s_N^2} = \frac{1}{s^2} + \frac{N}{\sigma^2}, \quad "
        r"m_N = s_N^2 \left( \frac{m}{s^2} + \frac{N \bar x}{\sigma^2} \right)",
        answer=Answer(POSTERIOR, PREDICTIVE, given=["MLE"], formula=True),
        description="A Gaussian prior and values that can both be dragged, with the likelihood, "
        "the posterior of the mean and the distribution of the next value.",
        start=start,
        own_data=own is not None,
    )


def prior_on_a_rate(**start: Any) -> Demo:
    """A Gamma prior on a rate"""
    plot = Panel(xlabel="rate λ", ylabel="density", xlim=(0, 6), ylim=(0, 1))

    def draw(alpha: float, beta: float, events: int, time: float) -> dict[str, Any]:
        prior = Gamma(alpha, beta)
        posterior = prior.update(events, time)
        likelihood = Gamma(events + 1, time)  # λ^events exp(−λ time), scaled to area 1
        high = 3 * max(posterior.mean(), likelihood.mean() / 2, prior.mean() / 2)
        # The axis grows only by doubling, so that the curves can be seen to move.
        high = 6 * 2 ** np.ceil(np.log2(high / 6) - 1e-9)
        top = 1.1 * max(
            float(gamma.pdf(gamma.mode() or gamma.mean())) for gamma in (posterior, likelihood)
        )
        top = max(top, 6 / high)
        plot.set(xlim=(-0.01 * high, high), ylim=(0, top))
        for belief, style, label in (
            (posterior, POSTERIOR.but(width=3), "posterior"),
            (prior, PRIOR, "prior"),
            (likelihood, LIKELIHOOD, "likelihood (scaled)"),
        ):
            grid = grid_around(0, high, belief.mean(), belief.std())
            plot.line(grid, belief.pdf(grid), style, label)

        def set_mean(mean: float, _: float) -> dict[str, float]:
            return {"alpha": beta * mean}

        height = float(prior.pdf(prior.mean()))
        plot.vline(likelihood.mode(), LIKELIHOOD.but(width=1), "MLE")
        plot.vline(posterior.mode(), POSTERIOR.but(width=1), "MAP")
        plot.handle(prior.mean(), height, PRIOR, "prior's mean", move=set_mean, along="x")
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
            "five counts": Scene(
                "Gamma(12, 6) has a long right tail. Its peak is at 11/6, and its mean is 2."
            ),
            "no events": Scene(
                "The MLE predicts that no event will ever happen. The MAP is 1/6.", events=0
            ),
            "firm prior": Scene(
                "The prior counts as twenty hours, and the data cover only five. So the posterior "
                "mean is 1.2, although the MLE is 2.",
                alpha=20,
                beta=20,
            ),
            "ten times the data": Scene(
                "With fifty hours of data and the same prior, the posterior mean rises to 12/7.",
                alpha=20,
                beta=20,
                events=100,
                time=50,
            ),
        },
        question="If no event at all is seen in this time, is the most probable rate 0?",
        formula=r"\lambda_{\mathrm{MAP}} = \frac{\alpha - 1 + \text{events}}{\beta + \text{time}}",
        answer=Answer(formula=True, scene="no events"),
        description="A Gamma prior that can be dragged, the likelihood and the posterior against "
        "the rate, with vertical lines at the MLE and the MAP.",
        start=start,
    )


def _own_values(values: ArrayLike | None) -> Floats | None:
    if values is None:
        return None
    x = as_printed(as_vector("values", values), values)
    extreme = (np.abs(x) > 1e12) | ((np.abs(x) < 1e-12) & (x != 0))
    refuse_entries("values", x, extreme, "choose a unit that puts sizes between 1e-12 and 1e12")
    return x


def _set_peak(mean: float, height: float) -> dict[str, float]:
    """The controls that put the prior's peak here. Its height is proportional to 1/σ."""
    width = Gaussian(0, 1).pdf(0) / max(height, 1e-15)
    return {"prior_mean": mean, "prior_variance": float(width**2)}
