"""The command `python run.py site`."""

import argparse
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from mlreview_helpers.cli import server_options

from .build import build
from .parts import HERE


class Files(SimpleHTTPRequestHandler):
    # Windows may have wrong types for these in its registry.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".js": "text/javascript",
        ".webp": "image/webp",
    }

    def log_message(self, *_: object) -> None:  # type: ignore[override]
        pass


class Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # On Windows this option would let a second server bind a port that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def serve(folder: Path, first_port: int, open_browser: bool) -> None:
    for port in range(first_port, min(first_port + 50, 65536)):
        with suppress(OSError):
            server = Server(("127.0.0.1", port), partial(Files, directory=str(folder)))
            break
    else:
        raise ValueError(f"No port from {first_port} on is free. Name another with --port.")
    address = f"http://127.0.0.1:{server.server_port}/"
    print(f"Serving it on this computer at {address} (stop with Ctrl+C).", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(
        "python run.py site", description="Build a static website.", parents=[server_options()]
    )
    parser.set_defaults(port=8000)
    parser.add_argument(
        "notebooks",
        nargs="*",
        type=Path,
        help="notebooks, or a course.toml (default: our whole course)",
    )
    parser.add_argument("--out", type=Path, default=HERE.parent / "site", help="default: site/")
    parser.add_argument("--build-only", action="store_true", help="do not serve it")
    options = parser.parse_intermixed_args()
    out = options.out.expanduser().resolve()
    try:
        build([path.expanduser() for path in options.notebooks], out)
        print(f"The website is in {out}", flush=True)
        if not options.build_only:
            serve(out, options.port, not options.no_browser)
    except (ValueError, OSError) as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
