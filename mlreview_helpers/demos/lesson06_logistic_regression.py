"""Demos for lesson 06: the sigmoid, training a boundary, and separable classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._numerics.special import logit
from ..datasets import two_blobs
from ..live import Demo, Panel, Scene, data_points, log_slider, player, slider, switch
from ..live.style import ERROR, GREY, GUIDE, LIKELIHOOD, MODEL, POSTERIOR, PRIOR, TRAINING, TRUTH
from ..logistic import LogisticModel, Objective, fit_logistic, sigmoid, softplus
from ..optimizers import GradientDescent, minimize
from ._support.classes import BOUNDARY, SHADED, SHADED_KEY, TINTS, Labelled, own_classes
from ._support.own_data import Rows, span
from ._support.regression import some_of

STEPS = 60
LEVER = 0.75  # How far right of the boundary the steepness is dragged, in units of the feature.
ANY_WEIGHT, ANY_FACTOR = (-1e6, 1e6), (1e-6, 1e6)


def sigmoid_losses(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """The sigmoid and each example's loss

    `x` (N,) and `y` (N,), with two kinds of label, replace the ten students. The sliders then act
    on the standardized x.
    """
    own = own_classes(x, y, features=1)
    given = own or _students()
    across, margin_axis = np.linspace(*span(given.x), 200), np.linspace(-8, 8, 81)
    along = given.scaled(across[:, None])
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
        places, z, best = data.x[:, 0], model.logits(data.features), data.mle
        margins, yours = (2 * data.y - 1) * z, sigmoid(model.logits(along))
        each, boundary = softplus(-margins), -intercept / weight if weight else 0
        pivot = np.clip(boundary, along.min(), along.max() - LEVER)
        z_pivot = weight * pivot + intercept

        def steepened(_: float, p: float) -> dict[str, float]:
            w = np.clip((logit(np.clip(p, 0, 1)) - z_pivot) / LEVER, -5, 5)
            return {"weight": w, "intercept": z_pivot - w * pivot}

        def shifted(x: float, _: float) -> dict[str, float]:
            return {"intercept": -weight * given.scaled(np.array([x]))[0]}

        best_curve = sigmoid(best.logits(along)) if show_best else np.nan
        curve.line(across, best_curve, LIKELIHOOD.but(width=4.5), "best fit")
        at, label, predicted = np.array([places, data.y, sigmoid(z)])[:, data.shown]
        curve.segments((at, label), (at, predicted), ERROR, "gap to label")
        curve.line(across, yours, BOUNDARY, "your sigmoid")
        data.scatter(curve, places, data.y, size=8)
        curve.editable("points", places, data.y, to_data=lambda x, p: (x, float(p > 0.5)))
        ring = unscaled(pivot + LEVER), float(sigmoid(z_pivot + weight * LEVER))
        curve.handle(*ring, BOUNDARY, "steepness", move=steepened, along="y")
        if weight:
            ring, grip = (unscaled(boundary), 0.5), (across, yours)
            curve.handle(*ring, BOUNDARY, "boundary", move=shifted, along="x", grip=grip)

        losses.vline(0, GUIDE)
        losses.line(margin_axis, softplus(-margin_axis), BOUNDARY.but(color=GREY))
        data.scatter(losses, margins, each, size=8)
        least = Objective(data.features, data.y).cost(best.parameters)
        return {
            "total loss J": each.sum(),
            "least possible": "no minimum" if best.diverged else least,
            "largest loss": each.max(),
            "mistakes": data.mistakes(model),
            "boundary at x": unscaled(boundary) if weight else "none",
        }

    w_label = "standardised w" if own else "weight w"
    return Demo(
        [curve, losses],
        draw,
        controls={
            "weight": slider(w_label, 0.5, -5, 5, step=0.02, accepts=ANY_WEIGHT),
            "intercept": slider("intercept b", 1, -15, 15, step=0.02, accepts=ANY_WEIGHT),
            "show_best": switch("show the best fit"),
            "points": data_points("points", fewest=2),
        },
        scenes={
            "no idea": Scene(
                "With w = b = 0 every prediction is one half, and every student costs log 2.",
                weight=0,
                intercept=0,
            ).for_any_data(),
            "timid": Scene(
                "Two mistakes. No loss is large, but even the easy cases cost something.",
                weight=0.2,
                intercept=-0.1,
            ),
            "best fit": Scene(
                "The same boundary and the same two mistakes, at the least possible loss.",
                weight=0.88,
                intercept=-0.44,
                show_best=True,
            ),
            "overconfident": Scene(
                "Still the same two mistakes, but they now cost more than knowing nothing at all.",
                weight=4,
                intercept=-2,
            ),
        },
        title="The sigmoid and each example's loss",
        question="Can a model get worse without making one more mistake?",
        formula=r"\hat y = \sigma(wx + b), \qquad \ell = \log(1 + e^{-m})",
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
    surface = Panel(xlabel="w₁", ylabel="w₂", xlim=(-5, 5), ylim=(-5, 5), width=0.9)
    progress = Panel(
        xlabel="step", ylabel="mean loss J / N", xlim=(-2, STEPS + 2), ylim=(0, 3), width=0.7
    )

    def draw(step: int, learning_rate: float, w1: float, w2: float, points: Rows) -> dict[str, Any]:
        data, descent = given.edited(points), GradientDescent(learning_rate)
        J, N, best = Objective(data.features, data.y), len(data.y), data.mle
        path = minimize(lambda theta: J.gradient(theta) / N, [0.5, w1, w2], descent, STEPS).path
        model, costs, least = J.model(path[step]), J.cost(path) / N, J.cost(best.parameters) / N
        _draw_boundary(plane, model, data, given)

        _draw_contours(surface, data, path[step, 0])
        surface.lines(path[:, 1], path[:, 2], TRAINING.but(dashes="-"), "descent")
        w1_best, w2_best = [np.nan, np.nan] if best.diverged else best.weights
        surface.points(w1_best, w2_best, TRUTH.but(size=13), "lowest loss")
        surface.points(path[step, 1], path[step, 2], MODEL.but(size=8), "this step")
        surface.handle("w1", "w2", TRAINING, "start of the descent")

        progress.set(ylim=(0, max(3, 1.1 * costs[0])))
        progress.hline(least, TRUTH.but(width=1))
        progress.line(np.arange(STEPS + 1), costs, TRAINING.but(dashes="-"), "descent")
        progress.points(step, costs[step], MODEL.but(size=8), "this step")
        progress.handle("step", costs[step])
        return {
            "mean loss": costs[step],
            "least possible": "no minimum" if best.diverged else least,
            "steps uphill so far": int(np.sum(np.diff(costs[: step + 1]) > 1e-9)),
            "mistakes": data.mistakes(model),
            "length ‖w‖": np.linalg.norm(model.weights),
        }

    return Demo(
        [plane, surface, progress],
        draw,
        controls={
            "step": player("step", 3, 0, STEPS, interval=200),
            "learning_rate": log_slider("learning rate η", 1, 0.01, 100, accepts=ANY_FACTOR),
            "w1": slider("start w₁", -1.5, -5, 5, step=0.05, accepts=ANY_WEIGHT),
            "w2": slider("start w₂", 1, -5, 5, step=0.05, accepts=ANY_WEIGHT),
            "points": data_points("points", 3, fewest=2, classes=given.names),
        },
        scenes={
            "the start": Scene(
                "A poor first guess gets most of the points wrong.", step=0
            ).for_any_data(),
            "about right": Scene(
                "With η = 1 the loss falls at every step and ends within 0.001 of the lowest.",
                step=STEPS,
            ),
            "too small": Scene(
                "With η = 0.03 every step helps, but after 60 the loss is over twice the lowest.",
                step=STEPS,
                learning_rate=0.03,
            ),
            "too large": Scene(
                "With η = 50 the steps overshoot: the loss goes uphill again and again.",
                step=STEPS,
                learning_rate=50,
            ),
        },
        title="A boundary in training",
        question="If a larger learning rate learns faster, why not make it huge?",
        formula=r"w \leftarrow w - \frac{\eta}{N} \sum_n (\hat y_n - y_n) \, x_n",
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
    frame = own or _blobs(40, 6, seed=0)

    plane = frame.plane()
    costs = Panel(
        xlabel="length ‖w‖, boundary held still",
        ylabel="cost",
        xlim=(lengths[0], lengths[-1]),
        ylim=(len(frame.y) / 4000, len(frame.y) * 5),
        xscale="log",
        yscale="log",
    )

    def draw(lam: float, prior: bool, points: Rows, distance: float = 0) -> dict[str, Any]:
        data, lam = (own or _blobs(40, distance, seed=0)).edited(points), lam if prior else 0
        model = fit_logistic(data.features, data.y, lam, warn=False)
        nll, J = Objective(data.features, data.y), Objective(data.features, data.y, lam)
        length = np.linalg.norm(model.weights)
        # Scaling w and b together changes the confidence, and leaves the boundary where it is.
        ray = np.outer(lengths / (length or 1), model.parameters)
        misfit, total = nll.cost(ray), J.cost(ray)

        _draw_boundary(plane, model, data, frame)
        costs.line(lengths, total, POSTERIOR.but(width=3), "sum J")
        costs.line(lengths, misfit, LIKELIHOOD, "NLL")
        costs.line(lengths, total - misfit, PRIOR, "penalty")
        lowest = [] if model.diverged else [length]
        costs.points(lowest, J.cost(model.parameters), BOUNDARY.but(size=8), "minimum")
        return {
            "estimate": "MAP" if prior else "no finite MLE" if model.diverged else "MLE",
            "length ‖w‖": "grows for ever" if model.diverged else length,
            "NLL": "falls for ever" if model.diverged else nll.cost(model.parameters),
            "mistakes": data.mistakes(model),
        }

    movable = {} if own else {"distance": slider("class distance", 5, 0, 6, 0.1, accepts=(0, 100))}
    overlap = Scene(
        "The classes overlap, so too much confidence is punished: the NLL has a minimum.",
        prior=False,
        distance=2,
    )
    return Demo(
        [plane, costs],
        draw,
        controls={
            **movable,
            "prior": switch("use the prior", True),
            "lam": log_slider("precision λ", 1, 0.01, 100, accepts=ANY_FACTOR),
            "points": data_points(
                "points", 3, fewest=2, classes=frame.names, replaced_by=[*movable]
            ),
        },
        scenes={
            **({} if own else {"overlap": overlap}),
            "no prior": Scene(
                "A line splits the classes. Longer weights are always better, so there is no MLE.",
                prior=False,
            ).for_any_data(),
            "a prior": Scene(
                "The penalty rises as the NLL falls, and their sum has a minimum."
            ).for_any_data(),
            "a strong prior": Scene(
                "Still no mistakes, but the weights are so short that no point is given 90%.",
                lam=100,
            ).for_any_data(),
        },
        title="Separable classes and the prior",
        question="When a line splits the classes perfectly, how long are the best weights?",
        formula=r"J = \sum_n \log(1 + e^{-m_n}) + \frac{\lambda}{2} \lVert w \rVert^2",
        description="Two classes of points to drag, with the fitted boundary, beside the negative "
        "log-likelihood, the penalty and their sum against the length of the weights.",
        start=start,
        own_data=own is not None,
    )


def _students() -> Labelled:
    extra_hours = np.arange(-4.0, 6.0)[:, None]
    passed = np.array([0, 0, 0, 1, 0, 0, 1, 1, 1, 1])
    return Labelled(extra_hours, passed, ("fail", "pass"), ("x, hours of revision beyond five",))


def _blobs(n: int, distance: float, seed: int) -> Labelled:
    blobs = two_blobs(n, distance, seed)
    return Labelled(blobs.X, blobs.y, ("y = 0", "y = 1"), blobs.feature_names)


def _draw_boundary(plane: Panel, model: LogisticModel, data: Labelled, frame: Labelled) -> None:
    """The model's probabilities and the data, on the plane that was made to hold `frame`."""
    # The logit is linear, so its values at the four corners give every contour exactly.
    across, up, corners = frame.grid(2)
    z = model.logits(corners).reshape(2, 2)
    for place, sign in enumerate((-1, 1)):
        plane.shades(across, up, sign * z, logit(SHADED), TINTS[place], "P(class)", key=SHADED_KEY)
    plane.contours(across, up, z, [0], BOUNDARY)
    data.scatter(plane, data.x[:, 0], data.x[:, 1])
    plane.editable("points", *data.x.T, data.y)


def _draw_contours(surface: Panel, data: Labelled, intercept: float) -> None:
    """The mean loss has three parameters. This is its slice through one intercept."""
    rows = np.random.default_rng(0).permutation(len(data.y))[:500]
    surface.set(title=some_of(len(rows), len(data.y), "points, at random"))
    w = np.linspace(-5, 5, 31 if len(rows) <= 100 else 17)
    z = np.stack(np.meshgrid(w, w), axis=-1) @ data.features[rows].T + intercept
    # Single precision is ample for a picture, and several times as quick as `softplus`.
    against = ((1 - 2 * data.y[rows]) * z).astype(np.float32)
    losses = np.maximum(against, 0) + np.log(1 + np.exp(-np.abs(against)))
    levels, thin = np.geomspace(0.02, 8, 19), GUIDE.but(dashes="-", width=0.7)
    surface.contours(w, w, losses.mean(axis=-1), levels, thin, "equal loss, at this b")
