"""A demo with its answer hidden, as a slide opens it."""

from playwright.sync_api import expect

from mlreview_helpers import demos
from tools.browser import readout, settle
from tools.stage import Stage

BOXES = """demo => [...demo.querySelectorAll('.mlr-area, .mlr-legend span, dd, button, input')]
    .map(part => JSON.stringify(part.getBoundingClientRect()))"""


def test_the_answer_is_hidden_from_eye_and_screen_reader_and_nothing_moves(page):
    demo = demos.coin()
    stage = Stage(page, demo, slide=True)
    page.evaluate("() => { stagedModel.send = () => { throw Error('It needs Python.'); }; }")
    assert stage.demo.get_attribute("data-hides-formula") == ""
    assert stage.demo.locator("[data-role=posterior], [data-role=predictive]").count() == 0
    expect(readout(stage.demo, "MLE")).to_be_visible()
    area = stage.demo.locator(".mlr-area")
    curves = set()
    for _ in range(6):
        area.press("ArrowUp")
        curves.add(stage.demo.locator(".mlr-tip").inner_text().splitlines()[0])
    assert curves == {"prior", "likelihood (scaled)", "MLE"}
    area.blur()
    boxes, asked = stage.demo.evaluate(BOXES), stage.demo.inner_text() + stage.demo.aria_snapshot()

    stage.hide_answer(False)
    assert stage.demo.evaluate(BOXES) == boxes
    assert stage.demo.get_attribute("data-hides-formula") is None
    assert stage.demo.locator("[data-label=posterior]").count() == 1
    for words in ("predictive", "MAP", "0.4000", "mild prior", demo.frame.caption):
        assert words not in asked
        assert words in stage.demo.inner_text()
        assert words in stage.demo.aria_snapshot()


def test_the_reveal_goes_to_its_scene_and_back_but_undoes_no_move(page):
    demo = demos.learning_rate()
    stage = Stage(page, demo, slide=True)
    assert "ηL" not in stage.demo.aria_snapshot()
    stage.hide_answer(False)
    assert demo.frame.scene == "diverge"
    page.evaluate("[true, false, true].forEach(hideAnswer)")  # faster than Python answers
    settle(stage.demo)
    assert demo.frame.moved == []

    stage.demo.get_by_role("button", name="scene 1").click()
    for is_hidden in (False, True):
        stage.hide_answer(is_hidden)
        assert demo.frame.scene == "crawl"
