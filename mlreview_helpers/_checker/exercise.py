"""The checker: run a student's function beside the reference, and say what went wrong."""

import contextlib
import inspect
import io
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from . import edits, probes, relations
from .evidence import Evidence
from .feedback import Hint, Source, Verdict
from .inputs import Generate, generated
from .isolation import SandboxGlobals, quietly
from .trial import Case, Function, Trial, accepts, run, show, show_error, size, wrong_form


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that students write, and what to tell one whose function behaves like it."""

    answer: Function
    diagnosis: str


class Exercise:
    """A function to write.

    Each of `cases` is a tuple of arguments. `generate(dice, n)` makes a further one, of about
    size n. The exercise takes its name from `reference`, without a leading underscore. A number is
    right if it is within `tolerance` × (|expected| + 0.1).
    """

    def __init__(
        self,
        reference: Function,
        *,
        cases: Sequence[Case],
        hints: Sequence[str],
        mistakes: Sequence[Mistake] = (),
        tolerance: float = 1e-6,
        generate: Generate | None = None,
    ) -> None:
        if not cases:
            raise ValueError("cases is empty, so any answer would pass. Give at least one.")
        self.name = reference.__name__.removeprefix("_")
        self.reference = reference
        self.mistakes = tuple(mistakes)
        self._parameters = list(inspect.signature(reference).parameters)
        self._given_cases = list(cases)
        self._generate = generate
        self._hints = tuple(hints)
        self._hints_given = 0
        self._tolerance = tolerance
        self.on_pass: Callable[[], None] = lambda: None

    def __repr__(self) -> str:
        return f"Exercise {self._signature()}. It has .check(answer), .hint() and .solution()."

    def check(self, answer: Function) -> Verdict:
        """Try `answer` on many inputs, and report the smallest on which it fails."""
        if not callable(answer):
            call = f"check({self.name})"
            return Verdict(False, f"Pass the function itself, as in {call}, not {show(answer)}.")
        if probes.is_empty(answer):
            return self._not_attempted()
        if not accepts(answer, self._cases[0]):
            return Verdict(False, f"Not yet. It must take these arguments: {self._signature()}.")
        with quietly():
            verdict, printed = self._judge(answer)
        print(printed, end="")
        if verdict.passed:
            self.on_pass()
        return verdict

    def hint(self) -> str:
        """One more hint at each call, below the earlier ones."""
        self._hints_given = min(self._hints_given + 1, len(self._hints))
        given, total = self._hints_given, len(self._hints)
        more = "Ask again for another." if given < total else "Next comes the solution."
        lines = [f"{n}. {hint}" for n, hint in enumerate(self._hints[:given], start=1)]
        return Hint("\n".join([f"Hint {given} of {total}. {more}", *lines]))

    def solution(self) -> str:
        """The source of the reference answer."""
        source = textwrap.dedent(inspect.getsource(self.reference)).rstrip()
        return Source(source.replace(f"def {self.reference.__name__}(", f"def {self.name}(", 1))

    @cached_property
    def _cases(self) -> list[Case]:
        """Smallest first. They are generated at the first check, to keep importing quick."""
        drawn = generated(self._generate, self.name) if self._generate else []
        return sorted(self._given_cases + drawn, key=size)

    @cached_property
    def _expected(self) -> list[Trial]:
        expected = [run(self.reference, case) for case in self._cases]
        for trial in expected:
            if trial.error is not None:
                raise trial.error
        return expected

    @cached_property
    def _mistakes_results(self) -> list[list[Trial]]:
        return [[run(mistake.answer, case) for case in self._cases] for mistake in self.mistakes]

    def _judge(self, answer: Function) -> tuple[Verdict, str]:
        """The verdict, and what the answer printed on the input shown, or else on the first."""
        sandbox = SandboxGlobals(answer)
        trials, printed = [], []
        for case in self._cases:
            with contextlib.redirect_stdout(io.StringIO()) as output:
                trials.append(run(sandbox.answer, case))
            printed.append(output.getvalue())
        if all(trial.not_attempted() for trial in trials):
            return self._not_attempted(), printed[0]

        evidence = Evidence(
            answer,
            self.reference,
            self._parameters,
            self._cases,
            trials,
            self._expected,
            self._tolerance,
            sandbox.read,
        )
        for n, (trial, expected) in enumerate(zip(trials, self._expected, strict=True)):
            if not evidence.is_right[n] or trial.altered != expected.altered:
                advice = f"{self._fault(trial, expected)} {self._diagnose(evidence)}".strip()
                got = show_error(trial.error, answer) if trial.error else show(trial.value)
                lines = [
                    f"Not yet. {advice or 'Work this input through by hand, or ask for a hint.'}",
                    f"input:    {self._call(self._cases[n])}",
                    f"expected: {show(expected.value)}",
                    f"got:      {got}",
                ]
                return Verdict(False, "\n".join(lines)), printed[n]
        return Verdict(True, f"Correct on all {len(self._cases)} inputs."), printed[0]

    def _fault(self, trial: Trial, expected: Trial) -> str:
        if trial.error is not None:
            return f"Your function raises {type(trial.error).__name__}."
        if trial.altered is not None:
            name = self._parameters[trial.altered]
            return f"Your function changes its argument {name}. Make a new value instead."
        if trial.value is None:
            return "Your function returns None. Is a return statement missing?"
        form = wrong_form(trial.value, expected.value)
        return f"Your function {form}." if form else ""

    def _diagnose(self, evidence: Evidence) -> str:
        """The first explanation that fits all of the evidence, or "" if none does."""
        if all(evidence.is_right):  # It only changes an argument.
            return self._known_mistake(evidence)
        explanations = (
            probes.global_for_argument,
            self._known_mistake,
            probes.if_on_an_array,
            probes.arithmetic_failure,
            probes.constant_result,
            relations.related_result,
            probes.ignored_argument,
            edits.wrong_call,
            probes.small_constant,
            relations.wrong_item,
        )
        return next(filter(None, (explain(evidence) for explain in explanations)), "")

    def _known_mistake(self, evidence: Evidence) -> str:
        scores = {
            mistake.diagnosis: score
            for mistake, results in zip(self.mistakes, self._mistakes_results, strict=True)
            if (score := evidence.match(results))
        }
        return max(scores, key=scores.__getitem__, default="")

    def _not_attempted(self) -> Verdict:
        advice = f"If you are stuck, run exercises.{self.name}.hint() in a new cell."
        return Verdict(False, f"This exercise is not attempted yet. {advice}", attempted=False)

    def _signature(self) -> str:
        return f"{self.name}({', '.join(self._parameters)})"

    def _call(self, case: Case) -> str:
        pairs = zip(self._parameters, case, strict=False)
        return f"{self.name}({', '.join(f'{name}={show(value)}' for name, value in pairs)})"
