"""A tree as LaTeX, or as plain text that is read back as the same formula."""

import re

from .spelling import ACCENTS, GREEK
from .symbols import Table
from .tree import BIG_OPERATORS, NOTHING, ZERO, Node

_COMMANDS = {letter: rf"\{name} " for name, letter in GREEK.items()} | {
    **{"ε": r"\varepsilon ", "∂": r"\partial ", "∇": r"\nabla ", "∞": r"\infty "},
    **{"…": r"\ldots ", "∫": r"\int "},
    **{"≠": r"\neq ", "≤": r"\leq ", "≥": r"\geq ", "<": r"\lt ", ">": r"\gt "},
    **{"·": r"\cdot ", "⊙": r"\odot ", "‖": r"\| ", "|": r"\mid ", "*": r"\ast "},
    **{"∝": r"\propto ", "←": r"\leftarrow ", "≈": r"\approx ", "⇒": r"\Rightarrow "},
}
_ACCENT_NAMES = {mark: name for name, mark in ACCENTS.items()}
_FUNCTIONS = {"log": r"\log", "log2": r"\log_2", "log10": r"\log_{10}", "exp": r"\exp"}
_FUNCTIONS |= {"sigmoid": r"\sigma", "sigmoid'": r"\sigma'", "Γ": r"\Gamma", "E": r"\mathbb{E}"}
_LOOSE = ("add", "negative")
_NOT_A_BASE = (*_LOOSE, *BIG_OPERATORS, "times", "divide", "power", "transpose", "operator")


def plain(node: Node, table: Table) -> str:
    return _Plain(table).of(node)


def latex(node: Node, table: Table) -> str:
    return _Latex(table).of(node)


def latex_signs(text: str) -> str:
    return "".join(_COMMANDS.get(sign, sign) for sign in text)


def _ends_in_a_sum(node: Node) -> bool:
    if node.op == "times":
        return _ends_in_a_sum(node.args[1])
    return node.op in BIG_OPERATORS


class _Plain:
    """Each kind of node is printed by the method of its name."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def of(self, node: Node) -> str:
        return str(getattr(self, f"_{node.op}")(node))

    def _bracket(self, text: str) -> str:
        return f"({text})"

    def _signs(self, text: str) -> str:
        return text

    def _operand(self, node: Node, bracketed: tuple[str, ...]) -> str:
        return self._bracket(self.of(node)) if node.op in bracketed else self.of(node)

    def _name(self, base: str, subscripts: list[str]) -> str:
        below = ("" if all(len(text) == 1 for text in subscripts) else ",").join(subscripts)
        if not below:
            return base
        return f"{base}_{below}" if len(below) == 1 else f"{base}_{{{below}}}"

    def _number(self, node: Node) -> str:
        return self._signs(node.text)

    _index = _constant = _nothing = _number

    def _const(self, node: Node) -> str:
        return self._name("const", [])

    def _symbol(self, node: Node) -> str:
        symbol = self._table.symbols[node.text]
        subscripts = [self.of(arg) for arg in node.args]
        if symbol.is_local and symbol.base in ("E", "Var") and symbol.arguments[1:-1].isalpha():
            return self._name(symbol.base, subscripts) + self._signs(symbol.arguments)  # E[w]
        if not symbol.label:
            return self._name(symbol.base, subscripts)
        name = self._name(symbol.base, [self._signs(symbol.label)])
        return self._entry_of(name, subscripts) if subscripts else name

    def _entry_of(self, whole: str, subscripts: list[str]) -> str:
        return f"{self._bracket(whole)}_{{{','.join(subscripts)}}}"

    def _entry(self, node: Node) -> str:
        whole, *subscripts = map(self.of, node.args)
        return self._entry_of(whole, subscripts)

    def _unknown(self, node: Node) -> str:
        base, _, label = node.text.partition("_")
        return self._name(base, [self._signs(label.strip("{}"))])

    def _identity(self, node: Node) -> str:
        return self._name("I", [node.text])

    def _ones(self, node: Node) -> str:
        return self._name("𝟙", [node.text])

    def _delta(self, node: Node) -> str:
        return self._name("δ", [self.of(arg) for arg in node.args])

    def _add(self, node: Node) -> str:
        text = self._operand(node.args[0], ("add",))
        for term in node.args[1:]:
            if term.op == "negative":
                text += f" - {self._operand(term.args[0], _LOOSE)}"
            else:
                text += f" + {self._operand(term, _LOOSE)}"
        return text

    def _negative(self, node: Node) -> str:
        return f"-{self._operand(node.args[0], _LOOSE)}"

    def _times(self, node: Node) -> str:
        left, right = node.args
        first = self._operand(left, (*_LOOSE, *self._fractions))
        if _ends_in_a_sum(left):
            first = self._bracket(first)
        second = self._operand(right, (*_LOOSE, "times", *self._fractions))
        return first + self._product_sign(node.text, second) + second

    _fractions: tuple[str, ...] = ("divide",)

    def _product_sign(self, sign: str, second: str) -> str:
        if sign == " ":
            return " * " if second[0].isdigit() else " "
        return f" {sign} "

    def _divide(self, node: Node) -> str:
        above, below = node.args
        first = self._operand(above, _LOOSE)
        first = self._bracket(first) if _ends_in_a_sum(above) else first
        return f"{first}/{self._operand(below, (*_LOOSE, *BIG_OPERATORS, 'times', 'divide'))}"

    def _base(self, node: Node) -> str:
        if node.op == "function" and node.text in ("log", "log2", "log10", "pinv", "factorial"):
            return self._bracket(self.of(node))
        return self._operand(node, _NOT_A_BASE)

    def _power(self, node: Node) -> str:
        exponent = self.of(node.args[1])
        exponent = exponent if re.fullmatch(r"-?\d", exponent) else f"({exponent})"
        return f"{self._base(node.args[0])}^{exponent}"

    def _transpose(self, node: Node) -> str:
        return f"{self._base(node.args[0])}^T"

    def _abs(self, node: Node) -> str:
        return f"abs({self.of(node.args[0])})"

    def _norm(self, node: Node) -> str:
        inside = self.of(node.args[0])
        return self._name(f"‖({inside})‖" if "‖" in inside else f"‖{inside}‖", [node.text])

    def _function(self, node: Node) -> str:
        if node.text == "factorial":
            return f"{self._base(node.args[0])}!"
        return f"{node.text}({', '.join(map(self.of, node.args))})"

    def _joined(self, signs: str, nodes: tuple[Node, ...]) -> str:
        text = self.of(nodes[0])
        for sign, node in zip(signs, nodes[1:], strict=True):
            text += f"{'' if sign in ',;' else ' '}{self._signs(sign)} {self.of(node)}"
        return text

    def _compare(self, node: Node) -> str:
        return f"{self._name('𝟙', [])}[{self._relation(node)}]"

    def _relation(self, node: Node) -> str:
        return self._joined(node.text, node.args)

    def _cases(self, node: Node) -> str:
        return ", ".join(
            f"{self.of(value)} {self._condition(condition)}"
            for value, condition in zip(node.args[::2], node.args[1::2], strict=True)
        )

    def _condition(self, node: Node) -> str:
        return "otherwise" if node == NOTHING else f"if {self._relation(node)}"

    def _call(self, node: Node) -> str:
        return self.of(node.args[0]) + self._bracket(self._joined(node.text, node.args[1:]))

    def _operator(self, node: Node) -> str:
        below, power, operand = node.args
        if node.text == "'":
            return self.of(operand) + "'" * (1 if power == NOTHING else 2)
        text = self._name(node.text, [self.of(below)]) + ("^2" if power != NOTHING else "")
        return f"{text} {self._operand(operand, (*_LOOSE, 'times', 'divide'))}".strip()

    def _sum(self, node: Node) -> str:
        _, limit, condition = node.args
        below, above = node.text, ""
        if condition.op == "compare":
            below += f": {self._relation(condition)}"
        elif limit.text or limit.args[0] == ZERO:
            first, short = limit.args
            below += f"={first.text}"
            above = f"^{{{self._signs(limit.text or 'm')}{'' if short == ZERO else '-1'}}}"
        sign = self._big_sign(node.op)
        return f"{sign}_{below if len(below) == 1 else f'{{{below}}}'}{above} {self._body(node)}"

    _prod = _sum

    def _stack(self, node: Node) -> str:
        return self.of(node.args[0])

    def _big_sign(self, op: str) -> str:
        return op

    def _body(self, node: Node) -> str:
        return self._operand(node.args[0], _LOOSE)


class _Latex(_Plain):
    _fractions = ()

    def _bracket(self, text: str) -> str:
        is_tall = any(command in text for command in (r"\frac", r"\sum", r"\prod"))
        return rf"\left({text}\right)" if is_tall else f"({text})"

    def _signs(self, text: str) -> str:
        return latex_signs(text)

    def _name(self, base: str, subscripts: list[str]) -> str:
        star = "^{*}" if base.endswith("*") else ""
        base = base.removesuffix("*")
        accent = _ACCENT_NAMES.get(base[-1])
        letters = base[:-1] if accent else base
        text = r"\mathbf{1}" if letters == "𝟙" else latex_signs(letters).strip()
        if len(letters) > 1 and letters.isascii():
            text = rf"\mathrm{{{letters}}}"
        text = rf"\{accent}{{{text}}}" if accent else text
        below = ("" if all(len(part) == 1 for part in subscripts) else ",").join(subscripts)
        text += f"_{{{below}}}" if below else ""
        return f"{{{text}{star}}}" if star else text

    def _product_sign(self, sign: str, second: str) -> str:
        if sign in "·⊙":
            return f" {latex_signs(sign)}"
        return r" \times " if second[0].isdigit() else " "

    def _divide(self, node: Node) -> str:
        return rf"\frac{{{self.of(node.args[0])}}}{{{self.of(node.args[1])}}}"

    def _power(self, node: Node) -> str:
        return f"{self._base(node.args[0])}^{{{self.of(node.args[1])}}}"

    def _transpose(self, node: Node) -> str:
        return rf"{self._base(node.args[0])}^{{\top}}"

    def _abs(self, node: Node) -> str:
        return f"|{self.of(node.args[0])}|"

    def _norm(self, node: Node) -> str:
        kind = f"_{{{latex_signs(node.text)}}}" if node.text else ""
        return rf"\| {self.of(node.args[0])} \|{kind}"

    def _function(self, node: Node) -> str:
        name = node.text
        if name in ("factorial", "pinv"):
            return self._base(node.args[0]) + ("^{+}" if name == "pinv" else "!")
        inside = [self.of(arg) for arg in node.args]
        if name == "sqrt":
            return rf"\sqrt{{{inside[0]}}}"
        if name == "choose":
            return rf"\binom{{{inside[0]}}}{{{inside[1]}}}"
        if name == "dot":
            return rf"\langle {', '.join(inside)} \rangle "
        is_taken = name.startswith("sigmoid") and "σ" in self._table.by_base
        command = _FUNCTIONS[name] if name in _FUNCTIONS and not is_taken else rf"\mathrm{{{name}}}"
        if name in ("E", "Var", "Cov"):
            return f"{command}[{', '.join(inside)}]"
        return command + self._bracket(", ".join(inside))

    def _condition(self, node: Node) -> str:
        if node == NOTHING:
            return r"\;\text{otherwise}"
        return rf"\;\text{{if}}\; {self._relation(node)}"

    def _big_sign(self, op: str) -> str:
        return rf"\{op}"

    def _body(self, node: Node) -> str:
        """Brackets show that every factor is inside a product sign."""
        return self._operand(node.args[0], (*_LOOSE, "times") if node.op == "prod" else _LOOSE)
