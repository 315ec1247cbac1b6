"""What "see it" shows in lessons 10 to 14."""

from tests.practice.readings import read
from tests.practice.routes import numbers


def shrunken_estimator(demo, problem, bias, variance, error):
    return read(demo, "bias²", "variance", "their sum"), [bias**2, variance, error]


def derive_best_shrinkage(demo, problem, error, c):
    here, rises = demo.readout["their sum"], []
    for step in (-0.01, 0.01):
        demo.set(factor=c + step)
        rises.append(demo.readout["their sum"] > here)
    return [here, *rises], [error(c=c), True, True]


def leave_one_out(demo, problem, _, error):
    return read(demo, "mean of the folds"), [error]


def rate_or_reciprocal(demo, problem, *answers):
    return read(demo, "MLE"), [answers[-1]]


derive_rate_mle = derive_geometric_mle = mle_at_an_edge = rate_or_reciprocal


def gaussian_estimates(demo, problem, estimates, _):
    return demo.readout["MLE"], estimates


def map_of_a_mean(demo, problem, *answers):
    return read(demo, "posterior variance", "MAP"), answers


def map_of_a_rate(demo, problem, parameters, peak):
    return [*numbers(demo.readout["posterior"]), demo.readout["MAP"]], [parameters, peak]


def base_rate(demo, problem, probability):
    return read(demo, "P(ill | positive)"), [probability]


def classify_from_counts(demo, problem, *answers):
    return read(demo, "P(spam)"), [answers[-1]]


smooth_a_zero_count = classify_from_counts


def gaussian_boundary(demo, problem, boundary):
    return read(demo, "boundary"), [boundary]


def gaussian_bayes_error(demo, problem, error):
    return read(demo, "Bayes error"), [error]


def threshold_from_costs(demo, problem, threshold, _):
    return read(demo, "threshold"), [threshold]


def unequal_spreads(demo, problem, _, points, region):
    return read(demo, "boundary"), [points]


def behind_the_accuracy(demo, problem, right_by_saying_no, recall):
    total = sum(demo.controls[count].value for count in ("tp", "fn", "fp", "tn"))
    return read(demo, "always “no”", "recall"), [right_by_saying_no / total, recall]


def ratios_from_counts(demo, problem, *answers):
    return read(demo, "precision", "recall", "F1"), answers


def roc_point_and_area(demo, problem, *answers):
    return read(demo, "false positive rate", "recall", "AUC"), answers


def lower_the_threshold(demo, problem, precisions, *_):
    before = demo.readout["precision"]
    demo.set(threshold=numbers(problem.see.look)[0])
    return [before, demo.readout["precision"]], precisions


def precision_at_a_prevalence(demo, problem, precision):
    return read(demo, "precision"), [precision]
