"""A part that asks for the steps of a proof in a valid order."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from ..._checker.feedback import Mistake
from ..._numerics.dice import Dice
from ..._reader import Unreadable, checked, letter_of, read_letters
from .choices import Options, listed_letters, with_reasons
from .mistakes import distinct_patterns
from .part import RIGHT, Judgement, Part

_FALSE = "used the false step {}"
_TOO_EARLY = "put the step {} before a step that it uses"
_LEFT_OUT = "left out the step {}"


class Proof(Part):
    """`steps` maps each step's name to its text and to the names of the steps that it uses.

    They are listed in a valid order. `false_steps` maps each invalid step to its message.
    """

    form = "proof"
    rules = ("Any order is right in which each step comes after the steps that it uses.",)

    def __init__(
        self,
        dice: Dice,
        prompt: str,
        steps: Mapping[str, tuple[str, Sequence[str]]],
        false_steps: Options = (),
        working: str = "",
    ) -> None:
        false_steps = with_reasons(false_steps)
        texts = [text for text, _ in steps.values()]
        if len(texts) < 2 or len({*texts, *false_steps}) != len(texts) + len(false_steps):
            raise ValueError("A proof needs two or more steps, and no two with the same text.")
        self.options = dice.sample([*texts, *false_steps])
        self._false = {self.options.index(text): why for text, why in false_steps.items()}
        # In a valid order: the index of each step, and the indices of those that it uses.
        self.needs: dict[int, set[int]] = {}
        index_of: dict[str, int] = {}
        for name, (text, needs) in steps.items():
            if unknown := [need for need in needs if need not in index_of]:
                raise ValueError(f"The step {name} needs {unknown[0]}, which is no earlier step.")
            index_of[name] = self.options.index(text)
            self.needs[index_of[name]] = {index_of[need] for need in needs}
        *before, last = order = list(self.needs)
        slips = [[*before, index, last] for index in self._false] + [before]
        if self.needs[last]:
            slips.append([last, *before])
        working = f"{working}\n\n{self._written_out()}".lstrip(" ")
        super().__init__(
            prompt, listed_letters(order), [*map(listed_letters, slips)], working, None
        )

    @cached_property
    def _patterns(self) -> dict[int, str]:
        indices = [*self.needs, *self._false]
        patterns = distinct_patterns(self.options[index] for index in indices)
        return dict(zip(indices, patterns, strict=True))

    @property
    def mistake_patterns(self) -> list[str]:
        return list(self._patterns.values())

    @property
    def usual_mistakes(self) -> list[Mistake]:
        return [self._mistake(_FALSE, index) for index in self._false]

    def _mistake(self, action: str, index: int) -> Mistake:
        why = self._false.get(index, "")
        return Mistake(action, (self.options[index],), why, (self._patterns[index],))

    def _written_out(self) -> str:
        valid = [
            f"{number}. ({letter_of(index)}) {self.options[index]}"
            for number, index in enumerate(self.needs, start=1)
        ]
        invalid = [
            f"Step {letter_of(index)} is not valid. {why}"
            for index, why in sorted(self._false.items())
        ]
        return "\n\n".join(["\n".join(valid), *invalid])

    def read(self, text: str) -> tuple[list[int], str]:
        checked(text, self.longest)
        letters = text.replace("->", ",").replace("→", ",").replace("-", ",")
        order = read_letters(letters, [""] * len(self.options))
        if not order or len(set(order)) < len(order):
            raise Unreadable("Give the letters of the steps in order, and each letter only once.")
        return order, listed_letters(order)

    def _judge(self, value: list[int]) -> Judgement:
        if (fault := self._first_fault(value)) is None:
            return RIGHT
        message, mistake = fault
        # A false step often replaces a valid one, whose absence is then no mistake of its own.
        usual = zip(self._false, self.usual_mistakes, strict=True)
        false_steps = [false_step for index, false_step in usual if index in value]
        return Judgement(False, f"Not yet. {message}".strip(), false_steps or [mistake])

    def _first_fault(self, value: list[int]) -> tuple[str, Mistake] | None:
        for position, index in enumerate(value):
            step = f"Step {letter_of(index)}"
            if index in self._false:
                return f"{step} is not valid. {self._false[index]}", self._mistake(_FALSE, index)
            unproved = self.needs[index] - set(value[:position])
            if later := [other for other in value if other in unproved]:
                message = f"{step} uses step {letter_of(later[0])}, which comes later."
                return message, self._mistake(_TOO_EARLY, index)
            if unproved:
                return f"{step} uses a step that you have left out.", self._omission(value)
        if len(value) < len(self.needs):
            return "These steps are valid, but the proof is not complete.", self._omission(value)
        return None

    def _omission(self, value: list[int]) -> Mistake:
        return self._mistake(_LEFT_OUT, next(index for index in self.needs if index not in value))
