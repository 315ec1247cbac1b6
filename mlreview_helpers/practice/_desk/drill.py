"""One problem at a time, marked at once."""

import itertools

from .._catalog import TOPICS, catalog, unlike
from .._kit.problem import Problem
from .._progress.history import History, was_missed
from .._revisions import problem_of
from .._typeset import typeset
from .cards import Reply, card, verdicts

_REST = 3  # problems before a kind can come back


def deal(history: History, kinds: list[str], shown: list[str], kind: str, after: int) -> Reply:
    """A new problem of `kind`, or if that is empty, of the kind that is most due.

    `shown` are the kinds of this visit so far, and `after` the seed on the desk, or −1.
    """
    latest = history.latest()
    missed = {name for name, one in latest.items() if was_missed(one)}

    def turn(name: str) -> tuple[int, ...]:
        rested = name not in shown[-min(_REST, len(kinds) - 1) :]
        last_tried = list(latest).index(name) if name in latest else -1
        return not rested, shown.count(name) - (name in missed), name not in missed, last_tried

    make = catalog()[kind or min(kinds, key=turn)]
    done = [one["seed"] for one in history.tries() if one["kind"] == make.name]
    seeds = (seed for seed in itertools.count(after + 1) if seed not in done)
    recent = [*done[-3:], *[after] * (after >= 0)]
    problem = unlike(make, seeds, map(make, recent))
    return {"card": card(problem), "again": make.name in missed}


def reopen(_: History, kind: str, seed: int, revision: int | None = None) -> Reply:
    return {"card": card(problem_of(kind, seed, revision)), "again": False}


def menu(_: History, kinds: list[str]) -> Reply:
    groups = itertools.groupby(map(catalog().__getitem__, kinds), lambda kind: kind.lesson)
    listed = [[TOPICS[stem], [[one.name, one.title] for one in group]] for stem, group in groups]
    return {"topics": listed}


def check(
    history: History,
    kind: str,
    seed: int,
    attempt: str,
    marks: list[bool | None],
    texts: list[str],
    revision: int | None = None,
) -> Reply:
    """`marks` are those so far. The first real try at a part is the one that counts."""
    return _checked(history, problem_of(kind, seed, revision), attempt, marks, texts)


def solve(
    history: History,
    kind: str,
    seed: int,
    attempt: str,
    marks: list[bool | None],
    texts: list[str],
    revision: int | None = None,
) -> Reply:
    """What is not solved when the solution is opened counts as missed, so that it comes back."""
    problem = problem_of(kind, seed, revision)
    checked = _checked(history, problem, attempt, marks, texts, untried=False)
    return checked | {"solution": typeset(problem.solution)}


def _checked(
    history: History,
    problem: Problem,
    attempt: str,
    marks: list[bool | None],
    texts: list[str],
    untried: bool | None = None,
) -> Reply:
    """`untried` is the mark for a part that still has no readable answer."""
    judged = verdicts(problem, texts)
    fresh = [verdict["passed"] if verdict["attempted"] else untried for verdict in judged]
    now = [new if mark is None else mark for mark, new in zip(marks, fresh, strict=True)]
    if now != marks:
        history.add("attempt", attempt, kind=problem.kind.name, seed=problem.seed, marks=now)
    return {"verdicts": judged, "marks": now}
