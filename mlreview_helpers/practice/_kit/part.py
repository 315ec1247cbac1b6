"""One step of a problem: how its answer is read and marked, whatever its form."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from ..._reader import Unreadable
from ...exercises._checker.notes import Verdict
from .sketch import Sketch

Carry = Callable[..., Any]
# Whether a value is right, or None if it has too few digits to tell; and what to say.
Judgement = tuple[bool | None, str]
# "8/9 = 8/9" comes of a step that has nothing to do for these numbers.
_IDLE_STEP = re.compile(r"(\$|= )([^=$]+) = \2(?=\$| =)")


class Part(ABC):
    """`prompt` and `working` are Markdown. `answer` and `slips` are as a student would type them.

    `carry` gets the student's answers to all earlier parts, and gives what follows from them.
    """

    form: str  # number, vector, formula, choice, select or match
    rules: Sequence[str]  # how it is marked, in sentences
    question = ""  # of its problem
    roughly = ""  # stands before an answer that is a fraction
    hint = ""  # for an empty box
    options: Sequence[str] = ()
    items: Sequence[str] = ()
    pictures: Sequence[Sketch] = ()
    variables: Sequence[str] = ()

    def __init__(
        self, prompt: str, answer: str, slips: Sequence[str], working: str, carry: Carry | None
    ) -> None:
        self.prompt, self.answer, self.working = prompt, answer, _IDLE_STEP.sub(r"\1\2", working)
        self._slip_texts, self._carry = tuple(slips), carry

    @property
    def slips(self) -> tuple[str, ...]:
        return self._slip_texts

    @abstractmethod
    def read(self, text: str) -> tuple[Any, str]:
        """The value of the text, and that value in words. It may raise `Unreadable`."""

    @abstractmethod
    def _judge(self, value: Any) -> Judgement:
        """Without regard to the student's earlier answers."""

    def _follow_through(self, value: Any, earlier: Sequence[Any], alone: Judgement) -> Judgement:
        """Judge again, given the student's earlier answers. `alone` is what `_judge` said."""
        return alone

    def echo(self, text: str) -> tuple[str, bool]:
        """How the text is read or why it cannot be, and which. This gives nothing away."""
        try:
            return f"Read as {self.read(text)[1]}.", True
        except Unreadable as trouble:
            return str(trouble), False

    def mark(self, text: str, *, earlier: Sequence[Any] = ()) -> Verdict:
        """Mark a typed answer. `Problem.mark` gives `earlier`, to carry a slip forward."""
        try:
            value, words = self.read(text)
        except Unreadable as trouble:
            return Verdict(False, str(trouble), attempted=False)
        passed, message = self._judge(value)
        if not passed and earlier:
            passed, message = self._follow_through(value, earlier, (passed, message))
        return Verdict(bool(passed), f"{message}\nRead as {words}.", attempted=passed is not None)

    def carried(self, text: str) -> Any:
        """What later parts may build on: the text's value if it can be read, or else the answer."""
        try:
            return self.read(text)[0]
        except Unreadable:
            return self.read(self.answer)[0]
