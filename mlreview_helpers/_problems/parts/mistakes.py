"""What stays the same about a mistake when a problem has other numbers and shuffled options."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Self

from ..._checker.feedback import KnownMistake

# Not the digit of a name or an exponent, as in L2, x_1 or w^3.
NUMBER = re.compile(r"(?<![\w.^])[-−]?\d+(?:\.\d+)?(?:e[-−+]?\d+)?")
REVERSED_SIGN = KnownMistake("gave the answer with its sign reversed")


class Named(str):
    """A message for the student, with the names under which a class report counts its mistake.

    A name is Markdown that completes "41% …", and is the same for every seed.
    """

    names: tuple[str, ...]

    def __new__(cls, message: str, *names: str) -> Self:
        if not (names and all(isinstance(text, str) and text for text in (message, *names))):
            raise TypeError('Give a message and its name: Named("Divide by N.", "gave the total").')
        named = super().__new__(cls, message)
        named.names = names
        return named

    def __getnewargs__(self) -> tuple[str, ...]:  # type: ignore[override]
        return str(self), *self.names


def named_or(message: str, unnamed: KnownMistake) -> list[KnownMistake]:
    """The mistakes that the author has named in this message, or else the given one."""
    names = message.names if isinstance(message, Named) else ()
    return [KnownMistake(name, correction=unnamed.correction) for name in names] or [unnamed]


def pattern_of(text: str) -> str:
    return NUMBER.sub("#", " ".join(text.split()))


def distinct_patterns(texts: Iterable[str]) -> dict[str, str]:
    """Texts that differ only in their numbers are told apart by the order that the author gave."""
    counts: Counter[str] = Counter()
    patterns = {}
    for text in texts:
        pattern = pattern_of(text)
        patterns[text] = pattern + "′" * counts[pattern]
        counts[pattern] += 1
    return patterns


def mistakes_by_slip(messages: Iterable[str]) -> dict[str, list[KnownMistake]]:
    """Give also the slips that these numbers do not allow, so that each keeps its place."""
    return {
        message: named_or(message, KnownMistake(correction=message, patterns=(pattern,)))
        for message, pattern in distinct_patterns(messages).items()
    }


def joined(lists: Iterable[Iterable[KnownMistake]]) -> list[KnownMistake]:
    return list(dict.fromkeys(mistake for mistakes in lists for mistake in mistakes))
