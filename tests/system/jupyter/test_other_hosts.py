"""The course in Notebook 7 and with Google Colab's libraries, each in its own environment."""

import json
import re
import shutil
import sys
import tomllib

import nbformat
import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from mlreview_helpers.live.jupyter.container import WIDGET_VIEW
from tests.course import ROOT
from tests.system.support import practice_steps
from tools import browser
from tools.browser import control, readout
from tools.environment import REQUIREMENTS, python_of
from website import parts

OPTIONS = ("--ip=127.0.0.1", "--allow-root")
CELLS = (
    "from mlreview_helpers import demos, practice",
    "demos.coin()",
    "practice.problems('base_rate')",
)


def move_the_coin(page):
    coin = page.locator(".mlr-demo:not(.mlp-challenge *)", has_text="prior α, for heads")
    control(coin, "prior α, for heads").press("ArrowRight")
    expect(readout(coin, "MAP")).to_have_text("0.4146")


def answer_a_problem(page):
    problems = practice_steps.view_of(page, "problems").last  # A lesson has a challenge before it.
    practice_steps.answer_all(card := problems.locator(".mlp-card"))
    practice_steps.press(problems, "Check")
    expect(card).to_contain_text("Right")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebook7")


@pytest.fixture(scope="module")
def notebook7(chromium, folder):
    """A server from another environment, with a kernel from this one."""
    (spec := folder / "kernels" / "course").mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel = {"argv": command, "display_name": "Python 3", "language": "python"}
    (spec / "kernel.json").write_text(json.dumps(kernel), encoding="utf-8")
    command = [str(python_of("notebook7")), "-m", "notebook", *OPTIONS]
    variables = {"JUPYTER_PATH": str(folder)}
    with browser.serve(command=command, cwd=folder, variables=variables) as server:
        yield server


def run_the_cells(page, server, path):
    browser.write_notebook(path, *CELLS, kernel="course")
    page.goto(server.address(f"notebooks/{path.name}"))
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    page.locator(".jp-KernelName, .jp-Toolbar-kernelName").get_by_text("Python").wait_for()
    browser.run_all_cells(page)


def test_notebook_7_leaves_plain_keys_to_a_demo_and_a_problem(page, notebook7, folder):
    run_the_cells(page, notebook7, folder / "mine.ipynb")
    move_the_coin(page)
    page.keyboard.type("ddx")
    page.get_by_role("button", name="Solution", exact=True).focus()
    page.keyboard.type("ddx")
    answer_a_problem(page)
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))

    with page.expect_response(lambda response: response.request.method == "PUT"):
        control(page, "prior α, for heads").press("Control+s")
    assert "mlreview" in nbformat.read(folder / "mine.ipynb", 4).cells[1].metadata


def test_without_the_servers_anywidget_a_demo_shows_its_still_and_the_cause(
    page, notebook7, folder
):
    page.route("**/extensions/anywidget/**", lambda route: route.abort())
    run_the_cells(page, notebook7, folder / "still.ipynb")
    demo, problems = (page.locator(".jp-CodeCell").nth(index) for index in (1, 2))
    expect(demo.get_by_role("img", name="A coin's prior")).to_be_visible()
    for cell in (demo, problems):
        expect(cell.get_by_text("the Jupyter server has no anywidget")).to_be_visible()
        expect(cell.get_by_text("javascript error")).to_be_hidden()


def test_colabs_versions_meet_every_requirement_of_the_lessons():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = (REQUIREMENTS / "colab.txt").read_text(encoding="utf-8")
    colab = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))
    needed = [Requirement(line) for line in project["dependencies"]]
    only_for_commands = {"jupyterlab", "voila", "rich"}
    assert {need.name for need in needed} - set(colab) == {"latex2mathml", *only_for_commands}
    for need in needed:
        assert need.name not in colab or colab[need.name] in need.specifier, need


def test_a_lesson_runs_with_colabs_libraries_after_the_manuals_install_line(page, tmp_path):
    python = python_of("colab")
    parts.fetch()
    parts.build_wheel(tmp_path)
    manual = (ROOT / "docs" / "hosts.md").read_text(encoding="utf-8")
    install = re.search(r"(%pip install --no-deps .*) SITE/wheel/(\S+)", manual)
    shutil.copy(ROOT / "notebooks" / "03_mle_vs_map.ipynb", tmp_path)
    lesson = nbformat.read(tmp_path / "03_mle_vs_map.ipynb", 4)
    first = f"{install[1]} --force-reinstall {install[2]}"
    last = "setup_check.check_setup()"
    sources = [cell.source for cell in lesson.cells if cell.cell_type == "code"]
    browser.write_notebook(tmp_path / "mine.ipynb", first, *sources, last)

    command = [str(python), "-m", "notebook", *OPTIONS]
    with browser.serve(command=command, cwd=tmp_path, variables={"PYTHONPATH": ""}) as server:
        page.goto(server.address("notebooks/mine.ipynb"))
        widgets = "window.Jupyter?.notebook?.kernel?.comm_manager.targets['jupyter.widget']"
        page.wait_for_function(f"Boolean({widgets})")
        page.locator(".kernel_idle_icon").wait_for()
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        expect(page.get_by_text("Everything the lessons need is installed.")).to_be_visible()
        expect(page.locator(".output_error")).to_have_count(0)
        cells = page.evaluate("Jupyter.notebook.toJSON().cells")
        [coin] = next(cell["outputs"] for cell in cells if cell["source"] == "demos.coin()")
        assert {WIDGET_VIEW, "image/png"} <= set(coin["data"])
        expect(page.get_by_text("not attempted yet").first).to_be_visible()
        move_the_coin(page)
        answer_a_problem(page)
