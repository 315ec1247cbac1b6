"""What stays the same about a mistake when a problem has other numbers and shuffled options."""

import re
from collections import Counter
from collections.abc import Iterable

from ..._checker.feedback import Mistake

# Not the digit of a name, such as L2 or x_1.
NUMBER = re.compile(r"(?<![\w.])[-−]?\d+(?:\.\d+)?(?:e[-−+]?\d+)?")
REVERSED_SIGN = Mistake("gave the answer with its sign reversed")


def pattern_of(text: str) -> str:
    return NUMBER.sub("#", " ".join(text.split()))


def distinct_patterns(texts: Iterable[str]) -> list[str]:
    """Texts that differ only in their numbers are told apart by the order that the author gave."""
    counts: Counter[str] = Counter()
    patterns = []
    for pattern in map(pattern_of, texts):
        counts[pattern] += 1
        patterns.append(pattern + "′" * (counts[pattern] - 1))
    return patterns


def mistakes_of_slips(messages: Iterable[str]) -> dict[str, Mistake]:
    """By their messages."""
    messages = list(messages)
    return {
        message: Mistake(correction=message, patterns=(pattern,))
        for message, pattern in zip(messages, distinct_patterns(messages), strict=True)
    }
