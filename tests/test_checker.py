import math
from fractions import Fraction

import numpy as np
import pytest

from mlreview_helpers import exercises
from mlreview_helpers.exercises import Exercise, Mistake
from mlreview_helpers.live import style


def _bits(p):
    p = p[p > 0]
    return -np.sum(p * np.log2(p))


@pytest.fixture
def bits():
    return Exercise(
        _bits,
        cases=[(np.array([0.5, 0.25, 0.25, 0]),), (np.array([0.5, 0.5]),), (np.array([1.0]),)],
        hints=["first", "second"],
        mistakes=[
            Mistake(lambda p: -np.sum(p * np.log(p)), "In nats."),
            Mistake(lambda p: -np.sum(p * np.log2(p)), "0 log 0."),
        ],
    )


def dots(p): ...


def documented(p):
    """A docstring."""


def unfinished(p):
    raise NotImplementedError


@pytest.mark.parametrize("stub", [dots, documented, unfinished, lambda p: ..., lambda p: None])
def test_a_stub_is_not_attempted(bits, stub):
    verdict = bits.check(stub)
    assert (verdict.passed, verdict.attempted, bool(verdict)) == (False, False, False)
    assert "not attempted yet" in verdict.message


def test_any_right_answer_passes(bits):
    assert bits.check(lambda q: sum(-x * math.log2(x) for x in q if x))
    assert bits.check(lambda p: Fraction(_bits(p)))
    assert exercises.beta_from_belief.check(
        lambda *both: np.array(exercises.beta_from_belief.reference(*both))
    )


def test_the_smallest_failing_input_is_shown(bits):
    assert bits.check(lambda p: 0.0).message.splitlines()[1:] == [
        "input:    bits(p=[0.5, 0.5])",
        "expected: 1",
        "got:      0",
    ]


def forgets_to_return(p):
    _bits(p)


def alters(p):
    result = _bits(p)
    p[0] = 7
    return result


def misspells(p):
    return np.summ(p)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (forgets_to_return, "return statement missing"),
        (alters, "changes its argument p"),
        (misspells, "raises AttributeError"),
        (misspells, "in line:  return np.summ(p)"),
        (lambda p: p * _bits(p), "an array of shape (1,), where one number is wanted"),
        (lambda p: str(_bits(p)), "a value of type str"),
        (lambda p: [[1], [1, 2]], "a list of length 2"),
        (lambda p, q: p, "must take these arguments: bits(p)"),
        (lambda p: exit(), "raises"),
        (1.0, "Pass the function itself"),
    ],
)
def test_each_kind_of_fault_is_named(bits, answer, message):
    verdict = bits.check(answer)
    assert not verdict.passed
    assert message in verdict.message
    assert bits.check(_bits).passed


@pytest.mark.parametrize(
    ("answer", "diagnosis"),
    [
        (lambda p: -sum(x * math.log(x) for x in p if x > 0), "In nats."),
        (lambda p: -sum(x * math.log(x) for x in p), "In nats."),
        (lambda p: -sum(x * math.log2(x) for x in p), "0 log 0."),
    ],
)
def test_a_mistake_is_known_however_it_is_spelt(bits, answer, diagnosis):
    assert diagnosis in bits.check(answer).message


def test_a_change_inside_a_tuple_is_seen():
    def shrink_in_place(state):
        state[0][:] /= 2
        return state[0]

    halve = Exercise(lambda state: state[0] / 2, cases=[((np.ones(2), 0),)], hints=[])
    assert "changes its argument state" in halve.check(shrink_in_place).message


def test_hints_go_a_step_further_each_time(bits):
    first, second, third = bits.hint(), bits.hint(), bits.hint()
    assert "first" in first
    assert "second" not in first
    assert "second" in second
    assert third == second


def test_the_solution_is_the_references_source(bits):
    assert bits.solution().startswith("def bits(p):\n    p = p[p > 0]")


def test_the_boxes_have_the_colours_of_the_pictures(bits):
    assert style.GREEN in bits.check(_bits)._repr_html_()
    assert style.RED in bits.check(alters)._repr_html_()
    assert style.GREY in bits.check(dots)._repr_html_()
    assert style.BLUE in bits.hint()._repr_html_()


def test_a_students_text_stays_text(bits):
    html = bits.check(lambda p: "<b>$x^$")._repr_html_()
    assert "<b>" not in html
    assert "$x^$" not in html
    assert "&lt;b&gt;" in html
