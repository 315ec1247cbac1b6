"""Every file of an untidy download is used or listed."""

import json
import os
import random
import struct
import zipfile
from pathlib import Path

import pytest

from mlreview_helpers._grading import download
from mlreview_helpers._grading.uploaders import Uploader, uploader_of
from tests.course import ROOT
from tests.grading.uploads import KINDS, canvas, hand_in, homework_of, moodle, zipped


def unpacked(files):
    for name, contents in files.items():
        Path("download", name).parent.mkdir(parents=True, exist_ok=True)
        Path("download", name).write_bytes(contents)
    return Path("download")


def with_entry_field(data, offset, form, value):
    """Change the last entry in a zip's list of files."""
    changed = bytearray(data)
    struct.pack_into(form, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


@pytest.mark.parametrize("as_given", [dict, unpacked])
def test_hand_ins_are_found_whatever_their_name_place_or_editor(grade, as_given):
    text = {n: hand_in(f"a100{n}").decode() for n in range(1, 8)}
    files = {
        "renamed.pdf": text[1].encode(),
        "deep/er/no ending": text[2].encode(),
        moodle(3, "mine.ZIP"): zipped({"a/b.json": text[3], "__MACOSX/a/._b.json": "x"}),
        "notepad.txt": text[4].replace("\n", "\r\n").encode("utf-8-sig"),
        "unicode.txt": text[5].encode("utf-16"),
        "formatted.json": json.dumps(json.loads(text[6]), sort_keys=True).encode(),
        "section 2.zip": zipped({canvas(7): text[7]}),
        "__MACOSX/._renamed.pdf": b"x",
        "deep/.DS_Store": b"x",
    }
    result = grade(as_given(files))
    assert result.totals == [(f"a100{n}", "3") for n in range(1, 8)]
    assert result.subjects == []
    assert "Nothing needs your attention." in result.printed


@pytest.mark.parametrize("as_given", [dict, unpacked])
def test_each_other_file_is_listed_with_its_cause(grade, as_given):
    inner = zipped({"b.json": hand_in("a1002")})
    causes = {
        "scan.json": (b"%PDF-1.7", "is a PDF"),
        "work.ipynb": (b'{\n "cells": []}', "is a notebook"),
        "record.json": ((ROOT / "tests/samples/record-v2.json").read_bytes(), "exported record"),
        "cut.json": (hand_in("a1002")[:200], "is cut off"),
        "empty.json": (b"", "is empty"),
        "week2.json": (hand_in("a1003", homework=homework_of(KINDS, "week2")), "another homework"),
        "no ID.json": (hand_in(" "), "has no ID"),
        "huge.json": (b"x" * 2_000_000, "too large"),
        "deep.json": (b"[" * 100_000, "is not a hand-in"),
        "essay.docx": (zipped({"word/document.xml": "x"}), "is not a hand-in"),
        "cut.zip": (inner[:-30], "is cut off"),
        canvas(4, "many.zip"): (zipped({str(n): "" for n in range(201)}), "over 200 files"),
        canvas(5, "bomb.zip"): (zipped({"zeros": bytes(11_000_000)}), "over 10 MB"),
    }
    zips = {
        "locked.zip/b.json": (with_entry_field(inner, 8, "<H", 1), "password"),
        "altered.zip/b.json": (with_entry_field(inner, 16, "<I", 0), "damaged"),
        "other.zip/b.json": (zipped({"b.json": "x"}, zipfile.ZIP_BZIP2), "unusual method"),
        canvas(6, "outer.zip/inner.zip"): (zipped({"inner.zip": inner}), "nested too deeply"),
    }
    files = {name.partition("/")[0]: contents for name, (contents, _) in (causes | zips).items()}
    result = grade(as_given({**files, "good.json": hand_in("a1001")}))
    assert result.totals == [("a1001", "3")]
    assert result.messages.keys() == (causes | zips).keys()
    for name, (_, cause) in (causes | zips).items():
        assert cause in result.messages[name], name
    assert {("File not used", "a1002"), ("File not used", "a1003")} <= set(result.subjects)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such files")
def test_a_pipe_and_a_link_to_a_folder_are_listed_and_not_opened(grade):
    folder = unpacked({"good.json": hand_in("a1001")})
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to(folder.resolve())
    assert grade(folder).messages.keys() == {"pipe", "loop"}


def test_a_zip_with_any_byte_changed_is_read_listed_or_refused(tmp_path):
    whole = zipped({"a.json": hand_in("a1001"), "b.zip": zipped({"b.json": "b"})})
    dice, outcomes = random.Random(1), set()
    for index in range(len(whole)):
        (tmp_path / "a.zip").write_bytes(whole[:index] + dice.randbytes(1) + whole[index + 1 :])
        try:
            outcomes |= {file.fault for file in download.files_in(tmp_path / "a.zip")}
        except ValueError as error:
            assert str(error).startswith(str(tmp_path / "a.zip"))
    assert {"", "is damaged in the zip"} <= outcomes


def test_an_oversized_zip_is_refused_before_any_file_is_read(grade, monkeypatch):
    monkeypatch.delattr(download, "_unpacked")
    bomb = with_entry_field(zipped({"a.json": "x"}), 24, "<I", 2_100_000_000)
    # Its list of files is not valid, so this message shows that the list was not read.
    long_list = bytes(11_000_000) + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, 11_000_000, 0, 0)
    for data in (bomb, long_list):
        with pytest.raises(SystemExit, match="over 50,000 files or over 2,000 MB"):
            grade(data)
    assert not Path("marks").exists()


def test_a_folder_with_too_many_files_is_refused(grade, monkeypatch):
    monkeypatch.setattr(download, "DOWNLOAD", download.Limits(2, 1))
    with pytest.raises(SystemExit, match="has over 2 files"):
        grade(unpacked(dict.fromkeys("abc", b"")))


def test_a_download_with_no_hand_in_names_the_cause(grade):
    whole = zipped({"a.json": hand_in("a1001")})
    week2 = hand_in("a1001", homework=homework_of(KINDS, "week2"))
    for source, cause in [
        (whole[:-40], "download.zip is cut off"),
        (with_entry_field(whole, 8, "<H", 1), "password"),
        ({"a": week2, "b": week2}, "2 files, such as 'a': .* another homework, “week2”"),
        ({}, "There is no file"),
        (Path("missing"), "Cannot read missing"),
    ]:
        with pytest.raises(SystemExit, match=cause):
            grade(source)
    assert not Path("marks").exists()


def test_a_name_in_a_zip_is_never_used_as_a_path(grade):
    assert grade({"../escaped.json": hand_in("a1001")}).totals == [("a1001", "3")]
    assert not Path("../escaped.json").exists()
    assert {path.name for path in Path().iterdir()} == {"course.toml", "download.zip", "marks"}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("student1_501_9001_hand-in-1.json", ("Canvas", "501", "student1")),
        ("all/student1_LATE_501_9001_a_2_333_b.json", ("Canvas", "501", "student1")),
        ("student1_501_text.html", ("Canvas", "501", "student1")),
        ("LATE_anon_Ab3xZ_9001_a.json", ("Canvas", "anon_Ab3xZ", "")),
        ("student1_501_9001_a.zip/student2_502_9002_a.json", ("Canvas", "501", "student1")),
        ("Student 1_701_assignsubmission_file_/a.json", ("Moodle", "701", "Student 1")),
        ("Student 1_701_assignsubmission_file_a.json", ("Moodle", "701", "Student 1")),
        ("week_1_2_final.json", None),
        ("week1_2027_03_01.json", None),
    ],
)
def test_the_uploader_is_read_from_the_name_that_the_lms_gave(path, expected):
    found = uploader_of(path)
    assert found == (expected and Uploader(*expected))
    assert found is None or found.name == expected[2]
