"""A student's entries and code, and what they say. `history.js` reads the entries too."""

import json
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Protocol

from .entries import (
    FORMAT,
    VERSIONS,
    Code,
    Entry,
    checked_code,
    checked_entry,
    order_of,
    parsed,
    read_entry,
)
from .file import exported

_TICK = 0.001  # seconds
_CODE = "code/"  # It starts the names of code, which is large and so is read only when needed.


class Store(Protocol):
    location: str  # in words
    write_error: str  # why the last write failed, or ""

    def read(self, prefix: str = "", /) -> Mapping[str, str | bytes]:
        """At least the entries whose names start with the prefix."""

    def write(self, name: str, text: str, is_copy: bool = False, /) -> None:
        """`is_copy` says that the student also has this entry in a file."""


class History:
    """It lasts for one call, and reads the store only if that call needs it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._unreadable: dict[str, tuple[str, str]] = {}  # name → why, and its text

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        entries = sorted(self._read(), key=lambda entry: (order_of(entry), entry["id"]))
        return {entry["id"]: entry for entry in entries}

    @cached_property
    def code(self) -> list[Code]:
        """What was imported from the website. Of a cell's texts, the last imported is first."""
        stored = sorted(self.store.read(_CODE).items(), reverse=True)
        cells = self._readable((item for item in stored if item[0].startswith(_CODE)), checked_code)
        return sorted(cells, key=lambda cell: (cell["notebook"], cell["key"]))

    def _read(self, prefix: str = "") -> Iterator[Entry]:
        stored = self.store.read(prefix).items()
        entries = (item for item in stored if not item[0].startswith(_CODE))
        return self._readable(entries, checked_entry)

    def _readable(
        self, stored: Iterable[tuple[str, str | bytes]], checked: Callable[[Any], Any]
    ) -> Iterator[Any]:
        for name, text in stored:
            try:
                yield checked(parsed(text))
            except ValueError as why:
                kept = text if isinstance(text, str) else text.decode(errors="backslashreplace")
                self._unreadable[name] = str(why), kept

    @property
    def entries(self) -> list[Entry]:
        """The oldest first."""
        return list(self._entries.values())

    @property
    def unreadable(self) -> dict[str, str]:
        """The damaged and newer texts that have been met so far, by name."""
        return {name: text for name, (_, text) in self._unreadable.items()}

    def of_type(self, entry_type: str, **fields: Any) -> list[Entry]:
        """The oldest first."""
        wanted = {"type": entry_type, **fields}.items()
        return [entry for entry in self._entries.values() if wanted <= entry.items()]

    def last_of(self, entry_type: str, field: str) -> dict[str, Entry]:
        """The last entry of this type for each value of the field, the oldest first."""
        last: dict[str, Entry] = {}
        for entry in self.of_type(entry_type):
            last.pop(entry[field], None)
            last[entry[field]] = entry
        return last

    def add(self, entry_type: str, name: str, *, competing_prefix: str = "", **fields: Any) -> None:
        """It is ordered after every stored entry, even if the clock was fast when they were made.

        If only some entries can compete with it, their names start with `competing_prefix`.
        """
        entry: Entry = {"version": VERSIONS[entry_type], "type": entry_type, "id": name}
        entry |= {"time": time.time(), **fields}
        earlier = self._read(competing_prefix) if competing_prefix else self._entries.values()
        last = max(map(order_of, earlier), default=0)
        if last >= entry["time"]:
            entry["order"] = last + _TICK
        self._write(read_entry(json.dumps(entry)))

    def add_answer(self, sitting: str, page: str, problem: int, part: int, text: str) -> None:
        """A text that is too long keeps one character too many, so that it is still refused."""
        box = f"{sitting}-{problem}-{part}-"
        fields = {"sitting": sitting, "problem": problem, "part": part}
        kept = text[: FORMAT["longest_answer"] + 1]
        self.add("answer", box + page, competing_prefix=box, **fields, text=kept)

    def attempts(self) -> Iterator[Entry]:
        """Each problem that was marked, alone or in an exam, the oldest first."""
        for entry in self._entries.values():
            if entry["type"] == "attempt":
                yield entry
            elif entry["type"] == "result":
                yield from entry["problems"]

    def latest(self) -> dict[str, Entry]:
        """The last attempt at each kind, the oldest first.

        One that is unfinished, with nothing wrong so far, does not replace the one before.
        """
        latest: dict[str, Entry] = {}
        for current in self.attempts():
            previous = latest.pop(current["kind"], current)
            is_decided = was_missed(current) or was_solved(current)
            latest[current["kind"]] = current if is_decided else previous
        return latest

    def lessons_read(self) -> set[str]:
        """The stems of the lessons that are marked as read."""
        done = {entry["lesson"]: entry["done"] for entry in self.of_type("reading", section="")}
        return {stem for stem in done if done[stem]}

    def cards_known(self) -> dict[str, bool]:
        """Whether each formula card was known when it was last seen, the oldest first."""
        return {name: entry["knew"] for name, entry in self.last_of("card", "card").items()}

    def solved_exercises(self) -> set[str]:
        return {entry["exercise"] for entry in self.of_type("exercise")}

    def export(self) -> str:
        entries, code = self.entries, self.code  # Reading them finds what is unreadable.
        return exported(entries, code, self.unreadable)

    def import_entries(self, incoming: Iterable[Entry]) -> list[Entry]:
        """Add those that are not here, or are here in an earlier state, and return them."""
        added = {}
        for entry in incoming:
            stored = self._entries.get(entry["id"])
            if stored is None or order_of(entry) > order_of(stored):
                self._write(entry, is_copy=True)
                added[entry["id"]] = entry
        return list(added.values())

    def import_code(self, incoming: Iterable[Code]) -> list[Code]:
        """Add the texts that are not here, and return them. A cell can have several."""
        known = {_identity(cell) for cell in self.code}
        added = [*{_identity(c): c for c in incoming if _identity(c) not in known}.values()]
        # The names sort as `code` needs, and keep the file's order.
        batch = f"{_CODE}{time.time_ns():020}-{secrets.token_hex(4)}"
        for index, cell in enumerate(added):
            self.store.write(f"{batch}-{len(added) - index:07}", json.dumps(cell), True)
        del self.code
        return added

    @property
    def warning(self) -> str:
        listed = [f"{name} is {why}" for name, (why, _) in sorted(self._unreadable.items())]
        more = f", and {len(listed) - 3} more" if len(listed) > 3 else ""
        unreadable = (
            f"Part of your record in {self.store.location} cannot be read: {', '.join(listed[:3])}"
            f"{more}. It is left as it is, and the rest is used."
        )
        return self.store.write_error or (unreadable if listed else "")

    def _write(self, entry: Entry, is_copy: bool = False) -> None:
        """An unreadable entry of the same name is not overwritten."""
        name = entry["id"]
        while name in self._unreadable:
            name += "-again"
        self.store.write(name, json.dumps(entry), is_copy)
        if "_entries" in vars(self):
            self._entries[entry["id"]] = entry


def _identity(cell: Code) -> tuple[str, str, str]:
    return cell["notebook"], cell["key"], cell["text"]


def was_missed(attempt: Entry) -> bool:
    """A mark of None is a part that has not been tried, which is neither solved nor missed."""
    return False in attempt["marks"]


def was_solved(attempt: Entry) -> bool:
    return all(attempt["marks"])
