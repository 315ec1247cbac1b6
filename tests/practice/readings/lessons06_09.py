"""What "see it" shows in lessons 06 to 09."""

import numpy as np

from tests.course import mark, marks, type_in
from tests.practice.readings import read
from tests.practice.routes import function_of, given, numbers, rows, stated
from tests.practice.routes.lesson07 import starred_column


def _height(demo, x):
    curve = mark(demo, "your sigmoid")
    return np.interp(x, curve.x, curve.y)


def _bars(demo):
    return read(demo, *(f"P(class {number})" for number in "1234"))


def logistic_probability(demo, problem, probability, _):
    return [_height(demo, *numbers(problem.see.look))], [probability]


def logistic_update(demo, problem, cost, *_):
    return read(demo, "total loss J"), [cost]


def logistic_boundary(demo, problem, _, mistakes):
    z, X = function_of(stated(problem.question, "z")), np.transpose(rows(problem.question)[:2])
    weights = [demo.controls[name].value for name in ("w1", "w2")]
    ratios = (0.5 + (X - X.mean(axis=0)) / X.std(axis=0) @ weights) / [z(*x) for x in X]
    return [*numbers(demo.readout["mistakes"]), *ratios], [mistakes, 5, *[ratios[0]] * 5]


def derive_logistic_mle(demo, problem, *_):
    _, x, ones, _, zeros, _ = numbers(problem.question)
    seen = [x, _height(demo, x), demo.readout["total loss J"]]
    return seen, [
        numbers(problem.see.look)[0],
        ones / (ones + zeros),
        demo.readout["least possible"],
    ]


def separable_data(demo, problem, fate):
    best = mark(demo, "best fit").y
    seen = [demo.readout["least possible"] == "no minimum", best[-1] > best[0]]
    return seen, ["without limit" in fate, "positive" in fate]


def softmax_probability(demo, problem, probability):
    return read(demo, f"P(class {numbers(problem.see.look)[0]})"), [probability]


def softmax_loss_and_gradient(demo, problem, probabilities, _, gradient):
    named = numbers(problem.see.look)[0] - 1
    seen = [named, _bars(demo), _bars(demo) - np.eye(4)[named]]
    return seen, [starred_column(problem), probabilities, gradient]


def shifted_logits(demo, problem, shifted, tempered):
    at_first = _bars(demo)
    type_in(demo, "temperature", "1")
    return [at_first, _bars(demo)], [tempered, shifted]


def two_class_softmax(demo, problem, _, probability):
    return [_height(demo, *numbers(problem.see.look))], [probability]


def descent_steps(demo, problem, *steps):
    cost = function_of(stated(problem.question, "J(w)"))
    [trace] = [line for line in marks(demo, panel="step", kind="line") if len(line.y) > 3]
    return min(range(-9, 10), key=cost) + trace.y[1:3], steps


def largest_stable_rate(demo, problem, _, limit):
    bounces = demo.readout["behaviour"] == "oscillates for ever"
    return [demo.readout["limit 2/L"], bounces], [limit, True]


def momentum_steps(demo, problem, *steps):
    return mark(demo, "momentum").y[:3], [*given(problem.question, "w"), *steps]


def shrink_one_weight(demo, problem, *answers):
    return read(demo, "ridge weight", "lasso weight"), answers


def penalised_slope(demo, problem, sums, *weights):
    seen = [*read(demo, "ridge weight", "lasso weight"), numbers(problem.see.look)[-1]]
    return seen, [*weights, sums[1]]


def huge_penalty(demo, problem, limit, error):
    is_flat = np.abs(mark(demo, "fit").y - limit[0]).max() < 0.01
    return [is_flat, demo.readout["training error"] ** 2], [True, error]
