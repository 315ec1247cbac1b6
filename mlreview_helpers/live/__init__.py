"""Live pictures: a `Demo` joins controls to a function that draws on `Panel`s."""

from . import style
from ._controls import choice, log_slider, new_sample, player, slider, switch, text_box
from ._demo import Demo
from ._panel import Panel
from ._scene import Scene

__all__ = [
    "Demo",
    "Panel",
    "Scene",
    "choice",
    "log_slider",
    "new_sample",
    "player",
    "slider",
    "style",
    "switch",
    "text_box",
]
