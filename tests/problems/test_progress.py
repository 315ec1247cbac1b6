"""Storing, exporting and importing progress."""

import json
import os
import subprocess
import sys
import time

import pytest

from mlreview_helpers._problems.progress.folder import Folder
from tests.course import ROOT
from tests.problems.calls import SAMPLE, Memory, ask, attempt, first_text, start, state_of, write


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_later_write_wins_after_a_fast_clock_is_corrected(monkeypatch, tmp_path):
    now = time.time()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: now + 3600)
        attempt("few_candidates", right=False)
        paper = start()
        write(paper, "old", page="z")
        backup = ask("export")["text"]
    assert ask("open_exam", purpose="exam")["paper"]["seconds"] == 0
    attempt("few_candidates", right=True, name="0")
    assert state_of("few_candidates") == "solved"
    for page in "az":
        write(paper, f"new on {page}", page=page)
        assert first_text(paper) == f"new on {page}"
    assert ask("import_progress", text=backup)["count"] == 0
    marked = ask("hand_in", exam=paper["id"])["paper"]
    assert marked["problems"][0]["texts"][0] == "new on z"
    assert 0 <= marked["seconds"] < 3600
    later, elsewhere = start(), Folder(tmp_path / "elsewhere")
    ask("import_progress", elsewhere, text=ask("export")["text"])
    assert ask("open_exam", elsewhere, purpose="exam")["paper"]["id"] == later["id"]


WRITER = """
import sys
from mlreview_helpers._problems.progress.folder import students_folder
from mlreview_helpers._problems.progress.history import History
for n in range(40):
    History(students_folder()).add("attempt", f"{sys.argv[1]}-{n}", kind="k", seed=n, marks=[True])
"""


def test_two_kernels_writing_at_once_lose_nothing():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], cwd=ROOT) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(json.loads(ask("export")["text"])["entries"]) == 80


def test_a_write_that_fails_halfway_keeps_the_old_answer_and_says_so(monkeypatch, progress_folder):
    paper, store = start(), Folder(progress_folder)
    write(paper, "old")
    before = files(progress_folder)

    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in write(paper, "new", store=store)["warning"]
    assert files(progress_folder) == before
    assert '"new"' in ask("export", store)["text"]
    assert write(paper, "more", part=1, store=store)["warning"] == ""
    assert first_text(paper) == "new"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b'{"version": 1, "type": "attem', "damaged"),
        (b"", "damaged"),
        (b"\xff\xfe\xfd", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"version": 1, "type": "attempt", "id": "a", "time": 1, "kind": 5}', "damaged"),
        (b'{"version": 2, "what": "new"}', "from a newer version"),
    ],
    ids=range(6),
)
def test_an_unreadable_entry_is_named_and_never_changed(progress_folder, data, why):
    attempt("three_estimates", right=True)
    exported = ask("export")["text"]
    (progress_folder / "a.json").write_bytes(data)
    attempt("fading_prior", right=True, name="b")
    assert f"a is {why}" in ask("overview")["warning"]
    assert state_of("fading_prior") == "solved"
    assert "a" in json.loads(ask("export")["text"])["unreadable"]
    assert ask("import_progress", text=exported)["count"] == 1
    assert state_of("three_estimates") == "solved"
    assert (progress_folder / "a.json").read_bytes() == data


def test_the_version_1_sample_opens_whole_and_an_import_only_adds():
    sample = json.loads(SAMPLE.read_bytes())
    attempt("few_candidates", right=True)
    assert ask("import_progress", text=json.dumps(sample))["count"] == len(sample["entries"])
    assert ask("import_progress", text=json.dumps(sample))["count"] == 0
    assert json.loads(ask("export")["text"])["entries"][:-1] == sample["entries"]
    assert (state_of("few_candidates"), state_of("derive_coin_mle")) == ("solved", "missed")
    exam, diagnostic = (ask("open_exam", purpose=name)["paper"] for name in ("exam", "diagnostic"))
    assert (exam["changed"], diagnostic["changed"]) == (0, 0)
    assert exam["problems"][0]["texts"][0] == "3/8"
    assert len(diagnostic["result"]["plan"]) == 2


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: text.replace("mlreview-progress", "other"), "not an exported record"),
        (lambda text: text.replace('"version": 2', '"version": 3', 1), "newer version"),
        (lambda text: text.replace('"id": "b"', '"id": "../b"'), "Entry 2 of this file is damaged"),
        (lambda text: text + " " * 100_000_000, "over 100 MB"),
        (lambda text: text.replace('"id": "b"', '"order": "x", "id": "b"'), "Entry 2"),
    ],
)
def test_a_damaged_export_imports_nothing(tmp_path, damage, cause):
    for name in "ab":
        attempt("three_estimates", right=True, name=name)
    reply = ask("import_progress", Folder(tmp_path / "new"), text=damage(ask("export")["text"]))
    assert reply["error"].startswith("Nothing was imported.")
    assert cause in reply["error"]
    assert not list(tmp_path.iterdir())


def test_a_large_export_is_imported_in_pieces(sweep):
    count = sweep(30_000, quick=3_000)
    answer = json.loads(SAMPLE.read_bytes())["entries"][1] | {"text": "1234567890" * 4}
    full, empty = Memory(answer | {"id": f"answer-{n}"} for n in range(count)), Memory()
    text = ask("export", full)["text"]
    assert len(text) > 184 * count  # In the full run, that is 5.5 MB.
    cut = 100 * count
    ask("upload_piece", empty, upload="u", text=text[:cut])
    assert ask("import_progress", empty, upload="u", text=text[cut:])["count"] == count
    assert empty.texts == full.texts


def test_the_sample_with_revisions_and_a_corrected_clock_opens_whole():
    sample = SAMPLE.with_name("progress-v1-revisions.json").read_text(encoding="utf-8")
    assert ask("import_progress", text=sample)["count"] == len(json.loads(sample)["entries"])
    paper = ask("open_exam", purpose="exam")["paper"]
    assert (paper["changed"], paper["problems"][0]["texts"][0]) == (0, "3/8")
