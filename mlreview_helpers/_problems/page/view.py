"""What a practice cell shows. It touches no progress until a page asks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..catalog import Catalog
from ..homework.assignment import Homework
from ..problem import section_link

_NAMES = {
    "diagnostic": "the diagnostic",
    "exam": "a mock exam",
    "progress": "your progress",
    "cards": "a round of cards",
    "plan": "your plan",
}


class PracticeView:
    """`settings` are for its page, and `catalog` is for that page's calls.

    With no topics it has no kinds, and its page follows the student's exam.
    """

    def __init__(self, view: str, catalog: Catalog, topics: Sequence[object], **more: Any) -> None:
        self.catalog = catalog.with_own_kinds(topics)
        self._kinds = self.catalog.named(topics)
        self.settings = self._checked_settings(view, **more)

    def _checked_settings(self, view: str, **more: Any) -> dict[str, Any]:
        for kind in self.catalog.own_kinds.values():
            from .trial import try_out  # Its libraries would slow every lesson's start.

            try_out(kind)
        return {
            "view": view,
            "kinds": [kind.name for kind in self._kinds],
            "own_kinds": list(self.catalog.own_kinds),
            **more,
        }

    def __repr__(self) -> str:
        topics = list(dict.fromkeys(kind.topic for kind in self._kinds))
        subject = topics[0] if len(topics) == 1 else f"{len(topics)} lessons"
        subject = subject if topics else "your exam's topics"
        name = "your own problems" if self.catalog.own_kinds else f"problems on {subject}"
        lines = [f"Practice: {_NAMES.get(self.settings['view'], name)}. Run this cell to open it."]
        if len(self._kinds) <= 3 or self.catalog.own_kinds:
            lines += [f"  {kind.title}" for kind in self._kinds]
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from .jupyter import PracticeWidget

        data, metadata = PracticeWidget(self.settings, self.catalog, self._links()).widget_bundle()
        return data | {"text/plain": repr(self)}, metadata

    def _links(self) -> list[str]:
        from .plan import reading_links

        # The other views can come to a problem of any lesson.
        view = self.settings["view"]
        kinds = self._kinds if view == "problems" and self._kinds else self.catalog.select()
        links = [kind.link for kind in kinds if kind.link]
        if view == "progress":
            links += [section_link(lesson.stem, "") for lesson in self.catalog.lessons]
        if view == "plan":
            links += reading_links(self.catalog.examinable)
        if view in ("cards", "plan"):
            links += [
                section_link(lesson.stem, card.section)
                for lesson in self.catalog.lessons
                for card in lesson.formula_cards
            ]
        return links


class HomeworkView(PracticeView):
    """Its kinds keep their order and their repeats."""

    def __init__(self, homework: Homework, catalog: Catalog) -> None:
        # A homework's notebook defines the instructor's kinds again, even beside their course.
        self._kinds = list(homework.kinds)
        own_kinds = {kind.name: kind for kind in self._kinds if catalog.find(kind.name) != kind}
        self.catalog = replace(catalog, own_kinds=own_kinds)
        self.settings = self._checked_settings("homework", homework=homework.name)

    def __repr__(self) -> str:
        return f"Homework: {self.settings['homework']}. Run this cell to open it."

    def _links(self) -> list[str]:
        return []
