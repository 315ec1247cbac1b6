"""Demos for lesson 06: the sigmoid, training a boundary, and separable classes."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from .._numerics.checks import Floats
from ..datasets import two_blobs
from ..live import Demo, Panel, Scene, log_slider, player, slider, switch
from ..live.style import ERROR, GREY, GUIDE, LIKELIHOOD, POSTERIOR, PRIOR, TRAINING, TRUTH
from ..logistic import LogisticModel, Objective, fit_logistic, softplus
from ..optimizers import GradientDescent, minimize
from ._support.classes import BOUNDARY, SHADED, Labelled, own_classes, tint
from ._support.own_data import span

STEPS = 60
WIDEST_MARGIN = 8


def sigmoid_losses(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """The sigmoid and each example's loss

    `x` (N,) and `y` (N,), with two kinds of label, replace the ten students. The sliders then act
    on the standardized x.
    """
    own = own_classes(x, y, features=1)
    data = own or _students()
    features, places, signs = data.features, data.x[:, 0], 2 * data.y - 1
    across = np.linspace(*span(places), 200)
    along = data.scaled(across[:, None])
    best = fit_logistic(features, data.y, warn=False)
    least = Objective(features, data.y).cost(best.parameters)
    margin_axis = np.linspace(-WIDEST_MARGIN, WIDEST_MARGIN, 81)

    curve = Panel(
        xlabel=data.axes[0], ylabel=f"P({data.names[1]})", xlim=span(places), ylim=(-0.06, 1.06)
    )
    losses = Panel(
        xlabel="margin m (below 0 is wrong)",
        ylabel="loss",
        xlim=span(margin_axis, 0.04),
        ylim=(-0.5, WIDEST_MARGIN + 0.5),
        width=0.8,
    )

    def draw(weight: float, intercept: float, show_best: bool) -> dict[str, Any]:
        model = LogisticModel(np.array([weight]), intercept)
        margins = signs * model.logits(features)
        each = softplus(-margins)

        shown = slice(None if show_best else 0)
        best_curve = best.predict_proba(along)[:, 1]
        curve.line(across[shown], best_curve[shown], LIKELIHOOD.but(width=4.5), "best fit")
        predicted = model.predict_proba(features)[:, 1]
        curve.segments((places, data.y), (places, predicted), ERROR, "gap to label")
        curve.line(across, model.predict_proba(along)[:, 1], BOUNDARY, "your sigmoid")
        data.scatter(curve, np.column_stack([places, data.y]), size=8)

        losses.vline(0, GUIDE)
        losses.line(margin_axis, softplus(-margin_axis), BOUNDARY.but(color=GREY))
        # An example beyond the axis waits at its end, so that the worst never drop out of sight.
        in_view = margins.clip(-WIDEST_MARGIN, WIDEST_MARGIN)
        data.scatter(losses, np.column_stack([in_view, softplus(-in_view)]), size=8)
        return {
            "total loss J": each.sum(),
            "least possible": "no minimum" if best.diverged else least,
            "largest loss": each.max(),
            "mistakes": data.mistakes(model),
            "boundary at x": (
                np.ravel(data.origin - data.unit * intercept / weight)[0] if weight else "none"
            ),
        }

    return Demo(
        [curve, losses],
        draw,
        controls={
            "weight": slider("standardised w" if own else "weight w", 0.5, -5, 5, step=0.02),
            "intercept": slider("intercept b", 1, -5, 5, step=0.02),
            "show_best": switch("show the best fit"),
        },
        scenes={
            "no idea": Scene(
                "With w = b = 0 every prediction is one half, and every student costs log 2.",
                weight=0,
                intercept=0,
            ),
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
        "loss against margin, on which each example is a point.",
        start=start,
        own_data=own is not None,
    )


def logistic_training(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """A boundary in training

    `x` (N, 2) and `y` (N,), with two kinds of label, replace the lesson's points. Descent then
    runs on the standardized features.
    """
    own = own_classes(x, y, features=2)
    data = own or _blobs(60, 2.5, seed=2)
    J, N = Objective(data.features, data.y), len(data.y)
    best = fit_logistic(data.features, data.y, warn=False)
    least = J.cost(best.parameters) / N
    poor_guess = [0.5, -1.5, 1]

    plane = data.plane()
    progress = Panel(
        xlabel="step", ylabel="mean loss J / N", xlim=(-2, STEPS + 2), ylim=(0, 3), width=0.85
    )

    @lru_cache(maxsize=128)
    def train(learning_rate: float) -> tuple[Floats, Floats]:
        descent = GradientDescent(learning_rate)
        path = minimize(lambda theta: J.gradient(theta) / N, poor_guess, descent, STEPS).path
        return path, J.cost(path) / N

    def draw(step: int, learning_rate: float) -> dict[str, Any]:
        path, costs = train(learning_rate)
        model = J.model(path[step])
        _draw_boundary(plane, model, data)
        progress.hline(least, TRUTH.but(width=1), "lowest loss")
        progress.line(np.arange(STEPS + 1), costs, TRAINING.but(dashes="-"))
        progress.points(step, costs[step], BOUNDARY.but(size=8), "this step")
        return {
            "mean loss": costs[step],
            "least possible": "no minimum" if best.diverged else least,
            "steps uphill so far": int(np.sum(np.diff(costs[: step + 1]) > 1e-9)),
            "mistakes": data.mistakes(model),
            "length ‖w‖": np.linalg.norm(model.weights),
        }

    return Demo(
        [plane, progress],
        draw,
        controls={
            "step": player("step", 3, 0, STEPS, interval=200),
            "learning_rate": log_slider("learning rate η", 1, 0.01, 100),
        },
        scenes={
            "the start": Scene("A poor first guess gets most of the points wrong.", step=0),
            "about right": Scene(
                "With η = 1 the loss falls at every step and ends within 0.001 of the lowest.",
                step=STEPS,
            ),
            "too small": Scene(
                "With η = 0.03 every step helps, but after 60 the loss is still twice the lowest.",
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
        "beside the mean loss at each step of gradient descent.",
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

    @lru_cache(maxsize=128)
    def fit(distance: float, lam: float) -> tuple[Labelled, LogisticModel]:
        data = own or _blobs(40, distance, seed=0)
        return data, fit_logistic(data.features, data.y, lam, warn=False)

    def draw(lam: float, prior: bool, distance: float = 0) -> dict[str, Any]:
        lam = lam if prior else 0
        data, model = fit(distance, lam)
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

    movable = {} if own else {"distance": slider("class distance", 5, 0, 6, step=0.1)}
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
            "lam": log_slider("precision λ", 1, 0.01, 100),
        },
        scenes={
            **({} if own else {"overlap": overlap}),
            "no prior": Scene(
                "A line splits the classes. Longer weights are always better, so there is no MLE.",
                prior=False,
            ),
            "a prior": Scene("The penalty rises as the NLL falls, and their sum has a minimum."),
            "a strong prior": Scene(
                "Still no mistakes, but the weights are so short that no point is given 90%.",
                lam=100,
            ),
        },
        title="Separable classes and the prior",
        question="When a line splits the classes perfectly, how long are the best weights?",
        formula=r"J = \sum_n \log(1 + e^{-m_n}) + \frac{\lambda}{2} \lVert w \rVert^2",
        description="Two classes of points with the fitted boundary, beside the negative "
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


def _draw_boundary(
    plane: Panel, model: LogisticModel, data: Labelled, frame: Labelled | None = None
) -> None:
    """The model's probabilities and the data, on the plane that was made to hold `frame`."""
    # The logit is linear, so its values at the four corners give every contour exactly.
    across, up, corners = (frame or data).grid(2)
    z = model.logits(corners).reshape(2, 2)
    for place, sign in enumerate((-1, 1)):
        plane.shades(across, up, sign * z, logit(SHADED), tint(place))
    plane.contours(across, up, z, [0], BOUNDARY)
    data.scatter(plane, data.x)
