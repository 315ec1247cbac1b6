"""Set up the course in .venv, if need be, and start it.

python run.py [lab FOLDER]      open your copy of the lessons in JupyterLab
python run.py lecture [DEMO]    open the lecture view, on a demo or on your own notebook
python run.py worksheet         write practice problems and their key, to print
python run.py formulas          write the formula sheet, to print
python run.py site [NOTEBOOK]   build the course, or your notebooks, as a website, and serve it
python run.py grade             mark a homework's hand-ins, and write a class report
python run.py test              run every test
python run.py test --quick      run the tests that need no kernel, server or browser
python run.py test --lesson 5   run one lesson's tests and its notebook

Give a course.toml to lab, lecture, worksheet, formulas or site, and it follows that course.
Further arguments pass through. This file must parse on an old Python, to say that it is too old.
"""

import errno
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMMANDS = ("lab", "lecture", "worksheet", "formulas", "site", "grade", "test")
OLDEST_PYTHON = (3, 11)
LONGEST_PATH = 162  # What the deepest installed file adds to ROOT on Windows. A test measures it.


def fingerprint() -> str:
    """Changes when .venv goes stale: new requirements, or a moved folder."""
    parts = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"\0".join([os.fsencode(ROOT), *parts])).hexdigest()


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.call(list(map(str, command)), cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


def create_venv() -> None:
    if VENV.exists() and any(VENV.iterdir()) and not (VENV / "pyvenv.cfg").exists():
        sys.exit(str(VENV) + " is not a virtual environment; move it away and try again.")
    shutil.rmtree(VENV, ignore_errors=True)
    VENV.mkdir(exist_ok=True)
    (VENV / "pyvenv.cfg").touch()  # So that the next run knows a half-made folder for ours.
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not create .venv; on Debian or Ubuntu, install python3-venv and try again.")


def check_depth() -> None:
    """Try the longest path now. Windows allows 259 characters, unless it is set to allow more."""
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".") as folder:
        inner = Path(folder, "x" * 50)  # Two names, since some disks limit the length of each.
        try:
            inner.mkdir()
            Path((str(inner) + os.sep).ljust(len(str(ROOT)) + LONGEST_PATH, "x")).touch()
        except OSError as error:
            if error.errno not in (errno.ENOENT, errno.EINVAL, errno.ENAMETOOLONG):
                raise
            sys.exit(
                f"This folder's path has {len(str(ROOT))} characters and the install adds "
                f"{LONGEST_PATH}, which is too long for this system. Move the folder to a path of "
                f"at most {259 - LONGEST_PATH} characters, or turn on long paths in Windows."
            )


def lock(file: "IO[bytes]") -> bool:
    """Take the file's lock if it is free. The system frees it however this process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a drive that has no locks, where waiting would never end.
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True


def stamp(extra: str) -> Path:
    return VENV / ("installed-" + (extra or "course"))


def is_usable() -> bool:
    """A pip that was cut short can leave a package half there, and later take it for whole."""
    return not (VENV / "installing").exists() and succeeds(PYTHON, "-c", "import pip", quiet=True)


def is_installed(extra: str) -> bool:
    try:
        return stamp(extra).read_bytes() == fingerprint().encode() and is_usable()
    except FileNotFoundError:
        return False


def prepare(extra: str) -> None:
    """Install the course, with an optional extra, unless another run does or did so."""
    if is_installed(extra):
        return
    with (ROOT / ".venv.lock").open("ab") as file:
        if not lock(file):
            print("Another run.py is installing into .venv. Waiting for it.", flush=True)
            while not lock(file):
                time.sleep(0.5)
        if not is_installed(extra):
            check_depth()
            install(extra)


def respell_path_file() -> None:
    """pip notes ROOT in UTF-8, and Python 3.11 reads it in the system's code page. Use ASCII."""
    for path_file in VENV.glob("**/site-packages/*mlreview.pth"):
        if not path_file.read_bytes().isascii():
            path_file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def install(extra: str) -> None:
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    if not is_usable():
        create_venv()
    started = VENV / "installing"
    started.touch()
    target = ".[" + extra + "]" if extra else "."
    installed = succeeds(PYTHON, "-m", "pip", "install", "-c", "constraints.txt", "-e", target)
    respell_path_file()
    if not installed:
        started.unlink()
        sys.exit("The install failed, and pip says why above. Fix that and run this again.")
    for part in (extra, ""):
        stamp(part).write_bytes(fingerprint().encode())
    started.unlink()


def hand_over(arguments: "list[str]") -> None:
    # The paths of these four are from the folder in which they were typed.
    if arguments[0] != "website" and arguments[1:2] not in (["worksheet"], ["formulas"], ["grade"]):
        os.chdir(ROOT)
    # With -P, a numpy.py of the student's in this folder is not taken for NumPy.
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl+C reaches the child too, which decides when to stop.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        version = sys.version.split()[0]
        sys.exit("mlreview needs Python 3.11 or newer, and this is " + version + ".")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__.partition(" This file")[0])
        return
    if not arguments or arguments[0].startswith("-"):
        arguments = ["lab", *arguments]
    if arguments[0] not in COMMANDS:
        sys.exit("There is no command " + repr(arguments[0]) + "; use " + ", ".join(COMMANDS) + ".")
    testing = arguments[0] == "test"
    try:
        prepare("dev" if testing else "")
    except OSError as error:
        sys.exit("Cannot set up .venv (" + str(error) + "); copy this folder to one that you own.")
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run the same command again to finish the install.")
    if arguments[0] in ("lab", "lecture"):
        files = (".ipynb", ".toml")
        arguments = [
            str(Path(word).resolve()) if word.lower().endswith(files) and word[0] != "~" else word
            for word in arguments
        ]
    modules = {"test": ["pytest", "-n", "2"], "site": ["website"]}
    hand_over(modules.get(arguments[0], ["mlreview_helpers", arguments[0]]) + arguments[1:])


if __name__ == "__main__":
    main(sys.argv[1:])
