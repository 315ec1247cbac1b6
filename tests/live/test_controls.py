"""A control keeps the value that it is given, and shows the value that is computed."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlreview_helpers import live
from mlreview_helpers._jupyter.saved_settings import listing
from mlreview_helpers.live.model.numbers import (
    format_exact,
    format_short,
    format_value,
    read_number,
)
from tests.course import ask, stops, type_in
from tests.live.sampler import of_one


@pytest.mark.parametrize(
    ("control", "sent", "expected"),
    [
        (lambda: live.slider("x", 5, 0.5, 100, step=0.5), 32.99999999999999, "33.0"),
        (lambda: live.slider("x", 1, -3, 3, step=0.1), -4.440892098500626e-16, "0.0"),
        (lambda: live.log_slider("x", 1, 1e-15, 10), 1.000000000000004e-14, "1e-14"),
        (lambda: live.log_slider("x", 1, 1, 100, whole=True), 10**1.5, "32"),
    ],
)
def test_a_displayed_sliders_rounding_error_is_undone(control, sent, expected):
    demo = of_one(control())
    demo.controls["x"].value = sent
    assert demo.readout == {"x": expected}


@pytest.mark.parametrize(
    ("control", "text"),
    [
        (lambda: live.log_slider("x", 2**0.5, 0.1, 10), "1.414"),
        (lambda: live.log_slider("x", 1e-9 / 3, 1e-12, 1), "3.333e−10"),
        (lambda: live.slider("x", -1 / 3, -1, 1, 0.01), "−0.3333"),
        (lambda: live.slider("x", 0.1 + 0.2 - 0.3, -1, 1, 0.01), "0"),
        (lambda: live.slider("x", 2020 + 1 / 3, 2020, 2021, 0.01), "2020.333"),
        (lambda: live.slider("x", 0.123456, 0, 1, 0.1), "0.123456"),
    ],
)
def test_a_computed_value_is_shown_short_and_saved_whole(control, text):
    demo = of_one(control())
    value = demo.controls["x"].value
    assert demo.frame.controls["x"]["text"] == text
    saved = {"listed": listing(demo.frame).splitlines()[1]}
    assert ask(demo, "set", name="x", value=0).moved
    ask(demo, "restore_saved", saved=saved)
    assert demo.controls["x"].value == value


def test_a_computed_stop_is_shown_short():
    demo = of_one(live.slider("x", 0, -math.pi, math.pi, 0.1))
    assert ask(demo, "set", name="x", value=1).controls["x"]["text"] == "−3.042"


@pytest.mark.parametrize("number", [0.125, 0.999, 50.0, 1e-15, 1 / 3])
def test_a_number_between_stops_or_beyond_them_is_kept(number):
    demo = of_one(live.slider("x", 0.5, 0, 1, step=0.01, accepts=(0, 100)))
    for give in (lambda: type_in(demo, "x", repr(number)), lambda: demo.set(x=number)):
        demo.reset()
        give()
        assert (demo.readout["x"], demo.controls["x"].value) == (repr(number), number)
        assert float(demo.frame.controls["x"]["text"].replace("−", "-")) == pytest.approx(number)


@pytest.mark.parametrize(
    ("value", "message"), [(11, "count must be at most 10"), (0.5, "count must be a whole number")]
)
def test_an_invalid_value_is_refused_in_the_demo(value, message):
    demo = of_one(live.slider("count", 3, 0, 5, accepts=(0, 10)))
    for give in (
        lambda: type_in(demo, "x", str(value)),
        lambda: setattr(demo.controls["x"], "value", value),
    ):
        give()
        assert message in demo.frame.error
        assert (demo.readout["x"], demo.controls["x"].value) == ("3", 3)
        assert not type_in(demo, "x", "3").error


def test_a_log_sliders_stops_are_round_and_include_one():
    demo = of_one(live.log_slider("x", 0.83, 0.01, 1000))
    assert {0.01, 0.5, 1, 2, 1000} <= set(stops(demo.controls["x"]))
    assert ask(demo, "set", name="x", value=100).controls["x"]["text"] == "1000"
    assert type_in(demo, "x", "0").error == "x must be at least 0.01, not 0."


@pytest.mark.parametrize("whole", [True, False])
def test_a_log_slider_can_start_at_either_end(whole):
    for end in range(2, 60):
        assert live.log_slider("x", end, 1, end, whole=whole).value == end
        assert live.log_slider("x", end, end, 100, whole=whole).value == end


def test_a_count_on_a_log_slider_is_whole():
    demo = of_one(live.log_slider("x", 30, 1, 100, whole=True))
    assert stops(demo.controls["x"])[:4] == [1, 2, 3, 4]
    demo.set(x=32.0)
    assert (demo.readout["x"], demo.frame.controls["x"]["text"]) == ("32", "32")
    with pytest.raises(ValueError, match="whole number"):
        demo.set(x=31.6)
    demo.controls["x"].value = 7.5
    assert "whole number" in demo.frame.error
    assert "whole number" in type_in(demo, "x", "2.5").error


@pytest.mark.parametrize(
    ("text", "number"),
    {
        " .5 ": 0.5,
        "0,125": 0.125,
        "1,5": 1.5,
        "−2": -2,
        "+3.": 3,
        "1E-3": 0.001,
        "1 / 4": 0.25,
        "50%": 0.5,
        "½": 0.5,
        "10²": 100,
        "０．５": 0.5,
        "x = 1/4": 0.25,
        "1,000.5": 1000.5,
        "1,000,000": 1e6,
        "10\N{NO-BREAK SPACE}000": 1e4,
    }.items(),
)
def test_numbers_as_people_type_them(text, number):
    assert read_number("x", text) == number


def test_a_control_that_counts_in_percent_takes_the_percent_sign():
    assert read_number("across, %", "50 %") == read_number("across, %", "50") == 50


@pytest.mark.parametrize(
    "text", ["", "1,000", "1.000,5", "1 2", "nan", "inf", "1_0", "1/0", "ln weight = 2", "9" * 301]
)
def test_what_is_not_one_clear_number_is_refused(text):
    frame = type_in(of_one(live.slider("weight", 1.0, 0, 2, accepts=(0, np.inf))), "x", text)
    assert frame.error.startswith("weight")
    assert frame.readout == {"x": "1.0"}


@given(st.floats(-1e300, 1e300))
def test_what_a_control_shows_can_be_typed_back(number):
    assert read_number("x", format_exact(number)) == pytest.approx(number, rel=1e-14, abs=0)


def test_numbers_read_well():
    values = [1234567, 0.25, -0.0, -12.5, 1.5e-7, np.inf, (1, 0.5), True]
    words = ["1,234,567", "0.2500", "0.0000", "−12.50", "1.50×10⁻⁷", "∞", "(1, 0.5000)", "yes"]
    assert list(map(format_value, values)) == words
    assert list(map(format_short, [0.1 + 0.2, -2, 1e-6, 2.5e7])) == ["0.3", "−2", "10⁻⁶", "2.5×10⁷"]
    assert list(map(format_exact, [1000.0, 1880, 0.1 + 0.2, 1e-8])) == [
        "1000",
        "1880",
        "0.3",
        "1e−8",
    ]
