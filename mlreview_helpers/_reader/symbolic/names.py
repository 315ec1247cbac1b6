"""Reading one symbol with its subscripts, in any of the ways in which they are written."""

import re
from collections.abc import Callable

from ..expression import Unreadable
from .cursor import Cursor
from .spelling import GREEK, LETTER, MARKS, split_outside_brackets
from .symbols import INDEX_LETTERS, Symbol, Table, key_of
from .tree import DOTS, ONE, ZERO, Node, apply

_SPELLINGS = {
    "log": "log ln",
    "log2": "log2 lg",
    "sigmoid": "sigmoid sigm logistic expit sig",
    "sign": "sign sgn",
    "tr": "trace tr",
    "inv": "inverse inv",
    "dot": "dot inner",
    "choose": "choose binom",
    "mean": "mean avg",
    "Var": "var",
    "Cov": "cov",
    "sum": "sum",
    "prod": "product prod",
    "const": "constants constant const",
    "ones": "ones",
    "identity": "eye identity",
    "indicator": "indicator ind",
    "grad": "gradient grad",
}
WORDS = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}
WORDS |= {
    word: word
    for word in "exp sqrt abs det diag norm max min softmax softplus logit relu tanh pinv "  # noqa: SIM905
    "transpose outer solve argmin argmax log10 log1p".split()
}
_WORD = re.compile("|".join(sorted(WORDS, key=len, reverse=True)), re.IGNORECASE)
_RUN = re.compile(f"(?:{LETTER}[{MARKS}]?)+")
_ONE_LETTER = re.compile(f"{LETTER}[{MARKS}]?")
_SHORT_GREEK = f"(pi|Pi|nu|xi)([{MARKS}]?)"
_STARTS_SUBSCRIPT = rf"[_^[(\d{INDEX_LETTERS}]"
_SEPARATOR = re.compile(r"\|\||[,;|‖=]")
_BUILT_IN = "eπIEσΣΠδΓT"
_LABEL = (
    r"_\{? ?(?:[A-Z]{2}|new|old|next|opt|ridge|lasso|mle|map|ols|ls|post|min|max|0)"
    r"|_[{(] ?[a-z] ?[-+] ?1|\^[{(]* ?new"
)
# A star after a name is part of it only where it cannot be a multiplication.
_STAR = r"\^\*|\^\{\*\}|\*(?= ?(?:$|[-+)\]}^_/,|‖]))"


class Names:
    def __init__(self, cursor: Cursor, table: Table, read: Callable[[str], Node]) -> None:
        self._cursor, self._table, self._read = cursor, table, read

    def word(self) -> tuple[str, int] | None:
        """The function or other fixed word that starts here, and where it ends."""
        text, start = self._cursor.text, self._cursor.position
        found = _WORD.match(text, start)
        if not found or len(self._long_name(start)) >= len(found[0]):
            return None
        if not self._is_made_of_known_names(found.end()):
            return None
        return WORDS[found[0].lower()], found.end()

    def symbol(self) -> Node:
        cursor = self._cursor
        base = self._base()
        if cursor.take(_STAR):
            base += "*"
        return self._named(base)

    def _named(self, base: str) -> Node:
        candidates = self._table.by_base.get(base, [])
        if len(candidates) == 1 and not candidates[0].label:
            return self._with_subscripts(base, candidates)
        if labelled := self._labelled(candidates):
            return self._with_subscripts(base, [labelled])
        if unlabelled := [symbol for symbol in candidates if not symbol.label]:
            return self._with_subscripts(base, unlabelled)
        return self._of_class(base) or self._unknown(base)

    def _of_class(self, base: str) -> Node | None:
        """μ_{y_n} is μ_0 or μ_1, whichever the label y_n selects."""
        keys = [f"{base}_0", f"{base}_1"]
        found = self._cursor.sees(
            r"_(?:[{(](y(?:_?[ni]|_\{[ni]\}|\^\{?\([ni]\)\}?)?)[})]|(y(?:_?[ni])?))"
        )
        if not (found and "y" in self._table.by_base and set(keys) <= set(self._table.symbols)):
            return None
        self._cursor.position = found.end()
        label = self._read(found[1] or found[2])
        terms = (
            Node("times", " ", (Node("compare", "=", (label, digit)), Node("symbol", key)))
            for digit, key in zip((ZERO, ONE), keys, strict=True)
        )
        return apply("group", apply("add", *terms))

    def subscripts(self, most: int) -> list[Node]:
        """What follows an underscore, for a symbol that takes at most so many subscripts."""
        cursor = self._cursor
        if (inside := cursor.take_bracketed()) is not None:
            return self._listed(inside)
        if digits := cursor.take(r"\d"):
            return [Node("number", digits[0]), *self._tight_indices(most - 1)]
        if not cursor.sees(LETTER):
            raise Unreadable("A subscript is missing after _.")
        if self._is_class(cursor.next):
            return [self.symbol()]
        first = Node("index", cursor.next)
        cursor.position += 1
        if most > 1 and (digit := cursor.take(r"\d")):
            return [first, Node("number", digit[0])]
        return [first, *self._tight_indices(most - 1)]

    def with_late_subscript(self, node: Node) -> Node:
        """The symbol again, now that an underscore has followed its power, as in x^T_n."""
        self._cursor.position -= 1
        return self._named(self._table.symbols[node.text].base)

    def _long_name(self, start: int) -> str:
        text = self._cursor.text
        for name in self._table.long_names:
            if text.startswith(name, start):
                return name
        return ""

    def _is_made_of_known_names(self, start: int) -> bool:
        """Whether the letters from here on are a product such as Xw, and not a word."""
        text, known = self._cursor.text, self._table.by_base
        run = _RUN.match(text, start)
        while run and start < run.end():
            if word := _WORD.match(text, start):
                start = word.end()
            elif name := self._long_name(start):
                start += len(name)
            elif text.startswith("pi", start):
                start += 2
            elif text[start] in known or text[start] in _BUILT_IN + INDEX_LETTERS + MARKS:
                start += 1
            else:
                return False
        return True

    def sees_long_name(self) -> bool:
        return bool(self._long_name(self._cursor.position))

    def _base(self) -> str:
        cursor, known = self._cursor, self._table.by_base
        if name := self._long_name(cursor.position).removesuffix("*"):
            cursor.position += len(name)
            return name
        if (short := cursor.sees(_SHORT_GREEK)) and self._is_greek(short[1]):
            cursor.position = short.end()
            return GREEK[short[1]] + short[2]
        run = _RUN.match(cursor.text, cursor.position)
        letter = _ONE_LETTER.match(cursor.text, cursor.position)
        if not (run and letter):
            raise cursor.unexpected()
        is_word = len(run[0]) > 2 and run[0].isascii()
        if is_word and not self._is_made_of_known_names(cursor.position):
            letter = run
        cursor.position = letter.end()
        return "ℓ" if letter[0] == "l" and "ℓ" in known else letter[0]

    def _is_greek(self, short: str) -> bool:
        """Whether pi is π, and not p_i."""
        cursor, known = self._cursor, self._table.by_base
        if not any(symbol.sizes for symbol in known.get(short[0], [])):
            return GREEK[short] in known or short == "pi"
        is_two_pi = short == "pi" and cursor.text[: cursor.position].rstrip(" *·").endswith("2")
        return is_two_pi or (GREEK[short] in known and short != "xi")

    def _labelled(self, candidates: list[Symbol]) -> Symbol | None:
        """The symbol whose name goes on here, as μ_0 or m_{t-1} does."""
        labelled = [symbol for symbol in candidates if symbol.label]
        for symbol in sorted(labelled, key=lambda symbol: -len(symbol.label)):
            label = " ?".join(map(re.escape, symbol.label))
            bare = re.escape(symbol.label)
            forms = rf"_ ?[{{(] ?{label},? ?[}})]|\^\{{?\({label}\)\}}?|\[{label}\]|_?{bare}"
            if self._cursor.take(forms):
                return symbol
        return None

    def _with_subscripts(self, base: str, candidates: list[Symbol]) -> Node:
        cursor, start = self._cursor, self._cursor.position
        found: list[Node] = []
        if cursor.sees(_STARTS_SUBSCRIPT):
            most = max(len(symbol.sizes) for symbol in candidates)
            if self._sees_a_label(most):
                return self._unknown(base)
            found = self._any_subscripts(most)
            if not found and (digit := cursor.take(r"\d(?![\d.]|\^T|')")):
                if not most and digit[0] == "1":  # b1 is b times a vector of ones.
                    return Node("symbol", candidates[0].key)
                if not most:
                    raise Unreadable(
                        f"{base}{digit[0]} is not clear. "
                        f"Write {base}^{digit[0]} for a power, or {digit[0]}{base} for a product."
                    )
                found = [Node("number", digit[0])]
            if len(found) > most:
                cursor.position = start
                return self._unknown(base)
        symbol = self._chosen(candidates, found)
        node = Node("symbol", symbol.key, tuple(found))
        if cursor.next not in ("(", "[") or self._skips_arguments(node, symbol):
            return node
        is_function = symbol.arguments or (symbol.is_hidden and not symbol.sizes)
        return self._call(node, is_certain=bool(is_function))

    def _any_subscripts(self, most: int) -> list[Node]:
        """Below, above, in brackets or with nothing before them."""
        cursor = self._cursor
        found = self._raised_index(most)
        if not cursor.skip("_"):
            return found or self._tight_indices(most) or self._bracketed_indices(most)
        found += self.subscripts(most - len(found))
        if len(found) < most and cursor.skip("_"):
            found += self.subscripts(most - len(found))
        found = self._raised_index(most - len(found)) + found
        if cursor.next == "[":
            found += self._bracketed_indices(most - len(found))
        return found

    def _skips_arguments(self, node: Node, symbol: Symbol) -> bool:
        """J(w) is J, if J is defined from w. J(w - g) is something else, and h(1 - θ) a product."""
        cursor = self._cursor
        is_function = symbol.arguments or (symbol.definition and not self._table.open_sizes(node))
        if not (is_function and (found := cursor.sees(r"\([^()]*\)|\[[^][]*\]"))):
            return False
        used = {other.base for other in self._table.used_in(node)}
        typed = found[0].replace(" ", "")
        names = re.split("[,;]", re.sub(r"\^\{?2\}?|_[ni]", "", typed[1:-1]))
        is_own = typed == symbol.arguments or (not symbol.arguments and set(names) <= used)
        cursor.position = found.end() if is_own else cursor.position
        return is_own

    def _sees_a_label(self, most: int) -> bool:
        """A subscript that cannot be an index, as in w_MAP, w_new or w_{t+1}."""
        cursor = self._cursor
        step = cursor.sees(r"\^\{?\(([a-z]) ?[-+] ?1\)\}?$")
        if step and step[1] not in self._table.symbols and step[1].upper() not in self._table.sizes:
            return True
        return bool(cursor.sees(_LABEL)) or (not most and cursor.next == "_")

    def _chosen(self, candidates: list[Symbol], found: list[Node]) -> Symbol:
        """Of x and x_n, or of N and N_k, the one that these subscripts fit best."""

        def fit(symbol: Symbol) -> tuple[bool, ...]:
            usual = self._table.usual_size(found[0].text) if found else ""
            return (
                len(found) <= len(symbol.sizes),
                bool(found) or not symbol.indices,
                symbol.sizes[:1] == (usual,),
                bool(symbol.indices),
            )

        symbol = max(candidates, key=fit) if len(candidates) > 1 else candidates[0]
        source = symbol.rows_of or symbol.columns_of
        lacks_index = not found and len(symbol.sizes) > len(symbol.indices) > 0
        if lacks_index and not self._cursor.sees(r"(?:\^\{?\w\}?|')_"):  # It may come late.
            whole = f" The whole matrix is {source}." if source else ""
            raise Unreadable(f"{symbol.base} needs an index, as in {symbol.key}.{whole}")
        if symbol.columns_of and len(found) == 2 and found[1].text == symbol.indices:
            return self._table.symbols[source]  # w_dk is an entry of W, where w_k is its column.
        return symbol

    def _is_index(self, letter: str) -> bool:
        return letter.isascii() and letter.islower() and letter not in self._table.symbols

    def _is_class(self, letter: str) -> bool:
        return any(symbol.classes for symbol in self._table.by_base.get(letter, []))

    def _tight_indices(self, most: int) -> list[Node]:
        """Index letters with nothing before them, as in xn and in x_nd."""
        cursor = self._cursor
        found: list[Node] = []
        while len(found) < most and cursor.sees(f"[{INDEX_LETTERS}](?![_{MARKS}])"):
            if not self._is_index(cursor.next) or self.word():
                break
            found.append(Node("index", cursor.next))
            cursor.position += 1
        return found

    def _raised_index(self, most: int) -> list[Node]:
        found = self._cursor.sees(r"\^(?:\(([a-z])\)|\{ ?\(([a-z])\) ?\}|([in])(?![a-z_]))")
        if most < 1 or not found or not self._is_index(letter := found[found.lastindex or 0]):
            return []
        self._cursor.position = found.end()
        return [Node("index", letter)]

    def _bracketed_indices(self, most: int) -> list[Node]:
        """As in x[n], X[n][d] and p(k)."""
        indices: list[Node] = []
        pattern = r"[\[(] ?([a-z])(?: ?, ?([a-z]|:))? ?[\])]"
        while len(indices) < most and (found := self._cursor.sees(pattern)):
            letters = [letter for letter in found.groups() if letter and letter != ":"]
            if not all(map(self._is_index, letters)):
                break
            self._cursor.position = found.end()
            indices += [Node("index", letter) for letter in letters]
        return indices

    def _listed(self, inside: str) -> list[Node]:
        """The subscripts in a bracket, as in {nd}, {n,d}, {n1} or {n, y_n}."""
        if re.search("[-+]", inside):
            return [self._read(inside)]
        inner = Names(Cursor(inside.replace(",", " ").removesuffix(":")), self._table, self._read)
        found = []
        while inner._cursor.peek():
            if not inner._cursor.sees(rf"\d|{LETTER}"):
                raise Unreadable(
                    f"The subscript {inside} cannot be read. Use one index, as in x_n."
                )
            found += inner.subscripts(1)
        return found

    def _unknown(self, base: str) -> Node:
        """A name that was not declared. It may be an index, a constant or the name of a result."""
        cursor, label = self._cursor, ""
        raised = r"\^\{?\(([a-z] ?[-+] ?1|[a-z]|new)\)\}?|\^\{? ?(new) ?\}?"
        if cursor.skip("_"):
            label = re.sub(r"[\s{}]", "", cursor.take_argument(r"[a-z][-+]1|[^\W_]+|\*"))
            if not re.fullmatch(rf"(?:{LETTER}|[\d,+*-]){{1,12}}", label):
                raise Unreadable(f"The subscript of {base} cannot be read.")
        elif base != "e" and (found := cursor.take(raised)):
            label = (found[1] or found[2]).replace(" ", "")
        elif base not in "eπn" and (digit := cursor.take(r"\d(?![\d.]|\^T|')")):  # as in z1
            label = digit[0]
        if label and cursor.take(_STAR):
            base += "*"
        node = Node("unknown", key_of(base, label))
        is_value = base in "eπ" or (base in INDEX_LETTERS and base != "l") or self._is_value(base)
        return self._call(node, is_certain=not is_value)

    def _is_value(self, base: str) -> bool:
        """Whether a bracket after it is a factor. P(…) is a probability even if p is declared."""
        return base.rstrip("*" + MARKS).swapcase() in self._table.symbols and base not in "pP"

    def _call(self, name: Node, is_certain: bool) -> Node:
        """J(w), p(y | x) or N(x; μ, σ²): the name of a quantity, with its arguments."""
        cursor = self._cursor
        inside = cursor.bracketed() if cursor.next in ("(", "[") else None
        if not inside:
            return name
        pieces = split_outside_brackets(inside, _SEPARATOR)
        signs = pieces[1::2]
        bars = sum(sign in ("|", "||", "‖") for sign in signs)
        if bars % 2 == 0 and bars:  # They are absolute values or norms.
            pieces = split_outside_brackets(inside, re.compile("[,;=]"))
            signs = pieces[1::2]
        is_indicator = signs == ["="] and name.text not in ("p", "P", "p_n", "Pr")
        if not is_certain and (not signs or is_indicator):
            return name
        cursor.take_bracketed()
        separators = "".join(signs).replace("||", "‖")
        arguments = [DOTS if piece == "..." else self._read(piece) for piece in pieces[::2]]
        return Node("call", separators, (name, *arguments))
