"""What a page may ask. `static/replies.js` describes the answers.

No call relies on an earlier one, so a page goes on after Python has been started again. The one
exception is a large import, which is refused whole if a piece of it is lost.
"""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from .._progress.history import History, Store
from .._revisions import problem_of
from . import drill, record, sittings
from .cards import Reply


def answer(call: Mapping[str, Any], store: Store) -> Reply:
    history, arguments = History(store), dict(call)
    try:
        reply = _CALLS[arguments.pop("do")](history, **arguments)
    except Exception as error:  # No cell is running, so nothing else would show it.
        kind = "" if type(error) is ValueError else f"{type(error).__name__}: "
        reply = {"error": kind + str(error)}
    return reply | {"warning": history.warning}


def _echo(
    _: History, kind: str, seed: int, part: int, text: str, revision: int | None = None
) -> Reply:
    words, readable = problem_of(kind, seed, revision).parts[part].echo(text)
    return {"words": words, "readable": readable}


def _see(
    _: History, kind: str, seed: int, demo: str, requests: list[Any], revision: int | None = None
) -> Reply:
    page = _demo_page(kind, seed, revision, demo)
    text, data, images = page.encode(page.answer(requests))
    return {
        "json": text,
        "data": b64encode(data).decode(),
        "images": {key: b64encode(pixels).decode() for key, pixels in images.items()},
    }


@lru_cache(maxsize=32)
def _demo_page(kind: str, seed: int, revision: int | None, _name: str) -> Any:
    from ...live.model.page import Page
    from ...live.model.session import Session

    demo = problem_of(kind, seed, revision).see_it()
    if isinstance(demo, Session):
        return Page(demo)
    page = Page(demo._session)  # The desk paints it, so its widgets can go.
    demo.close()
    return page


_CALLS: dict[str, Callable[..., Reply]] = {
    **{"echo": _echo, "see": _see},
    **{
        one.__name__: one
        for one in (drill.menu, drill.deal, drill.reopen, drill.check, drill.solve)
    },
    **{one.__name__: one for one in (sittings.start, sittings.write, sittings.resume)},
    **{one.__name__: one for one in (sittings.doubts, sittings.hand_in)},
    **{one.__name__: one for one in (record.overview, record.export)},
    **{call.__name__: call for call in (record.upload_piece, record.take_in)},
}
