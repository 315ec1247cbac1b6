"""Checks of a derivation that do not rely on its formula, and helpers for a lesson's own checks."""

import random
import re
import unicodedata

import numpy as np
from scipy import optimize

from mlreview_helpers._problems.legend import legend
from mlreview_helpers._problems.typeset import typeset
from mlreview_helpers._reader.symbolic.algebra import Undefined, sized_like
from mlreview_helpers._reader.symbolic.evaluation import Evaluator
from mlreview_helpers._reader.symbolic.printing import plain
from mlreview_helpers._reader.symbolic.symbols import named
from mlreview_helpers._reader.symbolic.tree import TWO, Node, apply
from mlreview_helpers._reader.symbolic.world import VARIATIONS


def gradient(function, point, step=1e-5):
    """By central differences. The axes of the function's value come before those of the point."""
    point = np.asarray(point, dtype=float)
    moves = step * np.eye(point.size).reshape(point.size, *point.shape)
    slopes = [np.subtract(function(point + move), function(point - move)) for move in moves]
    return np.stack(slopes, axis=-1).reshape(np.shape(slopes[0]) + point.shape) / (2 * step)


def hessian(function, point):
    return gradient(lambda inner: gradient(function, inner, 1e-4), point, 1e-4)


def minimum(function, start):
    """Where a smooth function is least, without constraints. `start` gives the shape."""
    shape = np.shape(start)

    def flat(point):
        return function(point.reshape(shape))

    found = optimize.minimize(flat, np.ravel(start), jac=lambda x: gradient(flat, x), tol=1e-9)
    return found.x.reshape(shape)


def minimum_between(function, low, high):
    """Where a function of one number is least. It need not be smooth."""
    return optimize.minimize_scalar(function, bounds=(low, high), options={"xatol": 1e-9}).x


class Symbols:
    """The values of one trial, as `s.X`, `s.λ`, `s.N` or `s["m_{t-1}"]`.

    A random symbol has a first axis for its outcomes, whose probabilities are `s.weights`.
    """

    def __init__(self, world, trial):
        self._evaluator, self._trial = Evaluator(world, world.table), trial
        self._values = {}

    def __getitem__(self, name):
        if name not in self._values:  # An optimiser asks for each one thousands of times.
            self._values[name] = self._look_up(name)
        value = self._values[name]
        return value.copy() if isinstance(value, np.ndarray) else value

    def _look_up(self, name):
        symbols = self._evaluator.table.symbols
        key = named(name).key
        symbol = symbols[key] if key in symbols else self._evaluator.table.by_base[key][0]
        array = self._evaluator.array(symbol)
        array = array[self._trial % len(array)]
        if symbol.is_size:
            return int(array[0])
        return array[0] if len(array) == 1 else array

    def __getattr__(self, name):
        return self["ℓ" if name == "l" else unicodedata.normalize("NFD", name)]

    @property
    def weights(self):
        weights = self._evaluator.world.weights(lambda node: self._evaluator.value(node, {}).data)
        return weights[self._trial % len(weights)].ravel()

    def expect(self, outcomes):
        return np.tensordot(self.weights, outcomes, axes=1)


def reference_values(part, check, groups=2):
    """For each world, what the lesson's function gives in each trial of the first groups."""
    references = []
    for world in part._target.worlds:
        trials = range(min(world.trials, groups * VARIATIONS))
        values = [np.squeeze(check(Symbols(world, trial))) for trial in trials]
        references.append(np.array(values, dtype=float))
    return references


def has_values(part, tree, references):
    """Whether a formula has these values, to the accuracy of numerical methods."""
    target = part._target
    for world, answer, wanted in zip(target.worlds, target.values, references, strict=True):
        evaluator = Evaluator(world, world.table)
        try:
            value = sized_like(evaluator.value(tree, target.indices_for(tree, evaluator)), answer)
        except Undefined:
            return False
        if value.shape != answer.shape:
            return False
        data = np.broadcast_arrays(value.data, answer.data)[0]
        found = np.array([np.squeeze(data[n % len(data)]) for n in range(len(wanted))])
        if value.is_identity:
            found = found[:, None, None] * np.eye(wanted.shape[-1])
        if found.shape != wanted.shape:
            return False
        found, wanted = (_normalized(array, target.freedom) for array in (found, wanted))
        if not np.allclose(found, wanted, rtol=1e-4, atol=1e-5 * np.abs(wanted).max() + 1e-30):
            return bool(not found.any() and np.abs(wanted).max() < 1e-6)
    return True


def _normalized(values, freedom):
    groups = values.reshape(len(values) // VARIATIONS, VARIATIONS, -1)
    if freedom.constant:
        groups = groups - groups.mean(axis=1, keepdims=True)
    if freedom.factor:
        groups = groups / (np.linalg.norm(groups, axis=(1, 2), keepdims=True) + 1e-300)
    return groups


def mutants(node):
    """Each formula that differs in one place: by a sign, a factor, a transpose or an order."""
    if node.op in ("limit", "nothing", "index"):
        return
    yield node.args[0] if node.op == "negative" else apply("negative", node)
    yield Node("times", " ", (TWO, node))
    if node.op in ("symbol", "transpose", "times"):
        yield node.args[0] if node.op == "transpose" else apply("transpose", node)
    if node.op in ("times", "divide"):
        yield node.with_args(*reversed(node.args))
    if node.op not in ("symbol", "delta", "entry"):
        for position, arg in enumerate(node.args[:1] if node.op in ("sum", "prod") else node.args):
            for mutant in mutants(arg):
                yield node.with_args(*node.args[:position], mutant, *node.args[position + 1 :])


def assert_answer_passes_and_slips_fail(part):
    named_answer = f"{part._target.name} = {part.answer}".removeprefix(" = ")
    for text in {part.answer, part.answer_latex, named_answer}:
        verdict = part.mark(text)
        assert verdict.passed, (text, verdict)
    assert not re.search(r"[ᵀ⁻'∑\\]|inv\(", part.answer), "Write it with ^T, ^-1 and sum_n."
    assert not part.mark(" ").attempted
    assert part.slips, part.prompt
    for message, slip in part._wrong.items():
        verdict = part.mark(slip)
        assert verdict.attempted, (slip, verdict)
        assert not verdict.passed, f"The slip {slip} is equal to the answer {part.answer}."
        assert verdict.message.partition("\n")[0] == f"Not yet. {message}", slip
        assert not re.search(r"[$\\]", message), message


def assert_matches(part, references):
    target = part._target
    assert has_values(part, target.tree, references), (
        f"{part.answer} is not what the check gives. In the first trial the formula gives\n"
        f"{np.squeeze(target.values[0].data[0])}\nand the check gives\n{references[0][0]}"
    )


def assert_mutants_that_differ_fail(part, references, most=None):
    """A mutant may pass only if it has the values of the independent check."""
    target = part._target
    whole_negated, *others = dict.fromkeys(mutants(target.tree))
    random.Random(part.answer).shuffle(others)
    trees = [whole_negated, *others][:most]
    passing = [tree for tree in trees if part.mark(plain(tree, target.table)).passed]
    assert len(passing) < len(trees)
    for tree in passing:
        assert has_values(part, tree, references), f"{plain(tree, target.table)} passes."


def assert_copies_fail(part):
    """No formula of the question, the prompt or the legend is an answer."""
    # A solution may be a defined symbol.
    said = "" if part._target.unknown else legend(part.meanings)
    formulas = re.findall(r"\$+([^$]+)\$", f"{part.question} {part.prompt} {said}")
    for text in {text.strip() for formula in formulas for text in (formula, *formula.split("="))}:
        assert not part.mark(text).passed, f"The question's own {text} passes."


def assert_typesets(problem):
    texts = [f"{problem}\n\n{problem.solution}"]
    for part in problem.parts:
        if part.form == "derivation":
            assert part.working, part.prompt
            lines = [part.answer_latex, *part.typeset_lines(part.answer)]
            texts += [legend(part.meanings), *(f"${line}$" for line in lines)]
    for text in texts:
        assert not re.search(r"[\x00-\x09\x0b-\x1f]", text), f"A raw string is missing: {text!r}"
        page = typeset(text)
        assert not re.search(r"[$\\]", page), page
