"""Parts that are answered with letters. The options are shuffled, and each has its reason."""

import itertools
from collections.abc import Iterable, Mapping, Sequence

from ..._checker.feedback import KnownMistake
from ..._numerics.dice import Dice
from ..._reader import Unreadable, letter_of, read_letters
from ..redraw import require
from .mistakes import distinct_patterns, joined, named_or, pattern_of
from .part import RIGHT, Judgement, Part
from .sketch import Sketch

# Options, each with the sentence that explains it, or a list of options with no such sentences.
Options = Mapping[str, str] | Iterable[str]


def with_reasons(options: Options) -> dict[str, str]:
    if isinstance(options, str):
        raise TypeError(f"Give the options as a list or a dict, as in [{options!r}].")
    reasons = options if isinstance(options, Mapping) else dict.fromkeys(options, "")
    return {str(option): reason for option, reason in reasons.items()}


def _judgement(reasons: Sequence[str], mistakes: Sequence[KnownMistake]) -> Judgement:
    """Right, unless there are reasons why it is wrong."""
    message = " ".join(["Not yet.", *reasons]).strip()
    return Judgement(False, message, mistakes) if reasons else RIGHT


def listed_letters(indices: Sequence[int]) -> str:
    return ", ".join(map(letter_of, indices)) or "none"


class Choice(Part):
    """`wrong` maps each wrong option to the message that explains it."""

    form, rules = "choice", ("Choose one.",)

    def __init__(
        self, dice: Dice, prompt: str, right: str, wrong: Options, working: str = ""
    ) -> None:
        self._wrong = with_reasons(wrong)
        options = [str(right), *self._wrong]
        require(options[0] not in self._wrong, "The right option is also among the wrong ones.")
        self.options = dice.sample(options)
        answer, *slips = (letter_of(self.options.index(option)) for option in options)
        super().__init__(prompt, answer, slips, working, None)

    @property
    def usual_mistakes(self) -> list[KnownMistake]:
        return joined(self._mistakes().values())

    def _mistakes(self) -> dict[str, list[KnownMistake]]:
        """An option may change with the seed, while the reason why it is wrong does not."""
        reasons = list(self._wrong.values())
        texts = {
            option: why if why and reasons.count(why) == 1 else f"{option} {why}"
            for option, why in self._wrong.items()
        }
        patterns = distinct_patterns(texts.values())
        return {
            option: named_or(
                why, KnownMistake("chose {}", (option,), why, (patterns[texts[option]],))
            )
            for option, why in self._wrong.items()
        }

    def read(self, text: str) -> tuple[str, str]:
        indices = read_letters(text, self.options)
        if len(indices) != 1:
            raise Unreadable("Choose exactly one letter.")
        return self.options[indices[0]], letter_of(indices[0])

    def _judge(self, value: str) -> Judgement:
        if value not in self._wrong:
            return RIGHT
        return _judgement([self._wrong[value]], self._mistakes()[value])


class SelectAll(Part):
    """`true` and `false` are pools of statements, each with its reason. Some of each are shown."""

    form, rules = "select", ("Choose all that are true. The mark needs all of those and no other.",)

    def __init__(
        self, dice: Dice, prompt: str, true: Options, false: Options, shown: int = 4
    ) -> None:
        true, false = with_reasons(true), with_reasons(false)
        self.options = dice.sample([*true, *false], shown)
        self._true = {index for index, option in enumerate(self.options) if option in true}
        require(0 < len(self._true) < len(self.options), "All statements are true, or none is.")
        self._pool = reasons = true | false
        self._reasons = [
            f"{letter_of(index)} is {'true' if option in true else 'false'}. {reasons[option]}"
            for index, option in enumerate(self.options)
        ]
        slips = [listed_letters(sorted(self._true ^ {index})) for index in range(len(self.options))]
        working = "".join(f"\n- {reason}" for reason in self._reasons)
        super().__init__(prompt, listed_letters(sorted(self._true)), slips, working, None)

    @property
    def mistake_patterns(self) -> list[str]:
        return list(distinct_patterns(self._pool).values())

    @property
    def usual_mistakes(self) -> list[KnownMistake]:
        return self._mistakes(range(len(self.options)))

    def _mistakes(self, indices: Iterable[int]) -> list[KnownMistake]:
        patterns, mistakes = distinct_patterns(self._pool), []
        for index in indices:
            option = self.options[index]
            action = "did not select {}" if index in self._true else "wrongly selected {}"
            why = self._pool[option]
            mistakes.append(
                named_or(why, KnownMistake(action, (option,), why, (patterns[option],)))
            )
        return joined(mistakes)

    def read(self, text: str) -> tuple[set[int], str]:
        indices = set(read_letters(text, self.options))
        return indices, listed_letters(sorted(indices))

    def _judge(self, value: set[int]) -> Judgement:
        wrong = sorted(value ^ self._true)
        return _judgement([self._reasons[n] for n in wrong], self._mistakes(wrong))


class Match(Part):
    """`items` maps each thing to match to its picture, and to how to recognise that picture."""

    form, rules = "match", ("Give each its picture's letter, in order. The mark needs them all.",)

    def __init__(self, dice: Dice, prompt: str, items: Mapping[str, tuple[Sketch, str]]) -> None:
        self.items = dice.sample(items)
        order = dice.sample(self.items)
        self.pictures = [items[item][0] for item in order]
        self._right = [order.index(item) for item in self.items]
        self._reasons = [items[item][1] for item in self.items]
        swaps = [
            listed_letters([{a: b, b: a}.get(index, index) for index in self._right])
            for a, b in itertools.combinations(self._right, 2)
        ]
        working = "".join(
            f"\n- {item} is {letter_of(index)}. {items[item][1]}"
            for item, index in zip(self.items, self._right, strict=True)
        )
        super().__init__(prompt, listed_letters(self._right), swaps, working, None)

    @property
    def usual_mistakes(self) -> list[KnownMistake]:
        pairs = itertools.permutations(range(len(self.items)), 2)
        return joined(self._confusion(*pair) for pair in pairs)

    def _confusion(self, item: int, other: int) -> list[KnownMistake]:
        """An item is known by how to recognise its picture, which says what it is an example of."""
        pair = sorted((item, other), key=lambda n: self.items[n])
        unnamed = KnownMistake(
            "confused the pictures of {} and {}",
            tuple(self.items[n] for n in pair),
            patterns=tuple(pattern_of(self._reasons[n] or self.items[n]) for n in pair),
        )
        return named_or(self._reasons[item], unnamed)

    def read(self, text: str) -> tuple[list[int], str]:
        indices = read_letters(text, [""] * len(self.pictures))
        if len(indices) != len(self.items):
            raise Unreadable(f"Give {len(self.items)} letters, one for each.")
        return indices, listed_letters(indices)

    def _judge(self, value: list[int]) -> Judgement:
        wrong = [(n, index) for n, index in enumerate(value) if index != self._right[n]]
        reasons = [
            f"Number {n + 1} is not {letter_of(index)}. {self._reasons[n]}" for n, index in wrong
        ]
        confusions = (self._confusion(n, self._right.index(index)) for n, index in wrong)
        return _judgement(reasons, joined(confusions))
