"""Every demo's slide asks before it tells."""

import pytest

from mlreview_helpers import demos
from mlreview_helpers.lessons import lesson_with
from mlreview_helpers.live import Panel
from mlreview_helpers.live.model.frame import DRAGGED
from mlreview_helpers.live.model.host import without_widgets
from tests.lesson_folders import each_name, required_definition

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=each_name("demos"))
def name(request):
    return request.param


@pytest.fixture
def session(name):
    with without_widgets():
        return demos.catalog()[name]()


def marks_in_view(frame, *, is_hidden):
    return [
        mark
        for plot in frame.panels
        for index, mark in enumerate(plot.marks)
        if not (is_hidden and index in plot.answer_marks)
    ]


def words_in_view(session, *, is_hidden):
    """All but the question. The page's own test holds it to the same rules."""
    frame = session.frame
    words = [
        mark.options.get("words", mark.label) for mark in marks_in_view(frame, is_hidden=is_hidden)
    ]
    for plot in frame.panels:
        if not (is_hidden and plot.axes_are_answer):
            words += [plot.title, plot.x.label, plot.y.label]
    for name, line in zip(frame.readout, frame.summary().splitlines()[1:], strict=False):
        if not is_hidden or name in frame.given:
            words.append(line)
    words += [f"{shown['label']} {shown.get('text')}" for shown in frame.controls.values()]
    if not (is_hidden and frame.formula_is_answer):
        words.append(session.formula)
    if not is_hidden:
        words += [frame.caption, *frame.scenes]
    return "\n".join(words)


def test_the_answer_comes_only_with_the_reveal(name, session):
    listed = required_definition(lesson_with("demos", name), "slide_answers", "ANSWER_WORDS")
    assert listed.get(name), "In its lesson's slide_answers.py, list words that state its answer."
    asked = words_in_view(session, is_hidden=True)
    if session.frame.answer_scene:
        session.show_scene(session.frame.answer_scene)
    revealed = words_in_view(session, is_hidden=False)
    assert [words for words in listed[name] if words in asked] == []
    assert [words for words in listed[name] if words not in revealed] == []


def test_its_answer_is_declared_and_leaves_a_picture_to_ask_about(session):
    answer, frame = session.answer, session.frame
    answer.check_names(frame)
    assert len(session.question) <= 105  # two lines of a slide
    assert answer.marks or answer.axes or answer.scene
    assert any(mark.kind not in DRAGGED for mark in marks_in_view(frame, is_hidden=True))
    assert set(frame.readout) - set(frame.given) or answer.scene
    in_view = {mark.label for mark in marks_in_view(frame, is_hidden=True)}
    for part in answer.marks:
        assert part not in in_view, "`given` undoes it."
    if any(isinstance(part, Panel) for part in answer.marks):
        assert any(plot.answer_marks for plot in frame.panels)
    if answer.scene:
        assert frame.answer_scene == answer.scene != frame.scene
