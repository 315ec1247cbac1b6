"""Demos for lesson 09: what the L2 and L1 penalties do to weights."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers import linear
from mlreview_helpers._data.messages import shortened
from mlreview_helpers._data.named import column_names, fields_as_columns
from mlreview_helpers._numerics.checks import (
    Floats,
    as_features,
    as_number,
    as_vector,
    check_paired,
)
from mlreview_helpers._numerics.coordinates import Coordinates
from mlreview_helpers._numerics.polynomials import fit_polynomials
from mlreview_helpers.datasets import diabetes, noisy_sine
from mlreview_helpers.linear import fit_lasso, fit_ridge, fit_standardizer, polynomial_features
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    choice,
    data_points,
    log_slider,
    new_sample,
    slider,
    style,
    switch,
)
from mlreview_helpers.live.style import DATA, GUIDE, LIKELIHOOD, MODEL, PRIOR, SERIES, TRUTH, Style

from ..shared.own_data import (
    Rows,
    check_both_or_neither,
    edited,
    own_points,
    weight_labels,
    xy_labels,
)
from ..shared.plotting import power_of_ten, rows_to_draw, span, thinning_label, zero_below
from ..shared.regression import CIRCLE, Bowl, root_mean_square, std_or_one

_FITS = {"ridge": fit_ridge, "lasso": fit_lasso}
_MAX_DEGREE = 15
_GRID = np.linspace(-1, 1, 201)
_ZERO = DATA.but(marker="x", size=5)
_DIAMOND = np.array([[1.0, 0, -1, 0, 1], [0, 1, 0, -1, 0]])
_NORMS = ("ridge", CIRCLE, 2), ("lasso", _DIAMOND, 1)
_PATH_STYLES = [
    line_style.but(dashes=dashes, width=width)
    for dashes, width in (("-", 2.0), ("--", 1.4))
    for line_style in SERIES
]


def penalised_polynomial(
    x: ArrayLike | None = None, y: ArrayLike | None = None, *, squared: bool = False, **start: Any
) -> Demo:
    """An overfitted polynomial, with and without a penalty

    `x` and `y` are your own points, each of shape (N,). So that the range of λ suits any units,
    the fit sees your x mapped to [−1, 1] and your y standardised. There is then no `sample`.
    With `squared`, the training error is shown as a mean square, and not as its root.
    """
    own = own_points(x, y)
    grid = np.linspace(own[0].min(), own[0].max(), len(_GRID)) if own else _GRID
    unit = std_or_one(own[1]) if own else 1.0
    error_name = "mean squared error" if squared else "training error"
    curve = Panel(
        **xy_labels(x, y),
        xlim=span(grid, 0.03),
        ylim=span(own[1], 0.4) if own else (-2.2, 2.2),
        width=1.5,
    )
    sizes = Panel(
        xlabel="power of x",
        ylabel="size of its weight",
        xlim=(0.3, _MAX_DEGREE + 0.7),
        ylim=(1e-4, 1e6),
        yscale="log",
        xticks=[1, 5, 10, 15],
    )

    def draw(
        lam: float, degree: int, penalty: str, points: Rows, sample: int = 0
    ) -> dict[str, Any]:
        sine = noisy_sine(16, 0.25, sample, even=True)
        x, y = edited(points, *(own or (sine.x, sine.y)))
        inputs = 2 * (x - grid[0]) / np.ptp(grid) - 1
        residuals, fitted, weights = _fit_powers(inputs, y / unit, degree, penalty, lam)
        fitted = unit * fitted
        shown = rows_to_draw(x, y, residuals)
        nonzero, zeros = np.flatnonzero(weights), np.flatnonzero(weights == 0)
        if not own:
            curve.line(grid, sine.truth(grid), TRUTH, "truth")
        curve.line(grid, fitted, MODEL, "fit")
        label = thinning_label(len(shown), len(x), "points", "data")
        curve.points(x[shown], y[shown], DATA.but(size=6 if len(x) <= 40 else 4), label)
        curve.editable("points", x, y)
        sizes.bars(nonzero + 1, np.abs(weights[nonzero]), MODEL)
        sizes.points(zeros + 1, 2e-4, _ZERO, "exactly zero")
        error = unit * zero_below(root_mean_square(residuals), 1e-8)
        return {
            error_name: error**2 if squared else error,
            **({} if own else {"distance from truth": root_mean_square(fitted - sine.truth(grid))}),
            "largest weight": np.abs(weights).max(),
            "weights in use": len(nonzero),
        }

    return Demo(
        [curve, sizes],
        draw,
        controls={
            "penalty": choice("kind of penalty", [*_FITS, "none"]),
            "lam": log_slider("penalty λ", 1e-6, 1e-8, 1e4, 8, accepts=(1e-10, 1e10)),
            "degree": slider("degree", _MAX_DEGREE, 1, _MAX_DEGREE),
            **({} if own else {"sample": new_sample(6)}),
            "points": data_points("points", fewest=2, replaced_by=[] if own else ["sample"]),
        },
        shown_when={"lam": {"penalty": list(_FITS)}},
        scenes={
            "no penalty": Scene(
                "The curve passes through all 16 points, with weights up to about 10,000. "
                "It is far from the truth.",
                penalty="none",
            ).for_any_data(),
            "a little": Scene(
                "Even λ = 0.000001 reduces the distance from the truth about tenfold."
            ).for_any_data(),
            "about right": Scene(
                "The curve fits the data worse, but is closer to the truth. "
                "All 15 weights are in use.",
                lam=0.01,
            ),
            "too much": Scene(
                "The weights are tiny and the curve is nearly flat. The model underfits.", lam=1000
            ),
            "lasso": Scene(
                "The lasso is close to the truth with fewer than half of the powers.",
                penalty="lasso",
                lam=0.1,
            ).for_any_data(),
        },
        question="Can a curve that fits the data worse be closer to the truth?",
        formula=r"J = \frac{1}{2} \sum_n r_n^2 + \frac{\lambda}{2} \lVert w \rVert^2",
        answer=Answer(given=[error_name, "distance from truth"], scene="about right"),
        description="A polynomial fitted to noisy points that you can drag, beside the sizes of "
        "its weights on a log scale.",
        start=start,
        own_data=own is not None,
    )


def shrink_or_threshold(*, curvature: float = 1.0, **start: Any) -> Demo:
    """Why the lasso stops at zero

    The loss is `curvature` times ½(w − z)². For one feature, the curvature is Σx².
    """
    curvature = as_number("curvature", curvature, at_least=0.01, at_most=1e4)
    costs = Panel(
        xlabel="weight w", ylabel="cost J", xlim=(-2, 3), ylim=(-0.3 * curvature, 6 * curvature)
    )
    rules = Panel(
        xlabel="least-squares weight z", ylabel="best weight w", xlim=(-3, 3), ylim=(-3, 3)
    )
    ws = np.arange(-40, 61) / 20
    divisor = "" if curvature == 1 else f" / {curvature:g}"
    kinds = (
        ("ridge", SERIES[3].but(dashes="--"), lambda w: w**2 / 2, lambda z, lam: z / (1 + lam)),
        ("lasso", SERIES[0], np.abs, linear.soft_threshold),
    )

    def move_threshold(x: float, _: float) -> dict[str, float]:
        return {"lam": -x * curvature}

    def draw(z: float, lam: float) -> dict[str, Any]:
        costs.vline(0, GUIDE)
        costs.lines(ws, curvature * (ws - z) ** 2 / 2, LIKELIHOOD.but(width=1.2), "no penalty")
        rules.line([-3, 3], [-3, 3], LIKELIHOOD.but(width=1.2))
        rules.vline(z, GUIDE)
        readout = {}
        threshold = lam / curvature
        corners = np.sort([-3, -threshold, threshold, 3])
        for name, line_style, penalty, rule in kinds:
            readout[f"{name} weight"] = best = rule(z, threshold)
            lowest = curvature * (best - z) ** 2 / 2 + lam * penalty(best)
            costs.lines(ws, curvature * (ws - z) ** 2 / 2 + lam * penalty(ws), line_style, name)
            costs.points(best, lowest, line_style.but(size=8))
            rules.line(corners, rule(corners, threshold), line_style)
            rules.points(z, best, line_style.but(size=8))
        costs.handle("z", 0, LIKELIHOOD)
        rules.handle("z", z, LIKELIHOOD, grip=(z, [-3, 3]))
        rules.handle(-threshold, 0, SERIES[0], "threshold", move=move_threshold, along="x")
        return readout

    return Demo(
        [costs, rules],
        draw,
        controls={
            "z": slider("data's choice z", 0.8, -1.5, 2.5, step=0.01, accepts=(-1e6, 1e6)),
            "lam": slider("penalty λ", curvature, 0, 3 * curvature, step=0.01, accepts=(0, 1e6)),
        },
        scenes={
            "weak evidence": Scene(
                "When |z| is below λ, the lasso's weight is exactly 0. Ridge only halves z."
            ),
            "on the edge": Scene("At z = λ the lasso's cost is flat just to the right of 0.", z=1),
            "strong evidence": Scene(
                "The lasso subtracts λ and gives 1.5. Ridge divides by 1 + λ and gives 1.25.", z=2.5
            ),
        },
        question="How large must z be before the lasso's weight leaves zero?",
        formula=rf"w = \mathrm{{sign}}(z) \max(\lvert z \rvert - \lambda{divisor}, 0)",
        answer=Answer(SERIES[0], given=["ridge weight"], formula=True),
        description="The cost of one weight under each penalty, beside the best weight against "
        "the least-squares weight: a line for ridge, and flat around zero for the lasso.",
        start=start,
        own_data=curvature != 1,
    )


def circle_and_diamond(
    X: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any
) -> Demo:
    """Where the likelihood meets the prior

    `X` (N, 2) and `y` (N,) are your own data. Both are standardised, and they fix the ellipses,
    so the only control left is `lam`, which is then λ/N.
    """
    X = fields_as_columns(X)
    own = _own_table(X, y)
    problem = _two_features(X, own[1]) if own else None
    max_weight = 1.5 * (np.abs(problem[0]).max() or 1.0) if problem else 3.0
    limits = (-max_weight, max_weight) if own else (-2.3, 3.3)
    xlabel, ylabel = weight_labels(X, "weight w₁", "weight w₂")
    plane = partial(Panel, xlabel=xlabel, ylabel=ylabel, xlim=limits, ylim=limits, equal=True)
    panels = [plane(title="ridge: Gaussian prior"), plane(title="lasso: Laplace prior")]

    def draw(lam: float, w1: float = 0, w2: float = 0, correlation: float = 0) -> dict[str, Any]:
        mle, correlation = problem or (np.array([w1, w2]), correlation)
        bowl = Bowl(mle, np.array([[1, correlation], [correlation, 1]]))
        # Four centred examples with this XᵀX have the same cost as any other such data.
        same, opposite = np.sqrt([1 + correlation, 1 - correlation]) / 2
        half = np.array([[same, same], [opposite, -opposite]])
        examples = np.vstack([half, -half])
        readout = {}
        for panel, (name, outline, order) in zip(panels, _NORMS, strict=True):
            w = readout[f"{name} w"] = _FITS[name](examples, examples @ mle, lam).weights
            contours = bowl.contours(bowl.cost(w) * np.array([1, 0.45, 0.1]))
            border = np.linalg.norm(w, order) * outline
            panel.hline(0, GUIDE)
            panel.vline(0, GUIDE)
            panel.polygon(border[0], border[1], PRIOR.but(opacity=0.25))
            panel.line(border[0], border[1], PRIOR, "equal prior")
            panel.lines(*contours, LIKELIHOOD.but(dashes="-", width=1.2), "equal likelihood")
            panel.points(mle[0], mle[1], LIKELIHOOD.but(size=8), "MLE")
            panel.points(w[0], w[1], style.POSTERIOR.but(size=9), "MAP")
            if not own:
                panel.handle("w1", "w2", LIKELIHOOD, "MLE")
        return {**readout, "lasso's zeros": int(np.sum(readout["lasso w"] == 0))}

    mle_controls = {
        "w1": slider("MLE of w₁", 2.0, -2, 3, step=0.01, accepts=(-1000, 1000)),
        "w2": slider("MLE of w₂", 0.5, -2, 3, step=0.01, accepts=(-1000, 1000)),
        "correlation": slider("correlation", 0.3, -0.95, 0.95, step=0.05, accepts=(-1, 1)),
    }
    unit = max_weight / 3
    scenes = {
        "a corner": Scene("The ellipse touches the diamond at a corner: w₂ is exactly 0."),
        "an edge": Scene(
            "With a weak penalty they touch on an edge, and both weights stay in use.", lam=unit / 5
        ),
        "all zero": Scene(
            "Above λ = 2.15 the lasso removes both weights. Ridge only makes them small.",
            lam=3 * unit,
        ),
    }
    twin_scene = Scene(
        "The features are nearly identical. Ridge uses both, and the lasso uses only one.",
        w1=2.4,
        w2=0.6,
        correlation=0.95,
        lam=1.5,
    )
    label = "penalty λ/N" if own else "penalty λ"
    lam = log_slider(label, unit, unit / 10, 10 * unit, 40, accepts=(unit / 1e9, unit * 1e9))
    return Demo(
        panels,
        draw,
        controls={"lam": lam, **({} if own else mle_controls)},
        scenes=scenes if own else {**scenes, "twin features": twin_scene},
        question="Ellipses of equal likelihood grow around the MLE. Where do they first touch each "
        "shape?",
        formula=r"\frac{\lambda}{2}(w_1^2 + w_2^2) \quad \text{or} \quad \lambda(|w_1| + |w_2|)",
        answer=Answer("equal likelihood", "MAP"),
        description="The likelihood's ellipses touching the Gaussian prior's circle, beside the "
        "same touching the Laplace prior's diamond. They touch at the MAP. Drag the MLE.",
        start=start,
        own_data=own is not None,
    )


def regularization_paths(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    names: Sequence[str] | None = None,
    **start: Any,
) -> Demo:
    """Every weight, as the penalty grows

    `X` (N, D) and `y` (N,) are your own data. `names` labels the features; named data bring
    their own. Each weight is shown as the change in ŷ for one standard deviation of its feature.
    """
    X = fields_as_columns(X)
    own = _own_table(X, y)
    if names is None:
        names = (column_names(X) or None) if own else diabetes().feature_names
    X, y = own or (diabetes().X, diabetes().y.astype(float))
    N, D = X.shape
    labels = _feature_labels(names, D)
    scaler, y_std = fit_standardizer(X), std_or_one(y)
    standardised = scaler.transform(X)
    # Ridge matters when λ is near N. All lasso weights are 0 before λ reaches N times y_std.
    low, high = power_of_ten(N * min(y_std, 10) / 3000), power_of_ten(10 * N * max(y_std, 30))
    lams = np.geomspace(low, high, 73)
    middle = float(f"{N * y_std / 17:.1g}")
    paths = Panel(
        xlabel="penalty λ", ylabel="weight per std. dev.", xlim=(low, high), ylim=(0, 1),
        xscale="log", width=1.6,
    )  # fmt: skip
    bars = Panel(xlabel="weight at this λ", xlim=(0, 1), ylim=(D - 0.4, -0.6), yticks=labels)

    def fit(penalty: str, standardise: bool, lam: float) -> tuple[Floats, Floats]:
        features, units = (standardised, 1.0) if standardise else (X, scaler.scale)
        model = _FITS[penalty](features, y, lam)
        return model.weights * units, y - model.predict(features)

    @lru_cache(maxsize=4)
    def path(penalty: str, standardise: bool) -> Floats:
        return np.transpose([fit(penalty, standardise, lam)[0] for lam in lams])

    def draw(lam: float, penalty: str, standardise: bool) -> dict[str, Any]:
        curves, (weights, residuals) = path(penalty, standardise), fit(penalty, standardise, lam)
        w_min, w_max = span(np.append(curves, 0))
        margin = w_min - (w_max - w_min) / 7  # Room beside each name for a sample of its curve.
        paths.set(ylim=(w_min, w_max))
        bars.set(xlim=(margin, w_max))
        paths.hline(0, GUIDE)
        bars.vline(0, GUIDE)
        for first, line_style in enumerate(_PATH_STYLES[:D]):
            rows = np.arange(first, D, len(_PATH_STYLES))
            paths.lines(lams, curves[rows], line_style)
            bars.segments((margin, rows), (w_min, rows), line_style)
        nonzero = np.flatnonzero(weights)
        corners = weights[nonzero, None] * [0, 1, 1, 0], nonzero[:, None] + [-0.3, -0.3, 0.3, 0.3]
        bars.polygon(*corners, Style(style.GREY))
        paths.vline(lam, DATA, "your λ")
        paths.handle("lam", w_min + 0.05 * (w_max - w_min), DATA, grip=(lam, [w_min, w_max]))
        bars.points(0, np.flatnonzero(weights == 0), _ZERO, "exactly zero")
        return {
            "weights in use": f"{np.count_nonzero(weights)} of {D}",
            "training error": zero_below(root_mean_square(residuals), 1e-8 * y_std),
        }

    return Demo(
        [paths, bars],
        draw,
        controls={
            "lam": log_slider("penalty λ", middle, low, high, accepts=(low / 1e6, high * 1e6)),
            "penalty": choice("kind of penalty", list(_FITS), "lasso"),
            "standardise": switch("standardise features", True),
        },
        scenes={
            "hardly any": Scene(
                "Almost least squares: s1 and s2 get large weights of opposite sign.", lam=2 * low
            ).for_any_data(),
            "five features": Scene(
                "Half of the weights are removed, and the error rises by under 3%."
            ),
            "last two": Scene("The last two features in the model are bmi and s5.", lam=6 * middle),
            "ridge": Scene(
                "Ridge makes the weights far smaller, and removes none of the ten.", penalty="ridge"
            ).for_any_data(),
            "raw units": Scene(
                "Without standardising, the same λ drops s5, one of the best two features, "
                "because its spread is small.",
                standardise=False,
            ).for_any_data(),
        },
        question="Can a change of the features' units change which of them the lasso keeps?",
        formula=r"J = \frac{1}{2} \sum_n r_n^2 + \lambda \lVert w \rVert_1",
        answer=Answer(given=["weights in use"], scene="raw units"),
        description="Each feature's weight against the penalty, beside bars that show the weights "
        "at the penalty to which you drag the vertical line.",
        start=start,
        own_data=own is not None,
    )


def _fit_powers(
    x: Floats, y: Floats, degree: int, penalty: str, lam: float
) -> tuple[Floats, Floats, Floats]:
    """The residuals (N,), the curve over `_GRID`, and the weights on standardised powers of x."""
    powers = polynomial_features(x, degree)
    scaler = fit_standardizer(powers)
    if penalty == "none":
        fitted, curve, weights = (fits[0, degree] for fits in fit_polynomials(x, y, degree, _GRID))
        return y - fitted, curve, weights[1:] * scaler.scale
    model = _FITS[penalty](scaler.transform(powers), y, lam)
    curve = model.predict(scaler.transform(polynomial_features(_GRID, degree)))
    return y - model.predict(scaler.transform(powers)), curve, model.weights


def _own_table(X: ArrayLike | None, y: ArrayLike | None) -> tuple[Floats, Floats] | None:
    check_both_or_neither(X, y, "X")
    if X is None or y is None:
        return None
    table = as_features(X), as_vector("y", y)
    check_paired(X, y)
    return table


def _two_features(X: Any, y: Floats) -> tuple[Floats, float]:
    """The least-squares weights (2,) and the features' correlation, after standardising."""
    features = Coordinates(X)
    if features.X.shape[1] != 2 or not features.X.any(axis=0).all():
        shape = features.X.shape
        raise ValueError(f"X has shape {shape}; pass exactly two columns, neither one constant.")
    X, y = fit_standardizer(X).transform(X), fit_standardizer(y).transform(y)
    if features.merge_dependent_columns().shape[1] == 1:  # equal up to rounding and sign
        X[:, 1] = np.sign(X[:, 0] @ X[:, 1]) * X[:, 0]
    return linear.fit_least_squares(X, y).weights, float(np.clip(np.mean(X[:, 0] * X[:, 1]), -1, 1))


def _feature_labels(names: Sequence[str] | None, count: int) -> dict[float, str]:
    """A label for each row of bars, or for evenly spaced rows if they are too many to read."""
    labels = [f"feature {d + 1}" for d in range(count)] if names is None else list(map(str, names))
    if isinstance(names, str) or len(labels) != count:
        raise ValueError(f"names must be a list of {count} names, one for each column of X.")
    rows = range(0, count, math.ceil(count / 20))
    return {d: shortened(labels[d], 16) for d in rows}
