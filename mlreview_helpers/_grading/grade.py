"""One run of `mlreview grade`, from the downloads to a new folder of results and a summary."""

import itertools
import locale
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

from rich.console import Console
from rich.progress import track

from .._numerics.wording import counted
from .._problems.homework.assignment import Homework
from ..course import Course
from . import tables
from .attention import Note, Subject
from .download import files_in
from .gradebook import Gradebook
from .marking import mark
from .report import class_files
from .roster import Roster
from .students import one_for_each_student
from .submissions import Submission, read_submissions


def grade(
    course: Course,
    homework: Homework,
    sources: Sequence[Path],
    out: Path,
    gradebook: Gradebook | None,
    id_column: str,
) -> None:
    files = (file for source in sources for file in files_in(source))
    submissions, notes = read_submissions(files, homework.name)
    if not submissions:
        raise ValueError(_why_none(homework, notes))
    roster = Roster(gradebook.export, submissions, id_column) if gradebook else None

    console = Console(stderr=True)
    for submission in track(
        submissions, "Marking", console=console, disable=not console.is_terminal
    ):
        mark(submission, homework)
    students = one_for_each_student(submissions, roster)
    summary = [_about_marks(homework, students)]
    copy = {}
    if gradebook and roster:
        summary.append(_about_gradebook(gradebook, roster, sum(map(gradebook.enter, students))))
        copy["gradebook.csv"] = gradebook.export.as_text()
    notes += [note for submission in submissions for note in submission.notes]
    if gradebook and roster:
        notes += list(gradebook.without_hand_in(roster, students, notes))

    rows = {
        "marks.csv": tables.marks(homework, students),
        "answers.csv": tables.answers(students),
        "attention.csv": tables.attention(notes),
    }
    separator = _separator()
    texts = {name: tables.as_csv(rows[name], separator) for name in rows} | copy
    folder = _new_folder(out, homework.name)
    _write(folder, texts)

    # The marks are safe by now, whatever an instructor's own kind does in the report.
    clear = (student for student in students if not student.is_owner_unclear)
    work = [marked for student in clear if (marked := [*filter(None, student.marked)])]
    try:
        if work:
            report = class_files(course, homework, work)
            _write(folder, report)
            texts |= report
    finally:
        print(*summary, *_about_notes(notes), sep="\n")
        print(f"Written to {folder}:", *texts, sep="\n  ")


def _why_none(homework: Homework, notes: Sequence[Note]) -> str:
    causes = Counter(note.message for note in notes).most_common(5)
    examples = {note.message: note.file for note in reversed(notes)}
    lines = [f"{counted(n, 'file')}, such as {examples[cause]!r}: {cause}" for cause, n in causes]
    return "\n  ".join(
        [f"There is no hand-in for {homework.name}.", *(lines or ["There is no file."])]
    )


def _about_marks(homework: Homework, students: Sequence[Submission]) -> str:
    totals = [student.total for student in students if student.total is not None]
    text = f"{homework.title}\nMarked: {counted(len(totals), 'student')}."
    if totals:
        text += f" The mean is {mean(totals):.1f} of {homework.marks}."
    if waiting := len(students) - len(totals):
        text += f" Left without a total, for you to decide: {waiting:,}."
    return text


def _about_gradebook(gradebook: Gradebook, roster: Roster, entered: int) -> str:
    export = gradebook.export
    points = " or ".join(sorted({f"{gradebook.points_of(cells):g}" for cells in export.students}))
    found_by = "the names of their uploads, since no column has the typed IDs"
    if roster.id_column is not None:
        found_by = f"column {export.named(roster.id_column)}"
    return (
        f"Gradebook: {counted(entered, 'mark')} entered in column {export.named(gradebook.column)}"
        f", out of {points}. Students were found by {found_by}."
    )


def _about_notes(notes: Sequence[Note]) -> list[str]:
    counts = Counter(note.subject for note in notes)
    lines = [f"  {subject}: {counts[subject]:,}" for subject in Subject if counts[subject]]
    return ["See attention.csv for:", *lines] if notes else ["Nothing needs your attention."]


def _separator() -> str:
    """Where the decimal mark is a comma, Excel splits the cells of a CSV file at semicolons."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    except locale.Error:  # The environment names a locale that is not installed.
        return ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def _new_folder(out: Path, name: str) -> Path:
    folders = (out / (f"{name}-run{run}" if run > 1 else name) for run in itertools.count(1))
    try:
        folder = next(folder for folder in folders if not folder.exists())
        folder.mkdir(parents=True)
    except OSError as error:
        raise ValueError(
            f"Cannot write to {out} ({error.strerror}). Name another with --out."
        ) from None
    # The course's folder is often a public repository.
    _write(folder, {".gitignore": "# Students' marks stay out of Git.\n*\n"})
    return folder


def _write(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        try:
            (folder / name).write_bytes(text.encode())
        except OSError as error:
            raise ValueError(f"Cannot write {folder / name}: {error.strerror}.") from None
