"""An answer's results on every case, and whether an explanation fits them all."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .trial import Case, Function, Trial, agree, run, show

ENOUGH = 3  # Fewer matches than this could be chance.


@dataclass
class Evidence:
    answer: Function
    reference: Function
    parameters: list[str]
    cases: list[Case]
    got: list[Trial]
    wanted: list[Trial]
    tolerance: float
    globals_read: dict[str, Any]

    @cached_property
    def right(self) -> list[bool]:
        """For each case, whether the value is right."""
        return list(map(self.alike, self.got, self.wanted))

    def alike(self, trial: Trial, other: Trial) -> bool:
        if trial.error is not None or other.error is not None:
            return repr(trial.error) == repr(other.error)
        return agree(trial.value, other.value, self.tolerance)

    def fit(self, predictions: Iterable[Trial], least: int = 0) -> tuple[int, int] | None:
        """How well a mistake's results explain the answer's, or None if they do not.

        Wherever both give finite values, these must agree. A failure that cannot be compared, as
        when only the answer overflows, is passed over if enough different wrong values match.
        If none do, the two must break down on exactly the same cases.
        """
        matched: list[Any] = []
        both_failed = unexplained = crashed = spared = 0
        for known, got, right in zip(predictions, self.got, self.right, strict=True):
            if known.finite and got.finite:
                if known.altered not in (None, got.altered) or not self.alike(got, known):
                    return None
                if not right or known.altered is not None:
                    matched.append(known.value)
            elif got.finite and not known.broke_down():
                return None
            elif right:
                spared += 1
            elif known.broke_down() and got.broke_down():
                both_failed += 1
            elif got.error is not None and type(got.error) is type(known.error):
                both_failed += any(self.right) or self.alike(got, known)
            else:
                unexplained += 1
                crashed += got.error is not None and not got.broke_down()
        if len(matched) < max(least, crashed):
            return None
        if unexplained and len(set(map(show, matched))) < min(ENOUGH, unexplained):
            return None
        if not matched and (spared or not both_failed):
            return None
        return len(matched) + both_failed, -spared

    def mended_by(self, repaired: Function) -> bool:
        """Whether a changed answer is right, apart from where its arithmetic breaks down."""
        mended = broken = 0
        for case, wanted, was_right in zip(self.cases, self.wanted, self.right, strict=True):
            trial = run(repaired, case)
            if self.alike(trial, wanted):
                mended += not was_right
            elif trial.broke_down() and not was_right and 2 * broken < len(self.cases):
                broken += 1
            else:
                return False
        return mended >= (ENOUGH if broken else 1)
