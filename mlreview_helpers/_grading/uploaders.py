"""Who uploaded a file, from the name that Canvas or Moodle gave to it or to its folder."""

import re
from dataclasses import dataclass, field

_PATTERNS = {
    # Student 1_501_assignsubmission_file/week1.json
    "Moodle": re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_"),
    # student1_LATE_501_90001_week1.json, where 90001 is the number of the file
    "Canvas": re.compile(
        r"(?P<name>\w*?)_?(LATE_)?(?P<number>(?<=_)[1-9]\d*|anon_[^\W_]{5})"
        r"_([1-9]\d{2,}_|text\.html|link\.html)"
    ),
}


@dataclass(frozen=True)
class Uploader:
    lms: str
    number: str  # Canvas's ID of the user, or Moodle's of the participant in this assignment
    name: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self.name or f"{self.lms} user {self.number}"


def uploader_of(path: str) -> Uploader | None:
    """The outermost name counts, since a student chooses the names within it."""
    for lms, pattern in _PATTERNS.items():
        for part in path.split("/"):
            if found := pattern.match(part[:300]):
                return Uploader(lms, found["number"], found["name"])
    return None
