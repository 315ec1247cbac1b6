"""The demo that "see it" opens shows the problem's own answers."""

import numpy as np
import pytest

from mlreview_helpers import practice
from tests.course import shown
from tests.practice.latex import value
from tests.practice.readings import lessons01_05, lessons06_09, lessons10_14

SEEDS = range(40)
KINDS = practice.catalog()
READINGS = {
    name: reading
    for module in (lessons01_05, lessons06_09, lessons10_14)
    for name, reading in vars(module).items()
    if getattr(reading, "__module__", "") == module.__name__ and not name.startswith("_")
}


def answer_of(part):
    """A number or an array, a function of a formula's variables, or the words of the options."""
    if part.form == "formula":
        return lambda **values: value(part.answer, **values)
    if part.form == "choice":
        return part.options[ord(part.answer) - ord("A")]
    return value(part.answer) if part.form in ("number", "vector") else part.answer


def test_every_kind_with_a_demo_has_a_reading():
    with_a_demo = {name for name, kind in KINDS.items() if any(kind(seed).see for seed in SEEDS)}
    assert with_a_demo == set(READINGS)


@pytest.mark.parametrize("name", READINGS)
def test_see_it_opens_its_demo(name):
    problems = [problem for problem in map(KINDS[name], SEEDS) if problem.see]
    assert len(problems) >= 5
    for problem in problems:
        demo = problem.see_it()
        assert not shown(demo).error
        seen, expected = READINGS[name](demo, problem, *map(answer_of, problem.parts))
        np.testing.assert_allclose(
            np.hstack(seen).astype(float),
            np.hstack(expected).astype(float),
            rtol=1e-3,
            atol=1e-5,
            strict=True,
            err_msg=f"seed {problem.seed}",
        )
