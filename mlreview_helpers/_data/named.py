"""The names of data's columns, which demos put on their axes."""

import numbers
import re
from collections.abc import Sequence
from typing import Any

import numpy as np


class NamedArray(np.ndarray):
    """An array (N,) or (N, D) with a name for each column.

    Picking rows or columns keeps their names. What is computed from it has none, since the log of
    a price is not a price. If it holds classes, class c is called `class_names[c]`.
    """

    column_names: tuple[str, ...] = ()
    class_names: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: np.ndarray, names: Sequence[str], classes: Sequence[str] = ()) -> Any:
        array = values.view(cls)
        array.column_names, array.class_names = tuple(names), tuple(classes)
        return array

    def __getitem__(self, key: Any) -> Any:
        picked = np.asarray(self)[key]
        names = self._names_after(key if isinstance(key, tuple) else (key,))
        if not names or not isinstance(picked, np.ndarray) or len(names) != _column_count(picked):
            return picked
        return NamedArray.of(picked, names, self.class_names)

    def _names_after(self, key: tuple[Any, ...]) -> list[str]:
        """The names that `[rows]` or `[rows, columns]` keeps. Other keys keep none."""
        if not self.column_names or len(key) not in (1, 2):
            return []
        rows, columns = (*key, slice(None))[:2]
        if not (isinstance(rows, slice) or rows is Ellipsis or np.ndim(rows) == 1):
            return []
        if self.ndim == 1:
            return list(self.column_names)
        return list(np.ravel(np.array(self.column_names, dtype=object)[columns]))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def column_names(values: Any) -> list[str]:
    """The name of each column, or [] if they have none. pandas' column numbers are not names."""
    if isinstance(values, NamedArray):
        return list(values.column_names)
    if isinstance(values, np.ndarray):
        return list(values.dtype.names or _field_name(values))
    names = list(getattr(values, "columns", [getattr(values, "name", None)]))
    is_one_number = len(names) == 1 and isinstance(names[0], numbers.Integral)
    if is_one_number or names in ([None], list(range(len(names)))):
        return []
    return [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in names]


def fields_as_columns(values: Any) -> Any:
    """A structured array (N,) as a table with a column for each field. Other data are unchanged."""
    if not (isinstance(values, np.ndarray) and values.dtype.names and values.ndim == 1):
        return values
    columns = np.array([list(values[name]) for name in values.dtype.names], dtype=object)
    return NamedArray.of(columns.T, values.dtype.names)


def _field_name(values: np.ndarray) -> list[str]:
    """`table["age"]` is a view into a structured array, and where it starts tells its field."""
    table = values.base
    if not isinstance(table, np.ndarray) or not table.dtype.fields or _column_count(values) != 1:
        return []
    address, table_address = (array.__array_interface__["data"][0] for array in (values, table))
    start = (address - table_address) % table.itemsize
    fields = table.dtype.fields.items() if values.strides[0] % table.itemsize == 0 else ()
    names = [name for name, field in fields if field[:2] == (values.dtype, start)]
    # `np.genfromtxt` may name only a view of its table, whose own fields stay f0, f1, …
    return [name for name in names[:1] if not re.fullmatch(r"f\d+", name)]


def _column_count(values: np.ndarray) -> int:
    """0 for what is not a column or a table."""
    return values.shape[1] if values.ndim == 2 else int(values.ndim == 1)
