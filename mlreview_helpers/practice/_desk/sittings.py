"""The diagnostic and mock exams: a paper that is set, answered, and only then marked."""

import secrets
import time
from collections import defaultdict

from ..._reader import LONGEST
from .._catalog import TOPICS, catalog, check_minutes, in_turns, kinds_of, paper
from .._kit.dice import Dice
from .._kit.problem import Kind, Problem
from .._progress.entries import Entry
from .._progress.history import History
from .._typeset import typeset
from .cards import Reply, card, reading, verdicts


def diagnostic_kinds() -> list[Kind]:
    """The first kind of each lesson is its shortest test."""
    first: dict[str, Kind] = {}
    for kind in catalog().values():
        first.setdefault(kind.lesson, kind)
    return list(first.values())


def exam_kinds(kinds: list[Kind], minutes: int, dice: Dice) -> list[Kind]:
    chosen: list[Kind] = []
    for kind in in_turns(kinds, dice):
        if chosen and sum(one.minutes for one in chosen) + kind.minutes / 2 > minutes:
            break
        chosen.append(kind)
    return chosen


def start(history: History, purpose: str, topics: list[str], minutes: int, clock: bool) -> Reply:
    name = secrets.token_hex(8)
    dice = Dice(name)
    if purpose == "diagnostic":
        kinds = diagnostic_kinds()
        minutes = sum(kind.minutes for kind in kinds)
    else:
        kinds = exam_kinds(kinds_of(topics), check_minutes(minutes), dice)
    problems = [
        {"kind": one.kind.name, "seed": one.seed, "digest": one.digest}
        for one in paper(kinds, dice)
    ]
    history.add("sitting", name, purpose=purpose, minutes=minutes, clock=clock, problems=problems)
    return resume(history, purpose, name)


def write(history: History, sitting: str, page: str, problem: int, part: int, text: str) -> Reply:
    name, text = f"{sitting}-{problem}-{part}-{page}", text[: LONGEST + 1]
    history.add("answer", name, sitting=sitting, problem=problem, part=part, text=text)
    return {}


def resume(history: History, purpose: str, sitting: str = "") -> Reply:
    """The named sitting or else the latest, as it stands, and a list of all of them."""
    sittings = {one["id"]: one for one in history.of_type("sitting", purpose=purpose)}
    results = {one["sitting"]: one for one in reversed(history.of_type("result"))}
    reply: Reply = {
        "all": [
            {"id": name, "time": one["time"], "done": name in results}
            for name, one in sittings.items()
        ]
    }
    if not sittings:
        return reply
    found = sittings.get(sitting) or list(sittings.values())[-1]
    result, problems = results.get(found["id"]), _problems(found)
    texts = _texts(history, found, problems, result)
    shown: list[Reply] = [
        {"place": n, "card": card(one), "texts": texts[n]} for n, one in problems.items()
    ]
    reply["paper"] = {
        **{field: found[field] for field in ("id", "minutes", "clock")},
        "seconds": (result["time"] if result else time.time()) - found["time"],
        "problems": shown,
        "changed": len(found["problems"]) - len(problems),
    }
    if result:
        for one, (place, problem) in zip(shown, problems.items(), strict=True):
            one["verdicts"] = verdicts(problem, texts[place])
            one["solution"] = typeset(problem.solution)
        marks = [[verdict["passed"] for verdict in one["verdicts"]] for one in shown]
        reply["paper"]["result"] = _result(list(problems.values()), marks)
    return reply


def doubts(history: History, sitting: str) -> Reply:
    """The problems with a part that is blank or cannot be read, which gives nothing away."""
    [found] = history.of_type("sitting", id=sitting)
    problems = _problems(found)
    texts = _texts(history, found, problems)
    marked = (problem.mark(texts[place]) for place, problem in problems.items())
    return {"open": [n for n, one in enumerate(marked, 1) if not all(v.attempted for v in one)]}


def hand_in(history: History, sitting: str) -> Reply:
    [found] = history.of_type("sitting", id=sitting)
    if not history.of_type("result", sitting=sitting):  # Another page may have been first.
        problems = _problems(found)
        texts = _texts(history, found, problems)
        marked = [
            {
                **{"kind": one.kind.name, "seed": one.seed, "texts": texts[place]},
                "marks": [verdict.passed for verdict in one.mark(texts[place])],
            }
            for place, one in problems.items()
        ]
        name = f"{sitting}-result-{secrets.token_hex(4)}"
        history.add("result", name, sitting=sitting, problems=marked)
    return resume(history, found["purpose"], sitting)


def _problems(sitting: Entry) -> dict[int, Problem]:
    """By their places. A later version may have dropped a kind, or changed its numbers."""
    kinds, problems = catalog(), {}
    for place, one in enumerate(sitting["problems"]):
        problem = kinds[one["kind"]](one["seed"]) if one["kind"] in kinds else None
        if problem and problem.digest == one["digest"]:
            problems[place] = problem
    return problems


def _texts(
    history: History, sitting: Entry, problems: dict[int, Problem], result: Entry | None = None
) -> dict[int, list[str]]:
    """What was handed in, or else what was last typed in each box, on any page."""
    typed = {
        (one["problem"], one["part"]): one["text"]
        for one in history.of_type("answer", sitting=sitting["id"])
    }
    handed = {
        (one["kind"], one["seed"]): one["texts"] for one in (result or {}).get("problems", ())
    }
    texts = {}
    for place, one in problems.items():
        latest = [typed.get((place, part), "") for part in range(len(one.parts))]
        final = handed.get((one.kind.name, one.seed), ())
        texts[place] = list(final) if len(final) == len(latest) else latest
    return texts


def _result(problems: list[Problem], marks: list[list[bool]]) -> Reply:
    by_topic: dict[str, list[bool]] = defaultdict(list)
    to_read: dict[str, Reply] = {}
    for problem, own in zip(problems, marks, strict=True):
        by_topic[TOPICS[problem.kind.lesson]] += own
        if not all(own):
            to_read.setdefault(problem.link, reading(problem))
    return {
        "topics": [[topic, sum(own), len(own)] for topic, own in by_topic.items()],
        "plan": list(to_read.values()),
    }
