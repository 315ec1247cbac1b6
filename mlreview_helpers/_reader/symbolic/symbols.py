"""A symbol, and the short description with which an author declares it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from .spelling import LETTER, MARKS, normalized, split_outside_brackets
from .tree import Node

INDEX_LETTERS = "nijkdcmlb"
# For the legend: what a number is, and what a vector or a matrix has.
DOMAINS = {
    "real": ("a number", ""),
    "positive": ("a positive number", "with positive entries"),
    "probability": ("a number between 0 and 1", "with entries between 0 and 1"),
    "binary": ("0 or 1", "with entries 0 or 1"),
    "signs": ("−1 or 1", "with entries −1 or 1"),
    "count": ("a whole number", "of whole numbers"),
    "class": ("a class", "of classes"),
    "one-hot": ("", "with a single 1"),
    "simplex": ("", "of probabilities that sum to 1"),
    "diagonal": ("", "that is diagonal"),
    "symmetric": ("", "that is symmetric"),
    "positive definite": ("", "that is symmetric and positive definite"),
    "orthonormal": ("", "with orthonormal columns"),
    "centred": ("", "with mean 0"),
}
_KEY = re.compile(rf"({LETTER}+[{MARKS}]?\*?)(?:_\{{?([^{{}}()]+)\}}?)?(\(.*\))?")
_SHAPE = re.compile(r"(?:[A-Za-z]|\d+)(?: ?[×*] ?(?:[A-Za-z]|\d+))?")
_RANGE = re.compile(r"from (-?[\d.]+) to (-?[\d.]+)")


@dataclass(frozen=True)
class Symbol:
    """`sizes` names each axis of its array. Subscripts use the axes up from the left."""

    key: str  # unique, as in X, x_n or μ_0
    base: str
    label: str = ""  # a subscript that is part of the name
    indices: str = ""  # those with which it was declared
    sizes: tuple[str, ...] = ()
    domain: str = "real"
    bounds: tuple[float, float] | None = None
    classes: str = ""  # the size that a class is counted up to
    is_size: bool = False
    is_hidden: bool = False  # Its definition is not shown, and no final answer may use it.
    is_local: bool = False  # The student defined it.
    is_random: bool = False
    arguments: str = ""  # as in f(x)
    rows_of: str = ""
    columns_of: str = ""
    definition: Node | None = None
    mean: Node | None = None
    variance: Node | None = None

    @property
    def source(self) -> str:
        """The key of the symbol that holds its values: X for x_n."""
        return self.rows_of or self.columns_of or self.key

    @property
    def is_drawn(self) -> bool:
        return not (self.definition or self.rows_of or self.columns_of)


@lru_cache(maxsize=256)
def named(key: str) -> Symbol:
    """A symbol with nothing but its name."""
    found = _KEY.fullmatch(normalized(key).replace("^*", "*").replace(" ", ""))
    if not found:
        raise ValueError(f"{key!r} is not a name such as w, x_n, μ_0, ŷ or m_{{t-1}}.")
    base, subscript = found[1], (found[2] or "").replace(",", "")
    is_index = len(subscript) <= 2 and set(subscript) <= set(INDEX_LETTERS)
    return Symbol(
        key=key_of(base, subscript),
        base=base,
        label="" if is_index else subscript,
        indices=subscript if is_index else "",
        arguments=found[3] or "",
    )


def key_of(base: str, subscript: str) -> str:
    if not subscript:
        return base
    return f"{base}_{subscript}" if subscript.isalnum() else f"{base}_{{{subscript}}}"


def read_description(description: str) -> tuple[dict[str, Any], dict[str, str]]:
    """The fields of a `Symbol` that it gives, and those that are formulas still to be read."""
    words, _, definition = description.partition("=")
    fields: dict[str, Any] = {}
    formulas = {"definition": definition} if definition else {}
    for word in filter(None, split_outside_brackets(words, re.compile(","))[::2]):
        first, _, rest = word.partition(" ")
        if word in DOMAINS:
            both = {fields.get("domain", word), word}
            if len(both) > 1 and both != {"diagonal", "positive"}:
                raise ValueError(f"A symbol cannot be both {' and '.join(sorted(both))}.")
            fields["domain"] = min(both)  # A diagonal is positive anyway.
        elif word in ("hidden", "random", "size"):
            fields[f"is_{word}"] = True
        elif _SHAPE.fullmatch(word):
            fields["sizes"] = tuple(re.findall(r"\w+", word))
        elif bounds := _RANGE.fullmatch(word):
            fields["bounds"] = (float(bounds[1]), float(bounds[2]))
        elif first in ("rows", "columns") and rest.startswith("of "):
            fields[f"{first}_of"] = named(rest[3:]).key
        elif first == "class" and rest.startswith("of "):
            fields |= {"domain": "class", "classes": rest[3:]}
        elif first in ("mean", "variance"):
            formulas[first] = rest
        else:
            raise ValueError(
                f"{word!r} does not describe a symbol. Give a shape such as N×D, "
                f"a definition such as = Xw, or one of: {', '.join(DOMAINS)}."
            )
    return fields, formulas


class Table:
    """The symbols that a formula may use."""

    def __init__(self, symbols: dict[str, Symbol]) -> None:
        self.symbols = symbols
        self.by_base: dict[str, list[Symbol]] = {}
        latest = {(s.base, s.label, len(s.indices)): s for s in symbols.values()}
        for symbol in latest.values():  # A student may give a name a new value.
            self.by_base.setdefault(symbol.base, []).append(symbol)
        self.sizes = [symbol.key for symbol in symbols.values() if symbol.is_size]
        self.has_random = any(symbol.is_random for symbol in symbols.values())
        self.long_names = sorted((b for b in self.by_base if len(b) > 1), key=len, reverse=True)

    def plus(self, symbol: Symbol) -> "Table":
        return Table(self.symbols | {symbol.key: symbol})

    def ignoring_case(self) -> "Table":
        """One that reads W as w, and k as K. A phone begins each line with a capital."""
        table = Table(self.symbols)
        for base, symbols in self.by_base.items():
            other = base.swapcase()
            if other not in "EIPTΣΠΓeσ" and other not in table.by_base:
                table.by_base[other] = symbols
                table.long_names += [other] if len(base) > 1 else []
        return table

    def usual_size(self, index: str) -> str:
        """What an index runs up to when nothing else says so. It is empty if there is no guess."""
        guesses = [index.upper(), *{"i": "Nn", "j": "DK", "c": "K", "k": "C"}.get(index, "")]
        return next((size for size in guesses if size in self.sizes), "")

    def open_sizes(self, node: Node) -> tuple[str, ...]:
        """Those of a symbol's sizes that its subscripts leave. Any other node has none."""
        return self.symbols[node.text].sizes[len(node.args) :] if node.op == "symbol" else ()

    def has_array(self, node: Node) -> bool:
        """Whether a vector or a matrix is in it."""
        return any(part.op == "identity" or self.open_sizes(part) for part in node.walk())

    def has_vector(self, node: Node) -> bool:
        return any(len(self.open_sizes(part)) == 1 for part in node.walk())

    def sources(self, node: Node) -> set[str]:
        """The keys of the drawn symbols on which a formula depends."""
        return {s.source for s in self.used_in(node) if not (s.definition or s.is_size)}

    def used_in(self, node: Node, only_local: bool = False) -> list[Symbol]:
        """Its symbols, and those in their definitions: in all, or only in the student's own."""
        formulas, used = [node], {}
        for formula in formulas:
            for part in formula.walk():
                if part.op == "symbol" and part.text not in used:
                    symbol = used[part.text] = self.symbols[part.text]
                    if symbol.definition and (symbol.is_local or not only_local):
                        formulas.append(symbol.definition)
        return list(used.values())
