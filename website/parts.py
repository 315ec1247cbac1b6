"""Third-party parts, fetched from the lock files, and Python packed for the browser."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
import zlib
from pathlib import Path
from typing import Any

from filelock import FileLock

from mlreview_helpers import datasets
from mlreview_helpers.live.model import color_tables

from . import packs

HERE = Path(__file__).resolve().parent
MODULES, CACHE = HERE / "node_modules", HERE / ".cache"
_BUILD_BACKEND = CACHE / "build-backend"
PYODIDE = MODULES / "pyodide"
WASM = PYODIDE / "pyodide.asm.wasm"
STANDARD_LIBRARY, PACKAGES = "/lib/python3.14", "/packages"  # in the browser's Python
_PLATFORM = (
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
    "--only-binary=:all:",
)
_OLDEST_NODE = 20
_UNUSED_IN_WHEELS = re.compile(r"/(tests|f2py|include|_examples)/|/RECORD|\.(pyi|a)$")
_NOT_FOR_THE_BROWSER = (
    "__pycache__",
    "*.pyi",
    "jupyter",
    "_jupyter",
    "lecture",
    "static",
    "still",
    "commands",
    "_grading",
    "printing",
)
# What the lessons' first demos import. Any other module works too, but may wait for its pack.
_FIRST_IMPORTS = """
    numpy numpy.ma numpy.polynomial numpy.random numpy.typing contourpy
    csv difflib encodings.cp437 encodings.utf_8_sig fractions importlib.metadata pkgutil statistics
    string symtable tomllib unicodedata
"""
_NOT_FOR_DEMOS = re.compile(
    r"/(_problems|symbolic|course)/|/(problems|exercises)\w*\.|\.toml$"
    r"|^(?!.*/(demos\w*|__init__)\.py$).*\.py$"  # Lessons are found by reading those sources.
)
_LARGE_TABLE = 100_000  # bytes


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def fetch() -> Path:
    """Get what the lock files name, if need be. Return the folder of the browser's Python."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise ValueError(
            f"Building the website needs Node.js {_OLDEST_NODE} or newer, with npm, and they are "
            "not on PATH. Install Node.js and try again. The lessons in Jupyter do not need it."
        )
    version = _run(["node", "--version"], "Starting Node.js").strip()
    if int(version.lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise ValueError(
            f"Building the website needs Node.js {_OLDEST_NODE} or newer, not {version}."
        )
    scripts = ("parts.py", "packs.py", "startup.py", "node/compile.js", "node/imported.js")
    inputs = ("package-lock.json", "wheels.txt", *scripts)
    python = CACHE / f"python-{digest(*((HERE / name).read_bytes() for name in inputs))}"
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / "lock"):  # Another build may be fetching.
        if not (python.is_dir() and (MODULES / ".package-lock.json").exists()):
            print(
                "Fetching Pyodide, NumPy and the other parts. This takes a minute, once.",
                flush=True,
            )
            for old in CACHE.glob("*/"):
                shutil.rmtree(old)
            _run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], "npm")
            _fetch_build_backend()
            _pack_libraries(CACHE / "unfinished")
            (CACHE / "unfinished").rename(python)
    return python


def node(script: str, request: Any) -> Any:
    """Run one of the scripts in `node/`, with JSON in and out."""
    return json.loads(_run(["node", f"node/{script}.js"], f"{script}.js", json.dumps(request)))


def pack_course(target: Path) -> None:
    """A folder of packs: the helper package with its real data, and the code that runs cells."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        skip = shutil.ignore_patterns(*_NOT_FOR_THE_BROWSER)
        shutil.copytree(HERE.parent / "mlreview_helpers", folder / "mlreview_helpers", ignore=skip)
        shutil.copytree(HERE / "runtime", folder / "mlreview_site", ignore=skip)
        datasets.export_tables(folder / "mlreview_site" / "tables")
        color_tables.export(folder / "mlreview_site" / "tables")
        # The sources stay: lessons are found by reading them, and solutions are shown from them.
        node("compile", {"folder": scratch, "keepSources": True})
        files = packs.files_in(folder, PACKAGES)

    def pack_of(path: str) -> str:
        if path.endswith(".npz") and len(files[path]) > _LARGE_TABLE:
            return Path(path).stem
        return "rest" if _NOT_FOR_DEMOS.search(path) else packs.FIRST

    packs.write(files, target, pack_of)


def add_instructors_files(files: dict[str, bytes], packed: Path) -> None:
    """`runtime/calls.py` tells the package where they are."""
    if files:
        place = f"{PACKAGES}/mlreview_site/instructor"
        packs.add({f"{place}/{name}": data for name, data in files.items()}, packed, "instructor")


def build_wheel(folder: Path) -> None:
    """The course as a wheel, for hosts such as Colab that install it from the site."""
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    _run(command, "Building the wheel", cwd=HERE.parent, PYTHONPATH=str(_BUILD_BACKEND))


def _fetch_build_backend() -> None:
    """It is kept, because `pip wheel` would need the network at every build."""
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    install = [sys.executable, "-m", "pip", "install", "--target", str(_BUILD_BACKEND)]
    _run([*install, *project["build-system"]["requires"]], "pip")


def _pack_libraries(target: Path) -> None:
    wheels, unpacked, standard = CACHE / "wheels", CACHE / "unpacked", CACHE / "standard"
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--require-hashes"]
    _run([*download, *_PLATFORM, "-r", "wheels.txt", "-d", str(wheels)], "pip")
    for wheel in wheels.iterdir():
        with zipfile.ZipFile(wheel) as archive:
            wanted = [name for name in archive.namelist() if not _UNUSED_IN_WHEELS.search(name)]
            archive.extractall(unpacked, wanted)
    shutil.copy(HERE / "startup.py", unpacked / "sitecustomize.py")
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", standard)
    # Compiling these would take the visitor's browser longer than all the rest of its start.
    for folder in (unpacked, standard):
        node("compile", {"folder": str(folder), "keepSources": False})
    first = set(node("imported", {"folder": str(unpacked), "imports": _FIRST_IMPORTS.split()}))

    def pack_of(path: str) -> str:
        name = path.removeprefix(STANDARD_LIBRARY).removeprefix(PACKAGES).partition(".")[0]
        module = name.removesuffix("/__init__").strip("/").replace("/", ".")
        return packs.FIRST if module in first else "rest"

    files = packs.files_in(unpacked, PACKAGES) | packs.files_in(standard, STANDARD_LIBRARY)
    packs.write(files, target, pack_of)
    _copy_pyodide(target)


def _copy_pyodide(target: Path) -> None:
    for name in ("pyodide", "pyodide.asm"):
        # Some servers, such as nginx, have no type for .mjs, and a browser then refuses the script.
        shutil.copy(PYODIDE / f"{name}.mjs", target / f"{name}.js")
    (target / f"{WASM.name}.zlib").write_bytes(zlib.compress(WASM.read_bytes(), 9))
    # Pyodide asks for these two. The packs hold the standard library, and all packages.
    zipfile.ZipFile(target / "python_stdlib.zip", "w").close()
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (target / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def _run(command: list[str], what: str, stdin: str = "", cwd: Path = HERE, **variables: str) -> str:
    program = shutil.which(command[0]) or command[0]  # On Windows, npm is npm.cmd.
    done = subprocess.run(
        [program, *command[1:]],
        cwd=cwd,
        env=os.environ | variables,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise ValueError(f"{what} failed:\n{done.stderr.strip()[-2000:]}")
    return done.stdout
