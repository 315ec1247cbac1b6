"""MathML as one line of plain text, for titles and lists of contents."""

import re
from html.parser import HTMLParser

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("0123456789−⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ")
_ACCENTS = {
    "ˆ": "\u0302",
    "^": "\u0302",
    "~": "\u0303",
    "˜": "\u0303",
    "¯": "\u0304",
    "˙": "\u0307",
}
_SPACED = set("=≠≈∼∝<>≤≥∈←→⟹+−±×⋅∥|")


def formula_text(mathml: str) -> str:
    reader = _Reader()
    reader.feed(mathml)
    return "".join(reader.open[0][1]).replace("\u2061", "")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        # Each open element: its attributes, and the texts of its children so far.
        self.open: list[tuple[dict[str, str | None], list[str]]] = [({}, [])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open.append((dict(attrs), []))

    def handle_data(self, data: str) -> None:
        if data.strip(" \n\t"):
            self.open[-1][1].append(data)

    def handle_endtag(self, tag: str) -> None:
        if len(self.open) > 1:
            attributes, parts = self.open.pop()
            self.open[-1][1].append(_text(tag, attributes, parts))


def _text(tag: str, attributes: dict[str, str | None], parts: list[str]) -> str:
    match tag, parts:
        case "mo", [sign] if sign in _SPACED and attributes.get("form") in (None, "infix"):
            return f" {sign} "
        case "mo", [","]:
            return ", "
        case "mspace", _:
            return " " if attributes else ""
        case "mfrac", [top, bottom] if "linethickness" in attributes:
            return f"{top} choose {bottom}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)})"
        case "mover", [base, accent] if accent in _ACCENTS:
            return base + _ACCENTS[accent]
        case "msub" | "munder", [base, below]:
            return base + _subscript(below)
        case "msup" | "mover", [base, above]:
            return base + _superscript(above)
        case "msubsup" | "munderover", [base, below, above]:
            return base + _subscript(below) + _superscript(above)
        case "mtr", _:
            return " ".join(parts)
        case "mtable", _:
            return "; ".join(parts)
    return "".join(parts)


def _subscript(text: str) -> str:
    return text.translate(_LOWERED) if text.isdecimal() else f"_{_grouped(text)}"


def _superscript(text: str) -> str:
    return text.translate(_RAISED) if re.fullmatch(r"−?\d+|⊤|′+", text) else f"^{_grouped(text)}"


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r".|[\d.]+|[A-Za-z]+|\w[₀-₉⁰¹²³⁴-⁹]+", text) else f"({text})"
