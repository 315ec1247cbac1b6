"""Build the whole site in a temporary folder, and then replace the last build with it."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jupyter_core.utils import ensure_event_loop

from mlreview_helpers.course import following

from . import parts, scenes
from .contents import Contents, contents_of
from .licences import licences
from .pages import ASSETS, Pages
from .reading import Notebook, read

# Lists the files of a build, so that the next one removes those and no others.
RECORD = ".mlreview-site.json"
WHEEL = "wheel"  # The folder of the wheel. Only pip reads it.


def build(paths: Sequence[Path], out: Path) -> None:
    """Build these notebooks, or the course that this file describes, or else our whole course."""
    earlier = _earlier_files(out)
    with tempfile.TemporaryDirectory() as scratch:
        root, written = Path(scratch, "site"), Path(scratch, "notebooks").resolve()
        (root / ASSETS).mkdir(parents=True)
        written.mkdir()
        _write_site(contents_of(paths, written), root)
        _name_the_build(root)
        _replace(out, earlier, root)


def _write_site(contents: Contents, root: Path) -> None:
    python, packed = parts.fetch(), root / ASSETS / "course"
    noun = "notebook" if len(contents.paths) == 1 else "notebooks"
    print(f"Running {len(contents.paths)} {noun} …", flush=True)
    with ThreadPoolExecutor(2) as pool, following(contents.course):
        packing = pool.submit(parts.pack_course, packed)
        notebooks = list(pool.map(_read_in_a_thread, contents.paths))
        packing.result()
    parts.add_instructors_files(contents.course_files(), packed)
    for notebook in notebooks:
        notebook.is_talk = notebook.path.stem in contents.own
        if notebook.path.stem in contents.homework:
            _use_the_courses_kinds(notebook)
        if notebook.files:
            print(f"Publishing with {notebook.path.name}: {', '.join(notebook.files)}")
    scenes.add_frames(notebooks, [python, packed])
    bundled = parts.node("bundle", {"folder": str(root / ASSETS)})
    shutil.copytree(python, root / python.name)
    parts.build_wheel(root / WHEEL)
    [wheel] = (f"{WHEEL}/{name}" for name in _files(root / WHEEL))
    Pages(root, notebooks, python.name, wheel, contents).write(licences(bundled, python))


def _use_the_courses_kinds(homework: Notebook) -> None:
    """The browser's Python has the course, so the page need not show or run the notebook's code."""
    [view] = homework.cells[-1].outputs
    view |= {"own_kinds": [], "text": json.dumps(json.loads(view["text"]) | {"own_kinds": []})}


def _read_in_a_thread(path: Path) -> Notebook:
    try:
        return read(path)
    finally:
        # Jupyter's client opens an event loop in each thread, and leaves it open.
        ensure_event_loop().close()


def _files(root: Path) -> list[str]:
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())


def _name_the_build(root: Path) -> None:
    """The assets' folder is named by all contents, so that no page can get another build's."""
    worker = (parts.HERE / "workers" / "offline.js").read_text(encoding="utf-8")
    contents = [
        part for name in _files(root) for part in (name.encode(), (root / name).read_bytes())
    ]
    assets = f"assets-{parts.digest(worker.encode(), *contents)}"
    (root / ASSETS).rename(root / assets)
    for page in [*root.glob("*.html"), *root.glob("lessons/*.html")]:
        page.write_bytes(page.read_bytes().replace(ASSETS.encode(), assets.encode()))
    for_offline = [name for name in _files(root) if not name.startswith(f"{WHEEL}/")]
    this_build = json.dumps({"name": assets, "files": for_offline})
    (root / "offline.js").write_text(f"self.build = {this_build};\n{worker}", encoding="utf-8")
    (root / ".nojekyll").touch()  # GitHub Pages would drop files whose names start with "_".


def _earlier_files(out: Path) -> list[str]:
    if (out / RECORD).is_file():
        try:
            return list(json.loads((out / RECORD).read_bytes())["files"])
        except (ValueError, KeyError, TypeError):
            raise ValueError(
                f"{out / RECORD} is damaged. Move {out} away, or name another folder."
            ) from None
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ValueError(
            f"{out} holds files that are not from this command. Name a new folder with --out."
        )
    return []


def _replace(out: Path, earlier: list[str], root: Path) -> None:
    files = _files(root)
    if foreign := [name for name in files if name not in earlier and (out / name).exists()]:
        raise ValueError(
            f"{out / foreign[0]} is not from this command. Move it away, and build again."
        )

    def record(names: set[str]) -> None:
        draft = out / f"{RECORD}.draft"
        draft.write_text(json.dumps({"version": 1, "files": sorted(names)}), encoding="utf-8")
        draft.replace(out / RECORD)

    out.mkdir(parents=True, exist_ok=True)
    record({*earlier, *files})  # First, so that the next build recognises an interrupted one.
    # Pages last, so that none names a file that is not there yet.
    for name in sorted(files, key=lambda name: name.endswith((".html", "offline.js"))):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / name, out / name)
    for old in (out / name for name in set(earlier) - set(files)):
        if old.resolve().is_relative_to(out.resolve()):
            old.unlink(missing_ok=True)
            while (old := old.parent) != out and old.is_dir() and not any(old.iterdir()):
                old.rmdir()
    record(set(files))
