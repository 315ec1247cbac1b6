"""The symbols of one problem, from their descriptions."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..expression import Unreadable
from .algebra import Undefined
from .evaluation import Evaluator
from .parser import parse
from .printing import latex
from .spelling import normalized
from .symbols import DOMAINS, Symbol, Table, named, read_description
from .tree import Node, has_value
from .world import World

Declarations = tuple[tuple[str, str], ...]


@lru_cache(maxsize=256)
def table_of(declarations: Declarations) -> Table:
    """A definition may use the symbols that are declared before it."""
    described = []
    for key, text in declarations:
        fields, formulas = read_description(text)
        described.append((replace(named(key), **fields), formulas))
    sizes = [size for symbol, _ in described for size in _sizes_named(symbol)]
    table = Table({size: Symbol(size, size, is_size=True) for size in sizes})
    for symbol, formulas in described:
        try:
            table = table.plus(_completed(symbol, formulas, table))
        except (Unreadable, Undefined) as error:
            raise ValueError(f"The symbol {symbol.key} cannot be defined. {error}") from None
    return table


@lru_cache(maxsize=128)
def worlds_of(declarations: Declarations, parameters: tuple[str, ...]) -> tuple[World, ...]:
    return tuple(World(table_of(declarations), number, parameters) for number in range(2))


def formula_of(text: str, table: Table, free: tuple[str, ...] = ()) -> Node:
    """An author's formula, which must have a value."""
    tree = parse(normalized(text), table, free)
    if not has_value(tree):
        unknown = ", ".join(node.text for node in tree.walk() if node.op in ("unknown", "operator"))
        raise Unreadable(f"{text.strip()} has something that is not declared: {unknown}")
    return tree


def defined(symbol: Symbol, definition: Node, evaluator: Evaluator) -> Symbol:
    sizes = evaluator.stacked(definition, symbol.indices)[1]
    return replace(symbol, definition=definition, sizes=sizes)


def _sizes_named(symbol: Symbol) -> list[str]:
    if symbol.is_size:
        return [symbol.key]
    return [size for size in (*symbol.sizes, symbol.classes) if size.isalpha()]


def _completed(symbol: Symbol, texts: dict[str, str], table: Table) -> Symbol:
    free = tuple(symbol.indices)
    formulas: dict[str, Any] = {role: formula_of(text, table, free) for role, text in texts.items()}
    if "definition" in formulas:
        return defined(symbol, formulas["definition"], Evaluator(World(table, 0), table))
    if source := symbol.rows_of or symbol.columns_of:
        if source not in table.symbols or len(table.symbols[source].sizes) != 2:
            raise Undefined(f"Declare the matrix {source} before it.")
        sizes = table.symbols[source].sizes
        return replace(symbol, sizes=sizes if symbol.rows_of else sizes[::-1])
    counts = tuple(map(table.usual_size, symbol.indices))
    if not all(counts):
        size = symbol.indices[counts.index("")].upper()
        raise Undefined(f'Its index needs a size. Declare "{size}": "size".')
    return replace(symbol, sizes=counts + symbol.sizes, **formulas)


def meanings_in(table: Table) -> dict[str, str]:
    """By each symbol's LaTeX: what it is, in Markdown, or "= " and the LaTeX that defines it."""
    shown = (s for s in table.symbols.values() if not (s.is_hidden or s.is_size))
    return {_name(symbol, table): _meaning(symbol, table) for symbol in shown}


def _name(symbol: Symbol, table: Table) -> str:
    return latex(Node("symbol", symbol.key, tuple(Node("index", i) for i in symbol.indices)), table)


def _meaning(symbol: Symbol, table: Table) -> str:
    if symbol.definition:
        return f"= {latex(symbol.definition, table)}"
    if source := symbol.rows_of or symbol.columns_of:
        whole = _name(table.symbols[source], table)
        if symbol.rows_of:
            return f"row ${symbol.indices}$ of ${whole}$ as a column vector"
        return f"column ${symbol.indices}$ of ${whole}$"
    sizes = symbol.sizes[len(symbol.indices) :]
    as_number, as_array = DOMAINS[symbol.domain]
    if not sizes:
        return "a random variable" if symbol.is_random else as_number
    if len(sizes) == 1:
        what = f"a {'random ' * symbol.is_random}column vector of length ${sizes[0]}$"
    else:
        what = rf"a matrix of shape ${sizes[0]} \times {sizes[1]}$"
        if symbol.domain in ("one-hot", "simplex"):
            as_array += " in each row"
    return f"{what} {as_array}".strip()
