"""The sign of a sum or a product, and what stands below and above it."""

import re
from collections.abc import Callable

from ..expression import Unreadable
from .cursor import Cursor
from .spelling import MARKS
from .symbols import Table
from .tree import NOTHING, Node

_LOOSE_INDEX = r"[nijkd](?=[ (\[])| (?:over )?[nijkd](?= [^-+*/])"  # as in Σn and sum over n


class Ranges:
    def __init__(self, cursor: Cursor, table: Table, read: Callable[[str], Node]) -> None:
        self._cursor, self._table, self._inner = cursor, table, read

    def sees_sign(self) -> str:
        """The op, if such a sign is next. A declared Σ is a sum only before an index."""
        cursor = self._cursor
        op = {"∑": "sum", "Σ": "sum", "∏": "prod", "Π": "prod"}.get(cursor.next, "")
        if declared := self._table.by_base.get(cursor.next):
            found = cursor.sees(r"._\{?([a-z])(=?)")
            own = [symbol.indices or symbol.label for symbol in declared]
            return op if found and (found[2] or found[1] not in own) else ""
        is_a_name = cursor.next in "ΣΠ" and cursor.sees(rf".[{MARKS}]?(?:_\w+)?$")
        return "" if is_a_name else op

    def read(self) -> tuple[list[str], Node, Node]:
        """The indices, their limit and a condition. An index that is not given is empty."""
        cursor = self._cursor
        indices, start, condition, upper = [""], "1", NOTHING, self._upper_limit()
        if cursor.take(" ?_ ?"):
            below = cursor.take_argument(r"[nijkdc]{2}(?= )|[a-z]")
            indices, start, condition, upper = self._below(below, upper)
        elif (letter := cursor.sees(_LOOSE_INDEX)) and letter[0][-1] not in self._table.by_base:
            indices, cursor.position = [letter[0][-1]], letter.end()
        limit = self._limit(upper or self._upper_limit(), start)
        return indices, limit, condition

    def _below(self, text: str, upper: str) -> tuple[list[str], str, Node, str]:
        """The indices, their first value, a condition and the upper limit."""
        text = text.strip()
        if found := re.fullmatch(r"([a-z]) ?= ?([01])(?: ?(?:to|:|,? ?\.\.+ ?,?) ?(\S+))?", text):
            return [found[1]], found[2], NOTHING, found[3] or upper
        if re.fullmatch(r"[a-z](?:[, ]*[a-z])?", text):
            return re.findall("[a-z]", text), "1", NOTHING, upper
        if found := re.fullmatch(r"([a-z]) ?[:|,] ?(.*[=≠<>≤≥].*)", text):
            return [found[1]], "1", self._inner(found[2]), upper
        if re.match(r"[a-z] ?[≠<>≤≥]", text):
            return [text[0]], "1", self._inner(text), upper
        if found := re.match(r"[a-z]_\{?([a-z])\}? ?=", text):
            return [found[1]], "1", self._inner(text), upper
        raise Unreadable("Write a sum over all values of one index, as in sum_n or sum_{n=1}^N.")

    def _upper_limit(self) -> str:
        if not self._cursor.take(r" ?\^ ?| to "):
            return ""
        return (self._cursor.take_argument(r"[A-Za-z]|\d+") or "?").replace(" ", "")

    def _limit(self, upper: str, start: str) -> Node:
        sizes = self._table.sizes
        size = upper.removesuffix("-1")
        first, short = Node("number", start), Node("number", str(int(size != upper)))
        if size in self._table.symbols and size not in sizes:  # a number of steps, such as t
            return Node("limit", size, (first, short))
        fixed_sizes = {size for symbol in self._table.symbols.values() for size in symbol.sizes}
        is_whole_range = (start == "0") == (size != upper)
        if not (is_whole_range and (re.fullmatch("[A-Za-z]?", size) or size in fixed_sizes)):
            raise Unreadable("Write a sum over all values of one index, as in sum_{n=1}^N.")
        # Another course's letter, as in sum_{i=1}^m, leaves the range to the symbols in the sum.
        return Node("limit", size if size in sizes or size.isdigit() else "", (first, short))
