"""Progress by topic, and its way in and out."""

from .._catalog import TOPICS, kinds_of
from .._progress.history import History, was_missed, was_solved
from .cards import Reply

_uploads: dict[str, list[str]] = {}


def overview(history: History) -> Reply:
    latest = history.latest()
    topics: dict[str, Reply] = {}
    for kind in kinds_of(()):
        topic = topics.setdefault(
            kind.lesson, {"topic": TOPICS[kind.lesson], "solved": [], "missed": [], "untried": []}
        )
        last = latest.get(kind.name, {"marks": [None]})
        state = "missed" if was_missed(last) else "solved" if was_solved(last) else "untried"
        topic[state].append(kind.name)
    return {"topics": list(topics.values()), "place": history.store.place}


def export(history: History) -> Reply:
    return {"text": history.export()}


def upload_piece(_: History, upload: str, text: str) -> Reply:
    """Jupyter's server drops a message of 10 MiB, so a large file comes in pieces."""
    _uploads.setdefault(upload, []).append(text)
    return {}


def take_in(history: History, text: str, upload: str = "") -> Reply:
    """`text` is the file, or the last piece of that upload."""
    try:
        return {"count": history.take_in("".join([*_uploads.pop(upload, []), text]))}
    except ValueError as cause:
        raise ValueError(f"Nothing was imported. {cause}") from None
