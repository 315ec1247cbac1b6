"""The features as one matrix. Text becomes indicator columns: 1 for a category, 0 elsewhere."""

from collections.abc import Sequence

import numpy as np

from .._numerics.checks import Floats, Indices
from .account import Account
from .columns import Column, spelling_key
from .messages import TableError, listed, quoted


def encode(
    features: Sequence[Column], rows: Indices, account: Account
) -> tuple[Floats, tuple[str, ...]]:
    """X for these rows, and the name of each of its columns."""
    blocks, names, encoded = [], list[str](), []
    for column in features:
        if not column.categories:
            blocks.append(column.values[rows, None])
            names.append(column.name)
            continue
        codes, categories = _categories_in(column, rows, account)
        if len(categories) == 1:
            account.leave_out(column, "the same in every row")
            continue
        # Of two categories only the second gets a column, since the other would repeat it.
        indicated = np.arange(len(categories)) if len(categories) > 2 else np.array([1])
        blocks.append(codes[:, None] == indicated)
        names += [f"{column.name} = {categories[code]}" for code in indicated]
        encoded.append(f"{quoted(column.name)} ({len(indicated)})")
    if not names:
        raise TableError(account.no_features())
    if encoded:
        account.notes.append(
            f"Text encoded as indicator columns of 0 and 1: {listed(encoded, 30)}."
        )
    return np.hstack(blocks, dtype=float), tuple(names)


def _categories_in(column: Column, rows: Indices, account: Account) -> tuple[Indices, list[str]]:
    """Each row's index among the sorted categories. Spellings are merged into the commonest."""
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
            merged.append(f"{quoted(category)} is read as {quoted(usual)}")
    if merged:
        account.warnings.append(f"In {column}, {listed(merged, 4)}.")
    categories = sorted(commonest.values())
    recoded = np.zeros(len(counts), int)
    recoded[list(spelling_of)] = [categories.index(spelling) for spelling in spelling_of.values()]
    return recoded[codes], categories
