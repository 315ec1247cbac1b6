"""Demos for lesson 11: folds, the validation curve, leakage, and a file of your own."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._data.table import Choices
from mlreview_helpers._numerics.checks import Floats, Indices
from mlreview_helpers.datasets import diabetes, noisy_sine
from mlreview_helpers.live import (
    Answer,
    Demo,
    Panel,
    Scene,
    data_points,
    log_slider,
    new_sample,
    player,
    slider,
    style,
    switch,
)
from mlreview_helpers.live.model.numbers import format_short
from mlreview_helpers.live.style import (
    DATA,
    GUIDE,
    MODEL,
    SERIES,
    TEST,
    TRAINING,
    TRUTH,
    VALIDATION,
    Style,
)
from mlreview_helpers.validation import one_standard_error_choice

from ..shared.own_data import Rows, edited, own_points, xy_labels
from ..shared.own_file import ReadSettings, TableSource
from ..shared.plotting import axis_top, rows_to_draw, span, thinning_label
from . import noise_features
from .penalty_search import MIN_CLASS_SIZE, PenaltySearch
from .polynomial_folds import MAX_DEGREE, Folds

_EXAMPLES = 30
_NOISE = 0.5
_BOX = Style(style.BLACK, marker="s", width=1.5, size=9, hollow=True)
_CHOSEN = Style(style.GREEN, marker="D", size=13, hollow=True)
_LAMS = [float(f"{10 ** (half / 2):.2g}") for half in range(12, -5, -1)]


class _Points:
    """The user's points or samples of the noisy sine, their folds, and axes that suit them."""

    def __init__(self, x: ArrayLike | None, y: ArrayLike | None) -> None:
        self.own = own = own_points(x, y)
        self.labels = xy_labels(x, y)
        self.count = len(own[0]) if own else _EXAMPLES
        if self.count < 4:
            raise ValueError(f"x and y hold {self.count} points; pass at least 4 to make folds.")
        self.max_folds = min(self.count, _EXAMPLES)
        self.folds = lru_cache(maxsize=8)(self._folds)
        # The errors' log axis runs from below the closest fit to well above a constant's error.
        self.error_limits = 0.065, 6.0
        if own:
            errors = self.folds(None, 2, 0, True).training_errors
            constant = errors[0] or 1.0
            self.error_limits = max(errors[-1] / 3, constant / 1e5), 5 * constant

    def _folds(self, points: Rows, k: int, sample: int, shuffle: bool) -> Folds:
        sine = noisy_sine(_EXAMPLES, _NOISE, sample, even=True)
        x, y = self.own or (sine.x, sine.y)
        # Sorted before the edit, so that a point keeps its fold when dragged past another.
        order = np.argsort(x, kind="stable")
        x, y = edited(points, x[order], y[order])
        if k > len(x):
            raise ValueError(f"{k} folds need {k} points, not {len(x)}. Lower K, or add points.")
        if np.ptp(x) == 0:
            raise ValueError("A fit needs at least two different values of x.")
        return Folds(x, y, k, sample if shuffle else None)

    def panel(self, width: float) -> Panel:
        xlim, ylim = (-1.06, 1.06), (-2.6, 2.6)
        if self.own:
            xlim, ylim = span(self.own[0], 0.03), span(self.own[1], 0.2)
        return Panel(xlim=xlim, ylim=ylim, width=width, **self.labels)

    def controls(self) -> dict[str, Any]:
        return {
            "k": slider("folds K", min(5, self.count), 2, self.max_folds, accepts=(2, 100)),
            "degree": slider("degree", 3, 0, MAX_DEGREE),
            "points": data_points("points", fewest=4, replaced_by=[] if self.own else ["sample"]),
        }


def _rows_shown(data: Folds, degree: int, panel: Panel) -> Indices:
    """The rows to draw. If they are not all, the panel's title says so."""
    residuals = data.y - np.interp(data.x, data.grid, data.curves[degree])
    rows = rows_to_draw(data.x, data.y, residuals)
    panel.set(title=thinning_label(len(rows), len(data.x), "points"))
    return rows


def _draw_validation_errors(panel: Panel, x: ArrayLike, means: Floats, ses: Floats) -> None:
    best = means.argmin()
    panel.hline(means[best] + ses[best], GUIDE.but(width=1.5), "lowest + 1 SE")
    panel.segments((x, means - ses), (x, means + ses), VALIDATION.but(width=1.2))
    panel.line(x, means, VALIDATION, "validation ± 1 SE")


def kfold_fits(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """The folds, and the fit that is evaluated on each

    `x` and `y` are your own points, each of shape (N,). "New sample" then draws new folds.
    """
    source = _Points(x, y)
    plot = source.panel(width=2.1)
    y_axis: dict[str, Any] = {"ylim": (1.02, -0.02), "yticks": []}  # a row for each fold
    table = Panel(xlabel="examples, by x", ylabel="folds", xlim=(0, 1), xticks=[], **y_axis)
    low, high = source.error_limits
    errors = Panel(xlabel="fold's error", xlim=(low / 10, high * 10), xscale="log", **y_axis)

    def draw(
        k: int, degree: int, fold: int, shuffle: bool, sample: int, points: Rows
    ) -> dict[str, Any]:
        data = source.folds(points, k, sample, shuffle)
        shown = (fold - 1) % k
        result, curves = data.results[degree], data.fold_curves[degree]
        drawn = _rows_shown(data, degree, plot)
        fold_of = data.fold_of[drawn]
        training, held_out = drawn[fold_of != shown], drawn[fold_of == shown]

        # Among many folds the fits nearly coincide, and ten of them show the spread.
        plot.lines(data.grid, curves[:10], Style(style.GREY, width=0.6), "other folds' fits")
        plot.line(data.grid, curves[shown], MODEL, "this fold's fit")
        plot.points(data.x[training], data.y[training], TRAINING, "training")
        plot.points(data.x[held_out], data.y[held_out], VALIDATION, "validation")
        plot.editable("points", data.x, data.y)

        rows, count = (np.arange(k) + 0.5) / k, len(fold_of)
        table.bars(np.full(k, 0.5), 0.84 / k, TRAINING, width=1, bottom=rows - 0.42 / k)
        columns = (np.arange(count) + 0.5) / count
        table.bars(columns, 0.84 / k, VALIDATION, width=1 / count, bottom=rows[fold_of] - 0.42 / k)
        table.bars(0.5, 1 / k, _BOX, width=0.99, bottom=shown / k)

        def set_fold(_: float, y: float) -> dict[str, int]:
            return {"fold": min(int(y * k) + 1, k)}

        table.handle(0.5, rows[shown], DATA, "fold", move=set_fold, along="y")

        errors.points(result.errors, rows, VALIDATION.but(size=5))
        errors.vline(result.mean, VALIDATION.but(width=1.2), "mean")
        errors.points(result.errors[shown], rows[shown], _BOX)
        size = np.sum(data.fold_of == shown)
        return {
            "fold": f"{shown + 1} of {k}" + (f" ({fold} wraps round)" if fold > k else ""),
            "training, validation": f"{len(data.x) - size:,}, {size:,}",
            "this fold's error": result.errors[shown],
            "mean of the folds": result.mean,
            "standard error": result.standard_error,
        }

    # These two scenes fit the user's data only if the slider reaches their number of folds.
    five_folds = Scene("Each model is fitted to 24 points and evaluated on the other 6.")
    leave_one_out = Scene(
        "The 30 fits are nearly equal. Each is evaluated on one point, so the errors vary a lot.",
        k=source.max_folds,
    )
    five_folds.fits_any_data = source.count >= 5
    leave_one_out.fits_any_data = source.count == source.max_folds
    return Demo(
        [plot, table, errors],
        draw,
        controls={
            **source.controls(),
            "fold": player("fold (wraps at K)", 1, 1, source.max_folds, interval=700),
            "shuffle": switch("shuffle first", True),
            "sample": new_sample(),
        },
        # On your own points, a new sample only shuffles them again.
        shown_when={} if x is None else {"sample": {"shuffle": True}},
        scenes={
            "five folds": five_folds,
            "too flexible": Scene(
                "Degree 10 predicts a held-out end point very badly, and most of the mean error "
                "comes from this one fold.",
                degree=10,
                fold=3,
            ),
            "leave one out": leave_one_out,
            "not shuffled": Scene(
                "On sorted data the outer folds extrapolate, and the mean error more than triples.",
                shuffle=False,
                fold=min(5, source.max_folds),
            ).for_any_data(),
        },
        question="The examples are sorted by x. What happens to the error if you skip the shuffle?",
        formula=r"\mathrm{CV} = \frac{1}{K} \sum_{k=1}^{K} E_k",
        answer=Answer(
            given=["fold", "training, validation", "mean of the folds"], scene="not shuffled"
        ),
        description="A polynomial fitted without one fold's points, beside a table of which "
        "examples each fold holds out, and each fold's error. Drag a point or the fold.",
        start=start,
        own_data=source.own is not None,
    )


def validation_curve(x: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """Choosing the degree by cross-validation

    `x` and `y` are your own points, each of shape (N,). "New sample" then draws new folds.
    """
    source = _Points(x, y)
    plot = source.panel(width=0.8)
    low, high = source.error_limits
    errors = Panel(
        xlabel="degree",
        ylabel="mean squared error",
        xlim=(-0.4, MAX_DEGREE + 0.4),
        ylim=(low, high),
        yscale="log",
        xticks=range(MAX_DEGREE + 1),
    )
    degrees = np.arange(MAX_DEGREE + 1)

    def draw(k: int, degree: int, sample: int, points: Rows) -> dict[str, Any]:
        data = source.folds(points, k, sample, True)
        means, ses = np.transpose([(result.mean, result.standard_error) for result in data.results])
        best, simplest = int(means.argmin()), one_standard_error_choice(means, ses)

        drawn = _rows_shown(data, degree, plot)
        plot.points(data.x[drawn], data.y[drawn], DATA)
        plot.editable("points", data.x, data.y)
        plot.line(data.grid, data.curves[degree], MODEL)

        errors.line(degrees, data.training_errors, TRAINING, "training")
        _draw_validation_errors(errors, degrees, means, ses)
        errors.points(best, means[best], VALIDATION.but(size=8), "lowest")
        errors.points(simplest, means[simplest], _CHOSEN, "1 SE rule")
        errors.vline(degree, MODEL.but(width=1.2))
        errors.handle("degree", high * (low / high) ** 0.06, grip=(degree, [low, high]))
        return {
            "training error": data.training_errors[degree],
            "validation error": means[degree],
            "standard error": ses[degree],
            "lowest at degree": best,
            "1 SE rule picks": simplest,
        }

    return Demo(
        [plot, errors],
        draw,
        controls={**source.controls(), "sample": new_sample()},
        scenes={
            "lowest or simplest": Scene(
                "Degree 6 is lowest, but degree 3 is within one standard error of it, and simpler."
            ),
            "too stiff": Scene(
                "A line fits even its own training points badly: both errors are above 0.5.",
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
        question="The training error falls as the degree grows. What does the validation error do?",
        formula=r"\mathrm{CV} \le \mathrm{CV}_{\text{lowest}} + \mathrm{SE}_{\text{lowest}}",
        answer=Answer(errors, given=[TRAINING, MODEL, "training error"], formula=True),
        description="A polynomial fitted to all the points, beside the training error and the "
        "cross-validation error with its standard error, by degree. Drag a point or the degree.",
        start=start,
        own_data=source.own is not None,
    )


def feature_leakage(**start: Any) -> Demo:
    """Finding a pattern in pure noise"""
    predictions = Panel(
        title="one data set",
        xlabel="held-out example",
        ylabel="prediction",
        xlim=(-1, noise_features.EXAMPLES + 2),
        ylim=(-1.1, 1.1),
        yticks={-0.55: "A", 0.55: "B"},
    )
    histogram = Panel(
        title=f"{noise_features.DATA_SETS} data sets",
        xlabel="cross-validated accuracy",
        ylabel="count",
        xlim=(0.15, 1.03),
        ylim=(0, 1),
    )
    signs = noise_features.SIGNS
    numbers = np.arange(1, len(signs) + 1)

    def draw(inside: bool, features: int, kept: int) -> dict[str, Any]:
        kept = min(kept, features)
        scores = noise_features.held_out_scores(features, inside)[:, kept - 1]
        correct = np.sum(scores * signs > 0, axis=1)
        accuracies = correct / len(signs)

        predictions.hline(0, GUIDE)
        heights = scores[0] / np.abs(scores[0]).max()
        for sign, class_style, label in ((-1, SERIES[0], "class A"), (1, SERIES[1], "class B")):
            predictions.points(numbers[signs == sign], heights[signs == sign], class_style, label)
        # Bins of two examples each, from whole numbers so that rounding moves no count.
        bins, counts = np.unique((correct + 1) // 2, return_counts=True)
        histogram.set(ylim=(0, axis_top(counts.max(), 0.42 * noise_features.DATA_SETS)))
        histogram.bars((2 * bins - 0.5) / len(signs), counts, VALIDATION, width=1.8 / len(signs))
        histogram.vline(0.5, TRUTH, "accuracy on new data")
        return {
            "features kept": f"{kept} of {features:,}",
            "this data set": accuracies[0],
            f"mean of {len(accuracies)}": accuracies.mean(),
            "lowest": accuracies.min(),
            "highest": accuracies.max(),
        }

    D = noise_features.MAX_FEATURES
    return Demo(
        [predictions, histogram],
        draw,
        controls={
            "inside": switch("choose inside the folds"),
            "features": log_slider("features D", D, 20, D, 8, accepts=(1, D), whole=True),
            "kept": slider("keep at most", 20, 1, noise_features.MAX_KEPT),
        },
        scenes={
            "the leak": Scene(
                "With features chosen on all the data, pure noise has an accuracy over 0.9."
            ),
            "the mend": Scene(
                "Choosing features inside each fold gives the correct accuracy, about 0.5.",
                inside=True,
            ),
            "just one feature": Scene(
                "Choosing even one feature before the split raises the accuracy to about 0.7.",
                kept=1,
            ),
            "nothing to choose": Scene(
                "Keeping 20 of 20 features does not use the labels, so nothing leaks.", features=20
            ),
        },
        question="From random features we keep those that fit the labels. How high is the "
        "cross-validated accuracy?",
        formula=r"\text{split} \to \text{choose features} \to \text{fit} \to \text{score}",
        answer=Answer(predictions, histogram, given=[TRUTH, GUIDE, "features kept"], formula=True),
        description="Held-out predictions for two classes from features that are pure noise, "
        "beside a histogram of the cross-validated accuracy over many such data sets.",
        start=start,
    )


def choose_penalty(X: ArrayLike | None = None, y: ArrayLike | None = None, **start: Any) -> Demo:
    """From a file to a chosen λ and a test error

    Pass features `X` (N, D) and targets `y` (N,), or name a CSV `file`. `target`, `ignore`, `keep`,
    `separator`, `decimal`, `skip`, `header` and `encoding` say how to read it, as in
    `datasets.read_csv`. `holds="labels"` says that the target's numbers are classes.
    """
    source = TableSource(diabetes, "progress", X, y, Choices(fewest_in_class=MIN_CLASS_SIZE))
    curve = Panel(
        title="cross-validation",
        xlabel="penalty λ",
        xlim=(_LAMS[-1] / 2, _LAMS[0] * 2),
        ylim=(0, 1),
        xscale="log",
        width=2,
    )
    test = Panel(title="test", xlim=(-0.6, 1.6), ylim=(0, 1), xticks={0: "baseline", 1: "model"})

    @lru_cache(maxsize=1)
    def search_for(settings: ReadSettings) -> PenaltySearch:
        return PenaltySearch(source.table(settings), _LAMS)

    def draw(lam: float, **values: Any) -> dict[str, Any]:
        settings = source.settings(values)
        search = search_for(settings)
        means, ses = search.means, search.standard_errors
        if lam in _LAMS:
            error_at_lam = means[_LAMS.index(lam)]
        else:
            [error_at_lam], _ = search.cross_validate([lam])
        losses = np.array([search.baseline_losses, search.test_losses])
        errors = losses.mean(axis=1)
        margins = losses.std(axis=1, ddof=1) / np.sqrt(len(search.test))
        top = 1.15 * max(*(means + ses), *(errors + margins)) or 1
        measure = "error rate" if source.table(settings).classes else "mean squared error"

        curve.set(ylim=(-0.03 * top, top), ylabel=measure)
        _draw_validation_errors(curve, _LAMS, means, ses)
        curve.points(_LAMS[search.choice], means[search.choice], _CHOSEN, "1 SE rule")
        curve.vline(lam, MODEL.but(width=1.2))
        curve.handle("lam", 0.94 * top, grip=(lam, [0, top]))

        test.set(ylim=(-0.03 * top, top))
        test.bars([0, 1], errors, TEST.but(opacity=0.6), "test ± 1 SE", width=0.6)
        test.segments(([0, 1], errors - margins), ([0, 1], errors + margins), DATA.but(width=1.2))
        return {
            "training, test rows": f"{len(search.train):,}, {len(search.test):,}",
            "validation error at λ": error_at_lam,
            "1 SE rule picks λ": format_short(_LAMS[search.choice]),
            "its test error": errors[1],
            "standard error of that": margins[1],
            "baseline's test error": errors[0],
        }

    return Demo(
        [curve, test],
        draw,
        controls={"lam": log_slider("look at λ", 100, _LAMS[-1], _LAMS[0], 2), **source.controls()},
        scenes={
            "the choice": Scene(
                "λ = 100 is the largest within one standard error of the lowest. Only it is tested."
            ),
            "huge penalty": Scene(
                "The weights are almost 0, so the model predicts the mean, as the baseline does.",
                lam=1e6,
            ).for_any_data(),
            "tiny penalty": Scene(
                "With 332 rows for 10 weights there is little overfitting, so the curve is flat.",
                lam=0.01,
            ).for_any_data(),
        },
        question="Cross-validation has chosen λ. What test errors do you expect for the model and "
        "for the baseline?",
        formula=r"\text{split} \to \text{choose } \lambda \to \text{refit} \to \text{test once}",
        answer=Answer(
            test, given=["training, test rows", "validation error at λ", "1 SE rule picks λ"]
        ),
        description="The cross-validation error against λ, beside the test errors of the chosen "
        "model and of a constant. Drag λ, or pick a CSV file of your own.",
        start=start,
        own_data=source.is_own,
    )
