"""A problem, and the kind that makes endless ones like it."""

import json
import operator
import re
import zlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from .._checker.feedback import Verdict
from .._numerics.dice import Dice
from .._reader import letter_of
from .forms import form_of
from .legend import legend
from .parts.part import Part
from .redraw import Redraw
from .see import FindDemo, See
from .slide import slide_of

OWN_TOPIC = "Your own problems"
_MOST_DRAWS = 1000
Writer = Callable[..., "Problem"]  # It is called with the dice.


class Seldom(NamedTuple):
    """Answers that are so common that guessing them would pay, and so are seldom offered."""

    answers: tuple[str, ...]  # as `part.answer` gives them
    part: int = 0  # its index
    keep_percent: int = 25  # of the problems that have one of these answers


class Problem:
    """`question` and `solution` are Markdown, with formulas between dollar signs."""

    kind: "Kind"
    seed: int
    drawn: Sequence[float]

    def __init__(self, question: str, *parts: Part, see: See | None = None) -> None:
        if not (isinstance(question, str) and parts and all(isinstance(p, Part) for p in parts)):
            raise TypeError(
                "A Problem takes its question and then one or more parts, as in "
                'Problem("A coin is fair.", Number("What is P(heads)?", 0.5)).'
            )
        self.is_self_marked = any(part.is_self_marked for part in parts)
        if self.is_self_marked and len(parts) > 1:
            raise TypeError("Explain is self-marked, so it must be its problem's only part.")
        self.question = question.strip()
        self.parts, self.see = parts, see
        for part in parts:
            part.question = self.question

    @property
    def solution(self) -> str:
        return "\n\n".join(f"{label} {part.solution}".strip() for label, part in self.labelled())

    @property
    def rules(self) -> str:
        """How the answers are marked. A rule names its parts if another of their form lacks it."""
        sentences = []
        for rule in dict.fromkeys(rule for part in self.parts for rule in part.rules):
            forms = {label: part.form for label, part in self.labelled() if rule in part.rules}
            is_general = all(rule in p.rules for p in self.parts if p.form in forms.values())
            limited = f"In {' and '.join(forms)}, {rule[0].lower()}{rule[1:]}"
            sentences.append(rule if is_general else limited)
        return " ".join(sentences)

    @property
    def link(self) -> str:
        """The section that teaches it, from the lessons' folder. Empty for a kind of no lesson."""
        return self.kind.link

    def mark(self, texts: Sequence[str]) -> list[Verdict]:
        """Mark a text for each part. What follows from an earlier slip, or rounding, is right."""
        if isinstance(texts, str) or len(texts) != len(self.parts):
            raise ValueError(f"texts must be a list of {len(self.parts)}, one for each part.")
        verdicts: list[Verdict] = []
        earlier: list[Any] = []
        for part, text in zip(self.parts, texts, strict=True):
            value, verdict = part.read_and_mark(text, earlier)
            verdicts.append(verdict)
            if len(verdicts) < len(self.parts):
                earlier.append(part.carried(value))
        return verdicts

    def see_it(self) -> Any:
        """A demo, opened on this problem's numbers. None if no demo fits."""
        return self.see.open(self.kind.find_demo) if self.see else None

    def as_slide(self, *, typeset: bool = False) -> dict[str, Any]:
        """Its question and the steps of its solution, in Markdown or typeset, for a lecture."""
        return slide_of(self, typeset)

    def labelled(self) -> list[tuple[str, Part]]:
        """(a), (b) and so on, unless there is only one part."""
        if len(self.parts) == 1:
            return [("", self.parts[0])]
        return [(f"({letter_of(n).lower()})", part) for n, part in enumerate(self.parts)]

    def legend_of(self, part: Part) -> str:
        """What its symbols stand for, except those that the earlier parts have explained."""
        before = self.parts[: self.parts.index(part)]
        known = {name: meaning for other in before for name, meaning in other.meanings.items()}
        return legend({name: new for name, new in part.meanings.items() if known.get(name) != new})

    @property
    def variant(self) -> Hashable:
        """Equal for two problems that differ only in the order of their options."""
        asked = ((part.prompt, frozenset([*part.options, *part.items])) for part in self.parts)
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
        """A checksum of the question's digits and the answers. Writing "two" as "2" changes it."""
        return checksum([re.findall(r"\d+", self.question), self._answers])

    @property
    def draws_digest(self) -> str:
        """A checksum of the drawn numbers and the answers. No change of wording alters it."""
        return checksum([self._draws, self._answers])

    @property
    def question_digest(self) -> str:
        """A checksum of the drawn numbers and of all that a student is told."""
        return checksum([self._draws, repr(self)])

    @property
    def _draws(self) -> list[str]:
        return [f"{number:.9g}" for number in self.drawn]

    @property
    def _answers(self) -> list[str]:
        return [part.answer_for_checksum for part in self.parts]

    def __repr__(self) -> str:
        """All that a student is told."""
        lines = [self.question]
        for label, part in self.labelled():
            options = [*part.options, *(f"a picture: {sketch.words}" for sketch in part.pictures)]
            listing = [f"{n}. {item}" for n, item in enumerate(part.items, start=1)]
            listing += [f"- {letter_of(n)}: {option}" for n, option in enumerate(options)]
            lines += [f"{label} {part.prompt}".strip(), self.legend_of(part), "\n".join(listing)]
        return "\n\n".join(filter(None, [*lines, self.rules]))

    _repr_markdown_ = __repr__


@dataclass(frozen=True, repr=False)
class Kind:
    """Call it with a whole number, the seed, to get a problem."""

    name: str
    title: str
    section: str
    minutes: int
    write: Writer
    find_demo: FindDemo
    revision: int = 1  # It rises when a seed's numbers or answers have to change.
    seldom: Seldom | None = None
    lesson: str = ""  # the stem of its lesson's notebook, if it has a lesson
    topic: str = OWN_TOPIC  # or the title of its lesson
    earlier_writers: dict[int, Writer] = field(default_factory=dict, compare=False)
    only_part: type[Part] | None = None  # If it is known, `form` need not make a problem.

    def __repr__(self) -> str:
        return f"<kind of problem {self.name}: {self.title}>"

    @property
    def example(self) -> Problem:
        """One of its problems, and always the same one."""
        return next(problem for problem in map(self, count(1)) if problem.is_offered)

    @property
    def link(self) -> str:
        return section_link(self.lesson, self.section) if self.lesson and self.section else ""

    @cached_property
    def form(self) -> str:
        """What it asks for: one of the names in `FORMS`."""
        return form_of(part.form for part in self._part_types)

    @property
    def marks(self) -> int:
        return len(self._part_types)

    @property
    def is_self_marked(self) -> bool:
        return self._part_types[0].is_self_marked

    @cached_property
    def _part_types(self) -> list[type[Part]]:
        return [self.only_part] if self.only_part else [*map(type, self(0).parts)]

    def keep_revision(self, revision: int, write: Writer) -> None:
        """Keep the writer of an earlier revision, so that stored exams open as they were set."""
        self.earlier_writers[revision] = write

    def __call__(self, seed: int) -> Problem:
        try:
            seed = operator.index(seed)
        except TypeError:
            raise ValueError(f"seed must be a whole number, not {seed!r}.") from None
        dice = Dice(f"{self.name} {seed}")
        with self.naming_errors(seed):
            problem = self._first_usable(dice)
            if not isinstance(problem, Problem):
                raise TypeError(f"A kind's function must return a Problem, not {problem!r}.")
        problem.kind, problem.seed, problem.drawn = self, seed, dice.drawn
        for part in problem.parts:
            part.find_demo = self.find_demo
        return problem

    def _first_usable(self, dice: Dice) -> Problem:
        for _ in range(_MOST_DRAWS):
            try:
                return self.write(dice)
            except Redraw as redraw:
                last = redraw
        raise RuntimeError(f"All {_MOST_DRAWS} draws were rejected. The last: {last}") from last

    @contextmanager
    def naming_errors(self, seed: int) -> Iterator[None]:
        """Add to any error the call that makes the problem again."""
        try:
            yield
        except Exception as error:
            error.add_note(f"This happened in the problem {self.name}(seed={seed}).")
            raise


def section_link(notebook: str, heading: str) -> str:
    return f"{notebook}.ipynb#{heading.replace('`', '').replace(' ', '-')}"


def checksum(value: object) -> str:
    return f"{zlib.crc32(json.dumps(value).encode()):08x}"
