"""Start the course's servers on loopback and drive them in Chromium.

The browser tests, the benchmarks and the README's pictures all use this.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from mlreview_helpers._problems.progress.folder import FOLDER_VARIABLE

from .waiting import TIMEOUT, wait_until

MLREVIEW = (sys.executable, "-m", "mlreview_helpers")
NO_CHROMIUM = "Chromium is not on PATH. Install it, or name it in MLREVIEW_CHROMIUM."
_SETTLE = """async (demo, seconds) => {
    await new Promise((resolve, reject) => {
        const check = () => {
            if ('waiting' in demo.dataset) return;
            observer.disconnect();
            resolve();
        };
        const observer = new MutationObserver(check);
        observer.observe(demo, {attributeFilter: ['data-waiting']});
        setTimeout(reject, 1000 * seconds, new Error('Python did not answer the demo.'));
        check();
    });
    await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
}"""


def find_chromium() -> str | None:
    names = (os.environ.get("MLREVIEW_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*options: str) -> Iterator[Browser]:
    path = find_chromium()
    if path is None:
        raise SystemExit(NO_CHROMIUM)
    with sync_playwright() as playwright:
        arguments = ["--disable-quic", *options]
        with playwright.chromium.launch(executable_path=path, args=arguments) as browser:
            yield browser


@dataclass
class Server:
    url: str  # as printed for the user
    origin: str
    token: str
    process: psutil.Process

    def address(self, path: str) -> str:
        return f"{self.origin}/{path}{'&' if '?' in path else '?'}token={self.token}"


@contextmanager
def serve(
    *arguments: str,
    command: Sequence[str] = MLREVIEW,
    port: int | None = None,
    cwd: Path | None = None,
    theme: str = "JupyterLab Light",
    variables: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    """Run `mlreview ARGUMENTS`, apart from the user's own Jupyter settings and progress."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        log = home / "log"
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(home / name) for name in (*folders, FOLDER_VARIABLE)}
        environment |= variables or {}
        settings = home / "JUPYTER_CONFIG_DIR" / "lab" / "user-settings" / "@jupyterlab"
        _write_setting(settings / "apputils-extension" / "themes", theme=theme)
        # Otherwise cells that are out of view are not in the page.
        _write_setting(settings / "notebook-extension" / "tracker", windowingMode="none")
        options = ["--no-browser", f"--port={port or free_port()}"]
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*command, *arguments, *options],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=environment,
                cwd=cwd,
            )
        try:
            yield _wait_for_address(process, log)
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


def open_notebook(page: Page, server: Server, name: str) -> None:
    load_lab(page, server.address(f"lab/tree/{name}?reset"))
    wait_for_kernel(page)


def load_lab(page: Page, address: str) -> None:
    page.set_default_timeout(TIMEOUT * 1000)
    page.add_locator_handler(page.locator(".jp-Dialog"), _dismiss)
    page.goto(address)


def wait_for_kernel(page: Page) -> None:
    page.locator(".jp-Notebook .jp-Cell").first.wait_for()
    # The toolbar's indicator says "idle" before there is a kernel, when Run All does nothing.
    page.locator("#jp-main-statusbar").get_by_text(re.compile(r"Python.* \| Idle")).wait_for()


def write_notebook(path: Path, *cells: str, kernel: str = "python3") -> None:
    spec = {"name": kernel, "display_name": "Python 3", "language": "python"}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": spec}), path)


def choose_in_menu(page: Page, menu: str, command: str) -> None:
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(f".lm-Menu [data-command='{command}']").click()


def start_all_cells(page: Page) -> None:
    choose_in_menu(page, "Run", "runmenu:run-all")


def run_all_cells(page: Page) -> None:
    # A committed notebook already shows execution counts, so clear them to see them come back.
    choose_in_menu(page, "Edit", "editmenu:clear-all")
    start_all_cells(page)
    page.wait_for_function(
        """() => [...document.querySelectorAll('.jp-CodeCell .jp-InputArea-prompt')]
                 .every(prompt => /\\d/.test(prompt.textContent))"""
    )


def control(demo: Locator, label: str) -> Locator:
    """The labelled slider, list, switch or text box."""
    return demo.get_by_label(label, exact=True)


def type_number(demo: Locator, label: str, text: str) -> None:
    box = control(demo, f"{label}, as a number")
    box.fill(text)
    box.press("Enter")
    settle(demo)


def centre(element: Locator) -> tuple[float, float]:
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold_at_the_end(slider: Locator) -> None:
    """Drag a slider to its high end, and keep the mouse button down."""
    x, y = centre(slider)
    slider.page.mouse.move(x, y)
    slider.page.mouse.down()
    slider.page.mouse.move(x + 400, y, steps=60)


def drag(demo: Locator, start: tuple[float, float], right: float, down: float) -> None:
    mouse = demo.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(start[0] + right, start[1] + down, steps=8)
    mouse.up()
    settle(demo)


def settle(demo: Locator) -> None:
    """Wait until Python has answered every move, and the picture is on screen."""
    demo.filter(has=demo.page.locator(".mlr-area")).evaluate(_SETTLE, TIMEOUT)


def readout(demo: Locator, name: str) -> Locator:
    return demo.locator("dt").get_by_text(name, exact=True).locator("xpath=../dd")


def printed_pages(page: Page, paper: str = "A4") -> int:
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def _dismiss(dialog: Locator) -> None:
    """On an overloaded machine JupyterLab may raise a dialog of its own, which blocks the menus."""
    warnings.warn(f"Dismissed a JupyterLab dialog: {dialog.inner_text()}", stacklevel=1)
    dialog.locator(".jp-Dialog-footer button").first.click()


def _write_setting(path: Path, **values: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".jupyterlab-settings").write_text(json.dumps(values), encoding="utf-8")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _wait_for_address(process: subprocess.Popen[bytes], log: Path) -> Server:
    def started() -> Server | None:
        printed = log.read_text(encoding="utf-8", errors="replace")
        if process.poll() is not None:
            raise RuntimeError(f"The server did not start:\n{printed}")
        found = re.search(r"(http://127\.0\.0\.1:(\d+))\S*token=(\w+)\S*", printed)
        if found and is_listening(int(found[2])):
            return Server(found[0], found[1], found[3], psutil.Process(process.pid))
        return None

    return wait_until(started, "the server to start")
