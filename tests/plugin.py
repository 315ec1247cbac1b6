"""The options --quick and --lesson, and the time limits. pyproject.toml loads this into pytest."""

import gc
import os
import sys
from pathlib import Path

import pytest

from mlreview_helpers.lessons import all_lessons
from mlreview_helpers.notebook_files import skip_slow_import

TESTS = Path(__file__).resolve().parent
SYSTEM = TESTS / "system"
NOTEBOOKS = TESTS.parent / "notebooks"
# These folders have the tests of every demo, exercise, kind of problem and notebook.
CATALOG_WIDE = (TESTS / "catalog", TESTS / "problems", TESTS / "lessons" / "shared")

# For tests/system and the notebooks. `timeout` in pyproject.toml is the limit for all other tests.
LONG_LIMIT_SECONDS = 1200

# Each worker has one core, on which more threads would only wait. NumPy reads this on import.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Containers often forbid cached bytecode. Every kernel, server and worker would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

skip_slow_import()


def pytest_addoption(parser):
    group = parser.getgroup("mlreview")
    group.addoption(
        "--quick",
        action="store_true",
        help="leave out what needs a kernel, server or browser, and shorten the long sweeps",
    )
    group.addoption(
        "--lesson",
        action="append",
        default=[],
        metavar="NUMBER",
        help="run only this lesson's tests and its notebook; repeat it for several lessons",
    )


def pytest_configure(config):
    chosen_lessons(config)  # Report a wrong number once, before the workers start.


def chosen_lessons(config):
    lessons = {lesson.number: lesson for lesson in all_lessons()}
    for text in config.getoption("lesson"):
        if not text.isdecimal() or int(text) not in lessons:
            known = ", ".join(map(str, lessons))
            raise pytest.UsageError(f"There is no lesson {text!r}. --lesson takes one of {known}.")
    return [lessons[int(text)] for text in config.getoption("lesson")]


def is_within(path, *parents):
    return any(path.is_relative_to(parent) for parent in parents)


def own_paths(lessons):
    """The folder of tests and the notebook of each of these lessons."""
    folders = [TESTS / "lessons" / f"l{lesson.number:02}" for lesson in lessons]
    return folders + [NOTEBOOKS / f"{lesson.stem}.ipynb" for lesson in lessons]


def pytest_ignore_collect(collection_path, config):
    """Do not even import the files whose tests would all be deselected."""
    path = collection_path.resolve()
    if config.getoption("quick") and is_within(path, SYSTEM, NOTEBOOKS):
        return True
    if lessons := chosen_lessons(config):
        wanted = [*CATALOG_WIDE, *own_paths(lessons)]
        leads_to_wanted = any(is_within(inner, path) for inner in wanted)
        if not is_within(path, *wanted) and not leads_to_wanted:
            return True
    return None  # False would overrule --ignore.


def pytest_collection_modifyitems(config, items):
    lessons = chosen_lessons(config)
    numbers = {lesson.number for lesson in lessons}
    paths = own_paths(lessons)
    files = {item.path for item in items}
    system_files = {file for file in files if is_within(file.resolve(), SYSTEM, NOTEBOOKS)}
    own_files = {file for file in files if is_within(file.resolve(), *paths)}
    selected, deselected = [], []
    for item in items:
        needs_system = item.path in system_files
        has_own_limit = (
            item.get_closest_marker("timeout") or config.getoption("timeout") is not None
        )
        if needs_system and not has_own_limit:
            item.add_marker(pytest.mark.timeout(LONG_LIMIT_SECONDS))
        marked = {number for mark in item.iter_markers("lesson") for number in mark.args}
        in_lessons = not lessons or marked & numbers or item.path in own_files
        if in_lessons and not (needs_system and config.getoption("quick")):
            selected.append(item)
        else:
            deselected.append(item)
    if deselected:
        config.hook.pytest_deselected(items=deselected)
        items[:] = selected


def pytest_collection_finish():
    gc.freeze()  # The garbage collector need not search the imported libraries again and again.


@pytest.fixture(scope="session")
def sweep(pytestconfig):
    """`sweep(200, quick=20)` is 20 with --quick, and otherwise 200. It sizes a long loop."""
    return lambda full, *, quick: quick if pytestconfig.getoption("quick") else full
