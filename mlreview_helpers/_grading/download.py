"""The files in what an instructor downloaded: a folder or a zip. Nothing is extracted to disk."""

import io
import itertools
import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from .._problems.homework.hand_in import LARGEST
from .uploaders import uploader_of


class Limits(NamedTuple):
    files: int
    megabytes: int  # once unpacked


# docs/grading.md states these.
DOWNLOAD, STUDENTS_ZIP = Limits(50_000, 2_000), Limits(200, 10)
_LARGEST_READ = STUDENTS_ZIP.megabytes * 10**6
_SYSTEM_FILE = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)"
)


class File(NamedTuple):
    path: str  # within the download
    contents: bytes = b""  # cut short, if it is too large for a hand-in
    fault: str = ""  # completes the sentence "This file …"


class _Refused(Exception):
    """Its message completes the sentence "This file …"."""


def files_in(source: Path) -> Iterator[File]:
    """A source that cannot be used raises ValueError. A fault of one file in it does not."""
    try:
        if source.is_dir():
            yield from _in_folder(source)
        elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
            with _ZipReader(io.FileIO(source)) as stream:
                yield from _in_zip(stream, "", DOWNLOAD)
        else:
            with source.open("rb") as stream:
                yield File(source.name, stream.read(LARGEST + 1))
    except OSError as error:
        raise ValueError(f"Cannot read {source}: {error.strerror}.") from None
    except _Refused as refusal:
        raise ValueError(f"{source} {refusal}.") from None


def _in_folder(folder: Path) -> Iterator[File]:
    paths = sorted(itertools.islice(_walk(folder), DOWNLOAD.files + 1))
    if len(paths) > DOWNLOAD.files:
        raise _Refused(f"has over {DOWNLOAD.files:,} files. Name a folder with only the hand-ins")
    for path in paths:
        name = path.relative_to(folder).as_posix()
        if _SYSTEM_FILE.search(name):
            continue
        try:
            if not path.is_file():  # To open a pipe would wait for ever.
                raise _Refused("is a link, or a folder that cannot be opened")
            with _ZipReader(io.FileIO(path)) as stream:
                if _is_zip(name):
                    yield from _in_zip(
                        stream, name, STUDENTS_ZIP if uploader_of(name) else DOWNLOAD
                    )
                else:
                    yield File(name, stream.read(LARGEST + 1))
        except OSError as error:
            yield File(name, fault=f"cannot be read ({error.strerror})")
        except _Refused as refusal:
            yield File(name, fault=str(refusal))


def _walk(folder: Path) -> Iterator[Path]:
    """Every file, and every folder that is not entered."""
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        yield from (Path(parent, name) for name in files)
        yield from (Path(parent, name) for name in folders if Path(parent, name).is_symlink())
    yield from (Path(error.filename) for error in errors)


def _in_zip(stream: IO[bytes], path: str, limits: Limits) -> Iterator[File]:
    with _opened(stream, limits) as archive:
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            name = f"{path}/{entry.filename}".replace("\\", "/").lstrip("/")
            if name.endswith("/") or _SYSTEM_FILE.search(name):
                continue
            try:
                if not _is_zip(name):
                    yield File(name, _unpacked(archive, entry, LARGEST + 1))
                elif limits is STUDENTS_ZIP:
                    raise _Refused("is a zip that is nested too deeply. Unpack it")
                elif entry.file_size > _LARGEST_READ:
                    raise _too_large(STUDENTS_ZIP)
                else:
                    inner = io.BytesIO(_unpacked(archive, entry, _LARGEST_READ))
                    yield from _in_zip(inner, name, STUDENTS_ZIP)
            except _Refused as refusal:
                yield File(name, fault=str(refusal))


def _opened(stream: IO[bytes], limits: Limits) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(stream)
    except _Refused:
        raise _too_large(limits) from None
    except Exception:  # A damaged zip raises errors of many types.
        raise _Refused("is cut off, damaged or not a zip") from None
    sizes = [entry.file_size for entry in archive.infolist() if not entry.filename.endswith("/")]
    if len(sizes) > limits.files or sum(sizes) > limits.megabytes * 10**6:
        raise _too_large(limits)
    return archive


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    if entry.flag_bits & 1:
        raise _Refused("is in a zip with a password. Unpack the zip")
    # With the other methods, Python does not limit how much memory one read takes.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _Refused("is compressed by an unusual method. Unpack the zip")
    try:
        with archive.open(entry) as stream:
            return stream.read(most)
    except Exception:
        raise _Refused("is damaged in the zip") from None


def _is_zip(name: str) -> bool:
    """By its name, since a Word document is a zip too."""
    return name.lower().endswith(".zip")


def _too_large(limits: Limits) -> _Refused:
    return _Refused(
        f"is a zip with over {limits.files:,} files or over {limits.megabytes:,} MB in it. "
        "Put only the hand-ins in a folder"
    )


class _ZipReader(io.BufferedReader):
    """`ZipFile` reads its list of files in one call, and takes minutes if that has millions."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > _LARGEST_READ:
            raise _Refused
        return super().read(size)
