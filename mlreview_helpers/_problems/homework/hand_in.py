"""The file that a student hands in: one homework's typed answers, and no marks or seeds."""

import datetime
import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from ..problem import Problem
from ..progress.shapes import compiled

FORMAT, VERSION = "mlreview hand-in", 1
LARGEST = 1_000_000  # bytes
LONGEST_ID = 100  # characters
_PROBLEM = {
    "kind": "string",
    "checksum": "string",
    "question_checksum": "string",
    "answers": ["string"],
}
_has_its_fields = compiled(
    {"homework": "string", "student_id": "string", "saved": "string", "problems": [_PROBLEM]}
)


@dataclass(frozen=True)
class Answered:
    """The checksums serve only to notice that the student was shown another problem."""

    kind: str
    checksum: str  # of the drawn numbers and the key, so it stays if the question is reworded
    question_checksum: str  # of those numbers and the question, so it stays if the key is corrected
    answers: Sequence[str]  # one for each part, as typed

    @classmethod
    def of(cls, problem: Problem, answers: Sequence[str]) -> "Answered":
        return cls(problem.kind.name, problem.draws_digest, problem.question_digest, answers)

    def is_for(self, problem: Problem) -> bool:
        return len(self.answers) == len(problem.parts) and (
            self.checksum == problem.draws_digest
            or self.question_checksum == problem.question_digest
        )


@dataclass(frozen=True)
class HandIn:
    homework: str  # its name
    student_id: str  # as typed
    saved: datetime.datetime  # by the student's clock, with its time zone
    problems: Sequence[Answered]

    @property
    def file_name(self) -> str:
        """Safe on every system. Marking reads only what is in the file."""
        names = (re.sub(r"\W+", "-", name).strip("-") for name in (self.homework, self.student_id))
        return "-".join(["hand-in", *(name[:25] for name in names)]) + ".json"

    def as_json(self) -> str:
        fields = asdict(self) | {"saved": self.saved.isoformat(timespec="seconds")}
        whole = {"format": FORMAT, "version": VERSION, **fields}
        return well_formed(json.dumps(whole, ensure_ascii=False, indent=1)) + "\n"


def read_hand_in(contents: bytes) -> HandIn:
    """Its ValueError completes the sentence "This file …"."""
    if len(contents) > LARGEST:
        raise ValueError("is too large to be a hand-in")
    try:
        fields = json.loads(contents)
    except (ValueError, RecursionError):
        is_ours = FORMAT.encode() in contents[:100]
        raise ValueError("is cut off or damaged" if is_ours else "is not a hand-in") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise ValueError("is not a hand-in")
    if type(version := fields.get("version")) is not int or version < 1:
        raise ValueError("is cut off or damaged")
    if version > VERSION:
        raise ValueError("is from a newer version of mlreview")
    if not _has_its_fields(fields):
        raise ValueError("is cut off or damaged")
    try:
        saved = datetime.datetime.fromisoformat(fields["saved"]).astimezone(datetime.UTC)
    except (ValueError, OverflowError):
        raise ValueError("is cut off or damaged") from None
    if len(fields["student_id"]) > LONGEST_ID:
        raise ValueError(f"has an ID of more than {LONGEST_ID} characters")
    problems = [
        Answered(
            well_formed(each["kind"]),
            well_formed(each["checksum"]),
            well_formed(each["question_checksum"]),
            [well_formed(answer) for answer in each["answers"]],
        )
        for each in fields["problems"]
    ]
    homework, student_id = well_formed(fields["homework"]), well_formed(fields["student_id"])
    return HandIn(homework, student_id, saved, problems)


def well_formed(text: str) -> str:
    """JSON and browsers allow half of a surrogate pair, which UTF-8 cannot encode."""
    return re.sub(r"[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)
