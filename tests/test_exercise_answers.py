"""What the checker tells each answer in exercise_answers.txt."""

import inspect
import linecache
import re
from collections import Counter
from pathlib import Path

import pytest

from mlreview_helpers import exercises

NOTEBOOK = """
import math, statistics
from collections import Counter
import numpy as np
from mlreview_helpers.information import kl_divergence
from mlreview_helpers.softmax import softmax

heads, tails, N, K, BETA, EPS = 4, 8, 12, 5, 0.8, 1e-7
rng, centre = np.random.default_rng(0), np.zeros(2)

def sigmoid(z):
    return 1 / (1 + np.exp(-z))

def H(labels):
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())
"""


def answers():
    text = Path(__file__).with_name("exercise_answers.txt").read_text(encoding="utf-8")
    for name, section in re.findall(r"^== (\w+)\n((?:.+\n)+)", text, re.MULTILINE):
        found = re.findall(r"(right|wrong)(?:: (.+))?\n((?:    .+\n)+)", section)
        for n, answer in enumerate(found, start=1):
            yield pytest.param(name, *answer, id=f"{name}-{n}")


def typed_in_a_cell(name, body, monkeypatch):
    parameters = inspect.signature(exercises.catalog()[name].reference).parameters
    cell, namespace = f"def {name}({', '.join(parameters)}):\n{body}", {}
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, cell.splitlines(True), "<cell>"))
    exec(NOTEBOOK, namespace)
    exec(compile(cell, "<cell>", "exec"), namespace)
    return namespace[name]


def test_every_exercise_has_two_right_answers():
    right = Counter(one.values[0] for one in answers() if one.values[1] == "right")
    assert [name for name in exercises.catalog() if right[name] < 2] == []


@pytest.mark.parametrize(("name", "kind", "words", "body"), list(answers()))
def test_the_verdict(name, kind, words, body, monkeypatch):
    verdict = exercises.catalog()[name].check(typed_in_a_cell(name, body, monkeypatch))
    assert verdict.passed == (kind == "right"), verdict.message
    if kind == "wrong":
        assert (words or "Work this input through by hand") in verdict.message.splitlines()[0]
