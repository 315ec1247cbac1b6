"""What the instructor should look at."""

from enum import StrEnum
from typing import NamedTuple


class Subject(StrEnum):
    """In the order of the list. docs/grading.md explains each."""

    UNUSABLE = "File not used"
    UNMARKED = "Problem not marked"
    OWNER = "Owner unclear"
    NO_ROW = "Not in the gradebook"
    KEPT = "Gradebook not changed"
    REPLACED = "Mark replaced"
    OTHER_ID = "Check the ID"
    SEVERAL = "Several hand-ins"
    EXTRA = "Extra problem"
    NO_HAND_IN = "No hand-in"


class Note(NamedTuple):
    subject: Subject
    message: str
    student_id: str = ""
    name: str = ""
    file: str = ""
