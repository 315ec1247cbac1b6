"""Keep a student's copies of the notebooks up to date, and never replace one that has their work.

A copy is unedited if its cells have the text that they were copied with, and no demo in it was
saved with changed settings. Opening, running and saving it are not edits.
"""

import json
import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .course import course_files
from .earlier import NOTEBOOK_TEXTS, digest
from .saved_settings import has_changed_settings

RECORD = ".mlreview-copies.json"  # {"version": 1, "copied": {NAME: its two digests}}
VERSION = 1


@dataclass
class Update:
    """File names, by what was done. `kept` gives the name of the new version beside each."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    kept: dict[str, str] = field(default_factory=dict)


def update_copies(folder: Path) -> Update:
    folder.mkdir(parents=True, exist_ok=True)
    update = Update()
    # This also finds out now, and not after an hour's work, if nothing can be saved here.
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as staging:
        copies = _Copies(folder, Path(staging))
        for lesson in course_files():
            _update_copy(copies, lesson, update)
        copies.write_record()
    return update


def _update_copy(copies: "_Copies", lesson: Path, update: Update) -> None:
    name, latest = lesson.name, _digests(lesson)
    if not copies.has(name):
        copies.put(lesson, name)
        update.added.append(name)
        return
    present = _digests(copies.folder / name)
    if present == latest or (present.text == latest.text and copies.copied.get(name) == latest):
        copies.copied[name] = latest
    elif copies.is_unedited(name, latest):
        copies.put(lesson, name)
        update.refreshed.append(name)
    elif latest.text not in (present.text, *copies.origins(name)[-1:]):
        beside = f"{lesson.stem} (new version).ipynb"
        # Each version is put there once, so that it stays away if the student deletes it.
        is_new = copies.copied.get(beside) != latest
        if is_new and (not copies.has(beside) or copies.is_unedited(beside, latest)):
            copies.put(lesson, beside)
        if copies.has(beside):
            update.kept[name] = beside


class _Digests(NamedTuple):
    text: str  # of the cells, without their outputs
    file: str  # which changes also when only a stored figure is corrected


class _Copies:
    """A student's folder, and the record of what was copied into it."""

    def __init__(self, folder: Path, staging: Path) -> None:
        self.folder, self._staging = folder, staging
        self.copied: dict[str, _Digests] = {}
        # Without a record, fewer copies are known to be unedited, and so fewer are replaced.
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            record = json.loads((folder / RECORD).read_bytes())
            if record["version"] == VERSION:
                self.copied = {name: _Digests(*record["copied"][name]) for name in record["copied"]}

    def has(self, name: str) -> bool:
        return os.path.lexists(self.folder / name)

    def origins(self, name: str) -> list[str]:
        """The digests of the texts that this copy may have started with, oldest first."""
        recorded = [self.copied[name].text] if name in self.copied else []
        return [*NOTEBOOK_TEXTS.get(name, ()), *recorded]

    def is_unedited(self, name: str, latest: _Digests) -> bool:
        path = self.folder / name
        return (
            _digests(path).text in (*self.origins(name), latest.text)
            and not any(map(has_changed_settings, _cells(path.read_bytes())))
            and not path.is_symlink()
        )

    def put(self, lesson: Path, name: str) -> None:
        self._write(name, lesson.read_bytes())
        self.copied[name] = _digests(lesson)

    def write_record(self) -> None:
        self._write(RECORD, json.dumps({"version": VERSION, "copied": self.copied}).encode())

    def _write(self, name: str, contents: bytes) -> None:
        # A file that is cut short must not pass for the student's own next time.
        draft = self._staging / name
        draft.write_bytes(contents)
        draft.replace(self.folder / name)


def _digests(path: Path) -> _Digests:
    """A file that is not a notebook matches no version, and so is never replaced."""
    try:
        contents = path.read_bytes()
        texts = [[cell["cell_type"], "".join(cell["source"]).strip()] for cell in _cells(contents)]
    except (OSError, ValueError, LookupError, TypeError):
        return _Digests("", "")
    return _Digests(digest(json.dumps(texts).encode()), digest(contents))


def _cells(notebook: bytes) -> list[Any]:
    """Without the empty ones, such as Shift+Enter adds at the end."""
    return [cell for cell in json.loads(notebook)["cells"] if "".join(cell["source"]).strip()]
