"""The `mlreview` command: open the lessons or the lecture view, or write pages to print."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from ._jupyter.copies import update_copies
from .commands.options import add_grading, add_printing
from .notebook_files import NOTEBOOKS, run_in_new_kernel, skip_slow_import
from .setup_check import explained_imports

if TYPE_CHECKING:
    from .course import Course


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line. Options that it does not know go to the server."""
    skip_slow_import()
    parser = _parser()
    options, for_server = parser.parse_known_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A legacy code page cannot print every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if options.command in ("lab", "lecture"):
            _serve(parser, options, for_server)
        else:
            _write_files(parser.parse_args(arguments))
    except ValueError as error:
        raise SystemExit(str(error)) from None


def _write_files(options: argparse.Namespace) -> None:
    with explained_imports():
        if options.command == "grade":
            from .commands.grading import run
        else:
            from .commands.printing import run
    run(options)


def _serve(
    parser: argparse.ArgumentParser, options: argparse.Namespace, for_server: list[str]
) -> None:
    if stray := [word for word in for_server if not word.startswith("-")]:
        parser.error(f"unexpected {stray[0]!r}; quote a name with spaces, and write --option=value")
    if options.no_browser:
        for_server.append("--no-browser")
    if options.port is not None:
        for_server.append(f"--port={options.port}")
    if options.command == "lab":
        _lab(Path(options.folder).expanduser().resolve(), for_server)
    else:
        _lecture(options.demo, for_server)


def server_options() -> argparse.ArgumentParser:
    """A parent parser for each command that starts a server."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=_port, help="the first port to try")
    return parser


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mlreview", description="Review machine learning.")
    commands = parser.add_subparsers(dest="command", required=True)
    server = server_options()
    lab = commands.add_parser("lab", parents=[server], help="open your copy of the lessons")
    about_folder = "gets the latest lessons; one that you edited is kept (default: my-lessons). "
    about_folder += "For a course.toml, it is the folder of that file."
    lab.add_argument("folder", nargs="?", default="my-lessons", help=about_folder)
    lecture = commands.add_parser("lecture", parents=[server], help="show one demo at a time")
    lecture.add_argument(
        "demo",
        nargs="?",
        default="",
        help="a demo, a kind of problem, a notebook, or a course.toml",
    )

    add_printing(commands)
    add_grading(commands)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; give a number up to 65535")
    return int(text)


def _follow_course(file: Path) -> "Course":
    """Check the course, and make it the current one in every kernel that this process starts."""
    with explained_imports():
        from .course import VARIABLE, read

    course = read(file)
    os.environ[VARIABLE] = str(course.path)
    return course


def _lab(folder: Path, for_server: list[str]) -> None:
    from ._jupyter.servers import start_lab

    course = _follow_course(folder) if folder.suffix.lower() == ".toml" else None
    folder = course.path.parent if course else folder
    try:
        update = update_copies(folder)
        if course:
            from .course.notebooks import add_homework_notebooks

            add_homework_notebooks(course)
    except OSError as error:
        reason = "it is a file" if folder.is_file() else error.strerror
        raise SystemExit(
            f"Cannot keep your lessons in {folder} ({reason}), so name a folder that you can "
            "write to, as in: mlreview lab ~/my-lessons"
        ) from None
    print(f"Your lessons are in {folder} ({len(update.added)} newly copied).")
    if update.refreshed:
        print("Updated, since you had not edited them:", *update.refreshed, sep="\n  ")
    if update.kept:
        print("The course has changed these, but you edited your copies, so they were kept:")
        for name, beside in update.kept.items():
            print(f"  {name}: see “{beside}” beside it")
    if version("ipywidgets").startswith("7."):  # The course allows it for Colab's sake.
        print('JupyterLab needs ipywidgets 8 to show the demos. Run: pip install "ipywidgets>=8"')
    sys.stdout.flush()
    start_lab(folder, for_server)


def _lecture(demo: str, for_server: list[str]) -> None:
    with explained_imports():
        from ._jupyter.servers import LectureServer
        from .lecture import START_VARIABLE, TALK_VARIABLE, check_demo_name

    if demo.lower().endswith(".ipynb"):
        talk = Path(demo).expanduser().resolve()
        run_in_new_kernel(talk)  # A cell should fail now, and not in front of the class.
        os.environ[TALK_VARIABLE] = str(talk)
    elif demo.lower().endswith(".toml"):
        for lesson in _follow_course(Path(demo)).lessons:
            if lesson.notebook:
                run_in_new_kernel(lesson.notebook)
    elif demo:
        check_demo_name(demo)
        os.environ[START_VARIABLE] = demo
    notebook = str(NOTEBOOKS / "lecture.ipynb")
    LectureServer.launch_instance([notebook, "--Voila.ip=127.0.0.1", "--token", *for_server])
