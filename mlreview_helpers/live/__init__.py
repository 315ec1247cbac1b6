"""Live pictures: a `Demo` joins controls to a function that draws on `Panel`s."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from . import style
from .model import controls, files
from .model.answer import Answer
from .model.files import File, Preview
from .model.panel import Panel
from .model.scene import Scene

# The one switch: a kernel gets widgets, and a Python without them the plain objects inside.
if TYPE_CHECKING or find_spec("ipywidgets"):
    from .jupyter.controls import for_this_host
    from .jupyter.demo import Demo
else:
    from .model.session import Session as Demo

    def for_this_host(make: object) -> object:
        return make


choice = for_this_host(controls.choice)
data_points = for_this_host(controls.data_points)
file_choice = for_this_host(files.file_choice)
file_picker = for_this_host(files.file_picker)
log_slider = for_this_host(controls.log_slider)
new_sample = for_this_host(controls.new_sample)
place = for_this_host(controls.place)
player = for_this_host(controls.player)
slider = for_this_host(controls.slider)
switch = for_this_host(controls.switch)
text_box = for_this_host(controls.text_box)

__all__ = [
    "Answer",
    "Demo",
    "File",
    "Panel",
    "Preview",
    "Scene",
    "choice",
    "data_points",
    "file_choice",
    "file_picker",
    "log_slider",
    "new_sample",
    "place",
    "player",
    "slider",
    "style",
    "switch",
    "text_box",
]
