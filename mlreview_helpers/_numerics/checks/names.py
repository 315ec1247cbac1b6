"""The names that pandas gives to rows, columns and outcomes. pandas itself is never imported."""

import numbers
import reprlib
from typing import Any, NamedTuple

import numpy as np

from .entries import Floats

_TOTALS = {"all", "total", "totals", "grand total", "sum", "overall", "margin", "σ"}
_BY_POSITION = "To pair them as they stand, pass .to_numpy()."


class Names(NamedTuple):
    """The names along one axis."""

    labels: tuple[Any, ...]
    automatic: bool  # pandas' own 0, 1, 2, …
    shuffled: bool  # in an order that nobody chose, as by value_counts


class NamedArray(np.ndarray):
    """An array that remembers its outcomes' names. What is computed from it does not."""

    names: tuple[Names, ...] = ()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()] if return_scalar else np.asarray(array)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def with_names(array: Floats, names: tuple[Names, ...]) -> Floats:
    if not names:
        return array
    named = array.view(NamedArray)
    named.names = names
    return named


def names_of(values: Any) -> tuple[Names, ...]:
    """The names along each axis, or () for data without any."""
    if isinstance(values, NamedArray):
        return values.names
    counted = is_value_counts(values)
    return tuple(_names(index, counted) for index in _indexes(values))


def is_value_counts(values: Any) -> bool:
    titles = list(getattr(values, "columns", [getattr(values, "name", None)]))
    return titles in (["count"], ["proportion"])


def _indexes(values: Any) -> list[Any]:
    return values.axes if hasattr(values, "iloc") else []


def _is_automatic(index: Any) -> bool:
    return getattr(index, "step", 0) == 1 and index.start == 0 and index.name is None


def _names(index: Any, counted: bool) -> Names:
    labels = tuple(index)
    has_order = counted or all(isinstance(label, numbers.Real) for label in labels)
    automatic = _is_automatic(index) and not counted
    return Names(labels, automatic, has_order and not index.is_monotonic_increasing)


def check_same_rows(**pair: Any) -> None:
    """Rows are paired by position, so refuse two indexes that would pair them otherwise."""
    indexes = [index for values in pair.values() for index in _indexes(values)[:1]]
    if len(indexes) < 2 or len(indexes[0]) != len(indexes[1]) or indexes[0].equals(indexes[1]):
        return
    (a, b), (first, second) = indexes, pair
    if set(a) == set(b):
        mend = f"the same rows in different orders; pass {second}.loc[{first}.index]"
    elif _is_automatic(a) or _is_automatic(b):
        return
    else:
        mend = "different rows in their indexes; take both from one table"
    raise ValueError(f"{first} and {second} have {mend}. {_BY_POSITION}")


def column_order(name: str, given: tuple[Any, ...], wanted: tuple[Any, ...]) -> Any:
    """An index that puts the given columns in the wanted order. Unnamed ones stay as they are."""
    if given == wanted or not given or not wanted:
        return slice(None)
    if set(given) == set(wanted) and len(set(given)) == len(given) == len(wanted):
        return [given.index(label) for label in wanted]
    if tuple(range(len(wanted))) in (given, wanted):
        return slice(None)
    raise ValueError(
        f"{name} has the columns {reprlib.repr(list(given))}; it needs "
        f"{reprlib.repr(list(wanted))}, once each. {_BY_POSITION}"
    )


def same_outcomes(**pair: Floats) -> list[Floats]:
    """Two arrays from `with_names`, with their outcomes in one order, and 0 for any that one lacks.

    The first one's outcomes come first. Axes of length 1 are dropped.
    """
    (first, p), (second, q) = pair.items()
    (p, p_names), (q, q_names) = _squeezed(p), _squeezed(q)
    for axis in range(p.ndim if p.ndim == q.ndim else 0):
        a, b = (names[axis] if names else None for names in (p_names, q_names))
        if a and b and a.labels == b.labels:
            continue
        if a and b and (set(a.labels) == set(b.labels) or not (a.automatic or b.automatic)):
            labels = tuple(dict.fromkeys(a.labels + b.labels))
            repeats = any(len(set(one.labels)) < len(one.labels) for one in (a, b))
            if repeats or len({isinstance(one.labels[0], str) for one in (a, b)}) > 1:
                raise ValueError(
                    f"{first} names its outcomes {reprlib.repr(a.labels)} and {second} "
                    f"{reprlib.repr(b.labels)}; name them alike, once each. {_BY_POSITION}"
                )
            p, q = _spread(p, a.labels, labels, axis), _spread(q, b.labels, labels, axis)
            continue
        for name, other, one in ((first, second, a), (second, first, b)):
            if one and one.shuffled:
                raise ValueError(
                    f"{name} lists its outcomes in the order {reprlib.repr(one.labels)}, and "
                    f"{other} does not name its own; pass {name}.sort_index(). {_BY_POSITION}"
                )
    return [p, q]


def _squeezed(array: Floats) -> tuple[Floats, list[Names]]:
    names = names_of(array)
    kept = [one for one in names if len(one.labels) > 1] or list(names[:1])
    return np.atleast_1d(np.asarray(array).squeeze()), kept


def _spread(array: Floats, labels: tuple[Any, ...], wanted: tuple[Any, ...], axis: int) -> Floats:
    places = {label: place for place, label in enumerate(labels)}
    padded = np.insert(array, len(labels), 0, axis=axis)
    return padded.take([places.get(label, -1) for label in wanted], axis=axis)


def refuse_totals(name: str, values: Any, array: Floats, *, columns: bool = False) -> None:
    """Refuse a row, and if asked a column, that is named like a total and adds up the others."""
    indexes = _indexes(values)[: 1 + columns]
    if not any(index.dtype.kind == "O" and len(index) > 1 for index in indexes):
        return
    sums: list[Any] = []
    for axis, index in enumerate(indexes):
        rows = np.moveaxis(array, axis, 0).reshape(len(index), -1)
        sums.append(np.isclose(2 * rows, rows.sum(axis=0), rtol=0.005, atol=0).all(axis=1))
    # crosstab gives both of its margins one name, which can be any word.
    both = len(indexes) == 2 and all(one[-1] and len(one) > 2 for one in sums)
    crossed = both and indexes[0].name is not None and indexes[0][-1] == indexes[1][-1]
    for index, is_sum, part in zip(indexes, sums, ("row", "column"), strict=False):
        for label in index[is_sum]:
            word = label[0] if isinstance(label, tuple) else label
            if crossed or str(word).strip(" :").casefold() in _TOTALS:
                raise ValueError(
                    f"{name} has a {part} {word!r} that is the total of the others; leave the "
                    "margins out. If it is data, pass .to_numpy()."
                )
