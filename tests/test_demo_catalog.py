"""What must hold for every demo. A new demo is covered as soon as it is in the catalog."""

import importlib
import io
import itertools
import re
from html import unescape

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from mlreview_helpers import demos
from mlreview_helpers.live import Demo, Panel, slider
from tests.course import ROOT, html_of, random_setting, stops

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module", params=demos.catalog())
def name(request):
    return request.param


@pytest.fixture(scope="module")
def built(name):
    demo = demos.catalog()[name]()
    yield demo
    demo.close()


@pytest.fixture
def demo(built):
    built.reset()
    return built


def assert_sound(demo):
    texts = [text.get_text() for text in demo.figure.findobj(Text)]
    shown = " ".join([*texts, unescape(html_of(demo, "mlr-readout"))])
    assert not re.search(r"\bnan\b", shown, re.IGNORECASE)
    assert "mlr-error" not in html_of(demo, "mlr-caption")
    assert Image.open(io.BytesIO(demo.frame)).convert("L").getextrema()[0] < 100


def try_both_ends(demo):
    ends = {name: stops(control) for name, control in demo.controls.items()}
    for name, values in ends.items():
        for value in values if len(values) < 10 else (values[0], values[-1]):
            demo.reset()
            demo.set(**{name: value})
            assert_sound(demo)
    for end in (0, -1):
        demo.set(**{name: values[end] for name, values in ends.items()})
        assert_sound(demo)


def test_each_control_works_at_both_ends(demo, capsys):
    try_both_ends(demo)
    assert capsys.readouterr() == ("", "")


def test_a_demo_that_raises_only_at_a_maximum_is_caught():
    panel = Panel(xlim=(0, 1), ylim=(0, 1))
    controls = {"x": slider("x", 1, 0, 9)}
    faulty = Demo(panel, lambda x: {"y": 1 / (9 - x)}, controls=controls, description="")
    with pytest.raises(ZeroDivisionError):
        try_both_ends(faulty)


def test_random_settings_work_and_keep_the_same_readouts(demo):
    rng, names = np.random.default_rng(0), list(demo.readout)
    for _ in range(25):
        demo.set(**random_setting(demo, rng))
        assert_sound(demo)
        assert len(demo.readout) == len(names)


def test_every_scene_works_and_shows_its_caption(demo):
    for name, scene in demo.scenes.items():
        demo.show_scene(name)
        assert_sound(demo)
        assert scene.caption in unescape(html_of(demo, "mlr-caption"))


def test_each_control_changes_the_picture_or_the_readout(demo):
    def changes(name, scene):
        demo.show_scene(scene) if scene else demo.reset()
        before, values = (demo.frame, demo.readout), stops(demo.controls[name])
        for value in (values[0], values[-1]):
            demo.set(**{name: value})
            if (demo.frame, demo.readout) != before:
                return True
        return False

    for name in demo.controls:
        assert any(changes(name, scene) for scene in (None, *demo.scenes)), name


def test_the_picture_depends_on_the_controls_alone(name, demo):
    rng = np.random.default_rng(1)
    for control, value in random_setting(demo, rng).items():
        demo.set(**random_setting(demo, rng))
        demo.set(**{control: value})
    setting = random_setting(demo, rng)
    for control, value in setting.items():
        demo.set(**{control: value})
    fresh = demos.catalog()[name](**setting)
    assert fresh.readout == demo.readout
    assert fresh.frame == demo.frame
    fresh.close()


def test_no_slider_redraws_the_whole_figure(demo, monkeypatch):
    full_draws = []
    draw = Figure.draw
    monkeypatch.setattr(Figure, "draw", lambda *both: (full_draws.append(1), draw(*both)))
    for name, control in demo.controls.items():
        if hasattr(control, "max"):
            demo.reset()
            full_draws.clear()
            values = stops(control)
            for value in values[:: max(1, len(values) // 8)]:
                demo.set(**{name: value})
            assert not full_draws, name


def test_no_words_are_cut_off_or_overlap(demo):
    for scene in (None, *demo.scenes):
        demo.show_scene(scene) if scene else demo.reset()
        figure = demo.figure
        outside = [legend.get_window_extent() for legend in figure.legends]
        for axes in figure.axes:
            labels = [axes.title, *([axes.xaxis.label, axes.yaxis.label] if axes.axison else [])]
            outside += [label.get_window_extent() for label in labels if label.get_text()]
            for text in axes.texts:
                corners = text.get_window_extent().corners()
                assert axes.bbox.padded(2).count_contains(corners) == 4, (scene, text)
        for box in outside:
            assert figure.bbox.padded(1).count_contains(box.corners()) == 4, (scene, box)
        for one, other in itertools.combinations(outside, 2):
            assert not one.overlaps(other), scene


def test_it_is_ready_for_a_lecture(name, demo):
    assert demo.question.endswith("?")
    assert demo.formula and "$" not in demo.formula
    assert demo.description
    assert demo.title == demos.catalog()[name].__doc__.splitlines()[0]
    assert 2 <= len(demo.scenes) <= 5
    # More than this does not fit on a 1280×720 screen.
    assert len(demo.controls) <= 6
    assert 1 <= len(demo.readout) <= 6
    assert all(len(scene.caption) <= 130 for scene in demo.scenes.values())


def test_a_test_holds_each_caption_true(name, demo):
    tested = set()
    for path in (ROOT / "tests" / "lessons").glob("test_*.py"):
        for test in vars(importlib.import_module(f"tests.lessons.{path.stem}")).values():
            marks = getattr(test, "pytestmark", []) if callable(test) else []
            tested |= {mark.args for mark in marks if mark.name == "scene"}
    assert {scene for its_demo, scene in tested if its_demo == name} == set(demo.scenes)
