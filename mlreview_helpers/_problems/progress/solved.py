"""In Jupyter, record the coding exercises that a student solves."""

import secrets
import sys

from .folder import students_folder
from .history import History


def record_solved(exercise: str) -> None:
    """Only the first pass is recorded, so that Run All adds nothing."""
    history = History(students_folder())
    if exercise not in history.solved_exercises():
        history.add("exercise", secrets.token_hex(8), exercise=exercise)
        if history.store.write_error:
            print(history.store.write_error, file=sys.stderr)
