"""Choose the diagnostic's questions. With few lessons, it asks more than one about each."""

import itertools
from collections.abc import Sequence

from .problem import Kind

_QUESTIONS = 14  # at most, unless there are more lessons than that
# The forms of a lesson's further questions, and the minutes that each may take.
_FURTHER = [({"claim"}, 1), ({"number", "choice", "plot"}, 2), ({"claim"}, 1)]


def diagnostic_kinds(kinds: Sequence[Kind]) -> list[Kind]:
    """From kinds in the order of the course. A lesson's first kind is its shortest test."""
    lessons = [list(group) for _, group in itertools.groupby(kinds, lambda kind: kind.lesson)]
    return [kind for offered in lessons for kind in _of_lesson(offered, len(lessons))]


def diagnostic_minutes(lesson_count: int) -> int:
    """About how long it takes. This needs no lesson's kinds."""
    return lesson_count * (1 + sum(minutes for _, minutes in _further(lesson_count)))


def _further(lesson_count: int) -> list[tuple[set[str], int]]:
    return _FURTHER[: max(_QUESTIONS // lesson_count - 1, 0)]


def _of_lesson(offered: list[Kind], lesson_count: int) -> list[Kind]:
    chosen, others = offered[:1], offered[1:]
    for forms, minutes in _further(lesson_count):
        sections = {kind.section for kind in chosen}
        suitable = [kind for kind in others if kind.form in forms and kind.minutes <= minutes]
        suitable = suitable or [kind for kind in others if kind.form == "claim"] or others
        if suitable:
            new = [kind for kind in suitable if kind.section not in sections]
            chosen.append((new or suitable)[0])
            others.remove(chosen[-1])
    return chosen
