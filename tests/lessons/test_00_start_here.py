import re
from importlib import metadata

import nbformat
import pytest

from mlreview_helpers.setup_check import check_setup
from tests.course import LESSONS

scene = pytest.mark.scene


@scene("share_of_heads", "three flips")
def test_three_flips_all_come_up_heads(demo):
    assert (demo.readout["flips"], demo.readout["heads"]) == (3, 3)
    assert demo.readout["distance from θ"] == pytest.approx(0.3)


@scene("share_of_heads", "a thousand flips")
def test_a_thousand_flips_settle_near_the_truth(demo):
    assert demo.readout["flips"] == 1000
    assert abs(demo.readout["heads"] / 1000 - 0.7) < 0.05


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
        return "7.7.1" if name == "ipywidgets" else "99.0rc1"

    monkeypatch.setattr(metadata, "version", version)
    check_setup()
    old, missing = capsys.readouterr().out.splitlines()
    assert old.startswith('ipywidgets 7.7.1 is too old. Run `%pip install "ipywidgets>=')
    assert missing.startswith('scikit-learn is missing. Run `%pip install "scikit-learn>=')
