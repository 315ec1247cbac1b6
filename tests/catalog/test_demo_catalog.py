"""What must hold for every demo. A new demo is covered as soon as it is in the catalog."""

import itertools
import re

import numpy as np
import pytest

from mlreview_helpers import demos
from mlreview_helpers.lessons import lesson_with
from mlreview_helpers.live import Demo, Panel, slider
from mlreview_helpers.live.model.frame import DRAGGED
from mlreview_helpers.live.model.host import without_widgets
from tests.course import ask, free_controls, random_setting, shown, stops, type_in
from tests.lesson_folders import each_name, modules_with_tests, optional_definition

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module", params=each_name("demos"))
def name(request):
    return request.param


@pytest.fixture(scope="module")
def built(name):
    demo = demos.catalog()[name]()
    yield demo
    demo.close()


@pytest.fixture
def demo(built):
    undo_changes(built)
    return built


@pytest.fixture(scope="module")
def visits(built):
    """The setting and the frame at the start (None) and in each scene, for several tests."""
    undo_changes(built)
    found = {None: (setting_of(built), shown(built))}
    for scene in built.scenes:
        built.show_scene(scene)
        found[scene] = setting_of(built), shown(built)
    return found


def undo_changes(demo):
    if shown(demo).moved or shown(demo).error:
        demo.reset()


def setting_of(demo):
    return {name: control.value for name, control in free_controls(demo).items()}


def assert_sound(frame):
    assert not frame.error
    words = " ".join([frame.summary(), *words_in_the_picture(frame)])
    assert not re.search(r"\bnan\b|\de[-+]\d", words, re.IGNORECASE)
    assert any(np.isfinite(mark.xy).any() for mark in frame.marks())


def words_in_the_picture(frame):
    yield from (mark.options.get("words", mark.label) for mark in frame.marks())
    for plot in frame.panels:
        yield from (plot.title, *plot.x.ticks.values(), *plot.y.ticks.values())


def picture(demo):
    return shown(demo).panels, demo.readout


def try_both_ends(demo, sweep):
    """Each control on its own, and then all of them at once."""
    ends = {name: stops(control) for name, control in free_controls(demo).items()}
    start = setting_of(demo)
    for name, values in list(ends.items())[: sweep(len(ends), quick=1)]:
        for value in values if len(values) < 10 else (values[0], values[-1]):
            demo.set(**start | {name: value})
            assert_sound(shown(demo))
    for end in (0, -1):
        demo.set(**{name: values[end] for name, values in ends.items()})
        assert_sound(shown(demo))


def test_each_control_works_at_both_ends(demo, capsys, sweep):
    try_both_ends(demo, sweep)
    assert capsys.readouterr() == ("", "")


def test_a_demo_that_raises_only_at_a_maximum_is_caught(sweep):
    panel = Panel(xlim=(0, 1), ylim=(0, 1))
    controls = {"x": slider("x", 1, 0, 9)}
    faulty = Demo(panel, lambda x: panel.hline(1 / (9 - x)), controls=controls, description="")
    with pytest.raises(ZeroDivisionError):
        try_both_ends(faulty, sweep)


def test_random_settings_work_and_keep_the_same_readouts(demo, sweep):
    rng, names = np.random.default_rng(0), list(demo.readout)
    for _ in range(sweep(25, quick=1)):
        demo.set(**random_setting(demo, rng))
        assert_sound(shown(demo))
        assert len(demo.readout) == len(names)


def test_every_scene_works_and_shows_its_caption(built, visits):
    for name, scene in built.scenes.items():
        _, frame = visits[name]
        assert_sound(frame)
        assert frame.caption == scene.caption


def test_no_control_shows_a_long_row_of_digits(visits):
    for scene, (_, frame) in visits.items():
        texts = [control.get("text", "") for control in frame.controls.values()]
        assert not re.search(r"\.\d{7}", " ".join([*texts, frame.summary()])), scene


def test_each_control_changes_the_picture_or_the_readout(visits, demo):
    def changes(name, setting, before):
        for value in (ends[name][0], ends[name][-1]):
            demo.set(**setting | {name: value})
            if picture(demo) != (before.panels, before.readout):
                return True
        return False

    ends = {name: stops(control) for name, control in free_controls(demo).items()}
    for name in ends.keys() - edits(demo):
        assert any(changes(name, *visit) for visit in visits.values()), name


def test_a_control_is_hidden_in_just_those_modes_in_which_it_does_nothing(demo):
    options = {name: stops(control) for name, control in free_controls(demo).items()}
    kinds = {name: shown(demo).controls[name]["kind"] for name in options}
    modes = [name for name in options if kinds[name] in ("choice", "switch")]
    start = setting_of(demo)
    for values in itertools.product(*(options[name] for name in modes)):
        setting = start | dict(zip(modes, values, strict=True))
        demo.set(**setting)
        before, controls = picture(demo), shown(demo).controls
        for name in options.keys() - edits(demo):
            others = [value for value in options[name] if value != setting[name]]
            for value in others if name in modes else (others[0], others[-1]):
                demo.set(**setting | {name: value})
                if picture(demo) != before:
                    break
            does_nothing = picture(demo) == before
            advice = f"With {setting}, shown_when must {'hide' if does_nothing else 'show'} {name}."
            assert ("hidden_by" in controls[name]) == does_nothing, advice


def test_the_data_of_the_first_picture_fill_much_of_the_height(visits):
    for plot in visits[None][1].panels:
        if plot.y.label.startswith("P("):
            continue  # A probability keeps its whole range.
        ignored = ("vline", "text", "handle")
        heights = [mark.y.ravel() for mark in plot.marks if mark.kind not in ignored]
        low, high = sorted(plot.y.limits)
        y = np.concatenate(heights).clip(low, high)
        ends = np.array([np.nanmin(y), np.nanmax(y), low, high])
        lowest, highest, low, high = np.log(ends) if plot.y.log else ends
        assert (highest - lowest) / (high - low) > 0.4, plot.y.label


def test_the_picture_depends_on_the_controls_alone(name, demo, sweep):
    rng = np.random.default_rng(1)
    detours = list(random_setting(demo, rng).items())
    for control, value in detours[: sweep(len(detours), quick=1)]:
        demo.set(**random_setting(demo, rng))
        demo.set(**{control: value})
    setting = random_setting(demo, rng)
    for control, value in setting.items():
        demo.set(**{control: value})
    with without_widgets():
        fresh = demos.catalog()[name](**setting)
    assert picture(fresh) == picture(demo)


def edits(demo):
    return {name for name, control in shown(demo).controls.items() if control["kind"] == "points"}


def handles(demo):
    for index, plot in enumerate(shown(demo).panels):
        for mark in plot.marks:
            if mark.kind in DRAGGED:
                yield plot, mark, {"panel": index, "label": mark.label, "row": 0}


def test_it_has_something_to_drag_unless_its_lesson_says_otherwise(name, demo):
    """A demo that lost its handles would pass the tests of dragging without being tried."""
    exempt = optional_definition(lesson_with("demos", name), "test_demos", "NOTHING_TO_DRAG", ())
    advice = "NOTHING_TO_DRAG, in the lesson's test_demos.py, must list the demos without a handle."
    assert bool(list(handles(demo))) == (name not in exempt), advice


def test_what_can_be_dragged_follows_the_hand_and_reset_undoes_it(demo, sweep):
    start = picture(demo)
    for plot, mark, target in list(handles(demo)):
        moved = False
        for tried, corner in enumerate(itertools.product(plot.x.limits, plot.y.limits)):
            if moved and tried >= sweep(4, quick=1):
                break
            ask(demo, "drag", to=corner, grab=object(), **target)
            assert_sound(shown(demo))
            moved |= picture(demo) != start
            ask(demo, "reset")
            assert picture(demo) == start
        assert moved, mark.label


def test_what_can_be_dragged_follows_the_arrow_keys(demo, sweep):
    found = list(handles(demo))
    for plot, mark, target in found[: sweep(len(found), quick=1)]:
        assert mark.options["along"], mark.label
        for axis in mark.options["along"]:
            column, progress = "xy".index(axis), []
            for way in (1, -1):
                undo_changes(demo)
                ask(demo, "nudge", by=[way * (axis == "x"), way * (axis == "y")], **target)
                assert_sound(shown(demo))
                [after] = [moved for _, moved, its_target in handles(demo) if its_target == target]
                onwards = way * np.diff(getattr(plot, axis).limits)[0]
                progress.append(onwards * (after.xy[0, column] - mark.xy[0, column]))
            assert min(progress) >= 0, (mark.label, axis)
            assert max(progress) > 0, (mark.label, axis)


def test_any_editing_of_the_points_gives_a_picture_or_a_message(demo, sweep):
    rng = np.random.default_rng(2)
    steps = sweep(120, quick=6)
    assert bool(edits(demo)) == bool(shown(demo).marks(kind="editable"))
    for name in edits(demo):
        classes = shown(demo).controls[name]["options"]
        for step in range(steps):
            plot, mark, target = next(
                handle for handle in handles(demo) if handle[1].kind == "editable"
            )
            to = [axis.shifted(axis.limits[0], rng.random()) for axis in (plot.x, plot.y)]
            do = rng.choice(["drag", "add", "remove"]) if step < steps / 3 else "remove"
            target |= {"row": rng.integers(len(mark.xy)), "to": to, "grab": step}
            rest = [rng.integers(len(classes))] if classes else []
            error = ask(demo, do, rest=rest, **target).error
            assert not re.match(r"\w+(Error|Warning)", error)
            if not error:
                assert_sound(shown(demo))


def test_a_typed_number_is_used_as_typed_or_refused_with_a_reason(demo, sweep):
    controls = shown(demo).controls.items()
    sliders = {name: control for name, control in controls if control["kind"] == "slider"}
    assert sliders
    for name, control in sliders.items():
        low, high = control["ends"]
        inside = low + (high - low) / np.pi
        numbers = [inside, -1e12, round(inside), 3 * high + 1, low / 3, low - 1, 0, 1e-12, 1e12]
        undo_changes(demo)
        for number in numbers[: sweep(len(numbers), quick=2)]:
            error = type_in(demo, name, f"{number:.12g}").error
            if error:
                assert not re.match(r"\w+(Error|Warning)", error), (name, number)
                assert not low <= number <= high or "whole number" in error, (name, number)
            else:
                assert_sound(shown(demo))
                assert demo.controls[name].value == float(f"{number:.12g}")


def scenes_to_lay_out(visits):
    """The start (None) and the scenes, with the most text first. No picture is listed twice."""
    pictures, text_lengths = [], {}
    for scene, (_, frame) in visits.items():
        if frame.panels not in pictures:
            pictures.append(frame.panels)
            text_lengths[scene] = sum(map(len, words_in_the_picture(frame)))
    return sorted(text_lengths, key=text_lengths.get, reverse=True)


def test_no_words_are_cut_off_or_overlap(visits, demo, sweep):
    scenes = scenes_to_lay_out(visits)
    for scene in scenes[: sweep(len(scenes), quick=1)]:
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
        for first, second in itertools.combinations(outside, 2):
            assert not first.overlaps(second), scene


def test_it_is_ready_for_a_lecture(name, demo):
    assert demo.question.endswith("?")
    assert demo.formula and "$" not in demo.formula
    assert demo.description
    assert demo.title == demos.catalog()[name].__doc__.splitlines()[0]
    assert 2 <= len(demo.scenes) <= 5
    # More than this does not fit on a 1280×720 screen.
    in_view = [control for control in shown(demo).controls.values() if not control.get("setting")]
    assert sum(control["kind"] not in ("points", "place") for control in in_view) <= 6
    assert 1 <= len(demo.readout) <= 6
    assert all(len(scene.caption) <= 130 for scene in demo.scenes.values())


def test_each_scene_has_a_test_of_its_own(name, built):
    """That test is for what the caption says in words. `captions/` checks its numbers."""
    tested = {
        mark.args[1]
        for module in modules_with_tests(lesson_with("demos", name))
        for test_name, test in vars(module).items()
        if test_name.startswith("test_")
        for mark in getattr(test, "pytestmark", [])
        if mark.name == "scene" and mark.args[0] == name
    }
    assert tested == set(built.scenes), "Each scene needs a marked test in its lesson's folder."
