"""Count a class's marks, the outcomes of each part, and the students who made each mistake."""

import itertools
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..._checker.feedback import KnownMistake, Verdict
from ..._problems.parts.mistakes import joined, pattern_of
from ..._problems.parts.part import Part
from ..._problems.problem import Kind, Problem
from ..results import MarkedProblem
from .wordings import same_mistakes

_MOST_SHOWN, _MOST_CHALLENGES = 6, 4


class Outcome(Enum):
    RIGHT = "right"
    FOLLOWS = "right, given an earlier answer"
    NAMED = "a named mistake"
    OTHER = "another wrong answer"
    UNFINISHED = "too few digits, or not finished"
    UNREADABLE = "not readable"
    BLANK = "blank"


class Marks(NamedTuple):
    earned: int
    possible: int

    @property
    def share(self) -> float:
        return self.earned / self.possible if self.possible else 0.0


class Answer(NamedTuple):
    student: int  # the position in the class
    part: Part
    outcome: Outcome
    mistakes: Sequence[KnownMistake]


@dataclass(eq=False)
class Finding:
    """One mistake in one question, in all its versions."""

    question: "Question"
    students: set[int] = field(default_factory=set)
    versions: Counter[tuple[KnownMistake, str]] = field(default_factory=Counter)  # with the prompt
    could_make_it: set[int] = field(default_factory=set)


@dataclass(eq=False)
class Question:
    """One part of one kind. A student answers it twice if the homework names the kind twice."""

    kind: Kind
    index: int
    label: str
    seen: set[Hashable]  # the variants of its kind that the class had
    answers: list[Answer] = field(default_factory=list)

    @cached_property
    def students(self) -> set[int]:
        return {answer.student for answer in self.answers}

    @cached_property
    def outcomes(self) -> Counter[Outcome]:
        return Counter(answer.outcome for answer in self.answers)

    @property
    def marks(self) -> Marks:
        earned = self.outcomes[Outcome.RIGHT] + self.outcomes[Outcome.FOLLOWS]
        return Marks(earned, len(self.answers))

    @cached_property
    def findings(self) -> list[Finding]:
        """The commonest first."""
        found: dict[Hashable, Finding] = {}
        offered: dict[Hashable, set[int]] = {}
        for student, part, _, mistakes in self.answers:
            for mistake in part.usual_mistakes:
                offered.setdefault(self.identity(mistake), set()).add(student)
            for mistake in mistakes:
                finding = found.setdefault(self.identity(mistake), Finding(self))
                finding.students.add(student)
                finding.versions[mistake, part.prompt] += 1
        for identity, finding in found.items():
            finding.could_make_it = offered.get(identity, self.students)
        return _commonest_first(found.values())

    def identity(self, mistake: KnownMistake) -> Hashable:
        """Equal for all versions of one mistake."""
        patterns = (self._same.get(pattern, pattern) for pattern in mistake.patterns)
        return mistake.action, frozenset(patterns)

    @cached_property
    def _same(self) -> dict[str, str]:
        # A small class alone may never show that two similar messages are in one problem.
        others = _first_problems(self.kind)
        parts = [part for other in others for part in other.parts[self.index : self.index + 1]]
        parts += [answer.part for answer in self.answers]
        usual = {tuple(part.mistake_patterns) for part in parts}
        made = {mistake.patterns for answer in self.answers for mistake in answer.mistakes}
        # A challenge's messages are known only by drawing its demo, which is slow.
        by_prompt = {pattern_of(part.prompt): part for part in parts if part.form == "challenge"}
        for part in list(by_prompt.values())[:_MOST_CHALLENGES]:
            mistakes = joined(part.mark(slip).mistakes for slip in part.slips)
            usual.add(tuple(pattern for mistake in mistakes for pattern in mistake.patterns))
        return same_mistakes(usual | made)


class Tally:
    def __init__(self, kinds: Sequence[Kind], students: Sequence[Sequence[MarkedProblem]]) -> None:
        self.size = len(students)
        self.totals = [_marks_of(student) for student in students if student]
        self.unmarked = sum(len(kinds) - len(student) for student in students)
        by_name: dict[str, list[Question]] = {kind.name: [] for kind in kinds}
        for student, problems in enumerate(students):
            for marked in problems:
                self._add(by_name[marked.problem.kind.name], student, marked)
        # The kinds that have answers, in the order of the homework.
        self.problems = {parts[0].kind: parts for parts in by_name.values() if parts}
        self.questions = [question for parts in self.problems.values() for question in parts]

    @staticmethod
    def _add(questions: list[Question], student: int, marked: MarkedProblem) -> None:
        problem = marked.problem
        rows = zip(problem.labelled(), marked.answers, marked.verdicts, strict=True)
        for index, ((label, part), text, verdict) in enumerate(rows):
            if index == len(questions):
                questions.append(Question(problem.kind, index, label, set()))
            questions[index].seen.add(problem.variant)
            answer = Answer(student, part, _outcome(text, verdict), verdict.mistakes)
            questions[index].answers.append(answer)

    def marks_in(self, kind: Kind) -> Marks:
        return total(question.marks for question in self.problems[kind])

    @property
    def topics(self) -> dict[str, Marks]:
        return {
            topic: total(self.marks_in(kind) for kind in self.problems if kind.topic == topic)
            for topic in dict.fromkeys(kind.topic for kind in self.problems)
        }

    @cached_property
    def commonest(self) -> list[Finding]:
        """A mistake of only one student is among them only if no mistake is shared."""
        findings = _commonest_first(f for question in self.questions for f in question.findings)
        shared = [finding for finding in findings if len(finding.students) > 1]
        return (shared or findings)[:_MOST_SHOWN]


def other_problems(kind: Kind) -> Iterator[Problem]:
    """From seeds that no homework has: those start at a million."""
    for seed in range(1000):
        # An instructor's kind may fail for a rare seed, and any other seed will do here.
        with suppress(Exception):
            yield kind(seed)


@lru_cache(maxsize=1)  # The parts of one kind ask in turn.
def _first_problems(kind: Kind) -> list[Problem]:
    return list(itertools.islice(other_problems(kind), 16))


def total(marks: Iterable[Marks]) -> Marks:
    marks = list(marks)
    return Marks(sum(each.earned for each in marks), sum(each.possible for each in marks))


def _marks_of(student: Sequence[MarkedProblem]) -> Marks:
    return total(Marks(marked.marks, len(marked.verdicts)) for marked in student)


def _commonest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -len(finding.students))


def _outcome(text: str, verdict: Verdict) -> Outcome:
    if verdict.passed:
        return Outcome.FOLLOWS if verdict.follows_through else Outcome.RIGHT
    if text.strip() in ("", "{}"):  # The second is a challenge whose demo was not changed.
        return Outcome.BLANK
    if not verdict.attempted:
        return Outcome.UNFINISHED if verdict.is_readable else Outcome.UNREADABLE
    return Outcome.NAMED if verdict.mistakes else Outcome.OTHER
