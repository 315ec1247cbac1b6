"""A control that holds a file of the user's, and choices whose options come from that file."""

import base64
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from .controls import Control

MOST_BYTES = 25_000_000


@dataclass(frozen=True, eq=False)
class File:
    """`size` is that of the whole file. `data` is shorter if it was too large, or was cut off."""

    name: str
    data: bytes = field(repr=False)
    size: int

    def read(self) -> bytes:
        if self.size > MOST_BYTES:
            raise ValueError(
                f"The file has {self.size:,} bytes, and the limit is {MOST_BYTES // 10**6} MB. "
                "Keep fewer rows or columns."
            )
        if len(self.data) != self.size:
            raise ValueError("The file did not arrive whole. Pick it again.")
        return self.data


@dataclass(frozen=True)
class Preview:
    """What is shown of a file: words, and a few rows of which the first is the heading.

    `options` gives each `file_choice` its options, and the one in use if its value is not one.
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
        if not isinstance(value, str | os.PathLike):
            raise ValueError(
                f"{name} must be a file's name in quotes, not a {type(value).__name__}."
            )
        path = Path(value).expanduser()
        if not path.is_file():
            raise ValueError(
                f"There is no file {str(path)!r}. Names are looked up in {Path.cwd()}."
            )
        size = path.stat().st_size
        return File(path.name, path.read_bytes() if size <= MOST_BYTES else b"", size)

    def read(self, sent: Any) -> Any:
        # Text would be taken for a path, and a link must not open the files of whoever follows it.
        raise ValueError("A file can only be picked.")

    def from_link(self, value: Any) -> Any:
        return self.read(value)

    def receive(self, piece: Mapping[str, Any]) -> File | None:
        """Take a piece from the page. The last one gives the file."""
        if piece["at"] == 0:
            self._arrived.clear()
        if piece["at"] == len(self._arrived) <= MOST_BYTES:
            self._arrived += base64.b64decode(piece["data"])
        if not piece["last"]:
            return None
        data, self._arrived = bytes(self._arrived), bytearray()
        return File(piece["file"], data, piece["size"])

    def keeps_its_subject(self, value: Any) -> bool:
        """A file that was mended and picked again still has the columns that were chosen."""
        name = value.name if isinstance(value, File) else Path(str(value)).name
        return self.value is not None and name == self.value.name

    def shown(self) -> dict[str, Any]:
        return {"text": self.value.name if self.value else "", "value": None, "most": MOST_BYTES}


@dataclass(eq=False)
class FileChoice(Control):
    replaced_by: Sequence[str]
    before_file: bool = False
    offered: Sequence[str] = ()
    usual: str = ""

    def check(self, name: str, value: Any) -> Any:
        """Whether the file has it is for `draw` to say, since the file may change with it."""
        value = value.item() if isinstance(value, np.generic) else value
        if not isinstance(value, str | int | float | None):
            raise ValueError(f"{name} must be a name in quotes or a number, not {value!r}.")
        return value

    def read(self, sent: Any) -> Any:
        return self.offered[sent]

    def shown(self) -> dict[str, Any]:
        options = list(self.offered)
        text = self.value if self.value in options else self.usual
        place = options.index(text) if text in options else -1
        return {"text": text, "value": self.value, "place": place, "options": options}


class FileChoices(FileChoice):
    """The list's first line says what is chosen. Each of the others adds a name, or removes it."""

    def check(self, name: str, value: Any) -> Any:
        names = [value] if isinstance(value, str) else () if value is None else value
        if not isinstance(names, list | tuple) or not all(isinstance(one, str) for one in names):
            raise ValueError(f"{name} must be a list of names in quotes, not {value!r}.")
        return tuple(names) or None

    def read(self, sent: Any) -> Any:
        turned = {self._names()[sent - 1]} if sent else set()
        return [name for name in self._names() if name in turned ^ set(self.value or ())]

    def shown(self) -> dict[str, Any]:
        chosen = self.value or ()
        text = ", ".join(chosen) or self.usual
        options = [text, *(f"✓ {name}" if name in chosen else name for name in self._names())]
        return {"text": text, "value": self.value, "place": 0, "options": options}

    def _names(self) -> list[str]:
        return list(dict.fromkeys([*self.offered, *(self.value or ())]))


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
