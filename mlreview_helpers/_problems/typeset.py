"""Markdown as HTML. Formulas become MathML, which browsers set with no script and no network."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import unescape
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import mistune
from latex2mathml.converter import convert_to_element
from mistune.plugins.table import render_table_cell

_PLUGINS = ["table", "math"]
_FUNCTIONS = {"ln", "log", "exp", "arg", "min", "max", "det"}
_BREAKS_AFTER = set("=≈≤≥<>∝←+−,")
_WITH_SCRIPTS = ("msub", "msup", "msubsup")
_DOLLARS = re.compile(r"(?s)`[^`]*`|\\\$|\$\$.*?\$\$|\$(?P<latex>(?:[^$\\\n]|\\.)+?)\$(?!\d)")
_WIDEST = 20  # characters in a piece of a formula
_THIN_SPACE = "0.17em"


def typeset(markdown: str) -> str:
    # A full stop joins its formula, or a line could break between them.
    return re.sub(
        r"</math></span>([.,;:?])", r"</math>\1</span>", str(_markdown(_trimmed(markdown)))
    )


def _trimmed(markdown: str) -> str:
    """Jupyter takes "$ x = 1 $" for a formula, but this parser allows no space at its start."""

    def trim(found: re.Match[str]) -> str:
        is_formula = found["latex"] and re.search(r"[\\=^_]|^ +\w+ +$", found["latex"])
        return f"${found['latex'].lstrip()}$" if is_formula else found[0]

    return _DOLLARS.sub(trim, markdown) if "$ " in markdown else markdown


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, latex: str) -> str:
        return typeset_formula(latex)

    def block_math(self, latex: str) -> str:
        return f'<p style="text-align: center">{typeset_formula(latex)}</p>'

    def table_cell(self, text: str, align: str | None = None, head: bool = False) -> str:
        """A first row often holds data, or an empty corner. Only a cell with words is a header."""
        has_words = re.search(r"[^\W\d]", re.sub(r"<math>.*?</math>|<[^>]*>", "", text))
        return render_table_cell(self, text, align, head and bool(has_words))


_markdown = mistune.create_markdown(renderer=_Renderer(), plugins=_PLUGINS)
_parser = mistune.create_markdown(renderer=None, plugins=_PLUGINS)


def parsed(markdown: str) -> Any:
    """The tokens that `typeset` renders, for writing another format."""
    return _parser(_trimmed(markdown))


@lru_cache(maxsize=2048)
def typeset_formula(latex: str) -> str:
    """A browser breaks no line within a formula, so each piece is a formula of its own."""
    row = _converted(latex)
    for parent in row.iter():
        _space_as_tex_does(list(parent))
    *others, last = map(_as_mathml, _between_breaks(row))
    return f'{"".join(others)}<span style="white-space: nowrap">{last}</span>'


def _converted(latex: str) -> Element:
    # Notebooks often have these environments, which the converter does not know.
    known = re.sub(r"\\(begin|end)\{equation\*?\}", "", latex).replace("{aligned}", "{split}")
    try:
        [row] = convert_to_element(known)
    except Exception as error:  # Its errors have no common base.
        raise ValueError(f"The formula ${latex}$ is not valid: {type(error).__name__}.") from None
    for element in row.iter():
        element.text = element.text and unescape(element.text)
    return row


def _as_mathml(piece: list[Element]) -> str:
    formula = Element("math")
    formula.extend(piece)
    return ElementTree.tostring(formula, encoding="unicode")


def _space_as_tex_does(siblings: list[Element]) -> None:
    previous = ""
    for element, following in zip(siblings, [*siblings[1:], None], strict=False):
        text = (element.text or "").removeprefix("\\")
        is_sign = text == "−" and previous in ("(", ",", "=")
        if element.tag not in ("mtext", "mspace"):
            previous = text
        if text in _FUNCTIONS and element.tag in ("mi", "mo"):
            bracket = following is not None and "".join(following.itertext()).startswith("(")
            element.tag, element.text = "mo", text
            element.attrib |= {"lspace": _THIN_SPACE, "rspace": "0" if bracket else _THIN_SPACE}
        elif (is_sign or text in ("/", "|", "‖")) and element.tag == "mo":
            element.attrib |= {"lspace": "0", "rspace": "0", "stretchy": "false"}


def _between_breaks(row: Iterable[Element], stage: int = 0) -> Iterator[list[Element]]:
    """A line may break after a relation, a sign or a comma that is in no bracket.

    Only a piece that is too wide for a phone may also break after a bracket, at stage 1. If that
    is not enough, each later stage lets it break one bracket deeper.
    """
    for piece in _split(row, stage):
        if stage < 4 and sum(len("".join(element.itertext())) for element in piece) > _WIDEST:
            yield from _between_breaks(_without_groups(piece), stage + 1)
        else:
            yield piece


def _split(row: Iterable[Element], stage: int) -> Iterator[list[Element]]:
    piece: list[Element] = []
    depth, deepest = 0, max(stage - 1, 0)
    for element in row:
        piece.append(element)
        base = element[0] if element.tag in _WITH_SCRIPTS else element  # as in (a + b)²
        sign = (base.text or "") if base.tag == "mo" else ""
        depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(sign, 0)
        ends_a_factor = stage > 0 and depth == 0 and sign in (")", "]")
        if len(piece) > 1 and (ends_a_factor or (depth <= deepest and sign in _BREAKS_AFTER)):
            yield piece
            piece = []
    if piece:
        yield piece


def _without_groups(piece: Iterable[Element]) -> Iterator[Element]:
    """Brackets get a fixed size, since the two of a pair may end up in different pieces."""
    for element in piece:
        for child in element if element.tag == "mrow" else [element]:
            if child.tag == "mo" and child.text in ("(", ")", "[", "]"):
                child.set("stretchy", "false")
            yield child
