import itertools
import secrets
import shutil

import pytest
from hypothesis import settings
from ipywidgets.widgets.widget import _instances as open_widgets

from mlreview_helpers import course
from mlreview_helpers._problems.progress import history
from mlreview_helpers._problems.progress.folder import FOLDER_VARIABLE
from mlreview_helpers.live import Demo
from tests.course import ROOT


def pytest_configure(config):
    # Seeded, so that a failure in CI repeats on a laptop.
    examples = 10 if config.getoption("quick") else 60
    settings.register_profile(
        "seeded", derandomize=True, deadline=None, database=None, max_examples=examples
    )
    settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_the_tests_demos():
    """ipywidgets would keep each one until the run ends."""
    before = set(open_widgets)
    yield
    for key, widget in list(open_widgets.items()):
        if key not in before and isinstance(widget, Demo):
            widget.close()


@pytest.fixture(autouse=True)
def progress_folder(tmp_path_factory, monkeypatch, request):
    """No test may touch the progress of whoever runs it."""
    folder = tmp_path_factory.getbasetemp() / "progress" / f"{hash(request.node.nodeid):x}"
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_course(monkeypatch):
    """A command that a test runs may name a course, which must not outlast the test."""
    monkeypatch.setenv(course.VARIABLE, "")


@pytest.fixture
def course_folder(tmp_path):
    """A copy of the example course."""
    return shutil.copytree(ROOT / "examples" / "course", tmp_path / "my course")


@pytest.fixture
def new_student(monkeypatch):
    """A simulated student, from whom the record takes its times. Exams and rounds are seeded."""
    from tests.problems.students import Student  # It imports every lesson's problems.

    tokens = itertools.count()
    monkeypatch.setattr(secrets, "token_hex", lambda size: f"{next(tokens):0{2 * size}x}")

    def new_student(*arguments, **options):
        monkeypatch.setattr(history, "time", student := Student(*arguments, **options))
        return student

    return new_student
