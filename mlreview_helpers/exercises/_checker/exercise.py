"""The checker: run a student's function beside the reference, and say what went wrong."""

import dis
import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .notes import Hint, Source, Verdict
from .trial import Case, Function, Trial, accepts, agree, run, show, show_error, size, wrong_form


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that students write, and what to tell one whose function behaves like it."""

    answer: Function
    diagnosis: str


class Exercise:
    """A function to write.

    Each of `cases` is a tuple of arguments. The exercise takes its name from `reference`, less a
    leading underscore. `tolerance` is relative.
    """

    def __init__(
        self,
        reference: Function,
        *,
        cases: Sequence[Case],
        hints: Sequence[str],
        mistakes: Sequence[Mistake] = (),
        tolerance: float = 1e-6,
    ) -> None:
        if not cases:
            raise ValueError("cases is empty, so any answer would pass. Give at least one.")
        self.name = reference.__name__.removeprefix("_")
        self.reference = reference
        self.mistakes = tuple(mistakes)
        self._parameters = list(inspect.signature(reference).parameters)
        self._cases = sorted(cases, key=size)
        self._hints = tuple(hints)
        self._hints_given = 0
        self._tolerance = tolerance

    def __repr__(self) -> str:
        return f"Exercise {self._signature()}. It has .check(answer), .hint() and .solution()."

    def check(self, answer: Function) -> Verdict:
        """Try `answer` on several inputs, and report the smallest on which it fails."""
        if not callable(answer):
            call = f"check({self.name})"
            return Verdict(False, f"Pass the function itself, as in {call}, not {show(answer)}.")
        if _is_empty(answer):
            return self._not_attempted()
        if not accepts(answer, self._cases[0]):
            return Verdict(False, f"Not yet. It must take these arguments: {self._signature()}.")
        trials = [run(answer, case) for case in self._cases]
        if all(trial.not_attempted() for trial in trials):
            return self._not_attempted()

        wanted = [run(self.reference, case) for case in self._cases]
        for right in wanted:
            if right.error is not None:
                raise right.error
        for case, trial, right in zip(self._cases, trials, wanted, strict=True):
            if not self._alike(trial, right):
                fault, diagnosis = self._fault(trial, right), self._diagnose(trials, wanted)
                got = show_error(trial.error, answer) if trial.error else show(trial.value)
                lines = [
                    " ".join(filter(None, ["Not yet.", fault, diagnosis]))
                    if fault or diagnosis
                    else "Not yet. Work this input through by hand, or ask for a hint.",
                    f"input:    {self._call(case)}",
                    f"expected: {show(right.value)}",
                    f"got:      {got}",
                ]
                return Verdict(False, "\n".join(lines))
        return Verdict(True, f"Correct on all {len(self._cases)} inputs.")

    def hint(self) -> str:
        """One step further at each call. Earlier hints stay in view."""
        self._hints_given = min(self._hints_given + 1, len(self._hints))
        given, total = self._hints_given, len(self._hints)
        more = "Run this again for another." if given < total else "Next comes .solution()."
        lines = [f"{n}. {hint}" for n, hint in enumerate(self._hints[:given], start=1)]
        return Hint("\n".join([f"Hint {given} of {total}. {more}", *lines]))

    def solution(self) -> str:
        """The source of the reference answer."""
        source = textwrap.dedent(inspect.getsource(self.reference)).rstrip()
        return Source(source.replace(f"def {self.reference.__name__}(", f"def {self.name}(", 1))

    def _alike(self, trial: Trial, other: Trial) -> bool:
        if trial.error is not None or other.error is not None:
            return type(trial.error) is type(other.error) and str(trial.error) == str(other.error)
        return trial.altered == other.altered and agree(trial.value, other.value, self._tolerance)

    def _fault(self, trial: Trial, right: Trial) -> str:
        if trial.error is not None:
            return f"Your function raises {type(trial.error).__name__}."
        if trial.altered is not None:
            name = self._parameters[trial.altered]
            return f"Your function changes its argument {name}. Make a new value instead."
        if trial.value is None:
            return "Your function returns None. Is a return statement missing?"
        form = wrong_form(trial.value, right.value)
        return f"Your function {form}." if form else ""

    def _diagnose(self, trials: list[Trial], wanted: list[Trial]) -> str:
        """The diagnosis of the known mistake that fails as the answer does, if there is one."""
        likeness = [(self._likeness(one, trials, wanted), one.diagnosis) for one in self.mistakes]
        best, diagnosis = max(likeness, key=lambda pair: pair[0], default=(0, ""))
        return diagnosis if best > 0 else ""

    def _likeness(self, mistake: Mistake, trials: list[Trial], wanted: list[Trial]) -> float:
        """How many of the answer's failures the mistake shares; 0 if it contradicts any result."""
        shared = 0.0
        for case, trial, right in zip(self._cases, trials, wanted, strict=True):
            known, correct = run(mistake.answer, case), self._alike(trial, right)
            if self._alike(trial, known):
                shared += not correct
            elif known.broke_down() and trial.broke_down():
                shared += 0.5 * (not correct)
            elif known.broke_down():
                # The same mistake with an edge case guarded, unless another fits more exactly.
                shared -= 0.01
            else:
                return 0
        return shared

    def _not_attempted(self) -> Verdict:
        advice = f"If you are stuck, run exercises.{self.name}.hint() in a new cell."
        return Verdict(False, f"This exercise is not attempted yet. {advice}", attempted=False)

    def _signature(self) -> str:
        return f"{self.name}({', '.join(self._parameters)})"

    def _call(self, case: Case) -> str:
        pairs = zip(self._parameters, case, strict=False)
        return f"{self.name}({', '.join(f'{name}={show(value)}' for name, value in pairs)})"


def _is_empty(function: Any) -> bool:
    """Whether the body is only a docstring, `...`, `pass` or `return None`."""
    return inspect.isfunction(function) and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or (step.opname.endswith("_CONST") and step.argval is None)
        for step in dis.get_instructions(function)
    )
