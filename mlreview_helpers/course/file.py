"""Read `course.toml`. Each mistake is named with its place, and with the nearest valid word."""

import datetime
import os
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from .. import lessons
from .._problems.catalog import Catalog
from .._problems.homework.assignment import Homework
from .._problems.my_exam import read_date
from .._problems.problem import Kind
from .._problems.topics import lessons_named, nearest_advice, words_in
from .lessons import CourseLesson

_KEYS = {
    "title": str,
    "exam_date": object,
    "topics": object,
    "own_kinds": list,
    "homework": dict,
}
_OWN_KINDS_KEYS = {"file": str, "topic": object}
_HOMEWORK_KEYS = {"title": str, "instructions": str, "kinds": list}
_TYPE_WORDS: dict[type, str] = {
    str: "text in quotes",
    list: "a list in square brackets",
    dict: "a table",
}
_ADVICE = {
    "notebooks": 'Put a notebook among the topics, as in topics = [3, "mine.ipynb"].',
    "own_kinds": "Start each with the line [[own_kinds]], with two pairs of brackets.",
    "homework": "Start each with a line that names it, such as [homework.week1].",
}

_SYNTAX_ADVICE = {  # by what the faulty line has
    r"^\[homework": "Each homework needs its own name, with no spaces, as in [homework.week1].",
    r"\\": "Write a path with /, and put text that has a backslash in single quotes.",
    r"^exam": "Write the date as year-month-day, as in 2027-06-10.",
    "": "Text needs straight quotes around it, and a list needs commas.",
}


class Course:
    """Own kinds and homework are loaded when they are first needed, or by `check`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._naming(""):
            self._fields = _table(_parsed(path), _KEYS, required=["title"])
        self.title: str = self._fields["title"].strip()
        with self._naming("exam_date"):
            self.exam_date: datetime.date | None = read_date(self._fields.get("exam_date"))
        with self._naming("topics"):
            sources = self._sources(self._fields.get("topics"))
            stems = [source.stem for source in sources]
            self.lessons = [CourseLesson(source, stems) for source in sources]
        for fields in self._fields.get("own_kinds", []):
            with self._naming("own_kinds"):
                self._add_kinds(_table(fields, _OWN_KINDS_KEYS, required=_OWN_KINDS_KEYS))
        left_out = [lesson for lesson in lessons.all_lessons() if lesson.stem not in stems]
        taught: list[Any] = self.lessons  # They have a lesson's attributes through `__getattr__`.
        self.catalog = Catalog(taught, self._find, {}, left_out, self.title, self.exam_date)

    @cached_property
    def own_kinds(self) -> dict[str, Kind]:
        found: dict[str, Kind] = {}
        with self._naming("own_kinds"):
            for lesson in self.lessons:
                for file, kinds in lesson.kinds_by_file.items():
                    for kind in kinds:
                        if kind.name in found or lessons.find("problems", kind.name):
                            raise ValueError(
                                f"{file.name} defines {kind.name}, and another kind has that "
                                "name. Rename your function."
                            )
                        found[kind.name] = kind
        return found

    @cached_property
    def homework(self) -> dict[str, Homework]:
        found = {}
        for name, fields in self._fields.get("homework", {}).items():
            with self._naming(f"homework.{name}"):
                found[name] = self._homework(name, fields)
        if len({name.lower() for name in found}) < len(found):
            raise ValueError(f"{self.path.name}: Two homework names differ only in letter case.")
        return found

    def homework_named(self, name: str) -> Homework:
        if name not in self.homework:
            advice = nearest_advice(name, self.homework) or _ADVICE["homework"]
            raise ValueError(f"{self.path.name} has no homework {name!r}. {advice}")
        return self.homework[name]

    def file_of(self, kind: Kind) -> Path | None:
        """The file that defines one of the instructor's kinds."""
        for lesson in self.lessons:
            for file, kinds in lesson.kinds_by_file.items():
                if kind in kinds:
                    return file
        return None

    def check(self) -> None:
        from .._problems.page.trial import try_out  # Its libraries are slow to import.

        for kind in self.own_kinds.values():
            with self._naming("own_kinds"):
                try:
                    try_out(kind)
                except Exception as error:
                    notes = " ".join(getattr(error, "__notes__", []))
                    raise ValueError(f"{type(error).__name__}: {error} {notes}") from None
        _ = self.homework

    def _find(self, name: str) -> Kind | None:
        return self.own_kinds.get(name) or lessons.find("problems", name)

    def _sources(self, topics: object) -> list[lessons.Lesson | Path]:
        if topics is None:
            return list(lessons.all_lessons())
        listed = topics if isinstance(topics, list) else [topics]
        sources = list(dict.fromkeys(found for topic in listed for found in self._named(topic)))
        if not sources:
            raise ValueError("The list is empty. Name a topic, or delete it to have all lessons.")
        taken = {lesson.stem for lesson in lessons.all_lessons()}
        for notebook in (source for source in sources if isinstance(source, Path)):
            if notebook.stem.casefold() in taken:
                raise ValueError(f"Another lesson is called {notebook.stem}. Rename your notebook.")
            taken.add(notebook.stem.casefold())
        return sources

    def _named(self, topic: object) -> list[Any]:
        if not isinstance(topic, int | str) or isinstance(topic, bool):
            raise ValueError(f"{topic} is not a topic. Give a lesson's number, or words in quotes.")
        text, ours = str(topic).strip(), lessons.all_lessons()
        if text.lower().endswith(".ipynb"):
            return [self._file(text, ".ipynb")]
        if (self.path.parent / f"{text[:100]}.ipynb").is_file() and not text[:1].isdigit():
            raise ValueError(f'Name your notebook with its ending, as "{text}.ipynb".')
        return [lesson for word in words_in(text) for lesson in lessons_named(word, ours)]

    def _add_kinds(self, fields: Mapping[str, Any]) -> None:
        if not fields["file"].lower().endswith(".py"):
            raise ValueError(f"{fields['file']} is not a Python file. Put the kinds in a .py file.")
        stems = {source.stem for source in self._named(fields["topic"])}
        named = [lesson for lesson in self.lessons if lesson.stem in stems]
        if len(named) != 1:
            titles = "; ".join(lesson.title for lesson in named or self.lessons)
            raise ValueError(
                f"The topic {fields['topic']!r} must name exactly one of your topics: {titles}."
            )
        named[0].kind_files.append(self._file(fields["file"], ".py"))

    def _file(self, name: str, suffix: str) -> Path:
        folder = self.path.parent
        file = Path(os.path.normpath(folder / name.replace("\\", "/")))
        if not file.is_relative_to(folder):
            raise ValueError(f"{name} is outside the course's folder. Move it into {folder}.")
        if not file.is_file():
            found = (path for depth in ("*", "*/*") for path in folder.glob(depth + suffix))
            names = [path.relative_to(folder).as_posix() for path in found]
            raise ValueError(f"There is no file {name} in {folder}. {nearest_advice(name, names)}")
        return file

    def _homework(self, name: str, fields: object) -> Homework:
        if not isinstance(fields, dict):
            raise ValueError(_ADVICE["homework"])
        if not re.fullmatch(r"[\w-]{1,40}", name):
            raise ValueError("Its name may have up to 40 letters, digits, - and _, and no spaces.")
        table = _table(fields, _HOMEWORK_KEYS, required=["kinds"])
        kinds = [self._kind(str(kind)) for kind in table["kinds"]]
        title = table.get("title", "").strip() or name
        return Homework(name, title, kinds, table.get("instructions", "").strip())

    def _kind(self, name: str) -> Kind:
        advice = f"`mlreview worksheet {self.path.name} --list` lists the kinds."
        kind = self.catalog.typed_kind(name, advice)
        if kind.lesson not in (lesson.stem for lesson in self.lessons):
            raise ValueError(f"{name} belongs to {kind.topic}. Add that lesson to the topics.")
        return kind

    @contextmanager
    def _naming(self, place: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            where = f"{self.path.name}, {place}" if place else self.path.name
            raise ValueError(f"{where}: {str(error).strip()}") from None


def _parsed(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text := path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ValueError("It is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
        advice = next(words for sign, words in _SYNTAX_ADVICE.items() if re.search(sign, line))
        raise ValueError(f"It is not valid TOML. {error}. {advice}") from None


def _table(fields: object, keys: Mapping[str, type], required: Collection[str]) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise ValueError(_ADVICE["own_kinds"])
    for key, value in fields.items():
        if key not in keys:
            advice = f"{nearest_advice(key, keys)} The keys are {', '.join(keys)}."
            if key in _KEYS:  # In TOML, a key belongs to the last line in brackets above it.
                advice = "Move it above the first line in square brackets."
            elif key.startswith(("due", "deadline")):
                advice = "Set the deadline in your LMS, and mention it in the instructions."
            elif key in ("notebook", "notebooks"):
                advice = _ADVICE["notebooks"]
            raise ValueError(f"There is no key {key!r} here. {advice}")
        if not isinstance(value, keys[key]):
            raise ValueError(_ADVICE.get(key) or f"{key} must be {_TYPE_WORDS[keys[key]]}.")
    for key in required:
        if not str(fields.get(key, "")).strip():
            raise ValueError(f"{key} is missing.")
    return fields
