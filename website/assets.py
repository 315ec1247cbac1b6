"""The files that pages load: pictures, demos' frames, and each notebook's code and data."""

import base64
import io
import json
import shutil
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from PIL import Image

from .parts import digest
from .reading import Notebook


class Assets:
    """Most files are named by their contents, so what two pages share is there once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def add(self, data: bytes, suffix: str) -> str:
        name = digest(data) + suffix
        (self.folder / name).write_bytes(data)
        return name

    def add_json(self, value: Any) -> str:
        return self.add(json.dumps(value, ensure_ascii=False).encode(), ".json")

    def add_picture(self, png: str) -> dict[str, Any]:
        image = Image.open(io.BytesIO(base64.b64decode(png)))
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
        rgb = flat.convert("RGB")
        is_plot = rgb.getcolors(20_000) is not None  # A photograph has more colours.
        rgb.thumbnail((1080, 1080))
        file = self._add_image(rgb)
        return {"file": file, "width": rgb.width, "height": rgb.height, "is_plot": is_plot}

    def add_frame(self, demo: dict[str, Any]) -> str:
        """A demo's first frame. It names the file of its scenes, which a page fetches later."""
        scenes = self._add_frames(demo["scenes"]) if demo.get("scenes") else None
        return self._add_frames({"first": demo}, scenes)

    def _add_frames(self, frames: Mapping[str, Any], scenes: str | None = None) -> str:
        """One line of JSON, then the frames' numbers, compressed. `browser/built.js` reads it."""
        described, numbers = {}, b""
        for name, frame in frames.items():
            data = base64.b64decode(frame["data"])
            if data not in numbers:
                numbers += data
            described[name] = self._with_previews(frame) | {
                "at": numbers.find(data),
                "size": len(data),
            }
        header = json.dumps({"frames": described, "scenes": scenes}).encode()
        return self.add(zlib.compress(header + b"\n" + numbers, 9), ".zlib")

    def _with_previews(self, frame: Mapping[str, Any]) -> dict[str, Any]:
        """Its large images are compressed with loss, until Python sends the true pixels."""
        text = frame["json"]
        marks = (mark for panel in json.loads(text)["panels"] for mark in panel["marks"])
        shapes = {mark.get("key"): mark.get("shape") for mark in marks}
        previews = {}
        for key, encoded in frame["images"].items():
            rows, columns, channels = shapes[key]
            pixels = base64.b64decode(encoded)
            image = Image.frombytes("RGBA"[:channels], (columns, rows), pixels).convert("RGB")
            text = text.replace(json.dumps(key), json.dumps(f"preview {key}"))
            previews[f"preview {key}"] = [self._add_image(image), channels]
        return {"json": text, "previews": previews}

    def add_code(self, notebook: Notebook, name: str) -> str:
        """The notebook's code and data files, for the browser's Python and the editors."""
        files = {}
        for file in notebook.files:
            files[file] = f"files/{name}/{file}"
            (self.folder / files[file]).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(notebook.path.parent / file, self.folder / files[file])
        return self.add_json({"name": name, "cells": portable_cells(notebook), "files": files})

    def _add_image(self, image: Image.Image) -> str:
        file = io.BytesIO()
        image.save(file, "webp", quality=70)
        return self.add(file.getvalue(), ".webp")


def portable_cells(notebook: Notebook) -> list[tuple[str, str]]:
    return [(cell.key, cell.portable) for cell in notebook.cells if cell.kind == "code"]


def as_ipynb(notebook: Notebook) -> str:
    """Without outputs, and with each code cell's key as its id, where answers can be put in."""
    cells = [
        nbformat.v4.new_code_cell(cell.source, id=cell.key[:64], metadata=cell.metadata)
        if cell.kind == "code"
        else nbformat.v4.new_markdown_cell(cell.source, id=f"text-{index}", metadata=cell.metadata)
        for index, cell in enumerate(notebook.cells)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))
