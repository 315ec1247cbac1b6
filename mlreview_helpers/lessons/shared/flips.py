"""Read coin flips however people write them down."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from itertools import islice
from typing import Any

from mlreview_helpers._numerics.checks import as_array, is_value_counts
from mlreview_helpers._numerics.wording import counted

LESSON_FLIPS = "0 0 1 1 0 0 0 1 0 0 0 1"
MAX_FLIPS = 1_000_000
MAX_CHARACTERS = 12 * MAX_FLIPS  # room for every flip to be a quoted word on its own line

_ADVICE = "Write H and T, heads and tails, or 1 and 0."
_HEADING = "seems to start with a heading. Delete it, or write all flips in the same format."
_SEPARATORS = r"""[\s,;|/'"‘’“”\[\]()\ufeff\u200b、]"""
# A dash or a full stop may separate letters. Beside digits it could be −1 or 0.1, so it is refused.
_TOKEN = re.compile(
    rf"(heads?|true|(?<!\d)1\.0+(?!\d)|h|1)|(tails?|false|(?<!\d)0\.0+(?!\d)|t|0)"
    rf"|{_SEPARATORS}+|[-–.](?!\d)|(.)",
    re.IGNORECASE | re.DOTALL,
)
_FLIP_OF_GROUP = {1: "H", 2: "T"}  # Group 3 is a character that belongs to no flip.
_EXPONENT = re.compile(r"(?<![\d.])([01](\.0++)?)[eE][+-]?0++(?!\d)")  # as np.savetxt writes
# Text that is made of flips, but probably means something else.
_COUNT = r"(0|1[01]{0,3}|1+0++|1[01]{0,2}(,[01]{3})++)"
_AMBIGUOUS = {
    r"(?=.*,)[01](,0++)?+([\s;|]++[01](,0++)?+)++|[01],00+": (
        "may have decimal commas. Write each flip as just 1 or 0."
    ),
    r"((head|tail)s?\W++)++(?!head|tail)(true|false|[\Wht])++": _HEADING,
    rf"(?=.*\d\d){_COUNT}[\s,;/|]++{_COUNT}": (
        'may be two counts. Separate the flips, as in 1 1 0, or write "11 heads, 10 tails".'
    ),
    r"([01](\.0++)?+[^\w\n]++[01](\.0++)?+[^\w\n]*+(\n\W*+|\Z)){2,}+": (
        "may be a table of two columns. Keep only the column of flips, or put them on one line."
    ),
}
_NAMED_COUNT = r"(\d{1,9}) *(head|tail)s?"
_COUNTS = re.compile(rf"{_NAMED_COUNT}[\s,;]++(?:and )?{_NAMED_COUNT}\.?", re.IGNORECASE)


@lru_cache(maxsize=2)
def read_flips(text: str) -> str:
    """The flips in `text`, as one H or T for each. docs/own-data.md gives the grammar."""
    if len(text) > MAX_CHARACTERS:
        raise _too_many()
    text = unicodedata.normalize("NFKC", text)
    if counts := _named_counts(text):
        if sum(counts.values()) > MAX_FLIPS:
            raise _too_many()
        return "H" * counts["head"] + "T" * counts["tail"]
    text = _EXPONENT.sub(lambda match: match[1].ljust(len(match[0])), text)
    bare = re.sub(r"""["'‘’“”\[\]()\ufeff\u200b]""", "", text).replace("\r", "\n").strip()
    first_line, _, later_lines = bare.partition("\n")
    if _is_heading(first_line, later_lines):
        raise ValueError(f"flips {_HEADING}")
    flips: list[str] = []
    for token in _TOKEN.finditer(text):
        if token.lastindex == 3:
            advice = _ADVICE
            if later_lines and token[3] in first_line:
                advice += " If the first line is a heading, delete it."
            raise ValueError(
                f"flips has {token[3]!r} at {_position(text, token.start())}, where flip "
                f"{len(flips) + 1} should be. {advice}"
            )
        if token.lastindex:
            flips.append(_FLIP_OF_GROUP[token.lastindex])
            if len(flips) > MAX_FLIPS:
                raise _too_many()
    _check_not_mixed(text)
    for pattern, reason in _AMBIGUOUS.items():
        if re.fullmatch(pattern, bare, re.IGNORECASE | re.DOTALL):
            raise ValueError(f"flips {reason}")
    return "".join(flips)


def are_counts(text: str) -> bool:
    """Whether the text gives only how many heads and tails there were, and so no order."""
    return bool(_named_counts(unicodedata.normalize("NFKC", text)))


@lru_cache(maxsize=2)
def how_read(text: str) -> str:
    """The flips as they were understood, short enough for a title."""
    flips = read_flips(text)
    if not flips:
        return "no flips"
    if are_counts(text):
        return "read as counts: {:,} heads, {:,} tails".format(*count_flips(flips))
    shown = flips if len(flips) <= 16 else f"{flips[:10]}…{flips[-4:]}"
    return f"read as {counted(len(flips), 'flip')}: {' '.join(shown)}"


def _named_counts(text: str) -> dict[str, int]:
    match = _COUNTS.fullmatch(text.strip("\ufeff \t\r\n"))
    counts = {match[2].lower(): int(match[1]), match[4].lower(): int(match[3])} if match else {}
    return counts if len(counts) == 2 else {}


def _is_heading(first_line: str, later_lines: str) -> bool:
    """Whether the first line names both outcomes, as H/T does, in another layout than the rest."""
    if sorted(_first_flips(first_line)) != ["H", "T"] or not later_lines:
        return False
    if any(mark in first_line and mark not in later_lines for mark in "/|"):
        return True
    lines = [line for line in later_lines[:1000].split("\n") if line.strip()][:20]
    return len(lines) > 1 and all(len(_first_flips(line)) == 1 for line in lines)


def _first_flips(line: str) -> list[str]:
    tokens = _TOKEN.finditer(line[:100])
    return [_FLIP_OF_GROUP[token.lastindex] for token in tokens if token.lastindex in (1, 2)]


def _check_not_mixed(text: str) -> None:
    """In a mixture, "10 heads" would be read as three flips, and T beside False as tails."""
    text = text.lower()
    if re.search(r"\d", text) and re.search(r"[a-z]", text):
        raise ValueError(
            "flips mixes digits and letters. Use only one of them, or give both counts, "
            'as in "10 heads, 0 tails".'
        )
    if re.search("true|false", text) and re.search("[ht]", text.replace("true", "")):
        raise ValueError("flips mixes true and false with heads and tails. Use only one pair.")


def count_flips(flips: str) -> tuple[int, int]:
    """How many heads and how many tails, in what `read_flips` returned."""
    return flips.count("H"), flips.count("T")


def flips_as_text(flips: Any) -> str:
    """A list, array or column of flips, as the text for the box."""
    if isinstance(flips, str):
        return flips
    if not isinstance(flips, Iterable) or isinstance(flips, Mapping | Set | bytes):
        raise ValueError(f"flips must be text or a list, not {reprlib.repr(flips)}. {_ADVICE}")
    if len(columns := getattr(flips, "columns", ())) > 1:
        raise ValueError(f"flips has {len(columns)} columns. Pass just the one with the flips.")
    if is_value_counts(flips):
        raise ValueError('flips holds counts. Pass the flips, or text like "11 heads, 10 tails".')
    if hasattr(flips, "__array__"):
        array = as_array("flips", flips)
        if array.squeeze().ndim > 1:
            raise ValueError(f"flips has shape {array.shape}. Pass just the column with the flips.")
        flips = array.ravel()[: MAX_FLIPS + 1].tolist()
    items = list(islice(flips, MAX_FLIPS + 1))
    if len(items) > MAX_FLIPS:
        raise _too_many()
    text = "".join(_read_item(item, index) for index, item in enumerate(items))
    if any(isinstance(item, str) for item in items):
        _check_not_mixed(" ".join(set(map(str, items))))
    return text


def _read_item(item: Any, index: int) -> str:
    token = _TOKEN.fullmatch(str(item).strip())
    if token is None or token.lastindex not in (1, 2):
        raise ValueError(f"flips has {reprlib.repr(item)} as flip {index + 1}. {_ADVICE}")
    return _FLIP_OF_GROUP[token.lastindex]


def _position(text: str, index: int) -> str:
    column = index - text.rfind("\n", 0, index)
    line = text.count("\n", 0, index) + 1
    return f"character {column}" if line == 1 else f"line {line}, character {column}"


def _too_many() -> ValueError:
    return ValueError(f"flips is too long: the demo takes at most {MAX_FLIPS:,} flips.")
