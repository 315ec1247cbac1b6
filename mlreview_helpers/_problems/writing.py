"""Numbers, formulas and tables as a question writes them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import SupportsFloat


def round_off_noise(value: SupportsFloat) -> float:
    """Without the last digits, in which one computer's arithmetic differs from another's."""
    return float(f"{round(float(value), 11):.12g}") + 0.0


def decimal(value: SupportsFloat) -> str:
    """Exact if six digits will do, and otherwise to four."""
    value = round_off_noise(value)
    if math.isinf(value) or value.is_integer():
        return f"{value:.0f}"
    digits = 6 if float(f"{value:.6g}") == value else 4
    decimals = max(1, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:.{decimals}f}"
    return text.rstrip("0").rstrip(".") if digits == 6 else text


def typed(value: SupportsFloat) -> str:
    """As a student would type it: 0.375, 5/14 or 0.6931."""
    value = round_off_noise(value)
    text = decimal(value)
    return text if float(text) == value else _as_fraction(value) or text


def all_typed(values: Iterable[SupportsFloat]) -> list[str]:
    """All in fractions or all in decimals, since a mixture is hard to compare."""
    exact = [*map(round_off_noise, values)]
    if any("/" in typed(value) for value in exact) and all(map(_as_fraction, exact)):
        return [*map(_as_fraction, exact)]
    return [*map(decimal, exact)]


def num(value: SupportsFloat) -> str:
    """For use in a formula: 0.375, a fraction for 5/14, or 0.6931."""
    return _latex(typed(value))


def term(value: SupportsFloat) -> str:
    """In brackets if it is negative, so that it can follow a sign or be squared."""
    return rf"\left({num(value)}\right)" if round_off_noise(value) < 0 else num(value)


def frac(top: SupportsFloat, bottom: SupportsFloat) -> str:
    """For use in a formula: one number over another, with nothing cancelled."""
    return rf"\frac{{{num(top)}}}{{{num(bottom)}}}"


def sum_of(*terms: tuple[float, str]) -> str:
    """Factors and their symbols as one writes them: "x - 3", and not "1x + -3"."""
    text = "".join(
        f" {'-' if factor < 0 else '+'} {'' if abs(factor) == 1 and symbol else num(abs(factor))}"
        + symbol
        for factor, symbol in terms
        if factor
    )
    return re.sub("^ - ", "-", text).removeprefix(" + ") or "0"


def listed(values: Iterable[SupportsFloat]) -> str:
    return r",\ ".join(map(_latex, all_typed(values)))


def vec(values: Iterable[SupportsFloat]) -> str:
    """For use in a formula: the numbers in round brackets."""
    return rf"\left({listed(values)}\right)"


def tex(formula: str) -> str:
    """A typed formula, with LaTeX's commands for its Greek letters, sums, logs and transposes."""
    formula = re.sub(r"\b(?=sum_|log\b)", r"\\", formula).replace("^T", r"^\top")
    return re.sub("([α-ω])([a-zA-Z]?)", lambda m: f"{_greek(m[1])} {m[2]}".strip(), formula)


def table(*rows: Sequence[str | SupportsFloat]) -> str:
    """A Markdown table, whose first row is its heading."""
    cells = [
        [cell if isinstance(cell, str) else typed(cell).replace("-", "−") for cell in row]
        for row in rows
    ]
    lines = [f"| {' | '.join(row)} |" for row in (cells[0], ["---"] * len(cells[0]), *cells[1:])]
    return "\n".join(["", "", *lines, "", ""])


def _greek(letter: str) -> str:
    return "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")


def _latex(text: str) -> str:
    return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text).replace("inf", r"\infty")


@lru_cache(maxsize=1024)
def _as_fraction(value: float) -> str:
    """Empty, unless it is a fraction with a small denominator."""
    fraction = Fraction(value).limit_denominator(300)
    return str(fraction) if round_off_noise(fraction) == value else ""
