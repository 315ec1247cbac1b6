"""Check that this kernel can run the lessons, and name the mend for whatever is amiss."""

import re
from importlib import metadata

__all__ = ["check_setup"]

# The lessons run in any notebook program. These two only serve them.
_SERVERS = ("jupyterlab", "voila")


def check_setup() -> None:
    """Print that all is well, or each problem with the command that mends it."""
    problems = _problems()
    print("\n".join(problems) if problems else "Everything the lessons need is installed.")


def _problems() -> list[str]:
    try:
        requirements = metadata.requires("mlreview") or []
    except metadata.PackageNotFoundError:
        return ["The course is not installed in this kernel. Start it with `python run.py`."]
    problems = []
    for requirement in requirements:
        name, _, oldest = requirement.partition(">=")
        if ";" in requirement or name in _SERVERS:
            continue
        mend = f'Run `%pip install "{requirement}"` in a cell, then restart the kernel.'
        try:
            if _release(found := metadata.version(name)) < _release(oldest):
                problems.append(f"{name} {found} is too old. {mend}")
        except metadata.PackageNotFoundError:
            problems.append(f"{name} is missing. {mend}")
    return problems


def _release(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:3]]
