"""The `mlreview` command: open the lessons or the lecture view, or write pages to print."""

import argparse
import io
import os
import random
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from ._jupyter.copies import update_copies
from .notebook_files import NOTEBOOKS, lesson_summaries, run_in_new_kernel
from .setup_check import explained_imports


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line. Options that it does not know go to the server."""
    parser = _parser()
    options, for_server = parser.parse_known_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A legacy code page cannot print every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    if options.command in ("worksheet", "formulas"):
        return _write_pages(parser.parse_args(arguments))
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
    about_folder = "gets the latest lessons; one that you edited is kept (default: my-lessons)"
    lab.add_argument("folder", nargs="?", default="my-lessons", help=about_folder)
    lecture = commands.add_parser("lecture", parents=[server], help="show one demo at a time")
    lecture.add_argument("demo", nargs="?", default="", help="a demo, or a notebook of your own")

    printed = argparse.ArgumentParser(add_help=False)
    printed.add_argument(
        "--out", type=Path, default="to-print", help="no file is overwritten (default: to-print)"
    )
    about_topics = 'lessons or words, as 3 5-7 "gradient descent" (default: %s)'
    formulas = commands.add_parser(
        "formulas", parents=[printed], help="write the formula sheet, to print"
    )
    formulas.add_argument(
        "--topics", nargs="+", default=[], help=about_topics % "those of your exam, or all"
    )
    sheet = commands.add_parser(
        "worksheet", parents=[printed], help="write practice problems and their key, to print"
    )
    sheet.add_argument("--topics", nargs="+", default=[], help=about_topics % "all")
    sheet.add_argument("--length", type=int, default=8, help="how many problems (default: 8)")
    sheet.add_argument("--versions", type=int, default=1, help="each has its own numbers")
    sheet.add_argument("--seed", type=int, help="the same seed gives the same sheets again")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; give a number up to 65535")
    return int(text)


def _write_pages(options: argparse.Namespace) -> None:
    with explained_imports():
        from ._problems.printing.files import write_new
        from ._problems.printing.formula_sheet import formula_sheet
        from ._problems.printing.worksheets import NOTICE, worksheets
        from .practice import CATALOG

    try:
        if options.command == "formulas":
            stems, notice = _lessons_of_sheet(options.topics)
            pages = formula_sheet(lesson_summaries(stems))
        else:
            seed = random.randrange(1000, 10_000) if options.seed is None else options.seed
            pages = worksheets(CATALOG, options.topics, options.length, options.versions, seed)
            notice = f"--seed {seed} gives these again. {NOTICE}\n"
        written = write_new(options.out.expanduser().resolve(), pages)
    except ValueError as error:
        raise SystemExit(str(error)) from None
    print(f"{notice}Open in a browser, and print:", *written, sep="\n  ")


def _lessons_of_sheet(topics: list[str]) -> tuple[list[str], str]:
    """The stems of the formula sheet's lessons, and a line that names them. No stems means all."""
    from ._problems.my_exam import stored_exam
    from ._problems.progress.folder import students_folder
    from ._problems.progress.history import History
    from ._problems.topics import in_words, ranges
    from .practice import CATALOG

    lessons, why = CATALOG.lessons_of(topics), ""
    if not lessons and (exam := stored_exam(History(students_folder()), CATALOG)):
        lessons = exam.lessons
        why = f", as your exam does. For all lessons, add --topics {ranges(CATALOG.examinable)}"
    if len(lessons) in (0, len(CATALOG.examinable)):
        return [], ""
    return [lesson.stem for lesson in lessons], f"The sheet covers {in_words(lessons)}{why}.\n"


def _lab(folder: Path, for_server: list[str]) -> None:
    from ._jupyter.servers import start_lab

    try:
        update = update_copies(folder)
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

    try:
        if demo.lower().endswith(".ipynb"):
            talk = Path(demo).expanduser().resolve()
            run_in_new_kernel(talk)  # A cell should fail now, and not in front of the class.
            os.environ[TALK_VARIABLE] = str(talk)
        elif demo:
            check_demo_name(demo)
            os.environ[START_VARIABLE] = demo
    except ValueError as error:
        raise SystemExit(str(error)) from None
    notebook = str(NOTEBOOKS / "lecture.ipynb")
    LectureServer.launch_instance([notebook, "--Voila.ip=127.0.0.1", "--token", *for_server])
