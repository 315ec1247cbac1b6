"""All notebooks share one Python. This undoes what one of them changed beyond its own variables."""

import builtins
import linecache
import math
import os
import random
import sys
import warnings
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from mlreview_helpers import lessons

_settings: ExitStack | None = None  # Closing it puts them back.
_attributes: dict[ModuleType, dict[str, Any]] = {}


def remember_settings() -> None:
    """Call this before any of a notebook's code runs."""
    global _settings
    if _settings:
        return
    _settings = ExitStack()
    _settings.enter_context(warnings.catch_warnings())
    _settings.callback(np.set_printoptions, **np.get_printoptions())
    _settings.callback(np.seterr, **np.geterr())
    _settings.callback(sys.setrecursionlimit, sys.getrecursionlimit())
    _settings.callback(sys.path.__setitem__, slice(None), sys.path.copy())
    _settings.callback(_refill, os.environ, dict(os.environ))
    remember_modules([builtins, math, np, random])


def remember_modules(values: Iterable[object]) -> None:
    """A cell can assign to a module that it has imported, as in `np.e = 3`."""
    for value in values:
        # A module that is imported when first used has another type until then.
        if type(value) is ModuleType and value not in _attributes:
            _attributes[value] = vars(value).copy()


def undo_changes(folder: Path) -> None:
    """`folder` held the notebook's files, from which it may have imported."""
    global _settings
    while _attributes:
        _restore(*_attributes.popitem())
    if _settings:
        _settings.close()
    _settings = None
    random.seed()
    if "numpy.random" in sys.modules:  # Importing it is slow.
        np.random.seed()  # noqa: NPY002
    if "decimal" in sys.modules:
        sys.modules["decimal"].setcontext(sys.modules["decimal"].DefaultContext)
    sys.modules["__main__"] = ModuleType("__main__")
    sys.path_importer_cache.pop(str(folder), None)
    linecache.clearcache()
    for name, module in list(sys.modules.items()):
        if type(module) is not ModuleType:
            continue
        if str(vars(module).get("__file__")).startswith(f"{folder}/"):
            del sys.modules[name]
        elif name.startswith(f"{lessons.__name__}."):
            _clear_lesson_module(module)
    for lesson in lessons.all_lessons():
        vars(lesson).pop("exercises", None)


def _clear_lesson_module(module: ModuleType) -> None:
    # Exercises count their hints, so they are made again.
    if module.__name__.rpartition(".")[2].startswith("exercises"):
        del sys.modules[module.__name__]
    # Demos cache their fits, which would otherwise pile up from lesson to lesson.
    for value in list(vars(module).values()):
        if hasattr(value, "cache_clear") and value.__module__ == module.__name__:
            value.cache_clear()


def _restore(module: ModuleType, attributes: dict[str, Any]) -> None:
    now = vars(module)
    now.update(attributes)
    for name in now.keys() - attributes.keys():
        # A submodule stays, since importing it again would not put it back.
        if now[name] is not sys.modules.get(f"{module.__name__}.{name}", ModuleType):
            del now[name]


def _refill(mapping: Any, contents: dict[str, str]) -> None:
    mapping.clear()
    mapping.update(contents)
