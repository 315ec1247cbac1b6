"""Progress by lesson."""

import secrets
from collections.abc import Callable, Sequence

from ..lesson import Lesson
from ..problem import OWN_TOPIC
from ..progress.history import was_missed, was_solved
from . import transfer
from .card import Reply
from .context import Context


def overview(context: Context, kinds: Sequence[str] = ()) -> Reply:
    """Of these kinds' lessons, or else of all. `retry` are missed kinds that this page can show."""
    history, catalog = context.history, context.catalog
    listed = [catalog[name] for name in kinds] or catalog.select()
    stems = {kind.lesson for kind in listed}
    lessons = _lessons_to_show(catalog.lessons, stems)
    latest = history.latest()

    def by_state(names: Sequence[str]) -> Reply:
        states: Reply = {"solved": [], "missed": [], "untried": []}
        for name in names:
            last = latest.get(name, {"marks": [None]})
            state = "missed" if was_missed(last) else "solved" if was_solved(last) else "untried"
            states[state].append(name)
        return states

    checked = [kind for kind in listed if not kind.is_self_marked]
    own_kinds = [name for name in latest if not catalog.find(name)]
    own_kinds += [kind.name for kind in checked if not kind.lesson]
    rows = [{"topic": OWN_TOPIC, **by_state(own_kinds)}] if own_kinds else []
    read, solved = history.lessons_read(), history.solved_exercises()
    knew = history.cards_known()
    card_marks = []
    for lesson in lessons:
        cards = [knew.get(f"{lesson.stem}/{card.name}") for card in lesson.formula_cards]
        card_marks += cards
        rows.append(
            {
                "topic": lesson.title,
                **by_state([kind.name for kind in checked if kind.lesson == lesson.stem]),
                "lesson": lesson.stem,
                "read": lesson.stem in read,
                "exercises": _tally([name in solved or None for name in lesson.exercises]),
                "cards": _tally(cards),
            }
        )
    names = {kind.name for kind in listed}
    explanations = [
        entry["ticks"]
        for name, entry in history.last_of("self_mark", "kind").items()
        if name in names or not catalog.find(name)
    ]
    ticks = [tick for explanation in explanations for tick in explanation]
    cards_seen = [mark for mark in card_marks if mark is not None]
    return {
        "topics": rows,
        "retry": [name for row in rows for name in row["missed"] if name in names],
        "explained": {"count": len(explanations), "ticked": sum(ticks), "points": len(ticks)},
        "formulas": {"count": len(cards_seen), "known": sum(cards_seen)},
        "code_cells": len(history.code),
        "location": history.store.location,
    }


def _lessons_to_show(lessons: Sequence[Lesson], stems: set[str]) -> list[Lesson]:
    """A lesson that has no problems is shown only as part of the whole course."""
    is_whole_course = not any(lesson.problems for lesson in lessons if lesson.stem not in stems)
    return [lesson for lesson in lessons if is_whole_course or lesson.stem in stems]


def _tally(marks: Sequence[bool | None]) -> Reply:
    return {"right": marks.count(True), "missed": marks.count(False), "all": len(marks)}


def mark_read(context: Context, lesson: str, section: str, done: bool) -> Reply:
    """`lesson` is a notebook's stem. An empty `section` stands for the whole lesson."""
    context.history.add("reading", secrets.token_hex(8), lesson=lesson, section=section, done=done)
    return {}


def imported_code(context: Context) -> Reply:
    """The code from the website, each cell with its lesson's title."""
    titles = {lesson.stem: lesson.title for lesson in context.catalog.lessons}
    code = context.history.code
    return {"cells": [c | {"topic": titles.get(c["notebook"], c["notebook"])} for c in code]}


CALLS: list[Callable[..., Reply]] = [overview, mark_read, imported_code, *transfer.CALLS]
