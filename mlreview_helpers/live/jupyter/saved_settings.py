"""Give a demo the settings that its notebook has saved. `static/saved.js` sends them."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from ..model.controls import Slider
from ..model.files import FileChoice
from ..model.session import Session


def restore_saved(session: Session, saved: Mapping[str, Any]) -> None:
    """`saved` has `values` by name and perhaps a `file` name, or the text `listed` below a still.

    A control that the demo does not have is left out. Any other problem is shown in the frame.
    """
    try:
        if "listed" in saved:
            saved = _read_listing(session, saved["listed"])
        shown = session.frame.controls.values()
        picked = [control["text"] for control in shown if control["kind"] == "file"]
        if saved.get("file") and saved["file"] not in picked:
            raise ValueError(
                f"These settings were saved with the file {saved['file']}. "
                "Pick that file, then restore them again."
            )
        values = session.from_link(saved["values"])
    except (ValueError, SyntaxError) as error:
        session.show_error(error)
    else:
        session.update(values)


def _read_listing(session: Session, listing: str) -> dict[str, Any]:
    """Read lines such as "  prior α: 7.25". The text in a box may take several lines."""
    entries = re.split(r"\n  (?=\S.*: )", "\n" + listing)
    values: dict[str, Any] = {}
    file = ""
    for name, shown in session.frame.controls.items():
        label, kind = f"{shown['label']}: ", shown["kind"]
        text = next((entry[len(label) :] for entry in entries if entry.startswith(label)), "")
        if kind == "foreign" or not (text or kind == "text"):  # An empty box is not listed.
            continue
        if kind == "file":
            file = text
        elif kind == "switch":
            values[name] = text == "yes"
        elif kind in ("text", "choice"):
            control = session.controls[name]
            if not (isinstance(control, FileChoice) and text == control.default):
                values[name] = text
        else:  # a number, a pair or rows of numbers
            without_separators = re.sub(r"(?<=\d),(?=\d)", "", text)
            values[name] = ast.literal_eval(without_separators.replace("−", "-"))
            if isinstance(slider := session.controls[name], Slider):
                values[name] = slider.value_of(values[name])
    return {"values": values, "file": file}
