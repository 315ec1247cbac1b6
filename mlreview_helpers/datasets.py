"""Real data that ship inside scikit-learn, small seeded toy sets, and your own CSV files.

Nothing is downloaded, and every call returns new arrays that the caller may change.
"""

import os
import string
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._data import built_in
from ._data.built_in import export_tables, use_exported_tables  # noqa: F401 (for the website)
from ._data.named import NamedArray
from ._numerics import checks
from ._numerics.checks import Floats, Indices, Seed

__all__ = [
    "Curve",
    "Dataset",
    "FileDataset",
    "Letters",
    "Photograph",
    "breast_cancer",
    "diabetes",
    "digits",
    "english_letters",
    "named",
    "noisy_line",
    "noisy_sine",
    "photograph",
    "read_csv",
    "two_blobs",
    "wine",
]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features X (N, D) and targets y (N,). Class c, if y holds classes, is `class_names[c]`."""

    X: Floats = field(repr=False)
    y: NDArray[Any] = field(repr=False)
    feature_names: tuple[str, ...] = field(repr=False)
    class_names: tuple[str, ...]
    credit: str


@dataclass(frozen=True, eq=False, repr=False)
class FileDataset(Dataset):
    """A `Dataset` from a file. Its `credit` says what was used, encoded and left out.

    `row_numbers` (N,) are the file's rows, as a spreadsheet counts them. `positive` is the value
    of y for the positive class, as `metrics` takes it, or None if y holds numbers.
    """

    row_numbers: Indices
    positive: int | None

    def __repr__(self) -> str:
        return self.credit


@dataclass(frozen=True, eq=False)
class Photograph:
    """Pixels X (height, width, 3), red, green and blue from 0 to 255, and what they show, y."""

    X: NDArray[np.uint8] = field(repr=False)
    y: str
    credit: str


@dataclass(frozen=True, eq=False)
class Letters:
    """The 27 symbols a–z and space, and their frequencies (27,) as published."""

    symbols: str
    frequencies: Floats = field(repr=False)
    credit: str


@dataclass(frozen=True, eq=False)
class Curve:
    """Points y = truth(x) + ε, both (N,), where ε is Gaussian with standard deviation `noise`."""

    x: Floats
    y: Floats
    truth: Callable[[ArrayLike], Floats] = field(repr=False)
    noise: float

    def redraw(self, n: int, rng: Seed) -> Floats:
        """n more draws of y = truth(x) + ε at the same x, a column each: (N, n)."""
        n, rng = checks.as_integer("n", n, at_least=1), checks.as_generator(rng)
        return (self.truth(self.x) + self.noise * rng.standard_normal((n, len(self.x)))).T


def _dataset(name: str, credit: str) -> Dataset:
    table = built_in.read(name)
    features, classes = (tuple(table[key].tolist()) for key in ("feature_names", "class_names"))
    # In the browser's 32-bit Python, np.bincount refuses 64-bit labels.
    y = table["y"].astype(int if classes else float)
    return Dataset(table["X"].copy(), y, features, classes, credit)


def diabetes() -> Dataset:
    """442 patients, 10 measurements in their own units, and the disease's progress a year on."""
    credit = (
        "Diabetes data from Bradley Efron, Trevor Hastie, Iain Johnstone and Robert Tibshirani, "
        "“Least Angle Regression”, Annals of Statistics (2004)."
    )
    return _dataset("diabetes", credit)


def breast_cancer() -> Dataset:
    """569 breast masses, 30 unscaled measurements of cell nuclei; 0 is malignant, 1 benign."""
    credit = (
        "Breast Cancer Wisconsin (Diagnostic) data by William H. Wolberg, W. Nick Street and "
        "Olvi L. Mangasarian (1995), from the UCI Machine Learning Repository."
    )
    return _dataset("breast_cancer", credit)


def digits() -> Dataset:
    """1,797 handwritten digits. A row of X is an 8×8 image, with ink from 0 to 16."""
    credit = (
        "Optical Recognition of Handwritten Digits data by E. Alpaydin and C. Kaynak (1998), "
        "from the UCI Machine Learning Repository."
    )
    return _dataset("digits", credit)


def wine() -> Dataset:
    """178 Italian wines of three kinds, with 13 unscaled chemical measurements."""
    credit = (
        "Wine recognition data by M. Forina and others (PARVUS, Institute of Pharmaceutical and "
        "Food Analysis and Technologies, Genoa), from the UCI Machine Learning Repository."
    )
    return _dataset("wine", credit)


def read_csv(
    path: str | os.PathLike[str],
    target: str | None = None,
    *,
    labels: bool | None = None,
    positive: str | float | None = None,
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    separator: str | None = None,
    decimal: str | None = None,
    skip: int | None = None,
    header: bool | None = None,
    encoding: str = "utf-8",
) -> FileDataset:
    """Your own CSV file, with a row for each example. Print the result to see how it was read.

    `target` names the column to predict, which is otherwise the last. Words there are class labels,
    and so are 0 and 1; pass `labels=True` if other numbers stand for classes. `positive` names the
    class that you look for, or splits numbers into two classes, as in "7 or more".

    The other columns are the features. Text with few values becomes indicator columns. IDs, free
    text, copies of the target and mostly empty columns are left out, unless `keep` names them, and
    so are the columns in `ignore`. Then the rows with a missing value are left out.

    The `separator`, the `decimal` mark, the rows to `skip` above the table, and whether it has a
    `header` of names are found from the file, unless you give them.

    What cannot be read raises one ValueError that lists every problem. What may be misread gives a
    warning. The limits are 25 MB, 200,000 rows, 200 columns, 200 indicator columns and 20 classes.
    """
    file = checks.as_file("path", path)
    if labels not in (None, True, False):
        raise ValueError(f"labels must be True, False or None, not {labels!r}.")
    with file.open("rb") as stream:
        data = stream.read(checks.LARGEST_FILE + 1)
    # The reader is large, and would slow the start of every lesson on the website.
    from ._data.building import make_table
    from ._data.csv_file import read_sheet
    from ._data.sheet import Format
    from ._data.table import Choices

    choices = Choices(
        target=target,
        labels=None if labels is None else bool(labels),
        positive=None if positive is None else str(positive),
        ignore=(ignore,) if isinstance(ignore, str) else tuple(ignore),
        keep=(keep,) if isinstance(keep, str) else tuple(keep),
    )
    try:
        sheet = read_sheet(data, Format(separator, decimal, skip, header, encoding))
        table = make_table(sheet, choices)
    except ValueError as error:
        # A new error, so that the message is not buried under the reader's traceback.
        raise ValueError(f"{file.name}: {error}") from None
    for warning in table.warnings:
        warnings.warn(f"{file.name}: {warning}", stacklevel=2)
    return FileDataset(
        NamedArray.of(table.X, table.features),
        NamedArray.of(table.y, [table.target], table.classes),
        table.features,
        table.classes,
        credit=f"{file.name}: {table.account()}",
        row_numbers=table.row_numbers,
        positive=None if table.positive is None else table.classes.index(table.positive),
    )


def named(values: ArrayLike, *names: str) -> NDArray[Any]:
    """The values (N,) or (N, D) with a name for each column, which the demos put on their axes."""
    array = checks.as_array("values", values)
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError(f'Give each name as text, as in named(x, "age, years"), not {names!r}.')
    if array.shape[1:] != (len(names),) and (array.ndim, len(names)) != (1, 1):
        raise ValueError(
            f"values has shape {array.shape}, and there are {len(names)} names; "
            "give one name for each column."
        )
    return NamedArray.of(array, names)


def photograph(name: str = "china") -> Photograph:
    """A colour photograph of 427×640 pixels: "china" or "flower"."""
    sources = {"china": ("danielbuechele", 6061409035), "flower": ("vultilion", 6056698931)}
    if not isinstance(name, str) or name not in sources:
        raise ValueError(f'name must be "china" or "flower", not {name!r}.')
    author, number = sources[name]
    credit = (
        f"Photograph by {author} (https://www.flickr.com/photos/{author}/{number}/), "
        "CC BY 2.0 (https://creativecommons.org/licenses/by/2.0/)."
    )
    if name == "flower":
        credit += " scikit-learn's notice links to that page but attributes it to danielbuechele."
    return Photograph(built_in.read(name)["X"].copy(), name, credit)


def english_letters() -> Letters:
    """How often each letter occurs in English. Being rounded, the frequencies sum to 1.0002."""
    frequencies = [
        0.0575, 0.0128, 0.0263, 0.0285, 0.0913, 0.0173, 0.0133, 0.0313, 0.0599,
        0.0006, 0.0084, 0.0335, 0.0235, 0.0596, 0.0689, 0.0192, 0.0008, 0.0508,
        0.0567, 0.0706, 0.0334, 0.0069, 0.0119, 0.0073, 0.0164, 0.0007, 0.1928,
    ]  # fmt: skip
    credit = (
        "Letter frequencies from David J. C. MacKay, “Information Theory, Inference, and "
        "Learning Algorithms” (2003), table 2.9."
    )
    return Letters(string.ascii_lowercase + " ", np.array(frequencies), credit)


def _curve(
    truth: Callable[[ArrayLike], Floats], n: int, noise: float, rng: Seed, even: bool
) -> Curve:
    n, noise = checks.as_integer("n", n, at_least=1), checks.as_number("noise", noise, at_least=0)
    # Separate streams, so that a larger n adds points and keeps those already there.
    x_rng, noise_rng = checks.as_generator(rng).spawn(2)
    x = np.linspace(-1, 1, n) if even else x_rng.uniform(-1, 1, n)
    return Curve(x, truth(x) + noise * noise_rng.standard_normal(n), truth, noise)


def noisy_line(
    n: int = 20,
    noise: float = 0.3,
    rng: Seed = 0,
    *,
    slope: float = 1.5,
    intercept: float = 0.5,
    even: bool = False,
) -> Curve:
    """n points y = slope × x + intercept + ε. x is uniform on [−1, 1], or on a grid if `even`."""
    slope, intercept = checks.as_number("slope", slope), checks.as_number("intercept", intercept)
    return _curve(lambda x: slope * checks.as_floats("x", x) + intercept, n, noise, rng, even)


def noisy_sine(n: int = 20, noise: float = 0.3, rng: Seed = 0, *, even: bool = False) -> Curve:
    """n points y = sin(πx) + ε. x is uniform on [−1, 1], or on a grid if `even`."""
    return _curve(lambda x: np.sin(np.pi * checks.as_floats("x", x)), n, noise, rng, even)


def two_blobs(n: int = 60, separation: float = 3, rng: Seed = 0) -> Dataset:
    """n points from two unit Gaussians in the plane, with centres `separation` apart.

    The classes 0 and 1 alternate, and their centres lie either side of the origin on x₁ = x₂.
    """
    y = np.arange(checks.as_integer("n", n, at_least=2)) % 2
    offsets = (y - 0.5) * checks.as_number("separation", separation, at_least=0) / np.sqrt(2)
    X = checks.as_generator(rng).standard_normal((len(y), 2)) + offsets[:, None]
    return Dataset(X, y, ("x₁", "x₂"), ("0", "1"), "Simulated data.")
