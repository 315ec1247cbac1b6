"""One student's marked homework."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._checker.feedback import Verdict
from .._problems.problem import Problem


@dataclass(frozen=True)
class MarkedProblem:
    problem: Problem
    answers: Sequence[str]  # one for each part, as typed; empty if it was not answered
    verdicts: Sequence[Verdict]

    @property
    def marks(self) -> int:
        return sum(verdict.passed for verdict in self.verdicts)
