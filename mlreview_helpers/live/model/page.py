"""Python's side of the page: requests come in, and frames go out. `static/` is the other side."""

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .axes import Axis
from .files import FilePicker
from .frame import DRAGGED, Frame, Mark
from .numbers import format_value
from .session import Session

Request = Mapping[str, Any]
_LARGE_IMAGE = 50_000  # bytes
_JSON = json.JSONEncoder(default=float, separators=(",", ":"), check_circular=False)


class Page:
    def __init__(self, session: Session) -> None:
        self._session = session
        # The latest drag, by its id: its function and its y axis.
        self._drag: dict[Any, tuple[Callable[..., Mapping[str, Any]], Axis]] = {}
        self._last_images: dict[str, bytes] = {}

    def answer(self, requests: Sequence[Request]) -> Frame:
        """Do what the user did, in order. `static/types.js` lists the requests."""
        for request in requests:
            try:
                self._do(request)
            except Exception as error:
                self._session.show_error(error)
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
            case {"do": "scene", "index": index}:
                if index < len(session.frame.scenes):
                    session.show_scene(session.frame.scenes[index])
            case {"do": "load", "values": values}:
                session.load(values)
                session.offer_to_restore(session.from_link(request.get("replaced", {})))
            case {"do": "show"}:
                pass
            case {"do": "reset"}:
                session.reset()
            case {"do": "restore"}:
                session.restore()
            case {"do": "remove", "panel": panel, "label": label, "row": row}:
                session.update(session.moves[panel][label](row), undo_on_error=True)
            case _:
                session.update(self._values_after_move(request), undo_on_error=True)

    def _values_after_move(self, request: Request) -> Mapping[str, Any]:
        """The control values after a handle or a point is added, dragged or nudged."""
        session = self._session
        panel, label, row = request["panel"], request["label"], request["row"]
        plot = session.frame.panels[panel]
        move = session.moves[panel][label]
        [mark] = [mark for mark in plot.marks if mark.label == label and mark.kind in DRAGGED]
        if request["do"] == "add":
            x, y = request["to"]
            return move(len(mark.xy), plot.x.clamp(x), plot.y.clamp(y), rest=request["rest"])
        old_x, old_y = mark.xy[row]
        y_axis = plot.y

        def values_at(x: float, y: float) -> dict[str, Any]:
            x = plot.x.clamp(x) if "x" in mark.options["along"] and x != old_x else old_x
            y = y_axis.clamp(y) if "y" in mark.options["along"] and y != old_y else old_y
            moved = move(row, x, y)
            return {name: session.controls[name].nearest(moved[name]) for name in moved}

        if request["do"] == "drag":
            # A whole drag uses the function from its start, so that rounding cannot pile up.
            move, first_axis = self._drag.get(request["grab"], (move, plot.y))
            self._drag = {request["grab"]: (move, first_axis)}
            # The page shows the y axis of that moment too, and all of it must stay in reach.
            if min(first_axis.limits) <= request["to"][1] <= max(first_axis.limits):
                y_axis = first_axis
            return values_at(*request["to"])
        # An arrow key takes the shortest step in its direction that changes a control.
        right, up = request["by"]
        unmoved = values_at(old_x, old_y)
        for step in 0.01 * 1.5 ** np.arange(12):
            moved = values_at(plot.x.shifted(old_x, step * right), plot.y.shifted(old_y, step * up))
            if moved != unmoved:
                return moved
        return {}

    def encode(self, frame: Frame) -> tuple[str, bytes, dict[str, bytes]]:
        """The frame as JSON, the bytes that it points into, and the large images that it names.

        A large image that stays the same is kept apart, so that a host need not send it again.
        """
        data = bytearray()
        large_images: dict[str, bytes] = {}
        images: dict[str, bytes] = {}

        def append(array: np.ndarray) -> int:
            start = len(data)
            data.extend(array.tobytes() + bytes(-array.nbytes % 8))
            return start

        def encoded(mark: Mark) -> dict[str, Any]:
            look = {"kind": mark.kind, "label": mark.label, "style": vars(mark.style)}
            points = {"at": append(mark.xy), "count": mark.xy.size // 2, "run": mark.xy.shape[-2]}
            fields = look | points | mark.options
            if mark.pixels is not None:
                pixels = mark.pixels.tobytes()
                key = self._image_key(pixels, mark.pixels.shape)
                images[key] = pixels
                fields |= {"key": key, "shape": mark.pixels.shape}
                if len(pixels) > _LARGE_IMAGE and key in (self._last_images or images):
                    large_images[key] = pixels
                else:
                    fields["pixelsAt"] = append(mark.pixels)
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
        fields = vars(frame) | {"panels": panels, "readout": readout}
        return _JSON.encode(fields), bytes(data), large_images

    def _image_key(self, pixels: bytes, shape: tuple[int, ...]) -> str:
        """A checksum and the shape. For an image of the last frame, its key is reused."""
        for key, earlier in self._last_images.items():
            if earlier == pixels and key.endswith(str(shape)):
                return key
        return f"{zlib.crc32(pixels)} {shape}"

    def encode_as_text(self, reply: Frame) -> dict[str, Any]:
        """The three parts of `encode`, with the bytes in base64, for a host that sends JSON."""
        text, data, images = self.encode(reply)
        as_text = {key: b64encode(pixels).decode() for key, pixels in images.items()}
        return {"json": text, "data": b64encode(data).decode(), "images": as_text}
