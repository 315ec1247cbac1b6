"""The calls with which a page reads and sets the student's exam."""

import datetime
import secrets
from collections.abc import Sequence

from ..catalog import kinds_of
from ..lesson import Lesson
from ..my_exam import (
    FEWEST_MINUTES,
    MOST_MINUTES,
    USUAL_MINUTES,
    MyExam,
    check_minutes_a_day,
    read_date,
)
from ..topics import in_words, ranges
from .card import Reply
from .context import Context

_FURTHEST = datetime.timedelta(days=2 * 366)  # A later date is a slip in the year.


def exam_and_course(context: Context) -> Reply:
    """What the exam's form needs. It imports no lesson's problems."""
    exam = context.my_exam
    course = [
        {"stem": lesson.stem, "number": lesson.number, "title": lesson.title, "group": lesson.group}
        for lesson in context.catalog.examinable
    ]
    stored = exam and {
        **_described(context, exam.lessons),
        "date": exam.date.isoformat() if exam.date else "",
        "minutes": exam.minutes,
    }
    minutes = {"fewest": FEWEST_MINUTES, "usual": USUAL_MINUTES, "most": MOST_MINUTES}
    instructors = None
    if context.catalog.course_title:
        date = context.catalog.exam_date
        stems = [lesson["stem"] for lesson in course]
        instructors = {"lessons": stems, "date": date.isoformat() if date else ""}
    return {"exam": stored, "course": course, "minutes": minutes, "instructors": instructors}


def my_exam(context: Context) -> Reply:
    """With the kinds for a view that has no topics of its own."""
    exam = context.my_exam
    kinds = kinds_of(exam.lessons if exam else context.catalog.examinable)
    return exam_and_course(context) | {"kinds": [kind.name for kind in kinds]}


def read_topics(context: Context, text: str, lessons: Sequence[str] = ()) -> Reply:
    """The lessons that the text names, together with those that have these stems."""
    named = {*lessons, *(lesson.stem for lesson in context.catalog.lessons_of([text]))}
    return _described(context, [each for each in context.catalog.examinable if each.stem in named])


def set_exam(context: Context, lessons: list[str], date: str, minutes: int, today: str) -> Reply:
    """`today` is the page's date. To set the same exam again leaves the plan as it is."""
    chosen = [lesson for lesson in context.catalog.examinable if lesson.stem in lessons]
    if not chosen:
        raise ValueError("Choose at least one topic.")
    exam = MyExam(chosen, read_date(date), check_minutes_a_day(minutes))
    if exam.date and exam.date < datetime.date.fromisoformat(today):
        raise ValueError("That date has passed. Give a later one, or leave the date empty.")
    if exam.date and exam.date > datetime.date.fromisoformat(today) + _FURTHEST:
        raise ValueError("That date is more than two years away. Check its year.")
    if exam != context.my_exam:
        name, stems = secrets.token_hex(8), [lesson.stem for lesson in chosen]
        context.history.add("my_exam", name, lessons=stems, date=date, minutes=exam.minutes)
    return {}


def _described(context: Context, lessons: Sequence[Lesson]) -> Reply:
    is_all = len(lessons) == len(context.catalog.examinable)
    return {
        "lessons": [lesson.stem for lesson in lessons],
        "topics": ranges(lessons),
        "words": "all lessons" if is_all else in_words(lessons),
    }
