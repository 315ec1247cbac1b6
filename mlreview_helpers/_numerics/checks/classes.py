"""Class labels: numbers, booleans or strings."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import as_matching
from .entries import Indices, as_array, as_floats
from .scalars import as_integer

Labels = NDArray[Any]

_MISSING = ["", "nan", "NaN", "<NA>", "NaT"]  # what an empty cell becomes as text


def as_labels(y: ArrayLike, name: str = "y") -> Labels:
    """A new array of shape (N,) that holds numbers, booleans or strings, none missing."""
    # Converting to objects first stops NumPy from turning a NaN among strings into "nan".
    has_type = isinstance(y, np.ndarray) and y.dtype != object
    array = as_array(name, y, None if has_type else object).copy()
    if array.shape[1:] == (1,):
        array = array[:, 0]
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} has shape {array.shape}; pass one label per example.")
    if not has_type:
        has_text = any(isinstance(label, str) for label in array)
        for row, label in enumerate(array):
            if not isinstance(label, str if has_text else (int, float, np.number, np.bool_)):
                raise ValueError(
                    f"{name}[{row}] is {reprlib.repr(label)}; labels must be all numbers or all "
                    "strings, with none missing."
                )
        array = np.array(array.tolist())
    if array.dtype.kind not in "UST":
        as_floats(name, array)
    elif (blank := np.flatnonzero(np.isin(np.strings.strip(decoded(array)), _MISSING))).size:
        raise ValueError(
            f"{name}[{blank[0]}] is {str(array[blank[0]])!r}, a missing label; remove its row."
        )
    return array


def number_classes(y: ArrayLike) -> tuple[Labels, Indices]:
    """The sorted classes (C,), and each example's index among them (N,)."""
    classes, label_index = np.unique(as_labels(y), return_inverse=True)
    if classes.dtype.kind == "f" and np.any(classes % 1):
        raise ValueError(
            f"y holds {classes[classes % 1 != 0][0]:g}, which is not a class label; pass whole "
            "numbers, booleans or strings, or fit a regression."
        )
    if len(classes) < 2:
        raise ValueError(
            f"y holds only the class {classes[0].item()!r}; pass examples of at least two."
        )
    return classes, label_index


def number_in_classes(y: ArrayLike, classes: int | ArrayLike | None) -> tuple[Labels, Indices]:
    """Like `number_classes`, but y may lack some classes, as a single example does.

    `classes` lists them, and a number C stands for 0 … C − 1. None stands for those in y.
    """
    labels = as_labels(y)
    if classes is None:
        if (labels != labels[0]).any():
            return number_classes(labels)
        classes = _implied_classes(labels[:1])
    elif np.ndim(classes) == 0:
        classes = np.arange(as_integer("classes", classes, at_least=2))
    listed = np.unique(as_labels(classes, "classes"))
    if len(listed) < 2:
        raise ValueError(f"classes is {listed.tolist()}; list at least two.")
    matches = labels[:, None] == listed
    if (unlisted := labels[~matches.any(axis=1)]).size:
        raise ValueError(
            f"y holds {unlisted.tolist()[0]!r}, which is not among the classes "
            f"{reprlib.repr(listed.tolist())}."
        )
    return listed, matches.argmax(axis=1)


def _implied_classes(first: Labels) -> Labels:
    """The classes that one label implies: False and True, ±1, or 0, 1, 2, … up to the label."""
    [label] = first.tolist()
    if label == -1:
        return np.array([-1, 1], first.dtype)
    if label in range(100):
        return np.arange(max(label, 1) + 1).astype(first.dtype)
    raise ValueError(
        f"y holds only the class {label!r}; name the others too, as in classes=[{label!r}, …]."
    )


def as_comparable(y: ArrayLike, prediction: ArrayLike) -> tuple[Labels, Labels]:
    """True and predicted labels, unless they are of kinds that could never be equal."""
    y, prediction = as_matching(as_labels, y, prediction)
    is_text = [labels.dtype.kind in "UST" for labels in (y, prediction)]
    if all(is_text):
        return decoded(y), decoded(prediction)
    if any(is_text):
        raise ValueError(
            f"y holds labels like {y[:1].tolist()[0]!r} and prediction like "
            f"{prediction[:1].tolist()[0]!r}; make both text, or both numbers."
        )
    for name, labels, others in (("prediction", prediction, y), ("y", y, prediction)):
        fractions = labels[labels % 1 != 0]
        if fractions.size and not np.isin(fractions, others).any():
            raise ValueError(
                f"{name} holds {fractions[0]:g}, which is not a class label; turn probabilities "
                "into labels first, as a model's predict does."
            )
    return y, prediction


def decoded(labels: Labels) -> Labels:
    """Bytes as strings, and any other labels as they are."""
    return np.strings.decode(labels, "utf-8") if labels.dtype.kind == "S" else labels
