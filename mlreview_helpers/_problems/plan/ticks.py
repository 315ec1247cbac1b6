"""Tick a plan's items from what the student has done since it was made.

Work counts wherever it was done. What today's items do not need counts for those of later days.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .events import Event
from .items import Item
from .schedule import Schedule, Situation, first_within


def ticked(plan: Schedule, situation: Situation, since: Sequence[Event]) -> list[list[Item]]:
    ticker = _Ticker(situation, since)
    return [[ticker.tick(item) for item in day] for day in plan.days]


class _Ticker:
    def __init__(self, situation: Situation, since: Sequence[Event]) -> None:
        self.since = since
        self.has_mock = any(event.what == "mock" for event in since)
        on_exam = {lesson.stem for lesson in situation.on_exam}
        tried = [event for event in since if event.what == "problem" and event.lesson in on_exam]
        # Each kind's first miss, which stays in the list when the kind is then solved.
        self.misses = {event.name: event for event in situation.missed}
        for event in tried:
            if event.score < 1 and (event.exam or event.name not in self.misses):
                self.misses[event.name] = event
        self.practice = [event for event in tried if not event.exam]
        self.unused = list(self.practice)
        self.cards = Counter(
            claims=sum(event.is_claim for event in self.practice),
            formulas=sum(event.what == "formula" for event in since),
        )
        self.round = situation.round_of_cards

    def tick(self, item: Item) -> Item:
        match item.what:
            case "read":
                sections = ("", item.section)
                readings = [e for e in self.since if e.what == "reading" and e.name in sections]
                marks = [bool(event.score) for event in readings if event.lesson == item.lesson]
                return replace(item, is_done=marks[-1:] == [True])
            case "problems":
                own = [e for e in self.unused if e.lesson == item.lesson and not e.is_claim]
                progress = len(self._use(own[: item.count]))
                return replace(item, progress=progress, is_done=progress == item.count)
            case "review" | "mock_review":
                return self._review(item)
            case "cards":
                is_done = self.cards >= self.round
                self.cards -= self.round
                return replace(item, is_done=is_done)
            case "mock":
                return replace(item, is_done=self.has_mock)
        return item

    def _review(self, item: Item) -> Item:
        """Its `kinds` become those that are still to do. `count` includes the others."""
        if item.kinds:
            misses = [self.misses[name] for name in item.kinds]
        else:
            waiting = list(self.misses.values())
            if item.what == "mock_review":
                waiting = [e for e in waiting if e.exam == "mock" and e in self.since]
            misses = first_within(waiting, item.minutes) or waiting[:1]
        to_do = []
        for miss in misses:
            if not (item.kinds and miss in self.since):  # The mock exam's review needs that one.
                del self.misses[miss.name]
            after = self.since.index(miss) + 1 if miss in self.since and not item.kinds else 0
            again = [e for e in self.since[after:] if e.name == miss.name and e in self.practice]
            if not self._use(again[:1]):
                to_do.append(miss.name)
        is_done = not to_do and (bool(misses) or (item.what == "mock_review" and self.has_mock))
        count, progress = len(misses), len(misses) - len(to_do)
        return replace(item, kinds=tuple(to_do), count=count, progress=progress, is_done=is_done)

    def _use(self, events: list[Event]) -> list[Event]:
        self.unused = [event for event in self.unused if event not in events]
        return events
