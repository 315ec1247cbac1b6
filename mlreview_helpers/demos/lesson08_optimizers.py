"""Demos for lesson 08: the learning rate, minibatches, momentum and RMSprop."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import datasets
from .._numerics.checks import Floats, Indices
from .._numerics.linear_models import design_matrix
from ..linear import Objective, fit_least_squares, fit_standardizer
from ..live import Demo, Panel, Scene, choice, log_slider, new_sample, slider
from ..live.style import (
    BLACK,
    BLUE,
    DATA,
    ERROR,
    GREEN,
    GREY,
    GUIDE,
    LABEL,
    MODEL,
    ORANGE,
    RED,
    SERIES,
    SKY,
    TRUTH,
    Style,
)
from ..optimizers import (
    GradientDescent,
    Momentum,
    RMSprop,
    Run,
    convergence_rate,
    minibatches,
    minimize,
    stability_limit,
)
from ._support.landscapes import BOWL, CRAWL, TWO_WELLS, Landscape, long_run_behaviour, valley
from ._support.own_data import own_points
from ._support.own_rule import Rule, check_rule, run_own_rule
from ._support.regression import Bowl

_CONTOUR = Style(GREY, width=0.7, opacity=0.55)
_RULER_ENDS = (0.0093, 10.7)
_SAMPLINGS = {"reshuffled": "reshuffle", "with replacement": "replacement", "sorted": "fixed"}


def learning_rate(**start: Any) -> Demo:
    """The learning rate, from crawling to divergence"""
    steps, landscapes = 25, {"bowl": BOWL, "two wells": TWO_WELLS}
    grid = np.linspace(-2.2, 2.2, 161)
    hill = Panel(xlabel="weight w", ylabel="cost J", xlim=(-2.2, 2.2), ylim=(0, 1))
    trace = Panel(xlabel="step", ylabel="weight w", xlim=(-0.6, steps + 0.6), ylim=(-2.2, 2.2))
    ruler = Panel(
        xlabel="learning rate × curvature, ηL",
        xlim=_RULER_ENDS,
        ylim=(0, 1),
        xscale="log",
        xticks={0.01: "≤ 0.01", 0.1: "0.1", 1: "1", 2: "2", 10: "≥ 10"},
    )

    def draw(learning_rate: float, surface: str, curvature: float, w0: float) -> dict[str, Any]:
        # A browser's −0.2 is not quite the hilltop.
        landscape, w0 = landscapes[surface], round(w0, 9)
        descent = GradientDescent(learning_rate)
        run = minimize(lambda w: curvature * landscape.slope(w), w0, descent, steps)
        behaviour, well = long_run_behaviour(landscape, curvature, learning_rate, w0)
        look = MODEL.but(color=RED if behaviour == "diverges" else BLUE, width=1.3, size=5)
        w = _until_off_screen(run.path)

        hill.set(ylim=(-0.06 * landscape.height, landscape.height))
        hill.line(grid, curvature * landscape.cost(grid), Style(BLACK, width=1.5))
        trace.hline([one.place for one in landscape.wells], GUIDE)
        for panel, x, y in ((hill, w, curvature * landscape.cost(w)), (trace, range(len(w)), w)):
            panel.line(x, y, look)
            panel.points(x, y, look)
            panel.points(x[0], y[0], DATA.but(size=9, hollow=True))
        limits = _draw_regimes(ruler, landscape) / curvature
        here = np.clip(learning_rate * curvature, 0.01, 10)
        ruler.vline(here, Style(BLUE, width=1, opacity=0.6))
        ruler.points(here, -0.5 - 0.2 * len(limits), Style(BLUE, marker="v", size=11))

        if landscape is BOWL:
            theory = {"limit 2/L": limits[0], "factor 1 − ηL": 1 - learning_rate * curvature}
        else:
            theory = {"limit 2/L, deep": limits[0], "limit 2/L, shallow": limits[1]}
        return {
            "behaviour": behaviour,
            **theory,
            f"w at step {steps}": "beyond 10¹²"
            if run.diverged
            else _without_rounding(run.path[-1]),
            "settles in": "no minimum" if well is None else f"the {well.name}",
        }

    return Demo(
        [[hill, trace]] * 3 + [[ruler, ruler]],
        draw,
        controls={
            # Starting on a stop keeps the limit, η = 1, among the stops.
            "learning_rate": log_slider(
                "learning rate η", 10**-0.08, 0.01, 10, steps_per_decade=50
            ),
            "surface": choice("cost", list(landscapes)),
            "curvature": slider("curvature L", 2, 0.5, 4, step=0.1),
            "w0": slider("starting w", -1.8, -2, 2, step=0.05),
        },
        scenes={
            "crawl": Scene(
                "Each step covers 4% of the way. After 25 steps, over a third of it is still left.",
                learning_rate=0.02,
            ),
            "oscillate": Scene(
                "Between 1/L and 2/L every step overshoots, but lands closer than it began."
            ),
            "diverge": Scene(
                "Just 5% past the limit 2/L = 1, every step lands 10% further out than it began.",
                learning_rate=1.05,
                w0=-0.3,
            ),
            "wrong well": Scene(
                "Small steps settle in the shallow well, and never learn of the deep one.",
                learning_rate=0.1,
                surface="two wells",
            ),
            "lucky leap": Scene(
                "From the same start, a larger η clears the hill and settles in the deep well.",
                learning_rate=0.9,
                surface="two wells",
            ),
        },
        title="The learning rate, from crawling to divergence",
        question="How large can the learning rate be before descent starts to climb?",
        formula=r"w \leftarrow w - \eta \, J'(w), \qquad \eta < 2/L",
        description="The steps of gradient descent on a cost curve, beside the weight at each "
        "step. Below, a ruler shows for which products of learning rate and curvature "
        "descent crawls, converges, oscillates or is unstable.",
        start=start,
    )


def minibatch_sampling(
    x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """Batch size, and three ways to draw the batches

    Fits a line to x (N,) and y (N,), or else to diabetes progression against body mass index.
    Both are standardised, and the cost is divided by N.
    """
    own = own_points(x, y)
    table = np.column_stack(own or _diabetes_against_bmi())
    table = fit_standardizer(table).transform(table)
    x, y = table[np.argsort(table[:, 1], kind="stable")].T
    best, n = fit_least_squares(x, y).parameters, len(y)
    A, bowl = design_matrix(x), Bowl(best, Objective(x, y).hessian() / n)
    steps, first = 100, best + np.array([-0.8, -0.7])
    rings = bowl.contours(np.arange(0.2, 1.5, 0.2) ** 2 / 2)

    plane = Panel(
        xlabel="intercept b",
        ylabel="slope w",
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

    def descend(descent: Rule, rows: Indices) -> list[Floats]:
        """The paths of several runs, taken side by side on the batches `rows` (steps, runs, B)."""
        _, runs, size = rows.shape
        batches = zip(A[rows], y[rows, None], strict=True)

        def gradients(w: Floats) -> Floats:
            return Objective.loss_gradient(w, *next(batches)) / size

        together = minimize(gradients, [first[:, None]] * runs, descent, steps)
        if together.diverged and runs > 1:  # The one that blew up must not stop the others.
            return [descend(descent, rows[:, [run]])[0] for run in range(runs)]
        return list(together.path[..., 0].swapaxes(0, 1))

    def draw(batch_size: int, learning_rate: float, sampling: str, seed: int) -> dict[str, Any]:
        plane.lines(*rings, _CONTOUR)
        descent = GradientDescent(learning_rate)
        exact = bowl.rise(minimize(bowl.gradient, first, descent, steps).path)
        costs.line(range(len(exact)), exact, TRUTH, "all the data")
        readout: dict[str, Any] = {"epochs": f"{steps * batch_size / n:.1f}"}
        readout["mean excess in"] = f"steps {steps // 2 + 1}–{steps}"
        rows = [_equal_batches(n, batch_size, steps, way, seed) for way in _SAMPLINGS.values()]
        paths = descend(descent, np.stack(rows, axis=1))
        for name, path, look in zip(_SAMPLINGS, paths, SERIES, strict=False):
            above = bowl.rise(path)
            costs.line(range(len(above)), above, look.but(width=1.5), name)
            readout[name] = (
                _without_rounding(above[steps // 2 + 1 :].mean()) if above[-1] < 1e6 else "diverges"
            )
            if name == sampling:
                _draw_path(plane, path, look)
        plane.points(best[0], best[1], TRUTH)
        return readout

    return Demo(
        [plane, costs],
        draw,
        controls={
            "batch_size": slider("batch size B", 34, 1, 128),
            "learning_rate": log_slider("learning rate η", 0.1, 0.01, 0.5),
            "sampling": choice("path to show", list(_SAMPLINGS)),
            "seed": new_sample(),
        },
        scenes={
            "reshuffled": Scene(
                "The errors of one epoch nearly cancel, so reshuffling ends closest of the three."
            ),
            "sorted": Scene(
                "Low targets, then high ones: the path goes round the same loop in every epoch.",
                sampling="sorted",
            ),
            "one at a time": Scene(
                "Single random examples get close within a quarter of an epoch, and then wander.",
                batch_size=1,
            ),
            "larger steps": Scene(
                "With four times the learning rate, all three stay further from the minimum.",
                learning_rate=0.4,
            ),
        },
        title="Batch size, and three ways to draw the batches",
        question="Does it matter in which order the examples come?",
        formula=r"w \leftarrow w - \frac{\eta}{B} \sum_{n \in \mathrm{batch}} \nabla \ell_n(w)",
        description="The path of minibatch descent over the contours of a line's cost, beside the "
        "cost at each step for reshuffled, redrawn and sorted batches.",
        start=start,
        own_data=own is not None,
    )


def momentum_stability(**start: Any) -> Demo:
    """Where momentum is stable"""
    steps = 60
    etas, betas = np.geomspace(0.02, 200, 400), np.linspace(0, 0.97, 195)
    speed = 1 - convergence_rate(etas, 1, betas[:, None])
    chart = Panel(
        xlabel="learning rate η",
        ylabel="momentum β",
        title="darker is faster",
        xlim=(etas[0], etas[-1]),
        ylim=(-0.03, betas[-1]),
        xscale="log",
    )
    trace = Panel(
        xlabel="step",
        ylabel="weight w",
        title="on J = w²/2, where L = 1",
        xlim=(-1, steps + 1),
        ylim=(-3, 3),
    )

    def draw(learning_rate: float, beta: float) -> dict[str, Any]:
        chart.shades(etas, betas, speed, [0, 0.03, 0.1, 0.2, 0.35, 0.55], MODEL.but(color=SKY))
        chart.line(stability_limit(1, betas), betas, ERROR.but(width=2), "stability limit")
        chart.text(35, 0.3, "diverges", LABEL.but(color=RED))
        chart.points(learning_rate, beta, DATA.but(size=10), "your η and β")
        trace.hline(0, GUIDE)
        run = minimize(BOWL.slope, 1, Momentum(learning_rate, beta), steps)
        without_momentum = minimize(BOWL.slope, 1, GradientDescent(learning_rate), steps)
        for path, look, label in (
            (without_momentum.path, Style(ORANGE, "--", width=1.2), "β = 0"),
            (run.path, MODEL.but(width=1.8), "momentum"),
        ):
            w = _until_off_screen(path)
            trace.line(range(len(w)), w, look, label)
        rate = round(float(convergence_rate(learning_rate, 1, beta)), 9)
        return {
            "behaviour": "converges" if rate < 1 else "diverges" if rate > 1 else "at the limit",
            "limit on η": stability_limit(1, beta),
            "factor per step": rate,
            "factor with β = 0": _without_rounding(convergence_rate(learning_rate, 1)),
            f"w at step {steps}": "beyond 10¹²"
            if run.diverged
            else _without_rounding(run.path[-1]),
        }

    return Demo(
        [chart, trace],
        draw,
        controls={
            "learning_rate": log_slider("learning rate η", 3, 0.03, 150, steps_per_decade=40),
            "beta": slider("momentum β", 0.8, 0, 0.95, step=0.01),
        },
        scenes={
            "past 2/L": Scene(
                "At η = 3 plain descent doubles its error at each step. With β = 0.8 it converges."
            ),
            "twice the rate": Scene(
                "Twice the η swings faster, but fades by the same factor per step: √β.",
                learning_rate=6,
            ),
            "small steps": Scene(
                "At a small η, β = 0.5 changes little: the gradients it averages are all alike.",
                learning_rate=0.1,
                beta=0.5,
            ),
            "too much": Scene(
                "With β = 0.9 the weight swings past the minimum, and is slower than with β = 0.",
                learning_rate=0.1,
                beta=0.9,
            ),
            "over the edge": Scene(
                "For β = 0.2 the limit is 2 × 1.2 / 0.8 = 3. At η = 3.01 the swings grow.",
                learning_rate=3.01,
                beta=0.2,
            ),
        },
        title="Where momentum is stable",
        question="Can momentum converge with a learning rate at which plain descent blows up?",
        formula=r"\eta (1 - \beta) L < 2 (1 + \beta)",
        description="A map of the speed of convergence over learning rate and momentum, with the "
        "stability limit, beside the weight at each step with and without momentum.",
        start=start,
    )


def optimizer_race(rule: Rule | None = None, **start: Any) -> Demo:
    """A race down a narrow valley

    `rule(w, gradient, state)` joins as a fourth runner. It returns the next `(w, state)`, and
    `state` is 0.0 on the first step. `w` and `gradient` have shape (2,).
    """
    if rule is not None:
        check_rule(rule)
    steps, finish = 200, 0.01
    plane = Panel(
        xlabel="w₁", ylabel="w₂", xlim=(-2.7, 2.7), ylim=(-2.7, 2.7), equal=True, width=0.8
    )
    costs = Panel(xlabel="step", ylabel="cost J", xlim=(-4, steps), ylim=(1e-4, 1e4), yscale="log")

    @lru_cache(maxsize=16)
    def built_in(optimizer: Rule, curvature: float, angle: int) -> Run:
        bowl, first = valley(curvature, angle)
        return minimize(bowl.gradient, first, optimizer, steps)

    @lru_cache(maxsize=4)
    def own(curvature: float, angle: int) -> tuple[Run, str]:
        assert rule is not None
        bowl, first = valley(curvature, angle)
        return run_own_rule(bowl.gradient, first, rule, steps)

    def draw(
        descent_rate: float,
        momentum_rate: float,
        beta: float,
        rmsprop_rate: float,
        curvature: float,
        angle: int,
    ) -> dict[str, Any]:
        optimizers: dict[str, Rule] = {
            "descent": GradientDescent(descent_rate),
            "momentum": Momentum(momentum_rate, beta),
            "RMSprop": RMSprop(rmsprop_rate),
        }
        runs = {name: built_in(one, curvature, angle) for name, one in optimizers.items()}
        # Theory knows of a blow-up that is too slow to show within the race.
        verdicts = {
            name: "diverges"
            for name, eta, memory in (
                ("descent", descent_rate, 0),
                ("momentum", momentum_rate, beta),
            )
            if round(float(convergence_rate(eta, curvature, memory)), 9) > 1
        }
        if rule is not None:
            runs["your rule"], verdicts["your rule"] = own(curvature, angle)

        bowl, _ = valley(curvature, angle)
        plane.lines(*bowl.contours(np.arange(1, 13) ** 3.4 / 2), _CONTOUR)
        costs.hline(finish, GUIDE, "finish line")
        readout: dict[str, Any] = {"descent's limit 2/L": stability_limit(curvature)}
        for (name, run), look in zip(runs.items(), SERIES, strict=False):
            cost = bowl.rise(run.path)
            _draw_path(plane, run.path, look)
            costs.line(range(len(cost)), cost, look.but(width=1.8), name)
            readout[name] = verdicts.get(name) or _race_result(cost, finish, run.diverged)
        plane.points(bowl.minimum[0], bowl.minimum[1], TRUTH)
        return readout

    return Demo(
        [plane, costs],
        draw,
        controls={
            "descent_rate": log_slider("descent's η", 0.018, 0.001, 1, steps_per_decade=40),
            "rmsprop_rate": log_slider("RMSprop's η", 0.1, 0.001, 1),
            "momentum_rate": log_slider("momentum's η", 0.1, 0.001, 10),
            "beta": slider("momentum β", 0.8, 0, 0.99, step=0.01),
            "curvature": log_slider("curvature L", 100, 1, 1000),
            "angle": slider("valley's angle °", 0, 0, 90),
        },
        scenes={
            "along an axis": Scene(
                "Descent zigzags, then crawls. Momentum and RMSprop both finish far sooner."
            ),
            "turned by 45°": Scene(
                "Descent and momentum finish just as before. RMSprop now never reaches the line.",
                angle=45,
            ),
            "steeper walls": Scene(
                "With L = 1000 descent and momentum blow up. RMSprop finishes at the same step.",
                curvature=1000,
            ),
            "round bowl": Scene(
                "Equal curvatures leave nothing to mend: descent with η = 1 needs one step.",
                curvature=1,
                descent_rate=1,
            ),
        },
        title="A race down a narrow valley",
        question="Which optimizer notices when the valley is turned?",
        formula=r"J = \tfrac{1}{2} (\mathrm{along}^2 + L \cdot \mathrm{across}^2)",
        description="The paths of gradient descent, momentum and RMSprop over the contours of a "
        "narrow valley, beside their costs at each step on a log scale.",
        start=start,
    )


def _draw_regimes(ruler: Panel, landscape: Landscape) -> Floats:
    """Mark what theory says of each ηL, a row for each well, and return the limits on ηL."""
    curvatures = np.array([well.curvature for well in landscape.wells])
    limits, rows = stability_limit(curvatures), np.arange(len(curvatures))
    names = [well.name.removesuffix(" well") for well in landscape.wells]
    ruler.set(ylim=(len(rows) - 0.5, -0.5 - 0.4 * len(rows)))
    ruler.set(yticks=dict(zip(rows, names, strict=True)))
    ends = [np.full(len(rows), end) for end in _RULER_ENDS]
    edges = [ends[0], CRAWL / curvatures, 1 / curvatures, limits, ends[1]]
    last = "diverges" if landscape is BOWL else "unstable"
    regimes = {"crawls": GREY, "converges": GREEN, "oscillates": ORANGE, last: RED}
    for (words, color), low, high in zip(regimes.items(), edges, edges[1:], strict=False):
        corners = np.column_stack([low, low, high, high])
        heights = rows[:, None] + np.array([-0.5, 0.5, 0.5, -0.5])
        ruler.polygon(corners, heights, Style(color, opacity=0.3))
        for row in rows.tolist():
            ruler.text(np.sqrt(low * high)[row], row, words, LABEL.but(size=8.5))
    ruler.segments((limits, rows - 0.5), (limits, rows + 0.5), ERROR.but(width=1.5))
    return limits


def _draw_path(plane: Panel, path: Floats, look: Style) -> None:
    """Without dashes, which would hide a zigzag."""
    x, y = _until_off_screen(path).T
    plane.line(x, y, look.but(dashes="-", width=1.2))


def _until_off_screen(path: Floats, reach: float = 10) -> Floats:
    """The path up to its first point beyond `reach`. Later steps would scribble over the panel."""
    lost = np.flatnonzero(np.abs(path).reshape(len(path), -1).max(axis=1) > reach)
    return path[: lost[0] + 1] if len(lost) else path


def _without_rounding(value: float | Floats) -> float:
    """Zero for what is only rounding error."""
    return round(float(value), 12) + 0.0


def _diabetes_against_bmi() -> tuple[Floats, Floats]:
    data = datasets.diabetes()
    return data.X[:, data.feature_names.index("bmi")], data.y


@lru_cache(maxsize=6)
def _equal_batches(n: int, size: int, steps: int, sampling: str, seed: int) -> Indices:
    """Rows (steps, size). Batches run on into the next epoch, as a short one would be noisier."""
    epochs = minibatches(n, n, -(-steps * size // n), sampling, seed)
    return np.concatenate(epochs)[: steps * size].reshape(steps, size)


def _race_result(cost: Floats, finish: float, diverged: bool) -> str:
    if diverged:
        return "diverges"
    if cost[-1] > cost[0]:
        return "ends above its start"
    across = np.flatnonzero(cost < finish)
    return f"finishes at step {across[0]}" if len(across) else "does not finish"
