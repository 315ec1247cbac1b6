"""Parts whose answer is a number, a count or a vector."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, SupportsFloat

import numpy as np

from ..._checker.feedback import KnownMistake
from ..._reader import Amount, Asked, Unreadable, read_number, read_vector
from ..redraw import require
from ..writing import all_typed, decimal, round_off_noise, typed
from .computed import Computed, given_slips
from .mistakes import REVERSED_SIGN
from .part import Carry, Judgement
from .quantities import POSITIVE, PROBABILITY, Range, quantity

_PRECISION = (
    "Give numbers exactly, such as 3/8 or ln(2), or rounded to two or more significant digits."
)
_SMALLEST = 0.01
_TOO_SMALL = f"The answer is nearer to 0 than {_SMALLEST}, and could not be told from 0."
_IMPOSSIBLE = KnownMistake("gave a value that this quantity cannot have")


def _as_answer(value: SupportsFloat) -> float:
    value = round_off_noise(value)
    require(not math.isnan(value), "The answer is NaN.")
    require(value == 0 or abs(value) >= _SMALLEST, _TOO_SMALL)
    return value


def _shown(value: float, digits: int = 6) -> str:
    return f"{value:z.{digits}g}".replace("-", "−").replace("inf", "∞")


def _entries(value: Any) -> list[Any]:
    """A number is marked as a vector with one entry."""
    return list(value) if isinstance(value, list | tuple | np.ndarray) else [value]


def _all_entries(test: Callable[[Amount, float], bool], value: Any, wanted: Any) -> bool:
    pairs = zip(_entries(value), _entries(wanted), strict=True)
    return all(test(amount, float(number)) for amount, number in pairs)


class _Numeric(Computed):
    rules = (_PRECISION,)
    _asked: Asked
    _ranges: Sequence[Range]  # of each entry

    def _expect(self, right: Any, slips: Mapping[str, Any]) -> None:
        super()._expect(right, slips)
        if any(math.isnan(entry) for slip in slips.values() for entry in _entries(slip)):
            raise ValueError("A slip is NaN. Give None for a slip that has no value.")

    def _in_context(self, **more: Any) -> Asked:
        return replace(self._asked, question=f"{self.question} {self.prompt}", **more)

    @cached_property
    def slips(self) -> tuple[str, ...]:
        """With zeros added where "0.2" could also be another expected value, rounded."""
        return tuple(
            text
            if why in self.mark(text).message
            else ", ".join(f"{number:#.4g}" for number in _entries(slip))
            for text, (why, slip) in zip(super().slips, self._slips.items(), strict=True)
        )

    def _are_alike(self, first: Any, second: Any) -> bool:
        return all(
            ours == theirs
            if math.isinf(theirs)
            else round_off_noise(abs(ours - theirs))
            <= round_off_noise(2.7 * max(0.01 * abs(theirs), 0.001))
            for ours, theirs in zip(_entries(first), _entries(second), strict=True)
        )

    def _equals(self, value: Any, wanted: Any) -> bool:
        return _all_entries(Amount.equals, value, wanted)

    def _matches(self, value: Any, wanted: Any) -> bool:
        return _all_entries(Amount.matches, value, wanted)

    def _could_be(self, value: Any, wanted: Any) -> bool:
        """An entry that is exactly right is not taken for another number, rounded."""
        rows = zip(_entries(value), _entries(wanted), _entries(self._right), strict=True)
        return all(
            amount.is_close_to(number) if amount.equals(right) else amount.could_be(number)
            for amount, number, right in rows
        )

    def _judge(self, value: Any) -> Judgement:
        judgement = super()._judge(value)
        # The working may have the digits that the result lacks: 3/17 ≈ 0.18.
        if judgement.passed is None:
            return super()._judge([amount.finest for amount in _entries(value)])
        return judgement

    def _describe_error(self, value: Any) -> tuple[str, KnownMistake | None]:
        reason = self._outside_range(value)
        return reason, _IMPOSSIBLE if reason else None

    def _outside_range(self, value: Any) -> str:
        """Why the value is impossible, if it is."""
        for amount, (low, high) in zip(_entries(value), self._ranges, strict=True):
            if amount < low == 0:
                return "This quantity cannot be negative."
            if not low <= amount <= high:
                return f"This quantity lies between {_shown(low)} and {_shown(high)}."
        return ""

    def _is_possible(self, value: Any) -> bool:
        return all(map(math.isfinite, _entries(value))) and not self._outside_range(value)

    def _shows_a_method(self, value: Any, earlier: Sequence[Any]) -> bool:
        numbers = (answer for answer in earlier if isinstance(answer, float | list))
        given = {entry for answer in numbers for entry in _entries(answer)}
        return set(_entries(value)) not in ({0}, given)


class Number(_Numeric):
    """`slips` maps each message to the number that the slip gives, or to None if it gives none.

    `name` lists what a student may write before an equals sign, as in "θ, MLE". A name from
    `quantities.py` also gives the possible values, unless `within` does. `not_name` lists other
    quantities that it is confused with.
    """

    form = "number"
    _digits_shown = 6

    def __init__(
        self,
        prompt: str,
        answer: SupportsFloat,
        slips: Mapping[str, SupportsFloat | None] | None = None,
        working: str = "",
        *,
        name: str = "",
        not_name: str = "",
        unit: str = "",
        within: Range | None = None,
        is_threshold: bool = False,
        carry: Carry | None = None,
    ) -> None:
        wrong = {message: round_off_noise(slip) for message, slip in given_slips(slips).items()}
        self._messages = list(slips or ())
        self._expect(_as_answer(answer), wrong)
        names, usual_range = quantity(name, not_name)
        is_count = isinstance(self, Count)
        self._asked = Asked(names, is_count=is_count, is_threshold=is_threshold)
        self._ranges = [within or (POSITIVE if is_count else usual_range)]
        self.unit = unit
        self.hint = f"a number of {unit}" if unit in ("bits", "nats") else "a number"
        super().__init__(prompt, typed(answer), [*map(typed, wrong.values())], working, carry)
        self.answer_prefix = f"{decimal(answer)}, or exactly " if "/" in self.answer else ""

    def read(self, text: str) -> tuple[Amount, str]:
        amount = read_number(text, self._in_context(units=(self.unit,)))
        written = amount.written
        value = _shown(amount, self._digits_shown)
        is_plain = written.lstrip("−").replace(".", "").isdecimal() or written == value
        words = written if is_plain else f"{written} = {value}"
        return amount, f"{words} {amount.unit}".strip()

    def _has_other_unit(self, value: Amount) -> bool:
        return value.unit not in ("", self.unit)

    def _judge(self, value: Amount) -> Judgement:
        if self._has_other_unit(value):
            message = (
                f"Not yet. You gave {value.unit}, and the question asks for {self.unit}. "
                "Bits come from log2 and nats from ln, so 1 bit is ln 2 = 0.693 nats."
            )
            return Judgement(
                False, message, [KnownMistake("wrote another unit than was asked for")]
            )
        return super()._judge(value)

    def _is_possible(self, value: Amount) -> bool:
        return super()._is_possible(value) and not self._has_other_unit(value)

    def _is_trivial(self, value: Amount) -> bool:
        return float(value) in (0, 1)

    def _describe_error(self, value: Amount) -> tuple[str, KnownMistake | None]:
        if value.matches(-self._right):
            return "The size is right, and the sign is wrong.", REVERSED_SIGN
        if value.matches(100 * self._right) and self._right > 0 and self._ranges == [PROBABILITY]:
            advice = "That is 100 times too large. If it is a percentage, add the % sign."
            return advice, KnownMistake("gave a percentage without the % sign")
        return super()._describe_error(value)


class Count(Number):
    """A whole number, which must be exact."""

    rules = ("A count must be exact; a product such as 3*(4+1) will do.",)
    _digits_shown = 15

    def read(self, text: str) -> tuple[Amount, str]:
        value, words = super().read(text)
        if math.isfinite(value) and not round_off_noise(value).is_integer():
            raise Unreadable(f"I read that as {words}, but the answer is a whole number.")
        return value, words

    def _are_alike(self, first: Any, second: Any) -> bool:
        return round_off_noise(first) == round_off_noise(second)

    _matches = _could_be = _Numeric._equals


class Vector(_Numeric):
    """`entries` has each entry's names, and `name` those of the whole, as a `Number` takes them.

    The entries of a vector that `is_distribution` are probabilities that add up to 1.
    """

    form = "vector"

    def __init__(
        self,
        prompt: str,
        answer: Iterable[SupportsFloat],
        slips: Mapping[str, Iterable[SupportsFloat] | None] | None = None,
        working: str = "",
        *,
        name: str = "",
        entries: Sequence[str] = (),
        units: Sequence[str] = ("",),
        within: Range | None = None,
        is_distribution: bool = False,
        carry: Carry | None = None,
    ) -> None:
        right = [*map(_as_answer, answer)]
        wrong = {
            message: [*map(round_off_noise, slip)] for message, slip in given_slips(slips).items()
        }
        self._messages = list(slips or ())
        self._expect(right, wrong)
        self.size = len(right)
        self.hint = f"{self.size} numbers, with ; between them"
        named = tuple(quantity(names)[0] for names in entries)
        self._asked = Asked(quantity(name)[0], named, tuple(units))
        self._is_distribution = is_distribution
        within = PROBABILITY if is_distribution else within
        self._ranges = [within or quantity(names)[1] for names in entries or [""] * self.size]
        first, *others = (f"({', '.join(all_typed(v))})" for v in (right, *wrong.values()))
        super().__init__(prompt, first, others, working, carry)

    def read(self, text: str) -> tuple[list[Amount], str]:
        values = read_vector(text, self.size, self._in_context())
        return values, f"the {self.size} numbers ({', '.join(map(_shown, values))})"

    def _outside_range(self, value: list[Amount]) -> str:
        if reason := super()._outside_range(value):
            return reason.replace("This quantity", "Each entry")
        rounding = 0.02 + sum(min(amount.last_digit, 0.01) for amount in value) / 2
        if self._is_distribution and abs(sum(value) - 1) > rounding:
            return "These probabilities must add up to 1."
        return ""

    def _is_trivial(self, value: list[Amount]) -> bool:
        return len(set(value)) == 1 or set(map(float, value)) == {0, 1}

    def _describe_error(self, value: list[Amount]) -> tuple[str, KnownMistake | None]:
        if self._matches(value, [-number for number in self._right]):
            return "The sizes are right, and the signs are wrong.", REVERSED_SIGN
        if self._matches(sorted(value), sorted(self._right)):
            mistake = KnownMistake("gave the right numbers in the wrong order")
            return "These are the right numbers in the wrong order.", mistake
        wrong = [n + 1 for n in range(self.size) if not value[n].matches(self._right[n])]
        if len(wrong) == 1:
            return f"Only entry {wrong[0]} is wrong.", KnownMistake(
                f"got only entry {wrong[0]} wrong"
            )
        return super()._describe_error(value)
