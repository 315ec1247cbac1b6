"""A homework: a student's own problems, and the file to hand in.

Nothing is marked here. Even the exam's warning of too few digits would show what is right.
"""

from collections import Counter
from collections.abc import Callable

from ..homework.assignment import Homework, normal_id
from ..homework.hand_in import LARGEST, read_hand_in
from ..homework.saved import SavedWork
from ..parts.part import Part
from .card import Reply, card
from .context import Context


def open_homework(
    context: Context, homework: str, kinds: list[str], student_id: str, mistyped_id: str = ""
) -> Reply:
    """The answers for a mistyped ID are copied, and also stay where they are."""
    work = _work(context, homework, kinds, student_id)
    if mistyped_id:
        work.copy_from(_work(context, homework, kinds, mistyped_id))
    return _shown(work)


def hand_in_file(context: Context, homework: str, kinds: list[str], student_id: str) -> Reply:
    """The file, the answers that it holds, and those of them that are blank or unreadable."""
    work = _work(context, homework, kinds, student_id)
    hand_in = work.hand_in()
    text = hand_in.as_json()
    if len(text.encode()) > LARGEST:
        raise ValueError("The file would be too large to be marked. Shorten your longest answers.")
    unmarked = [
        {"problem": number, "label": label, **fault}
        for number, each in enumerate(work.assigned, start=1)
        for (label, part), typed in zip(each.problem.labelled(), work.texts(each), strict=True)
        if (fault := _fault(part, typed))
    ]
    return _shown(work) | {"name": hand_in.file_name, "text": text, "unmarked": unmarked}


def open_hand_in(
    context: Context, homework: str, kinds: list[str], text: str, replace: bool
) -> Reply:
    """Go on from a hand-in file, with its ID. Only `replace` lets it change a stored answer."""
    try:
        hand_in = read_hand_in(text.encode(errors="replace"))
    except ValueError as cause:
        raise ValueError(f"This file {cause}.") from None
    if hand_in.homework != homework:
        raise ValueError(f"This file is for the homework {hand_in.homework[:40]}, not {homework}.")
    if not normal_id(hand_in.student_id):
        raise ValueError("This file has no student ID.")
    work = _work(context, homework, kinds, hand_in.student_id)
    kept = [
        {"problem": index + 1, "label": work.assigned[index].problem.labelled()[part][0]}
        for index, part in work.fill_in(hand_in.problems, replace)
    ]
    removed = Counter(problem.kind for problem in hand_in.problems) - Counter(kinds)
    return _shown(work) | {"kept": kept, "removed": removed.total()}


def _fault(part: Part, text: str) -> Reply:
    if not text.strip():
        return {"why": "blank"}
    if not part.echo(text)[1]:
        return {"why": "unreadable"}
    advice = part.why_unfinished(text)
    return {"why": "unreadable", "advice": advice} if advice else {}


def _work(context: Context, name: str, kinds: list[str], student_id: str) -> SavedWork:
    homework = Homework(name, name, [context.catalog[kind] for kind in kinds])
    return SavedWork(homework, student_id, context.history)


def _shown(work: SavedWork) -> Reply:
    problems = [
        {
            "card": card(each.problem),
            "sitting": each.sitting,
            "repeat": each.repeat,
            "texts": work.texts(each),
            "earlier": work.earlier_texts(each),
        }
        for each in work.assigned
    ]
    student_id = work.student_id
    return {"student_id": student_id, "normal_id": normal_id(student_id), "problems": problems}


CALLS: list[Callable[..., Reply]] = [open_homework, hand_in_file, open_hand_in]
