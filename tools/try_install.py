"""Install the course in a new environment outside the checkout, and use it in Chromium.

python -m tools.try_install wheel    from a wheel built here
python -m tools.try_install git      from a git+file:// URL of the last commit
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import Locator, expect

from mlreview_helpers.notebook_files import course_files
from tools import browser

ROOT = Path(__file__).resolve().parent.parent


def install(source: str, folder: Path) -> Path:
    """Return the new environment's `mlreview` command."""
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [str(scripts / "python"), "-m", "pip", "-q"]
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", str(folder), str(ROOT)], check=True)
        target = str(next(folder.glob("mlreview-*.whl")))
    subprocess.run([*pip, "install", "-c", str(ROOT / "constraints.txt"), target], check=True)
    return scripts / "mlreview"


def move_the_coin(coin: Locator) -> None:
    browser.control(coin, "prior α, for heads").press("ArrowRight")
    expect(browser.readout(coin, "MAP")).to_have_text("0.4146", timeout=60_000)


def main() -> None:
    parser = argparse.ArgumentParser(description="Try an installed copy of the course.")
    parser.add_argument("source", choices=["wheel", "git"])
    source = parser.parse_args().source
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as scratch, browser.chromium() as chromium:
        folder = Path(scratch)
        command = [str(install(source, folder))]
        with browser.serve("lab", command=command, cwd=folder) as server:
            page = chromium.new_page()
            browser.open_notebook(page, server, "03_mle_vs_map.ipynb")
            browser.run_all_cells(page)
            move_the_coin(page.locator(".mlr-demo", has_text="prior α, for heads").first)
        with browser.serve("lecture", "coin", command=command, cwd=folder) as server:
            page.goto(server.url)
            page.get_by_role("button", name="reveal").click()
            move_the_coin(page.locator(".mlr-demo"))
        copied = sorted(path.name for path in (folder / "my-lessons").glob("*.ipynb"))
        if copied != sorted(path.name for path in course_files()):
            sys.exit(f"The installed copy has other lessons than the checkout: {copied}")
        for printed in ("worksheet", "formulas"):
            subprocess.run([*command, printed], cwd=folder, check=True)
    print(f"Installed from {source}: mlreview's four commands work.")


if __name__ == "__main__":
    main()
