"""The CSV file that an LMS exported, read so that a copy of it keeps every cell."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

from .._data.cells import tidy
from .._data.decimals import find_decimal
from .._data.messages import SAVE_AGAIN, letter, listed
from .._numerics.checks import LARGEST_FILE

# Below Canvas's header, a row may say how each assignment's marks are posted.
_POSTING = re.compile(r"|muted|manual posting.*", re.IGNORECASE)


class Export:
    """`students` are the lists that `as_text` writes, so a change to one goes into the copy."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        text = _text_of(path)
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self.separator = max("\t;,:", key=lambda separator: _fit(text, separator))
        self.header, *self._rows = self._table(text.removeprefix("\ufeff"))
        self.points = next((row for row in self._rows[:3] if _is_points_row(row)), None)
        self.students = [
            row
            for row in self._rows
            if row is not self.points and not all(_POSTING.fullmatch(tidy(cell)) for cell in row)
        ]
        columns = ["\n".join(cells) for cells in zip(*self._rows, strict=False)]
        self.decimal, _ = find_decimal(columns, self.separator)

    def find(self, *names: str) -> int | None:
        """The first column that has one of these headings, which are in lower case."""
        headings = [tidy(heading).casefold() for heading in self.header]
        return next((headings.index(name) for name in names if name in headings), None)

    def chosen(self, wanted: str, option: str) -> int:
        """The column that an option names: by its heading, its letter, or a part of its heading."""
        text = tidy(wanted).casefold()
        headings = dict(enumerate(tidy(heading).casefold() for heading in self.header))
        found = (
            [column for column, heading in headings.items() if heading == text]
            or [column for column in headings if letter(column).casefold() == text]
            or [column for column, heading in headings.items() if text in heading]
        )
        if len(found) == 1:
            return found[0]
        raise ValueError(
            f"{option} {wanted!r} fits {'several columns' if found else 'no column'} of "
            f"{self.name}. Give one heading or its letter: {self.named(*found or headings)}."
        )

    def named(self, *columns: int) -> str:
        return listed([f"{letter(column)} “{tidy(self.header[column])}”" for column in columns], 40)

    def as_text(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.separator, lineterminator=self._newline)
        writer.writerows([self.header, *self._rows])
        return self._mark + text.getvalue()

    def _table(self, text: str) -> list[list[str]]:
        """Without a title or empty rows, which an LMS cannot import."""
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=self.separator, strict=True)
        try:
            rows = {number: row for number, row in enumerate(reader, start=1) if _width(row)}
        except csv.Error as error:
            raise ValueError(
                f"{self.name} cannot be split into cells at line {reader.line_num} ({error}). "
                "Export it again."
            ) from None
        widest = max(map(_width, rows.values()), default=0)
        if widest < 2 or len(rows) < 2:
            raise ValueError(
                f"{self.name} is not a table of students. Export the gradebook as a CSV file, "
                "with commas, semicolons or tabs between the cells."
            )
        first = next(n for n, row in rows.items() if sum(map(bool, row)) > widest / 2)
        header = rows[first]
        for number, row in rows.items():
            # Excel leaves out the separators of empty cells at the end, in some rows.
            if number > first and (_width(row) > len(header) or len(row) < len(header) / 2):
                raise ValueError(
                    f"In {self.name}, row {number} has {len(row)} cells, but the header has "
                    f"{len(header)}. Correct that row, or export the gradebook again."
                )
        return [row + [""] * (len(header) - len(row)) for n, row in rows.items() if n >= first]


def _text_of(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(
                f"{path.name} is over {LARGEST_FILE // 10**6} MB. Export fewer columns."
            )
        return path.read_bytes().decode()
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ValueError(
            f"{path.name} is a workbook, or text in another encoding than UTF-8. {SAVE_AGAIN}, "
            "or export it again as a CSV file."
        ) from None


def _fit(text: str, separator: str) -> int:
    """How often it occurs in the lines that agree on its number.

    `csv.Sniffer` would prefer one semicolon in each section's name to seven commas.
    """
    lines = re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()
    counts = Counter(line.count(separator) for line in lines)
    return max((count * lines_with for count, lines_with in counts.items()), default=0)


def _width(row: list[str]) -> int:
    """Without the empty cells at its end."""
    return next((index for index in range(len(row), 0, -1) if row[index - 1].strip()), 0)


def _is_points_row(row: list[str]) -> bool:
    return any(tidy(cell).casefold() == "points possible" for cell in row)
