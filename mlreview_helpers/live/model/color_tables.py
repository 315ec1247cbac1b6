"""Matplotlib's colour names and colour maps, for the website, whose Python has no Matplotlib."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parents[2] / "_tables"  # Only the website's build makes it.


def export(folder: Path) -> None:
    from matplotlib import colormaps
    from matplotlib.colors import get_named_colors_mapping, to_hex

    names = [*get_named_colors_mapping(), *(f"C{index}" for index in range(10))]
    codes = {name: to_hex(name) for name in names}
    (folder / "colors.json").write_text(json.dumps(codes), encoding="utf-8")
    shares = np.linspace(0, 1, 256)
    maps: dict[str, Any] = {name: colormaps[name](shares, bytes=True) for name in colormaps}
    np.savez_compressed(folder / "colormaps.npz", **maps)


def colormap(name: str) -> NDArray[np.uint8]:
    """256 rows of red, green, blue and opacity."""
    with np.load(FOLDER / "colormaps.npz") as maps:
        if name not in maps:
            raise ValueError(f"There is no colour map {name!r}. Use a name such as 'viridis'.")
        return maps[name]


def to_rgba(color: Any, opacity: float) -> tuple[float, ...]:
    """As `matplotlib.colors.to_rgba`: `opacity` replaces any that the colour has."""
    if isinstance(color, tuple) and len(color) == 2:  # (colour, opacity)
        color = color[0]
    if isinstance(color, str) and color.lower() == "none":
        return 0.0, 0.0, 0.0, 0.0
    channels = np.ravel(_channels(color) if isinstance(color, str) else color)
    if len(channels) not in (3, 4) or not all(0 <= channel <= 1 for channel in channels):
        raise ValueError(f"{color!r} is not a colour. Use a name such as 'red', or '#d62728'.")
    return *channels[:3].tolist(), opacity


def _channels(text: str) -> list[float]:
    """Of a name, a hex code, or a grey level such as "0.5". Other text has none."""
    if re.fullmatch(r"C\d+", text):  # The cycle of ten colours repeats.
        text = f"C{text[-1]}"
    code = _codes().get(text) or _codes().get(text.lower(), text)
    if re.fullmatch("#[0-9A-Fa-f]{3,4}", code):
        return [int(digit, 16) / 15 for digit in code[1:]]
    if re.fullmatch("#([0-9A-Fa-f]{2}){3,4}", code):
        return [byte / 255 for byte in bytes.fromhex(code[1:])]
    try:
        return [float(text)] * 3
    except ValueError:
        return []


@cache
def _codes() -> dict[str, str]:
    return json.loads((FOLDER / "colors.json").read_bytes())
