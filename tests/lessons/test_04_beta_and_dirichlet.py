import numpy as np
import pytest
from pytest import approx
from scipy import stats

from mlreview_helpers import demos, exercises

scene = pytest.mark.scene


def interval(demo):
    return [float(end) for end in demo.readout["95% interval"].split(" to ")]


def curve(demo):
    return demo.figure.axes[0].lines[0].get_data()


@scene("beta_shapes", "lopsided")
def test_the_mean_lies_right_of_the_mode(demo):
    assert [demo.readout["mode"], demo.readout["mean"]] == approx([1 / 5, 2 / 7])


@scene("beta_shapes", "four times the counts")
def test_four_times_the_counts_halve_the_spread(demo):
    assert demo.readout["mean"] == approx(2 / 7)
    assert demo.readout["std. deviation"] / stats.beta.std(2, 5) == approx(0.5, abs=0.03)


@scene("beta_shapes", "flat")
def test_a_flat_density_has_no_mode(demo):
    assert demo.readout["mode"] == "no single mode"
    assert curve(demo)[1] == approx(1)


@scene("beta_shapes", "one spike")
def test_the_spike_is_the_mode(demo):
    assert demo.readout["mode"] == 0
    assert curve(demo)[1][0] > 1000


@scene("beta_shapes", "two spikes")
def test_the_mean_is_the_least_dense_value(demo):
    theta, density = curve(demo)
    assert demo.readout["mean"] == approx(theta[np.argmin(density)]) == approx(0.5)


@scene("flip_by_flip", "before any flip")
def test_before_any_flip_the_posterior_is_the_prior(demo):
    assert demo.readout["posterior"] == "Beta(1, 1)"


@scene("flip_by_flip", "twelve flips")
def test_twelve_flips_allow_a_fair_coin(demo):
    assert demo.readout["posterior"] == "Beta(5, 9)"
    assert interval(demo) == approx(stats.beta.interval(0.95, 5, 9), abs=1e-3)
    assert interval(demo)[1] > 0.5


@scene("flip_by_flip", "all the flips")
def test_a_hundred_flips_rule_out_a_fair_coin(demo):
    low, high = interval(demo)
    assert demo.controls["seen"].value == 100
    assert high - low < 0.2
    assert high < 0.5


@scene("flip_by_flip", "a wrong prior")
def test_a_wrong_prior_is_dragged_most_of_the_way(demo):
    assert 0.35 < demo.readout["mean"] < 0.45


def test_own_flips_can_be_played_through():
    demo = demos.flip_by_flip(flips=[1, 1, 0], seen=2)
    assert demo.readout["posterior"] == "Beta(3, 1)"
    demo.show_scene("all the flips")
    assert demo.readout["posterior"] == "Beta(3, 2)"
    with pytest.raises(ValueError, match="flips is empty"):
        demos.flip_by_flip(flips=" ")


@scene("three_sided_die", "the worked example")
def test_the_worked_example(demo):
    assert demo.readout["MLE"] == approx((2 / 3, 0, 1 / 3))
    assert demo.readout["MAP"] == approx(np.array([27, 25, 26]) / 78)
    assert demo.readout["MAP"] == approx([1 / 3] * 3, abs=0.02)
    assert demo.readout["predictive"] == approx(np.array([28, 26, 27]) / 81)


@scene("three_sided_die", "flat prior")
def test_only_the_predictive_allows_the_unseen_face(demo):
    assert demo.readout["MAP"] == demo.readout["MLE"]
    assert demo.readout["MAP"][1] == 0
    assert demo.readout["predictive"][1] == approx(1 / 6)


@scene("three_sided_die", "one imagined roll each")
def test_one_imagined_roll_lifts_the_map_off_the_edge(demo):
    assert demo.readout["MAP"] == approx((3 / 6, 1 / 6, 2 / 6))


@scene("three_sided_die", "150 rolls")
def test_150_rolls_outweigh_75_imagined_ones(demo):
    assert demo.readout["posterior"] == "Dir(126, 26, 76)"
    assert demo.readout["MAP"][1] == approx(1 / 9)


@scene("dirichlet_draws", "α = 0.1")
def test_small_alpha_gives_loaded_dice(demo):
    assert demo.readout["mean of largest θ"] == approx(0.9, abs=0.02)


@scene("dirichlet_draws", "α = 1")
def test_alpha_one_fills_the_triangle_evenly(demo):
    heights = demo.figure.axes[0].lines[-1].get_ydata() / (3**0.5 / 2)
    assert stats.kstest(heights, stats.beta(1, 2).cdf).pvalue > 0.01
    assert demo.readout["mean of largest θ"] == approx(11 / 18, abs=0.02)


@scene("dirichlet_draws", "α = 26")
def test_large_alpha_gives_fair_dice(demo):
    assert demo.readout["mean of largest θ"] < 0.4
    for name in demo.scenes:
        demo.show_scene(name)
        assert demo.readout["average die"] == approx([1 / 3] * 3, abs=0.05)


def test_the_exercises_references_agree_with_scipy():
    belief = stats.beta(*exercises.beta_from_belief.reference(0.8, 0.1))
    assert [belief.mean(), belief.std()] == approx([0.8, 0.1])
    alpha = np.array([0.5, 2.0, 3.0])
    any_order = stats.dirichlet_multinomial.pmf([2, 0, 1], alpha, 3)
    assert exercises.sequence_probability.reference(alpha, np.array([1, 1, 3])) == approx(
        any_order / 3
    )
