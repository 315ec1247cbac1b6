"""Demos for lesson 08: momentum, and a race of optimizers."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from mlreview_helpers import optimizers
from mlreview_helpers._numerics.checks import Floats, as_number
from mlreview_helpers.live import Answer, Demo, Panel, Scene, log_slider, place, slider, style
from mlreview_helpers.live.style import DATA, ERROR, GUIDE, LABEL, MODEL, RED, SERIES, TRUTH, Style
from mlreview_helpers.optimizers import GradientDescent, Momentum, RMSprop, Run, minimize

from ..shared.plotting import positive_slider
from ..shared.regression import Bowl
from .landscapes import STUCK
from .paths import CONTOUR, Point, draw_path, last_weight, round_off_noise, until_off_screen
from .user_rule import Rule, check_rule, run_user_rule

_VALLEY_MINIMUM = (2, 0)


def momentum_stability(curvature: float = 1, heavy_ball: bool = False, **start: Any) -> Demo:
    """Where momentum is stable

    The cost is a parabola with this `curvature`. With `heavy_ball`, the gradient is added to the
    state without the factor 1 − β, and η is the learning rate of that form.
    """
    L = as_number("curvature", curvature, at_least=0.1, at_most=10)
    steps = 60

    def scale(beta: Any) -> Any:
        """The η of the chosen form, divided by the η of the moving average with the same path."""
        return 1 - beta if heavy_ball else 1

    def limit(beta: Any) -> Any:
        return scale(beta) * optimizers.stability_limit(L, beta)

    etas, betas = np.geomspace(0.02, 200, 300), np.linspace(0, 0.97, 130)
    speed = 1 - optimizers.convergence_rate(etas / scale(betas[:, None]), L, betas[:, None])
    limits = limit(betas)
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
        title="on J = w²/2, where L = 1" if L == 1 else f"on J = Lw²/2, where L = {L:g}",
        xlim=(-1, steps + 1),
        ylim=(-3, 3),
    )

    def draw(learning_rate: float, beta: float, w0: float) -> dict[str, Any]:
        levels = [0, 0.03, 0.1, 0.2, 0.35, 0.55]
        sky = MODEL.but(color=style.SKY)
        chart.shades(etas, betas, speed, levels, sky, "speed", key=("slow", "fast"))
        chart.line(limits, betas, ERROR.but(width=2), "stability limit")
        chart.text(35, 0.3, "diverges", LABEL.but(color=RED))
        chart.points(learning_rate, beta, DATA.but(size=6), "your η and β")
        chart.handle("learning_rate", "beta", DATA)
        trace.hline(0, GUIDE)
        eta = learning_rate / scale(beta)
        # `minimize` checks each step faster for a vector than for a plain number.
        run = minimize(lambda w: L * w, [w0], Momentum(eta, beta), steps)
        without_momentum = minimize(lambda w: L * w, [w0], GradientDescent(learning_rate), steps)
        for path, line_style, label in (
            (without_momentum.path, Style(style.ORANGE, "--", width=1.2), "β = 0"),
            (run.path, MODEL.but(width=1.8), "momentum"),
        ):
            w = until_off_screen(path[:, 0])
            trace.line(range(len(w)), w, line_style, label)
        trace.handle(0, "w0")
        rate = round_off_noise(optimizers.convergence_rate(eta, L, beta))
        behaviour = "converges" if rate < 1 else "diverges" if rate > 1 else "at the limit"
        return {
            "behaviour": behaviour if w0 else STUCK,
            "limit on η": limit(beta),
            "factor per step": rate,
            "factor with β = 0": round_off_noise(optimizers.convergence_rate(learning_rate, L)),
            f"w at step {steps}": last_weight(run, steps),
        }

    return Demo(
        [chart, trace],
        draw,
        controls={
            "learning_rate": positive_slider("learning rate η", 3, 0.03, 150, 40),
            "beta": slider("momentum β", 0.8, 0, 0.95, step=0.01, accepts=(0, 0.9999)),
            "w0": slider("starting w", 1, -2.8, 2.8, step=0.02, accepts=(-10, 10)),
        },
        scenes={
            "past 2/L": Scene(
                "At η = 3 plain descent doubles its error at each step. With β = 0.8 it converges."
            ),
            "twice the rate": Scene(
                "With twice the η, w oscillates faster. Its amplitude still shrinks by the factor "
                "√β in each step.",
                learning_rate=6,
            ),
            "small steps": Scene(
                "At a small η, β = 0.5 changes little, because the gradients that it averages are "
                "almost equal.",
                learning_rate=0.1,
                beta=0.5,
            ),
            "too much": Scene(
                "With β = 0.9 the weight crosses the minimum, "
                "and converges more slowly than with β = 0.",
                learning_rate=0.1,
                beta=0.9,
            ),
            "over the edge": Scene(
                "For β = 0.2 the limit is 2 × 1.2 / 0.8 = 3. At η = 3.01 the oscillation grows.",
                learning_rate=3.01,
                beta=0.2,
            ),
        },
        question="Can momentum converge with a learning rate at which plain descent diverges?",
        formula=(r"\eta" if heavy_ball else r"\eta (1 - \beta)") + r" L < 2 (1 + \beta)",
        answer=Answer(chart, "momentum", given=[DATA], formula=True),
        description="A map of the speed of convergence, on which you drag the learning rate and "
        "momentum, beside the weight at each step with and without momentum.",
        start=start,
        own_data=L != 1 or bool(heavy_ball),
    )


def optimizer_race(rule: Rule | None = None, **start: Any) -> Demo:
    """A race down a narrow valley

    `rule(w, gradient, state)` is added as a fourth optimizer. It returns the next `(w, state)`, and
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
    def user_run(L: float, angle: float, origin: Point) -> tuple[Run, str]:
        assert rule is not None
        bowl, rotation = _valley(L, angle)
        return run_user_rule(bowl.gradient, rotation @ origin, rule, steps)

    def draw(
        descent_rate: float,
        momentum_rate: float,
        beta: float,
        rmsprop_rate: float,
        curvature: float,
        angle: float,
        origin: Point,
    ) -> dict[str, Any]:
        rules: dict[str, Rule] = {
            "descent": GradientDescent(descent_rate),
            "momentum": Momentum(momentum_rate, beta),
            "RMSprop": RMSprop(rmsprop_rate),
        }
        bowl, rotation = _valley(curvature, angle)
        w0 = rotation @ origin
        runs = {name: (_minimize_fast(step, bowl, w0, steps), "") for name, step in rules.items()}
        if rule is not None:
            runs["your rule"] = user_run(curvature, angle, origin)
        plane.lines(*bowl.contours(np.arange(1, 13) ** 3.4 / 2), CONTOUR)
        costs.hline(finish, GUIDE, "finish line")
        readout: dict[str, Any] = {"descent's limit 2/L": optimizers.stability_limit(curvature)}
        for (name, (run, error)), line_style in zip(runs.items(), SERIES, strict=False):
            cost = bowl.cost(run.path)
            draw_path(plane, run.path, line_style)
            costs.line(range(len(cost)), cost, line_style.but(width=1.8), name)
            readout[name] = error or ("diverges" if run.diverged else _race_result(cost, finish))
        # A slow divergence may not show in these steps, so check the theory along both directions.
        for name, eta, decay in (("descent", descent_rate, 0), ("momentum", momentum_rate, beta)):
            rates = optimizers.convergence_rate(eta, [1, curvature], decay)
            if np.any((rates > 1 + 1e-12) & np.not_equal(origin, _VALLEY_MINIMUM)):
                readout[name] = "diverges"

        (x, y), (x_best, y_best) = w0, bowl.minimum
        plane.points(x_best, y_best, TRUTH)
        plane.handle(x_best, y_best, TRUTH, "minimum", move=_set_angle)
        plane.points(x, y, DATA.but(size=6))
        plane.handle(x, y, DATA, "start", move=lambda *to: {"origin": tuple(rotation.T @ to)})
        return readout

    return Demo(
        [plane, costs],
        draw,
        controls={
            "descent_rate": positive_slider("descent's η", 0.018, 0.001, 1, 40),
            "rmsprop_rate": positive_slider("RMSprop's η", 0.1, 0.001, 1),
            "momentum_rate": positive_slider("momentum's η", 0.1, 0.001, 10),
            "beta": slider("momentum β", 0.8, 0, 0.99, step=0.01, accepts=(0, 0.9999)),
            "curvature": log_slider("curvature L", 100, 1, 1000, accepts=(1, 1e6)),
            "angle": slider("valley's angle °", 0.0, 0, 90, accepts=(-360, 360)),
            "origin": place("start", -2, 1),
        },
        scenes={
            "along an axis": Scene(
                "Momentum finishes first, because its η is larger. "
                "RMSprop gets below the finish line, but does not stay there."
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
                "At L = 1000 descent and momentum diverge. "
                "RMSprop still gets below the line briefly, but ends with a higher cost.",
                curvature=1000,
            ),
            "round bowl": Scene(
                "When the curvatures are equal, plain descent with η = 1 reaches the minimum in "
                "one step.",
                curvature=1,
                descent_rate=1,
            ),
        },
        question="Which optimizer's result changes when the valley is rotated?",
        formula=r"J = \tfrac{1}{2} (\mathrm{along}^2 + L \cdot \mathrm{across}^2)",
        answer=Answer(given=["descent", "momentum", "RMSprop"], scene="turned by 45°"),
        description="The paths of gradient descent, momentum and RMSprop over the contours of a "
        "narrow valley, beside their costs on a log scale. Drag the start, or the minimum.",
        start=start,
    )


def _valley(L: float, degrees: float) -> tuple[Bowl, Floats]:
    """A cost with curvature 1 along the valley and L across it, and its rotation matrix."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    rotation = np.array([[cos, -sin], [sin, cos]])
    return Bowl(rotation @ _VALLEY_MINIMUM, rotation @ np.diag([1, L]) @ rotation.T), rotation


def _set_angle(x: float, y: float) -> dict[str, float]:
    return {"angle": np.degrees(np.arctan2(y, x))}


def _minimize_fast(rule: Callable[..., Any], bowl: Bowl, start: Floats, steps: int) -> Run:
    """`minimize` for an elementwise rule, on Python floats, which is fast enough for a drag."""
    ((a, b), (_, c)), (x_best, y_best) = bowl.hessian.tolist(), bowl.minimum.tolist()
    x, y = start.tolist()
    x_state = 0.0
    y_state = 0.0
    path = [start.tolist()]
    while len(path) <= steps and abs(x) + abs(y) < 1e12:
        dx, dy = x - x_best, y - y_best
        x, x_state = rule(x, a * dx + b * dy, x_state)
        y, y_state = rule(y, b * dx + c * dy, y_state)
        path.append((x, y))
    return Run(np.array(path), diverged=len(path) <= steps)


def _race_result(cost: Floats, finish: float) -> str:
    """From which step the cost keeps under the finish line. A passing dip does not count."""
    if cost[-1] > cost[0]:
        return "ends above its start"
    under = np.flatnonzero(cost < finish)
    if not len(under):
        return "does not finish"
    stays = np.flatnonzero(cost >= finish).max(initial=-1) + 1
    # A cost that oscillates around the line may be under it for the last few steps by chance.
    if stays > max(under[0], len(cost) - 10):
        return f"dips under at step {under[0]}, then leaves"
    return f"stays under from step {stays}"
