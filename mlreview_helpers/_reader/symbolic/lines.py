"""Typed working, as statements. A statement is a chain of formulas with signs such as = between."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..expression import Unreadable
from .algebra import Undefined
from .evaluation import Evaluator
from .notation import defined
from .parser import parse
from .printing import latex, latex_signs, plain
from .prose import CONDITION, begins_a_case, is_cases, is_english, pieces_of
from .spelling import GREEK, MARKS, normalized, split_outside_brackets
from .symbols import Table, named
from .tree import DOTS, NOTHING, Node, free_indices, has_value
from .world import World

_MOST_LINES = 25
_MOST_PIECES = 150  # formulas and words
_RELATION = re.compile("[=∝←≈]")
_MISTAKEN_FOR = {"a": "alpha", "b": "beta", "B": "beta", "u": "mu", "n": "eta", "o": "sigma"}
_RESERVED = ("d", "e", "I", "E", "n")  # A student may still define them.
_ABOVE_ZERO = re.compile(" ?[>≥] ?0$")
_IS_POSITIVE = re.compile(r"\w ?[>≥] ?0|0 ?[<≤] ?\w")
_REVERSED = str.maketrans("<>≤≥", "><≥≤")
_BETWEEN_CASES = re.compile(r"[,;] ?(?:and )?(?! ?(?:if|for) )")
_BOUND, _INEQUALITY = re.compile("[<>≤≥]"), re.compile("[<>≤≥≠]")
_LATEX_OF_SIGN = {"…": r"\ldots", ",": r",\;", ";": r";\;"}


@dataclass(eq=False)
class Side:
    """A formula in a statement. The reader keeps the words between statements in this form too."""

    text: str
    line: int  # from 1, without blank lines
    relation: str = ""  # the sign before it, if any
    tree: Node = NOTHING  # A word never gets one.

    @cached_property
    def has_value(self) -> bool:
        return has_value(self.tree)


@dataclass(eq=False)
class Statement:
    sides: list[Side]
    is_aside: bool  # It follows "where" or "since", so it is not the result.
    is_listed: bool  # Only a comma, "and" or "or" parts it from the statement before.


class Working(NamedTuple):
    statements: list[Statement]
    table: Table  # with the student's own names
    line_count: int
    latex: Callable[[int], str]  # of the line with this number
    unchecked: dict[int, str]  # each line with an unknown symbol, and that symbol


class Asked(NamedTuple):
    """What the reader must know of the question."""

    name: Node  # of the result
    unknown: Node
    free: tuple[str, ...]  # the result's indices
    rename: Callable[[Node], Node]  # It may replace a name that is not declared, such as ŵ for w.


def read_working(text: str, world: World, asked: Asked) -> Working:
    typed = [line for line in text.splitlines() if line.strip()]
    if len(typed) > _MOST_LINES:
        raise Unreadable(f"An answer has at most {_MOST_LINES} lines.")
    reader = _Reader(world, asked, is_one_line=len(typed) == 1)
    for number, line in enumerate(typed, start=1):
        with reader.naming_line(number):
            reader.split(normalized(line), number)
    statements = reader.statements()
    if not statements:
        raise Unreadable("Type a formula.")
    return Working(statements, reader.table, len(typed), reader.latex, reader.unchecked)


class _Reader:
    def __init__(self, world: World, asked: Asked, is_one_line: bool) -> None:
        self.table, self._evaluator = world.table, Evaluator(world, world.table)
        self._asked, self._is_one_line = asked, is_one_line
        self._asked_names = (asked.name, asked.unknown)
        self._pieces: list[Side] = []  # sides and words, as they were typed
        self._statements: list[Statement] = []
        self.unchecked: dict[int, str] = {}
        self._first_case = 0  # the line from which on the student goes through cases
        self._is_aside = False
        self._unfinished = ""  # the sign with which the last line ended

    @contextmanager
    def naming_line(self, number: int) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            where = "" if self._is_one_line else f"Line {number}: "
            raise Unreadable(f"{where}{error}") from None

    def split(self, line: str, number: int) -> None:
        if begins_a_case(line) and not self._first_case:
            self._first_case = number
        for position, (piece, is_formula) in enumerate(pieces_of(line, self.table)):
            if is_formula:
                self._add_formulas(piece, number, starts_line=position == 0)
            else:
                self._add_words(piece, number)

    def _add_words(self, text: str, number: int) -> None:
        words = re.findall(rf"[A-Za-z]+|[,;⇒\d{''.join(GREEK.values())}]", text)
        self._pieces += [Side(word, number) for word in words]
        if any(word.lower() in ("where", "with", "since", "because", "using") for word in words):
            self._is_aside = True
        elif any(word not in (",", "and") for word in words):
            self._is_aside = False

    def _add_formulas(self, text: str, number: int, starts_line: bool) -> None:
        if is_cases(text):
            found = re.match(r"((?:(?!\bif\b)[^=←<>≤≥])*?)([=←])(.*)", text)
            parts = [part.strip() for part in found.groups()] if found else [text]
        else:
            parts = split_outside_brackets(text, _RELATION)
        last = self._statements[-1].sides[-1] if self._statements else None
        goes_on = parts[0][:1] == "+" or (last is not None and last.text[-1] in "+-*/·")
        goes_on = goes_on or (len(parts) == 1 and text[0] in "*/·")
        follows_a_case = last and is_cases(text) and CONDITION.search(last.text)
        if follows_a_case and len(parts) == 3 and parts[0] == self._statements[-1].sides[0].text:
            parts = parts[2:]
        is_next_case = follows_a_case and len(parts) == 1
        if last and starts_line and (goes_on or is_next_case):
            last.text += f"{',' if is_next_case else ''} {parts[0]}"
            self._pieces.append(Side("…", number))
            parts[0] = ""
        elif not last or (parts[0] and not self._unfinished):
            has_words_before = any(piece.line == number for piece in self._pieces)
            self._is_aside &= has_words_before
            between = self._pieces[self._pieces.index(last) + 1 :] if last else []
            is_listed = bool(last and last.line == number) and all(
                word.text in (",", ";", "and", "or", "maybe") for word in between
            )
            self._statements.append(Statement([], self._is_aside, is_listed))
        for relation, side in zip([self._unfinished, *parts[1::2]], parts[::2], strict=True):
            if side:
                self._pieces.append(Side(side, number, relation))
                self._statements[-1].sides.append(self._pieces[-1])
        self._unfinished = parts[-2] if len(parts) > 1 and not parts[-1] else ""
        if len(self._pieces) > _MOST_PIECES:
            raise Unreadable("This is too many steps for one answer.")
        if not self._statements[-1].sides:
            raise Unreadable("A formula is missing beside =.")

    def statements(self) -> list[Statement]:
        """An aside comes before the statement that it explains, since it may define a name."""
        if self._unfinished:
            raise Unreadable(f"Something is missing after the last {self._unfinished}.")
        ordered: list[Statement] = []
        for statement in self._statements:
            follows_main = bool(ordered) and not ordered[-1].is_aside
            if follows_main and self._defines_a_name_in(statement, ordered):
                statement.is_aside = True
            ordered.insert(len(ordered) - (statement.is_aside and follows_main), statement)
        candidates = [s for s in ordered if not _IS_POSITIVE.fullmatch(s.sides[0].text)] or ordered
        if candidates:
            self._read_bound(candidates[-1].sides)
        statements = [s for s in ordered if len(ordered) == 1 or not self._is_a_remark(s.sides)]
        for statement in statements:
            self._parse(statement.sides, last=statements[-1].sides)
        first_case = self._first_case or math.inf
        return [s for s in statements if s.sides[0].line < first_case or s is statements[-1]]

    def _defines_a_name_in(self, statement: Statement, before: list[Statement]) -> bool:
        """As the second half of `H = X^T S X, S = diag(p)` does, with no "where"."""
        name, main = statement.sides[0].text, before[-1].sides
        is_new = all(other.sides[0].text != name for other in before)
        if len(statement.sides) == 1 or not is_new or name.partition("_")[0] not in main[-1].text:
            return False
        asked = self._asked_names
        try:
            own, formula = self._tree(name, is_name=True), self._tree(main[-1].text, is_name=False)
            is_after_result = len(main) == 1 or self._tree(main[0].text, is_name=True) in asked
        except Unreadable:
            return False
        # Until they are defined, d and e are read as a size and a constant.
        readings = (own, self._tree(name, is_name=False)) if name in ("d", "e") else (own,)
        is_used = any(node in readings for node in formula.walk())
        is_used = is_used and own.op == "unknown" and own not in asked
        return is_used and (statement.is_listed or is_after_result)

    def _read_bound(self, sides: list[Side]) -> None:
        """`0 < η < 2/a` answers a question for the limit of η, as `η = 2/a` does."""
        whole, asked = sides[0], self._asked_names
        pieces = split_outside_brackets(whole.text, _BOUND)
        pieces = pieces[2:] if len(pieces) == 5 and pieces[0] == "0" else pieces
        pieces = pieces[:3] if len(pieces) == 5 and pieces[4] == "0" else pieces
        if len(pieces) != 3 or is_cases(whole.text):
            return
        name, sign, bound = pieces
        if not name:
            whole.text, whole.relation = bound, sign
            return
        with self.naming_line(whole.line):
            if len(bound) == 1 and self._tree(bound, is_name=True) in asked:
                name, sign, bound = bound, sign.translate(_REVERSED), name
            tree = self._tree(name, is_name=True)
        if tree in asked or not (has_value(tree) or bound == "0" or len(sides) > 1):
            whole.text = name
            sides.insert(1, Side(bound, whole.line, sign))
            self._pieces.insert(self._pieces.index(whole) + 1, sides[1])

    def _is_a_remark(self, sides: list[Side]) -> bool:
        """A comparison beside other statements, such as λ > 0, is only typeset."""
        [first, *others] = sides
        is_comparison = len(split_outside_brackets(first.text, _INEQUALITY)) > 1
        if others or not is_comparison or is_cases(first.text):
            return False
        with self.naming_line(first.line):
            first.tree = self._formula(first.text)._replace(op="relation")
        return True

    def _parse(self, sides: list[Side], last: list[Side]) -> None:
        """Only the result must be free of unknown symbols. A general rule may have its own."""
        for side in sides:
            with self.naming_line(side.line):
                is_name = side is sides[0] and len(sides) > 1
                side.tree = self._tree(side.text, is_name)
                if not (is_name or side.has_value) and _has_unknown_symbol(side.tree):
                    if side is last[-1] and side.tree.op != "call":
                        raise Unreadable(self._about_unknown(side.tree))
                    self.unchecked.setdefault(side.line, plain(_unknown(side.tree), self.table))
        # A line with the last one's name is another form of the same update.
        if sides[0].text != last[0].text:
            self._define(sides)

    def _tree(self, text: str, is_name: bool) -> Node:
        if is_name and text in _RESERVED and text not in (*self.table.symbols, *self._asked.free):
            return Node("unknown", text)
        if CONDITION.search(text) and not is_name:
            return self._cases(text)
        if is_name and is_english(text, self.table):
            return Node("unknown", text)
        try:
            return self._formula(_ABOVE_ZERO.sub("", text), is_name)
        except Unreadable:
            if is_name and re.fullmatch(r"[A-Za-z]{3,}(?:[ -][A-Za-z]+)*", text):
                return Node("unknown", re.sub("[ -]", "", text))
            if is_name and re.fullmatch(r"[^\W\d][\w/]{,10}", text):
                return DOTS
            raise

    def _formula(self, text: str, is_name: bool = False) -> Node:
        tree = parse(text, self.table, self._asked.free)
        if has_value(tree):
            return tree
        tree = self._asked.rename(tree)
        if _has_unknown_symbol(tree) and not (is_name and tree.op == "unknown"):
            with suppress(Unreadable):
                other = parse(text, self.table.ignoring_case(), self._asked.free)
                other = self._asked.rename(other)
                return other if has_value(other) else tree
        return tree

    def _cases(self, text: str) -> Node:
        arguments = []
        text = re.sub(r",? ?(?:else|otherwise),? ([^,;]+)$", r", \1 otherwise", text.strip("{} "))
        for case in split_outside_brackets(text, _BETWEEN_CASES)[::2]:
            found = re.fullmatch(r"(.+?),? ?\b(?:(?:if|for|when)\b(.+)|otherwise|else)", case)
            condition = self._formula(found[2]) if found and found[2] else NOTHING
            if not found or condition.op not in ("compare", "nothing"):
                raise Unreadable("Write cases as in: z - 1 if z > 1, 0 otherwise.")
            arguments += [self._formula(found[1]), condition]
        return Node("cases", "", tuple(arguments))

    def _about_unknown(self, tree: Node) -> str:
        node = _unknown(tree)
        if node == DOTS:
            return "Write a sum as sum_n x_n, and a product as prod_n x_n, without dots."
        base = node.text.partition("_")[0]
        symbols = self._evaluator.world.table.symbols.values()
        known = [symbol.key for symbol in symbols if not symbol.is_hidden]
        alike = [key for key in known if key[0].lower() == base[0].lower() and len(base) < 3]
        advice = f"Did you mean {' or '.join(alike)}? " if alike else ""
        if not alike and GREEK.get(greek := _MISTAKEN_FOR.get(base, "")) in known:
            advice = f"Did you mean {GREEK[greek]}? Type {greek}. "
        return (
            f"{plain(node, self.table)} is not a symbol of this problem. "
            f"{advice}The symbols are {', '.join(known)}."
        )

    def _define(self, sides: list[Side]) -> None:
        """After `r = Xw - y`, later lines may use r. After `m = βm + g`, m has its new value."""
        first, *others = (side.tree for side in sides)
        name = first.args[0] if first.op == "call" else first
        formula = next(filter(has_value, others), None)
        if formula is None or name.op not in ("unknown", "symbol"):
            return
        if first.op == "call" and first.text.strip(",;"):
            return
        known = self.table.symbols.get(name.text) if name.op == "symbol" else None
        is_update = known and known.is_drawn and name in formula.walk() and name != self._asked.name
        is_update = is_update and self._asked.unknown == NOTHING  # a = p (a + m) is an equation.
        if known and (name.args or not (known.is_local or is_update)):
            return
        # The marker reports a formula with no value, with its line.
        with suppress(Undefined, ValueError):
            symbol = named(name.text.partition("#")[0])
            arguments = re.sub(r"^[^([]*| ", "", sides[0].text) if first.op == "call" else ""
            key = f"{symbol.key}#{len(self.table.symbols)}"
            symbol = replace(symbol, key=key, is_local=True, arguments=arguments)
            if set(symbol.indices) == set(free_indices(formula)):
                self._evaluator.table = self.table
                self.table = self.table.plus(defined(symbol, formula, self._evaluator))

    def latex(self, number: int) -> str:
        on_line = (piece for piece in self._pieces if piece.line == number)
        return " ".join(_latex_of(piece, self.table) for piece in on_line) or r"\;"


def _unknown(tree: Node) -> Node:
    return next(node for node in tree.walk() if node.op == "unknown")


def _has_unknown_symbol(node: Node) -> bool:
    """Apart from those in a derivative or in a name such as p(y | x), which has no value."""
    if has_value(node):
        return False
    if node.op == "call":
        name = node.args[0]
        return name.op == "unknown" and len(name.text.strip(MARKS)) > 3 and "_" not in name.text
    if any(factor.op == "operator" for arg in node.args for factor in arg.walk()):
        return False
    return node.op == "unknown" or (
        node.op != "operator" and any(map(_has_unknown_symbol, node.args))
    )


def _latex_of(piece: Side, table: Table) -> str:
    if piece.tree != NOTHING:
        return f"{latex_signs(piece.relation)} {latex(piece.tree, table)}".lstrip()
    if piece.text.isascii() and piece.text.isalpha():
        return rf"\;\text{{{piece.text}}}\;"
    return _LATEX_OF_SIGN.get(piece.text) or latex_signs(piece.text)
