"""`mlreview grade` on 200 and on 2,000 hand-ins, with a gradebook and the class report (Unix).

python -m benchmarks.grading             the example's first homework
python -m benchmarks.grading --slowest   a challenge and two derivations that are among the slowest
"""

import argparse
import datetime
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from statistics import median

from benchmarks._shared import print_table
from mlreview_helpers import course
from mlreview_helpers._problems.homework.assignment import Homework
from mlreview_helpers._problems.homework.hand_in import Answered, HandIn

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "course"
SIZES = 200, 2000
SLOWEST = """
title = "The slowest kinds"
[homework.week1]
kinds = ["make_the_complex_model_win", "derive_laplace_regression", "derive_regression_map"]
"""


def hand_in(homework: Homework, student_id: str) -> str:
    """Half of the answers are right, and the others are usual mistakes."""
    dice, answered = random.Random(student_id), []
    for problem in homework.problems_for(student_id):
        answers = [
            part.answer if dice.random() < 0.5 else dice.choice(part.slips or [""])
            for part in problem.parts
        ]
        answered.append(Answered.of(problem, answers))
    now = datetime.datetime.now(datetime.UTC)
    return HandIn(homework.name, student_id, now, answered).as_json()


def write_downloads(folder: Path) -> None:
    """For each size, a zip and a gradebook as Canvas gives them."""
    homework = course.read(folder / "course.toml").homework_named("week1")
    hand_ins = {n: hand_in(homework, f"a{n}") for n in range(1001, 1001 + max(SIZES))}
    for size in SIZES:
        rows = ["Student,ID,SIS Login ID,Section,week1 (41)", "    Points Possible,,,,10.00"]
        with zipfile.ZipFile(folder / f"{size}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for n in list(hand_ins)[:size]:
                archive.writestr(f"student{n}_{n}_9{n}_hand-in.json", hand_ins[n])
                rows.append(f"Student {n},{n},a{n},A,")
        (folder / f"{size}.csv").write_text("\n".join(rows), encoding="utf-8")


def run(folder: Path, size: int) -> tuple[float, float, float]:
    """Seconds, seconds of processor time, and peak memory in MB, of the whole command."""
    command = [sys.executable, "-m", "mlreview_helpers", "grade", "course.toml", "week1"]
    command += [f"{size}.zip", "--gradebook", f"{size}.csv"]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read().decode() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status or f"{size:,} marks entered" not in printed:
        raise SystemExit(f"Not every hand-in was marked:\n{printed}")
    megabytes = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowest", action="store_true")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(EXAMPLE, Path(name, "course"))
        if options.slowest:
            (folder / "course.toml").write_text(SLOWEST, encoding="utf-8")
        write_downloads(folder)
        rounds = [[run(folder, size) for size in SIZES] for _ in range(options.rounds)]

    small, large = ([*map(median, zip(*runs, strict=True))] for runs in zip(*rounds, strict=True))
    ratios = [more / less for less, more in zip(small, large, strict=True)]
    rows = zip([*SIZES, "ratio"], [small, large, ratios], strict=True)
    print_table(
        ["hand-ins", "seconds", "processor seconds", "peak memory, MB"],
        [[label, *(f"{figure:.1f}" for figure in figures)] for label, figures in rows],
    )
    if ratios[1] > 10:
        raise SystemExit("Ten times the hand-ins took over ten times the processor time.")


if __name__ == "__main__":
    main()
