"""Make a Python environment like another host's, from tools/environments/NAME.txt.

    python -m tools.environment colab

It is kept in .environments/, and made again when its requirements change.
"""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "tools" / "environments"


def python_of(name: str) -> Path:
    """The environment's Python."""
    requirements, folder = REQUIREMENTS / f"{name}.txt", ROOT / ".environments" / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = b"\n".join(
        [sys.version.encode(), requirements.read_bytes(), (ROOT / "constraints.txt").read_bytes()]
    )
    stamp = folder / "installed"
    if not stamp.exists() or stamp.read_bytes() != wanted:
        venv.create(folder, clear=True, with_pip=True)
        install = [str(python), "-I", "-m", "pip", "install", "--quiet", "--no-compile"]
        subprocess.run([*install, "-r", str(requirements)], check=True)
        stamp.write_bytes(wanted)
    return python


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make an environment like another host's.")
    parser.add_argument("name", choices=sorted(path.stem for path in REQUIREMENTS.glob("*.txt")))
    print(python_of(parser.parse_args().name))
