"""Demos for lesson 08: the learning rate, and minibatches."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers import datasets, optimizers
from mlreview_helpers._numerics.checks import Floats, Indices, as_number
from mlreview_helpers._numerics.linear_models import design_matrix
from mlreview_helpers.linear import Objective, fit_least_squares, fit_standardizer
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    choice,
    new_sample,
    place,
    slider,
    style,
)
from mlreview_helpers.live.style import DATA, ERROR, GUIDE, LABEL, MODEL, RED, SERIES, TRUTH, Style
from mlreview_helpers.optimizers import GradientDescent, minimize

from ..shared.own_data import names_or, own_points, weight_labels
from ..shared.plotting import positive_slider
from ..shared.regression import Bowl
from .landscapes import BOWL, CRAWL_LIMIT, TWO_WELLS, Landscape, long_run_behaviour
from .paths import CONTOUR, Point, draw_path, last_weight, round_off_noise, until_off_screen
from .user_rule import Rule

_COST = Style(style.BLACK, width=1.5)
_RULER_ENDS = (0.01, 10)
_SAMPLINGS = {"reshuffled": "reshuffle", "with replacement": "replacement", "sorted": "fixed"}


def learning_rate(minimum: float = 0, **start: Any) -> Demo:
    """The learning rate, from slow convergence to divergence

    `minimum` moves the cost sideways, so that the bowl is lowest at that weight.
    """
    minimum = as_number("minimum", minimum, at_least=-100, at_most=100)
    steps = 25
    landscapes = {"bowl": BOWL, "two wells": TWO_WELLS}
    grid = np.linspace(-2.2, 2.2, 161)
    shown = (minimum - 2.2, minimum + 2.2)
    cost_plot = Panel(xlabel="weight w", ylabel="cost J", xlim=shown, ylim=(0, 1))
    trace = Panel(xlabel="step", ylabel="weight w", xlim=(-0.6, steps + 0.6), ylim=shown)
    ruler = Panel(
        xlabel="learning rate × curvature, ηL",
        xlim=_RULER_ENDS,
        ylim=(0, 1),
        xscale="log",
        xticks=[0.01, 0.1, 1, 2, 10],
    )

    def draw(learning_rate: float, surface: str, curvature: float, w0: float) -> dict[str, Any]:
        landscape = landscapes[surface]
        descent = GradientDescent(learning_rate)
        run = minimize(lambda w: curvature * landscape.slope(w), w0 - minimum, descent, steps)
        behaviour, well = long_run_behaviour(landscape, curvature, learning_rate, w0 - minimum)
        color = RED if behaviour == "diverges" else MODEL.color
        run_style = MODEL.but(color=color, width=1.3, size=5)
        offsets = until_off_screen(run.path)
        w, cost = minimum + offsets, curvature * landscape.cost(offsets)

        cost_plot.set(ylim=(-0.06 * landscape.height, landscape.height))
        cost_plot.lines(minimum + grid, curvature * landscape.cost(grid), _COST)
        trace.hline([minimum + bottom.w for bottom in landscape.wells], GUIDE)
        for panel, x, y in ((cost_plot, w, cost), (trace, range(len(w)), w)):
            panel.line(x, y, run_style)
            panel.points(x, y, run_style)
            panel.points(x[0], y[0], DATA.but(size=6))
        cost_plot.handle("w0", cost[0], DATA)
        trace.handle(0, "w0", DATA)
        eta_L = learning_rate * curvature
        limits = _draw_regimes(ruler, landscape) / curvature
        ends = [-0.5 - 0.2 * len(limits), len(limits)]

        def set_rate(product: float, _: float) -> dict[str, float]:
            return {"learning_rate": product / curvature}

        ruler.vline(eta_L, MODEL.but(width=1.5))
        ruler.handle(eta_L, ends[0], MODEL, "ηL", move=set_rate, along="x", grip=(eta_L, ends))

        if landscape is BOWL:
            theory = {"limit 2/L": limits[0], "factor 1 − ηL": 1 - eta_L}
        else:
            theory = {"limit 2/L, deep": limits[0], "limit 2/L, shallow": limits[1]}
        return {
            "behaviour": behaviour,
            **theory,
            f"w at step {steps}": last_weight(run, steps, minimum),
            "settles in": "no minimum" if well is None else f"the {well.name}",
        }

    low, high = minimum - 2, minimum + 2
    accepts = minimum - 10, minimum + 10
    return Demo(
        [[cost_plot, trace]] * 5 + [[ruler, ruler]] * 2,
        draw,
        controls={
            "learning_rate": positive_slider("learning rate η", 0.83, 0.01, 10, 40),
            "surface": choice("cost", list(landscapes)),
            "curvature": slider("curvature L", 2, 0.5, 4, step=0.1, accepts=(0.001, 1000)),
            "w0": slider("starting w", minimum - 1.8, low, high, step=0.01, accepts=accepts),
        },
        scenes={
            "crawl": Scene(
                "Each step covers 4% of the remaining distance. After 25 steps, "
                "over a third of the distance is left.",
                learning_rate=0.02,
            ),
            "oscillate": Scene(
                "Between 1/L and 2/L each step crosses the minimum, but ends closer to it."
            ),
            "diverge": Scene(
                "With η only 5% above the limit 2/L = 1, each step increases the distance from the "
                "minimum by 10%.",
                learning_rate=1.05,
                w0=-0.3,
            ),
            "wrong well": Scene(
                "Small steps converge to the local minimum, and never reach the global minimum.",
                learning_rate=0.1,
                surface="two wells",
            ),
            "lucky leap": Scene(
                "From the same start, a larger η crosses the maximum and converges to the global "
                "minimum.",
                learning_rate=0.9,
                surface="two wells",
            ),
        },
        question="How large can the learning rate be before gradient descent diverges?",
        formula=r"w \leftarrow w - \eta \, J'(w), \qquad \eta < 2/L",
        answer=Answer(axes=[ruler], given=["behaviour"], formula=True, scene="diverge"),
        description="Gradient descent on a cost curve, from a start that you can drag, beside the "
        "weight at each step. Below, a scale shows for which products of learning rate and "
        "curvature descent converges slowly, converges quickly, oscillates or is unstable.",
        start=start,
        own_data=minimum != 0,
    )


def minibatch_sampling(
    x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """Batch size, and three ways to draw the batches

    Fits a line to x (N,) and y (N,), or else to diabetes progression against body mass index.
    Both are standardised, and the cost is divided by N.
    """
    own = own_points(x, y)
    [slope_label], [target] = weight_labels(x, "slope w"), names_or(y, "")
    data = datasets.diabetes()
    table = np.column_stack(own or (data.X[:, data.feature_names.index("bmi")], data.y))
    table = fit_standardizer(table).transform(table)
    x, y = table[np.argsort(table[:, 1], kind="stable")].T
    best = fit_least_squares(x, y).parameters
    n = len(y)
    A = design_matrix(x)
    bowl = Bowl(best, Objective(x, y).hessian() / n)
    steps = 100
    contours = bowl.contours(np.arange(0.2, 1.5, 0.2) ** 2 / 2)

    plane = Panel(
        title=target and f"a line for {target}",
        xlabel="intercept b",
        ylabel=slope_label,
        xlim=(best[0] - 1, best[0] + 1),
        ylim=(best[1] - 1, best[1] + 1),
        equal=True,
        width=0.8,
    )
    costs = Panel(
        xlabel="step",
        ylabel="cost above its minimum",
        xlim=(0, steps),
        ylim=(1e-6, 3),
        yscale="log",
    )

    def descend(descent: Rule, origin: Floats, rows: Indices) -> list[Floats]:
        """The paths of several runs, taken side by side on the batches `rows` (steps, runs, B)."""
        _, runs, size = rows.shape
        batches = zip(A[rows], y[rows, None], strict=True)

        def gradients(w: Floats) -> Floats:
            A_batch, y_batch = next(batches)
            return A_batch.mT @ (A_batch @ w - y_batch) / size

        all_runs = minimize(gradients, [origin[:, None]] * runs, descent, steps)
        if len(all_runs.path) <= steps and runs > 1:  # One that blew up must not stop the others.
            return [descend(descent, origin, rows[:, [run]])[0] for run in range(runs)]
        return list(all_runs.path[..., 0].swapaxes(0, 1))

    def draw(
        batch_size: int, learning_rate: float, sampling: str, seed: int, origin: Point
    ) -> dict[str, Any]:
        plane.lines(*contours, CONTOUR)
        descent = GradientDescent(learning_rate)
        exact = bowl.cost(minimize(bowl.gradient, origin, descent, steps).path)
        costs.line(range(len(exact)), exact, TRUTH, "all the data")
        readout: dict[str, Any] = {"epochs": f"{steps * batch_size / n:.1f}"}
        readout["mean excess in"] = f"steps {steps // 2 + 1}–{steps}"
        rows = [_equal_batches(n, batch_size, steps, way, seed) for way in _SAMPLINGS.values()]
        paths = descend(descent, np.array(origin), np.stack(rows, axis=1))
        for name, path, line_style in zip(_SAMPLINGS, paths, SERIES, strict=False):
            excess = bowl.cost(path)
            costs.line(range(len(excess)), excess, line_style.but(width=1.5), name)
            readout[name] = "diverges"
            if excess[-1] < 1e6:
                readout[name] = round_off_noise(excess[steps // 2 + 1 :].mean())
            if name == sampling:
                draw_path(plane, path, line_style)
        plane.points(best[0], best[1], TRUTH)
        plane.points(*origin, DATA.but(size=6))
        plane.handle(*origin, DATA, "start", move=lambda b, w: {"origin": (b, w)})
        return readout

    return Demo(
        [plane, costs],
        draw,
        controls={
            "batch_size": slider("batch size B", 34, 1, 128, accepts=(1, 500)),
            "learning_rate": positive_slider("learning rate η", 0.1, 0.01, 0.5),
            "sampling": choice("path to show", list(_SAMPLINGS)),
            "seed": new_sample(),
            "origin": place("start", best[0] - 0.8, best[1] - 0.7),
        },
        scenes={
            "reshuffled": Scene(
                "The errors of one epoch nearly cancel, so reshuffling ends closest of the three."
            ).for_any_data(),
            "sorted": Scene(
                "Low targets come first and high targets last, "
                "so the path repeats the same loop in every epoch.",
                sampling="sorted",
            ).for_any_data(),
            "one at a time": Scene(
                "SGD gets close to the minimum within a quarter of an epoch, "
                "and then moves randomly around it.",
                batch_size=1,
            ).for_any_data(),
            "larger steps": Scene(
                "With four times the learning rate, all three stay further from the minimum.",
                learning_rate=0.4,
            ).for_any_data(),
        },
        question="Does it matter if the examples come sorted by their target, and not reshuffled?",
        formula=r"w \leftarrow w - \frac{\eta}{B} \sum_{n \in \mathrm{batch}} \nabla \ell_n(w)",
        answer=Answer("with replacement", "sorted", given=["epochs"], scene="sorted"),
        description="Minibatch descent over the contours of a line's cost, from a start that you "
        "can drag, beside the cost at each step for reshuffled, redrawn and sorted batches.",
        start=start,
        own_data=own is not None,
    )


def _draw_regimes(ruler: Panel, landscape: Landscape) -> Floats:
    """Mark what theory says of each ηL, a row for each well, and return the limits on ηL."""
    curvatures = np.array([well.curvature for well in landscape.wells])
    limits, rows = optimizers.stability_limit(curvatures), np.arange(len(curvatures))
    names = [well.name.removesuffix(" well") for well in landscape.wells]
    ruler.set(ylim=(len(rows) - 0.5, -0.5 - 0.4 * len(rows)))
    ruler.set(yticks=dict(zip(rows, names, strict=True)))
    ends = [np.full(len(rows), end) for end in _RULER_ENDS]
    edges = [ends[0], CRAWL_LIMIT / curvatures, 1 / curvatures, limits, ends[1]]
    last = "diverges" if landscape is BOWL else "unstable"
    regimes = "crawls", "converges", "oscillates", last
    colors = style.GREY, style.GREEN, style.ORANGE, RED
    for regime, color, low, high in zip(regimes, colors, edges, edges[1:], strict=False):
        corners = np.column_stack([low, low, high, high])
        heights = rows[:, None] + np.array([-0.5, 0.5, 0.5, -0.5])
        ruler.polygon(corners, heights, Style(color, opacity=0.3))
        if regime == last:  # Once, since on a phone a lower row has no room for it.
            ruler.text(high[0], 0, regime, LABEL.but(size=8.5), side="left", gap=1)
            continue
        for row, middle in enumerate(np.sqrt(low * high)):
            ruler.text(middle, row, regime, LABEL.but(size=8.5))
    ruler.segments((limits, rows - 0.5), (limits, rows + 0.5), ERROR.but(width=1.5))
    return limits


@lru_cache(maxsize=6)
def _equal_batches(n: int, size: int, steps: int, sampling: str, seed: int) -> Indices:
    """Rows (steps, size). Batches run on into the next epoch, as a short one would be noisier."""
    epochs = optimizers.minibatches(n, n, math.ceil(steps * size / n), sampling, seed)
    return np.concatenate(epochs)[: steps * size].reshape(steps, size)
