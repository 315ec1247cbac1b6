"""The real data as plain arrays: from scikit-learn, or from files where it is not installed."""

import functools
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = dict[str, NDArray[Any]]

FOLDER = Path(__file__).parents[1] / "_tables"  # Only the website's build makes it.
PHOTOGRAPHS = ("china", "flower")
NAMES = ("breast_cancer", "diabetes", "digits", "wine", *PHOTOGRAPHS)


@functools.cache
def read(name: str) -> Table:
    """The arrays X, y, feature_names and class_names, or for a photograph X alone."""
    if not FOLDER.is_dir():
        return _from_scikit_learn(name)
    with np.load(FOLDER / f"{name}.npz") as file:
        return dict(file)


def export(folder: Path) -> None:
    """Write NAME.npz for each of `NAMES`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in NAMES:
        arrays: dict[str, Any] = _from_scikit_learn(name)
        np.savez_compressed(folder / f"{name}.npz", **arrays)


def _from_scikit_learn(name: str) -> Table:
    import sklearn.datasets  # Takes a second, which lessons without real data need not pay.

    with warnings.catch_warnings():
        # NumPy 2.5 objects to how scikit-learn 1.9.0 reshapes the digits. The data are right.
        warnings.filterwarnings("ignore", "Setting the shape on a NumPy array", DeprecationWarning)
        if name in PHOTOGRAPHS:
            return {"X": sklearn.datasets.load_sample_image(f"{name}.jpg")}
        options = {"scaled": False} if name == "diabetes" else {}
        table = getattr(sklearn.datasets, f"load_{name}")(**options)
    return {
        "X": table.data,
        "y": table.target,
        "feature_names": np.array(table.feature_names, dtype=str),
        "class_names": np.array([str(label) for label in table.get("target_names", ())], dtype=str),
    }
