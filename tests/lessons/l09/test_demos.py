from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import scale

from mlreview_helpers import demos
from mlreview_helpers._numerics.polynomials import fit_polynomials
from tests.course import add_point, drag, mark, plot, remove_point, shown, type_in
from tests.lessons.regression_data import POINTS, PRICES, YEARS, visit_scenes_and_ends

pytestmark = pytest.mark.filterwarnings("error")
scene = pytest.mark.scene


def curve_and_points(demo):
    return mark(demo, "fit").xy.T, mark(demo, "data").xy.T


def readout_at(demo, name):
    demo.show_scene(name)
    return demo.readout


@scene("penalised_polynomial", "no penalty")
def test_without_a_penalty_the_fit_is_perfect_and_useless(demo):
    assert demo.readout["training error"] == 0
    assert demo.readout["largest weight"] == approx(10_000, rel=0.05)
    assert demo.readout["distance from truth"] > 3


@scene("penalised_polynomial", "a little")
def test_a_tiny_penalty_helps_tenfold(demo):
    assert demo.controls["lam"].value == approx(0.000001)
    distance = demo.readout["distance from truth"]
    assert readout_at(demo, "no penalty")["distance from truth"] / distance == approx(10, abs=0.5)


@scene("penalised_polynomial", "about right")
def test_a_worse_fit_is_nearer_the_truth(demo):
    right, little = demo.readout, readout_at(demo, "a little")
    assert right["training error"] > little["training error"]
    assert right["distance from truth"] < little["distance from truth"] / 2
    assert right["weights in use"] == 15


@scene("penalised_polynomial", "too much")
def test_a_huge_penalty_flattens_the_curve(demo):
    (_, heights), _ = curve_and_points(demo)
    assert np.ptp(heights) < 0.1
    assert demo.readout["largest weight"] < 0.01


@scene("penalised_polynomial", "lasso")
def test_the_lasso_needs_few_powers(demo):
    assert demo.readout["weights in use"] < 15 / 2
    assert demo.readout["distance from truth"] < 0.15


def exact_ridge_curve(x, y, lam, grid):
    """Ridge on 15 standardised powers, by Gaussian elimination with no rounding at all."""
    fractions = np.vectorize(Fraction, otypes=[object])

    def powers(at):
        scaled = 2 * (fractions(at) - Fraction(x.min())) / Fraction(np.ptp(x)) - 1
        return np.column_stack([scaled**power for power in range(16)])

    A = powers(x)
    variances = (A**2).sum(axis=0) / len(x) - (A.sum(axis=0) / len(x)) ** 2
    rows = np.column_stack([A.T @ A + np.diag(Fraction(lam) * variances), A.T @ fractions(y)])
    for d in range(16):
        rows[d, d:] = rows[d, d:] / rows[d, d]
        rows[d + 1 :, d:] -= np.outer(rows[d + 1 :, d], rows[d, d:])
    weights = rows[:, -1]
    for d in reversed(range(16)):
        weights[:d] -= rows[:d, d] * weights[d]
    return (powers(grid) @ weights).astype(float)


@pytest.mark.parametrize(("penalty", "lam"), [("none", 0), ("ridge", 2**-26), ("ridge", 1)])
@pytest.mark.parametrize("points", [(np.arange(16), np.arange(16) ** 2 % 7), (YEARS, PRICES)])
def test_the_highest_degree_matches_exact_arithmetic(points, penalty, lam):
    demo = demos.penalised_polynomial(*points, penalty=penalty, lam=lam or 1)
    assert demo.controls["degree"].value == demo.controls["degree"].max == 15
    (grid, heights), (x, y) = curve_and_points(demo)
    exact = exact_ridge_curve(x, y, lam, grid[::10])
    assert heights[::10] == approx(exact, abs=1e-7 * y.std())


@pytest.mark.parametrize("crowding", [2, 6])
def test_the_highest_degree_stays_accurate_on_bunched_points(crowding):
    x, y = np.arange(24.0) ** crowding, np.arange(24.0) ** 2 % 7
    grid = np.linspace(0, x.max(), 20)
    at_points, at_grid = np.split(exact_ridge_curve(x, y, 0, np.concatenate([x, grid])), [len(x)])
    demo = demos.penalised_polynomial(x, y, penalty="none")
    assert demo.readout["training error"] == approx(np.sqrt(np.mean((y - at_points) ** 2)))
    # Between the points the curve is far off the screen, so ask the solver for it.
    _, between, _ = fit_polynomials(2 * x / x.max() - 1, y, 15, 2 * grid[:-1] / x.max() - 1)
    assert between[0, 15] == approx(at_grid[:-1])


def test_no_penalty_is_the_limit_of_a_small_one():
    demo = demos.penalised_polynomial(degree=5, lam=1e-8)
    slight = demo.readout
    demo.set(penalty="none")
    assert demo.readout == approx(slight, rel=1e-5)


def test_without_a_penalty_three_points_get_a_parabola():
    demo = demos.penalised_polynomial([1, 2, 4, 4], [1, 4, 15, 17], penalty="none")
    (grid, heights), _ = curve_and_points(demo)
    assert heights == approx(grid**2)
    assert demo.readout["weights in use"] == 2


def test_the_lasso_converges_at_the_highest_degree_and_its_training_error_only_rises():
    demo = demos.penalised_polynomial(penalty="lasso")
    errors = []
    for lam in np.geomspace(1e-8, 10, 19):
        demo.set(lam=lam)
        errors.append(demo.readout["training error"])
    assert (np.diff(errors) >= 0).all()
    assert errors[0] < errors[-1] / 5


@pytest.mark.parametrize("own", [(), (YEARS, PRICES)])
def test_the_fit_follows_points_that_are_dragged_added_and_removed(own):
    demo = demos.penalised_polynomial(*own, lam=1)
    _, (x, y) = curve_and_points(demo)
    drag(demo, "points", x[5], y.max(), row=5)
    add_point(demo, "points", x[9], y.min())
    remove_point(demo, "points", 2)
    (grid, heights), (new_x, new_y) = mark(demo, "fit").xy.T, mark(demo, kind="editable").xy.T
    assert len(new_x) == len(x)
    assert (new_y[4], new_y[-1]) == approx((y.max(), y.min()), abs=0.02 * y.std())
    exact = exact_ridge_curve(new_x, new_y, 1, grid[::20])
    assert heights[::20] == approx(exact, abs=1e-7 * y.std())


def test_a_penalty_stops_one_dragged_point_from_throwing_the_ends_about():
    def swing(**setting):
        demo = demos.penalised_polynomial(**setting)
        (_, before), (x, y) = curve_and_points(demo)
        drag(demo, "points", x[8], y[8] + 0.5, row=8)
        change = np.abs(mark(demo, "fit").y - before)
        return change.max(), abs(mark(demo, "fit").x[change.argmax()])

    size, where = swing(penalty="none")
    assert size > 50 * 0.5 and where > 0.9
    assert swing(lam=0.01)[0] < 0.5 / 2


@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
def test_points_with_one_x_are_fitted_by_their_mean(penalty):
    demo = demos.penalised_polynomial(points=[(0.3, 0), (0.3, 1), (0.3, 2)], penalty=penalty)
    assert mark(demo, "fit").y == approx(1)


def test_thousands_are_written_out():
    demo = demos.penalised_polynomial([0, 0, 1, 1], [-1880, 1880] * 2)
    assert type_in(demo, "lam", "1e3").controls["lam"]["text"] == "1000"
    assert "training error: 1,880.00" in shown(demo).summary()


def drawn_costs(demo):
    """The weights, and the lasso's cost at each."""
    return mark(demo, "lasso").xy[0].T


@scene("shrink_or_threshold", "weak evidence")
def test_weak_evidence_leaves_the_lasso_in_the_kink(demo):
    assert demo.readout == approx({"ridge weight": 0.4, "lasso weight": 0})
    weights, costs = drawn_costs(demo)
    assert weights[np.argmin(costs)] == 0


@scene("shrink_or_threshold", "on the edge")
def test_at_the_threshold_the_cost_is_level_on_the_right(demo):
    weights, costs = drawn_costs(demo)
    right = weights >= 0
    assert np.polyfit(weights[right], costs[right], 2)[1] == approx(0, abs=1e-9)


@scene("shrink_or_threshold", "strong evidence")
def test_the_lasso_subtracts_and_ridge_divides(demo):
    assert demo.readout == approx({"ridge weight": 1.25, "lasso weight": 1.5})


def test_a_curvature_multiplies_the_loss_and_divides_the_threshold():
    demo = demos.shrink_or_threshold(curvature=10, z=2, lam=5)
    assert demo.readout == approx({"ridge weight": 20 / 15, "lasso weight": 1.5})
    weights, costs = drawn_costs(demo)
    assert costs == approx(5 * (weights - 2) ** 2 + 5 * np.abs(weights))
    drag(demo, "threshold", -1.2, 0)
    assert demo.controls["lam"].value == approx(12)
    with pytest.raises(ValueError, match="curvature must be"):
        demos.shrink_or_threshold(curvature=0)


def test_z_and_the_threshold_are_dragged():
    demo = demos.shrink_or_threshold()
    drag(demo, "data's choice z", -1.37, 0)
    assert demo.readout == approx({"ridge weight": -0.685, "lasso weight": -0.37})
    drag(demo, "threshold", -1.4, 0)
    assert demo.readout == approx({"ridge weight": -1.37 / 2.4, "lasso weight": 0})


@pytest.mark.parametrize(("mle", "zeros"), [((2, 0.7), 1), ((2.8, -0.6), 1), ((2, 1.5), 0)])
def test_a_range_of_dragged_mles_leads_to_a_corner(mle, zeros):
    demo, X = demos.circle_and_diamond(), np.linalg.cholesky([[1, 0.3], [0.3, 1]]).T
    drag(demo, "MLE", *mle)
    lasso = Lasso(alpha=1 / 2, fit_intercept=False, tol=1e-12).fit(X, X @ mle)
    assert demo.readout["lasso w"] == approx(lasso.coef_)
    assert demo.readout["ridge w"] == approx(Ridge(fit_intercept=False).fit(X, X @ mle).coef_)
    assert demo.readout["lasso's zeros"] == zeros


@scene("circle_and_diamond", "a corner")
def test_the_ellipse_touches_a_corner(demo):
    assert demo.readout["lasso w"] == (approx(1.15), 0)
    for name, prior, order in (("ridge", "Gaussian", 2), ("lasso", "Laplace", 1)):
        ellipse = mark(demo, "equal likelihood", panel=f"{name}: {prior} prior").xy.reshape(-1, 2)
        nearest = np.linalg.norm(ellipse, order, axis=1).min()
        assert nearest == approx(np.linalg.norm(demo.readout[f"{name} w"], order), rel=0.02)


@scene("circle_and_diamond", "an edge")
def test_a_weak_penalty_keeps_both_weights(demo):
    assert min(demo.readout["lasso w"]) > 0.3


@scene("circle_and_diamond", "all zero")
def test_only_the_lasso_reaches_the_origin(demo):
    assert demo.readout["lasso w"] == (0, 0)
    for lam, zeros in ((2.14, 1), (2.16, 2), (10, 2)):
        demo.set(lam=lam)
        assert demo.readout["lasso's zeros"] == zeros
        assert min(demo.readout["ridge w"]) > 0


@scene("circle_and_diamond", "twin features")
def test_ridge_shares_and_the_lasso_picks(demo):
    first, second = demo.readout["ridge w"]
    assert first == approx(second, rel=0.1)
    assert demo.readout["lasso's zeros"] == 1


def test_two_own_features_give_scikit_learns_weights(diabetes):
    X, y = diabetes.X[:, [2, 4]], diabetes.y
    demo = demos.circle_and_diamond(X, y, lam=0.05)
    ridge = Ridge(alpha=0.05 * len(y)).fit(scale(X), scale(y))
    lasso = Lasso(alpha=0.05, tol=1e-12).fit(scale(X), scale(y))
    assert demo.readout["ridge w"] == approx(ridge.coef_)
    assert demo.readout["lasso w"] == approx(lasso.coef_)


def bars(demo):
    """The length of each bar drawn, by its label."""
    names, corners = plot(demo, "weight at this λ").y.ticks, mark(demo, kind="polygon").xy
    return {names[round(corner[:, 1].mean())]: corner[1, 0] for corner in corners}


@scene("regularization_paths", "hardly any")
def test_near_twins_get_large_opposite_weights(demo):
    assert bars(demo)["s1"] < -35
    assert bars(demo)["s2"] > 20


@scene("regularization_paths", "five features")
def test_five_features_are_nearly_as_good_as_ten(demo, diabetes):
    weights = Lasso(alpha=2000 / 442, tol=1e-12).fit(scale(diabetes.X), diabetes.y).coef_
    kept = {name: w for name, w in zip(diabetes.feature_names, weights, strict=True) if w}
    assert bars(demo) == approx(kept)
    assert demo.readout["weights in use"] == "5 of 10"
    error = demo.readout["training error"]
    assert 1 < error / readout_at(demo, "hardly any")["training error"] < 1.03


@scene("regularization_paths", "last two")
def test_bmi_and_s5_go_last(demo):
    assert set(bars(demo)) == {"bmi", "s5"}
    demo.reset()
    drag(demo, "penalty λ", 14_000, 0)
    assert set(bars(demo)) == {"bmi", "s5"}


@scene("regularization_paths", "ridge")
def test_ridge_removes_nothing(demo):
    shrunk = np.array(list(bars(demo).values()))
    assert len(shrunk) == 10
    demo.show_scene("hardly any")
    assert np.linalg.norm(shrunk) < np.linalg.norm(list(bars(demo).values())) / 4


@scene("regularization_paths", "raw units")
def test_raw_units_lose_s5(demo, diabetes):
    assert "s5" not in bars(demo)
    assert diabetes.X[:, 8].std() < np.median(diabetes.X.std(axis=0)) / 10


@pytest.mark.parametrize("points", POINTS)
@pytest.mark.parametrize("name", ["penalised_polynomial", "regularization_paths"])
def test_own_points_of_any_kind_work(name, points, sweep):
    visit_scenes_and_ends(demos.catalog()[name](*POINTS[points]), sweep)


@pytest.mark.parametrize("name", ["circle_and_diamond", "regularization_paths"])
@pytest.mark.parametrize("second", [YEARS % 7, YEARS, -3 * YEARS], ids=["plain", "copy", "negated"])
@pytest.mark.parametrize("y", [PRICES, 0 * PRICES], ids=["prices", "constant"])
def test_own_tables_work(name, second, y, sweep):
    visit_scenes_and_ends(demos.catalog()[name](np.column_stack([YEARS, second]), y), sweep)


def test_a_wide_table_works(sweep):
    rng = np.random.default_rng(0)
    demo = demos.regularization_paths(rng.normal(size=(10, 45)), rng.random(10))
    visit_scenes_and_ends(demo, sweep)


def test_a_frames_columns_name_the_bars():
    frame = pd.DataFrame({"year of the sale, as recorded": YEARS, "<b>day": YEARS % 7})
    demo = demos.regularization_paths(frame, PRICES, penalty="ridge")
    assert list(bars(demo)) == ["year of the sal…", "<b>day"]


def test_unusable_tables_are_refused():
    with pytest.raises(ValueError, match="exactly two columns"):
        demos.circle_and_diamond(YEARS, PRICES)
    with pytest.raises(ValueError, match="a list of 1 names"):
        demos.regularization_paths(YEARS, PRICES, ["year", "price"])
    with pytest.raises(ValueError, match="y is missing"):
        demos.regularization_paths(YEARS)
    with pytest.raises(ValueError, match="X is missing; pass both X and y"):
        demos.regularization_paths(y=PRICES)


def test_on_every_sample_the_distance_from_the_truth_falls_and_then_rises(sweep):
    demo = demos.penalised_polynomial()
    for sample in range(sweep(30, quick=3)):
        demo.set(sample=sample, penalty="none")
        wild = demo.readout["distance from truth"]
        tiny, right, huge = (
            demo.set(penalty="ridge", lam=lam) or demo.readout["distance from truth"]
            for lam in (1e-6, 0.01, 1000)
        )
        assert tiny < wild / 2
        assert right < min(wild, huge) / 2
