"""Every kind of problem, gathered from the lessons' modules, and the ways to choose among them."""

import importlib
import itertools
import pkgutil
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from ._kit.dice import Dice
from ._kit.problem import Kind, Problem

# As in the notebooks, which the browser's Python does not have.
TOPICS = {
    "01_learning_problem": "01 · The learning problem",
    "02_entropy_and_kl": "02 · Entropy and KL divergence",
    "03_mle_vs_map": "03 · Maximum likelihood and MAP",
    "04_beta_and_dirichlet": "04 · Beta and Dirichlet",
    "05_linear_regression": "05 · Linear regression",
    "06_logistic_regression": "06 · Logistic regression",
    "07_softmax": "07 · Softmax",
    "08_optimizers": "08 · Optimizers",
    "09_regularization": "09 · Regularization",
    "10_bias_variance": "10 · Bias and variance",
    "11_cross_validation": "11 · Cross-validation",
    "12_beyond_coins": "12 · Beyond coins",
    "13_naive_bayes": "13 · Naive Bayes",
    "14_judging_a_classifier": "14 · Judging a classifier",
}


def catalog() -> dict[str, Kind]:
    """Each kind's `make(seed)` by name, in the order of the course."""
    return {kind.name: kind for kind in _kinds()}


def kinds_of(topics: Iterable[object]) -> list[Kind]:
    """A topic is a lesson's number, a range such as "3-5", a word of its title, or a kind's name.

    With no topics, every kind.
    """
    groups = (one if isinstance(one, list | tuple | range) else [one] for one in topics)
    text = ",".join(map(str, itertools.chain(*groups))).lower()
    text = re.sub(r"\s*[-–−]\s*(?=\d)", "-", text)
    words = re.split(r"[,;]|(?<=\d)\s+(?=\d)", text)
    chosen = {kind.name for word in words if word.strip() for kind in _named(word.strip())}
    return [kind for kind in _kinds() if kind.name in chosen or not chosen]


def check_minutes(minutes: int) -> int:
    if minutes not in range(5, 181):
        raise ValueError(f"minutes must be a whole number from 5 to 180, not {minutes!r}.")
    return int(minutes)


def in_turns(kinds: Sequence[Kind], dice: Dice) -> Iterator[Kind]:
    """Endlessly, with the lessons taking turns. No kind comes twice before all have come once."""
    lessons = [list(group) for _, group in itertools.groupby(kinds, lambda kind: kind.lesson)]
    while True:
        for turn in itertools.zip_longest(*map(dice.sample, lessons)):
            yield from dice.sample(filter(None, turn))


def unlike(kind: Kind, seeds: Iterable[int], others: Iterable[Problem]) -> Problem:
    """The first problem on offer from these seeds that is none of the others, or else the last."""
    taken = {other.variant for other in others}
    for seed in itertools.islice(seeds, 20):
        if (problem := kind(seed)).is_offered and problem.variant not in taken:
            break
    return problem


def paper(kinds: Iterable[Kind], dice: Dice) -> list[Problem]:
    """A problem of each kind, in the order of the course."""
    problems: list[Problem] = []
    for kind in sorted(kinds, key=_kinds().index):
        seeds = (dice.whole(10**6, 10**9) for _ in itertools.count())
        problems.append(unlike(kind, seeds, (one for one in problems if one.kind is kind)))
    return problems


def _named(word: str) -> list[Kind]:
    if word in catalog():
        return [catalog()[word]]
    if span := re.fullmatch(r"(?:lessons? ?)?(\d{1,2})(?:-(\d{1,2}))?", word, re.ASCII):
        first, last = int(span[1]), int(span[2] or span[1])
        lessons = list(TOPICS)[first - 1 : last] if 1 <= first <= last <= len(TOPICS) else []
    else:
        whole_word = re.compile(rf"(?<![a-z]){re.escape(word)}(?![a-z])", re.IGNORECASE)
        lessons = [stem for stem, title in TOPICS.items() if whole_word.search(f"{stem} {title}")]
    if not lessons:
        listing = "".join(f"\n  {title}" for title in TOPICS.values())
        raise ValueError(f"There is no topic {word!r}. Give these lessons' numbers:{listing}")
    return [kind for kind in _kinds() if kind.lesson in lessons]


@cache
def _kinds() -> list[Kind]:
    names = sorted(module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    lessons = (importlib.import_module(f".{n}", __package__) for n in names if n[:6] == "lesson")
    return [one for lesson in lessons for one in vars(lesson).values() if isinstance(one, Kind)]
