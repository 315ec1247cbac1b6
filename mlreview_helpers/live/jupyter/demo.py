"""The Demo widget: a session, between ipywidgets and the browser's painter."""

import base64
import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from threadpoolctl import ThreadpoolController

from ..model.page import Page
from ..model.scene import Scene
from ..model.session import Draw, Layout, Session
from .container import Container
from .controls import MIRRORED, Foreign, meant
from .notes import Note
from .reruns import replace_earlier_runs
from .saved_settings import restore_saved
from .view import View, close_all

if TYPE_CHECKING:
    from ..still.figure import Still

# The kernel may answer the browser on another thread while a cell is busy.
_LOCK = threading.RLock()


class Demo(Container):
    """A picture that follows its controls.

    `draw` is called with each control's value as a keyword. It puts marks on the `panels` and
    returns the readout: names with numbers or words. `panels` is one `Panel`, a row of them, or
    a list of rows, in which a repeated panel spans its places.

    `description` tells a screen reader what the picture shows. The lecture view shows `title`,
    `question` and `formula` (LaTeX, without dollar signs). `start` overrides the controls' own
    values. `own_data` says that the user's data replace those that the scenes describe.
    """

    def __init__(
        self,
        panels: Layout,
        draw: Draw,
        *,
        controls: Mapping[str, widgets.Widget],
        description: str,
        scenes: Mapping[str, Scene] | None = None,
        title: str = "",
        question: str = "",
        formula: str = "",
        start: Mapping[str, Any] | None = None,
        own_data: bool = False,
    ) -> None:
        self._session: Session | None = None
        self._still: Still | None = None
        self._page: Any = None
        self.controls = dict(controls)
        self.title, self.question, self.formula = title, question, formula
        self.description = description
        self._foreign = [widget for widget in controls.values() if not hasattr(widget, "control")]
        super().__init__(View(), self._foreign)
        self._screen = self._view  # Where frames go. The lecture view puts its own here.
        self._note, self._thread_pools = Note(self.model_id), ThreadpoolController()
        self._jumps, self._answered = 0, ""
        # What each widget was last known to hold. Another thread may have set it since.
        self._mirrored = {name: widget.value for name, widget in controls.items()}
        replace_earlier_runs(self)
        plain = {
            name: getattr(one, "control", None) or Foreign(one) for name, one in controls.items()
        }
        try:
            for name, widget in controls.items():
                for trait in ("value", *MIRRORED):
                    if widget.has_trait(trait):
                        setattr(plain[name], trait, getattr(widget, trait))
                        widget.observe(partial(self._on_widget, name), trait)
            with self._thread_pools.limit(limits=1, user_api="blas"):
                self._session = Session(
                    panels,
                    draw,
                    controls=plain,
                    description=description,
                    scenes=scenes,
                    title=title,
                    start=start,
                    own_data=own_data,
                )
            self.scenes, self._page = self._session.scenes, Page(self._session)
            self._publish()
        except BaseException:
            self.close()
            raise
        self._view.on_msg(self._on_requests)

    @property
    def readout(self) -> dict[str, Any]:
        """The numbers and words beside the picture, by name."""
        return dict(self._readout)

    @property
    def frame(self) -> bytes:
        """The present picture, as a JPEG file."""
        return self._painted("jpeg") if self._session else b""

    @property
    def figure(self) -> "Still":
        """The present picture, as a Matplotlib figure."""
        from ..still.figure import Still

        with _LOCK:
            self._still = self._still or Still.of(self._open().frame)
            self._still.catch_up()
            return self._still

    def set(self, /, **values: Any) -> None:
        """Move controls and draw once. A bad name or value raises and changes nothing."""
        with self._changing(jump=True) as session:
            session.set(**values)

    def show_scene(self, name: str) -> None:
        """Take the scene's settings. The user's own text stays, unless the scene is about text."""
        with self._changing(jump=True) as session:
            session.show_scene(name)

    def reset(self) -> None:
        """Go back to the values that the demo started with."""
        with self._changing(jump=True) as session:
            session.reset()

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the present picture to a .png, .svg or .pdf file."""
        file = Path(path).expanduser()
        if file.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise ValueError(f"path must end in .png, .svg or .pdf, not {file.name!r}.")
        if file.exists() and not overwrite:
            raise FileExistsError(f"{file} exists. Choose another name, or pass overwrite=True.")
        file.write_bytes(self._painted(file.suffix[1:].lower()))

    def close(self) -> None:
        """Release the widgets and the figure."""
        if getattr(self, "comm", None) is None:
            return
        self._note.discard()
        for widget in (*self.controls.values(), self):
            close_all(widget)
        # IPython's `Out` keeps a closed demo for good, so leave little in it.
        self._session, self._still, self.children = None, None, ()
        del self._view, self._fallback, self._screen, self._page

    def __repr__(self) -> str:
        return self._session.frame.summary() if self._session else "<closed Demo>"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """The live widget, with a still picture for wherever widgets do not run."""
        if self._session is None:
            return {"text/plain": repr(self)}
        from ..still.figure import SHOWN, Still

        with _LOCK:
            png = (self._still or Still.of(self._session.frame)).file("png")
        # IPython keeps every output. Interned, the same picture from a re-run is kept once.
        still = sys.intern(base64.b64encode(png).decode("ascii"))
        self._set_fallback_picture(still, self.description)
        data, metadata = self._widget_bundle()
        data |= {"text/plain": repr(self), "image/png": still}
        return data, metadata | {"image/png": {"alt": self.description, **SHOWN}}

    def _painted(self, file_type: str) -> bytes:
        with _LOCK:
            return self.figure.file(file_type)

    def _on_requests(self, _view: View, message: Mapping[str, Any], _buffers: object) -> None:
        with self._changing() as session:
            for request in message["requests"]:
                if request["do"] == "restore_saved":
                    restore_saved(session, request["saved"])
                else:
                    self._page.answer([request])
            self._answered = message["id"]

    def _on_widget(self, name: str, change: Mapping[str, Any]) -> None:
        with _LOCK:
            widget, trait = self.controls[name], change["name"]
            if self._session is None or (trait == "value" and widget.value is self._mirrored[name]):
                return
            with self._changing() as session:
                control = session.controls[name]
                if trait != "value":
                    setattr(control, trait, change["new"])
                self._mirrored[name] = widget.value
                session.update({name: meant(control, self._mirrored[name])})

    @contextmanager
    def _changing(self, *, jump: bool = False) -> Iterator[Session]:
        """A jump is a change from Python. It stops a player, which would run on over it."""
        # BLAS's spare threads gain little here, and then spin while the browser needs a core.
        with _LOCK, self._thread_pools.limit(limits=1, user_api="blas"):
            yield self._open()
            self._jumps += jump
            self._publish()

    def _publish(self) -> None:
        session = self._open()
        frame = session.frame
        text, data, self._screen.images = self._page.encode(frame)
        self._screen.frame = {
            "json": text,
            "data": data,
            "answers": self._answered,
            "jumps": self._jumps,
        }
        self._readout = frame.readout
        self._note.keep(frame)
        if self._still is not None:
            self._still.pending = frame
        for name, control in session.controls.items():
            if control.value is not self._mirrored[name]:
                self._mirrored[name] = control.value
                self.controls[name].value = control.value

    def _open(self) -> Session:
        if self._session is None:
            raise RuntimeError("This demo is closed. Run the cell that made it to get a new one.")
        return self._session
