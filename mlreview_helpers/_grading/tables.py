"""The CSV files for the instructor, who opens them in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from .._problems.homework.assignment import Homework
from .attention import Note, Subject
from .submissions import Submission

Row = Sequence[str | int | None]
_LONGEST_CELL = 32_000  # Excel's limit is a little higher.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]?\d+$"
# Any other cell may be taken for a formula or a date, or lose its leading zeros or its last digits.
_LEFT_AS_IT_IS = re.compile(rf"\Z|(0|[1-9]\d{{0,10}})\Z|(?!{_MONTH})[^\W\d]", re.IGNORECASE)


def marks(homework: Homework, students: Iterable[Submission]) -> Iterator[Row]:
    problems = [
        f"Problem {number}: {kind.name} (of {kind.marks})"
        for number, kind in enumerate(homework.kinds, start=1)
    ]
    yield ["ID", "Name", f"Total (of {homework.marks})", *problems, "Attention", "File"]
    for student in students:
        who = student.hand_in.student_id, student.name
        by_problem = [marked.marks if marked else None for marked in student.marked]
        subjects = ". ".join(dict.fromkeys(note.subject for note in student.notes))
        yield [*who, student.total, *by_problem, subjects, student.path]


def answers(students: Iterable[Submission]) -> Iterator[Row]:
    yield ["ID", "Name", "Problem", "Part", "Mark", "Typed", "Right answer", "Feedback", "Question"]
    for student in students:
        who = student.hand_in.student_id, student.name
        for number, marked in enumerate(student.marked, start=1):
            if marked is None:
                continue
            question = repr(marked.problem)  # Only the first part's row has it.
            parts = zip(marked.problem.labelled(), marked.answers, marked.verdicts, strict=True)
            for (label, part), typed, verdict in parts:
                result = int(verdict.passed), typed, part.answer, verdict.message
                yield [*who, number, label.strip("()"), *result, question]
                question = ""


def attention(notes: Iterable[Note]) -> Iterator[Row]:
    yield ["Subject", "ID", "Name", "What happened", "File"]
    for note in sorted(notes, key=lambda note: list(Subject).index(note.subject)):
        yield [note.subject, note.student_id, note.name, note.message, note.file]


def as_csv(rows: Iterable[Row], separator: str) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # Without this mark, Excel does not read UTF-8.
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in row])
    return text.getvalue()


def _as_text(cell: str) -> str:
    cell = re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", "\ufffd", cell[:_LONGEST_CELL])
    return cell if _LEFT_AS_IT_IS.match(cell) else f"'{cell}"
