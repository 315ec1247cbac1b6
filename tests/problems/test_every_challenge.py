"""Each challenge fails at its start, can be solved with its controls, and seldom by luck."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from mlreview_helpers.live.model.frame import DRAGGED
from tests.problems.banks import (
    assert_is_marked_and_explained,
    assert_typesets,
    each_kind,
    headings,
)

MOST_LUCK = 0.15
SETTABLE = ("slider", "choice", "switch", "seed")


@pytest.fixture(scope="module", params=each_kind("challenge"))
def make(request):
    """The tests share a seed's problem, and so the demo that marks it."""
    return cache(request.param)


def distinct_problems(make, seeds):
    return list({problem.variant: problem for problem in map(make, range(seeds))}.values())


def typed(frame):
    """What the page sends as the answer."""
    return json.dumps({name: control["value"] for name, control in frame.controls.items()})


def handles(frame):
    return [
        (index, plot, mark)
        for index, plot in enumerate(frame.panels)
        for mark in plot.marks
        if mark.kind in DRAGGED
    ]


def random_answer(page, start, rng):
    """Each slider, choice and switch is set at random. For the rest, something is dragged."""
    sent = {}
    for name, control in start.controls.items():
        if control["kind"] in SETTABLE:
            stops = control.get("last", len(control.get("options", "ab")) - 1) + 1
            stop = int(rng.integers(stops))
            sent[name] = bool(stop) if control["kind"] == "switch" else stop
    if sent.keys() == start.controls.keys():  # These values are known without drawing.
        controls = page._session.controls
        moved = {
            name: replace(controls[name], value=controls[name].read(sent[name])) for name in sent
        }
        return json.dumps({name: control.shown()["value"] for name, control in moved.items()})
    requests = [{"do": "set", "name": name, "value": value} for name, value in sent.items()]
    for index, plot, mark in handles(start):
        row = int(rng.integers(len(mark.xy))) if mark.kind == "editable" else 0
        to = [axis.shifted(axis.limits[0], rng.random()) for axis in (plot.x, plot.y)]
        where = {"panel": index, "label": mark.label, "row": row}
        requests.insert(0, {"do": "drag", **where, "to": to, "grab": object()})
    return typed(page.answer([{"do": "reset"}, *requests]))


def luck(make, seeds, tries):
    """The share of random settings that pass."""
    rng = np.random.default_rng(0)
    passed = []
    for problem in distinct_problems(make, seeds):
        [part] = problem.parts
        page = part.new_page()
        start, mark = page.answer([]), cache(part.mark)
        passed += [mark(random_answer(page, start, rng)).passed for _ in range(tries)]
    return np.mean(passed)


def test_its_start_and_its_slips_fail_and_its_solution_passes(make, sweep):
    kind = make(0).kind
    assert any(len(distinct_problems(make, seeds)) >= 3 for seeds in (8, 40))
    assert kind.section in headings(kind.lesson)
    for problem in distinct_problems(make, sweep(20, quick=2)):
        [part] = problem.parts
        assert_is_marked_and_explained(part)
        assert not part.mark(typed(part.new_page().answer([]))).passed
        assert_typesets(f"{problem}\n\n{problem.solution}")


def test_a_setting_with_no_value_earns_nothing(make):
    [part] = make(0).parts
    assert not part.mark(json.dumps(dict.fromkeys(part.free))).passed


def test_its_solution_is_on_the_sliders_stops_and_inside_the_picture(make, sweep):
    for problem in distinct_problems(make, sweep(20, quick=2)):
        [part] = problem.parts
        page = part.new_page()
        controls = page._session.controls
        reachable = {
            name: controls[name].nearest_stop(value) if controls[name].kind == "slider" else value
            for name, value in json.loads(part.answer).items()
        }
        frame = page.answer([{"do": "load", "values": reachable}])
        assert part.mark(typed(frame)).passed, (problem, reachable)
        assert all(control["kind"] not in ("text", "file") for control in frame.controls.values())
        if any(controls[name].kind in ("place", "points") for name in reachable):
            assert handles(frame)
            for _, plot, mark in handles(frame):
                for x, y in mark.xy if mark.kind == "editable" else mark.xy[:1]:
                    assert min(plot.x.limits) <= x <= max(plot.x.limits), problem
                    assert min(plot.y.limits) <= y <= max(plot.y.limits), problem


def test_random_settings_rarely_pass(make, sweep):
    # A small sample may be lucky, so a larger one has the last word.
    for seeds, tries in sweep([(4, 25)], quick=[(1, 7), (2, 14), (4, 25)]):
        if (share := luck(make, seeds, tries)) <= MOST_LUCK:
            break
    assert share <= MOST_LUCK
