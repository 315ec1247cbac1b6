"""The demos of every lesson. Each is a function that returns a `live.Demo`."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import Any

from ..live import Demo


def catalog() -> dict[str, Callable[..., Demo]]:
    """Every demo by name, in the order of the course."""
    names = sorted(m.name for m in pkgutil.iter_modules(__path__) if m.name.startswith("lesson"))
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names]
    return {
        name: value
        for module in modules
        for name, value in vars(module).items()
        if not name.startswith("_") and getattr(value, "__module__", "") == module.__name__
    }


def __getattr__(name: str) -> Any:
    if not name.startswith(("_", "lesson")) and name in catalog():
        return catalog()[name]
    raise AttributeError(name)
