"""What the student should still read and practise, the most urgent first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from ..lesson import Lesson
from .events import Event
from .items import SECTION_MINUTES, SUMMARY, Item, problems

_RECENT = 6  # kinds, whose marks give a lesson's score
_WEAK, _KNOWN = 0.5, 0.8  # A score below the first is weak, and one from the second is known.
_FIRST_SET, _SECOND_SET, _CHECK = 3, 3, 2  # problems; a known lesson gets only the check
_MOST_SECTIONS = 2


@dataclass(frozen=True)
class Standing:
    """Where the student is in one lesson."""

    lesson: Lesson
    score: float | None  # the share of the marks in its recent problems, if there were any
    practised: int  # problems outside exams; claims count as cards
    is_read: bool
    has_read_summary: bool
    missed_sections: list[str]  # unless they are ticked, or the lesson was read after the miss

    @property
    def is_known(self) -> bool:
        return self.score is not None and self.score >= _KNOWN

    @property
    def rank(self) -> float:
        """The weakest has the lowest. A lesson with no results is neither weak nor known."""
        return _WEAK if self.score is None else self.score

    @property
    def can_be_practised(self) -> bool:
        return not all(kind.is_claim for kind in self.lesson.outline.kinds.values())


def standing_in(lesson: Lesson, events: Iterable[Event]) -> Standing:
    own = [event for event in events if event.lesson == lesson.stem]
    tried = [event for event in own if event.what == "problem"]
    scores = [event.score for event in _latest(tried) if not event.is_self_marked][-_RECENT:]
    is_read = {event.name: bool(event.score) for event in own if event.what == "reading"}
    missed: dict[str, str] = {}  # kind → section
    for event in own:
        if event.what == "problem":
            missed[event.name] = lesson.outline.kinds[event.name].section if event.score < 1 else ""
        elif event.score and not event.name:
            missed.clear()
    sections = [name for name in dict.fromkeys(missed.values()) if name and not is_read.get(name)]
    return Standing(
        lesson,
        score=fmean(scores) if scores else None,
        practised=sum(not (event.exam or event.is_claim) for event in tried),
        is_read=is_read.get("", False),
        has_read_summary=is_read.get(SUMMARY, False),
        missed_sections=sections[:_MOST_SECTIONS],
    )


def missed_problems(events: Iterable[Event]) -> list[Event]:
    """The last try at each kind that is still missed: a mock exam's first, then the oldest."""
    tried = _latest(event for event in events if event.what == "problem")
    return sorted((last for last in tried if last.score < 1), key=lambda e: e.exam != "mock")


def work_to_do(on_exam: Sequence[Standing], background: Sequence[Standing]) -> list[Item]:
    """`background` are lessons that are not on the exam. One that is needed gets a few minutes."""
    to_learn = [standing for standing in on_exam if not standing.is_known]
    first_pass: list[Item] = []
    second_pass: list[Item] = []
    unseen = {
        standing.lesson.stem: standing.lesson
        for standing in background
        if not (standing.is_known or standing.is_read or standing.has_read_summary)
    }
    for standing in _weakest_first_after_needs(to_learn):
        lesson, reading = standing.lesson, _reading(standing)
        why = f"It is not on your exam, but lesson {lesson.number} builds on it."
        for stem in lesson.needs if reading else ():
            if unseen.pop(stem, None):
                first_pass.append(_section(stem, SUMMARY, why, is_optional=True))
        first_pass += [*reading, *_problems(standing, 0, _FIRST_SET)]
        second_pass += _problems(standing, _FIRST_SET, _FIRST_SET + _SECOND_SET)
    for standing in sorted(on_exam, key=lambda standing: standing.rank):
        if standing.is_known:
            second_pass += _problems(standing, 0, _CHECK)
    return first_pass + second_pass


def _latest(events: Iterable[Event]) -> list[Event]:
    """The last event of each name, the oldest first."""
    latest: dict[str, Event] = {}
    for event in events:
        latest.pop(event.name, None)
        latest[event.name] = event
    return list(latest.values())


def _weakest_first_after_needs(standings: Sequence[Standing]) -> list[Standing]:
    waiting = {s.lesson.stem: s for s in sorted(standings, key=lambda standing: standing.rank)}
    ordered: list[Standing] = []

    def add(stem: str) -> None:
        if standing := waiting.pop(stem, None):
            for needed in standing.lesson.needs:
                add(needed)
            ordered.append(standing)

    for stem in list(waiting):
        add(stem)
    return ordered


def _reading(standing: Standing) -> list[Item]:
    """The whole of a weak or untested lesson, and of another only the sections that were missed."""
    stem, sections = standing.lesson.stem, standing.missed_sections
    why = "You missed a question on this section."
    is_new = standing.practised < _FIRST_SET  # Later, each solution links to its section.
    if standing.is_read or (standing.score is not None and standing.score >= _WEAK):
        return [_section(stem, section, why) for section in sections if is_new]
    shorter = [_section(stem, section, why, is_optional=True) for section in sections if is_new]
    if not standing.has_read_summary and SUMMARY not in sections:
        no_time = f"The whole lesson takes {standing.lesson.minutes} minutes, and does not fit."
        shorter.append(_section(stem, SUMMARY, no_time, is_optional=True))
    why = "" if standing.score is None else "You got less than half of its marks."
    return [Item("read", standing.lesson.minutes, stem, why=why, shorter=tuple(shorter))]


def _section(stem: str, section: str, why: str, *, is_optional: bool = False) -> Item:
    return Item("read", SECTION_MINUTES, stem, section, why, is_optional)


def _problems(standing: Standing, start: int, end: int) -> list[Item]:
    """The lesson's problems from number `start` to `end`, less those that are done."""
    count = end - max(start, standing.practised)
    is_due = count > 0 and standing.can_be_practised
    return [problems(standing.lesson.stem, count)] if is_due else []
