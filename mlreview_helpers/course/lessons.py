"""A lesson as a course has it: one of ours or an instructor's notebook, with their own kinds."""

import json
import traceback
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from .._problems.banks import FormulaCard
from .._problems.outline import KindOutline, Outline
from .._problems.problem import Kind
from ..lessons import Lesson
from ..notebook_files import NOTEBOOKS, title_in

_WORDS_A_MINUTE, _MINUTES_A_CELL = 120, 0.5
_loading: list[Path] = []


class CourseLesson:
    """`notebook` is the instructor's own. Their kinds come before the lesson's."""

    group = "Lessons"  # Our own groups would undo the instructor's order.

    def __init__(self, source: Lesson | Path, stems: Collection[str]) -> None:
        """`stems` are those of the whole course."""
        self.notebook = source if isinstance(source, Path) else None
        self._lesson = _Notebook(source) if isinstance(source, Path) else source
        self.path = self.notebook or NOTEBOOKS / f"{source.stem}.ipynb"
        self._stems = stems
        self.kind_files: list[Path] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._lesson, name)

    @property
    def needs(self) -> list[str]:
        return [stem for stem in self._lesson.needs if stem in self._stems]

    @property
    def has_problems(self) -> bool:
        return bool(self.kind_files) or self._lesson.has_problems

    @cached_property
    def kinds_by_file(self) -> dict[Path, list[Kind]]:
        return {
            file: [replace(kind, lesson=self.stem, topic=self.title) for kind in _kinds_in(file)]
            for file in self.kind_files
        }

    @cached_property
    def own_kinds(self) -> dict[str, Kind]:
        return {kind.name: kind for kinds in self.kinds_by_file.values() for kind in kinds}

    @cached_property
    def problems(self) -> dict[str, Kind]:
        return {**self.own_kinds, **self._lesson.problems}

    @cached_property
    def outline(self) -> Outline:
        own = {
            name: KindOutline(kind.section, kind.minutes, is_claim=False)
            for name, kind in self.own_kinds.items()
        }
        return self._lesson.outline._replace(kinds={**own, **self._lesson.outline.kinds})


@dataclass
class _Notebook:
    """An instructor's notebook as a lesson. It has no number, and nothing but its text."""

    path: Path
    number = None
    about = ""
    has_problems = False
    outline = Outline({}, 0)
    needs: Sequence[str] = ()
    topic_words: Sequence[str] = ()
    glossary_terms: Sequence[str] = ()
    formula_cards: Sequence[FormulaCard] = ()

    def __post_init__(self) -> None:
        self.stem = self.path.stem
        self.problems: Mapping[str, Kind] = {}
        self.demos = self.exercises = self.problems
        self.section_demos: Mapping[str, str] = {}
        # The browser has no nbformat.
        try:
            cells = json.loads(self.path.read_bytes())["cells"]
            texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
        except (ValueError, LookupError, TypeError):
            raise ValueError(f"{self.path.name} is not a Jupyter notebook.") from None
        text = "\n".join(texts)
        self.title = title_in(text, self.path)
        minutes = len(text.split()) / _WORDS_A_MINUTE + (len(cells) - len(texts)) * _MINUTES_A_CELL
        self.minutes = max(5, 5 * round(minutes / 5))


def is_loading_kinds() -> bool:
    """A file of kinds may open a practice view, which must not load that file again."""
    return bool(_loading)


def _kinds_in(file: Path) -> list[Kind]:
    names: dict[str, Any] = {"__name__": file.stem}
    _loading.append(file)
    try:
        exec(compile(file.read_bytes(), str(file), "exec"), names)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        where = f"{file.name}, line {lines[-1]}," if lines else file.name
        raise ValueError(f"{where} failed. {type(error).__name__}: {error}") from None
    finally:
        _loading.pop()
    kinds = [value for value in names.values() if isinstance(value, Kind) and not value.lesson]
    if not kinds:
        raise ValueError(f'{file.name} has no function with @kind("Its title") above it.')
    return list(dict.fromkeys(kinds))
