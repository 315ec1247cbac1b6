"""What a demo draws of the user's data is true to them."""

import re

import numpy as np
import pytest
from PIL import Image

from mlreview_helpers import demos
from mlreview_helpers.demos._support.pixels import as_pixels
from tests.course import marks, shown

N, RNG = 3000, np.random.default_rng(0)
X = RNG.uniform(0, 10, N)


def drawn(demo):
    first = shown(demo).panels[0]
    words = " ".join([first.title, *(mark.label for mark in first.marks)])
    return np.vstack([mark.xy for mark in first.marks if mark.kind == "points"]).tolist(), words


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("line_against_neighbours", {"n": 2250}),
        ("posterior_lines", {"n": N}),
        *((name, {}) for name in ("line_by_hand", "gaussians_along_line", "least_squares_bowl")),
        *((name, {}) for name in ("penalised_polynomial", "kfold_fits", "validation_curve")),
    ],
)
def test_thinned_points_keep_the_outliers_and_say_so(name, start):
    y, odd = 10 * X + RNG.normal(size=N), np.random.default_rng(0).permutation(N)[2000:2020]
    y[odd] = np.where(X[odd] < 5, 90, 10)  # within the range of y, but far from the line
    points, words = drawn(demos.catalog()[name](X, y, **start))
    assert all([X[row], y[row]] in points for row in odd)
    count, total = re.search(r"([\d,]+) of ([\d,]+)", words).groups()
    assert int(count.replace(",", "")) == len({*map(tuple, points)}) < start.get("n", N)
    assert total == f"{start.get('n', N):,}"


@pytest.mark.parametrize(
    "name", ["sigmoid_losses", "logistic_training", "separable_classes", "softmax_regions"]
)
def test_thinned_classes_keep_the_strays_and_a_rare_class(name):
    x, y = np.c_[X, X + RNG.normal(0, 0.1, N)], np.arange(N) < 40
    x[1234], x[2345] = (4, 6), (30, 30)
    demo = demos.catalog()[name](x[:, 0] if name == "sigmoid_losses" else x, y)
    points, words = drawn(demo)
    assert "y = False, 500 of 2,960" in words
    assert len(marks(demo, "y = True")[0].xy) == 40
    strays = [[30, 0]] if name == "sigmoid_losses" else [[4, 6], [30, 30]]
    assert all(stray in points for stray in strays)


def test_a_few_hundred_points_are_all_drawn():
    x = np.arange(200.0)
    points, words = drawn(demos.least_squares_bowl(x, np.where(x == 2, 1000, x)))
    assert (len(points), " of " in words) == (200, False)


def test_a_thinned_photograph_says_so():
    demo = demos.pixel_zoom(np.zeros((2500, 10), np.uint8))
    assert shown(demo).panels[0].title == "1 of every 3 rows and columns"


@pytest.mark.parametrize("form", [lambda image: image, np.asarray])
@pytest.mark.parametrize(
    ("image", "grey"),
    [
        (Image.fromarray(np.full((8, 8), 32768, np.uint16)), 128),
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), 255),
        (Image.new("RGBA", (8, 8), (0, 0, 0, 51)), 204),
    ],
)
def test_deep_and_clear_pixels_look_as_they_should(form, image, grey):
    assert (as_pixels(form(image)) == grey).all()
