"""An instructor's Markdown, cut into headings, folds and text that both hosts set alike."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple
from urllib.parse import unquote

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

_IMAGE = re.compile(r"""(!\[[^\]]*\]\(|<img\b[^>]*?\bsrc=["'])([^)"'\n]+?)(?=\)|["']| ")""")
_FENCE = (
    r"^(?P<indent> *)(?P<fence>```+|~~~+) *(?P<language>[\w+-]*)[^`\n]*\n"
    r"(?P<code>.*?)^ *(?P=fence)"
)
_FORMULA = (
    r"\$\$(?P<display>.+?)\$\$|(?<!\\)\$(?P<inline>(?:[^$\n]|\n(?!\n))+)(?<!\\)\$(?!\d)"
    r"|(?P<bare>\\begin\{(?P<name>[a-z]+\*?)\}.*?\\end\{(?P=name)\})"
)
_SPECIAL = re.compile(rf"{_FENCE}|`[^`\n]+`|(?P<comment><!--.*?-->)|{_FORMULA}", re.M | re.S)
_STRUCTURE = re.compile(
    r"\$\$.+?\$\$|`[^`\n]+`"
    r"|^(?P<level>#{1,6}) +(?P<heading>[^\n]*?)[ #]*$"
    r"|(?:\A|(?<=\n\n))(?P<underlined>\w[^\n|]*)\n(?P<line>===+|---+) *$"
    r"|^(?:<center>)?<h(?P<tag_level>[1-6])\b[^>]*>(?P<tagged>.+?)</h(?P=tag_level)>(?:</center>)?"
    r"|<details\b[^>]*>\s*(?:<summary\b[^>]*>(?P<summary>.*?)</summary>)?(?P<folded>.*?)"
    r"(?:</details>|\Z)",
    re.M | re.S,
)
_BRACED = r"\{(?:[^{}]|" * 6 + r"[^{}]" + r")*\}" * 6
_DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|def|DeclareMathOperator)(?P<star>\*?)\s*\{?(?P<macro>\\[a-zA-Z]+)"
    rf"\}}?\s*(?:\[(?P<count>\d)\]|(?P<arguments>(?:#\d)*))\s*(?P<body>{_BRACED})"
)


class Html(str):
    """Text that is not to be read as Markdown."""


class Heading(NamedTuple):
    markdown: str
    level: int


class Fold(NamedTuple):
    """A `<details>` element."""

    summary: str
    markdown: str


class Reader:
    """Reads one notebook's texts in their order, because a macro holds for all later formulas."""

    def __init__(self) -> None:
        self._macros: dict[str, str] = {}

    def pieces(self, markdown: str) -> Iterator[str | Heading | Fold]:
        text, start = _SPECIAL.sub(self._prepared, markdown), 0
        for found in _STRUCTURE.finditer(text):
            piece: Heading | Fold
            if found["heading"]:
                piece = Heading(found["heading"], len(found["level"]))
            elif found["underlined"]:
                piece = Heading(found["underlined"], 1 if "=" in found["line"] else 2)
            elif found["tagged"]:
                words = re.sub("</?center>", "", found["tagged"]).split()
                piece = Heading(" ".join(words), int(found["tag_level"]))
            elif found["folded"] is not None:
                piece = Fold((found["summary"] or "").strip(), dedent(found["folded"]).strip())
            else:
                continue
            yield from (text[start : found.start()], piece)
            start = found.end()
        yield text[start:]

    def with_macros(self, markdown: str) -> str:
        """The whole text, in which each formula has the definitions that it needs."""
        return _SPECIAL.sub(lambda f: f[0] if f["fence"] else self._prepared(f), markdown)

    def _prepared(self, found: re.Match[str]) -> str:
        if found["fence"]:
            return found["indent"] + _code_html(dedent(found["code"]), found["language"])
        if found["comment"]:
            return ""
        written = found["display"] or found["inline"] or found["bare"] or ""
        latex = _DEFINITION.sub(self._define, written)
        # Neither host's typesetter can be relied on to have seen the formula with the definition.
        latex = self._definitions_for(latex) + latex
        if latex == written and not found["bare"]:
            return found[0]
        dollars = "$" if found["inline"] else "$$"
        return f"{dollars}{latex.strip()}{dollars}" if latex.strip() else ""

    def _define(self, found: re.Match[str]) -> str:
        macro, body = found["macro"], found["body"]
        counted = "".join(f"#{n + 1}" for n in range(int(found["count"] or 0)))
        if found["how"] == "DeclareMathOperator":
            body = rf"{{\operatorname{found['star']}{body}}}"
        self._macros[macro] = rf"\def{macro}{found['arguments'] or counted}{body}"
        return ""

    def _definitions_for(self, latex: str) -> str:
        needed: dict[str, str] = {}
        texts = [latex]
        for text in texts:
            for macro in re.findall(r"\\[a-zA-Z]+", text):
                if macro in self._macros and macro not in needed:
                    needed[macro] = self._macros[macro]
                    texts.append(needed[macro])
        return "".join(needed.values())


def latex_as_markdown(latex: str) -> str:
    """An output of `Math`, `Latex` or SymPy."""
    if alone := re.fullmatch(r"\$(?:\\displaystyle)?([^$]+)\$", latex.strip()):
        return f"$${alone[1].strip()}$$"
    text = re.sub(r"(?s)(?<!\\)\\\[(.+?)\\\]", r"$$\1$$", latex.strip())
    text = re.sub(r"(?s)\\\(\s*(.+?)\s*\\\)", r"$\1$", text)
    return f"$${text}$$" if text.startswith(r"\begin") and "$" not in text else text


def markdown_with_pictures(cell: Any, folder: Path) -> str:
    """A Markdown cell's text, with its attached and local pictures embedded in it."""

    def embed(image: re.Match[str]) -> str:
        name = unquote(image[2])
        attachment = cell.get("attachments", {}).get(name.removeprefix("attachment:"), {})
        for mime_type, data in attachment.items():
            return f"{image[1]}data:{mime_type};base64,{data}"
        mime_type = mimetypes.guess_type(name)[0] or ""
        if mime_type.startswith("image/") and ":" not in name and (folder / name).is_file():
            data = base64.b64encode((folder / name).read_bytes()).decode("ascii")
            return f"{image[1]}data:{mime_type};base64,{data}"
        return image[0]

    return _IMAGE.sub(embed, cell.source)


def _code_html(code: str, language: str) -> str:
    """On one line, with an element for each line of code, so that it can go on a further page."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = TextLexer()
    html = highlight(code, lexer, HtmlFormatter(nowrap=True))
    html = re.sub(r"[$`\\]", lambda sign: f"&#{ord(sign[0])};", html)
    return f"<pre>{''.join(f'<code>{line}</code>' for line in html.splitlines())}</pre>\n"
