"""Leave a demo's latest frame where the Jupyter server finds it when it saves the notebook.

The server names a private folder of its own in the environment. `_serving/stills.py` reads it.
"""

import os
import pickle
import threading
from contextlib import suppress
from pathlib import Path

from ..model.frame import Frame

FOLDER_VARIABLE = "MLREVIEW_FRAMES"
_DELAY = 0.15  # seconds: soon enough for a hand that goes to Ctrl+S, and seldom during a drag
_RETRIES = 10


class Note:
    def __init__(self, model_id: str) -> None:
        folder = os.environ.get(FOLDER_VARIABLE)
        self._file = Path(folder, model_id) if folder else None
        self._waiting: Frame | str | None = None
        self._lock = threading.Lock()

    def keep(self, frame: Frame | str) -> None:
        """A widget with no picture leaves any text, to show that it is alive."""
        with self._lock:
            if self._file and self._waiting is None:
                threading.Timer(_DELAY, self._write).start()
            self._waiting = frame

    def discard(self) -> None:
        with self._lock:
            if self._file:
                # On Windows the server may have it open. It then goes with the server's folder.
                with suppress(PermissionError):
                    self._file.unlink(missing_ok=True)
            self._file = None

    def _write(self, retries: int = _RETRIES) -> None:
        with self._lock:
            try:
                if self._file:
                    draft = self._file.with_suffix(".draft")
                    draft.write_bytes(pickle.dumps((os.getpid(), self._waiting)))
                    draft.replace(self._file)
            except FileNotFoundError:
                pass  # The server has gone with its folder, so nobody is left to read the note.
            except PermissionError:
                # Windows cannot replace a file while the server is reading it.
                if retries:
                    threading.Timer(_DELAY, self._write, [retries - 1]).start()
                    return
            self._waiting = None
