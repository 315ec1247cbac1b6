"""A part that is answered in words, and marked by the student."""

from collections.abc import Sequence

from ..._reader import Unreadable, checked
from .part import Judgement, Part


class Explain(Part):
    """`answer` is a model answer, and `points` are what a marker would look for in an answer."""

    form, longest, hint = "explain", 2000, "two or three sentences"
    is_self_marked = True
    rules = ("You mark this yourself against a model answer. It is counted separately.",)

    def __init__(self, prompt: str, answer: str, points: Sequence[str]) -> None:
        if isinstance(points, str) or not points:
            raise TypeError("points must be a list of sentences, one for each thing to tick.")
        self.points = list(points)
        super().__init__(prompt, answer.strip(), (), "", None)

    @property
    def solution(self) -> str:
        points = "".join(f"\n- {point}" for point in self.points)
        return f"{self.answer}\n\nA full answer makes these points:\n{points}"

    @property
    def answer_for_checksum(self) -> str:
        return f"{len(self.points)} points"  # The model answer may be reworded.

    def read(self, text: str) -> tuple[str, str]:
        checked(text, self.longest)
        if not text.strip():
            raise Unreadable("The box is blank.")
        return text, "your own words"

    def _judge(self, value: str) -> Judgement:
        advice = "Compare your answer with the model answer, and tick the points that it makes."
        return Judgement(None, advice)

    def checked_answer(self, earlier: Sequence[object]) -> str:
        return self.answer
