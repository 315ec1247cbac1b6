"""Serve a built site as a plain host would."""

import gzip
import io
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from website.__main__ import Files

from .waiting import TIMEOUT

_COMPRESSED_TYPES = (".html", ".js", ".css", ".json", ".wasm")
_PIECE = 16_000  # bytes


class Host(ThreadingHTTPServer):
    """It sets no special header. `sent` lists each file with its size."""

    sent: list[tuple[str, int]]
    refuses: str | None = None  # An address that contains this text is answered with 404.
    compresses = False  # whether it sends text and WebAssembly with gzip
    bits_per_second: float | None = None  # for all connections together
    request_queue_size = 64  # With a full queue, a browser tries again only after a second.
    _line = threading.Lock()
    _free_at = 0.0

    def wait_to_send(self, size: int) -> None:
        if self.bits_per_second:
            with self._line:
                # A sleep may last a little too long, which the next one makes up for.
                start = max(self._free_at, time.monotonic() - 0.01)
                self._free_at = sent_at = start + 8 * size / self.bits_per_second
            time.sleep(max(0, sent_at - time.monotonic()))

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, *_: Any) -> None:
        """A page that is closed drops its connections."""


class _CountedFiles(Files):
    server: Host

    def send_head(self) -> Any:
        if self.server.refuses and self.server.refuses in self.path:
            return self.send_error(404)
        file = Path(self.translate_path(self.path))
        if not (self.server.compresses and file.suffix in _COMPRESSED_TYPES and file.is_file()):
            return super().send_head()
        data = _gzipped(file)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return io.BytesIO(data)

    def copyfile(self, source: Any, output: Any) -> None:
        data = source.read()
        self.server.sent.append((self.path, len(data)))
        step = _PIECE if self.server.bits_per_second else len(data) + 1
        for start in range(0, len(data), step):
            piece = data[start : start + step]
            self.server.wait_to_send(len(piece))
            output.write(piece)


@cache
def _gzipped(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


def compress_ahead(folder: Path) -> None:
    """So that no timed visit waits for it."""
    for file in folder.rglob("*"):
        if file.suffix in _COMPRESSED_TYPES:
            _gzipped(file)


@contextmanager
def host(folder: Path) -> Iterator[Host]:
    with Host(("127.0.0.1", 0), partial(_CountedFiles, directory=str(folder))) as server:
        server.sent = []
        serve = partial(server.serve_forever, poll_interval=0.05)  # so that it stops promptly
        threading.Thread(target=serve, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def wait_for_python(page: Page) -> None:
    page.locator("[data-python-state=ready]").wait_for(state="attached", timeout=TIMEOUT * 1000)
