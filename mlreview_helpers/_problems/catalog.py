"""The kinds of problem that are on offer, and how topics name them."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .lesson import Lesson
from .problem import Kind
from .topics import UnknownTopic, lessons_named, nearest_advice, numbered, words_in


@dataclass(frozen=True, eq=False)
class Catalog:
    """The lessons' kinds, and the own kinds of one cell: those that a notebook has defined.

    It asks a lesson for its problems only when it needs them, because that imports them.
    """

    lessons: Sequence[Lesson]
    find_in_lessons: Callable[[str], Kind | None]
    own_kinds: Mapping[str, Kind] = field(default_factory=dict)
    # These three are set in an instructor's course.
    left_out: Sequence[Lesson] = ()  # They are offered only where they are named.
    course_title: str = ""
    exam_date: datetime.date | None = None

    @property
    def examinable(self) -> list[Lesson]:
        """The lessons that have problems."""
        return [lesson for lesson in self.lessons if lesson.has_problems]

    def find(self, name: str) -> Kind | None:
        return self.own_kinds.get(name) or self.find_in_lessons(name)

    def __getitem__(self, name: str) -> Kind:
        if kind := self.find(name):
            return kind
        raise ValueError(f"There is no kind of problem {name!r}.")

    def typed_kind(self, name: str, advice: str) -> Kind:
        """For a name that someone typed. Its error gives the nearest name, and then the advice."""
        if kind := self.find(name.strip()):
            return kind
        names = (known for lesson in self.lessons for known in lesson.outline.kinds)
        nearest = nearest_advice(name, names)
        raise ValueError(f"There is no kind of problem {name!r}. {nearest} {advice}")

    def with_own_kinds(self, topics: Iterable[object]) -> "Catalog":
        """A catalog that also has those of the topics that are kinds of no lesson."""
        own_kinds: dict[str, Kind] = {}
        for kind in _flattened(topics):
            if not isinstance(kind, Kind) or kind.lesson:
                continue
            if self.find_in_lessons(kind.name) or own_kinds.setdefault(kind.name, kind) is not kind:
                owner = "Another of your kinds" if kind.name in own_kinds else "A lesson's kind"
                raise ValueError(
                    f"{owner} is also called {kind.name}. Rename your function: progress is "
                    "stored under a kind's name, so the two would be mixed up."
                )
        return replace(self, own_kinds=own_kinds)

    def select(self, topics: Iterable[object] = ()) -> list[Kind]:
        """The kinds that the topics name. With no topics, every kind."""
        return self.named(topics) or self._own_and(self.lessons)

    def named(self, topics: Iterable[object]) -> list[Kind]:
        """The kinds that the topics name. With no topics, none."""
        try:
            found = self._resolved(topics)
        except UnknownTopic as error:
            listing = "".join(f"\n  {lesson.title}" for lesson in self.examinable)
            raise ValueError(
                f"{error} Give a kind of your own without quotes, "
                f"or these lessons' numbers:{listing}"
            ) from None
        kinds = {kind for kind in found if isinstance(kind, Kind)}
        kinds.update(kinds_of(lesson for lesson in found if not isinstance(lesson, Kind)))
        return self.in_course_order(kinds)

    def lessons_of(self, topics: Iterable[object]) -> list[Lesson]:
        """The lessons that the topics name. A kind stands for its lesson."""
        found = self._resolved(topics)
        stems = {named.lesson if isinstance(named, Kind) else named.stem for named in found}
        for lesson in self.left_out:
            if lesson.stem in stems:
                raise UnknownTopic(f"{lesson.title} is not part of this course.")
        return [lesson for lesson in self.lessons if lesson.stem in stems]

    def in_course_order(self, kinds: Iterable[Kind]) -> list[Kind]:
        """Own kinds come first."""
        kinds = list(kinds)
        stems = {kind.lesson for kind in kinds}
        lessons = [*self.lessons, *self.left_out]
        ordered = self._own_and(lesson for lesson in lessons if lesson.stem in stems)
        position = {kind.name: index for index, kind in enumerate(ordered)}
        return sorted(kinds, key=lambda kind: position[kind.name])

    def _own_and(self, lessons: Iterable[Lesson]) -> list[Kind]:
        return [*self.own_kinds.values(), *kinds_of(lessons)]

    def _resolved(self, topics: Iterable[object]) -> list[Kind | Lesson]:
        return [named for topic in _flattened(topics) for named in self._of_topic(topic)]

    def _of_topic(self, topic: object) -> Sequence[Kind | Lesson]:
        if isinstance(topic, Kind):
            return [self[topic.name]]
        if callable(topic):
            raise TypeError(
                f"{getattr(topic, '__name__', topic)} is not a kind of problem. "
                'Put @practice.kind("Its title") on the line above its def.'
            )
        if hasattr(topic, "parts"):
            raise TypeError("Give the kind, not one of its problems: my_kind, not my_kind(0).")
        return [named for word in words_in(str(topic)) for named in self._of_word(word)]

    def _of_word(self, word: str) -> Sequence[Kind | Lesson]:
        every = [lesson for lesson in (*self.lessons, *self.left_out) if lesson.has_problems]
        if not (lessons := numbered(word, every)):
            if kind := self.find(word) or self.find(word.lower()):
                return [kind]
            lessons = lessons_named(word, every)
        return [lesson for lesson in lessons if lesson in self.lessons] or lessons


def kinds_of(lessons: Iterable[Lesson]) -> list[Kind]:
    return [kind for lesson in lessons for kind in lesson.problems.values()]


def _flattened(topics: Iterable[object]) -> list[object]:
    groups = (topic if isinstance(topic, list | tuple | range) else [topic] for topic in topics)
    return [topic for group in groups for topic in group]
