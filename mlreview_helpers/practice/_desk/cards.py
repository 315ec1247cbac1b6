"""A problem as its card shows it. Words that we wrote are HTML; what was typed stays text."""

from collections.abc import Sequence
from typing import Any

from .._catalog import TOPICS
from .._kit.part import Part
from .._kit.problem import Problem
from .._typeset import typeset

Reply = dict[str, Any]


def card(problem: Problem) -> Reply:
    return {
        "kind": problem.kind.name,
        "seed": problem.seed,
        "revision": problem.kind.revision,
        "title": problem.kind.title,
        "minutes": problem.kind.minutes,
        "question": typeset(problem.question),
        "parts": [_part(label, part) for label, part in problem.labelled()],
        "rules": problem.rules,
        "reading": reading(problem),
        "look": problem.see.look if problem.see else "",
    }


def reading(problem: Problem) -> dict[str, str]:
    kind = problem.kind
    return {"link": problem.link, "section": kind.section, "topic": TOPICS[kind.lesson]}


def verdicts(problem: Problem, texts: Sequence[str]) -> list[Reply]:
    """The card already says how each text was read."""
    return [
        vars(verdict) | {"message": verdict.message.partition("\n")[0]}
        for verdict in problem.mark(texts)
    ]


def _part(label: str, part: Part) -> Reply:
    return {
        "form": part.form,
        "label": label,
        "prompt": typeset(f"{label} {part.prompt}"),
        "options": [*map(typeset, part.options)],
        "items": [*map(typeset, part.items)],
        "pictures": [picture.svg() for picture in part.pictures],
        "variables": list(part.variables),
        "hint": part.hint,
    }
