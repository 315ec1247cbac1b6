"""The exercises of every lesson, and the checker behind them."""

import importlib
import pkgutil
from typing import Any

from ._exercise import Exercise, Mistake
from ._notes import Verdict

__all__ = ["Exercise", "Mistake", "Verdict", "catalog"]


def catalog() -> dict[str, Exercise]:
    """Every exercise by name, in the order of the course."""
    names = sorted(m.name for m in pkgutil.iter_modules(__path__) if m.name.startswith("lesson"))
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names]
    found = [value for module in modules for value in vars(module).values()]
    return {value.name: value for value in found if isinstance(value, Exercise)}


def __getattr__(name: str) -> Any:
    if not name.startswith(("_", "lesson")) and name in catalog():
        return catalog()[name]
    raise AttributeError(name)
