"""A homework in a real JupyterLab."""

from tests.system.support import homework_steps
from tools import browser


def test_a_homework_outlives_the_kernel_and_is_downloaded(lab):
    def start_a_new_kernel():
        lab.reset()
        lab.open("homework.ipynb")
        browser.run_all_cells(lab.page)

    browser.write_notebook(lab.folder / "homework.ipynb", *homework_steps.CELLS)
    start_a_new_kernel()
    homework_steps.do_the_homework(lab.page, start_a_new_kernel)
