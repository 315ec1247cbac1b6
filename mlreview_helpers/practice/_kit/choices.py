"""Parts that are answered with letters. The options are shuffled, and each has its reason."""

import itertools
from collections.abc import Mapping, Sequence

from ..._reader import Unreadable, letter_of, read_letters
from .dice import Dice, require
from .part import Part
from .sketch import Sketch


def _letters(places: Sequence[int]) -> str:
    return ", ".join(map(letter_of, places)) or "none"


class Choice(Part):
    """`wrong` maps each wrong option to the message that explains it."""

    form, rules = "choice", ("Choose one.",)

    def __init__(
        self, dice: Dice, prompt: str, right: str, wrong: Mapping[str, str], working: str
    ) -> None:
        require(right not in wrong)
        self.options, self._wrong = dice.sample([right, *wrong]), wrong
        answer, *slips = (letter_of(self.options.index(one)) for one in (right, *wrong))
        super().__init__(prompt, answer, slips, working, None)

    def read(self, text: str) -> tuple[str, str]:
        places = read_letters(text, self.options)
        if len(places) != 1:
            raise Unreadable("Choose exactly one letter.")
        return self.options[places[0]], letter_of(places[0])

    def _judge(self, value: str) -> tuple[bool, str]:
        return (
            (False, f"Not yet. {self._wrong[value]}") if value in self._wrong else (True, "Right.")
        )


class SelectAll(Part):
    """`true` and `false` are pools of statements, each with its reason. Some of each are shown."""

    form, rules = "select", ("Choose all that are true. The mark needs all of those and no other.",)

    def __init__(
        self,
        dice: Dice,
        prompt: str,
        true: Mapping[str, str],
        false: Mapping[str, str],
        shown: int = 4,
    ) -> None:
        self.options = dice.sample([*true, *false], shown)
        self._true = {place for place, option in enumerate(self.options) if option in true}
        require(0 < len(self._true) < shown)
        self._reasons = [
            f"{letter_of(place)} is {'true' if option in true else 'false'}. "
            + {**true, **false}[option]
            for place, option in enumerate(self.options)
        ]
        slips = [_letters(sorted(self._true ^ {place})) for place in range(shown)]
        working = "".join(f"\n- {reason}" for reason in self._reasons)
        super().__init__(prompt, _letters(sorted(self._true)), slips, working, None)

    def read(self, text: str) -> tuple[set[int], str]:
        places = set(read_letters(text, self.options))
        return places, _letters(sorted(places))

    def _judge(self, value: set[int]) -> tuple[bool, str]:
        reasons = [self._reasons[place] for place in sorted(value ^ self._true)]
        return (False, " ".join(["Not yet.", *reasons])) if reasons else (True, "Right.")


class Match(Part):
    """`items` maps each thing to match to its picture, and to how that picture can be told."""

    form, rules = "match", ("Give each its picture's letter, in order. The mark needs them all.",)

    def __init__(self, dice: Dice, prompt: str, items: Mapping[str, tuple[Sketch, str]]) -> None:
        self.items = dice.sample(items)
        order = dice.sample(self.items)
        self.pictures = [items[item][0] for item in order]
        self._right = [order.index(item) for item in self.items]
        self._reasons = [items[item][1] for item in self.items]
        swaps = [
            [{a: b, b: a}.get(place, place) for place in self._right]
            for a, b in itertools.combinations(self._right, 2)
        ]
        working = "".join(
            f"\n- {item} is {letter_of(place)}. {items[item][1]}"
            for item, place in zip(self.items, self._right, strict=True)
        )
        super().__init__(prompt, _letters(self._right), [*map(_letters, swaps)], working, None)

    def read(self, text: str) -> tuple[list[int], str]:
        places = read_letters(text, [""] * len(self.pictures))
        if len(places) != len(self.items):
            raise Unreadable(f"Give {len(self.items)} letters, one for each.")
        return places, _letters(places)

    def _judge(self, value: list[int]) -> tuple[bool, str]:
        reasons = [
            f"Number {n + 1} is not {letter_of(place)}. {self._reasons[n]}"
            for n, place in enumerate(value)
            if place != self._right[n]
        ]
        return (False, " ".join(["Not yet.", *reasons])) if reasons else (True, "Right.")
