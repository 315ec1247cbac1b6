"""Controls that `shown_when` hides."""

import ipywidgets as widgets
import pytest

from mlreview_helpers.live import Demo, Panel, choice, slider
from tests.course import ask


def demo_with(shown_when, **more):
    controls = {"mode": choice("mode", ["a", "b", "c"]), "x": slider("x", 1, 0, 9)}
    controls |= {"y": slider("y", 2, 0, 9), **more}
    panel = Panel(xlim=(0, 1), ylim=(0, 1))
    return Demo(panel, dict, controls=controls, shown_when=shown_when, description="")


def hidden(demo):
    controls = demo.frame.controls.items()
    return {name: control["keeps_room"] for name, control in controls if "hidden_by" in control}


def test_controls_that_replace_each_other_share_their_room():
    demo = demo_with({"x": {"mode": "a"}, "y": {"mode": ["b"]}})
    assert hidden(demo) == {"y": False}
    demo.set(mode="c")
    assert hidden(demo) == {"x": False, "y": True}


def test_every_condition_must_hold():
    demo = demo_with({"y": {"mode": ("a", "b"), "x": range(3, 10)}})
    assert demo.frame.controls["y"]["hidden_by"] == "x"
    demo.set(x=3)
    assert not hidden(demo)
    demo.set(mode="c")
    assert demo.frame.controls["y"]["hidden_by"] == "mode"


def test_a_hidden_control_takes_values_from_python_and_from_links():
    demo = demo_with({"x": {"mode": "b"}})
    demo.set(x=7)
    assert (demo.readout["x"], demo.frame.moved) == (7, ["x"])
    ask(demo, "load", values={"x": 4})
    assert (demo.controls["x"].value, hidden(demo)) == (4, {"x": True})


def test_any_ipywidgets_control_can_be_hidden():
    extra = widgets.IntSlider()
    demo = demo_with({"z": {"mode": "b"}}, z=extra)
    assert extra.layout.display == "none"
    demo.set(mode="b")
    assert extra.layout.display is None


@pytest.mark.parametrize(
    ("shown_when", "message"),
    [
        ({"w": {"mode": "a"}}, "no control 'w'"),
        ({"x": {"kind": "a"}}, "no control 'kind'"),
        ({"x": {"mode": "d"}}, "mode must be one of"),
        ({"x": {"mode": []}}, "never shown"),
        ({"x": "mode"}, "must name a control and its values"),
        ({"x": {"y": 1}}, "Put 'y' before 'x'"),
    ],
)
def test_a_wrong_condition_is_refused(shown_when, message):
    with pytest.raises(ValueError, match=message):
        demo_with(shown_when)
