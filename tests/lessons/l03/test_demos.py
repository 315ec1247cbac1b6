import numpy as np
import pytest
from pytest import approx
from scipy import stats

from mlreview_helpers import demos
from tests.course import drag, mark, marks, plot, type_in

scene = pytest.mark.scene


@scene("likelihood", "a fair coin")
def test_a_fair_coin_does_about_half_as_well(demo):
    assert demo.readout["likelihood"] == approx(0.5**12)
    assert demo.readout["share of the maximum"] == approx(0.5, abs=0.01)


@scene("likelihood", "near the peak")
def test_both_curves_peak_at_one_third(demo):
    for panel in ("likelihood ÷ its maximum", "log-likelihood − its maximum"):
        theta, height = mark(demo, "likelihood", panel=panel).xy.T
        assert theta[np.argmax(height)] == approx(1 / 3, abs=0.005)


@scene("likelihood", "ten times the data")
def test_more_data_keep_the_peak_and_reject_a_fair_coin(demo):
    assert demo.readout["MLE"] == approx(1 / 3)
    assert 1 / demo.readout["share of the maximum"] == approx(900, rel=0.02)


@scene("likelihood", "no tails")
def test_without_tails_the_likelihood_climbs_to_the_edge(demo):
    assert demo.readout["MLE"] == 1
    assert (np.diff(mark(demo, "likelihood", panel="likelihood ÷ its maximum").y) > 0).all()


def test_theta_is_dragged_along_the_curve():
    demo = demos.likelihood()
    drag(demo, "your guess θ", 0.2, 0)
    assert demo.readout["likelihood"] == approx(0.2**4 * 0.8**8)
    assert drag(demo, "your guess θ", 1, 0).readout["likelihood"] == 0


def test_a_likelihood_too_small_for_a_float_is_not_called_zero():
    demo = demos.likelihood(tails=20_000)
    type_in(demo, "heads", "10000")
    assert demo.readout["log-likelihood"] == approx(30_000 * np.log(0.5))
    assert demo.readout["likelihood"] == "under 10⁻³⁰⁰"
    assert mark(demo, "likelihood", panel="likelihood ÷ its maximum").y.max() == approx(1, abs=0.01)


def estimates(demo):
    return [demo.readout[name] for name in ("MLE", "MAP", "predictive")]


def imagined_flips(demo):
    return demo.controls["alpha"].value + demo.controls["beta"].value - 2


@scene("coin", "flat prior")
def test_under_a_flat_prior_the_posterior_is_the_likelihood(demo):
    assert estimates(demo) == approx([1 / 3, 1 / 3, 5 / 14])
    np.testing.assert_allclose(mark(demo, "posterior").xy, mark(demo, "likelihood (scaled)").xy)


@scene("coin", "mild prior")
def test_eight_imagined_flips_give_two_fifths(demo):
    assert imagined_flips(demo) == 8
    assert estimates(demo) == approx([1 / 3, 2 / 5, 9 / 22])


@scene("coin", "firm prior")
def test_38_imagined_flips_outvote_the_data(demo):
    assert imagined_flips(demo) == 38
    assert estimates(demo) == approx([1 / 3, 0.46, 6 / 13])


@scene("coin", "stubborn prior")
def test_a_stubborn_prior_barely_moves(demo):
    assert estimates(demo) == approx([1 / 3, 63 / 130, 16 / 33])
    assert demo.readout["MAP"] == approx(0.5, abs=0.02)


@scene("coin", "three heads in three")
def test_only_the_mle_rules_out_tails(demo):
    assert estimates(demo) == approx([1, 4 / 5, 5 / 7])


def error_ratio(demo, size):
    return demo.readout[f"MAP error, N = {size}"] / demo.readout[f"MLE error, N = {size}"]


@scene("mle_against_map", "good prior")
def test_a_good_prior_halves_the_error(demo):
    assert error_ratio(demo, 10) == approx(0.5, abs=0.03)


@scene("mle_against_map", "bad prior")
def test_a_bad_prior_doubles_the_error_and_then_fades(demo):
    assert error_ratio(demo, 10) == approx(2, abs=0.2)
    assert error_ratio(demo, 1000) < 1.1


@scene("mle_against_map", "bad and stubborn")
def test_a_stubborn_bad_prior_still_hurts_after_1000_flips(demo):
    assert error_ratio(demo, 1000) == approx(4, abs=0.1)


def test_the_error_curve_is_the_average_over_every_possible_count():
    demo = demos.mle_against_map(truth=0.7, guess=0.2, strength=5)
    heads = np.arange(11)
    squared = ((heads + 1) / 15 - 0.7) ** 2
    assert demo.readout["MAP error, N = 10"] == approx(
        (stats.binom.pmf(heads, 10, 0.7) @ squared) ** 0.5
    )


def test_the_coin_draws_scipys_densities():
    demo = demos.coin(flips="HHHT", alpha=2, beta=7)
    for label, shape in {
        "posterior": (5, 8),
        "prior": (2, 7),
        "likelihood (scaled)": (4, 2),
    }.items():
        theta, density = mark(demo, label).xy.T
        np.testing.assert_allclose(density, stats.beta.pdf(theta, *shape), atol=1e-9)


def test_the_coins_curves_fill_their_axes():
    demo, curves = demos.coin(), ("posterior", "prior", "likelihood (scaled)")
    for flips in ("", "HHH", "HTTT" * 3, "HT" * 500):
        for alpha, beta in ((2, 9), (5, 5), (20, 20), (60, 60), (100, 5), (100, 100)):
            demo.set(flips=flips, alpha=alpha, beta=beta)
            highest = max(mark(demo, name).y.max() for name in curves)
            assert 0.55 < highest / plot(demo, "density").y.limits[1] < 0.96


def test_the_coins_axis_changes_at_few_of_a_sliders_stops():
    demo, tops = demos.coin(), []
    for alpha in range(5, 101):
        demo.set(alpha=alpha)
        tops.append(plot(demo, "density").y.limits[1])
    assert tops == sorted(tops)
    assert len(set(tops)) <= 5


@pytest.mark.parametrize(("alpha", "beta"), [(3, 9), (12, 12), (2, 1.5), (1, 4)])
def test_the_coins_prior_peaks_where_it_is_dragged(alpha, beta):
    demo = demos.coin()
    peak = (alpha - 1) / (alpha + beta - 2)
    drag(demo, "prior's peak", peak, stats.beta.pdf(peak, alpha, beta))
    assert (demo.controls["alpha"].value, demo.controls["beta"].value) == (alpha, beta)


def test_without_flips_the_posterior_is_the_prior():
    demo = demos.coin(flips="", alpha=3, beta=2)
    assert demo.readout["posterior"] == "Beta(3, 2)"
    assert demo.readout["MLE"] == "undefined"
    demo.set(alpha=0.5, beta=0.5)
    assert demo.readout["MAP"] == "no single mode"


def test_the_posterior_of_a_million_flips_is_in_view():
    demo = demos.coin(flips="HTTT" * 250_000)
    peak = stats.beta.pdf(0.25, 250_005, 750_005)
    assert mark(demo, "posterior").y.max() == approx(peak, rel=0.01)
    assert peak < plot(demo, "density").y.limits[1] < 2 * peak


def test_a_lopsided_posterior_is_in_view_and_the_priors_spike_is_marked():
    demo = demos.coin(alpha=100, beta=0.5)
    assert stats.beta.pdf(103 / 110.5, 104, 8.5) < plot(demo, "density").y.limits[1]
    assert [cut.style.color for cut in marks(demo, role="cut")] == [mark(demo, "prior").style.color]


@pytest.mark.parametrize(("guess", "strength"), [(0.3, 20), (0.9, 2), (0.5, 100)])
def test_the_prior_peaks_where_it_is_dragged(guess, strength):
    demo = demos.mle_against_map()
    height = stats.beta.pdf(guess, 1 + strength * guess, 1 + strength * (1 - guess))
    for _ in range(4):  # A drag ends at the top of the axis, which then grows.
        drag(demo, "prior's peak", guess, height)
    assert (demo.controls["guess"].value, demo.controls["strength"].value) == (guess, strength)


def test_a_prior_helps_until_the_truth_is_dragged_about_a_quarter_away():
    demo = demos.mle_against_map()
    for truth in (0.27, 0.5, 0.73, 0.25, 0.75):
        drag(demo, "true θ", truth, 5)
        assert demo.readout["MLE error, N = 10"] == approx(stats.binom.std(10, truth) / 10)
        assert (error_ratio(demo, 10) < 1) == (abs(truth - 0.5) < 0.25)
