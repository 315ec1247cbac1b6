"""The diagnostic and mock exams: a paper that is set, answered, and only then marked."""

import secrets
import time
from collections import defaultdict
from typing import Any

from ..._reader import LONGEST
from .._catalog import TOPICS, catalog, check_minutes, in_turns, kinds_of, paper
from .._kit.dice import Dice
from .._kit.part import Part
from .._kit.problem import Kind, Problem
from .._progress.entries import Entry
from .._progress.history import History
from .._revisions import recognised, reference_to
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
    problems = [reference_to(problem) for problem in paper(kinds, dice)]
    history.add("sitting", name, purpose=purpose, minutes=minutes, clock=clock, problems=problems)
    return resume(history, purpose, name)


def write(history: History, sitting: str, page: str, problem: int, part: int, text: str) -> Reply:
    box = f"{sitting}-{problem}-{part}-"
    answer = {"sitting": sitting, "problem": problem, "part": part, "text": text[: LONGEST + 1]}
    history.add("answer", box + page, rivals=box, **answer)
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
        "seconds": _seconds_taken(history, found, result),
        "problems": shown,
        "changed": len(found["problems"]) - len(problems),
    }
    if result:
        for one, (place, problem) in zip(shown, problems.items(), strict=True):
            one["verdicts"] = _as_handed_in(problem, texts[place], result)
            one["solution"] = typeset(problem.solution)
        marks = [[verdict["passed"] for verdict in one["verdicts"]] for one in shown]
        reply["paper"]["result"] = _result(list(problems.values()), marks)
    return reply


def doubts(history: History, sitting: str) -> Reply:
    """Each part that would not be marked, and why. This does not say what is right."""
    [found] = history.of_type("sitting", id=sitting)
    problems = _problems(found)
    texts = _texts(history, found, problems)
    unmarked = []
    for number, (index, problem) in enumerate(problems.items(), start=1):
        answers = zip(problem.labelled(), texts[index], problem.mark(texts[index]), strict=True)
        unmarked += [
            {"problem": number, "label": label, "why": _why_unmarked(part, text)}
            for (label, part), text, verdict in answers
            if not verdict.attempted
        ]
    return {"unmarked": unmarked}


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
    problems = enumerate(map(recognised, sitting["problems"]))
    return {index: problem for index, problem in problems if problem}


def _why_unmarked(part: Part, text: str) -> str:
    if not text.strip():
        return "blank"
    _, readable = part.echo(text)
    return "digits" if readable else "unreadable"


def _seconds_taken(history: History, sitting: Entry, result: Entry | None) -> float:
    """From the earliest time on record, which is not the start if the clock was then set back."""
    end = result["time"] if result else time.time()
    entries = [sitting, *history.of_type("answer", sitting=sitting["id"])]
    return max(0, end - min(entry["time"] for entry in entries))


def _as_handed_in(problem: Problem, texts: list[str], result: Entry) -> list[Reply]:
    """The marks stay as they were given, even if the rules of marking have changed since."""
    judged, marks = verdicts(problem, texts), _handed_in(problem, result, "marks")
    for verdict, mark in zip(judged, marks, strict=False):
        if mark is not None and mark != verdict["passed"]:
            message = f"This was marked {'right' if mark else 'wrong'} when you handed it in. "
            message += f"The current rules say: {verdict['message']}"
            verdict.update(passed=mark, attempted=True, message=message)
    return judged


def _handed_in(problem: Problem, result: Entry | None, field: str) -> list[Any]:
    """A result's texts or marks for each part of the problem, or else an empty list."""
    for stored in result["problems"] if result else ():
        if (stored["kind"], stored["seed"]) == (problem.kind.name, problem.seed):
            return list(stored[field]) if len(stored[field]) == len(problem.parts) else []
    return []


def _texts(
    history: History, sitting: Entry, problems: dict[int, Problem], result: Entry | None = None
) -> dict[int, list[str]]:
    """What was handed in, or else what was last typed in each box, on any page."""
    typed = {
        (one["problem"], one["part"]): one["text"]
        for one in history.of_type("answer", sitting=sitting["id"])
    }
    texts = {}
    for place, one in problems.items():
        latest = [typed.get((place, part), "") for part in range(len(one.parts))]
        texts[place] = _handed_in(one, result, "texts") or latest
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
