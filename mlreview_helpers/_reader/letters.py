"""Read the letters of chosen options."""

import re
from collections.abc import Sequence

from .expression import Unreadable
from .text import checked, tidy


def read_letters(text: str, options: Sequence[str]) -> list[int]:
    """The indices of the chosen options, named by their letters or, for one, by its own words."""
    if not (text := tidy(checked(text)).rstrip(".")):
        raise Unreadable("The box is blank.")
    words = [tidy(option).rstrip(".") for option in options]
    if len(text) > 1 and text in words:
        return [words.index(text)]
    if text in ("none", "none of them"):
        return []
    text = re.sub(r"^(?:answers?|options?) ?[:=]?", "", text)
    numbers = re.findall(r"\d+", text)
    if len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]:
        text = re.sub(r"\d ?(?:->|[-=:→])?", "", text)  # as in "1C 2A 3B"
    letters = re.sub(r"\band\b|[\s,;.()&+/]", "", text)
    indices = [ord(letter) - ord("a") for letter in letters]
    if not indices or not all(0 <= index < len(options) for index in indices):
        raise Unreadable(f"Answer with letters from A to {letter_of(len(options) - 1)}.")
    return indices


def letter_of(index: int) -> str:
    return chr(ord("A") + index)
