"""A text column as indicator columns, which hold 1 where a row has a category, and 0 elsewhere."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._numerics.checks import Indices
from .columns import Column, spelling_key
from .messages import quoted


@dataclass(frozen=True, eq=False)
class Indicators:
    """`codes` index `categories`. `merged` says which spellings were taken for one category."""

    name: str
    codes: Indices
    categories: list[str]
    merged: list[str]

    @property
    def encoded(self) -> range:
        """Of two categories only the second gets a column, since the other would repeat it."""
        count = len(self.categories)
        return range(count) if count > 2 else range(1, count)

    @property
    def names(self) -> list[str]:
        return [f"{self.name} = {self.categories[code]}" for code in self.encoded]

    @property
    def columns(self) -> NDArray[np.bool_]:
        return self.codes[:, None] == np.array(self.encoded)


def indicators_of(column: Column, rows: Indices) -> Indicators:
    """For the categories that occur in these rows, in sorted order."""
    codes = column.values[rows].astype(int)
    counts = np.bincount(codes)
    commonest: dict[str, str] = {}
    spelling_of, merged = {}, []
    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:
        category = column.categories[code]
        # In codes of one letter, such as "b" and "B", the case often has a meaning.
        key = spelling_key(category) if len(category) > 1 else category
        spelling_of[code] = usual = commonest.setdefault(key, category)
        if usual != category:
            merged.append(f"In {column}, {quoted(category)} is read as {quoted(usual)}.")
    categories = sorted(commonest.values())
    indices = {category: index for index, category in enumerate(categories)}
    recoded = np.zeros(len(counts), int)
    recoded[list(spelling_of)] = [indices[spelling] for spelling in spelling_of.values()]
    return Indicators(column.name, recoded[codes], categories, merged)
