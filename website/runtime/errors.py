"""What a cell shows when it fails."""

import io
from pathlib import Path
from traceback import StackSummary, TracebackException
from typing import NoReturn

_NO_LIBRARY = "The browser's Python has only NumPy and this course. Jupyter has the rest."
_NO_MAGIC = "A line that starts with % or ! works only in Jupyter."
_NO_INPUT = (
    "input() cannot ask for text on the website. Put the value in the code instead, "
    'as in name = "Ada".'
)


class Failure(str):
    """The traceback of a cell that raised."""


class NoKeyboard(io.TextIOBase):
    """A worker cannot wait for the page, so there is no standard input."""

    def readline(self, size: int | None = -1, /) -> NoReturn:  # type: ignore[override]
        raise RuntimeError(_NO_INPUT)

    read = readline


def failure(error: BaseException) -> Failure:
    """Without the frames of the code that runs cells."""
    if isinstance(error, ModuleNotFoundError):
        error.add_note(_NO_LIBRARY)
    if isinstance(error, SyntaxError) and (error.text or "").lstrip().startswith(("%", "!")):
        error.add_note(_NO_MAGIC)
    report = TracebackException.from_exception(error)
    _drop_own_frames(report)
    if isinstance(error, SyntaxError) and not any(
        frame.filename.startswith("<cell") for frame in report.stack
    ):
        report.stack = StackSummary()  # Those of the parser.
    return Failure("".join(report.format()))


def _drop_own_frames(report: TracebackException) -> None:
    ours = Path(__file__).parent
    frames = [frame for frame in report.stack if Path(frame.filename).parent != ours]
    report.stack = StackSummary.from_list(frames)
    for earlier in (report.__cause__, report.__context__):
        if earlier:
            _drop_own_frames(earlier)
