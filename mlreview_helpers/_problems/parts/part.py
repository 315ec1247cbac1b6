"""One step of a problem: how its answer is read and marked, whatever its form."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..._checker.feedback import KnownMistake, Verdict
from ..._reader import LONGEST, Unreadable
from ..see import FindDemo
from .sketch import Sketch

Carry = Callable[..., Any]
# For some numbers a step changes nothing, and the working would say "8/9 = 8/9".
_REPEATED_STEP = re.compile(r"(\$|= )([^=$]+) = \2(?=\$| =)")


class Judgement(NamedTuple):
    passed: bool | None  # None if the value has too few digits to tell, or is not finished
    message: str
    mistakes: Sequence[KnownMistake] = ()


RIGHT = Judgement(True, "Right.")
FOLLOWS_THROUGH = Judgement(True, "Right, given your earlier answer.")


class Part(ABC):
    """`prompt` and `working` are Markdown. `answer` and `slips` are as a student would type them.

    A slip is a usual mistake. `carry` gets the student's answers to all earlier parts, and gives
    the answer that follows from them.
    """

    form: str  # one of those in `forms.py`
    rules: Sequence[str]  # how it is marked, in sentences
    is_self_marked = False  # Its points are then never added to checked marks.
    question = ""  # of its problem
    find_demo: FindDemo  # of its kind
    longest = LONGEST  # characters in an answer
    answer_prefix = ""  # In a solution, the decimal value stands before a fraction.
    answer_latex = ""
    meanings: Mapping[str, str] = {}  # of its symbols, for the legend
    hint = ""  # for an empty box
    options: Sequence[str] = ()
    items: Sequence[str] = ()
    pictures: Sequence[Sketch] = ()
    variables: Sequence[str] = ()
    points: Sequence[str] = ()  # which the student ticks
    free: Sequence[str] = ()  # the controls that the student can move

    def __init__(
        self, prompt: str, answer: str, slips: Sequence[str], working: str, carry: Carry | None
    ) -> None:
        self.prompt, self.answer = prompt, answer
        self.working = _REPEATED_STEP.sub(r"\1\2", working)
        self._slip_texts = tuple(slips)
        self._carry = carry

    @property
    def slips(self) -> tuple[str, ...]:
        return self._slip_texts

    @property
    def usual_mistakes(self) -> Sequence[KnownMistake]:
        """Those that its author foresaw, and that a student can make with these numbers."""
        return ()

    @property
    def mistake_patterns(self) -> Sequence[str]:
        """No two of these stand for the same mistake, however alike they are."""
        return [pattern for mistake in self.usual_mistakes for pattern in mistake.patterns]

    @property
    def solution(self) -> str:
        answer = f"Answer: {self.answer_prefix}`{self.answer}`"
        if self.answer_latex:
            answer = f"Answer: ${self.answer_latex}$, typed as `{self.answer}`"
        return f"{self.working}\n\n{answer}" if self.working else answer

    @property
    def answer_for_checksum(self) -> str:
        """A stored problem is recognised only while this stays the same."""
        return self.answer

    @abstractmethod
    def read(self, text: str) -> tuple[Any, str]:
        """The value of the text, and that value in words. It may raise `Unreadable`."""

    @abstractmethod
    def _judge(self, value: Any) -> Judgement:
        """Without regard to the student's earlier answers."""

    def _follow_through(self, value: Any, earlier: Sequence[Any], alone: Judgement) -> Judgement:
        """Judge again, given the student's earlier answers. `alone` is what `_judge` said."""
        return alone

    def typeset_lines(self, text: str) -> list[str]:
        """The LaTeX of each line as it is read, if the answer is typeset."""
        return []

    def echo(self, text: str) -> tuple[str, bool]:
        """How the text is read, or why it cannot be; and whether it can. This is no verdict."""
        try:
            return f"Read as {self.read(text)[1]}.", True
        except Unreadable as error:
            return str(error), False

    def why_unfinished(self, text: str) -> str:
        """What a readable answer lacks in form, whether it is right or wrong. Usually nothing."""
        return ""

    def mark(self, text: str) -> Verdict:
        """Mark a typed answer by itself. `Problem.mark` also carries earlier slips forward."""
        return self.read_and_mark(text, earlier=())[1]

    def read_and_mark(self, text: str, earlier: Sequence[Any]) -> tuple[Any, Verdict]:
        """The value of the text, or None if it cannot be read, and its verdict."""
        try:
            value, words = self.read(text)
        except Unreadable as error:
            return None, Verdict(False, str(error), attempted=False, is_readable=False)
        judgement = self._judge(value)
        if not judgement.passed and earlier:
            judgement = self._follow_through(value, earlier, judgement)
        return value, Verdict(
            bool(judgement.passed),
            f"{judgement.message}\nRead as {words}.",
            attempted=judgement.passed is not None,
            follows_through=judgement is FOLLOWS_THROUGH,
            mistakes=tuple(judgement.mistakes),
        )

    def carried(self, value: Any) -> Any:
        """What later parts build on: the student's value if it makes sense, or else the answer."""
        if value is not None and self._can_be_carried(value):
            return value
        return self.read(self.answer)[0]

    def _can_be_carried(self, value: Any) -> bool:
        return True

    def checked_answer(self, earlier: Sequence[Any]) -> Any:
        """The answer's value. This raises if the answer is marked wrong, or `carry` fails."""
        value, verdict = self.read_and_mark(self.answer, earlier=())
        if not verdict.passed:
            raise ValueError(f"The part's own answer, {self.answer}, is not accepted: {verdict}")
        if self._carry:
            self._carry(*earlier)
        return value
