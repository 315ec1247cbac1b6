"""The homework's column in a gradebook, and how marks are entered there."""

import re
from collections.abc import Iterator, Sequence

from .._data.cells import tidy, to_number
from .._data.messages import quoted
from .._problems.homework.assignment import Homework
from .attention import Note, Subject
from .export import Export
from .roster import Roster
from .submissions import Submission
from .uploaders import uploader_of

# Canvas writes "Homework 1 (4711)", and Moodle "Assignment: Homework 1 (Real)".
_ASSIGNMENT = re.compile(r"(.+) \((\d+|real)\)", re.IGNORECASE)
_NOT_POINTS = re.compile(r".*\((percentage|letter|feedback)\)", re.IGNORECASE)
_NO_MARK = ("", "-")


class Gradebook:
    """`points` replaces what the export states. With `replace`, marks that are there are lost."""

    def __init__(
        self, export: Export, homework: Homework, column: str, points: float | None, replace: bool
    ) -> None:
        self.export, self._points, self._replace = export, points, replace
        self._out_of = homework.marks
        # Only Moodle's grading worksheet has these.
        self._maximum = export.find("maximum grade")
        self._can_change = export.find("grade can be changed")
        self.column = export.chosen(column, "--column") if column else self._find_column(homework)
        if not self._takes_points(self.column):
            raise ValueError(
                f"In {export.name}, {export.named(self.column)} does not take points. Choose "
                "another with --column. In Moodle, export the grade display type Real."
            )
        if not all(map(self.points_of, export.students)):
            raise ValueError(
                f"{export.name} does not say how many points {export.named(self.column)} is "
                f"worth. Add that, as in --points 100. The homework has {self._out_of} marks."
            )

    def points_of(self, cells: list[str]) -> float:
        stated = cells[self._maximum] if self._maximum is not None else ""
        if self.export.points:
            stated = self.export.points[self.column]
        return self._points or self._number(stated) or 0

    def enter(self, submission: Submission) -> bool:
        """Whether its cell was changed."""
        if submission.row is None or submission.total is None:
            return False
        cells = self.export.students[submission.row]
        points = self.points_of(cells) * submission.total / self._out_of
        new, old = f"{points:.2f}".replace(".", self.export.decimal), tidy(cells[self.column])
        if (number := self._number(old)) is not None and abs(number - points) < 0.0051:
            return False
        if self._can_change is not None and tidy(cells[self._can_change]).casefold() == "no":
            submission.note(Subject.KEPT, f"Moodle has locked this grade. The hand-in gets {new}.")
            return False
        if old not in _NO_MARK:
            # Canvas has EX for an excused student, and N/A for one who was not given the homework.
            if number is None or not self._replace:
                advice = "" if number is None else " --replace enters that."
                message = f"It has {quoted(old)}, and the hand-in gets {new}.{advice}"
                submission.note(Subject.KEPT, message)
                return False
            submission.note(Subject.REPLACED, f"It had {quoted(old)}, and now has {new}.")
        cells[self.column] = new
        return True

    def without_hand_in(
        self, roster: Roster, students: Sequence[Submission], notes: Sequence[Note]
    ) -> Iterator[Note]:
        found = {submission.row for submission in students}
        uploads = {roster.row_of(uploader_of(note.file)): note.file for note in notes}
        for row, cells in enumerate(self.export.students):
            if row not in found and not roster.is_test_student(row):
                file, old = uploads.get(row, ""), tidy(cells[self.column])
                why = (
                    "Their upload does not count: see above."
                    if file
                    else "No file counts for them."
                )
                left = "is left empty" if old in _NO_MARK else f"keeps {quoted(old)}"
                message = f"{why} Their cell in the gradebook {left}."
                yield Note(Subject.NO_HAND_IN, message, roster.id(row), roster.name(row), file)

    def _find_column(self, homework: Homework) -> int:
        """Only by its whole name, since "Week 1 quiz" is not the homework week1."""
        export = self.export
        if self._maximum is not None and (grade := export.find("grade")) is not None:
            return grade
        columns = [column for column in range(len(export.header)) if self._takes_points(column)]
        for name in (homework.title, homework.name, homework.title.partition(":")[0]):
            found = [column for column in columns if _is_called(export.header[column], name)]
            if len(found) == 1:
                return found[0]
            if found:
                raise ValueError(
                    f"Several columns of {export.name} are called {quoted(name)}: "
                    f"{export.named(*found)}. Give the letter of one with --column."
                )
        assignments = [c for c in columns if _ASSIGNMENT.fullmatch(tidy(export.header[c]))]
        raise ValueError(
            f"No column for points in {export.name} is called {quoted(homework.title)} or "
            f"{quoted(homework.name)}. Choose one with --column, by its heading or its letter: "
            f"{export.named(*assignments or columns)}. If it is missing, add the assignment in "
            "the LMS and export again."
        )

    def _takes_points(self, column: int) -> bool:
        heading = tidy(self.export.header[column])
        if self.export.points:  # Under a total, that row has "(read only)".
            stated = self._number(self.export.points[column])
            return stated is not None or bool(re.search(r" \(\d+\)$", heading))
        return not _NOT_POINTS.fullmatch(heading)

    def _number(self, cell: str) -> float | None:
        """A file that was edited by hand may have both decimal marks."""
        numbers = (to_number(tidy(cell), mark) for mark in (self.export.decimal, ".", ","))
        return next((number for number in numbers if number is not None), None)


def _is_called(heading: str, name: str) -> bool:
    found = _ASSIGNMENT.fullmatch(tidy(heading))
    titles = [found[1] if found else heading]
    if found and not found[2].isdecimal():  # Moodle names the activity, if there is one.
        titles.append(found[1].partition(": ")[2])
    return _words(name) in map(_words, titles)


def _words(title: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", tidy(title).casefold())
