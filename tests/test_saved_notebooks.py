"""What the server does to a notebook with demos, on saving and on opening."""

import base64
import copy
import time

import nbformat
import pytest

from mlreview_helpers import demos
from mlreview_helpers._serving.stills import VIEW, Stills
from mlreview_helpers.live.jupyter.notes import FOLDER_VARIABLE
from tests.course import ROOT, add_point, type_in

SAMPLE = ROOT / "tests" / "samples" / "saved-demo-v1.json"


@pytest.fixture
def stills(monkeypatch):
    stills = Stills()
    monkeypatch.setenv(FOLDER_VARIABLE, str(stills.folder))
    return stills


def displayed(demo):
    data, metadata = demo._repr_mimebundle_()
    output = nbformat.v4.new_output("execute_result", data, metadata=metadata)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    return {"type": "notebook", "path": "mine.ipynb", "content": notebook}


def outputs(model):
    return model["content"]["cells"][0]["outputs"]


def save(stills, demo, model):
    deadline = time.monotonic() + 120
    while demo._note._waiting or not (stills.folder / demo.model_id).exists():
        assert time.monotonic() < deadline, "The frame was not written."
        time.sleep(0.05)
    with demo._note._lock:
        stills.before_saving(model=model, path="/mine.ipynb")
    nbformat.validate(model["content"])


def test_saving_keeps_the_last_picture_and_the_edited_points(stills):
    demo = demos.least_squares_bowl()
    model = displayed(demo)
    type_in(demo, "slope", "1.25")
    add_point(demo, "points", 5.5, 2)
    save(stills, demo, model)
    still, settings = outputs(model)
    assert base64.b64decode(still["data"].pop("image/png")) == demo.figure.file("png")
    assert still["data"] == {"text/plain": repr(demo)}
    assert "slope w: 1.25" in settings["data"]["text/plain"]
    assert "(5.5, 2.0)" in settings["data"]["text/plain"]


def test_opening_revives_a_demo_only_in_its_own_notebook_and_while_it_lives(stills):
    demo = demos.coin()
    model = displayed(demo)
    save(stills, demo, model)

    def opened(path):
        stills.after_opening(mine := copy.deepcopy(model) | {"path": path})
        return outputs(mine)

    [live] = opened("mine.ipynb")
    assert live["data"][VIEW]["model_id"] == demo.model_id
    assert opened("copy.ipynb") == outputs(model)
    demo.close()
    assert opened("mine.ipynb") == outputs(model)


def test_a_notebook_that_was_saved_with_its_widget_opens_with_its_picture(stills):
    model = displayed(demos.coin())
    other = nbformat.v4.new_output("display_data", {VIEW: {"model_id": "0" * 32}})
    outputs(model).append(other)
    stills.after_opening(model)
    assert [set(one["data"]) for one in outputs(model)] == [{"image/png", "text/plain"}, {VIEW}]


def test_a_version_1_notebook_opens_and_saves_whole(stills):
    notebook = nbformat.read(SAMPLE, 4)
    assert "flips: HHHHT" in notebook.cells[0].outputs[1].data["text/plain"]
    model = {"type": "notebook", "path": "mine.ipynb", "content": copy.deepcopy(notebook)}
    stills.after_opening(model)
    stills.before_saving(model=model, path="mine.ipynb")
    assert model["content"] == notebook
