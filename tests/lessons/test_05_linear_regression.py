import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from mlreview_helpers import demos, exercises
from tests.maths.support import finite_differences

from .regression_data import POINTS, PRICES, YEARS, visit_scenes_and_ends

pytestmark = pytest.mark.filterwarnings("error")
scene = pytest.mark.scene

KM, MINUTES = np.arange(1, 6), np.array([4, 10, 11, 12, 18])
DEMOS = ["least_squares_bowl", "gaussians_along_line", "posterior_lines"]


def line_of(demo):
    return demo.controls["intercept"].value, demo.controls["slope"].value


def residuals_of(demo):
    b, w = line_of(demo)
    return MINUTES - w * KM - b


@scene("least_squares_bowl", "too flat")
def test_a_flat_line_through_the_means_needs_more_slope(demo):
    assert residuals_of(demo) == approx([-5, 0, 0, 0, 5])
    assert demo.readout["∂J/∂b"] == 0
    assert demo.readout["∂J/∂w"] == approx(-20)


@scene("least_squares_bowl", "least squares")
def test_the_gradient_vanishes_at_the_bottom(demo):
    assert line_of(demo) == approx((2, 3))
    assert demo.readout == approx({"cost J": 5, "least J": 5, "∂J/∂b": 0, "∂J/∂w": 0})


@scene("least_squares_bowl", "along the valley")
def test_opposite_errors_partly_cancel(demo):
    assert line_of(demo) == approx((2 + 3, 3 - 1))
    assert demo.readout["cost J"] == approx(10)


@scene("least_squares_bowl", "up the wall")
def test_like_errors_add_up(demo):
    assert line_of(demo) == approx((2 + 3, 3 + 1))
    assert demo.readout["cost J"] == approx(100)


def test_every_line_on_the_blue_contour_costs_the_same_as_yours():
    demo = demos.least_squares_bowl(intercept=-1, slope=4.5)
    [contour] = demo.figure.axes[1].collections[-1].get_segments()
    costs = [np.sum((MINUTES - w * KM - b) ** 2) / 2 for b, w in contour]
    assert costs == approx([np.sum(residuals_of(demo) ** 2) / 2] * len(contour))


def densities(demo):
    """The drawn length of each red stroke."""
    strokes = demo.figure.axes[0].collections[-1].get_segments()
    return np.array([end[0] - start[0] for start, end in strokes])


@scene("gaussians_along_line", "the maximum")
def test_the_likeliest_noise_is_the_root_mean_square_residual(demo):
    assert demo.controls["noise"].value == approx(2**0.5)
    noises, heights = demo.figure.axes[2].lines[0].get_data()
    assert noises[np.argmax(heights)] == approx(2**0.5, rel=0.03)
    exact = stats.norm.pdf(MINUTES, 3 * KM + 2, 2**0.5)
    assert demo.readout["log-likelihood"] == approx(np.log(exact).sum())
    assert densities(demo) / densities(demo).sum() == approx(exact / exact.sum())


def drawn_best_slope(demo):
    slopes, heights = demo.figure.axes[1].lines[0].get_data()
    return slopes[np.argmax(heights)]


@scene("gaussians_along_line", "too sure")
def test_narrow_bells_miss_two_rides(demo):
    assert np.sum(densities(demo) < densities(demo).max() / 1000) == 2
    assert drawn_best_slope(demo) == approx(3)


@scene("gaussians_along_line", "too vague")
def test_wide_bells_are_low_everywhere(demo):
    assert drawn_best_slope(demo) == approx(3)
    wide = densities(demo)
    demo.reset()
    assert wide.max() < densities(demo).min()


@scene("gaussians_along_line", "wrong slope")
def test_a_worse_line_needs_more_noise(demo):
    assert demo.readout["best σ for this w"] == approx(2)


def slopes(demo):
    return [demo.readout[name] for name in ("true slope", "MAP slope", "MLE slope")]


def drawn_slopes(demo):
    lines = demo.figure.axes[0].collections[0].get_segments()
    return np.array([(end[1] - start[1]) / (end[0] - start[0]) for start, end in lines])


@scene("posterior_lines", "three points")
def test_the_prior_pulls_the_slope_towards_the_truth(demo):
    truth, most_probable, mle = slopes(demo)
    assert truth < most_probable < mle - 0.5
    x, y = demo.figure.axes[0].lines[-1].get_data()
    (Sxx, Sxy), _ = len(x) * np.cov(x, y, bias=True)
    assert len(x) == 3
    assert most_probable == approx(Sxy / (Sxx + 0.25))
    assert demo.readout["posterior std. dev."] == approx(0.5 / np.sqrt(Sxx + 0.25))


@scene("posterior_lines", "weak prior")
def test_a_weak_prior_leaves_the_mle_and_a_wider_fan(demo):
    _, most_probable, mle = slopes(demo)
    assert most_probable == approx(mle, rel=0.03)
    fan = drawn_slopes(demo).std()
    demo.reset()
    assert fan > 1.2 * drawn_slopes(demo).std()


@scene("posterior_lines", "strong prior")
def test_a_strong_prior_is_sure_and_wrong(demo):
    truth, most_probable, _ = slopes(demo)
    assert np.abs(drawn_slopes(demo)).max() < 0.15
    assert truth - most_probable > 5 * demo.readout["posterior std. dev."]


@scene("posterior_lines", "plenty of data")
def test_100_points_outweigh_the_prior(demo):
    _, most_probable, mle = slopes(demo)
    assert demo.controls["n"].value == 100
    assert most_probable == approx(mle, rel=0.01)


@pytest.mark.parametrize("points", POINTS)
@pytest.mark.parametrize("name", DEMOS)
def test_own_points_of_any_kind_work(name, points):
    visit_scenes_and_ends(demos.catalog()[name](*POINTS[points]))


def test_own_points_give_scipys_line_in_their_own_units():
    line = stats.linregress(YEARS, PRICES)
    residuals = PRICES - line.slope * YEARS - line.intercept
    bowl = demos.least_squares_bowl(YEARS, PRICES)
    bowl.show_scene("least squares")
    assert line_of(bowl) == approx((PRICES.mean(), line.slope))
    assert bowl.controls["intercept"].description == "height at mean x"
    assert bowl.readout["cost J"] == approx(residuals @ residuals / 2)
    assert bowl.readout["∂J/∂w"] == 0
    bells = demos.gaussians_along_line(YEARS, PRICES)
    expected = stats.norm.logpdf(residuals, scale=residuals.std()).sum()
    assert bells.readout["log-likelihood"] == approx(expected)
    lines = demos.posterior_lines(YEARS, PRICES, n=len(YEARS), lam=500)
    Sxx = len(YEARS) * YEARS.var()
    assert lines.readout["MAP slope"] == approx(line.slope * Sxx / (Sxx + 500))


@pytest.mark.parametrize("name", DEMOS)
def test_unusable_points_are_refused(name):
    with pytest.raises(ValueError, match="y is missing"):
        demos.catalog()[name]([1, 2])
    with pytest.raises(ValueError, match="two different values of x"):
        demos.catalog()[name]([1, 1], [2, 3])


X, Y = np.random.default_rng(0).normal(1, 1, (8, 2)), np.arange(8.0)


def test_the_nll_exercise_matches_scipy():
    expected = -stats.norm.logpdf(Y, X[:, 0], 0.7).sum()
    assert exercises.gaussian_nll.reference(Y, X[:, 0], 0.7) == approx(expected)


def ridge_cost(theta, guess=0):
    return np.sum((Y - X @ theta[1:] - theta[0]) ** 2) / 2 + 1.5 * np.sum((theta[1:] - guess) ** 2)


def test_the_gradient_exercise_matches_finite_differences():
    theta = np.array([0.3, -1, 2])
    gradient = exercises.ridge_gradient.reference(theta, X, Y, 3)
    assert gradient == approx(finite_differences(ridge_cost, theta))


def test_the_weighted_exercise_maximises_the_likelihood():
    sigmas = np.linspace(0.5, 3, 8)
    best, _ = optimize.curve_fit(lambda X, b, *w: X @ w + b, X, Y, [0, 0, 0], sigmas)
    assert exercises.weighted_least_squares.reference(X, Y, sigmas) == approx(best, abs=1e-5)


def test_the_shifted_prior_exercise_finds_the_map():
    guess = np.array([2.0, -1])
    best = optimize.minimize(ridge_cost, np.zeros(3), args=(guess,)).x
    assert exercises.ridge_towards.reference(X, Y, 3, guess) == approx(best[1:], abs=1e-5)
