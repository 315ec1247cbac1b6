"""Errors that name the setting which fixes them, and the wording that messages share."""

from collections.abc import Sequence
from typing import NamedTuple

SAVE_AGAIN = "In the spreadsheet, save it as “CSV UTF-8”"


class Problem(NamedTuple):
    """`setting` is the argument or control that may fix it, or "" if the file must change."""

    message: str
    setting: str = ""


class TableError(ValueError):
    """Every problem that was found, one on each line."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = list(dict.fromkeys(problems))
        super().__init__("\n".join(problem.message for problem in self.problems))


def shortened(text: str, most: int) -> str:
    start = text[: most + 1].replace("\t", "⇥")
    text = "".join(character if character.isprintable() else " " for character in start)
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: str) -> str:
    return f"“{shortened(text, 40)}”"


def listed(items: Sequence[str], most: int = 12) -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} and {len(items) - most:,} more"
    return ", ".join(items)


def letter(index: int) -> str:
    """A for column 0, and AA for column 26."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
