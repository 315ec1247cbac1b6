"""The lessons of the course: one package in this folder for each notebook.

`l05_linear_regression` backs the notebook `05_linear_regression`. Its `__init__.py` sets `TITLE`,
and may set `GROUP`, `MINUTES`, `NEEDS` and `TOPICS`.
Its modules `demos*.py`, `exercises*.py` and `problems*.py` are imported when they are first needed.
More kinds of problem are in `claims.toml`, `proofs.toml` and `explain.toml`.
"""

import inspect
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, wraps
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from .._checker.exercise import Exercise
    from .._problems.banks import FormulaCard
    from .._problems.outline import Outline
    from .._problems.problem import Kind
    from ..live import Demo

Content = Literal["demos", "exercises", "problems"]
_BANKS = ("claims.toml", "proofs.toml", "explain.toml")


@dataclass(frozen=True)
class Lesson:
    """Its demos, exercises and kinds of problem are in the order in which its files define them."""

    folder: Path

    @property
    def stem(self) -> str:
        """The notebook's name without its suffix, such as "05_linear_regression"."""
        return self.folder.name.removeprefix("l")

    @property
    def number(self) -> int:
        return int(self.stem.partition("_")[0])

    @cached_property
    def title(self) -> str:
        """The notebook's first heading, such as "05 · Linear regression"."""
        return f"{self.number:02} · {self._package.TITLE}"

    @property
    def about(self) -> str:
        """What it covers, in a few words."""
        return getattr(self._package, "ABOUT", "")

    @property
    def group(self) -> str:
        """The heading under which the website's first page lists it."""
        return getattr(self._package, "GROUP", "More lessons")

    @property
    def minutes(self) -> int:
        """How long its core path takes to read."""
        return getattr(self._package, "MINUTES", 25)

    @property
    def needs(self) -> tuple[str, ...]:
        """The stems of the lessons to read first. `NEEDS` gives their numbers."""
        numbers = getattr(self._package, "NEEDS", ())
        return tuple(lesson.stem for lesson in all_lessons() if lesson.number in numbers)

    @property
    def topic_words(self) -> list[str]:
        """What students call it. `TOPICS` has commas between them."""
        words = getattr(self._package, "TOPICS", "").split(",")
        return [word.strip() for word in words if word.strip()]

    @cached_property
    def glossary_terms(self) -> list[str]:
        """The terms that it defines, with their other names."""
        tables = tomllib.loads(_text(self.folder / "glossary.toml"))
        return [name for term, table in tables.items() for name in (term, *table.get("also", ()))]

    @cached_property
    def section_demos(self) -> dict[str, str]:
        """For a section that has no demo in it: the name of the demo that shows its idea."""
        return tomllib.loads(_text(self.folder / "section_demos.toml"))

    @cached_property
    def outline(self) -> "Outline":
        """What a plan needs to know of its problems, without importing them."""
        from .._problems.outline import read_outline

        sources = map(_text, sorted(self.folder.glob("problems*.py")))
        banks = {file.stem: _text(file) for file in _bank_files(self.folder)}
        return read_outline(sources, banks, _text(self.folder / "formulas.toml"))

    @cached_property
    def has_problems(self) -> bool:
        return any(self.folder.glob("problems*.py")) or bool(_bank_files(self.folder))

    @cached_property
    def demos(self) -> dict[str, Callable[..., "Demo"]]:
        """The functions whose names have no leading underscore."""
        return {
            name: _with_title(value)
            for name, value in self._definitions("demos")
            if inspect.isfunction(value)
        }

    @cached_property
    def exercises(self) -> dict[str, "Exercise"]:
        from .._checker.exercise import Exercise

        definitions = self._definitions("exercises")
        return {name: value for name, value in definitions if isinstance(value, Exercise)}

    @cached_property
    def problems(self) -> dict[str, "Kind"]:
        from .._problems.banks import kinds_in
        from .._problems.problem import Kind

        in_banks = (named for file in _bank_files(self.folder) for named in kinds_in(file))
        kinds: dict[str, Kind] = {}
        for name, value in (*self._definitions("problems"), *in_banks):
            if isinstance(value, Kind):
                if name in kinds:
                    raise ValueError(f"Lesson {self.stem} has two kinds that are called {name}.")
                kinds[name] = replace(value, lesson=self.stem, topic=self.title)
        return kinds

    @cached_property
    def formula_cards(self) -> list["FormulaCard"]:
        from .._problems.banks import formula_cards_in

        file = self.folder / "formulas.toml"
        return formula_cards_in(file) if file.exists() else []

    @property
    def _package(self) -> ModuleType:
        return import_module(f".{self.folder.name}", __name__)

    def _definitions(self, content: Content) -> Iterator[tuple[str, Any]]:
        for file, names in _public_names(self.folder, content).items():
            module = import_module(f".{self.folder.name}.{file.stem}", __name__)
            yield from ((name, value) for name, value in vars(module).items() if name in names)


@cache
def all_lessons() -> tuple[Lesson, ...]:
    """In the order of their numbers. This imports none of them."""
    packages = sorted(Path(__file__).parent.glob("l[0-9][0-9]_*/__init__.py"))
    return tuple(Lesson(package.parent) for package in packages)


def lesson_with(content: Content, name: str) -> Lesson | None:
    """The lesson that has this demo, exercise or kind of problem. No other lesson is imported."""
    for lesson in all_lessons():
        if name in _all_names(lesson.folder, content) and name in getattr(lesson, content):
            return lesson
    return None


def find(content: Content, name: str) -> Any:
    """The demo, exercise or kind of problem of this name, or None."""
    lesson = lesson_with(content, name)
    return getattr(lesson, content)[name] if lesson else None


def gather(content: Content) -> dict[str, Any]:
    """The demos, exercises or kinds of problem of all lessons, by name."""
    gathered: dict[str, Any] = {}
    for lesson in all_lessons():
        own = getattr(lesson, content)
        if repeated := sorted(own.keys() & gathered.keys()):
            raise ValueError(
                f"The {content} of lesson {lesson.stem} use the name {repeated[0]}, "
                "which an earlier lesson already has. Rename one of the two."
            )
        gathered |= own
    return gathered


@cache
def _public_names(folder: Path, content: Content) -> Mapping[Path, set[str]]:
    """What each file defines at its top level. Reading a file is far quicker than importing it."""
    definition = re.compile(r"^(?:def )?([^\W\d_]\w*)(?:\(| =|:)", re.MULTILINE)
    return {
        file: set(definition.findall(file.read_text(encoding="utf-8")))
        for file in sorted(folder.glob(f"{content}*.py"))
    }


@cache
def _all_names(folder: Path, content: Content) -> set[str]:
    names = {name for names in _public_names(folder, content).values() for name in names}
    for file in _bank_files(folder) if content == "problems" else ():
        names.update(re.findall(r"^\[(\w+)\]", file.read_text(encoding="utf-8"), re.MULTILINE))
    return names


def _text(file: Path) -> str:
    """Empty if the lesson does not have this file."""
    return file.read_text(encoding="utf-8") if file.exists() else ""


def _bank_files(folder: Path) -> list[Path]:
    return [folder / name for name in _BANKS if (folder / name).exists()]


def _with_title(make: Callable[..., "Demo"]) -> Callable[..., "Demo"]:
    @wraps(make)
    def make_with_title(*data: Any, **start: Any) -> "Demo":
        demo = make(*data, **start)
        demo.title = demo_title(make)
        return demo

    return make_with_title


def demo_title(make: Callable[..., "Demo"]) -> str:
    """The first line of the function's docstring."""
    return (make.__doc__ or make.__name__).partition("\n")[0]
