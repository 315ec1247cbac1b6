"""One student's answers to a homework, as the record keeps them.

They are entries of the type "answer", like an exam's. Their "sitting" names the homework, the ID,
the kind and the problem's numbers, and their "problem" counts the earlier problems of that kind.
So an answer follows its problem to another position, and never joins other numbers.
"""

import datetime
import hashlib
import json
import re
import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..._reader import letter_of
from ..parts.part import Part
from ..problem import Problem
from ..progress.history import History
from .assignment import Homework, checked_id, normal_id
from .hand_in import Answered, HandIn, well_formed


@dataclass(frozen=True)
class Assigned:
    problem: Problem
    repeat: int  # how many problems of its kind come before it
    prefix: str  # of its sittings, whatever its numbers

    @property
    def sitting(self) -> str:
        return self.sitting_for(self.problem.draws_digest)

    def sitting_for(self, checksum: str) -> str:
        return self.prefix + _digest(checksum)[:8]


class SavedWork:
    def __init__(self, homework: Homework, student_id: str, history: History) -> None:
        self.name, self.student_id, self._history = homework.name, checked_id(student_id), history
        self.assigned: list[Assigned] = []
        for problem in homework.problems_for(self.student_id):
            prefix = (
                f"homework-{_digest(self.name, normal_id(self.student_id), problem.kind.name)}-"
            )
            repeat = sum(earlier.prefix == prefix for earlier in self.assigned)
            self.assigned.append(Assigned(problem, repeat, prefix))

    def texts(self, assigned: Assigned) -> list[str]:
        """What was last typed in each box, on any page."""
        return self._by_sitting(assigned)[assigned.sitting]

    def earlier_texts(self, assigned: Assigned) -> list[str]:
        """The last answers to this problem with other numbers, or else an empty list."""
        others = self._by_sitting(assigned)
        others.pop(assigned.sitting, None)
        return next(filter(any, others.values()), [])

    def hand_in(self) -> HandIn:
        problems = [Answered.of(each.problem, self.texts(each)) for each in self.assigned]
        return HandIn(self.name, self.student_id, datetime.datetime.now(datetime.UTC), problems)

    def fill_in(self, problems: Sequence[Answered], replace: bool = False) -> list[tuple[int, int]]:
        """Put the answers into empty boxes, or with `replace` into all.

        It returns the index of the problem and of the part for each box that kept another answer.
        """
        page = secrets.token_hex(5)
        kept = []
        for index, assigned in enumerate(self.assigned):
            of_kind = [given for given in problems if given.kind == assigned.problem.kind.name]
            if assigned.repeat >= len(of_kind):
                continue
            given = of_kind[assigned.repeat]
            is_same = given.is_for(assigned.problem)
            sitting = assigned.sitting if is_same else assigned.sitting_for(given.checksum)
            stored = self._by_sitting(assigned)[sitting]
            for part, (old, new) in enumerate(zip(stored, given.answers, strict=False)):
                if not new.strip() or new == old:
                    continue
                if replace or not old.strip():
                    self._history.add_answer(sitting, page, assigned.repeat, part, new)
                elif sitting == assigned.sitting:
                    kept.append((index, part))
        return kept

    def copy_from(self, mistyped: "SavedWork") -> None:
        """Copy another ID's answers. Where only the options' order differs, letters change."""
        self.fill_in(mistyped.hand_in().problems)
        moved = []
        for old, new in zip(mistyped.assigned, self.assigned, strict=True):
            texts = [""] * len(new.problem.parts)
            if old.problem.variant == new.problem.variant:
                parts = zip(mistyped.texts(old), old.problem.parts, new.problem.parts, strict=True)
                texts = [_with_new_letters(*each) for each in parts]
            moved.append(Answered.of(new.problem, texts))
        self.fill_in(moved)

    def _by_sitting(self, assigned: Assigned) -> defaultdict[str, list[str]]:
        """The texts for each set of numbers that the problem has had, the last answered first."""
        typed: defaultdict[str, dict[int, str]] = defaultdict(dict)
        for entry in reversed(self._history.of_type("answer", problem=assigned.repeat)):
            if entry["sitting"].startswith(assigned.prefix):
                typed[entry["sitting"]].setdefault(entry["part"], well_formed(entry["text"]))
        parts = range(len(assigned.problem.parts))
        texts = {name: [boxes.get(part, "") for part in parts] for name, boxes in typed.items()}
        return defaultdict(lambda: [""] * len(parts), texts)


def _with_new_letters(text: str, old: Part, new: Part) -> str:
    """Empty for a part without options, or with pictures, whose letters cannot be compared."""
    if old.pictures or not old.options or len(set(old.options)) < len(old.options):
        return ""
    letters = {
        letter_of(index): letter_of(list(new.options).index(option))
        for index, option in enumerate(old.options)
    }
    return re.sub(r"\b[A-Z]\b", lambda found: letters.get(found[0], found[0]), text)


def _digest(*words: str) -> str:
    """It can be part of a file's name, and does not put an ID into an exported record."""
    return hashlib.sha256(json.dumps(words).encode()).hexdigest()[:16]
