"""Each lesson's time and memory on one core, and its demos' worst growth in memory. Linux only.

python -m benchmarks.footprint
"""

import os
import sys
import time

import nbformat

from benchmarks._shared import print_table
from mlreview_helpers import demos
from mlreview_helpers._serving.course import lesson_files
from tools.kernel import kernel

MOVES, RERUNS = 2000, 50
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


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rows = []
    for path in lesson_files():
        cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        with kernel() as run:
            start = time.perf_counter()
            for cell in cells:
                run(cell)
            seconds, peak = time.perf_counter() - start, float(run(PEAK))
        rows.append([path.stem, f"{seconds:.1f}", f"{peak:.0f}"])
        print(*rows[-1], file=sys.stderr)
    for row in rows:
        names = [name for name, demo in demos.catalog().items() if row[0] in demo.__module__]
        grown = {name: growth(name) for name in names}
        print(grown, file=sys.stderr)
        row += [f"{max(added):.0f}" for added in zip(*grown.values(), strict=True)]
    growths = [f"{MOVES:,} moves add, MB", f"{RERUNS} re-runs add, MB"]
    print_table(["lesson", "Run All, s", "peak, MB", *growths], rows)


if __name__ == "__main__":
    main()
