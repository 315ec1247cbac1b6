"""The files of the browser's Python, in a few compressed packs. `workers/packs.js` reads them.

A pack is its files' bytes, one after another, and the index lists their paths and sizes. So a
browser makes each file without copying it, and inflates only the packs that Python reads from.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

FIRST = "first"  # Python starts when this pack has come. The others follow it.


def files_in(folder: Path, place: str) -> dict[str, bytes]:
    """By the path that each has when the folder is at this place in the browser's Python."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {f"{place}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}


def write(files: Mapping[str, bytes], folder: Path, pack_of: Callable[[str], str]) -> None:
    """The same files always give the same bytes."""
    index: dict[str, dict[str, int]] = defaultdict(dict)
    # Files of one type lie together, where they compress better.
    for path in sorted(files, key=lambda path: (Path(path).suffix, path)):
        index[pack_of(path)][path] = len(files[path])
    folder.mkdir(exist_ok=True)
    _write_index(index, folder)
    for pack, paths in index.items():
        contents = b"".join(files[path] for path in paths)
        (folder / f"{pack}.zlib").write_bytes(zlib.compress(contents, 9))


def add(files: Mapping[str, bytes], folder: Path, pack: str) -> None:
    """One more pack, in a folder that is written."""
    earlier = _index(folder)
    write(files, folder, lambda _: pack)
    _write_index(earlier | _index(folder), folder)


def read(folder: Path) -> dict[str, bytes]:
    files = {}
    for pack, sizes in _index(folder).items():
        contents, start = zlib.decompress((folder / f"{pack}.zlib").read_bytes()), 0
        for path, size in sizes.items():
            files[path] = contents[start : start + size]
            start += size
    return files


def _index(folder: Path) -> dict[str, dict[str, int]]:
    return json.loads(zlib.decompress((folder / "index.zlib").read_bytes()))


def _write_index(index: Mapping[str, Mapping[str, int]], folder: Path) -> None:
    (folder / "index.zlib").write_bytes(zlib.compress(json.dumps(index).encode(), 9))
