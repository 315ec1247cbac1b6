"""A student who knows the answer gets the mark, and one who does not gets nothing."""

import numpy as np
import pytest

from mlreview_helpers import practice

KINDS = practice.catalog()


def kinds_with(test):
    return [name for name, make in KINDS.items() if any(map(test, make(0).parts))]


def outcome(verdict):
    return "right" if verdict.passed else "wrong" if verdict.attempted else "no attempt"


@pytest.mark.parametrize(
    ("kind", "seed", "part", "text", "expected", "words"),
    [
        ("ratios_from_counts", 1, 0, "recall=5/6, precision=15/28", "wrong", "swapped"),
        ("ratios_from_counts", 1, 0, "recall=15/28, precision=5/6", "right", ""),
        ("ratios_from_counts", 1, 0, "R = 30/56 = 54%; P = 0,83", "right", ""),
        ("ratios_from_counts", 1, 0, "accuracy=5/6, recall=15/28", "no attempt", "precision"),
        ("ratios_from_counts", 1, 0, "u=5/6, v=15/28", "no attempt", "which entry"),
        ("gaussian_estimates", 1, 0, "μ=17, σ=9", "no attempt", "σ²"),
        ("gaussian_estimates", 1, 0, "σ² = 9 min², μ = 17 minutes", "right", ""),
        ("gaussian_estimates", 1, 1, "standard deviation = 12", "no attempt", "σ²"),
        ("derive_coin_mle", 1, 2, "ln θ = 0.6", "no attempt", "asks for θ"),
        ("wasted_bits", 1, 0, "KL(Q||P) = 0.5", "no attempt", "KL(P||Q)"),
        ("slope_derivative", 1, 0, "∂J/∂b = 6", "no attempt", "∂J/∂w"),
        ("fit_a_line", 1, 0, "w = -2, b = 23", "right", ""),
        ("few_candidates", 2, 0, "0.41; 0.34; 0.25", "right", ""),
        ("softmax_probability", 13, 0, "0.09", "no attempt", "digits"),
        ("three_estimates", 170, 1, "0.18", "no attempt", "digits"),
        ("three_estimates", 170, 1, "3/17 ≈ 0.18", "right", ""),
        ("three_estimates", 170, 1, "2/11 ≈ 0.18", "wrong", "That is the MLE"),
        ("base_rate", 5, 0, "0.03/0.13", "wrong", "none of the usual"),
        ("prior_to_penalty", 6, 0, "0.009", "wrong", ""),
        ("base_rate", 11, 0, "1/33", "wrong", ""),
        ("one_standard_error", 7, 1, "101", "wrong", ""),
        ("unfamiliar_density", 10, 1, "2/θ - 61 + θ", "wrong", ""),
        ("unfamiliar_density", 1, 1, "4/θ - ln 96", "right", ""),
        ("unequal_costs_quantile", 1, 1, "30 bouquets", "right", ""),
        ("base_rate", 5, 0, "about 24 percent", "right", ""),
        ("softmax_loss_and_gradient", 1, 1, "0.44 nats", "right", ""),
        ("softmax_loss_and_gradient", 1, 1, "0.44 bits", "wrong", "asks for nats"),
        ("wasted_bits", 1, 0, "0.347 nats", "wrong", "asks for bits"),
        ("wasted_bits", 1, 0, "0.347 nats = 0.5 bits", "right", ""),
        ("derive_coin_mle", 1, 2, "θ = 3/5 = 0.6", "right", ""),
        ("derive_coin_mle", 1, 2, "θ = 4/7 ≈ 0.6", "wrong", "Read as 4/7"),
        ("derive_coin_mle", 1, 2, "θ = 2/5 = 0.6", "no attempt", "disagree"),
        ("derive_coin_mle", 1, 1, "3/θ - 2/(1-θ) = 0", "right", ""),
        ("derive_coin_mle", 1, 1, "dℓ/dθ = 3/θ - 2/(1-θ) = 0, so θ = 0.6", "right", ""),
        ("derive_coin_mle", 1, 0, r"\ln C(5,3) + 3\ln\theta + 2ln（1－𝜃）", "right", ""),
        ("beta_summaries", 1, 0, "0.833...", "right", ""),
        ("information_in_a_table", 1, 2, "I(X;Y) = H(X) − H(X|Y) = 0.311", "right", ""),
        ("logistic_probability", 1, 0, "P(y=1|x) = 0.818", "right", ""),
        ("slope_derivative", 1, 0, "∂J/∂w = 6", "right", ""),
        ("normal_equations", 1, 2, "(b, w) = (5, 0.5)", "right", ""),
        ("normal_equations", 1, 2, "(w, b) = (5, 0.5)", "wrong", ""),
        ("normal_equations", 1, 0, "[3 6; 6 14]", "right", ""),
        ("softmax_parameters", 1, 0, "7,010 parameters", "right", ""),
        ("largest_stable_rate", 1, 1, "0 < η < 2/L = 0.25", "right", ""),
        ("shrink_one_weight", 3, 1, "dJ/dw = 0", "no attempt", "equation"),
        ("shrink_one_weight", 3, 1, "w = 0, because |−1.5| < 2", "right", ""),
        ("base_rate", 3, 0, "P(flagged|ill) = 0.703", "no attempt", "another quantity"),
        ("base_rate", 3, 0, "P(ill|flagged) = 0.703", "right", ""),
        ("momentum_steps", 3, 0, "v = 1.36", "no attempt", "another quantity"),
        ("momentum_steps", 3, 0, "w = 1.36 (v = 3.2)", "right", ""),
        ("choose_from_folds", 3, 1, "λ = 10: 23", "right", ""),
        ("die_estimates", 3, 2, "3: 0.43, 1: 0.30, 2: 0.26", "right", ""),
        ("lower_the_threshold", 1, 0, "t = 0.35: 3/5, t = 0.65: 2/3", "right", ""),
        ("logistic_boundary", 3, 0, "(-2,0) and (0,2)", "no attempt", "Give 2 numbers"),
        ("descent_steps", 3, 1, "w = 1.6, so 1.92", "no attempt", "one value"),
        ("smooth_a_zero_count", 3, 0, "0.07143, 0.6", "right", ""),
        ("ratios_from_counts", 3, 1, "F1-score = 0.549", "right", ""),
        ("best_single_guess", 3, 0, "13 (median)", "right", ""),
        ("logistic_probability", 3, 1, "2.7 to 1", "right", ""),
        ("unequal_spreads", 1, 1, "x = 3.375 ± 1.933", "right", ""),
    ],
)
def test_how_an_answer_is_marked(kind, seed, part, text, expected, words):
    verdict = KINDS[kind](seed).parts[part].mark(text)
    assert outcome(verdict) == expected, verdict
    assert words in verdict.message


@pytest.mark.parametrize(
    ("kind", "story", "unit", "other"),
    [
        ("best_single_guess", "buses", "minutes", "hours"),
        ("rate_or_reciprocal", "calls", "calls per hour", "hours"),
        ("derive_rate_mle", "pumps", "per year", "years"),
        ("map_of_a_rate", "customer", "customers/min", "per hour"),
    ],
)
def test_the_unit_is_that_of_the_problems_story(kind, story, unit, other):
    part = next(p for p in map(KINDS[kind], range(50)) if story in p.question).parts[-1]
    assert part.mark(f"{part.answer} {unit}").passed
    assert outcome(part.mark(f"{part.answer} {other}")) == "no attempt"


@pytest.mark.parametrize(
    ("kind", "texts", "marks"),
    [
        ("cost_of_predictions", ["0;0;0;0", "0", "0"], [False, False, False]),
        ("cost_of_predictions", ["2;2;2;2", "4", "2"], [False, False, False]),
        ("cost_of_predictions", ["-2;1;1;3", "3.75", "1.875"], [False, True, True]),
        ("count_updates", ["inf", "inf"], [False, False]),
        ("count_updates", ["2000", "30000"], [False, False]),
        ("count_updates", ["-2", "-30"], [False, False]),
        ("count_updates", ["31", "465"], [False, True]),
        ("ratios_from_counts", ["-1;-1", "-1"], [False, False]),
        ("ratios_from_counts", ["2;6", "3"], [False, False]),
        ("ratios_from_counts", ["0.75;0.5", "0.6"], [False, True]),
        ("information_in_a_table", ["5", "4.5", "0.5"], [False, False, False]),
        ("few_candidates", ["0.2; 0.3; 0.1", "0.36"], [False, False]),
        ("descent_steps", ["2", "2"], [False, False]),
        ("derive_coin_mle", ["lnθ + ln(1-θ)", "1/θ - 1/(1-θ)", "0.5"], [False, False, False]),
        ("derive_coin_mle", ["θ^2", "2θ", "0"], [False, False, False]),
        ("derive_coin_mle", ["", "θ - 0.5", "0.5"], [False, False, False]),
    ],
)
def test_follow_through_needs_a_possible_value_and_a_method(kind, texts, marks):
    assert [verdict.passed for verdict in KINDS[kind](1).mark(texts)] == marks


@pytest.mark.parametrize("kind", kinds_with(lambda part: part._carry))
def test_a_constant_in_every_box_earns_no_follow_through(kind):
    for problem in map(KINDS[kind], range(5)):
        for constant in ("0", "1", "2", "-1", "0.5", "0.25", "10", "inf"):
            texts = [";".join([constant] * getattr(part, "size", 1)) for part in problem.parts]
            alone = [
                part.mark(text).passed for part, text in zip(problem.parts, texts, strict=True)
            ]
            assert [verdict.passed for verdict in problem.mark(texts)] == alone, (problem, texts)


def test_after_an_earlier_mistake_a_usual_one_is_only_suggested():
    _, second = KINDS["descent_steps"](3).mark(["0.8", "1.28"])
    assert second.message.startswith("Not yet. This is one mistake that would give your value")


def rounded(part, text, digits, nudge=0):
    entries = np.atleast_1d(part.read(text)[0])
    return "; ".join(
        f"{entry + nudge:#.{digits}g}" if entry % 1 else f"{entry:.0f}" for entry in entries
    )


@pytest.mark.parametrize("kind", kinds_with(lambda part: part.form in ("number", "vector")))
def test_rounding_is_never_blamed_and_never_changes_which_mistake_is_named(kind):
    for problem in map(KINDS[kind], range(12)):
        for part in (part for part in problem.parts if part.form in ("number", "vector")):
            assert part.mark(rounded(part, part.answer, 3)).passed
            assert outcome(part.mark(rounded(part, part.answer, 1))) != "wrong"
            two_digits = rounded(part, part.answer, 2)
            slips = [slip for slip in part.slips if "inf" not in slip]
            has_rival = any(
                part.read(two_digits)[0] == part.read(rounded(part, slip, 2, nudge))[0]
                for slip in slips
                for nudge in (-1e-9, 1e-9)  # 0.125 rounds either way.
            )
            assert part.mark(two_digits).passed or has_rival, problem
            named = {part.mark(slip).message.partition("\n")[0]: slip for slip in slips}
            for slip in slips:
                message = part.mark(rounded(part, slip, 2)).message.partition("\n")[0]
                assert named.get(message, slip) == slip
