"""A problem, and the kind that makes endless ones like it."""

import json
import operator
import re
import zlib
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..._reader import letter_of
from ...exercises._checker.notes import Verdict
from .dice import Dice, Redraw
from .part import Part

_MOST_DRAWS = 1000
Writer = Callable[..., "Problem"]  # It is called with the dice.


class See:
    """A demo, what to look for in it, and the arguments that open it on a problem's numbers."""

    def __init__(self, demo: str, look: str, /, **arguments: Any) -> None:
        self.demo, self.look, self.arguments = demo, look, arguments


class Seldom(NamedTuple):
    """A part's answers that are so common that guessing them would pay."""

    answers: tuple[str, ...]
    part: int
    keep_percent: int  # of the problems that have one of them


class Problem:
    """`question` and `solution` are Markdown, with formulas between dollar signs."""

    kind: "Kind"
    seed: int
    drawn: Sequence[float]

    def __init__(self, question: str, *parts: Part, see: See | None = None) -> None:
        self.question, self.parts, self.see = question.strip(), parts, see
        for part in parts:
            part.question = self.question

    @property
    def solution(self) -> str:
        return "\n\n".join(
            f"{label} {part.working}\n\nAnswer: {part.roughly}`{part.answer}`".strip()
            for label, part in self.labelled()
        )

    @property
    def rules(self) -> str:
        """How the answers are marked."""
        return " ".join(dict.fromkeys(rule for part in self.parts for rule in part.rules))

    @property
    def link(self) -> str:
        """The section that teaches it, from the lessons' folder."""
        return self.kind.link

    def mark(self, texts: Sequence[str]) -> list[Verdict]:
        """Mark a text for each part. What follows from an earlier slip, or rounding, is right."""
        if isinstance(texts, str) or len(texts) != len(self.parts):
            raise ValueError(f"texts must be a list of {len(self.parts)}, one for each part.")
        answers = list(zip(self.parts, texts, strict=True))
        carried = [part.carried(text) for part, text in answers[:-1]]
        return [part.mark(text, earlier=carried[:n]) for n, (part, text) in enumerate(answers)]

    def see_it(self) -> Any:
        """A demo, opened on this problem's numbers. None if no demo fits."""
        from ... import demos

        return self.see and demos.catalog()[self.see.demo](**self.see.arguments)

    def labelled(self) -> list[tuple[str, Part]]:
        """(a), (b) and so on, unless there is only one part."""
        several = len(self.parts) > 1
        return [(f"({letter_of(n).lower()})" * several, one) for n, one in enumerate(self.parts)]

    @property
    def variant(self) -> Hashable:
        """Equal for two problems that differ only in the order of their options."""
        asked = ((one.prompt, frozenset([*one.options, *one.items])) for one in self.parts)
        return self.question, *asked

    @property
    def is_offered(self) -> bool:
        """Whether practice, exams and worksheets use this seed."""
        seldom = self.kind.seldom
        if seldom is None or self.parts[seldom.part].answer not in seldom.answers:
            return True
        return Dice(f"offer {self.seed}").whole(1, 100) <= seldom.keep_percent

    @property
    def digest(self) -> str:
        """Of the question's digits and the answers. Writing "two" as "2" changes it."""
        return checksum([re.findall(r"\d+", self.question), [part.answer for part in self.parts]])

    @property
    def draws_digest(self) -> str:
        """Of the numbers that were drawn and the answers. No change of wording alters it."""
        drawn = [f"{number:.9g}" for number in self.drawn]
        return checksum([drawn, [part.answer for part in self.parts]])

    def __repr__(self) -> str:
        """All that a student is told."""
        lines = [self.question]
        for label, part in self.labelled():
            options = [*part.options, *(f"a picture: {one.words}" for one in part.pictures)]
            listing = [f"{n}. {item}" for n, item in enumerate(part.items, start=1)]
            listing += [f"- {letter_of(n)}: {option}" for n, option in enumerate(options)]
            lines += [f"{label} {part.prompt}".strip(), "\n".join(listing)]
        return "\n\n".join(filter(None, [*lines, self.rules]))

    _repr_markdown_ = __repr__


@dataclass(frozen=True)
class Kind:
    """Call it with a whole number, the seed, to get a problem."""

    name: str
    title: str
    lesson: str  # the stem of its notebook
    section: str
    minutes: int
    write: Writer
    revision: int = 1  # It rises when a seed's numbers or answers have to change.
    seldom: Seldom | None = None

    @property
    def link(self) -> str:
        return f"{self.lesson}.ipynb#{self.section.replace(' ', '-')}"

    def __call__(self, seed: int) -> Problem:
        try:
            seed = operator.index(seed)
        except TypeError:
            raise ValueError(f"seed must be a whole number, not {seed!r}.") from None
        dice = Dice(f"{self.name} {seed}")
        for _ in range(_MOST_DRAWS):
            with suppress(Redraw):
                problem = self.write(dice)
                problem.kind, problem.seed, problem.drawn = self, seed, dice.drawn
                return problem
        raise RuntimeError(f"{self.name} found no usable numbers in {_MOST_DRAWS} draws.")


def kind(
    title: str, *, section: str, minutes: int, revision: int = 1, seldom: Seldom | None = None
) -> Callable[[Writer], Kind]:
    """`section` is the heading that teaches it, in the lesson that its module is named after."""

    def described(write: Writer) -> Kind:
        lesson = write.__module__.rpartition(".lesson")[2]
        return Kind(write.__name__, title, lesson, section, minutes, write, revision, seldom)

    return described


def checksum(value: object) -> str:
    return f"{zlib.crc32(json.dumps(value).encode()):08x}"
