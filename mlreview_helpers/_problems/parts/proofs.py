"""A part that asks for the steps of a proof in a valid order."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from ..._checker.feedback import KnownMistake
from ..._numerics.dice import Dice
from ..._reader import Unreadable, checked, letter_of, read_letters
from .choices import Options, listed_letters, with_reasons
from .mistakes import distinct_patterns, joined, named_or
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
    def _patterns(self) -> dict[str, str]:
        return distinct_patterns(self.options[index] for index in (*self.needs, *self._false))

    @property
    def mistake_patterns(self) -> list[str]:
        return list(self._patterns.values())

    @property
    def usual_mistakes(self) -> list[KnownMistake]:
        return joined(self._mistakes(_FALSE, index) for index in self._false)

    def _mistakes(self, action: str, index: int) -> list[KnownMistake]:
        step, why = self.options[index], self._false.get(index, "")
        return named_or(why, KnownMistake(action, (step,), why, (self._patterns[step],)))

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
        def wrong(message: str, action: str, index: int) -> Judgement:
            # A false step often replaces a valid one, whose absence is then no mistake of its own.
            false_steps = joined(self._mistakes(_FALSE, n) for n in value if n in self._false)
            mistakes = false_steps or self._mistakes(action, index)
            return Judgement(False, f"Not yet. {message}".strip(), mistakes)

        missing = [index for index in self.needs if index not in value]
        for position, index in enumerate(value):
            step = f"Step {letter_of(index)}"
            if index in self._false:
                return wrong(f"{step} is not valid. {self._false[index]}", _FALSE, index)
            unproved = self.needs[index] - set(value[:position])
            if later := [other for other in value if other in unproved]:
                message = f"{step} uses step {letter_of(later[0])}, which comes later."
                return wrong(message, _TOO_EARLY, index)
            if unproved:
                return wrong(
                    f"{step} uses a step that you have left out.",
                    _LEFT_OUT,
                    min(unproved, key=missing.index),
                )
        if missing:
            return wrong(
                "These steps are valid, but the proof is not complete.", _LEFT_OUT, missing[0]
            )
        return RIGHT
