"""Spread the work over the days that are left. Nothing here reads a clock or a file."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..diagnostic import diagnostic_minutes
from ..lesson import Lesson
from ..my_exam import MOST_MINUTES
from ..selection import CLAIMS, FORMULAS
from .events import Event
from .items import (
    PROBLEM_MINUTES,
    ROUND_MINUTES,
    SECTION_MINUTES,
    SUMMARY,
    Item,
    minutes_of,
    problems,
)
from .work import Standing, missed_problems, standing_in, work_to_do

_WEEK = 7
_LONGEST_REVIEW = 12  # minutes, while other work is waiting
_DAILY_CARDS = 30  # With fewer minutes a day than this, cards come every third day.
_MOCK_COUNTS_FOR = 4  # days before the exam
_SHORTEST_MOCK, _LONGEST_MOCK = 10, 60
_SPARE_SET = 4  # problems


@dataclass(frozen=True)
class Situation:
    """All that a plan is made from."""

    course: Sequence[Lesson]
    on_exam: Sequence[Lesson]
    days_left: int | None  # 1 if the exam is tomorrow; None if it has no date
    events: Sequence[Event]

    @cached_property
    def standings(self) -> list[Standing]:
        return [standing_in(lesson, self.events) for lesson in self.on_exam]

    @cached_property
    def background(self) -> list[Standing]:
        others = (lesson for lesson in self.course if lesson not in self.on_exam)
        return [standing_in(lesson, self.events) for lesson in others]

    @cached_property
    def missed(self) -> list[Event]:
        stems = {lesson.stem for lesson in self.on_exam}
        return [event for event in missed_problems(self.events) if event.lesson in stems]

    @cached_property
    def last_days(self) -> dict[str, int]:
        """For each sort of event, the day of the last one."""
        return {event.what: event.day for event in self.events}

    @property
    def needs_diagnostic(self) -> bool:
        is_untested = any(standing.score is None for standing in self.standings)
        return is_untested or "diagnostic" not in self.last_days

    @property
    def needs_mock(self) -> bool:
        earliest = 1 - _WEEK if self.days_left is None else self.days_left - _MOCK_COUNTS_FOR
        return self.last_days.get("mock", earliest - 1) < earliest

    @cached_property
    def round_of_cards(self) -> Counter[str]:
        """How many "claims" and "formulas" finish a round."""
        outlines = [lesson.outline for lesson in self.on_exam]
        claims = sum(kind.is_claim for outline in outlines for kind in outline.kinds.values())
        formulas = sum(outline.formula_cards for outline in outlines)
        return Counter(claims=min(CLAIMS, claims), formulas=min(FORMULAS, formulas))

    @cached_property
    def minutes_spent_today(self) -> int:
        """Before the plan was made again, apart from the diagnostic."""
        usual = {(lesson.stem, ""): lesson.minutes for lesson in self.course}
        spent = 0.0
        for previous, event in itertools.pairwise(self.events):
            if event.day == 0 and event.exam != "diagnostic":
                minutes = ROUND_MINUTES / 10 if event.what == "formula" else event.minutes
                if event.what == "reading" and event.score:
                    minutes = usual.get((event.lesson, event.name), SECTION_MINUTES)
                # To tick five lessons in a minute is not to have read them today.
                elapsed = max(event.time - previous.time, 0) / 60
                spent += minutes if event.exam else min(minutes, elapsed)
        return round(spent)


@dataclass(frozen=True)
class Schedule:
    days: list[list[Item]]  # Today is first. It ends early if only spare time would follow.
    left_out: list[Item]
    mock_day: int | None


def schedule(situation: Situation, daily: int) -> Schedule:
    """`daily` is the student's minutes a day."""
    if situation.days_left is not None and situation.days_left <= 0:
        return Schedule([_exam_day(situation, daily)] if situation.days_left == 0 else [], [], None)
    full = _Planner(situation, daily, situation.background).plan()
    # Lessons that are not on the exam get time only if the exam's own have enough.
    return _Planner(situation, daily, []).plan() if full.left_out else full


def minutes_that_fit(situation: Situation, daily: int) -> int | None:
    """The fewest minutes a day, above `daily` and in steps of five, that leave nothing out."""
    more = range(daily // 5 * 5 + 5, MOST_MINUTES + 1, 5)
    return next((m for m in more if not _Planner(situation, m, []).plan().left_out), None)


def _exam_day(situation: Situation, daily: int) -> list[Item]:
    """Nothing new: a round of cards, and the summaries of the weakest lessons."""
    weakest = sorted(situation.standings, key=lambda standing: standing.rank)[:3]
    items = [Item("cards", ROUND_MINUTES)] if situation.round_of_cards.total() else []
    items += [Item("read", SECTION_MINUTES, standing.lesson.stem, SUMMARY) for standing in weakest]
    return items[: daily // SECTION_MINUTES]


class _Planner:
    """It fills one day after another."""

    def __init__(self, situation: Situation, daily: int, background: Sequence[Standing]) -> None:
        self.situation, self.daily = situation, daily
        self.queue = work_to_do(situation.standings, background)
        self.left_out: list[Item] = []
        self.needs = {lesson.stem: lesson.needs for lesson in situation.on_exam}
        self.practised = Counter({s.lesson.stem: s.practised for s in situation.standings})
        self.cards_day = situation.last_days.get("formula", -_WEEK)
        self.has_diagnostic = (
            situation.needs_diagnostic or situation.last_days.get("diagnostic") == 0
        )
        self.mock_day = self._mock_day()

    def plan(self) -> Schedule:
        days_left = self.situation.days_left
        days: list[list[Item]] = []
        for day in itertools.count():
            if days_left is None and self.situation.needs_mock and not self.queue:
                self.mock_day = day if self.mock_day is None else self.mock_day
            is_mock_near = self.mock_day is not None and day - 1 <= self.mock_day <= day
            if day == days_left or (day >= _WEEK and not self.queue and not is_mock_near):
                break
            days.append(self._day(day, is_last=day + 1 == days_left))
        left_out = [item for item in self.left_out + self.queue if not item.is_optional]
        return Schedule(days, left_out, self.mock_day)

    def _mock_day(self) -> int | None:
        """Two days before the exam, but not on the day of the diagnostic if there is another."""
        days_left = self.situation.days_left
        if days_left is None or not self.situation.needs_mock:
            return None
        return max(days_left - 2, 1 if self.has_diagnostic and days_left > 1 else 0)

    def _day(self, day: int, is_last: bool) -> list[Item]:
        diagnostic = []
        if day == 0 and self.has_diagnostic:
            minutes = diagnostic_minutes(len(self.situation.on_exam))
            diagnostic = [Item("diagnostic", minutes, is_done=not self.situation.needs_diagnostic)]
        spent = self.situation.minutes_spent_today if day == 0 else 0
        free = max(self.daily - spent - minutes_of(diagnostic), 0)
        mock = self._mock(free, is_last) if day == self.mock_day else []
        free -= minutes_of(mock)

        # Missed kinds and cards have their time first, unless a lesson would then never fit.
        review, cards = self._review(day, free, self._review_minutes(day)), self._cards(day)
        room = free - minutes_of(review + cards)
        first = self.queue[0] if self.queue else None
        if first and first.what == "read" and first.minutes <= free and not self._follows_mock(day):
            room = max(room, first.minutes)
        work = self._take(room, is_last)
        free -= minutes_of(work)
        review = self._review(day, free, self._review_minutes(day))
        cards = cards if minutes_of(review + cards) <= free else []
        self.cards_day = day if cards else self.cards_day
        free -= minutes_of(cards)

        if not self.queue:
            if day == 0:
                review = self._review(day, free, free)
            work += self._spare_problems(free - minutes_of(review), work)
        return [*diagnostic, *review, *_joined(work), *cards, *mock]

    def _mock(self, free: int, is_last: bool) -> list[Item]:
        """On the last day it is short, and its review follows at once."""
        minutes = min(free // 3 if is_last else free * 2 // 3, _LONGEST_MOCK) // 5 * 5
        review = [Item("mock_review", max(minutes, _SHORTEST_MOCK) // 2)] if is_last else []
        mock = [Item("mock", max(minutes, _SHORTEST_MOCK)), *review]
        if minutes_of(mock) <= free:
            return mock
        if is_last:
            self.left_out += mock
        self.mock_day = None if is_last or self.mock_day is None else self.mock_day + 1
        return []

    def _follows_mock(self, day: int) -> bool:
        return day - 1 in (self.mock_day, self.situation.last_days.get("mock"))

    def _review_minutes(self, day: int) -> int:
        if self._follows_mock(day):
            return min(self.daily, _LONGEST_MOCK) // 2
        return max(min(self.daily // 4, _LONGEST_REVIEW), PROBLEM_MINUTES)

    def _review(self, day: int, free: int, minutes: int) -> list[Item]:
        """Today, kinds that were missed on earlier days. On later days, time is kept for them."""
        minutes = min(minutes, free)
        if day > 0:
            item = Item("mock_review" if day - 1 == self.mock_day else "review", minutes)
            return [item] if minutes >= PROBLEM_MINUTES else []
        due = [event for event in self.situation.missed if event.day < 0]
        chosen = first_within(due, minutes) or first_within(due[:1], free)
        return [review_of(chosen)] if chosen else []

    def _cards(self, day: int) -> list[Item]:
        gap = 1 if self.daily >= _DAILY_CARDS else 3
        is_due = self.situation.round_of_cards.total() and day - self.cards_day >= gap
        return [Item("cards", ROUND_MINUTES)] if is_due else []

    def _take(self, room: int, is_last: bool) -> list[Item]:
        """As much of the queue as fits. Nothing comes before a reading that it needs."""
        taken: list[Item] = []
        pending, self.queue = self.queue, []
        unread: set[str] = set()
        while pending:
            item = pending.pop(0)
            if unread & {item.lesson, *self.needs.get(item.lesson, ())}:
                fitting = None
            elif item.what == "problems":
                count = min(item.count, room // PROBLEM_MINUTES)
                fitting = problems(item.lesson, count) if count > 0 else None
            elif (
                item.minutes > room and not item.section and (is_last or item.minutes > self.daily)
            ):
                self.left_out.append(item)
                pending[:0] = item.shorter
                continue
            else:
                fitting = item if item.minutes <= room else None
            if fitting is None:
                self.queue.append(item)
                unread |= {item.lesson} if item.what == "read" else set()
                continue
            taken.append(fitting)
            room -= fitting.minutes
            self.practised[item.lesson] += fitting.count
            if fitting.count < item.count:
                self.queue.append(problems(item.lesson, item.count - fitting.count))
        return taken

    def _spare_problems(self, free: int, work: list[Item]) -> list[Item]:
        """A set for each lesson that has none today, first where there was least practice."""
        busy = {item.lesson for item in work if item.what == "problems"}
        standings = [s for s in self.situation.standings if s.can_be_practised]
        # A weak lesson gets up to twice as many problems as a known one.
        standings.sort(key=lambda s: (self.practised[s.lesson.stem] + 1) * (1 + s.rank))
        sets = []
        for stem in (s.lesson.stem for s in standings if s.lesson.stem not in busy):
            if (count := min(_SPARE_SET, free // PROBLEM_MINUTES)) > 0:
                sets.append(problems(stem, count, "Extra practice, since you have time."))
                self.practised[stem] += count
                free -= count * PROBLEM_MINUTES
        return sets


def first_within(missed: Sequence[Event], minutes: int) -> list[Event]:
    """The first of these problems that together take at most so long."""
    totals = itertools.accumulate(event.minutes for event in missed)
    return [event for event, total in zip(missed, totals, strict=True) if total <= minutes]


def review_of(missed: Sequence[Event]) -> Item:
    kinds = tuple(event.name for event in missed)
    return Item("review", sum(event.minutes for event in missed), kinds=kinds, count=len(kinds))


def _joined(work: list[Item]) -> list[Item]:
    """A day has one set of problems for a lesson."""
    joined: dict[tuple[str, str, str], Item] = {}
    for item in work:
        earlier = joined.get(key := (item.what, item.lesson, item.section))
        count, minutes = (earlier.count, earlier.minutes) if earlier else (0, 0)
        joined[key] = replace(item, count=item.count + count, minutes=item.minutes + minutes)
    return list(joined.values())
