"""What several test modules need to know about the course."""

from pathlib import Path

from tools.controls import stops

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


def random_setting(demo, rng):
    options = {name: stops(control) for name, control in demo.controls.items()}
    return {name: values[rng.integers(len(values))] for name, values in options.items()}


def descendants(widget):
    for child in getattr(widget, "children", ()):
        yield child
        yield from descendants(child)


def html_of(demo, css_class):
    return next(part.value for part in descendants(demo) if css_class in part._dom_classes)


def button(demo, label):
    buttons = (part for part in descendants(demo) if hasattr(part, "click"))
    return next(part for part in buttons if part.description == label)
