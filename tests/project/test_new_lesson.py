"""Adding a lesson takes a notebook and a folder, and no edit to any other Python file."""

import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from mlreview_helpers.lessons import all_lessons
from tests.course import ROOT

NUMBER = all_lessons()[-1].number + 1
STEM, TITLE = f"{NUMBER}_doubling", f"{NUMBER} · Doubling"

FILES = {
    "__init__.py": 'TITLE = "Doubling"\n',
    "demos.py": '''
from mlreview_helpers.live import Demo, Panel, slider

def twice(**start):
    """Twice a number"""
    plot = Panel(xlabel="x", ylabel="2x", xlim=(0, 5), ylim=(0, 10))

    def draw(x):
        plot.points(x, 2 * x)
        return {"twice x": 2 * x}

    controls = {"x": slider("x", 1, 0, 5, 1)}
    return Demo(plot, draw, controls=controls, description="A point.", start=start)
''',
    "exercises.py": """
from mlreview_helpers.exercises import Exercise

double = Exercise(lambda x: 2 * x, cases=[(1,), (3,)], hints=["Multiply."], mistakes=[])
""",
    "problems.py": """
from mlreview_helpers.practice import Count, Problem, See, kind

@kind("Double a number", section="Twice", minutes=1)
def double_by_hand(dice):
    x = dice.whole(3, 5)
    part = Count("What is 2x?", 2 * x, {"That is x squared.": x**2}, "Add x to itself.")
    return Problem(f"Let x be {x}.", part, see=See("twice", "The point.", x=x))
""",
}

LOOK_FOR_IT = """
import json, sys
import mlreview_helpers
from mlreview_helpers import cli, demos, exercises, lecture, practice
from mlreview_helpers._problems.progress.folder import students_folder

lecture_view = lecture.Lecture("twice")
problem = practice.catalog()["double_by_hand"](seed=0)
call = {"do": "start_exam", "purpose": "diagnostic", "kinds": [], "minutes": 15, "clock": False}
diagnostic = practice.answer_page(call, students_folder())["paper"]["problems"]
cli.main(["formulas", "--out", "printed"])
cli.main(["worksheet", "--topics", "doubling", "--seed", "1", "--out", "printed"])
print(json.dumps({
    "package": mlreview_helpers.__file__,
    "last": [list(module.catalog())[-1] for module in (demos, exercises, practice)],
    "readout": demos.twice(x=4).readout,
    "exercise passes": exercises.double.check(lambda x: x + x).passed,
    "lecture title": lecture_view.demo.title,
    "lecture group": lecture.kernel.course_slides()[-1].group,
    "diagnostic": diagnostic[-1]["card"],
    "demo shows the answer": problem.see_it().readout["twice x"] == int(problem.parts[0].answer),
}))
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """A copy of the package and the notebooks, with one more lesson."""
    copy = tmp_path_factory.mktemp("copy")
    for folder in ("mlreview_helpers", "notebooks"):
        shutil.copytree(ROOT / folder, copy / folder)
    package = copy / "mlreview_helpers" / "lessons" / f"l{STEM}"
    package.mkdir()
    for name, source in FILES.items():
        (package / name).write_text(source, encoding="utf-8")
    sections = [f"# {TITLE}", "## Twice", "## Summary\n\nTo double, add.", "## Further reading"]
    cells = [nbformat.v4.new_markdown_cell(section) for section in sections]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), copy / "notebooks" / f"{STEM}.ipynb")
    return copy


def run_in(copy, code):
    return subprocess.run([sys.executable, "-c", code], cwd=copy, capture_output=True, text=True)


def test_it_is_in_the_catalogs_the_lecture_view_the_diagnostic_and_the_printed_pages(copy):
    done = run_in(copy, LOOK_FOR_IT)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout.splitlines()[-1])
    assert copy.samefile(copy.joinpath(found["package"]).parents[1])
    assert found["last"] == ["twice", "double", "double_by_hand"]
    assert found["readout"] == {"twice x": 8}
    assert found["exercise passes"]
    assert (found["lecture title"], found["lecture group"]) == ("Twice a number", TITLE)
    assert found["diagnostic"]["kind"] == "double_by_hand"
    assert found["diagnostic"]["reading"]["link"] == f"{STEM}.ipynb#Twice"
    assert found["demo shows the answer"]
    sheet = (copy / "printed" / "formula-sheet.html").read_text(encoding="utf-8")
    assert TITLE in sheet
    assert "To double, add." in sheet
    assert "Double a number" in (copy / "printed" / "worksheet-1-key.html").read_text("utf-8")


def test_a_name_that_another_lesson_has_is_refused(copy):
    clash = copy / "mlreview_helpers" / "lessons" / f"l{STEM}" / "exercises_more.py"
    clash.write_text(FILES["exercises.py"].replace("double =", "coin_map ="), encoding="utf-8")
    done = run_in(copy, "from mlreview_helpers import exercises; exercises.catalog()")
    clash.unlink()
    assert f"lesson {STEM} use the name coin_map" in done.stderr


def test_no_python_file_keeps_a_list_of_the_lessons_demos():
    """A new lesson would have to edit it. What a test needs of each demo goes in its folder."""
    lesson_of = {name: lesson for lesson in all_lessons() for name in lesson.demos}
    for folder in ("mlreview_helpers", "tests", "tools", "benchmarks"):
        for file in (ROOT / folder).rglob("*.py"):
            quoted = re.findall(r'"(\w+)"', file.read_text(encoding="utf-8"))
            named = {lesson_of[name] for name in quoted if name in lesson_of}
            assert len(named) <= len(all_lessons()) / 2, file
