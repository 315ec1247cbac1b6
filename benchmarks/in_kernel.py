"""`set` on every control of every demo, against `savefig` of the same figure.

python -m benchmarks.in_kernel [DEMO ...]
"""

import io
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks._shared import print_table, show_where_it_matters, walk
from mlreview_helpers import demos

MOVES = 15


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    rows, by_demo = [], []
    sliders: dict[str, float] = {}
    others: dict[str, float] = {}
    for name in sys.argv[1:] or demos.catalog():
        demo = demos.catalog()[name]()
        save = partial(demo.figure.savefig, io.BytesIO(), dpi=100, bbox_inches="tight")
        times, ratios = {}, {}
        for key, control in demo.controls.items():
            show_where_it_matters(demo, key)
            # Measured beside each control, so that a slow moment on the machine hits both.
            baseline = median(milliseconds(save) for _ in range(3))
            moves = [partial(demo.set, **{key: value}) for value in walk(control, MOVES)]
            times[key] = median(map(milliseconds, moves))
            ratios[key] = baseline / times[key]
            is_slider = hasattr(control, "readout_format")
            (sliders if is_slider else others)[f"{name}.{key}"] = ratios[key]
        by_demo.append(median(ratios.values()))
        each = ", ".join(f"{key} {times[key]:.0f} ms {ratios[key]:.1f}×" for key in times)
        rows.append([f"`{name}`", f"{by_demo[-1]:.1f}×", each])
        demo.close()
    print_table(["demo", "median", "each control: `set`, and how many times faster"], rows)
    print(f"median demo: {median(by_demo):.1f}× (target 8×)")
    for kind, found in (("slider (target 3×)", sliders), ("other control", others)):
        worst = sorted(found, key=found.__getitem__)[:5]
        print(f"worst {kind}:", ", ".join(f"{key} {found[key]:.1f}×" for key in worst))


if __name__ == "__main__":
    main()
