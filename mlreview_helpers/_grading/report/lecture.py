"""The review lecture: for each common mistake, a question to the hall and then a demo."""

from collections.abc import Iterator, Sequence
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell

from ..._numerics.wording import counted
from ..._problems.parts.part import Part
from ..._problems.problem import Kind, Problem
from ...course import Course
from ...course.notebooks import notebook_of, setup_cells
from .demos import demo_for
from .examples import Example, new_problem
from .names import as_markdown, name_of, percent, share_of
from .tally import Tally

_MOST_HARD_PROBLEMS = 2
_TYPED_FORMS = ("number", "vector", "formula", "derivation")


def review_lecture(course: Course, title: str, tally: Tally, examples: Sequence[Example]) -> Any:
    notes: dict[Problem, list[str]] = {example.problem: [] for example in examples}
    for example in sorted(examples, key=lambda example: example.finding.question.index):
        notes[example.problem].append(_about_mistake(example))
    for kind in _hard_kinds(tally, examples):
        problem = new_problem(tally.problems[kind][0], lambda _: True) or kind(0)
        share = percent(tally.marks_in(kind).share)
        notes[problem] = [f"The class had **{share}** of this problem's marks."]
    cells = [_opening(course, title, tally, list(notes))]
    cells += setup_cells(course, [problem.kind for problem in notes])
    for number, (problem, paragraphs) in enumerate(notes.items(), start=1):
        cells += _slides(course, number, problem, paragraphs)
    return notebook_of(cells)


def _hard_kinds(tally: Tally, examples: Sequence[Example]) -> list[Kind]:
    """Those with under half of their marks, and with none of the commonest mistakes."""
    covered = {example.problem.kind.name for example in examples}
    shares = {kind: tally.marks_in(kind).share for kind in tally.problems}
    hard = [kind for kind in shares if shares[kind] < 0.5 and kind.name not in covered]
    return sorted(hard, key=shares.__getitem__)[:_MOST_HARD_PROBLEMS]


def _opening(course: Course, title: str, tally: Tally, problems: Sequence[Problem]) -> Any:
    """It names the problems, and not the mistakes, which would give answers away."""
    lines = [f"# Review of {as_markdown(title)}", "", as_markdown(course.title), ""]
    if problems:
        lines += [f"Questions from the work of {counted(tally.size, 'student')}:", ""]
        lines += [f"{n}. {as_markdown(p.kind.title)}" for n, p in enumerate(problems, start=1)]
    elif tally.questions:
        lines.append("No mistake was recognised, and every problem had at least half of its marks.")
    else:
        lines.append("No answers were marked, so there is nothing to review.")
    return new_markdown_cell("\n".join(lines))


def _slides(course: Course, number: int, problem: Problem, notes: Sequence[str]) -> Iterator[Any]:
    kind = problem.kind
    maker = kind.name if course.file_of(kind) else f'practice.catalog()["{kind.name}"]'
    call = f"{maker}(seed={problem.seed})"
    yield new_markdown_cell(f"## {number}. {as_markdown(kind.title)}")
    yield new_code_cell(call)
    folded = ["<details><summary>In the homework</summary>", *notes, "</details>"]
    yield new_markdown_cell("\n\n".join(folded))
    demo = demo_for(course, problem)
    if demo and problem.see:
        look = as_markdown(problem.see.look)
        yield new_markdown_cell(f"### {as_markdown(demo.title)}\n\n{look}".strip())
        yield new_code_cell(f"{call}.see_it()")
    elif demo:  # Without a heading, its slide asks the demo's own question.
        yield new_code_cell(f"from mlreview_helpers import demos\n\ndemos.{demo.name}()")


def _about_mistake(example: Example) -> str:
    question, part = example.finding.question, example.part
    share = as_markdown(share_of(len(example.finding.students), len(question.students)))
    name, advice = name_of(example.mistake, part.prompt)
    ending = "" if name.endswith((".”", "?”")) else "."
    sentences = [f"In {question.label}," if question.label else "", f"**{share}** {name}{ending}"]
    if example.wrong_answer and part.form in _TYPED_FORMS:
        wrong, right = _as_formula(part, example.wrong_answer), _as_formula(part, part.answer)
        sentences.append(f"Here that gives {wrong}, not {right}.")
    return " ".join(filter(None, [*sentences, advice]))


def _as_formula(part: Part, typed: str) -> str:
    lines = part.typeset_lines(typed)
    return f"${lines[-1]}$" if lines else f"`{typed}`"
