import numpy as np
import pytest
from pytest import approx
from scipy import special

from mlreview_helpers import datasets, demos
from tests.course import add_point, drag, mark, marks, remove_point, shown, type_in
from tests.maths.support import random_classes, scikit_learn_classifier

scene = pytest.mark.scene

ONE_ONE_TWO_ZERO = approx([0.196612, 0.196612, 0.534447, 0.072329], abs=1e-6)
RIGHT = "0.090, 0.245, 0.665"


def probabilities(demo):
    return [demo.readout[f"P(class {c})"] for c in (1, 2, 3, 4)]


def logits(demo):
    return [demo.controls[f"z{c}"].value for c in (1, 2, 3, 4)]


@scene("softmax_temperature", "1, 1, 2, 0")
def test_a_lead_of_one_is_a_factor_of_e(demo):
    p = probabilities(demo)
    assert p == ONE_ONE_TWO_ZERO
    assert p[2] / p[0] == approx(np.e)


@scene("softmax_temperature", "large values")
def test_a_common_offset_moves_no_probability(demo):
    assert logits(demo) == [1 + 8, 1 + 8, 2 + 8, 0 + 8]
    assert probabilities(demo) == ONE_ONE_TWO_ZERO


@scene("softmax_temperature", "large gaps")
def test_a_gap_of_six_takes_99_percent(demo):
    assert max(logits(demo)) == 0
    assert demo.readout["top gap ÷ T"] == 6
    assert probabilities(demo)[2] > 0.99


@scene("softmax_temperature", "cold")
def test_cold_is_nearly_an_argmax(demo):
    assert demo.readout["top gap ÷ T"] == approx(10)
    assert probabilities(demo) == approx([0, 0, 1, 0], abs=1e-3)
    assert mark(demo, "z / T").y.max() == approx(20)
    [cut] = marks(demo, role="cut")
    assert (cut.x.tolist(), cut.style.marker) == ([3], "^")


@scene("softmax_temperature", "hot")
def test_hot_is_nearly_uniform_with_the_same_winner(demo):
    assert probabilities(demo) == approx([0.25] * 4, abs=0.03)
    assert np.argmax(probabilities(demo)) == 2


@pytest.mark.parametrize("temperature", [0.5, 1, 3])
def test_a_bar_dragged_to_a_probability_leaves_the_others_in_proportion(temperature):
    demo = demos.softmax_temperature(temperature=temperature)
    before = np.array(probabilities(demo))
    drag(demo, "P(class 4)", 4, 0.6)
    assert logits(demo)[:3] == [1, 1, 2]
    assert probabilities(demo) == approx(special.softmax(np.array(logits(demo)) / temperature))
    assert probabilities(demo) == approx([*(0.4 * before[:3] / before[:3].sum()), 0.6], abs=0.005)


def test_no_drag_reaches_a_probability_of_0_or_1():
    demo = demos.softmax_temperature()
    for height, logit in ((2, 10), (-1, -10)):
        drag(demo, "P(class 1)", 1, height)
        assert logits(demo)[0] == logit
        assert 0 < probabilities(demo)[0] < 1


def test_logits_are_dragged_and_typed():
    demo = demos.softmax_temperature()
    for _ in range(4):  # A drag ends at the end of the axis, which then grows.
        drag(demo, "logit z₂", 0, -3.5)
    type_in(demo, "z1", "12.345")
    type_in(demo, "temperature", "50")
    assert probabilities(demo) == approx(special.softmax(np.array([12.345, -3.5, 2, 0]) / 50))


def answers(demo):
    return demo.readout["naive"], demo.readout["stable"]


@scene("softmax_overflow", "large but safe")
def test_float64_holds_exp_502(demo):
    assert demo.readout["logits z"] == "500, 501, 502"
    assert answers(demo) == (RIGHT, RIGHT)


@scene("softmax_overflow", "overflow")
def test_overflow_divides_infinity_by_infinity(demo):
    assert answers(demo) == ("∞/∞, ∞/∞, ∞/∞", RIGHT)


@scene("softmax_overflow", "underflow")
def test_underflow_divides_zero_by_zero(demo):
    assert answers(demo) == ("0/0, 0/0, 0/0", RIGHT)


@scene("softmax_overflow", "float32")
def test_100_breaks_float32_alone(demo):
    assert demo.readout["naive is"] == "broken"
    demo.set(precision="float64")
    assert demo.readout["naive is"] == "right"


@scene("softmax_overflow", "quietly wrong")
def test_the_edge_of_underflow_is_plausible_and_wrong(demo):
    assert answers(demo) == ("0.000, 0.200, 0.800", RIGHT)
    assert demo.readout["naive is"] == "wrong"


@pytest.mark.parametrize(("precision", "last"), [("float32", 86), ("float64", 707)])
def test_the_naive_form_breaks_just_when_a_power_overflows(precision, last):
    demo = demos.softmax_overflow(precision=precision, offset=last)
    assert answers(demo) == (RIGHT, RIGHT)
    demo.set(offset=last + 1)
    assert answers(demo) == ("0.000, 0.000, ∞/∞", RIGHT)


def test_the_offset_is_dragged_out_of_the_band_or_typed_with_a_fraction():
    demo = demos.softmax_overflow()
    assert drag(demo, "common offset a", 0, 800).readout["naive is"] == "broken"
    assert type_in(demo, "offset", "-0.5").readout["logits z"] == "−0.5, 0.5, 1.5"


def borders(demo, panel="flavanoids"):
    return mark(demo, kind="segments", panel=panel).xy


def scikit_learn_probabilities(x, y, lam, points):
    mean, spread = x.mean(axis=0), x.std(axis=0)
    model = scikit_learn_classifier(lam, tol=1e-10, max_iter=1000).fit((x - mean) / spread, y)
    return model.predict_proba((points - mean) / spread)


@scene("softmax_regions", "three varieties")
def test_three_borders_meet_at_one_third_each(demo):
    wine, ends = datasets.wine(), borders(demo)
    assert len(ends) == 3
    p = scikit_learn_probabilities(wine.X[:, [0, 6]], wine.y, 3, ends.reshape(-1, 2))
    is_meeting_point = np.abs(p - 1 / 3).max(axis=1) < 1e-4
    assert is_meeting_point.reshape(3, 2).any(axis=1).all()


@scene("softmax_regions", "cold")
def test_cooling_changes_confidence_alone(demo):
    cold, cold_borders = demo.readout, borders(demo)
    demo.reset()
    assert cold["mean top probability"] > 0.97
    assert cold["mistakes"] == demo.readout["mistakes"]
    assert cold["mean loss"] > demo.readout["mean loss"]
    np.testing.assert_array_equal(cold_borders, borders(demo))


def test_cooling_first_lowers_the_loss_because_of_the_prior():
    def losses(temperatures, **start):
        cooled = [demos.softmax_regions(temperature=T, **start) for T in temperatures]
        return np.array([demo.readout["mean loss"] for demo in cooled])

    assert losses([1, 0.5, 0.1]) == approx([0.26, 0.21, 0.58], abs=0.005)
    assert np.all(np.diff(losses([1, 0.9, 0.7, 0.5, 0.1], lam=0.01)) > 0)


@scene("softmax_regions", "strong prior")
def test_a_strong_prior_keeps_predictions_near_the_centre(demo):
    assert demo.readout["mean top probability"] < 0.45


@pytest.mark.parametrize("classes", [3, 4, 5])
def test_borders_of_own_data_lie_where_the_two_likeliest_classes_tie(classes):
    x, y = random_classes(1, 80, 2, classes)
    x = x * [40_000, 2] + [250_000, 2020]
    demo = demos.softmax_regions(x, np.array(list("abcde"))[y])
    assert len(shown(demo).panels) == (2 if classes == 3 else 1)
    assert len(borders(demo, "x₂")) >= classes - 1
    p = np.sort(scikit_learn_probabilities(x, y, 3, borders(demo, "x₂").mean(axis=1)))
    assert p[:, -1] == approx(p[:, -2], abs=1e-4)


@pytest.mark.parametrize(("y", "count"), [([0, 0, 1, 1], 0), ([0, 1, 0, 1], 1)])
def test_two_classes_have_one_border_or_none(y, count):
    assert len(borders(demos.softmax_regions([[0, 0], [1, 1], [0, 1], [1, 0]], y), "x₂")) == count


def test_the_regions_follow_edited_wines_which_keep_their_scale():
    demo, wines = demos.softmax_regions(), datasets.wine().X[:, [0, 6]]
    drag(demo, "points", 11.5, 0.5, row=0)
    add_point(demo, "points", 11, 5, 2)
    remove_point(demo, "points", 100)
    rows = np.array(demo.controls["points"].value)
    assert rows[[0, -1]].tolist() == [[11.5, 0.5, 0], [11, 5, 2]]
    x, y = (rows[:, :2] - wines.mean(axis=0)) / wines.std(axis=0), rows[:, 2].astype(int)
    theirs = scikit_learn_classifier(3, tol=1e-10, max_iter=1000).fit(x, y).predict_log_proba(x)
    assert demo.readout["mean loss"] == approx(-theirs[range(178), y].mean(), rel=1e-5)


def test_a_wine_dragged_among_another_variety_crosses_the_triangle():
    demo = demos.softmax_regions()
    assert mark(demo, "variety 1", panel="predictions").xy[0] == approx([0, 0], abs=0.1)
    drag(demo, "points", 11.5, 2.5, row=0)
    assert mark(demo, "variety 1", panel="predictions").xy[0] == approx([1, 0], abs=0.1)


def test_the_last_point_of_a_class_stays():
    demo = demos.softmax_regions([[0, 0], [1, 0], [0, 1], [1, 1]], list("abcc"))
    assert "Keep a point of each class" in remove_point(demo, "points", 0).error


def test_more_classes_than_colours_are_refused():
    with pytest.raises(ValueError, match="6 classes"):
        demos.softmax_regions(*random_classes(0, 30, 2, 6))


def training_errors(demo):
    return mark(demo, "training").y


@scene("digits_training", "untrained")
def test_zero_weights_cost_log_10(demo):
    assert demo.readout["largest weight"] == 0
    assert demo.readout["held-out mean loss"] == approx(np.log(10))


@scene("digits_training", "one epoch")
def test_one_step_gives_each_average_minus_the_average_of_all(demo):
    digits = datasets.digits()
    train = np.random.default_rng(0).permutation(len(digits.y))[450:]
    X, y = digits.X[train] / 16, digits.y[train]
    first_step = X.T @ (np.eye(10)[y] - 0.1) / len(y)
    assert demo.readout["largest weight"] == approx(np.abs(first_step).max())
    for digit in range(10):
        contrast = X[y == digit].mean(axis=0) - X.mean(axis=0)
        assert np.corrcoef(first_step[:, digit], contrast)[0, 1] > 0.9
    assert demo.readout["held-out accuracy"] == approx(0.75, abs=0.005)


@scene("digits_training", "trained")
def test_training_reaches_96_percent(demo):
    assert demo.readout["held-out accuracy"] == approx(0.96, abs=0.005)


@scene("digits_training", "small steps")
def test_a_tenth_of_the_rate_takes_ten_times_as_long(demo):
    slow = demo.readout
    demo.set(learning_rate=1, epoch=30)
    assert slow == approx(demo.readout, rel=0.02)


@scene("digits_training", "large steps")
def test_large_steps_leap_about_and_then_settle(demo):
    changes = np.diff(training_errors(demo))
    assert np.sum(changes[:50] > 0.02) >= 5
    assert np.abs(changes[-50:]).max() < 0.005


def test_the_epoch_is_dragged():
    demo = demos.digits_training()
    drag(demo, "epoch", 1.2, 0.5)
    assert demo.readout["held-out accuracy"] == approx(0.75, abs=0.005)


def test_each_of_the_four_classes_needs_a_name():
    with pytest.raises(ValueError, match="names must be a list of 4"):
        demos.softmax_temperature(names=["cat", "dog"])
