"""The rules of marking that numbers, vectors and formulas share."""

import itertools
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..._checker.feedback import KnownMistake
from ..redraw import require
from .mistakes import joined, mistakes_by_slip
from .part import FOLLOWS_THROUGH, RIGHT, Judgement, Part

_MORE_DIGITS = Judgement(
    None, "Your answer has too few digits. Give three significant digits, or the exact value."
)
_TOO_CLOSE = "A slip is too close to the answer, or to another slip, to be told from it."


class Computed(Part):
    """A part whose slips are values, each under the message that explains it."""

    _messages: Sequence[str]  # of all slips, also those that these numbers do not allow

    def _expect(self, right: Any, slips: Mapping[str, Any]) -> None:
        self._right, self._slips = right, slips
        for first, second in itertools.permutations([right, *slips.values()], 2):
            require(not self._are_alike(first, second), _TOO_CLOSE)

    @property
    def usual_mistakes(self) -> list[KnownMistake]:
        by_slip = mistakes_by_slip(self._messages)
        return joined(by_slip[message] for message in self._slips)

    @abstractmethod
    def _are_alike(self, first: Any, second: Any) -> bool:
        """Too close to be used in one problem. This decides a seed's numbers: never change it."""

    @abstractmethod
    def _equals(self, value: Any, wanted: Any) -> bool:
        """Whether the typed value is the wanted one, with no rounding."""

    @abstractmethod
    def _matches(self, value: Any, wanted: Any) -> bool:
        """Whether it is the wanted one, with the rounding that is allowed."""

    def _could_be(self, value: Any, wanted: Any) -> bool:
        """Whether it is the wanted one, rounded to however few digits."""
        return self._matches(value, wanted)

    @abstractmethod
    def _is_possible(self, value: Any) -> bool:
        """Whether such a quantity can have this value."""

    @abstractmethod
    def _is_trivial(self, value: Any) -> bool:
        """Whether a later step would have nothing left to do with it, as with 0."""

    @abstractmethod
    def _shows_a_method(self, value: Any, earlier: Sequence[Any]) -> bool:
        """Whether it is neither 0 nor a copy of the earlier answers, which take no work."""

    @abstractmethod
    def _describe_error(self, value: Any) -> tuple[str, KnownMistake | None]:
        """What can be said of a wrong answer that is no expected slip, and what to count it as."""

    def _judge(self, value: Any) -> Judgement:
        if self._equals(value, self._right):
            return RIGHT
        matching = [why for why, slip in self._slips.items() if self._could_be(value, slip)]
        if self._could_be(value, self._right):
            is_right = not matching and self._matches(value, self._right)
            return RIGHT if is_right else _MORE_DIGITS
        if len(matching) == 1 and self._matches(value, self._slips[matching[0]]):
            mistakes = mistakes_by_slip(self._messages)[matching[0]]
            return Judgement(False, f"Not yet. {matching[0]}", mistakes)
        if matching:
            advice = "With three significant digits, I may be able to say why."
            return Judgement(False, f"Not yet. {advice}")
        description, general = self._describe_error(value)
        usual = "It is none of the usual mistakes. Compare your steps with the solution."
        return Judgement(False, f"Not yet. {description or usual}", [general] if general else [])

    def _follow_through(self, value: Any, earlier: Sequence[Any], alone: Judgement) -> Judgement:
        if not self._carry:
            return alone
        try:
            with np.errstate(all="raise", under="ignore"):
                wanted = self._carry(*earlier)
                is_unchanged = self._are_alike(wanted, self._right)
                could_follow, follows = self._could_be(value, wanted), self._matches(value, wanted)
        except (ArithmeticError, ValueError):  # Nothing follows from, say, a singular matrix.
            return alone
        if alone.passed is None and is_unchanged:  # It still has too few digits.
            return alone
        if could_follow and self._is_possible(value) and self._shows_a_method(value, earlier):
            return FOLLOWS_THROUGH if follows else _MORE_DIGITS
        # The slips start from the right earlier answers, so another route may have led here.
        reason = alone.message.removeprefix("Not yet. ")
        if reason in self._slips and not is_unchanged:
            message = f"Not yet. This is one mistake that would give your value: {reason}"
            return alone._replace(message=message)
        return alone

    def _can_be_carried(self, value: Any) -> bool:
        is_expected = any(
            self._matches(value, slip) for slip in (self._right, *self._slips.values())
        )
        return self._is_possible(value) and (is_expected or not self._is_trivial(value))


def given_slips(slips: Mapping[str, Any] | None) -> dict[str, Any]:
    """Without those whose value is None, which cannot be made with these numbers."""
    if slips is None:
        return {}
    if not (isinstance(slips, Mapping) and all(isinstance(message, str) for message in slips)):
        raise TypeError(f"slips must be a dict from a message to a wrong answer, not {slips!r}.")
    return {message: slip for message, slip in slips.items() if slip is not None}
