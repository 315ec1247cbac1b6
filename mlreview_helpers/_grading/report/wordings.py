"""Which messages stand for one mistake, when a kind changes their words with the seed."""

import itertools
import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

_LEAST_SIMILARITY = 0.7


def same_mistakes(versions: Iterable[Collection[str]]) -> dict[str, str]:
    """For each pattern, the first of those that mean the same. A version is one part's patterns.

    "Every word adds a count" and "Every species adds a count" are one mistake, because they share
    most of their words and no version has both. The most similar are joined first.
    """
    different: dict[str, set[str]] = {}
    for patterns in versions:
        for pattern in patterns:
            different.setdefault(pattern, set()).update(set(patterns) - {pattern})
    groups = {pattern: {pattern} for pattern in different}
    pairs = itertools.combinations(sorted(different), 2)
    for distance, first, second in sorted((1 - _similarity(*pair), *pair) for pair in pairs):
        if 1 - distance < _LEAST_SIMILARITY:
            break
        if not any(different[pattern] & groups[second] for pattern in groups[first]):
            joined = groups[first] | groups[second]
            groups |= dict.fromkeys(joined, joined)
    return {pattern: min(group) for pattern, group in groups.items()}


def _similarity(first: str, second: str) -> float:
    a, b = (re.findall(r"\w+|[^\w\s.,]", text.lower()) for text in (first, second))
    return SequenceMatcher(None, a, b, autojunk=False).ratio()
