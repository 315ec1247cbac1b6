"""Markdown as HTML in which Jupyter's MathJax finds the formulas, and nothing else."""

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath, MathInlineParser

_DOLLAR = "<span>$</span>"  # MathJax looks for a formula's end only within one element.
# As on the website, no formula starts at a price in "from $5 to $6" or in "$5, so $x$".
_FORMULA = r"(?<![$\\])\$(?!\d[^$]*\s\$[\w\\])(?P<math_inline_tex>(?:\\[\s\S]|[^\\$])+)\$(?!\d)"


class _Parser(MathInlineParser):
    SPECIFICATION = MathInlineParser.SPECIFICATION | {"inline_math_tex": _FORMULA}


class _Renderer(IPythonRenderer):
    def text(self, text: str) -> str:
        return super().text(text).replace("$", _DOLLAR)


def html_of(markdown: str) -> str:
    reader = MarkdownWithMath(_Renderer(escape=False), inline=_Parser(hard_wrap=False))
    # Jupyter also takes a dollar sign after two backslashes as plain text.
    return reader.render(markdown).replace(f"\\{_DOLLAR}", _DOLLAR)
