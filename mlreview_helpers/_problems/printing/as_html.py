"""Worksheets and the formula sheet as HTML."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ..._numerics.wording import counted
from ..._reader import letter_of
from ..parts.part import Part
from ..problem import Problem
from ..typeset import typeset, typeset_formula
from . import formula_sheet
from .answer_areas import answer_area
from .files import Output, html_page, resource
from .worksheets import Document, rules, title_sentence

_NO_SCRIPT = (
    "<noscript><p><strong>Allow JavaScript before you print. Without it, some pages do not show "
    "their version, and two versions may share a sheet.</strong></p></noscript>"
)


def of_documents(documents: Iterable[Document]) -> Output:
    return _output({f"{document.stem}.html": _document(document) for document in documents})


def of_formulas(summaries: Iterable[str], course: str) -> Output:
    title, texts = formula_sheet.title(course), "".join(map(typeset, summaries))
    body = f'<article class="formulas"><h1>{escape(title)}</h1>{texts}</article>'
    return _output({f"{formula_sheet.STEM}.html": _page(title, body)})


def _output(pages: dict[str, str]) -> Output:
    advice = "Open in a browser, and print:"
    if any(re.search('<img src="(?!data:)', page) for page in pages.values()):
        advice = f"Pictures in your Markdown are not copied. Check that they show.\n{advice}"
    return Output({name: page.encode() for name, page in pages.items()}, advice)


def _page(title: str, body: str) -> str:
    return html_page(title, resource("paper.css"), body)


def _document(document: Document) -> str:
    versions = "".join(
        html
        for name, problems in document.named_versions()
        for html in _version(document, name, problems)
    )
    script = f'<script type="module">\n{resource("pages.js")}</script>'
    return _page(document.name, f"{script}{_NO_SCRIPT}<main>{versions}</main>")


def _version(document: Document, name: str, problems: Sequence[Problem]) -> Iterator[str]:
    yield f'<article><div class="running"><span>{escape(document.page_heading)}</span>'
    yield f"<strong>{name}</strong></div><header><h1>{escape(document.heading)}</h1>"
    if document.has_solutions:
        yield "</header>"
    else:
        yield '<span class="line">Name</span></header>'
        for line in document.instructions.splitlines():
            yield f"<p>{escape(line)}</p>"
        yield f'<p class="faint">{rules(problems)}</p>'
    for number, problem in enumerate(problems, start=1):
        marks = counted(len(problem.parts), "mark")
        yield f'<section><h2>{number}</h2><p class="marks">{marks}</p>'
        if document.has_solutions:
            yield f"<p><b>{escape(title_sentence(problem.kind))}</b> "
            yield f'<span class="faint">{escape(document.note_on(problem.kind))}</span></p>'
        if document.has_questions:
            yield typeset(problem.question)
            for label, part in problem.labelled():
                prompt = typeset(f"{label} {part.prompt}\n\n{problem.legend_of(part)}")
                yield f'<div class="part {part.form}">{prompt}{"".join(_below_prompt(part))}</div>'
        if document.is_preview:
            yield "<p><b>Solution</b></p>"
        if document.has_solutions:
            for label, part in problem.labelled():
                yield f'<div class="key">{_solution(label, part)}</div>'
        yield "</section>"
    yield "</article>\n"


def _below_prompt(part: Part) -> Iterator[str]:
    if part.pictures:
        pictures = (f"<div>{letter_of(n)}{p.svg()}</div>" for n, p in enumerate(part.pictures))
        yield f'<div class="pictures">{"".join(pictures)}</div>'
        yield f'<ol class="match">{_listed(part.items)}</ol>'
    if part.form == "claim":
        yield "<p><b>true &emsp; false</b></p>"
    if part.options:
        yield f'<ol type="A">{_listed(part.options)}</ol>'
    area = answer_area(part)
    if area.png:
        png = b64encode(area.png).decode()
        yield f'<img alt="{escape(area.png_words)}" src="data:image/png;base64,{png}">'
    if area.advice:
        yield f'<p class="faint">{area.advice}</p>'
    if area.room:
        yield f'<div class="room" style="min-height: {area.room}mm">'
        yield f'<span class="line">{escape(area.wanted)}</span></div>'
    yield area.ruled_lines * '<div class="ruled"></div>'


def _listed(texts: Iterable[str]) -> str:
    return "".join(f"<li>{typeset(text)}</li>" for text in texts)


def _solution(label: str, part: Part) -> str:
    """Nothing is typed on paper, so a formula is given only as it is typeset."""
    if not part.answer_latex:
        return typeset(f"{label} {part.solution}")
    answer = f'<span class="answer">{typeset_formula(part.answer_latex)}</span>'
    return f"{typeset(f'{label} {part.working}')}<p>Answer: {answer}</p>"
