"""Demos for lesson 03: likelihood, prior and posterior of a coin."""

from typing import Any

import numpy as np

from .._numerics.checks import Floats
from ..bayes import Beta, coin_log_likelihood
from ..live import Demo, Panel, Scene, log_slider, slider, text_box
from ..live.style import GUIDE, LIKELIHOOD, POSTERIOR, PREDICTIVE, PRIOR, TRUTH
from ._support.beliefs import THETA_LABEL, density_curve, mode_of, or_else, prior_sliders
from ._support.flips import LESSON_FLIPS, count_flips, flips_as_text, how_read, read_flips

FLAT = Beta(1, 1)


def likelihood(**start: Any) -> Demo:
    """The likelihood and its log"""
    unlogged, logged = (
        Panel(xlabel=THETA_LABEL, ylabel=words, xlim=(-0.03, 1.03), ylim=limits)
        for words, limits in (
            ("likelihood ÷ its maximum", (-0.04, 1.08)),
            ("log-likelihood − its maximum", (-8, 0.6)),
        )
    )

    def draw(theta: float, heads: int, tails: int) -> dict[str, Any]:
        scaled = FLAT.update(heads, tails)
        mle, (grid, _) = mode_of(scaled), density_curve(scaled)
        here, peak = coin_log_likelihood([theta, np.nan_to_num(mle)], heads, tails)
        curve = coin_log_likelihood(grid, heads, tails) - peak
        for panel, shown in ((unlogged, np.exp), (logged, np.asarray)):
            panel.line(grid, shown(curve), LIKELIHOOD, "likelihood")
            panel.vline(mle, GUIDE, "MLE")
            panel.points(theta, shown(here - peak), TRUTH.but(marker="o", size=8), "your θ")
            panel.handle("theta", float(shown(here - peak)), TRUTH)
        return {
            "likelihood": _from_log(here),
            "log-likelihood": here,
            "share of the maximum": _from_log(here - peak),
            "MLE": or_else(mle, "undefined"),
        }

    return Demo(
        [unlogged, logged],
        draw,
        controls={
            "theta": slider("your guess θ", 0.5, 0, 1, step=0.01),
            "heads": slider("heads h", 4, 0, 100, accepts=(0, 1e6)),
            "tails": slider("tails t", 8, 0, 100, accepts=(0, 1e6)),
        },
        scenes={
            "a fair coin": Scene(
                "A fair coin explains these 12 flips about half as well as the best θ does."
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
        question="Which θ explains the flips best, and how much worse is a fair coin?",
        formula=r"\log p(\mathcal{D} \mid \theta) = h \log\theta + t \log(1-\theta)",
        description="A coin's likelihood against θ, beside its logarithm. Both peak at the MLE.",
        start=start,
    )


def coin(flips: Any = None, **start: Any) -> Demo:
    """Prior, likelihood and posterior of a coin

    `flips` is text such as "HTTH", "heads tails", "1 0 0 1" or "2 heads, 2 tails",
    or a list of 1s and 0s.
    """
    plot = Panel(xlabel=THETA_LABEL, ylabel="density", xlim=(-0.01, 1.01), ylim=(0, 12))

    def draw(alpha: float, beta: float, flips: str) -> dict[str, Any]:
        heads, tails = count_flips(read_flips(flips))
        prior = Beta(alpha, beta)
        posterior = prior.update(heads, tails)
        # Under a flat prior the posterior is the likelihood, scaled to area 1.
        scaled_likelihood = FLAT.update(heads, tails)
        mle, most_probable = mode_of(scaled_likelihood), mode_of(posterior)

        plot.set(title=how_read(flips))
        plot.set(ylim=(0, max(12.5, 1.05 * _peak(posterior), 1.05 * _peak(scaled_likelihood))))
        plot.line(*density_curve(posterior), POSTERIOR.but(width=3), "posterior")
        plot.line(*density_curve(prior), PRIOR, "prior")
        plot.line(*density_curve(scaled_likelihood), LIKELIHOOD, "likelihood (scaled)")
        plot.vline(mle, LIKELIHOOD.but(width=1), "MLE")
        plot.vline(most_probable, POSTERIOR.but(width=1), "MAP")
        plot.vline(posterior.mean(), PREDICTIVE.but(width=1.5), "predictive")
        return {
            "heads, tails": f"{heads:,}, {tails:,}",
            "posterior": str(posterior),
            "MLE": or_else(mle, "undefined"),
            "MAP": or_else(most_probable, "no single mode"),
            "predictive": posterior.mean(),
        }

    return Demo(
        plot,
        draw,
        controls={
            **prior_sliders(5, 5, high=100),
            "flips": text_box(
                "flips", LESSON_FLIPS, hint="H T T H, or 1 0 0 1", as_text=flips_as_text
            ),
        },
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
        prior = _prior(guess, strength)
        mle_error, map_error = _rms_error(truth, guess, 0), _rms_error(truth, guess, strength)
        beliefs.vline(truth, TRUTH, "true θ")
        beliefs.line(*density_curve(prior), PRIOR, "prior")
        beliefs.handle("truth", 11, TRUTH, grip=(truth, [0, 12]))
        beliefs.handle(guess, float(prior.pdf(guess)), PRIOR, "prior's peak", move=_peaking_at)
        errors.set(ylim=(min(0.004, 0.8 * mle_error.min(), 0.8 * map_error.min()), 1))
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
            "truth": slider("true θ", 0.55, 0.05, 0.95, step=0.01, accepts=(0.001, 0.999)),
            "guess": slider("prior's peak m", 0.5, 0.05, 0.95, step=0.01, accepts=(0, 1)),
            "strength": log_slider("imagined flips s", 10, 1, 100, accepts=(0.01, 1e6)),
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
        description="A prior and the true θ, both to drag, beside the typical error of the MLE and "
        "of the MAP against the number of flips, on log scales.",
        start=start,
    )


_SIZES = np.unique(np.geomspace(1, 1000, 31).round())


def _rms_error(truth: float, guess: float, strength: float) -> Floats:
    """The exact root mean squared error of the MAP, for each number of flips."""
    bias = strength * (guess - truth) / (_SIZES + strength)
    variance = _SIZES * truth * (1 - truth) / (_SIZES + strength) ** 2
    return np.sqrt(bias**2 + variance)


def _prior(guess: float, strength: float) -> Beta:
    return FLAT.update(strength * guess, strength * (1 - guess))


def _peaking_at(guess: float, height: float) -> dict[str, float]:
    """The prior whose peak is here. A higher peak takes more imagined flips."""
    strengths = np.geomspace(1, 100, 13)
    heights = np.array([_prior(guess, strength).pdf(guess) for strength in strengths])
    return {"guess": guess, "strength": float(np.interp(height**2, heights**2, strengths))}


def _peak(belief: Beta) -> float:
    """The greatest density, or the density at the mean if a spike is infinitely high."""
    highest = density_curve(belief)[1].max()
    return float(highest if np.isfinite(highest) else belief.pdf(belief.mean()))


def _from_log(log: float) -> float | str:
    """A float would round a smaller probability to 0, which means impossible."""
    return "under 10⁻³⁰⁰" if -np.inf < log < np.log(1e-300) else np.exp(log)
