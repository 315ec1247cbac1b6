"""Set up the course in .venv, if need be, and start it.

python run.py [lab FOLDER]      open your copy of the lessons in JupyterLab
python run.py lecture [DEMO]    open the lecture view
python run.py test              run every test

Further arguments pass through. This file must parse on an old Python, to say that it is too old.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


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


def prepare(extra: str) -> None:
    """Install the course, with an optional extra, unless an earlier run finished doing so."""
    done, started = VENV / ("installed-" + (extra or "course")), VENV / "installing"
    interrupted = started.exists()
    usable = succeeds(PYTHON, "-c", "import pip", quiet=True)
    if usable and not interrupted and done.exists() and done.read_bytes().decode() == fingerprint():
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    # A pip that was cut short can leave a package half there, and later take it for whole.
    if interrupted or not usable:
        create_venv()
    started.touch()
    target = ".[" + extra + "]" if extra else "."
    installed = succeeds(PYTHON, "-m", "pip", "install", "-c", "constraints.txt", "-e", target)
    if not installed:
        started.unlink()
        sys.exit("The install failed (see above); check your connection and run this again.")
    for stamp in (done, VENV / "installed-course"):
        stamp.write_bytes(fingerprint().encode())
    started.unlink()


def hand_over(arguments: "list[str]") -> None:
    os.chdir(ROOT)
    command = [str(PYTHON), "-m", *arguments]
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
    if arguments[0] not in ("lab", "lecture", "test"):
        sys.exit("There is no command " + repr(arguments[0]) + "; use lab, lecture or test.")
    testing = arguments[0] == "test"
    try:
        prepare("dev" if testing else "")
    except OSError as error:
        sys.exit("Cannot set up .venv (" + str(error) + "); copy this folder to one that you own.")
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run the same command again to finish the install.")
    hand_over(
        ["pytest", "-n", "2", *arguments[1:]] if testing else ["mlreview_helpers", *arguments]
    )


if __name__ == "__main__":
    main(sys.argv[1:])
