"""Fold any text to the letters a–z and space, and count them."""

import re
import reprlib
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from typing import Any, NamedTuple

SYMBOLS = string.ascii_lowercase + " "
MOST_CHARACTERS = 5_000_000

# Latin letters that Unicode does not describe as a plain letter with a mark.
_SPELLED = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ı": "i", "ŋ": "ng", "ə": "e", "ĸ": "k"}
_MARKED = re.compile(r"LATIN SMALL LETTER ([A-Z]) WITH ")
_APOSTROPHES = "'’‘ʼ`´"


class LetterCounts(NamedTuple):
    counts: tuple[int, ...]  # one for each of SYMBOLS
    left_out: int
    most_left_out: str  # the commonest few of those characters


@lru_cache(maxsize=2)
def count_letters(text: str) -> LetterCounts:
    """Count a–z, and one space for each gap between words.

    Capitals and accents are folded. Digits, punctuation and other scripts are left out; they
    part words, except for apostrophes.
    """
    _check_length(len(text))
    # Folding each distinct character once keeps the time linear, whatever the text.
    seen = Counter(text)
    folded = {character: _fold(character) for character in seen}
    latin = " ".join(text.translate(str.maketrans(folded)).split())
    lost = Counter({one: n for one, n in seen.items() if _is_lost(one, folded[one])})
    shown = [one for one, _ in lost.most_common() if one.isprintable()][:6]
    return LetterCounts(tuple(map(latin.count, SYMBOLS)), lost.total(), " ".join(shown))


def lines_as_text(lines: Any) -> str:
    """A list, a column or an open file of lines, as the text for the box."""
    how = 'Pass text in quotes, or a file\'s contents: Path(name).read_text(encoding="utf-8").'
    is_table = getattr(lines, "ndim", 1) != 1
    if not isinstance(lines, Iterable) or isinstance(lines, Mapping | Set | bytes) or is_table:
        raise ValueError(f"text must be text or a list of lines, not {reprlib.repr(lines)}. {how}")
    kept, length = [], -1
    for number, line in enumerate(lines, start=1):
        if not isinstance(line, str):
            raise ValueError(f"text has {reprlib.repr(line)} as line {number}. {how}")
        kept.append(line.removesuffix("\n"))
        length += len(kept[-1]) + 1
        _check_length(length)
    return "\n".join(kept)


def _fold(character: str) -> str:
    if _is_silent(character) or character in _APOSTROPHES:
        return ""
    if not character.isalpha():
        return " "
    return "".join(map(_plain_letter, unicodedata.normalize("NFKD", character).casefold())) or " "


def _plain_letter(part: str) -> str:
    if part in string.ascii_lowercase:
        return part
    marked = _MARKED.match(unicodedata.name(part, ""))
    return marked[1].lower() if marked else _SPELLED.get(part, "")


def _is_silent(character: str) -> bool:
    """An accent typed apart from its letter, or an invisible mark such as a soft hyphen."""
    return "\u0300" <= character <= "\u036f" or unicodedata.category(character) == "Cf"


def _is_lost(character: str, folded: str) -> bool:
    return not (folded.strip() or character.isspace() or _is_silent(character))


def _check_length(length: int) -> None:
    if length > MOST_CHARACTERS:
        raise ValueError(
            f"text is too long: the demo takes at most {MOST_CHARACTERS:,} characters. "
            f"Pass a part of it, as in text[:{MOST_CHARACTERS:_}]."
        )
