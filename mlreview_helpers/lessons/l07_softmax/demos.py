"""Demos for lesson 07: logits and probabilities, overflow, class regions, and digits."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers._numerics.special import logit
from mlreview_helpers.datasets import digits, wine
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    choice,
    data_points,
    player,
    slider,
    style,
)
from mlreview_helpers.live.model.numbers import format_exact
from mlreview_helpers.live.style import ERROR, GUIDE, MODEL, SERIES, TEST, TRAINING, Style
from mlreview_helpers.optimizers import GradientDescent, minimize
from mlreview_helpers.softmax import (
    Objective,
    SoftmaxModel,
    fit_softmax,
    log_softmax,
    logsumexp,
    softmax,
)

from ..shared.classification import (
    BOUNDARY,
    SHADE_KEY,
    SHADE_LEVELS,
    TINTS,
    Examples,
    own_classes,
    standardized,
)
from ..shared.labels import checked_labels
from ..shared.own_data import Rows
from ..shared.plotting import ANY_NUMBER, axis_top, positive_slider
from ..shared.simplex import CORNERS, to_triangle

_EPOCHS = 300
_GRID_SIZE = 60
_PRECISIONS: dict[str, Any] = {"float64": np.float64, "float32": np.float32}


def softmax_temperature(*, names: Sequence[str] | None = None, **start: Any) -> Demo:
    """From logits to probabilities

    `names` are four words, which the axes show beside the numbers of the classes.
    """
    classes = np.arange(1, 5)
    names = None if names is None else checked_labels("names", names, list("ABCD"))
    ticks = {c: f"{c} {name}" for c, name in enumerate(names, start=1)} if names else classes
    x_axis: dict[str, Any] = {"xlabel": "class c", "xlim": (0.4, 4.6), "xticks": ticks}
    scores = Panel(ylabel="logit", ylim=(0, 1), **x_axis)
    shares = Panel(ylabel="probability softmax(z / T)", ylim=(0, 1.03), **x_axis)

    def draw(z1: float, z2: float, z3: float, z4: float, temperature: float) -> dict[str, Any]:
        z = np.array([z1, z2, z3, z4])
        p = softmax(z / temperature)
        # The axis holds a slider's whole range at most. A small T takes z / T far beyond that.
        heights = np.clip([z, z / temperature], -10, 10)
        scores.set(ylim=(-axis_top(-heights.min(), 1.4), axis_top(heights.max(), 3.15)))
        scores.hline(0, GUIDE.but(dashes="-"))
        scores.bars(classes, z, Style(style.GREY, opacity=0.6), "logit z", width=0.7)
        scores.bars(classes, z / temperature, MODEL.but(hollow=True, width=1.5), "z / T", width=0.7)
        shares.bars(classes, p, MODEL, width=0.7)
        shares.hline(1 / len(z), BOUNDARY.but(dashes=":", width=1), "all equally likely")

        def set_probability(c: int, _: float, share: float) -> dict[str, float]:
            """The logit that gives class c this probability, while the other logits stay."""
            others = logsumexp(z[classes != c] / temperature)
            return {f"z{c}": temperature * float(logit(min(share, 1)) + others)}

        for c, score, share in zip(classes.tolist(), z, p, strict=True):
            edge = [c - 0.35, c + 0.35]
            move = partial(set_probability, c)
            scores.handle(c, f"z{c}", Style(style.GREY), grip=(edge, score))
            shares.handle(
                c, share, MODEL, f"P(class {c})", move=move, along="y", grip=(edge, share)
            )
        runner_up, top = np.sort(z)[-2:]
        return {
            **{f"P(class {c})": share for c, share in zip(classes, p, strict=True)},
            "top gap ÷ T": (top - runner_up) / temperature,
        }

    logit_sliders = {
        f"z{c}": slider(f"logit z{subscript}", z, -10, 10, step=0.02, accepts=ANY_NUMBER)
        for c, subscript, z in zip(classes, "₁₂₃₄", (1, 1, 2, 0), strict=True)
    }
    return Demo(
        [scores, shares],
        draw,
        controls={**logit_sliders, "temperature": positive_slider("temperature T", 1, 0.1, 10)},
        scenes={
            "1, 1, 2, 0": Scene(
                "The logit of class 3 exceeds that of class 1 by 1, so it is e ≈ 2.7 times as "
                "probable."
            ),
            "large values": Scene(
                "Every logit is larger by 8, and no probability changes.", z1=9, z2=9, z3=10, z4=8
            ),
            "large gaps": Scene(
                "No logit is above 0, but class 3 gets over 99%, because its gap to the next is 6.",
                z1=-6,
                z2=-6,
                z3=0,
                z4=-7,
            ),
            "cold": Scene(
                "T = 0.1 makes every gap ten times as large, so softmax is nearly an argmax.",
                temperature=0.1,
            ),
            "hot": Scene(
                "T = 10 makes the probabilities nearly equal, but class 3 is still the highest.",
                temperature=10,
            ),
        },
        question="Which gives one class a high probability: large logits, or large gaps?",
        formula=r"\hat p_c = \frac{e^{z_c / T}}{\sum_k e^{z_k / T}}",
        answer=Answer(given=[f"P(class {c})" for c in classes], scene="large gaps"),
        description="Bars of four logits, beside bars of the four probabilities that softmax "
        "computes from them. Drag the top of any bar.",
        start=start,
    )


def softmax_overflow(**start: Any) -> Demo:
    """Naive softmax against stable softmax"""
    classes, logits = np.arange(1, 4), np.arange(3.0)
    naive_style, stable_style = SERIES[1].but(size=9), SERIES[0].but(size=9)
    x_axis: dict[str, Any] = {"xlabel": "class c", "xlim": (0.4, 3.6), "xticks": classes}
    inputs = Panel(ylabel="number passed to exp", ylim=(-1100, 1100), width=0.75, **x_axis)
    outputs = Panel(ylabel="probability", ylim=(0, 1.03), **x_axis)

    def draw(offset: float, precision: str) -> dict[str, Any]:
        dtype, z = _PRECISIONS[precision], logits + offset
        powers, naive = _exp_and_divide(z, dtype)
        _, stable = _exp_and_divide(z - z.max(), dtype)
        failed = np.isnan(naive)
        nan_text = "∞/∞" if np.isinf(powers).any() else "0/0"
        error = np.abs(naive - softmax(z)).max()

        limits = np.finfo(dtype)
        low, high = np.log([float(limits.smallest_subnormal), float(limits.max)])
        inputs.band([0, 4], low, high, Style(style.GREEN, opacity=0.2), "exp fits in the float")
        inputs.points(classes + 0.18, z - z.max(), stable_style, "stable: z − max z")
        inputs.points(classes - 0.18, z, naive_style, "naive: z")
        inputs.handle(1 - 0.18, "offset", naive_style, grip=(classes - 0.18, z))
        outputs.bars(classes + 0.18, stable, stable_style, width=0.34)
        outputs.bars(classes - 0.18, np.where(failed, 0, naive), naive_style, width=0.34)
        outputs.points(classes[failed] - 0.18, 0.05, ERROR.but(size=13), "no answer")
        return {
            "logits z": ", ".join(map(format_exact, z)),
            "sum of exp(z)": float(powers.sum()),
            "naive": ", ".join(nan_text if np.isnan(p) else f"{p:.3f}" for p in naive),
            "stable": ", ".join(f"{p:.3f}" for p in stable),
            "naive is": "broken" if failed.any() else "wrong" if error > 5e-4 else "right",
        }

    return Demo(
        [inputs, outputs],
        draw,
        controls={
            "offset": slider("common offset a", 500, -1000, 1000, step=1.0, accepts=ANY_NUMBER),
            "precision": choice("precision", list(_PRECISIONS)),
        },
        scenes={
            "large but safe": Scene("float64 holds exp(502), so both forms give the same answer."),
            "overflow": Scene(
                "exp(1000) is ∞ in float64, and the naive form divides ∞ by ∞.", offset=1000
            ),
            "underflow": Scene(
                "exp(−1000) is 0 in float64, and the naive form divides 0 by 0.", offset=-1000
            ),
            "float32": Scene(
                "In float32 an offset of 100 already makes the naive form overflow.",
                offset=100,
                precision="float32",
            ),
            "quietly wrong": Scene(
                "Close to underflow, the naive answer sums to 1 and looks valid, but it is wrong.",
                offset=-104,
                precision="float32",
            ),
        },
        question="What does the naive formula give if the common offset is 1,000?",
        formula=r"\mathrm{softmax}(z + a) = \mathrm{softmax}(z) = \mathrm{softmax}(z - \max z)",
        answer=Answer(
            "exp fits in the float",
            "no answer",
            given=["logits z", "naive", "stable"],
            scene="overflow",
        ),
        description="Three logits, as they are and shifted by their maximum, against the range "
        "in which exp works, beside the probabilities that each form gives. Drag the logits.",
        start=start,
    )


def softmax_regions(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """Class regions and the simplex

    `x` (N, 2) and `y` (N,), with two to five kinds of label, replace the wines. The prior acts on
    the weights of the standardized features. The triangle is drawn only for three classes.
    """
    own = own_classes(x, y, features=2, max_classes=len(SERIES))
    given = own or _wines()
    x1, x2, grid_points = given.grid(_GRID_SIZE)
    C = len(given.names)
    has_simplex = len(CORNERS) == C

    plane = given.plane()
    simplex = Panel(
        xlim=(-0.1, 1.1), ylim=(-0.14, 1), title="predictions", equal=True, bare=True, width=0.85
    )

    @lru_cache(maxsize=1)
    def fit(lam: float, points: Rows) -> tuple[Examples, SoftmaxModel]:
        data = given.edited(points)
        return data, fit_softmax(data.features, data.y, lam)

    def draw(lam: float, temperature: float, points: Rows) -> dict[str, Any]:
        data, model = fit(lam, points)
        grid_p = softmax(model.logits(grid_points) / temperature)
        for p, tint in zip(grid_p.T.reshape(C, _GRID_SIZE, _GRID_SIZE), TINTS, strict=False):
            plane.shades(x1, x2, p, SHADE_LEVELS, tint, "P(class)", key=SHADE_KEY)
        plane.segments(*_borders(model.parameters, given), BOUNDARY)
        data.scatter(plane, data.x[:, 0], data.x[:, 1], size=5)
        plane.editable("points", *data.x.T, data.y)

        log_p = log_softmax(model.logits(data.features) / temperature)
        if has_simplex:
            _draw_simplex(simplex)
            data.scatter(simplex, *to_triangle(np.exp(log_p)), size=5)
        return {
            "mistakes": data.error_count(model),
            "mean loss": -log_p[np.arange(len(data.y)), data.y].mean(),
            "mean top probability": np.exp(log_p.max(axis=1)).mean(),
        }

    return Demo(
        [plane, simplex] if has_simplex else plane,
        draw,
        controls={
            "lam": positive_slider("precision λ", 3, 0.01, 1000),
            "temperature": positive_slider("temperature T", 1, 0.1, 10),
            "points": data_points("points", 3, fewest=C, classes=given.names),
        },
        scenes={
            "three varieties": Scene(
                "Three straight boundaries meet where each variety has probability 1/3."
            ),
            "cold": Scene(
                "The predictions move to the corners. Boundaries and mistakes do not change.",
                temperature=0.1,
            ).for_any_data(),
            "strong prior": Scene(
                "Small weights give small gaps, so the predictions are all close to the centre.",
                lam=300,
            ).for_any_data(),
        },
        question="Can a change of temperature move the boundary between two classes?",
        formula=r"\hat p = \mathrm{softmax}\big((W^\top x + b) / T\big)",
        answer=Answer(given=["mistakes"], scene="cold"),
        description="Points to drag, in a plane that straight boundaries divide into classes. "
        "For three classes, a triangle beside it shows each point's predicted probabilities.",
        start=start,
        own_data=own is not None,
    )


def _digits_split() -> tuple[Floats, np.ndarray, np.ndarray, np.ndarray]:
    """The pixels, the labels, and the rows for training and for testing."""
    data = digits()
    test, train = np.split(np.random.default_rng(0).permutation(len(data.y)), [450])
    return data.X / 16, data.y, train, test


@lru_cache(maxsize=8)  # The data are fixed, so a demo that is opened again need not train again.
def _train_on_digits(learning_rate: float) -> tuple[Floats, Floats]:
    """The parameters after each epoch, and their error rates in training and in testing."""
    X, y, train, test = _digits_split()
    J = Objective(X[train], y[train], lam=1)
    descent, zeros = GradientDescent(learning_rate), np.zeros(J.shape)
    path = minimize(lambda theta: J.gradient(theta) / len(train), zeros, descent, _EPOCHS).path
    wrong = np.array([J.model(theta).predict(X) != y for theta in path])
    return path, np.array([wrong[:, rows].mean(axis=1) for rows in (train, test)])


def digits_training(**start: Any) -> Demo:
    """Learning digits, epoch by epoch"""
    X, y, train, test = _digits_split()
    J = Objective(X[train], y[train], lam=1)
    X_test, y_test = X[test], y[test]

    tiles: dict[str, Any] = {"xlim": (0, 55), "equal": True, "bare": True, "width": 1.7}
    weights = Panel(title="weights: red positive, blue negative", ylim=(0, 18), **tiles)
    worst = Panel(title="worst held-out mistakes: true → predicted", ylim=(-4, 9), **tiles)
    progress = Panel(
        xlabel="epoch",
        ylabel="error rate",
        xlim=(-6, _EPOCHS + 6),
        ylim=(0.01, 1.1),
        yscale="log",
        yticks={share: f"{share:.0%}" for share in (0.01, 0.03, 0.1, 0.3, 1)},
    )

    def draw(epoch: int, learning_rate: float) -> dict[str, Any]:
        path, errors = _train_on_digits(learning_rate)
        model = J.model(path[epoch])
        log_p = log_softmax(model.logits(X_test))
        predicted, losses = log_p.argmax(axis=1), -log_p[np.arange(len(y_test)), y_test]
        wrong = np.flatnonzero(predicted != y_test)
        shown = wrong[np.argsort(-losses[wrong], kind="stable")[:5]]
        largest = np.abs(model.weights).max()

        for digit in range(10):
            weights.text(11 * (digit % 5) + 1, 13.5 - 9 * (digit // 5), str(digit))
        pictures = _side_by_side(model.weights.T / (largest or 1))
        weights.image(pictures, colors="RdBu_r", limits=(-1, 1), label="weight", key=("−", "+"))
        worst.image(_side_by_side(X_test[shown]), (0, 55, 0, 9), limits=(-0.08, 1))
        for column, row in enumerate(shown):
            worst.text(11 * column + 6, -2, f"{y_test[row]}→{predicted[row]}")
        progress.line(np.arange(_EPOCHS + 1), errors[0], TRAINING, "training")
        progress.line(np.arange(_EPOCHS + 1), errors[1], TEST.but(dashes="-"), "held out")
        progress.vline(epoch, BOUNDARY.but(width=1), "this epoch")
        progress.handle("epoch", 0.5, BOUNDARY, grip=(epoch, [0.01, 1.1]))
        return {
            "training accuracy": 1 - errors[0, epoch],
            "held-out accuracy": 1 - errors[1, epoch],
            "held-out mean loss": losses.mean(),
            "largest weight": largest,
        }

    return Demo(
        [[weights, progress], [worst, progress]],
        draw,
        controls={
            "epoch": player("epoch", _EPOCHS, 0, _EPOCHS, interval=80),
            "learning_rate": choice("learning rate η", [0.1, 1.0, 3.0], 1.0),
        },
        scenes={
            "untrained": Scene(
                "All weights are 0, so every digit has probability 1/10 and every loss is log 10.",
                epoch=0,
            ),
            "one epoch": Scene(
                "Each picture is close to the digit's average image minus the average of all "
                "images. The held-out accuracy is 75%.",
                epoch=1,
            ),
            "trained": Scene(
                "The weights now show what distinguishes the digits. The held-out accuracy is 96%."
            ),
            "small steps": Scene(
                "With a tenth of the learning rate, 300 epochs do about as much as 30 did before.",
                learning_rate=0.1,
            ),
            "large steps": Scene(
                "At first the steps are too large and the error rate oscillates. Later it falls.",
                learning_rate=3.0,
            ),
        },
        question="What will the 64 weights of the digit 0 look like, drawn as a picture?",
        formula=r"\nabla_W J = \sum_n x_n (\hat p_n - y_n)^\top + \lambda W",
        answer=Answer(weights, given=[style.LABEL, "held-out accuracy"]),
        description="The weights of each digit as an 8 by 8 picture, the five worst held-out "
        "mistakes, and the error rates on the training and held-out images at each epoch.",
        start=start,
    )


def _exp_and_divide(z: Floats, dtype: Any) -> tuple[Floats, Floats]:
    """eᶻ and eᶻ / Σ eᶻ in the given precision, with no care for overflow."""
    with np.errstate(all="ignore"):
        # Rounded from float64, because processors differ in their float32 exp near underflow.
        powers = np.exp(z).astype(dtype)
        return powers, powers / powers.sum()


def _wines() -> Examples:
    data = wine()
    columns = [data.feature_names.index(name) for name in ("alcohol", "flavanoids")]
    varieties = ("variety 1", "variety 2", "variety 3")
    return standardized(data.X[:, columns], data.y, varieties, ("alcohol, %", "flavanoids"))


def _borders(parameters: Floats, data: Examples) -> tuple[Any, Any]:
    """Both ends of each segment on which two classes tie for the largest logit."""
    # Farther from the mean than any corner of the panel, in standard deviations.
    radius = np.linalg.norm(data.grid(2)[2], axis=1).max()
    ends = []
    for i, j in zip(*np.triu_indices(parameters.shape[1], 1), strict=True):
        gaps = parameters[:, [i]] - parameters
        offset, normal = gaps[0, j], gaps[1:, j]
        if (length := np.linalg.norm(normal)) < 1e-9:
            continue
        foot, direction = -offset * normal / length**2, normal[::-1] * [-1, 1] / length
        # At foot + t·direction, the pair's logit exceeds each third class's by height + t·slope.
        third_gaps = np.delete(gaps, [i, j], axis=1)
        height, slope = third_gaps[0] + foot @ third_gaps[1:], direction @ third_gaps[1:]
        rising, falling = slope > 0, slope < 0
        t_min = np.max(-height[rising] / slope[rising], initial=-radius)
        t_max = np.min(-height[falling] / slope[falling], initial=radius)
        if t_min < t_max and np.all(height[slope == 0] >= 0):
            ends.append(foot + np.outer([t_min, t_max], direction))
    xy = np.reshape(ends, (-1, 2, 2)) * data.unit + data.origin
    return tuple(xy[:, 0].T), tuple(xy[:, 1].T)


def _draw_simplex(panel: Panel) -> None:
    midpoints = (CORNERS + np.roll(CORNERS, 1, axis=0)) / 2
    panel.polygon(CORNERS[:, 0], CORNERS[:, 1], GUIDE.but(dashes="-", hollow=True))
    panel.segments(tuple(CORNERS.mean(axis=0)), tuple(midpoints.T), BOUNDARY.but(width=1))
    panel.text(0.05, -0.08, "(1, 0, 0)")
    panel.text(0.95, -0.08, "(0, 1, 0)")
    panel.text(0.5, 0.94, "(0, 0, 1)")


def _side_by_side(images: Floats) -> Floats:
    """Flat 8×8 images in rows of five, each in a transparent cell 9 high and 11 wide."""
    cells = np.full((5 * max(1, math.ceil(len(images) / 5)), 9, 11), np.nan)
    cells[: len(images), :8, 2:10] = images.reshape(-1, 8, 8)
    return np.vstack([np.hstack(list(row)) for row in cells.reshape(-1, 5, 9, 11)])
