"""Parts whose answer is a number, a count or a vector."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, SupportsFloat

import numpy as np

from ..._reader import Amount, Asked, Unreadable, read_number, read_vector
from .computed import Computed
from .dice import require
from .part import Carry, Judgement
from .quantities import POSITIVE, PROBABILITY, Range, quantity
from .writing import all_typed, decimal, settled, typed

_PRECISION = (
    "Give numbers exactly, such as 3/8 or ln(2), or rounded to two or more significant digits."
)
_SMALLEST = 0.01  # An answer nearer to 0 could not be told from 0.


def _by_hand(value: SupportsFloat) -> float:
    value = settled(value)
    require(value == 0 or abs(value) >= _SMALLEST)
    return value


def _shown(value: float) -> str:
    return f"{value:z.6g}".replace("-", "−").replace("inf", "∞")


def _entries(value: Any) -> list[Any]:
    """A number is marked as a vector with one entry."""
    return list(value) if isinstance(value, list | tuple | np.ndarray) else [value]


def _each(test: Callable[[Amount, float], bool], value: Any, wanted: Any) -> bool:
    pairs = zip(_entries(value), _entries(wanted), strict=True)
    return all(test(amount, float(number)) for amount, number in pairs)


class _Numeric(Computed):
    rules = (_PRECISION,)
    _asked: Asked
    _ranges: Sequence[Range]  # of each entry

    def _in_context(self, **more: Any) -> Asked:
        return replace(self._asked, question=f"{self.question} {self.prompt}", **more)

    @property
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
            else settled(abs(ours - theirs)) <= settled(2.7 * max(0.01 * abs(theirs), 0.001))
            for ours, theirs in zip(_entries(first), _entries(second), strict=True)
        )

    def _equals(self, value: Any, wanted: Any) -> bool:
        return _each(Amount.equals, value, wanted)

    def _shows(self, value: Any, wanted: Any) -> bool:
        return _each(Amount.shows, value, wanted)

    def _could_be(self, value: Any, wanted: Any) -> bool:
        """An entry that is exactly right is not taken for another number, rounded."""
        rows = zip(_entries(value), _entries(wanted), _entries(self._right), strict=True)
        return all(
            amount.is_close_to(number) if amount.equals(right) else amount.could_be(number)
            for amount, number, right in rows
        )

    def _judge(self, value: Any) -> Judgement:
        passed, message = super()._judge(value)
        if passed is None:  # The working may have the digits that the result lacks: 3/17 ≈ 0.18.
            return super()._judge([amount.finest for amount in _entries(value)])
        return passed, message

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

    `name` is what a student may write before an equals sign, as `quantities.quantity` takes it.
    It also gives the possible values, unless `within` does. `not_name` adds to the names of
    other quantities that it is confused with.
    """

    form = "number"

    def __init__(
        self,
        prompt: str,
        answer: SupportsFloat,
        slips: Mapping[str, SupportsFloat | None],
        working: str,
        *,
        name: str = "",
        not_name: str = "",
        unit: str = "",
        within: Range | None = None,
        is_threshold: bool = False,
        carry: Carry | None = None,
    ) -> None:
        wrong = {message: settled(slip) for message, slip in slips.items() if slip is not None}
        self._expect(_by_hand(answer), wrong)
        names, usual_range = quantity(name, not_name)
        is_count = isinstance(self, Count)
        self._asked = Asked(names, is_count=is_count, is_threshold=is_threshold)
        self._ranges = [within or (POSITIVE if is_count else usual_range)]
        self.unit = unit
        self.hint = f"a number of {unit}" if unit in ("bits", "nats") else "a number"
        super().__init__(prompt, typed(answer), [*map(typed, wrong.values())], working, carry)
        self.roughly = f"{decimal(answer)}, or exactly " if "/" in self.answer else ""

    def read(self, text: str) -> tuple[Amount, str]:
        amount = read_number(text, self._in_context(units=(self.unit,)))
        written, value = amount.written, self._in_digits(amount)
        is_plain = written.lstrip("−").replace(".", "").isdecimal() or written == value
        words = written if is_plain else f"{written} = {value}"
        return amount, f"{words} {amount.unit}".strip()

    def _in_digits(self, value: float) -> str:
        return _shown(value)

    def _has_other_unit(self, value: Amount) -> bool:
        return value.unit not in ("", self.unit)

    def _judge(self, value: Amount) -> Judgement:
        if self._has_other_unit(value):
            return False, (
                f"Not yet. You gave {value.unit}, and the question asks for {self.unit}. "
                "Bits come from log2 and nats from ln, so 1 bit is ln 2 = 0.693 nats."
            )
        return super()._judge(value)

    def _is_possible(self, value: Amount) -> bool:
        return super()._is_possible(value) and not self._has_other_unit(value)

    def _is_trivial(self, value: Amount) -> bool:
        return float(value) in (0, 1)

    def _otherwise(self, value: Amount) -> str:
        if value.shows(-self._right):
            return "The size is right, and the sign is wrong."
        if value.shows(100 * self._right) and self._right > 0 and self._ranges == [PROBABILITY]:
            return "That is 100 times too large. If it is a percentage, add the % sign."
        return self._outside_range(value)


class Count(Number):
    """A whole number, which must be exact."""

    rules = ("A count must be exact; a product such as 3*(4+1) will do.",)

    def read(self, text: str) -> tuple[Amount, str]:
        value, words = super().read(text)
        if math.isfinite(value) and not settled(value).is_integer():
            raise Unreadable(f"I read that as {words}, but the answer is a whole number.")
        return value, words

    def _in_digits(self, value: float) -> str:
        return f"{value:z.15g}".replace("-", "−").replace("inf", "∞")

    def _are_alike(self, first: Any, second: Any) -> bool:
        return settled(first) == settled(second)

    _shows = _could_be = _Numeric._equals


class Vector(_Numeric):
    """`entries` has each entry's names, and `name` those of the whole, as a `Number` takes them.

    The entries of a vector that `is_distribution` are probabilities that add up to 1.
    """

    form = "vector"

    def __init__(
        self,
        prompt: str,
        answer: Iterable[SupportsFloat],
        slips: Mapping[str, Iterable[SupportsFloat] | None],
        working: str,
        *,
        name: str = "",
        entries: Sequence[str] = (),
        units: Sequence[str] = ("",),
        within: Range | None = None,
        is_distribution: bool = False,
        carry: Carry | None = None,
    ) -> None:
        right = [*map(_by_hand, answer)]
        wrong = {why: [*map(settled, slip)] for why, slip in slips.items() if slip is not None}
        self._expect(right, wrong)
        self.size, self.hint = len(right), f"{len(right)} numbers, with ; between them"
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

    def _otherwise(self, value: list[Amount]) -> str:
        if self._shows(value, [-number for number in self._right]):
            return "The sizes are right, and the signs are wrong."
        if self._shows(sorted(value), sorted(self._right)):
            return "These are the right numbers in the wrong order."
        wrong = [n + 1 for n in range(self.size) if not value[n].shows(self._right[n])]
        return f"Only entry {wrong[0]} is wrong." if len(wrong) == 1 else self._outside_range(value)
