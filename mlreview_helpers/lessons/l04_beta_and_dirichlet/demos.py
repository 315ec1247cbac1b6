"""Demos for lesson 04: beliefs about a coin, and about a three-sided die."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers._numerics.special import beta_quantiles
from mlreview_helpers.bayes import Beta, Dirichlet
from mlreview_helpers.live import Answer, Demo, Panel, Scene, log_slider, new_sample, player, slider
from mlreview_helpers.live.style import (
    DATA,
    GUIDE,
    LIKELIHOOD,
    POSTERIOR,
    PREDICTIVE,
    PRIOR,
    SERIES,
    TRUTH,
    Style,
)

from ..shared.beta_plots import THETA_LABEL, density_curve, mode_of, prior_sliders
from ..shared.flips import (
    LESSON_FLIPS,
    are_counts,
    count_flips,
    flips_as_text,
    how_read,
    read_flips,
)
from ..shared.labels import checked_labels
from ..shared.plotting import axis_top, replace_nan
from ..shared.simplex import CORNERS, to_triangle

TRUE_THETA = 0.3
_MAX_ROLLS = 150  # on a slider


def beta_shapes(**start: Any) -> Demo:
    """The shapes of the Beta distribution"""
    plot = Panel(xlabel=THETA_LABEL, ylabel="density", xlim=(-0.01, 1.01), ylim=(0, 1))

    def draw(alpha: float, beta: float) -> dict[str, Any]:
        belief = Beta(alpha, beta)
        mode, mean, total = mode_of(belief), belief.mean(), alpha + beta
        top = axis_top(0.83 * total**0.5, 3.3)  # fits a symmetric Beta with this α + β

        def move_mean(share: float, _: float) -> dict[str, float]:
            """Keep α + β, or as much of it as the sliders can hold."""
            kept = min(total, 20 / max(share, 1 - share))
            heads = np.clip(round(share * kept, 1), 0.1, kept - 0.1)
            return {"alpha": heads, "beta": kept - heads}

        plot.set(ylim=(0, top))
        interval = _shade_interval(plot, belief, PRIOR)
        plot.line(*density_curve(belief), PRIOR, "Beta(α, β)")
        plot.vline(mode, POSTERIOR.but(width=1.2), "mode")
        grip = mean, [0, top]
        plot.vline(mean, PREDICTIVE, "mean")
        plot.handle(mean, 0.9 * top, PREDICTIVE, "mean", move=move_mean, along="x", grip=grip)
        return {
            "mode": replace_nan(mode, "no single mode"),
            "mean": mean,
            "std. deviation": belief.std(),
            "95% interval": interval,
        }

    return Demo(
        plot,
        draw,
        controls=prior_sliders(2, 5, high=20, step=0.1),
        scenes={
            "lopsided": Scene(
                "The curve has a long right tail, so the mean, 2/7, is greater than the mode, 1/5."
            ),
            "four times the counts": Scene(
                "The mean is still 2/7, and the standard deviation is about half as large.",
                alpha=8,
                beta=20,
            ),
            "flat": Scene(
                "Every θ has the same density, so there is no single mode.", alpha=1, beta=1
            ),
            "one spike": Scene(
                "With α below 1 the density is infinite at θ = 0, and that is the mode.",
                alpha=0.5,
                beta=3,
            ),
            "two spikes": Scene(
                "The density is highest at both ends. It is lowest at the mean, 1/2.",
                alpha=0.5,
                beta=0.5,
            ),
        },
        question="α and β both become four times as large. What happens to the mean and the width?",
        formula=r"p(\theta) = \theta^{\alpha-1} (1-\theta)^{\beta-1} / B(\alpha, \beta)",
        answer=Answer(given=["mean", "std. deviation"], scene="four times the counts"),
        description="A Beta density against θ, with its mode, its mean and its central 95%.",
        start=start,
    )


def flip_by_flip(flips: Any = None, *, names: Sequence[str] | None = None, **start: Any) -> Demo:
    """A posterior, updated after each flip

    `flips` is as for `coin`. Without it, the lesson's twelve flips go on with a coin of θ = 0.3.
    `names` are two words, which the labels show in place of heads and tails.
    """
    success, failure = checked_labels("names", names, ("heads", "tails"))
    trial, digits = ("trial", str.maketrans("HT", "10")) if names else ("flip", {})
    text = None if flips is None else flips_as_text(flips)
    own = None if text is None else read_flips(text)
    if text and are_counts(text):
        raise ValueError("flips gives counts, which have no order. List the flips one by one.")
    if own == "":
        raise ValueError("flips is empty; give at least one flip.")
    total = len(own) if own else 100
    steps = np.unique(np.linspace(0, total, 101).round().astype(int))
    densities = Panel(
        xlabel=f"probability of {success} θ", ylabel="density", xlim=(0, 1), ylim=(0, 1)
    )
    title = how_read(text) if text else ""
    timeline = Panel(
        title=f"1 = {success}, 0 = {failure}" if names else title,
        xlabel=f"{trial}s seen",
        ylabel="θ",
        xlim=(-0.02 * total, 1.03 * total),
        ylim=(0, 1),
    )

    @lru_cache(maxsize=1)
    def history(prior: Beta, sequence: str) -> Floats:
        heads, tails = np.transpose([count_flips(sequence[:step]) for step in steps])
        alpha, beta = prior.alpha + heads, prior.beta + tails
        return np.c_[alpha / (alpha + beta), beta_quantiles(alpha, beta, [0.025, 0.975], digits=5)]

    def draw(seen: int, alpha: float, beta: float, sample: int = 0) -> dict[str, Any]:
        sequence = own or _simulated_flips(sample)
        prior = Beta(alpha, beta)
        belief = prior.update(*count_flips(sequence[:seen]))
        # The peak goes up and down with each flip. An axis that follows α + β only ever grows.
        densities.set(ylim=(0, axis_top(0.9 * (belief.alpha + belief.beta) ** 0.5, 4.4)))
        if not own:
            densities.vline(TRUE_THETA, TRUTH, "true θ")
            timeline.hline(TRUE_THETA, TRUTH)
        densities.line(*density_curve(prior), PRIOR, "prior")
        interval = _shade_interval(densities, belief, POSTERIOR)
        densities.line(*density_curve(belief), POSTERIOR, "posterior")
        past = steps <= seen
        mean, low, high = history(prior, sequence)[past].T
        timeline.band(steps[past], low, high, POSTERIOR.but(opacity=0.2))
        timeline.line(steps[past], mean, PREDICTIVE.but(dashes="-"), "mean")
        timeline.points(seen, belief.mean(), PREDICTIVE)
        timeline.handle("seen", belief.mean(), PREDICTIVE)
        latest = sequence[max(0, seen - 6) : seen].translate(digits)
        return {
            f"latest {trial}s": " ".join(latest) or "none yet",
            "posterior": str(belief),
            "mean": belief.mean(),
            "95% interval": interval,
        }

    controls = {"seen": player(f"{trial}s seen", min(12, total), 0, total)}
    controls |= prior_sliders(1, 1, high=20) | ({} if own else {"sample": new_sample()})
    controls["alpha"].description = f"prior α, for {success}"
    controls["beta"].description = f"prior β, for {failure}"
    return Demo(
        [densities, timeline],
        draw,
        controls=controls,
        # The first twelve flips are the lesson's, in every sample.
        shown_when={} if own else {"sample": {"seen": range(13, total + 1)}},
        scenes={
            f"before any {trial}": Scene(
                "The posterior is the prior. Press play.", seen=0
            ).for_any_data(),
            "twelve flips": Scene(
                "The posterior is Beta(5, 9). Its interval still includes a fair coin."
            ),
            f"all the {trial}s": Scene(
                "After 100 flips the interval is under 0.2 wide, and a fair coin lies outside it.",
                seen=total,
            ).for_any_data(),
            "a wrong prior": Scene(
                "The prior strongly favours heads. The posterior has moved towards the true θ, "
                "but has not reached it.",
                seen=total,
                alpha=20,
                beta=2,
            ),
        },
        question=f"After how many {trial}s is θ = 0.5 outside the credible interval?",
        formula=r"\mathrm{Beta}(\alpha, \beta) \to \mathrm{Beta}(\alpha + h, \beta + t)",
        answer=Answer(given=[f"latest {trial}s", "95% interval"], scene=f"all the {trial}s"),
        description=f"The posterior after the {trial}s so far, beside the history of its mean and "
        f"its 95% interval, which becomes narrower with more {trial}s.",
        start=start,
        own_data=own is not None or names is not None,
    )


def dirichlet_draws(**start: Any) -> Demo:
    """Dice drawn from a Dirichlet distribution"""
    cloud = _triangle_panel("300 dice")
    dice = Panel(
        title="the first 12",
        xlabel="die",
        ylabel="probability of each face",
        xlim=(0.4, 12.6),
        ylim=(0, 1),
        xticks=[1, 4, 8, 12],
    )
    x, centre = CORNERS.mean(axis=0)
    radius = CORNERS[2, 1] - centre

    def set_spread(_: float, y: float) -> dict[str, float]:
        return {"alpha": ((radius / max(y - centre, 0.01)) ** 2 - 1) / 3}

    def draw(alpha: float, sample: int) -> dict[str, Any]:
        draws = Dirichlet([alpha] * 3).sample(300, sample)
        _outline_triangle(cloud)
        cloud.points(*to_triangle(draws), DATA.but(size=3.5, opacity=0.6))
        y = centre + radius / np.sqrt(3 * alpha + 1)  # the root mean squared distance
        cloud.line(x, [centre, y], SERIES[4], "typical distance from fair")
        cloud.handle(x, y, SERIES[4], "typical distance", move=set_spread, along="y")
        for face, style in enumerate(SERIES[:3]):
            below = draws[:12, :face].sum(axis=1)
            dice.bars(np.arange(1, 13), draws[:12, face], style, f"face {face + 1}", bottom=below)
        return {"average die": draws.mean(axis=0), "mean of largest θ": draws.max(axis=1).mean()}

    return Demo(
        [cloud, dice],
        draw,
        controls={
            "alpha": log_slider("concentration α", 1, 0.01, 100, accepts=(0.001, 1e6)),
            "sample": new_sample(),
        },
        scenes={
            "α = 0.1": Scene(
                "The dice lie near the corners and edges. On average, the most probable face "
                "has a probability of about 90%.",
                alpha=0.1,
            ),
            "α = 1": Scene("The distribution is uniform: the dice cover the triangle evenly."),
            "α = 26": Scene(
                "Every die is nearly fair. The average die is about fair for every α.", alpha=26
            ),
        },
        question="The average die is fair for every α. Is a typical die fair too, if α = 0.1?",
        formula=r"\theta \sim \mathrm{Dir}(\alpha, \alpha, \alpha)",
        answer=Answer(given=["average die"], scene="α = 0.1"),
        description="300 draws from a Dirichlet as points in a triangle, and twelve of them as "
        "stacked bars. They lie near the corners for small α, and near the centre for large α.",
        start=start,
    )


def three_sided_die(*, names: Sequence[str] | None = None, **start: Any) -> Demo:
    """Prior, likelihood and posterior of a three-sided die

    Give your own counts as `ones`, `twos` and `threes`.
    `names` are three words, which the labels show for the three outcomes.
    """
    first, second, third = checked_labels("names", names, ("ones", "twos", "threes"))
    outcome, vectors = ("outcome", "probability vectors") if names else ("face", "dice")
    panels = [_triangle_panel(title) for title in ("prior", "likelihood", "posterior")]

    def draw(alpha: float, ones: int, twos: int, threes: int) -> dict[str, Any]:
        prior, counts = Dirichlet([alpha] * 3), [ones, twos, threes]
        # Under a flat prior the posterior has the likelihood's shape, and its mode is the MLE.
        beliefs = prior, Dirichlet([1, 1, 1]).update(counts), prior.update(counts)
        styles = PRIOR, LIKELIHOOD, POSTERIOR
        for panel, belief, style in zip(panels, beliefs, styles, strict=True):
            _outline_triangle(panel, names)
            density = belief.pdf(_GRID)
            shares = density / density.max()
            tint = style.but(opacity=0.85)
            panel.shades(_X, _Y, shares, _LEVELS, tint, "density", key=("low", "high"))
        mle, most_probable = mode_of(beliefs[1]), mode_of(beliefs[2])
        panels[1].points(*to_triangle(mle), LIKELIHOOD.but(color=DATA.color, size=8), "MLE")
        panels[2].points(*to_triangle(most_probable), POSTERIOR.but(color=DATA.color), "MAP")
        panels[2].points(*to_triangle(beliefs[2].mean()), PREDICTIVE.but(hollow=True), "predictive")
        if any(counts):
            x, y = map(float, to_triangle(mle))
            panels[1].handle(x, y, DATA, "MLE", move=partial(_rolls_near, sum(counts)))
        return {
            "posterior": str(beliefs[2]),
            "MLE": replace_nan(mle, "undefined"),
            "MAP": replace_nan(most_probable, "no single mode"),
            "predictive": beliefs[2].mean(),
        }

    return Demo(
        panels,
        draw,
        controls={
            "alpha": slider(f"prior α, each {outcome}", 26, 1, 50, step=0.5, accepts=(1, 1000)),
            "ones": slider(f"{first} N₁", 2, 0, _MAX_ROLLS, accepts=(0, 1000)),
            "twos": slider(f"{second} N₂", 0, 0, _MAX_ROLLS, accepts=(0, 1000)),
            "threes": slider(f"{third} N₃", 1, 0, _MAX_ROLLS, accepts=(0, 1000)),
        },
        scenes={
            "the worked example": Scene(
                "There are three real rolls and 75 imagined rolls, so every MAP probability is "
                "within 0.02 of 1/3."
            ),
            "flat prior": Scene(
                "The MAP is the MLE, on the edge where θ₂ = 0. The predictive still gives a 2 "
                "the probability 1/6.",
                alpha=1,
            ),
            "one imagined roll each": Scene(
                "With one imagined roll of each face, the MAP lies inside the triangle.", alpha=2
            ),
            "150 rolls": Scene(
                "No roll was a 2. The data have twice the weight of the prior, and the MAP's "
                "θ₂ is 1/9.",
                ones=100,
                threes=50,
            ),
        },
        question=f"If one {outcome} has the count 0, which still allow it: the MLE, the MAP or the "
        "predictive?",
        formula=r"\mathrm{Dir}(\alpha_1 + N_1, \alpha_2 + N_2, \alpha_3 + N_3)",
        answer=Answer("MLE", POSTERIOR, PREDICTIVE),
        description=f"Three triangles of all possible {vectors}, shaded by prior, by likelihood "
        "and by posterior, with the MAP, the predictive and an MLE that can be dragged.",
        start=start,
        own_data=names is not None,
    )


def _shade_interval(panel: Panel, belief: Beta, style: Style) -> str:
    """Shade the central 95%, and return its ends as text for the readout."""
    low, high = belief.interval()
    theta = np.unique(density_curve(belief)[0].clip(low, high))
    panel.band(theta, 0, belief.pdf(theta), style.but(opacity=0.2), "95% interval")
    return f"{low:.3f} to {high:.3f}"


def _simulated_flips(seed: int) -> str:
    more = np.random.default_rng(seed).random(88) < TRUE_THETA
    return read_flips(LESSON_FLIPS) + "".join(np.where(more, "H", "T"))


def _rolls_near(total: int, x: float, y: float) -> dict[str, int]:
    """The counts with an MLE nearest to (x, y): of this total, or all that the sliders can hold."""
    theta = np.linalg.solve(np.vstack([CORNERS.T, np.ones(3)]), [x, y, 1]).clip(0)
    exact = theta * min(total, int(_MAX_ROLLS * theta.sum() / theta.max())) / theta.sum()
    counts = exact.astype(int)
    counts[np.argsort(counts - exact, kind="stable")[: round(sum(exact - counts))]] += 1
    return dict(zip(("ones", "twos", "threes"), counts.tolist(), strict=True))


def _triangle_panel(title: str) -> Panel:
    return Panel(title=title, xlim=(-0.05, 1.05), ylim=(-0.14, 1.0), equal=True, bare=True)


def _outline_triangle(panel: Panel, names: Sequence[str] | None = None) -> None:
    left, right, top = names or ("θ₁ = 1", "θ₂ = 1", "θ₃ = 1")
    x, y = CORNERS[[0, 1, 2, 0]].T
    panel.line(x, y, GUIDE.but(dashes="-", width=1.5))
    panel.text(0.1, 0, left, side="below")
    panel.text(0.9, 0, right, side="below")
    panel.text(0.5, CORNERS[2, 1], top, side="above")


# A square grid, its top edge squeezed into the triangle's top corner.
_ACROSS, _UP = np.meshgrid(np.linspace(0, 1, 61), np.linspace(0, 1, 61))
_GRID = np.stack([(1 - _UP) * (1 - _ACROSS), (1 - _UP) * _ACROSS, _UP], axis=-1)
_X, _Y = to_triangle(_GRID)
_LEVELS = [0.03, 0.2, 0.4, 0.6, 0.8]
