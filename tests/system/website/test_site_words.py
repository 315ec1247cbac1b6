"""The site has no kernel, terminal or installation, and its pages do not speak of them."""

import re
from html import unescape

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.course import LESSONS
from website.reading import read

ASSUMES_JUPYTER = re.compile(
    r"\b(?:the|your|a|this) kernel|restart|terminal|command line|\bpip\b|run\.py"
    r"|binder|jupyterlab|widget|run all|(?:run|kernel) ▸|run this cell to open|in a new cell"
    r"|\.hint\(\)|\.solution\(\)|docs/|setup_check|is installed",
    re.IGNORECASE,
)
COLLAPSED = {"jupyter": {"source_hidden": True}}
JUPYTER_ONLY = {"tags": ["jupyter-only"]}


def words_of(page):
    """Folded text counts, since a reader can unfold it."""
    unseen = r'<(script|style)\b.*?</\1>|<span class="jupyter-only">.*?</span>'
    html = re.sub(unseen, "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    return unescape(re.sub(r"<[^>]*>", "", html))


def test_no_page_assumes_jupyter(built_course):
    # The licences are other people's words.
    pages = [page for page in built_course.rglob("*.html") if page.name != "licences.html"]
    assert len(pages) > len(LESSONS)
    found = [
        (page.name, line.strip())
        for page in pages
        for line in words_of(page).splitlines()
        if ASSUMES_JUPYTER.search(line)
    ]
    assert found == []


def test_which_cells_of_a_notebook_are_hidden(tmp_path):
    cells = [
        new_code_cell("from mlreview_helpers import demos", metadata=COLLAPSED),
        new_code_cell("print(1)", metadata=COLLAPSED),
        new_code_cell("x = 1", metadata={"jupyter": {"source_hidden": False}}),
        new_code_cell("demos.coin()", metadata=JUPYTER_ONLY),
        new_markdown_cell("Choose Run All.", metadata=JUPYTER_ONLY),
        new_markdown_cell("A folded note.", metadata=COLLAPSED),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "talk.ipynb")
    notebook = read(tmp_path / "talk.ipynb")
    assert [cell.is_hidden for cell in notebook.cells] == [True, False, False, True, True, False]
    assert notebook.cells[0].portable == cells[0].source
    assert notebook.demos() == []


def test_a_downloaded_lesson_has_its_set_up_collapsed_and_its_text_for_jupyter(built_course):
    for path in LESSONS:
        downloaded = nbformat.read(built_course / "lessons" / path.name, 4)
        assert downloaded.cells[1].metadata == JUPYTER_ONLY
        assert downloaded.cells[2].metadata.jupyter == COLLAPSED["jupyter"]
