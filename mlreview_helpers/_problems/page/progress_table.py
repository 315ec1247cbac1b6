"""Progress by topic, with export and import."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence

from ..problem import OWN_TOPIC
from ..progress.history import was_missed, was_solved
from .card import Reply
from .context import Context

_uploads: dict[str, list[str]] = {}


def overview(context: Context, kinds: Sequence[str] = ()) -> Reply:
    """Of these kinds, or else of all. `retry` are the missed kinds that this page can show."""
    history = context.history
    latest, self_marks = history.latest(), history.last_of("self_mark", "kind")
    listed = [context.catalog[name] for name in kinds] or context.catalog.select()
    topic_of = {kind.name: kind.topic for kind in listed if not kind.is_self_marked}
    own_kinds = {name: OWN_TOPIC for name in latest if not context.catalog.find(name)}
    rows: dict[str, Reply] = defaultdict(lambda: {"solved": [], "missed": [], "untried": []})
    for name, topic in (own_kinds | topic_of).items():
        last = latest.get(name, {"marks": [None]})
        state = "missed" if was_missed(last) else "solved" if was_solved(last) else "untried"
        rows[topic][state].append(name)
    ticks = [tick for entry in self_marks.values() for tick in entry["ticks"]]
    cards = history.last_of("card", "card").values()
    return {
        "topics": [{"topic": topic, **row} for topic, row in rows.items()],
        "retry": [name for row in rows.values() for name in row["missed"] if name in topic_of],
        "explained": {"count": len(self_marks), "ticked": sum(ticks), "points": len(ticks)},
        "formulas": {"count": len(cards), "known": sum(entry["knew"] for entry in cards)},
        "location": history.store.location,
    }


def mark_read(context: Context, lesson: str, section: str, done: bool) -> Reply:
    """`lesson` is a notebook's stem. An empty `section` stands for the whole lesson."""
    context.history.add("reading", secrets.token_hex(8), lesson=lesson, section=section, done=done)
    return {}


def export(context: Context) -> Reply:
    return {"text": context.history.export()}


def upload_piece(_context: Context, upload: str, text: str) -> Reply:
    """Jupyter's server drops a message of 10 MiB, so a large file comes in pieces."""
    _uploads.setdefault(upload, []).append(text)
    return {}


def import_progress(context: Context, text: str, upload: str = "") -> Reply:
    """`text` is the file, or the last piece of that upload."""
    try:
        return {"count": context.history.import_file("".join([*_uploads.pop(upload, []), text]))}
    except ValueError as cause:
        raise ValueError(f"Nothing was imported. {cause}") from None


CALLS: list[Callable[..., Reply]] = [overview, mark_read, export, upload_piece, import_progress]
