"""The exported file: a record's entries, and the student's code. `file.js` does the same."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .entries import FORMAT, Code, Entry, checked_code, checked_entry, parsed
from .shapes import compiled

_REFUSALS = FORMAT["refusals"]
_NEWEST = {name: int(version) for name, version in map(str.split, sorted(FORMAT["lists"]))}
_has_format = compiled({"format": "string", "version": "integer"})


class Contents(NamedTuple):
    entries: list[Entry]
    code: list[Code]
    left_out: int  # how many of the file's unreadable texts cannot be read here either


def exported(entries: list[Entry], code: list[Code], unreadable: dict[str, str]) -> str:
    heading = {"format": FORMAT["format"], "version": FORMAT["version"]}
    return json.dumps(heading | {"entries": entries, "code": code, "unreadable": unreadable})


def check_size(size: int) -> None:
    """The limit is about the longest text that a browser can hold."""
    if size > FORMAT["largest_file"]:
        raise ValueError(_REFUSALS["large_file"])


def read_export(text: str) -> Contents:
    """All that a file of any version holds, or a `ValueError`."""
    check_size(len(text))
    file = parsed(text)
    if not _has_format(file) or file["format"] not in _NEWEST:
        raise ValueError(_REFUSALS["foreign"])
    if file["version"] > _NEWEST[file["format"]]:
        raise ValueError(_REFUSALS["newer"])
    keys = FORMAT["lists"].get(f"{file['format']} {file['version']}")
    if not keys or not all(isinstance(file.get(key), list) for key in keys.values()):
        raise ValueError(_REFUSALS["damaged"])
    lists = {name: file[key] for name, key in keys.items()}
    entries = list(_each_checked(lists.get("entries", []), checked_entry, "Entry"))
    code = list(_each_checked(lists.get("code", []), checked_code, "Code cell"))
    largest = FORMAT["largest_progress"]
    if len(text) > largest and (
        not code or len(json.dumps(entries, separators=(",", ":"))) > largest
    ):
        raise ValueError(_REFUSALS["large_progress"])
    # What was too new for the program that exported it may be readable here.
    others = [parsed(kept) if isinstance(kept, str) else None for kept in _unreadable_texts(file)]
    more_entries = [value for value in others if _passes(checked_entry, value)]
    more_code = [value for value in others if _passes(checked_code, value)]
    left_out = len(others) - len(more_entries) - len(more_code)
    return Contents(entries + more_entries, code + more_code, left_out)


def _each_checked(values: list[Any], checked: Callable[[Any], Any], noun: str) -> Iterator[Any]:
    for number, value in enumerate(values, start=1):
        try:
            yield checked(value)
        except ValueError as fault:
            raise ValueError(f"{noun} {number} of this file is {fault}.") from None


def _unreadable_texts(file: dict[str, Any]) -> list[Any]:
    """They are listed by name, or in a file of answers as pairs of a name and a text."""
    listed = file.get("unreadable")
    if isinstance(listed, list):
        return [pair[-1] if isinstance(pair, list) and pair else None for pair in listed]
    return list(listed.values()) if isinstance(listed, dict) else []


def _passes(checked: Callable[[Any], Any], value: Any) -> bool:
    try:
        checked(value)
    except ValueError:
        return False
    return True
