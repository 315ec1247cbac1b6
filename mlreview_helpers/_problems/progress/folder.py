"""In Jupyter, the record is a folder with a file for each entry."""

import os
import tempfile
import threading
from functools import cache
from pathlib import Path

import platformdirs

FOLDER_VARIABLE = "MLREVIEW_PROGRESS"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.location = f"the folder {path}"
        self.write_error = ""
        self._unsaved: dict[str, bytes] = {}
        self._lock = threading.Lock()  # A cell and a view can write at once.

    def read(self, prefix: str = "") -> dict[str, bytes]:
        """A prefix such as "code/" names a folder inside."""
        inner, slash, start = prefix.rpartition("/")
        try:
            files = list((self.path / inner).glob(f"{start}*.json"))
        except OSError:
            files = []  # A write then fails too, and says why.
        return {inner + slash + file.stem: _contents(file) for file in files} | self._unsaved

    def write(self, name: str, text: str, is_copy: bool = False) -> None:
        """What the disk refuses is kept in memory, and tried again at the next write."""
        with self._lock:
            self._unsaved[name] = text.encode()
            try:
                for waiting in list(self._unsaved):
                    self._replace(self.path / f"{waiting}.json", self._unsaved[waiting], is_copy)
                    del self._unsaved[waiting]
                self.write_error = ""
            except OSError as error:
                self.write_error = (
                    f"Your record cannot be saved in {self.path} ({error.strerror}). It is kept "
                    "until the kernel stops, so export it before then: run practice.progress() "
                    "in this notebook."
                )

    def _replace(self, file: Path, data: bytes, is_copy: bool) -> None:
        """A write that is cut short leaves the old file whole."""
        file.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(suffix=".draft", dir=self.path)
        try:
            with os.fdopen(handle, "wb") as output:
                output.write(data)
                output.flush()
                # Waiting for the disk would make a large import ten times slower.
                if not is_copy or file.exists():
                    os.fsync(handle)
            Path(draft).replace(file)
        finally:
            Path(draft).unlink(missing_ok=True)


_folder_at = cache(Folder)  # All views share it, so that each knows what could not be saved.


def students_folder() -> Folder:
    usual = platformdirs.user_data_path("mlreview", appauthor=False) / "progress"
    return _folder_at(Path(os.environ.get(FOLDER_VARIABLE) or usual).expanduser())


def _contents(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""  # It is reported as damaged, and left alone.
