"""A problem as its card shows it. The author's Markdown becomes HTML; answers stay text."""

from collections.abc import Sequence
from typing import Any

from ..forms import FORMS
from ..parts.part import Part
from ..problem import Problem
from ..typeset import typeset

Reply = dict[str, Any]


def card(problem: Problem) -> Reply:
    return {
        "kind": problem.kind.name,
        "seed": problem.seed,
        "revision": problem.kind.revision,
        "checksum": problem.draws_digest,
        "title": problem.kind.title,
        "form": problem.kind.form,
        "is_always_the_same": FORMS[problem.kind.form].is_always_the_same,
        "minutes": problem.kind.minutes,
        "question": typeset(problem.question),
        "parts": [_part(problem, label, part) for label, part in problem.labelled()],
        "rules": problem.rules,
        "reading": reading(problem),
        "look": problem.see.look if problem.see else None,
    }


def reading(problem: Problem) -> dict[str, str]:
    kind = problem.kind
    return {"link": problem.link, "section": kind.section.replace("`", ""), "topic": kind.topic}


def verdicts(problem: Problem, texts: Sequence[str]) -> list[Reply]:
    """The card already says how each text was read."""
    return [
        {
            "passed": verdict.passed,
            "message": verdict.message.partition("\n")[0],
            "attempted": verdict.attempted,
        }
        for verdict in problem.mark(texts)
    ]


def _part(problem: Problem, label: str, part: Part) -> Reply:
    return {
        "form": part.form,
        "label": label,
        "prompt": typeset(f"{label} {part.prompt}"),
        "legend": typeset(problem.legend_of(part)),
        "longest": part.longest,
        "options": [*map(typeset, part.options)],
        "items": [*map(typeset, part.items)],
        "pictures": [picture.svg() for picture in part.pictures],
        "variables": list(part.variables),
        "hint": part.hint,
    }
