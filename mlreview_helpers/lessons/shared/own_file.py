"""What demos share when they take the user's table: the controls, the reading, the preview."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from mlreview_helpers._data.arrays import sheet_of
from mlreview_helpers._data.building import make_table
from mlreview_helpers._data.csv_file import read_sheet
from mlreview_helpers._data.messages import Problem, TableError, shortened
from mlreview_helpers._data.named import column_names, fields_as_columns
from mlreview_helpers._data.positive import is_split, offered_positives
from mlreview_helpers._data.sheet import Format, Sheet
from mlreview_helpers._data.table import Choices, Table
from mlreview_helpers._data.target import find_target
from mlreview_helpers.datasets import Dataset
from mlreview_helpers.live import File, Preview, file_choice, file_picker
from mlreview_helpers.live.model import progress

from .file_preview import first_cells, first_examples
from .own_data import check_both_or_neither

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


class ReadSettings(NamedTuple):
    """The values of the controls that decide what is read."""

    file: File | None
    format: Format
    choices: Choices


class TableSource:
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
        check_both_or_neither(X, y, "X")
        self.is_own = X is not None
        self._needs = needs
        self._given = _own_sheet(X, y) if self.is_own else _built_in_sheet(built_in, target)
        # An error is cached too, so that a bad file is not read again at every move.
        self._sheet = lru_cache(maxsize=1)(self._read_sheet)
        self._table = lru_cache(maxsize=1)(self._read_table)
        self._preview = lru_cache(maxsize=1)(self._make_preview)

    def controls(self) -> dict[str, Any]:
        choices = {
            "target": file_choice("target", replaced_by=["file"]),
            "holds": file_choice("target holds", replaced_by=["file", "target"]),
            "ignore": file_choice("ignore", replaced_by=["file"], several=True),
            "keep": file_choice("keep", replaced_by=["file"], several=True),
        }
        for name, label in _FORMAT_LABELS.items():
            choices[name] = file_choice(label, replaced_by=["file"], before_file=True)
        return {"file": file_picker("pick a CSV file", self.preview, list(choices)), **choices}

    def settings(self, values: Mapping[str, Any]) -> ReadSettings:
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
        return ReadSettings(values["file"], Format(**given), choices)

    def preview(self, **values: Any) -> Preview:
        return self._preview(self.settings(values))

    def table(self, settings: ReadSettings) -> Table:
        return _raise_problems(self._table(settings))

    def _read_sheet(self, file: File | None, file_format: Format) -> Sheet | list[Problem]:
        if file is None:
            return self._given
        progress.report("Reading the file.")
        return _catch_problems(lambda: read_sheet(file.read(), file_format))

    def _read_table(self, settings: ReadSettings) -> Table | list[Problem]:
        if not isinstance(holds := settings.choices.labels, bool | None):
            return [Problem(f'holds must be "numbers" or "labels", not {holds!r}.', "holds")]
        sheet = self._sheet(settings.file, settings.format)
        return _catch_problems(lambda: make_table(_raise_problems(sheet), settings.choices))

    def _make_preview(self, settings: ReadSettings) -> Preview:
        name = "Your X and y" if self.is_own else "Built-in data"
        name = shortened(settings.file.name, 60) if settings.file else name
        sheet, table = self._sheet(settings.file, settings.format), self._table(settings)
        used = vars(sheet.format if isinstance(sheet, Sheet) else settings.format).copy()
        used["holds"] = settings.choices.labels
        if isinstance(table, Table):
            summary = f"{name}: {table.account(with_positive=self._needs.needs_classes)}"
            rows = first_examples(table)
            splits_numbers = table.amounts is not None and is_split(table.positive or "")
            used["holds"] = bool(table.classes) and not splits_numbers
        else:
            summary = f"{name} cannot be read yet."
            rows = first_cells(settings.file.data, settings.format) if settings.file else []
            # A blank control lets the user choose any option, even the one that was assumed.
            for problem in table:
                if problem.setting in _FORMAT_LABELS:
                    used[problem.setting] = getattr(settings.format, problem.setting)

        options = {name: _options(name, used[name]) for name in _OPTIONS}
        names, target = list[str](), ""
        if isinstance(sheet, Sheet):
            names = [column.name for column in sheet.columns if len(column.name) < 200]
            with suppress(TableError):
                target = find_target(sheet, settings.choices.target, settings.choices.ignore).name
        options |= {"target": (names, target), "ignore": (names, "none"), "keep": (names, "none")}
        if self._needs.needs_classes:
            options["positive"] = self._positive_options(settings)
        return Preview(summary, rows, options)

    def _positive_options(self, settings: ReadSettings) -> tuple[Sequence[str], str]:
        """The classes to choose from, even if the class that was asked for does not exist."""
        table = chosen = self._table(settings)
        if not isinstance(table, Table) and settings.choices.positive is not None:
            table = self._read_table(
                settings._replace(choices=replace(settings.choices, positive=None))
            )
        if not isinstance(table, Table):
            return [], ""
        in_use = str(table.positive) if table is chosen else ""
        options = [*offered_positives(table), in_use] if in_use else offered_positives(table)
        return list(dict.fromkeys(options)), in_use


def _catch_problems(read: Callable[[], Result]) -> Result | list[Problem]:
    try:
        return read()
    except TableError as error:
        controls = {"labels": "holds"}  # The one control whose name is not the argument's.
        return [Problem(text, controls.get(setting, setting)) for text, setting in error.problems]
    except ValueError as error:
        return [Problem(str(error))]


def _raise_problems(result: Result | list[Problem]) -> Result:
    if isinstance(result, list):
        raise TableError(*result)
    return result


def _options(control: str, used: object) -> tuple[Sequence[str], str]:
    """A control's options, and the one in use. A value that came from Python may add one."""
    options = list(_OPTIONS[control])
    if used is None:
        return options, ""
    name = next((name for name, value in _OPTIONS[control].items() if value == used), str(used))
    return list(dict.fromkeys([*options, name])), name


def _own_sheet(X: ArrayLike | None, y: ArrayLike | None) -> Sheet:
    features, target = column_names(X), column_names(y) or ["y"]
    return sheet_of(fields_as_columns(X), y, [*features, *target] if features else ())


@cache
def _built_in_sheet(load: Callable[[], Dataset], target: str) -> Sheet:
    data = load()
    y = np.array(data.class_names)[data.y] if data.class_names else data.y
    return sheet_of(data.X, y, [*data.feature_names, target])
