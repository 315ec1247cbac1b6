"""Demos for lesson 04: beliefs about a coin, and about a three-sided die."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from .._numerics.checks import Floats
from .._numerics.special import beta_quantiles
from ..bayes import Beta, Dirichlet
from ..live import Demo, Panel, Scene, log_slider, new_sample, player, slider
from ..live.style import DATA, GUIDE, LIKELIHOOD, POSTERIOR, PREDICTIVE, PRIOR, SERIES, TRUTH, Style
from ._support.beliefs import THETA_LABEL, density_curve, mode_of, or_else, prior_sliders
from ._support.flips import (
    LESSON_FLIPS,
    are_counts,
    count_flips,
    flips_as_text,
    how_read,
    read_flips,
)

TRUE_THETA = 0.3
_MOST_ROLLS = 150  # on a slider


def beta_shapes(**start: Any) -> Demo:
    """The shapes of the Beta distribution"""
    plot = Panel(xlabel=THETA_LABEL, ylabel="density", xlim=(-0.01, 1.01), ylim=(0, 5.5))

    def draw(alpha: float, beta: float) -> dict[str, Any]:
        belief = Beta(alpha, beta)
        mode, mean, total = mode_of(belief), belief.mean(), alpha + beta
        top = max(5.5, 0.87 * total**0.5)  # holds an even-handed belief of this firmness

        def shift(share: float, _: float) -> dict[str, float]:
            """Keep α + β, or as much of it as the sliders can hold."""
            kept = min(total, 20 / max(share, 1 - share))
            heads = np.clip(round(share * kept, 1), 0.1, kept - 0.1)
            return {"alpha": heads, "beta": kept - heads}

        plot.set(ylim=(0, top))
        _shade_interval(plot, belief, PRIOR)
        plot.line(*density_curve(belief), PRIOR, "Beta(α, β)")
        plot.vline(mode, POSTERIOR.but(width=1.2), "mode")
        upright = mean, [0, top]
        plot.vline(mean, PREDICTIVE, "mean")
        plot.handle(mean, 0.9 * top, PREDICTIVE, "mean", move=shift, along="x", grip=upright)
        return {
            "mode": or_else(mode, "no single mode"),
            "mean": mean,
            "std. deviation": belief.std(),
            "95% interval": _interval_text(belief),
        }

    return Demo(
        plot,
        draw,
        controls=prior_sliders(2, 5, high=20, step=0.1),
        scenes={
            "lopsided": Scene("The long tail pulls the mean, 2/7, to the right of the mode, 1/5."),
            "four times the counts": Scene(
                "The same mean, 2/7, with about half the spread.", alpha=8, beta=20
            ),
            "flat": Scene(
                "Every θ is as dense as any other, so none is the mode.", alpha=1, beta=1
            ),
            "one spike": Scene(
                "With α below 1 the density is infinite at θ = 0, and that is the mode.",
                alpha=0.5,
                beta=3,
            ),
            "two spikes": Scene(
                "A trick coin, but which way? The mean, 1/2, is where the density is lowest.",
                alpha=0.5,
                beta=0.5,
            ),
        },
        title="The shapes of the Beta distribution",
        question="What does the ratio of α to β control, and what does their sum?",
        formula=r"p(\theta) = \theta^{\alpha-1} (1-\theta)^{\beta-1} / B(\alpha, \beta)",
        description="A Beta density against θ, with its mode, its mean and its central 95%.",
        start=start,
    )


def flip_by_flip(flips: Any = None, **start: Any) -> Demo:
    """A belief, updated flip by flip

    `flips` is as for `coin`. Without it, the lesson's twelve flips go on with a coin of θ = 0.3.
    """
    text = None if flips is None else flips_as_text(flips)
    own = None if text is None else read_flips(text)
    if text and are_counts(text):
        raise ValueError("flips gives counts, which have no order to play through; list the flips.")
    if own == "":
        raise ValueError("flips is empty; give at least one flip to play through.")
    total = len(own) if own else 100
    steps = np.unique(np.linspace(0, total, 101).round().astype(int))
    now = Panel(xlabel=THETA_LABEL, ylabel="density", xlim=(0, 1), ylim=(0, max(10, total**0.5)))
    so_far = Panel(
        title=how_read(text) if text else "",
        xlabel="flips seen",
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
        sequence, prior = own or _simulated_flips(sample), Beta(alpha, beta)
        belief = prior.update(*count_flips(sequence[:seen]))
        if not own:
            now.vline(TRUE_THETA, TRUTH, "true θ")
            so_far.hline(TRUE_THETA, TRUTH)
        now.line(*density_curve(prior), PRIOR, "prior")
        _shade_interval(now, belief, POSTERIOR)
        now.line(*density_curve(belief), POSTERIOR, "posterior")
        past = steps <= seen
        mean, low, high = history(prior, sequence)[past].T
        so_far.band(steps[past], low, high, POSTERIOR.but(opacity=0.2))
        so_far.line(steps[past], mean, PREDICTIVE.but(dashes="-"), "mean")
        so_far.points(seen, belief.mean(), PREDICTIVE)
        so_far.handle("seen", belief.mean(), PREDICTIVE)
        return {
            "latest flips": " ".join(sequence[max(0, seen - 6) : seen]) or "none yet",
            "posterior": str(belief),
            "mean": belief.mean(),
            "95% interval": _interval_text(belief),
        }

    controls = {"seen": player("flips seen", min(12, total), 0, total)}
    controls |= prior_sliders(1, 1, high=20) | ({} if own else {"sample": new_sample()})
    return Demo(
        [now, so_far],
        draw,
        controls=controls,
        scenes={
            "before any flip": Scene(
                "The posterior is the prior. Press play.", seen=0
            ).for_any_data(),
            "twelve flips": Scene("Beta(5, 9): the interval is wide, and still holds a fair coin."),
            "all the flips": Scene(
                "After 100 flips the interval is under 0.2 wide, and a fair coin lies outside it.",
                seen=total,
            ).for_any_data(),
            "a wrong prior": Scene(
                "A prior sure of heads is dragged towards the truth, but is not there yet.",
                seen=total,
                alpha=20,
                beta=2,
            ),
        },
        title="A belief, updated flip by flip",
        question="How many flips does it take to rule out a fair coin?",
        formula=r"\mathrm{Beta}(\alpha, \beta) \to \mathrm{Beta}(\alpha + h, \beta + t)",
        description="The posterior after the flips so far, beside the history of its mean and "
        "its 95% interval, which narrows as flips arrive.",
        start=start,
        own_data=own is not None,
    )


def three_sided_die(**start: Any) -> Demo:
    """Prior, likelihood and posterior of a three-sided die

    Give your own counts as `ones`, `twos` and `threes`.
    """
    panels = [_triangle_panel(title) for title in ("prior", "likelihood", "posterior")]

    def draw(alpha: float, ones: int, twos: int, threes: int) -> dict[str, Any]:
        prior, counts = Dirichlet([alpha] * 3), [ones, twos, threes]
        # Under a flat prior the posterior has the likelihood's shape, and its mode is the MLE.
        beliefs = prior, Dirichlet([1, 1, 1]).update(counts), prior.update(counts)
        looks = PRIOR, LIKELIHOOD, POSTERIOR
        for panel, belief, style in zip(panels, beliefs, looks, strict=True):
            _outline_triangle(panel)
            density = belief.pdf(_GRID)
            shares, tint = density / density.max(), style.but(opacity=0.85)
            panel.shades(_X, _Y, shares, _LEVELS, tint, "density", key=("low", "high"))
        mle, most_probable = mode_of(beliefs[1]), mode_of(beliefs[2])
        panels[1].points(*_to_plane(mle), LIKELIHOOD.but(color=DATA.color, size=8), "MLE")
        panels[2].points(*_to_plane(most_probable), POSTERIOR.but(color=DATA.color), "MAP")
        panels[2].points(*_to_plane(beliefs[2].mean()), PREDICTIVE.but(hollow=True), "predictive")
        if any(counts):
            x, y = map(float, _to_plane(mle))
            panels[1].handle(x, y, DATA, "MLE", move=partial(_rolls_near, sum(counts)))
        return {
            "posterior": str(beliefs[2]),
            "MLE": or_else(mle, "undefined"),
            "MAP": or_else(most_probable, "no single mode"),
            "predictive": beliefs[2].mean(),
        }

    return Demo(
        panels,
        draw,
        controls={
            "alpha": slider("prior α, each face", 26, 1, 50, step=0.5, accepts=(1, 1000)),
            "ones": slider("ones N₁", 2, 0, _MOST_ROLLS, accepts=(0, 1000)),
            "twos": slider("twos N₂", 0, 0, _MOST_ROLLS, accepts=(0, 1000)),
            "threes": slider("threes N₃", 1, 0, _MOST_ROLLS, accepts=(0, 1000)),
        },
        scenes={
            "the worked example": Scene(
                "Three rolls against 75 imagined ones: every MAP probability is within 0.02 of 1/3."
            ),
            "flat prior": Scene(
                "The MAP is the MLE, on the edge where θ₂ = 0. The predictive still gives a 2 "
                "one chance in six.",
                alpha=1,
            ),
            "one imagined roll each": Scene(
                "One imagined roll of each face lifts the MAP off the edge.", alpha=2
            ),
            "150 rolls": Scene(
                "Still no 2. The data now outweigh the prior two to one, and the MAP's θ₂ is 1/9.",
                ones=100,
                threes=50,
            ),
        },
        title="Prior, likelihood and posterior of a three-sided die",
        question="No 2 has come up. What does it take to believe that one still could?",
        formula=r"\mathrm{Dir}(\alpha_1 + N_1, \alpha_2 + N_2, \alpha_3 + N_3)",
        description="Three triangles of all possible dice, shaded by prior, by likelihood and by "
        "posterior, with the MAP, the predictive and an MLE that can be dragged.",
        start=start,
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
    x, centre = _CORNERS.mean(axis=0)
    radius = _CORNERS[2, 1] - centre

    def spread_to(_: float, y: float) -> dict[str, float]:
        return {"alpha": ((radius / max(y - centre, 0.01)) ** 2 - 1) / 3}

    def draw(alpha: float, sample: int) -> dict[str, Any]:
        draws = Dirichlet([alpha] * 3).sample(300, sample)
        _outline_triangle(cloud)
        cloud.points(*_to_plane(draws), DATA.but(size=3.5, opacity=0.6))
        y = centre + radius / np.sqrt(3 * alpha + 1)  # the root mean squared distance
        cloud.line(x, [centre, y], SERIES[4], "typical distance from fair")
        cloud.handle(x, y, SERIES[4], "typical distance", move=spread_to, along="y")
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
                "Dice crowd the corners and edges: one face takes about 90%.", alpha=0.1
            ),
            "α = 1": Scene("Uniform: the dice spread evenly over the whole triangle."),
            "α = 26": Scene(
                "Every die is nearly fair. The average die was about fair all along.", alpha=26
            ),
        },
        title="Dice drawn from a Dirichlet distribution",
        question="The average die is always fair. Is a typical one?",
        formula=r"\theta \sim \mathrm{Dir}(\alpha, \alpha, \alpha)",
        description="300 draws from a Dirichlet as points in a triangle, and twelve of them as "
        "stacked bars. Small α sends them to the corners, large α to the centre.",
        start=start,
    )


@lru_cache(maxsize=2)
def _interval(belief: Beta) -> tuple[float, float]:
    return belief.interval()


def _shade_interval(panel: Panel, belief: Beta, style: Style) -> None:
    theta = np.unique(density_curve(belief)[0].clip(*_interval(belief)))
    panel.band(theta, 0, belief.pdf(theta), style.but(opacity=0.2), "95% interval")


def _interval_text(belief: Beta) -> str:
    return "{:.3f} to {:.3f}".format(*_interval(belief))


def _simulated_flips(seed: int) -> str:
    more = np.random.default_rng(seed).random(88) < TRUE_THETA
    return read_flips(LESSON_FLIPS) + "".join(np.where(more, "H", "T"))


_CORNERS = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])


def _to_plane(theta: Any) -> tuple[Floats, Floats]:
    """x and y of dice (..., 3): each is the average of the corners, weighted by its θ."""
    xy = theta @ _CORNERS
    return xy[..., 0], xy[..., 1]


def _rolls_near(total: int, x: float, y: float) -> dict[str, int]:
    """The counts with an MLE nearest to (x, y): of this total, or all that the sliders can hold."""
    theta = np.linalg.solve(np.vstack([_CORNERS.T, np.ones(3)]), [x, y, 1]).clip(0)
    exact = theta * min(total, int(_MOST_ROLLS * theta.sum() / theta.max())) / theta.sum()
    counts = exact.astype(int)
    counts[np.argsort(counts - exact, kind="stable")[: round(sum(exact - counts))]] += 1
    return dict(zip(("ones", "twos", "threes"), counts.tolist(), strict=True))


def _triangle_panel(title: str) -> Panel:
    return Panel(title=title, xlim=(-0.05, 1.05), ylim=(-0.14, 1.0), equal=True, bare=True)


def _outline_triangle(panel: Panel) -> None:
    x, y = _CORNERS[[0, 1, 2, 0]].T
    panel.line(x, y, GUIDE.but(dashes="-", width=1.5))
    panel.text(0.1, 0, "θ₁ = 1", side="below")
    panel.text(0.9, 0, "θ₂ = 1", side="below")
    panel.text(0.5, _CORNERS[2, 1], "θ₃ = 1", side="above")


# A square grid, its top edge squeezed into the triangle's top corner.
_ACROSS, _UP = np.meshgrid(np.linspace(0, 1, 61), np.linspace(0, 1, 61))
_GRID = np.stack([(1 - _UP) * (1 - _ACROSS), (1 - _UP) * _ACROSS, _UP], axis=-1)
_X, _Y = _to_plane(_GRID)
_LEVELS = [0.03, 0.2, 0.4, 0.6, 0.8]
