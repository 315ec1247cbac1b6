"""Export and import in Jupyter. The website does both without Python, in `browser/record.js`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ..progress.entries import Code, Entry
from ..progress.file import check_size, read_export
from .card import Reply
from .context import Context

_uploads: dict[str, list[str]] = {}


def export(context: Context) -> Reply:
    history = context.history
    text = history.export()
    return {"text": text, **_counted(history.entries, history.code, len(history.unreadable))}


def upload_piece(_context: Context, upload: str, text: str, size: int = 0) -> Reply:
    """Jupyter's server drops a message of 10 MiB, so a large file comes in pieces.

    `size` is that of the whole file, so that one too large is refused at its first piece.
    """
    with _explained_refusal():
        check_size(size)
    _uploads.setdefault(upload, []).append(text)
    return {}


def import_progress(context: Context, text: str, upload: str = "") -> Reply:
    """`text` is the file, or the last piece of that upload."""
    history = context.history
    with _explained_refusal():
        entries, code, left_out = read_export("".join([*_uploads.pop(upload, []), text]))
    added = _counted(history.import_entries(entries), history.import_code(code), left_out)
    return added | {"stored": not history.store.write_error}


@contextmanager
def _explained_refusal() -> Iterator[None]:
    try:
        yield
    except ValueError as cause:
        raise ValueError(f"Nothing was imported. {cause}") from None


def _counted(entries: Sequence[Entry], code: Sequence[Code], unreadable: int) -> Reply:
    types = Counter([*(entry["type"] for entry in entries), *("code" for _ in code)])
    return {"count": types.total(), "types": dict(types), "unreadable": unreadable}


CALLS: list[Callable[..., Reply]] = [export, upload_piece, import_progress]
