"""The hand-ins among the downloaded files, and what is wrong with each other file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from .._data.messages import quoted
from .._problems.homework.assignment import normal_id
from .._problems.homework.hand_in import HandIn, read_hand_in
from .attention import Note, Subject
from .download import File
from .results import MarkedProblem
from .uploaders import Uploader, uploader_of

_TYPED_ID = re.compile(rb'"student_id": ?"([^"]+)"')
_OTHER_FILES = {
    rb"\A%PDF": "a PDF",
    rb"\A(\x89PNG|\xff\xd8\xff)": "a picture",
    rb'\A\W*cells"': "a notebook",
    rb'"mlreview-(progress|answers)"': "an exported record of practice",
    rb"\A\{\\rtf": "rich text from an editor",
    rb"(?i)\A\s*<(!doctype )?html": "a web page",
    rb"\A\s*\Z": "empty",
}


@dataclass(eq=False)
class Submission:
    """A hand-in for this homework, and what the later steps find out about it."""

    path: str
    hand_in: HandIn
    uploader: Uploader | None
    name: str
    marked: list[MarkedProblem | None] = field(default_factory=list)  # None: it cannot be marked
    is_owner_unclear: bool = False
    row: int | None = None  # its student's index in the gradebook
    notes: list[Note] = field(default_factory=list)

    @cached_property
    def id(self) -> str:
        return normal_id(self.hand_in.student_id)

    @property
    def marks(self) -> int:
        return sum(problem.marks for problem in self.marked if problem)

    @property
    def total(self) -> int | None:
        """None if the instructor must decide."""
        return None if self.is_owner_unclear or not all(self.marked) else self.marks

    @property
    def marks_in_words(self) -> str:
        out_of = sum(len(problem.verdicts) for problem in self.marked if problem)
        limit = "" if all(self.marked) else " in the problems that can be marked"
        return f"{self.marks} of {out_of}{limit}" if out_of else "no mark"

    def note(self, subject: Subject, message: str) -> None:
        self.notes.append(Note(subject, message, self.hand_in.student_id, self.name, self.path))


def read_submissions(files: Iterable[File], homework: str) -> tuple[list[Submission], list[Note]]:
    submissions, notes, seen = [], [], set()
    for file in files:
        uploader = uploader_of(file.path)
        name = str(uploader or "")
        try:
            hand_in = _hand_in(file, homework)
        except ValueError as error:
            typed = _TYPED_ID.search(file.contents[:1000])
            student_id = typed[1].decode(errors="replace") if typed else ""
            notes.append(Note(Subject.UNUSABLE, f"This file {error}.", student_id, name, file.path))
            continue
        # A later download holds the earlier one's files again.
        if (key := (uploader or file.path, hash(file.contents))) not in seen:
            seen.add(key)
            submissions.append(Submission(file.path, hand_in, uploader, name))
    return submissions, list(dict.fromkeys(notes))


def _hand_in(file: File, homework: str) -> HandIn:
    if file.fault:
        raise ValueError(file.fault)
    try:
        hand_in = read_hand_in(file.contents)
    except ValueError:
        for start, what in _OTHER_FILES.items():
            if re.search(start, file.contents[:100]):
                raise ValueError(f"is {what}, and not a hand-in") from None
        raise
    if hand_in.homework != homework:
        raise ValueError(f"is for another homework, {quoted(hand_in.homework)}")
    if not normal_id(hand_in.student_id):
        raise ValueError("has no ID")
    return hand_in
