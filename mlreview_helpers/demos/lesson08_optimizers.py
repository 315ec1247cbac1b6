"""Demos for lesson 08: the learning rate, minibatches, momentum and RMSprop."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import datasets, optimizers
from .._numerics.checks import Floats, Indices
from .._numerics.linear_models import design_matrix
from ..linear import Objective, fit_least_squares, fit_standardizer
from ..live import Demo, Panel, Scene, choice, log_slider, new_sample, place, slider, style
from ..live.style import DATA, ERROR, GUIDE, LABEL, MODEL, RED, SERIES, TRUTH, Style
from ..optimizers import GradientDescent, Momentum, RMSprop, Run, minimize
from ._support.landscapes import BOWL, CRAWL, STUCK, TWO_WELLS, Landscape, long_run_behaviour
from ._support.own_data import own_points
from ._support.own_rule import Rule, check_rule, run_own_rule
from ._support.regression import Bowl

Place = tuple[float, float]

_CONTOUR = Style(style.GREY, width=0.7, opacity=0.55)
_RULER_ENDS, _ANY_RATE = (0.01, 10), (1e-6, 1e6)
_VALLEY_MINIMUM = (2, 0)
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
        xticks=[0.01, 0.1, 1, 2, 10],
    )

    def draw(learning_rate: float, surface: str, curvature: float, w0: float) -> dict[str, Any]:
        landscape, descent = landscapes[surface], GradientDescent(learning_rate)
        run = minimize(lambda w: curvature * landscape.slope(w), w0, descent, steps)
        behaviour, well = long_run_behaviour(landscape, curvature, learning_rate, w0)
        look = MODEL.but(color=RED if behaviour == "diverges" else style.BLUE, width=1.3, size=5)
        w = _until_off_screen(run.path)

        hill.set(ylim=(-0.06 * landscape.height, landscape.height))
        hill.lines(grid, curvature * landscape.cost(grid), Style(style.BLACK, width=1.5))
        trace.hline([one.place for one in landscape.wells], GUIDE)
        cost = curvature * landscape.cost(w)
        for panel, x, y in ((hill, w, cost), (trace, range(len(w)), w)):
            panel.line(x, y, look)
            panel.points(x, y, look)
            panel.points(x[0], y[0], DATA.but(size=6))
        hill.handle("w0", cost[0], DATA)
        trace.handle(0, "w0", DATA)
        here, limits = learning_rate * curvature, _draw_regimes(ruler, landscape) / curvature
        ends = [-0.5 - 0.2 * len(limits), len(limits)]

        def to_rate(product: float, _: float) -> dict[str, float]:
            return {"learning_rate": product / curvature}

        ruler.vline(here, MODEL.but(width=1.5))
        ruler.handle(here, ends[0], MODEL, "ηL", move=to_rate, along="x", grip=(here, ends))

        if landscape is BOWL:
            theory = {"limit 2/L": limits[0], "factor 1 − ηL": 1 - here}
        else:
            theory = {"limit 2/L, deep": limits[0], "limit 2/L, shallow": limits[1]}
        return {
            "behaviour": behaviour,
            **theory,
            f"w at step {steps}": _last_weight(run, steps),
            "settles in": "no minimum" if well is None else f"the {well.name}",
        }

    return Demo(
        [[hill, trace]] * 5 + [[ruler, ruler]] * 2,
        draw,
        controls={
            "learning_rate": log_slider("learning rate η", 0.83, 0.01, 10, 40, accepts=_ANY_RATE),
            "surface": choice("cost", list(landscapes)),
            "curvature": slider("curvature L", 2, 0.5, 4, step=0.1, accepts=(0.001, 1000)),
            "w0": slider("starting w", -1.8, -2, 2, step=0.01, accepts=(-10, 10)),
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
        description="Gradient descent on a cost curve, from a start that you can drag, beside the "
        "weight at each step. Below, a ruler shows for which products of learning rate and "
        "curvature descent crawls, converges, oscillates or is unstable.",
        start=start,
    )


def minibatch_sampling(
    x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """Batch size, and three ways to draw the batches

    Fits a line to x (N,) and y (N,), or else to diabetes progression against body mass index.
    Both are standardised, and the cost is divided by N.
    """
    own, data = own_points(x, y), datasets.diabetes()
    table = np.column_stack(own or (data.X[:, data.feature_names.index("bmi")], data.y))
    table = fit_standardizer(table).transform(table)
    x, y = table[np.argsort(table[:, 1], kind="stable")].T
    best, n = fit_least_squares(x, y).parameters, len(y)
    A, bowl = design_matrix(x), Bowl(best, Objective(x, y).hessian() / n)
    steps, rings = 100, bowl.contours(np.arange(0.2, 1.5, 0.2) ** 2 / 2)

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

    def descend(descent: Rule, origin: Floats, rows: Indices) -> list[Floats]:
        """The paths of several runs, taken side by side on the batches `rows` (steps, runs, B)."""
        _, runs, size = rows.shape
        batches = zip(A[rows], y[rows, None], strict=True)

        def gradients(w: Floats) -> Floats:
            return Objective.loss_gradient(w, *next(batches)) / size

        together = minimize(gradients, [origin[:, None]] * runs, descent, steps)
        if len(together.path) <= steps and runs > 1:  # One that blew up must not stop the others.
            return [descend(descent, origin, rows[:, [run]])[0] for run in range(runs)]
        return list(together.path[..., 0].swapaxes(0, 1))

    def draw(
        batch_size: int, learning_rate: float, sampling: str, seed: int, origin: Place
    ) -> dict[str, Any]:
        plane.lines(*rings, _CONTOUR)
        descent = GradientDescent(learning_rate)
        exact = bowl.rise(minimize(bowl.gradient, origin, descent, steps).path)
        costs.line(range(len(exact)), exact, TRUTH, "all the data")
        readout: dict[str, Any] = {"epochs": f"{steps * batch_size / n:.1f}"}
        readout["mean excess in"] = f"steps {steps // 2 + 1}–{steps}"
        rows = [_equal_batches(n, batch_size, steps, way, seed) for way in _SAMPLINGS.values()]
        paths = descend(descent, np.array(origin), np.stack(rows, axis=1))
        for name, path, look in zip(_SAMPLINGS, paths, SERIES, strict=False):
            above = bowl.rise(path)
            costs.line(range(len(above)), above, look.but(width=1.5), name)
            readout[name] = (
                _without_rounding(above[steps // 2 + 1 :].mean()) if above[-1] < 1e6 else "diverges"
            )
            if name == sampling:
                _draw_path(plane, path, look)
        plane.points(best[0], best[1], TRUTH)
        plane.points(*origin, DATA.but(size=6))
        plane.handle(*origin, DATA, "start", move=lambda b, w: {"origin": (b, w)})
        return readout

    return Demo(
        [plane, costs],
        draw,
        controls={
            "batch_size": slider("batch size B", 34, 1, 128, accepts=(1, 500)),
            "learning_rate": log_slider("learning rate η", 0.1, 0.01, 0.5, accepts=_ANY_RATE),
            "sampling": choice("path to show", list(_SAMPLINGS)),
            "seed": new_sample(),
            "origin": place("start", best[0] - 0.8, best[1] - 0.7),
        },
        scenes={
            "reshuffled": Scene(
                "The errors of one epoch nearly cancel, so reshuffling ends closest of the three."
            ).for_any_data(),
            "sorted": Scene(
                "Low targets, then high ones: the path goes round the same loop in every epoch.",
                sampling="sorted",
            ).for_any_data(),
            "one at a time": Scene(
                "Single random examples get close within a quarter of an epoch, and then wander.",
                batch_size=1,
            ).for_any_data(),
            "larger steps": Scene(
                "With four times the learning rate, all three stay further from the minimum.",
                learning_rate=0.4,
            ).for_any_data(),
        },
        title="Batch size, and three ways to draw the batches",
        question="Does it matter in which order the examples come?",
        formula=r"w \leftarrow w - \frac{\eta}{B} \sum_{n \in \mathrm{batch}} \nabla \ell_n(w)",
        description="Minibatch descent over the contours of a line's cost, from a start that you "
        "can drag, beside the cost at each step for reshuffled, redrawn and sorted batches.",
        start=start,
        own_data=own is not None,
    )


def momentum_stability(**start: Any) -> Demo:
    """Where momentum is stable"""
    steps = 60
    etas, betas = np.geomspace(0.02, 200, 300), np.linspace(0, 0.97, 130)
    speed = 1 - optimizers.convergence_rate(etas, 1, betas[:, None])
    chart = Panel(
        xlabel="learning rate η",
        ylabel="momentum β",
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

    def draw(learning_rate: float, beta: float, w0: float) -> dict[str, Any]:
        levels, sky = [0, 0.03, 0.1, 0.2, 0.35, 0.55], MODEL.but(color=style.SKY)
        chart.shades(etas, betas, speed, levels, sky, "speed", key=("slow", "fast"))
        chart.line(
            optimizers.stability_limit(1, betas), betas, ERROR.but(width=2), "stability limit"
        )
        chart.text(35, 0.3, "diverges", LABEL.but(color=RED))
        chart.points(learning_rate, beta, DATA.but(size=6), "your η and β")
        chart.handle("learning_rate", "beta", DATA)
        trace.hline(0, GUIDE)
        run = minimize(BOWL.slope, w0, Momentum(learning_rate, beta), steps)
        without_momentum = minimize(BOWL.slope, w0, GradientDescent(learning_rate), steps)
        for path, look, label in (
            (without_momentum.path, Style(style.ORANGE, "--", width=1.2), "β = 0"),
            (run.path, MODEL.but(width=1.8), "momentum"),
        ):
            w = _until_off_screen(path)
            trace.line(range(len(w)), w, look, label)
        trace.handle(0, "w0")
        rate = _without_rounding(optimizers.convergence_rate(learning_rate, 1, beta))
        behaviour = "converges" if rate < 1 else "diverges" if rate > 1 else "at the limit"
        return {
            "behaviour": behaviour if w0 else STUCK,
            "limit on η": optimizers.stability_limit(1, beta),
            "factor per step": rate,
            "factor with β = 0": _without_rounding(optimizers.convergence_rate(learning_rate, 1)),
            f"w at step {steps}": _last_weight(run, steps),
        }

    return Demo(
        [chart, trace],
        draw,
        controls={
            "learning_rate": log_slider("learning rate η", 3, 0.03, 150, 40, accepts=_ANY_RATE),
            "beta": slider("momentum β", 0.8, 0, 0.95, step=0.01, accepts=(0, 0.9999)),
            "w0": slider("starting w", 1, -2.8, 2.8, step=0.02, accepts=(-10, 10)),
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
        description="A map of the speed of convergence, on which you drag the learning rate and "
        "momentum, beside the weight at each step with and without momentum.",
        start=start,
    )


def optimizer_race(rule: Rule | None = None, **start: Any) -> Demo:
    """A race down a narrow valley

    `rule(w, gradient, state)` joins as a fourth runner. It returns the next `(w, state)`, and
    `state` is 0.0 on the first step. `w` and `gradient` have shape (2,). `origin` is the start as
    (along, across) the valley, so it turns with it. The minimum is at (2, 0).
    """
    if rule is not None:
        check_rule(rule)
    steps, finish = 200, 0.01
    plane = Panel(
        xlabel="w₁", ylabel="w₂", xlim=(-2.7, 2.7), ylim=(-2.7, 2.7), equal=True, width=0.8
    )
    costs = Panel(xlabel="step", ylabel="cost J", xlim=(-4, steps), ylim=(1e-4, 1e4), yscale="log")

    @lru_cache(maxsize=1)  # The student's rule may be slow, and most sliders do not affect it.
    def own(L: float, angle: float, origin: Place) -> tuple[Run, str]:
        assert rule is not None
        bowl, turn = _valley(L, angle)
        return run_own_rule(bowl.gradient, turn @ origin, rule, steps)

    def draw(
        descent_rate: float,
        momentum_rate: float,
        beta: float,
        rmsprop_rate: float,
        curvature: float,
        angle: float,
        origin: Place,
    ) -> dict[str, Any]:
        runners: dict[str, Rule] = {
            "descent": GradientDescent(descent_rate),
            "momentum": Momentum(momentum_rate, beta),
            "RMSprop": RMSprop(rmsprop_rate),
        }
        bowl, turn = _valley(curvature, angle)
        runs = {name: (_race(one, bowl, turn @ origin, steps), "") for name, one in runners.items()}
        if rule is not None:
            runs["your rule"] = own(curvature, angle, origin)
        plane.lines(*bowl.contours(np.arange(1, 13) ** 3.4 / 2), _CONTOUR)
        costs.hline(finish, GUIDE, "finish line")
        readout: dict[str, Any] = {"descent's limit 2/L": optimizers.stability_limit(curvature)}
        for (name, (run, fault)), look in zip(runs.items(), SERIES, strict=False):
            cost = bowl.rise(run.path)
            _draw_path(plane, run.path, look)
            costs.line(range(len(cost)), cost, look.but(width=1.8), name)
            readout[name] = fault or ("diverges" if run.diverged else _result(cost, finish))
        # Theory knows of a blow-up too slow to show, in any direction in which the start is off.
        for name, eta, memory in (("descent", descent_rate, 0), ("momentum", momentum_rate, beta)):
            rates = optimizers.convergence_rate(eta, [1, curvature], memory)
            if np.any((rates > 1 + 1e-12) & np.not_equal(origin, _VALLEY_MINIMUM)):
                readout[name] = "diverges"

        (x, y), (x_best, y_best) = turn @ origin, bowl.minimum
        plane.points(x_best, y_best, TRUTH)
        plane.handle(x_best, y_best, TRUTH, "minimum", move=_turned_to)
        plane.points(x, y, DATA.but(size=6))
        plane.handle(x, y, DATA, "start", move=lambda *to: {"origin": tuple(turn.T @ to)})
        return readout

    return Demo(
        [plane, costs],
        draw,
        controls={
            "descent_rate": log_slider("descent's η", 0.018, 0.001, 1, 40, accepts=_ANY_RATE),
            "rmsprop_rate": log_slider("RMSprop's η", 0.1, 0.001, 1, accepts=_ANY_RATE),
            "momentum_rate": log_slider("momentum's η", 0.1, 0.001, 10, accepts=_ANY_RATE),
            "beta": slider("momentum β", 0.8, 0, 0.99, step=0.01, accepts=(0, 0.9999)),
            "curvature": log_slider("curvature L", 100, 1, 1000, accepts=(1, 1e6)),
            "angle": slider("valley's angle °", 0.0, 0, 90, accepts=(-360, 360)),
            "origin": place("start", -2, 1),
        },
        scenes={
            "along an axis": Scene(
                "Momentum swings longer than descent, but its larger η wins. RMSprop only dips."
            ),
            "same rate": Scene(
                "At descent's η, momentum gains little: it needs 174 steps, against 185.",
                momentum_rate=0.018,
            ),
            "turned by 45°": Scene(
                "Descent and momentum finish just as before. RMSprop now never reaches the line.",
                angle=45,
            ),
            "steeper walls": Scene(
                "At L = 1000 descent and momentum blow up. RMSprop still dips, but ends higher.",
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
        "narrow valley, beside their costs on a log scale. Drag the start, or the minimum.",
        start=start,
    )


def _valley(L: float, degrees: float) -> tuple[Bowl, Floats]:
    """A cost with curvature 1 along its floor and L across it, and the matrix that turned it."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([[cos, -sin], [sin, cos]])
    return Bowl(turn @ _VALLEY_MINIMUM, turn @ np.diag([1, L]) @ turn.T), turn


def _turned_to(x: float, y: float) -> dict[str, float]:
    return {"angle": np.degrees(np.arctan2(y, x))}


def _race(rule: Callable[..., Any], bowl: Bowl, start: Floats, steps: int) -> Run:
    """`minimize` for a rule that treats each weight apart. Plain floats keep up with a drag."""
    ((a, b), (_, c)), (x_best, y_best) = bowl.hessian.tolist(), bowl.minimum.tolist()
    (x, y), x_state, y_state, path = start.tolist(), 0.0, 0.0, [start.tolist()]
    while len(path) <= steps and abs(x) + abs(y) < 1e12:
        dx, dy = x - x_best, y - y_best
        x, x_state = rule(x, a * dx + b * dy, x_state)
        y, y_state = rule(y, b * dx + c * dy, y_state)
        path.append((x, y))
    return Run(np.array(path), diverged=len(path) <= steps)


def _draw_regimes(ruler: Panel, landscape: Landscape) -> Floats:
    """Mark what theory says of each ηL, a row for each well, and return the limits on ηL."""
    curvatures = np.array([well.curvature for well in landscape.wells])
    limits, rows = optimizers.stability_limit(curvatures), np.arange(len(curvatures))
    names = [well.name.removesuffix(" well") for well in landscape.wells]
    ruler.set(ylim=(len(rows) - 0.5, -0.5 - 0.4 * len(rows)))
    ruler.set(yticks=dict(zip(rows, names, strict=True)))
    ends = [np.full(len(rows), end) for end in _RULER_ENDS]
    edges = [ends[0], CRAWL / curvatures, 1 / curvatures, limits, ends[1]]
    last = "diverges" if landscape is BOWL else "unstable"
    regimes = {
        "crawls": style.GREY,
        "converges": style.GREEN,
        "oscillates": style.ORANGE,
        last: RED,
    }
    for (words, color), low, high in zip(regimes.items(), edges, edges[1:], strict=False):
        corners = np.column_stack([low, low, high, high])
        heights = rows[:, None] + np.array([-0.5, 0.5, 0.5, -0.5])
        ruler.polygon(corners, heights, Style(color, opacity=0.3))
        if words == last:  # Once, since on a phone a lower row has no room for it.
            ruler.text(high[0], 0, words, LABEL.but(size=8.5), side="left", gap=1)
            continue
        for row, middle in enumerate(np.sqrt(low * high)):
            ruler.text(middle, row, words, LABEL.but(size=8.5))
    ruler.segments((limits, rows - 0.5), (limits, rows + 0.5), ERROR.but(width=1.5))
    return limits


def _draw_path(plane: Panel, path: Floats, look: Style) -> None:
    """Without dashes, which would hide a zigzag."""
    x, y = _until_off_screen(path).T
    plane.line(x, y, look.but(dashes="-", width=1.2))


def _until_off_screen(path: Floats) -> Floats:
    """The path up to its first point beyond ±10. Later steps would scribble over the panel."""
    lost = np.flatnonzero(np.abs(path).reshape(len(path), -1).max(axis=1) > 10)
    return path[: lost[0] + 1] if len(lost) else path


def _last_weight(run: Run, steps: int) -> float | str:
    return "beyond 10¹²" if len(run.path) <= steps else _without_rounding(run.path[-1])


def _without_rounding(value: float | Floats) -> float:
    """Zero for what is only rounding error."""
    return round(float(value), 12) + 0.0


@lru_cache(maxsize=6)
def _equal_batches(n: int, size: int, steps: int, sampling: str, seed: int) -> Indices:
    """Rows (steps, size). Batches run on into the next epoch, as a short one would be noisier."""
    epochs = optimizers.minibatches(n, n, -(-steps * size // n), sampling, seed)
    return np.concatenate(epochs)[: steps * size].reshape(steps, size)


def _result(cost: Floats, finish: float) -> str:
    """From which step the cost keeps under the finish line. A passing dip does not count."""
    if cost[-1] > cost[0]:
        return "ends above its start"
    under = np.flatnonzero(cost < finish)
    if not len(under):
        return "does not finish"
    stays = np.flatnonzero(cost >= finish).max(initial=-1) + 1
    # A runner that jitters about the line may be under it for the last few steps by luck.
    if stays > max(under[0], len(cost) - 10):
        return f"dips under at step {under[0]}, then leaves"
    return f"stays under from step {stays}"
