"""The browser's Python runs this as `sitecustomize`, before Pyodide sets itself up.

Pyodide would import asyncio for an event loop, which is about fifty modules that no cell needs.
So it finds empty modules in their place, until `remove_placeholders` is called.
"""

import sys
from types import ModuleType

_PLACEHOLDERS = ("asyncio", "pyodide.webloop")

for _name in _PLACEHOLDERS:
    sys.modules[_name] = ModuleType(_name)
vars(sys.modules["pyodide.webloop"])["_initialize_event_loop"] = lambda: None


def remove_placeholders() -> None:
    for name in _PLACEHOLDERS:
        del sys.modules[name]
