"""The Demo widget, which connects a session to ipywidgets and to the page."""

import base64
import os
import sys
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import ipywidgets as widgets
from threadpoolctl import ThreadpoolController

from ..model.answer import Answer
from ..model.frame import Frame
from ..model.host import WIDGETS_ARE_OFF
from ..model.modes import ShownWhen
from ..model.page import Page
from ..model.scene import Scene
from ..model.session import Draw, Layout, Session
from .container import Container
from .controls import MIRRORED, Foreign, snap_to_stop
from .frame_spool import FrameSpool
from .reruns import replace_earlier_runs
from .saved_settings import restore_saved
from .view import View, close_all

if TYPE_CHECKING:
    from ..still.figure import Still

# The kernel may answer the browser on another thread while a cell is busy.
_LOCK = threading.RLock()


@lru_cache(maxsize=1)
def _thread_pools(module_count: int) -> ThreadpoolController:
    """Finding the BLAS libraries takes longer than building a demo. Only an import adds one."""
    return ThreadpoolController().select(user_api="blas")


class Demo(Container):
    """A picture that follows its controls.

    `draw` is called with each control's value as a keyword. It puts marks on the `panels` and
    returns the readout: names with numbers or words. `panels` is one `Panel`, a row of them, or
    a list of rows, in which a repeated panel spans several cells.

    `description` tells a screen reader what the picture shows. The lecture view shows `title`,
    `question` and `formula` (LaTeX, without dollar signs), and hides the `answer` at first.
    `start` overrides the controls' own values. `own_data` says that the user's data replace those
    that the scenes describe.

    `shown_when` hides a control in the modes in which it does nothing. With
    `{"lam": {"penalty": ["ridge", "lasso"]}}`, `lam` is shown only while `penalty` has one of those
    values. A hidden control keeps its value, and `draw` still gets it.
    """

    def __new__(cls, *arguments: Any, **keywords: Any) -> "Demo":
        if WIDGETS_ARE_OFF.get():
            return cast(Demo, Session(*arguments, **keywords))
        return super().__new__(cls, *arguments, **keywords)

    def __init__(
        self,
        panels: Layout,
        draw: Draw,
        *,
        controls: Mapping[str, widgets.Widget],
        description: str,
        scenes: Mapping[str, Scene] | None = None,
        shown_when: ShownWhen | None = None,
        title: str = "",
        question: str = "",
        formula: str = "",
        answer: Answer | None = None,
        start: Mapping[str, Any] | None = None,
        own_data: bool = False,
    ) -> None:
        self._session: Session | None = None
        self._still: Still | None = None
        self._page: Any = None
        self.controls = dict(controls)
        self._title, self.question, self.formula = title, question, formula
        self.description = description
        self.foreign_widgets = [w for w in controls.values() if not hasattr(w, "control")]
        self._conditional = list(shown_when or {})
        super().__init__(View(), self.foreign_widgets)
        self.screen = self.view  # Where frames go. The lecture view puts its own here.
        self.spool = FrameSpool(self.model_id)
        self._thread_pools = _thread_pools(len(sys.modules))
        self._changes_from_python = 0
        self._answered = ""  # the id of the page's latest message
        # What each widget was last known to hold. Another thread may have set it since.
        self._mirrored = {name: widget.value for name, widget in controls.items()}
        replace_earlier_runs(self)
        plain = {}
        try:
            for name, widget in controls.items():
                plain[name] = getattr(widget, "control", None) or Foreign(widget)
                for trait in ("value", *MIRRORED):
                    if widget.has_trait(trait):
                        setattr(plain[name], trait, getattr(widget, trait))
                        widget.observe(partial(self._on_widget, name), trait)
            with self._thread_pools.limit(limits=1):
                self._session = Session(
                    panels,
                    draw,
                    controls=plain,
                    description=description,
                    scenes=scenes,
                    shown_when=shown_when,
                    title=title,
                    answer=answer,
                    start=start,
                    own_data=own_data,
                )
            self.scenes = self._session.scenes
            self._page = Page(self._session)
            self._publish()
        except BaseException:
            self.close()
            raise
        self.view.on_msg(lambda _view, message, _buffers: self.answer(message))

    @property
    def session(self) -> Session:
        """The demo's behaviour, without its widgets."""
        if self._session is None:
            raise RuntimeError("This demo is closed. Run the cell that made it to get a new one.")
        return self._session

    @property
    def title(self) -> str:
        return self._title

    @title.setter
    def title(self, title: str) -> None:
        with self._changing() as session:
            self._title = session.title = title

    @property
    def readout(self) -> dict[str, Any]:
        """The numbers and words beside the picture, by name."""
        return dict(self._readout)

    @property
    def frame(self) -> Frame:
        """All that the demo shows now, as plain data."""
        return self.session.frame

    @property
    def figure(self) -> "Still":
        """The present picture, as a Matplotlib figure."""
        from ..still.figure import Still

        with _LOCK:
            self._still = self._still or Still.of(self.frame)
            self._still.apply_pending()
            return self._still

    def set(self, /, **values: Any) -> None:
        """Move controls and draw once. A bad name or value raises and changes nothing."""
        with self._changing(from_python=True) as session:
            session.set(**values)

    def show_scene(self, name: str) -> None:
        """Take the scene's settings. The user's text and file stay, unless the scene sets them."""
        with self._changing(from_python=True) as session:
            session.show_scene(name)

    def reset(self) -> None:
        """Go back to the values that the demo started with."""
        with self._changing(from_python=True) as session:
            session.reset()

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the present picture to a .png, .svg or .pdf file."""
        file = Path(path).expanduser()
        if file.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise ValueError(f"path must end in .png, .svg or .pdf, not {file.name!r}.")
        if file.exists() and not overwrite:
            raise FileExistsError(f"{file} exists. Choose another name, or pass overwrite=True.")
        with _LOCK:
            file.write_bytes(self.figure.file(file.suffix[1:].lower()))

    def close(self) -> None:
        """Release the widgets and the figure."""
        if getattr(self, "comm", None) is None:
            return
        self.spool.discard()
        for widget in (*self.controls.values(), self):
            close_all(widget)
        # IPython's `Out` keeps a closed demo forever, so drop all that is large.
        self._session = self._still = None
        self.children = ()
        del self.view, self.screen, self._fallback, self._page

    def __repr__(self) -> str:
        return self._session.frame.summary() if self._session else "<closed Demo>"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """The live widget, with a still picture for wherever widgets do not run."""
        if self._session is None:
            return {"text/plain": repr(self)}
        from ..still.figure import SHOWN, Still

        with _LOCK, warnings.catch_warnings():
            # The live picture has the browser's fonts, and can show a name in any script.
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
            png = (self._still or Still.of(self.frame)).file("png")
        # IPython keeps every output. Interned, the same picture from a re-run is kept once.
        still = sys.intern(base64.b64encode(png).decode("ascii"))
        self._set_fallback_picture(still, self.description)
        data, metadata = self.widget_bundle()
        data |= {"text/plain": repr(self), "image/png": still}
        return data, metadata | {"image/png": {"alt": self.description, **SHOWN}}

    def answer(self, message: Mapping[str, Any]) -> None:
        """Do what a message from the page requests, and send the new frame to `screen`."""
        with self._changing() as session:
            for request in message["requests"]:
                if request["do"] == "restore_saved":
                    restore_saved(session, request["saved"])
                else:
                    self._page.answer([request])
            self._answered = message["id"]

    def _on_widget(self, name: str, change: Mapping[str, Any]) -> None:
        with _LOCK:
            widget = self.controls[name]
            trait = change["name"]
            if self._session is None or (trait == "value" and widget.value is self._mirrored[name]):
                return
            with self._changing() as session:
                control = session.controls[name]
                if trait != "value":
                    setattr(control, trait, change["new"])
                self._mirrored[name] = widget.value
                session.update({name: snap_to_stop(control, self._mirrored[name])})

    @contextmanager
    def _changing(self, *, from_python: bool = False) -> Iterator[Session]:
        """Lock the session, then publish its frame. A change from Python stops an animation."""
        # BLAS's spare threads gain little here, and then spin while the browser needs a core.
        with _LOCK, self._thread_pools.limit(limits=1):
            yield self.session
            if from_python:
                self._changes_from_python += 1
            self._publish()

    def _publish(self) -> None:
        frame = self.frame
        text, data, self.screen.images = self._page.encode(frame)
        self.screen.frame = {
            "json": text,
            "data": data,
            "answers": self._answered,
            "jumps": self._changes_from_python,
        }
        self._readout = frame.readout
        self.spool.keep(frame)
        if self._still is not None:
            self._still.pending = frame
        for name in self._conditional:
            if self.controls[name] in self.foreign_widgets:  # It shows itself, so the page cannot.
                hidden = "hidden_by" in frame.controls[name]
                self.controls[name].layout.display = "none" if hidden else None
        for name, control in self.session.controls.items():
            if control.value is not self._mirrored[name]:
                self._mirrored[name] = control.value
                self.controls[name].value = control.value
