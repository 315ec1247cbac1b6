"""The plan as its page shows it, and the tasks that its items open."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..._numerics.wording import counted
from ..catalog import kinds_of
from ..forms import FORMS
from ..lesson import Lesson
from ..my_exam import MyExam
from ..plan.events import events_in, split_at_todays_list
from ..plan.items import SUMMARY, Item, minutes_of
from ..plan.schedule import Situation, minutes_that_fit, schedule
from ..plan.ticks import ticked
from ..problem import Kind, section_link
from .card import Reply
from .context import Context
from .drill import next_problem
from .exams import unfinished_exam
from .my_exam import exam_and_course

_MOST_DAYS = 14  # in a reply


def plan(context: Context, today: str, midnights: list[float]) -> Reply:
    """`today` is the page's date; see `events_in` for `midnights`. This imports no problems."""
    reply = exam_and_course(context) | {"today": today, "days": []}
    if exam := context.my_exam:
        reply |= _Plan(context, exam, today, midnights).reply()
    return reply


def open_task(context: Context, task: str, today: str, midnights: list[float]) -> Reply:
    """The item with this id, and what it needs. `item` is None if the plan no longer has it."""
    exam = context.my_exam
    return _Plan(context, exam, today, midnights).task(task) if exam else {"item": None}


def reading_links(lessons: Sequence[Lesson]) -> list[str]:
    """Those that a plan can have, apart from the links of the lessons' kinds."""
    return [_link(lesson, section) for lesson in lessons for section in ("", SUMMARY)]


class _Plan:
    def __init__(self, context: Context, exam: MyExam, today: str, midnights: list[float]) -> None:
        self.context, self.exam = context, exam
        self.today = datetime.date.fromisoformat(today)
        course = context.catalog.examinable
        self.lessons = {lesson.stem: lesson for lesson in course}
        self.events = events_in(context.history, course, midnights)
        before, self.since = split_at_todays_list(self.events)
        days_left = (exam.date - self.today).days if exam.date else None
        self.situation = Situation(course, exam.lessons, days_left, before)
        self.schedule = schedule(self.situation, exam.minutes)

    @cached_property
    def days(self) -> list[list[Item]]:
        return ticked(self.schedule, self.situation, self.since)

    def reply(self) -> Reply:
        days = [
            {"date": self._date(day), "items": [self._shown(item, day) for item in items]}
            for day, items in enumerate(self.days[:_MOST_DAYS])
        ]
        mock_day = self.schedule.mock_day
        return {
            "days_left": self.situation.days_left,
            "days": days,
            "mock_date": "" if mock_day is None else self._date(mock_day),
            "spent": self.situation.minutes_spent_today,
            "needs_diagnostic": self.situation.needs_diagnostic,
            "shortfall": self._shortfall() if self.schedule.left_out else None,
        }

    def task(self, task: str) -> Reply:
        dated = [(day, item) for day, items in enumerate(self.days) for item in items]
        found = [(day, item) for day, item in dated if self._id(item, day) == task]
        if not found or found[0][1].what == "read":
            return {"item": None}
        [(day, item)] = found
        if item.what in ("problems", "cards") and not item.is_done:
            # Work ticks the earliest item that it fits, so that is the one to open.
            alike = [(n, o) for n, o in dated if (o.what, o.lesson) == (item.what, item.lesson)]
            day, item = next((n, other) for n, other in alike if not other.is_done)
        return {"item": self._shown(item, day)} | self._contents(item)

    def _contents(self, item: Item) -> Reply:
        if item.what in ("problems", "review", "mock_review"):
            if item.progress == item.count:
                return {}
            name = item.kinds[0] if item.kinds else self._next_kind(item.lesson).name
            return next_problem(self.context, [name], [], name, -1)
        kinds = [kind.name for kind in kinds_of(self.exam.lessons)]
        if item.what == "cards":
            return {"kinds": kinds}
        if item.is_done:
            exam = [event.name for event in self.events if event.what == item.what][-1]
        else:
            purpose = "exam" if item.what == "mock" else "diagnostic"
            exam = unfinished_exam(self.context, purpose, kinds)
        return {"kinds": kinds, "exam": exam}

    def _next_kind(self, stem: str) -> Kind:
        """A new kind, with the forms mixed as in an exam. Then the one tried longest ago."""
        lesson = self.lessons[stem]
        last_try = {event.name: n for n, event in enumerate(self.events) if event.what == "problem"}
        names = [name for name, outline in lesson.outline.kinds.items() if not outline.is_claim]
        kinds = [lesson.problems[name] for name in names]
        forms_tried = Counter(kind.form for kind in kinds if kind.name in last_try)
        # A missed kind belongs to a review, which would take its tick.
        missed = {event.name for event in self.situation.missed}

        def priority(kind: Kind) -> tuple[float, ...]:
            form_so_far = (forms_tried[kind.form] + 0.5) / FORMS[kind.form].share
            is_first = forms_tried.total() <= 1 and kind.form == "number"
            tried = last_try.get(kind.name, -1)
            return kind.name in missed, tried, kind.form == "challenge", not is_first, form_so_far

        return min(kinds, key=priority)

    def _shortfall(self) -> Reply:
        left_out = self.schedule.left_out
        topics = []
        for lesson in self.exam.lessons:
            own = [item for item in left_out if item.lesson == lesson.stem]
            parts = ["reading"] if any(item.what == "read" for item in own) else []
            if count := sum(item.count for item in own):
                parts.append(counted(count, "problem"))
            if own:
                topics.append([lesson.title, " and ".join(parts), minutes_of(own)])
        if mock := [item for item in left_out if not item.lesson]:
            topics.append(["A mock exam", "with its review", minutes_of(mock)])
        # To change the minutes makes the plan again, from all that is done by now.
        enough = minutes_that_fit(replace(self.situation, events=self.events), self.exam.minutes)
        return {"minutes": minutes_of(left_out), "topics": topics, "enough": enough}

    def _date(self, day: int) -> str:
        return (self.today + datetime.timedelta(days=day)).isoformat()

    def _id(self, item: Item, day: int) -> str:
        """An exam may go on past midnight, so its id has no date."""
        if item.what in ("diagnostic", "mock"):
            return item.what
        parts = (self._date(day), item.what, item.lesson, item.section)
        return "-".join(filter(None, parts))

    def _shown(self, item: Item, day: int) -> Reply:
        lesson = self.lessons.get(item.lesson)
        title, note = _words(item, lesson.title if lesson else "")
        return {
            "id": self._id(item, day),
            "what": item.what,
            "title": title,
            "note": note,
            "minutes": item.minutes,
            "count": item.count,
            "progress": item.progress,
            "done": item.is_done,
            "lesson": item.lesson,
            "section": item.section,
            "link": _link(lesson, item.section) if lesson and item.what == "read" else "",
        }


def _words(item: Item, topic: str) -> tuple[str, str]:
    """An item's title, and a note on it."""
    match item.what:
        case "diagnostic":
            return "Take the diagnostic", "" if item.is_done else "It finds your weak topics."
        case "read" if item.section:
            return f"Read “{item.section.replace('`', '')}” in {topic}", item.why
        case "read":
            return f"Read {topic}", item.why
        case "problems":
            return f"{counted(item.count, 'problem')} on {topic}", item.why
        case "review" if item.count:
            return f"Retry {counted(item.count, 'problem')} that you missed", ""
        case "review":
            return "Retry what you missed", "This time is kept for what you miss until then."
        case "mock_review":
            return "Retry what you missed in the mock exam", ""
        case "cards":
            return "A round of cards", "Cards that you missed come first."
    return "Take a mock exam", ""


def _link(lesson: Lesson, section: str) -> str:
    return section_link(lesson.stem, section or lesson.title)
