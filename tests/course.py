"""What several test modules need to know about the course."""

from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


def stops(control):
    """Every value that a user can give the control, or samples of them for a text box."""
    if hasattr(control, "options"):
        return list(control.options)
    if isinstance(control.value, bool):
        return [False, True]
    if isinstance(control.value, str):
        text = control.value
        return [text[: len(text) // 3], text, f"{text} {text[: len(text) // 2]}"]
    count = round((control.max - control.min) / control.step)
    places = np.clip(control.min + control.step * np.arange(count + 1), control.min, control.max)
    places[-1] = control.max
    return (control.base**places if hasattr(control, "base") else places).tolist()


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
