"""Each lesson's time and memory on one core, and how memory grows with use. Linux only.

python -m benchmarks.footprint
"""

import os
import sys
import time

import nbformat

from benchmarks._shared import print_table
from mlreview_helpers import demos
from mlreview_helpers._course import lesson_files
from tools.kernel import kernel

MOVES, RERUNS = 2000, 50
# The two signature demos, and those with the most cached behind them.
WORN_IN = ("coin", "learning_rate", "bias_variance_refits", "pixel_zoom")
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
        tried = [name for name in WORN_IN if row[0] in demos.catalog()[name].__module__]
        row.append("; ".join("`{}`: {:+.0f}, {:+.0f}".format(one, *growth(one)) for one in tried))
    grown = f"MB added by {MOVES:,} moves, by {RERUNS} re-runs"
    print_table(["lesson", "Run All, s", "peak, MB", grown], rows)


if __name__ == "__main__":
    main()
