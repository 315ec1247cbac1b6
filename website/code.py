"""Code and printed text as HTML that wraps on a narrow screen and keeps its shape."""

import re
from collections.abc import Iterable

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .parts import node

# Names, operators and punctuation get no colour, and their spans would be most of the bytes.
_UNCOLOURED = re.compile(r'<span class="(?:n|nb|nc|ne|nn|bp|o|p|w)">([^<]*)</span>')
_INDENTATION = re.compile(r"(<span [^>]*>)?([ \t]+)")
# As in `browser/editor.js`, which must wrap a line at the same places.
_LONG_CALL = re.compile(r"[\w.]{12}(?:</span>)?\((?!\))", re.ASCII)


def highlighted(code: str) -> str:
    """A `pre` element, with the lines that `browser/lines.js` would make, and colours."""
    html = highlight(code + "\n", PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    html = _LONG_CALL.sub(r"\g<0><wbr>", _UNCOLOURED.sub(r"\1", html))
    lines = re.split(r"(?<=\n)", html.removesuffix("\n"))
    return f'<pre class="lines">{"".join(map(_line, lines))}</pre>'


def printed(texts: Iterable[str]) -> dict[str, str]:
    """A `pre` element for each text. They go together, since starting Node takes a while."""
    texts = list(dict.fromkeys(texts))
    return dict(zip(texts, node("printed", texts), strict=True))


def _line(html: str) -> str:
    found = _INDENTATION.match(html)
    if not found:
        return f"<span>{html}</span>"
    indent = len(found[2].replace("\t", "    "))
    indentation = f'<span class="indentation">{found[2]}</span>'
    rest = (found[1] or "") + html[found.end() :]
    return f'<span style="--indent:{indent}">{indentation}{rest}</span>'
