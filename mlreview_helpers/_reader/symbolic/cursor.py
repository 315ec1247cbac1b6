"""A position in the text of one formula."""

import re
from functools import lru_cache

from ..expression import Unreadable
from .spelling import OPENING, closing_position

_compiled = lru_cache(maxsize=1024)(re.compile)  # Faster than the cache of re itself.
_OPENING = tuple(OPENING)


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0

    @property
    def next(self) -> str:
        """The very next character, which may be a space. It is empty at the end."""
        return self.text[self.position : self.position + 1]

    @property
    def is_after_space(self) -> bool:
        return self.text[self.position - 1 : self.position] == " "

    def peek(self) -> str:
        """The next character after any spaces, which are skipped."""
        while (sign := self.text[self.position : self.position + 1]) == " ":
            self.position += 1
        return sign

    def sees(self, pattern: str) -> re.Match[str] | None:
        return _compiled(pattern).match(self.text, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := _compiled(pattern).match(self.text, self.position):
            self.position = found.end()
        return found

    def skip(self, sign: str) -> bool:
        is_there = self.text.startswith(sign, self.position)
        self.position += len(sign) * is_there
        return is_there

    def bracketed(self) -> str | None:
        """What is in the bracket that opens here, without moving."""
        if not self.text.startswith(_OPENING, self.position):
            return None
        return self.text[self.position + 1 : closing_position(self.text, self.position)]

    def take_bracketed(self) -> str | None:
        inside = self.bracketed()
        if inside is not None:
            self.position += len(inside) + 2
        return inside

    def take_argument(self, bare: str) -> str:
        """What is in the bracket that opens here, or else what the pattern matches, or nothing."""
        return self.take_bracketed() or (found[0] if (found := self.take(bare)) else "")

    def unexpected(self) -> Unreadable:
        if not self.peek():
            return Unreadable(f"Something is missing after “{self.text[-12:].strip()}”.")
        if self.next in ")]}":
            return Unreadable(f"The bracket {self.next} has no partner, or nothing before it.")
        return Unreadable(
            f"The formula cannot be read from “{self.text[self.position :][:12]}” on."
        )
