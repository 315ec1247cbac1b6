"""One record: lessons read, exercises solved, problems, cards and code."""

import json
import os
import sys
from types import SimpleNamespace

import pytest

from mlreview_helpers import exercises, practice
from mlreview_helpers._problems.progress.entries import FORMAT, read_entry
from mlreview_helpers._problems.progress.folder import FOLDER_VARIABLE, Folder, students_folder
from mlreview_helpers._problems.progress.history import History
from mlreview_helpers.lessons import all_lessons
from tests.problems.calls import SAMPLE, ask

RECORD = SAMPLE.with_name("record-v2.json")
ANSWERS = SAMPLE.with_name("answers-v1.json")
COIN = "03_mle_vs_map"


def load(path):
    return json.loads(path.read_bytes())


def imported(file, store=None):
    return ask("import_progress", store, text=json.dumps(file))


def exported(store=None):
    return json.loads(ask("export", store)["text"])


def row_of(stem):
    return next(row for row in ask("overview")["topics"] if row.get("lesson") == stem)


def test_the_version_2_sample_has_every_type_and_comes_back_as_it_went_in():
    sample = load(RECORD)
    assert set(imported(sample)["types"]) == {*FORMAT["types"], "code"}
    assert imported(sample)["count"] == 0
    assert exported() == sample


def test_a_version_1_file_of_answers_is_kept_and_listed():
    sample = load(ANSWERS)
    assert imported(sample)["types"] == {"code": 2}
    assert exported()["code"] == sample["answers"]
    overview = ask("overview")
    assert (overview["code_cells"], overview["warning"]) == (2, "")
    cell = ask("imported_code")["cells"][1]
    assert (cell["topic"], cell["text"]) == (row_of(COIN)["topic"], sample["answers"][1]["text"])


def test_other_code_for_the_same_cell_is_kept_too_and_the_last_imported_is_first(tmp_path):
    sample = load(ANSWERS)
    old = sample["answers"][1]
    imported(sample)
    assert imported(sample | {"answers": [old | {"text": "newer"}] * 2})["count"] == 1
    assert imported(sample)["count"] == 0
    assert [cell["text"] for cell in exported()["code"][1:]] == ["newer", old["text"]]
    imported(exported(), elsewhere := Folder(tmp_path))
    assert exported(elsewhere) == exported()


@pytest.mark.parametrize(
    ("change", "fault"), [({"text": 5}, "damaged"), ({"version": 2}, "from a newer version")]
)
def test_one_bad_cell_of_code_imports_nothing(progress_folder, change, fault):
    sample = load(RECORD)
    sample["code"][1] |= change
    error = imported(sample)["error"]
    assert error == f"Nothing was imported. Code cell 2 of this file is {fault}."
    assert not progress_folder.exists()


def test_code_does_not_count_towards_the_smaller_size_limit(monkeypatch):
    monkeypatch.setitem(FORMAT, "largest_progress", 10_000)
    monkeypatch.setitem(FORMAT, "largest_file", 50_000)
    sample = load(RECORD)
    large = sample["code"][0] | {"text": "#" * 20_000}
    assert "over 500 MB" in imported(sample | {"code": [large] * 3})["error"]
    assert "over 500 MB" in ask("upload_piece", upload="u", text="{", size=50_001)["error"]
    assert "over 100 MB" in imported(sample | {"entries": sample["entries"] * 9})["error"]
    assert imported(sample | {"code": [large]})["types"]["code"] == 1


def test_what_an_older_program_could_not_read_is_imported_if_this_one_can():
    entry = load(RECORD)["entries"][-1]
    unreadable = {"new": json.dumps(entry), "cut": "{", "newer": '{"version": 9}'}
    reply = imported(load(SAMPLE) | {"entries": [], "unreadable": unreadable})
    assert (reply["types"], reply["unreadable"]) == ({"my_exam": 1}, 2)


def test_damaged_code_is_named_and_exported_as_it_is(progress_folder):
    imported(load(ANSWERS))
    (progress_folder / "code" / "cut.json").write_text("{")
    assert "code/cut is damaged" in ask("overview")["warning"]
    assert (len(exported()["code"]), exported()["unreadable"]) == (2, {"code/cut": "{"})


def test_an_import_that_the_disk_refuses_says_so_and_can_be_exported(tmp_path):
    (tmp_path / "file").touch()
    store = Folder(tmp_path / "file" / "record")
    reply = imported(load(RECORD), store)
    assert not reply["stored"]
    assert "cannot be saved" in reply["warning"]
    assert exported(store) == load(RECORD)


@pytest.mark.parametrize(
    ("field", "possible", "impossible"),
    [
        ("minutes", [5, 720], [4, 721, -60, 30.5, True, "60"]),
        ("date", ["2028-02-29", ""], ["2027-02-29", "2027-13-01", "20270105", "2027-1-5", 5]),
    ],
)
def test_an_exam_with_an_impossible_date_or_minutes_is_damaged(field, possible, impossible):
    entry = load(RECORD)["entries"][-1]
    for value in possible:
        assert read_entry(json.dumps(entry | {field: value}))[field] == value
    for value in impossible:
        with pytest.raises(ValueError, match="damaged"):
            read_entry(json.dumps(entry | {field: value}))


def test_a_lesson_is_read_if_its_latest_entry_for_the_whole_lesson_says_so():
    for section, done, is_read in [
        ("Summary", True, False),
        ("", True, True),
        ("Summary", False, True),
        ("", False, False),
    ]:
        ask("mark_read", lesson=COIN, section=section, done=done)
        assert row_of(COIN)["read"] is is_read


def test_the_overview_counts_each_lesson_and_only_those_of_its_kinds():
    imported(load(RECORD))
    assert [row["lesson"] for row in ask("overview")["topics"]] == [
        lesson.stem for lesson in all_lessons()
    ]
    cards = row_of("05_linear_regression")["cards"]
    assert cards == {"right": 1, "missed": 1, "all": len(all_lessons()[5].formula_cards)}
    overview = ask("overview", kinds=practice.problems(3).settings["kinds"])
    [row] = overview["topics"]
    assert (row["lesson"], row["read"]) == (COIN, True)
    assert row["exercises"] == {"right": 1, "missed": 0, "all": len(all_lessons()[3].exercises)}
    assert (overview["formulas"]["count"], overview["explained"]["count"]) == (0, 0)


@pytest.fixture
def students_kernel(monkeypatch):
    """tests/system/jupyter/test_record.py has real ones."""
    shell = SimpleNamespace(parent_header={"content": {"allow_stdin": True}})
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))


def solve():
    return exercises.coin_map.check(exercises.coin_map.reference)


def test_only_the_first_pass_of_a_lessons_exercise_is_recorded(students_kernel):
    assert not exercises.coin_map.check(exercises.coin_map.mistakes[0].answer)

    def coin_map(x):
        return x

    assert exercises.Exercise(coin_map, cases=[(1,)], hints=[]).check(coin_map)
    assert exported()["entries"] == []
    assert solve()
    assert solve()
    assert [entry["exercise"] for entry in exported()["entries"]] == ["coin_map"]


def test_a_script_records_nothing(progress_folder):
    assert solve()
    assert not progress_folder.exists()


def test_the_website_collects_passes_and_uses_no_folder(students_kernel, progress_folder):
    with exercises.collect_solved() as solved:
        solve()
    assert solved == ["coin_map"]
    assert not progress_folder.exists()


def test_a_folder_that_cannot_be_written_leaves_the_verdict_and_says_so(
    students_kernel, monkeypatch, tmp_path, capsys
):
    def refuse(*_, **__):
        raise OSError(30, "Read-only file system")

    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(os, "open", refuse)
    assert solve()
    assert "(Read-only file system)" in capsys.readouterr().err
    assert History(students_folder()).solved_exercises() == {"coin_map"}
