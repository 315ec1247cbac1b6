"""Demos for lesson 11: folds, the validation curve and leakage."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..datasets import noisy_sine
from ..live import Demo, Panel, Scene, log_slider, new_sample, player, slider, switch
from ..live.style import (
    BLACK,
    DATA,
    GREEN,
    GREY,
    GUIDE,
    MODEL,
    SERIES,
    TRAINING,
    TRUTH,
    VALIDATION,
    Style,
)
from ..validation import one_standard_error_choice
from ._support import noise_features
from ._support.own_data import own_points, span
from ._support.polynomial_folds import MAX_DEGREE, Folds, Polynomials
from ._support.regression import rows_to_draw

_EXAMPLES, _NOISE = 30, 0.5


class _Points:
    """The user's points or samples of the noisy sine, their folds, and axes that suit them."""

    def __init__(self, x: ArrayLike | None, y: ArrayLike | None) -> None:
        given = own_points(x, y)
        if given is not None and len(given[0]) < 4:
            raise ValueError(f"x and y hold {len(given[0])} points; pass at least 4 to make folds.")
        self.own = None if given is None else Polynomials(*given)
        count = _EXAMPLES if given is None else len(given[0])
        self.most_folds = min(count, _EXAMPLES)
        self.drawn = rows_to_draw(np.arange(count, dtype=float))
        self.fits = lru_cache(maxsize=4)(self._fits)
        self.folds = lru_cache(maxsize=32)(self._folds)

    def _fits(self, sample: int) -> Polynomials:
        if self.own is not None:
            return self.own
        curve = noisy_sine(_EXAMPLES, _NOISE, sample, even=True)
        return Polynomials(curve.x, curve.y)

    def _folds(self, k: int, sample: int, shuffle: bool) -> Folds:
        return self.fits(sample).cross_validate(k, sample if shuffle else None)

    def panel(self, width: float) -> Panel:
        xlim, ylim = (-1.06, 1.06), (-2.6, 2.6)
        if self.own is not None:
            xlim, ylim = span(self.own.x, 0.03), span(self.own.y, 0.2)
        return Panel(xlabel="x", ylabel="y", xlim=xlim, ylim=ylim, width=width)

    def error_limits(self) -> tuple[float, float]:
        """For a log axis: from below the closest fit to well above the error of a constant."""
        if self.own is None:
            return 0.05, 6
        constant = self.own.training_errors[0] or 1.0
        return max(self.own.training_errors[-1] / 3, constant / 1e5), 5 * constant

    def controls(self, degree: int) -> dict[str, Any]:
        return {
            "k": slider("folds K", min(5, self.most_folds), 2, self.most_folds),
            "degree": slider("degree", degree, 0, MAX_DEGREE),
        }


def kfold_fits(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """The folds, and the fit that each one judges

    `x` and `y` are your own points, each of shape (N,). "New sample" then deals new folds.
    """
    points = _Points(x, y)
    plot = points.panel(width=2.1)
    table = Panel(
        xlabel="examples, by x",
        ylabel="folds",
        xlim=(0, 1),
        ylim=(1.02, -0.02),
        xticks=[],
        yticks=[],
    )
    low, high = points.error_limits()
    errors = Panel(
        xlabel="fold's error",
        xlim=(low / 10, high * 10),
        ylim=(1.02, -0.02),
        xscale="log",
        xticks=_log_ticks(low / 10, high * 10, most=4 if points.own is None else 3),
        yticks=[],
    )

    def draw(k: int, degree: int, fold: int, shuffle: bool, sample: int) -> dict[str, Any]:
        data, folds = points.fits(sample), points.folds(k, sample, shuffle)
        result, curves, shown = folds.results[degree], folds.curves[degree], (fold - 1) % k
        fold_of = np.empty(len(data.x), dtype=int)
        for number, rows in enumerate(folds.held_out):
            fold_of[rows] = number
        fold_of = fold_of[points.drawn]
        kept, held_out = points.drawn[fold_of != shown], points.drawn[fold_of == shown]

        # Among many folds the fits nearly coincide, and ten of them show the spread.
        plot.lines(data.grid, curves[:10], Style(GREY, width=0.6), "other folds' fits")
        plot.line(data.grid, curves[shown], MODEL, "this fold's fit")
        plot.points(data.x[kept], data.y[kept], TRAINING, "training")
        plot.points(data.x[held_out], data.y[held_out], VALIDATION, "validation")

        rows, count = (np.arange(k) + 0.5) / k, len(fold_of)
        table.bars(np.full(k, 0.5), 0.84 / k, TRAINING, width=1, bottom=rows - 0.42 / k)
        places = (np.arange(count) + 0.5) / count
        table.bars(places, 0.84 / k, VALIDATION, width=1 / count, bottom=rows[fold_of] - 0.42 / k)
        table.bars(0.5, 1 / k, Style(BLACK, width=1.5, hollow=True), width=0.99, bottom=shown / k)

        # An error beyond the axis sits at its end.
        visible = np.clip([*result.errors, result.mean], low / 7, high * 7)
        errors.points(visible[:-1], rows, VALIDATION.but(size=5))
        errors.vline(visible[-1], VALIDATION.but(width=1.2), "mean")
        errors.points(visible[shown], rows[shown], Style(BLACK, marker="s", size=9, hollow=True))
        size = len(folds.held_out[shown])
        return {
            "fold": f"{shown + 1} of {k}" + (f" ({fold} wraps round)" if fold > k else ""),
            "training, validation": f"{len(data.x) - size:,}, {size:,}",
            "this fold's error": result.errors[shown],
            "mean of the folds": result.mean,
            "standard error": result.standard_error,
        }

    return Demo(
        [plot, table, errors],
        draw,
        controls={
            **points.controls(degree=3),
            "fold": player("fold (wraps at K)", 1, 1, points.most_folds, interval=700),
            "shuffle": switch("shuffle first", True),
            "sample": new_sample(),
        },
        scenes={
            "five folds": Scene("Each fit sees 24 points and is judged on the other 6."),
            "too flexible": Scene(
                "Degree 10 misses a held-out end point wildly, and this one fold rules the mean.",
                degree=10,
                fold=3,
            ),
            "leave one out": Scene(
                "30 fits, nearly alike. Each is judged on one point, so their errors scatter.",
                k=points.most_folds,
            ),
            "not shuffled": Scene(
                "On sorted data the outer folds extrapolate, and the mean error more than triples.",
                shuffle=False,
                fold=min(5, points.most_folds),
            ),
        },
        title="The folds, and the fit that each one judges",
        question="How can every example be used both to train and to validate?",
        formula=r"\mathrm{CV} = \frac{1}{K} \sum_{k=1}^{K} E_k",
        description="A polynomial fitted without one fold's points, beside a table of which "
        "examples each fold holds out and each fold's error on a log scale.",
        start=start,
        own_data=points.own is not None,
    )


def validation_curve(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """Choosing the degree by cross-validation

    `x` and `y` are your own points, each of shape (N,). "New sample" then deals new folds.
    """
    points = _Points(x, y)
    plot = points.panel(width=0.8)
    low, high = points.error_limits()
    errors = Panel(
        xlabel="degree",
        ylabel="mean squared error",
        xlim=(-0.4, MAX_DEGREE + 0.4),
        ylim=(low, high),
        yscale="log",
        xticks=range(MAX_DEGREE + 1),
        yticks=_log_ticks(low, high, most=8),
    )
    degrees = np.arange(MAX_DEGREE + 1)

    def draw(k: int, degree: int, sample: int) -> dict[str, Any]:
        data, results = points.fits(sample), points.folds(k, sample, True).results
        means, spreads = np.transpose([(one.mean, one.standard_error) for one in results])
        best, simplest = int(means.argmin()), one_standard_error_choice(means, spreads)

        plot.points(data.x[points.drawn], data.y[points.drawn], DATA)
        plot.line(data.grid, data.curves[degree], MODEL)

        visible = np.maximum(means, 1.1 * low)
        errors.line(degrees, np.maximum(data.training_errors, 1.1 * low), TRAINING, "training")
        errors.hline(means[best] + spreads[best], GUIDE.but(width=1.5), "lowest + 1 SE")
        bars = (degrees, means - spreads), (degrees, means + spreads)
        errors.segments(*bars, VALIDATION.but(width=1.2))
        errors.line(degrees, visible, VALIDATION, "validation ± 1 SE")
        errors.points(best, visible[best], VALIDATION.but(size=8), "lowest")
        ring = Style(GREEN, size=15, hollow=True)
        errors.points(simplest, visible[simplest], ring, "1 SE rule")
        errors.vline(degree, MODEL.but(width=1.2))
        return {
            "training error": data.training_errors[degree],
            "validation error": means[degree],
            "standard error": spreads[degree],
            "lowest at degree": best,
            "1 SE rule picks": simplest,
        }

    return Demo(
        [plot, errors],
        draw,
        controls={**points.controls(degree=3), "sample": new_sample()},
        scenes={
            "lowest or simplest": Scene(
                "Degree 6 is lowest, but degree 3 is within one standard error of it, and simpler."
            ),
            "too stiff": Scene(
                "A line does badly even on its own training points: both errors are above 0.5.",
                degree=1,
            ),
            "too flexible": Scene(
                "Degree 10 has the lowest training error and the highest validation error.",
                degree=10,
            ),
            "another sample": Scene(
                "With new noise the lowest point moves to degree 7. The rule still picks 3.",
                sample=10,
            ),
        },
        title="Choosing the degree by cross-validation",
        question="The training error always falls. Where should you stop?",
        formula=r"\mathrm{CV} \le \mathrm{CV}_{\text{lowest}} + \mathrm{SE}_{\text{lowest}}",
        description="A polynomial fitted to all the points, beside the training error and the "
        "cross-validation error with its standard error, against the degree.",
        start=start,
        own_data=points.own is not None,
    )


def feature_leakage(**start: Any) -> Demo:
    """Finding a pattern in pure noise"""
    one = Panel(
        title="one data set",
        xlabel="held-out example",
        ylabel="prediction",
        xlim=(-1, noise_features.EXAMPLES + 2),
        ylim=(-1.1, 1.1),
        yticks={-0.55: "A", 0.55: "B"},
    )
    many = Panel(
        title=f"{noise_features.DATA_SETS} data sets",
        xlabel="cross-validated accuracy",
        ylabel="count",
        xlim=(0.15, 1.03),
        ylim=(0, noise_features.DATA_SETS * 0.75),
    )
    signs = noise_features.SIGNS
    numbers = np.arange(1, len(signs) + 1)

    def draw(inside: bool, features: float, kept: int) -> dict[str, Any]:
        features = round(features)
        kept = min(kept, features)
        scores = noise_features.held_out_scores(features, inside)[:, kept - 1]
        correct = np.sum(scores * signs > 0, axis=1)
        accuracies = correct / len(signs)

        one.hline(0, GUIDE)
        heights = scores[0] / np.abs(scores[0]).max()
        for sign, style, label in ((-1, SERIES[0], "class A"), (1, SERIES[1], "class B")):
            one.points(numbers[signs == sign], heights[signs == sign], style, label)
        # Bins of two examples each, from whole numbers so that rounding moves no count.
        bins, counts = np.unique((correct + 1) // 2, return_counts=True)
        many.bars((2 * bins - 0.5) / len(signs), counts, VALIDATION, width=1.8 / len(signs))
        many.vline(0.5, TRUTH, "accuracy on new data")
        return {
            "features kept": f"{kept} of {features:,}",
            "this data set": accuracies[0],
            f"mean of {len(accuracies)}": accuracies.mean(),
            "lowest": accuracies.min(),
            "highest": accuracies.max(),
        }

    most = noise_features.MOST_FEATURES
    return Demo(
        [one, many],
        draw,
        controls={
            "inside": switch("choose inside the folds"),
            "features": log_slider("features D", most, 20, most, steps_per_decade=8),
            "kept": slider("features kept", 20, 1, noise_features.MOST_KEPT),
        },
        scenes={
            "the leak": Scene("Features chosen on all the data: pure noise scores over 0.9."),
            "the mend": Scene(
                "Features chosen inside each fold: about 0.5, which is the truth.", inside=True
            ),
            "just one feature": Scene(
                "Choosing even one feature before the split lifts the score to about 0.7.", kept=1
            ),
            "nothing to choose": Scene(
                "Keep 20 of 20 and the labels decide nothing, so nothing leaks.", features=20
            ),
        },
        title="Finding a pattern in pure noise",
        question="The features are random numbers. How high can cross-validation score?",
        formula=r"\text{split} \to \text{choose features} \to \text{fit} \to \text{score}",
        description="Held-out predictions for two classes from features that are pure noise, "
        "beside a histogram of the cross-validated accuracy over many such data sets.",
        start=start,
    )


def _log_ticks(low: float, high: float, most: int) -> list[float]:
    """Up to `most` round ticks for a log axis: at 1, 2 and 5 if they fit, else at powers of ten."""
    powers = 10.0 ** np.arange(np.floor(np.log10(low)), np.ceil(np.log10(high)))
    ticks = [tick for tick in np.outer(powers, [1, 2, 5]).flat if low <= tick <= high]
    if len(ticks) > most:
        ticks = list(powers[powers >= low])
    return ticks[:: -(-len(ticks) // most)]
