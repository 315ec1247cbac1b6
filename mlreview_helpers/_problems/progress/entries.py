"""The entries of a record, the same on every host. `format.json` has their fields.

Only the page that made an entry ever rewrites it. So two writers cannot undo each other's work,
and to merge two sets is to take their union. `entries.js` reads them in the same way.
"""

import json
from pathlib import Path
from typing import Any

from .shapes import Test, compiled

Entry = dict[str, Any]
Code = dict[str, Any]  # a cell that the student edited or added on the website

FORMAT = json.loads(Path(__file__).with_name("format.json").read_bytes())
# A type has the version that brought it, so a program that lacks it can say that it is newer.
VERSIONS: dict[str, int] = {name: rules["version"] for name, rules in FORMAT["types"].items()}
_FITS = {
    name: compiled(FORMAT["every_entry"] | rules["fields"])
    for name, rules in FORMAT["types"].items()
}
_fits_code = compiled(FORMAT["code"]["fields"])
_has_type = compiled({"type": "string"})
_has_version = compiled({"version": "integer"})


def read_entry(text: str | bytes) -> Entry:
    """Raises a `ValueError` that says "damaged" or "from a newer version"."""
    return checked_entry(parsed(text))


def order_of(entry: Entry) -> float:
    """What entries are sorted by. It is their time, unless the clock had been set back."""
    return entry.get("order") or entry["time"]


def checked_entry(value: Any) -> Entry:
    name = value["type"] if _has_type(value) else ""
    return _checked(value, VERSIONS.get(name, 1), _FITS.get(name, lambda _: False))


def checked_code(value: Any) -> Code:
    return _checked(value, FORMAT["code"]["version"], _fits_code)


def _checked(value: Any, version: int, fits: Test) -> Any:
    if _has_version(value) and value["version"] > version:
        raise ValueError("from a newer version")
    if not (_has_version(value) and value["version"] == version and fits(value)):
        raise ValueError("damaged")
    return value


def parsed(text: str | bytes) -> Any:
    """None if it is not JSON. As in JavaScript, 1.0 is a whole number and NaN is not JSON."""
    try:
        return _DECODER.decode(text if isinstance(text, str) else text.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


# `int` raises a `ValueError` for NaN and Infinity.
_DECODER = json.JSONDecoder(parse_float=_number, parse_constant=int)
