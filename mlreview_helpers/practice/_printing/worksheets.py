"""Versions of one worksheet, with the same kinds and different numbers, and their key."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ..._reader import letter_of
from .._catalog import TOPICS, in_turns, kinds_of, paper
from .._kit.dice import Dice
from .._kit.part import Part
from .._kit.problem import Problem
from .._typeset import typeset
from .files import page

MOST_PROBLEMS, MOST_VERSIONS = 50, 200
NOTICE = (
    "This is practice, and not fit for assessment: "
    "a student can read the answers from the mlreview package."
)
_RULES = (
    "Give numbers exactly or to three digits, and counts exactly. ln and log are natural. "
    "Where several statements may be true, the mark needs all of those and no other."
)


def worksheets(topics: Iterable[str], length: int, versions: int, seed: int) -> dict[str, str]:
    """The pages, by file name. A version does not depend on how many there are."""
    for name, count, most in (
        ("length", length, MOST_PROBLEMS),
        ("versions", versions, MOST_VERSIONS),
    ):
        if not 1 <= count <= most:
            raise ValueError(f"--{name} must be from 1 to {most}, not {count}.")
    kinds = list(itertools.islice(in_turns(kinds_of(topics), Dice(f"kinds {seed}")), length))
    papers = {
        f"{seed}, version {number}": paper(kinds, Dice(f"worksheet {seed} {number}"))
        for number in range(1, versions + 1)
    }
    sheets = "".join(part for one in papers.items() for part in _sheet(*one))
    keys = "".join(part for one in papers.items() for part in _key(*one))
    return {
        f"worksheet-{seed}.html": page(f"Worksheet {seed}", sheets),
        f"worksheet-{seed}-key.html": page(f"Key to worksheet {seed}", keys),
    }


def _sheet(name: str, problems: Sequence[Problem]) -> Iterator[str]:
    minutes = sum(problem.kind.minutes for problem in problems)
    marks = sum(len(problem.parts) for problem in problems)
    yield f'<article><header><h1>Worksheet {name}</h1><span class="line">Name</span></header>'
    yield f'<p class="faint">About {minutes} minutes, and {marks} marks. {_RULES} {NOTICE}</p>'
    for number, problem in enumerate(problems, start=1):
        yield f"<section><h2>{number}</h2>{typeset(problem.question)}"
        for label, part in problem.labelled():
            yield f'<div class="part">{typeset(f"{label} {part.prompt}")}{_room(part)}</div>'
        yield "</section>"
    yield "</article>\n"


def _room(part: Part) -> str:
    """What there is to choose from, or room to work in."""
    if part.pictures:
        pictures = (f"<div>{letter_of(n)}{one.svg()}</div>" for n, one in enumerate(part.pictures))
        items = f'<ol class="match">{_listed(part.items)}</ol>'
        return f'<div class="pictures">{"".join(pictures)}</div>{items}'
    if part.options:
        how = "Circle one." if part.form == "choice" else "Circle all that are true."
        return f'<ol type="A">{_listed(part.options)}</ol><p class="faint">{how}</p>'
    wanted = escape(part.hint.partition(", with")[0])
    return f'<div class="room"><span class="line">{wanted}</span></div>'


def _listed(texts: Iterable[str]) -> str:
    return "".join(f"<li>{typeset(text)}</li>" for text in texts)


def _key(name: str, problems: Sequence[Problem]) -> Iterator[str]:
    yield f'<article class="key"><h1>Key to worksheet {name}</h1><p class="faint">{NOTICE}</p>'
    for number, problem in enumerate(problems, start=1):
        kind = problem.kind
        where = f"“{kind.section}” in {TOPICS[kind.lesson]}"
        yield f"<section><h2>{number}</h2><p><b>{escape(kind.title)}.</b> "
        yield f'<span class="faint">See {escape(where)}.</span></p>'
        yield f"{typeset(problem.solution)}</section>"
    yield "</article>\n"
