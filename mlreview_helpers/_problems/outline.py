"""A lesson's kinds and cards, as the text of its files gives them.

In a browser, to import every lesson's problems takes seconds, and the plan must not wait for that.
A test holds each outline equal to what the import gives.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .banks import BANK_MINUTES

# A pattern that starts with "\n" is searched much faster than one that starts with "^".
_DECORATED = re.compile(r"\n@(?:\w+\.)?kind\((.*?)\ndef (\w+)", re.DOTALL)
_TABLE = re.compile(r"\n\[(\w+)\]")
_SECTION = re.compile(r'\bsection ?= ?"([^"]*)"')
_MINUTES = re.compile(r"\bminutes=(\d+)")
USUAL_MINUTES = 2  # of a kind that does not say


class KindOutline(NamedTuple):
    section: str
    minutes: int
    is_claim: bool  # It is in `claims.toml`.


class Outline(NamedTuple):
    kinds: Mapping[str, KindOutline]
    formula_cards: int


def read_outline(sources: Iterable[str], banks: Mapping[str, str], formulas: str) -> Outline:
    """From the text of its `problems*.py`, its banks by stem, and its `formulas.toml`."""
    kinds = {}
    for source in sources:
        for arguments, name in _DECORATED.findall(source):
            minutes = int(_first(_MINUTES, arguments) or USUAL_MINUTES)
            kinds[name] = KindOutline(_first(_SECTION, arguments), minutes, is_claim=False)
    for stem, text in banks.items():
        _, *pieces = _TABLE.split(f"\n{text}")
        for name, table in zip(pieces[::2], pieces[1::2], strict=True):
            kinds[name] = KindOutline(_first(_SECTION, table), BANK_MINUTES[stem], stem == "claims")
    return Outline(kinds, len(_TABLE.findall(f"\n{formulas}")))


def _first(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[1] if found else ""
