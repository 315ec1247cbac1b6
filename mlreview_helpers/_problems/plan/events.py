"""The record as a list of events, each on one of the student's local days."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..lesson import Lesson
from ..progress.entries import Entry, order_of
from ..progress.history import History, was_missed, was_solved

What = Literal["problem", "formula", "reading", "diagnostic", "mock", "my_exam"]
_TYPES = ("attempt", "result", "card", "reading", "my_exam")


@dataclass(frozen=True, eq=False)
class Event:
    what: What
    day: int  # 0 is today and −1 is yesterday.
    time: float
    lesson: str = ""
    name: str = ""  # of the kind, the section or the exam
    score: float = 1  # the share of its marks; for a reading, 0 if it was unticked
    exam: str = ""  # "diagnostic" or "mock", if the problem was in one
    minutes: int = 0
    is_claim: bool = False
    is_self_marked: bool = False


def events_in(
    history: History, lessons: Sequence[Lesson], midnights: Sequence[float]
) -> list[Event]:
    """The oldest first. `midnights` are the starts of tomorrow, today and some earlier days.

    Only the page knows them: Python may be in another time zone, and a day may have 23 hours.
    """
    purposes = {sitting["id"]: sitting["purpose"] for sitting in history.of_type("sitting")}
    lesson_of = {name: lesson for lesson in lessons for name in lesson.outline.kinds}
    entries = [entry for entry_type in _TYPES for entry in history.of_type(entry_type)]
    entries += history.last_of("self_mark", "attempt").values()
    events: list[Event] = []
    for entry in sorted(entries, key=lambda entry: (order_of(entry), entry["id"])):
        day, time = _day_of(entry["time"], midnights), entry["time"]
        match entry["type"]:
            case "my_exam":
                events.append(Event("my_exam", day, time))
            case "card":
                events.append(Event("formula", day, time, score=entry["knew"]))
            case "reading":
                stem, section = entry["lesson"], entry["section"]
                events.append(Event("reading", day, time, stem, section, score=entry["done"]))
            case "result":
                is_diagnostic = purposes.get(entry["sitting"]) == "diagnostic"
                exam: What = "diagnostic" if is_diagnostic else "mock"
                for problem in entry["problems"]:
                    events += _problem(problem, lesson_of, day, time, exam)
                events.append(Event(exam, day, time, name=entry["sitting"]))
            case _:
                # An exam's explanation is marked afterwards, under the name "EXAM-INDEX".
                is_in_exam = entry.get("attempt", "").partition("-")[0] in purposes
                events += _problem(entry, lesson_of, day, time, "mock" if is_in_exam else "")
    return events


def split_at_todays_list(events: Sequence[Event]) -> tuple[list[Event], list[Event]]:
    """Those that the plan is made from, and those that tick its items.

    The plan is made at midnight, and again after a diagnostic or a change of the exam. So it stays
    as it is while the student works through it.
    """
    restarts = [n for n, event in enumerate(events) if event.what in ("diagnostic", "my_exam")]
    start = max(restarts, default=-1)
    before = [event for n, event in enumerate(events) if n <= start or event.day != 0]
    return before, [event for event in events[start + 1 :] if event.day == 0]


def _day_of(time: float, midnights: Sequence[float]) -> int:
    """A time after today comes from a clock that was fast, and counts as yesterday."""
    days_back = sum(time < midnight for midnight in midnights)
    return 1 - days_back if days_back else -1


def _problem(
    attempt: Entry, lesson_of: Mapping[str, Lesson], day: int, time: float, exam: str = ""
) -> Iterator[Event]:
    """Nothing for a kind of no lesson, or for a problem that is unfinished with nothing wrong."""
    is_self_marked = attempt.get("type") == "self_mark"
    marks = attempt["ticks" if is_self_marked else "marks"]
    lesson = lesson_of.get(attempt["kind"])
    if lesson and marks and (was_missed({"marks": marks}) or was_solved({"marks": marks})):
        name, score = attempt["kind"], marks.count(True) / len(marks)
        _, minutes, is_claim = lesson.outline.kinds[name]
        details = exam, minutes, is_claim, is_self_marked
        yield Event("problem", day, time, lesson.stem, name, score, *details)
