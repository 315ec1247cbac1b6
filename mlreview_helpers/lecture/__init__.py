"""The lecture view: one demo at a time, in large type, with no code."""

import os
from functools import cache
from html import escape
from importlib.resources import files
from urllib.parse import parse_qs

import ipywidgets as widgets
from IPython.display import Javascript, display

from .. import demos
from .._serving.course import lesson_title
from ..live import Demo

__all__ = ["Lecture", "show"]

START_VARIABLE = "MLREVIEW_DEMO"


class Lecture(widgets.Box):
    """A picker above one demo. Each demo is built when first shown, and keeps its settings."""

    def __init__(self, start: str = "") -> None:
        self._names = list(demos.catalog())
        self._built: dict[str, Demo] = {}
        self._switching = False
        self._lesson = widgets.Dropdown(options=list(_by_lesson()), description="lesson")
        self._picker = widgets.Dropdown(description="demo")
        self._lesson.observe(self._on_lesson, "value")
        self._picker.observe(self._on_demo, "value")
        previous = widgets.Button(description="‹ previous").add_class("mlr-previous")
        following = widgets.Button(description="next ›").add_class("mlr-next")
        previous.on_click(lambda _button: self._step(-1))
        following.on_click(lambda _button: self._step(1))
        self._question = widgets.HTML().add_class("mlr-question")
        self._formula = widgets.HTMLMath().add_class("mlr-formula")
        self._stage = widgets.Box().add_class("mlr-stage")
        bar = widgets.Box([self._lesson, self._picker, previous, following]).add_class("mlr-bar")
        look = widgets.HTML(f"<style>{_file('lecture.css')}</style>", layout={"display": "none"})
        super().__init__([look, bar, self._question, self._formula, self._stage])
        self.add_class("mlr-lecture")
        self.go_to(start or self._names[0])

    @property
    def demo(self) -> Demo:
        """The demo on screen."""
        return self._built[self._picker.value]

    def go_to(self, name: str) -> None:
        """Show the demo of this name."""
        check_name(name)
        lesson = next(title for title, names in _by_lesson().items() if name in names)
        self._switching = True
        try:
            self._lesson.value = lesson
            self._picker.options = [(_title(one), one) for one in _by_lesson()[lesson]]
            self._picker.value = name
        finally:
            self._switching = False
        if name not in self._built:
            try:
                self._built[name] = demos.catalog()[name]()
            except Exception as error:  # Voilà would hide it, and leave the last demo standing.
                self._say(f"{name} could not be built. {type(error).__name__}: {error}")
                self._stage.children = []
                return
        self._say(self.demo.question, self.demo.formula)
        self._stage.children = [self.demo]

    def __repr__(self) -> str:
        return f"Lecture view, showing {self._picker.value}"

    def _say(self, question: str, formula: str = "") -> None:
        self._question.value = f"<h1>{escape(question)}</h1>"
        self._formula.value = formula and rf"\(\displaystyle {escape(formula)}\)"

    def _on_lesson(self, _change: object) -> None:
        if not self._switching:
            self.go_to(_by_lesson()[self._lesson.value][0])

    def _on_demo(self, _change: object) -> None:
        if not self._switching and self._picker.value is not None:
            self.go_to(self._picker.value)

    def _step(self, by: int) -> None:
        place = self._names.index(self._picker.value) + by
        self.go_to(self._names[place % len(self._names)])


def show() -> None:
    """Display the lecture view, open on the demo that the address or the command line names."""
    in_address = parse_qs(os.environ.get("QUERY_STRING", "")).get("demo", [""])[0]
    name = in_address or os.environ.get(START_VARIABLE, "")
    known = name in demos.catalog()
    lecture = Lecture(name if known else "")
    if name and not known:
        lecture._say(f"There is no demo {name[:40]!r}. Pick one from the lists above.")
    display(lecture, Javascript(_file("lecture.js")))


def check_name(name: str) -> str:
    if name not in demos.catalog():
        listing = "".join(f"\n  {title}: {', '.join(of)}" for title, of in _by_lesson().items())
        raise ValueError(f"There is no demo {name!r}. These are the demos:{listing}")
    return name


@cache
def _by_lesson() -> dict[str, list[str]]:
    stems: dict[str, list[str]] = {}
    for name, function in demos.catalog().items():
        stems.setdefault(function.__module__.rpartition(".lesson")[2], []).append(name)
    return {lesson_title(stem): names for stem, names in stems.items()}


def _title(name: str) -> str:
    return (demos.catalog()[name].__doc__ or name).partition("\n")[0]


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
