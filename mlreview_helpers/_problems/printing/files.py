"""The files that a command makes, and writing them without replacing anything."""

from collections.abc import Mapping
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple


class Output(NamedTuple):
    files: Mapping[str, bytes]  # by path, from the folder that is written to
    advice: str  # what to do with them


def resource(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def html_page(title: str, css: str, body: str) -> str:
    """A whole page that needs no other file."""
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{css}</style>\n{body}\n</html>\n"
    )


def write_new(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    """Return the files and subfolders. A file that is there, and the same, is left as it is."""
    wanted = {folder / name: data for name, data in contents.items()}
    try:
        for file, data in wanted.items():
            if file.exists() and file.read_bytes() != data:
                raise ValueError(f"{file} exists. Move it away, or name another folder with --out.")
        for parent in sorted({file.parent for file in wanted}):
            parent.mkdir(parents=True, exist_ok=True)
        for file in (file for file in wanted if not file.exists()):
            file.write_bytes(wanted[file])
    except OSError as error:
        reason = "it is a file" if folder.is_file() else error.strerror
        raise ValueError(f"Cannot write to {folder} ({reason}). Name another with --out.") from None
    return list(dict.fromkeys(folder / Path(name).parts[0] for name in contents))
