"""Mistakes in one call, such as the wrong axis. One is named if editing it mends the answer."""

import ast
import inspect
import linecache
from collections.abc import Iterator
from types import FunctionType

from .evidence import Evidence
from .isolation import Notebook
from .trial import Function

REDUCTIONS = {"sum", "mean", "max", "min", "std", "var", "argmax", "argmin", "norm"}
CONFUSED = {"sum": "mean", "max": "min", "argmax": "argmin", "std": "var", "maximum": "minimum"}
CONFUSED |= {"log": "log2"}
CONFUSED |= {second: first for first, second in CONFUSED.items()}


def wrong_call(evidence: Evidence) -> str:
    tree = _source(evidence.answer)
    if tree is None:
        return ""
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        written = ast.unparse(call)
        for advice in _edits(call):
            if evidence.mended_by(_compiled(tree, evidence.answer)):
                return f"Look at {written}: {advice}"
    return ""


def _edits(call: ast.Call) -> Iterator[str]:
    """Change the call in place, one way at a time, and leave it as it was."""
    if not isinstance(call.func, ast.Attribute):
        return
    name, arguments, keywords = call.func.attr, call.args, call.keywords
    if name in CONFUSED:
        call.func.attr = CONFUSED[name]
        yield f"it takes the {name} where the {CONFUSED[name]} is wanted."
        call.func.attr = name
    if name in REDUCTIONS:
        keep = ast.keyword("keepdims", ast.Constant(True))
        kept = [] if any(one.arg == "keepdims" for one in keywords) else [keep]
        call.keywords = keywords + kept
        yield "without keepdims=True, its result lines up with the wrong axis."
        call.args = [one for one in arguments if not isinstance(one, ast.Constant)]
        others = [one for one in keywords if one.arg != "axis"]
        for extra, also in ([], ""), (kept, ", and keepdims=True"):
            for axis in 0, 1:
                call.keywords = [*others, ast.keyword("axis", ast.Constant(axis)), *extra]
                yield f"it needs axis={axis}{also}."
        call.args, call.keywords = arguments, keywords


def _source(answer: Function) -> ast.FunctionDef | ast.Lambda | None:
    if not inspect.isfunction(answer) or answer.__closure__:
        return None
    try:
        cell = ast.parse("".join(linecache.getlines(answer.__code__.co_filename)))
    except SyntaxError:
        return None
    found = [
        node
        for node in ast.walk(cell)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and node.lineno == answer.__code__.co_firstlineno
        and getattr(node, "name", "<lambda>") == answer.__code__.co_name
    ]
    return found[0] if len(found) == 1 else None


def _compiled(tree: ast.FunctionDef | ast.Lambda, answer: Function) -> Function:
    statement = ast.Expr(tree) if isinstance(tree, ast.Lambda) else tree
    module = compile(ast.fix_missing_locations(ast.Module([statement], [])), "<edited>", "exec")
    code = [one for one in module.co_consts if inspect.iscode(one)][-1]
    return Notebook(FunctionType(code, answer.__globals__, None, answer.__defaults__)).answer
