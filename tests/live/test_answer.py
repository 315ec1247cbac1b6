"""What a slide hides until the reveal, as the frame tells it to the page."""

import pytest

from mlreview_helpers.live import Answer, Demo, Panel, Scene, slider, style

BLUE, ORANGE = style.SERIES[:2]


def build(answer_for=lambda left, right: None, **more):
    left, right = (Panel(xlim=(0, 1), ylim=(0, 1)) for _ in range(2))

    def draw(x):
        left.points(x, 0.5, style.DATA, "data")
        left.line([0, 1], [0, 1], style.MODEL, "fit")
        left.handle("x", 0.5, style.MODEL)
        right.points(0.5, 9, BLUE, "far")
        right.hline(0.5, ORANGE, "mean")
        return {"mean": x, "cost": 1}

    return Demo(
        [left, right],
        draw,
        controls={"x": slider("x", 0.5, 0, 1, 0.1)},
        scenes={"end": Scene("At the end.", x=1)},
        description="",
        answer=answer_for(left, right),
        **more,
    )


def hidden(demo):
    marks = [plot.marks[index] for plot in demo.frame.panels for index in plot.answer_marks]
    return [mark.label or mark.style.role for mark in marks]


def test_without_an_answer_only_the_readout_is_hidden():
    demo = build()
    assert (hidden(demo), demo.frame.given) == ([], [])
    assert (demo.frame.formula_is_answer, demo.frame.answer_scene) == (False, None)


@pytest.mark.parametrize(
    ("answer_for", "expected"),
    [
        (lambda left, right: Answer("fit"), ["fit"]),
        (lambda left, right: Answer(style.MODEL.but(width=9)), ["fit", "x"]),
        (lambda left, right: Answer(BLUE), ["far", "cut"]),  # "fit" is blue too, but has a role
        (lambda left, right: Answer(right), ["far", "mean", "cut"]),
        (lambda left, right: Answer(left, right, given=[style.MODEL, "far"]), ["data", "mean"]),
        (lambda left, right: Answer(right, given=["mean", "far"]), ["mean"]),
        (lambda left, right: Answer(axes=[left], given=["fit"]), ["data", "fit", "x"]),
    ],
)
def test_marks_are_named_by_label_style_or_panel(answer_for, expected):
    assert hidden(build(answer_for)) == expected


def test_the_frame_has_the_other_parts():
    frame = build(lambda _, right: Answer(axes=[right], given=["cost"], formula=True)).frame
    assert [plot.axes_are_answer for plot in frame.panels] == [False, True]
    assert (frame.given, frame.formula_is_answer) == (["cost"], True)


@pytest.mark.parametrize(
    ("more", "scene"), [({}, "end"), ({"start": {"x": 0}}, None), ({"own_data": True}, None)]
)
def test_the_reveal_keeps_an_instructors_settings_and_data(more, scene):
    assert build(lambda *_: Answer(scene="end"), **more).frame.answer_scene == scene


@pytest.mark.parametrize(
    ("answer_for", "message"),
    [
        (lambda *_: Answer("fitt"), "names 'fitt'.*It has: .*'fit'"),
        (lambda *_: Answer("cost"), "readout is hidden without being named"),
        (lambda *_: Answer(given=["costs"]), "names 'costs'.*'cost'"),
        (lambda *_: Answer(style.PRIOR), "names the style prior"),
        (lambda *_: Answer(scene="End"), r"no scene 'End'. This demo has: \['end'\]"),
        (lambda *_: Answer(Panel(xlim=(0, 1), ylim=(0, 1))), "not one of this demo's"),
        (lambda *_: Answer(["fit"]), r"labels, styles and panels, not \['fit'\]"),
        (lambda *_: Answer(given="cost"), "given must be a list"),
        (lambda left, _: Answer(given=[left]), "given must be a list of"),
        (lambda *_: Answer(axes=["fit"]), "axes must be a list of"),
        (lambda *_: "fit", "answer must be an Answer"),
    ],
)
def test_a_mistake_is_named(answer_for, message):
    with pytest.raises((TypeError, ValueError), match=message):
        build(answer_for)
