"""Rewrite a cell's arithmetic into calls of `integers.py`. Line numbers stay as they are."""

import ast
import builtins
import operator

from . import integers

_OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.LShift: "lshift",
}
_CALLERS = ("map", "reduce", "apply_along_axis")  # They call their first argument.
# No variable can have such a name. As builtins, they are not among the student's globals either.
_HELPERS = {"<function>": integers.wide_function, "<target>": integers.checked_target}
for _name in _OPERATORS.values():
    _operate, _in_place = getattr(operator, _name), getattr(operator, f"i{_name}")
    _HELPERS[f"<{_name}>"] = integers.wide_operator(_operate)
    _HELPERS[f"<i{_name}>"] = integers.wide_in_place(_operate, _in_place)


def with_wide_integers(tree: ast.Module) -> ast.Module:
    vars(builtins).update(_HELPERS)
    return ast.fix_missing_locations(_Rewriter().visit(tree))


class _Rewriter(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        constants = [side.value for side in (node.left, node.right) if type(side) is ast.Constant]
        stays = len(constants) == 2 or any(isinstance(value, float | str) for value in constants)
        if stays or type(node.op) not in _OPERATORS:
            return node
        return _call(_OPERATORS[type(node.op)], node.left, node.right, at=node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if _last_name(node.func) in _CALLERS and node.args:
            node.args[0] = _wide_function(node.args[0])
        node.func = _wide_function(node.func)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        for target in node.targets:
            if isinstance(target, ast.Subscript):
                target.value = _call("target", target.value, at=target)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """`a[i] += b` becomes `a[i] = iadd(a[i], b)`, in which `a` and `i` are evaluated once."""
        self.generic_visit(node)
        if type(node.op) not in _OPERATORS:
            return [node]
        statements: list[ast.stmt] = []

        def evaluated(name: str, value: ast.expr) -> ast.Name:
            statements.append(ast.Assign([ast.Name(name, ast.Store())], value))
            return ast.Name(name, ast.Load())

        read: ast.expr
        written: ast.expr
        match node.target:
            case ast.Name(id=name):
                read, written = ast.Name(name, ast.Load()), node.target
            case ast.Attribute(value=value, attr=name):
                owner = evaluated("<owner>", value)
                read = ast.Attribute(owner, name, ast.Load())
                written = ast.Attribute(owner, name, ast.Store())
            case ast.Subscript(value=value, slice=index):
                owner, key = evaluated("<owner>", value), evaluated("<key>", index)
                read = ast.Subscript(owner, key, ast.Load())
                written = ast.Subscript(_call("target", owner, at=node), key, ast.Store())
        result = _call(f"i{_OPERATORS[type(node.op)]}", read, node.value, at=node)
        statements.append(ast.Assign([written], result))
        return [ast.copy_location(statement, node) for statement in statements]

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.pattern:
        """A pattern such as `-1 + 2j` must stay a literal."""
        return node


def _last_name(node: ast.expr) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")


def _wide_function(node: ast.expr) -> ast.expr:
    return _call("function", node, at=node) if _last_name(node) in integers.FUNCTION_NAMES else node


def _call(helper: str, *arguments: ast.expr, at: ast.AST) -> ast.expr:
    call = ast.Call(ast.Name(f"<{helper}>", ast.Load()), list(arguments), [])
    return ast.copy_location(call, at)
