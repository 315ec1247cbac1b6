"""Imports run one way, in every subfolder of the package."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from mlreview_helpers._numerics import tables
from tests.course import ROOT

PACKAGE = ROOT / "mlreview_helpers"
MODULES = sorted(PACKAGE.rglob("*.py"))
COMMANDS = {"__main__", "cli"}
MATHEMATICS = {path.stem for path in PACKAGE.glob("*.py")} - {"__init__", "setup_check", *COMMANDS}
WIDGETS = {"ipywidgets", "anywidget", "traitlets", "IPython"}
PLOTTING = {"matplotlib"}
NOT_IN_A_BROWSER = {"scipy", "sklearn", "PIL", "pandas", "threadpoolctl", *PLOTTING, *WIDGETS}

# Each part, and the other parts of the package that it may import.
MAY_IMPORT = {
    "_numerics": set(),
    "_reader": set(),
    "_data": {"_numerics.checks"},
    **{name: {"_numerics", *MATHEMATICS} for name in MATHEMATICS},
    "datasets": {"_data", "_numerics"},
    "live": {"_numerics.checks", "_reader"},
    "demos": {"live", "_data", "_numerics", "exercises._checker", *MATHEMATICS},
    "exercises": {"_numerics", *MATHEMATICS},
    "practice": {
        "_reader",
        "live",
        "demos",
        "exercises._checker",
        "_numerics",
        "_serving",
        *MATHEMATICS,
    },
    "lecture": {"live", "demos", "_serving"},
    "_serving": {"live"},
    "setup_check": set(),
    "__init__": set(),
    **{
        name: {"cli", "demos", "lecture", "practice", "_serving", "setup_check"}
        for name in COMMANDS
    },
}


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts)


def imports_of(path):
    """Dotted names: the package's own without its prefix, and those of libraries."""
    package = ".".join(path.parent.relative_to(ROOT).parts)
    found = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            found |= {f"{module}.{alias.name}" for alias in node.names}
    own = {name for name in found if name.startswith("mlreview_helpers.")}
    libraries = {name.partition(".")[0] for name in found - own}
    return {name.partition(".")[2] for name in own}, libraries


def within(name, parts):
    return any(f"{name}.".startswith(f"{part}.") for part in parts)


def test_the_walk_reaches_the_subfolders():
    own, libraries = imports_of(PACKAGE / "demos" / "_support" / "own_data.py")
    assert any(within(name, {"_numerics.checks"}) for name in own)
    assert "numpy" in libraries
    assert "demos._support.own_data" in map(name_of, MODULES)


@pytest.mark.parametrize("path", MODULES, ids=name_of)
def test_imports_run_one_way(path):
    part = name_of(path).partition(".")[0]
    own, libraries = imports_of(path)
    assert [name for name in own if not within(name, {part, *MAY_IMPORT[part]})] == []
    if part in {"_data", "_numerics", "demos", "exercises", *MATHEMATICS}:
        assert not libraries & (WIDGETS | PLOTTING)
    if part in {"_data", "_numerics", "demos", "practice", *MATHEMATICS}:
        assert not libraries & {"scipy", "pandas"}
    if within(name_of(path), {"live.model"}):
        assert not any(within(name, {"live.jupyter", "live.still"}) for name in own)
        assert not libraries & WIDGETS


DO_EVERY_EXERCISE = """
import sys
from mlreview_helpers import exercises

for exercise in exercises.catalog().values():
    for answer in (exercise.reference, exercise.mistakes[0].answer, lambda *_: ...):
        exercise.check(answer)._repr_html_()
    exercise.hint()._repr_html_()
    exercise.solution()._repr_markdown_()
print(*sys.modules)
"""


def test_doing_the_exercises_loads_no_plotting_and_no_widgets():
    command = [sys.executable, "-c", DO_EVERY_EXERCISE]
    loaded = set(subprocess.check_output(command, cwd=ROOT, text=True).split())
    assert "mlreview_helpers.exercises" in loaded
    assert not loaded & {*PLOTTING, *WIDGETS, "mlreview_helpers.live"}


USE_EVERY_DEMO = """
import sys
from pathlib import Path
sys.modules.update(dict.fromkeys(sys.argv[2:]))  # None makes an import fail.
from mlreview_helpers import demos
from mlreview_helpers._numerics import tables

tables.FOLDER = Path(sys.argv[1])
for make in demos.catalog().values():
    demo = make()
    for scene in demo.scenes:
        demo.show_scene(scene)
    demo.reset()
print(type(demo).__name__)
"""


@pytest.mark.parametrize(
    ("missing", "demo_class"), [(PLOTTING, "Demo"), (NOT_IN_A_BROWSER, "Session")]
)
def test_demos_need_only_numpy_and_without_widgets_are_sessions(missing, demo_class, tmp_path):
    tables.export(tmp_path)
    command = [sys.executable, "-c", USE_EVERY_DEMO, tmp_path, *missing]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == demo_class
