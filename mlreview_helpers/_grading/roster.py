"""The students of a gradebook, found by the ID that they typed or by the name of their upload."""

import re
from collections import defaultdict
from collections.abc import Sequence

from .._data.cells import tidy
from .._data.messages import listed, quoted
from .._problems.homework.assignment import normal_id
from .export import Export
from .submissions import Submission
from .uploaders import Uploader

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d", re.IGNORECASE)  # as a spreadsheet saves a long ID
_NAME_COLUMNS = [
    ("student", "full name", "name"),
    ("first name", "firstname"),
    ("last name", "lastname", "surname"),
]
_TEST_STUDENT = ["student", "test"]  # Canvas adds one, for the instructor to try the course.


class Roster:
    """A row is an index into the export's students."""

    def __init__(self, export: Export, submissions: Sequence[Submission], id_column: str) -> None:
        self._export = export
        names = [export.find(*headings) for headings in _NAME_COLUMNS]
        self._name_columns = [column for column in names if column is not None]
        self._lms, self._by_number = self._numbers()
        self._by_name = defaultdict(list)
        for row in range(len(export.students)):
            self._by_name[tuple(self._name_words(row))].append(row)
        self.id_column = (
            export.chosen(id_column, "--id-column") if id_column else self._find_ids(submissions)
        )
        self._by_id = {} if self.id_column is None else self._index(self.id_column)

    def rows_with(self, student_id: str) -> list[int]:
        return self._by_id.get(student_id, [])

    def has_numbers_of(self, uploader: Uploader) -> bool:
        return uploader.lms == self._lms and uploader.number.isdecimal()

    def row_of(self, uploader: Uploader | None) -> int | None:
        if uploader is None:
            return None
        if self.has_numbers_of(uploader):
            return self._by_number.get(uploader.number)
        # Moodle's grade export has no numbers of participants, but its folders have full names.
        words = tuple(_words(uploader.name)) if uploader.lms == "Moodle" else ()
        rows = self._by_name.get(words, []) if words else []
        return rows[0] if len(rows) == 1 else None

    def id(self, row: int) -> str:
        return "" if self.id_column is None else self._export.students[row][self.id_column].strip()

    def name(self, row: int) -> str:
        return self._name(row) or tidy(" ".join(self._export.students[row][:2]))

    def is_test_student(self, row: int) -> bool:
        return self._name_words(row) == _TEST_STUDENT

    def _name(self, row: int) -> str:
        return tidy(" ".join(self._export.students[row][column] for column in self._name_columns))

    def _name_words(self, row: int) -> list[str]:
        return _words(self._name(row))

    def _numbers(self) -> tuple[str, dict[str, int]]:
        """The LMS whose own numbers for students are in the export, and the row of each."""
        export = self._export
        lms, column = "Moodle", export.find("identifier")  # as in "Participant 501"
        if export.find("section") is not None and export.find("student", "lastname") is not None:
            lms, column = "Canvas", export.find("id")
        if column is None:
            return "", {}
        numbers = (re.findall(r"\d+", cells[column]) for cells in export.students)
        return lms, {found[0]: row for row, found in enumerate(numbers) if found}

    def _index(self, column: int) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, cells in enumerate(self._export.students):
            # Some programs save 1001 as 1001.0. A login may be an email address without its domain.
            plain = re.sub(r"[.,]0+$|@.*|^'", "", cells[column].strip())
            for key in {normal_id(cells[column]), normal_id(plain)} - {""}:
                rows[key].append(row)
        return rows

    def _find_ids(self, submissions: Sequence[Submission]) -> int | None:
        """The column with the most of the typed IDs. None if only the uploaders can be found."""
        export, typed = self._export, {submission.id for submission in submissions}
        found = [
            {key: rows for key, rows in self._index(column).items() if key in typed}
            for column in range(len(export.header))
        ]
        most = max(map(len, found))
        best = [column for column, rows in enumerate(found) if len(rows) == most]
        # A few matches may be by chance, as between student numbers and the LMS's own numbers.
        if 2 * most >= min(len(typed), len(export.students)) and most:
            if any(found[column] != found[best[0]] for column in best):
                raise ValueError(
                    f"In {export.name}, the typed IDs fit these columns equally well: "
                    f"{export.named(*best)}. Choose one with --id-column."
                )
            return best[0]
        if any(self.row_of(submission.uploader) is not None for submission in submissions):
            return None
        for cell in (cell for cells in export.students for cell in cells):
            if _ROUNDED.fullmatch(cell.strip()):
                raise ValueError(
                    f"In {export.name}, a spreadsheet has rounded the IDs, as in {quoted(cell)}. "
                    "Export it again, and use it without saving it in a spreadsheet."
                )
        examples = listed([quoted(each.hand_in.student_id) for each in submissions[:3]])
        nearest = f" The best is {export.named(best[0])}, with {most}." if most else ""
        raise ValueError(
            f"No column of {export.name} has even half of the typed IDs, such as {examples}."
            f"{nearest} Export it with the students' IDs, or choose a column with --id-column."
        )


def _words(name: str) -> list[str]:
    """The same in any order, and without the signs that a file name cannot have."""
    return sorted(re.sub(r"[^\w\s]", "", tidy(name).casefold().replace(",", " ")).split())
