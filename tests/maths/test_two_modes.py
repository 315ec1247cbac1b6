import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from mlreview_helpers.demos._support.two_modes import Gaussian, TwoModes

X = np.linspace(-30, 30, 1201)


def on_a_grid(gap, left, mean, sd):
    """KL(P ‖ Q) and KL(Q ‖ P) by SciPy."""
    p = left * stats.norm.pdf(X, -gap / 2) + (1 - left) * stats.norm.pdf(X, gap / 2)
    q = stats.norm.pdf(X, mean, sd) + 1e-300
    return stats.entropy(p, q, base=2), stats.entropy(q, p, base=2)


@pytest.mark.parametrize(
    ("gap", "left"), [(0, 0.5), (2.5, 0.6), (4.5, 0.45), (5.5, 0.6), (10, 0.1)]
)
def test_both_fits_are_the_global_minima(gap, left):
    truth = TwoModes(gap, left)
    directions = [(truth.forward_fit(), truth.forward_kl), (truth.reverse_fit(), truth.reverse_kl)]
    for direction, (fit, divergence) in enumerate(directions):
        best, least, *_ = optimize.brute(
            lambda q, which: on_a_grid(gap, left, *q)[which],
            [(-6, 6), (0.9, 5)],
            args=(direction,),
            Ns=13,
            full_output=True,
        )
        assert fit == approx(best, abs=2e-3)
        assert divergence(fit) == approx(least, abs=1e-5)


def test_divergences_away_from_the_minimum():
    truth, q = TwoModes(8, 0.6), Gaussian(1, 3)
    assert (truth.forward_kl(q), truth.reverse_kl(q)) == approx(on_a_grid(8, 0.6, *q), abs=1e-4)


def test_a_tie_goes_to_the_left_mode():
    assert TwoModes(9, 0.5).reverse_fit() == approx((-4.5, 1), abs=1e-3)
