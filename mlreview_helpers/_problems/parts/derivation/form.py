"""Whether a formula with the right value is an answer, or only the question in other words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ...._reader import Unreadable
from ...._reader.symbolic.evaluation import Evaluator
from ...._reader.symbolic.parser import parse
from ...._reader.symbolic.printing import plain
from ...._reader.symbolic.spelling import normalized, split_outside_brackets
from ...._reader.symbolic.symbols import Table
from ...._reader.symbolic.tree import Node, apply, canonical, factors, free_indices, has_value
from .target import Target, agree
from .values import Values

# What `without` may name, and what a student who uses it is told.
OPERATIONS = {
    "sum": "Write it without a sum.",
    "prod": "Write it without a product sign.",
    "matrices": "Write it with sums over indices, without whole matrices.",
    "brackets": "Multiply out the brackets.",
    "norm": "Write it without a norm.",
    "inverse": "Write it without an inverse.",
    "E": "Work out each expectation.",
    "Var": "Work out each variance.",
    "log": "Write it without a logarithm.",
    "exp": "Write it without exp.",
    "sigmoid": "Write it without the sigmoid function.",
    "softmax": "Write it without the softmax function.",
    "log of exp": "Use log(exp(a)) = a.",
    "log of power": "Use log(a^b) = b log(a).",
    "log of quotient": "Use log(a/b) = log(a) - log(b).",
}
# These are never finished, unless the model answer has them too.
_UNFINISHED = {
    "log of prod": "Use that the logarithm of a product is a sum of logarithms.",
    "log of exp": OPERATIONS["log of exp"],
    "sigmoid'": "Work out the derivative of the sigmoid function.",
}
_COPY = "It repeats a formula of the question, which you must work out."
_TO_WORK_OUT = ("log", "log2", "E", "Var", "Cov", "prod")


def operations(tree: Node, table: Table) -> set[str]:
    found = set()
    for node in tree.walk():
        name = _operation(node)
        found.add({"log2": "log", "Cov": "Var"}.get(name, name))
        if node.op == "symbol" and len(table.symbols[node.text].sizes) - len(node.args) > 1:
            found.add("matrices")
        if node.op == "power" and node.args[1].op == "negative":
            found.add("inverse")
        if node.op in ("times", "power", "transpose", "norm", "negative"):
            operands = node.args[:1] if node.op == "power" else node.args
            found |= {"brackets" for operand in operands if operand.op == "add"}
        if name in ("log", "log2", "log10"):
            found |= {f"log of {inner}" for inner in _multiplied(node.args[0], table)}
    return found


def _multiplied(argument: Node, table: Table) -> Iterator[str]:
    """The operations that a logarithm would take apart, also behind the student's own names."""
    nodes, seen = [argument], set()
    for node in nodes:
        yield {"function": node.text, "divide": "quotient"}.get(node.op, node.op)
        if node.op in ("times", "divide", "prod", "power"):
            nodes += node.args[: 1 if node.op in ("prod", "power") else 2]
        elif node.op == "symbol" and node.text not in seen:
            seen.add(node.text)
            symbol = table.symbols[node.text]
            nodes += [symbol.definition] if symbol.is_local and symbol.definition else []


def _formulas_in(markdown: str, signs: str) -> Iterator[list[str]]:
    """Each formula between $ signs, in pieces, with each of these signs between them."""
    for formula in re.findall(r"\$+([^$]+)\$", markdown):
        with suppress(Unreadable):
            yield split_outside_brackets(normalized(formula), re.compile(signs))


class FinalForm:
    """`texts` are the Markdown of the question. Any formula in them is taken as given.

    If the `solution` states the answer as a bound, a student's bound must point the same way.
    """

    def __init__(
        self,
        target: Target,
        texts: Sequence[str],
        solution: str,
        given: Sequence[str],
        terms: str,
        without: str,
    ) -> None:
        self._solution = solution
        self._target, self._texts, self._given = target, texts, given
        self._terms = terms.replace(",", " ").split()
        self._without = [word.strip() for word in without.split(",") if word.strip()]

    @cached_property
    def allowed(self) -> list[str]:
        """The keys of the symbols that the last formula may use."""
        target, symbols = self._target, self._target.table.symbols
        banned = [target.key_of(word) for word in self._without if word not in OPERATIONS]
        if self._terms:
            keys = [*map(target.key_of, self._terms), *target.table.sizes]
            keys += [key for key, symbol in symbols.items() if symbol.source in keys]
            keys += [symbols[key].source for key in keys]
        else:
            keys = [key for key, symbol in symbols.items() if not symbol.is_hidden]
        return [
            key
            for key in sorted(symbols, key=lambda key: symbols[key].is_size)
            if key in keys and key not in banned and not self.has_unknown(Node("symbol", key))
        ]

    def has_unknown(self, tree: Node, table: Table | None = None) -> bool:
        unknown = self._target.unknown
        return bool(unknown and unknown.source in (table or self._target.table).sources(tree))

    @cached_property
    def given(self) -> list[Node]:
        """The formulas of the question, and the definitions, that already equal the answer."""
        target, table = self._target, self._target.table
        trees = [target.formula(text, target.free) for text in self._given]
        if target.unknown:  # Any formula without the unknown is a solution.
            return trees
        for symbol in table.symbols.values():
            if symbol.definition and symbol.key != target.tree.text:
                subscripts = tuple(Node("index", letter) for letter in symbol.indices)
                trees += [Node("symbol", symbol.key, subscripts)]
                trees += [] if symbol.is_hidden else [symbol.definition]
        for pieces in _formulas_in("\n".join(self._texts), "[=∝←≈,;]"):
            trees += filter(None, map(self._parsed, pieces[::2]))
        trees += [apply("negative", tree) for tree in trees]
        return [
            tree
            for tree in trees
            if canonical(tree) != target.canonical and self._is_the_answer(tree)
        ]

    @cached_property
    def wrong_signs(self) -> set[str]:
        """> and ≥, if the solution has `η < 2/a` and the answer is 2/a."""
        target = self._target
        for pieces in _formulas_in(self._solution, "[<>≤≥]"):
            if len(pieces) == 3 and pieces[0] in (target.name, target.solve_for):
                bound = self._parsed(pieces[2])
                if bound and self._is_the_answer(bound):
                    return set(">≥" if pieces[1] in "<≤" else "<≤")
        return set()

    def _parsed(self, text: str) -> Node | None:
        try:
            tree = parse(text.rstrip("."), self._target.table, self._target.free)
        except Unreadable:
            return None
        return tree if has_value(tree) and tree.args else None

    def _is_the_answer(self, tree: Node) -> bool:
        try:
            return Values(self._target, self._target.table).equals(tree, self._target.values)
        except Unreadable:
            return False

    def why_unfinished(self, tree: Node, table: Table) -> str:
        """What is still to be done, or nothing."""
        target = self._target
        if not (self._terms or self._without) and canonical(tree) == target.canonical:
            return ""
        used_names = [symbol for symbol in table.used_in(tree, only_local=True) if symbol.is_local]
        formulas = [tree, *(symbol.definition for symbol in used_names if symbol.definition)]
        for node in (node for formula in formulas for node in formula.walk()):
            is_declared = node.op == "symbol" and not table.symbols[node.text].is_local
            if is_declared and node.text not in self.allowed:
                return (
                    f"Write it without {plain(node, table)}, in terms of {', '.join(self.allowed)}."
                )
        used = set().union(*(operations(formula, table) for formula in formulas))
        if "const" in used and not any(target.freedom):
            return "Write it without const. No constant may be left out here."
        for name in self._without:
            if name in used & set(OPERATIONS):
                return OPERATIONS[name]
        if any(self._is_copy(formula, table) for formula in formulas):
            return _COPY
        # If the question asks only for a form with no product, any sum of logarithms will do.
        used -= operations(target.tree, table) | (
            {"log of exp"} if "prod" in self._without else set()
        )
        return next((advice for name, advice in _UNFINISHED.items() if name in used), "")

    def _is_copy(self, tree: Node, table: Table) -> bool:
        if canonical(tree) == self._target.canonical:
            return False
        for given in self.given:
            if _skeleton(tree) == _skeleton(given):
                return True
            unworked = [factor for factor in factors(given) if _operation(factor) in _TO_WORK_OUT]
            if any(
                self._contains(tree, factor, table)
                and not self._contains(self._target.tree, factor, table)
                for factor in unworked
            ):
                return True
        return False

    def _contains(self, tree: Node, factor: Node, table: Table) -> bool:
        """Whether it has the same operation with the same value, however the inside is written."""
        evaluator = Evaluator(self._target.worlds[0], table)
        return not free_indices(factor) and any(
            agree(evaluator.value(node, {}), evaluator.value(factor, {}))
            for node in tree.walk()
            if _operation(node) == _operation(factor) and not free_indices(node)
        )


def _operation(node: Node) -> str:
    return node.text if node.op == "function" else node.op


def _skeleton(tree: Node) -> object:
    """The formula without its signs, numbers and order, to tell apart two of equal value."""

    def bare(node: Node) -> list[object]:
        if node.op in ("number", "const", "nothing", "limit"):
            return []
        inside = sorted((part for arg in node.args for part in bare(arg)), key=repr)
        if node.op in ("times", "negative", "divide") or (node.op == "add" and len(inside) < 2):
            return inside
        text = "" if node.op in ("index", "sum", "prod", "norm") else node.text
        return [(node.op, text, inside)]

    return bare(tree)
