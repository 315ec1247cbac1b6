"""Problems to do on paper, with new numbers each time, and the means to write your own.

A topic is a lesson's number, a range such as "3-5", a word such as "ridge", the name of a kind, or
a kind that you have made with `@kind`. A view with no topics follows the exam that you have set.
"""

import datetime
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from . import course, lessons
from ._numerics.dice import Dice
from ._problems.catalog import Catalog
from ._problems.homework.assignment import Homework
from ._problems.my_exam import check_minutes_a_day, read_date
from ._problems.outline import USUAL_MINUTES
from ._problems.page.view import HomeworkView, PracticeView
from ._problems.parts.challenges import Challenge
from ._problems.parts.choices import Choice, Match, SelectAll
from ._problems.parts.claims import Claim
from ._problems.parts.derivation import Derivation
from ._problems.parts.explanations import Explain
from ._problems.parts.formulas import Formula
from ._problems.parts.mistakes import Named
from ._problems.parts.numbers import Count, Number, Vector
from ._problems.parts.proofs import Proof
from ._problems.parts.sketch import Sketch
from ._problems.problem import Kind, Problem, Seldom, Writer
from ._problems.progress.history import Store
from ._problems.redraw import require
from ._problems.see import See
from ._problems.selection import check_minutes
from ._problems.topics import ranges
from ._problems.writing import num, table, vec

__all__ = [
    "Challenge",
    "Choice",
    "Claim",
    "Count",
    "Derivation",
    "Dice",
    "Explain",
    "Formula",
    "Match",
    "Named",
    "Number",
    "Problem",
    "Proof",
    "See",
    "Seldom",
    "SelectAll",
    "Sketch",
    "Vector",
    "cards",
    "catalog",
    "diagnostic",
    "homework",
    "kind",
    "mock_exam",
    "num",
    "plan",
    "problems",
    "progress",
    "require",
    "table",
    "vec",
]

CATALOG = Catalog(lessons.all_lessons(), partial(lessons.find, "problems"))


def plan(
    *topics: int | str | Kind, date: datetime.date | str = "", minutes: int | None = None
) -> PracticeView:
    """What to do on each day until your exam.

    The arguments fill in the exam's form, for you to confirm. `minutes` are those of one day.
    """
    if _offered().with_own_kinds(topics).own_kinds:
        raise ValueError("A plan is made of lessons, so it cannot have a kind of your own.")
    day = read_date(date)
    offer: dict[str, Any] = {
        "topics": ranges(_offered().lessons_of(topics)),
        "date": day.isoformat() if day else "",
    }
    if minutes is not None:
        offer["minutes"] = check_minutes_a_day(minutes)
    return PracticeView("plan", _offered(), (), **({"offer": offer} if any(offer.values()) else {}))


def problems(*topics: int | str | Kind) -> PracticeView:
    """One problem at a time, marked at once. Kinds that you missed come back."""
    return PracticeView("problems", _offered(), topics)


def cards(*topics: int | str | Kind) -> PracticeView:
    """A round of claims and key formulas, for five minutes. Cards that you missed come back."""
    return PracticeView("cards", _offered(), topics)


def diagnostic(*topics: int | str | Kind) -> PracticeView:
    """A few short questions on each topic, and then the sections to read."""
    return PracticeView("diagnostic", _offered(), topics)


def mock_exam(*topics: int | str | Kind, minutes: int = 30) -> PracticeView:
    """An exam with no feedback until it is handed in. The arguments fill in its first form."""
    return PracticeView("exam", _offered(), topics, minutes=check_minutes(minutes))


def progress(*topics: int | str | Kind) -> PracticeView:
    """What you have solved and missed, by topic, with export and import."""
    return PracticeView("progress", _offered(), topics)


def homework(name: str, *kinds: str | Kind) -> PracticeView:
    """A problem of each kind, with numbers that a student's ID fixes, and a file to hand in.

    With no kinds, it is the course's homework of that name.
    """
    if not (isinstance(name, str) and name.strip()):
        raise TypeError('A homework needs a name, as in homework("week1", "fit_a_line").')
    offered = _offered()
    if not kinds and (current := course.current()):
        return HomeworkView(current.homework_named(name), offered)
    if not kinds:
        raise ValueError(
            "There is no course.toml beside this notebook. Name the homework's kinds, "
            f'as in homework("{name}", "fit_a_line").'
        )
    # A notebook's kind may have the name of one in course.toml, but not that of one of ours.
    own_kinds = CATALOG.with_own_kinds(kinds).own_kinds
    found = []
    for given in kinds:
        if not isinstance(given, str | Kind):
            raise TypeError(
                f"A homework takes kinds of problem or their names, not {given!r}. "
                'A function needs @practice.kind("Its title") on the line above its def.'
            )
        found.append(given if isinstance(given, Kind) else own_kinds.get(given) or offered[given])
    return HomeworkView(Homework(name, name, found), offered)


def catalog() -> dict[str, Kind]:
    """The lessons' kinds by name, and then your course's own. Each is called with a seed."""
    current = course.current()
    return lessons.gather("problems") | (current.own_kinds if current else {})


def kind(
    title: str,
    *,
    section: str = "",
    minutes: int = USUAL_MINUTES,
    revision: int = 1,
    seldom: Seldom | None = None,
) -> Callable[[Writer], Kind]:
    """Turn a function from `Dice` to a `Problem` into a kind of problem, named like the function.

    `section` is the heading that teaches it, and `minutes` is the time that one problem takes.
    """
    if not (isinstance(title, str) and title.strip()):
        raise TypeError('A kind needs a title, as in @kind("From a logit to a probability").')
    for name, number in {"minutes": minutes, "revision": revision}.items():
        if not (isinstance(number, int) and number >= 1):
            raise ValueError(f"{name} must be a whole number, 1 or more, not {number!r}.")
    find_demo = partial(lessons.find, "demos")
    return lambda write: Kind(
        write.__name__, title, section, minutes, write, find_demo, revision, seldom
    )


def answer_page(
    call: Mapping[str, Any], store: Store, view: PracticeView | None = None
) -> dict[str, Any]:
    """Answer a call from a practice page. This is for the website, which has no widgets.

    The view is needed only if it has kinds of its own.
    """
    from ._problems.page.calls import answer  # Its libraries would slow every lesson's start.

    return answer(call, store, view.catalog if view else _offered())


def _offered() -> Catalog:
    """The lessons and kinds of the instructor's course, or else all of ours."""
    current = course.current()
    return current.catalog if current else CATALOG
