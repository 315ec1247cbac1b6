"""What a practice cell shows. It touches no progress until a page asks."""

from collections.abc import Sequence
from typing import Any

from .._catalog import TOPICS
from .._kit.problem import Kind

_NAMES = {"diagnostic": "the diagnostic", "exam": "a mock exam", "progress": "your progress"}


class Desk:
    def __init__(self, view: str, kinds: Sequence[Kind], **more: Any) -> None:
        self._kinds = kinds
        self.settings = {"view": view, "kinds": [kind.name for kind in kinds], **more}

    def __repr__(self) -> str:
        lessons = list(dict.fromkeys(TOPICS[kind.lesson] for kind in self._kinds))
        topic = lessons[0] if len(lessons) == 1 else f"{len(lessons)} lessons"
        name = _NAMES.get(self.settings["view"], f"problems on {topic}")
        listed = self._kinds if len(lessons) == 1 else ()
        lines = [f"Practice: {name}. Run this cell to open it."]
        return "\n".join(lines + [f"  {kind.title}" for kind in listed])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from .jupyter import DeskWidget

        data, metadata = DeskWidget(self.settings)._widget_bundle()
        return data | {"text/plain": repr(self)}, metadata
