"""For each scene of lessons 00 to 07, a measurement of each number in its caption, in order."""

import numpy as np

from mlreview_helpers import datasets
from tests.captions.claims import Read
from tests.lessons.test_01_learning_problem import NOISE, cars, close_up, slope_kept, written
from tests.lessons.test_02_entropy_and_kl import FORWARD, REVERSE, blocks
from tests.lessons.test_03_mle_vs_map import error_ratio, imagined_flips
from tests.lessons.test_05_linear_regression import densities, drawn_best_slope, residuals_of
from tests.lessons.test_06_logistic_regression import losses_shown
from tests.lessons.test_07_softmax import logits, probabilities
from tests.maths.support import scikit_learn_classifier


def pinball_ratio(view):
    too_high, *_, too_low = view.mark(kind="line", panel="loss of one car").y
    return too_low / too_high


def share_above_the_best_line(view):
    age, price = cars(view.demo)
    return np.mean(price > view["best slope w"] * age + view["best intercept b"] + 1e-4)


def imagined_rolls(view):
    return 3 * (view.alpha - 1)


def rolls(view):
    return view.ones + view.twos + view.threes


def off_the_least_squares_line(view):
    best = view.scene("least squares")
    return view.intercept - best.intercept, view.slope - best.slope


def mistakes(view):
    return view.numbers("mistakes")[0]


def surest_probability(view):
    blobs = datasets.two_blobs(40, view.distance)
    model = scikit_learn_classifier(view.lam).fit(blobs.X, blobs.y)
    return model.predict_proba(blobs.X).max()


def leading_class(view):
    return np.argmax(probabilities(view.demo)) + 1


def naive_division(view):
    return [float(side) for side in view["naive"].split(", ")[0].split("/")]


def epochs_to_match(view, other):
    """How many epochs `other` needs to reach the held-out loss of `view`."""
    name = "held-out mean loss"
    gaps = {}
    for epoch in range(20, 45, 5):
        other.demo.set(epoch=epoch)
        gaps[epoch] = abs(other[name] - view[name])
    return min(gaps, key=gaps.get)


MEASUREMENTS = {
    "share_of_heads": {
        "three flips": lambda v: [v["heads"], v["flips"], v["share of heads"]],
        "a thousand flips": lambda v: [v["distance from θ"]],
    },
    "pixel_zoom": {
        "what you see": lambda v: [v["numbers in it"]],
        "closer": lambda v: [close_up(v.demo).shape[1]],
        "what it sees": lambda v: [
            written(v.demo).shape[2],
            datasets.photograph().X.min(),
            datasets.photograph().X.max(),
        ],
        "one step over": lambda v: [v["left column"] - v.scene()["left column"]],
    },
    "line_against_neighbours": {
        "one neighbour": lambda v: [v.k, v["neighbours' error"] / NOISE],
        "a line, few points": lambda v: [v.n],
    },
    "one_price_for_all": {
        "squared": lambda v: [
            [v["mean"], v["best guess"]],
            np.diff(v.numbers("prices above it")),
        ],
        "absolute": lambda v: [[v["median"], v["best guess"]]],
        "Huber": lambda v: [v.delta],
        "pinball": lambda v: [pinball_ratio(v), v["best guess"]],
        "no outlier": lambda v: [v.dearest, [v["mean"], v["median"]]],
    },
    "line_by_hand": {
        "your turn": lambda v: [v["your mean loss"] / v["least possible"]],
        "squared, outlier": lambda v: [len(cars(v.demo)[0]), 1 - slope_kept(v.demo)],
        "Huber, outlier": lambda v: [slope_kept(v.demo)],
        "a price ceiling": lambda v: [v.quantile, share_above_the_best_line(v)],
    },
    "entropy_as_area": {
        "halves": lambda v: [*blocks(v.demo)[1], v["entropy, bits"]],
        "all equal": lambda v: [
            v["equal choices 2ᴴ"],
            v["entropy, bits"],
            len(blocks(v.demo)[1]),
        ],
        "a rare shock": lambda v: [blocks(v.demo)[1][3], v["entropy, bits"]],
        "certain": lambda v: [v["entropy, bits"]],
    },
    "joint_against_product": {
        "cloud and rain": lambda v: [v["I(X; Y)"]],
        "independent": lambda v: [v["I(X; Y)"]],
        "uncorrelated": lambda v: [v["correlation"], v["I(X; Y)"]],
    },
    "kl_between_coins": {
        "too sure": lambda v: [v.q, v[FORWARD]],
        "too timid": lambda v: [v[FORWARD]],
        "right": lambda v: [v[FORWARD]],
        "certain and wrong": lambda v: [v[REVERSE]],
    },
    "letters_against_english": {
        "plain English": lambda v: [v[FORWARD]],
        "one imagined each": lambda v: [v.added],
    },
    "gaussian_kl_fit": {
        "one mode": lambda v: [[v[f"forward: {FORWARD}"], v[f"reverse: {REVERSE}"]]],
    },
    "likelihood": {
        "a fair coin": lambda v: [v.heads + v.tails, v["share of the maximum"]],
        "near the peak": lambda v: [v["MLE"]],
        "ten times the data": lambda v: [1 / v["share of the maximum"]],
        "no tails": lambda v: [v["MLE"]],
    },
    "coin": {
        "flat prior": lambda v: [[v["MAP"], v["MLE"]], v["predictive"]],
        "mild prior": lambda v: [imagined_flips(v.demo), v["MLE"], v["MAP"]],
        "firm prior": lambda v: [imagined_flips(v.demo), sum(v.numbers("heads, tails")), v["MAP"]],
        "stubborn prior": lambda v: [v["MAP"], abs(v["MAP"] - 0.5), v.alpha / (v.alpha + v.beta)],
        "three heads in three": lambda v: [v["MAP"], v["predictive"]],
    },
    "mle_against_map": {
        # N = 10 and N = 1000 are the sizes that the readouts name.
        "good prior": lambda v: [error_ratio(v.demo, 10), 10],
        "bad prior": lambda v: [error_ratio(v.demo, 10), 10, 1000],
        "bad and stubborn": lambda v: [1000, error_ratio(v.demo, 1000)],
    },
    "beta_shapes": {
        "lopsided": lambda v: [v["mean"], v["mode"]],
        "four times the counts": lambda v: [
            [v["mean"], v.scene()["mean"]],
            v["std. deviation"] / v.scene()["std. deviation"],
        ],
        "one spike": lambda v: [v.alpha, v["mode"]],
        "two spikes": lambda v: [v["mean"]],
    },
    "flip_by_flip": {
        "twelve flips": lambda v: v.numbers("posterior"),
        "all the flips": lambda v: [v.seen, np.diff(v.numbers("95% interval"))],
    },
    "dirichlet_draws": {"α = 0.1": lambda v: [v["mean of largest θ"]]},
    "three_sided_die": {
        "the worked example": lambda v: [
            rolls(v),
            imagined_rolls(v),
            np.abs(np.array(v["MAP"]) - 1 / 3),
            np.mean(v["MAP"]),
        ],
        "flat prior": lambda v: [
            "θ" + "₁₂₃"[np.argmin(v["MAP"])],
            min(v["MAP"]),
            np.argmin(v["MAP"]) + 1,
            min(v["predictive"]),
        ],
        "150 rolls": lambda v: [
            np.argmin(v["MLE"]) + 1,
            rolls(v) / imagined_rolls(v),
            "θ" + "₁₂₃"[np.argmin(v["MAP"])],
            min(v["MAP"]),
        ],
    },
    "gaussians_along_line": {
        "the maximum": lambda v: [v["best σ for this w"]],
        "too sure": lambda v: [
            np.sum(densities(v.demo) < densities(v.demo).max() / 1000),
            drawn_best_slope(v.demo),
        ],
        "too vague": lambda v: [drawn_best_slope(v.demo)],
        "wrong slope": lambda v: [v["best σ for this w"]],
    },
    "least_squares_bowl": {
        "too flat": lambda v: [residuals_of(v.demo).sum(), v["∂J/∂b"]],
        "least squares": lambda v: [[v["∂J/∂b"], v["∂J/∂w"]], v["cost J"]],
        "along the valley": lambda v: [
            *off_the_least_squares_line(v) * np.array([1, -1]),
            v["cost J"],
        ],
        "up the wall": lambda v: [*off_the_least_squares_line(v), v["cost J"]],
    },
    "posterior_lines": {
        "three points": lambda v: [v.n],
        "weak prior": lambda v: [v.lam],
        "plenty of data": lambda v: [v.n, abs(v["MAP slope"] / v["MLE slope"] - 1)],
    },
    "sigmoid_losses": {
        "no idea": lambda v: [
            [v.weight, v.intercept],
            v.mark("your sigmoid").y,
            np.exp(losses_shown(v.demo)),
        ],
        "timid": lambda v: [mistakes(v)],
        "best fit": lambda v: [mistakes(v)],
        "overconfident": lambda v: [mistakes(v)],
    },
    "logistic_training": {
        "about right": lambda v: [v.learning_rate, v["mean loss"] - v["least possible"]],
        "too small": lambda v: [v.learning_rate, v.step, v["mean loss"] / v["least possible"]],
        "too large": lambda v: [v.learning_rate],
    },
    "separable_classes": {"a strong prior": lambda v: [Read("below", surest_probability(v))]},
    "softmax_temperature": {
        "1, 1, 2, 0": lambda v: [
            leading_class(v),
            np.argmax(np.array(logits(v.demo)) == v.z3 - v["top gap ÷ T"]) + 1,
            v.z3 - v.z1,
            v["P(class 3)"] / v["P(class 1)"],
        ],
        "large values": lambda v: [np.subtract(logits(v.demo), logits(v.scene().demo))],
        "large gaps": lambda v: [
            Read("equal", max(logits(v.demo))),
            leading_class(v),
            max(probabilities(v.demo)),
            v["top gap ÷ T"],
        ],
        "cold": lambda v: [v.temperature, v["top gap ÷ T"] / v.scene()["top gap ÷ T"]],
        "hot": lambda v: [v.temperature, leading_class(v)],
    },
    "softmax_overflow": {
        "large but safe": lambda v: [v.precision, max(v.numbers("logits z"))],
        "overflow": lambda v: [v.offset, v.precision],
        "underflow": lambda v: [v.offset, np.exp(v.offset), v.precision, *naive_division(v)],
        "float32": lambda v: [v.precision, v.offset],
        "quietly wrong": lambda v: [sum(v.numbers("naive"))],
    },
    "softmax_regions": {
        "three varieties": lambda v: [
            borders := len(v.mark(kind="segments", panel="flavanoids").xy),
            1 / borders,
        ],
    },
    "digits_training": {
        "untrained": lambda v: [
            v["largest weight"],
            np.exp(-v["held-out mean loss"]),
            np.exp(v["held-out mean loss"]),
        ],
        "one epoch": lambda v: [v["held-out accuracy"]],
        "trained": lambda v: [v["held-out accuracy"]],
        "small steps": lambda v: [
            v.learning_rate / v.scene().learning_rate,
            v.epoch,
            epochs_to_match(v, v.scene()),
        ],
    },
}
