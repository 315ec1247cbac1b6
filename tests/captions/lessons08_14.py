"""For each scene of lessons 08 to 14, a measurement of each number in its caption, in order."""

import numpy as np
from scipy.optimize import bisect

from mlreview_helpers import datasets
from tests.lessons.test_08_optimizers import SAMPLINGS, finish, weights
from tests.lessons.test_09_regularization import bars, drawn_costs
from tests.lessons.test_10_bias_variance import errors
from tests.lessons.test_11_cross_validation import fold_errors
from tests.lessons.test_13_naive_bayes import head_count


def step_factors(view):
    w = weights(view.demo)
    return w[1:] / w[:-1]


def epochs_to_get_close(view):
    """Until the excess cost is a tenth of what it was, with either random sampling."""
    start = view.mark("all the data").y[0]
    steps = [np.argmax(view.mark(name).y < start / 10) for name in SAMPLINGS[:2]]
    assert min(steps) > 0
    return np.array(steps) * float(view["epochs"]) / view.mark("all the data").x[-1]


def lowest_weight(view):
    w, costs = drawn_costs(view.demo)
    return w[np.argmin(costs)]


def penalty_that_removes_every_weight(view):
    def zeros_beyond_one(lam):
        view.demo.set(lam=lam)
        return view["lasso's zeros"] - 1.5

    return bisect(zeros_beyond_one, 1, 3, xtol=0.002)


def numbered_features(view):
    return sorted(name for name in bars(view.demo) if name[-1].isdigit())


def degree_with_the_lowest_sum(view):
    return np.argmin([view.demo.set(degree=degree) or view["their sum"] for degree in range(13)])


def data_precision(view):
    return 1 / view["posterior variance"] - 1 / view.prior_variance


def share_positive_where_it_says(view, stated):
    curve = view.mark("with endless data")
    return np.interp(stated, curve.x, curve.y)


def mean_probability(view):
    corners = view.mark(kind="bars").xy
    return np.average(corners[..., 0].mean(axis=1), weights=corners[:, 1, 1])


def cost_of_the_last_positive(view):
    """In false alarms. The scene "even odds" has one, which gives the size of the ROC's steps."""
    curve = view.mark("ROC curve")
    return curve.x[curve.y == 1].min() / view.scene("even odds")["false positive rate"] - 1


MEASUREMENTS = {
    "learning_rate": {
        "crawl": lambda v: [
            1 - step_factors(v),
            len(step_factors(v)),
            np.prod(step_factors(v)),
        ],
        # A step overshoots from ηL = 1, where the factor 1 − ηL changes sign.
        "oscillate": lambda v: [
            v["factor 1 − ηL"] + v.learning_rate * v.curvature,
            v["limit 2/L"] * v.curvature,
        ],
        "diverge": lambda v: [
            v.learning_rate / v["limit 2/L"] - 1,
            v["limit 2/L"] * v.curvature,
            v["limit 2/L"],
            np.abs(step_factors(v)) - 1,
        ],
    },
    "minibatch_sampling": {
        "reshuffled": lambda v: [len(v.demo.controls["sampling"].options)],
        "one at a time": lambda v: [epochs_to_get_close(v)],
        "larger steps": lambda v: [
            v.learning_rate / v.scene().learning_rate,
            sum(v[name] > v.scene()[name] for name in SAMPLINGS),
        ],
    },
    "momentum_stability": {
        "past 2/L": lambda v: [v.learning_rate, v["factor with β = 0"], v.beta],
        "twice the rate": lambda v: [v.learning_rate / v.scene().learning_rate],
        "small steps": lambda v: [v.beta],
        "too much": lambda v: [v.beta, 0],  # β = 0 names the other curve.
        "over the edge": lambda v: [
            v.beta,
            v.at(beta=0)["limit on η"],
            1 + v.beta,
            1 - v.beta,
            v["limit on η"],
            v.learning_rate,
        ],
    },
    "optimizer_race": {
        "same rate": lambda v: [finish(v["momentum"]), finish(v["descent"])],
        "steeper walls": lambda v: [v.curvature],
        "round bowl": lambda v: [v.descent_rate],
    },
    "penalised_polynomial": {
        "no penalty": lambda v: [len(v.mark("data").xy), v["largest weight"]],
        "a little": lambda v: [
            v.lam,
            v.scene("no penalty")["distance from truth"] / v["distance from truth"],
        ],
        "about right": lambda v: [[v["weights in use"], v.degree]],
        "lasso": lambda v: [v["weights in use"] / v.degree],
    },
    "shrink_or_threshold": {
        "weak evidence": lambda v: [v["lasso weight"], v["ridge weight"] / v.z],
        "on the edge": lambda v: [lowest_weight(v)],
        "strong evidence": lambda v: [
            v["lasso weight"],
            v.z / v["ridge weight"] - v.lam,
            v["ridge weight"],
        ],
    },
    "circle_and_diamond": {
        "a corner": lambda v: ["w" + "₁₂"[np.argmin(v["lasso w"])], min(v["lasso w"])],
        "all zero": lambda v: [penalty_that_removes_every_weight(v)],
    },
    "regularization_paths": {
        "hardly any": lambda v: [
            min(numbered_features(v), key=bars(v.demo).get),
            max(numbered_features(v)[:4], key=bars(v.demo).get),
        ],
        "five features": lambda v: [
            1 - np.divide(*v.numbers("weights in use")),
            v["training error"] / v.scene("hardly any")["training error"] - 1,
        ],
        "last two": lambda v: [len(bars(v.demo)), *numbered_features(v)],
        "ridge": lambda v: [v.numbers("weights in use")],
        "raw units": lambda v: [
            *(best := bars(v.scene("last two").demo)).keys() - bars(v.demo).keys(),
            len(best),
        ],
    },
    "shrunken_mean": {
        "plain average": lambda v: [v["variance"]],
        "always say 0": lambda v: [v["bias²"]],
        "halfway": lambda v: [
            [v["bias²"], v["variance"]],
            v["their sum"] / v["the sum at c = 1"],
        ],
        "more readings": lambda v: [v.n, v.factor],
    },
    "bias_variance_refits": {
        "too stiff": lambda v: [v["bias²"] / v["variance"]],
        "about right": lambda v: [[v.degree, degree_with_the_lowest_sum(v)]],
        "add a penalty": lambda v: [[v.degree, v.scene("too flexible").degree]],
        "add data": lambda v: [[v.degree, v.scene("too flexible").degree], v.n],
    },
    "learning_curves": {
        "high variance": lambda v: [v["test error"] / v["training error"]],
        "more data help": lambda v: [
            v.n / v.scene("high variance").n,
            np.abs(np.subtract(errors(v.demo), v["noise σ²"])),
        ],
        "more data do not": lambda v: [v.n / v.scene("high bias").n, errors(v.demo)],
    },
    "kfold_fits": {
        "five folds": lambda v: v.numbers("training, validation"),
        "too flexible": lambda v: [v.degree],
        "leave one out": lambda v: [len(fold_errors(v.demo))],
        "not shuffled": lambda v: [
            v["mean of the folds"] / v.at(shuffle=True)["mean of the folds"]
        ],
    },
    "validation_curve": {
        "lowest or simplest": lambda v: [v["lowest at degree"], v["1 SE rule picks"]],
        "too stiff": lambda v: [[v["training error"], v["validation error"]]],
        "too flexible": lambda v: [
            [v.mark("training").y.argmin(), v.mark("validation ± 1 SE").y.argmax()]
        ],
        "another sample": lambda v: [v["lowest at degree"], v["1 SE rule picks"]],
    },
    "feature_leakage": {
        "the leak": lambda v: [v["mean of 40"]],
        "the mend": lambda v: [v["mean of 40"]],
        "just one feature": lambda v: [v["mean of 40"]],
        "nothing to choose": lambda v: [v.kept, v.features],
    },
    "choose_penalty": {
        "the choice": lambda v: [float(v["1 SE rule picks λ"])],
        "huge penalty": lambda v: [0],  # The scene's own test compares it with the baseline.
        "tiny penalty": lambda v: [
            v.numbers("training, test rows")[0],
            datasets.diabetes().X.shape[1],
        ],
    },
    "fit_a_family": {
        "Gaussian": lambda v: v["MLE"],
        "Poisson": lambda v: [v.mark("values").x.sum(), v["N"], v["MLE"]],
        "exponential": lambda v: [v["mean of the data"], v["MLE"]],
        "rate for scale": lambda v: [v.rate, 1 / v.rate, np.exp(v["highest ℓ"] - v["your ℓ"])],
        "uniform": lambda v: [
            v.theta / v["mean of the data"],
            v.theta,
            v.mark("values").x.max(),
            v["MLE"],
        ],
    },
    "prior_on_a_mean": {
        "a tug of war": lambda v: [
            1 / v.prior_variance,
            v.prior_mean,
            data_precision(v),
            v["MLE"],
            v["MAP"],
        ],
        "vague prior": lambda v: [abs(v["MAP"] - v["MLE"]), v["MLE"]],
        "firm prior": lambda v: [1 / v.prior_variance, data_precision(v), v["weight of the data"]],
        "precise data": lambda v: [
            v.noise_variance / v.scene().noise_variance,
            data_precision(v) * v.noise_variance,
            v["weight of the data"],
        ],
    },
    "prior_on_a_rate": {
        "five counts": lambda v: [*v.numbers("posterior"), v["MAP"], v["posterior mean"]],
        "no events": lambda v: [v["MAP"]],
        "firm prior": lambda v: [v.beta, v.time, v["posterior mean"], v["MLE"]],
        "ten times the data": lambda v: [v.time, v["posterior mean"]],
    },
    "thousand_people": {
        "a rare disease": lambda v: [*head_count(v.demo)[1:3], v["P(ill | positive)"]],
        "never misses": lambda v: [v["P(ill | positive)"]],
        "fewer false alarms": lambda v: [
            v.false_alarms / v.scene().false_alarms,
            v.scene()["P(ill | positive)"],
            v["P(ill | positive)"],
        ],
        "a common disease": lambda v: [v.prevalence, v["P(ill | positive)"]],
        "a useless test": lambda v: [v.sensitivity, v.false_alarms],
    },
    "two_gaussians": {
        "evenly matched": lambda v: [v["Bayes error"]],
        "costly misses": lambda v: [v.miss_cost, v["threshold"]],
        "unequal spreads": lambda v: [len(v["boundary"])],
    },
    "spam_filter": {
        "add one": lambda v: [v.alpha, v["P(spam)"]],
        "a missing word": lambda v: [v.at(vocabulary="prize")["P(spam)"], v["P(spam)"]],
        "counted twice": lambda v: [v["P(spam)"], v.at(vocabulary="cash")["P(spam)"]],
    },
    "four_counts": {
        "the screening test": lambda v: [v.tp, v.tp + v.fn],
        "always no": lambda v: [v["accuracy"]],
        "always yes": lambda v: [v["precision"], "f1", v["F1"]],
        "no true negatives": lambda v: [
            v.scene().tn - v.tn,
            sum(v[name] == v.scene()[name] for name in ("accuracy", "precision", "recall", "F1")),
        ],
    },
    "roc_by_hand": {
        "two flagged": lambda v: [v["recall"]],
        "a false alarm": lambda v: [v["precision"]],
        "precision recovers": lambda v: [v.at(threshold=0.55)["precision"], v["precision"]],
        "backwards": lambda v: [
            v.mark("examples", kind="editable").x + v.scene().mark("examples", kind="editable").x,
            v["AUC"],
        ],
    },
    "threshold_and_prevalence": {
        "equal classes": lambda v: [[v["recall"], v["precision"]]],
        "a rare class": lambda v: [1 - v["precision"]],
        "rare and strict": lambda v: [v["precision"], 1 - v["recall"]],
    },
    "reliability_diagram": {
        "too sure": lambda v: [stated := 0.9, share_positive_where_it_says(v, stated)],
        "too timid": lambda v: [mean_probability(v)],
        "few examples": lambda v: [v.n / v.bins],
    },
    "judge_your_file": {
        "even odds": lambda v: [v.threshold, 1 / (1 - v["recall"])],  # It misses one.
        "low threshold": lambda v: [cost_of_the_last_positive(v)],
        "high threshold": lambda v: [v.threshold],
    },
}
