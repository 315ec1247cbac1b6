"""The committed form of each lesson. nbval runs them; these tests read them."""

import re
import sys

import nbformat
import pytest

from mlreview_helpers import demos, exercises
from tests.course import LESSONS
from tools.lessons import lesson_of


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, 4)


def sources(notebook, kind):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == kind)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def demos_of(path):
    return [name for name, make in demos.catalog().items() if lesson_of(make) == path]


def test_it_was_run_from_top_to_bottom_without_a_complaint(notebook):
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not any(cell.metadata.get("tags") or "NBVAL" in cell.source for cell in code)
    for output in outputs(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"


def test_each_demo_is_stored_as_a_picture_with_alt_text(path, notebook):
    assert "widgets" not in notebook.metadata
    displays = [output for output in outputs(notebook) if "data" in output]
    assert not any("widget" in kind for output in displays for kind in output.data)
    stored = [output for output in displays if output.data["text/plain"].startswith("Demo")]
    assert len(stored) >= len(demos_of(path)) > 0
    for output in stored:
        assert output.data["image/png"]
        assert output.metadata["image/png"]["alt"]


def test_it_shows_all_of_its_demos_and_exercises(path, notebook):
    code = sources(notebook, "code")
    own_demos = demos_of(path)
    own_exercises = [
        name
        for name, exercise in exercises.catalog().items()
        if lesson_of(exercise.reference) == path
    ]
    assert own_demos
    assert len(own_exercises) >= (1 if path.stem.startswith("00") else 3)
    assert own_demos == sorted(own_demos, key=lambda name: code.index(f"demos.{name}("))
    assert [name for name in own_exercises if f"exercises.{name}.check(" not in code] == []


def precise_numbers(notebook):
    """Each number of three or more digits in the prose, and whether a cell shows it."""
    printed = [output.get("text") or output.data["text/plain"] for output in outputs(notebook)]
    shown = " ".join([*printed, sources(notebook, "code")])
    values = [float(number) for number in re.findall(r"\d+\.\d+(?:e-?\d+)?", shown)]
    prose = sources(notebook, "markdown").partition("## Further reading")[0]  # section numbers
    for number in re.findall(r"(?<![\d.])\d+\.\d+", prose):
        if len(number.replace(".", "").lstrip("0")) >= 3:
            rounding = 0.5001 * 10.0 ** -len(number.partition(".")[2])
            yield number, any(abs(value - float(number)) <= rounding for value in values)


def test_every_precise_number_in_the_prose_is_one_that_a_cell_shows():
    is_shown = {
        (path.stem, number): found
        for path in LESSONS
        for number, found in precise_numbers(nbformat.read(path, 4))
    }
    assert is_shown
    assert [where for where, found in is_shown.items() if not found] == []


def test_the_first_cell_says_what_to_install_if_the_package_is_missing(notebook, monkeypatch):
    monkeypatch.setitem(sys.modules, "mlreview_helpers", None)
    first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    with pytest.raises(SystemExit, match=r"mlreview_helpers.*python run\.py.*%pip install"):
        exec(first, {})


def test_the_mathematics_is_written_so_that_github_renders_it(notebook):
    prose = re.sub(r"```.*?```|`[^`]*`", "", sources(notebook, "markdown"), flags=re.DOTALL)
    assert prose.count("$") % 2 == 0
    assert prose.count("<details>") == prose.count("</details>")
    for line in prose.splitlines():
        assert "$$" not in line or line == "$$", line  # In a quote, the > would show.
    for formula in re.findall(r"\$\$(.*?)\$\$|\$([^$]+)\$", prose, flags=re.DOTALL):
        # "<x" would open an HTML tag, and GitHub refuses these macros.
        assert not re.search(r"<[A-Za-z/]|\\operatorname|\\newcommand", "".join(formula)), formula
