import itertools
import secrets

import pytest

from mlreview_helpers._problems.progress import history
from tests.problems.students import Student


@pytest.fixture
def new_student(monkeypatch):
    """The record takes its times from the latest student. Exams and rounds are seeded."""
    tokens = itertools.count()
    monkeypatch.setattr(secrets, "token_hex", lambda size: f"{next(tokens):0{2 * size}x}")

    def new_student(*arguments, **options):
        monkeypatch.setattr(history, "time", student := Student(*arguments, **options))
        return student

    return new_student
