"""The committed form of each lesson. nbval runs them; these tests read them."""

import re
import sys

import nbformat
import pytest

from mlreview_helpers.lessons import all_lessons
from tests.course import LESSONS, notebook_path
from tests.lesson_folders import each_lesson


@pytest.fixture(scope="module", params=each_lesson())
def lesson(request):
    return request.param


@pytest.fixture(scope="module")
def notebook(lesson):
    return nbformat.read(notebook_path(lesson), 4)


def sources(notebook, kind):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == kind)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_each_notebook_has_a_package_and_each_package_a_notebook():
    assert [notebook_path(lesson) for lesson in all_lessons()] == LESSONS


def test_it_was_run_from_top_to_bottom_without_a_complaint(notebook):
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    # Any other tag, such as nbval's, could excuse a cell from being checked.
    assert {tag for cell in code for tag in cell.metadata.get("tags", [])} <= {"jupyter-only"}
    assert not any("NBVAL" in cell.source for cell in code)
    for output in outputs(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"


def test_each_demo_is_stored_as_a_picture_with_alt_text(lesson, notebook):
    assert "widgets" not in notebook.metadata
    displays = [output for output in outputs(notebook) if "data" in output]
    assert not any("widget" in kind for output in displays for kind in output.data)
    stored = [output for output in displays if output.data["text/plain"].startswith("Demo")]
    assert len(stored) >= len(lesson.demos) > 0
    for output in stored:
        assert output.data["image/png"]
        assert output.metadata["image/png"]["alt"]


def test_it_shows_all_of_its_demos_and_exercises(lesson, notebook):
    code = sources(notebook, "code")
    own_demos = list(lesson.demos)
    assert own_demos
    assert len(lesson.exercises) >= (1 if lesson.number == 0 else 3)
    assert own_demos == sorted(own_demos, key=lambda name: code.index(f"demos.{name}("))
    assert [name for name in lesson.exercises if f"exercises.{name}.check(" not in code] == []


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


def test_every_precise_number_in_the_prose_is_one_that_a_cell_shows(notebook):
    assert [number for number, is_shown in precise_numbers(notebook) if not is_shown] == []


def test_a_precise_number_that_no_cell_shows_is_found():
    prose = nbformat.v4.new_markdown_cell("It is 0.5, 0.667 or 0.668.")
    notebook = nbformat.v4.new_notebook(cells=[prose, nbformat.v4.new_code_cell("p = 0.66667")])
    assert dict(precise_numbers(notebook)) == {"0.667": True, "0.668": False}


def test_the_first_cell_says_what_to_install_if_the_package_is_missing(notebook, monkeypatch):
    monkeypatch.setitem(sys.modules, "mlreview_helpers", None)
    first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    with pytest.raises(SystemExit, match=r"mlreview_helpers.*python run\.py.*%pip install"):
        exec(first, {})


def test_the_first_cell_is_collapsed_and_a_note_says_to_run_it(notebook):
    index = [cell.cell_type for cell in notebook.cells].index("code")
    note, first = notebook.cells[index - 1 : index + 1]
    assert first.metadata["jupyter"] == {"source_hidden": True}
    assert "Run the collapsed set-up code" in note.source
    assert note.metadata["tags"] == ["jupyter-only"]


def test_the_mathematics_is_written_so_that_github_renders_it(notebook):
    prose = re.sub(r"```.*?```|`[^`]*`", "", sources(notebook, "markdown"), flags=re.DOTALL)
    assert prose.count("$") % 2 == 0
    assert prose.count("<details>") == prose.count("</details>")
    for line in prose.splitlines():
        assert "$$" not in line or line == "$$", line  # In a quote, the > would show.
    for formula in re.findall(r"\$\$(.*?)\$\$|\$([^$]+)\$", prose, flags=re.DOTALL):
        # "<x" would open an HTML tag, and GitHub refuses these macros.
        assert not re.search(r"<[A-Za-z/]|\\operatorname|\\newcommand", "".join(formula)), formula
