"""run.py's decisions, with venv and pip stood in for. CI runs the real thing in a fresh clone."""

import ast
import errno
import json
import os
import re
import site
import sys
import threading
from importlib import metadata
from pathlib import Path

import pytest

import run
from tests.course import ROOT


class Machine:
    def __init__(self):
        self.steps, self.pip_outcome, self.handed_over = [], True, None

    def succeeds(self, *command, quiet=False):
        if "venv" in command:
            self.steps.append("venv")
            run.PYTHON.touch()
        elif "install" in command:
            self.steps.append(command[-1])
            if self.pip_outcome is KeyboardInterrupt:
                raise KeyboardInterrupt
            return self.pip_outcome
        return run.PYTHON.exists()


@pytest.fixture
def machine(monkeypatch, tmp_path):
    machine = Machine()
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv" / "python")
    monkeypatch.setattr(run, "succeeds", machine.succeeds)
    monkeypatch.setattr(run, "hand_over", lambda words: setattr(machine, "handed_over", words))
    return machine


def test_it_installs_once_and_passes_arguments_through(machine):
    run.main(["--no-browser"])
    assert machine.handed_over == ["mlreview_helpers", "lab", "--no-browser"]
    run.main(["lecture", "coin"])
    assert machine.handed_over == ["mlreview_helpers", "lecture", "coin"]
    run.main(["test", "-k", "coin"])
    assert machine.handed_over == ["pytest", "-n", "2", "-k", "coin"]
    run.main(["test"])
    run.main([])
    assert machine.steps == ["venv", ".", ".[dev]"]


def test_new_requirements_are_installed(machine, tmp_path):
    run.main([])
    (tmp_path / "constraints.txt").write_text("numpy==9", encoding="utf-8")
    run.main([])
    assert machine.steps == ["venv", ".", "."]


def test_an_interrupted_install_is_finished_by_the_next_run(machine):
    machine.pip_outcome = KeyboardInterrupt
    with pytest.raises(SystemExit, match="Run the same command again"):
        run.main([])
    machine.pip_outcome = True
    run.main([])
    run.main([])
    assert machine.steps == ["venv", ".", "venv", "."]


def test_a_failed_install_of_the_test_tools_leaves_the_lessons_working(machine):
    run.main([])
    machine.pip_outcome = False
    with pytest.raises(SystemExit, match="install failed"):
        run.main(["test"])
    run.main([])
    assert machine.steps == ["venv", ".", ".[dev]"]


def test_someone_elses_folder_called_venv_is_kept(machine):
    run.VENV.mkdir()
    (run.VENV / "thesis.tex").touch()
    with pytest.raises(SystemExit, match="not a virtual environment"):
        run.main([])
    assert (run.VENV / "thesis.tex").exists()


def test_too_old_a_python_gets_one_sentence(machine, monkeypatch):
    ast.parse((ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 9))
    with pytest.raises(SystemExit, match=r"^mlreview needs Python 3\.11 or newer"):
        run.main([])
    assert machine.steps == []


def test_an_unknown_command_installs_nothing(machine):
    with pytest.raises(SystemExit, match="no command 'tests'; use lab, lecture, worksheet"):
        run.main(["tests"])
    assert machine.steps == []


@pytest.mark.parametrize("name", ["Zoé", "Łódź", "O'Néill"])
def test_the_package_is_found_under_a_legacy_code_page(machine, monkeypatch, tmp_path, name):
    clone, packages = tmp_path / name, run.VENV / "Lib" / "site-packages"
    clone.mkdir()
    for file in ("pyproject.toml", "constraints.txt"):
        (clone / file).touch()
    path_file = packages / "_editable_impl_mlreview.pth"

    def succeeds(*command, quiet=False):
        if "install" in command:
            packages.mkdir(parents=True)
            path_file.write_text(str(clone), encoding="utf-8")
        return machine.succeeds(*command)

    monkeypatch.setattr(run, "ROOT", clone)
    monkeypatch.setattr(run, "succeeds", succeeds)
    run.main([])
    path_file.write_text(path_file.read_text(encoding="cp1252"), encoding="utf-8")
    monkeypatch.setattr(sys, "path", [*sys.path])
    site.addsitedir(str(packages))
    assert sys.path[-1] == str(clone)


def test_a_second_run_waits_for_the_first(machine, monkeypatch):
    waiting, second = threading.Event(), threading.Thread(target=run.main, args=([],), daemon=True)

    def succeeds(*command, quiet=False):
        if "install" in command and second.ident is None:
            second.start()
            assert waiting.wait(30)
        return machine.succeeds(*command)

    monkeypatch.setattr(run, "succeeds", succeeds)
    monkeypatch.setattr(run.time, "sleep", lambda _: waiting.set())
    run.main([])
    second.join(30)
    assert not second.is_alive()
    assert machine.steps == ["venv", "."]


@pytest.mark.parametrize("spare", [0, -1])
def test_too_deep_a_folder_is_named_before_installing(machine, monkeypatch, spare):
    def touch(path, touch=Path.touch):  # As on Windows, with the limit moved to this folder.
        if len(str(path)) > len(str(run.ROOT)) + run.LONGEST_PATH + spare:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        touch(path)

    monkeypatch.setattr(Path, "touch", touch)
    if spare < 0:
        with pytest.raises(SystemExit, match=r"too long .* at most 97 characters"):
            run.main([])
    else:
        run.main([])
    assert machine.steps == ([] if spare < 0 else ["venv", "."])


def test_no_installed_path_is_longer_than_run_py_allows_for():
    pinned = re.findall(r"^(.*?)==", (ROOT / "constraints.txt").read_text(encoding="utf-8"), re.M)
    files = [
        file
        for name in pinned
        for package in metadata.distributions(name=name)
        for file in package.files
    ]
    on_windows = (
        str(file).replace("../../../", "") if ".." in file.parts else f"Lib/site-packages/{file}"
        for file in files
    )
    assert len("/.venv/" + max(on_windows, key=len)) <= run.LONGEST_PATH


def test_node_does_not_take_the_installed_libraries_for_modules():
    """JupyterLab starts a script in .venv, which would fail and print a page of its source."""
    assert "type" not in json.loads((ROOT / "package.json").read_bytes())
