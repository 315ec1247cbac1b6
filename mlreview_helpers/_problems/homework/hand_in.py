"""The file that a student hands in: one homework's typed answers, and no marks or seeds."""

import datetime
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

FORMAT, VERSION = "mlreview hand-in", 1
LARGEST = 1_000_000  # bytes


@dataclass(frozen=True)
class Answered:
    kind: str
    checksum: str  # `Problem.draws_digest`, to notice that the student was shown other numbers
    answers: Sequence[str]  # one for each part, as typed


@dataclass(frozen=True)
class HandIn:
    homework: str  # its name
    student_id: str  # as typed
    saved: datetime.datetime  # by the student's clock, with its time zone
    problems: Sequence[Answered]

    def as_json(self) -> str:
        fields = asdict(self) | {"saved": self.saved.isoformat(timespec="seconds")}
        whole = {"format": FORMAT, "version": VERSION, **fields}
        return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"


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
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise ValueError("is from a newer version of mlreview")
    try:
        saved = datetime.datetime.fromisoformat(fields["saved"]).astimezone(datetime.UTC)
        problems = [
            Answered(_text(each["kind"]), _text(each["checksum"]), _texts(each["answers"]))
            for each in fields["problems"]
        ]
        return HandIn(_text(fields["homework"]), _text(fields["student_id"]), saved, problems)
    except (LookupError, TypeError, ValueError, OverflowError):
        raise ValueError("is cut off or damaged") from None


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _texts(values: Any) -> list[str]:
    if not isinstance(values, list):
        raise TypeError
    return [_text(value) for value in values]
