"""The names that pandas gives to rows, columns and outcomes. pandas itself is never imported."""

import itertools
import numbers
import reprlib
from typing import Any, NamedTuple

import numpy as np

from .entries import Floats

_BY_POSITION = "To pair them as they stand, pass .to_numpy()."


class Names(NamedTuple):
    """The names along one axis."""

    labels: tuple[Any, ...]
    automatic: bool  # pandas' own 0, 1, 2, …
    shuffled: bool  # in an order that nobody chose, as by value_counts


def names_of(values: Any) -> tuple[Names, ...]:
    """The names along each axis, or () for data without any."""
    counted = is_value_counts(values)
    return tuple(_names(index, counted) for index in indexes_of(values))


def labelled_like(values: Any, array: Floats) -> Any:
    """The array as a Series or DataFrame with the labels of `values`, if that is one."""
    if not indexes_of(values):
        return array
    labelled = values.astype(float).copy()
    labelled.iloc[:] = array
    return labelled


def is_value_counts(values: Any) -> bool:
    titles = list(getattr(values, "columns", [getattr(values, "name", None)]))
    return titles in (["count"], ["proportion"])


def indexes_of(values: Any) -> list[Any]:
    """The pandas index of each axis, or [] for data without any."""
    return values.axes if hasattr(values, "iloc") else []


def _is_automatic(index: Any) -> bool:
    return getattr(index, "step", 0) == 1 and index.start == 0 and index.name is None


def _names(index: Any, counted: bool) -> Names:
    labels = tuple(index)
    has_order = counted or all(isinstance(label, numbers.Real) for label in labels)
    automatic = _is_automatic(index) and not counted
    return Names(labels, automatic, has_order and not index.is_monotonic_increasing)


def check_same_rows(**given: Any) -> None:
    """Rows are paired by position, so refuse any two indexes that would pair them otherwise."""
    for (first, a), (second, b) in itertools.combinations(given.items(), 2):
        if indexes_of(a) and indexes_of(b):
            _check_same_labels(first, a.index, second, b.index)


def check_same_entries(**given: Any) -> None:
    """Likewise for arguments that broadcast, where NumPy pairs their last axes."""
    for (first, a), (second, b) in itertools.combinations(given.items(), 2):
        for a_index, b_index in zip(indexes_of(a)[::-1], indexes_of(b)[::-1], strict=False):
            are_rows = a_index is a.index and b_index is b.index
            _check_same_labels(first, a_index, second, b_index, "rows" if are_rows else "columns")


def check_class_order(name: str, values: Any, classes: list[Any]) -> None:
    """Refuse rows that are labelled with these classes, but in another order."""
    for names in names_of(values)[:1]:
        if not names.automatic and set(names.labels) == set(classes) and [*names.labels] != classes:
            raise ValueError(
                f"{name} lists the classes in the order {reprlib.repr(names.labels)}; pass "
                f"{name}.loc[{reprlib.repr(classes)}]. {_BY_POSITION}"
            )


def _check_same_labels(first: str, a: Any, second: str, b: Any, part: str = "rows") -> None:
    if len(a) != len(b) or a.equals(b):
        return
    if set(a) == set(b):
        advice = f"pass {second}.loc[{first}.index]" if part == "rows" else "put them in one order"
        problem = f"the same {part} in different orders; {advice}"
    elif _is_automatic(a) or _is_automatic(b):
        return
    else:
        problem = f"different {part}, going by their labels; take both from one table"
    raise ValueError(f"{first} and {second} have {problem}. {_BY_POSITION}")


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


def same_outcomes(**pair: tuple[Floats, tuple[Names, ...]]) -> list[Floats]:
    """Two (array, names) pairs as arrays with their outcomes in one order, and 0 for any missing.

    The first one's outcomes come first. Axes of length 1 are dropped.
    """
    first, second = pair
    (p, p_names), (q, q_names) = _squeezed(*pair[first]), _squeezed(*pair[second])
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


def _squeezed(array: Floats, names: tuple[Names, ...]) -> tuple[Floats, list[Names]]:
    kept = [one for one in names if len(one.labels) > 1] or list(names[:1])
    return np.atleast_1d(array.squeeze()), kept


def _spread(array: Floats, labels: tuple[Any, ...], wanted: tuple[Any, ...], axis: int) -> Floats:
    places = {label: place for place, label in enumerate(labels)}
    padded = np.insert(array, len(labels), 0, axis=axis)
    return padded.take([places.get(label, -1) for label in wanted], axis=axis)
