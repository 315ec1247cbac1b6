"""Mark a hand-in's typed answers, against the problems that its ID gives."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from .._data.messages import listed, quoted, shortened
from .._problems.homework.assignment import Homework
from .._problems.homework.hand_in import Answered
from .._problems.parts.challenges import Challenge
from .._problems.problem import Problem
from .attention import Subject
from .results import MarkedProblem
from .submissions import Submission

MOST_SECONDS = 20  # for one problem


class _TooSlow(BaseException):
    """Not an Exception, which the code that is to be stopped might catch."""


def mark(submission: Submission, homework: Homework) -> None:
    try:
        with _time_limit():
            problems = homework.problems_for(submission.hand_in.student_id)
    except (Exception, _TooSlow) as error:
        submission.marked = [None] * len(homework.kinds)
        submission.note(Subject.UNMARKED, f"The problems for this ID cannot be made: {_why(error)}")
        return

    unused = list(submission.hand_in.problems)
    faults: dict[str, list[str]] = {}
    for number, problem in enumerate(problems, start=1):
        answered = next((each for each in unused if each.kind == problem.kind.name), None)
        if answered:
            unused.remove(answered)
        result = _marked(problem, answered)
        submission.marked.append(None if isinstance(result, str) else result)
        if isinstance(result, str):
            faults.setdefault(result, []).append(str(number))

    others = f"The file gets {submission.marks_in_words}."
    for fault, numbers in faults.items():
        which = f"Problem{'s' if len(numbers) > 1 else ''} {', '.join(numbers)}"
        submission.note(Subject.UNMARKED, f"{which}: {fault} {others}")
    if unused:
        kinds = listed([quoted(answered.kind) for answered in unused], 5)
        submission.note(Subject.EXTRA, f"The homework does not ask for {kinds}. That is left out.")


def _marked(problem: Problem, answered: Answered | None) -> MarkedProblem | str:
    """Or else why it cannot be marked."""
    if answered is None:
        return "Not in the file. The homework has changed, or the file was edited."
    if not answered.is_for(problem):
        return (
            "The student was shown other numbers than this ID gives. The course or mlreview has "
            "changed, or the file was edited."
        )
    try:
        with _time_limit():
            verdicts = problem.mark(answered.answers)
    except (Exception, _TooSlow) as error:
        typed = listed([quoted(answer) for answer in answered.answers])
        return f"Marking {typed} failed: {_why(error)}"
    if any(isinstance(part, Challenge) for part in problem.parts):
        problem = problem.kind(problem.seed)  # A marked challenge holds its demo: up to 1.5 MB.
    return MarkedProblem(problem, answered.answers, verdicts)


def _why(error: BaseException) -> str:
    if isinstance(error, _TooSlow):
        return f"It took over {MOST_SECONDS} seconds."
    return f"{type(error).__name__}: {shortened(str(error), 200).rstrip('.')}."


@contextmanager
def _time_limit() -> Iterator[None]:
    """An instructor's own kind may never finish with some answer. Windows has no alarm signal."""
    arguments = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_TooSlow)
    timer = threading.Timer(MOST_SECONDS, ctypes.pythonapi.PyThreadState_SetAsyncExc, arguments)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
