"""`set` on every control of every demo, against `savefig` of the same figure.

python -m benchmarks.in_kernel [DEMO ...]
"""

import io
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks._shared import print_table, scene_where_it_matters, walk, with_a_row
from mlreview_helpers import demos

MOVES = 15


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    rows, by_demo = [], []
    controls: dict[str, float] = {}
    for name in sys.argv[1:] or demos.catalog():
        demo = demos.catalog()[name]()
        times, ratios = {}, {}
        for key, control in with_a_row(demo).items():
            scene_where_it_matters(demo, key)
            save = partial(demo.figure.savefig, io.BytesIO(), dpi=100, bbox_inches="tight")
            # Measured beside each control, so that a slow moment on the machine hits both.
            baseline = median(milliseconds(save) for _ in range(3))
            moves = [partial(demo.set, **{key: value}) for value in walk(control, MOVES)]
            times[key] = median(map(milliseconds, moves))
            ratios[key] = baseline / times[key]
            controls[f"{name}.{key}"] = ratios[key]
        by_demo.append(median(ratios.values()))
        each = ", ".join(f"{key} {times[key]:.1f} ms {ratios[key]:.1f}×" for key in times)
        rows.append([f"`{name}`", f"{by_demo[-1]:.1f}×", each])
        demo.close()
    print_table(["demo", "median", "each control: `set`, and how many times faster"], rows)
    print(f"median demo: {median(by_demo):.1f}×")
    worst = sorted(controls, key=controls.__getitem__)[:5]
    print("slowest controls:", ", ".join(f"{key} {controls[key]:.1f}×" for key in worst))


if __name__ == "__main__":
    main()
