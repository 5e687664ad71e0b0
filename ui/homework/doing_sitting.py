"""What the student's side remembers: the homework, who is doing it in this tab, and their answers."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from time import time
from typing import Annotated, Any

from pydantic import Field

from engine import InputError
from engine.homework.format import MAX_ID, Assignment, plain_id, read_file
from engine.problem import Model
from engine.saving import FILE_BYTES, unpack
from ui.classroom.rows import typed_text
from ui.homework.doing_questions import Value, Variant
from ui.session.records import Choices

_IDLE_SECONDS = 2 * 3600


class Entries:
    """A copy of one student's answers. The browser stores them (`web/homework_answers.js`), and sends them all.

    Each is stamped with a time in milliseconds, and on both sides the later one is kept.
    """

    def __init__(self) -> None:
        self.stamped: dict[str, tuple[int, Value]] = {}

    @property
    def values(self) -> dict[str, Value]:
        return {name: value for name, (_, value) in self.stamped.items()}

    def stamp(self, name: str) -> int:
        return self.stamped[name][0] if name in self.stamped else 0

    def merge(self, entries: Mapping[str, Any]) -> None:
        for name, entry in entries.items():
            match entry:
                case [int(stamp), str(text)] if stamp > self.stamp(name):
                    self.stamped[name] = stamp, typed_text(text)
                case [int(stamp), list(chosen)] if stamp > self.stamp(name):
                    self.stamped[name] = stamp, [int(place) for place in chosen]

    def put(self, name: str, value: Value, stamp: int = 0) -> None:
        self.stamped[name] = max(stamp, self.stamp(name) + 1), value


class Seat(Model):
    student: str = ""
    is_confirmed: bool = False
    place: Annotated[int, Field(ge=0)] = 0
    """The open question. The place after the last one is the page for handing in."""


class Sitting(Choices[Seat]):
    def __init__(self, token: str) -> None:
        super().__init__(Seat())
        self.token = token
        """Of a link. Without one, `file` has the students' file, compressed."""
        self.file = b""
        self.entries = Entries()
        self._is_restored = False

    @cached_property
    def variant(self) -> Variant:
        if self.token:
            assignment = read_file(Assignment, unpack(self.token), "link")
        else:
            assignment = read_file(Assignment, zlib.decompressobj().decompress(self.file, FILE_BYTES + 1))
        return Variant.of(assignment, self.problem.student)

    def open_file(self, data: bytes) -> None:
        self.file = zlib.compress(data)
        self.leave()

    def enter(self, typed: str) -> None:
        student = " ".join(typed.split())
        if not student.isprintable() or not any(map(str.isalnum, student)):
            raise InputError("Student id", "type the letters and digits of your id")
        if len(student) > MAX_ID:
            raise InputError("Student id", f"this is longer than the limit of {MAX_ID} characters")
        self.leave()
        self.set(student=student)

    def leave(self) -> None:
        """The answers stay in the browser, under their id."""
        self.set(student="", is_confirmed=False, place=0)
        self.entries = Entries()
        self.__dict__.pop("variant", None)

    def arrive(self, how: str) -> None:
        """On a shared computer, the stored id may be that of the student who was here before."""
        is_new_visit = how == "opened" or (how == "moved" and self._is_restored)
        if self.problem.student and (is_new_visit or time() - self.edited > _IDLE_SECONDS):
            self.leave()
        self._is_restored = False

    @property
    def store(self) -> str:
        """Where the browser keeps this student's answers. The rule is part of the stored format."""
        return f"{self.variant.id}/{hashlib.sha256(plain_id(self.problem.student).encode()).hexdigest()[:16]}"

    def saved(self) -> tuple[dict[str, Any], Mapping[str, bytes]]:
        name = hashlib.sha256(self.file).hexdigest()[:32] if self.file else ""
        return super().saved()[0] | {"file": name}, {name: self.file} if name else {}

    def restore(self, copies: Sequence[Any], parts: Mapping[str, bytes]) -> None:
        self.leave()
        self.file = parts[name] if (name := copies[0]["file"]) else b""
        super().restore(copies[:1], parts)
        self._is_restored = True
