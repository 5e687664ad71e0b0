"""Finds the hand-ins among loose files and zips. Every other file is kept with the reason why it is not one."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.files.messages import parsing, quoted
from engine.homework.format import HandIn, read_file
from engine.problem import InputError

MAX_FILES, MAX_UNPACKED_MB, MAX_HAND_IN_KB, MAX_DEPTH = 3_000, 50, 500, 3

_SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/|\._[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")
_MOODLE = re.compile(r"(?P<name>.*)_(?P<number>\d+)_assignsubmission_file_?")
_CANVAS = re.compile(r"(?P<name>[^\W_]+)_(?P<late>(?i:late)_)?(?P<number>\d+)_\d{3,}_")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}  # such a document is a zip too
_MAX_PATH = 300


class Sender(NamedTuple):
    """Who submitted a file, according to the name that the course platform gave it."""

    platform: str
    number: str
    """Canvas's id of the user, or Moodle's of the participant. It is not the student id."""
    name: str


@dataclass(frozen=True)
class Received:
    path: str
    """Within the zip that was given, if any."""
    content: HandIn | str
    """Or why it is not a hand-in."""
    is_damaged: bool = False
    size: int = 0
    """The bytes that were read."""

    @property
    def platform_name(self) -> re.Match[str] | None:
        """The beginning of a folder's or file's name that Moodle or Canvas added."""
        parts = self.path.split("/")
        return next(filter(None, (form.match(part) for form in (_MOODLE, _CANVAS) for part in parts)), None)

    @property
    def sender(self) -> Sender | None:
        found = self.platform_name
        return found and Sender("Moodle" if found.re is _MOODLE else "Canvas", found["number"], found["name"])

    @property
    def is_late(self) -> bool:
        return bool((found := self.platform_name) and found.groupdict().get("late"))


def read_hand_ins(files: Iterable[tuple[bytes, str]], earlier: Sequence[Received] = ()) -> list[Received]:
    """Adds files, each as its bytes and name, to the `earlier` ones. Only a limit raises `InputError`.

    A file that is given again, with the same name and content, is there once.
    """
    reader, found = _Reader(), list(earlier)
    for data, name in files:
        try:
            reader.count(1, 0 if _is_zip(data, name) else min(len(data), MAX_HAND_IN_KB * 1000))
            found += reader.read(data, _path("", name), 0)
        except _PastLimit as error:
            raise InputError(quoted(name), str(error)) from None
    found = list({(file.path, str(file.content)): file for file in found}.values())
    try:
        _Reader().count(len(found), sum(file.size for file in found))
    except _PastLimit as error:
        raise InputError("files", str(error)) from None
    return found


class _PastLimit(Exception):
    pass


class _Reader:
    def __init__(self) -> None:
        self.files = self.size = 0

    def count(self, files: int, size: int) -> None:
        if self.files + files > MAX_FILES:
            raise _PastLimit(f"there are more than {MAX_FILES:,} files in all; mark the class in parts")
        if self.size + size > MAX_UNPACKED_MB * 10**6:
            raise _PastLimit(f"there are more than {MAX_UNPACKED_MB} MB to unpack; mark the class in parts")
        self.files, self.size = self.files + files, self.size + size

    def read(self, data: bytes, path: str, depth: int) -> Iterator[Received]:
        if not _is_zip(data, path):
            yield _hand_in(data, path)
            return
        try:
            archive, entries = self._open(data, depth)
        except InputError:
            yield Received(path, "This zip is damaged, and cannot be opened.", is_damaged=True)
            return
        except _PastLimit:
            if not depth:
                raise
            # One student's zip must not stop the marking of the others.
            yield Received(path, "This zip was not opened: it is too large, or inside too many other zips.")
            return
        if not entries:
            yield Received(path, "This is an empty zip, or a document. It is not a hand-in file.")
        # The name of the lecturer's own zip says nothing about a student.
        folder = path if depth or Received(path, "").sender else ""
        for entry in entries:
            yield from self._read_entry(archive, entry, _path(folder, entry.filename), depth + 1)

    def _open(self, data: bytes, depth: int) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
        if depth >= MAX_DEPTH:
            raise _PastLimit
        if data.count(b"PK\x01\x02") > 10 * MAX_FILES:  # listing so many entries would take seconds
            self.count(10 * MAX_FILES, 0)
        with parsing("zip"):
            archive = zipfile.ZipFile(io.BytesIO(data))
        if _OFFICE_PARTS.intersection(archive.namelist()):
            return archive, []
        entries = [each for each in archive.infolist() if not _is_skipped(_path("", each.filename))]
        self.count(len(entries), sum(each.file_size for each in entries if _may_be_hand_in(each)))
        return archive, entries

    def _read_entry(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str, depth: int
    ) -> Iterable[Received]:
        if not _may_be_hand_in(entry):
            if not path.lower().endswith(".zip"):
                return [_too_large(path)]
            try:
                self.count(0, entry.file_size)
            except _PastLimit:
                return [Received(path, "This zip was not opened: it is too large.")]
        # zipfile unpacks the other methods without any bound.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.flag_bits & 1:
            return [
                Received(path, "It has a password or an unusual compression. Unpack it and add it.", True)
            ]
        try:
            with parsing("zip"), archive.open(entry) as file:
                data = file.read(entry.file_size + 1)
        except InputError:
            return [Received(path, "This part of the zip is damaged.", is_damaged=True)]
        return self.read(data, path, depth)


def _path(folder: str, name: str) -> str:
    path = f"{folder}/{name}" if folder else name
    return path.replace("\\", "/").encode(errors="replace").decode()[-_MAX_PATH:]


def _is_skipped(path: str) -> bool:
    return path.endswith("/") or bool(_SYSTEM_FILE.search(path))


def _is_zip(data: bytes, path: str) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06")) or path.lower().endswith(".zip")


def _may_be_hand_in(entry: zipfile.ZipInfo) -> bool:
    return entry.file_size <= MAX_HAND_IN_KB * 1000


def _too_large(path: str) -> Received:
    return Received(path, f"This is not a hand-in file: it is larger than {MAX_HAND_IN_KB} kB.")


def _hand_in(data: bytes, path: str) -> Received:
    if len(data) > MAX_HAND_IN_KB * 1000:
        return _too_large(path)
    if not path.lower().endswith(".json") and b"neurostep" not in data.replace(b"\0", b""):
        return Received(path, "This is not a hand-in file.")
    try:
        return Received(path, read_file(HandIn, data), size=len(data))
    except InputError as error:
        return Received(path, unreadable(error), is_damaged=b'"neurostep-homework' not in data)


def unreadable(error: InputError) -> str:
    """An error of `read_file`, as a sentence."""
    if error.field == "file" and error.cause.startswith("is "):
        return f"This file {error.cause}."
    return f"This file cannot be read ({error})."
