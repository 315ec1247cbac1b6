"""Read coin flips however people write them down."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

LESSON_FLIPS = "0 0 1 1 0 0 0 1 0 0 0 1"
MOST_FLIPS = 1_000_000
MOST_CHARACTERS = 12 * MOST_FLIPS  # room for every flip to be a quoted word on its own line

_HOW = "Write H and T, heads and tails, or 1 and 0."
_SEPARATORS = r"""[\s,;|/'"‘’“”\[\]()\ufeff\u200b、]"""
# A dash or a full stop may part letters. Beside digits it could be −1 or 0.1, so it is refused.
_TOKEN = re.compile(
    rf"(heads?|true|1\.0+(?!\d)|h|1)|(tails?|false|0\.0+(?!\d)|t|0)|{_SEPARATORS}+|[-–.](?!\d)|(.)",
    re.IGNORECASE | re.DOTALL,
)
# Text that is made of flips, but probably means something else.
_DOUBTFUL = {
    r"[01],0+([\s;]+[01],0+)+": "may have decimal commas. Write each flip as just 1 or 0.",
    r"(head|tail)s?[^\w\n]*\n\W*+[ht][\Wht]*+": "seems to start with a heading. Delete that line.",
    r"(?=.*\d\d)1[01]{0,2}[\s,;/]+1[01]{0,2}": "may be two counts. Write each flip apart: 1 1 0.",
}


@lru_cache(maxsize=2)
def read_flips(text: str) -> str:
    """The flips in `text`, as one H or T for each."""
    if len(text) > MOST_CHARACTERS:
        raise _too_many()
    text = unicodedata.normalize("NFKC", text)
    flips: list[str] = []
    for token in _TOKEN.finditer(text):
        if token.lastindex == 3:
            raise ValueError(
                f"flips has {token[3]!r} at {_place(text, token.start())}, where flip "
                f"{len(flips) + 1} should be. {_HOW}"
            )
        if token.lastindex:
            flips.append("H" if token.lastindex == 1 else "T")
            if len(flips) > MOST_FLIPS:
                raise _too_many()
    # "10 heads" must not pass for heads, tails, heads.
    if re.search(r"\d", text) and re.search(r"[a-z]", text, re.IGNORECASE):
        raise ValueError("flips mixes digits and letters. Write out every flip, all in one way.")
    for pattern, doubt in _DOUBTFUL.items():
        if re.fullmatch(pattern, text.strip("\ufeff \t\r\n\"'[]()"), re.IGNORECASE | re.DOTALL):
            raise ValueError(f"flips {doubt}")
    return "".join(flips)


def count_flips(flips: str) -> tuple[int, int]:
    """How many heads and how many tails, in what `read_flips` returned."""
    return flips.count("H"), flips.count("T")


def flips_as_text(flips: Any) -> str:
    """A list, array or column of flips, as the text for the box."""
    if isinstance(flips, str):
        return flips
    if not isinstance(flips, Iterable) or isinstance(flips, Mapping | Set | bytes):
        raise ValueError(f"flips must be text or a list, not {reprlib.repr(flips)}. {_HOW}")
    if len(columns := getattr(flips, "columns", ())) > 1:
        raise ValueError(f"flips has {len(columns)} columns. Pass just the one with the flips.")
    if hasattr(flips, "__array__"):
        flips = np.asarray(flips).ravel()[: MOST_FLIPS + 1].tolist()
    items = list(islice(flips, MOST_FLIPS + 1))
    if len(items) > MOST_FLIPS:
        raise _too_many()
    return "".join(_one_flip(item, place) for place, item in enumerate(items))


def _one_flip(item: Any, place: int) -> str:
    token = _TOKEN.fullmatch(str(item).strip())
    if token is None or token.lastindex not in (1, 2):
        raise ValueError(f"flips has {reprlib.repr(item)} as flip {place + 1}. {_HOW}")
    return "H" if token.lastindex == 1 else "T"


def _place(text: str, index: int) -> str:
    column = index - text.rfind("\n", 0, index)
    line = text.count("\n", 0, index) + 1
    return f"character {column}" if line == 1 else f"line {line}, character {column}"


def _too_many() -> ValueError:
    return ValueError(f"flips is too long: the demo takes at most {MOST_FLIPS:,} flips.")
