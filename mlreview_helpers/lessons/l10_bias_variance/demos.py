"""Demos for lesson 10: the three parts of the test error."""

from functools import lru_cache
from typing import Any

import numpy as np

from mlreview_helpers._numerics.checks import Floats
from mlreview_helpers._numerics.linear_models import design_matrix
from mlreview_helpers.datasets import noisy_sine
from mlreview_helpers.linear import legendre_features
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    choice,
    log_slider,
    new_sample,
    slider,
    style,
)
from mlreview_helpers.live.style import DATA, GUIDE, MODEL, TRUTH, Style
from mlreview_helpers.validation import BiasVariance, exact_bias_variance, mean_squared_error

from ..shared.plotting import axis_top, zero_below

_BIAS, _VARIANCE = Style(style.ORANGE), Style(style.GREEN, opacity=0.75)
_NOISE = Style(style.GREY, opacity=0.35)
_SUM, _CURSOR = _BIAS.but(width=0.5), Style(style.BLACK, width=1.5)

_MAX_DEGREE = 12
_MAX_EXAMPLES = 500
_REFITS = 300
_REFITS_DRAWN = 10
_GRID = np.linspace(-1, 1, 101)
_sine = noisy_sine().truth
_TRUTH = _sine(_GRID)
_FACTORS = np.linspace(0, 1, 26)
_SIZES = np.geomspace(15, 200, 10).round().astype(int).tolist()

# For each choice of axis: the control that varies along it, its values, and how the axis looks.
_SWEEPS: dict[str, tuple[str, list[Any], dict[str, Any]]] = {
    "degree": ("degree", list(range(13)), {"xlim": (-0.2, 12.2), "xticks": range(0, 13, 3)}),
    "penalty λ": (
        "lam",
        np.geomspace(1e-3, 1e3, 13).tolist(),
        {"xscale": "log", "xlim": (8e-4, 1250), "xticks": [0.001, 0.1, 10, 1000]},
    ),
    "examples N": (
        "n",
        [15, 16, 17, 18, 20, 23, 27, 33, 42, 55, 75, 100],
        {"xscale": "log", "xlim": (14.5, 103), "xticks": [15, 30, 50, 100]},
    ),
}


def shrunken_mean(**start: Any) -> Demo:
    """Trading bias for variance in an average"""
    spread = Panel(
        xlabel="estimate of μ", ylabel="experiment", xlim=(-2.5, 4.5), ylim=(0, 66), yticks=[]
    )
    errors = Panel(xlabel="factor c", ylabel="mean squared error", xlim=(-0.02, 1.02), ylim=(0, 1))
    noise = 2.0
    rng = np.random.default_rng(0)
    rows = np.arange(1, 61)
    draws = np.hstack([rng.standard_normal((len(rows), 40)) for _ in range(25)])

    def terms(factor: float, truth: float, n: int) -> BiasVariance:
        return exact_bias_variance(np.full((1, n), factor / n), np.full(n, truth), [truth], noise)

    @lru_cache(maxsize=1)
    def sweep(truth: float, n: int) -> Floats:
        return _bias_and_variance([terms(c, truth, n) for c in _FACTORS])

    def draw(factor: float, truth: float, n: int) -> dict[str, Any]:
        estimates = factor * (truth + noise * draws[:, :n]).mean(axis=1)
        spread.points(estimates, rows, MODEL.but(size=5), "estimates")
        spread.vline(factor * truth, MODEL.but(width=1.5), "expected")
        spread.vline(truth, TRUTH, "true μ")
        spread.handle("truth", 63, TRUTH, grip=(truth, [0, 66]))

        bias, variance = sweep(truth, n)
        top = axis_top((variance + bias).max(), 1.3)
        errors.set(ylim=(0, top))
        errors.band(_FACTORS, 0, variance, _VARIANCE, "variance")
        errors.band(_FACTORS, variance, variance + bias, _BIAS, "bias²")
        errors.line(_FACTORS, variance + bias, _SUM)
        errors.vline(factor, _CURSOR)
        errors.handle("factor", 0.93 * top, _CURSOR, grip=(factor, [0, top]))
        current = terms(factor, truth, n)
        return {
            "bias²": zero_below(current.bias_squared, 1e-24),
            "variance": current.variance,
            "their sum": current.bias_squared + current.variance,
            "the sum at c = 1": variance[-1],
        }

    return Demo(
        [spread, errors],
        draw,
        controls={
            "factor": slider("factor c", 1.0, 0, 1, step=0.01, accepts=(-10, 10)),
            "truth": slider("true μ", 1.0, 0, 2, step=0.02, accepts=(-1000, 1000)),
            "n": slider("readings N", 4, 2, 40, accepts=(1, draws.shape[1])),
        },
        scenes={
            "plain average": Scene(
                "The estimates are right on average, but they vary: no bias, and a variance of 1."
            ),
            "always say 0": Scene(
                "The estimate never changes, but it is wrong: no variance, and a bias² of 1.",
                factor=0,
            ),
            "halfway": Scene(
                "Bias² and variance are each a quarter. This biased estimator has half the error "
                "of the unbiased one.",
                factor=0.5,
            ),
            "more readings": Scene(
                "With 40 readings the variance is already small, and halving raises the error.",
                factor=0.5,
                n=40,
            ),
        },
        question="Can a biased estimator have a lower error than an unbiased one?",
        formula=r"\mathbb{E}[(c\bar y - \mu)^2] = (1-c)^2\mu^2 + c^2\sigma^2/N",
        answer=Answer(
            errors, given=["bias²", "variance", "their sum"], formula=True, scene="halfway"
        ),
        description="Sixty estimates, each a sample mean times a factor c, around the true value. "
        "A second plot stacks their squared bias on their variance, for each c. Drag μ or c.",
        start=start,
    )


def bias_variance_refits(**start: Any) -> Demo:
    """Many refits, and the three parts of their error"""
    fits = _fit_panel()
    parts = Panel(ylabel="expected test error", xlim=(0, 1), ylim=(0, 1.1), width=0.85)
    # A column for each refit, and a row for each target.
    unit_noise = np.random.default_rng(0).standard_normal((_MAX_EXAMPLES + len(_GRID), _REFITS))
    test_rows = 100 + np.arange(len(_GRID))
    training_noise, test_noise = np.delete(unit_noise, test_rows, axis=0), unit_noise[test_rows]

    def draw(across: str, noise: float, **model: Any) -> dict[str, Any]:
        degree, lam, n = model["degree"], model["lam"], model["n"]
        smoother = _smoother_matrix(degree, lam, n)
        average = smoother @ _targets(n)
        refits = average[:, None] + noise * smoother @ training_noise[:n]
        fits.lines(_GRID, refits[:, :_REFITS_DRAWN].T, Style(style.SKY, width=0.7), "refits")
        fits.line(_GRID, average, MODEL, "mean fit")
        fits.line(_GRID, _TRUTH, TRUTH, "truth")

        name, values, axis = _SWEEPS[across]
        values = sorted({*values, model[name]})
        parts.set(xlabel=across, **axis)
        sweep = [error_terms(noise=noise, **model | {name: value}) for value in values]
        bias, variance = _bias_and_variance(sweep)
        floor = noise**2
        parts.band(values, floor + variance, floor + variance + bias, _BIAS, "bias²")
        parts.band(values, floor, floor + variance, _VARIANCE, "variance")
        parts.band(values, 0, floor, _NOISE, "noise")
        parts.line(values, floor + variance + bias, _SUM)
        parts.vline(model[name], _CURSOR)
        parts.handle(name, 1.02, _CURSOR, grip=(model[name], [0, 1.1]))

        current = sweep[values.index(model[name])]
        test_y = _TRUTH[:, None] + noise * test_noise
        return {
            "bias²": current.bias_squared,
            "variance": current.variance,
            "noise σ²": current.noise_variance,
            "their sum": current.total,
            "simulated error": mean_squared_error(test_y, refits),
        }

    return Demo(
        [fits, parts],
        draw,
        controls={
            **_model_controls(degree=3, max_n=100),
            "across": choice("plot error against", list(_SWEEPS)),
        },
        scenes={
            "too stiff": Scene(
                "The fitted lines are similar, and all are far from the true function: bias² is "
                "over 8 times the variance.",
                degree=1,
            ),
            "about right": Scene("Degree 3 has the lowest error, and most of it is noise."),
            "too flexible": Scene(
                "The mean fit lies on the true function, but the refits differ a lot: the bias is "
                "tiny, and the variance is high.",
                degree=12,
            ),
            "add a penalty": Scene(
                "The degree is still 12. The penalty adds a little bias and removes more variance.",
                degree=12,
                lam=1,
                across="penalty λ",
            ),
            "add data": Scene(
                "The degree is still 12. With 100 examples both variance and bias are small.",
                degree=12,
                n=100,
                across="examples N",
            ),
        },
        question="On average, degree 12 is closer to the truth than degree 3. Does it predict "
        "better?",
        formula=r"\mathbb{E}[(y - \hat y)^2] = \text{bias}^2 + \text{variance} + \sigma^2",
        answer=Answer(parts, formula=True, scene="too flexible"),
        description="Polynomials fitted to many noisy samples of a sine, with their mean and the "
        "truth, beside the expected test error as a stack of noise, variance and squared bias.",
        start=start,
    )


def learning_curves(**start: Any) -> Demo:
    """Training and test error as the number of examples grows"""
    fits = _fit_panel()
    errors = Panel(
        xlabel="examples N",
        ylabel="expected squared error",
        xlim=(14, 210),
        ylim=(0, 1),
        xscale="log",
        xticks=[15, 30, 50, 100, 200],
    )

    def draw(degree: int, lam: float, n: int, noise: float, sample: int) -> dict[str, Any]:
        curve = noisy_sine(n, noise, sample, even=True)
        fits.line(_GRID, _TRUTH, TRUTH, "truth")
        fits.points(curve.x, curve.y, DATA.but(opacity=0.6))
        fits.line(_GRID, _smoother_matrix(degree, lam, n) @ curve.y, MODEL, "one fit")

        sizes = sorted({*_SIZES, n})
        training = {size: _training_error(degree, lam, size, noise) for size in sizes}
        test = {size: error_terms(degree, lam, size, noise).total for size in sizes}
        top = axis_top(min(max(test.values()), 1.2), 0.6)
        errors.set(ylim=(0, top))
        errors.hline(noise**2, GUIDE.but(width=1.5), "noise σ²")
        for error_at, line_style in ((test, style.TEST), (training, style.TRAINING)):
            errors.line(sizes, list(error_at.values()), line_style, line_style.role)
            errors.points(n, error_at[n], line_style.but(size=7.5))
        errors.vline(n, _CURSOR.but(width=1))
        errors.handle("n", 0.93 * top, _CURSOR, grip=(n, [0, top]))
        return {
            "test error": test[n],
            "training error": training[n],
            "gap": test[n] - training[n],
            "noise σ²": noise**2,
        }

    return Demo(
        [fits, errors],
        draw,
        controls={**_model_controls(degree=10, max_n=_SIZES[-1]), "sample": new_sample()},
        scenes={
            "high variance": Scene(
                "The gap is wide: the test error is over three times the training error."
            ),
            "more data help": Scene(
                "With ten times the data, both errors are within 0.02 of the noise variance.", n=200
            ),
            "high bias": Scene(
                "The gap is narrow, and both errors are far above the noise variance.", degree=1
            ),
            "more data do not": Scene(
                "Ten times the data help a line very little: both errors stay near 0.45.",
                degree=1,
                n=200,
            ),
        },
        question="This model predicts badly. Will ten times the data help?",
        formula=r"\text{gap} \approx 2\sigma^2 \ \frac{\text{degree} + 1}{N} \quad "
        r"\text{for small } \lambda",
        answer=Answer(
            "test",
            "training",
            given=["test error", "training error", "noise σ²"],
            formula=True,
            scene="more data help",
        ),
        description="One polynomial fit to a noisy sine, beside the expected training and test "
        "error against the number of examples, which you can drag.",
        start=start,
    )


def _fit_panel() -> Panel:
    return Panel(xlabel="x", ylabel="y", xlim=(-1.03, 1.03), ylim=(-2.6, 2.6), xticks=[-1, 0, 1])


def _model_controls(degree: int, max_n: int) -> dict[str, Any]:
    return {
        "degree": slider("degree", degree, 0, _MAX_DEGREE, accepts=(0, 20)),
        "lam": log_slider("penalty λ", 1e-3, 1e-3, 1e3, 12, accepts=(1e-9, 1e9)),
        "n": slider("examples N", 20, 15, max_n, accepts=(2, _MAX_EXAMPLES)),
        "noise": slider("noise σ", 0.5, 0, 0.7, step=0.05, accepts=(0, 100)),
    }


def _bias_and_variance(sweep: list[BiasVariance]) -> Floats:
    return np.transpose([(terms.bias_squared, terms.variance) for terms in sweep])


@lru_cache(maxsize=64)
def _targets(n: int) -> Floats:
    """The sine at n evenly spaced x, without noise."""
    return _sine(np.linspace(-1, 1, n))


@lru_cache(maxsize=64)
def _design(n: int, degree: int) -> Floats:
    return design_matrix(legendre_features(np.linspace(-1, 1, n), degree))


@lru_cache(maxsize=64)
def _ridge_qr(lam: float, n: int, degree: int) -> tuple[Floats, Floats]:
    """Ridge's weights are R⁻¹Qᵀy. A lower degree uses a submatrix of both, and needs no new fit."""
    Q, R = np.linalg.qr(np.vstack([_design(n, degree), np.sqrt(lam) * np.eye(degree + 1)[1:]]))
    return np.linalg.inv(R), Q[:n].T


def _smoother_matrix(degree: int, lam: float, n: int, points: int = len(_GRID)) -> Floats:
    """The matrix (points, n) that turns n targets into ridge's predictions at evenly spaced x."""
    highest = max(degree, _MAX_DEGREE)
    inverse, projection = _ridge_qr(lam, n, highest)
    return _design(points, highest) @ inverse[:, : degree + 1] @ projection[: degree + 1]


@lru_cache(maxsize=256)
def error_terms(degree: int, lam: float, n: int, noise: float) -> BiasVariance:
    return exact_bias_variance(_smoother_matrix(degree, lam, n), _targets(n), _TRUTH, noise)


@lru_cache(maxsize=256)
def _training_error(degree: int, lam: float, n: int, noise: float) -> float:
    """The training residuals are linear in y too, so their mean square splits in the same way."""
    residuals = np.eye(n) - _smoother_matrix(degree, lam, n, points=n)
    parts = exact_bias_variance(residuals, _targets(n), np.zeros(n), noise)
    return parts.bias_squared + parts.variance
