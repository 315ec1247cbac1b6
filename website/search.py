"""What the search looks through: sections, the glossary's entries and demos.

Each result is a record with `kind`, `title`, `page` (the lesson's title), `href` and `text`.
`text` is a list, in which plain text and MathML take turns. `terms` are what the glossary says
that it defines, and `bold` are the terms in bold type. `browser/search-index.js` reads them.
"""

import gzip
import json
import re
from collections.abc import Iterator
from html import escape, unescape
from typing import Any
from urllib.parse import quote, unquote

from .contents import FORMULA_SHEET
from .prose import MATH, words_of

Record = dict[str, Any]

_GLOSSARY = "glossary"  # The stem of a notebook whose list items are definitions.
_ENTRY = re.compile(
    r"<li><strong>(?P<name>.*?)</strong>(?: \(also: (?P<also>.*?)\))?[.:] (?P<meaning>.*?)</li>"
)
_LAST_LINKS = re.compile(r'(?:,? <a href="[^"]*">[^<]*</a>)+$')
_BLOCK_END = re.compile(r"</(?:p|li|tr|t[dh]|summary|div|pre)>|<br\s*/?>")


def index(lessons: list[dict[str, Any]], is_course: bool) -> bytes:
    """Compressed here, because many hosts compress nothing."""
    sections = {
        record["href"]: record
        for lesson in lessons
        if not (is_course and lesson["stem"] == FORMULA_SHEET)  # It repeats the lessons.
        for record in _sections(lesson)
    }
    entries = [
        entry
        for lesson in lessons
        if lesson["stem"] == _GLOSSARY
        for entry in _entries(lesson, sections)
    ]
    demos = [record for lesson in lessons for record in _demos(lesson)]
    records = json.dumps([*sections.values(), *entries, *demos], ensure_ascii=False)
    return gzip.compress(records.encode(), mtime=0)


def _sections(lesson: dict[str, Any]) -> Iterator[Record]:
    # A notebook may have text before its first heading, or no heading at all.
    opening = re.split("<h[1-4] id=", "".join(html for _, html in lesson["cells"]))[0]
    if words_of(opening):
        yield _record("section", lesson["title"], lesson, "", opening)
    for section in lesson["sections"]:
        html = section["html"]
        if lesson["stem"] == _GLOSSARY and any(_definitions(html)):
            html = _ENTRY.sub("", html)
            if not words_of(html):
                continue
        bold = (words_of(term) for term in re.findall(r"<strong>(.*?)</strong>", html))
        record = _record("section", section["title"], lesson, section["id"], html)
        # Bold words with a full stop are a label, such as "Trap.", and not a term.
        yield record | {"bold": [term for term in bold if not term.endswith((".", ":", "?"))]}


def _entries(glossary: dict[str, Any], sections: dict[str, Record]) -> Iterator[Record]:
    """Each entry leads to the section that teaches it. Those sections are given its names."""
    for section in glossary["sections"]:
        for entry in _definitions(section["html"]):
            name, also = words_of(entry["name"]), words_of(entry["also"] or "")
            names = [name, *filter(None, also.split(", "))]
            links = re.findall(r'<a href="([^"#]*)#([^"]*)"', entry["meaning"])
            hrefs = (f"lessons/{page}#{quote(unquote(unescape(anchor)))}" for page, anchor in links)
            teachers = [sections[href] for href in hrefs if href in sections]
            meaning = _LAST_LINKS.sub("", entry["meaning"]) if teachers else entry["meaning"]
            record = _record("glossary", name, glossary, section["id"], meaning) | {"terms": names}
            if teachers:
                teachers[0].setdefault("terms", []).extend(names)
                record |= {"href": teachers[0]["href"], "page": teachers[0]["page"]}
            for later in teachers[1:]:
                later.setdefault("bold", []).extend(names)
            yield record


def _definitions(html: str) -> Iterator[re.Match[str]]:
    return (entry for entry in _ENTRY.finditer(html) if not entry["meaning"].startswith("see <em>"))


def _demos(lesson: dict[str, Any]) -> Iterator[Record]:
    for demo in lesson["demos"]:
        yield _record("demo", demo["title"], lesson, demo["name"], escape(demo["question"]))


def _record(kind: str, title: str, lesson: dict[str, Any], anchor: str, html: str) -> Record:
    href = f"{lesson['href']}#{quote(anchor)}" if anchor else lesson["href"]
    return {
        "kind": kind,
        "title": title,
        "page": lesson["title"],
        "href": href,
        "text": _text(html),
    }


def _text(html: str) -> list[str]:
    html = re.sub(r"<(script|style)\b.*?</\1>|<!--.*?-->", "", html, flags=re.DOTALL)
    # A snippet is a few lines high, so it has every formula in the inline style.
    html = re.sub(r"<math display[^>]*>", "<math>", html)
    html = re.sub(r"</(?:math|span)>(?=(?:<span>)*<math>)", r"\g<0> ", html)
    html = _BLOCK_END.sub(" ", re.sub(r"</t[dh]>(?!\s*</tr>)", " ·", html).replace("</tr>", ";"))
    parts = re.split(f"({MATH.pattern})", html, flags=re.DOTALL)
    parts[::2] = [unescape(re.sub(r"\s+", " ", re.sub("<[^>]*>", "", part))) for part in parts[::2]]
    return parts
