"""Demos for lesson 03: likelihood, prior and posterior of a coin."""

from functools import lru_cache
from typing import Any

import numpy as np

from .._numerics.checks import Floats
from ..bayes import Beta, coin_log_likelihood
from ..live import Demo, Panel, Scene, log_slider, slider
from ..live.style import GUIDE, LIKELIHOOD, POSTERIOR, PREDICTIVE, PRIOR, TRUTH
from ._support.beliefs import (
    THETA,
    THETA_LABEL,
    density_curve,
    mode_of,
    prior_sliders,
    where_to_mark,
)
from ._support.flips import count_flips, flips_box

FLAT = Beta(1, 1)


def likelihood(**start: Any) -> Demo:
    """The likelihood and its log"""
    unlogged = Panel(
        xlabel=THETA_LABEL,
        ylabel="likelihood ÷ its maximum",
        xlim=(-0.03, 1.03),
        ylim=(-0.04, 1.08),
    )
    logged = Panel(
        xlabel=THETA_LABEL,
        ylabel="log-likelihood − its maximum",
        xlim=(-0.03, 1.03),
        ylim=(-8, 0.6),
    )

    def draw(theta: float, heads: int, tails: int) -> dict[str, Any]:
        mle = mode_of(FLAT.update(heads, tails))
        peak = 0.0 if mle is None else float(coin_log_likelihood(mle, heads, tails))
        curve = coin_log_likelihood(THETA, heads, tails) - peak
        here = float(coin_log_likelihood(theta, heads, tails))
        for panel, shown in ((unlogged, np.exp), (logged, np.asarray)):
            panel.line(THETA, shown(curve), LIKELIHOOD, "likelihood")
            panel.vline(where_to_mark(mle), GUIDE, "MLE")
            panel.points(theta, shown(here - peak), TRUTH.but(marker="o", size=8), "your θ")
        return {
            "likelihood": np.exp(here),
            "log-likelihood": here,
            "share of the maximum": np.exp(here - peak),
            "MLE": "undefined" if mle is None else mle,
        }

    return Demo(
        [unlogged, logged],
        draw,
        controls={
            "theta": slider("your guess θ", 0.5, 0, 1, step=0.01),
            "heads": slider("heads h", 4, 0, 100),
            "tails": slider("tails t", 8, 0, 100),
        },
        scenes={
            "a fair coin": Scene(
                "A fair coin exunloggeds these 12 flips about half as well as the best θ does."
            ),
            "near the peak": Scene(
                "Both curves peak at the same θ, one third: the log moves no maximum.", theta=0.33
            ),
            "ten times the data": Scene(
                "The same peak, but narrow: a fair coin now does about 900 times worse.",
                heads=40,
                tails=80,
            ),
            "no tails": Scene(
                "With no tails the likelihood climbs all the way to the edge, θ = 1.",
                heads=3,
                tails=0,
            ),
        },
        title="The likelihood and its log",
        question="Which θ exunloggeds the flips best, and how much worse is a fair coin?",
        formula=r"\log p(\mathcal{D} \mid \theta) = h \log\theta + t \log(1-\theta)",
        description="A coin's likelihood against θ, beside its logarithm. Both peak at the MLE.",
        start=start,
    )


def coin(flips: Any = None, **start: Any) -> Demo:
    """Prior, likelihood and posterior of a coin

    `flips` is text such as "HTTH", "heads tails" or "1 0 0 1", or a list of 1s and 0s.
    """
    plot = Panel(xlabel=THETA_LABEL, ylabel="density", xlim=(-0.01, 1.01), ylim=(0, 12))

    def draw(alpha: float, beta: float, flips: str) -> dict[str, Any]:
        heads, tails = count_flips(flips)
        prior = Beta(alpha, beta)
        posterior = prior.update(heads, tails)
        # Under a flat prior the posterior is the likelihood, scaled to area 1.
        scaled_likelihood = FLAT.update(heads, tails)
        mle, most_probable = mode_of(scaled_likelihood), mode_of(posterior)

        plot.set(ylim=(0, _axis_height(heads, tails)))
        plot.line(*density_curve(posterior), POSTERIOR.but(width=3), "posterior")
        plot.line(*density_curve(prior), PRIOR, "prior")
        plot.line(*density_curve(scaled_likelihood), LIKELIHOOD, "likelihood (scaled)")
        plot.vline(where_to_mark(mle), LIKELIHOOD.but(width=1), "MLE")
        plot.vline(where_to_mark(most_probable), POSTERIOR.but(width=1), "MAP")
        plot.vline(posterior.mean(), PREDICTIVE.but(width=1.5), "predictive")
        return {
            "heads, tails": f"{heads:,}, {tails:,}",
            "posterior": str(posterior),
            "MLE": "undefined" if mle is None else mle,
            "MAP": "no single mode" if most_probable is None else most_probable,
            "predictive": posterior.mean(),
        }

    return Demo(
        plot,
        draw,
        controls={**prior_sliders(5, 5, high=100), "flips": flips_box()},
        scenes={
            "flat prior": Scene(
                "The posterior lies on the likelihood, so MAP = MLE = 1/3. The predictive is 5/14.",
                alpha=1,
                beta=1,
            ),
            "mild prior": Scene("Eight imagined flips pull the MAP from 1/3 up to 2/5."),
            "firm prior": Scene(
                "38 imagined flips outvote the 12 real ones: the MAP is 0.46.", alpha=20, beta=20
            ),
            "stubborn prior": Scene(
                "The data barely move this prior: the MAP is 63/130, within 0.02 of one half.",
                alpha=60,
                beta=60,
            ),
            "three heads in three": Scene(
                "The MLE calls tails impossible. The MAP says 4/5 for heads, the predictive 5/7.",
                alpha=2,
                beta=2,
                flips="H H H",
            ),
        },
        title="Prior, likelihood and posterior of a coin",
        question="How strong must a belief in a fair coin be to outvote the flips?",
        formula=r"\theta_{\mathrm{MAP}} = \frac{h + \alpha - 1}{N + \alpha + \beta - 2}",
        description="A coin's prior, likelihood and posterior against θ, with upright lines at "
        "the MLE, the MAP and the predictive probability of heads.",
        start=start if flips is None else {**start, "flips": flips},
    )


def mle_against_map(**start: Any) -> Demo:
    """The error of MLE and MAP as the flips add up"""
    beliefs = Panel(xlabel=THETA_LABEL, ylabel="density", xlim=(0, 1), ylim=(0, 12), width=0.7)
    errors = Panel(
        xlabel="number of flips N",
        ylabel="root mean squared error",
        xlim=(1, 1000),
        ylim=(0.004, 1),
        xscale="log",
        yscale="log",
    )

    def draw(truth: float, guess: float, strength: float) -> dict[str, Any]:
        prior = FLAT.update(strength * guess, strength * (1 - guess))
        mle_error, map_error = _rms_error(FLAT, truth), _rms_error(prior, truth)
        beliefs.vline(truth, TRUTH, "true θ")
        beliefs.line(*density_curve(prior), PRIOR, "prior")
        errors.line(_SIZES, mle_error, LIKELIHOOD, "MLE")
        errors.line(_SIZES, map_error, POSTERIOR, "MAP")
        return {
            f"{name} error, N = {size}": error[_SIZES.searchsorted(size)]
            for size in (10, 1000)
            for name, error in (("MLE", mle_error), ("MAP", map_error))
        }

    return Demo(
        [beliefs, errors],
        draw,
        controls={
            "truth": slider("true θ", 0.55, 0.05, 0.95, step=0.01),
            "guess": slider("prior's peak m", 0.5, 0.05, 0.95, step=0.01),
            "strength": log_slider("imagined flips s", 10, 1, 100),
        },
        scenes={
            "good prior": Scene("A nearly right prior halves the error at N = 10."),
            "bad prior": Scene(
                "A wrong prior doubles the error at N = 10. By N = 1000 it hardly matters.",
                truth=0.9,
            ),
            "bad and stubborn": Scene(
                "Wrong and sure: after 1000 flips the MAP is still about four times worse.",
                truth=0.9,
                strength=100,
            ),
        },
        title="The error of MLE and MAP as the flips add up",
        question="When does a prior help, and how long does a wrong one hurt?",
        formula=r"\theta_{\mathrm{MAP}} = \frac{N}{N+s}\theta_{\mathrm{MLE}} + \frac{s}{N+s} m",
        description="A prior beside the true θ, and the typical error of the MLE and of the MAP "
        "against the number of flips, on log scales.",
        start=start,
    )


_SIZES = np.unique(np.geomspace(1, 1000, 31).round())


def _rms_error(prior: Beta, truth: float) -> Floats:
    """The exact root mean squared error of the posterior's mode, for each number of flips."""
    # The mode is a straight line in the number of heads, so its two ends say everything.
    low, high = _extreme_modes(prior)
    bias = low + (high - low) * truth - truth
    variance = (high - low) ** 2 * truth * (1 - truth) / _SIZES
    return np.sqrt(bias**2 + variance)


@lru_cache(maxsize=4)
def _extreme_modes(prior: Beta) -> tuple[Floats, Floats]:
    """The posterior's mode after nothing but tails, and after nothing but heads."""
    return (
        np.array([prior.update(0, size).mode() for size in _SIZES]),
        np.array([prior.update(size, 0).mode() for size in _SIZES]),
    )


@lru_cache(maxsize=8)
def _axis_height(heads: int, tails: int) -> float:
    """A height that holds the posterior under any even-handed prior, and seldom changes."""
    posteriors = [Beta(weight, weight).update(heads, tails) for weight in (1, 100)]
    peak = max(density_curve(posterior)[1].max() for posterior in posteriors)
    return 12.5 * 1.5 ** max(0, np.ceil(np.log(peak / 12.2) / np.log(1.5)))
