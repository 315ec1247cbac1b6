"""What "see it" shows in lessons 01 to 05."""

import numpy as np

from tests.course import mark
from tests.practice.readings import read


def best_single_guess(demo, problem, median, mean):
    [first] = read(demo, "best guess")
    demo.set(loss="squared")
    return [first, *read(demo, "best guess")], [median, mean]


def cost_of_predictions(demo, problem, residuals, cost, _):
    ends = mark(demo, "residuals").xy
    labels, predictions = ends[np.isfinite(ends).all(axis=1), 1].reshape(-1, 2).T
    return [*labels - predictions, *read(demo, "your mean loss")], [*residuals, cost]


def unequal_costs_quantile(demo, problem, _, best):
    assert demo.readout["median"] != best
    return read(demo, "best guess"), [best]


def entropy_from_counts(demo, problem, entropy):
    return read(demo, "in nats" if problem.parts[0].unit == "nats" else "entropy, bits"), [entropy]


def information_in_a_table(demo, problem, whole, left, shared):
    name = "H(X | Y)" if "H(X)" in problem.parts[0].prompt else "H(Y | X)"
    pieces = read(demo, name, "I(X; Y)")
    return [sum(pieces), *pieces], [whole, left, shared]


def cross_entropy_and_kl(demo, problem, *answers):
    seen = read(demo, "cross-entropy", "KL(P ‖ Q)", "KL(Q ‖ P)")
    demo.set(q=demo.controls["p"].value)
    return [*seen, *read(demo, "KL(P ‖ Q)", "KL(Q ‖ P)")], [*answers, 0, 0]


def three_estimates(demo, problem, *answers):
    return read(demo, "MLE", "MAP", "predictive"), answers


def derive_coin_mle(demo, problem, log_likelihood, _, mle):
    return read(demo, "MLE", "log-likelihood"), [mle, log_likelihood(θ=mle)]


def update_a_beta(demo, problem, parameters):
    return [*map(float, demo.readout["posterior"][5:-1].split(","))], parameters


def beta_summaries(demo, problem, *answers):
    return [*read(demo, "mean", "mode"), demo.readout["std. deviation"] ** 2], answers


def smoothed_estimate(demo, problem, seen, unseen):
    mle, predictive = read(demo, "MLE", "predictive")
    return [predictive[0], predictive[2], mle[2]], [seen, unseen, 0]


def die_estimates(demo, problem, _, peak, mean):
    estimates = np.array(read(demo, "MLE", "MAP", "predictive"))
    assert (np.diff(np.linalg.norm(estimates - 1 / 3, axis=1)) < 0).all()
    return estimates[1:].ravel(), [*peak, *mean]


def slope_derivative(demo, problem, derivative):
    cost, slope = read(demo, "cost J", "∂J/∂w")
    demo.set(slope=demo.controls["slope"].value + (-0.02 if "lower" in problem.see.look else 0.02))
    assert demo.readout["cost J"] < cost
    return [slope], [derivative]


def fit_a_line(demo, problem, w, b):
    line = [demo.controls[name].value for name in ("slope", "intercept")]
    return [*line, *read(demo, "∂J/∂b", "∂J/∂w")], [w, b, 0, 0]


def normal_equations(demo, problem, square, right, theta):
    return fit_a_line(demo, problem, *theta[::-1])
