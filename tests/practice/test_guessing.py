"""A student who does not know gains little from any rule for guessing."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice
from statistics import mean

import pytest

from mlreview_helpers import practice
from mlreview_helpers.practice._catalog import paper
from mlreview_helpers.practice._kit import Dice
from mlreview_helpers.practice._revisions import kind_of
from tests.practice.guessing import chance, win_rates

# The best of some dozens of rules is a few points above chance by luck. A select-all part has a
# few fixed statements, so there some rule fits those by luck on any number of seeds.
MARGINS = {"choice": 0.07, "match": 0.07, "select": 0.11}
USUAL_GUESSES = ("0", "1", "0.5", "2", "-1", "inf")


def letter_faults(problems, index):
    parts = [problem.parts[index] for problem in problems]
    limit = mean(map(chance, parts)) + MARGINS[parts[0].form]
    return {rule: rate for rule, rate in win_rates(problems, index).items() if rate > limit}


def constant_faults(problems, index):
    """A constant that is often right. One that a student would try first has a lower limit."""
    counts = Counter(problem.parts[index].answer for problem in problems)
    return {
        f"always {answer}": times / len(problems)
        for answer, times in counts.items()
        if times / len(problems) > (0.3 if is_usual_guess(answer) else 0.42)
    }


def is_usual_guess(answer):
    entries = set(answer.strip("()").split(", "))
    return len(entries) == 1 and entries <= set(USUAL_GUESSES)


def faults(kind):
    has_letters = any(part.form in MARGINS for part in kind(0).parts)
    offered = (problem for problem in map(kind, count()) if problem.is_offered)
    problems = list(islice(offered, 600 if has_letters else 200))
    variants = len({problem.variant for problem in problems})
    found = {"few variants": variants} if variants < 20 else {}
    for index, (label, part) in enumerate(problems[0].labelled()):
        find = letter_faults if part.form in MARGINS else constant_faults
        found |= {f"{label} {rule}".strip(): rate for rule, rate in find(problems, index).items()}
    return found


@pytest.mark.parametrize("name", practice.catalog())
def test_no_rule_for_guessing_wins(name):
    assert faults(practice.catalog()[name]) == {}


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("lower_the_threshold", "(b) the text 'Recall cannot fall; precision can rise or fall.'"),
        ("fading_prior", "least length"),
        ("separating_features", "least symbols, 1 ticked"),
        ("match_error_curves", "few variants"),
        ("shrink_one_weight", "(b) always 0"),
    ],
)
def test_the_rules_find_what_was_wrong_with_an_earlier_revision(name, fault):
    assert fault in faults(replace(kind_of(name, 1), seldom=None))


def test_an_exam_takes_only_the_problems_on_offer():
    kind = practice.catalog()["shrink_one_weight"]
    assert not all(kind(seed).is_offered for seed in range(20))
    assert all(paper([kind], Dice(str(exam)))[0].is_offered for exam in range(20))
