"""Every number in a caption is compared with what the demo shows in that scene."""

import pytest

from mlreview_helpers import demos
from tests.captions import lessons00_07, lessons08_14
from tests.captions.claims import claims
from tests.captions.view import View

MEASUREMENTS = lessons00_07.MEASUREMENTS | lessons08_14.MEASUREMENTS


def false_claims(caption, measured):
    stated = claims(caption)
    if len(stated) != len(measured):
        return [f"{[claim.words for claim in stated]} need a measurement each, not {measured}"]
    return [
        f"“{claim.words}” is {value}"
        for claim, value in zip(stated, measured, strict=True)
        if not claim.holds(value)
    ]


@pytest.mark.parametrize("name", demos.catalog())
def test_every_number_in_a_caption_is_what_the_demo_shows(name):
    scenes, measurements = View(name).demo.scenes, MEASUREMENTS.get(name, {})
    assert scenes
    assert measurements.keys() <= scenes.keys()
    wrong = {}
    for title, scene in scenes.items():
        measured = measurements[title](View(name, title)) if title in measurements else []
        if found := false_claims(scene.caption, measured):
            wrong[title] = found
    assert not wrong


@pytest.mark.parametrize(
    ("caption", "true", "false"),
    [
        ("It costs 0.74 bits.", 0.737, 0.746),
        ("The best σ is 2.", 2, 2.2),
        ("exp(−1,000) underflows.", -1000, 1000),
        ("The MAP is 63/130.", 63 / 130, 63 / 131),
        ("It means 17%.", 0.168, 0.18),
        ("It is √2.", 2**0.5, 2),
        ("19 alarms in 20 are false.", 0.9496, 0.9),
        ("Eight flips pull it up.", 8, 9),
        ("The biased one halves the error.", 0.52, 0.4),
        ("It does about 900 times worse.", 887, 800),
        ("It keeps over four fifths.", 0.85, 0.75),
        ("It costs over a dozen.", 13, 11),
        ("Both are within 0.02.", [0.01, 0.02], [0.01, 0.03]),
        ("The last to go is s5.", "s5", "s4"),
    ],
)
def test_a_number_is_held_to_the_precision_with_which_it_is_written(caption, true, false):
    assert not false_claims(caption, [true])
    assert false_claims(caption, [false])
    assert false_claims(caption, [])
