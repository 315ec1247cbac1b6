"""What one cell holds: nothing, a number, a number with a unit, or text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

LARGEST = 1e50  # The variance of the squared errors must not overflow.

_MISSING = re.compile(r"|na|n\.a\.|#?n/a|nan|<na>|null|\?|\.+|[-–—]+|#\w+(/0)?[!?]", re.IGNORECASE)
# Among text, these words may be categories.
_MISSING_NUMBER = re.compile(r"none|missing|unknown|n\.?d\.?", re.IGNORECASE)
_NUMBER = {
    decimal: re.compile(
        rf"[-+]?([1-9]\d{{0,2}}([{thousands} '’]\d{{3}})+([{decimal}]\d*)?"
        rf"|(\d+([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?)"
    )
    for decimal, thousands in (".,", ",.")
}
_WITH_UNIT = re.compile(
    r"(?P<sign>[-+]?)(?P<currency>[$€£¥₹]?) ?(?P<number>-?[.,]?\d(?:[\d.,'’ ]*\d)?) ?"
    r"(?P<unit>(?!(?:st|nd|rd|th)\b)(?:[%$€£¥₹]|°?[^\W\d_]+[23]?(?:/[^\W\d_]+[23]?)?\.?|°))?"
)


def tidy(cell: str) -> str:
    """With single spaces, and one spelling for accents, full-width letters and the like."""
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell))


def is_missing_number(cell: str) -> bool:
    return is_missing(cell) or bool(_MISSING_NUMBER.fullmatch(cell))


def to_number(cell: str, decimal: str) -> float | None:
    """None unless it is a number. `float` alone would take 1_000 and inf too."""
    cell = cell.replace("−", "-")
    if not _NUMBER[decimal].fullmatch(cell):
        return None
    return float(re.sub(rf"[^-+\deE{decimal}]", "", cell).replace(",", "."))


def is_number(cell: str) -> bool:
    """With either decimal mark."""
    return to_number(cell, ".") is not None or to_number(cell, ",") is not None


def split_unit(cell: str) -> tuple[str, str]:
    """("10", "kg") for "10 kg", and the cell with "" if it is not a number with a unit."""
    match = _WITH_UNIT.fullmatch(cell.replace("−", "-"))
    if not match or is_number(cell) or not is_number(number := match["sign"] + match["number"]):
        return cell, ""
    return number, match["currency"] + (match["unit"] or "")


def decimal_mark_of(cells: Iterable[str]) -> str | None:
    """The mark that more cells need. 1.5 needs the point, but 1.234 can be read with either."""
    lead = 0
    for cell in cells:
        if "." in cell or "," in cell:
            number, _ = split_unit(cell)
            lead += (to_number(number, ".") is not None) - (to_number(number, ",") is not None)
    if lead == 0:
        return None
    return "." if lead > 0 else ","


def sample_of(cells: Sequence[str], size: int = 200) -> list[str]:
    """Tidy cells from all along a column, without the missing ones."""
    present = list(filter(None, cells))
    sample = map(tidy, present[:: len(present) // size + 1])
    return [cell for cell in sample if not is_missing_number(cell)]
