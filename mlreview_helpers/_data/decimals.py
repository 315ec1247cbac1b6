"""Whether a file's decimal mark is the point or the comma."""

import re
from collections import Counter
from collections.abc import Sequence

from .cells import decimal_mark_of, sample_of
from .columns import Column
from .messages import Problem, quoted


def find_decimal(texts: Sequence[str]) -> str | None:
    """The mark that most columns need, or None if no column needs either."""
    starts = (text.split("\n", 5000)[:5000] for text in texts)
    marks = Counter(decimal_mark_of(sample_of(cells, 100)) for cells in starts)
    if not (marks["."] or marks[","]):
        return None
    return "," if marks[","] > marks["."] else "."


def usual_decimal(separator: str, texts: Sequence[str]) -> str:
    """Spreadsheets write semicolons where the comma is the decimal mark."""
    has_commas = any(re.search(r"\d,\d", text) for text in texts)
    return "," if separator == ";" and has_commas else "."


def thousands_doubt(
    column: Column, separator: str, decimal: str, *, is_settled: bool
) -> Problem | str | None:
    """A problem or a warning, if the mark in cells such as 200.000 may separate thousands.

    The `decimal` mark `is_settled` if some cell of the file can be read only with that mark.
    """
    for mark in [decimal] if is_settled else ".,":
        if column.categories or mark not in column.text:
            continue
        # A mark that cannot separate thousands answers the question for its column.
        if re.search(rf"[{mark}](?!\d{{3}}(?!\d))|(?<!\d)0?[{mark}]|\d{{4}}[{mark}]", column.text):
            continue
        cell = quoted(next(cell for cell in column.cells if mark in cell).strip())
        whole = re.search(r"^ *-?[1-9]\d{0,2} *$", column.text, re.MULTILINE)
        beside = f" beside {quoted(whole[0].strip())}" if whole else ""
        doubt = f"In {column}, the “{mark}” of {cell}{beside} may be a decimal or a thousands mark."
        if not is_settled and (whole or mark != decimal):
            return Problem(f"{doubt} Set the decimal mark.", "decimal")
        if whole or not (is_settled or separator == ","):
            return f"{doubt} It is read as a decimal mark. If that is wrong, set the other one."
    return None
