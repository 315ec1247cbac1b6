import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pytest import approx
from sklearn.neighbors import KNeighborsClassifier

from mlreview_helpers import datasets, demos, exercises
from mlreview_helpers.demos._support.pixels import as_pixels, with_numbers
from tests.course import html_of, random_setting

scene = pytest.mark.scene
NOISE = 0.3**2


def close_up(demo):
    [picture] = demo.figure.axes[1].artists
    return np.asarray(picture._pixels)[..., :3]


def window(demo):
    top, left = demo.readout["top row"], demo.readout["left column"]
    side = int(demo.readout["window"].split()[0])
    return datasets.photograph().X[top : top + side, left : left + side]


@scene("pixel_zoom", "what you see")
def test_the_tower_is_480_000_numbers(demo):
    assert demo.readout["numbers in it"] == close_up(demo).size == 480_000


@scene("pixel_zoom", "closer")
def test_the_close_up_is_the_photographs_own_pixels(demo):
    assert close_up(demo).shape == (40, 40, 3)
    np.testing.assert_array_equal(close_up(demo), window(demo))


@scene("pixel_zoom", "what it sees")
def test_each_pixel_shows_its_three_numbers(demo):
    assert demo.readout["numbers in it"] == 4 * 4 * 3
    np.testing.assert_array_equal(close_up(demo), with_numbers(window(demo), window(demo)))


@scene("pixel_zoom", "one step over")
def test_a_small_shift_changes_nearly_every_number(demo):
    shifted = window(demo)
    assert demo.readout["left column"] == 193
    demo.reset()
    assert demo.readout["left column"] == 190
    assert np.mean(shifted != window(demo)) > 0.9


@scene("pixel_zoom", "one channel")
def test_one_channel_is_a_grey_table_of_the_red_values(demo):
    assert demo.readout["numbers in it"] == 8 * 8
    cell = len(close_up(demo)) // 8
    np.testing.assert_array_equal(close_up(demo)[::cell, ::cell], window(demo)[..., [0, 0, 0]])


def test_a_number_is_written_on_its_own_pixel():
    black, numbers = np.zeros((2, 2, 3), np.uint8), np.zeros((2, 2, 3), np.uint8)
    before = with_numbers(black, numbers)
    numbers[1, 0, 2] = 255
    rows, columns, _ = np.nonzero(with_numbers(black, numbers) != before)
    assert rows.min() > 0.75 * len(before)
    assert columns.max() < 0.5 * len(before)


GREY = np.array([[0, 51], [102, 255]], np.uint8)


@pytest.mark.parametrize(
    "image",
    [GREY, GREY.tolist(), GREY / 255, np.dstack([GREY] * 4), Image.fromarray(GREY).convert("P")],
)
def test_own_images_come_in_any_usual_form(image):
    np.testing.assert_array_equal(as_pixels(image), np.dstack([GREY] * 3))
    assert demos.pixel_zoom(image).readout["window"] == "2 × 2 pixels"


@pytest.mark.parametrize(
    ("image", "message"),
    [(np.zeros((3, 8, 8)), r"shape \(3, 8, 8\)"), ([[0, 300]], "is 300"), ("car.jpg", "car.jpg")],
)
def test_what_is_no_image_is_refused(image, message):
    with pytest.raises(ValueError, match=message):
        demos.pixel_zoom(image)


def errors(demo):
    return demo.readout["line's error"], demo.readout["neighbours' error"]


@scene("line_against_neighbours", "a curve")
def test_neighbours_follow_the_wave(demo):
    line, neighbours = errors(demo)
    assert neighbours < line / 2


@scene("line_against_neighbours", "much more data")
def test_more_data_help_only_the_neighbours(demo):
    line, neighbours = errors(demo)
    assert neighbours == approx(NOISE, rel=0.15)
    demo.set(n=100)
    assert errors(demo)[0] == approx(line, rel=0.02)


@scene("line_against_neighbours", "one neighbour")
def test_one_neighbour_doubles_the_noise(demo):
    assert errors(demo)[1] == approx(2 * NOISE, rel=0.1)


@scene("line_against_neighbours", "a line, few points")
def test_a_right_assumption_wins_with_ten_points(demo):
    line, neighbours = errors(demo)
    assert demo.readout["N, k"] == "10, 5"
    assert line < neighbours


@scene("line_against_neighbours", "beyond the data")
def test_neighbours_are_flat_beyond_the_data(demo):
    x, y = demo.figure.axes[0].lines[-1].get_data()
    assert np.ptp(y[x > 1]) == np.ptp(y[x < -1]) == 0


@scene("one_price_for_all", "squared")
def test_the_mean_is_above_six_of_the_cars(demo):
    assert demo.readout["best guess"] == demo.readout["mean"] == 15
    assert demo.readout["prices above it"] == "1 of 7"


@scene("one_price_for_all", "absolute")
def test_the_median_ignores_the_dearest_car(demo):
    assert demo.readout["best guess"] == demo.readout["median"] == 10
    demo.set(dearest=13)
    assert demo.readout["best guess"] == 10


@scene("one_price_for_all", "Huber")
def test_hubers_guess_is_near_the_median(demo):
    assert demo.readout["best guess"] == approx(31 / 3)


@scene("one_price_for_all", "pinball")
def test_the_pinball_loss_aims_high(demo):
    too_high, *_, too_low = demo.figure.axes[0].lines[0].get_ydata()
    assert too_low == approx(4 * too_high)
    assert demo.readout["best guess"] == 13


@scene("one_price_for_all", "no outlier")
def test_without_the_outlier_mean_and_median_agree(demo):
    assert demo.readout["best guess"] == demo.readout["mean"] == demo.readout["median"] == 10


@scene("line_by_hand", "your turn")
def test_a_level_line_loses_ten_times_too_much(demo):
    assert demo.readout["your mean loss"] > 10 * demo.readout["least possible"]
    assert demo.readout["best slope w"] == "hidden"


def slope_kept(demo):
    with_outlier = demo.readout["best slope w"]
    demo.set(outlier=0)
    return with_outlier / demo.readout["best slope w"]


@scene("line_by_hand", "squared, outlier")
def test_one_outlier_halves_the_least_squares_slope(demo):
    _, others, outlier = demo.figure.axes[1].lines
    assert outlier.get_ydata()[0] > others.get_ydata().sum()
    assert slope_kept(demo) < 0.5


@scene("line_by_hand", "absolute, outlier")
def test_the_absolute_loss_keeps_most_of_the_slope(demo):
    assert 0.8 < slope_kept(demo) < 1


@scene("line_by_hand", "Huber, outlier")
def test_huber_keeps_most_of_the_slope(demo):
    assert 0.8 < slope_kept(demo) < 1


@scene("line_by_hand", "a price ceiling")
def test_the_pinball_line_runs_along_the_top(demo):
    lines = demo.figure.axes[0].lines
    age, price = np.vstack([lines[0].get_xydata(), lines[-1].get_xydata()]).T
    ceiling = demo.readout["best slope w"] * age + demo.readout["best intercept b"]
    assert np.mean(price > ceiling + 1e-4) <= 0.1


YEARS = np.arange(1990, 2020)
HOUSES = 100_000 + 7000 * (YEARS - 1990) + np.random.default_rng(0).normal(0, 9000, 30)


def test_a_line_through_own_data_is_in_their_units():
    demo = demos.line_by_hand(pd.Series(YEARS), HOUSES[:, None], reveal=True)
    found = [demo.readout["best slope w"], demo.readout["best intercept b"]]
    assert found == approx(np.polyfit(YEARS, HOUSES, 1))
    demo.show_scene("squared, outlier")
    assert "vintage" not in html_of(demo, "mlr-caption")
    demo.set(outlier=0)
    assert demo.readout["your mean loss"] == approx(demo.readout["least possible"], rel=0.01)


def test_own_data_are_scored_on_points_that_were_set_aside():
    demo = demos.line_against_neighbours(YEARS.tolist(), HOUSES, k=1)
    assert demo.readout["N, k"] == "22, 1"
    x, y = demo.figure.axes[0].lines[1].get_data()
    unseen = ~np.isin(YEARS, x)
    misses = HOUSES[unseen] - np.polyval(np.polyfit(x, y, 1), YEARS[unseen])
    assert errors(demo)[0] == approx(np.mean(misses**2))


@pytest.mark.parametrize("build", [demos.line_by_hand, demos.line_against_neighbours])
@pytest.mark.parametrize(
    ("x", "y"),
    [(YEARS, HOUSES), (YEARS * 1e6, HOUSES * 1e-9), (YEARS % 2, HOUSES), (range(8), [3] * 8)],
)
def test_own_data_of_any_scale_work_at_every_setting(build, x, y):
    demo, rng = build(x, y), np.random.default_rng(0)
    for name in demo.scenes:
        demo.show_scene(name)
        demo.set(**random_setting(demo, rng))
        assert np.isfinite([v for v in demo.readout.values() if not isinstance(v, str)]).all()


def test_too_few_points_to_set_aside_are_refused():
    with pytest.raises(ValueError, match="3 points; pass at least 8"):
        demos.line_against_neighbours([1, 2, 3], [1, 2, 3])


def test_the_reference_vote_is_scikit_learns():
    rng = np.random.default_rng(0)
    X, y, queries = rng.normal(size=(40, 3)), rng.integers(2, size=40), rng.normal(size=(20, 3))
    votes = [exercises.neighbour_vote.reference(X, y, query, 5) for query in queries]
    assert votes == KNeighborsClassifier(5).fit(X, y).predict(queries).tolist()


def test_a_baker_who_tries_every_number_passes():
    def by_search(demand, short, spare):
        def cost(baked):
            return np.maximum(short * (demand - baked), spare * (baked - demand)).mean()

        return min(range(200), key=cost)

    assert exercises.loaves_to_bake.check(by_search).passed
