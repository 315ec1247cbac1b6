"""The format of progress, the same on every host. It is a set of small entries.

Only the page that made an entry ever rewrites it. So two writers cannot undo each other's work,
and to merge two sets is to take their union.
"""

import json
import re
from typing import Any

VERSION, FORMAT = 1, "mlreview-progress"  # of an exported file
LARGEST_FILE = 100_000_000  # characters; about 450,000 entries

Entry = dict[str, Any]
_MARKS = [(bool, type(None))]
_OPTIONAL_NUMBER = (int, float, type(None))
# A list stands for any number of its one item, and a tuple for a choice of types.
_FIELDS: dict[str, dict[str, Any]] = {
    "attempt": {"kind": str, "seed": int, "marks": _MARKS},
    "sitting": {
        "purpose": str,
        "minutes": int,
        "clock": bool,
        "problems": [{"kind": str, "seed": int, "digest": str, "revision": (int, type(None))}],
    },
    "answer": {"sitting": str, "problem": int, "part": int, "text": str},
    "result": {
        "sitting": str,
        "problems": [{"kind": str, "seed": int, "texts": [str], "marks": _MARKS}],
    },
    "self_mark": {"kind": str, "seed": int, "attempt": str, "text": str, "ticks": [bool]},
    "card": {"card": str, "knew": bool},
    "my_exam": {"lessons": [str], "date": str, "minutes": int},
    "reading": {"lesson": str, "section": str, "done": bool},
    "exercise": {"exercise": str},
}
# A type has the version that brought it, so a program that lacks it can say that it is newer.
VERSIONS = dict.fromkeys(_FIELDS, 1) | {"self_mark": 2, "card": 2}
VERSIONS |= {"my_exam": 3, "reading": 3, "exercise": 3}


def read_entry(text: str | bytes) -> Entry:
    """Raises a `ValueError` that says "damaged" or "from a newer version"."""
    return _checked(_parsed(text))


def order_of(entry: Entry) -> float:
    """What entries are sorted by. It is their time, unless the clock had been set back."""
    return entry.get("order") or entry["time"]


def exported(entries: list[Entry], unreadable: dict[str, str]) -> str:
    export = {"format": FORMAT, "version": VERSION, "entries": entries, "unreadable": unreadable}
    return json.dumps(export)


def read_export(text: str) -> list[Entry]:
    """All of the file's entries, or a `ValueError`."""
    if len(text) > LARGEST_FILE:
        raise ValueError("This file is over 100 MB, too large to be progress.")
    export = _parsed(text)
    if not _fits(export, {"format": str, "version": int}) or export["format"] != FORMAT:
        raise ValueError("This is not a file of exported progress, or it is cut short.")
    if export["version"] > VERSION:
        raise ValueError("This file is from a newer version of mlreview. Update, and try again.")
    if export["version"] != VERSION or not _fits(export, {"entries": list}):
        raise ValueError("This file is damaged.")
    entries = []
    for number, entry in enumerate(export["entries"], start=1):
        try:
            entries.append(_checked(entry))
        except ValueError as cause:
            raise ValueError(f"Entry {number} of this file is {cause}.") from None
    return entries


def _parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _checked(entry: Any) -> Entry:
    version = VERSIONS.get(entry["type"], 1) if _fits(entry, {"type": str}) else 1
    if _fits(entry, {"version": int}) and entry["version"] > version:
        raise ValueError("from a newer version")
    if not (
        _fits(entry, {"version": int, "type": str, "id": str, "time": (int, float)})
        and entry["version"] == version
        and re.fullmatch("[a-z0-9-]{1,80}", entry["id"])  # It names a file.
        and _fits(entry, {"order": _OPTIONAL_NUMBER})
        and 0 <= entry["time"] < 1e11
        and 0 <= order_of(entry) < 1e12
        and entry["type"] in _FIELDS
        and _fits(entry, _FIELDS[entry["type"]])
        and _fits(entry.get("own_kinds", []), [str])
    ):
        raise ValueError("damaged")
    return entry


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(_fits(value.get(k), v) for k, v in shape.items())
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    return isinstance(value, shape)
