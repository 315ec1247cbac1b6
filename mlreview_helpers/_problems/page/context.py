"""What every call from a page is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..catalog import Catalog
from ..my_exam import MyExam, stored_exam
from ..problem import Problem
from ..progress.history import History
from ..revisions import kind_of


@dataclass(frozen=True)
class Context:
    history: History
    catalog: Catalog

    @property
    def my_exam(self) -> MyExam | None:
        return stored_exam(self.history, self.catalog)

    def problem(self, reference: Mapping[str, Any]) -> Problem:
        """The problem that a card names by its kind, revision and seed."""
        name = reference["kind"]
        if kind := kind_of(self.catalog, name, reference["revision"]):
            return kind(reference["seed"])
        raise ValueError(f"This version of the course lacks that problem of the kind {name}.")
