"""Choose the kinds and seeds of an exam or a worksheet."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .._numerics.dice import Dice
from .forms import FORMS
from .problem import Kind, Problem

CLAIMS, FORMULAS = 6, 4  # in a round of cards, which then takes about five minutes
_MOST_FOR_NUMBERS = 0.25  # of the checked marks


def check_minutes(minutes: int) -> int:
    if minutes not in range(5, 181):
        raise ValueError(f"minutes must be a whole number from 5 to 180, not {minutes!r}.")
    return int(minutes)


def mixed(kinds: Sequence[Kind], dice: Dice) -> Iterator[Kind]:
    """Endlessly, with the lessons taking turns, and each form near its share of the marks.

    Wherever the list is cut, the lessons' numeric kinds have at most a quarter of its checked
    marks, unless most of the given kinds are numeric.
    """
    pool = dice.sample(kinds)
    limits_numbers = 2 * sum(kind.form == "number" for kind in pool) <= len(pool)
    # A random head start lets a form with a small share appear in some short exams.
    marks = {form: dice.whole(1, 200) / 100 for form in FORMS}
    uses: Counter[str] = Counter()
    turns: Counter[str] = Counter()
    numeric_marks = checked_marks = 0

    def is_allowed(kind: Kind) -> bool:
        if not (limits_numbers and kind.form == "number" and kind.lesson):
            return True
        return numeric_marks + kind.marks <= _MOST_FOR_NUMBERS * (checked_marks + kind.marks)

    def priority(kind: Kind) -> tuple[float, ...]:
        form = FORMS[kind.form]
        repeats = uses[kind.name] * (3 if form.is_always_the_same else 1)
        if kind.form == "challenge" and kind.lesson:
            repeats += 1
        share_so_far = marks[kind.form] / form.share
        return repeats, turns[kind.lesson], bool(kind.lesson), share_so_far

    while True:
        yield (kind := min(filter(is_allowed, pool), key=priority))
        uses[kind.name] += 1
        turns[kind.lesson] += 1
        marks[kind.form] += kind.marks
        numeric_marks += kind.marks if kind.form == "number" else 0
        checked_marks += 0 if kind.is_self_marked else kind.marks


def first_distinct(kind: Kind, seeds: Iterable[int], others: Iterable[Problem]) -> Problem:
    """The first problem from these seeds that differs from the others, or else the last tried."""
    taken = {other.variant for other in others}
    for seed in itertools.islice(seeds, 20):
        if (problem := kind(seed)).is_offered and problem.variant not in taken:
            break
    return problem


def draw_distinct(kind: Kind, dice: Dice, others: Iterable[Problem]) -> Problem:
    """Its seed is a million or more, so practice, which counts up from 0, never comes to it."""
    return first_distinct(kind, (dice.whole(10**6, 10**9) for _ in itertools.count()), others)


def paper(kinds: Iterable[Kind], dice: Dice) -> list[Problem]:
    """A problem of each kind."""
    problems: list[Problem] = []
    for kind in kinds:
        same_kind = [problem for problem in problems if problem.kind is kind]
        problems.append(draw_distinct(kind, dice, same_kind))
    return problems
