"""What demos share when they take the user's table: the controls, the reading, the preview."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..._data.arrays import sheet_of
from ..._data.building import make_table
from ..._data.csv_file import read_sheet
from ..._data.messages import Problem, TableError, shortened
from ..._data.positive import is_split, offered_positives
from ..._data.sheet import Format, Sheet
from ..._data.table import Choices, Table
from ..._data.target import find_target
from ...datasets import Dataset
from ...live import File, Preview, file_choice, file_picker
from ...live.model import progress
from .file_preview import first_cells, first_examples

# For each control, its options and the arguments of `read_csv` that they stand for.
_OPTIONS: dict[str, dict[str, Any]] = {
    "separator": {",": ",", ";": ";", "tab": "\t", "|": "|", "space": " "},
    "decimal": {".": ".", ",": ","},
    "skip": {str(count): count for count in range(31)},
    "header": {"names": True, "data": False},
    "encoding": {"UTF-8": "utf-8", "Windows-1252": "cp1252", "UTF-16": "utf-16"},
    "holds": {"numbers": False, "labels": True},
}
_FORMAT_LABELS = {
    "separator": "separator",
    "decimal": "decimal mark",
    "skip": "rows to skip",
    "header": "first row holds",
    "encoding": "encoding",
}
Result = TypeVar("Result")


class Reading(NamedTuple):
    """The values of the controls that decide what is read."""

    file: File | None
    format: Format
    choices: Choices


class Source:
    """The picked file. Until there is one, the user's X and y, or else a built-in data set.

    `needs` holds what the demo asks of any table.
    """

    def __init__(
        self,
        built_in: Callable[[], Dataset],
        target: str,
        X: ArrayLike | None,
        y: ArrayLike | None,
        needs: Choices,
    ) -> None:
        if (X is None) != (y is None):
            raise ValueError(
                f"{'X' if X is None else 'y'} is missing; pass both X and y, or neither."
            )
        self.is_own, self._needs = X is not None, needs
        self._given = sheet_of(X, y) if self.is_own else _built_in_sheet(built_in, target)
        # An error is cached too, so that a bad file is not read again at every move.
        self._sheet = lru_cache(maxsize=1)(self._read_sheet)
        self._table = lru_cache(maxsize=1)(self._read_table)
        self._preview = lru_cache(maxsize=1)(self._make_preview)

    def controls(self) -> dict[str, Any]:
        settings = {
            "target": file_choice("target", replaced_by=["file"]),
            "holds": file_choice("target holds", replaced_by=["file", "target"]),
            "ignore": file_choice("ignore", replaced_by=["file"], several=True),
            "keep": file_choice("keep", replaced_by=["file"], several=True),
        }
        for name, label in _FORMAT_LABELS.items():
            settings[name] = file_choice(label, replaced_by=["file"], before_file=True)
        return {"file": file_picker("pick a CSV file", self.preview, list(settings)), **settings}

    def reading(self, values: Mapping[str, Any]) -> Reading:
        given = {
            name: options.get(values[name], values[name]) for name, options in _OPTIONS.items()
        }
        choices = replace(
            self._needs,
            target=values["target"],
            labels=given.pop("holds"),
            positive=None if values.get("positive") is None else str(values["positive"]),
            ignore=values["ignore"] or (),
            keep=values["keep"] or (),
        )
        given["encoding"] = given["encoding"] or Format.encoding
        return Reading(values["file"], Format(**given), choices)

    def preview(self, **values: Any) -> Preview:
        return self._preview(self.reading(values))

    def table(self, reading: Reading) -> Table:
        return _raised(self._table(reading))

    def _read_sheet(self, file: File | None, written: Format) -> Sheet | list[Problem]:
        if file is None:
            return self._given
        progress.report("Reading the file.")
        return _or_problems(lambda: read_sheet(file.read(), written))

    def _read_table(self, reading: Reading) -> Table | list[Problem]:
        if not isinstance(holds := reading.choices.labels, bool | None):
            return [Problem(f'holds must be "numbers" or "labels", not {holds!r}.', "holds")]
        sheet = self._sheet(reading.file, reading.format)
        return _or_problems(lambda: make_table(_raised(sheet), reading.choices))

    def _make_preview(self, reading: Reading) -> Preview:
        name = "Your X and y" if self.is_own else "Built-in data"
        name = shortened(reading.file.name, 60) if reading.file else name
        sheet, table = self._sheet(reading.file, reading.format), self._table(reading)
        used = vars(sheet.format if isinstance(sheet, Sheet) else reading.format).copy()
        used["holds"] = reading.choices.labels
        if isinstance(table, Table):
            words = f"{name}: {table.account(with_positive=self._needs.needs_classes)}"
            rows = first_examples(table)
            used["holds"] = bool(table.classes) and not _is_split(table)
        else:
            words = f"{name} cannot be read yet."
            rows = first_cells(reading.file.data, reading.format) if reading.file else []
            # A blank control lets the user choose any option, even the one that was assumed.
            for problem in table:
                if problem.setting in _FORMAT_LABELS:
                    used[problem.setting] = getattr(reading.format, problem.setting)

        options = {name: _options(name, used[name]) for name in _OPTIONS}
        names, target = list[str](), ""
        if isinstance(sheet, Sheet):
            names = [column.name for column in sheet.columns if len(column.name) < 200]
            with suppress(TableError):
                target = find_target(sheet, reading.choices.target, reading.choices.ignore).name
        options |= {"target": (names, target), "ignore": (names, "none"), "keep": (names, "none")}
        if self._needs.needs_classes:
            options["positive"] = self._positive_options(reading)
        return Preview(words, rows, options)

    def _positive_options(self, reading: Reading) -> tuple[Sequence[str], str]:
        """They are offered also if the class that was asked for does not exist."""
        table = chosen = self._table(reading)
        if not isinstance(table, Table) and reading.choices.positive is not None:
            table = self._read_table(
                reading._replace(choices=replace(reading.choices, positive=None))
            )
        if not isinstance(table, Table):
            return [], ""
        in_use = str(table.positive) if table is chosen else ""
        return list(dict.fromkeys([*offered_positives(table), *filter(None, [in_use])])), in_use


def _or_problems(read: Callable[[], Result]) -> Result | list[Problem]:
    try:
        return read()
    except TableError as error:
        controls = {"labels": "holds"}  # The one control whose name is not the argument's.
        return [Problem(text, controls.get(setting, setting)) for text, setting in error.problems]
    except ValueError as error:
        return [Problem(str(error))]


def _raised(result: Result | list[Problem]) -> Result:
    if isinstance(result, list):
        raise TableError(*result)
    return result


def _is_split(table: Table) -> bool:
    return table.amounts is not None and is_split(table.positive or "")


def _options(control: str, used: object) -> tuple[Sequence[str], str]:
    """A control's options, and the one in use. A value that came from Python may add one."""
    options = list(_OPTIONS[control])
    if used is None:
        return options, ""
    name = next((name for name, value in _OPTIONS[control].items() if value == used), str(used))
    return list(dict.fromkeys([*options, name])), name


@cache
def _built_in_sheet(load: Callable[[], Dataset], target: str) -> Sheet:
    data = load()
    y = np.array(data.class_names)[data.y] if data.class_names else data.y
    return sheet_of(data.X, y, [*data.feature_names, target])
