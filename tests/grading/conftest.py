import csv
import io
from dataclasses import dataclass
from pathlib import Path

import pytest

from mlreview_helpers import cli
from mlreview_helpers._grading import grade as grading
from tests.grading.uploads import COURSE, zipped


@dataclass
class Result:
    folder: Path
    printed: str
    reported: list  # what the class report was given

    def table(self, name):
        text = (self.folder / name).read_bytes().decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))

    @property
    def totals(self):
        return [(row["ID"], row["Total (of 3)"]) for row in self.table("marks.csv")]

    @property
    def subjects(self):
        return [(row["Subject"], row["ID"]) for row in self.table("attention.csv")]

    @property
    def messages(self):
        return {row["File"]: row["What happened"] for row in self.table("attention.csv")}

    @property
    def gradebook(self):
        return (self.folder / "gradebook.csv").read_bytes().decode()


@pytest.fixture
def grade(tmp_path, monkeypatch, capsys):
    """Runs the command on a zip of these files, or on a path. The report has tests of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C")
    Path("course.toml").write_text(COURSE, encoding="utf-8")
    reported = []

    def class_files(course, homework, students):
        reported[:] = students
        return {}

    monkeypatch.setattr(grading, "class_files", class_files)

    def run(files, *options, gradebook=None):
        if isinstance(files, dict | bytes):
            Path("download.zip").write_bytes(zipped(files) if isinstance(files, dict) else files)
            files = "download.zip"
        if gradebook is not None:
            data = gradebook.encode() if isinstance(gradebook, str) else gradebook
            Path("export.csv").write_bytes(data)
            options = (*options, "--gradebook", "export.csv")
        cli.main(["grade", "course.toml", "week1", str(files), *options])
        printed = capsys.readouterr().out
        folder = printed.partition("Written to ")[2].partition(":\n")[0]
        return Result(Path(folder), printed, reported)

    return run
