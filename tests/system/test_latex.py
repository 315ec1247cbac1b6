"""Compile the LaTeX, where pdflatex is installed."""

import re
import shutil
import subprocess

import pytest

from mlreview_helpers import cli
from mlreview_helpers._problems.printing.latex_text import beyond_pdflatex, text
from tests.problems.test_latex import written
from tests.system.test_printing import check_versions, pages_of

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed.")


def compiled(file):
    """The text of each page."""
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", file.name]
    subprocess.run(command, cwd=file.parent, stdout=subprocess.DEVNULL, check=False)
    log = file.with_suffix(".log").read_text("latin-1")
    assert not re.findall("^(?:!|Overfull|Missing character).*", log, re.MULTILINE)
    return pages_of(file.with_suffix(".pdf").read_bytes())


def test_every_kind_and_the_formula_sheet_compile_and_fit_the_page(tmp_path):
    cli.main(["worksheet", "--preview", "--format=tex", "--seed=7", "--out", str(tmp_path)])
    cli.main(["formulas", "--format=tex", "--out", str(tmp_path)])
    assert len(compiled(tmp_path / "preview-7.tex")) > 100
    assert 2 <= len(compiled(tmp_path / "formula-sheet.tex")) <= 4


def test_versions_start_on_new_sheets_with_every_character_that_is_said_to_compile(tmp_path):
    characters = [*map(chr, range(33, 0x2800)), "𝔼"]
    accepted = " ".join(sign for sign in characters if not beyond_pdflatex(text(sign)))
    title = r"50% & $5 #1 {a} \b ^~ --"
    written(tmp_path, "--versions=4", "--length=7", "--title", title, "--instructions", accepted)
    for name in ("worksheet-7.tex", "worksheet-7-key.tex"):
        pages = compiled(tmp_path / name)
        check_versions(pages, 4)
        assert all(title in page for page in pages)
