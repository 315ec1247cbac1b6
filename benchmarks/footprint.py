"""Each lesson's time and memory on one core, and its demos' worst growth in memory. Linux only.

python -m benchmarks.footprint [--against CHECKOUT | --growth]
"""

import argparse
import os
import sys
import time
from pathlib import Path

import nbformat
import numpy as np

from benchmarks._shared import print_table
from mlreview_helpers import demos
from mlreview_helpers._serving.course import lesson_files
from tools.kernel import kernel

MOVES, RERUNS, ROUNDS = 2000, 50, 2
MEMORY = """
with open("/proc/self/status") as status:
    print(next(int(line.split()[1]) * 1024 / 1e6 for line in status if line.startswith("{}")))
"""
NOW, PEAK = MEMORY.format("VmRSS"), MEMORY.format("VmHWM")
DRAG = f"""
import numpy as np
from tools.controls import stops
rng = np.random.default_rng(0)
sliders = [control for control in demo.controls.values() if hasattr(control, "readout_format")]
for move in range({MOVES}):
    control = sliders[move % len(sliders)]
    control.value = rng.choice(stops(control)).item()
"""


def growth(name: str) -> tuple[float, float]:
    """Megabytes added by many moves, and by many runs of the demo's cell."""
    with kernel() as run:
        run(f"from mlreview_helpers import demos\ndemo = demos.{name}()")
        start = float(run(NOW))
        run(DRAG)
        moved = float(run(NOW)) - start
        run(f"demos.{name}()")
        start = float(run(NOW))
        for _ in range(RERUNS):
            run(f"demos.{name}()")
        return moved, float(run(NOW)) - start


def run_all(lesson: Path) -> tuple[float, float]:
    """Seconds and peak megabytes, with the package of the checkout that holds the lesson."""
    cells = [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    with kernel() as run:
        run(f"import sys; sys.path.insert(0, {str(lesson.parent.parent)!r})")
        start = time.perf_counter()
        for cell in cells:
            run(cell)
        return time.perf_counter() - start, float(run(PEAK))


def time_lessons(other: Path | None) -> None:
    rows = []
    for lesson in lesson_files():
        versions = [lesson, *([other.resolve() / "notebooks" / lesson.name] if other else [])]
        runs = np.median([[run_all(one) for one in versions] for _ in range(ROUNDS)], axis=0)
        ratios = [f"{ratio:.2f}" for theirs in runs[1:] for ratio in runs[0] / theirs]
        rows.append([lesson.stem, f"{runs[0, 0]:.1f}", f"{runs[0, 1]:.0f}", *ratios])
        print(*rows[-1], file=sys.stderr)
    against = ["time ÷ the other's", "peak ÷ the other's"] if other else []
    print_table(["lesson", "Run All, s", "peak, MB", *against], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the lessons' time and memory.")
    parser.add_argument("--against", type=Path, help="another checkout, to run in turns")
    parser.add_argument("--growth", action="store_true", help="what moves and re-runs add")
    options = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    if not options.growth:
        return time_lessons(options.against)
    rows = [[name, *(f"{added:.0f}" for added in growth(name))] for name in demos.catalog()]
    print_table(["demo", f"{MOVES:,} moves add, MB", f"{RERUNS} re-runs add, MB"], rows)


if __name__ == "__main__":
    main()
