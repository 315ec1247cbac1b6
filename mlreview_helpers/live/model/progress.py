"""A long `draw` says how far it has come. A host that can show that meanwhile listens."""

from collections.abc import Callable

_listeners: list[Callable[[str], object]] = []


def listen(listener: Callable[[str], object]) -> None:
    _listeners.append(listener)


def report(words: str) -> None:
    for listener in _listeners:
        listener(words)
