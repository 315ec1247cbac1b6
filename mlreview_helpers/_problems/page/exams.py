"""The diagnostic and mock exams: a paper that is set, answered, and only then marked.

In stored progress, an exam of either sort is called a "sitting".
"""

import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..._numerics.dice import Dice
from ..catalog import Catalog, kinds_of
from ..diagnostic import diagnostic_kinds
from ..parts.part import Part
from ..problem import Kind, Problem
from ..progress.entries import Entry
from ..revisions import recognised, reference_to
from ..selection import check_minutes, mixed, paper
from .card import Reply, card, reading, verdicts
from .context import Context
from .self_marking import solution_or_model


def exam_kinds(kinds: list[Kind], minutes: int, dice: Dice) -> list[Kind]:
    chosen: list[Kind] = []
    for kind in mixed(kinds, dice):
        if chosen and sum(earlier.minutes for earlier in chosen) + kind.minutes / 2 > minutes:
            break
        chosen.append(kind)
    return chosen


def diagnostic_length(context: Context, kinds: list[str]) -> Reply:
    """The minutes that its paper will give."""
    return {"minutes": sum(kind.minutes for kind in _diagnostic(context, kinds))}


def start_exam(
    context: Context, purpose: str, kinds: list[str], minutes: int, clock: bool
) -> Reply:
    catalog = context.catalog
    exam = secrets.token_hex(8)
    dice = Dice(exam)
    if purpose == "diagnostic":
        chosen = _diagnostic(context, kinds)
        minutes = sum(kind.minutes for kind in chosen)
    else:
        chosen = exam_kinds([catalog[name] for name in kinds], check_minutes(minutes), dice)
    problems = [reference_to(problem) for problem in paper(catalog.in_course_order(chosen), dice)]
    fields: Entry = {"purpose": purpose, "minutes": minutes, "clock": clock, "problems": problems}
    if catalog.own_kinds:
        fields["own_kinds"] = sorted(catalog.own_kinds)
    context.history.add("sitting", exam, **fields)
    return open_exam(context, purpose, exam)


def open_exam(context: Context, purpose: str, exam: str = "", kinds: Sequence[str] = ()) -> Reply:
    """A list of all exams, and the paper of the named one.

    With no name, it is the latest that a cell with the same own kinds as this one started.
    If kinds are given, it also has no problem from a lesson that they do not include.
    """
    entries = context.history.of_type("sitting", purpose=purpose)
    handed_in = {result["sitting"] for result in context.history.of_type("result")}
    reply: Reply = {"all": []}
    for entry in entries:
        listing = {"id": entry["id"], "time": entry["time"], "done": entry["id"] in handed_in}
        reply["all"].append(listing | {"missing": _missing_kinds(context.catalog, entry)})
    if exam := exam or _latest_exam(context, purpose, kinds):
        reply["paper"] = _Exam(context, exam).paper()
    return reply


def unfinished_exam(context: Context, purpose: str, kinds: Sequence[str]) -> str:
    """The name of the exam that `open_exam` would open, unless it has been handed in."""
    exam = _latest_exam(context, purpose, kinds)
    return "" if context.history.of_type("result", sitting=exam) else exam


def save_answer(
    context: Context, exam: str, page: str, problem: int, part: int, text: str
) -> Reply:
    """The website does this without Python, in `browser/record.js`."""
    context.history.add_answer(exam, page, problem, part, text)
    return {}


def warnings(context: Context, exam: str) -> Reply:
    """Each part that would not be marked, and why. This does not say what is right."""
    stored = _Exam(context, exam)
    unmarked = []
    for number, (index, problem) in enumerate(stored.problems.items(), start=1):
        texts = stored.texts(index)
        answers = zip(problem.labelled(), texts, problem.mark(texts), strict=True)
        unmarked += [
            {"problem": number, "label": label, "why": _why_unmarked(part, text)}
            for (label, part), text, verdict in answers
            if not (verdict.attempted or (part.is_self_marked and text.strip()))
        ]
    return {"unmarked": unmarked}


def hand_in(context: Context, exam: str) -> Reply:
    stored = _Exam(context, exam)
    if not stored.result:  # Another page may have been first.
        if missing := _missing_kinds(context.catalog, stored.entry):
            raise ValueError(f"Hand this exam in from the cell that has {', '.join(missing)}.")
        marked = [stored.marked(index) for index in stored.problems]
        name = f"{exam}-result-{secrets.token_hex(4)}"
        context.history.add("result", name, sitting=exam, problems=marked)
    return open_exam(context, stored.entry["purpose"], exam)


class _Exam:
    """A stored exam, with its answers and its result."""

    def __init__(self, context: Context, exam: str) -> None:
        self.history = history = context.history
        [self.entry] = history.of_type("sitting", id=exam)
        self.answers = history.of_type("answer", sitting=exam)
        self.result = next(iter(history.of_type("result", sitting=exam)), None)
        # By their index in the entry. A kind may be missing here, or may have changed its numbers.
        found = (recognised(context.catalog, stored) for stored in self.entry["problems"])
        self.problems = {index: problem for index, problem in enumerate(found) if problem}

    def paper(self) -> Reply:
        shown: list[Reply] = [
            {"index": index, "card": card(problem), "texts": self.texts(index)}
            for index, problem in self.problems.items()
        ]
        paper = {field: self.entry[field] for field in ("id", "minutes", "clock")}
        paper["seconds"] = self._seconds_taken()
        paper["problems"] = shown
        paper["changed"] = len(self.entry["problems"]) - len(shown)
        if self.result:
            for item, (index, problem) in zip(shown, self.problems.items(), strict=True):
                item["verdicts"] = self._verdicts(index)
                item |= solution_or_model(self.history, problem, f"{self.entry['id']}-{index}")
            marks = [[verdict["passed"] for verdict in item["verdicts"]] for item in shown]
            paper["result"] = _summary(list(self.problems.values()), marks)
        return paper

    def texts(self, index: int) -> list[str]:
        """What was handed in, or else what was last typed in each box, on any page."""
        typed = {
            entry["part"]: entry["text"] for entry in self.answers if entry["problem"] == index
        }
        parts = range(len(self.problems[index].parts))
        return self._handed_in(index, "texts") or [typed.get(part, "") for part in parts]

    def marked(self, index: int) -> Entry:
        """A problem as a result stores it."""
        problem, texts = self.problems[index], self.texts(index)
        marks = [
            None if problem.is_self_marked else verdict.passed for verdict in problem.mark(texts)
        ]
        return {"kind": problem.kind.name, "seed": problem.seed, "texts": texts, "marks": marks}

    def _verdicts(self, index: int) -> list[Reply]:
        """The marks stay as they were given, even if the rules of marking have changed since."""
        judged = verdicts(self.problems[index], self.texts(index))
        for verdict, mark in zip(judged, self._handed_in(index, "marks"), strict=False):
            if mark is not None and mark != verdict["passed"]:
                message = f"This was marked {'right' if mark else 'wrong'} when you handed it in. "
                message += f"The current rules say: {verdict['message']}"
                verdict.update(passed=mark, attempted=True, message=message)
        return judged

    def _handed_in(self, index: int, field: str) -> list[Any]:
        """The result's texts or marks for each part of a problem, or else an empty list."""
        problem = self.problems[index]
        for stored in self.result["problems"] if self.result else ():
            if (stored["kind"], stored["seed"]) == (problem.kind.name, problem.seed):
                return list(stored[field]) if len(stored[field]) == len(problem.parts) else []
        return []

    def _seconds_taken(self) -> float:
        """From the earliest time on record, which is not the start if the clock was set back."""
        end = self.result["time"] if self.result else time.time()
        return max(0, end - min(entry["time"] for entry in (self.entry, *self.answers)))


def _diagnostic(context: Context, kinds: list[str]) -> list[Kind]:
    """With no kinds it is about the student's exam, or else about every lesson."""
    catalog, exam = context.catalog, context.my_exam
    offered = [catalog[name] for name in kinds]
    return diagnostic_kinds(offered or kinds_of(exam.lessons if exam else catalog.lessons))


def _latest_exam(context: Context, purpose: str, kinds: Sequence[str]) -> str:
    catalog, wanted = context.catalog, set(kinds)
    others = [
        lesson.outline.kinds
        for lesson in (catalog.examinable if kinds else ())
        if wanted.isdisjoint(lesson.outline.kinds)
    ]
    matching = [
        entry["id"]
        for entry in context.history.of_type("sitting", purpose=purpose)
        if entry.get("own_kinds", []) == sorted(catalog.own_kinds)
        and not any(problem["kind"] in other for problem in entry["problems"] for other in others)
    ]
    return matching[-1] if matching else ""


def _missing_kinds(catalog: Catalog, exam: Entry) -> list[str]:
    """The own kinds that the exam has problems of, and that this cell was not given."""
    used = {problem["kind"] for problem in exam["problems"]}
    return sorted(used.intersection(exam.get("own_kinds", [])).difference(catalog.own_kinds))


def _why_unmarked(part: Part, text: str) -> str:
    if not text.strip():
        return "blank"
    _, readable = part.echo(text)
    return "digits" if readable else "unreadable"


def _summary(problems: list[Problem], marks: list[list[bool]]) -> Reply:
    by_topic: dict[str, list[bool]] = defaultdict(list)
    plan: list[Reply] = []
    for problem, its_marks in zip(problems, marks, strict=True):
        if problem.is_self_marked:
            continue
        by_topic[problem.kind.topic] += its_marks
        if problem.kind.section and not all(its_marks) and reading(problem) not in plan:
            plan.append(reading(problem))
    topics = [[topic, sum(passed), len(passed)] for topic, passed in by_topic.items()]
    return {"topics": topics, "plan": plan}
