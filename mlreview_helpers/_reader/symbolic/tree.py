"""A formula as a tree."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple


class Node(NamedTuple):
    """What `text` and `args` hold depends on `op`:

    number, index                the digits or the letter
    symbol, unknown              the name; its subscripts
    identity, ones               the size, if it was given
    constant, const              e or π; a term that is left out
    add, negative, divide, power, transpose, abs, delta
    entry                        a formula and its subscripts, as in (Xw)_n
    times                        the sign, or a space
    relation                     the signs of a remark such as λ > 0; its sides
    function, norm, compare      the name, the kind of norm or the sign; the arguments
    sum, prod                    the index; the body, the `limit` and a condition
    stack                        the same, for the vector of the body's values
    limit                        the size; the first value of the index, and 1 if it ends one short
    cases                        values, each followed by its condition
    call                         the separators; a name and its arguments, as in p(y | x)
    operator                     ∂, ∇, ' or argmin; its subscript, its power and its operand
    """

    op: str
    text: str = ""
    args: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.args[::-1]

    def with_args(self, *args: "Node") -> "Node":
        return Node(self.op, self.text, args)

    def mapped(self, change: Callable[..., "Node"], *context: Any) -> "Node":
        """With `change(arg, *context)` in place of each of its arguments."""
        if not self.args:
            return self
        args = tuple([change(arg, *context) for arg in self.args])
        return self if args == self.args else Node(self.op, self.text, args)


NOTHING = Node("nothing")
CONST = Node("const")
DOTS = Node("unknown", "…")
ZERO, ONE, TWO = (Node("number", digit) for digit in "012")
MINUS_ONE = Node("negative", "", (ONE,))
BIG_OPERATORS = ("sum", "prod", "stack")


def apply(op: str, *args: Node) -> Node:
    return Node(op, "", args)


def free_indices(node: Node) -> tuple[str, ...]:
    """The indices that no sum or product runs over, in the order in which they appear."""
    if node.op == "index":
        return (node.text,)
    found: tuple[str, ...] = ()
    for arg in node.args:
        found += free_indices(arg)
    if found and node.op in BIG_OPERATORS:
        found = tuple(index for index in found if index != node.text)
    return tuple(dict.fromkeys(found)) if len(found) > 1 else found


def has_value(node: Node) -> bool:
    """False for what only names a quantity, such as ∇J or p(y | x)."""
    if node.op in ("unknown", "call", "operator"):
        return False
    return not node.args or all(map(has_value, node.args))


def height(node: Node) -> int:
    level, count = [node], 0
    while level:
        level = [arg for parent in level for arg in parent.args]
        count += 1
    return count


def factors(node: Node) -> list[Node]:
    """What a product multiplies, without its sign."""
    if node.op in ("times", "negative"):
        return [factor for arg in node.args for factor in factors(arg)]
    return [node]


def canonical(node: Node, bound: tuple[str, ...] = ()) -> Node:
    """The same for formulas that differ only in their index letters or the order of their terms."""
    if node.op == "index" and node.text in bound:
        return Node("index", str(bound.index(node.text)))
    if node.op in BIG_OPERATORS:
        body, limit, condition = (canonical(arg, (node.text, *bound)) for arg in node.args)
        return apply(node.op, body, *limit.args, condition)
    if node.op not in ("add", "times"):
        return node.mapped(canonical, bound)
    flat: list[Node] = []
    for arg in node.args:
        part = canonical(arg, bound)
        flat += part.args if part.op == node.op else [part]
    return apply(node.op, *(sorted(flat) if node.op == "add" else flat))
