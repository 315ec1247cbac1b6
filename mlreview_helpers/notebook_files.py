"""Find, read and run notebooks, for the students' copies, the lecture, printing and the website.

Jupyter's libraries are slow to import, so each function imports those that it needs.
"""

import re
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import chdir, contextmanager
from html import unescape
from pathlib import Path
from typing import Any

from .lessons import all_lessons

_PACKAGE = Path(__file__).resolve().parent
# A wheel has the notebooks inside the package, a checkout beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"


def skip_slow_import() -> None:
    """Call this first in a process that is the course's own, and not in a student's kernel.

    jsonschema would spend two seconds on this optional module, for a format that no notebook has.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def lesson_files() -> list[Path]:
    """The notebook of each lesson that has one, in the order of the course."""
    paths = [NOTEBOOKS / f"{lesson.stem}.ipynb" for lesson in all_lessons()]
    return [path for path in paths if path.exists()]


def course_files() -> list[Path]:
    """What a student gets: the lessons, and then the notebooks for practice and looking up."""
    others = [path for path in sorted(NOTEBOOKS.glob("[0-9a-z]*.ipynb")) if path.stem != "lecture"]
    return list(dict.fromkeys(lesson_files() + others))


def read_notebook(path: Path) -> Any:
    """The notebook as nbformat gives it. A file that cannot be read raises ValueError."""
    import nbformat

    try:
        return nbformat.read(path, as_version=4)
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, AttributeError, LookupError, TypeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a Jupyter notebook.") from None


def title_of(path: Path) -> str:
    return title_in(_markdown(path), path)


def title_in(markdown: str, path: Path) -> str:
    """The notebook's first top-level heading, or else its file name."""
    heading = re.search(r"^# +(.+)", markdown, re.MULTILINE)
    return plain_title(heading[1]) if heading else path.stem


def plain_title(markdown: str) -> str:
    """A heading where only text can stand, as in a list. "$\\lambda$" becomes "λ"."""

    def symbols(formula: re.Match[str]) -> str:
        from latex2mathml.converter import convert

        try:
            mathml = convert(formula[1])
        except Exception:  # Its errors have no common class.
            return formula[1]
        return re.sub(r"(?<=\S)([=<>≤≥≈])(?=\S)", r" \1 ", unescape(re.sub("<.*?>", "", mathml)))

    text = re.sub(r"</?[a-zA-Z][^<>$]*>", "", re.sub(r"!?\[(.*?)\]\(.*?\)", r"\1", markdown))
    text = re.sub(r"\$+(?=\S)([^$]+)(?<=\S)\$+", symbols, text)
    return " ".join(unescape(re.sub(r"[*`\\]", "", text)).split())


def lesson_summaries(paths: Collection[Path] = ()) -> Iterator[str]:
    """The Markdown of the section "Summary" of these notebooks, or of all lessons, under titles."""
    # It ends at the next heading of its level or above. A comment in a block of code is none.
    section = r"^(#+) +[\d. ]*\**Summary[*: ]*\n((?:^```.*?^```|.)*?)(?=^(?!\1#)#+ |\Z)"
    for path in paths or lesson_files():
        text = _markdown(path)
        if found := re.search(section, text, re.S | re.M | re.I):
            yield f"## {title_in(text, path)}\n\n{found[2].strip()}"


def run_in_new_kernel(path: Path, setup: str = "") -> Any:
    """The notebook with fresh outputs. `setup` is code to run before its cells."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
    from nbformat.v4 import new_code_cell

    notebook = read_notebook(path)
    notebook.cells.insert(0, new_code_cell(setup))
    started = []  # The setup cell is number 0, so the notebook's own count from 1.
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=300,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
        on_cell_execute=lambda cell, cell_index: started.append(cell_name(path, cell, cell_index)),
    )
    try:
        client.execute(stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        raise ValueError(f"{started[-1]} failed. {error.ename}: {error.evalue}") from None
    except (CellTimeoutError, DeadKernelError):
        cause = "It stopped Python, or ran for over five minutes."
        raise ValueError(f"{started[-1]} failed. {cause}") from None
    del notebook.cells[0]
    return notebook


def run_in_this_kernel(path: Path) -> list[tuple[Any, list[Any]]]:
    """Run the notebook, and give each cell with the outputs that it displayed."""
    from IPython.core.getipython import get_ipython
    from IPython.utils.capture import capture_output

    shell: Any = get_ipython()
    ran = []
    cells = read_notebook(path).cells
    with chdir(path.parent), _own_variables(shell):
        for number, cell in enumerate(cells, start=1):
            with capture_output() as captured:
                # Or `run_cell` may put its own hook back, and a cell's last value is lost.
                own_hook, shell.display_trap.hook = shell.display_trap.hook, sys.displayhook
                result = shell.run_cell(cell.source if cell.cell_type == "code" else "")
                shell.display_trap.hook = own_hook
            error = result.error_before_exec or result.error_in_exec
            if error and "raises-exception" not in cell.metadata.get("tags", []):
                name = cell_name(path, cell, number)
                raise ValueError(f"{name} failed. {type(error).__name__}: {error}")
            ran.append((cell, captured.outputs))
    return ran


def cell_name(path: Path, cell: Any, number: int) -> str:
    """How a message names a cell."""
    first_line = cell.source.strip().partition("\n")[0][:60]
    return f"{path.name}, cell {number} (“{first_line}”)"


@contextmanager
def _own_variables(shell: Any) -> Iterator[None]:
    """Or one notebook could change what the demos of another draw."""
    before = shell.user_module, shell.user_ns
    shell.user_module, shell.user_ns = shell.prepare_user_module()
    shell.init_sys_modules()
    shell.init_user_ns()
    try:
        yield
    finally:
        shell.user_module, shell.user_ns = before
        shell.init_sys_modules()


def _markdown(path: Path) -> str:
    cells = read_notebook(path).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
