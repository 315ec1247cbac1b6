"""A notebook's text as HTML: Markdown, links between pages, and headings."""

import re
import sys
from collections.abc import Collection, Iterable
from html import escape, unescape
from typing import Any
from urllib.parse import quote, unquote

from mlreview_helpers.lecture.slides import number_repeats

from .formula_text import formula_text
from .parts import node

_HEADING = re.compile(r"<h([1-4])>(.*?)</h\1>", re.DOTALL)
_FORMULA_IN_HEADING = re.compile(r'<span data-anchor="([^"]*)">')
MATH = re.compile(r"<math\b.*?</math>", re.DOTALL)
_NOTEBOOK_LINK = re.compile(r'<a href="(?![a-z]+:)(?:[^"#]*/)?([^"#/]+)\.ipynb(#[^"]*)?">(.*?)</a>')


def rendered(texts: Iterable[str]) -> dict[str, str]:
    """HTML for each Markdown text. They go together, since starting Node takes a while."""
    texts = list(dict.fromkeys(texts))
    pages = dict(zip(texts, map(_with_named_headers, node("markdown", texts)), strict=True))
    for error in re.findall(r'class="formula-error" title="([^"]*)"', "".join(pages.values())):
        print(f"A formula cannot be typeset: {unescape(error)}", file=sys.stderr)
    return pages


def _with_named_headers(html: str) -> str:
    """A screen reader names a cell by its header's text, so each header must have some."""

    def named(header: re.Match[str]) -> str:
        return f'{header[1]}<math aria-label="{escape(words_of(header[2]))}"{header[2][5:]}'

    html = re.sub(r"<th\b([^>]*)></th>", r"<td\1></td>", html)
    return re.sub(r"(<th\b[^>]*>(?:<span[^>]*>)?)(<math.*?</math>)", named, html)


def relinked(html: str, stems: Collection[str], folder: str = "") -> str:
    """A link to a notebook leads to its page. If it has none, only its words stay."""

    def link(found: re.Match[str]) -> str:
        stem, anchor, words = unquote(found[1]), found[2] or "", found[3]
        return (
            f'<a href="{folder}{quote(stem)}.html{anchor}">{words}</a>' if stem in stems else words
        )

    return _NOTEBOOK_LINK.sub(link, html)


def with_anchors(blocks: list[str]) -> tuple[list[str], list[dict[str, Any]]]:
    """Headings get the ids that Jupyter gives them. Also returns each section, with its HTML."""
    parts = _HEADING.split("".join(blocks))[1:]
    titles = [words_of(title) for title in parts[1::3]]
    ids = number_repeats([_anchor(title) for title in parts[1::3]])
    sections = [
        {"level": int(level), "title": title, "id": anchor, "html": body}
        for level, title, anchor, body in zip(parts[::3], titles, ids, parts[2::3], strict=True)
    ]
    unused = iter(ids)
    anchored = [
        _HEADING.sub(lambda h: f'<h{h[1]} id="{next(unused)}">{h[2]}</h{h[1]}>', block)
        for block in blocks
    ]
    return anchored, sections


def words_of(html: str) -> str:
    """Plain text, with formulas written on one line."""
    html = MATH.sub(lambda math: escape(formula_text(math[0])), html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def _anchor(heading: str) -> str:
    words = words_of(MATH.sub("", _FORMULA_IN_HEADING.sub(r"\1", heading)))
    return re.sub(r'[\s"<>&]+', "-", words)
