import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import optimize, special
from sklearn.linear_model import QuantileRegressor

from mlreview_helpers import losses

from .support import seeds


def searched_constant(loss, y, **options):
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
        assert searched_constant(loss, y, **options) == pytest.approx(expected, abs=1e-5)
        assert losses.best_constant(y, loss, **options) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_the_best_line_matches_the_libraries(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=31)
    y = 2 * x + rng.standard_cauchy(31)
    assert_allclose(
        losses.best_line(x, y, losses.squared).parameters, np.polyfit(x, y, 1)[::-1], 1e-5
    )
    robust = optimize.least_squares(
        lambda line: y - line[0] - line[1] * x, [0, 0], loss="huber", f_scale=0.7, ftol=1e-14
    )
    assert_allclose(losses.best_line(x, y, losses.huber, delta=0.7).parameters, robust.x, atol=1e-5)
    for loss, options in [(losses.absolute, {}), (losses.pinball, {"quantile": 0.85})]:
        theirs = QuantileRegressor(alpha=0, **options).fit(x[:, None], y)
        ours = losses.best_line(x, y, loss, **options)
        assert_allclose(ours.parameters, [theirs.intercept_, *theirs.coef_], atol=1e-5)


@pytest.mark.parametrize("loss", [losses.squared, losses.absolute, losses.huber, losses.pinball])
def test_the_best_line_on_awkward_data(loss):
    years = np.arange(1990, 2020)
    assert_allclose(losses.best_line(years, 7000 * years, loss).weights, 7000, rtol=1e-6)
    assert_allclose(losses.best_line([1, 2, 3], [5, 5, 5], loss).parameters, [5, 0])
    assert_allclose(losses.best_line([4, 4, 4], [1, 2, 3], loss).parameters, [2, 0])


def test_the_best_line_may_be_steeper_than_the_box_around_the_data():
    x = np.append(np.linspace(0, 1, 100), 3)
    y = np.append(x[:-1], 0)
    assert_allclose(losses.best_line(x, y, losses.absolute).weights, 1, rtol=1e-6)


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
    with pytest.raises(ValueError, match=r"loss is 'huber'; pass losses\.squared"):
        losses.best_constant([1, 2], "huber")
    with pytest.raises(ValueError, match="quantile must be above 0"):
        losses.best_constant([1, 2], losses.pinball, quantile=0)
    with pytest.raises(ValueError, match=r"shape \(2,\) and y has shape \(3,\)"):
        losses.best_line([1, 2], [1, 2, 3], losses.squared)
