"""A formula as a tree, which can be worked out and written back."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace


def _choose(n: float, k: float) -> float:
    if not (n.is_integer() and k.is_integer()):
        raise ValueError
    if n > 1000:
        raise OverflowError
    return float(math.comb(int(n), int(k)))


# C is the "+ C" of a log-likelihood. Its value is arbitrary, and only has to be no special one.
CONSTANTS = {"e": math.e, "π": math.pi, "∞": math.inf, "C": 1.2345}
FUNCTIONS: dict[str, Callable[..., float]] = {
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "abs": abs,
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)) if z > 0 else math.exp(z) / (1 + math.exp(z)),
    "choose": _choose,
}
# All of them work on floats, so none can take long: 9^9^9 overflows at once.
_OPERATIONS: dict[str, Callable[..., float]] = {
    **FUNCTIONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "negative": operator.neg,
    "%": lambda x: x / 100,
    "!": lambda n: math.gamma(n + 1),
}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 2, "^": 4, "%": 5, "!": 5}
_HIGHEST = 6


class Unreadable(ValueError):
    """The text is no answer, right or wrong. The message says why."""


@dataclass(eq=False, slots=True)
class Expression:
    """An operation on `operands`, a "list" of them, or with none a number or a variable."""

    name: str
    operands: tuple["Expression", ...] = ()
    number: float | None = None
    last_digit: float = 0.0  # the place value of a typed number's last digit: 0.01 for 0.25

    def __call__(self, /, **variables: float) -> float:
        """The value. It is NaN where there is none, as for ln(0) or 1/0."""
        return self._value(variables)

    def _value(self, variables: dict[str, float]) -> float:
        if not self.operands:
            value = float(variables[self.name]) if self.number is None else self.number
        else:
            values = [operand._value(variables) for operand in self.operands]
            if any(map(math.isnan, values)):
                return math.nan
            try:
                value = _OPERATIONS[self.name](*values)
            except OverflowError:
                value = math.inf
            except (ValueError, ZeroDivisionError):
                return math.nan
        if math.isinf(value) and self.name not in ("∞", "negative"):
            raise Unreadable("That is too large to work out.")
        # Below this a float loses digits, which the log of a likelihood would show.
        return 0.0 if self.name in ("^", "exp") and abs(value) < 1e-290 else value

    def walk(self) -> Iterator["Expression"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def shifted(self, leaf: "Expression", change: float) -> "Expression":
        """The same formula, with one of its numbers changed."""
        if self is leaf:
            return replace(self, number=self() + change)
        return replace(self, operands=tuple(part.shifted(leaf, change) for part in self.operands))

    def entries(self) -> list["Expression"]:
        """An expression for each entry, row by row: (3, 5)/8 gives 3/8 and 5/8."""
        columns = [operand.entries() for operand in self.operands]
        if self.name == "list":
            return [entry for column in columns for entry in column]
        match self.name, [len(column) for column in columns]:
            case _, [] | [1] | [1, 1]:
                return [self]
            case ("*" | "/", [size, 1]) | ("*", [1, size]) | ("negative" | "%", [size]):
                pass
            case "+" | "-", [size, other] if size == other:
                pass
            case _:
                raise Unreadable(
                    "A list in brackets can be added to a list of the same length, or multiplied "
                    "or divided by one number. Work out anything else yourself."
                )
        rows = zip(*(column * (size // len(column)) for column in columns), strict=True)
        return [Expression(self.name, row) for row in rows]

    def __str__(self) -> str:
        """With every product marked, and brackets wherever the order could be doubted."""
        match self.name, self.operands:
            case _, ():
                return self.name.replace("-", "−")
            case "negative", (only,):
                return f"−{only._bracketed(3)}"
            case "%" | "!", (only,):
                return only._bracketed(_HIGHEST) + self.name
            case "+" | "-", (left, right):
                return f"{left} {self.name.replace('-', '−')} {right._bracketed(2, signed=False)}"
            case "*" | "/", (left, right):
                sign = self.name.replace("*", "·")
                return left._bracketed(3 if left.name == "/" else 2) + sign + right._bracketed(3)
            case "^", (left, right):
                return f"{left._bracketed(_PRECEDENCE['^'] + 1)}^{right._bracketed(_HIGHEST)}"
        return f"{self.name.removeprefix('list')}({', '.join(map(str, self.operands))})"

    def _bracketed(self, precedence: int, signed: bool = True) -> str:
        """In brackets if its precedence is lower than this, or it has a sign and may not."""
        loose = self.operands and _PRECEDENCE.get(self.name, _HIGHEST) < precedence
        text = str(self)
        return f"({text})" if loose or (not signed and text.startswith("−")) else text
