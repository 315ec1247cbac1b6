"""What must hold for every demo. A new demo is covered as soon as it is in the catalog."""

import importlib
import itertools
import re

import numpy as np
import pytest

from mlreview_helpers import demos
from mlreview_helpers.live import Demo, Panel, slider
from mlreview_helpers.live.model.frame import DRAGGED
from tests.course import ROOT, ask, free_controls, random_setting, shown, stops, type_in

pytestmark = pytest.mark.filterwarnings("error")
# Any other demo without a handle has lost it, and would pass the tests of dragging untried.
NOTHING_TO_DRAG = {"joint_against_product", "letters_against_english", "coin", "feature_leakage"}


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
    frame = shown(demo)
    assert not frame.error
    assert not re.search(r"\bnan\b|\de[-+]\d", " ".join(words_of(frame)), re.IGNORECASE)
    assert any(np.isfinite(mark.xy).any() for mark in frame.marks())


def words_of(frame):
    yield frame.summary()
    yield from (mark.options.get("words", mark.label) for mark in frame.marks())
    for plot in frame.panels:
        yield from (plot.title, *plot.x.ticks.values(), *plot.y.ticks.values())


def picture(demo):
    return shown(demo).panels, demo.readout


def try_both_ends(demo):
    ends = {name: stops(control) for name, control in free_controls(demo).items()}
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
    faulty = Demo(panel, lambda x: panel.hline(1 / (9 - x)), controls=controls, description="")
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
        assert shown(demo).caption == scene.caption


def test_each_control_changes_the_picture_or_the_readout(demo):
    def changes(name, scene):
        demo.show_scene(scene) if scene else demo.reset()
        before, values = picture(demo), stops(demo.controls[name])
        for value in (values[0], values[-1]):
            demo.set(**{name: value})
            if picture(demo) != before:
                return True
        return False

    for name in free_controls(demo).keys() - edits(demo):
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
    assert picture(fresh) == picture(demo)
    fresh.close()


def edits(demo):
    return {name for name, control in shown(demo).controls.items() if control["kind"] == "points"}


def handles(demo):
    for place, plot in enumerate(shown(demo).panels):
        for mark in plot.marks:
            if mark.kind in DRAGGED:
                yield plot, mark, {"panel": place, "label": mark.label, "row": 0}


def test_what_can_be_dragged_follows_the_hand_and_reset_undoes_it(name, demo):
    start = picture(demo)
    assert bool(list(handles(demo))) == (name not in NOTHING_TO_DRAG)
    for plot, mark, target in list(handles(demo)):
        moved = False
        for corner in itertools.product(plot.x.limits, plot.y.limits):
            ask(demo, "drag", to=corner, grab=object(), **target)
            assert_sound(demo)
            moved |= picture(demo) != start
            ask(demo, "reset")
            assert picture(demo) == start
        assert moved, mark.label


def test_what_can_be_dragged_follows_the_arrow_keys(name, demo):
    assert bool(list(handles(demo))) == (name not in NOTHING_TO_DRAG)
    for plot, mark, target in list(handles(demo)):
        assert mark.options["along"], mark.label
        for axis in mark.options["along"]:
            column, progress = "xy".index(axis), []
            for way in (1, -1):
                demo.reset()
                ask(demo, "nudge", by=[way * (axis == "x"), way * (axis == "y")], **target)
                assert_sound(demo)
                [after] = [one for _, one, its_target in handles(demo) if its_target == target]
                onwards = way * np.diff(getattr(plot, axis).limits)[0]
                progress.append(onwards * (after.xy[0, column] - mark.xy[0, column]))
            assert min(progress) >= 0, (mark.label, axis)
            assert max(progress) > 0, (mark.label, axis)


def test_any_editing_of_the_points_gives_a_picture_or_a_message(demo):
    rng = np.random.default_rng(2)
    assert bool(edits(demo)) == bool(shown(demo).marks(kind="editable"))
    for name in edits(demo):
        classes = shown(demo).controls[name]["options"]
        for step in range(120):
            plot, mark, target = next(one for one in handles(demo) if one[1].kind == "editable")
            to = [axis.shifted(axis.limits[0], rng.random()) for axis in (plot.x, plot.y)]
            do = rng.choice(["drag", "add", "remove"]) if step < 40 else "remove"
            target |= {"row": rng.integers(len(mark.xy)), "to": to, "grab": step}
            rest = [rng.integers(len(classes))] if classes else []
            error = ask(demo, do, rest=rest, **target).error
            assert not re.match(r"\w+(Error|Warning)", error)
            if not error:
                assert_sound(demo)


def test_a_typed_number_is_used_as_typed_or_refused_with_a_reason(demo):
    controls = shown(demo).controls.items()
    sliders = {name: control for name, control in controls if control["kind"] == "slider"}
    assert sliders
    for name, control in sliders.items():
        low, high = control["ends"]
        inside = low + (high - low) / np.pi
        for number in (
            inside,
            round(inside),
            3 * high + 1,
            low / 3,
            low - 1,
            0,
            1e-12,
            1e12,
            -1e12,
        ):
            demo.reset()
            error = type_in(demo, name, f"{number:.12g}").error
            if error:
                assert not re.match(r"\w+(Error|Warning)", error), (name, number)
                assert not low <= number <= high or "whole number" in error, (name, number)
            else:
                assert_sound(demo)
                assert demo.controls[name].value == float(f"{number:.12g}")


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
    in_view = [one for one in shown(demo).controls.values() if not one.get("setting")]
    assert sum(one["kind"] not in ("points", "place") for one in in_view) <= 6
    assert 1 <= len(demo.readout) <= 6
    assert all(len(scene.caption) <= 130 for scene in demo.scenes.values())


def test_each_scene_has_a_test_of_its_own(name, demo):
    """That test is for what the caption says in words. `tests/captions` checks its numbers."""
    tested = set()
    for path in (ROOT / "tests" / "lessons").glob("test_*.py"):
        for test in vars(importlib.import_module(f"tests.lessons.{path.stem}")).values():
            marks = getattr(test, "pytestmark", []) if callable(test) else []
            tested |= {mark.args for mark in marks if mark.name == "scene"}
    assert {scene for its_demo, scene in tested if its_demo == name} == set(demo.scenes)
