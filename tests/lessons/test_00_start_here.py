import re
from importlib import metadata

import nbformat
import numpy as np
import pytest

from mlreview_helpers import demos
from mlreview_helpers.setup_check import check_setup
from tests.course import LESSONS, NOTEBOOKS, ROOT, drag, mark, plot, type_in
from tools.lesson_times import minutes

scene = pytest.mark.scene


@scene("share_of_heads", "three flips")
def test_three_flips_all_come_up_heads(demo):
    assert (demo.readout["flips"], demo.readout["heads"]) == (3, 3)
    assert demo.readout["distance from θ"] == pytest.approx(0.3)


@scene("share_of_heads", "a thousand flips")
def test_a_thousand_flips_settle_near_the_truth(demo):
    assert demo.readout["flips"] == 1000
    assert abs(demo.readout["heads"] / 1000 - 0.7) < 0.05


def test_the_rings_set_the_truth_and_the_number_of_flips():
    demo = demos.share_of_heads()
    drag(demo, "true probability θ", 1, 0.2)
    drag(demo, "flips N", 100, 0.9)
    assert demo.readout["flips"] == 100
    assert demo.readout["heads"] == np.sum(np.random.default_rng(0).random(100) < 0.2)


def test_more_flips_than_the_slider_holds_can_be_typed():
    demo = demos.share_of_heads()
    type_in(demo, "flips", "10000")
    share = np.mean(np.random.default_rng(0).random(10_000) < 0.7)
    assert mark(demo, "share of heads so far").xy[-1].tolist() == [10_000, share]
    assert plot(demo, "number of flips").x.limits[1] > 10_000


def prose(lesson):
    cells = nbformat.read(lesson, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("lesson", LESSONS[1:], ids=lambda lesson: lesson.stem)
def test_the_map_lists_what_each_lesson_says_it_needs(lesson):
    [listed] = re.findall(rf"^\| \[.*\({lesson.name}\) \|.*\|(.*)\|$", prose(LESSONS[0]), re.M)
    sentence = re.search(r"You need .*?\.(?= |$)", prose(lesson), re.M).group()
    needed = set(re.findall(r"\((\d\d)_\w+\.ipynb\)", sentence)) - {"00"}
    assert set(re.findall(r"\d\d", listed)) == needed


def test_the_set_up_check_names_each_mend(monkeypatch, capsys):
    def version(name):
        if name == "scikit-learn":
            raise metadata.PackageNotFoundError(name)
        return "7.6.5" if name == "ipywidgets" else "99.0rc1"

    monkeypatch.setattr(metadata, "version", version)
    check_setup()
    old, missing = capsys.readouterr().out.splitlines()
    assert old.startswith('ipywidgets 7.6.5 is too old. Run `%pip install "ipywidgets>=')
    assert missing.startswith('scikit-learn is missing. Run `%pip install "scikit-learn>=')


def test_the_stated_times_are_the_estimates():
    stated = re.search(r"core path takes about (\d+) minutes.* add (\d+)\.", prose(LESSONS[0]))
    estimate = minutes(LESSONS[0])
    assert list(map(int, stated.groups())) == pytest.approx(
        [estimate["core"], estimate["optional"]], abs=3
    )


def test_a_link_to_a_section_names_one_of_its_headings():
    links = [
        (path.name, name or path.name, anchor)
        for path in NOTEBOOKS
        for name, anchor in re.findall(r"\]\((\w+\.ipynb)?#([^)]+)\)", prose(path))
    ]
    assert links
    for source, target, anchor in links:
        headings = re.findall(r"^#+ (.*)", prose(ROOT / "notebooks" / target), re.M)
        assert anchor in [heading.replace(" ", "-") for heading in headings], source
