"""A student's entries, and what they say about each kind of problem."""

import json
import time
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Protocol

from .entries import VERSION, Entry, exported, order_of, read_entry, read_export

_TICK = 0.001  # seconds


class Store(Protocol):
    place: str  # in words
    trouble: str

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

    def _read(self, prefix: str = "") -> Iterator[Entry]:
        for name, text in self.store.read(prefix).items():
            try:
                yield read_entry(text)
            except ValueError as why:
                kept = text if isinstance(text, str) else text.decode(errors="backslashreplace")
                self._unreadable[name] = str(why), kept

    def of_type(self, entry_type: str, **fields: Any) -> list[Entry]:
        """The oldest first."""
        wanted = {"type": entry_type, **fields}.items()
        return [entry for entry in self._entries.values() if wanted <= entry.items()]

    def add(self, entry_type: str, name: str, *, rivals: str = "", **fields: Any) -> None:
        """It is ordered after every stored entry, even if the clock was fast when they were made.

        If only some entries can compete with it, `rivals` is the start of their names.
        """
        entry = {"version": VERSION, "type": entry_type, "id": name, "time": time.time(), **fields}
        earlier = self._read(rivals) if rivals else self._entries.values()
        last = max(map(order_of, earlier), default=0)
        if last >= entry["time"]:
            entry["order"] = last + _TICK
        self._keep(read_entry(json.dumps(entry)))

    def tries(self) -> Iterator[Entry]:
        """Each problem that was marked, alone or in a sitting, the oldest first."""
        for entry in self._entries.values():
            if entry["type"] == "attempt":
                yield entry
            elif entry["type"] == "result":
                yield from entry["problems"]

    def latest(self) -> dict[str, Entry]:
        """The last try of each kind, the oldest first.

        A try that was left unfinished, with nothing wrong so far, keeps the verdict before it.
        """
        latest: dict[str, Entry] = {}
        for current in self.tries():
            previous = latest.pop(current["kind"], current)
            is_decided = was_missed(current) or was_solved(current)
            latest[current["kind"]] = current if is_decided else previous
        return latest

    def export(self) -> str:
        entries = list(self._entries.values())
        return exported(entries, {name: text for name, (_, text) in self._unreadable.items()})

    def take_in(self, text: str) -> int:
        """Add what an exported file has and this store lacks. Return how many entries that is."""
        count = 0
        for entry in read_export(text):
            stored = self._entries.get(entry["id"])
            if stored is None or order_of(entry) > order_of(stored):
                self._keep(entry, is_copy=True)
                count += 1
        return count

    @property
    def warning(self) -> str:
        listed = [f"{name} is {why}" for name, (why, _) in sorted(self._unreadable.items())]
        more = f", and {len(listed) - 3} more" if len(listed) > 3 else ""
        unreadable = (
            f"Some progress in {self.store.place} cannot be read: {', '.join(listed[:3])}{more}. "
            "It is left as it is, and the rest is used."
        )
        return self.store.trouble or (unreadable if listed else "")

    def _keep(self, entry: Entry, is_copy: bool = False) -> None:
        name = entry["id"]
        while name in self._unreadable:
            name += "-again"
        self.store.write(name, json.dumps(entry), is_copy)
        if "_entries" in vars(self):
            self._entries[entry["id"]] = entry


def was_missed(tried: Entry) -> bool:
    """A mark of None is a part that has not been tried, which is neither solved nor missed."""
    return False in tried["marks"]


def was_solved(tried: Entry) -> bool:
    return all(tried["marks"])
