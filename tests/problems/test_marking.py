"""The conventions of marking, on parts made for the purpose."""

import pytest

from mlreview_helpers import exercises, practice
from mlreview_helpers._problems.parts.formulas import root_of
from mlreview_helpers._problems.redraw import Redraw
from mlreview_helpers._problems.writing import tex, typed
from mlreview_helpers.practice import Count, Dice, Formula, Number, Problem, Vector


def passes(part, *texts):
    return [part.mark(text).passed for text in texts]


def outcomes(part, *texts):
    """True, False, or None for no attempt."""
    return [verdict.passed if verdict.attempted else None for verdict in map(part.mark, texts)]


def test_rounded_working_may_be_one_percent_off_and_only_zero_has_an_absolute_tolerance():
    assert passes(Number("", 2.5, {}, ""), "2.525", "2.475", "2.526") == [True, True, False]
    assert passes(Number("", 0.02, {}, ""), "0.0202", "0.021") == [True, False]
    assert passes(Number("", 0, {}, ""), "0", "-0.001", "0.002") == [True, True, False]
    assert passes(Number("", float("inf"), {}, ""), "inf", "1e300", "-inf") == [True, False, False]


def test_another_whole_number_is_not_right_for_a_whole_answer():
    texts = "208", "207.9", "209", "200 + 7", "2.1e2", "210"
    assert outcomes(Number("", 208, {}, ""), *texts) == [True, True, False, False, True, None]


def test_two_significant_digits_are_enough_and_one_is_no_attempt():
    part = Number("", 0.1349, {}, "")
    assert outcomes(part, "0.13", "13%", "1.3e-1", "1.3×10^-1") == [True] * 4
    assert outcomes(part, "0.1", "0.14", "0.130", "0", "13/100") == [None, *[False] * 4]
    assert outcomes(Number("", 0.096, {}, ""), "0.10") == [None]
    assert outcomes(Number("", 123.4, {}, ""), "120", "130") == [True, False]
    assert outcomes(Vector("", [0.134, 5.55], {}, ""), "0.13; 5.6", "0.13; 6") == [True, None]


def test_a_mistake_is_named_only_when_the_digits_show_it():
    part = Number("", 0.5, {"First.": 0.2, "Second.": 0.24, "Third.": 0.54}, "")
    assert "Second" in part.mark("0.24").message
    assert "First" in part.mark(part.slips[0]).message
    assert part.mark("0.2").message.startswith("Not yet. With three significant digits")
    assert part.mark("0.5").passed


def test_a_count_is_exact_and_a_fraction_of_one_is_no_attempt():
    part = Count("", 15365, {}, "")
    assert passes(part, "5*(3072+1)", "15360", "15 365") == [True, False, True]
    assert not part.mark("15.365").attempted


@pytest.mark.parametrize(
    ("text", "words"),
    [("-0.375", "sign"), ("37.5", "% sign"), ("0.39", "none of the usual"), ("2", "0 and 1")],
)
def test_a_wrong_number_that_is_no_listed_slip(text, words):
    verdict = Number("", 3 / 8, {}, "", name="probability").mark(text)
    assert isinstance(verdict, exercises.Verdict)
    assert (verdict.passed, verdict.attempted) == (False, True)
    assert words in verdict.message


def test_a_wrong_vector_is_told_where():
    part = Vector("", [1, 2, 3], {}, "")
    assert "entry 2" in part.mark("1, 5, 3").message
    assert "order" in part.mark("3 2 1").message


def test_formulas_are_compared_by_value():
    plain = Formula("", "x^2 - y", {}, "", variables={"x": (1, 2), "y": (1, 2)})
    assert passes(plain, "(x-1)(x+1)+1-y", "x^2-x", "x^2-y+1") == [True, False, False]
    assert "no value at x =" in plain.mark("ln(-x)").message
    assert not plain.mark("x^2 - z").attempted
    assert not plain.mark("x * 9^9^9^9").attempted
    loose = Formula("", "3 ln(x)", {}, "", variables={"x": (1, 2)}, up_to_constant=True)
    assert passes(loose, "ln(7x^3)", "ln(x)", "5") == [True, False, False]
    assert passes(loose, "3 ln x + const", "3 ln x + C") == [True, True]
    assert not plain.mark("x^2 - y + C").attempted


def test_a_formula_may_round_its_constants_and_each_term_matters():
    part = Formula("", "4/x - 64.56", {}, "", variables={"x": (0.01, 0.2)}, is_derivative=True)
    assert all(passes(part, "4/x - 65", "4/x - 64.6 = 0", "(4 - 64.561x)/x", "4/x - e^4.16759"))
    assert not any(passes(part, "4/x - 64", "4/x - 64.56 + x", "4/x - 64.56 + 0.1x^2"))
    assert not any(passes(part, "4/x - 64.56 + x + 99.5x - 99.5x", "4.1/x - 64.56"))
    assert outcomes(part, "4/x - 60 = 4/x - 64.56") == [None]


@pytest.mark.parametrize("slips", [{"a": 1.02}, {"a": 2, "b": 2.01}])
def test_a_variant_whose_slips_cannot_be_told_apart_is_not_used(slips):
    with pytest.raises(Redraw):
        Number("", 1, slips, "")


def test_a_slip_is_carried_forward_but_nonsense_is_not():
    problem = practice.catalog()["derive_coin_mle"](0)
    slipped = ["20 ln(θ) + 80 ln(1-θ)", "20/θ - 80/(1-θ)", "0.2"]

    def marks(*texts):
        return [verdict.passed for verdict in problem.mark(texts)]

    assert marks(*slipped) == [False, True, True]
    assert marks(*slipped[:2], "0.9") == [False, True, False]
    assert marks(slipped[0], "", problem.parts[2].answer) == [False, False, True]
    assert marks(problem.parts[0].answer, *slipped[1:]) == [True, False, True]
    assert marks("0", "0", "0") == marks("ln(-θ)", "θ", "1") == [False] * 3
    with pytest.raises(ValueError, match="list of 3"):
        problem.mark("0.2")


def test_what_follows_from_an_answer_that_was_rounded_is_right():
    difference = Number("", 1, {}, "", carry=lambda first: first - 100)
    problem = Problem("", Number("", 101, {}, ""), difference)
    assert [verdict.passed for verdict in problem.mark(["101.5", "1.5"])] == [True, True]
    assert [verdict.passed for verdict in problem.mark(["", "1.5"])] == [False, False]


@pytest.mark.parametrize(
    ("function", "root"), [(lambda x: 2 * x - 3, 1.5), (lambda x: 8 / x - 2, 4)]
)
def test_the_root_of_a_line_or_a_curve_is_found(function, root):
    assert root_of(function, "x", 0.001, 1000) == pytest.approx(root)


def test_a_seed_is_any_whole_number():
    make = practice.catalog()["three_estimates"]
    assert len({repr(make(seed)) for seed in (-1, 1, 1, 10**30)}) == 3
    with pytest.raises(ValueError, match="seed must be a whole number"):
        make(0.5)


def test_the_dice_reach_both_ends():
    assert set(Dice("a").wholes(-1, 2, 100)) == {-1, 0, 1, 2}


def test_an_answer_is_written_as_a_student_would():
    values = [0.1 + 0.2, 5 / 14, -1e-17, 2**0.5, 15365.0, -1 / 3, 1234.5678]
    assert [*map(typed, values)] == ["0.3", "5/14", "0", "1.414", "15365", "-1/3", "1234.6"]


def test_a_rule_for_only_some_parts_of_one_form_names_them():
    rules = practice.catalog()["derive_coin_mle"](0).rules
    assert rules.startswith("Any equal form of a formula is right")
    assert "In (a), added constants may be dropped. Give numbers exactly" in rules


def test_a_typed_formula_is_written_in_latex():
    assert tex("sum_n log(σ^2) w^T x_n") == r"\sum_n \log(\sigma^2) w^\top x_n"
    assert tex("2λw + αβ") == r"2\lambda w + \alpha\beta"
