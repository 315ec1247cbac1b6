import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from scipy import stats

from mlreview_helpers import datasets
from mlreview_helpers.information import (
    conditional_entropy,
    cross_entropy,
    entropy,
    joint_entropy,
    kl_divergence,
    mutual_information,
    normalize,
    surprise,
)

JOINT = [[0.4, 0.1], [0.2, 0.3]]
tables = arrays(int, (3, 4), elements=st.integers(0, 20)).filter(np.any).map(normalize)


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (surprise, [0], np.inf),
        (surprise, [0.01, 10], 2),
        (entropy, [(0.5, 0.5, 0)], 1),
        (entropy, [[0.333] * 3, 3], 1),
        (kl_divergence, [(0, 1), (0.5, 0.5)], 1),
        (kl_divergence, [(0.5, 0.5), (1, 0)], np.inf),
        (kl_divergence, [(0.5, 0.5), (0.9, 0.1)], 0.736966),
        (kl_divergence, [pd.DataFrame([0.9, 0.1]), pd.Series([0.5, 0.5])], 0.531004),
        (joint_entropy, [JOINT], 1.846439),
        (conditional_entropy, [JOINT], 0.875489),
        (mutual_information, [JOINT], 0.124511),
    ],
)
def test_checked_values(function, arguments, expected):
    assert function(*arguments) == pytest.approx(expected, abs=1e-6)


def test_english_letters():
    letters = datasets.english_letters()
    assert round(entropy(letters.frequencies), 4) == 4.1089
    assert round(entropy(normalize(np.ones(27))), 4) == 4.7549
    bits = dict(zip(letters.symbols, surprise(letters.frequencies).round(1), strict=True))
    assert (bits["e"], bits["j"]) == (3.5, 10.7)


def test_certainty_prints_as_plain_zero():
    assert f"{entropy([1, 0])} {surprise(1)}" == "0.0 0.0"


@given(tables, tables, st.sampled_from([2, np.e, 10]))
def test_tables_match_scipy(p, q, base):
    own, extra = stats.entropy(p.ravel(), base=base), stats.entropy(p.ravel(), q.ravel(), base=base)
    assert entropy(p, base) == pytest.approx(own)
    assert kl_divergence(p, q, base) == pytest.approx(extra)
    assert cross_entropy(p, q, base) == pytest.approx(own + extra)


@given(tables, st.sampled_from([2, np.e]))
def test_joint_quantities_match_their_other_definitions(joint, base):
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    averaged = sum(col.sum() * stats.entropy(col, base=base) for col in joint.T if col.any())
    assert conditional_entropy(joint, base) == pytest.approx(averaged)
    assert mutual_information(joint.T, base) == pytest.approx(
        kl_divergence(joint, independent, base)
    )
    for product in (independent, np.outer([0.1, 0.9], [0.4, 0.6])):
        assert 0 <= mutual_information(product) < 1e-14


def test_normalize():
    assert_allclose(normalize([[4, 1], [2, 3]]), JOINT)
    assert_allclose(normalize([1e308, 1e308]), 0.5)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (entropy, [(0.3, 0.3)], "p sums to 0.6"),
        (entropy, [(1.1, -0.1)], r"p\[1\] is -0.1"),
        (entropy, [(1, np.nan)], r"p\[1\] is NaN"),
        (entropy, [(1, 0), 1], "base must be above 1"),
        (surprise, [2], "at most 1"),
        (kl_divergence, [(1, 0), (1, 1)], "q sums to 2"),
        (kl_divergence, [(1, 0), (1, 0, 0)], "same outcomes"),
        (mutual_information, [(1, 0)], "pass a table"),
        (normalize, [(0, 0)], "all zero"),
    ],
)
def test_bad_arguments_are_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
