"""Demos for lesson 03: likelihood, prior and posterior of a coin."""

from functools import lru_cache
from typing import Any

import numpy as np

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers.bayes import Beta, coin_log_likelihood
from mlreview_helpers.live import Answer, Demo, Panel, Scene, log_slider, slider, text_box
from mlreview_helpers.live.style import GUIDE, LIKELIHOOD, POSTERIOR, PREDICTIVE, PRIOR, TRUTH

from ..shared.beta_plots import THETA_LABEL, density_curve, mode_of, peak_density, prior_sliders
from ..shared.flips import LESSON_FLIPS, count_flips, flips_as_text, how_read, read_flips
from ..shared.plotting import axis_top, replace_nan

_SIZES = np.unique(np.geomspace(1, 1000, 31).round())  # numbers of flips
FLAT = Beta(1, 1)
_POSTERIOR = POSTERIOR.but(width=3)
_SHADE = POSTERIOR.but(opacity=0.13, role="")
_MLE = LIKELIHOOD.but(width=1)
_MAP = POSTERIOR.but(width=1)
_PREDICTIVE = PREDICTIVE.but(width=1.5)
_MAX_COUNT = 100  # of α and β, on their sliders


def likelihood(**start: Any) -> Demo:
    """The likelihood and its log"""
    linear_plot, log_plot = (
        Panel(xlabel=THETA_LABEL, ylabel=ylabel, xlim=(-0.03, 1.03), ylim=limits)
        for ylabel, limits in (
            ("likelihood ÷ its maximum", (-0.04, 1.08)),
            ("log-likelihood − its maximum", (-8, 0.6)),
        )
    )

    def draw(theta: float, heads: int, tails: int) -> dict[str, Any]:
        scaled = FLAT.update(heads, tails)
        mle = mode_of(scaled)
        grid, _ = density_curve(scaled)
        at_theta, peak = coin_log_likelihood([theta, np.nan_to_num(mle)], heads, tails)
        curve = coin_log_likelihood(grid, heads, tails) - peak
        for panel, transform in ((linear_plot, np.exp), (log_plot, np.asarray)):
            panel.line(grid, transform(curve), LIKELIHOOD, "likelihood")
            panel.vline(mle, GUIDE, "MLE")
            panel.points(theta, transform(at_theta - peak), TRUTH.but(marker="o", size=8), "your θ")
            panel.handle("theta", float(transform(at_theta - peak)), TRUTH)
        return {
            "likelihood": _from_log(at_theta),
            "log-likelihood": at_theta,
            "share of the maximum": _from_log(at_theta - peak),
            "MLE": replace_nan(mle, "undefined"),
        }

    return Demo(
        [linear_plot, log_plot],
        draw,
        controls={
            "theta": slider("your guess θ", 0.5, 0, 1, step=0.01),
            "heads": slider("heads h", 4, 0, 100, accepts=(0, 1e6)),
            "tails": slider("tails t", 8, 0, 100, accepts=(0, 1e6)),
        },
        scenes={
            "a fair coin": Scene(
                "For these 12 flips, the likelihood of a fair coin is about half of the maximum."
            ),
            "near the peak": Scene(
                "Both curves peak at θ = 1/3, because the log does not move a maximum.", theta=0.33
            ),
            "ten times the data": Scene(
                "The peak is narrower. It is now about 900 times the likelihood of a fair coin.",
                heads=40,
                tails=80,
            ),
            "no tails": Scene(
                "With no tails, the likelihood is largest on the boundary, at θ = 1.",
                heads=3,
                tails=0,
            ),
        },
        question="With ten times the heads and tails, does the peak move, and is a fair coin still "
        "plausible?",
        formula=r"\log p(\mathcal{D} \mid \theta) = h \log\theta + t \log(1-\theta)",
        answer=Answer(given=["share of the maximum", "MLE"], scene="ten times the data"),
        description="A coin's likelihood against θ, beside its logarithm. Both peak at the MLE.",
        start=start,
    )


def coin(flips: Any = None, **start: Any) -> Demo:
    """Prior, likelihood and posterior of a coin

    `flips` is text such as "HTTH", "heads tails", "1 0 0 1" or "2 heads, 2 tails",
    or a list of 1s and 0s.
    """
    plot = Panel(xlabel=THETA_LABEL, ylabel="density", xlim=(-0.01, 1.01), ylim=(0, 1))

    @lru_cache(maxsize=1)
    def read(flips: str) -> tuple[int, int, str, Beta, float]:
        heads, tails = count_flips(read_flips(flips))
        # Under a flat prior the posterior is the likelihood, scaled to area 1.
        scaled_likelihood = FLAT.update(heads, tails)
        return heads, tails, how_read(flips), scaled_likelihood, mode_of(scaled_likelihood)

    def draw(alpha: float, beta: float, flips: str) -> dict[str, Any]:
        heads, tails, title, scaled_likelihood, mle = read(flips)
        prior = Beta(alpha, beta)
        posterior = prior.update(heads, tails)
        most_probable, prior_peak = mode_of(posterior), peak_density(prior)

        highest = max(peak_density(posterior), peak_density(scaled_likelihood))
        # A prior with a far higher peak is cut off, so that it does not flatten the other curves.
        top = axis_top(max(highest, min(prior_peak, 1.5 * highest)), 4.4)
        theta, density = density_curve(posterior)
        plot.set(title=title, ylim=(0, top))
        visible = density > top / 500  # The tails would take as long to paint as the rest.
        heights = np.minimum(density[visible], 2 * top)
        plot.polygon(np.append(theta[visible], [1, 0]), np.append(heights, [0, 0]), _SHADE)
        plot.line(theta, density, _POSTERIOR, "posterior")
        plot.line(*density_curve(prior), PRIOR, "prior")
        plot.line(*density_curve(scaled_likelihood), LIKELIHOOD, "likelihood (scaled)")
        plot.vline(mle, _MLE, "MLE")
        plot.vline(most_probable, _MAP, "MAP")
        plot.vline(posterior.mean(), _PREDICTIVE, "predictive")
        # A prior with no peak, or an infinite one, has the ring at its mean.
        guess = mode_of(prior) if min(alpha, beta) >= 1 and alpha + beta > 2 else prior.mean()
        plot.handle(guess, prior_peak, PRIOR, "prior's peak", move=_move_prior)
        return {
            "heads, tails": f"{heads:,}, {tails:,}",
            "posterior": str(posterior),
            "MLE": replace_nan(mle, "undefined"),
            "MAP": replace_nan(most_probable, "no single mode"),
            "predictive": posterior.mean(),
        }

    return Demo(
        plot,
        draw,
        controls={
            **prior_sliders(5, 5, high=_MAX_COUNT),
            "flips": text_box(
                "flips", LESSON_FLIPS, hint="H T T H, or 1 0 0 1", as_text=flips_as_text
            ),
        },
        scenes={
            "flat prior": Scene(
                "The posterior is proportional to the likelihood, so MAP = MLE = 1/3. The "
                "predictive is 5/14.",
                alpha=1,
                beta=1,
            ),
            "mild prior": Scene("Eight imagined flips move the MAP from 1/3 to 2/5."),
            "firm prior": Scene(
                "38 imagined flips have more weight than the 12 real flips, so the MAP is 0.46.",
                alpha=20,
                beta=20,
            ),
            "stubborn prior": Scene(
                "This prior is very strong, so the MAP is 63/130, within 0.02 of one half.",
                alpha=60,
                beta=60,
            ),
            "three heads in three": Scene(
                "Under the MLE, tails is impossible. The MAP is 4/5, and the predictive is 5/7.",
                alpha=2,
                beta=2,
                flips="H H H",
            ),
        },
        question="Here are the prior and the likelihood. Where is the peak of the posterior?",
        formula=r"\theta_{\mathrm{MAP}} = \frac{h + \alpha - 1}{N + \alpha + \beta - 2}",
        answer=Answer(plot, given=[PRIOR, LIKELIHOOD, "heads, tails", "MLE"], formula=True),
        description="A coin's prior, likelihood and posterior against θ, with vertical lines at "
        "the MLE, the MAP and the predictive probability of heads. The prior's peak can be "
        "dragged.",
        start=start if flips is None else {**start, "flips": flips},
    )


def mle_against_map(**start: Any) -> Demo:
    """The error of MLE and MAP as the number of flips grows"""
    prior_plot = Panel(xlabel=THETA_LABEL, ylabel="density", xlim=(0, 1), ylim=(0, 1), width=0.7)
    errors = Panel(
        xlabel="number of flips N",
        ylabel="root mean squared error",
        xlim=(1, 1000),
        ylim=(0.004, 1),
        xscale="log",
        yscale="log",
    )

    def draw(truth: float, guess: float, strength: float) -> dict[str, Any]:
        prior = _prior(guess, strength)
        mle_error, map_error = _rms_error(truth, guess, 0), _rms_error(truth, guess, strength)
        top = axis_top(1.1 * peak_density(prior), 4)  # The ring of the true θ is above the peak.
        prior_plot.set(ylim=(0, top))
        prior_plot.vline(truth, TRUTH, "true θ")
        prior_plot.line(*density_curve(prior), PRIOR, "prior")
        prior_plot.handle("truth", 0.95 * top, TRUTH, grip=(truth, [0, top]))
        prior_plot.handle(guess, float(prior.pdf(guess)), PRIOR, "prior's peak", move=_move_peak)
        errors.set(ylim=(min(0.004, 0.8 * mle_error.min(), 0.8 * map_error.min()), 1))
        errors.line(_SIZES, mle_error, LIKELIHOOD, "MLE")
        errors.line(_SIZES, map_error, POSTERIOR, "MAP")
        return {
            f"{name} error, N = {size}": error[_SIZES.searchsorted(size)]
            for size in (10, 1000)
            for name, error in (("MLE", mle_error), ("MAP", map_error))
        }

    return Demo(
        [prior_plot, errors],
        draw,
        controls={
            "truth": slider("true θ", 0.55, 0.05, 0.95, step=0.01, accepts=(0.001, 0.999)),
            "guess": slider("prior's peak m", 0.5, 0.05, 0.95, step=0.01, accepts=(0, 1)),
            "strength": log_slider("imagined flips s", 10, 1, 100, accepts=(0.01, 1e6)),
        },
        scenes={
            "good prior": Scene("A prior that peaks near the true θ halves the error at N = 10."),
            "bad prior": Scene(
                "A wrong prior doubles the error at N = 10. At N = 1000 its effect is small.",
                truth=0.9,
            ),
            "bad and stubborn": Scene(
                "This prior is wrong and strong. After 1000 flips the MAP's error is still "
                "about four times the MLE's.",
                truth=0.9,
                strength=100,
            ),
        },
        question="With this prior, is the error of the MAP larger or smaller than that of the MLE?",
        formula=r"\theta_{\mathrm{MAP}} = \frac{N}{N+s}\theta_{\mathrm{MLE}} + \frac{s}{N+s} m",
        answer=Answer("MAP", given=["MLE error, N = 10", "MLE error, N = 1000"]),
        description="A prior and the true θ, which can both be dragged. Beside them, the error of "
        "the MLE and of the MAP against the number of flips, on log scales.",
        start=start,
    )


def _rms_error(truth: float, guess: float, strength: float) -> Floats:
    """The exact root mean squared error of the MAP, for each number of flips."""
    bias = strength * (guess - truth) / (_SIZES + strength)
    variance = _SIZES * truth * (1 - truth) / (_SIZES + strength) ** 2
    return np.sqrt(bias**2 + variance)


def _prior(guess: float, strength: float) -> Beta:
    return FLAT.update(strength * guess, strength * (1 - guess))


def _move_peak(guess: float, height: float) -> dict[str, float]:
    return {"guess": guess, "strength": _strength_at(guess, height, 1, 100)}


def _strength_at(guess: float, height: float, fewest: float, most: float) -> float:
    """The imagined flips that give a peak at `guess` this height. A higher peak takes more."""
    strengths = np.geomspace(fewest, most, 13)
    heights = np.array([_prior(guess, strength).pdf(guess) for strength in strengths])
    return float(np.interp(height**2, heights**2, strengths))


def _move_prior(guess: float, height: float) -> dict[str, float]:
    """The α and β that put the prior's peak here, or as high as their sliders allow."""
    guess = min(max(guess, 0), 1)
    strength = _strength_at(guess, height, 0.1, (_MAX_COUNT - 1) / max(guess, 1 - guess))
    prior = _prior(guess, strength)
    return {"alpha": prior.alpha, "beta": prior.beta}


def _from_log(log: float) -> float | str:
    """A float would round a smaller probability to 0, which means impossible."""
    return "under 10⁻³⁰⁰" if -np.inf < log < np.log(1e-300) else np.exp(log)
