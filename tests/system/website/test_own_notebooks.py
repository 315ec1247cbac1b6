"""An instructor's notebook as a site, and a new build in place of an old one."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.course import ROOT
from tests.system.jupyter.test_lecture import TALK, check_the_example_talk
from tests.system.support import slides
from tests.system.support.lesson_page import run, text_of, write
from tools.browser import readout, type_number
from tools.waiting import wait_until
from website import parts
from website.build import build
from website.portable import named_files, portable_parts
from website.runtime.names import needed_by


def notebook(path, heading, *sources):
    cells = [new_markdown_cell(f"# {heading}"), *map(new_code_cell, sources)]
    nbformat.write(new_notebook(cells=cells), path)
    return path


def test_the_example_is_published_with_the_file_that_it_names_and_no_other(
    tmp_path, www, host, visit
):
    folder = shutil.copytree(TALK.parent, tmp_path / "mon cours")
    (folder / "grades.csv").write_text("private", encoding="utf-8")
    command = [sys.executable, ROOT / "run.py", "site", TALK.name, "--out", www / "talk"]
    subprocess.run([*command, "--build-only"], cwd=folder, check=True)
    assert [path.name for path in (www / "talk").rglob("*.csv")] == ["rides.csv"]
    check_the_example_talk(visit(f"{host.origin}/talk/lecture.html"))
    own = visit(f"{host.origin}/talk/lessons/my_talk.html").locator("#the-next-ride .mlr-demo")
    type_number(own, "next ride, km", "0")
    expect(readout(own, "minutes")).to_have_text("3.2004")


def test_an_untidy_notebook_makes_slides_that_fit(tmp_path, publish, visit):
    site = publish(slides.write_untidy_talk(tmp_path / "untidy.ipynb"))
    page = visit(f"{site}lecture.html")
    slides.check_the_untidy_talk(page, "math")
    slides.check_a_kind_by_its_name(page)
    page.get_by_role("link", name="course").click()
    expect(page).to_have_url(f"{site}index.html")


def test_it_works_offline_and_a_new_build_replaces_the_old_one_whole(
    tmp_path, www, host, publish, visit
):
    imports, kept, dropped = "from mlreview_helpers import demos", "answer = 1", "extra = 2"
    path = notebook(tmp_path / "é talk.ipynb", "First", imports, kept, dropped, "demos.coin()")
    site = publish(path)
    host.sent = []
    page = visit(f"{site}lessons/é talk.html", service_workers="allow")
    write(page.locator(".cell").nth(1), "print('mine')")
    write(page.locator(".cell").nth(2), "print('orphan')")
    expect(page.locator("#offline")).to_contain_text("Saved for use offline")
    [old_cache] = [name for name in page.evaluate("caches.keys()") if "assets" in name]
    assert sum("wasm" in address for address, _ in host.sent) == 1

    def works_offline(heading, map_value):
        host.refuses = "/"
        host.sent = []
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.context.set_offline(True)
        page.goto(site)
        page.get_by_role("link", name=heading).last.click()
        type_number(page.locator("#coin .mlr-demo"), "prior β, for tails", "1")
        expect(readout(page.locator("#coin"), "MAP")).to_have_text(map_value)
        assert not host.sent
        host.refuses = None
        page.context.set_offline(False)

    works_offline("First", "0.5000")

    out = www / "deep" / "my site"
    (out / "CNAME").write_text("mine", encoding="utf-8")
    publish(notebook(path, "Second", imports, "demos.coin(alpha=13)", "new = 0", kept))
    assert len(list(out.glob("assets-*"))) == 1
    assert (out / "CNAME").exists()
    page.reload()
    expect(page.locator("h1")).to_have_text("Second")
    expect(text_of(page.locator(".cell").nth(3))).to_have_text(["print('mine')"])
    expect(run(page.locator(".orphans + .cell"))).to_have_text("orphan")
    wait_until(lambda: old_cache not in page.evaluate("caches.keys()"), "the old cache to go")
    assert host.sent
    assert not any("wasm" in address for address, _ in host.sent)
    works_offline("Second", "0.6667")


def test_a_failing_cell_is_named_and_nothing_is_written(tmp_path):
    path = notebook(tmp_path / "talk.ipynb", "Talk", "x = 1", "y = x / 0")
    with pytest.raises(ValueError, match=r"talk.ipynb, cell 3 \(“y = x / 0”\) failed. ZeroDiv"):
        build([path], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    with pytest.raises(ValueError, match="not from this command"):
        build([], tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_a_missing_node_and_a_file_that_is_no_notebook_are_named(tmp_path, monkeypatch):
    (tmp_path / "a.ipynb").write_text("[1, 2]", encoding="utf-8")
    for name, cause in (("a.ipynb", "not a Jupyter notebook"), ("b.ipynb", "Cannot read")):
        with pytest.raises(ValueError, match=cause):
            build([tmp_path / name], tmp_path / "out")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ValueError, match=r"needs Node\.js"):
        parts.fetch()


def test_only_named_files_within_the_notebooks_folder_count(tmp_path):
    folder = tmp_path / "talk"
    for name in ("talk/a.csv", "talk/data/b.csv", "talk/data/c.csv", "talk/d.csv", "secret.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (folder / "link.csv").symlink_to(tmp_path / "secret.csv")
    code = ["load('a.csv')  # 'd.csv'", "Path('data') / 'b.csv'", "'../secret.csv', 'link.csv'"]
    inside, outside = named_files(code, folder)
    assert (inside, outside) == (["a.csv", "data/b.csv"], ["../secret.csv", "link.csv"])


def test_what_needs_another_library_runs_in_jupyter_and_the_rest_does_not():
    cells = {
        "%matplotlib inline\nimport numpy as np\nimport pandas as pd": False,
        "x = np.ones(3)": True,
        "table = pd.DataFrame(x)": False,
        "print(table)": False,
        "table = x\nprint(table)": True,
    }
    found = list(portable_parts(list(cells)))
    assert [whole for whole, _ in found] == list(cells.values())
    assert found[0][1] == "import numpy as np"


def test_a_cell_needs_those_that_set_or_may_change_what_it_reads():
    cells = [
        "import numpy as np",
        "rng = np.random.default_rng(0)",
        "unrelated = np.ones(3)",
        "rng.random()",
        "def f(): return rng\nexercises.f.check(f)",
        "def g(unrelated): return rng.random() + unrelated",
    ]
    assert needed_by(cells, 5, answers=[4]) == [0, 1, 3]
