"""A homework, and the problems that a student's ID gives."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from ..._numerics.dice import Dice
from ..problem import Kind, Problem
from ..selection import draw_distinct
from .hand_in import LONGEST_ID, well_formed

MOST_PROBLEMS = 50


@dataclass(frozen=True)
class Homework:
    name: str  # in commands, file names and seeds
    title: str
    kinds: Sequence[Kind]  # One that is named twice is asked twice, with other numbers.
    instructions: str = ""  # Markdown

    def __post_init__(self) -> None:
        if not 1 <= len(self.kinds) <= MOST_PROBLEMS:
            raise ValueError(
                f"A homework needs 1 to {MOST_PROBLEMS} kinds of problem, not {len(self.kinds)}."
            )
        for kind in self.kinds:
            if kind.is_self_marked:
                raise ValueError(
                    f"{kind.name} asks for an explanation, which a program cannot mark. "
                    "Choose another kind."
                )

    @property
    def marks(self) -> int:
        return sum(kind.marks for kind in self.kinds)

    def problems_for(self, student_id: str) -> list[Problem]:
        """To add, remove or reorder kinds leaves the numbers of the other kinds as they were."""
        problems: list[Problem] = []
        for kind in self.kinds:
            earlier = [problem for problem in problems if problem.kind.name == kind.name]
            dice = Dice(f"homework {self.name} {normal_id(student_id)} {kind.name} {len(earlier)}")
            problems.append(draw_distinct(kind, dice, earlier))
        return problems


def checked_id(student_id: str) -> str:
    """The ID as typed, without spaces at its ends."""
    student_id = well_formed(student_id).strip()
    if len(student_id) > LONGEST_ID:
        raise ValueError(f"A student ID can have at most {LONGEST_ID} characters.")
    if not any(letter.isalnum() for letter in normal_id(student_id)):
        raise ValueError("Type your student ID.")
    return student_id


def normal_id(student_id: str) -> str:
    """The same for IDs that differ only in spaces, case, leading zeros or the digits' script."""
    letters = unicodedata.normalize("NFKC", student_id).casefold()
    visible = "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in letters
        if unicodedata.category(letter)[0] not in "CZ"
    )
    return visible.lstrip("0") or visible[:1]
