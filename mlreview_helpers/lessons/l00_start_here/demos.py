"""The demo for lesson 00: a first slider."""

from typing import Any

import numpy as np

from mlreview_helpers.live import Answer, Demo, Panel, Scene, log_slider, new_sample, slider
from mlreview_helpers.live.style import LIKELIHOOD, TRUTH


def share_of_heads(**start: Any) -> Demo:
    """Estimating a coin by counting"""
    plot = Panel(
        xlabel="number of flips",
        ylabel="share of heads",
        xlim=(1, 2),
        ylim=(-0.04, 1.04),
        xscale="log",
    )

    def draw(flips: int, theta: float, sample: int) -> dict[str, Any]:
        heads = np.cumsum(np.random.default_rng(sample).random(flips) < theta)
        counts = np.unique(np.geomspace(1, flips, 1000).round().astype(int))
        shares = heads[counts - 1] / counts
        ends = (0.9, 1.1 * max(flips, 1000))
        plot.set(xlim=ends)
        plot.hline(theta, TRUTH, "true probability θ")
        plot.line(counts, shares, LIKELIHOOD.but(dashes="-"), "share of heads so far")
        plot.points(flips, shares[-1], LIKELIHOOD.but(size=9))
        plot.handle("flips", shares[-1], LIKELIHOOD)
        plot.handle(1.4, "theta", TRUTH, grip=(ends, theta))
        return {
            "flips": flips,
            "heads": heads[-1],
            "share of heads": shares[-1],
            "distance from θ": abs(shares[-1] - theta),
        }

    return Demo(
        plot,
        draw,
        controls={
            "flips": log_slider("flips N", 30, 1, 1000, accepts=(1, 100_000), whole=True),
            "theta": slider("true probability θ", 0.7, 0, 1, step=0.01),
            "sample": new_sample(),
        },
        scenes={
            "three flips": Scene(
                "Three heads in three: the count says 1, and is far off.", flips=3
            ),
            "a thousand flips": Scene(
                "The share has settled within 0.05 of the truth.", flips=1000
            ),
        },
        question="How close to θ will the share of heads be after 1,000 flips?",
        formula=r"\text{share of heads} = h / N",
        answer=Answer(given=["flips", "heads", "share of heads"], scene="a thousand flips"),
        description="The share of heads against the number of flips. It swings widely at first "
        "and then settles near the true probability.",
        start=start,
    )
