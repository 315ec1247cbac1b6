"""Worksheets and the formula sheet as LaTeX, for an instructor to edit."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..._numerics.wording import counted
from ..._reader import letter_of
from ..parts.part import Part
from ..problem import Problem
from . import formula_sheet
from .answer_areas import answer_area
from .files import Output, resource
from .latex_markdown import listed, markdown
from .latex_sketch import tikz
from .latex_text import beyond_pdflatex, formula, text
from .worksheets import Document, rules, title_sentence

_FONTS = "\\usepackage[T1]{fontenc}\n\\usepackage{lmodern, exscale}"
_UNICODE_FONTS = r"""\usepackage{fontspec} % Compile with lualatex.
\setmainfont{DejaVu Serif}[Scale=0.9] % It must have all your letters.
\tracinglostchars=3 % A missing letter is an error."""
_MISSING_PICTURE = r"\newcommand{\missingpicture}[1]{\fbox{Put the picture here: #1}}"
_LONGEST_PAGE_HEADING = 50  # characters


class _Pictures:
    """The files of a document's pictures. Equal pictures share one."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.paths: dict[bytes, str] = {}

    def path_of(self, content: bytes, suffix: str) -> str:
        return self.paths.setdefault(content, f"{self._folder}/{len(self.paths) + 1}{suffix}")


def of_documents(documents: Iterable[Document]) -> Output:
    files: dict[str, bytes] = {}
    for document in documents:
        pictures = _Pictures(f"{document.stem}-pictures")
        body = [
            block
            for name, problems in document.named_versions()
            for block in _version(document, name, problems, pictures)
        ]
        page_heading = document.page_heading
        if len(page_heading) > _LONGEST_PAGE_HEADING:
            page_heading = page_heading[:_LONGEST_PAGE_HEADING] + "…"
        lines = filter(None, map(str.strip, document.instructions.splitlines()))
        fields = {
            "heading": text(document.heading),
            "page heading": text(page_heading),
            "instructions": "\\par\n  ".join(map(text, lines)),
        }
        drawings = b"".join(data for data, path in pictures.paths.items() if path.endswith(".tex"))
        latex = _file("worksheet.tex", fields, body, drawings.decode())
        files[f"{document.stem}.tex"] = latex
        files |= {path: content for content, path in pictures.paths.items()}
    return _output(files)


def of_formulas(summaries: Iterable[str], course: str) -> Output:
    title = rf"{{\Large\bfseries {text(formula_sheet.title(course))}\par}}"
    body = [title, *(markdown(summary, wraps_tables=True) for summary in summaries)]
    return _output({f"{formula_sheet.STEM}.tex": _file("formulas.tex", {}, body)})


def _file(
    template: str, fields: Mapping[str, str], blocks: Iterable[str], inputs: str = ""
) -> bytes:
    body = "\n\n".join(filter(None, blocks))
    is_plain = not beyond_pdflatex("".join([body, inputs, *fields.values()]))
    fields = {**fields, "fonts": _FONTS if is_plain else _UNICODE_FONTS}
    preamble = re.sub("<([a-z ]+)>", lambda found: fields[found[1]], resource(template))
    if r"\missingpicture" in body:
        preamble += _MISSING_PICTURE + "\n"
    return f"{preamble}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n".encode()


def _output(files: Mapping[str, bytes]) -> Output:
    latex = "".join(data.decode() for name, data in files.items() if name.endswith(".tex"))
    advice = "Compile with pdflatex, or upload to Overleaf:"
    if letters := beyond_pdflatex(latex):
        advice = (
            f"pdflatex cannot set {' '.join(letters[:12])}. The line \\setmainfont must name "
            "a font that has these, such as DejaVu Serif for Greek, "
            "or Noto Serif CJK SC for Chinese.\n"
            "Compile with lualatex, or choose LuaLaTeX in Overleaf's settings:"
        )
    if r"\missingpicture" in latex:
        advice = f"Pictures in your Markdown are not copied. Look for \\missingpicture.\n{advice}"
    return Output(files, advice)


def _version(
    document: Document, name: str, problems: Sequence[Problem], pictures: _Pictures
) -> Iterator[str]:
    yield f"% {'=' * 78}\n\\version{{{name}}}"
    if not document.has_solutions:
        yield "\\nameline\n\\instructions"
        yield rf"{{\small {rules(problems)}\par}}"
    for problem in problems:
        marks = counted(len(problem.parts), "mark")
        title = f"[{{{text(title_sentence(problem.kind))}}}]" if document.has_solutions else ""
        yield f"% {problem.kind.name}\n\\problem{title}{{{marks}}}"
        if document.has_solutions:
            yield rf"{{\footnotesize {text(document.note_on(problem.kind))}\par}}"
        if document.has_questions:
            yield markdown(problem.question)
            for label, part in problem.labelled():
                yield markdown(f"{label} {part.prompt}\n\n{problem.legend_of(part)}")
                yield "\n".join(_below_prompt(part, pictures))
        if document.is_preview:
            yield r"\textbf{Solution}"
        if document.has_solutions:
            yield from (_solution(label, part) for label, part in problem.labelled())


def _below_prompt(part: Part, pictures: _Pictures) -> Iterator[str]:
    for index, sketch in enumerate(part.pictures):
        path = pictures.path_of(tikz(sketch).encode(), ".tex")
        yield rf"\mbox{{\textbf{{{letter_of(index)}}}\input{{{path}}}}}"
    if part.items:
        yield listed("enumerate", (rf"\blank {markdown(item)}" for item in part.items))
    if part.form == "claim":
        yield r"\textbf{true \qquad false}"
    if part.options:
        yield listed("enumerate", map(markdown, part.options), "[A.]")
    area = answer_area(part)
    if area.png:
        yield f"\\includegraphics[width=130mm]{{{pictures.path_of(area.png, '.png')}}}\n"
    if area.advice:
        yield rf"{{\small {area.advice}}}"
    if area.room:
        yield rf"\answerline{{{area.room - 5}mm}}{{{text(area.wanted)}}}"
    if area.ruled_lines:
        yield area.ruled_lines * r"\ruledline"


def _solution(label: str, part: Part) -> str:
    if not part.answer_latex:
        return markdown(f"{label} {part.solution}")
    return f"{markdown(f'{label} {part.working}')}\n\nAnswer: ${formula(part.answer_latex)}$"
