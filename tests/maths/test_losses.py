import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import optimize, special

from mlreview_helpers import losses

from .support import seeds


def best_constant(loss, y, **options):
    def cost(guess):
        return loss(y - guess, **options).mean()

    return optimize.minimize_scalar(cost, bounds=(y.min(), y.max()), options={"xatol": 1e-9}).x


@given(seeds, st.sampled_from([0.1, 0.25, 0.5, 0.9]))
def test_minimised_by_the_mean_the_median_and_a_quantile(seed, tau):
    y = np.random.default_rng(seed).exponential(size=21)
    for loss, options, expected in [
        (losses.squared, {}, y.mean()),
        (losses.absolute, {}, np.median(y)),
        (losses.pinball, {"quantile": tau}, np.quantile(y, tau, method="inverted_cdf")),
        (losses.huber, {"delta": 100}, y.mean()),
        (losses.huber, {"delta": 1e-6}, np.median(y)),
    ]:
        assert best_constant(loss, y, **options) == pytest.approx(expected, abs=1e-5)


def test_values_element_by_element():
    r = [[-3, 0], [0.5, 2]]
    assert_allclose(losses.squared(r), [[9, 0], [0.25, 4]])
    assert_allclose(losses.absolute(r), [[3, 0], [0.5, 2]])
    assert_allclose(losses.huber(r, delta=1.5), special.huber(1.5, r))
    assert_allclose(losses.pinball(r, quantile=0.9), [[0.3, 0], [0.45, 1.8]])


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="delta must be above 0"):
        losses.huber(1, delta=0)
    with pytest.raises(ValueError, match="quantile must be below 1"):
        losses.pinball(1, quantile=90)
    with pytest.raises(ValueError, match=r"residuals\[1\] is NaN"):
        losses.squared([1, np.nan])
