"""Python's side of the page: requests come in, and frames go out. `static/` is the other side."""

import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .files import FilePicker
from .frame import Frame, Mark
from .numbers import format_value
from .session import Session

Request = Mapping[str, Any]
_LARGE = 50_000  # bytes


class Page:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._held: tuple[Any, Callable[..., Mapping[str, Any]]] | None = None
        self._last_images: set[str] | None = None

    def answer(self, requests: Sequence[Request]) -> Frame:
        """Do what the user did, in order. `static/types.js` lists the requests."""
        for request in requests:
            try:
                self._do(request)
            except Exception as error:
                self._session.fail(error)
        return self._session.frame

    def _do(self, request: Request) -> None:
        session = self._session
        match request:
            case {"do": "set", "name": name, "value": sent}:
                session.update({name: session.controls[name].read(sent)})
            case {"do": "piece", "name": name}:
                picker = session.controls[name]
                if isinstance(picker, FilePicker) and (file := picker.receive(request)):
                    session.update({name: file})
            case {"do": "scene", "name": name}:
                session.show_scene(name)
            case {"do": "scene", "place": place}:
                for name in session.frame.scenes[place : place + 1]:
                    session.show_scene(name)
            case {"do": "load", "values": values}:
                session.load(values)
                for name, value in request.get("replaced", {}).items():
                    if name in session.controls:
                        session.offer_to_restore({name: session.controls[name].from_link(value)})
            case {"do": "show"}:
                pass
            case {"do": "reset"}:
                session.reset()
            case {"do": "restore"}:
                session.restore()
            case {"do": "remove", "panel": panel, "label": label, "row": row}:
                session.update(session.moves[panel][label](row), keep=False)
            case _:
                session.update(self._moved(request), keep=False)

    def _moved(self, request: Request) -> dict[str, Any]:
        """The control values after a handle or a point is dragged, nudged or added."""
        session, label, row = self._session, request["label"], request["row"]
        plot, move = session.frame.panels[request["panel"]], session.moves[request["panel"]][label]
        [mark] = [one for one in plot.marks if one.label == label and "along" in one.options]

        def values_at(*place: float) -> dict[str, Any]:
            x, y = mark.xy[row] if not adding else (None, None)
            if adding or ("x" in mark.options["along"] and place[0] != x):
                x = plot.x.held(place[0])
            if adding or ("y" in mark.options["along"] and place[1] != y):
                y = plot.y.held(place[1])
            moved = move(row, x, y, rest=request["rest"]) if adding else move(row, x, y)
            return {name: session.controls[name].nearest(moved[name]) for name in moved}

        if adding := request["do"] == "add":
            row = len(mark.xy)
        elif request["do"] == "drag":
            # A whole drag uses the rule from its start, so that rounding cannot pile up.
            if self._held is None or self._held[0] != request["grab"]:
                self._held = request["grab"], move
            move = self._held[1]
        else:
            # An arrow key takes the shortest step that moves a control its way.
            (x, y), (right, up) = mark.xy[row], request["by"]
            unmoved = values_at(x, y)
            for share in 0.01 * 1.5 ** np.arange(12):
                values = values_at(plot.x.shifted(x, share * right), plot.y.shifted(y, share * up))
                if values != unmoved:
                    return values
            return {}
        return values_at(*request["to"])

    def encode(self, frame: Frame) -> tuple[str, bytes, dict[str, bytes]]:
        """The frame as JSON, the bytes that it points into, and the large images that it names.

        An image that stays is named, so that a host need not send it again.
        """
        data, kept, images = bytearray(), {}, set()

        def put(array: np.ndarray) -> int:
            start = len(data)
            data.extend(array.tobytes() + bytes(-array.nbytes % 8))
            return start

        def encoded(mark: Mark) -> dict[str, Any]:
            fields = {
                "kind": mark.kind,
                "label": mark.label,
                "style": vars(mark.style),
            } | mark.options
            fields |= {"at": put(mark.xy), "count": mark.xy.size // 2, "run": mark.xy.shape[-2]}
            if mark.pixels is not None:
                key = f"{zlib.crc32(mark.pixels.data)} {mark.pixels.shape}"
                images.add(key)
                fields |= {"key": key, "shape": mark.pixels.shape}
                if mark.pixels.nbytes > _LARGE and key in (self._last_images or images):
                    kept[key] = mark.pixels.tobytes()
                else:
                    fields["pixelsAt"] = put(mark.pixels)
            return fields

        panels = [
            vars(plot)
            | {"x": vars(plot.x) | {"ticks": list(plot.x.ticks.items())}}
            | {"y": vars(plot.y) | {"ticks": list(plot.y.ticks.items())}}
            | {"marks": [encoded(mark) for mark in plot.marks]}
            for plot in frame.panels
        ]
        self._last_images = images
        readout = [(name, format_value(value)) for name, value in frame.readout.items()]
        whole = vars(frame) | {"panels": panels, "readout": readout}
        return json.dumps(whole, default=float, separators=(",", ":")), bytes(data), kept
