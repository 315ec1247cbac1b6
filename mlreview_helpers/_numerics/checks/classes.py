"""Class labels: numbers, booleans or strings."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Indices
from .entries import as_array, as_floats

Labels = NDArray[Any]

_MISSING = ["", "nan", "NaN", "<NA>", "NaT"]  # what an empty cell becomes as text


def as_labels(y: ArrayLike, name: str = "y") -> Labels:
    """A new array of shape (N,) that holds numbers, booleans or strings, none missing."""
    # Going through objects stops NumPy from turning a NaN among strings into "nan".
    typed = isinstance(y, np.ndarray) and y.dtype != object
    array = as_array(name, y, None if typed else object).copy()
    if array.shape[1:] == (1,):
        array = array[:, 0]
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} has shape {array.shape}; pass one label per example.")
    if not typed:
        text = any(isinstance(label, str) for label in array)
        for row, label in enumerate(array):
            if not isinstance(label, str if text else (int, float, np.number, np.bool_)):
                raise ValueError(
                    f"{name}[{row}] is {reprlib.repr(label)}; labels must be all numbers or all "
                    "strings, with none missing."
                )
        array = np.array(array.tolist())
    if array.dtype.kind not in "UST":
        as_floats(name, array)
    elif (blank := np.flatnonzero(np.isin(np.strings.strip(_as_text(array)), _MISSING))).size:
        raise ValueError(
            f"{name}[{blank[0]}] is {str(array[blank[0]])!r}, a missing label; remove its row."
        )
    return array


def number_classes(y: ArrayLike) -> tuple[Labels, Indices]:
    """The sorted classes (C,), and each example's place among them (N,)."""
    classes, places = np.unique(as_labels(y), return_inverse=True)
    if classes.dtype.kind == "f" and np.any(classes % 1):
        raise ValueError(
            f"y holds {classes[classes % 1 != 0][0]:g}, which is no class label; pass whole "
            "numbers, booleans or strings, or fit a regression."
        )
    if len(classes) < 2:
        raise ValueError(
            f"y holds only the class {classes[0].item()!r}; pass examples of at least two."
        )
    return classes, places


def as_comparable(y: Labels, prediction: Labels) -> tuple[Labels, Labels]:
    """True and predicted labels, unless they are of kinds that could never be equal."""
    is_text = [labels.dtype.kind in "UST" for labels in (y, prediction)]
    if all(is_text):
        return _as_text(y), _as_text(prediction)
    if any(is_text):
        raise ValueError(
            f"y holds labels like {y[:1].tolist()[0]!r} and prediction like "
            f"{prediction[:1].tolist()[0]!r}; make both text, or both numbers."
        )
    for name, labels, others in (("prediction", prediction, y), ("y", y, prediction)):
        fractions = labels[labels % 1 != 0]
        if fractions.size and not np.isin(fractions, others).any():
            raise ValueError(
                f"{name} holds {fractions[0]:g}, which is no class label; turn probabilities "
                "into labels first, as a model's predict does."
            )
    return y, prediction


def _as_text(labels: Labels) -> Labels:
    return np.strings.decode(labels, "utf-8") if labels.dtype.kind == "S" else labels
