"""Answer a practice desk. The page holds the progress, which a worker cannot reach."""

from typing import Any

from mlreview_helpers.practice._desk.calls import answer


class _Lent:
    place, trouble = "this browser", ""

    def __init__(self, stored: dict[str, str]) -> None:
        self._stored = stored
        self.written: dict[str, str] = {}

    def read(self, _prefix: str = "") -> dict[str, str]:
        return self._stored | self.written

    def write(self, name: str, text: str, _is_copy: bool = False) -> None:
        self.written[name] = text


def answer_desk(call: dict[str, Any], stored: dict[str, str]) -> dict[str, Any]:
    store = _Lent(stored)
    return {"reply": answer(call, store), "written": store.written}
