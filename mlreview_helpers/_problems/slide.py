"""A problem as the contents of a slide: its question, and its solution in steps."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypedDict

from .._reader import letter_of
from .parts.part import Part

if TYPE_CHECKING:
    from .problem import Problem


class Block(TypedDict, total=False):
    """A piece of a slide. `lecture/static/pages.js` lists the roles."""

    markdown: str
    html: str
    role: str
    label: str  # a letter or number to its left
    part: int  # the part of a problem that it asks or solves, from 1
    step: int  # the step that reveals it
    rightAt: int  # the step that marks it as a right option
    citedAt: int  # the one step that refers to it by its letter
    isCited: bool  # The solution refers to it by its letter.


_WITH_LETTERS = ("choice", "select", "claim")
_WITH_WORKING = ("number", "vector", "derivation", "formula")
_KEPT_WHOLE = r"```.*?```|`[^`]*`|\\\$|\$\$.*?\$\$|\$(?:\\.|[^\\$])*\$(?!\d)"
_PARAGRAPH_END = r"\n\s*\n|\n(?=(?:-|\d+\.) )"
_SENTENCE_END = r"(?<=[.?])(?<!^\d\.) (?=[A-Z])"


def slide_of(problem: "Problem", is_typeset: bool) -> dict[str, Any]:
    kind = getattr(problem, "kind", None)
    question = [Block(markdown=problem.question, role="asked")]
    solution: list[Block] = []
    challenges = [
        {"part": index, "solution": json.loads(part.answer)}
        for index, part in enumerate(problem.parts)
        if part.form == "challenge"
    ][:1]
    for number, (label, part) in enumerate(problem.labelled(), start=1):
        first_step = len(challenges) + len(solution) + 1  # Step 1 solves a challenge's demo.
        asked = _question(part, label, problem.legend_of(part), first_step)
        question += [block | Block(part=number) for block in asked]
        for step, block in enumerate(_solution(part), start=first_step):
            shown_label = label if step == first_step else ""
            solution.append(block | Block(part=number, step=step, label=shown_label))
    for block in question + solution:
        if "markdown" in block:
            block |= _finished(block.pop("markdown"), is_typeset)
    return {
        "name": kind.name if kind else "question",
        "title": kind.title if kind else "Question",
        "blocks": [*question, *(Block(role="demo") for _ in challenges), *solution],
        "challenge": challenges[0] if challenges else None,
    }


def _question(part: Part, label: str, legend: str, first_step: int) -> Iterator[Block]:
    yield Block(markdown=part.prompt, role="asked", label=label)
    if legend:
        yield Block(markdown=legend, role="legend")
    if part.pictures:
        figures = (
            f"<figure>{sketch.svg()}<figcaption>{letter_of(index)}</figcaption></figure>"
            for index, sketch in enumerate(part.pictures)
        )
        yield Block(html="".join(figures), role="pictures", isCited=True)
    for number, item in enumerate(part.items, start=1):
        yield Block(markdown=item, role="item", label=str(number))
    right = re.findall(r"\b[A-Z]\b", part.answer) if part.form in _WITH_LETTERS else []
    for index, option in enumerate(part.options):
        block = Block(markdown=option, role="option", label=letter_of(index))
        block["isCited"] = part.form in ("select", "match")
        for step, working in enumerate(_solution(part), start=first_step):
            if working["markdown"].startswith(f"Step {letter_of(index)} "):
                block["citedAt"] = step
        yield block | Block(rightAt=first_step) if letter_of(index) in right else block


def _solution(part: Part) -> list[Block]:
    """A class that has voted hears the answer first. A calculation ends with it."""
    working: list[Block] = []
    answer: list[Block] = []
    for text in _split(part.solution, _PARAGRAPH_END):
        if text.startswith("Answer: "):
            shown = text.partition(", typed as `")[0]  # Nobody in a hall types it.
            shown = shown.replace("Answer: $", r"Answer: $\displaystyle ")
            answer.append(Block(markdown=shown, role="answer"))
        else:
            steps = _split(text, _SENTENCE_END) if part.form in _WITH_WORKING else [text]
            working += [Block(markdown=step.removeprefix("- "), role="working") for step in steps]
    is_vote = part.form in (*_WITH_LETTERS, "match")
    return answer + working if is_vote else working + answer


def _split(markdown: str, at: str) -> list[str]:
    """Never within a formula, code, or bold text."""
    cut = re.sub(
        rf"(?s)({_KEPT_WHOLE}|\*\*.*?\*\*|^\|.*\|$)|{at}", lambda found: found[1] or "\0", markdown
    )
    return [piece.strip() for piece in cut.split("\0") if piece.strip()]


def _finished(markdown: str, is_typeset: bool) -> Block:
    if is_typeset:
        from .typeset import typeset  # Its libraries would slow every lesson's start.

        return Block(html=typeset(markdown))
    # A notebook's Markdown may hold HTML, but in a problem "a<b" is plain text.
    escaped = re.sub(rf"(?s)({_KEPT_WHOLE})|<", lambda found: found[1] or "&lt;", markdown)
    return Block(markdown=escaped)
