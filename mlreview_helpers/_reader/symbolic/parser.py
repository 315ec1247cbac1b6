"""The text of one formula, as a tree. Where people group differently, it asks for brackets."""

import re
from functools import lru_cache, reduce

from ..expression import Unreadable
from .cursor import Cursor
from .functions import function_node, letter_function, norm_kind, open_argument
from .names import Names
from .printing import plain
from .ranges import Ranges
from .scopes import resolved
from .spelling import LETTER, OPENING, split_outside_brackets
from .symbols import Table
from .tree import CONST, DOTS, MINUS_ONE, NOTHING, TWO, Node, apply, height

_DEEPEST, _TALLEST = 24, 48
_TOO_DEEP = "This formula is too long, or nested too deeply."
_COMMA, _COMPARISON = re.compile(","), re.compile("[=≠<>≤≥]")
_COMMA_IN_A_NUMBER = re.compile(r"(?<![\w^])\d+,\d")
_AND = re.compile("[,∧]| and ")
_NUMBER = r"\d+\.?\d*e-\d+|\d*\.\d+|\d+"
_TRANSPOSE = r"(-?) ?([Tt])|[{(] ?(-?) ?([Tt]) ?[})]"
_STARTS_FACTOR = re.compile(rf"{LETTER}|\.?\d|[(\[{{|‖√∑∏∫∂∇𝟙]|\.\.\.")


@lru_cache(maxsize=1024)  # The parts of a problem, and their answers, share many formulas.
def parse(text: str, table: Table, free: tuple[str, ...] = ()) -> Node:
    """`text` is normalized. `free` has the indices that the answer keeps, such as k in θ_k."""
    return _finished(_Parser(text, table, 0).whole(), table, free)


def _finished(tree: Node, table: Table, free: tuple[str, ...]) -> Node:
    if height(tree) > _TALLEST:
        raise Unreadable(_TOO_DEEP)
    return resolved(tree, table, free)


class _Parser:
    def __init__(self, text: str, table: Table, depth: int) -> None:
        self._cursor, self._table, self._depth = Cursor(text.strip()), table, depth
        self._names = Names(self._cursor, table, self._inner)
        self._ranges = Ranges(self._cursor, table, self._inner)
        self._open_bar = ""

    def whole(self) -> Node:
        pieces = split_outside_brackets(self._cursor.text, _COMPARISON)
        if len(pieces) > 1:
            sides = [self._inner(piece) for piece in pieces[::2]]
            return Node("compare", "".join(pieces[1::2]), tuple(sides))
        if not self._cursor.text:
            raise Unreadable("A formula is missing, in a bracket or beside a sign.")
        tree = self._terms()
        if self._cursor.peek():
            raise self._cursor.unexpected()
        return tree

    def _inner(self, text: str) -> Node:
        self._check_depth()
        return _Parser(text, self._table, self._depth + 2).whole()

    def _check_depth(self) -> None:
        if self._depth > _DEEPEST:
            raise Unreadable(_TOO_DEEP)

    def _shown(self, node: Node) -> str:
        return plain(_finished(node, self._table, ()), self._table)

    def _terms(self) -> Node:
        terms: list[Node] = []
        while not terms or self._cursor.peek() in ("+", "-"):
            is_negative = self._is_negative()
            term = self._product()
            terms.append(apply("negative", term) if is_negative else term)
        return apply("add", *terms) if len(terms) > 1 else terms[0]

    def _is_negative(self) -> bool:
        signs = self._cursor.take("[-+ ]+")
        return signs is not None and signs[0].count("-") % 2 == 1

    def _product(self) -> Node:
        cursor, table = self._cursor, self._table
        product = self._factor()
        while True:
            sign = cursor.peek()
            if sign == "/":
                cursor.position += 1
                product = apply("divide", product, self._denominator())
            elif sign in "*·⊙@." and cursor.take(r"[*·⊙@]|\.(?= ?[^\d. ])"):
                factor = self._signed_factor()
                if sign == "⊙" and table.has_array(factor) and not table.has_vector(factor):
                    factor = self._up_to_a_vector(factor)  # as in y ⊙ Xw
                product = Node("times", sign.replace(".", "·"), (product, factor))
            elif self._sees_factor():
                factor = self._factor()
                if factor.op == product.op == "number":
                    raise Unreadable(f"A sign is missing between {product.text} and {factor.text}.")
                product = Node("times", " ", (product, factor))
            else:
                return product

    def _sees_factor(self) -> bool:
        cursor = self._cursor
        if self._open_bar and cursor.text.startswith(self._open_bar, cursor.position):
            return False
        return bool(_STARTS_FACTOR.match(cursor.text, cursor.position))

    def _signed_factor(self) -> Node:
        return apply("negative", self._factor()) if self._is_negative() else self._factor()

    def _sees_symbol(self) -> bool:
        """Whether a symbol follows, and not a function, a sum or a bracket."""
        cursor = self._cursor
        return bool(cursor.sees(LETTER)) and not (
            self._names.word() or self._ranges.sees_sign() or letter_function(cursor, self._table)
        )

    def _up_to_a_vector(self, product: Node) -> Node:
        while self._cursor.peek() and self._sees_symbol():
            factor = self._factor()
            product = Node("times", " ", (product, factor))
            if self._table.has_vector(factor):
                break
        return product

    def _denominator(self) -> Node:
        cursor, below = self._cursor, self._signed_factor()
        if below.op == "transpose" and self._table.has_vector(below):  # as in g^T g / g^T A g
            return self._up_to_a_vector(below)
        is_closed = below.op in ("group", "operator", "function", "norm", "abs")
        if is_closed or cursor.is_after_space:
            return below
        if self._sees_symbol() or (cursor.next == "(" and below.op != "number"):
            start, following = cursor.position, self._factor()
            if not self._table.has_array(following):
                first, second = self._shown(below), self._shown(following)
                second = f"({second})" if following.op == "group" else second
                raise Unreadable(
                    f"It is not clear whether you divide by {second}. If you do, write "
                    f"/({first} {second}). If you multiply by it, write /{first} * {second}."
                )
            cursor.position = start
            self._depth += 4 * (following.op != "symbol")  # It is read twice, so limit the nesting.
        return below

    def _factor(self) -> Node:
        self._depth += 1
        self._check_depth()
        depth = self._depth
        cursor, node = self._cursor, self._atom()
        while cursor.sees(" ?['^]|[!†T_]"):
            if self._is_function_name(node) and (primes := cursor.take(r"(''?)(?:\(\w\))?")):
                node = Node("operator", "'", (NOTHING, TWO if primes[1] == "''" else NOTHING, node))
            elif cursor.take(r"\^?†|\^\+(?!\d)|\^\{[+†]\}"):
                node = Node("function", "pinv", (node,))
            elif cursor.take(r" ?\^ ?"):
                node = self._raised(node)
            elif cursor.take(" ?'"):
                node = apply("transpose", node)
            elif cursor.skip("!"):
                node = Node("function", "factorial", (node,))
            elif cursor.next == "T" and not (
                "T" in self._table.by_base or self._names.sees_long_name()
            ):
                cursor.position += 1
                node = apply("transpose", node)
            elif cursor.next == "_" and node.op != "number":
                cursor.position += 1
                node = self._subscripted(node)
            else:
                break
        self._depth = depth - 1
        return node

    def _is_function_name(self, node: Node) -> bool:
        """Whether a prime after it means a derivative, as in J'(w)."""
        if node.op != "symbol":
            return node.op == "unknown" and bool(self._cursor.sees(r"''?(?:\(\w\)|$)"))
        symbol = self._table.symbols[node.text]
        return not symbol.sizes and bool(symbol.definition or symbol.arguments)

    def _subscripted(self, node: Node) -> Node:
        """A subscript that comes late, as in ‖w‖^2_2, x^T_n and (Xw)_n."""
        inner = node.args[0] if node.op in ("power", "transpose") else node
        if self._cursor.take(r"\+|\{\+\}"):
            return Node("function", "relu", (node,))
        if inner.op == "norm":
            inner = Node("norm", norm_kind(self._cursor), inner.args)
        elif inner.op == "symbol" and not inner.args:
            inner = self._names.with_late_subscript(inner)
        else:
            return apply("entry", node, *self._names.subscripts(2))
        return node.with_args(inner, *node.args[1:]) if node.op != inner.op else inner

    def _raised(self, base: Node) -> Node:
        cursor = self._cursor
        found = cursor.sees(_TRANSPOSE)
        if found and self._means_transpose(found[2] or found[4], base):
            cursor.position = found.end()
            base = apply("power", base, MINUS_ONE) if found[1] or found[3] else base
            return apply("transpose", base)
        if cursor.sees(r"-?1/2|1/"):
            raise Unreadable("Put a fraction in a power in brackets, as in x^(1/2).")
        is_negative = self._is_negative()
        is_bare = cursor.peek() not in OPENING
        self._depth += 1
        self._check_depth()
        is_e = base == Node("unknown", "e")
        exponent = self._factor() if is_e and is_bare else self._atom()
        self._depth -= 1
        if is_e and is_bare and not cursor.is_after_space:
            is_divided = is_negative and cursor.sees(r"/(?![( ]|\w(?:_\w)?!)")
            if is_divided or cursor.sees(rf"{LETTER}|\("):
                raise Unreadable("It is not clear where the power of e ends. Write exp(…).")
        exponent = apply("negative", exponent) if is_negative else exponent
        is_squared = exponent in (TWO, apply("group", TWO))
        if base.op == "abs" and is_squared and self._table.has_vector(base):  # |v|^2 is ||v||^2.
            base = Node("norm", "", base.args)
        return Node("function", "exp", (exponent,)) if is_e else apply("power", base, exponent)

    def _means_transpose(self, letter: str, base: Node) -> bool:
        """A declared T or t is a power, unless it follows a vector or a matrix."""
        if letter not in self._table.by_base:
            return True
        return (letter == "T" or base.op == "symbol") and self._table.has_array(base)

    def _atom(self) -> Node:
        cursor = self._cursor
        sign = cursor.peek()
        if sign in self._table.by_base and sign not in "ΣΠ" and not self._names.word():
            return self._names.symbol()
        if (inside := cursor.take_bracketed()) is not None:
            return apply("group", self._in_brackets(inside))
        if cursor.take(r"𝟙|1(?=_|\^\{?T|')"):
            return self._ones_or_identity("ones")
        if cursor.take(r"1(?=1(?:\^\{?T|'))"):
            return Node("ones")
        if number := cursor.take(_NUMBER):
            if len(number[0]) > 15:
                raise Unreadable("A number has too many digits.")
            return Node("number", number[0])
        if sign in ("|", "‖"):
            return self._between_bars()
        if cursor.skip("..."):
            return DOTS
        if cursor.skip("∫"):
            return Node("operator", "∫", (NOTHING, NOTHING, self._product()))
        if cursor.skip("√"):
            is_bracketed = cursor.peek() and cursor.next in OPENING
            argument = self._atom() if is_bracketed else self._bare_argument("√")
            return Node("function", "sqrt", (argument,))
        if sign in ("∂", "∇"):
            cursor.position += 1
            return self._operator(sign)
        if op := self._ranges.sees_sign():
            cursor.position += 1
            return self._big_operator(op)
        if word := self._names.word():
            cursor.position = word[1]
            return self._after_word(word[0])
        if name := letter_function(cursor, self._table):
            cursor.position += 1
            return self._after_word(name)
        if not cursor.sees(LETTER):
            raise cursor.unexpected()
        return self._names.symbol()

    def _in_brackets(self, text: str) -> Node:
        """One formula, or conditions that must all hold, as in 1[x_n = 1, y_n = 1]."""
        first, *others = map(self._inner, split_outside_brackets(text, _AND)[::2])
        if others and any(node.op != "compare" for node in (first, *others)):
            raise Unreadable("A list of entries cannot be read. Write one formula for them all.")
        return reduce(lambda left, right: Node("times", " ", (left, right)), others, first)

    def _after_word(self, word: str) -> Node:
        cursor = self._cursor
        if word in ("sum", "prod"):
            return self._big_operator(word)
        if word in ("ones", "identity"):
            return self._ones_or_identity(word)
        if word == "const":
            cursor.skip(".")
            return CONST
        if word == "indicator":
            return self._atom()
        if word == "delta":
            cursor.skip("_")
            if "=" in (cursor.bracketed() or ""):
                return self._atom()
            if len(pair := self._names.subscripts(2)) != 2:
                raise Unreadable("δ needs two indices, as in δ_jk.")
            return apply("delta", *pair)
        if word in ("grad", "argmin", "argmax") or (word in ("min", "max") and cursor.next == "_"):
            return self._operator("∇" if word == "grad" else word)
        return self._function(word)

    def _ones_or_identity(self, op: str) -> Node:
        cursor = self._cursor
        if re.search("[=≠<>≤≥]", cursor.bracketed() or ""):
            return self._atom()
        if cursor.sees(r"_[{(][^{}]*[=≠<>≤≥]"):
            cursor.position += 1
            return self._atom()
        size = cursor.sees(r"_\{?([A-Za-z])(?: ?\* ?\1)?\}?|\(([A-Z])\)")
        name = (size[1] or size[2]) if size else ""
        name = name if name in self._table.sizes else name.upper()
        if size and name in self._table.sizes:
            cursor.position = size.end()
            return Node(op, name)
        if cursor.next == "_":
            raise Unreadable(f"The sizes here are {', '.join(self._table.sizes) or 'not named'}.")
        return Node(op)

    def _function(self, name: str) -> Node:
        cursor = self._cursor
        if name == "log" and (base := cursor.take(r"_(?:(2|e|10)|[{(](2|e|10)[})])")):
            name += (base[1] or base[2]).strip("e")
        if name in ("E", "Var") and cursor.skip("_") and cursor.take_bracketed() is None:
            cursor.take(LETTER)
        if name == "sigmoid" and cursor.skip("'"):
            name += "'"
        if name in ("log2", "log10") and cursor.sees(r" ?(?:$|[-+*/·])"):
            return Node("function", "log", (Node("number", name[3:]),))
        if name == "Var" and cursor.sees(r" ?(?:$|[-+])"):
            own = self._table.by_base.get(name)  # A student may call a variance var.
            return Node("symbol", own[0].key) if own else Node("unknown", name)
        square = cursor.take(r"\^(?:2|\{2\})")
        is_fraction = cursor.peek() == "{"
        inside = cursor.take_bracketed()
        if inside is None:
            arguments = [self._bare_argument(name)]
        else:
            arguments = [self._inner(text) for text in split_outside_brackets(inside, _COMMA)[::2]]
            if len(arguments) > 2 and _COMMA_IN_A_NUMBER.search(inside):
                raise Unreadable("Use a decimal point, and put a space after each other comma.")
            if name.startswith("log") and cursor.sees(r"\^(?!2|\{2\}|T)") and not is_fraction:
                raise Unreadable(
                    "It is not clear whether the power is inside the logarithm. "
                    "Write log((a)^b) or (log(a))^b."
                )
        goes_on = rf" ?(?:e\^|exp{'|[(]' if arguments[0].op == 'power' and not inside else ''})"
        if name.startswith("log") and (is_fraction or not inside) and cursor.sees(goes_on):
            raise open_argument(name)
        node = function_node(name, arguments)
        if name in ("Var", "Cov") and not self._table.has_random:
            node = Node("call", "," * (len(arguments) - 1), (Node("unknown", name), *arguments))
        return apply("power", node, TWO) if square else node

    def _bare_argument(self, name: str) -> Node:
        """As in log θ and log 2πσ²."""
        cursor, argument = self._cursor, self._signed_factor()
        starts_with_number = argument.op == "number"
        while cursor.peek() and self._sees_symbol():
            if name == "√" or (cursor.is_after_space and not starts_with_number):
                break
            argument = Node("times", " ", (argument, self._factor()))
        is_closed = argument.op in ("abs", "norm", "sum", "prod", "function", "call")
        goes_on = self._sees_symbol() or (cursor.sees("/(?! ?∂)") and name != "√")
        if goes_on and (not is_closed or argument.text == "sqrt"):
            raise open_argument(name)
        return argument

    def _between_bars(self) -> Node:
        cursor, outer = self._cursor, self._open_bar
        bar = "||" if cursor.sees(r"\|\|") else cursor.next
        cursor.position += len(bar)
        self._open_bar = bar
        inside = self._terms()
        self._open_bar = outer
        if not (cursor.peek() and cursor.skip(bar)):
            raise Unreadable(f"A {bar} is not closed.")
        if cursor.skip("_") or (bar != "|" and cursor.sees(r"[12](?![\d.])")):
            if bar != "|" and cursor.text[cursor.position - 1] != "_" and cursor.sees(r"2(?!\^)"):
                raise Unreadable("Write ||v||^2 for the squared norm, or ||v||_2 for the norm.")
            return Node("norm", norm_kind(self._cursor), (inside,))
        return apply("abs", inside) if bar == "|" else Node("norm", "", (inside,))

    def _operator(self, sign: str) -> Node:
        cursor, below, power = self._cursor, NOTHING, NOTHING
        for _ in range(2):
            if cursor.take(r"\^(?:2|\{2\})"):
                power = TWO
            elif cursor.skip("_"):
                below = self._inner(cursor.take_argument(rf"{LETTER}(?:_\w)?").replace(",", " "))
        operand = NOTHING
        if cursor.peek() and self._sees_factor():
            operand = self._terms() if sign.isalpha() else self._factor()
        return Node("operator", sign, (below, power, operand))

    def _big_operator(self, op: str) -> Node:
        cursor = self._cursor
        indices, limit, condition = self._ranges.read()
        if indices == [""] and cursor.next == "(" and (call := self._as_in_numpy(op, limit)):
            return call
        is_negative = self._is_negative()
        body = apply("negative", self._product()) if is_negative else self._product()
        for index in reversed(indices):
            body, condition = Node(op, index, (body, limit, condition)), NOTHING
        return body

    def _as_in_numpy(self, op: str, limit: Node) -> Node | None:
        """In sum(x) y the sum ends with its bracket. In sum(x_n - μ) x_n it goes on."""
        cursor, start = self._cursor, self._cursor.position
        inside = self._atom()
        has_power = bool(cursor.sees(r"\^(?!T|-1|\{-1)"))
        if has_power and inside.args[0].op == "symbol":
            raise Unreadable(
                "It is not clear whether the power is inside the sum. "
                "Write sum_n x_n^2 or (sum_n x_n)^2."
            )
        if not has_power and not any(part.op == "index" for part in inside.walk()):
            return Node(op, "", (inside, limit, NOTHING))
        cursor.position = start
        self._depth += 4  # The bracket is read twice, so few such sums may be nested.
        return None
