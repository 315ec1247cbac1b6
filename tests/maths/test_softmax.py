import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special

from mlreview_helpers import datasets
from mlreview_helpers.logistic import fit_logistic
from mlreview_helpers.softmax import (
    Objective,
    fit_softmax,
    log_softmax,
    logsumexp,
    one_hot,
    softmax,
)

from .support import penalties, random_classes, scikit_learn_parameters, seeds


@pytest.mark.parametrize(
    ("z", "expected"),
    [
        ([1, 1, 2, 0], [0.196612, 0.196612, 0.534447, 0.072329]),
        (np.float32([10, 100, -1]), [0, 1, 0]),
        ([1, 1, np.inf], [0, 0, 1]),
        ([-np.inf, 3], [0, 1]),
        ([-1e308, 1e308], [0, 1]),
        ([[0, 1], [1000, 1001]], [[0.268941, 0.731059]] * 2),
    ],
)
def test_softmax_values(z, expected):
    assert_allclose(softmax(z), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("z", "expected"),
    [
        ([-np.inf, -np.inf], -np.inf),
        ([0, np.inf], np.inf),
        ([1000, 1000], 1000.693147),
        ([1000, 1001, 1002], 1002.407606),
    ],
)
def test_logsumexp_values(z, expected):
    assert logsumexp(z) == pytest.approx(expected, abs=1e-6)


@given(arrays(float, (2, 3, 4), elements=st.floats(-1e4, 1e4)))
def test_matches_scipy_along_the_last_axis(z):
    for ours in (softmax, log_softmax, logsumexp):
        assert_allclose(ours(z), getattr(special, ours.__name__)(z, axis=-1), atol=1e-12)


@pytest.mark.parametrize("z", [[-np.inf, -np.inf], [1, np.nan], []])
def test_meaningless_logits_are_refused(z):
    with pytest.raises(ValueError, match=r"\bz\b"):
        softmax(z)


def test_one_hot():
    assert_array_equal(one_hot(["b", "a", "b"]), [[0, 1], [1, 0], [0, 1]])
    assert_array_equal(one_hot(2, 4), [[0, 0, 1, 0]])
    assert_array_equal(one_hot(["a"], ["b", "a"]), [[0, 1]])
    for y in ([0, 3], [0, -1], ["a"]):
        with pytest.raises(ValueError, match=r"y\[\d\] is"):
            one_hot(y, 3)


def assert_as_good_as_scikit_learn(X, y, lam):
    J, model = Objective(X, y, lam), fit_softmax(X, y, lam)
    theirs = scikit_learn_parameters(X, y, lam)
    assert J.cost(model.parameters) <= J.cost(theirs) + 1e-9
    return model, theirs


@pytest.mark.parametrize("lam", [0.01, 1, 100])
def test_matches_scikit_learn_on_unscaled_wine(lam):
    wine = datasets.wine()
    model, theirs = assert_as_good_as_scikit_learn(wine.X, wine.y, lam)
    assert_allclose(model.weights, theirs[1:], atol=1e-3)


@given(
    seeds, st.integers(5, 50), st.integers(1, 8), st.integers(3, 5), penalties, st.integers(0, 3)
)
def test_matches_or_beats_scikit_learn_on_random_data(seed, n, d, c, lam, spread):
    assert_as_good_as_scikit_learn(*random_classes(seed, n, d, c, spread), lam)


def test_digits_score_about_96_percent_on_held_out_images():
    digits = datasets.digits()
    test, train = np.split(np.random.default_rng(0).permutation(len(digits.y)), [450])
    model, _ = assert_as_good_as_scikit_learn(digits.X[train] / 16, digits.y[train], 1)
    assert model.weights.shape == (64, 10)
    assert 0.95 < np.mean(model.predict(digits.X[test] / 16) == digits.y[test]) < 0.975


def test_two_classes_are_logistic_regression_with_half_the_penalty():
    X, y = random_classes(0, 30, 3, 2)
    assert_allclose(fit_softmax(X, y, 2).predict_proba(X), fit_logistic(X, y, 1).predict_proba(X))
