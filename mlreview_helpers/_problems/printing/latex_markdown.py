"""Markdown as LaTeX. It is read as `typeset` reads it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..typeset import parsed
from .latex_text import formula, text

Token = dict[str, Any]
_COMMANDS = {"strong": "textbf", "emphasis": "emph"}
_OWN_DISPLAY = re.compile(r"\\begin\{(align|equation|gather|multline|eqnarray)\*?\}")
_WIDEST_TABLE = 80  # characters
_NARROW_COLUMN = 12


def markdown(source: str, wraps_tables: bool = False) -> str:
    """A table's cells wrap if it is too wide for the page, or if `wraps_tables` is set."""
    return _blocks(parsed(source), wraps_tables)


def listed(environment: str, items: Iterable[str], option: str = "") -> str:
    lines = "".join(f"  \\item {_guarded(item)}\n" for item in items)
    return f"\\begin{{{environment}}}{option}\n{lines}\\end{{{environment}}}"


def _blocks(tokens: Iterable[Token], wraps_tables: bool) -> str:
    return "\n\n".join(filter(None, (_block(token, wraps_tables) for token in tokens)))


def _block(token: Token, wraps_tables: bool) -> str:
    children = token.get("children", [])
    match token["type"]:
        case "heading":
            command = "subsection" if token["attrs"]["level"] <= 2 else "subsubsection"
            return rf"\{command}*{{{_inline(children)}}}"
        case "list":
            items = (_blocks(item["children"], wraps_tables) for item in children)
            start = token["attrs"].get("start", 1)
            counter = rf"\setcounter{{enumi}}{{{start - 1}}}" if start != 1 else ""
            return listed("enumerate" if token["attrs"]["ordered"] else "itemize", items, counter)
        case "table":
            head, body = children
            rows = [head["children"], *(row["children"] for row in body["children"])]
            return _table(rows, wraps_tables)
        case "block_quote":
            return f"\\begin{{quote}}\n{_blocks(children, wraps_tables)}\n\\end{{quote}}"
        case "block_code":
            lines = token["raw"].expandtabs(4).rstrip().splitlines()
            return "\\\\\n".join(_code(line.replace(" ", "\u00a0")) for line in lines)
        case "thematic_break":
            return r"\hrulefill"
    return _inline(children or [token])


def _inline(tokens: Iterable[Token]) -> str:
    return "".join(map(_span, tokens))


def _span(token: Token) -> str:
    raw, inner = token.get("raw", ""), _inline(token.get("children", []))
    match token["type"]:
        case "inline_math":
            return f"${formula(raw)}$"
        case "block_math":
            return formula(raw) if _OWN_DISPLAY.match(raw.strip()) else rf"\[ {formula(raw)} \]"
        case "codespan":
            return _code(raw)
        case "strong" | "emphasis":
            return rf"\{_COMMANDS[token['type']]}{{{inner}}}"
        case "softbreak":
            return "\n"
        case "linebreak":
            return "\\newline\n"
        case "image":
            return rf"\missingpicture{{{inner}}}"
    return inner or text(raw)


def _code(code: str) -> str:
    return rf"\texttt{{{text(code)}}}"


def _table(rows: Sequence[Sequence[Token]], wraps: bool) -> str:
    cells = [[_inline(cell["children"]) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=False)]
    lines = "".join(f"  {_guarded(' & '.join(row))} \\\\ \\hline\n" for row in cells)
    if not wraps and sum(widths) + 3 * len(widths) <= _WIDEST_TABLE:
        return f"\\begin{{tabular}}{{|{'c|' * len(widths)}}} \\hline\n{lines}\\end{{tabular}}"
    narrow = min(_NARROW_COLUMN, max(widths) - 1)
    columns = "".join("l" if width <= narrow else "L" for width in widths)
    return f"\\begin{{tabularx}}{{\\linewidth}}{{{columns}}} \\hline\n{lines}\\end{{tabularx}}"


def _width(latex: str) -> int:
    """About how many characters it prints."""
    return len(re.sub(r"[${}^_]", "", re.sub(r"\\[a-zA-Z]+", "x", latex)))


def _guarded(latex: str) -> str:
    """The command before it would take a bracket as its option."""
    return "{}" + latex if latex.startswith("[") else latex
