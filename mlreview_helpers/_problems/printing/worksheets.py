"""What is on a worksheet and its key, in any format. Versions differ only in their numbers."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..._numerics.dice import Dice
from ..problem import Kind, Problem
from ..selection import mixed, paper
from .listing import homework_note

MOST_PROBLEMS, MOST_VERSIONS = 50, 200
_RULES = (
    "Give numbers exactly or to three digits, and counts exactly. ln and log are natural. "
    "Where several statements may be true, the mark needs all of those and no other."
)


@dataclass(frozen=True)
class Document:
    """One file. Its texts are plain text, not Markdown."""

    name: str  # such as "Worksheet 7"
    stem: str  # of the file
    heading: str
    page_heading: str  # on every page, beside the version
    versions: Sequence[Sequence[Problem]]
    instructions: str = ""
    has_questions: bool = True
    has_solutions: bool = False

    @property
    def is_preview(self) -> bool:
        return self.has_questions and self.has_solutions

    def named_versions(self) -> Iterator[tuple[str, Sequence[Problem]]]:
        for number, problems in enumerate(self.versions, start=1):
            yield self.name if self.is_preview else f"{self.name}, version {number}", problems

    def note_on(self, kind: Kind) -> str:
        """Where the kind is taught. A preview also gives the name by which to ask for it."""
        where = f"“{kind.section.replace('`', '')}” in {kind.topic}" if kind.section else kind.topic
        name = f"{kind.name}{homework_note(kind)}. " if self.is_preview else ""
        return f"{name}See {where}."


def drawn_kinds(kinds: Sequence[Kind], length: int, seed: int) -> list[Kind]:
    if not 1 <= length <= MOST_PROBLEMS:
        raise ValueError(f"--length must be from 1 to {MOST_PROBLEMS}, not {length}.")
    return list(itertools.islice(mixed(kinds, Dice(f"kinds {seed}")), length))


def versions_of(kinds: Sequence[Kind], count: int, seed: int) -> list[list[Problem]]:
    """The problems of each version. A version does not depend on how many there are."""
    if len(kinds) > MOST_PROBLEMS:
        raise ValueError(f"A worksheet has up to {MOST_PROBLEMS} problems, not {len(kinds)}.")
    if not 1 <= count <= MOST_VERSIONS:
        raise ValueError(f"--versions must be from 1 to {MOST_VERSIONS}, not {count}.")
    return [paper(kinds, Dice(f"worksheet {seed} {number}")) for number in range(1, count + 1)]


def sheet_and_key(
    versions: Sequence[Sequence[Problem]], seed: int, course: str, title: str, instructions: str
) -> list[Document]:
    heading, page_heading = title or course, _joined(course, title)
    sheet = Document(
        f"Worksheet {seed}",
        f"worksheet-{seed}",
        heading or "Worksheet",
        page_heading,
        versions,
        instructions,
    )
    key = Document(
        f"Key to worksheet {seed}",
        f"worksheet-{seed}-key",
        f"Key: {heading}" if heading else "Key",
        page_heading,
        versions,
        has_questions=False,
        has_solutions=True,
    )
    return [sheet, key]


def preview(kinds: Sequence[Kind], seed: int, course: str, title: str) -> Document:
    """One problem of each kind, with its solution."""
    problems = paper(kinds, Dice(f"preview {seed}"))
    return Document(
        f"Preview {seed}",
        f"preview-{seed}",
        title or "Kinds of problem",
        _joined(course, title),
        [problems],
        has_solutions=True,
    )


def rules(problems: Sequence[Problem]) -> str:
    minutes = sum(problem.kind.minutes for problem in problems)
    total = sum(len(problem.parts) for problem in problems)
    return f"Minutes: about {minutes}. Marks: {total}. {_RULES}"


def title_sentence(kind: Kind) -> str:
    return kind.title if kind.title.endswith(("?", ".")) else f"{kind.title}."


def _joined(*titles: str) -> str:
    return " · ".join(filter(None, titles))
