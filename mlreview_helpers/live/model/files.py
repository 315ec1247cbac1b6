"""A control that holds a file of the user's, and choices whose options come from that file."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..._numerics.checks import LARGEST_FILE, as_file
from .controls import Control
from .frame import Frame


@dataclass(frozen=True, eq=False)
class File:
    """`size` is that of the whole file. `data` is shorter if it was too large, or was cut off."""

    name: str
    data: bytes = field(repr=False)
    size: int

    def read(self) -> bytes:
        if self.size > LARGEST_FILE:
            raise ValueError(
                f"The file has {self.size:,} bytes, and the limit is {LARGEST_FILE // 10**6} MB. "
                "Keep fewer rows or columns."
            )
        if len(self.data) != self.size:
            raise ValueError("The file did not arrive whole. Pick it again.")
        return self.data


@dataclass(frozen=True)
class Preview:
    """What is shown of a file: words, and a few rows of which the first is the heading.

    `options` gives each `file_choice` its options and its default.
    """

    words: str
    rows: list[list[str]]
    options: Mapping[str, tuple[Sequence[str], str]]


@dataclass(eq=False)
class FilePicker(Control):
    settings: Sequence[str]
    preview: Callable[..., Preview]
    _arrived: bytearray = field(default_factory=bytearray, repr=False)

    def check(self, name: str, value: Any) -> Any:
        if value is None or isinstance(value, File):
            return value
        path = as_file(name, value)
        size = path.stat().st_size
        return File(path.name, path.read_bytes() if size <= LARGEST_FILE else b"", size)

    def read(self, sent: Any) -> Any:
        # Text would be taken for a path, and a link must not open the files of whoever follows it.
        raise ValueError("A file can only be picked.")

    def from_link(self, value: Any) -> Any:
        return self.read(value)

    def receive(self, piece: Mapping[str, Any]) -> File | None:
        """Take a piece from the page. The last one gives the file."""
        if piece["at"] == 0:
            self._arrived.clear()
        if piece["at"] == len(self._arrived) <= LARGEST_FILE:
            self._arrived += base64.b64decode(piece["data"])
        if not piece["last"]:
            return None
        data = bytes(self._arrived)
        self._arrived.clear()
        return File(piece["file"], data, piece["size"])

    def is_unchanged_by(self, value: Any) -> bool:
        """A file that was corrected and picked again still has the columns that were chosen."""
        name = value.name if isinstance(value, File) else Path(str(value)).name
        return self.value is not None and name == self.value.name

    def shown(self) -> dict[str, Any]:
        return {"text": self.value.name if self.value else "", "value": None, "limit": LARGEST_FILE}


@dataclass(eq=False)
class FileChoice(Control):
    replaced_by: Sequence[str]
    before_file: bool = False
    options_in_file: Sequence[str] = ()
    default: str = ""

    def check(self, name: str, value: Any) -> Any:
        """Only `draw` checks that the file has this option, since the file may change too."""
        value = value.item() if isinstance(value, np.generic) else value
        if not isinstance(value, str | int | float | None):
            raise ValueError(f"{name} must be a name in quotes or a number, not {value!r}.")
        return value

    def read(self, sent: Any) -> Any:
        return self.options_in_file[sent]

    def shown(self) -> dict[str, Any]:
        options = list(self.options_in_file)
        text = self.value if self.value in options else self.default
        index = options.index(text) if text in options else -1
        return {"text": text, "value": self.value, "index": index, "options": options}


class FileChoices(FileChoice):
    """The list's first line says what is chosen. Each of the others adds a name, or removes it."""

    def check(self, name: str, value: Any) -> Any:
        names = [value] if isinstance(value, str) else () if value is None else value
        if not isinstance(names, list | tuple) or not all(isinstance(n, str) for n in names):
            raise ValueError(f"{name} must be a list of names in quotes, not {value!r}.")
        return tuple(names) or None

    def read(self, sent: Any) -> Any:
        toggled = {self._names()[sent - 1]} if sent else set()
        return [name for name in self._names() if name in toggled ^ set(self.value or ())]

    def shown(self) -> dict[str, Any]:
        chosen = self.value or ()
        text = ", ".join(chosen) or self.default
        options = [text, *(f"✓ {name}" if name in chosen else name for name in self._names())]
        return {"text": text, "value": self.value, "index": 0, "options": options}

    def _names(self) -> list[str]:
        return list(dict.fromkeys([*self.options_in_file, *(self.value or ())]))


class FileControls:
    """A demo's file picker, and the controls that describe its file. Most demos have none."""

    def __init__(self, controls: Mapping[str, Control]) -> None:
        self._controls = controls
        self._choices = {name: c for name, c in controls.items() if isinstance(c, FileChoice)}
        pickers = {name: c for name, c in controls.items() if isinstance(c, FilePicker)}
        if len(pickers) > 1:
            raise ValueError(f"A demo can have one file picker, not {len(pickers)}.")
        self._picker = next(iter(pickers.values()), None)
        self.names = [*pickers, *self._picker.settings, *self._choices] if self._picker else []

    @property
    def has_file(self) -> bool:
        return self._picker is not None and self._picker.value is not None

    def values_if_picked(self) -> dict[str, Any]:
        return {name: self._controls[name].value for name in self.names} if self.has_file else {}

    def choices_reset_by(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """New values for the choices whose options are replaced when these values are set."""
        return {
            name: choice.value if choice.before_file and not self.has_file else None
            for name, choice in self._choices.items()
            for source in values.keys() & self._controls.keys() & set(choice.replaced_by)
            if not self._controls[source].is_unchanged_by(values[source])
        }

    def add_to(self, frame: Frame, values: Mapping[str, Any]) -> Frame:
        """The frame with the file's preview and options, and without the file itself."""
        if self._picker is None:
            return frame
        preview = self._picker.preview(**values)
        for name, choice in self._choices.items():
            choice.options_in_file, choice.default = preview.options.get(name, ((), ""))
            frame.controls[name] |= choice.shown()
            if choice.before_file and choice.value is None and not self.has_file:
                frame.controls[name]["hidden_by"] = self.names[0]  # There is nothing to read yet.
        for name in self.names:
            # A link cannot carry the file, so it carries nothing that describes it either.
            private = self.has_file or self._controls[name] is self._picker
            frame.controls[name] |= {"private": private, "setting": name in self._picker.settings}
        replaced = {name: data for name, data in frame.replaced.items() if name not in self.names}
        return replace(
            frame,
            file_words=preview.words,
            file_rows=preview.rows,
            restorable="file" if len(replaced) < len(frame.replaced) else frame.restorable,
            replaced=replaced,
        )


def file_picker(label: str, preview: Callable[..., Preview], settings: Sequence[str]) -> Control:
    """None, or a `File` that was picked or named. A demo has at most one.

    `settings` names the controls that say how to read it, which are shown with it. `preview` is
    called like `draw`, and must not raise. If `draw` raises, the picture is cleared. If the
    error has `problems`, pairs of a message and a control's name, each is shown with its control.
    """
    return FilePicker("file", label, None, settings, preview)


def file_choice(
    label: str, *, replaced_by: Sequence[str], several: bool = False, before_file: bool = False
) -> Control:
    """One of the options in a file's `Preview`, or a tuple of `several`. It is None until chosen.

    `replaced_by` names the controls that bring new options, and so make it None again. With
    `before_file`, a value that was set before any file was picked holds for the first file.
    """
    return (FileChoices if several else FileChoice)("choice", label, None, replaced_by, before_file)
