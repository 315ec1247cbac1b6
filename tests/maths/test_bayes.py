import dataclasses

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from mlreview_helpers.bayes import Beta, Dirichlet, coin_log_likelihood

shapes = st.floats(0.05, 500)
counts = st.integers(0, 1000)
inside = st.floats(0.001, 0.999)


@pytest.mark.parametrize(
    ("weight", "peak", "mean"),
    [(1, 1 / 3, 5 / 14), (5, 2 / 5, 9 / 22), (20, 23 / 50, 6 / 13), (60, 63 / 130, 16 / 33)],
)
def test_the_coin_of_the_lesson(weight, peak, mean):
    posterior = Beta(weight, weight).update(4, 8)
    assert posterior == Beta(weight + 4, weight + 8)
    assert [posterior.mode(), posterior.mean()] == approx([peak, mean])


def test_the_die_of_the_lesson():
    posterior = Dirichlet([26, 26, 26]).update([2, 0, 1])
    assert posterior == Dirichlet((28, 26, 27))
    assert posterior.mode() == approx(np.array([27, 25, 26]) / 78)
    assert posterior.mean() == approx(np.array([28, 26, 27]) / 81)
    assert Dirichlet([1, 1, 1]).update([2, 0, 1]).mode() == approx([2 / 3, 0, 1 / 3])


@given(shapes, shapes, inside)
def test_beta_agrees_with_scipy(alpha, beta, x):
    ours, theirs = Beta(alpha, beta), stats.beta(alpha, beta)
    assert ours.pdf(x) == approx(np.exp(theirs.logpdf(x)), rel=1e-9)
    assert [ours.mean(), ours.std()] == approx([theirs.mean(), theirs.std()])
    assert ours.interval(0.9) == approx(theirs.interval(0.9), abs=1e-8)
    assert Dirichlet([alpha, beta]).pdf([x, 1 - x]) == approx(ours.pdf(x), rel=1e-9)


@given(st.lists(shapes, min_size=2, max_size=6), st.integers(0, 99))
def test_dirichlet_agrees_with_scipy(alpha, seed):
    points = np.random.default_rng(seed).dirichlet([3] * len(alpha), size=4)
    assert Dirichlet(alpha).pdf(points) == approx(stats.dirichlet.pdf(points.T, alpha), rel=1e-8)
    assert Dirichlet(alpha).mean() == approx(stats.dirichlet.mean(alpha))


@given(shapes, shapes, counts, counts)
def test_the_posterior_is_proportional_to_likelihood_times_prior(alpha, beta, heads, tails):
    posterior = Beta(alpha, beta).update(heads, tails)
    theta = posterior.mean() + np.array([0, 0.1]) * posterior.std()
    joint = coin_log_likelihood(theta, heads, tails) + stats.beta.logpdf(theta, alpha, beta)
    assert np.diff(np.log(posterior.pdf(theta))) == approx(np.diff(joint), abs=1e-7)


@given(st.floats(1.01, 200), st.floats(1.01, 200))
def test_no_point_is_denser_than_the_mode(alpha, beta):
    belief = Beta(alpha, beta)
    assert belief.pdf(belief.mode()) >= belief.pdf(np.linspace(0, 1, 501)).max() * (1 - 1e-9)


def test_densities_on_and_beyond_the_boundary():
    assert Beta(1, 5).pdf(0) == approx(5)
    assert Beta(0.5, 1).pdf([-0.1, 0, 1, 1.1]).tolist() == approx([0, np.inf, 0.5, 0])
    assert Dirichlet([1, 2, 2]).pdf([0, 0.5, 0.5]) == approx(6)
    assert Dirichlet([1, 1, 1]).pdf([[0.333] * 3, [0.5] * 3, [-1, 1, 1], [0] * 3]) == approx(
        [2, 0, 0, 0]
    )
    assert Dirichlet([0.5, 2, 2]).pdf([[0, 0.5, 0.5], [0, 0, 1]]).tolist() == [np.inf, 0]


@pytest.mark.parametrize(
    ("alpha", "beta", "mode"), [(0.5, 3, 0), (3, 0.5, 1), (1, 2, 0), (0.5, 1, 0), (1, 0.5, 1)]
)
def test_modes_on_the_boundary(alpha, beta, mode):
    assert Beta(alpha, beta).mode() == mode


@pytest.mark.parametrize(
    "belief", [Beta(1, 1), Beta(0.5, 0.5), Dirichlet([1, 1, 1]), Dirichlet([0.5, 2, 2])], ids=str
)
def test_no_single_mode(belief):
    with pytest.raises(ValueError, match="no single mode"):
        belief.mode()


@pytest.mark.parametrize("alpha", [(0.3, 0.5, 0.4), (1, 1, 1), (28, 2, 7)])
def test_draws_have_the_right_marginals(alpha):
    draws = Dirichlet(alpha).sample(4000, 0)
    for face, weight in enumerate(alpha):
        assert (
            stats.kstest(draws[:, face], stats.beta(weight, sum(alpha) - weight).cdf).pvalue > 1e-3
        )
    assert stats.kstest(Beta(*alpha[:2]).sample(4000, 1), stats.beta(*alpha[:2]).cdf).pvalue > 1e-3


def test_draws_with_tiny_alpha_are_finite_corners():
    draws = Dirichlet([1e-4] * 3).sample(3000, np.random.default_rng(0))
    assert draws.sum(axis=1) == approx(1)
    assert draws.mean(axis=0) == approx([1 / 3] * 3, abs=0.03)


def test_any_container_will_do_and_nothing_can_be_changed():
    alpha = np.array([1, 2, 3])
    belief = Dirichlet(alpha)
    assert belief == Dirichlet(pd.Series(alpha)) == Dirichlet(alpha[:, None])
    alpha[0] = 9
    assert belief.alpha == (1, 2, 3)
    for frozen in (belief, Beta(1, 2)):
        with pytest.raises(dataclasses.FrozenInstanceError):
            frozen.alpha = 5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Beta(0, 1), "alpha must be above 0, not 0"),
        (lambda: Beta(1, np.nan), "beta must be one finite number"),
        (lambda: Beta("2", 1), "alpha must be one finite number"),
        (lambda: Beta(1, 1).update(-1, 2), "heads must be at least 0"),
        (lambda: Beta(1, 1).interval(95), "mass must be below 1"),
        (lambda: Beta(1, 1).pdf([0.5, np.nan]), r"x\[1\] is NaN"),
        (lambda: Beta(1, 1).sample(2.5, 0), "n must be a whole number"),
        (lambda: Beta(1, 1).sample(2, None), "rng must be a seed"),
        (lambda: Dirichlet([1, 0, 1]), r"alpha\[1\] is 0"),
        (lambda: Dirichlet([1]), "at least two"),
        (lambda: Dirichlet([1, 1, 1]).update([1, 2]), "counts has 2 entries"),
        (lambda: Dirichlet([1, 1]).update([1, -2]), r"counts\[1\] is -2"),
        (lambda: Dirichlet([1, 1, 1]).pdf([0.5, 0.5]), "each point needs 3"),
        (lambda: coin_log_likelihood(1.5, 1, 1), "theta is 1.5"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
