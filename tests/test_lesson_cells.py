"""The website skips the cells that need other libraries, and runs the rest in any order."""

import ast
import functools
import json
import subprocess
import sys

import pytest

from mlreview_helpers import demos
from tests.cells import code_cells, jupyter_names, sources, trial
from tests.course import LESSONS, ROOT

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@functools.cache
def tried(path):
    command = [sys.executable, "-m", "tests.cells", str(path)]
    return json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)


def stored(path):
    return {
        number: "".join("".join(one.get("text") or one["data"]["text/plain"]) for one in outputs)
        for number, outputs in enumerate((cell["outputs"] for cell in code_cells(path)), start=1)
    }


@each_lesson
def test_without_the_jupyter_only_cells_the_others_give_their_stored_output(path):
    skipped = [n for n, code in enumerate(sources(path), start=1) if jupyter_names(code)]
    expected = {n: text for n, text in stored(path).items() if n not in skipped}
    assert dict(tried(path)["website"]) == expected


@each_lesson
def test_after_run_all_each_cell_gives_its_stored_output_again(path):
    again, expected = dict(tried(path)["again"]), stored(path)
    for number, code in enumerate(sources(path), start=1):
        if code.endswith(".hint()"):  # It is meant to give one more each time.
            assert again.pop(number) != expected.pop(number)
    assert again == expected


@each_lesson
def test_a_name_that_passes_between_cells_is_set_by_only_one(path):
    """Otherwise some order of the cells gives it the wrong value, if not the order tried above."""
    assert tried(path)["rebound"] == {}


@each_lesson
def test_a_cell_that_uses_another_library_imports_it_itself(path):
    foreign = set().union(*map(jupyter_names, sources(path)))
    for code in sources(path):
        used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
        assert used & foreign == jupyter_names(code), code


@each_lesson
def test_the_first_cell_the_demos_and_the_exercises_run_on_the_website(path):
    first, *others = sources(path)
    for code in [first, *(code for code in others if "demos." in code or "exercises." in code)]:
        assert not jupyter_names(code), code


def test_each_demo_has_a_cell_that_needs_only_the_first():
    cells = {code for path in LESSONS for code in sources(path)}
    assert [name for name in demos.catalog() if f"demos.{name}()" not in cells] == []


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("import math, numpy.linalg\nfrom mlreview_helpers.bayes import Beta", set()),
        ("import PIL.Image, matplotlib.pyplot as plt", {"PIL", "plt"}),
        ("def f():\n    from scipy.special import gamma", {"gamma"}),
        ("# import scipy\nprint('import scipy')", set()),
    ],
)
def test_only_an_import_makes_a_cell_jupyter_only(code, names):
    assert jupyter_names(code) == names


def test_the_trial_finds_each_kind_of_dependence():
    found = trial(
        [
            "numbers = iter(range(9))\nlam = 1\ndef penalty():\n    return lam",
            "import scipy\nfitted = next(numbers)",
            "next(numbers)",
            "fitted",
            "penalty()",
            "lam = 2",
        ]
    )
    website, again = dict(found["website"]), dict(found["again"])
    assert (website[3], again[3]) == ("0", "2")
    assert "NameError" in website[4]
    assert (website[5], again[5]) == ("1", "2")
    assert found["rebound"] == {"lam": [1, 6]}
