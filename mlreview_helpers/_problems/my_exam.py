"""The student's own exam: which lessons it covers, its date, and their minutes a day."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass

from .catalog import Catalog
from .lesson import Lesson
from .progress.history import History

FEWEST_MINUTES, USUAL_MINUTES, MOST_MINUTES = 10, 60, 600


@dataclass(frozen=True)
class MyExam:
    lessons: list[Lesson]
    date: datetime.date | None
    minutes: int


def stored_exam(history: History, catalog: Catalog) -> MyExam | None:
    """The latest that was set, unless this course has none of its lessons."""
    entries = history.of_type("my_exam")
    if not entries:
        return None
    entry = entries[-1]
    lessons = [lesson for lesson in catalog.examinable if lesson.stem in entry["lessons"]]
    minutes = min(max(entry["minutes"], FEWEST_MINUTES), MOST_MINUTES)
    return MyExam(lessons, read_date(entry["date"]), minutes) if lessons else None


def read_date(date: object) -> datetime.date | None:
    """From a date, or its text as YYYY-MM-DD. An empty text is no date."""
    if date in ("", None):
        return None
    if isinstance(date, datetime.date):
        return datetime.date(date.year, date.month, date.day)
    if isinstance(date, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", date):
        with suppress(ValueError):
            return datetime.date.fromisoformat(date)
    raise ValueError(f"{date!r} is not a date. Give the year, month and day, as in '2027-02-15'.")


def check_minutes_a_day(minutes: int) -> int:
    if minutes not in range(FEWEST_MINUTES, MOST_MINUTES + 1):
        raise ValueError(
            f"The minutes a day must be a whole number from {FEWEST_MINUTES} to {MOST_MINUTES}, "
            f"not {minutes!r}."
        )
    return int(minutes)
