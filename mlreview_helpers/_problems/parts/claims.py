"""A part that asks whether a claim is true, and why."""

import re

from ..._checker.feedback import KnownMistake
from ..._numerics.dice import Dice
from ..._reader import Unreadable, checked, letter_of, read_letters
from ..redraw import require
from .choices import Options, with_reasons
from .mistakes import distinct_patterns, joined, named_or
from .part import RIGHT, Judgement, Part

_TRUTH = re.compile(r"\b(?:true|false)\b|^\s*[tf]\b(?=.*\w)", re.IGNORECASE)


class Claim(Part):
    """`reason` is the right reason. `wrong` maps each wrong one to the message that explains it."""

    form, rules = "claim", ("The mark needs both the right choice and the right reason.",)

    def __init__(
        self, dice: Dice, prompt: str, is_true: bool, reason: str, wrong: Options, working: str = ""
    ) -> None:
        if is_true not in (True, False):
            raise TypeError(f"is_true must be True or False, not {is_true!r}.")
        self.is_true, self.reason, self._wrong = bool(is_true), reason, with_reasons(wrong)
        require(reason not in self._wrong, "The right reason is also among the wrong ones.")
        self.options = dice.sample([reason, *self._wrong])
        slips = [self._typed(self.is_true, option) for option in self._wrong]
        slips.append(self._typed(not self.is_true, reason))
        super().__init__(prompt, self._typed(self.is_true, reason), slips, working, None)

    @property
    def usual_mistakes(self) -> list[KnownMistake]:
        return joined(map(self._mistakes, self._wrong))

    def _mistakes(self, reason: str) -> list[KnownMistake]:
        why, pattern = self._wrong[reason], distinct_patterns(self._wrong)[reason]
        correction = f"The claim is {str(self.is_true).lower()}. {why}".strip()
        return named_or(why, KnownMistake("gave the reason {}", (reason,), correction, (pattern,)))

    def _typed(self, is_true: bool, reason: str) -> str:
        return f"{str(is_true).lower()}, {letter_of(self.options.index(reason))}"

    def read(self, text: str) -> tuple[tuple[bool, str], str]:
        checked(text, self.longest)
        truths = {word.strip()[0].lower() == "t" for word in _TRUTH.findall(text)}
        if len(truths) != 1:
            raise Unreadable("Choose true or false, and the letter of the reason, as in “true, B”.")
        letter = re.sub(r"(?i)\b(because|reason)\b|[,;:.]", "", _TRUTH.sub("", text)).strip()
        indices = read_letters(letter, self.options) if letter else []
        if len(indices) != 1:
            raise Unreadable("Also choose one reason.")
        answer = truths.pop(), self.options[indices[0]]
        return answer, self._typed(*answer)

    def _judge(self, value: tuple[bool, str]) -> Judgement:
        is_true, reason = value
        truth = str(self.is_true).lower()
        if reason == self.reason:
            if is_true == self.is_true:
                return RIGHT
            message = f"Not yet. Your reason is right, but it shows that the claim is {truth}."
            mistake = KnownMistake(f"gave the right reason, but missed that the claim is {truth}")
            return Judgement(False, message, [mistake])
        caveat = ", but not for this reason" if is_true == self.is_true else ""
        message = f"Not yet. The claim is {truth}{caveat}. {self._wrong[reason]}".strip()
        return Judgement(False, message, self._mistakes(reason))
