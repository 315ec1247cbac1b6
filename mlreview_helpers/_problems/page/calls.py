"""What a page may ask. `static/replies.js` describes the answers.

No call relies on an earlier one, so a page goes on after Python has been started again. The one
exception is a large import, which is refused whole if a piece of it is lost.
"""

from collections.abc import Callable, Mapping
from typing import Any

from ..catalog import Catalog
from ..progress.history import History, Store
from ..topics import UnknownTopic
from . import drill, exams, homework, my_exam, plan, progress_table, rounds, see_it, self_marking
from .card import Reply
from .context import Context

_CALLS: list[Callable[..., Reply]] = [
    drill.menu,
    drill.next_problem,
    drill.reopen,
    drill.echo,
    drill.check,
    self_marking.self_mark,
    see_it.see,
    see_it.challenge,
    rounds.new_round,
    rounds.open_card,
    rounds.mark_formula,
    exams.diagnostic_length,
    exams.start_exam,
    exams.open_exam,
    exams.save_answer,
    exams.warnings,
    exams.hand_in,
    *homework.CALLS,
    my_exam.my_exam,
    my_exam.read_topics,
    my_exam.set_exam,
    plan.plan,
    plan.open_task,
    *progress_table.CALLS,
]
_CALLS_BY_NAME = {call.__name__: call for call in _CALLS}


def answer(call: Mapping[str, Any], store: Store, catalog: Catalog) -> Reply:
    """`call["do"]` names the function, and the other entries are its arguments."""
    context = Context(History(store), catalog)
    arguments = dict(call)
    try:
        reply = _CALLS_BY_NAME[arguments.pop("do")](context, **arguments)
    except Exception as error:  # No cell is running, so nothing else would show it.
        is_ours = type(error) in (ValueError, UnknownTopic)
        cause = str(error) if is_ours else f"{type(error).__name__}: {error}"
        reply = {"error": " ".join([cause, *getattr(error, "__notes__", [])])}
    return reply | {"warning": context.history.warning}
