"""Demos for lesson 06: the sigmoid, training a boundary, and separable classes."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._numerics.special import logit
from mlreview_helpers.datasets import two_blobs
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    data_points,
    player,
    slider,
    style,
    switch,
)
from mlreview_helpers.logistic import LogisticModel, Objective, fit_logistic, sigmoid, softplus
from mlreview_helpers.optimizers import GradientDescent, minimize

from ..shared.classification import BOUNDARY, SHADE_KEY, SHADE_LEVELS, TINTS, Examples, own_classes
from ..shared.labels import checked_labels
from ..shared.own_data import Rows, weight_labels
from ..shared.plotting import ANY_NUMBER, axis_top, positive_slider, span, thinning_label

_STEPS = 60
_HANDLE_OFFSET = 0.75  # from the boundary to the steepness handle, in units of the feature


def sigmoid_losses(
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    classes: tuple[str, str] | None = None,
    feature: str | None = None,
    **start: Any,
) -> Demo:
    """The sigmoid and each example's loss

    `x` (N,) and `y` (N,), with two kinds of label, replace the ten students. The sliders then act
    on the standardized x. `classes` renames class 0 and class 1, and `feature` renames the x axis.
    """
    own = own_classes(x, y, features=1)
    given = own or _students()
    names = checked_labels("classes", classes, given.names)
    given = replace(given, names=names, axes=(feature or given.axes[0],))
    grid, margin_axis = np.linspace(*span(given.x), 200), np.linspace(-8, 8, 81)
    scaled_grid = given.scaled(grid[:, None])
    curve = Panel(
        xlabel=given.axes[0], ylabel=f"P({given.names[1]})", xlim=span(given.x), ylim=(-0.06, 1.06)
    )
    losses = Panel(
        xlabel="margin m (below 0 is wrong)",
        ylabel="loss",
        xlim=span(margin_axis, 0.04),
        ylim=(-0.5, 8.5),
        width=0.8,
    )

    def unscaled(feature: float) -> float:
        return float(np.ravel(given.origin + given.unit * feature)[0])

    def draw(weight: float, intercept: float, show_best: bool, points: Rows) -> dict[str, Any]:
        data, model = given.edited(points), LogisticModel(np.array([weight]), intercept)
        xs = data.x[:, 0]
        z = model.logits(data.features)
        best = data.mle
        margins, yours = (2 * data.y - 1) * z, sigmoid(model.logits(scaled_grid))
        example_losses = softplus(-margins)
        boundary = -intercept / weight if weight else 0
        pivot = np.clip(boundary, scaled_grid.min(), scaled_grid.max() - _HANDLE_OFFSET)
        z_pivot = weight * pivot + intercept

        def set_steepness(_: float, p: float) -> dict[str, float]:
            w = np.clip((logit(np.clip(p, 0, 1)) - z_pivot) / _HANDLE_OFFSET, -5, 5)
            return {"weight": w, "intercept": z_pivot - w * pivot}

        def set_boundary(x: float, _: float) -> dict[str, float]:
            return {"intercept": -weight * given.scaled(np.array([x]))[0]}

        best_curve = sigmoid(best.logits(scaled_grid)) if show_best else np.nan
        curve.line(grid, best_curve, style.LIKELIHOOD.but(width=4.5), "best fit")
        shown_x, label, predicted = np.array([xs, data.y, sigmoid(z)])[:, data.shown]
        curve.segments((shown_x, label), (shown_x, predicted), style.ERROR, "gap to label")
        curve.line(grid, yours, BOUNDARY, "your sigmoid")
        data.scatter(curve, xs, data.y, size=8)
        curve.editable("points", xs, data.y, to_data=lambda x, p: (x, float(p > 0.5)))
        xy = unscaled(pivot + _HANDLE_OFFSET), float(sigmoid(z_pivot + weight * _HANDLE_OFFSET))
        curve.handle(*xy, BOUNDARY, "steepness", move=set_steepness, along="y")
        if weight:
            xy, grip = (unscaled(boundary), 0.5), (grid, yours)
            curve.handle(*xy, BOUNDARY, "boundary", move=set_boundary, along="x", grip=grip)

        losses.vline(0, style.GUIDE)
        losses.line(margin_axis, softplus(-margin_axis), BOUNDARY.but(color=style.GREY))
        data.scatter(losses, margins, example_losses, size=8)
        min_cost = Objective(data.features, data.y).cost(best.parameters)
        return {
            "total loss J": example_losses.sum(),
            "least possible": "no minimum" if best.diverged else min_cost,
            "largest loss": example_losses.max(),
            "mistakes": data.error_count(model),
            "boundary at x": unscaled(boundary) if weight else "none",
        }

    w_label = "standardised w" if own else "weight w"
    return Demo(
        [curve, losses],
        draw,
        controls={
            "weight": slider(w_label, 0.5, -5, 5, step=0.02, accepts=ANY_NUMBER),
            "intercept": slider("intercept b", 1, -15, 15, step=0.02, accepts=ANY_NUMBER),
            "show_best": switch("show the best fit"),
            "points": data_points("points", fewest=2),
        },
        scenes={
            "no idea": Scene(
                "With w = b = 0 every prediction is one half, so every example has the loss log 2.",
                weight=0,
                intercept=0,
            ).for_any_data(),
            "timid": Scene(
                "There are two mistakes. No loss is large, and no loss is very small.",
                weight=0.2,
                intercept=-0.1,
            ),
            "best fit": Scene(
                "The boundary and the two mistakes are the same, and the total loss is smallest.",
                weight=0.88,
                intercept=-0.44,
                show_best=True,
            ),
            "overconfident": Scene(
                "The same two mistakes alone now have a larger loss than the total loss in the "
                "scene “no idea”.",
                weight=4,
                intercept=-2,
            ),
        },
        question="Can the loss increase while the number of mistakes stays the same?",
        formula=r"\hat y = \sigma(wx + b), \qquad \ell = \log(1 + e^{-m})",
        answer=Answer(losses, given=["total loss J", "mistakes"], scene="overconfident"),
        description="Examples of two classes with a sigmoid through them, beside the curve of "
        "loss against margin, on which each example is a point. Drag the sigmoid or the examples.",
        start=start,
        own_data=own is not None,
    )


def logistic_training(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """A boundary in training

    `x` (N, 2) and `y` (N,), with two kinds of label, replace the lesson's points. Descent then
    runs on the standardized features. The contours use at most 500 of the points.
    """
    own = own_classes(x, y, features=2)
    given = own or _blobs(60, 2.5, seed=2)
    plane = given.plane()
    xlabel, ylabel = weight_labels(x, "w₁", "w₂")
    surface = Panel(xlabel=xlabel, ylabel=ylabel, xlim=(-5, 5), ylim=(-5, 5), width=0.9)
    progress = Panel(
        xlabel="step", ylabel="mean loss J / N", xlim=(-2, _STEPS + 2), ylim=(0, 1), width=0.7
    )

    def draw(step: int, learning_rate: float, w1: float, w2: float, points: Rows) -> dict[str, Any]:
        data = given.edited(points)
        descent = GradientDescent(learning_rate)
        J, N, best = Objective(data.features, data.y), len(data.y), data.mle
        path = minimize(lambda theta: J.gradient(theta) / N, [0.5, w1, w2], descent, _STEPS).path
        model, costs, min_cost = J.model(path[step]), J.cost(path) / N, J.cost(best.parameters) / N
        _draw_boundary(plane, model, data, given)

        _draw_contours(surface, data, path[step, 0])
        surface.lines(path[:, 1], path[:, 2], style.TRAINING.but(dashes="-"), "descent")
        w1_best, w2_best = [np.nan, np.nan] if best.diverged else best.weights
        surface.points(w1_best, w2_best, style.TRUTH.but(size=13), "lowest loss")
        surface.points(path[step, 1], path[step, 2], style.MODEL.but(size=8), "this step")
        surface.handle("w1", "w2", style.TRAINING, "start of the descent")

        progress.set(ylim=(0, axis_top(max(costs[0], min(costs.max(), 3)), 1.6)))
        progress.hline(min_cost, style.TRUTH.but(width=1))
        progress.line(np.arange(_STEPS + 1), costs, style.TRAINING.but(dashes="-"), "descent")
        progress.points(step, costs[step], style.MODEL.but(size=8), "this step")
        progress.handle("step", costs[step])
        return {
            "mean loss": costs[step],
            "least possible": "no minimum" if best.diverged else min_cost,
            "steps uphill so far": int(np.sum(np.diff(costs[: step + 1]) > 1e-9)),
            "mistakes": data.error_count(model),
            "length ‖w‖": np.linalg.norm(model.weights),
        }

    return Demo(
        [plane, surface, progress],
        draw,
        controls={
            "step": player("step", 3, 0, _STEPS, interval=200),
            "learning_rate": positive_slider("learning rate η", 1, 0.01, 100),
            "w1": slider("start w₁", -1.5, -5, 5, step=0.05, accepts=ANY_NUMBER),
            "w2": slider("start w₂", 1, -5, 5, step=0.05, accepts=ANY_NUMBER),
            "points": data_points("points", 3, fewest=2, classes=given.names),
        },
        scenes={
            "the start": Scene(
                "The starting weights misclassify most of the points.", step=0
            ).for_any_data(),
            "about right": Scene(
                "With η = 1 the loss decreases at every step and ends within 0.001 of its minimum.",
                step=_STEPS,
            ),
            "too small": Scene(
                "With η = 0.03 the loss decreases slowly. After 60 steps it is over twice its "
                "minimum.",
                step=_STEPS,
                learning_rate=0.03,
            ),
            "too large": Scene(
                "With η = 50 the steps go past the minimum, and many of them increase the loss.",
                step=_STEPS,
                learning_rate=50,
            ),
        },
        question="Does a larger learning rate always reach the minimum faster?",
        formula=r"w \leftarrow w - \frac{\eta}{N} \sum_n (\hat y_n - y_n) \, x_n",
        answer=Answer(given=["mean loss"], scene="too large"),
        description="Two classes of points with a straight boundary and shaded probabilities, "
        "beside the path of gradient descent over the weights and its mean loss at each step. "
        "Drag the points, or the start of the path.",
        start=start,
        own_data=own is not None,
    )


def separable_classes(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """Separable classes and the prior

    `x` (N, 2) and `y` (N,), with two kinds of label, replace the lesson's points and the slider
    that moves them. The prior then acts on the weights of the standardized features.
    """
    own = own_classes(x, y, features=2)
    lengths = np.geomspace(0.03, 100, 80)
    initial = own or _blobs(40, 6, seed=0)

    plane = initial.plane()
    costs = Panel(
        xlabel="length ‖w‖, with the boundary fixed",
        ylabel="cost",
        xlim=(lengths[0], lengths[-1]),
        ylim=(len(initial.y) / 4000, len(initial.y) * 5),
        xscale="log",
        yscale="log",
    )

    def draw(lam: float, prior: bool, points: Rows, distance: float = 0) -> dict[str, Any]:
        data = (own or _blobs(40, distance, seed=0)).edited(points)
        lam = lam if prior else 0
        model = fit_logistic(data.features, data.y, lam, warn=False)
        nll, J = Objective(data.features, data.y), Objective(data.features, data.y, lam)
        length = np.linalg.norm(model.weights)
        # Scaling w and b together changes the confidence, and leaves the boundary where it is.
        ray = np.outer(lengths / (length or 1), model.parameters)
        nll_costs, total = nll.cost(ray), J.cost(ray)

        _draw_boundary(plane, model, data, initial)
        costs.line(lengths, total, style.POSTERIOR.but(width=3), "sum J")
        costs.line(lengths, nll_costs, style.LIKELIHOOD, "NLL")
        costs.line(lengths, total - nll_costs, style.PRIOR, "penalty")
        lowest = [] if model.diverged else [length]
        costs.points(lowest, J.cost(model.parameters), BOUNDARY.but(size=8), "minimum")
        return {
            "estimate": "MAP" if prior else "no finite MLE" if model.diverged else "MLE",
            "length ‖w‖": "grows without limit" if model.diverged else length,
            "NLL": "keeps decreasing" if model.diverged else nll.cost(model.parameters),
            "mistakes": data.error_count(model),
        }

    sliders = {} if own else {"distance": slider("class distance", 5, 0, 6, 0.1, accepts=(0, 100))}
    overlap = Scene(
        "The classes overlap. Large weights give the mistakes a large loss, so the MLE exists.",
        prior=False,
        distance=2,
    )
    return Demo(
        [plane, costs],
        draw,
        controls={
            **sliders,
            "prior": switch("use the prior", True),
            "lam": positive_slider("precision λ", 1, 0.01, 100),
            "points": data_points(
                "points", 3, fewest=2, classes=initial.names, replaced_by=[*sliders]
            ),
        },
        shown_when={"lam": {"prior": True}},
        scenes={
            **({} if own else {"overlap": overlap}),
            "no prior": Scene(
                "A line separates the classes. Scaling the weights up always lowers the NLL, so "
                "there is no MLE.",
                prior=False,
            ).for_any_data(),
            "a prior": Scene(
                "The penalty increases while the NLL decreases, and their sum has a minimum."
            ).for_any_data(),
            "a strong prior": Scene(
                "There are no mistakes, but the weights are so small that no class is given 90%.",
                lam=100,
            ).for_any_data(),
        },
        question="If a line separates the classes and there is no prior, how large are the best "
        "weights?",
        formula=r"J = \sum_n \log(1 + e^{-m_n}) + \frac{\lambda}{2} \lVert w \rVert^2",
        answer=Answer(costs, given=["mistakes"], scene="no prior"),
        description="Two classes of points to drag, with the fitted boundary, beside the negative "
        "log-likelihood, the penalty and their sum against the length of the weights.",
        start=start,
        own_data=own is not None,
    )


def _students() -> Examples:
    extra_hours = np.arange(-4.0, 6.0)[:, None]
    passed = np.array([0, 0, 0, 1, 0, 0, 1, 1, 1, 1])
    return Examples(extra_hours, passed, ("fail", "pass"), ("x, hours of revision beyond five",))


def _blobs(n: int, distance: float, seed: int) -> Examples:
    blobs = two_blobs(n, distance, seed)
    return Examples(blobs.X, blobs.y, ("y = 0", "y = 1"), blobs.feature_names)


def _draw_boundary(plane: Panel, model: LogisticModel, data: Examples, initial: Examples) -> None:
    """The model's probabilities and the data, on the plane that was made to hold `initial`."""
    # The logit is linear, so its values at the four corners give every contour exactly.
    x1, x2, corners = initial.grid(2)
    z = model.logits(corners).reshape(2, 2)
    for c, sign in enumerate((-1, 1)):
        plane.shades(x1, x2, sign * z, logit(SHADE_LEVELS), TINTS[c], "P(class)", key=SHADE_KEY)
    plane.contours(x1, x2, z, [0], BOUNDARY)
    data.scatter(plane, data.x[:, 0], data.x[:, 1])
    plane.editable("points", *data.x.T, data.y)


def _draw_contours(surface: Panel, data: Examples, intercept: float) -> None:
    """The mean loss has three parameters. This is its slice through one intercept."""
    rows = np.random.default_rng(0).permutation(len(data.y))[:500]
    surface.set(title=thinning_label(len(rows), len(data.y), "points, at random"))
    w = np.linspace(-5, 5, 31 if len(rows) <= 100 else 17)
    z = np.stack(np.meshgrid(w, w), axis=-1) @ data.features[rows].T + intercept
    # Single precision is ample for a picture, and several times as fast as `softplus`.
    minus_margins = ((1 - 2 * data.y[rows]) * z).astype(np.float32)
    losses = np.maximum(minus_margins, 0) + np.log(1 + np.exp(-np.abs(minus_margins)))
    levels = np.geomspace(0.02, 8, 19)
    thin = style.GUIDE.but(dashes="-", width=0.7)
    surface.contours(w, w, losses.mean(axis=-1), levels, thin, "equal loss, at this b")
