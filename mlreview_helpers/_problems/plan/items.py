"""What a plan is made of."""

from dataclasses import dataclass
from typing import Literal

PROBLEM_MINUTES = 5  # on average, with a look at the solution
SECTION_MINUTES = 5
ROUND_MINUTES = 5
SUMMARY = "Summary"  # a section of every lesson


@dataclass(frozen=True)
class Item:
    """A "review" brings back missed kinds, and a "mock_review" those of the mock exam."""

    what: Literal["diagnostic", "read", "problems", "review", "cards", "mock", "mock_review"]
    minutes: int
    lesson: str = ""
    section: str = ""  # to read; empty for the whole lesson
    why: str = ""
    is_optional: bool = False  # The student is not told if it does not fit.
    shorter: tuple["Item", ...] = ()  # what to read if there is no time for this
    kinds: tuple[str, ...] = ()  # of a review; empty if they are not known yet
    count: int = 0  # of problems
    progress: int = 0  # how many of them are done
    is_done: bool = False


def problems(lesson: str, count: int, why: str = "") -> Item:
    return Item("problems", count * PROBLEM_MINUTES, lesson, why=why, count=count)


def minutes_of(items: list[Item]) -> int:
    return sum(item.minutes for item in items)
