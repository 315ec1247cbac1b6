"""Updating the course refreshes a student's unedited copies, and keeps the others."""

import copy
import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from mlreview_helpers import cli
from mlreview_helpers import notebook_files as course
from mlreview_helpers._jupyter import copies
from mlreview_helpers._jupyter.copies import RECORD, Update, update_copies
from tests.course import LESSONS, ROOT

SAMPLES = ROOT / "tests" / "samples"
NAME, BESIDE = "01_coin.ipynb", "01_coin (new version).ipynb"
[SAVED_DEMO] = nbformat.read(SAMPLES / "saved-demo-v1.json", 4).cells


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Make this the course's only lesson, and return its bytes."""
    monkeypatch.setattr(course, "NOTEBOOKS", tmp_path)

    def publish(words, outputs=()):
        demo = new_code_cell("demos.coin()", id="demo", outputs=list(outputs))
        cells = [new_markdown_cell(words, id="words"), demo]
        nbformat.write(new_notebook(cells=cells), tmp_path / NAME)
        return (tmp_path / NAME).read_bytes()

    return publish


@pytest.fixture(params=["with a record", "from before records"])
def folder(request, tmp_path, publish, monkeypatch):
    publish("first")
    update_copies(mine := tmp_path / "mine")
    if request.param == "from before records":
        text, _ = json.loads((mine / RECORD).read_bytes())["copied"][NAME]
        monkeypatch.setattr(copies, "NOTEBOOK_TEXTS", {NAME: [text]})
        (mine / RECORD).unlink()
    return mine


def edit(path, change):
    change(notebook := nbformat.read(path, 4))
    nbformat.write(notebook, path)
    return path.read_bytes()


def run(notebook):
    """As an earlier version saved it, with the demo at its default settings."""
    notebook.metadata.language_info = {"name": "python", "version": "3.13"}
    notebook.cells[1].outputs = copy.deepcopy(SAVED_DEMO.outputs)
    notebook.cells[1].outputs[1].data["text/plain"] = (
        "Saved with these settings. Run the cell to make the demo live again.\n"
        "  prior α, for heads: 5\n  prior β, for tails: 5\n  flips: 0 0 1 1 0 0 0 1 0 0 0 1\n"
        "Readout:\n  MAP: 0.4000"
    )
    notebook.cells.append(new_code_cell())


EDITS = {
    "a cell's text": lambda notebook: notebook.cells[1].update(source="demos.coin(alpha=2)"),
    "a new cell": lambda notebook: notebook.cells.append(new_markdown_cell("my note")),
    "listed settings": lambda notebook: notebook.cells[1].update(outputs=SAVED_DEMO.outputs),
    "settings in metadata": lambda notebook: notebook.cells[1].metadata.update(
        nbformat.read(SAMPLES / "saved-settings-v1.json", 4).cells[0].metadata
    ),
}


@pytest.mark.parametrize("use", [lambda _: None, run], ids=["opened", "run"])
def test_an_unedited_copy_is_refreshed_once(folder, publish, use):
    edit(folder / NAME, use)
    corrected = publish("corrected")
    assert update_copies(folder) == Update(refreshed=[NAME])
    assert (folder / NAME).read_bytes() == corrected
    with_outputs = edit(folder / NAME, run)
    assert update_copies(folder) == Update()
    assert (folder / NAME).read_bytes() == with_outputs


def test_a_newly_collapsed_cell_arrives_and_expanding_it_is_no_edit(folder, tmp_path, publish):
    collapse = {"jupyter": {"source_hidden": True}}
    collapsed = edit(tmp_path / NAME, lambda notebook: notebook.cells[1].update(metadata=collapse))
    update_copies(folder)
    assert (folder / NAME).read_bytes() == collapsed
    edit(folder / NAME, lambda notebook: notebook.cells[1].update(metadata={}))
    publish("corrected")
    assert update_copies(folder) == Update(refreshed=[NAME])


def test_a_corrected_output_arrives_too(folder, publish):
    corrected = publish("first", [new_output("stream", text="corrected")])
    update_copies(folder)
    assert (folder / NAME).read_bytes() == corrected


@pytest.mark.parametrize("change", EDITS)
def test_an_edited_copy_is_kept_and_gets_the_new_version_beside_it(folder, publish, change):
    mine = edit(folder / NAME, EDITS[change])
    assert update_copies(folder) == Update()
    for words in ("second", "third"):
        latest = publish(words)
        assert update_copies(folder) == Update(kept={NAME: BESIDE})
        assert [(folder / name).read_bytes() for name in (NAME, BESIDE)] == [mine, latest]

    also_mine = edit(folder / BESIDE, EDITS[change])
    publish("fourth")
    update_copies(folder)
    assert (folder / BESIDE).read_bytes() == also_mine
    (folder / BESIDE).unlink()
    assert update_copies(folder) == Update(kept={NAME: BESIDE})
    (folder / BESIDE).unlink()
    assert update_copies(folder) == Update()


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [1]}', '{"version": 1, "copied": 3}'])
def test_a_damaged_copy_is_kept_even_with_a_damaged_record(folder, publish, text):
    for name in (NAME, RECORD):
        (folder / name).write_text(text, encoding="utf-8")
    publish("second")
    assert update_copies(folder).kept == {NAME: BESIDE}
    assert (folder / NAME).read_text(encoding="utf-8") == text


def test_the_lessons_are_copied_first_and_then_the_other_notebooks(tmp_path, publish):
    publish("first")
    for name in (LESSONS[5].name, "lecture.ipynb", "practice.ipynb", "Untitled.ipynb"):
        shutil.copy(tmp_path / NAME, tmp_path / name)
    assert update_copies(tmp_path / "mine").added == [LESSONS[5].name, NAME, "practice.ipynb"]


def test_a_version_1_record_is_read(tmp_path, publish):
    (folder := tmp_path / "mine").mkdir()
    (folder / NAME).write_bytes(publish("first"))
    shutil.copy(SAMPLES / "copies-v1.json", folder / RECORD)
    publish("second")
    assert update_copies(folder) == Update(refreshed=[NAME])


def test_the_command_names_a_copy_that_it_kept(folder, publish, monkeypatch, capsys):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda _: None)
    edit(folder / NAME, EDITS["a new cell"])
    publish("second")
    cli.main(["lab", str(folder)])
    assert f"they were kept:\n  {NAME}: see “{BESIDE}”" in capsys.readouterr().out
